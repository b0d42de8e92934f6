"""Plain tables with a row per person and a column per item: marks, or seconds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.matrix_layout import Matrix, parse_matrix
from plugin_bridge.files.sheets import Sheet, read_sheets
from plugin_bridge.files.sources import Source, load
from plugin_bridge.files.tables import refuse_thousands
from plugin_bridge.quiz import Item, Quiz, State


def read_matrix(sheets: Sequence[Sheet], name: str) -> Quiz:
    """Marks on any scale. An item is worth the highest mark in its column, or 1 if that is less."""
    matrix = _without_notes(parse_matrix(sheets))
    states, marks = zip(*(_mark(matrix, value) for value in matrix.values), strict=True)
    refuse_thousands(matrix.values, matrix.error)
    fractions = matrix.each(marks, np.float32)
    max_marks = np.fmax(np.fmax.reduce(fractions), 1)
    fractions /= max_marks
    items = tuple(
        Item(item, item, max_mark=float(top)) for item, top in zip(matrix.items, max_marks, strict=True)
    )
    return Quiz(name, items, matrix.attempts(), matrix.each(states, np.uint8), fractions, notes=matrix.notes)


def with_times(quiz: Quiz, source: Source) -> Quiz:
    """Adds seconds from a table of the same shape: items by name, and persons by id if both have ids."""
    names = [cells.keyword(item.id) for item in quiz.items]
    matrix = parse_matrix(read_sheets(load(source)), set(names), ignore_others=True)
    seconds = []
    for value in matrix.values:
        number = np.nan if cells.keyword(value) in cells.BLANK else cells.number(value)
        if number is None or number < 0:
            raise matrix.error(
                value, f"{cells.quoted(value)} is not a time. Use seconds, or leave the cell empty."
            )
        seconds.append(number)
    refuse_thousands(matrix.values, matrix.error)
    columns = {cells.keyword(item): column for column, item in enumerate(matrix.items)}
    if missing := [item.id for item, name in zip(quiz.items, names, strict=True) if name not in columns]:
        raise UserError(
            f"{source.name} has no column {cells.quoted(missing[0])}. It needs one for each item."
        )
    codes = matrix.codes[rows_for(quiz, matrix.persons, len(matrix.codes), source.name)]
    return replace(quiz, seconds=np.array(seconds, np.float32)[codes[:, [columns[name] for name in names]]])


def rows_for(quiz: Quiz, persons: list[str] | None, length: int, file_name: str) -> list[int]:
    """Which row of a second table goes with each attempt."""
    labels = [attempt.label for attempt in quiz.attempts]
    if persons is None or persons == labels or not any(labels):
        if length != len(labels):
            raise UserError(
                f"{file_name} has {length} rows for {len(labels)} persons. Give each person a row."
            )
        return list(range(length))
    persons, labels = list(map(cells.keyword, persons)), list(map(cells.keyword, labels))
    rows = Counter(persons)
    for label in labels:
        if rows[label] != 1:
            raise UserError(
                f"{file_name} has {rows[label]} rows for {cells.quoted(label)}. Give each person one."
            )
    positions = dict(zip(persons, count()))
    return [positions[label] for label in labels]


def _without_notes(matrix: Matrix) -> Matrix:
    """Leaves out columns of words with no mark at all, unless there are so many that they must be options."""
    is_mark = np.array([_number(value) is not None for value in matrix.values])
    is_word = ~is_mark & [
        cells.keyword(value) not in cells.BLANK | cells.NOT_MARKED for value in matrix.values
    ]
    if not is_word.any():
        return matrix
    is_note = is_word[matrix.codes].any(axis=0) & ~is_mark[matrix.codes].any(axis=0)
    return matrix.only(~is_note) if 2 * is_note.sum() < len(is_note) else matrix


def _number(value: str) -> float | None:
    return cells.TRUTH.get(cells.keyword(value), cells.number(value))


def _mark(matrix: Matrix, value: str) -> tuple[State, float]:
    word = cells.keyword(value)
    if word in cells.MISSING:
        return State.NOT_PRESENTED, np.nan
    if word in cells.DASHES:
        return State.UNANSWERED, 0
    if word in cells.NOT_MARKED:
        return State.NOT_MARKED, np.nan
    if (mark := _number(value)) is None:
        raise matrix.error(
            value,
            f'{cells.quoted(value)} is not a mark. Use a number, "-" for no answer, or nothing for not '
            "presented. Chosen options need a key.",
        )
    return State.ANSWERED, mark
