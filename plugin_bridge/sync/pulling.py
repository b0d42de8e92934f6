"""Copies a quiz's questions and changed attempts from Moodle, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import batched

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session, undefer

from plugin_bridge import moodle
from plugin_bridge.database import Database
from plugin_bridge.database.tables import AnswerRow, AttemptRow, ItemRow, KeyRow, QuizRow
from plugin_bridge.marks import audit
from plugin_bridge.marks.teacher import lock_quiz
from plugin_bridge.moodle import MoodleClient, MoodleError, MoodleGone, MoodleRefused, MoodleUnavailable
from plugin_bridge.moodle.client import ATTEMPTS_PER_CALL
from plugin_bridge.quiz import State
from plugin_bridge.sync.essays import store_essays
from plugin_bridge.sync.responses import Cell, stored

# When this many attempts in a row fail, the fault is not theirs.
MOST_FAILURES_IN_A_ROW = 20

STATES = {
    moodle.ResponseState.ANSWERED: State.ANSWERED.value,
    moodle.ResponseState.UNANSWERED: State.UNANSWERED.value,
    moodle.ResponseState.NOT_MARKED: State.NOT_MARKED.value,
}


@dataclass
class Pull:
    """One pull of one quiz. ``failed`` gives the cause for each attempt that Moodle could not export."""

    database: Database
    client: MoodleClient
    quiz_id: int
    moodle_id: int
    retained_since: datetime
    stored: int = 0
    deleted: int = 0
    failed: dict[int, str] = field(default_factory=dict)
    _questions: dict[int, moodle.Question] = field(default_factory=dict)

    def run(self, deletions_only: bool) -> None:
        stamps = self.client.attempt_stamps(self.moodle_id)
        with self.database.session() as session:
            mirrored = select(AttemptRow.source_id, AttemptRow.stamp).filter_by(quiz_id=self.quiz_id)
            known = {int(attempt_id): stamp for attempt_id, stamp in session.execute(mirrored)}
        self._delete([attempt_id for attempt_id in known if attempt_id not in stamps])
        if deletions_only:
            return
        self._pull_questions()
        changed = sorted(attempt_id for attempt_id, stamp in stamps.items() if stamp != known.get(attempt_id))
        for page in batched(changed, ATTEMPTS_PER_CALL, strict=False):
            self._store(self._fetch(page))
        self._retire_questions()

    def _delete(self, attempt_ids: list[int]) -> None:
        if not attempt_ids:
            return
        with self.database.session() as session:
            lock_quiz(session, self.quiz_id, needs_sync=False)
            for page in batched(attempt_ids, ATTEMPTS_PER_CALL, strict=False):
                gone = AttemptRow.source_id.in_(map(str, page))
                session.execute(delete(AttemptRow).where(AttemptRow.quiz_id == self.quiz_id, gone))
            note_new_responses(session, self.quiz_id)
            audit.record(session, audit.SYNC, "attempts_deleted", str(len(attempt_ids)), self.quiz_id)
        self.deleted += len(attempt_ids)

    def _pull_questions(self) -> None:
        questions = self.client.questions(self.moodle_id)
        self._questions = {question.id: question for question in questions}
        with self.database.session() as session:
            items = self._items(session)
            for position, question in enumerate(questions):
                item = items.get(question.id) or ItemRow(quiz_id=self.quiz_id, source_id=str(question.id))
                _describe(item, question, position)
                session.add(item)
            if any(session.is_modified(item) for item in items.values()):
                note_new_responses(session, self.quiz_id)

    def _retire_questions(self) -> None:
        """Drops the versions that nothing uses now. One with a key stays, for later versions to follow."""
        unused = (
            ItemRow.quiz_id == self.quiz_id,
            ItemRow.source_id.not_in(map(str, self._questions)),
            ~exists().where(AnswerRow.item_id == ItemRow.id),
        )
        with self.database.session() as session:
            session.execute(delete(ItemRow).where(*unused, ~exists().where(KeyRow.item_id == ItemRow.id)))
            session.execute(update(ItemRow).where(*unused).values(current=False, presented=False))

    def _fetch(self, attempt_ids: Sequence[int]) -> list[moodle.Attempt]:
        """A page in one call or, if that fails, one attempt at a time."""
        try:
            return list(self.client.attempts(self.moodle_id, attempt_ids))
        except MoodleUnavailable, MoodleRefused, MoodleGone:
            raise
        except MoodleError as error:
            if len(attempt_ids) == 1:
                self.failed[attempt_ids[0]] = str(error)
                return []
            fetched: list[moodle.Attempt] = []
            for tried, attempt_id in enumerate(attempt_ids):
                if tried == MOST_FAILURES_IN_A_ROW and not fetched:
                    raise
                fetched += self._fetch([attempt_id])
            return fetched

    def _store(self, attempts: list[moodle.Attempt]) -> None:
        used = {response.question_id for attempt in attempts for response in attempt.responses}
        if not used <= self._questions.keys():
            self._pull_questions()
        attempts = [attempt for attempt in attempts if self._has_its_questions(attempt)]
        with self.database.session() as session:
            lock_quiz(session, self.quiz_id, needs_sync=False)
            items = self._items(session)
            for question_id in used & self._questions.keys():
                items[question_id].presented = True
            rows = self._store_attempts(session, attempts)
            kept = [(row, attempt) for row, attempt in rows if attempt.finished >= self.retained_since]
            if teachers_marks := store_essays(session, items, kept):
                audit.record(session, audit.SYNC, "teacher_marks_seen", str(teachers_marks), self.quiz_id)
        self.stored += len(attempts)

    def _has_its_questions(self, attempt: moodle.Attempt) -> bool:
        missing = {response.question_id for response in attempt.responses} - self._questions.keys()
        if missing:
            self.failed[attempt.id] = (
                f"Its question {min(missing)} is missing in Moodle. Regrade or delete it."
            )
        return not missing

    def _store_attempts(
        self, session: Session, attempts: list[moodle.Attempt]
    ) -> list[tuple[AttemptRow, moodle.Attempt]]:
        mirrored = select(AttemptRow).filter_by(quiz_id=self.quiz_id).options(undefer(AttemptRow.responses))
        wanted = AttemptRow.source_id.in_(str(attempt.id) for attempt in attempts)
        known = {int(row.source_id): row for row in session.scalars(mirrored.where(wanted))}
        positions = {
            option.id: position
            for question in self._questions.values()
            for position, option in enumerate(question.options)
        }
        rows, changed = [], False
        for attempt in attempts:
            row = known.get(attempt.id) or AttemptRow(
                quiz_id=self.quiz_id, source_id=str(attempt.id), name="", email=""
            )
            responses = stored([_cell(response, positions) for response in attempt.responses])
            changed = changed or responses != row.responses or str(attempt.user_id) != row.person
            row.stamp, row.person, row.number = attempt.stamp, str(attempt.user_id), attempt.number
            row.started, row.finished, row.responses = attempt.started, attempt.finished, responses
            session.add(row)
            rows.append((row, attempt))
        session.flush()
        if changed:
            note_new_responses(session, self.quiz_id)
        return rows

    def _items(self, session: Session) -> dict[int, ItemRow]:
        return {
            int(item.source_id): item
            for item in session.scalars(select(ItemRow).filter_by(quiz_id=self.quiz_id))
        }


def note_new_responses(session: Session, quiz_id: int) -> None:
    """Dates the quiz's analysis."""
    session.execute(
        update(QuizRow).filter_by(id=quiz_id).values(responses_revision=QuizRow.responses_revision + 1)
    )


def _describe(item: ItemRow, question: moodle.Question, position: int) -> None:
    fractions = [option.fraction for option in question.options]
    best = max(fractions, default=0)
    item.entry = f"moodle:{question.entry_id}"
    item.stamp, item.lineage = question.stamp, list(question.lineage)
    item.version, item.current, item.position = question.version, question.current, position
    item.name, item.text, item.question_type = question.name, question.text, question.question_type
    item.max_mark, item.id_number = question.max_mark, question.id_number
    item.grader_info = question.grader_info
    item.options = [option.text for option in question.options]
    item.right_option = fractions.index(best) if best > 0 and fractions.count(best) == 1 else None


def _cell(response: moodle.Response, positions: dict[int, int]) -> Cell:
    option = None if response.option_id is None else positions.get(response.option_id)
    state = STATES[response.state]
    return str(response.question_id), state, response.fraction, option, response.seconds, response.slot
