"""Times in Moodle's reports: in English and Russian, and as a spreadsheet saves them again."""

import calendar
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache

from dateutil.parser import parser, parserinfo

from plugin_bridge.files import cells
from plugin_bridge.files.tables import Row

RUSSIAN_MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d\d")
CLOCK = re.compile(r"(?<= )\d\d?:\d\d(:\d\d)?\s*([ap]m)?$", re.IGNORECASE)


class _Words(parserinfo):
    JUMP = [*parserinfo.JUMP, "г"]  # noqa: RUF012
    MONTHS = [  # noqa: RUF012
        (english[0], english[-1], russian)
        for english, russian in zip(parserinfo.MONTHS, RUSSIAN_MONTHS.split(), strict=True)
    ]


def read_times(rows: Sequence[Row], column: str) -> list[datetime]:
    """A column's times, to the minute, which is all that Moodle prints."""
    written = [row[column] for row in rows]
    day_first = _day_comes_first(rows, column, written)
    parse = parser(_Words()).parse

    @cache
    def read(text: str) -> datetime:
        return parse(text, datetime.min, True, dayfirst=day_first and bool(NUMERIC_DATE.match(text)))

    times: dict[str, datetime] = {}
    for row, text in zip(rows, written, strict=True):
        if text in times:
            continue
        # Parsing is slow, and days and times of day repeat far more often than the two together.
        clock = CLOCK.search(text[:100])
        try:
            time = read(text[: clock.start() if clock else 100])
            if clock:
                time = datetime.combine(time, read(clock[0]).time())
        except ValueError, ArithmeticError, calendar.IllegalMonthError:
            time = datetime.min
        if time.year == datetime.min.year:
            raise row.error(column, f"{cells.quoted(text)} is not a date. Use the file as Moodle gave it.")
        times[text] = time.replace(second=0, microsecond=0)
    return [times[text] for text in written]


def _day_comes_first(rows: Sequence[Row], column: str, written: list[str]) -> bool:
    dates = [(row, date) for row, date in zip(rows, map(NUMERIC_DATE.match, written), strict=True) if date]
    if any(date[2] == "." or int(date[1]) > 12 for _, date in dates):
        return True
    if not any(int(date[3]) > 12 for _, date in dates):
        for row, date in dates:
            if int(date[1]) != int(date[3]):
                raise row.error(
                    column,
                    f"{cells.quoted(row[column])} could have the day or the month first. "
                    "Use the file as Moodle gave it, or save it as XLSX.",
                )
    return False
