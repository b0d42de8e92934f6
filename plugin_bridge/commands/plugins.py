"""``quizmetry plugins``: the Moodle plugins, ready to install."""

from pathlib import Path

import click

lazy from plugin_bridge.files.writing import write_files
lazy from plugin_bridge.moodle.packaging import COMPONENTS, plugin_zip
lazy from plugin_bridge.moodle.transport import SET_UP_PAGE


@click.command()
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(),
    metavar="DIR",
    help="Where to put them. By default, here.",
)
def command(output: Path) -> None:
    """Write the two Moodle plugins as ZIP files.

    Install them in the order shown, in Site administration > Plugins > Install plugins.
    """
    archives = {output / f"{component}.zip": plugin_zip(component) for component in COMPONENTS}
    write_files(archives)
    for path in archives:
        click.echo(path)
    click.echo(
        f"Install them in this order, then open {SET_UP_PAGE}.",
        err=True,
    )
