"""calibrate, study and link, as a teacher runs them."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import expit

from plugin_bridge.cli import main
from tests.plugin_bridge.files.samples import BANK, GRADES, RESPONSES, as_csv, records_of

ABILITY = np.random.default_rng(0).normal(size=400)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_quiz(path, ability, items):
    difficulty = np.sin(np.array(items))
    right = np.random.default_rng(items[0]).random((len(ability), len(items))) < expit(
        1.7 * (ability[:, None] - difficulty)
    )
    rows = [(f"s{number}", *row) for number, row in enumerate(right.astype(int))]
    path.write_bytes(as_csv([("id", *(f"q{item}" for item in items)), *rows]).data)
    return path


def summary(folder):
    return json.loads((folder / "summary.json").read_text())


def floats(path, column):
    return np.array([float(row[column]) for row in records_of(path)])


def test_calibrate_recovers_the_items_and_abilities_of_a_table(tmp_path):
    quiz = write_quiz(tmp_path / "quiz.csv", ABILITY, range(20))
    assert run("calibrate", quiz, "--model", "2pl", "--output", tmp_path / "out").exit_code == 0
    assert floats(tmp_path / "out/items.csv", "b") == pytest.approx(np.sin(range(20)), abs=0.3)
    assert np.corrcoef(floats(tmp_path / "out/persons.csv", "ability"), ABILITY)[0, 1] > 0.9
    assert summary(tmp_path / "out").items() >= {"model": "2pl", "converged": True}.items()


@pytest.mark.parametrize(
    ("name", "model"),
    [("lsat7", "2pl"), ("timss11_aut_booklets", "2pl"), ("science", "grm"), ("timss11_austwn", "gpcm")],
)
def test_calibrate_reaches_r_mirts_likelihood(shared_data, tmp_path, name, model):
    folder = shared_data / "responses" / name
    run("calibrate", folder / "responses.csv", "--model", model, "--priors", "none", "--output", tmp_path)
    reference = json.loads((folder / f"ref_{model}.json").read_text())
    assert summary(tmp_path)["log_likelihood"] == pytest.approx(reference["logLik"], abs=0.05)


def test_calibrate_fits_first_attempts_and_scores_them_all_in_the_files_order(tmp_path):
    run("calibrate", GRADES, RESPONSES, *BANK, "--report-language", "ru", "--output", tmp_path)
    persons = records_of(tmp_path / "persons.csv")
    finished = [row["Email address"] for row in records_of(GRADES) if row["Status"] == "Finished"]
    assert [row["person"] for row in persons if row["ability"]] == finished
    assert summary(tmp_path)["persons"] == 57
    assert "Что исправить в первую очередь" in (tmp_path / "report.html").read_text()


def test_calibrate_loads_no_language_model(tmp_path):
    script = (
        "import sys; from plugin_bridge.cli import main; main(sys.argv[1:], standalone_mode=False);"
        "sys.exit(any(name in sys.modules for name in ('nlp_service', 'torch', 'pandas', 'sqlalchemy')))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script, "calibrate", GRADES, "--output", tmp_path]).returncode
        == 0
    )


@pytest.mark.parametrize(
    "table",
    [
        "a,b\n1,0\n",
        "a,b,c\n1,1,1\n1,1,1\n",
        "a,b,c\n1,0,\n0,1,\n1,1,\n",
        "id,a,b\nx,1,0\ny,,\nz,0,1\n",
        "a,b\n-,-\n-,-\n",
    ],
)
def test_a_degenerate_table_gives_a_result_without_nan_or_one_line(tmp_path, table):
    (tmp_path / "quiz.csv").write_text(table)
    result = run("calibrate", tmp_path / "quiz.csv", "--output", tmp_path / "out")
    if result.exit_code:
        assert (result.exit_code, len(result.stderr.splitlines()), (tmp_path / "out").exists()) == (
            2,
            1,
            False,
        )
    else:
        assert not any(re.search(rb"(?i)\bnan\b", path.read_bytes()) for path in (tmp_path / "out").iterdir())


def test_a_malformed_file_gives_one_line_and_writes_nothing(tmp_path):
    (tmp_path / "quiz.csv").write_text("a,b\n1,0\n0,abc\n")
    result = run("calibrate", tmp_path / "quiz.csv", "--output", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    [line] = result.stderr.splitlines()
    assert 'quiz.csv, row 3, "b": "abc" is not a mark' in line


def test_an_input_file_is_never_overwritten(tmp_path):
    quiz = write_quiz(tmp_path / "items.csv", ABILITY, range(5))
    before = quiz.read_bytes()
    assert run("calibrate", quiz, "--output", tmp_path).exit_code == 2
    assert quiz.read_bytes() == before


def test_study_sets_aside_an_odd_mark_and_predicts_the_rest(tmp_path):
    marks = 60 + 10 * ABILITY
    marks[ABILITY.argmin()], marks[7] = 95, np.nan
    (tmp_path / "marks.csv").write_bytes(
        as_csv([("person", "mark"), *((f"s{n}", mark) for n, mark in enumerate(marks))]).data
    )
    quiz = write_quiz(tmp_path / "quiz.csv", ABILITY, range(40))
    result = run(
        "study", quiz, "--marks", tmp_path / "marks.csv", "--sample", 150, "--output", tmp_path / "out"
    )
    assert 'with no mark in marks.csv: "s7".' in result.stderr
    groups = [row["group"] for row in records_of(tmp_path / "out/study.csv")]
    assert (groups[ABILITY.argmin()], groups.count("calibration")) == ("anomalous", 150)
    assert summary(tmp_path / "out")["study"]["slope"] == pytest.approx(10, abs=1.5)
    assert "Against the teacher" in (tmp_path / "out/report.html").read_text()


def test_link_finds_the_gain_through_shared_questions(tmp_path):
    entry = write_quiz(tmp_path / "entry.csv", ABILITY, range(20))
    exit = write_quiz(tmp_path / "exit.csv", ABILITY + 0.8, range(10, 30))
    run("link", entry, exit, "--output", tmp_path / "out")
    assert summary(tmp_path / "out")["mean_gain"] == pytest.approx(0.8, abs=0.12)
    assert floats(tmp_path / "out/gains.csv", "gain").mean() == pytest.approx(0.8, abs=0.2)


def test_link_does_not_take_question_numbers_for_shared_questions(tmp_path):
    result = run("link", GRADES, GRADES, "--output", tmp_path)
    assert (summary(tmp_path)["method"], summary(tmp_path)["mean_gain"]) == ("persons", None)
    assert "among classmates" in result.stdout
    run(
        "link",
        GRADES,
        GRADES,
        "--entry-responses",
        RESPONSES,
        "--exit-responses",
        RESPONSES,
        "--output",
        tmp_path,
    )
    assert summary(tmp_path)["mean_gain"] == pytest.approx(0, abs=0.05)


def test_link_does_not_take_row_numbers_for_students(tmp_path):
    (tmp_path / "entry.csv").write_text("a,b\n1,0\n0,1\n")
    (tmp_path / "exit.csv").write_text("c,d\n1,0\n0,1\n")
    assert (
        "share no students"
        in run("link", tmp_path / "entry.csv", tmp_path / "exit.csv", "--output", tmp_path).stderr
    )


def test_the_responses_report_alone_asks_for_the_grades_report(tmp_path):
    result = run("calibrate", RESPONSES, "--output", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "Give the quiz's Grades report" in result.stderr
