"""Commands that read and write files."""

from pathlib import Path

import click

from plugin_bridge.commands.thesaurus.console import (
    AUTHOR,
    echo_impact,
    language_option,
    progress_bar,
    subject_option,
    target_option,
)
from plugin_bridge.errors import UserError
from plugin_bridge.facts.formats import CONTEXT_FORMATS, FORMATS
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.facts import files, store
lazy from plugin_bridge.facts.impact import impact
lazy from plugin_bridge.files import write_atomically
lazy from thesaurus import read_context

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("import")
@click.argument("file", type=FILE)
@target_option
@language_option
@click.option("--replace", is_flag=True, help="Replace facts that have the same names.")
@click.option("--dry-run", is_flag=True, help="Show the affected answers. Save nothing.")
def import_facts(file: Path, subject: str, language: str | None, replace: bool, dry_run: bool) -> None:
    """Import a table (fact_id, phrase), a Moodle glossary or SKOS."""
    facts = files.read_facts(file, language)
    with command_session() as session:
        if dry_run:
            return echo_impact(
                impact(session, *store.draft_import(session, facts, subject, language, replace))
            )
        changed = store.import_facts(session, facts, subject, language, AUTHOR, replace)
    return click.echo(f"Facts read: {len(facts)}. Added or changed: {changed}.")


@click.command()
@click.argument("file", type=FILE)
@subject_option
@language_option
@click.option("--fact", type=int, help="The neighbourhood of the fact with this id.")
@click.option("--word", help="The neighbourhood of this word.")
def export(file: Path, subject: str | None, language: str | None, fact: int | None, word: str | None) -> None:
    """Export a subject or a neighbourhood. FILE's suffix gives the format.

    \b
    Facts: .csv, .xlsx, .xml (Moodle glossary), .ttl and .rdf (SKOS)
    Their context: .cxt
    Its lattice: .svg, .graphml
    """
    format = _format_of(file, FORMATS)
    with command_session() as session, progress_bar() as progress:
        data = files.export(session, format, progress, files.Selection(subject, language, fact, word))
    write_atomically(file, data)


@click.command()
@click.argument("file", type=FILE)
@click.option("--implications", is_flag=True, help="Print the Duquenne-Guigues basis, each with its support.")
@click.option("--output", type=FILE, help="Write the lattice as .svg or .graphml.")
def context(file: Path, implications: bool, output: Path | None) -> None:
    """Count the concepts of a .cxt file, or find its basis or its lattice."""
    found = read_context(file)
    if output:
        write_atomically(output, files.context_file(found, _format_of(output, CONTEXT_FORMATS)))
    basis = found.implications() if implications else []
    click.echo(
        f"{len(found.objects)} objects, {len(found.attributes)} attributes, {len(found.concepts())} concepts"
    )
    for rule in basis:
        click.echo(
            f"{', '.join(sorted(rule.premise))} -> {', '.join(sorted(rule.conclusion))}  ({rule.support})"
        )


def _format_of(file: Path, known: dict[str, str]) -> str:
    if (format := file.suffix.lower().removeprefix(".")) not in known:
        raise UserError(f"{file.name}: the name must end in one of .{', .'.join(known)}.")
    return format


commands = [import_facts, export, context]
