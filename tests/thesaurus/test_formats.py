import json
import re
from xml.etree import ElementTree

import networkx as nx
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.namespace import SKOS

from thesaurus import Context, ThesaurusError, TooLarge, read_context
from thesaurus.formats.cxt import parse_context, write_context
from thesaurus.formats.glossary import read_glossary, write_glossary
from thesaurus.formats.graphml import write_graphml
from thesaurus.formats.skos import read_skos, write_skos
from thesaurus.formats.svg import write_svg

CXT = "B\n\n3\n2\n\nлягушка\nсобака\nлещ\nплавает\nходит\nXX\n.X\nX.\n"
ANIMALS = Context.from_mapping({"лягушка": ["плавает", "ходит"], "собака": ["ходит"], "лещ": ["плавает"]})
SVG = "{http://www.w3.org/2000/svg}"
GLOSSARY = """<?xml version="1.0" encoding="UTF-8"?>
<GLOSSARY><INFO><NAME>Biology</NAME><ENTRIES>
  <ENTRY><CONCEPT>Cell</CONCEPT><FORMAT>1</FORMAT>
    <DEFINITION>&lt;p&gt;The &lt;b&gt;smallest&lt;/b&gt;&amp;nbsp;unit of life.&lt;/p&gt;
    &lt;p&gt;It divides.</DEFINITION>
    <ALIASES><ALIAS><NAME>Exam&#160;topic</NAME></ALIAS></ALIASES>
  </ENTRY>
  <ENTRY><CONCEPT>Cell</CONCEPT><DEFINITION>A battery where a&lt;b</DEFINITION><FORMAT>2</FORMAT>
    <ALIASES><ALIAS><NAME>galvanic cell</NAME></ALIAS><ALIAS><NAME>exam topic</NAME></ALIAS></ALIASES>
    <CATEGORIES><CATEGORY><NAME>Physics</NAME></CATEGORY></CATEGORIES>
  </ENTRY>
</ENTRIES></INFO></GLOSSARY>"""
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<http://example.org/scheme> a skos:ConceptScheme; skos:prefLabel "Chemistry"@en .
<http://example.org/c#water> a skos:Concept; skos:prefLabel "water"@en-GB, "вода"@ru, "eau"@fr;
    skos:altLabel "H2O"; skos:definition "A clear liquid. It freezes."@en .
