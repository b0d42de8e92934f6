import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest
from sqlalchemy import func, select, update

from nlp_service import Answer, open_marker
from plugin_bridge.database import now
from plugin_bridge.database.tables import AnswerRow, CourseRow, FailureRow, KeyRow, MarkRow, QuizRow, SiteRow
from plugin_bridge.demo.examples import example_quiz
from plugin_bridge.files.gradebook import marks_per_question
from plugin_bridge.marks import keys, overview, release
from plugin_bridge.quiz import Attempt, Item, Quiz
from plugin_bridge.settings import Settings
from plugin_bridge.sync import quiz_job
from plugin_bridge.sync.calibration import stored_analysis
from plugin_bridge.sync.failures import failures, retry
from plugin_bridge.sync.jobs import keep_house, poll, sync_quiz, work_off
from plugin_bridge.sync.loading import load_quiz
from plugin_bridge.sync.status import status
from plugin_bridge.sync.uploads import delete_upload, import_quiz
from tests.plugin_bridge.marks.classroom import ANNA, DOUBTFUL, KEY, RIGHT, WRONG
from tests.servers import free_port


def count(room, table):
    return room.do(lambda session: session.scalar(select(func.count()).select_from(table)))


def confirm_and_release(room):
    room.do(keys.confirm_key, ANNA, room.item_id, KEY)
    room.do(release.release, ANNA, room.quiz_id)


def test_an_upload_loads_as_it_was_and_is_analysed(bridge):
    original = example_quiz()
    with bridge.database.session() as session:
        quiz_id = import_quiz(session, ANNA, original, "Mathematics").id
        assert stored_analysis(session, quiz_id) == (None, None)
    work_off(bridge)
    with bridge.database.session() as session:
        loaded, (analysis, obstacle) = load_quiz(session, quiz_id), stored_analysis(session, quiz_id)
    assert loaded.attempts == original.attempts
    np.testing.assert_array_equal(loaded.fractions, original.fractions)
    np.testing.assert_allclose(loaded.seconds, original.seconds, rtol=1e-6)
    assert (analysis.persons, len(analysis.items), obstacle) == (500, 12, None)


def test_an_upload_keeps_its_options_slots_and_gaps(bridge):
    original = Quiz(
        "Random draws",
        tuple(Item(name) for name in "abc"),
        (Attempt("1", "anna"), Attempt("2", "boris"), Attempt("3", "vera")),
        states=np.array([[1, 0, 2], [0, 0, 0], [3, 1, 1]], np.uint8),
        fractions=np.array([[-0.25, np.nan, 0], [np.nan] * 3, [np.nan, 1 / 3, 1]], np.float32),
        choices=np.array([[2, -1, -1], [-1, -1, -1], [-1, 0, 1]], np.int16),
        slots=np.array([[2, 0, 1], [0, 0, 0], [1, 2, 3]], np.int16),
    )
    with bridge.database.session() as session:
        loaded = load_quiz(session, import_quiz(session, ANNA, original, "Biology").id)
    for matrix in ("states", "fractions", "choices", "slots"):
        np.testing.assert_allclose(getattr(loaded, matrix), getattr(original, matrix), rtol=1e-6)
    assert loaded.seconds is None


def test_an_uploads_times_do_not_depend_on_the_servers_zone(bridge):
    sitting = Attempt("1", "anna", started=datetime(2026, 3, 1, 9, 5))
    quiz = Quiz("Cells", (Item("a"),), (sitting,), np.ones((1, 1), np.uint8), np.ones((1, 1), np.float32))
    try:
        with pytest.MonkeyPatch.context() as patch, bridge.database.session() as session:
            patch.setenv("TZ", "MSK-3")
            time.tzset()
            loaded = load_quiz(session, import_quiz(session, ANNA, quiz, "Biology").id)
    finally:
        time.tzset()
    assert b"2026-03-01 09:05" in marks_per_question(loaded, {})


def test_an_uploads_downloads_carry_the_marks_that_stand(classroom):
    room = classroom((RIGHT, 1), DOUBTFUL, DOUBTFUL)
    room.give([0], 0.75, replaces=room.answers()[0][0].standing_id)
    room.give([1], 0.5)
    np.testing.assert_array_equal(room.do(load_quiz, room.quiz_id).fractions[:, 0], [0.75, 0.5, np.nan])
    assert room.do(load_quiz, room.quiz_id, frozenset({"1"})).fractions.tolist() == [[0.5]]


def test_workers_that_run_together_give_each_answer_one_mark(classroom):
    room = classroom(*[RIGHT, WRONG] * 60)
    confirm_and_release(room)
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(
            pool.map(lambda n: sync_quiz(room.bridge, room.quiz_id, thorough=n % 2 == 1), range(8))
        )
    assert sum(outcome.marked for outcome in outcomes) == count(room, MarkRow) == 120
    assert poll(room.bridge) == []


