"""The long-running processes: the pages with a worker, a worker alone, or the marking service."""

import logging
import signal
import sys
from contextlib import nullcontext, suppress
from threading import Event
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import create_server

from nlp_service import open_marker
from plugin_bridge.accounts.users import has_admin
from plugin_bridge.errors import UserError
from plugin_bridge.operations.worker import Worker
from plugin_bridge.settings import Settings
from plugin_bridge.sync.bridge import open_bridge
from plugin_bridge.web import create_app
lazy from nlp_service.service.app import create_app as create_marking_app
lazy from nlp_service.service.messages import MAX_REQUEST_BYTES

log = logging.getLogger(__name__)


def serve(settings: Settings, with_worker: bool = True) -> None:
    """Serves the pages until the process is interrupted or terminated."""
    _prepare_process()
    bridge = open_bridge(settings)
    # Waitress reads a body before the application does. The slack lets the pages explain a near miss.
    largest_body = 2 * settings.max_upload_mb * 2**20
    server = _listen(create_app(settings, bridge), settings, largest_body, "QUIZMETRY_HOST and _PORT")
    log.info("Quizmetry is at %s", settings.site_url)
    with bridge.database.session() as session:
        if not has_admin(session):
            log.info("There is no administrator yet. Add one: quizmetry users add NAME --role admin")
    with Worker(settings, bridge) if with_worker else nullcontext():
        server.run()


def work(settings: Settings) -> None:
    """Polls and runs jobs until the process is interrupted or terminated."""
    _prepare_process()
    with Worker(settings), suppress(KeyboardInterrupt):
        log.info("The worker has started.")
        Event().wait()


def serve_marking(settings: Settings) -> None:
    """Marks for other processes, at the settings' host and port, until interrupted or terminated."""
    _prepare_process()
    token = settings.marking_token.get_secret_value() if settings.marking_token else None
    app = create_marking_app(open_marker(cache=settings.marking_cache), token, settings.requests_per_minute)
    server = _listen(app, settings, MAX_REQUEST_BYTES, "--host and --port")
    log.info("The marking service is at http://%s:%s", settings.host, settings.port)
    server.run()


def _listen(app: WSGIApplication, settings: Settings, largest_body: int, set_by: str) -> Any:
    options: dict[str, Any] = {"threads": 8, "ident": "Quizmetry", "max_request_body_size": largest_body}
    if settings.trusted_proxy:
        options["trusted_proxy"] = settings.trusted_proxy
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    try:
        return create_server(app, host=settings.host, port=settings.port, **options)
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot listen on {settings.host}:{settings.port}: {error}. Check {set_by}."
        ) from None


def _prepare_process() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("plugin_bridge").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
