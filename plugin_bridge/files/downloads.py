"""Joins whatever a teacher downloaded from Moodle (Grades, Responses, Moodle XML) into one quiz."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.matrix import read_matrix
from plugin_bridge.files.moodle_marks import SlotMarks, read_marks
from plugin_bridge.files.moodle_questions import (
    Question,
    describe,
    find_option,
    find_questions,
    index_bank,
    match_bank,
)
from plugin_bridge.files.moodle_reports import MARK, QUESTION, RESPONSE, Report, find_report
from plugin_bridge.files.moodle_xml import is_xml, read_bank
from plugin_bridge.files.sheets import MAX_CELLS, read_sheets
from plugin_bridge.files.sources import Source, load
from plugin_bridge.quiz import NO_CHOICE, Item, Quiz, State


def read_downloads(sources: Sequence[Source]) -> Quiz:
    """Reads Moodle's downloads, in any order, or one plain table of marks."""
    reports: list[Report] = []
    bank: list[Item] = []
    for file in map(load, sources):
        if is_xml(file):
            bank += read_bank(file)
        elif report := find_report(sheets := read_sheets(file)):
            reports.append(report)
        elif len(sources) == 1:
            return read_matrix(sheets, PurePath(file.name).stem)
        else:
            raise UserError(
                f"{file.name} is not Moodle's Grades or Responses report in English or Russian, "
                "nor Moodle XML. A plain table of marks goes alone."
            )
    return join(reports, bank)


def join(reports: Sequence[Report], bank: Sequence[Item]) -> Quiz:
    grades = _one([report for report in reports if report.columns(MARK)])
    responses = _one([report for report in reports if not report.columns(MARK)])
    if bank and not (responses and responses.columns(QUESTION)):
        raise UserError(
            "The XML's questions can be matched to answers only by their text. "
            'Download the Responses report with "question text" ticked under "Display options".'
        )
    leading = grades or responses
    if leading is None:
        raise UserError("There is nothing to read. Give the quiz's Grades or Responses report.")
    marks = read_marks(grades) if grades else {}
    if grades and not marks:
        raise UserError(f"{grades.table.name}: every question is worth 0. Give the quiz a maximum grade.")
    name = PurePath(leading.table.name.partition(', sheet "')[0]).stem
    if responses:
        quiz = _with_responses(name, _aligned(responses, grades) if grades else responses, marks, bank)
    else:
        quiz = Quiz(
            name,
            tuple(Item(f"Q{slot}", f"Q{slot}", max_mark=column.max_mark) for slot, column in marks.items()),
            leading.attempts,
            np.column_stack([column.states for column in marks.values()]),
            np.column_stack([column.fractions for column in marks.values()]),
        )
    # Only the Grades report tells what share of it each question is worth.
    return replace(quiz, max_grade=grades.max_grade() if grades else None)


def _one(reports: list[Report]) -> Report | None:
    if len(reports) > 1:
        raise UserError(
            f"{reports[0].table.name} and {reports[1].table.name} are the same kind of report. Give one."
        )
    return reports[0] if reports else None


def _aligned(responses: Report, grades: Report) -> Report:
    """The Responses report in the order of the Grades report, joined by student and start time."""
    if grades.columns(MARK).keys() != responses.columns(RESPONSE).keys():
        raise UserError(
            f"{grades.table.name} and {responses.table.name} have different questions. "
            "Download both reports of the same quiz."
        )
    for report, other in (grades, responses), (responses, grades):
        known = {attempt.id for attempt in other.attempts}
        for attempt, row in zip(report.attempts, report.rows, strict=True):
            if attempt.id not in known:
                raise UserError(
                    f"{report.table.name}, row {row.number}: the attempt {cells.quoted(attempt.id)} "
                    f"is not in {other.table.name}. "
                    "Download both reports one after the other, with the same options."
                )
    rows = {attempt.id: row for attempt, row in zip(responses.attempts, responses.rows, strict=True)}
    return Report(responses.table, grades.attempts, tuple(rows[attempt.id] for attempt in grades.attempts))


def _with_responses(name: str, responses: Report, marks: dict[int, SlotMarks], bank: Sequence[Item]) -> Quiz:
    questions = [
        question
        for question in find_questions(responses)
        if not marks or marks.keys() >= question.answers.keys()
    ]
    shape = len(responses.attempts), len(questions)
    if shape[0] * shape[1] > MAX_CELLS:
        raise UserError(
            f"{responses.table.name} is over the limit of {MAX_CELLS:,} attempts × questions. Split it."
        )
    index = index_bank(bank)
    banked = [match_bank(question, index) for question in questions]
    if bank and not any(banked):
        raise UserError(f"No question in the XML is in {responses.table.name}. Export this quiz's questions.")

    states = np.zeros(shape, np.uint8)
    fractions = np.full(shape, np.nan, np.float32)
    choices = np.full(shape, NO_CHOICE, np.int16)
    slots = np.zeros(shape, np.int16)
    items = []
    texts: dict[tuple[int, int], str] = {}
    for column, question in enumerate(questions):
        earned: dict[str, set[float]] = defaultdict(set)
        for slot, answers in question.answers.items():
            rows, given = np.fromiter(answers, np.intp), np.array(list(answers.values()), object)
            slots[rows, column] = slot
            if not marks:
                states[rows, column] = np.where(given == "", State.UNANSWERED, State.NOT_MARKED)
                continue
            states[rows, column], fractions[rows, column] = (
                marks[slot].states[rows],
                marks[slot].fractions[rows],
            )
            is_marked = (given != "") & (states[rows, column] == State.ANSWERED)
            for answer, fraction in set(
                zip(given[is_marked], fractions[rows[is_marked], column].tolist(), strict=True)
            ):
                earned[answer].add(fraction)
        item = describe(
            question, banked[column], earned, bool(marks) and State.NOT_MARKED in states[:, column]
        )
        items.append(replace(item, max_mark=_worth(question, marks)) if marks else item)
        found = {answer: find_option(item.options, answer) for answer in question.given if item.options}
        chosen = {answer: option for answer, option in found.items() if option is not None}
        for answers in question.answers.values():
            if item.options:
                choices[list(answers), column] = [
                    chosen.get(answer, NO_CHOICE) for answer in answers.values()
                ]
            if item.question_type in ("essay", ""):
                texts |= {(row, column): answer for row, answer in answers.items() if answer}
    fractions[states == State.UNANSWERED] = 0
    any_choices = choices if (choices != NO_CHOICE).any() else None
    return Quiz(
        name, tuple(items), responses.attempts, states, fractions, any_choices, texts=texts, slots=slots
    )


def _worth(question: Question, marks: dict[int, SlotMarks]) -> float:
    """The mean over the places at which students met it."""
    total = sum(marks[slot].max_mark * len(answers) for slot, answers in question.answers.items())
    return round(total / question.responses, 7)
