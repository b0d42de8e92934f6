import pytest

from nlp_service import Key, Reference
from plugin_bridge.errors import UserError
from plugin_bridge.files.answers import WrittenAnswer, read_scripts
from tests.plugin_bridge.files.samples import BANK, GRADES, MOODLE, RESPONSES, edited, upload

QUESTIONS = (
    "question_id,question,reference,kind,weight,needed\n"
    '1.1,Name two gases.,Oxygen,Point,"1,5",\n1.1,,Argon,point,,1\n1.10,What does it point to?,NULL,,,\n'
)
ANSWERS = "question_id,answer_id,answer,score\n1.10,007,NULL,1\n1.1,008,,\n"


def test_plain_tables_give_keys_answers_and_marks():
    scripts = read_scripts([upload(ANSWERS)], [upload(QUESTIONS)], [upload(ANSWERS)])
    assert scripts.keys == {
        "1.1": Key(
            "Name two gases.", (Reference("Oxygen", "point", 1.5), Reference("Argon", "point")), needed=1
        ),
        "1.10": Key("What does it point to?", (Reference("NULL"),)),
    }
    assert scripts.answers == [WrittenAnswer("1.10", "007", "NULL"), WrittenAnswer("1.1", "008", "")]
    assert scripts.marked == [WrittenAnswer("1.10", "007", "NULL", 1)]


def test_no_mark_of_the_teachers_is_dropped_unsaid():
    questions = upload("question_id,question,reference\nosmosis,What is it?,Water moves\n")
    marked = upload("question_id,answer_id,answer,score\nOsmosis,1,Salt,0\nosmosis,2,Sun,-\nosmose,3,Air,1\n")
    scripts = read_scripts([], [questions], [marked])
    assert (scripts.marked, scripts.keyless) == ([WrittenAnswer("osmosis", "1", "Salt", 0)], ['"osmose"'])


def test_a_score_column_among_the_answers_teaches_nothing():
    assert read_scripts([upload(ANSWERS)], [upload(QUESTIONS)]).marked == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Point", "hint", 'row 2, "kind"'),
        ('"1,5"', "0", 'row 2, "weight"'),
        ("point,,1", "point,,3", "needs 3 of its 2 points"),
        ("point,,1", "point,,1.5", 'row 3, "needed"'),
        ("1.10,What", "1.1,What", "turns 1.10 into 1.1"),
        ("1.10,007", "1.2,007", '"1.2" has no key'),
        ("NULL,1", "NULL,5", "not a score from 0 to 1"),
    ],
)
def test_a_bad_row_is_named(old, new, cause):
    answers = upload(ANSWERS.replace(old, new))
    with pytest.raises(UserError, match=cause):
        read_scripts([answers], [upload(QUESTIONS.replace(old, new))], [answers])


def test_moodles_downloads_give_essays_keys_and_the_teachers_marks():
    scripts = read_scripts([RESPONSES], BANK, [GRADES])
    assert {name: key.question for name, key in scripts.keys.items()} == {
        "Q8": "Explain photosynthesis.",
        "Q9": "Что такое осмос?",
    }
    assert len(scripts.answers) == 2 * 65
    assert scripts.answers[2] == WrittenAnswer("Q8", "s03@example.com 2027-01-01 18:39", "=1+1", 0)
    assert scripts.answers[64].score is None


def test_a_table_of_questions_is_matched_by_text_and_the_rest_are_named():
    scripts = read_scripts(
        [RESPONSES], [upload("question_id,question,reference\n9,explain  photosynthesis,Light\n")]
    )
    assert (list(scripts.keys), scripts.keyless) == (["Q8"], ['Q9 "Что такое осмос?"'])


def test_without_question_text_a_table_goes_by_question_number():
    questions = upload("question_id,question,reference\n9,Осмос?,Вода\n")
    assert list(read_scripts([MOODLE / "responses_en.csv"], [questions]).keys) == ["Q9"]


def test_plain_answers_find_an_xml_essay_by_its_id_number():
    answers = upload("question_id,answer_id,answer\nessay-ru,1,Вода\n")
    assert read_scripts([answers], BANK).keys["essay-ru"].question == "Что такое осмос?"


def test_essays_without_information_for_graders_cannot_be_marked():
    with pytest.raises(UserError, match="Information for graders"):
        read_scripts([RESPONSES], [edited(BANK[0], "graderinfo", "other")])


def test_an_essay_that_awaits_a_mark_but_prints_as_nothing_holds_something_unread():
    responses = edited(RESPONSES, '"Plants make food from sunlight."', "-")
    unread = [answer for answer in read_scripts([responses, GRADES], BANK).answers if answer.has_attachment]
    assert {(answer.question_id, answer.text, answer.score) for answer in unread} == {("Q8", "", None)}
