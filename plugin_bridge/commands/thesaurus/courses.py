"""Commands for what belongs to a course: its subjects, its private facts and its suggestions."""

import click
lazy from sqlalchemy import select
lazy from sqlalchemy.orm import Session

from plugin_bridge.commands.thesaurus.console import (
    AUTHOR,
    echo_fact,
    progress_bar,
    target_option,
)
from plugin_bridge.errors import UserError
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.database.tables import CourseRow
lazy from plugin_bridge.facts import courses, store, suggestions

course_option = click.option("--course", type=int, help="[default: the courses that are open to editors]")


@click.command("courses")
def list_courses() -> None:
    """List the courses, each with its id and subjects."""
    with command_session() as session:
        for course, name in _names(session).items():
            click.echo(f"{course}\t{name}\t{', '.join(courses.course_thesaurus(session, course).subjects)}")


@click.command("course")
@click.argument("course", type=int)
@click.option("--use", multiple=True, metavar="SUBJECT", help="Mark with this subject's facts.")
@click.option("--drop", multiple=True, metavar="SUBJECT", help="Stop doing so.")
@click.option(
    "--open/--closed", "is_open", default=None, help="Whether editors may read its keys and answers."
)
def choose(course: int, use: tuple[str, ...], drop: tuple[str, ...], is_open: bool | None) -> None:
    """Choose a course's subjects, and show its private facts."""
    with command_session() as session:
        key = _known(session, course)
        dropped = {store.subject_row(session, name).name for name in drop}
        courses.choose_subjects(
            session, key, {*courses.course_thesaurus(session, key).subjects, *use} - dropped
        )
        if is_open is not None:
            courses.open_to_editors(session, key, is_open)
        thesaurus = courses.course_thesaurus(session, key)
    click.echo(f"Subjects: {', '.join(thesaurus.subjects) or 'none'}")
    click.echo(f"Open to editors: {'yes' if thesaurus.open_to_editors else 'no'}")
    for fact in thesaurus.private_facts:
        state = f"shared with {fact.shared_with}" if fact.shared_with else "private"
        click.echo("\n    ".join([f"{fact.id}  {state}  [{fact.language}]", *fact.phrases]))


@click.command()
@click.argument("course", type=int)
@click.argument("fact", type=int)
@target_option
def share(course: int, fact: int, subject: str) -> None:
    """Copy a course's private fact into a subject, for all to read."""
    with command_session() as session:
        shared = courses.share_fact(session, _known(session, course), fact, subject, AUTHOR)
    echo_fact(shared)


@click.command("suggestions")
@course_option
def list_suggestions(course: int | None) -> None:
    """List facts suggested by answers that teachers marked right."""
    with command_session() as session, progress_bar() as progress:
        found = suggestions.suggestions(session, _visible(session, course), progress)
    for each in found:
        click.echo(
            "\n    ".join(
                [f"{each.id}  {' <-> '.join(each.words)}  (answers: {each.answers})", *each.phrases]
            )
        )


@click.command()
@click.argument("suggestion", type=int)
@click.argument("phrases", metavar="[PHRASE]...", nargs=-1)
@target_option
@course_option
def accept(suggestion: int, phrases: tuple[str, ...], subject: str, course: int | None) -> None:
    """Make a suggestion a shared fact, as it is or with these phrases."""
    with command_session() as session:
        fact = suggestions.accept(
            session, _visible(session, course), suggestion, subject, AUTHOR, phrases or None
        )
    echo_fact(fact)


@click.command()
@click.argument("suggestion", type=int)
@course_option
def reject(suggestion: int, course: int | None) -> None:
    """Reject a suggestion for good."""
    with command_session() as session:
        suggestions.settle(session, _visible(session, course), suggestion)


def _names(session: Session) -> dict[str, str]:
    return {str(row.id): row.name for row in session.scalars(select(CourseRow).order_by(CourseRow.id))}


def _known(session: Session, course: int) -> str:
    if str(course) not in _names(session):
        raise UserError(f"There is no course {course}. `quizmetry thesaurus courses` lists their ids.")
    return str(course)


def _visible(session: Session, course: int | None) -> list[str]:
    return courses.open_courses(session) if course is None else [_known(session, course)]


commands = [list_courses, choose, share, list_suggestions, accept, reject]
