"""Marks in the Grades report, which Moodle has rescaled to the quiz's grade and rounded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from plugin_bridge.files import cells
from plugin_bridge.files.moodle_reports import MARK, Report
from plugin_bridge.files.tables import Row
from plugin_bridge.quiz import State

ROUNDING = 0.005 + 1e-9
USUAL_DENOMINATORS = 1, 2, 3, 4, 5, 6, 8, 10, 20
MAX_POINTS = 1000


@dataclass(frozen=True)
class SlotMarks:
    max_mark: float
    states: NDArray[np.uint8]
    fractions: NDArray[np.float32]


def read_marks(grades: Report) -> dict[int, SlotMarks]:
    """Each question number's marks. A question worth nothing has none to read."""
    shown = {slot: mark for slot, mark in grades.max_marks().items() if mark > 0}
    columns = grades.columns(MARK)
    marks = {}
    for slot, max_mark in zip(shown, _unrounded(list(shown.values()), grades.max_grade()), strict=True):
        written = grades.texts(columns[slot])
        first_rows = dict(zip(reversed(written), reversed(grades.rows), strict=True))
        codes = {text: code for code, text in enumerate(dict.fromkeys(written))}
        states, fractions = zip(
            *(_read_mark(first_rows[text], columns[slot], max_mark) for text in codes), strict=True
        )
        coded = np.fromiter(map(codes.__getitem__, written), np.intp, len(written))
        marks[slot] = SlotMarks(
            max_mark, np.array(states, np.uint8)[coded], np.array(fractions, np.float32)[coded]
        )
    return marks


def _unrounded(shown: list[float], max_grade: float | None) -> list[float]:
    """0.56, 1.11 and 2.78 of 10 are 1, 2 and 5 points of 18: finds the fewest whole points that round so."""
    if max_grade:
        totals = np.arange(1, MAX_POINTS + 1)[:, None]
        points = np.round(np.array(shown) * totals / max_grade)
        exact = points * max_grade / totals
        fits = (points.sum(axis=1) == totals[:, 0]) & (np.abs(exact - shown) <= ROUNDING).all(axis=1)
        if fits.any() and exact[fits][0].all():
            return list(map(float, exact[fits][0]))
    return shown


def _read_mark(row: Row, column: str, max_mark: float) -> tuple[State, float]:
    written = row[column]
    if written in cells.DASHES:
        return State.UNANSWERED, 0
    if cells.keyword(written) in cells.NOT_MARKED:
        return State.NOT_MARKED, np.nan
    mark = cells.number(written)
    if mark is None or "%" in written:
        raise row.error(column, f'{cells.quoted(written)} is not a mark. Use a number, or "-" for no answer.')
    if mark > max_mark + 2 * ROUNDING:
        raise row.error(column, f"{written} is more than the question is worth. Correct the mark.")
    for denominator in USUAL_DENOMINATORS:
        fraction = round(mark / max_mark * denominator) / denominator
        if abs(fraction * max_mark - mark) <= ROUNDING:
            return State.ANSWERED, fraction
    return State.ANSWERED, min(mark / max_mark, 1)
