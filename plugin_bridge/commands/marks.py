"""``quizmetry marks``: release, change, withdraw and audit a Moodle quiz's automatic marks."""

from pathlib import Path

import click

from plugin_bridge.commands.keys import quiz_option
from plugin_bridge.terminal import echo_line
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.files import write_table
lazy from plugin_bridge.marks import audit, lookup, overview, release
lazy from plugin_bridge.marks.answers import AnswerState

NEXT_SYNC = "The next sync takes this to Moodle."
MOST_SHOWN = 100_000


@click.group()
def command() -> None:
    """Release, change, withdraw and audit automatic marks.

    QUESTION is the question's id in Moodle, or its name.
    """


@command.command()
@click.option("--quiz", type=int, metavar="ID", help="Only this quiz, by its id in Moodle.")
def status(quiz: int | None) -> None:
    """Count each essay question's answers by what they wait for."""
    labels = {
        AnswerState.NO_KEY: "waiting for a key",
        AnswerState.PENDING: "not marked yet",
        AnswerState.REVIEW: "to review",
        AnswerState.READY: "ready to release",
        AnswerState.MARKED: "marked automatically",
        AnswerState.CHANGED: "with a change to preview",
        AnswerState.TEACHER: "marked by a teacher",
    }
    with command_session() as session:
        for each in lookup.moodle_quizzes(session, quiz):
            for question in overview.questions(session, lookup.COMMAND_LINE, each.id):
                counts = [f"{count} {labels[state]}" for state, count in question.counts.items() if count]
                title = f'Quiz {each.moodle_id}, question {question.item.source_id} "{question.item.name}"'
                echo_line(f"{title}: {', '.join(counts) or 'no answers'}.")


@command.command("release")
@quiz_option
@click.argument("question", required=False)
def release_marks(quiz: int, question: str | None) -> None:
    """Let the confident marks of the attempts so far be written, without waiting for the quiz to close."""
    with command_session() as session:
        item_id = lookup.essay_named(session, quiz, question).id if question else None
        count = release.release(
            session, lookup.COMMAND_LINE, lookup.moodle_quizzes(session, quiz)[0].id, item_id
        )
    echo_line(f"Answers released: {count}. The next sync writes the confident marks among them.")


@command.command()
@quiz_option
@click.argument("question")
def preview(quiz: int, question: str) -> None:
    """Show how written marks would change after a new key, thesaurus, model or teacher's mark."""
    with command_session() as session:
        item = lookup.essay_named(session, quiz, question)
        shown = release.preview(session, lookup.COMMAND_LINE, item.id, limit=MOST_SHOWN)
    for change in shown.changes:
        after = "to review" if change.after is None else f"{change.after:.2f}"
        text = " ".join(change.answer.text.split())
        echo_line(f"attempt {change.answer.attempt.source_id}\t{change.before:.2f} -> {after}\t{text}")
    echo_line(f"Changes: {shown.total} ({shown.raised} up, {shown.lowered} down, {shown.erased} to review).")
    if shown.total:
        echo_line(f"To apply them: quizmetry marks approve --quiz {quiz} {item.source_id} {shown.digest}")


@command.command()
@quiz_option
@click.argument("question")
@click.argument("code")
def approve(quiz: int, question: str, code: str) -> None:
    """Apply the changes that `marks preview` showed. CODE is the one that it printed."""
    with command_session() as session:
        count = release.approve(
            session, lookup.COMMAND_LINE, lookup.essay_named(session, quiz, question).id, code
        )
    echo_line(f"Changes approved: {count}. {NEXT_SYNC}")


@command.command()
@quiz_option
@click.argument("question")
def withdraw(quiz: int, question: str) -> None:
    """Erase a question's automatic marks and switch its marking off. Teachers' marks stay."""
    with command_session() as session:
        count = release.withdraw(session, lookup.COMMAND_LINE, lookup.essay_named(session, quiz, question).id)
    echo_line(f"Marks withdrawn: {count}. {NEXT_SYNC}")


@command.command("audit")
@quiz_option
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="CSV or XLSX.")
def write_record(quiz: int, output: Path) -> None:
    """Write every mark that stands or once stood, with its origin, key, versions and reasons."""
    with command_session() as session:
        write_table(
            output, audit.COLUMNS, audit.mark_records(session, lookup.moodle_quizzes(session, quiz)[0].id)
        )
