"""The three jobs that the scheduler runs, and the whole of them in one go for a command."""

import logging
from collections.abc import Callable

from filelock import Timeout
from sqlalchemy.exc import NoResultFound

from plugin_bridge.database.tables import QuizRow
from plugin_bridge.errors import NotFound
from plugin_bridge.moodle import MoodleError
from plugin_bridge.sync.bridge import Bridge
from plugin_bridge.sync.deletion import expire
from plugin_bridge.sync.polling import poll_moodle, quizzes_with_work
from plugin_bridge.sync.quiz_job import Outcome, QuizJob
from plugin_bridge.sync.status import WARNINGS, status

log = logging.getLogger(__name__)


def poll(bridge: Bridge) -> list[int]:
    """The quizzes with work left, after one call to Moodle. If that fails, ``status`` says why."""
    if bridge.moodle:
        try:
            poll_moodle(bridge.database, bridge.moodle)
        except MoodleError as error:
            log.warning("%s", error)
    return quizzes_with_work(bridge)


def sync_quiz(
    bridge: Bridge, quiz_id: int, thorough: bool = False, progress: Callable[[int], object] = lambda _: None
) -> Outcome:
    """Does what is left to do for one quiz. Failures are stored with their cause, not raised.

    If another worker has the quiz, a ``thorough`` job waits for it and any other returns at once.
    ``progress`` is told each time that more answers have been marked.
    """
    try:
        with bridge.database.lock(f"quiz-{quiz_id}", wait=thorough):
            with bridge.database.session() as session:
                quiz = session.get_one(QuizRow, quiz_id)
            return QuizJob(bridge, quiz, thorough, progress).run()
    except Timeout:
        return Outcome(quiz_id, busy=True)
    except NoResultFound, NotFound:
        return Outcome(quiz_id, gone=True)


def keep_house(bridge: Bridge) -> None:
    """Applies the retention period, and logs what an admin should know."""
    with bridge.database.session() as session:
        expire(session, bridge.retained_since())
        for warning in status(session, bridge.settings).warnings:
            log.warning(WARNINGS[warning])


def work_off(bridge: Bridge) -> list[Outcome]:
    """Polls, and does all the work that is left, in this thread."""
    return [sync_quiz(bridge, quiz_id, thorough=True) for quiz_id in poll(bridge)]
