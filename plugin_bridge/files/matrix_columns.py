"""Which columns of a plain table say who the person is, and which are notes, judged by its first rows."""

import re
from collections.abc import Container
from dataclasses import dataclass

from plugin_bridge.files import cells
from plugin_bridge.files.tables import Table

ID = re.compile(
    r"((person|student|user|examinee|candidate|respondent|subject) ?)?(id|code|id number)"
    r"|(student|roll) (no|number)|e-?mail( address)?|username|login"
    r"|код|логин|(электронная )?почта|адрес электронной почты"
)
NAME = re.compile(
    r"person|student|user|examinee|candidate|respondent|((student|full|first|last) ?)?name|surname"
    r"|фио|ф\.и\.о|имя|фамилия|отчество|студент|ученик|участник"
)
NUMBERING = re.compile(r"#|no( п/п)?|номер|unnamed: 0")  # № folds to "no".
NOTE = re.compile(
    r"notes?|comments?|remarks?|group|class|cohort|variant|gender|sex|age|date|timestamp"
    r"|примечани[ея]|комментари[йи]|группа|класс|вариант|пол|возраст|дата"
)


@dataclass(frozen=True)
class Columns:
    """Positions in the header."""

    items: list[int]
    ids: list[int]
    notes: list[int]


def sort_columns(table: Table, known_items: Container[str]) -> Columns:
    rows = [
        row for number, row in table.sheet.head if number > table.header_number and not cells.is_rule(row)
    ]
    columns = [
        [row[position].strip() for row in rows if position < len(row) and row[position].strip()]
        for position in range(len(table.header))
    ]
    unknown = {position: name for position, name in enumerate(table.keywords) if name not in known_items}
    notes = [position for position, name in unknown.items() if NOTE.fullmatch(name)]
    names = {position: name for position, name in unknown.items() if not _repeats_numbers(columns[position])}
    ids, named, numbering = (
        [position for position, name in names.items() if kind.fullmatch(name)]
        for kind in (ID, NAME, NUMBERING)
    )
    leading: list[int] = []
    for position, values in enumerate(columns):
        if position in ids + named + numbering + notes or not (values or table.header[position]):
            continue
        if position in names and _counts_rows(values):
            numbering.append(position)
        elif position in names and (
            not table.header[position] or _are_labels(values, not (ids or named or numbering or leading))
        ):
            leading.append(position)
        else:
            break
    others = {*ids, *named, *numbering, *leading, *notes}
    items = [position for position in range(len(columns)) if position not in others]
    return Columns(items, ids[:1] or named or leading or numbering[:1], notes)


def _repeats_numbers(values: list[str]) -> bool:
    """Such a column is an item, even one called "Code" or "Name"."""
    distinct = set(values)
    return 0 < 2 * len(distinct) <= len(values) and all(cells.number(value) is not None for value in distinct)


def _counts_rows(values: list[str]) -> bool:
    return len(values) >= 6 and values == [str(number) for number in range(1, len(values) + 1)]


def _are_labels(values: list[str], may_be_numbers: bool) -> bool:
    words = [value for value in values if cells.keyword(value) not in cells.BLANK | cells.NOT_MARKED]
    numbers = [number for value in words if (number := cells.number(value)) is not None]
    if 2 * len(numbers) < len(words):
        return not cells.TRUTH.keys() >= set(map(cells.keyword, words))
    # Marks repeat, and are small.
    distinct = all(map(str.isdecimal, values)) and len(set(values)) == len(values)
    return may_be_numbers and distinct and (len(values) >= 20 or max(numbers, default=0) > 100)
