"""All the work on one quiz: pull, mark, write, analyse, report. A step that fails stops no other."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import exists, select

from plugin_bridge.database import now
from plugin_bridge.database.tables import FailureRow, ItemRow, QuizRow
from plugin_bridge.marks import audit
from plugin_bridge.marks.answers import AnswerState
from plugin_bridge.marks.marking import issue_marks, prepare_marking, propose_marks, rank_for_review
from plugin_bridge.marks.overview import count_answers
from plugin_bridge.marks.teacher import lock_quiz
from plugin_bridge.moodle import MoodleClient, MoodleGone, MoodleRefused, MoodleUnavailable, Waiting
from plugin_bridge.sync.bridge import Bridge
from plugin_bridge.sync.calibration import calibrate
from plugin_bridge.sync.deletion import delete_quiz
from plugin_bridge.sync.failures import cause_of, store_failures
from plugin_bridge.sync.polling import marking_versions
from plugin_bridge.sync.pulling import Pull
from plugin_bridge.sync.writing import settle_upload, write_marks

# A worker leaves a long job after this much marking, so that other quizzes' answers get their turn.
TURN_SECONDS = 20
WRITE_ROUNDS = 3


@dataclass
class Outcome:
    """What one job did. ``unfinished`` asks for another soon; ``failures`` are causes by step and subject."""

    quiz_id: int
    busy: bool = False
    gone: bool = False
    unfinished: bool = False
    pulled: int = 0
    deleted: int = 0
    marked: int = 0
    written: int = 0
    calibrated: int = 0
    obstacle: str | None = None
    failures: dict[tuple[str, str], str] = field(default_factory=dict)


class QuizJob:
    """Run under the quiz's lock. A ``thorough`` job, as a command runs it, takes no turns and no pauses."""

    def __init__(
        self, bridge: Bridge, quiz: QuizRow, thorough: bool, progress: Callable[[int], object]
    ) -> None:
        self.bridge, self.database = bridge, bridge.database
        self.quiz = quiz  # As it was when the job began.
        self.thorough, self.progress = thorough, progress
        self.outcome = Outcome(quiz.id)
        self.steps_run: set[str] = set()
        self.moodle_is_down = False
        self.turn_ends = float("inf")
        self.pulled_revision, self.synced_with = quiz.pulled_revision, quiz.synced_with

    def run(self) -> Outcome:
        if self._needs_pull():
            self.outcome.pulled = self._pull()
        if self.outcome.gone:
            with self.database.session() as session:
                delete_quiz(session, audit.SYNC, self.quiz.id)
            return self.outcome
        if self.quiz.enabled:
            # Teachers' own marks go out before the slow work.
            self._write()
            self._mark()
            self._write()
            self._analyse()
            self._report()
        else:
            self.steps_run |= {"mark", "write", "analyse", "report"}
        self._finish()
        return self.outcome

    @contextmanager
    def _step(self, name: str, subject: str = "") -> Iterator[None]:
        self.steps_run.add(name)
        try:
            yield
        except Exception as error:
            self.outcome.failures[name, subject] = cause_of(error)
            self.moodle_is_down |= isinstance(error, MoodleUnavailable | MoodleRefused)

    def _moodle(self) -> tuple[MoodleClient, int]:
        assert self.quiz.moodle_id
        # Without a client, the settings say what is missing.
        return self.bridge.moodle or MoodleClient.from_settings(self.bridge.settings), self.quiz.moodle_id

    def _needs_pull(self) -> bool:
        changed = self.quiz.moodle_revision != self.quiz.pulled_revision
        # A write that failed may have reached Moodle all the same.
        return bool(self.quiz.moodle_id) and (changed or self._failed("pull", "attempt", "write"))

    def _pull(self) -> int:
        """Returns how many attempts were new or changed."""
        with self._step("pull"):
            client, moodle_id = self._moodle()
            pull = Pull(self.database, client, self.quiz.id, moodle_id, self.bridge.retained_since())
            try:
                pull.run(deletions_only=not self.quiz.enabled)
            except MoodleGone:
                self.outcome.gone = True
            self.steps_run.add("attempt")
            self.outcome.failures |= {
                ("attempt", str(attempt)): cause for attempt, cause in pull.failed.items()
            }
            self.outcome.deleted += pull.deleted
            self.pulled_revision = self.quiz.moodle_revision
            return pull.stored
        return 0

    def _write(self) -> None:
        if self.moodle_is_down:
            return
        self.outcome.failures = {
            where: cause for where, cause in self.outcome.failures.items() if where[0] != "write"
        }
        with self._step("write"):
            if not self.quiz.moodle_id:
                with self.database.session() as session:
                    self.outcome.written += settle_upload(session, self.quiz.id).written
                return
            client, moodle_id = self._moodle()
            for _round in range(WRITE_ROUNDS):
                delivery = write_marks(self.database, client, self.quiz.id, moodle_id)
                self.outcome.written += delivery.written
                if delivery.written or delivery.moved_on:
                    self._pull()
                if not delivery.moved_on or self.moodle_is_down:
                    break
            self.outcome.failures |= {("write", subject): cause for subject, cause in delivery.failed.items()}

    def _mark(self) -> None:
        self.turn_ends = float("inf") if self.thorough else time.monotonic() + TURN_SECONDS
        with self._step("mark"):
            with self.database.session() as session:
                keyed = select(ItemRow.id, ItemRow.name).where(
                    ItemRow.quiz_id == self.quiz.id, ItemRow.key_id > 0
                )
                items = session.execute(keyed.order_by(ItemRow.position)).all()
                if not items:
                    return
                versions = marking_versions(session, self.bridge.marker.version(), self.quiz.course_id)
            for item in items:
                with self._step("mark", f"{item.name} ({item.id})"):
                    self._mark_item(item.id)
            if not self.outcome.unfinished:
                self.synced_with = versions

    def _mark_item(self, item_id: int) -> None:
        marker = self.bridge.marker
        with self.database.session() as session:
            marking = prepare_marking(session, marker, session.get_one(ItemRow, item_id))
        if not marking:
            return
        proposed = propose_marks(self.database, marker, marking, self._go_on)
        self.outcome.marked += proposed.count
        self.outcome.unfinished |= proposed.unfinished
        for answer_id, error in proposed.errors.items():
            self.outcome.failures["mark", f"answer {answer_id}"] = cause_of(error)
        # After a failed pull there may be teachers' marks to learn from that have not been seen.
        if ("pull", "") not in self.outcome.failures:
            with self.database.session() as session:
                issue_marks(session, marking)
        rank_for_review(self.database, marker, marking, remarked=proposed.count > 0)

    def _go_on(self, marked: int) -> bool:
        self.progress(marked)
        return time.monotonic() < self.turn_ends

    def _analyse(self) -> None:
        if self.moodle_is_down:
            return
        with self._step("analyse"):
            client = self._moodle()[0] if self.quiz.moodle_id else None
            calibrated = calibrate(
                self.database, client, self.quiz.id, at_once=self.thorough or self._failed("analyse")
            )
            self.outcome.calibrated, self.outcome.obstacle = calibrated.questions, calibrated.obstacle

    def _failed(self, *steps: str) -> bool:
        with self.database.session() as session:
            return bool(
                session.scalar(
                    select(exists().where(FailureRow.quiz_id == self.quiz.id, FailureRow.step.in_(steps)))
                )
            )

    def _report(self) -> None:
        """Tells the quiz's tab in Moodle how many answers wait for the teacher."""
        if not self.quiz.moodle_id or self.moodle_is_down:
            return
        with self._step("report"), self.database.session() as session:
            counts = count_answers(session, self.quiz.id)
            waiting = Waiting(
                key=counts[AnswerState.NO_KEY],
                review=counts[AnswerState.REVIEW] + counts[AnswerState.CHANGED],
                release=counts[AnswerState.READY],
            )
            if repr(waiting) != self.quiz.pushed_summary:
                client, moodle_id = self._moodle()
                client.store_waiting(moodle_id, waiting)
                session.get_one(QuizRow, self.quiz.id).pushed_summary = repr(waiting)

    def _finish(self) -> None:
        with self.database.session() as session:
            lock_quiz(session, self.quiz.id, needs_sync=False)
            store_failures(session, self.quiz.id, self.steps_run, self.outcome.failures)
            quiz = session.get_one(QuizRow, self.quiz.id)
            quiz.pulled_revision, quiz.synced_with = self.pulled_revision, self.synced_with
            quiz.synced_at, quiz.due_since = now(), None
            if not self.outcome.unfinished:
                quiz.synced_revision = self.quiz.revision
            self.outcome.unfinished |= quiz.enabled and quiz.revision != quiz.synced_revision
