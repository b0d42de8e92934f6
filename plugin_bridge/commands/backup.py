from pathlib import Path

import click

lazy from plugin_bridge.database import open_database
lazy from plugin_bridge.operations.backups import back_up
lazy from plugin_bridge.settings import load_settings


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the whole database into a new FILE.

    Safe while the server runs. The file holds students' answers and exam keys.
    """
    rows = back_up(open_database(load_settings().database), file)
    click.echo(f"Backed up {rows:,} rows to {file}.")
