"""Limits on the size and the rate of requests. Servers that share Redis count the rate there."""

import logging
import math
import time

from flask import Flask, current_app, request
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from werkzeug.exceptions import TooManyRequests

from plugin_bridge.settings import Settings
from plugin_bridge.web import guards
from plugin_bridge.web.context import settings

LARGEST_FORM = 500_000
LARGEST_JSON = 2**20
PASSWORD_TRIES = RateLimitItemPerMinute(10, 5)
PASSWORD_TRIES_FROM_ONE_ADDRESS = RateLimitItemPerMinute(100, 5)

logger = logging.getLogger(__name__)


class Counters:
    def __init__(self, app_settings: Settings) -> None:
        self._local = self._shared = FixedWindowRateLimiter(MemoryStorage())
        if app_settings.redis_url:
            url = app_settings.redis_url.get_secret_value()
            storage = RedisStorage(url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
            self._shared = FixedWindowRateLimiter(storage)

    def count(self, limit: RateLimitItem, *key: str) -> None:
        try:
            _count(self._shared, limit, key)
        except StorageError:
            logger.warning("Redis does not answer, so this server counts requests by itself.")
            _count(self._local, limit, key)


def install(app: Flask, app_settings: Settings) -> None:
    app.extensions["counters"] = Counters(app_settings)
    app.config["MAX_CONTENT_LENGTH"] = app_settings.max_upload_mb * 2**20
    app.before_request(_limit_size)
    app.before_request(_count_request)


def count_password_try(name: str) -> None:
    counters: Counters = current_app.extensions["counters"]
    counters.count(PASSWORD_TRIES_FROM_ONE_ADDRESS, "password-from", str(request.remote_addr))
    counters.count(PASSWORD_TRIES, "password-of", name[:64])


def _limit_size() -> None:
    """Files have the settings' limit."""
    if request.mimetype != "multipart/form-data":
        request.max_content_length = LARGEST_JSON if request.is_json else LARGEST_FORM


def _count_request() -> None:
    if guards.needs_no_visitor():
        return
    # A whole school may share one address, so people who are signed in are counted one by one.
    visitor = guards.visitor()
    who = visitor.actor if visitor else str(request.remote_addr)
    current_app.extensions["counters"].count(RateLimitItemPerMinute(settings().requests_per_minute), who)


def _count(limiter: RateLimiter, limit: RateLimitItem, key: tuple[str, ...]) -> None:
    if not limiter.hit(limit, *key):
        wait = limiter.get_window_stats(limit, *key).reset_time - time.time()
        raise TooManyRequests(retry_after=max(1, math.ceil(wait)))
