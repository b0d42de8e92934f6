"""The plugin's web-service functions as typed methods."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import batched
from typing import Any, Self, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from plugin_bridge.moodle.errors import MoodleError, MoodleRefused
from plugin_bridge.moodle.records import (
    Attempt,
    Health,
    ItemResult,
    MarkResult,
    MarkWrite,
    Poll,
    Question,
    Waiting,
)
from plugin_bridge.moodle.transport import SET_UP_PAGE, Transport
from plugin_bridge.settings import Settings

ATTEMPTS_PER_CALL = 100
MARKS_PER_CALL = 25


class MoodleClient:
    def __init__(
        self,
        url: str,
        token: str,
        *,
        timeout: float = 60,
        retries: int = 3,
        backoff: float = 0.5,
        allow_http: bool = False,
    ) -> None:
        self.transport = Transport(
            url, token, timeout=timeout, retries=retries, backoff=backoff, allow_http=allow_http
        )

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        if not settings.moodle_url or not settings.moodle_token:
            raise MoodleRefused(
                f"Set QUIZMETRY_MOODLE_URL and QUIZMETRY_MOODLE_TOKEN, as shown in {SET_UP_PAGE}."
            )
        return cls(
            settings.moodle_url,
            settings.moodle_token.get_secret_value(),
            allow_http=settings.moodle_allow_http,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.transport.session.close()

    def poll(self, cursor: str = "") -> Poll:
        """Every quiz that is or was switched on, unless nothing has changed since ``cursor``."""
        return self._call("list_quizzes", Poll, cursor=cursor)

    def attempt_stamps(self, quiz_id: int) -> dict[int, str]:
        """All finished attempts by id. A stamp differs after any change, a regrade included."""
        listed = self._call("list_attempts", list[dict[str, Any]], quiz_id=quiz_id)
        return {attempt["id"]: attempt["stamp"] for attempt in listed}

    def attempts(self, quiz_id: int, attempt_ids: Iterable[int]) -> Iterator[Attempt]:
        """These attempts, fetched a page at a time. One that has gone meanwhile is left out."""
        for page in batched(attempt_ids, ATTEMPTS_PER_CALL, strict=False):
            ids = ",".join(map(str, page))
            yield from self._call("export_attempts", list[Attempt], quiz_id=quiz_id, attempt_ids=ids)

    def questions(self, quiz_id: int) -> list[Question]:
        """The versions in the quiz's slots and all those in its finished attempts, without descriptions."""
        return self._call("export_questions", list[Question], quiz_id=quiz_id)

    def write_marks(self, quiz_id: int, marks: Iterable[MarkWrite]) -> list[MarkResult]:
        """A result for each mark, in order. Each is written wholly or not at all, on its own."""
        return [
            result
            for page in batched(marks, MARKS_PER_CALL, strict=False)
            for result in self._call("write_marks", list[MarkResult], quiz_id=quiz_id, marks=_packed(page))
        ]

    def store_items(self, quiz_id: int, items: Sequence[ItemResult]) -> int:
        """Replaces the quiz's findings, and returns how many questions got new parameters."""
        return self._call("store_items", int, quiz_id=quiz_id, items=_packed(items))

    def store_waiting(self, quiz_id: int, waiting: Waiting) -> None:
        self._call(
            "store_waiting",
            bool,
            quiz_id=quiz_id,
            key=waiting.key,
            review=waiting.review,
            release=waiting.release,
        )

    def health(self) -> Health:
        return self._call("get_health", Health)

    def _call[T](self, function: str, shape: type[T], **arguments: str | int) -> T:
        body = self.transport.call(f"quiz_quizmetry_{function}", arguments)
        try:
            return cast(T, _adapter(cast(type, shape)).validate_python(body))
        except ValidationError:
            # The validation error is dropped because it quotes the reply, which may hold answers.
            raise MoodleError(
                f"Moodle at {self.transport.url}: the reply to {function} has an unknown shape. "
                "Install the plugins of this release from `quizmetry plugins`."
            ) from None


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _packed(records: Sequence[object]) -> str:
    """A list as one form field: PHP silently drops those past max_input_vars, and has no empty list."""
    return to_json(records, inf_nan_mode="strings").decode()
