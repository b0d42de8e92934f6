from datetime import datetime

import numpy as np
import pytest

from plugin_bridge.errors import UserError
from plugin_bridge.files import read_downloads
from plugin_bridge.files.gradebook import marks_per_question, quiz_totals
from plugin_bridge.files.moodle_questions import find_option
from plugin_bridge.files.moodle_text import comparable, lists_attachments, plain_text, read_summary
from plugin_bridge.quiz import State
from tests.plugin_bridge.files.samples import (
    BANK,
    GRADES,
    MOODLE,
    RESPONSES,
    as_csv,
    edited,
    records_of,
    rows_of,
    upload,
)


@pytest.fixture(scope="module")
def quiz():
    return read_downloads([*BANK, RESPONSES, GRADES])


def column(quiz, name):
    return [item.name for item in quiz.items].index(name)


def redated(spelling):
    header, *rows = rows_of(GRADES)
    for row in rows:
        for position in (4, 5):
            if "2027" in row[position]:
                row[position] = datetime.strptime(row[position], "%d %B %Y  %I:%M %p").strftime(spelling)
    return as_csv([header, *rows])


def test_grades_are_fractions_of_finished_attempts():
    quiz = read_downloads([GRADES])
    assert (len(quiz.attempts), len(quiz.first_attempts()), quiz.max_grade) == (65, 57, 10)
    assert quiz.attempts[0].started == datetime(2027, 1, 1, 18, 37)
    assert [item.max_mark * 1.8 for item in quiz.items] == pytest.approx([1, 1, 1, 1, 2, 1, 1, 5, 5])
    assert quiz.fractions[2].tolist() == pytest.approx([0, -1 / 3, 0, 0, 3 / 4, 0, 0, 0, 0])
    assert quiz.states[0, 4] == State.UNANSWERED
    assert quiz.states[-1, 8] == State.NOT_MARKED


@pytest.mark.parametrize("name", ["grades_en.xlsx", "grades_ru.ods", "grades_enrolled_any_ru.csv"])
def test_every_format_and_language_gives_the_same_quiz(name):
    english, other = read_downloads([GRADES]), read_downloads([MOODLE / name])
    assert (other.items, other.attempts) == (english.items, english.attempts)
    np.testing.assert_array_equal(other.fractions, english.fractions)


def test_moodle_45_prints_negative_marks_without_an_apostrophe():
    assert read_downloads([MOODLE / "grades_en_moodle45.csv"]).fractions[2, 1] == pytest.approx(-1 / 3)


@pytest.mark.parametrize("spelling", ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M", "%d-%b-%y %H:%M"])
def test_dates_that_a_spreadsheet_respelled_are_the_same_dates(spelling):
    assert read_downloads([redated(spelling)]).attempts == read_downloads([GRADES]).attempts


def test_a_date_that_could_be_read_two_ways_is_refused():
    with pytest.raises(UserError, match="day or the month first"):
        read_downloads([redated("%d/%m/%Y %H:%M")])


def test_first_attempts_go_by_time_whatever_the_order_of_rows():
    header, *rows = rows_of(GRADES)
    quiz = read_downloads([as_csv([header, *reversed(rows)])])
    assert {quiz.attempts[row].started.day for row in quiz.first_attempts()} == {1}


def test_reports_join_by_student_and_start_time(quiz):
    header, *rows = rows_of(RESPONSES)
    for responses in as_csv([header, *reversed(rows)]), MOODLE / "responses_full_ru.xlsx":
        joined = read_downloads([GRADES, responses, *BANK])
        for name in "states", "fractions", "choices", "slots", "texts":
            np.testing.assert_equal(getattr(joined, name), getattr(quiz, name))


def test_random_slots_are_sorted_into_their_questions(quiz):
    pool = [column(quiz, f"pool{number}") for number in range(1, 6)]
    assert (quiz.states[:, pool] > 0).sum(axis=1).tolist() == [2] * 65
    assert set(quiz.slots[:, pool].flat) == {0, 6, 7}
    item = quiz.items[pool[3]]
    assert (item.text, item.options[item.right_option]) == ("What is 4 + 4?", "8")


def test_the_key_earns_the_mark_and_no_other_option_does(quiz):
    keyed = [(position, item) for position, item in enumerate(quiz.items) if item.options]
    assert len(keyed) >= 8
    for position, item in keyed:
        np.testing.assert_array_equal(
            quiz.choices[:, position] == item.right_option, quiz.fractions[:, position] == 1
        )


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, 2)])
def test_options_that_a_spreadsheet_respelled_are_the_same_options(quiz, rows):
    header, *records = rows_of(RESPONSES)
    for row in records[rows]:
        row[:] = [f"{cell}.0" if cell.isdigit() else {"True": "ИСТИНА"}.get(cell, cell) for cell in row]
    respelled = read_downloads([*BANK, as_csv([header, *records]), GRADES])
    assert [(item.id, item.right_option) for item in respelled.items] == [
        (item.id, item.right_option) for item in quiz.items
    ]
    np.testing.assert_array_equal(respelled.choices, quiz.choices)


def test_options_that_differ_only_in_their_digits_stay_apart():
    assert [find_option(("2", "2.0", "3"), answer) for answer in ("2.0", "2", "3,0", "2.00")] == [
        1,
        0,
        2,
        None,
    ]


