"""The one interface to marking, whether it runs in this process or over HTTP."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from nlp_service.records import Answer, FactPhrases, Key, Mark, TeacherMark
lazy from nlp_service.marking.local import LocalMarker
lazy from nlp_service.service.client import HttpMarker


class Marker(Protocol):
    def mark(
        self,
        key: Key,
        answers: Sequence[str | Answer],
        marked: Sequence[TeacherMark] = (),
        facts: Sequence[FactPhrases] = (),
    ) -> list[Mark]:
        """A mark for each answer, in order. No mark depends on the other answers."""

    def worth_marking(
        self,
        key: Key,
        answers: Sequence[str | Answer],
        marked: Sequence[TeacherMark] = (),
        facts: Sequence[FactPhrases] = (),
        count: int = 10,
    ) -> list[int]:
        """Positions of the answers whose marks by the teacher would teach the most, best first."""

    def version(self) -> str:
        """The version of the marking model, as in ``Mark.model``."""


def open_marker(url: str | None = None, token: str | None = None, cache: Path | None = None) -> Marker:
    """The marking service at ``url``, or else a marker in this process.

    Nothing is loaded until the first mark. ``cache`` is a file that keeps model work between runs.

    >>> type(open_marker()).__name__, type(open_marker("http://127.0.0.1:8001")).__name__
    ('LocalMarker', 'HttpMarker')
    """
    if url:
        return HttpMarker(url, token)
    return LocalMarker(cache)
