"""The log of who did what, and the record of each mark."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import String, cast, select
from sqlalchemy.orm import Session

from plugin_bridge.database.tables import AnswerRow, AttemptRow, EventRow, ItemRow, MarkRow
from plugin_bridge.marks.answers import select_answers

SYNC = "sync"
COLUMNS = (
    "question_id",
    "attempt_id",
    "user_id",
    "stands",
    "origin",
    "score",
    "author",
    "given_at",
    "written_at",
    "feedback",
    "key",
    "proposed_score",
    "model",
    "parser",
    "thesaurus",
    "reasons",
)


def record(
    session: Session, actor: str, action: str, detail: str = "", quiz_id: int | None = None
) -> EventRow:
    event = EventRow(actor=actor, action=action, detail=detail, quiz_id=quiz_id)
    session.add(event)
    session.flush()
    return event


def events(
    session: Session,
    *,
    quiz_id: int | None = None,
    actor: str | None = None,
    action: str | None = None,
    offset: int = 0,
    limit: int = 50,
) -> list[EventRow]:
    """The newest events that match every filter given."""
    filters = {"quiz_id": quiz_id, "actor": actor, "action": action}
    query = select(EventRow).filter_by(**{name: value for name, value in filters.items() if value})
    return list(session.scalars(query.order_by(EventRow.id.desc()).offset(offset).limit(limit)))


def mark_records(session: Session, quiz_id: int) -> Iterator[tuple[str | float | None, ...]]:
    """A row of ``COLUMNS`` for each mark that an answer of the quiz has had, oldest first."""
    said = MarkRow.proposal
    marks = (
        select_answers(
            ItemRow.source_id,
            AttemptRow.source_id,
            AttemptRow.person,
            AnswerRow.standing_id.is_not_distinct_from(MarkRow.id),
            cast(MarkRow.origin, String),
            MarkRow.score,
            MarkRow.author,
            MarkRow.given_at,
            MarkRow.written_at,
            MarkRow.feedback,
            MarkRow.key_id,
            MarkRow.proposed_score,
            *(said[version].as_string() for version in ("model", "parser", "thesaurus")),
            said["reasons"],
        )
        .join(MarkRow, MarkRow.answer_id == AnswerRow.id)
        .where(ItemRow.quiz_id == quiz_id)
        .order_by(MarkRow.id)
    )
    for *cells, reasons in session.execute(marks.execution_options(yield_per=500)):
        yield (
            *(cell.isoformat(timespec="seconds") if isinstance(cell, datetime) else cell for cell in cells),
            "; ".join(f"{reason['finding']}: {reason['point']}" for reason in reasons or ()),
        )
