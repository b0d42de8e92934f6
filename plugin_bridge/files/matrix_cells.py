"""Reads the cells of a large plain table as codes, so that each distinct text is interpreted once."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched, count, groupby, islice
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from plugin_bridge.files import cells
from plugin_bridge.files.matrix_columns import Columns
from plugin_bridge.files.tables import Table

BLOCK_CELLS = 30_000  # Small enough to stay in the processor's cache.

Codes = NDArray[np.unsignedinteger]
Block = tuple[Codes, list[list[str]]]  # Some rows' items, and their cells in each id column.


@dataclass(frozen=True)
class Coded:
    """``codes`` are persons × items, each a position in ``values``."""

    persons: list[str] | None
    values: list[str]
    codes: Codes


def read_cells(table: Table, columns: Columns) -> Coded:
    try:
        return _joined(table, columns, is_grid=True)
    except ValueError:
        return _joined(table, columns, is_grid=False)


def _joined(table: Table, columns: Columns, is_grid: bool) -> Coded:
    codes: dict[str, int] = defaultdict(count().__next__)
    blocks = []
    persons: list[str] = []
    for block, ids in (_grid_blocks if is_grid else _row_blocks)(table, columns, codes):
        blocks.append(block.astype(np.min_scalar_type(len(codes))))
        persons += map(str.strip, map(" ".join, zip(*(map(cells.text, id) for id in ids), strict=True)))
    return Coded(persons or None, list(map(cells.text, codes)), np.concatenate(blocks))


def _row_blocks(table: Table, columns: Columns, codes: dict[str, int]) -> Iterator[Block]:
    width, items = len(table.header), np.array(columns.items, int)
    others = set(range(width)) - set(columns.items)
    for records in batched(table.records(), BLOCK_CELLS // width + 1, strict=False):
        flat: list[str] = []
        for _, row in records:
            flat += row
        ids = [flat[position::width] for position in columns.ids]
        for position in others:
            flat[position::width] = [""] * len(records)
        yield np.asarray(array("I", itemgetter(*flat)(codes))).reshape(-1, width).take(items, axis=1), ids


def _grid_blocks(table: Table, columns: Columns, codes: dict[str, int]) -> Iterator[Block]:
    """NumPy's parser makes no object for a cell, and so is several times quicker.

    It takes only a CSV file of full rows and short marks, and raises ``ValueError`` at anything else.
    """
    sheet, first, items = table.sheet, table.row(0), set(columns.items)
    if not (sheet.lines and items and table.header[-1]) or first.number != table.header_number + 1:
        raise ValueError
    longest = max(len(row[item]) for _, row in islice(table.records(), 20) for item in items)
    size = 4 if longest < 4 else 8
    runs = [
        (is_item, len(list(run))) for is_item, run in groupby(range(len(table.header)), items.__contains__)
    ]
    layout = np.dtype([("", f"S{size}" if is_item else "O", (length,)) for is_item, length in runs])
    others = [position for position in range(len(table.header)) if position not in items]
    lines = filter(str.strip, sheet.lines(table.header_number))
    for block in batched(lines, BLOCK_CELLS // len(table.header) + 1, strict=False):
        rows = np.loadtxt(block, layout, None, sheet.separator, quotechar='"', ndmin=1)
        fields = [rows[name] for name in layout.names or ()]
        marks = np.hstack([field for field in fields if field.dtype != object]).view(f"u{size}")
        texts = [column for field in fields if field.dtype == object for column in field.T.tolist()]
        distinct, _ = np.unique(marks, return_counts=True)  # Counting makes it sort, which beats hashing.
        values = [value.decode("latin-1") for value in distinct.view(f"S{size}")]
        places = distinct.searchsorted(marks)
        is_filled = np.array([bool(value.strip()) for value in values])
        if (
            len(rows) < len(block)
            or max(map(len, values)) == size
            or any('"' in "".join(column) for column in (values, *texts))
            or not (is_filled.all() or is_filled.take(places).any(axis=1).all())
        ):
            raise ValueError
        coded = np.array([codes[value] for value in values], np.uint32).take(places)
        yield coded, [texts[others.index(position)] for position in columns.ids]
