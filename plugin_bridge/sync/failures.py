"""What a quiz's job could not do, why, and when it is tried again."""

import logging
import traceback
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from plugin_bridge.database import now
from plugin_bridge.database.tables import FailureRow
from plugin_bridge.errors import mendable_errors
from plugin_bridge.marks import audit
from plugin_bridge.marks.teacher import get, lock_quiz

FIRST_PAUSE = timedelta(seconds=15)
MOST_DOUBLINGS = 8  # About an hour.

log = logging.getLogger(__name__)


def cause_of(error: Exception) -> str:
    """One line for the admin. An unforeseen error may quote an answer, so only its place is logged."""
    if isinstance(error, mendable_errors()):
        return str(error)
    log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return f"An unexpected {type(error).__name__}. The log shows where."


def store_failures(
    session: Session, quiz_id: int, steps_run: Collection[str], causes: Mapping[tuple[str, str], str]
) -> None:
    """Replaces what is known of the steps that ran. ``causes`` are by step and subject."""
    known = {
        (row.step, row.subject): row for row in session.scalars(select(FailureRow).filter_by(quiz_id=quiz_id))
    }
    for (step, subject), cause in causes.items():
        failure = known.pop((step, subject), None) or FailureRow(
            quiz_id=quiz_id, step=step, subject=subject, tries=0
        )
        failure.retry_at = _next_try(failure)
        failure.cause, failure.tries = cause, failure.tries + 1
        session.add(failure)
    for failure in known.values():
        if failure.step in steps_run:
            session.delete(failure)
        else:
            # Its step was not reached, and must not keep the quiz due meanwhile.
            failure.retry_at = max(failure.retry_at, _next_try(failure))


def failures(
    session: Session, quiz_id: int | None = None, offset: int = 0, limit: int = 100
) -> list[FailureRow]:
    query = select(FailureRow).order_by(FailureRow.id.desc()).offset(offset).limit(limit)
    return list(session.scalars(query if quiz_id is None else query.filter_by(quiz_id=quiz_id)))


def retry(session: Session, actor: str, failure_id: int) -> int:
    """Makes the failure's quiz due now, and returns its id."""
    failure = get(session, FailureRow, failure_id)
    lock_quiz(session, failure.quiz_id)
    failure.retry_at = now()
    audit.record(
        session, actor, "retry_requested", f"{failure.step} {failure.subject}".strip(), failure.quiz_id
    )
    return failure.quiz_id


def _next_try(failure: FailureRow) -> datetime:
    return now() + FIRST_PAUSE * (1 << min(failure.tries, MOST_DOUBLINGS))
