"""What a cell holds, as people and spreadsheets write it."""

import re
import unicodedata
from collections.abc import Iterable
from textwrap import shorten

NUMBER = re.compile(r"[+-]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:e-\d{1,3}|e\+?0?\d)?", re.ASCII)
THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# Thousands that cannot be decimals: 1 234, 1,234.5 and 1.234,5.
GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:( )\d{3})+(?:[.,]\d+)?|(?:(,)\d{3})+\.\d+|(?:(\.)\d{3})+,\d+)")
# Moodle, and Quizmetry, put an apostrophe before whatever a spreadsheet would run as a formula.
FORMULA = re.compile(r"'*\s*[=+\-@]")
RULE = re.compile(r"[\s\-–—−=_:]+")
MISSING = {"", "na", "n/a", "nan"}
DASHES = {"-", "–", "—", "−"}
BLANK = MISSING | DASHES
TRUTH = {"true": 1.0, "false": 0.0, "истина": 1.0, "ложь": 0.0}  # As spreadsheets print it.
PLAINER = str.maketrans("ё_‘’“”", "е ''\"\"")
NOT_MARKED = {"requires grading", "not yet graded", "требуется оценивание", "еще не оценено"}


def text(cell: str) -> str:
    if cell.isascii() and cell.isalnum():
        return cell
    plain = cell.replace("\0", "").replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    cell = unicodedata.normalize("NFC", plain.strip())
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def keyword(cell: str) -> str:
    """A name or a fixed word, whatever its case, spacing and quotes: ``Question ID`` is ``question_id``."""
    folded = unicodedata.normalize("NFKC", cell).casefold().translate(PLAINER)
    return " ".join(folded.split()).rstrip(".:")


def number(cell: str) -> float | None:
    """A number with a decimal point or comma, or a percentage. None if the cell holds anything else."""
    spelled = keyword(cell).replace("−", "-").replace("–", "-").removeprefix("'")
    digits = spelled.removesuffix("%").rstrip()
    scale = 1 if digits == spelled else 100
    if grouped := GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1] or grouped[2] or grouped[3], "")
    return float(digits.replace(",", ".")) / scale if NUMBER.fullmatch(digits) else None


def is_rule(row: Iterable[str]) -> bool:
    """Whether a row is only a line of dashes, such as people type under a header."""
    return bool(RULE.fullmatch("".join(row)))


def plain_number(cell: str) -> str:
    """A number in one spelling, since a spreadsheet saves 2.0 as 2 and 0.5 as 0,5. Other text is kept."""
    value = number(cell)
    return cell if value is None else f"{value:.15g}"


def quoted(cell: str) -> str:
    """A cell as an error message shows it: short, and with nothing that a terminal would obey."""
    visible = "".join(character if character.isprintable() else " " for character in cell[:200])
    return f'"{visible if len(visible) <= 60 else shorten(visible, 60, placeholder="…")}"'


def listed(names: Iterable[str], most: int = 5) -> str:
    """The first few distinct names, quoted, and how many more there are."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(map(quoted, distinct[:most])) + more
