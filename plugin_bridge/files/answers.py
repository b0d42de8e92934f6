"""Written answers with their keys and the teacher's marks, from plain tables or from Moodle's downloads."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nlp_service import Key
from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.downloads import join
from plugin_bridge.files.keys import COLUMNS, grader_key, table_keys
from plugin_bridge.files.moodle_reports import RESPONSE, Report, find_report
from plugin_bridge.files.moodle_text import comparable, lists_attachments
from plugin_bridge.files.moodle_xml import is_xml, read_bank
from plugin_bridge.files.sheets import read_sheets
from plugin_bridge.files.sources import Source, load
from plugin_bridge.files.tables import Row, Table, read_table, table_with
from plugin_bridge.quiz import Item, Quiz, State

ANSWER_COLUMNS = "question_id", "answer_id", "answer"


@dataclass(frozen=True, slots=True)
class WrittenAnswer:
    question_id: str
    id: str
    text: str
    score: float | None = None  # The teacher's.
    has_attachment: bool = False


@dataclass(frozen=True)
class Scripts:
    """``marked`` answers have a teacher's score. ``keyless`` questions had to be left out."""

    keys: dict[str, Key]
    answers: list[WrittenAnswer]
    marked: list[WrittenAnswer]
    keyless: list[str]


def read_scripts(
    answer_sources: Sequence[Source],
    question_sources: Sequence[Source],
    marked_sources: Sequence[Source] = (),
) -> Scripts:
    """Moodle's Grades report gives the teacher's marks, whether it is among the answers or the marked."""
    keys, bank = _read_questions(question_sources)
    reports: list[Report] = []
    answer_tables = _read_tables(answer_sources, reports)
    marked_tables = _read_tables(marked_sources, reports, "score")
    answers: list[WrittenAnswer] = []
    keyless: list[str] = []
    if reports:
        if not any(report.columns(RESPONSE) for report in reports):
            raise UserError(
                f"{reports[0].table.name} has marks but no answers. Give the Responses report too."
            )
        keys, answers, keyless = _from_quiz(join(reports, bank), keys)
    else:
        keys |= _bank_keys(bank, keys)
    marked = [answer for answer in answers if answer.score is not None]
    ids = _spellings(keys)
    for table in answer_tables:
        for row in table.rows():
            answers.append(answer := _answer(row, ids))
            if answer.question_id not in keys:
                raise row.error(
                    "question_id",
                    f"{cells.quoted(answer.question_id)} has no key. Add it to the questions, under this id.",
                )
    for table in marked_tables:
        scored = (row for row in table.rows() if cells.keyword(row["score"]) not in cells.BLANK)
        found = [_answer(row, ids, _score(row)) for row in scored]
        if not any(answer.question_id in keys for answer in found):
            raise UserError(
                f"{table.name} has no score for any of the questions. Check its question_id column."
            )
        marked += [answer for answer in found if answer.question_id in keys]
        keyless += map(cells.quoted, sorted({answer.question_id for answer in found} - keys.keys()))
    return Scripts(keys, answers, marked, keyless)


def _read_questions(sources: Sequence[Source]) -> tuple[dict[str, Key], list[Item]]:
    keys: dict[str, Key] = {}
    bank: list[Item] = []
    for file in map(load, sources):
        if is_xml(file):
            bank += read_bank(file)
            continue
        for question_id, key in table_keys(read_table(file, COLUMNS)).items():
            if keys.setdefault(question_id, key) != key:
                raise UserError(
                    f"{file.name}: {cells.quoted(question_id)} has a key in another file too. Keep one."
                )
    return keys, bank


def _read_tables(sources: Sequence[Source], reports: list[Report], *more_columns: str) -> list[Table]:
    """The plain tables. Moodle's reports are added to ``reports`` instead."""
    tables = []
    for sheets in map(read_sheets, map(load, sources)):
        if report := find_report(sheets):
            reports.append(report)
        else:
            tables.append(table_with(sheets, (*ANSWER_COLUMNS, *more_columns)))
    return tables


def _bank_keys(bank: Sequence[Item], overriding: dict[str, Key]) -> dict[str, Key]:
    keys: dict[str, Key] = {}
    for item in bank:
        if (
            item.grader_info
            and item.id not in overriding
            and keys.setdefault(item.id, key := grader_key(item)) != key
        ):
            raise UserError(
                f"Two essays in the XML are called {cells.quoted(item.id)}. Give each an ID number."
            )
    return keys


def _from_quiz(quiz: Quiz, table: dict[str, Key]) -> tuple[dict[str, Key], list[WrittenAnswer], list[str]]:
    keys, answers, keyless = {}, [], []
    for column, item in enumerate(quiz.items):
        if item.question_type not in ("essay", ""):
            continue
        if key := _find_key(item, table):
            keys[item.id] = key
            answers += [_essay(quiz, row, column) for row in np.flatnonzero(quiz.states[:, column]).tolist()]
        elif item.question_type == "essay":
            keyless.append(f"{item.id} {cells.quoted(item.text)}" if item.text else item.id)
    if not keys and quiz.items[0].text:
        raise UserError(
            f'No question in {quiz.name} has a key. Fill in "Information for graders", '
            "or give a table of questions with the same texts."
        )
    if not keys:
        raise UserError(
            f"No question in {quiz.name} has a key. "
            'Download the Responses report with "question text" ticked under "Display options".'
        )
    return keys, answers, keyless


def _essay(quiz: Quiz, row: int, column: int) -> WrittenAnswer:
    state, text = quiz.states[row, column], quiz.texts.get((row, column), "")
    return WrittenAnswer(
        quiz.items[column].id,
        quiz.attempts[row].id,
        text,
        round(max(float(quiz.fractions[row, column]), 0), 4) if state == State.ANSWERED else None,
        # An answer that awaits a mark yet prints as nothing is a picture or a recording.
        has_attachment=lists_attachments(text) if text else bool(state == State.NOT_MARKED),
    )


def _find_key(item: Item, table: dict[str, Key]) -> Key | None:
    """By id, then by text, then the XML's. A bare number is an id only if the report prints no text."""
    for question_id in (item.id, item.id_number, "" if item.text else item.id.removeprefix("Q")):
        if question_id in table:
            return table[question_id]
    matches = {
        key for key in table.values() if item.text and comparable(key.question) == comparable(item.text)
    }
    if len(matches) > 1:
        raise UserError(
            f"Two keys have the question {cells.quoted(item.text)}. Give the right one the id {item.id}."
        )
    return matches.pop() if matches else grader_key(item) if item.grader_info else None


def _spellings(ids: Collection[str]) -> dict[str, str]:
    """Each id under its keyword, so that letter case does not matter, unless two ids differ only in that."""
    counts = Counter(map(cells.keyword, ids))
    return {cells.keyword(id): id for id in ids if counts[cells.keyword(id)] == 1}


def _answer(row: Row, ids: Mapping[str, str], score: float | None = None) -> WrittenAnswer:
    written = row.filled("question_id")
    return WrittenAnswer(
        ids.get(cells.keyword(written), written), row.filled("answer_id"), row["answer"], score
    )


def _score(row: Row) -> float:
    score = cells.number(row["score"])
    if score is None or not 0 <= score <= 1:
        raise row.error(
            "score",
            f"{cells.quoted(row['score'])} is not a score from 0 to 1. "
            "Divide marks by the question's maximum.",
        )
    return score