def test_a_long_job_gives_up_its_turn_and_the_next_goes_on(classroom, monkeypatch):
    monkeypatch.setattr(quiz_job, "TURN_SECONDS", 0)
    room = classroom(*[RIGHT] * 70)
    confirm_and_release(room)
    first = sync_quiz(room.bridge, room.quiz_id)
    assert (first.marked, first.unfinished, poll(room.bridge)) == (50, True, [room.quiz_id])
    second = sync_quiz(room.bridge, room.quiz_id)
    assert (second.marked, second.unfinished, room.states()) == (20, False, ["marked"] * 70)


def test_a_failure_keeps_its_cause_backs_off_and_clears_on_a_retry(classroom):
    room = classroom(RIGHT)
    confirm_and_release(room)
    broken = replace(room.bridge, marker=open_marker(f"http://127.0.0.1:{free_port()}", "token"))
    work_off(broken)
    [first] = room.do(failures)
    assert (first.step, "127.0.0.1" in first.cause, poll(room.bridge)) == ("mark", True, [])

    room.do(retry, "user:admin", first.id)
    work_off(broken)
    [second] = room.do(failures)
    assert (second.tries, second.retry_at - now() > timedelta(seconds=20)) == (2, True)

    room.do(lambda session: session.execute(update(FailureRow).values(retry_at=now())))
    room.work()
    assert (room.do(failures), room.states()) == ([], ["marked"])


def test_an_answer_that_breaks_the_marker_stops_no_other_and_stays_out_of_the_log(classroom, caplog):
    secret = "My private " + "confession."
    broken, sound = classroom(secret, RIGHT), classroom(RIGHT)
    real = sound.bridge.marker

    class Choking:
        version, worth_marking = real.version, real.worth_marking

        def mark(self, key, answers, *rest):
            if Answer(secret) in answers:
                raise RuntimeError(secret)
            return real.mark(key, answers, *rest)

    confirm_and_release(broken)
    confirm_and_release(sound)
    work_off(replace(sound.bridge, marker=Choking()))
    [failure] = sound.do(failures)
    assert (failure.quiz_id, sound.states()) == (broken.quiz_id, ["marked"])
    assert broken.states() == ["pending", "marked"]
    assert "RuntimeError" in failure.cause
    assert "RuntimeError" in caplog.text
    assert secret not in failure.cause + caplog.text


def test_deleting_an_upload_leaves_nothing_of_it(classroom):
    room = classroom(RIGHT).confirm().release()
    room.do(delete_upload, ANNA, room.quiz_id)
    assert [count(room, table) for table in (CourseRow, QuizRow, AnswerRow, MarkRow, KeyRow)] == [0] * 5
    assert sync_quiz(room.bridge, room.quiz_id).gone


def test_an_upload_is_deleted_after_the_retention_period(classroom):
    old, recent = classroom(RIGHT), classroom(RIGHT)
    for room, days in ((old, 31), (recent, 29)):
        age = update(QuizRow).filter_by(id=room.quiz_id).values(created_at=now() - timedelta(days))
        room.do(lambda session, age=age: session.execute(age))
    keep_house(replace(old.bridge, settings=Settings(retention_days=30)))
    assert [quiz.id for quiz in old.do(overview.quizzes)] == [recent.quiz_id]


@pytest.mark.parametrize(
    ("polled_minutes_ago", "token_days_left", "warnings"),
    [(1, 30, ()), (1, 10, ("token_expiring",)), (1, -1, ("token_expired",)), (60, 30, ("sync_stalled",))],
)
def test_the_admin_is_warned_of_an_old_token_and_a_stalled_sync(
    bridge, caplog, polled_minutes_ago, token_days_left, warnings
):
    settings = Settings(moodle_url="https://moodle.example.edu")
    polled, expires = now() - timedelta(minutes=polled_minutes_ago), now() + timedelta(token_days_left)
    with bridge.database.session() as session:
        session.add(SiteRow(id=1, polled_at=polled, token_expires_at=expires))
        assert status(session, settings).warnings == warnings
    keep_house(replace(bridge, settings=settings))
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * len(warnings)


def test_work_that_no_worker_takes_is_a_stalled_sync(classroom):
    room = classroom(RIGHT)
    poll(room.bridge)
    waited = update(QuizRow).where(QuizRow.due_since <= now()).values(due_since=now() - timedelta(hours=1))
    room.do(lambda session: session.execute(waited))
    assert room.do(status, Settings()).warnings == ("sync_stalled",)
    room.work()
    assert room.do(status, Settings()).warnings == ()
