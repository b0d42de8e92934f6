"""What every page shares: its language, the visitor's name, and addresses of static files."""

import hashlib
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, g, request, session, url_for

from plugin_bridge.error_translation import translate_error
from plugin_bridge.translation import LANGUAGES, install_translations, use_language
from plugin_bridge.web import guards
from plugin_bridge.web.highlights import highlight, tone

YEAR = 365 * 24 * 3600


def install(app: Flask) -> None:
    install_translations(app.jinja_env)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["translate_error"] = translate_error
    app.jinja_env.globals.update(
        visitor=guards.visitor, languages=LANGUAGES, this_page=this_page, highlight=highlight, tone=tone
    )
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = YEAR
    app.url_defaults(_add_file_version)
    app.before_request(_enter_language)
    app.teardown_request(_leave_language)


def this_page(**changes: object) -> str:
    """The current address with some of its query changed."""
    query = {name: value for name, value in request.args.items() if name.isalpha() and name != "endpoint"}
    values: dict[str, Any] = {**query, **changes, **(request.view_args or {})}
    return url_for(request.endpoint or "sign_in.home", **values)


def _enter_language() -> None:
    if request.endpoint == "static":
        return
    if request.args.get("language") in LANGUAGES:
        session["language"] = request.args["language"]
    g.language = ExitStack()
    g.language.enter_context(
        use_language(session.get("language") or request.accept_languages.best_match(LANGUAGES, "en"))
    )


def _leave_language(_error: BaseException | None) -> None:
    if "language" in g:
        g.pop("language").close()


def _add_file_version(endpoint: str, values: dict[str, Any]) -> None:
    """A changed file gets a new address, so browsers may keep the old one for ever."""
    if endpoint == "static":
        values["v"] = _file_version(values["filename"])


@cache
def _file_version(name: str) -> str:
    return hashlib.sha256((Path(__file__).with_name("static") / name).read_bytes()).hexdigest()[:10]
