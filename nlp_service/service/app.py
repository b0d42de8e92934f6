"""The marking service. A request carries all that a mark depends on, so any replica can answer."""

import hmac
import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from apiflask import APIBlueprint, APIFlask, HTTPError
from cachetools import LRUCache
from flask import Response, current_app, g, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, generate_latest
from pydantic import BaseModel

from nlp_service.errors import NlpError
from nlp_service.marker import Marker
from nlp_service.records import FactPhrases
from nlp_service.service.messages import (
    MAX_REQUEST_BYTES,
    ChoiceReply,
    ChoiceRequest,
    MarkReply,
    MarkRequest,
    VersionReply,
)
from nlp_service.snapshots import snapshot_hash

SNAPSHOTS_KEPT = 16
UNKNOWN_SNAPSHOT = "The thesaurus snapshot is not known here. Repeat the request with `facts`."
TURNED_AWAY = {401: "The token is missing or wrong.", 429: "Too many requests from this address this minute."}
REFUSED = TURNED_AWAY | {
    400: "The body is not JSON.",
    409: UNKNOWN_SNAPSHOT,
    413: f"The body is over {MAX_REQUEST_BYTES // 2**20} MB.",
}
METRICS_REPLIES: dict[int | str, Any] = {
    200: {"description": "The metrics.", "content": {"text/plain": {"schema": {"type": "string"}}}},
    **{status: {"description": cause} for status, cause in TURNED_AWAY.items()},
}

type View = Callable[..., Any]

api = APIBlueprint("marking", __name__)


class Service:
    """What one replica holds: its marker, the snapshots it has seen lately, and its metrics."""

    def __init__(self, marker: Marker, token: str | None, requests_per_minute: int) -> None:
        self.marker, self.token = marker, token
        self.rate = RateLimitItemPerMinute(requests_per_minute)
        self.limiter = FixedWindowRateLimiter(MemoryStorage())
        self._snapshots: LRUCache[str, Sequence[FactPhrases]] = LRUCache(SNAPSHOTS_KEPT)
        self._lock = threading.Lock()
        self.registry = CollectorRegistry()
        self.seconds = Histogram(
            "quizmetry_marking_request_seconds",
            "Time to answer a request.",
            ["endpoint", "status"],
            buckets=(0.01, 0.1, 0.5, 1, 5, 15, 60, 300),
            registry=self.registry,
        )
        self.marks = Counter("quizmetry_marking_marks", "Marks given.", ["review"], registry=self.registry)

    def facts(self, asked: MarkRequest) -> Sequence[FactPhrases]:
        with self._lock:
            if asked.facts is not None:
                name = snapshot_hash(asked.facts)
                if asked.thesaurus not in ("", name):
                    raise NlpError(f"The facts have the hash {name}, not {asked.thesaurus}.")
                self._snapshots[name] = asked.facts
                return asked.facts
            if asked.thesaurus and asked.thesaurus not in self._snapshots:
                raise HTTPError(409, UNKNOWN_SNAPSHOT)
            return self._snapshots.get(asked.thesaurus, ())


def create_app(marker: Marker, token: str | None = None, requests_per_minute: int = 600) -> APIFlask:
    """The WSGI application. With a ``token``, everything but health and the API's description needs it.

    >>> from nlp_service import open_marker
    >>> create_app(open_marker()).test_client().get("/health").json
    {'status': 'ok'}
    """
    app = APIFlask(__name__, title="Quizmetry marking", version="1", docs_path=None)
    app.security_schemes = {"token": {"type": "http", "scheme": "bearer"}}
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["marking"] = Service(marker, token, requests_per_minute)
    app.register_blueprint(api)
    return app


def _service() -> Service:
    service: Service = current_app.extensions["marking"]
    return service


@api.before_request
def _admit() -> None:
    if request.endpoint == "marking.health":
        return
    service, address = _service(), request.remote_addr or ""
    if not service.limiter.hit(service.rate, address):
        wait = service.limiter.get_window_stats(service.rate, address).reset_time - time.time()
        raise HTTPError(429, TURNED_AWAY[429], headers={"Retry-After": str(max(math.ceil(wait), 1))})
    given = (request.authorization.token if request.authorization else None) or ""
    if service.token and not hmac.compare_digest(given.encode(), service.token.encode()):
        raise HTTPError(401, headers={"WWW-Authenticate": "Bearer"})


def _question_route(path: str, asked: type[MarkRequest], reply: type[BaseModel]) -> Callable[[View], View]:
    documented = api.doc(responses=REFUSED, security="token")
    return lambda view: api.post(path)(api.input(asked)(api.output(reply)(documented(view))))


@_question_route("/v1/marks", MarkRequest, MarkReply)
def marks(json_data: MarkRequest) -> MarkReply:
    """Mark the answers to one question."""
    service = _service()
    given = service.marker.mark(json_data.key, json_data.answers, json_data.marked, service.facts(json_data))
    for mark in given:
        service.marks.labels(str(mark.review).lower()).inc()
    return MarkReply(marks=given)


@_question_route("/v1/worth-marking", ChoiceRequest, ChoiceReply)
def worth_marking(json_data: ChoiceRequest) -> ChoiceReply:
    """Choose the answers that the teacher should mark first."""
    service = _service()
    positions = service.marker.worth_marking(
        json_data.key, json_data.answers, json_data.marked, service.facts(json_data), json_data.count
    )
    return ChoiceReply(positions=positions)


@api.get("/v1/version")
@api.doc(responses=TURNED_AWAY, security="token")
@api.output(VersionReply)
def version() -> VersionReply:
    """The version of the marking model."""
    return VersionReply(model=_service().marker.version())


@api.get("/health")
def health() -> dict[str, str]:
    """Whether the service is up."""
    return {"status": "ok"}


@api.get("/metrics")
@api.doc(responses=METRICS_REPLIES, security="token")
def metrics() -> Response:
    """Metrics in Prometheus's text format."""
    return Response(generate_latest(_service().registry), content_type=CONTENT_TYPE_LATEST)


@api.before_app_request
def _start_clock() -> None:
    g.started = time.perf_counter()


@api.after_app_request
def _count(response: Response) -> Response:
    seconds = time.perf_counter() - g.started
    _service().seconds.labels(request.endpoint or "unknown", response.status_code).observe(seconds)
    return response


@api.errorhandler(NlpError)
def _cannot_mark(error: NlpError) -> tuple[dict[str, Any], int]:
    return {"message": str(error), "detail": {}}, 422


@api.errorhandler(RecursionError)
def _nested_too_deeply(error: RecursionError) -> tuple[dict[str, Any], int]:
    return {"message": "The JSON is nested too deeply.", "detail": {}}, 400
