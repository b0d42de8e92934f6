"""What the thesaurus's blueprints share: who may enter, and the replies with a file and with progress."""

from apiflask import APIBlueprint
from flask import Response, jsonify, render_template

from plugin_bridge.accounts.access import Role
from plugin_bridge.facts.formats import FORMATS
from plugin_bridge.facts.parses import Unfinished
from plugin_bridge.web.guards import is_api_request, require


def area(name: str, prefix: str, role: Role) -> APIBlueprint:
    is_api = prefix.startswith("/api/")
    blueprint = APIBlueprint(
        name, __name__, url_prefix=prefix, tag="Thesaurus" if is_api else None, enable_openapi=is_api
    )
    blueprint.before_request(lambda: require(role))
    blueprint.register_error_handler(Unfinished, _show_progress)
    return blueprint


def download(data: bytes, format: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="thesaurus.{format}"'}
    return Response(data, mimetype=FORMATS[format], headers=headers)


def _show_progress(work: Unfinished) -> tuple[Response | str, int]:
    return (jsonify(work) if is_api_request() else render_template("thesaurus/progress.html", work=work)), 202
