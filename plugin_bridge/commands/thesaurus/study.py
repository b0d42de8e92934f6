"""Commands that find facts and show what they hold."""

import click

from plugin_bridge.commands.thesaurus.console import (
    echo_fact,
    echo_warning,
    language_option,
    limit_option,
    progress_bar,
    subject_option,
)
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.facts import store, study
lazy from plugin_bridge.facts.search import search
lazy from thesaurus.interchange import Replacement


@click.command()
def subjects() -> None:
    """List the subjects, with their number of facts in each language."""
    with command_session() as session:
        for subject in store.subjects(session):
            click.echo(f"{subject.name}\t{subject.language}\t{subject.facts}")


@click.command("list")
@subject_option
@language_option
def list_facts(subject: str | None, language: str | None) -> None:
    """List facts, each with its id."""
    with command_session() as session:
        for fact in store.list_facts(session, subject, language):
            echo_fact(fact)


@click.command()
@click.argument("fact", type=int)
def show(fact: int) -> None:
    """Show a fact's links, warnings and neighbours."""
    with command_session() as session:
        stored = store.get_fact(session, fact)
        around = study.surroundings(session, stored)
    echo_fact(stored)
    for number, phrase in enumerate(around.parsed.phrases, start=1):
        click.echo(f"links of phrase {number}:")
        for link in phrase:
            details = " ".join(filter(None, [link.role, link.preposition, "negated" * link.negated]))
            click.echo(
                f"    {link.dependent.stem}{f' <- {link.head.stem}' if link.head else ''}  ({details})"
            )
    for warning in around.warnings:
        echo_warning(warning)
    for neighbour in around.neighbours:
        click.echo(f"neighbour: {neighbour.id}  {neighbour.label}  {neighbour.phrases[0]}")


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@subject_option
@language_option
@limit_option
def find(words: tuple[str, ...], subject: str | None, language: str | None, limit: int) -> None:
    """Find facts by wording and meaning, the nearest in the lattice first."""
    with command_session() as session:
        for hit in search(session, " ".join(words), subject, language)[:limit]:
            echo_fact(hit.fact, f"  by meaning: {', '.join(hit.through)}" if hit.through else "")


@click.command()
@subject_option
@language_option
def warnings(subject: str | None, language: str | None) -> None:
    """List duplicate and contradictory facts."""
    with command_session() as session, progress_bar() as progress:
        found = study.warnings(session, subject, language, progress)
    for warning in found:
        echo_warning(warning)


@click.command()
@click.argument("word", default="")
@subject_option
@language_option
@limit_option
def interchangeable(word: str, subject: str | None, language: str | None, limit: int) -> None:
    """Show which wordings are interchangeable in which contexts."""
    with command_session() as session, progress_bar() as progress:
        found = study.interchangeable(session, subject, language, word, progress, 0, limit)
    for pair in found:
        click.echo(f"{pair.forward.wording} <-> {pair.forward.by}  ({', '.join(pair.facts)})")
        for replacement in (pair.forward, pair.backward):
            click.echo(f"    {replacement.wording} -> {replacement.by}: {_where(replacement)}")


def _where(replacement: Replacement) -> str:
    if not replacement.exceptions:
        return "in every fact"
    contexts = "; ".join(" + ".join(words) for words in replacement.contexts)
    return f"beside {contexts}" if contexts else "only in these facts"


commands = [subjects, list_facts, show, find, warnings, interchangeable]
