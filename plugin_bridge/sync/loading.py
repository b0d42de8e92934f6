"""Stored quizzes in the one shape that analysis and downloads take."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import batched

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from plugin_bridge.database.tables import AttemptRow, ItemRow, QuizRow
from plugin_bridge.marks.overview import standing_marks
from plugin_bridge.marks.teacher import Teacher, among, get
from plugin_bridge.quiz import Attempt, Item, Quiz, State
from plugin_bridge.sync import responses

PAGE = 200
# Some 220 MB of matrices. A larger pool is fitted to the latest attempts of each quiz.
MOST_POOLED_CELLS = 20_000_000
IN_ORDER = AttemptRow.number, AttemptRow.started, AttemptRow.id


def load_quiz(session: Session, quiz_id: int, students: frozenset[str] | None = None) -> Quiz:
    """All finished attempts. An upload's essays carry the marks that stand; Moodle's, those written."""
    quiz = get(session, QuizRow, quiz_id)
    columns = AttemptRow.source_id, AttemptRow.person, AttemptRow.started, AttemptRow.finished
    attempts = session.execute(
        select(AttemptRow.id, *columns, AttemptRow.name, AttemptRow.email)
        .where(AttemptRow.quiz_id == quiz_id, among(students))
        .order_by(*IN_ORDER)
    ).all()
    items = _items(session, ItemRow.quiz_id == quiz_id)
    pages = _pages(session, [row.id for row in attempts])
    loaded = responses.as_quiz(items, [Attempt(*row[1:]) for row in attempts], pages)
    if not quiz.moodle_id:
        _fill_in(loaded, standing_marks(session, Teacher("", students=students), quiz_id))
    return replace(loaded, name=quiz.name, max_grade=quiz.max_grade)


def load_pool(session: Session, quiz_ids: Sequence[int]) -> Quiz:
    """Moodle quizzes as one, with a column for each bank question and a row for each first attempt.

    A student who sat two of them is two rows, since ability changes between quizzes.
    """
    items = _items(session, ItemRow.quiz_id.in_(quiz_ids))
    turn = func.row_number().over(partition_by=AttemptRow.person, order_by=IN_ORDER).label("turn")
    chosen: list[tuple[int, str]] = []
    for quiz_id in quiz_ids:
        turns = select(AttemptRow.id, AttemptRow.source_id, turn).filter_by(quiz_id=quiz_id).subquery()
        firsts = select(turns.c.id, turns.c.source_id).where(turns.c.turn == 1).order_by(turns.c.id.desc())
        share = max(MOST_POOLED_CELLS // (len(items) * len(quiz_ids)), 1)
        chosen += [(row.id, row.source_id) for row in session.execute(firsts.limit(share))]
    attempts = [Attempt(source_id, source_id) for _, source_id in chosen]
    return responses.as_quiz(items, attempts, _pages(session, [row_id for row_id, _ in chosen]))


def _items(session: Session, chosen: ColumnElement[bool]) -> list[Item]:
    rows = select(ItemRow).where(chosen, ItemRow.presented).order_by(ItemRow.quiz_id, ItemRow.position)
    items = {
        row.source_id: Item(
            row.source_id,
            row.name,
            row.text,
            row.question_type,
            row.max_mark,
            tuple(row.options),
            row.right_option,
            row.grader_info,
            row.id_number,
        )
        for row in session.scalars(rows)
    }
    return list(items.values())


def _pages(session: Session, attempt_ids: Sequence[int]) -> Iterator[list[tuple[int, responses.Stored]]]:
    positions = {attempt_id: position for position, attempt_id in enumerate(attempt_ids)}
    for page in batched(attempt_ids, PAGE, strict=False):
        rows = session.execute(select(AttemptRow.id, AttemptRow.responses).where(AttemptRow.id.in_(page)))
        yield [(positions[attempt_id], stored) for attempt_id, stored in rows]


def _fill_in(quiz: Quiz, marks: Mapping[tuple[str, str], float]) -> None:
    rows = {attempt.id: row for row, attempt in enumerate(quiz.attempts)}
    columns = {item.id: column for column, item in enumerate(quiz.items)}
    cells = [rows[attempt] for attempt, _ in marks], [columns[item] for _, item in marks]
    quiz.states[cells], quiz.fractions[cells] = State.ANSWERED, list(marks.values())