"""

texts = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("<>&\"'\\ "), min_size=1)
phrases = texts.map(str.strip).filter(bool)
facts = st.dictionaries(
    phrases, st.lists(phrases, min_size=1, max_size=3, unique=True), min_size=1, max_size=3
)


@pytest.mark.parametrize(
    "data",
    [
        CXT.encode(),
        CXT.encode("utf-8-sig"),
        CXT.encode("utf-16"),
        CXT.encode("cp1251"),
        CXT.replace("\n", " \r\n").encode(),
        CXT.replace("X", "x").rstrip().encode(),
        CXT.replace("B\n\n", "B\nAnimals\n").encode(),
        CXT.replace("B\n\n", "B\n2024\n").encode(),
        CXT.replace("\n\n", "\n").encode(),
    ],
)
def test_a_cxt_file_reads_the_same_however_it_was_saved(data, tmp_path):
    (path := tmp_path / "animals.cxt").write_bytes(data)
    assert read_context(path) == read_context(str(path)) == ANIMALS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'first line must be "B"'),
        ("B\n\nthree\n2\n", "numbers of objects and attributes"),
        (CXT.replace("\nX.\n", "\n"), "need 8 lines of labels and crosses, but there are 7"),
        (CXT.replace(".X", "oX"), "line 12: a row needs 2 characters"),
        (CXT.replace(".X", ".X."), "line 12"),
        ("B\n\n999999999\n999999999\n\n", "but there are 0"),
    ],
)
def test_a_broken_cxt_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(ThesaurusError, match=f"animals.cxt.*{cause}"):
        parse_context(text.encode(), "animals.cxt")


def test_repeated_labels_are_numbered_and_not_merged():
    assert parse_context(b"B\n\n2\n1\n\nfrog\nfrog\nswims\nX\n.\n", "").objects == ("frog", "frog (2)")


def test_a_context_is_written_in_burmeisters_format():
    assert write_context(ANIMALS).decode() == CXT


@given(st.dictionaries(phrases, st.lists(phrases, max_size=3), max_size=4))
def test_a_context_survives_a_cxt_file(mapping):
    context = Context.from_mapping(mapping)
    assert parse_context(write_context(context), "") == context


def test_a_glossary_entry_gives_its_term_its_own_keywords_and_first_sentence():
    assert read_glossary(GLOSSARY.encode()) == {
        "Cell": ["Cell", "The smallest unit of life."],
        "Cell (2)": ["Cell", "galvanic cell", "A battery where a<b"],
    }


def test_a_glossary_with_entities_is_refused_unexpanded():
    with pytest.raises(ThesaurusError, match="cannot be read"):
        read_glossary(b'<!DOCTYPE GLOSSARY [<!ENTITY a "aaaa">]><GLOSSARY>&a;</GLOSSARY>')


def test_markup_in_a_phrase_stays_text_in_moodle():
    entry = ElementTree.fromstring(write_glossary({"1": ["<script>" + "x" * 300]}, "")).find(".//ENTRY")
    assert "<li>&lt;script&gt;" in entry.findtext("DEFINITION")
    assert len(entry.findtext("CONCEPT")) == 255


@given(facts)
def test_facts_survive_a_glossary(facts):
    assert read_glossary(write_glossary(facts, "Title")) == facts


def test_skos_gives_a_fact_for_each_language_asked_for():
    english, russian = ["water", "H2O", "A clear liquid."], ["вода", "H2O"]
    assert read_skos(TURTLE.encode(), "turtle", ["ru"]) == {"water": russian}
    assert read_skos(TURTLE.encode(), "turtle", ["en", "ru"]) == {"water": english, "water (2)": russian}


def test_skos_without_the_language_is_refused():
    with pytest.raises(ThesaurusError, match="no concept has a label in ru"):
        read_skos(write_skos({"1": ["ice"]}, "Title", "turtle", "en"), "turtle", ["ru"])


def rdf_with(entities, label):
    return f"""<!DOCTYPE RDF [{entities}]><RDF xmlns="{rdflib.RDF}" xmlns:skos="{SKOS}">
        <skos:Concept><skos:prefLabel>{label}</skos:prefLabel></skos:Concept></RDF>""".encode()


def test_skos_may_use_entities_as_ontology_editors_do():
    assert read_skos(rdf_with('<!ENTITY a "ice">', "&a;"), "xml", ["en"]) == {"ice": ["ice"]}


def test_skos_never_reads_another_file(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    with pytest.raises(ThesaurusError, match="cannot be read"):
        read_skos(rdf_with(f'<!ENTITY a SYSTEM "{other.as_uri()}">', "&a;"), "xml", ["en"])


@pytest.mark.parametrize(
    ("data", "syntax"),
    [
        (rdf_with(f'<!ENTITY a "{"a" * 10_000}">', "&a;" * 500), "xml"),
        (rdf_with("", "<a>" * 300 + "</a>" * 300), "xml"),
        (b"<a> <b> " + b"[ <b> " * 5000, "turtle"),
    ],
    ids=["entities", "elements", "brackets"],
)
def test_skos_that_swells_or_nests_without_end_is_refused(data, syntax):
    with pytest.raises(ThesaurusError, match="cannot be read"):
        read_skos(data, syntax, ["en"])


@pytest.mark.parametrize(
    ("limit", "read"),
    [
        ("cxt.MAX_LINES", lambda: parse_context(CXT.encode(), "")),
        ("limits.MAX_TAGS", lambda: read_glossary(GLOSSARY.encode())),
        ("limits.MAX_FACTS", lambda: read_glossary(GLOSSARY.encode())),
        ("skos.MAX_STATEMENTS", lambda: read_skos(TURTLE.encode(), "turtle", ["en"])),
    ],
)
def test_a_file_past_a_limit_is_refused(limit, read, monkeypatch):
    monkeypatch.setattr(f"thesaurus.formats.{limit}", 1)
    with pytest.raises(TooLarge, match="limit"):
        read()


def test_turtle_may_name_concepts_without_a_base():
    data = TURTLE.replace("http://example.org/c#", "").encode()
    assert read_skos(data, "turtle", ["ru"]) == {"water": ["вода", "H2O"]}


def test_turtle_from_notepad_reads_the_same():
    assert read_skos(TURTLE.encode("utf-16"), "turtle", ["ru"]) == {"water": ["вода", "H2O"]}


def test_skos_has_one_preferred_label_per_concept():
    graph = rdflib.Graph().parse(data=write_skos({"a b": ["ice", "frozen water"]}, "Title", "turtle", "en"))
    concept = graph.value(predicate=SKOS.notation, object=rdflib.Literal("a b"))
    assert list(graph.objects(concept, SKOS.prefLabel)) == [rdflib.Literal("ice", lang="en")]
    assert list(graph.objects(concept, SKOS.altLabel)) == [rdflib.Literal("frozen water", lang="en")]


@given(facts, st.sampled_from(["turtle", "xml"]))
def test_facts_survive_skos_but_for_the_order_of_their_later_phrases(facts, syntax):
    expected = {name: [first, *sorted(rest)] for name, (first, *rest) in facts.items()}
    assert read_skos(write_skos(facts, "Title", syntax, "en"), syntax, ["en"]) == expected


@pytest.mark.parametrize(
    ("read", "sample"),
    [
        (lambda data: parse_context(data, ""), CXT.encode()),
        (read_glossary, GLOSSARY.encode()),
        (lambda data: read_skos(data, "turtle", ["en"]), TURTLE.encode()),
        (lambda data: read_skos(data, "xml", ["en"]), write_skos({"1": ["ice"]}, "Title", "xml", "en")),
    ],
    ids=["cxt", "glossary", "turtle", "rdf"],
)
@settings(max_examples=150)
@given(start=st.integers(0, 700), length=st.integers(0, 20), patch=st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(read, sample, start, length, patch):
    start %= len(sample)
    try:
        result = read(sample[:start] + patch + sample[start + length :])
    except ThesaurusError as error:
        result = str(error)
    assert isinstance(result, Context | dict) or "\n" not in result


def test_graphml_holds_the_covering_pairs_and_the_reduced_labels():
    graph = nx.parse_graphml(write_graphml(ANIMALS.lattice()))
    objects = {node: "".join(json.loads(data["objects"])) for node, data in graph.nodes(data=True)}
    edges = {(objects[lower], objects[upper]) for lower, upper in graph.edges}
    assert edges == {("лягушка", "собака"), ("лягушка", "лещ"), ("собака", ""), ("лещ", "")}


def test_every_line_of_a_drawing_goes_up_and_labels_stay_text():
    context = Context.from_mapping({"<script>\0": ["a", "b & c"], "dog": ["a"], "bream": ["b & c"]})
    drawing = ElementTree.fromstring(write_svg(context.lattice()))
    lines = [list(map(float, re.findall(r"[\d.]+", line.get("d")))) for line in drawing.iter(f"{SVG}path")]
    assert [line[-1] < line[1] for line in lines] == [True] * 4
    assert {text.text for text in drawing.iter(f"{SVG}text")} == {"<script>", "dog", "bream", "a", "b & c"}


def test_a_drawing_past_its_limit_is_refused():
    lattice = Context.from_mapping({str(i): [str(i)] for i in range(499)}).lattice()
    with pytest.raises(TooLarge, match="500 concepts at most, not 501"):
        write_svg(lattice)
