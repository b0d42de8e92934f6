"""The questions file: how each question is marked."""

from collections.abc import Sequence
from typing import cast

from nlp_service import Key, NlpError, Reference
from nlp_service.records import Kind
from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.tables import Row, Table
from plugin_bridge.quiz import Item

COLUMNS = "question_id", "question", "reference"


def table_keys(table: Table) -> dict[str, Key]:
    """A row per reference. The question and ``needed`` may be written on only one of a question's rows."""
    grouped: dict[str, list[Row]] = {}
    for row in table.rows():
        grouped.setdefault(row.filled("question_id"), []).append(row)
    return {question_id: _key(rows) for question_id, rows in grouped.items()}


def grader_key(item: Item) -> Key:
    """An essay's "Information for graders", as its one right answer."""
    try:
        return Key(item.text, (Reference(item.grader_info),))
    except NlpError as error:
        raise UserError(f"Question {cells.quoted(item.name)}: {error}") from None


def _key(rows: Sequence[Row]) -> Key:
    references = tuple(map(_reference, rows))
    needed = _agreed(rows, "needed")
    count = cells.number(needed["needed"])
    if needed["needed"] and not (count and count.is_integer()):
        raise needed.error(
            "needed", f"{cells.quoted(needed['needed'])} is not a count. Use a whole number from 1."
        )
    try:
        return Key(_agreed(rows, "question")["question"], references, int(count) if count else None)
    except NlpError as error:
        raise rows[0].error("question_id", str(error)) from None


def _agreed(rows: Sequence[Row], column: str) -> Row:
    """The first row that fills the column, provided that no other fills it differently."""
    first = next((row for row in rows if row[column]), rows[0])
    for row in rows:
        if row[column] and cells.keyword(row[column]) != cells.keyword(first[column]):
            raise row.error(
                column,
                f"it differs from row {first.number}, which has the same question_id. "
                "Make the two agree, or the ids differ "
                "(a spreadsheet turns 1.10 into 1.1 unless the column is text).",
            )
    return first


def _reference(row: Row) -> Reference:
    kind = cells.keyword(row["kind"]) or "answer"
    if kind not in ("answer", "point", "wrong"):
        raise row.error("kind", f"{cells.quoted(row['kind'])} is not a kind. Use answer, point or wrong.")
    weight = cells.number(row["weight"] or "1")
    if weight is None or weight <= 0:
        raise row.error("weight", f"{cells.quoted(row['weight'])} is not a weight. Use a number above 0.")
    return Reference(row.filled("reference"), cast(Kind, kind), weight)
