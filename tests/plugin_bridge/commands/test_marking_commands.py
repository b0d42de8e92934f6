"""grade, evaluate and demo, with the real parser and models."""

import json
import re

import pytest
from click.testing import CliRunner

from plugin_bridge.cli import main
from tests.plugin_bridge.files.samples import BANK, GRADES, RESPONSES, records_of

QUESTIONS = (
    "question_id,question,reference\n1.10,What does the heart do?,The heart pumps blood around the body.\n"
)
ANSWERS = (
    "question_id,answer_id,answer,score\n"
    "1.10,007,The heart pumps blood around the body.,1\n"
    "1.10,=A1,Bananas are yellow.,0\n"
    "1.10,009,,0\n"
    "1.10,010,It pumps blood.,0.8\n"
)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """One cache of model work for all these runs."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def run(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "questions.csv").write_text(QUESTIONS)
    (tmp_path / "answers.csv").write_text(ANSWERS)
    runner = CliRunner(env={"QUIZMETRY_HOME": str(home)})
    return lambda *arguments: runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_grade_marks_each_answer_in_order(run, tmp_path):
    assert run("grade", "answers.csv", "--questions", "questions.csv", "--output", "marks.csv").exit_code == 0
    rows = records_of(tmp_path / "marks.csv")
    assert [(row["question_id"], row["answer_id"], row["verdict"]) for row in rows[:3]] == [
        ("1.10", "007", "correct"),
        ("1.10", "'=A1", "incorrect"),
        ("1.10", "009", "incorrect"),
    ]
    assert {row["review"] for row in rows} <= {"true", "false"}


def test_grade_takes_moodles_downloads_and_keeps_every_mark_of_the_teachers(run, tmp_path):
    run("grade", RESPONSES, "--questions", BANK[0], "--marked", GRADES, "--output", "marks.csv")
    ours = [row for row in records_of(tmp_path / "marks.csv") if row["question_id"] == "Q8"]
    theirs = [row["Q. 8 /2.78"] for row in records_of(GRADES) if row["Status"] == "Finished"]
    kept = [(row, mark) for row, mark in zip(ours, theirs, strict=True) if mark[0].isdigit()]
    assert len(kept) > 10
    assert all(
        f"{float(row['score']) * 50 / 18:.2f}" == mark and row["review"] == "false" for row, mark in kept
    )


def test_grade_keeps_a_mark_whose_answer_a_spreadsheet_respelled(run, tmp_path):
    header = "question_id,answer_id,answer,score\n"
    (tmp_path / "answers.csv").write_text(f"{header}1.10,1,0.50,\n")
    (tmp_path / "marked.csv").write_text(f"{header}1.10,1,0.5,0.7\n")
    run(
        "grade",
        "answers.csv",
        "--questions",
        "questions.csv",
        "--marked",
        "marked.csv",
        "--output",
        "marks.csv",
    )
    [row] = records_of(tmp_path / "marks.csv")
    assert (row["score"], row["review"]) == ("0.7", "false")


def test_grade_writes_nothing_when_a_question_has_no_key(run, tmp_path):
    (tmp_path / "answers.csv").write_text(ANSWERS + "1.1,011,Blood.,1\n")
    result = run("grade", "answers.csv", "--questions", "questions.csv", "--output", "marks.csv")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert not (tmp_path / "marks.csv").exists()


def test_evaluate_leaves_the_marks_it_learned_from_out_of_its_figures(run, tmp_path):
    run("evaluate", "answers.csv", "--questions", "questions.csv", "--taught", 1, "--output", "out")
    trials = json.loads((tmp_path / "out/summary.json").read_text())["trials"]
    assert [(trial["taught"], trial["count"]) for trial in trials] == [(0, 4), (1, 3)]
    assert trials[0]["pearson"] > 0.8
    assert "<circle" in (tmp_path / "out/report.html").read_text()


def test_evaluate_reports_disagreement_when_the_teacher_marks_the_other_way(run, tmp_path):
    (tmp_path / "answers.csv").write_text(
        ANSWERS.replace("body.,1", "body.,0").replace("yellow.,0", "yellow.,1")
    )
    run("evaluate", "answers.csv", "--questions", "questions.csv", "--output", "out")
    [trial] = json.loads((tmp_path / "out/summary.json").read_text())["trials"]
    assert trial["within"] <= 0.5
    assert "The heart pumps blood around the body." in (tmp_path / "out/report.html").read_text()


def test_demo_analyses_a_quiz_marks_both_languages_and_says_where_the_report_is(run, tmp_path):
    printed = run("demo").stdout
    assert "Students: 500" in printed
    assert re.search(r"% correct .*Using the energy of sunlight", printed)
    assert re.search(r"% incorrect .*Это деление клетки", printed)
    report = tmp_path / "quizmetry-demo/report.html"
    assert str(report.resolve()) in printed
    assert "What to fix first" in report.read_text()
