"""What keeps other sites out: cookie flags, CSRF tokens and the content security policy."""

from flask import Flask, Response, current_app, request
from flask_wtf.csrf import CSRFProtect

from plugin_bridge.settings import Settings
from plugin_bridge.web import guards

_CLOSED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
PAGE_POLICY = (
    f"{_CLOSED}; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'"
)
# The self-contained report has its styles inside it, and so may do nothing else.
REPORT_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; img-src data:; form-action 'none'"


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SECRET_KEY=settings.session_secret,
        SESSION_COOKIE_NAME="quizmetry",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https:"),
        WTF_CSRF_CHECK_DEFAULT=False,
        # A token lasts as long as its sign-in, so that a long review is not cut short.
        WTF_CSRF_TIME_LIMIT=None,
        # Comparing the referrer with the host fails behind a proxy that renames the host.
        WTF_CSRF_SSL_STRICT=False,
    )
    CSRFProtect(app)
    app.before_request(_check_csrf_token)
    app.after_request(_add_headers)


def _check_csrf_token() -> None:
    # Moodle's form comes from another site by design, and carries its own signature.
    if request.endpoint not in {None, "sign_in.from_moodle"} and not guards.is_api_request():
        current_app.extensions["csrf"].protect()


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", PAGE_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if current_app.config["SESSION_COOKIE_SECURE"]:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
