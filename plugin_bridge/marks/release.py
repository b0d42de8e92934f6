"""A teacher's say over automatic marks: releasing them, approving changes, and withdrawing them."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from plugin_bridge.database.tables import AnswerRow, ItemRow, MarkRow, Origin
from plugin_bridge.errors import UserError
from plugin_bridge.marks import audit
from plugin_bridge.marks.answers import (
    NO_PROPOSAL,
    SAME_SCORE,
    AnswerState,
    Query,
    Standing,
    in_state,
    select_answers,
    select_whole_answers,
)
from plugin_bridge.marks.standing import adopt_proposals
from plugin_bridge.marks.teacher import Teacher, get, lock_quiz
from plugin_bridge.translation import gettext as _


@dataclass(frozen=True)
class Change:
    """``after`` is None where the marker is no longer sure: the answer goes back to review."""

    answer: AnswerRow
    before: float
    after: float | None


@dataclass(frozen=True)
class Preview:
    """A page of changes, the largest first. The counts and ``digest`` cover all of them."""

    changes: list[Change]
    total: int
    raised: int
    lowered: int
    erased: int
    digest: str


def release(session: Session, teacher: Teacher, quiz_id: int, item_id: int | None = None) -> int:
    """Lets the confident marks of the attempts so far be written. Returns how many answers that covers.

    Later attempts wait for the quiz to close or for another release, as a class may have yet to sit it.
    """
    lock_quiz(session, quiz_id)
    keyed = select(ItemRow.id).where(ItemRow.quiz_id == quiz_id, ItemRow.key_id.is_not(None))
    if item_id is not None:
        keyed = keyed.where(ItemRow.id == get(session, ItemRow, item_id).id)
    if not (item_ids := session.scalars(keyed).all()):
        raise UserError(_("There is nothing to release until a key is confirmed."))
    chosen = select_answers(AnswerRow.id, students=teacher.students).where(
        AnswerRow.item_id.in_(item_ids), ~AnswerRow.released
    )
    count = _update_answers(session, chosen, released=True)
    audit.record(session, teacher.name, "marks_released", str(count), quiz_id)
    return count


def preview(session: Session, teacher: Teacher, item_id: int, offset: int = 0, limit: int = 50) -> Preview:
    """The standing automatic marks that would differ if they were given now."""
    changed = AnswerRow.item_id == get(session, ItemRow, item_id).id, in_state(AnswerState.CHANGED)
    shift = AnswerRow.proposed_score - Standing.score
    columns = AnswerRow.id, AnswerRow.standing_id, AnswerRow.proposed_feedback, AnswerRow.doubtful
    everything = session.execute(
        select_answers(*columns, shift.label("shift"), students=teacher.students)
        .where(*changed)
        .order_by(AnswerRow.id)
    ).all()
    page = session.execute(
        select_whole_answers(Standing.score, students=teacher.students)
        .where(*changed)
        .order_by(func.abs(shift).desc(), AnswerRow.id)
        .offset(offset)
        .limit(limit)
    )
    shifts = [row.shift for row in everything if not row.doubtful]
    return Preview(
        [
            Change(answer, before, None if answer.doubtful else answer.proposed_score)
            for answer, before in page
        ],
        total=len(everything),
        raised=sum(each >= SAME_SCORE for each in shifts),
        lowered=sum(each <= -SAME_SCORE for each in shifts),
        erased=len(everything) - len(shifts),
        digest=hashlib.sha256(repr([tuple(row) for row in everything]).encode()).hexdigest()[:12],
    )


def approve(session: Session, teacher: Teacher, item_id: int, digest: str) -> int:
    """Applies the preview that has this digest, and refuses if anything has moved since it was shown."""
    item = get(session, ItemRow, item_id)
    lock_quiz(session, item.quiz_id)
    shown = preview(session, teacher, item_id, limit=0)
    if shown.digest != digest:
        raise UserError(_("The changes are no longer those of that preview. Look at the new one."))
    changed = AnswerRow.item_id == item_id, in_state(AnswerState.CHANGED)
    unsure = select_answers(AnswerRow.id, students=teacher.students).where(*changed, AnswerRow.doubtful)
    _update_answers(session, unsure, standing_id=None, held=True)
    adopt_proposals(session, select_whole_answers(students=teacher.students).where(*changed), teacher.name)
    audit.record(session, teacher.name, "changes_approved", f"{item.name}: {shown.total}", item.quiz_id)
    return shown.total


def withdraw(session: Session, teacher: Teacher, item_id: int) -> int:
    """Erases a question's automatic marks, and switches its marking off until a key is confirmed again.

    A teacher who is limited to groups withdraws their own students' marks only, and those go to review.
    """
    item = get(session, ItemRow, item_id)
    lock_quiz(session, item.quiz_id)
    theirs = select_answers(AnswerRow.id, students=teacher.students).where(AnswerRow.item_id == item_id)
    automatic = theirs.where(in_state(AnswerState.MARKED, AnswerState.CHANGED))
    count = _update_answers(session, automatic, standing_id=None)
    # Nor may undoing a teacher's mark bring back the automatic one that it replaced.
    their_ids = select(theirs.subquery().c.id)
    replaced = (
        select(MarkRow.id)
        .where(MarkRow.answer_id.in_(their_ids), MarkRow.origin == Origin.AUTOMATIC)
        .subquery()
    )
    session.execute(
        update(MarkRow).where(MarkRow.previous_id.in_(select(replaced.c.id))).values(previous_id=None)
    )
    if teacher.students is None:
        item.key_id = None
        _update_answers(session, theirs, released=False, held=False, **NO_PROPOSAL)
    else:
        _update_answers(session, theirs, held=True)
    audit.record(session, teacher.name, "marks_withdrawn", f"{item.name}: {count}", item.quiz_id)
    return count


def _update_answers(session: Session, chosen: Query, **values: object) -> int:
    ids = select(chosen.subquery().c.id)
    change = update(AnswerRow).where(AnswerRow.id.in_(ids)).values(values).returning(AnswerRow.id)
    return len(session.scalars(change).all())
