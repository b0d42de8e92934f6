"""How an attempt's responses are stored: a list for each field, with an entry for each presented item.

They are only ever read together, and lists become a quiz's matrices many times faster than rows would.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plugin_bridge.quiz import NO_CHOICE, Attempt, Item, Quiz, State

FIELDS = "items", "states", "fractions", "options", "seconds", "slots"

Cell = tuple[str, int, float | None, int | None, float | None, int]  # One response's ``FIELDS``.
Stored = dict[str, Any]


def stored(cells: Sequence[Cell]) -> Stored:
    return {name: [cell[at] for cell in cells] for at, name in enumerate(FIELDS)}


def of_each_attempt(quiz: Quiz) -> Iterator[Stored]:
    """A field that the quiz lacks altogether is left out."""
    matrices = {
        "items": np.broadcast_to(np.array([item.id for item in quiz.items], object), quiz.states.shape),
        "states": quiz.states,
        "fractions": _with_nulls(quiz.fractions),
    }
    if quiz.choices is not None:
        matrices["options"] = np.where(quiz.choices == NO_CHOICE, np.array(None), quiz.choices)
    if quiz.seconds is not None:
        matrices["seconds"] = _with_nulls(quiz.seconds)
    if quiz.slots is not None:
        matrices["slots"] = quiz.slots
    for row, presented in enumerate(quiz.states != State.NOT_PRESENTED):
        yield {name: matrix[row][presented].tolist() for name, matrix in matrices.items()}


def as_quiz(
    items: Sequence[Item], attempts: Sequence[Attempt], pages: Iterable[Sequence[tuple[int, Stored]]]
) -> Quiz:
    """``pages`` pair an attempt's position with its responses. Those to other items are passed over."""
    shape = len(attempts), len(items)
    states, slots = np.zeros(shape, np.uint8), np.zeros(shape, np.int16)
    fractions, seconds = np.full(shape, np.nan, np.float32), np.full(shape, np.nan, np.float32)
    choices = np.full(shape, NO_CHOICE, np.int16)
    positions = {item.id: column for column, item in enumerate(items)}
    matrices: list[NDArray[Any]] = [states, fractions, choices, seconds, slots]
    for page in pages:
        rows = np.repeat([row for row, _ in page], [len(responses["items"]) for _, responses in page])
        columns = np.array([positions.get(item, -1) for _, each in page for item in each["items"]], np.intp)
        for name, matrix in zip(FIELDS[1:], matrices, strict=True):
            values = _field(page, name)
            known = (columns >= 0) & ~np.isnan(values)
            matrix[rows[known].astype(np.intp), columns[known]] = values[known]
    fractions[states == State.UNANSWERED] = 0
    fractions[states == State.NOT_MARKED] = np.nan
    return Quiz(
        "",
        tuple(items),
        tuple(attempts),
        states,
        fractions,
        choices=None if (choices == NO_CHOICE).all() else choices,
        seconds=None if np.isnan(seconds).all() else seconds,
        slots=slots if slots.any() else None,
    )


def _field(page: Sequence[tuple[int, Stored]], name: str) -> NDArray[np.float64]:
    """NaN where it is null or left out."""
    lists = (responses.get(name) or repeat(None, len(responses["items"])) for _, responses in page)
    return np.array(list(chain.from_iterable(lists)), np.float64)


def _with_nulls(values: NDArray[np.float32]) -> NDArray[np.object_]:
    return np.where(np.isnan(values), np.array(None), values.astype(np.float64).round(7))
