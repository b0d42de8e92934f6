import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plugin_bridge.errors import UserError
from plugin_bridge.files import read_downloads
from plugin_bridge.files.matrix import with_times
from plugin_bridge.files.options import read_options
from plugin_bridge.files.outside_marks import read_outside_marks
from plugin_bridge.quiz import State
from tests.plugin_bridge.files.samples import upload

CLEAN = "name,11.1,11.10\nAnn,1,0.5\nBob,,2\n"


def read(text):
    return read_downloads([upload(text)])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "ФИО;11.1;11.10\nAnn;1;0,5\nBob;;2,0\n",
        "Entry test,,\n\n,11.1,11.10\nAnn,TRUE,50%\n,,\nBob,NA,2\n",
        "11.1,11.10,Student ID\n1,.5,Ann\n,2,Bob\n",
        "name,11.1,11.10\n---,---,---\nAnn,1,0.5\nBob,,2\n",
        "Имя;11.1;11.10\nAnn;ИСТИНА;0,5\nBob;;2\n",
        "№,Who,11.1,11.10,\n1,Ann,1,0.5,\n2,Bob,,2,\n",
    ],
)
def test_marks_read_the_same_however_they_were_typed(text):
    quiz = read(text)
    assert [(item.id, item.max_mark) for item in quiz.items] == [("11.1", 1), ("11.10", 2)]
    assert [attempt.label for attempt in quiz.attempts] == ["Ann", "Bob"]
    np.testing.assert_array_equal(quiz.fractions, [[1, 0.25], [np.nan, 1]])


def test_columns_of_notes_are_left_out_and_named():
    quiz = read("name,Group,a,Why absent,b,c,Comment\nAnn,1,1,,0,1,2\nBob,2,0,was ill,1,1,late\n")
    assert quiz.notes == ("Group", "Comment", "Why absent")
    assert quiz.fractions.tolist() == [[1, 0, 1], [0, 1, 1]]


def test_a_column_that_numbers_the_rows_is_no_item_whatever_its_name():
    quiz = read("¹,a,b\n" + "".join(f"{number},1,0\n" for number in range(1, 9)))
    assert [item.id for item in quiz.items] == ["a", "b"]


def test_not_presented_unanswered_and_not_yet_marked_stay_apart():
    quiz = read("a,b,c,d\n1,,-,Requires grading\n")
    assert quiz.states.tolist() == [[State.ANSWERED, State.NOT_PRESENTED, State.UNANSWERED, State.NOT_MARKED]]
    np.testing.assert_array_equal(quiz.fractions, [[1, np.nan, 0, np.nan]])


def test_numeric_ids_are_not_taken_for_an_item():
    quiz = read("matric,a,b\n0070113,1,0\n0070114,0,1\n")
    assert [attempt.label for attempt in quiz.attempts] == ["0070113", "0070114"]


def test_an_item_may_be_called_like_an_id_column():
    assert [item.id for item in read("Code,Name\n1,0\n0,0\n1,1\n1,0\n").items] == ["Code", "Name"]


def test_namesakes_are_two_people():
    assert len(read("name,a,b\nAnn,1,0\nAnn,0,1\n").first_attempts()) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,0\n\n0,abc\n", 'table.csv, row 4, "b": "abc" is not a mark'),
        ("a,b\n1,0\nabc,1\n0,1\n", 'row 3, "a": "abc" is not a mark'),
        ("a,b\n1,inf\n", '"inf" is not a mark'),
        ("1,0,1\n0,1,1\n", "does not name one item"),
        ("a,b,Total\n1,1,2\n", '"Total" is a summary'),
        ("name,a,b\nAnn,1,0\nAverage,1,0\n", '"Average" is a summary'),
        ("name,a,b\n,1,-\nAnn,1,0\n", "row 2 names no person"),
        ("a,b\n-,-\n1,0\n", "row 2 holds only dashes"),
        ("name,a,b\n-,-,-\nAnn,1,0\n", "row 2 holds only dashes"),
        ("a,b,c\n1,A,B\n0,C,B\n", "Chosen options need a key"),
        ("a;b\n1.200;0,5\n", "thousands or a decimal"),
        ("a,,c\n1,1,0\n", "values but no name"),
        ('a,b\n"1,200",900\n', "thousands or a decimal"),
    ],
)
def test_what_is_not_a_table_of_marks_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_times_are_matched_by_item_and_person():
    quiz = with_times(read(CLEAN), upload("name,11.10,11.1,notes\nBOB,4,,late\nAnn,20.5,10,\n"))
    np.testing.assert_array_equal(quiz.seconds, [[10, 20.5], [np.nan, 4]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11.1,11.10\n1,2\n", "1 rows for 2 persons"),
        ("name,11.1,11.10\nAnn,1,2\nCy,1,2\n", '0 rows for "bob"'),
        ("11.1,other\n1,2\n1,2\n", 'no column "11.10"'),
        ("11.1,11.10\n1,2\n1,1:30\n", '"1:30" is not a time'),
    ],
)
def test_times_that_do_not_fit_are_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        with_times(read(CLEAN), upload(text))


