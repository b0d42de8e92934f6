import click

lazy from plugin_bridge.operations.server import work
lazy from plugin_bridge.settings import load_settings


@click.command("worker")
def command() -> None:
    """Poll Moodle and run jobs, without the pages."""
    work(load_settings())
