"""``quizmetry sync``: one full round with Moodle."""

from contextlib import closing, nullcontext

import click
lazy from tqdm import tqdm

from plugin_bridge.errors import UserError
from plugin_bridge.terminal import echo_line, printable
lazy from plugin_bridge.marks.answers import AnswerState
lazy from plugin_bridge.marks.lookup import moodle_quizzes
lazy from plugin_bridge.marks.overview import count_answers
lazy from plugin_bridge.moodle import MoodleClient
lazy from plugin_bridge.settings import load_settings
lazy from plugin_bridge.sync.bridge import Bridge, open_bridge
lazy from plugin_bridge.sync.jobs import keep_house, sync_quiz
lazy from plugin_bridge.sync.polling import poll_moodle
lazy from plugin_bridge.sync.quiz_job import Outcome
lazy from plugin_bridge.sync.rehearsal import rehearsal


@click.command()
@click.option("--quiz", "moodle_id", type=int, metavar="ID", help="Only this quiz, by its id in Moodle.")
@click.option("--dry-run", is_flag=True, help="Say what would be done, and write nothing here or in Moodle.")
def command(moodle_id: int | None, dry_run: bool) -> None:
    """Pull attempts from Moodle, analyse and mark them, and push the results back.

    Needs QUIZMETRY_MOODLE_URL and QUIZMETRY_MOODLE_TOKEN. Covers the quizzes that are switched on in their
    Results > Quizmetry. An essay's mark is written once its key is confirmed (`quizmetry keys`) and the quiz
    is closed or released (`quizmetry marks release`).
    """
    settings = load_settings()
    MoodleClient.from_settings(settings)  # A missing setting is named before a database is made.
    with (
        rehearsal(settings) if dry_run else nullcontext(open_bridge(settings)) as bridge,
        closing(bridge.database),
    ):
        failures = _sync(bridge, moodle_id, dry_run)
    if failures:
        more = f" ({len(failures) - 1} more above.)" if len(failures) > 1 else ""
        raise UserError(failures[0] + more)


def _sync(bridge: Bridge, moodle_id: int | None, dry_run: bool) -> list[str]:
    assert bridge.moodle
    poll_moodle(bridge.database, bridge.moodle, thorough=True)
    with bridge.database.session() as session:
        quizzes = moodle_quizzes(session, moodle_id)
    if not quizzes:
        echo_line("No quiz is switched on. In Moodle, open a quiz's Results > Quizmetry.")
    failures = []
    for quiz in quizzes:
        title = printable(f'Quiz {quiz.moodle_id} "{quiz.name}"')
        with tqdm(desc=title, unit=" answers", leave=False, disable=None, delay=1) as bar:
            outcome = sync_quiz(bridge, quiz.id, thorough=True, progress=bar.update)
        echo_line(
            f"{title}: {_summary(outcome, dry_run) if quiz.enabled or outcome.gone else 'switched off'}."
        )
        causes = [f"{' '.join(filter(None, where))}: {cause}" for where, cause in outcome.failures.items()]
        notes = [outcome.obstacle or "", _next_step(bridge, quiz.id, quiz.moodle_id) if quiz.enabled else ""]
        for line in filter(None, [*notes, *(f"Failed, {cause}" for cause in causes)]):
            echo_line(f"  {line}")
        failures += [f"{title}: {cause}" for cause in outcome.failures.values()]
    keep_house(bridge)
    if dry_run:
        echo_line("This was a dry run: nothing was written.")
    return failures


def _summary(outcome: Outcome, dry_run: bool) -> str:
    if outcome.gone:
        return "deleted in Moodle, and so here"
    counts = {
        "attempts pulled": outcome.pulled,
        "attempts deleted": outcome.deleted,
        "answers marked": outcome.marked,
        "marks to write" if dry_run else "marks written": outcome.written,
        "questions to send" if dry_run else "questions calibrated": outcome.calibrated,
    }
    return ", ".join(f"{label} {count}" for label, count in counts.items() if count) or "nothing changed"


def _next_step(bridge: Bridge, quiz_id: int, moodle_id: int | None) -> str:
    with bridge.database.session() as session:
        counts = count_answers(session, quiz_id)
    waiting = {
        AnswerState.NO_KEY: f"a key (`quizmetry keys list --quiz {moodle_id}`)",
        AnswerState.READY: f"release (`quizmetry marks release --quiz {moodle_id}`)",
        AnswerState.CHANGED: f"approval (`quizmetry marks status --quiz {moodle_id}`)",
        AnswerState.REVIEW: "a teacher's review",
    }
    steps = [f"{counts[state]} for {action}" for state, action in waiting.items() if counts[state]]
    return f"Answers waiting: {', '.join(steps)}." if steps else ""
