"""Tables out: text stays text in a spreadsheet, and a file is there whole or not at all."""

import csv
import io
import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
lazy from xlsxwriter import Workbook

from plugin_bridge.errors import UserError
from plugin_bridge.files.cells import FORMULA, NUMBER

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]


def table_bytes(header: Sequence[str], rows: Rows, format: str = "csv") -> bytes:
    """A table as ``csv`` or ``xlsx``. ``read_table`` gives the same texts back."""
    return (_xlsx if format == "xlsx" else _csv)(chain([header], rows))


def numbers(values: NDArray[np.floating]) -> list[Cell]:
    """A column of figures to four places, with an empty cell for NaN."""
    column = values.astype(float).round(4).astype(object)
    column[np.isnan(values)] = None
    return list(column)


def minute(time: datetime | None) -> str:
    return time.isoformat(" ", "minutes")[:16] if time else ""


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    write_atomically(path, table_bytes(header, rows, path.suffix.lower().removeprefix(".")))


def write_atomically(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[Path, bytes], inputs: Sequence[Path | None] = ()) -> None:
    """Writes every file beside its place first, so that a full disk leaves the old set as it was."""
    refuse_overwriting(files, inputs)
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            if path.is_dir():
                raise UserError(f"{path} is a folder. Name a file to write.")
            if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[target] = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
            draft.touch(target.stat().st_mode if target.exists() else 0o666)
            draft.write_bytes(data)
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def refuse_overwriting(outputs: Iterable[Path], inputs: Sequence[Path | None]) -> None:
    for output in filter(Path.exists, outputs):
        if any(output.samefile(path) for path in inputs if path):
            raise UserError(f"{output} is one of the input files. Choose another place for the output.")


def _inert(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) and cell != "-" and not NUMBER.fullmatch(cell) else cell


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_inert(cell) if cell and isinstance(cell, str) else cell for cell in row] for row in rows
    )
    table = text.getvalue()
    return table.encode("ascii" if table.isascii() else "utf-8-sig", "replace")  # Excel needs the BOM.


def _xlsx(rows: Rows) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, _inert(cell) if cell.startswith("'") else cell)
                elif cell is not None:
                    sheet.write_number(number, column, cell)
    return file.getvalue()
