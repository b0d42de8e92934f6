"""A CSV, XLSX or ODS file as sheets of text cells, before anything is known of their meaning."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from plugin_bridge.errors import UserError
from plugin_bridge.files.sources import MEGABYTE, Upload
from thesaurus.formats.encoding import decode

MAX_UNPACKED_MB = 200
MAX_WORKBOOK_SECONDS = 60
MAX_CELLS = 10_000_000  # Or one for each byte of a larger CSV file.
MAX_CELL_CHARACTERS = 1_000_000
MAX_EMPTY_ROWS = 2**20  # One after another. A spreadsheet can save its whole sheet so.
HEAD_ROWS = 50
SEPARATORS = "\t;,"
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

csv.field_size_limit(MAX_CELL_CHARACTERS)

Record = tuple[int, list[str]]  # A row's number, as a spreadsheet shows it, and its cells.


@dataclass(frozen=True)
class Sheet:
    name: str
    read: Callable[[], Iterable[list[str]]]
    max_cells: int = MAX_CELLS
    lines: Callable[[int], Iterator[str]] | None = None  # Of a CSV file, below so many rows.
    separator: str = ""

    def records(self) -> Iterator[Record]:
        """The rows that hold anything, read afresh each time so that a large file is never held as cells."""
        number = filled = 0
        try:
            for number, cells in enumerate(self.read(), 1):
                if any(map(str.strip, cells)):
                    filled = number
                    yield number, cells
                elif number - filled > MAX_EMPTY_ROWS:
                    raise UserError(
                        f"{self.name} has over {MAX_EMPTY_ROWS:,} empty rows together. Remove them."
                    )
        except csv.Error as error:
            raise UserError(
                f"{self.name}, row {number + 1}: a quotation mark is out of place, or a cell has over "
                f"{MAX_CELL_CHARACTERS:,} characters ({error}). Save the file again from a spreadsheet."
            ) from None

    @cached_property
    def head(self) -> list[Record]:
        return list(islice(self.records(), HEAD_ROWS))


def read_sheets(file: Upload) -> list[Sheet]:
    """Tells the format by content, since people rename files."""
    sheets = _workbook_sheets(file) if file.data.startswith(WORKBOOK_SIGNATURES) else [_csv_sheet(file)]
    if filled := [sheet for sheet in sheets if sheet.head]:
        return filled
    raise UserError(f"{file.name} is empty. Save or download it again.")


def _csv_sheet(file: Upload) -> Sheet:
    try:
        data = decode(file.data).encode()
    except UnicodeError:
        raise UserError(
            f"{file.name} is not CSV, XLSX or ODS. Save it as XLSX, or as CSV in UTF-8."
        ) from None

    def text() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", newline="")

    def lines(below: int) -> Iterator[str]:
        rest = text()
        next(islice(_rows(rest, separator), below - 1, None))
        return rest

    separator = max(SEPARATORS, key=lambda separator: _regularity(_rows(text(), separator, strict=False)))
    return Sheet(
        file.name, lambda: _rows(text(), separator), max(MAX_CELLS, len(file.data)), lines, separator
    )


def _rows(lines: Iterator[str], separator: str, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(rows: Iterator[list[str]]) -> float:
    """The share of the first rows that split into the same number of cells, two or more."""
    widths = []
    with suppress(csv.Error):
        for cells in islice(filter(None, islice(rows, MAX_EMPTY_ROWS)), HEAD_ROWS):
            widths.append(len(cells))
    return max(Counter(width for width in widths if width > 1).values(), default=0) / max(len(widths), 1)


def _workbook_sheets(file: Upload) -> list[Sheet]:
    try:
        if file.data.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(file.data)).infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_MB * MEGABYTE:
                raise UserError(
                    f"{file.name}, unpacked, is over the limit of {MAX_UNPACKED_MB} MB. Save it as CSV."
                )
        reader = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("workbook.py")],
            input=file.data,
            capture_output=True,
            timeout=MAX_WORKBOOK_SECONDS,
            check=True,
        )
    except zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError:
        raise UserError(
            f"{file.name} is damaged, protected by a password, too large to hold or not a spreadsheet. "
            "Save the table as CSV."
        ) from None
    sheets: dict[str, list[list[str]]] = json.loads(reader.stdout)
    return [
        Sheet(file.name if len(sheets) == 1 else f'{file.name}, sheet "{title}"', rows.__iter__)
        for title, rows in sheets.items()
    ]
