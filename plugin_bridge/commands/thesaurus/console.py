"""What the thesaurus's commands share: options, progress and how results are printed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
lazy from rich.console import Console
lazy from rich.progress import Progress as Bar

lazy from plugin_bridge.facts.impact import Impact
lazy from plugin_bridge.facts.parses import Progress, to_the_end
lazy from plugin_bridge.facts.records import StoredFact, tidy
lazy from plugin_bridge.facts.study import FactWarning

AUTHOR = "command line"

subject_option = click.option("--subject", help="Only this subject.")
target_option = click.option("--subject", required=True, help="The subject, which is created if it is new.")
language_option = click.option("--language", type=click.Choice(["en", "ru"]), help="The facts' language.")
limit_option = click.option("--limit", type=click.IntRange(1, 10**6), default=20, show_default=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield to_the_end
        return
    with Bar(console=Console(stderr=True), transient=True) as bar:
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
    click.echo(
        f"Answers checked: {effect.checked} of {effect.total}. "
        f"spc would rise for {effect.raised} and fall for {effect.lowered}."
    )
    for answer in effect.answers:
        text = tidy(f"{answer.question}: {answer.text}")
        mark = "" if answer.teacher_score is None else f"  (teacher's mark: {answer.teacher_score:.0%})"
        click.echo(f"    {answer.before:.2f} -> {answer.after:.2f}  {text}{mark}")