def test_options_are_marked_by_their_key():
    quiz = read_options(upload("q1,q2\nA,b\nc,8\n,B\n"), upload("item,key\nQ2,B\nq1,a\n"), omitted="8")
    assert [(item.options, item.right_option) for item in quiz.items] == [(("A", "C"), 0), (("B",), 0)]
    np.testing.assert_array_equal(quiz.fractions, [[1, 1], [0, 0], [np.nan, 1]])
    assert quiz.states[1, 1] == State.UNANSWERED


def test_a_key_in_another_alphabet_is_refused():
    with pytest.raises(UserError, match="Write options alike"):
        read_options(upload("q1,q2\nA,B\nB,A\n"), upload("item,key\nq1,1\nq2,2\n"))


def test_outside_marks_go_by_person():
    np.testing.assert_array_equal(
        read_outside_marks(read(CLEAN), upload("mark,person\n4,bob\n")), [np.nan, 4]
    )


@pytest.mark.parametrize("text", ["Elo\n1800\n2100\n", "Club, May\n\n;Elo;\n;1 800;\n;2100;\n"])
def test_one_column_of_outside_marks_goes_by_order(text):
    np.testing.assert_array_equal(read_outside_marks(read(CLEAN), upload(text)), [1800, 2100])


def test_outside_marks_that_could_all_be_thousands_are_refused():
    with pytest.raises(UserError, match="thousands or a decimal"):
        read_outside_marks(read(CLEAN), upload('Elo\n"1,800"\n"2,100"\n'))


MARKS = st.sampled_from(["0", "1", "1", "", " ", " 1", "-", "0.5", '"0,25"', ' "1"', "0.3333333", "ЛОЖЬ"])
NAMES = st.sampled_from(["Ann", "Ёж", '"Lee, Bo"', ' "Cy"', '"two\nlines"', '"""Di"""', "#7", "'=1"])


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.tuples(MARKS, NAMES, MARKS), min_size=1, max_size=3), st.sampled_from(["", "\n", ",,\n"]))
def test_a_full_grid_reads_as_a_ragged_table_does(rows, ending):
    body = "".join(",".join(row) + "\n" for row in rows) + ending
    grid, ragged = (read(f'"Test,\nMay"\na,name,b{last}\n{body}') for last in ("", ","))
    assert grid.attempts == ragged.attempts
    np.testing.assert_equal((grid.states, grid.fractions), (ragged.states, ragged.fractions))


@pytest.mark.parametrize(("last", "mark"), [("1", 1), ("0.5", 0.5), ("0.0625", 0.0625)])
def test_a_mark_far_down_a_long_table_is_read_whole(last, mark):
    quiz = read("id,a,b\n" + "".join(f"s{number},0,1\n" for number in range(12_000)) + f"z,{last},0\n")
    assert (quiz.attempts[-1].label, quiz.fractions.sum(axis=0).tolist()) == ("z", [mark, 12_000])


def test_an_outside_mark_finds_its_person_whatever_the_apostrophe():
    assert read_outside_marks(read("name,a,b\nO'Hara,1,0\n"), upload("person,mark\nO’Hara,4\n")) == [4]


def test_one_outside_mark_is_not_given_to_two_namesakes():
    with pytest.raises(UserError, match='two students called "Ann"'):
        read_outside_marks(read("name,a,b\nAnn,1,0\nAnn,0,1\n"), upload("person,mark\nAnn,4\n"))
