import json
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from irt_module.diagnostics.findings import BY_URGENCY
from plugin_bridge.analysis import Analysis, Finding, analyse, wording
from plugin_bridge.analysis.exports import catquiz_csv, items_csv
from plugin_bridge.analysis.report import render_report
from plugin_bridge.demo.examples import example_quiz
from plugin_bridge.errors import UserError
from plugin_bridge.files import read_downloads
from plugin_bridge.files.options import read_options
from tests.plugin_bridge.files.samples import BANK, GRADES, MOODLE, RESPONSES, as_csv, records_of, rows_of


@pytest.fixture(scope="module")
def moodle():
    return analyse(read_downloads([GRADES, RESPONSES, *BANK]))


@pytest.fixture(scope="module")
def miskeyed():
    """Option A is right throughout, but the key says B for q0."""
    random = np.random.default_rng(0)
    right = random.random((200, 12)) < expit(2 * random.normal(size=(200, 1)))
    options = np.where(right, "A", random.choice(list("BCD"), right.shape))
    names = [f"q{number}" for number in range(12)]
    key = as_csv([("item", "key"), *zip(names, "B" + "A" * 11, strict=True)])
    return analyse(read_options(as_csv([names, *options]), key))


def test_classical_indices_equal_moodles_statistics_download(moodle):
    items = {item.name: item for item in moodle.items}
    compared = [row for row in rows_of(MOODLE / "statistics_en.csv")[3:] if len(row) > 10 and row[2] in items]
    assert len(compared) >= 5
    for row in compared:
        item = items[row[2]]
        ours = (
            item.facility,
            item.standard_deviation,
            item.discrimination_index,
            item.discriminative_efficiency,
        )
        if item.name != "sa1":  # Moodle pools its two versions.
            theirs = [float(row[column].strip("'%")) / 100 for column in (4, 5, 9, 10)]
            assert ours == pytest.approx(theirs, abs=1e-4)
    assert moodle.internal_consistency == pytest.approx(0.8054, abs=1e-4)


def test_the_average_mark_counts_attempts_whose_essays_wait(moodle):
    first = [row[8] for row in rows_of(GRADES)[1:58]]
    assert moodle.items[0].mean_mark == pytest.approx(first.count("0.56") / 57, abs=1e-3)


def test_an_absent_student_or_a_footnote_is_not_counted():
    rows = [("name", "a", "b"), ("Ann", 1, 0), ("Bob", "", ""), ("Cy", 0, 1), ("Exported in May",)]
    assert analyse(read_downloads([as_csv(rows)])).persons == 2


def test_an_analysis_is_stored_and_restored_whole(moodle, miskeyed):
    for analysis in moodle, miskeyed:
        assert Analysis.from_json(analysis.to_json()) == analysis


def test_an_analysis_from_a_later_release_is_not_misread(moodle):
    with pytest.raises(UserError, match="newer release"):
        Analysis.from_json(json.dumps({**json.loads(moodle.to_json()), "format": 99}))


def test_every_finding_has_words():
    assert list(wording.EVIDENCE) == list(BY_URGENCY)
    assert list(wording.PROBLEMS) == list(BY_URGENCY)[2:]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [("en", "chose “A”, and .* the key, “B”"), ("ru", "выбрали «A», а .* ключ, «B»")],
)
def test_the_report_opens_with_the_miskey_and_the_option_that_strong_students_chose(
    miskeyed, language, sentence
):
    first_problem = render_report(miskeyed, language).split('class="card problem')[1]
    assert re.search(f"q0.*{sentence}", first_problem)


def test_the_report_names_no_student_and_loads_nothing(moodle):
    report = render_report(moodle)
    assert "Explain photosynthesis." in report
    assert not re.search(r"example\.com|Student0|<script|src=|url\(|href=\"[^#]", report)


def test_markup_in_names_and_options_stays_text(miskeyed):
    evil = '<b id="x">{{ 7*7 }}'
    item = miskeyed.items[0]
    item = replace(
        item, name=evil, text=evil, options=tuple(replace(option, text=evil) for option in item.options)
    )
    report = render_report(replace(miskeyed, name=evil, items=(item, *miskeyed.items[1:])))
    assert "<b id" not in report
    assert "&lt;b id=&#34;x&#34;&gt;{{ 7*7 }}" in report


def test_the_time_model_is_shown_beside_the_plain_one():
    timed, plain = analyse(example_quiz(), "time"), analyse(example_quiz(), "3pl")
    row = render_report(timed).split("With and without time")[1].split("Item 5</th>")[1]
    shown = [float(figure) for figure in re.findall(r"<td>(-?[\d.]+)", row)[:7]]
    one, other = plain.items[4], timed.items[4]
    assert shown == pytest.approx([one.a, one.b, one.c, other.a, other.b, other.c, other.d], abs=0.006)
    assert "d" in records_of(items_csv(timed))[0]
    assert "d" not in records_of(items_csv(plain))[0]


def catquiz_expected_mark(row, ability):
    """The plugin's own likelihoods, from its ``catmodel`` classes."""
    slope = float(row["discrimination"])
    if not row["json"]:
        guessing = float(row["guessing"])
        return guessing + (1 - guessing) * expit(slope * (ability - float(row["difficulty"])))
    steps = json.loads(row["json"])[
        {"pcmgeneralized": "intercepts", "grmgeneralized": "difficulties"}[row["model"]]
    ]
    logits = slope * (ability - np.array(list(steps.values())[1:]))
    if row["model"] == "grmgeneralized":
        chances = -np.diff([1, *expit(logits), 0])
    else:
        chances = np.exp(np.cumsum([0, *logits]))
    return chances @ list(map(float, steps)) / chances.sum()


@pytest.mark.parametrize("model", ["rasch", "3pl", "grm"])
def test_catquiz_would_draw_the_same_curves(model):
    analysis = analyse(read_downloads([GRADES, RESPONSES, *BANK]), model)
    rows = {row["label"]: row for row in records_of(catquiz_csv(analysis))}
    for item in (item for item in analysis.items if item.name in ("mc1", "match1", "essay-en")):
        for ability, expected in item.curve[::8]:
            assert catquiz_expected_mark(rows[item.id_number], ability) == pytest.approx(expected, abs=0.005)


def test_catquiz_gets_no_miskeyed_item_and_no_unsettled_fit(miskeyed):
    assert [row["label"] for row in records_of(catquiz_csv(miskeyed))] == [
        f"q{number}" for number in range(1, 12)
    ]
    assert records_of(catquiz_csv(replace(miskeyed, converged=False))) == []


@pytest.mark.parametrize("code", ["miskeyed", "not_discriminating"])
@pytest.mark.parametrize(("correlation", "words"), [(-0.25, "do worse"), (0.05, "do hardly better")])
def test_a_finding_says_which_way_the_correlation_goes(code, correlation, words):
    assert words in wording.describe(Finding(code, {"correlation": correlation}))


def test_the_report_of_a_tiny_class_says_that_it_cannot_tell():
    rows = [[int(student > item) for item in range(12)] for student in range(14)]
    report = render_report(analyse(read_downloads([as_csv([list("abcdefghijkl"), *rows])])))
    assert "Not even a wrong key can be told from chance" in report
    assert not re.search("needing attention|good enough to grade by|Nothing stands out", report)
