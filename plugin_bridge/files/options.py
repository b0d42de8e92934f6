"""A plain table of chosen options, marked by a key."""

from pathlib import PurePath

import numpy as np

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.matrix_layout import parse_matrix
from plugin_bridge.files.sheets import read_sheets
from plugin_bridge.files.sources import Source, load
from plugin_bridge.files.tables import Row, read_table
from plugin_bridge.quiz import NO_CHOICE, Item, Quiz, State

MAX_OPTIONS = 26


def read_options(source: Source, key_source: Source, omitted: str | None = None) -> Quiz:
    """The key has the columns ``item`` and ``key``. ``omitted`` is a code for no answer."""
    key_rows = _key_rows(key_source)
    matrix = parse_matrix(read_sheets(load(source)), key_rows)
    labels = list(map(_label, matrix.values))
    special = {word.upper(): State.NOT_PRESENTED for word in cells.MISSING}
    special |= dict.fromkeys((*cells.DASHES, _label(omitted or "-")), State.UNANSWERED)
    kinds = [special.get(label, State.ANSWERED) for label in labels]
    states = matrix.each(kinds, np.uint8)
    choices = np.empty(states.shape, np.int16)
    items = []
    for column, item in enumerate(matrix.items):
        if (row := key_rows.get(cells.keyword(item))) is None:
            raise UserError(
                f"{key_source.name} has no key for {cells.quoted(item)}. "
                "Add a row for it, or remove the column."
            )
        if (key := _label(row.filled("key"))) not in labels:
            raise row.error(
                "key", f"{cells.quoted(key)} is nowhere in {source.name}. Write options alike in both files."
            )
        chosen = [code for code in np.unique(matrix.codes[:, column]) if kinds[code] == State.ANSWERED]
        options = tuple(sorted({key, *(labels[code] for code in chosen)}))
        if len(options) > MAX_OPTIONS:
            raise UserError(
                f"{source.name}, {cells.quoted(item)} has over {MAX_OPTIONS} options. Remove the column."
            )
        positions = np.full(len(labels), NO_CHOICE)
        positions[chosen] = [options.index(labels[code]) for code in chosen]
        choices[:, column] = positions[matrix.codes[:, column]]
        items.append(Item(item, item, "", "multichoice", options=options, right_option=options.index(key)))
    fractions = (choices == [item.right_option for item in items]).astype(np.float32)
    fractions[states == State.NOT_PRESENTED] = np.nan
    name = PurePath(source.name).stem
    return Quiz(name, tuple(items), matrix.attempts(), states, fractions, choices, notes=matrix.notes)


def _key_rows(source: Source) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for row in read_table(source, ("item", "key")).rows():
        if rows.setdefault(cells.keyword(row.filled("item")), row) is not row:
            raise row.error("item", f"{cells.quoted(row['item'])} already has a key. Keep one row for it.")
    return rows


def _label(value: str) -> str:
    return cells.keyword(cells.plain_number(value)).upper()
