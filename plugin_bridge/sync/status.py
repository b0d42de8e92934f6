"""How the sync is doing, for the admin's page, the health check and the metrics."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from plugin_bridge.database import now
from plugin_bridge.database.tables import AnswerRow, FailureRow, QuizRow, SiteRow
from plugin_bridge.marks.answers import UNWRITTEN, AnswerState
from plugin_bridge.marks.overview import count_answers
from plugin_bridge.settings import Settings
from plugin_bridge.translation import gettext_noop

TOKEN_NOTICE = timedelta(days=14)
STALLED_AFTER = timedelta(minutes=15)

WARNINGS = {
    "token_expiring": gettext_noop(
        "Moodle's token expires soon. Make a new one on the plugin's settings page, "
        "and set QUIZMETRY_MOODLE_TOKEN."
    ),
    "token_expired": gettext_noop(
        "Moodle's token has expired. Make a new one on the plugin's settings page, "
        "and set QUIZMETRY_MOODLE_TOKEN."
    ),
    "moodle_unreachable": gettext_noop(
        "Moodle cannot be reached. Run “quizmetry doctor” on the server to see what to mend."
    ),
    "sync_stalled": gettext_noop(
        "Sync has stalled. Check that a worker is running, and look at the failures."
    ),
}


@dataclass(frozen=True)
class Status:
    """``warnings`` are keys of ``WARNINGS``."""

    site: SiteRow | None
    quizzes: int
    quizzes_waiting: int
    failures: int
    answers: dict[AnswerState, int]
    unwritten: int
    polled_at: datetime | None
    token_expires_at: datetime | None
    oldest_wait_seconds: float
    warnings: tuple[str, ...]


def status(session: Session, settings: Settings) -> Status:
    site = session.scalar(select(SiteRow)) if settings.moodle_url else None
    polled_at, expires_at = (site.polled_at, site.token_expires_at) if site else (None, None)
    quizzes, waiting, due_since = session.execute(
        select(
            func.count().filter(QuizRow.enabled), func.count(QuizRow.due_since), func.min(QuizRow.due_since)
        )
    ).one()
    failing_since = session.scalar(select(func.min(FailureRow.first_at)).filter_by(subject=""))
    overdue = now() - STALLED_AFTER - timedelta(seconds=settings.poll_seconds)
    applies = {
        "token_expiring": expires_at and now() < expires_at <= now() + TOKEN_NOTICE,
        "token_expired": expires_at and expires_at <= now(),
        "moodle_unreachable": site and site.failure,
        "sync_stalled": any(since and since < overdue for since in (polled_at, due_since, failing_since)),
    }
    return Status(
        site=site,
        quizzes=quizzes,
        quizzes_waiting=waiting,
        failures=session.execute(select(func.count(FailureRow.id))).scalar_one(),
        answers=count_answers(session),
        unwritten=session.execute(select(func.count(AnswerRow.id)).where(UNWRITTEN)).scalar_one(),
        polled_at=polled_at,
        token_expires_at=expires_at,
        oldest_wait_seconds=(now() - due_since).total_seconds() if due_since else 0.0,
        warnings=tuple(warning for warning, applying in applies.items() if applying),
    )
