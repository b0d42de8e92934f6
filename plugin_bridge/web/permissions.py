"""Opens a course, quiz, question or answer for the person who is asking.

A teacher from Moodle has the quizzes whose links they followed, and a local user has their own uploads.
Anything else is "not found", so that its existence stays unknown.
"""

from dataclasses import dataclass

from flask import abort

from plugin_bridge.accounts.access import Role
from plugin_bridge.database.tables import AnswerRow, CourseRow, ItemRow, QuizRow
from plugin_bridge.errors import NotFound
from plugin_bridge.marks import overview
from plugin_bridge.marks.keys import ESSAY
from plugin_bridge.marks.teacher import Teacher, get
from plugin_bridge.web.context import database
from plugin_bridge.web.guards import access, require


@dataclass(frozen=True)
class Visit:
    """One person's rights in one quiz."""

    quiz: QuizRow
    teacher: Teacher
    may_mark: bool = True
    return_url: str | None = None

    @property
    def has_all_groups(self) -> bool:
        return self.may_mark and self.teacher.students is None

    @property
    def may_edit_course(self) -> bool:
        return _may_edit(self.quiz.course)


def my_quizzes() -> list[QuizRow]:
    require(Role.INSTRUCTOR)
    return overview.quizzes(database(), moodle_ids=list(access().moodle_quizzes), owner=access().actor)


def uploader() -> Teacher:
    """Files are for local users: a teacher from Moodle can sign in only by a quiz's link."""
    require(Role.INSTRUCTOR)
    if access().user_id is None:
        abort(403)
    return Teacher(access().actor)


def open_course(course_id: int) -> CourseRow:
    require(Role.INSTRUCTOR)
    course = get(database(), CourseRow, course_id)
    if not _may_edit(course):
        raise NotFound
    return course


def open_quiz(quiz_id: int, *, to_mark: bool = True) -> Visit:
    require(Role.INSTRUCTOR)
    quiz, person = get(database(), QuizRow, quiz_id), access()
    if quiz.course.owner == person.actor:
        return Visit(quiz, Teacher(person.actor))
    rights = person.moodle_quizzes.get(quiz.moodle_id) if quiz.moodle_id else None
    if rights is None:
        raise NotFound
    if to_mark and not rights.may_mark:
        abort(403)
    teacher = Teacher(person.actor, person.moodle_user_id, rights.students)
    return Visit(quiz, teacher, rights.may_mark, rights.return_url)


def open_question(item_id: int) -> tuple[Visit, ItemRow]:
    require(Role.INSTRUCTOR)
    item = get(database(), ItemRow, item_id)
    if item.question_type != ESSAY:
        raise NotFound
    return open_quiz(item.quiz_id), item


def open_answer(answer_id: int) -> tuple[Visit, AnswerRow]:
    require(Role.INSTRUCTOR)
    visit = open_quiz(get(database(), AnswerRow, answer_id).item.quiz_id)
    answer, _state = overview.answer(database(), visit.teacher, answer_id)
    return visit, answer


def _may_edit(course: CourseRow) -> bool:
    return course.owner == access().actor or course.moodle_id in access().moodle_courses
