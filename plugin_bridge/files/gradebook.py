"""What a teacher without the plugin takes back to Moodle."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from plugin_bridge.errors import UserError
from plugin_bridge.files.writing import minute, table_bytes
from plugin_bridge.quiz import Quiz, State

Marks = Mapping[tuple[str, str], float]  # Fractions, by attempt id and item id.
WAITING = "Requires grading"


def marks_per_question(quiz: Quiz, marks: Marks, format: str = "csv") -> bytes:
    """A row per attempt and a column per question, in the points of the Grades report."""
    points = _points(quiz, marks).round(2)
    shown = points.astype(object)
    shown[np.isnan(points)] = WAITING
    shown[quiz.states == State.UNANSWERED] = "-"
    shown[quiz.states == State.NOT_PRESENTED] = None
    header = [f"{item.name or item.id} /{item.max_mark:.2f}" for item in quiz.items]
    rows = (
        [attempt.name or attempt.person, attempt.email, minute(attempt.started), *earned]
        for attempt, earned in zip(quiz.attempts, shown.tolist(), strict=True)
    )
    return table_bytes(["Name", "Email address", "Started", *header], rows, format)


def quiz_totals(quiz: Quiz, marks: Marks, format: str = "csv") -> bytes:
    """Each student's highest total, for the gradebook's import. One who awaits a mark is left out."""
    if not any(attempt.email for attempt in quiz.attempts):
        raise UserError("The gradebook needs e-mail addresses. Upload a Grades report that has them.")
    if not quiz.max_grade:
        raise UserError(
            "Totals need the Grades report, which says what each question is worth. Upload it too."
        )
    presented = quiz.states != State.NOT_PRESENTED
    totals = np.where(presented, _points(quiz, marks), 0).sum(axis=1)
    totals *= quiz.max_grade / np.maximum(presented @ [item.max_mark for item in quiz.items], 1e-9)
    best: dict[str, float] = {}
    for attempt, total in zip(quiz.attempts, totals, strict=True):
        best[attempt.email] = float(np.maximum(best.get(attempt.email, 0), total))  # NaN, unmarked, prevails.
    rows = [(email, round(total, 2)) for email, total in best.items() if email and not np.isnan(total)]
    if not rows:
        raise UserError("No student has a mark for every answer yet. Mark the answers that wait.")
    return table_bytes(["Email address", "Grade"], rows, format)


def _points(quiz: Quiz, marks: Marks) -> NDArray[np.float64]:
    """A mark that came from Moodle is a teacher's or Moodle's own, so only the gaps are filled."""
    fractions = quiz.fractions.astype(np.float64)
    for row, column in np.argwhere(quiz.states == State.NOT_MARKED).tolist():
        fractions[row, column] = marks.get((quiz.attempts[row].id, quiz.items[column].id), np.nan)
    return fractions * [item.max_mark for item in quiz.items]
