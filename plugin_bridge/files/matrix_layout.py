"""Finds the header, the persons and the items in a plain table with a row per person."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import compress, repeat

import numpy as np
from numpy.typing import NDArray

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.matrix_cells import read_cells
from plugin_bridge.files.matrix_columns import sort_columns
from plugin_bridge.files.sheets import Sheet
from plugin_bridge.files.tables import Table, only_table
from plugin_bridge.quiz import Attempt

SUMMARY = re.compile(r"(grand )?total( score)?|sum|(overall )?average|mean|итого?|всего|сумма|среднее")


@dataclass(frozen=True)
class Matrix:
    """Each cell is a position in ``values``, so a text is interpreted once, however often it is written."""

    table: Table
    items: tuple[str, ...]
    persons: list[str] | None
    values: list[str]
    codes: NDArray[np.unsignedinteger]
    notes: tuple[str, ...]  # The names of the columns that were left out.

    def each[Scalar: np.generic](self, by_value: Sequence[object], kind: type[Scalar]) -> NDArray[Scalar]:
        """Persons × items of what each value stands for."""
        meanings, found = np.array(by_value, kind), np.empty(self.codes.shape, kind)
        for top in range(0, len(found), 256):  # A few rows at a time stay in the processor's cache.
            meanings.take(self.codes[top : top + 256], out=found[top : top + 256], mode="clip")
        return found

    def error(self, value: str, problem: str) -> UserError:
        """The error for the first cell that holds this value."""
        holds = self.each([held == value for held in self.values], np.bool_)
        index, column = np.unravel_index(holds.argmax(), holds.shape)
        return self.table.row(int(index)).error(self.items[column], problem)

    def attempts(self) -> tuple[Attempt, ...]:
        """Each row is another person, even where two share a name."""
        numbers = list(map(str, range(1, len(self.codes) + 1)))
        return tuple(map(Attempt, numbers, numbers, repeat(None), repeat(None), self.persons or repeat("")))

    def only(self, is_kept: NDArray[np.bool_]) -> Matrix:
        """Without the other columns, and the values that only they held."""
        if is_kept.all():
            return self
        codes = self.codes[:, is_kept]
        is_used = np.zeros(len(self.values), bool)
        is_used[codes] = True
        return replace(
            self,
            items=tuple(compress(self.items, is_kept)),
            values=list(compress(self.values, is_used)),
            codes=(is_used.cumsum() - 1).astype(codes.dtype)[codes],
            notes=(*self.notes, *filter(None, compress(self.items, ~is_kept))),
        )


def parse_matrix(
    sheets: Sequence[Sheet], known_items: Container[str] = (), ignore_others: bool = False
) -> Matrix:
    tables = list(filter(None, map(_find_header, sheets)))
    if not tables:
        raise UserError(
            f"{sheets[0].name} has no row that names two items or more. Put their names in the first row."
        )
    table = tables[0] if len(tables) == 1 else only_table(list(filter(_is_numeric, tables)) or tables)
    columns = sort_columns(table, known_items)
    if ignore_others:
        known = [position for position, name in enumerate(table.keywords) if name in known_items]
        columns = replace(columns, items=known)
    coded = read_cells(table, columns)
    items, notes = (tuple(table.header[place] for place in kind) for kind in (columns.items, columns.notes))
    matrix = Matrix(table, items, coded.persons, coded.values, coded.codes, notes)
    _check_persons(matrix)
    return _with_named_items(matrix)


def _find_header(sheet: Sheet) -> Table | None:
    """The first row that is as full as any other. Its first cell may be empty, above the persons."""
    filled = [sum(map(bool, map(str.strip, row))) for _, row in sheet.head]
    enough = max(2, max(filled) - 1)
    return next(
        (Table.under(sheet, row) for row, size in zip(sheet.head, filled, strict=True) if size >= enough),
        None,
    )


def _is_numeric(table: Table) -> bool:
    rows = (row for number, row in table.sheet.head if number > table.header_number)
    written = [cell for row in rows for cell in row if cell.strip()]
    return 2 * sum(cells.number(cell) is not None for cell in written) > len(written)


def _check_persons(matrix: Matrix) -> None:
    table, persons = matrix.table, matrix.persons or []
    if cells.is_rule((first := table.row(0)).cells):
        raise UserError(
            f"{table.name}, row {first.number} holds only dashes. "
            "Remove it if it underlines the header, or write zeros if it is an attempt left blank."
        )
    if any(persons) and "" in persons:
        number = table.row(persons.index("")).number
        raise UserError(f"{table.name}, row {number} names no person. Fill in the id, or remove the row.")


def _with_named_items(matrix: Matrix) -> Matrix:
    """Drops empty unnamed columns, and refuses what would pass for an item or a person but is neither."""
    name, row = matrix.table.name, matrix.table.header_number
    is_filled = np.array(list(map(bool, matrix.values)))
    is_named = np.array(list(map(bool, matrix.items)), bool)
    if is_filled[matrix.codes[:, ~is_named]].any():
        raise UserError(f"{name}, row {row}: a column has values but no name. Name it, or remove it.")
    matrix = matrix.only(is_named)
    if not matrix.items:
        raise UserError(
            f"{name}, row {row}: no column holds marks. Use a column per item and a row per person."
        )
    [(commonest, times)] = Counter(matrix.items).most_common(1)
    if times > 1 or set(matrix.items) == {"0", "1"}:
        raise UserError(
            f"{name}, row {row}: {cells.quoted(commonest)} does not name one item. "
            "Give each column its own name."
        )
    for label in (*matrix.items, *(matrix.persons or [])[-3:]):
        if SUMMARY.fullmatch(cells.keyword(label)):
            raise UserError(f"{name}: {cells.quoted(label)} is a summary. Remove or rename it.")
    return matrix
