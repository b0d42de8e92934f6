import pytest

from plugin_bridge.errors import UserError
from plugin_bridge.files import Upload, read_downloads
from plugin_bridge.files.gradebook import quiz_totals
from plugin_bridge.marks import overview, review
from plugin_bridge.sync.loading import load_quiz
from plugin_bridge.sync.uploads import import_quiz
from tests.plugin_bridge.marks.classroom import ANNA

HEADER = "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/10.00"
WHO = (
    "Lee,Ann,ann@example.com,Finished,5 January 2027 10:00 AM,5 January 2027 10:30 AM,30 mins,Not yet graded"
)
GRADES = f"{HEADER},Q. 1 /2.00,Q. 2 /8.00\n{WHO},Requires grading,Requires grading\n"
RESPONSES = f"{HEADER},Response 1,Response 2\n{WHO},The axis is tilted.,-\n"


def upload(session, *reports):
    quiz = read_downloads([Upload(f"{number}.csv", text.encode()) for number, text in enumerate(reports)])
    return import_quiz(session, ANNA, quiz, "Science").id


def test_an_essay_without_text_waits_for_the_teacher_and_counts_in_the_total(database):
    with database.session() as session:
        quiz_id = upload(session, GRADES, RESPONSES)
        (typed, _), (drawn, _) = overview.student_answers(session, ANNA, quiz_id, "ann@example.com")
        assert (typed.has_attachment, drawn.has_attachment) == (False, True)
        review.give_mark(session, ANNA, [typed.id], 0)
        review.give_mark(session, ANNA, [drawn.id], 1)
        assert quiz_totals(load_quiz(session, quiz_id), {}).splitlines()[1] == b"ann@example.com,8.0"


def test_totals_are_refused_without_the_questions_weights(database):
    with database.session() as session, pytest.raises(UserError, match="need the Grades report"):
        quiz_totals(load_quiz(session, upload(session, RESPONSES)), {})
