import pytest
from click.testing import CliRunner

from plugin_bridge.cli import main
from plugin_bridge.database import command_session
from tests.plugin_bridge.facts.school import SECRET, add_course
from thesaurus import read_context

TABLE = """fact_id,phrase
11.10,Heat melts the ice.
11.10,Heat thaws the ice.
11.1,"=1+1 <b>melts</b>"
11.1,NULL
"""


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["thesaurus", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture(autouse=True)
def physics(tmp_path, monkeypatch, private_settings):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "facts.csv").write_text(TABLE)
    assert "Facts read: 2" in run("import", "facts.csv", "--subject", "Physics")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "xml", "ttl", "rdf"])
def test_facts_survive_each_format(suffix):
    run("export", f"out.{suffix}", "--subject", "Physics")
    run("import", f"out.{suffix}", "--subject", "Copy")
    copy = run("list", "--subject", "Copy")
    assert "Copy/11.10  [en]\n    Heat melts the ice.\n    Heat thaws the ice.\n" in copy
    assert "Copy/11.1  [en]\n    =1+1 <b>melts</b>\n    NULL\n" in copy


def test_the_context_has_the_papers_attributes_and_gives_a_lattice(tmp_path):
    run("export", "physics.cxt", "--subject", "Physics")
    assert read_context("physics.cxt").extent(["head-stem:thaw", "stems:ice melt"]) == {"Physics/11.10"}
    assert "2 objects" in run("context", "physics.cxt", "--implications", "--output", "lattice.graphml")
    run("export", "word.svg", "--word", "thawing")
    assert "Physics/11.10" in (tmp_path / "word.svg").read_text()
    assert "Physics/11.10" in (tmp_path / "lattice.graphml").read_text()


def test_an_editor_adds_checks_edits_and_undoes():
    denial = ("add", "Heat does not melt ice.", "--subject", "Physics")
    assert "contradiction" in run(*denial, "--dry-run")
    assert run("warnings") == ""
    assert run(*denial).startswith("3  Physics/1")
    assert "contradiction" in run("warnings")
    assert "ice <- melt  (object negated)" in run("show", 3)
    run("edit", 3, "Heat leaves ice solid.", "--keep")
    run("delete", 3)
    assert run("history", "--limit", 1).startswith("4 ")
    run("undo", 4)
    assert "Heat does not melt ice.\n    Heat leaves ice solid." in run("search", "solid")
    assert "thaws -> melts: in every fact" in run("interchangeable", "thawed")
    assert run("subjects") == "Physics\ten\t3\n"


def test_a_courses_key_is_shown_only_when_the_course_is_named(tmp_path):
    with command_session() as session:
        course = add_course(session)
    assert "private  [en]\n    The sun melts the glacier." in run("course", course, "--use", "physics")
    assert run("courses") == f"{course}\tGeography\tPhysics\n"
    assert SECRET not in run("list") + run("search", SECRET) + run("suggestions") + run("history")
    (tmp_path / "more.csv").write_text("fact_id,phrase\n2,melt\n2,shrink\n")
    assert "would rise for 1 and" in run("import", "more.csv", "--subject", "Physics", "--dry-run")
    lines = run("suggestions", "--course", course).splitlines()
    first, *others = (line.split()[0] for line in lines if "<->" in line)
    assert "Physics/1" in run("accept", first, "melt", "soften", "--subject", "Physics", "--course", course)
    for other in others:
        run("reject", other, "--course", course)
    assert run("suggestions", "--course", course) == ""
    run("course", course, "--open")
    preview = run("add", "melt", "freeze", "--subject", "Physics", "--dry-run")
    assert "The sun freezes the glacier.  (teacher's mark: 0%)" in preview
    run("share", course, 1, "--subject", "Physics")
    assert SECRET in run("search", SECRET)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "fact_id,phrase\n1,ice\n,snow\n", 'a.csv, row 3, "fact_id": the cell is empty'),
        ("a.csv", "fact_id,phrase\n1,ice\n2," + "x" * 1001, "a.csv, “2”: The phrase"),
        ("a.csv", "fact_id,phrase\nice,ice\nIce,frozen water\n", "the ids “ice” and “Ice”"),
        ("a.csv", "fact_id,phrase\n1,ice\n1.,frozen water\n", "the ids “1” and “1.”"),
        ("a.xml", "<quiz></quiz>", "a.xml: this is not a Moodle glossary"),
        ("a.xml", "<GLOSSARY><INFO/></GLOSSARY>", "a.xml holds 0 facts"),
        ("a.ttl", "@prefix broken", "a.ttl: the SKOS cannot be read"),
    ],
)
def test_a_bad_file_gives_one_line_and_stores_nothing(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    message = run("import", name, "--subject", "New", status=2)
    assert cause in message
    assert message.count("\n") == 1
    assert run("subjects") == "Physics\ten\t2\n"


@pytest.mark.parametrize(
    "line",
    [
        "show 99999999999999999999",
        "undo 9",
        "list --subject None",
        "export a.pdf",
        "export a.csv",
        "course 7",
    ],
)
def test_a_wrong_argument_gives_one_line(line):
    assert run(*line.split(), status=2).count("\n") == 1
