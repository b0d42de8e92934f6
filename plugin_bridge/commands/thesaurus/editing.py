"""Commands that add, change and restore facts."""

import click
lazy from sqlalchemy.orm import Session

from plugin_bridge.commands.thesaurus.console import (
    AUTHOR,
    echo_fact,
    echo_impact,
    echo_warning,
    language_option,
    limit_option,
    target_option,
)
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.facts import history, store, study
lazy from plugin_bridge.facts.impact import impact
lazy from plugin_bridge.facts.records import StoredFact

fact_argument = click.argument("fact", type=int)
phrases_argument = click.argument("phrases", metavar="PHRASE...", nargs=-1, required=True)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show warnings and affected answers. Save nothing."
)


@click.command()
@phrases_argument
@target_option
@language_option
@click.option("--name", default="", help="[default: the subject's next number]")
@dry_run_option
def add(phrases: tuple[str, ...], subject: str, language: str | None, name: str, dry_run: bool) -> None:
    """Add a fact: phrases that mean the same."""
    with command_session() as session:
        if dry_run:
            return _preview(session, store.draft_fact(session, None, phrases, subject, language, name))
        fact = store.add_fact(session, subject, language, phrases, AUTHOR, name)
    return echo_fact(fact)


@click.command()
@fact_argument
@phrases_argument
@click.option("--keep", is_flag=True, help="Add to the fact's phrases, and do not replace them.")
@dry_run_option
def edit(fact: int, phrases: tuple[str, ...], keep: bool, dry_run: bool) -> None:
    """Replace the phrases of the fact with this id."""
    with command_session() as session:
        stored = store.get_fact(session, fact)
        phrases = stored.phrases + phrases if keep else phrases
        if dry_run:
            return _preview(session, store.draft_fact(session, fact, phrases))
        stored = store.edit_fact(session, fact, phrases, AUTHOR, stored.version)
    return echo_fact(stored)


@click.command()
@fact_argument
@dry_run_option
def delete(fact: int, dry_run: bool) -> None:
    """Delete a fact. `undo` brings it back."""
    with command_session() as session:
        if dry_run:
            _preview(session, store.draft_fact(session, fact, ()))
        else:
            store.delete_fact(session, fact, AUTHOR)


@click.command("history")
@click.option("--fact", type=int, help="Only the changes to this fact.")
@limit_option
def list_changes(fact: int | None, limit: int) -> None:
    """List changes, the latest first."""
    with command_session() as session:
        fact_id = None if fact is None else store.get_fact(session, fact).id
        for change in history.changes(session, fact_id, limit=limit):
            click.echo(
                f"{change.id}  {change.made_at:%Y-%m-%d %H:%M} UTC  {change.author}  {change.action}  "
                f"{change.subject} [{change.language}], facts: {change.size}{'  undone' * change.undone}"
            )
            for revision in change.revisions:
                for sign, phrases in (("-", revision.removed), ("+", revision.added)):
                    for phrase in phrases:
                        click.echo(f"    {revision.name} {sign} {phrase}")


@click.command()
@click.argument("change", type=int)
def undo(change: int) -> None:
    """Undo the change with this id, unless its facts were changed again."""
    with command_session() as session:
        count = history.undo(session, change, AUTHOR)
    click.echo(f"Undone. Facts changed back: {count}")


def _preview(session: Session, draft: StoredFact) -> None:
    for warning in study.surroundings(session, draft).warnings:
        echo_warning(warning)
    echo_impact(impact(session, draft))


commands = [add, edit, delete, list_changes, undo]
