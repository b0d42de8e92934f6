"""Stores a quiz read from a teacher's files, so that it takes the same path as one from Moodle."""

import hashlib
import math
from datetime import UTC, datetime

import numpy as np
from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from plugin_bridge.database.tables import AnswerRow, AttemptRow, CourseRow, ItemRow, MarkRow, Origin, QuizRow
from plugin_bridge.errors import UserError
from plugin_bridge.files.moodle_text import lists_attachments
from plugin_bridge.marks import audit
from plugin_bridge.marks.keys import ESSAY
from plugin_bridge.marks.teacher import Teacher, get
from plugin_bridge.quiz import Item, Quiz, State
from plugin_bridge.sync.deletion import delete_quiz
from plugin_bridge.sync.responses import of_each_attempt
from plugin_bridge.translation import gettext as _

WRITTEN = State.ANSWERED, State.NOT_MARKED


def import_quiz(session: Session, teacher: Teacher, quiz: Quiz, course: str) -> QuizRow:
    """Marks in the files are teachers' marks. A key follows the same wording in the owner's uploads."""
    owned = select(CourseRow).filter_by(owner=teacher.name, name=course)
    stored = QuizRow(name=quiz.name, max_grade=quiz.max_grade)
    stored.course = session.scalar(owned) or CourseRow(owner=teacher.name, name=course)
    items = [_item_row(stored, item, position, teacher.name) for position, item in enumerate(quiz.items)]
    session.add_all([stored, *items])
    session.flush()
    _store_answers(session, quiz, items, _store_attempts(session, stored.id, quiz))
    audit.record(session, teacher.name, "quiz_uploaded", quiz.name, stored.id)
    return stored


def delete_upload(session: Session, teacher: Teacher, quiz_id: int) -> None:
    quiz = get(session, QuizRow, quiz_id)
    if quiz.moodle_id:
        raise UserError(_("This quiz comes from Moodle. Delete it there, and it is deleted here too."))
    delete_quiz(session, teacher.name, quiz_id)


def _item_row(quiz: QuizRow, item: Item, position: int, owner: str) -> ItemRow:
    # Without the question's text, nothing tells "Q. 3" of one upload from that of another.
    identity = (owner, item.text) if item.text else (owner, quiz.course.name, quiz.name, item.id)
    entry = f"upload:{hashlib.sha256(repr(identity).encode()).hexdigest()[:32]}"
    return ItemRow(
        quiz=quiz,
        source_id=item.id,
        entry=entry,
        stamp=entry,
        lineage=[],
        version=1,
        current=True,
        presented=True,
        position=position,
        name=item.name or item.id,
        text=item.text,
        question_type=item.question_type,
        max_mark=item.max_mark,
        options=list(item.options),
        right_option=item.right_option,
        grader_info=item.grader_info,
        id_number=item.id_number,
    )


def _store_attempts(session: Session, quiz_id: int, quiz: Quiz) -> list[int]:
    """Returns their rows' ids, in the quiz's order."""
    rows = [
        {
            "quiz_id": quiz_id,
            "source_id": attempt.id,
            "stamp": "",
            "person": attempt.person,
            "number": number,
            "name": attempt.name,
            "email": attempt.email,
            "started": _as_shown(attempt.started),
            "finished": _as_shown(attempt.finished),
            "responses": stored,
        }
        for number, (attempt, stored) in enumerate(zip(quiz.attempts, of_each_attempt(quiz), strict=True), 1)
    ]
    if rows:
        session.execute(insert(AttemptRow), rows)
    return list(session.scalars(select(AttemptRow.id).filter_by(quiz_id=quiz_id).order_by(AttemptRow.number)))


def _as_shown(time: datetime | None) -> datetime | None:
    """Keeps a time without a zone from being read as the server's."""
    return time and time.replace(tzinfo=UTC)


def _store_answers(session: Session, quiz: Quiz, items: list[ItemRow], attempt_ids: list[int]) -> None:
    essays = _essays(quiz)
    if not essays:
        return
    rows = [
        {
            "attempt_id": attempt_ids[row],
            "item_id": items[column].id,
            "slot": column + 1,
            "text": text,
            "has_attachment": not text or lists_attachments(text),
            "step": 0,
        }
        for (row, column), text in essays.items()
    ]
    session.execute(insert(AnswerRow), rows)
    scores = {
        (attempt_ids[row], column + 1): round(min(max(float(quiz.fractions[row, column]), 0), 1), 7)
        for row, column in essays
        if not math.isnan(quiz.fractions[row, column])
    }
    _store_marks(session, items[0].quiz_id, scores)


def _essays(quiz: Quiz) -> dict[tuple[int, int], str]:
    """Texts by row and column. One that waits for a mark may have none, as when it is a picture."""
    is_essay = np.array([item.question_type == ESSAY for item in quiz.items])
    return {
        (row, column): text
        for row, column in np.argwhere(np.isin(quiz.states, WRITTEN) & is_essay).tolist()
        if (text := quiz.texts.get((row, column), ""))
        or (quiz.texts and quiz.states[row, column] == State.NOT_MARKED)
    }


def _store_marks(session: Session, quiz_id: int, scores: dict[tuple[int, int], float]) -> None:
    """``scores`` are by attempt and slot."""
    if not scores:
        return
    of_quiz = AnswerRow.item_id.in_(select(ItemRow.id).filter_by(quiz_id=quiz_id))
    answers = session.execute(select(AnswerRow.id, AnswerRow.attempt_id, AnswerRow.slot).where(of_quiz))
    marks = [
        {"answer_id": answer_id, "origin": Origin.MOODLE, "score": scores[attempt_id, slot], "feedback": ""}
        for answer_id, attempt_id, slot in answers
        if (attempt_id, slot) in scores
    ]
    session.execute(insert(MarkRow), marks)
    its_mark = select(MarkRow.id).where(MarkRow.answer_id == AnswerRow.id).scalar_subquery()
    stand = update(AnswerRow).where(of_quiz).values(standing_id=its_mark, written_id=its_mark)
    session.execute(stand, execution_options={"synchronize_session": False})
