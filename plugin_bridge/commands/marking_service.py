"""``quizmetry marking-service``: marking as its own HTTP service."""

import click
lazy from waitress.server import create_server

from plugin_bridge.errors import UserError
lazy from nlp_service import open_marker
lazy from nlp_service.service.app import create_app
lazy from nlp_service.service.messages import MAX_REQUEST_BYTES
lazy from plugin_bridge.settings import load_settings

LOOPBACK = ("127.0.0.1", "::1", "localhost")


@click.command("marking-service")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8001, show_default=True, type=click.IntRange(0, 65535))
def command(host: str, port: int) -> None:
    """Serve marking over HTTP, for other machines to use.

    Callers send QUIZMETRY_MARKING_TOKEN, which must be set unless the service listens on loopback.
    """
    settings = load_settings()
    token = settings.marking_token.get_secret_value() if settings.marking_token else None
    if not token and host not in LOOPBACK:
        raise UserError(
            f"Set QUIZMETRY_MARKING_TOKEN before listening on {host}: others could use the service."
        )
    marker = open_marker(cache=settings.marking_cache)
    app = create_app(marker, token, settings.requests_per_minute)
    try:
        server = create_server(app, host=host, port=port, max_request_body_size=MAX_REQUEST_BYTES, threads=8)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot listen on {host}:{port} ({error}). Change --host or --port.") from error
    click.echo(f"Marking service on http://{host}:{getattr(server, 'effective_port', port)}", err=True)
    server.run()
