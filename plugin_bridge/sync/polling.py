"""Asks Moodle what has changed, and finds the quizzes with work left."""

from contextlib import suppress
from datetime import timedelta
from functools import cache, partial

from sqlalchemy import exists, select, update
from sqlalchemy.orm import Session

from nlp_service import NlpError
from plugin_bridge import moodle
from plugin_bridge.database import Database, now
from plugin_bridge.database.tables import AnalysisRow, CourseRow, FailureRow, ItemRow, QuizRow, SiteRow
from plugin_bridge.facts.courses import snapshot_version
from plugin_bridge.moodle import MoodleClient, MoodleError, MoodleRefused
from plugin_bridge.sync.bridge import Bridge

SITE_ID = 1
# During an exam, this keeps each new attempt from adding a line to every question's history.
ANALYSIS_PAUSE = timedelta(minutes=2)
# A new model dates every quiz at once. They come a few at a time, so that new answers need not wait.
OUTDATED_PER_POLL = 2


def poll_moodle(database: Database, client: MoodleClient, thorough: bool = False) -> None:
    """Updates the list of quizzes in one call. A failure is stored for the admin, and raised.

    Some changes, such as a privacy request, raise no event in Moodle. A ``thorough`` poll sees them at once,
    and any other within ten minutes.
    """
    with database.lock("poll"), database.session() as session:
        site = session.get(SiteRow, SITE_ID) or SiteRow(id=SITE_ID, cursor="")
        try:
            poll = client.poll("" if thorough else site.cursor)
            if site.identifier not in (None, poll.site_id):
                raise MoodleRefused(
                    f"This database belongs to the Moodle at {site.url}, and {client.transport.url} is "
                    "another site. Give each site its own QUIZMETRY_HOME or QUIZMETRY_DATABASE_URL."
                )
        except MoodleError as error:
            site.failure = str(error)
            session.add(site)
            session.commit()
            raise
        if poll.changed:
            _store_quizzes(session, poll)
        if site.failure:
            session.execute(update(FailureRow).values(retry_at=now()))
        site.identifier, site.url, site.cursor = poll.site_id, client.transport.url, poll.cursor
        site.polled_at, site.token_expires_at, site.failure = now(), poll.token_expires, None
        session.add(site)


def quizzes_with_work(bridge: Bridge) -> list[int]:
    """The quizzes whose job would do something, those that have waited longest first."""
    failing = exists().where(FailureRow.quiz_id == QuizRow.id)
    unpulled = QuizRow.moodle_revision.is_distinct_from(QuizRow.pulled_revision)
    unanalysed = exists().where(
        AnalysisRow.quiz_id == QuizRow.id,
        AnalysisRow.responses_revision != QuizRow.responses_revision,
        AnalysisRow.made_at < now() - ANALYSIS_PAUSE,
        ~failing.where(FailureRow.step == "analyse").correlate(QuizRow),
    )
    due = (
        failing.where(FailureRow.retry_at <= now())
        | (unpulled & ~failing.where(FailureRow.step == "pull"))
        | (QuizRow.enabled & ((QuizRow.revision != QuizRow.synced_revision) | unanalysed))
    )
    with bridge.database.session() as session:
        urgent = list(
            session.scalars(
                select(QuizRow.id).where(due).order_by(QuizRow.due_since.nulls_last(), QuizRow.id)
            )
        )
        outdated = [quiz_id for quiz_id in _outdated(session, bridge) if quiz_id not in urgent]
        if urgent:
            session.execute(update(QuizRow).where(due, QuizRow.due_since.is_(None)).values(due_since=now()))
    return urgent + outdated[:OUTDATED_PER_POLL]


def marking_versions(session: Session, model: str, course_id: int) -> str:
    """What a course's marks depend on besides their own keys and teachers' marks."""
    return " ".join(
        [model, *(snapshot_version(session, str(course_id), language) for language in ("en", "ru"))]
    )


def _outdated(session: Session, bridge: Bridge) -> list[int]:
    """The quizzes that were marked with another model or thesaurus, the newest first."""
    keyed = session.execute(
        select(QuizRow.id, QuizRow.course_id, QuizRow.synced_with)
        .where(QuizRow.enabled, exists().where(ItemRow.quiz_id == QuizRow.id, ItemRow.key_id.is_not(None)))
        .where(~exists().where(FailureRow.quiz_id == QuizRow.id, FailureRow.step == "mark"))
        .order_by(QuizRow.id.desc())
    ).all()
    # A marking service that is down is reported by the first job that needs it.
    with suppress(NlpError):
        if keyed:
            current = cache(partial(marking_versions, session, bridge.marker.version()))
            return [quiz.id for quiz in keyed if quiz.synced_with != current(quiz.course_id)]
    return []


def _store_quizzes(session: Session, poll: moodle.Poll) -> None:
    in_moodle = select(CourseRow).where(CourseRow.moodle_id.is_not(None))
    courses = {course.moodle_id: course for course in session.scalars(in_moodle)}
    known = {quiz.moodle_id: quiz for quiz in session.scalars(select(QuizRow).where(QuizRow.moodle_id > 0))}
    for listed in poll.quizzes:
        if listed.id not in known and not listed.enabled:
            continue
        course = courses.setdefault(listed.course_id, CourseRow(moodle_id=listed.course_id))
        course.name, course.copied_from = listed.course_name, list(listed.copied_from)
        quiz = known.pop(listed.id, None) or QuizRow(moodle_id=listed.id)
        quiz.course, quiz.name, quiz.max_grade = course, listed.name, listed.max_grade
        quiz.enabled, quiz.closed, quiz.write_at_once = listed.enabled, listed.closed, listed.practice
        quiz.moodle_revision = listed.revision
        session.add(quiz)
    # Nothing is deleted for being absent from a list. The quiz's job asks Moodle whether it is really gone.
    for unlisted in known.values():
        unlisted.enabled, unlisted.moodle_revision = False, f"unlisted at {poll.cursor}"
