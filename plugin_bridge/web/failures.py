"""Turns a refusal or a failure into a page, or into JSON for the API."""

from flask import Flask, Response, jsonify, make_response, render_template
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from plugin_bridge.accounts.moodle_links import LinkRefused
from plugin_bridge.error_translation import translate_error
from plugin_bridge.errors import Conflict, NotFound, mendable_errors
from plugin_bridge.translation import gettext as _
from plugin_bridge.web import guards
from plugin_bridge.web.context import database, settings

STATUSES = {LinkRefused: 403, NotFound: 404, Conflict: 409}


class Mendable(HTTPException):
    """Carries a message that was written for users."""

    def __init__(self, error: Exception) -> None:
        super().__init__(str(error))
        self.code = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _reply)
    for kind in mendable_errors():
        app.register_error_handler(kind, lambda error: _reply(Mendable(error)))


def _reply(error: HTTPException) -> Response:
    database().rollback()
    message = _explain(error)
    if guards.is_api_request():
        response = jsonify(message=message, detail={})
    else:
        response = make_response(render_template("failure.html", status=error.code, message=message))
    response.status_code = error.code or 500
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _explain(error: HTTPException) -> str:
    if isinstance(error, Mendable):
        return translate_error(str(error.description))
    if isinstance(error, CSRFError):
        return _("This form is out of date, and nothing was changed. Go back, reload the page and try again.")
    match error.code:
        case 401 if guards.is_api_request():
            return _('Send a valid API token in the header "Authorization: Bearer …".')
        case 401:
            return _("Your sign-in has ended, and nothing was changed. Sign in again, or come from Moodle.")
        case 403:
            return _("Your role does not allow this. Ask an admin if you need it.")
        case 404:
            return translate_error(str(NotFound()))
        case 413:
            return _(
                "This is too large. Files may take %(size)d MB together, a form 500 kB, and JSON 1 MB."
            ) % {"size": settings().max_upload_mb}
        case 429:
            return _("Too many requests. Wait a few minutes and try again.")
        case 500:
            return _("Something went wrong on our side. The server's log has the cause.")
        case _:
            return _("This request is not understood. Check its address, method and fields.")
