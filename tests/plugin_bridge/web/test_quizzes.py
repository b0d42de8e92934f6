import io

from plugin_bridge.accounts.access import Role
from plugin_bridge.sync.pulling import note_new_responses

TINY_CLASS = b"id,q1,q2,q3,comment\na,1,1,0,late\nb,0,1,0,\nc,1,0,1,ill\nd,1,1,1,\n"


def form():
    return {"course": "Biology", "files": (io.BytesIO(TINY_CLASS), "marks.csv")}


def test_an_upload_names_the_columns_that_it_left_out(site):
    anna = site.client(Role.INSTRUCTOR, name="anna")
    assert "were left out: comment" in anna.post("/quizzes/upload", data=form(), follow_redirects=True).text
    token = {"Authorization": f"Bearer {site.token(name='anna')}"}
    assert anna.post("/api/v1/quizzes", data=form(), headers=token).json["left_out"] == ["comment"]


def test_a_tiny_class_is_not_told_that_no_question_needs_a_look(site):
    anna = site.client(Role.INSTRUCTOR, name="anna")
    quiz = anna.post("/quizzes/upload", data=form()).location
    site.work()
    page = anna.get(f"{quiz}/analysis").text
    assert "<strong>—</strong><span>Need a look" in page
    assert "too few responses to judge" in page


def test_the_analysis_says_when_newer_marks_have_yet_to_reach_it(site):
    anna = site.client(Role.INSTRUCTOR, name="anna")
    analysis = anna.post("/quizzes/upload", data=form()).location + "/analysis"
    site.work()
    assert "New attempts or marks" not in anna.get(analysis).text
    with site.session() as session:
        note_new_responses(session, 1)
    assert "New attempts or marks" in anna.get(analysis).text
