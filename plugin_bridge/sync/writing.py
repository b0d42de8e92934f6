"""Writes to Moodle each standing mark that is not there yet."""

from dataclasses import dataclass, field

from sqlalchemy import update
from sqlalchemy.orm import Session, contains_eager

from plugin_bridge.database import Database, now
from plugin_bridge.database.tables import AnswerRow, AttemptRow, ItemRow, MarkRow, Origin
from plugin_bridge.marks import audit
from plugin_bridge.marks.answers import UNWRITTEN, Standing, select_answers
from plugin_bridge.marks.teacher import lock_quiz
from plugin_bridge.moodle import MarkResult, MarkWrite, MoodleClient, Outcome
from plugin_bridge.moodle.client import MARKS_PER_CALL
from plugin_bridge.sync.essays import reference_for
from plugin_bridge.sync.pulling import note_new_responses

MOVED_ON = {Outcome.TEACHER_MARKED, Outcome.STALE, Outcome.GONE}


@dataclass
class Delivery:
    """``failed`` gives a cause for each unwritten mark. ``moved_on`` asks for a pull and another try."""

    written: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    moved_on: bool = False


def write_marks(database: Database, client: MoodleClient, quiz_id: int, moodle_id: int) -> Delivery:
    """A mark is committed here before it is sent, so after a crash or a lost reply the next pull knows it."""
    delivery, last_id = Delivery(), 0
    unwritten = (
        select_answers(AnswerRow)
        .options(contains_eager(AnswerRow.attempt), contains_eager(AnswerRow.standing.of_type(Standing)))
        .where(ItemRow.quiz_id == quiz_id, UNWRITTEN)
        .order_by(AnswerRow.id)
    )
    while True:
        with database.session() as session:
            answers = session.scalars(unwritten.where(AnswerRow.id > last_id).limit(MARKS_PER_CALL)).all()
            writes = [_write_for(answer) for answer in answers]
        if not answers:
            return delivery
        results = client.write_marks(moodle_id, writes)
        with database.session() as session:
            lock_quiz(session, quiz_id, needs_sync=False)
            for answer, result in zip(answers, results, strict=True):
                _note_result(session, answer, result, delivery)
            if written := sum(result.outcome == Outcome.WRITTEN for result in results):
                audit.record(session, audit.SYNC, "marks_written", str(written), quiz_id)
        last_id = answers[-1].id


def settle_upload(session: Session, quiz_id: int) -> Delivery:
    """An upload has no Moodle to write to: a mark that stands is in its downloads and its next analysis."""
    lock_quiz(session, quiz_id, needs_sync=False)
    unwritten = select_answers(AnswerRow.id).where(ItemRow.quiz_id == quiz_id, UNWRITTEN).correlate(None)
    settle = update(AnswerRow).where(AnswerRow.id.in_(unwritten)).values(written_id=AnswerRow.standing_id)
    settled = len(session.scalars(settle.returning(AnswerRow.id)).all())
    if settled:
        note_new_responses(session, quiz_id)
    return Delivery(settled)


def _write_for(answer: AnswerRow) -> MarkWrite:
    mark = answer.standing
    return MarkWrite(
        attempt_id=int(answer.attempt.source_id),
        slot=answer.slot,
        question_id=int(answer.item.source_id),
        step=answer.step,
        fraction=mark.score if mark else None,
        comment=_comment_for(answer),
        reference=reference_for(mark, answer.step),
        teacher_id=mark.author_moodle_id if mark and mark.origin != Origin.AUTOMATIC else None,
        # Only an undo makes another mark stand in place of a teacher's that we wrote.
        replaces=answer.reference,
    )


def _comment_for(answer: AnswerRow) -> str | None:
    """None has Moodle repeat the comment that a teacher wrote there, with its links and pictures."""
    mark = answer.standing
    if not mark or mark.origin == Origin.AUTOMATIC:
        return mark.feedback if mark else ""
    from_moodle = [each.feedback for each in answer.marks if each.origin == Origin.MOODLE]
    return None if from_moodle[-1:] == [mark.feedback] else mark.feedback


def _note_result(session: Session, sent: AnswerRow, result: MarkResult, delivery: Delivery) -> None:
    if result.outcome == Outcome.WRITTEN:
        session.execute(
            update(AnswerRow)
            .filter_by(id=sent.id)
            .values(
                written_id=sent.standing_id,
                step=result.step or sent.step,
                reference=reference_for(sent.standing, sent.step),
            )
        )
        session.execute(update(MarkRow).filter_by(id=sent.standing_id).values(written_at=now()))
        delivery.written += 1
        return
    if result.outcome in MOVED_ON:
        session.execute(update(AttemptRow).filter_by(id=sent.attempt_id).values(stamp=""))
        delivery.moved_on = True
    cause = result.message or f"Moodle did not take the mark ({result.outcome})."
    delivery.failed[f"attempt {result.attempt_id}, slot {result.slot}"] = cause
