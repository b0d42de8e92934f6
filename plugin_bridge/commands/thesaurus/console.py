"""What the thesaurus's commands share: options, the database, progress and how results are printed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from plugin_bridge.facts.impact import Impact
    from plugin_bridge.facts.parses import Progress
    from plugin_bridge.facts.records import StoredFact
    from plugin_bridge.facts.study import FactWarning

AUTHOR = "command line"

subject_option = click.option("--subject", help="Only this subject.")
target_option = click.option("--subject", required=True, help="The subject, which is created if it is new.")
language_option = click.option("--language", type=click.Choice(["en", "ru"]), help="The facts' language.")
limit_option = click.option("--limit", type=click.IntRange(1, 10**6), default=20, show_default=True)


@contextmanager
def open_session() -> Iterator[Session]:
    from plugin_bridge.database import command_session

    with command_session() as session:
        yield session


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Parsing", visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)


def echo_fact(fact: StoredFact, note: str = "") -> None:
    lines = (f"\n    {phrase}" for phrase in fact.phrases)
    click.echo(f"{fact.id}  {fact.label}  [{fact.language}]{note}{''.join(lines) or '  deleted'}")


def echo_warning(warning: FactWarning) -> None:
    click.echo(f"{warning.kind}:")
    for quoted in (warning.first, warning.second):
        click.echo(f"    {quoted.fact_id}  {quoted.label}  {quoted.phrase}")


def echo_impact(effect: Impact) -> None:
    from plugin_bridge.facts.records import tidy

    click.echo(
        f"Answers checked: {effect.checked} of {effect.total}. "
        f"spc would rise for {effect.raised} and fall for {effect.lowered}."
    )
    for answer in effect.answers:
        click.echo(
            f"    {answer.before:.2f} -> {answer.after:.2f}  {tidy(f'{answer.question}: {answer.text}')}"
        )
