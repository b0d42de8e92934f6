"""One page of a long list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import request

PAGE_SIZE = 50
LAST_PAGE = 1_000_000


@dataclass(frozen=True)
class Page[Row]:
    number: int
    rows: Sequence[Row]
    has_next: bool


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), LAST_PAGE)


def page_of[Row](fetch: Callable[..., Sequence[Row]]) -> Page[Row]:
    """The page that the request asks for. One more row is fetched, to learn whether another page follows."""
    number = page_number()
    rows = fetch(offset=(number - 1) * PAGE_SIZE, limit=PAGE_SIZE + 1)
    return Page(number, rows[:PAGE_SIZE], len(rows) > PAGE_SIZE)
