"""Finds out who is asking. Every view needs a sign-in unless it is marked public."""

from collections.abc import Callable

from flask import abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from plugin_bridge.accounts import credentials
from plugin_bridge.accounts.access import Access, Role
from plugin_bridge.accounts.credentials import Kind
from plugin_bridge.web.context import database

# Apart from Flask's own cookie, so that a new link from Moodle leaves the forms in other tabs valid.
SIGN_IN_COOKIE = "quizmetry_sign_in"


def public[**Arguments, Reply](view: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    view.__dict__["is_public"] = True
    return view


def is_api_request() -> bool:
    return request.path.startswith("/api/")


def needs_no_visitor() -> bool:
    """Static files are open to all, and monitoring has a token of its own."""
    return request.endpoint == "static" or request.blueprint == "monitoring"


def visitor() -> Access | None:
    """The API takes tokens and never cookies, so no other site can make a browser call it."""
    if "visitor" not in g:
        if is_api_request():
            secret, kind = request.authorization.token if request.authorization else None, Kind.API_TOKEN
        else:
            secret, kind = request.cookies.get(SIGN_IN_COOKIE), Kind.SIGN_IN
        g.visitor = credentials.identify(database(), secret, kind) if secret else None
    found: Access | None = g.visitor
    return found


def access() -> Access:
    """The signed-in person's rights."""
    found = visitor()
    if found is None:
        raise Unauthorized(www_authenticate=WWWAuthenticate("bearer"))
    return found


def require(*roles: Role) -> None:
    """Refuses anyone who has none of these roles."""
    if access().roles.isdisjoint(roles):
        abort(403)


def demand_sign_in() -> Response | None:
    if request.endpoint is None or needs_no_visitor():
        return None
    if getattr(current_app.view_functions[request.endpoint], "is_public", False):
        return None
    if visitor() is None and request.method == "GET" and not is_api_request():
        session["wanted"] = request.script_root + request.path
        return redirect(url_for("sign_in.form"))
    access()
    return None
