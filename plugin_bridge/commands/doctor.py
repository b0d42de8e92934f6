"""``quizmetry doctor``: every link between Moodle and a mark, checked in turn."""

import click

from plugin_bridge.errors import UserError
lazy from plugin_bridge.doctor import Verdict, examine
lazy from plugin_bridge.settings import load_settings

COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command()
def command() -> None:
    """Check the set-up from Moodle to the models, and say how to mend what is wrong.

    Exits with 2 if a check fails. A warning does not change the exit status.
    """
    failures = []
    for check in examine(load_settings()):
        verdict = click.style(f"{check.verdict:7}", fg=COLOURS[check.verdict])
        click.echo(f"{verdict}  {check.subject:13}  {check.detail}")
        if check.verdict == Verdict.FAILED:
            failures.append(check.detail)
    if failures:
        raise UserError(failures[0] + (f" ({len(failures) - 1} more above.)" if failures[1:] else ""))
