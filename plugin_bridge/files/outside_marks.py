"""The teacher's own mark for each student, to compare abilities with."""

import numpy as np
from numpy.typing import NDArray

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.matrix import rows_for
from plugin_bridge.files.sheets import Sheet, read_sheets
from plugin_bridge.files.sources import Source, load
from plugin_bridge.files.tables import Row, Table, refuse_thousands, table_with
from plugin_bridge.quiz import Quiz


def read_outside_marks(quiz: Quiz, source: Source) -> NDArray[np.float64]:
    """A mark or NaN for each attempt, from ``person`` and ``mark`` or one column in the quiz's order."""
    sheets = read_sheets(load(source))
    if table := _one_column(sheets[0]):
        marks = _marks(table, next(filter(None, table.header)))
        return np.array(marks)[rows_for(quiz, None, len(marks), table.name)]

    table = table_with(sheets, ("person", "mark"))
    persons = [cells.keyword(attempt.label or attempt.person) for attempt in quiz.attempts]
    by_person: dict[str, float] = {}
    for row, mark in zip(table.rows(), _marks(table, "mark"), strict=True):
        if (person := cells.keyword(row.filled("person"))) in by_person:
            raise row.error("person", f"{cells.quoted(row['person'])} has a mark already. Keep one row each.")
        by_person[person] = mark
    if by_person.keys().isdisjoint(persons):
        raise UserError(
            f"{table.name} names no one in the quiz. Write persons as it does: {cells.quoted(persons[0])}."
        )
    owners: dict[str, str] = {}
    for person, attempt in zip(persons, quiz.attempts, strict=True):
        if person in by_person and owners.setdefault(person, attempt.person) != attempt.person:
            raise UserError(
                f"{quiz.name} has two students called {cells.quoted(attempt.label)}. Give each an id."
            )
    return np.array([by_person.get(person, np.nan) for person in persons])


def _one_column(sheet: Sheet) -> Table | None:
    """The table whose heading stands right above the first mark, if the rows hold one cell each."""
    filled = [list(filter(str.strip, row)) for _, row in sheet.head]
    is_mark = [cells.keyword(cell) in cells.BLANK or cells.number(cell) is not None for cell, *_ in filled]
    first = is_mark.index(True) if True in is_mark else 0
    if first and all(len(row) == 1 for row in filled[first - 1 :]):
        return Table.under(sheet, sheet.head[first - 1])
    return None


def _marks(table: Table, column: str) -> list[float]:
    rows = {row[column]: row for row in table.rows()}
    refuse_thousands(rows, lambda value, problem: rows[value].error(column, problem))
    return [_mark(row, column) for row in table.rows()]


def _mark(row: Row, column: str) -> float:
    mark = np.nan if cells.keyword(row[column]) in cells.BLANK else cells.number(row[column])
    if mark is None:
        raise row.error(
            column, f"{cells.quoted(row[column])} is not a mark. Use a number, or leave the cell empty."
        )
    return mark
