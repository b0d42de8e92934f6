"""A quiz's Grades and Responses reports as Moodle downloads them, in English or Russian."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.moodle_dates import read_times
from plugin_bridge.files.sheets import Sheet
from plugin_bridge.files.tables import Row, Table, find_table
from plugin_bridge.quiz import Attempt

LAST_NAME = "Last name", "Surname", "Фамилия"
FIRST_NAME = "First name", "Имя"
EMAIL = "Email address", "Адрес электронной почты"
ACCOUNT = "Username", "Логин", "ID number", "Индивидуальный номер"
STARTED = "Started", "Started on", "Тест начат"
COMPLETED = "Completed", "Завершено"
STATISTICS = {"Random guess score", "Балл случайного угадывания"}  # Only that report has this column.

GRADE = re.compile(r"(?:grade|оценка) ?/ ?(\d{1,9}(?:[.,]\d+)?)", re.ASCII)
MARK = re.compile(r"[qв]\. ?(\d{1,4}) ?/ ?(\d{1,9}(?:[.,]\d+)?)", re.ASCII)
RESPONSE = re.compile(r"(?:response|ответ) (\d{1,4})")
QUESTION = re.compile(r"(?:question|вопрос) (\d{1,4})")
RIGHT_ANSWER = re.compile(r"(?:right answer|правильный ответ):? (\d{1,4})")


@dataclass(frozen=True)
class Report:
    """A report's finished attempts, in the file's order, and their rows."""

    table: Table
    attempts: tuple[Attempt, ...]
    rows: tuple[Row, ...]

    def columns(self, kind: re.Pattern[str]) -> dict[int, str]:
        """The names of the columns of one kind, by question number."""
        return dict(sorted((int(match[1]), name) for name, match in _matches(self.table, kind)))

    def texts(self, column: str | None) -> list[str]:
        """A column's cells; all empty if the report leaves the column out."""
        return _texts(self.rows, column)

    def max_marks(self) -> dict[int, float]:
        marks = {int(match[1]): float(match[2].replace(",", ".")) for _, match in _matches(self.table, MARK)}
        return dict(sorted(marks.items()))

    def max_grade(self) -> float | None:
        return next((cells.number(match[1]) for _, match in _matches(self.table, GRADE)), None)


def find_report(sheets: Sequence[Sheet]) -> Report | None:
    for sheet in sheets:
        if not STATISTICS.isdisjoint(cell for _, row in sheet.head for cell in row):
            raise UserError(
                f"{sheet.name} is Moodle's Statistics report, which has no student's answers. "
                "Download the Grades or Responses report, under the quiz's Results."
            )
    table = find_table(
        sheets,
        lambda table: bool(_matches(table, MARK) or (_column(table, STARTED) and _matches(table, RESPONSE))),
    )
    return _read_report(table) if table else None


def _matches(table: Table, kind: re.Pattern[str]) -> list[tuple[str, re.Match[str]]]:
    matches = map(kind.fullmatch, table.keywords)
    return [(name, match) for name, match in zip(table.header, matches, strict=True) if match]


def _texts(rows: Sequence[Row], column: str | None) -> list[str]:
    if column is None or (position := rows[0].table.position(column)) is None:
        return [""] * len(rows)
    return list(map(cache(cells.text), [row.cells[position] for row in rows]))


def _column(table: Table, names: Sequence[str]) -> str | None:
    return next((name for name in names if name in table), None)


def _read_report(table: Table) -> Report:
    started, completed = _column(table, STARTED), _column(table, COMPLETED)
    if not started or not completed:
        raise UserError(
            f'{table.name} lacks the "Started" or the "Completed" column. '
            "Download the report again, in English or Russian, and keep all its columns."
        )
    # No time of completion: in progress, never submitted, no attempt, or the closing row of averages.
    rows = [row for row in table.rows() if not cells.RULE.fullmatch(row[completed] or "-")]
    if not rows:
        raise UserError(
            f"{table.name} has no finished attempts. Download it again once students have finished."
        )
    return Report(table, _attempts(rows, read_times(rows, started), read_times(rows, completed)), tuple(rows))


def _attempts(rows: Sequence[Row], starts: list[datetime], finishes: list[datetime]) -> tuple[Attempt, ...]:
    table = rows[0].table
    who = (_texts(rows, _column(table, names)) for names in (FIRST_NAME, LAST_NAME, EMAIL, ACCOUNT))
    attempts = []
    seen: dict[str, Row] = {}
    for row, start, finish, first, last, email, username in zip(rows, starts, finishes, *who, strict=True):
        name, account = f"{first} {last}".strip(), email.lower() or username
        if not (person := account or name):
            raise UserError(
                f"{table.name}, row {row.number} names no student. Keep the name and address columns."
            )
        attempt_id = f"{person} {start.isoformat(' ', 'minutes')}"
        if account and finish == start:  # Over within the minute, so a retry can have the same start.
            attempt_id += f"–{finish:%H:%M}"
        if (twin := seen.setdefault(attempt_id, row)) is not row:
            raise UserError(
                f"{table.name}, rows {twin.number} and {row.number}: both are {cells.quoted(person)} "
                "starting in the same minute, so they cannot be told apart. "
                "Remove one, or download the report with e-mail addresses."
            )
        attempts.append(Attempt(attempt_id, person, start, finish, name, email))
    return tuple(attempts)
