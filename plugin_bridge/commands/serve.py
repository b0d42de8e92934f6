import click

lazy from plugin_bridge.operations.server import serve
lazy from plugin_bridge.settings import load_settings


@click.command("serve")
@click.option("--worker/--no-worker", default=True, help="Also poll Moodle and run jobs in this process.")
def command(worker: bool) -> None:
    """Run the pages, the scheduler and a worker.

    Listens on QUIZMETRY_HOST and QUIZMETRY_PORT, which are 127.0.0.1 and 8000 unless set.
    """
    serve(load_settings(), with_worker=worker)
