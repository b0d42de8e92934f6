"""A quiz's students, and one student's marks with their reasons, to print for an appeal."""

from functools import partial

from apiflask import APIBlueprint
from flask import render_template, request

from plugin_bridge.database import now
from plugin_bridge.database.tables import AttemptRow, KeyRow
from plugin_bridge.errors import NotFound
from plugin_bridge.marks import overview
from plugin_bridge.marks.teacher import get
from plugin_bridge.web.context import database
from plugin_bridge.web.paging import page_of
from plugin_bridge.web.permissions import open_quiz

blueprint = APIBlueprint(
    "students", __name__, url_prefix="/quizzes/<int:quiz_id>/students", enable_openapi=False
)


@blueprint.get("")
def index(quiz_id: int) -> str:
    visit, search = open_quiz(quiz_id), request.args.get("search", "")
    page = page_of(partial(overview.students, database(), visit.teacher, quiz_id, search))
    return render_template("students/index.html", visit=visit, page=page, search=search)


@blueprint.get("/<int:attempt_id>")
def marks(quiz_id: int, attempt_id: int) -> str:
    """An attempt's id names the student, which keeps their e-mail address out of the URL."""
    visit, attempt = open_quiz(quiz_id), get(database(), AttemptRow, attempt_id)
    students = visit.teacher.students
    if attempt.quiz_id != quiz_id or (students is not None and attempt.person not in students):
        raise NotFound
    return render_template(
        "students/marks.html",
        visit=visit,
        student=attempt,
        answers=overview.student_answers(database(), visit.teacher, quiz_id, attempt.person),
        key_row=partial(database().get, KeyRow),
        printed_at=now(),
    )
