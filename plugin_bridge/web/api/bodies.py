"""Reads JSON strictly: deep nesting, NaN and half a character are refused before any view sees them."""

from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from pydantic_core import from_json


class StrictJson(DefaultJSONProvider):
    ensure_ascii = False

    def loads(self, s: str | bytes, **_options: Any) -> Any:
        return from_json(s, allow_inf_nan=False)


def install(app: Flask) -> None:
    app.json = StrictJson(app)
