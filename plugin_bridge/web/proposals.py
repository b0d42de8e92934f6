"""Carries the proposal that a page showed back with its form: by then, learning may have replaced it."""

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer

from nlp_service import Mark, from_json, to_json
from plugin_bridge.database.tables import AnswerRow


def seal_proposal(answer: AnswerRow) -> str:
    """Signed, since it becomes the mark's record."""
    return _serializer(answer).dumps(to_json(answer.explanation)) if answer.explanation else ""


def open_proposal(answer: AnswerRow, sealed: str) -> Mark | None:
    """None if it was made for another answer or under another key."""
    try:
        return from_json(Mark, _serializer(answer).loads(sealed))
    except BadData:
        return None


def _serializer(answer: AnswerRow) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], f"proposal {answer.id} {answer.item.key_id}")
