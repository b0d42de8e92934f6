"""The one shape that a quiz takes, whether it came from Moodle's web services or from a teacher's files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

NO_CHOICE = -1


class State(IntEnum):
    NOT_PRESENTED = 0
    ANSWERED = 1
    UNANSWERED = 2  # Seen and left blank: it earns nothing.
    NOT_MARKED = 3  # Answered, and waiting for a mark: it says nothing yet about ability.


@dataclass(frozen=True, slots=True)
class Item:
    """One version of one question. Its texts are plain, not HTML."""

    id: str
    name: str = ""
    text: str = ""
    question_type: str = ""  # Moodle's name for it, such as "multichoice" or "essay"; empty if unknown.
    max_mark: float = 1.0
    options: tuple[str, ...] = ()  # Only where a student picks exactly one.
    right_option: int | None = None  # A position in ``options``.
    grader_info: str = ""
    id_number: str = ""  # The question's "ID number" in Moodle's bank.


class Attempt(NamedTuple):  # Not a dataclass, which takes four times as long to make a million of.
    """One finished sitting. ``person`` is the same for all of a student's attempts."""

    id: str
    person: str
    started: datetime | None = None
    finished: datetime | None = None
    name: str = ""  # Name and address come only from a teacher's own files.
    email: str = ""

    @property
    def label(self) -> str:
        """What a teacher's other files would call this student; empty if the source gave no names."""
        return self.email or self.name


@dataclass(frozen=True, slots=True)
class Response:
    """What one attempt did with one item. An item that was not presented has no response."""

    attempt_id: str
    item_id: str
    state: State
    fraction: float | None = None  # The share of the item's mark, which may be negative.
    text: str | None = None  # A written answer.


@dataclass(frozen=True, eq=False)
class Quiz:
    """Items, attempts, and responses as attempts × items matrices."""

    name: str
    items: tuple[Item, ...]
    attempts: tuple[Attempt, ...]
    states: NDArray[np.uint8]
    fractions: NDArray[np.float32]  # 0 if unanswered; NaN if not presented or not yet marked.
    choices: NDArray[np.int16] | None = None
    seconds: NDArray[np.float32] | None = None
    texts: Mapping[tuple[int, int], str] = field(default_factory=dict)
    max_grade: float | None = None  # What the quiz is out of in the gradebook.
    slots: NDArray[np.int16] | None = None
    notes: tuple[str, ...] = ()  # The columns of a plain table that were left out, as they hold no marks.

    @classmethod
    def from_responses(
        cls,
        name: str,
        items: Sequence[Item],
        attempts: Sequence[Attempt],
        responses: Iterable[Response],
        max_grade: float | None = None,
    ) -> Self:
        rows = {attempt.id: row for row, attempt in enumerate(attempts)}
        columns = {item.id: column for column, item in enumerate(items)}
        shape = len(attempts), len(items)
        states = np.zeros(shape, np.uint8)
        fractions = np.full(shape, np.nan, np.float32)
        texts = {}
        for response in responses:
            cell = rows[response.attempt_id], columns[response.item_id]
            states[cell] = response.state
            if response.fraction is not None:
                fractions[cell] = response.fraction
            if response.text is not None:
                texts[cell] = response.text
        fractions[states == State.UNANSWERED] = 0
        fractions[states == State.NOT_MARKED] = np.nan
        return cls(name, tuple(items), tuple(attempts), states, fractions, texts=texts, max_grade=max_grade)

    def first_attempts(self) -> NDArray[np.intp]:
        """The row of each person's first attempt. Later ones have seen the questions, which biases a fit."""
        first: dict[str, int] = {}
        for row, attempt in enumerate(self.attempts):
            earlier = self.attempts[first.setdefault(attempt.person, row)].started
            if attempt.started and earlier and attempt.started < earlier:
                first[attempt.person] = row
        return np.sort(np.fromiter(first.values(), np.intp, len(first)))
