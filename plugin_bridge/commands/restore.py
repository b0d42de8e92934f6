from pathlib import Path

import click

lazy from plugin_bridge.database import open_database
lazy from plugin_bridge.operations.backups import restore
lazy from plugin_bridge.settings import load_settings


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard what the database holds now.")
def command(file: Path, replace: bool) -> None:
    """Fill the database from a backup.

    Stop the server and the workers first. A backup of SQLite restores to PostgreSQL, and the other way.
    """
    rows = restore(open_database(load_settings().database), file, replace)
    click.echo(f"Restored {rows:,} rows from {file}.")