def test_an_older_version_is_its_own_item_and_takes_nothing_from_the_xml(quiz):
    versions = {item.text: item.id_number for item in quiz.items if "pigment" in item.text}
    assert versions == {"Name the green pigment of plants.": "sa1", "Name the green pigment.": ""}


def test_essays_keep_their_text_and_information_for_graders(quiz):
    essay = column(quiz, "essay-en")
    assert quiz.items[essay].grader_info.startswith("GRADERINFO-EN: Plants use light")
    assert quiz.texts[2, essay] == "=1+1"


def test_without_question_text_a_random_slot_gets_no_options():
    items = read_downloads([GRADES, MOODLE / "responses_en.csv"]).items
    assert (items[0].options[items[0].right_option], items[5].options) == ("Mitochondrion", ())


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ([GRADES, MOODLE / "grades_ru.ods"], "same kind of report"),
        ([GRADES, MOODLE / "responses_en.csv", *BANK], "question text"),
        ([MOODLE / "grades_en_moodle45.csv", RESPONSES], "row 2: the attempt .* is not in"),
        ([edited(GRADES, "Q. 9", "Q. 10"), RESPONSES], "different questions"),
        ([edited(GRADES, "8.33,0.56", "8.33,abc")], 'row 2, "Q. 1 /0.56": "abc" is not a mark'),
        ([edited(GRADES, "8.33,0.56", "8.33,5.6")], "more than the question is worth"),
        ([as_csv(rows_of(GRADES)[:2] + rows_of(GRADES)[1:2])], "cannot be told apart"),
        ([RESPONSES, edited(BANK[0], "Что такое осмос?", "Explain photosynthesis.")], "have the same text"),
        ([RESPONSES, edited(BANK[1], "What is", "Compute")], "No question in the XML"),
        ([GRADES, upload("a,b\n1,0\n")], "not Moodle's Grades or Responses"),
        ([MOODLE / "statistics_en.csv"], "statistics_en.csv is Moodle's Statistics report"),
        ([RESPONSES, upload("<quiz>" + "<a>" * 100_000, "deep.xml")], "32 levels of nesting"),
        (
            [RESPONSES, upload('<!DOCTYPE q [<!ENTITY a "aa">]><quiz>&a;</quiz>', "laughs.xml")],
            "declares entities",
        ),
        ([RESPONSES, upload("<quiz><question>", "cut.xml")], "not well-formed"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused(sources, cause):
    with pytest.raises(UserError, match=cause):
        read_downloads(sources)


def test_html_matches_the_summary_that_moodle_prints_of_it():
    html = '<p>Is <b>not</b> <i>this</i>&nbsp;<a href="http://x">cell</a>:</p>'
    html += "<ul><li>a &lt; b</li></ul><style>p{}</style>"
    printed = "Is NOT _this_ cell [1]:\n\n\t* a < b\n\nLinks:\n------\n[1] http://x"
    assert plain_text(html) == "Is not this cell:\na < b"
    assert comparable(printed) == comparable(plain_text(html))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Note: pick one\n: a\n; b: c\n; d", "Note: pick one\n: d\n; a\n; b: c"),
        ("Pick one: a; b; c", "Pick one: c; a; b"),
        ("Match. {a; b} -> {1; 2}", "Match. {b; a} -> {2; 1}"),
        ("The [[1]] runs.; [[1]] -> {cat / dog}", "The [[1]] runs.; [[1]] -> {dog / cat}"),
    ],
)
def test_shuffled_choices_do_not_make_another_question(one, other):
    assert read_summary(one) == read_summary(other)


def test_a_key_keeps_its_powers_however_deep_the_markup():
    assert plain_text("<div>" * 5000 + "10<sup>3</sup> kg") == "10^3 kg"


def test_an_essay_with_a_file_is_recognised():
    assert lists_attachments("See the graph.\nAttachments: my graph.png (12.5\xa0KB)")
    assert not lists_attachments("A page holds 4 KB (4096 bytes)")


def test_totals_equal_moodles_own_where_it_has_them(quiz):
    totals = dict(rows_of(quiz_totals(quiz, {}))[1:])
    moodles = {row["Email address"]: row["Grade/10.00"] for row in records_of(GRADES)}
    assert len(totals) == 8
    assert totals.pop("s13@example.com") == "0.0"  # Moodle has -0.19, which the gradebook cannot hold.
    assert {email: f"{float(total):.2f}" for email, total in totals.items()}.items() <= moodles.items()


def test_automatic_marks_fill_gaps_and_never_replace_a_teachers(quiz):
    marks = {(attempt.id, item.id): 0.5 for attempt in quiz.attempts for item in quiz.items}
    totals = dict(rows_of(quiz_totals(quiz, marks))[1:])
    assert (len(totals), totals["s01@example.com"]) == (57, "8.33")
    assert totals["s50@example.com"] == "7.22"  # All 8 automatic points, and half of the essays' 10, of 18.
    rows = records_of(marks_per_question(quiz, marks))
    assert [rows[0]["essay-en /2.78"], rows[-1]["essay-en /2.78"], rows[0]["match1 /1.11"]] == [
        "2.78",
        "1.39",
        "-",
    ]


def test_without_the_grades_report_a_question_is_worth_its_default_mark():
    worth = {item.name: item.max_mark for item in read_downloads([RESPONSES, *BANK]).items}
    assert (worth["mc1"], worth["match1"], worth["essay-en"]) == (1, 2, 5)
