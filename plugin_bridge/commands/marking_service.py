"""``quizmetry marking-service``: marking as its own HTTP service."""

import click

from plugin_bridge.errors import UserError
lazy from plugin_bridge.operations.server import serve_marking
lazy from plugin_bridge.settings import load_settings

LOOPBACK = ("127.0.0.1", "::1", "localhost")


@click.command("marking-service")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8001, show_default=True, type=click.IntRange(1, 65535))
def command(host: str, port: int) -> None:
    """Serve marking over HTTP, for other machines to use.

    Callers send QUIZMETRY_MARKING_TOKEN, which must be set unless the service listens on loopback.
    """
    settings = load_settings()
    if not settings.marking_token and host not in LOOPBACK:
        raise UserError(
            f"Set QUIZMETRY_MARKING_TOKEN before listening on {host}: others could use the service."
        )
    serve_marking(settings.model_copy(update={"host": host, "port": port}))
