"""Stores pulled essays, and settles whose mark stands when Moodle shows one."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from plugin_bridge import moodle
from plugin_bridge.database import now
from plugin_bridge.database.tables import AnswerRow, AttemptRow, ItemRow, MarkRow, Origin
from plugin_bridge.marks import audit
from plugin_bridge.marks.answers import NO_PROPOSAL
from plugin_bridge.marks.standing import new_mark


def reference_for(mark: MarkRow | None, step: int) -> str:
    """Names a write in Moodle: the same for each retry of it, and leading back to its mark."""
    return f"{mark.token if mark else 'none'}-{step}"


def store_essays(
    session: Session, items: Mapping[int, ItemRow], attempts: Sequence[tuple[AttemptRow, moodle.Attempt]]
) -> int:
    """Returns how many of the marks are teachers' marks that were not known before."""
    stored = select(AnswerRow).where(AnswerRow.attempt_id.in_(row.id for row, _ in attempts))
    known = {
        (row.attempt_id, row.slot): row
        for row in session.scalars(stored.options(selectinload(AnswerRow.marks)))
    }
    strangers = []
    for row, attempt in attempts:
        for response in attempt.responses:
            if not (essay := response.essay) or response.state == "unanswered":
                continue
            # A question that is worth nothing takes no mark, but keeps the record of those it had.
            if not response.max_mark and (row.id, response.slot) not in known:
                continue
            answer = known.pop((row.id, response.slot), None) or AnswerRow(
                attempt_id=row.id, slot=response.slot
            )
            score = None if response.fraction is None else min(max(response.fraction, 0), 1)
            if not _recognise(answer, essay, score):
                strangers.append((answer, essay, score))
            _describe(answer, items[response.question_id], essay)
            session.add(answer)
    for emptied in known.values():
        session.delete(emptied)
    session.flush()

    marks = [_adopt(session, *stranger) for stranger in strangers]
    session.add_all(marks)
    session.flush()
    for (answer, _, _), mark in zip(strangers, marks, strict=True):
        # Moodle's mark stands, whatever we were about to write; but no automatic one over a teacher's.
        if mark.origin != Origin.AUTOMATIC or not _has_unwritten_teachers_mark(answer):
            answer.standing_id = mark.id
        answer.written_id = mark.id
    return sum(mark.origin != Origin.AUTOMATIC for mark in marks)


def _has_unwritten_teachers_mark(answer: AnswerRow) -> bool:
    unwritten = answer.standing if answer.standing_id != answer.written_id else None
    return unwritten is not None and unwritten.origin == Origin.PAGES


def _recognise(answer: AnswerRow, essay: moodle.Essay, score: float | None) -> bool:
    """Notes which of the answer's marks Moodle holds, if any. False if it holds one that is new to us."""
    if essay.origin == moodle.MarkOrigin.NONE:
        if answer.written_id and answer.standing_id == answer.written_id:
            # With a reference, it was withdrawn after the backup that this database was restored from.
            answer.standing_id, answer.held = None, bool(essay.reference)
        answer.written_id = None
        return True
    for mark in answer.marks:
        as_last_seen = mark.id == answer.written_id and (mark.origin, mark.score, mark.feedback) == (
            Origin.MOODLE,
            score,
            essay.comment,
        )
        if essay.reference.startswith(mark.token) if essay.reference else as_last_seen:
            answer.written_id, mark.written_at = mark.id, mark.written_at or now()
            return True
    return False


def _describe(answer: AnswerRow, item: ItemRow, essay: moodle.Essay) -> None:
    answer.step, answer.reference = essay.step, essay.reference
    if (answer.item_id, answer.text, answer.has_attachment) == (item.id, essay.text, essay.has_files):
        return
    answer.item_id, answer.text, answer.has_attachment = item.id, essay.text, essay.has_files
    for name, value in NO_PROPOSAL.items():
        setattr(answer, name, value)
    # After a regrade, a mark by the old version's key is no longer sent.
    if answer.standing_id and answer.standing and answer.standing.origin == Origin.AUTOMATIC:
        answer.standing_id = answer.written_id


def _adopt(session: Session, answer: AnswerRow, essay: moodle.Essay, score: float | None) -> MarkRow:
    if answer.standing and _has_unwritten_teachers_mark(answer) and _origin(essay) != Origin.AUTOMATIC:
        detail = f"{answer.item.name}, attempt {answer.attempt.source_id}: {answer.standing.author}"
        audit.record(session, audit.SYNC, "mark_superseded", detail, answer.item.quiz_id)
    mark = new_mark(answer, _origin(essay), score, essay.comment, written_at=now())
    if essay.teacher_id and mark.origin != Origin.AUTOMATIC:
        mark.author, mark.author_moodle_id = f"moodle:{essay.teacher_id}", essay.teacher_id
    if essay.reference:
        # Written by this bridge before its database was restored, or copied with a course.
        mark.token = essay.reference
        mark.key_id = mark.proposal = mark.proposed_score = None
    return mark


def _origin(essay: moodle.Essay) -> Origin:
    if essay.origin == moodle.MarkOrigin.AUTOMATIC:
        return Origin.AUTOMATIC
    return Origin.PAGES if essay.reference else Origin.MOODLE
