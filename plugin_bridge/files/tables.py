"""A sheet with its header found: rows whose cells are reached by column name, and errors that say where."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.sheets import Record, Sheet, read_sheets
from plugin_bridge.files.sources import Source, load

MAX_COLUMNS = 16_384


def _column_key(name: str) -> str:
    return cells.keyword(name).replace(" ", "").replace("-", "")


def _position(table_name: str, positions: Mapping[str, list[int]], column: str) -> int | None:
    found = positions.get(_column_key(column), [])
    if len(found) > 1:
        raise UserError(f"{table_name} has two columns named {cells.quoted(column)}. Remove one.")
    return found[0] if found else None


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header_number: int
    header: tuple[str, ...]

    @classmethod
    def under(cls, sheet: Sheet, header: Record) -> Table:
        number, names = header
        if len(names) > MAX_COLUMNS:
            raise UserError(f"{sheet.name} is over the limit of {MAX_COLUMNS:,} columns. Split it.")
        return cls(sheet, number, tuple(map(cells.text, names)))

    @property
    def name(self) -> str:
        return self.sheet.name

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return tuple(map(cells.keyword, self.header))

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.header):
            positions.setdefault(_column_key(name), []).append(position)
        return positions

    @cached_property
    def position(self) -> Callable[[str], int | None]:
        """Finds a column by its name, once for all the rows."""
        return cache(partial(_position, self.name, self._positions))

    def __contains__(self, column: str) -> bool:
        return _column_key(column) in self._positions

    def records(self) -> Iterator[Record]:
        """The rows under the header, each as wide as the header, with their cells as they were written."""
        width = len(self.header)
        named = max(position for position, name in enumerate(self.header) if name) + 1
        count = 0
        for number, row in self.sheet.records():
            if number <= self.header_number or (not count and _is_underline(row)):
                continue
            if len(row) == 1 and row[0].startswith("```"):  # The end of a table pasted from a chat.
                continue
            if len(row) > named and any(map(str.strip, row[named:])):
                raise UserError(
                    f"{self.name}, row {number}: there are more cells than column names. "
                    "Name the last column, or put quotation marks around text that holds the separator."
                )
            count += 1
            if count * width > self.sheet.max_cells:
                raise UserError(f"{self.name} is over the limit of {self.sheet.max_cells:,} cells. Split it.")
            yield number, row if len(row) == width else (row + [""] * width)[:width]
        if not count:
            raise UserError(f"{self.name} has column names but no rows under them.")

    def row(self, index: int) -> Row:
        return next(islice(self.rows(), index, None))

    def rows(self) -> Iterator[Row]:
        return (Row(self, number, row) for number, row in self.records())


@dataclass(frozen=True, slots=True)
class Row:
    table: Table
    number: int
    cells: list[str]

    def __getitem__(self, column: str) -> str:
        """The cell's text; empty if the table has no such column."""
        position = self.table.position(column)
        return "" if position is None else cells.text(self.cells[position])

    def filled(self, column: str) -> str:
        if value := self[column]:
            return value
        raise self.error(column, "the cell is empty. Fill it in, or remove the row.")

    def error(self, column: str, problem: str) -> UserError:
        return UserError(f"{self.table.name}, row {self.number}, {cells.quoted(column)}: {problem}")


def refuse_thousands(values: Iterable[str], error: Callable[[str, str], UserError]) -> None:
    """Refuses a number such as 1,234 or 1.234, unless the others show it to be a decimal."""
    numbers = [value for value in values if cells.NUMBER.fullmatch(value)]
    commas, points = ([value for value in numbers if sign in value] for sign in ",.")
    for signed, suspect in (commas, True), (points, bool(commas)):
        if signed and suspect and all(map(cells.THOUSANDS.fullmatch, signed)):
            raise error(
                signed[0],
                f"{cells.quoted(signed[0])} could be thousands or a decimal. "
                "Write numbers without thousands separators.",
            )


def _is_underline(row: list[str]) -> bool:
    """Single dashes are left alone: in a table of marks they are answers left blank."""
    return cells.is_rule(row) and any(len(cell.strip()) > 1 for cell in row)


def find_table(sheets: Sequence[Sheet], is_header: Callable[[Table], bool]) -> Table | None:
    """The table under the first row that passes for a header, below any title, on whichever sheet has one."""
    found = []
    for sheet in sheets:
        for number, row in sheet.head:
            # A wide row of marks repeats a few texts, and each is looked at once.
            if is_header(Table.under(sheet, (number, list(dict.fromkeys(row))))):
                found.append(Table.under(sheet, (number, row)))
                break
    return only_table(found) if found else None


def only_table(tables: Sequence[Table]) -> Table:
    if len(tables) > 1:
        raise UserError(f"{tables[0].name} and {tables[1].name} both hold such a table. Keep one sheet.")
    return tables[0]


def table_with(sheets: Sequence[Sheet], required: Sequence[str]) -> Table:
    if table := find_table(sheets, lambda table: all(column in table for column in required)):
        return table
    candidates = (Table.under(sheet, record) for sheet in sheets for record in sheet.head)
    nearest = max(candidates, key=lambda table: sum(column in table for column in required))
    missing = ", ".join(f'"{column}"' for column in required if column not in nearest)
    raise UserError(f"{nearest.name} has no column {missing}. Its header must name: {', '.join(required)}.")


def read_table(source: Source, required: Sequence[str]) -> Table:
    """Reads CSV, XLSX or ODS. Every cell is text, so ``11.1`` is not ``11.10`` and ``NULL`` is a word."""
    return table_with(read_sheets(load(source)), required)
