"""What a teacher sees of a quiz: its questions with their progress, its answers and its students."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import exists, false, func, or_, select
from sqlalchemy.orm import Session

from nlp_service.records import CLOSE
from plugin_bridge.database.tables import AnswerRow, AttemptRow, CourseRow, ItemRow, KeyRow, QuizRow
from plugin_bridge.errors import NotFound
from plugin_bridge.marks.answers import (
    SAME_SCORE,
    STATE,
    UNWRITTEN,
    AnswerState,
    Query,
    Standing,
    in_state,
    select_answers,
    select_whole_answers,
)
from plugin_bridge.marks.keys import ESSAY
from plugin_bridge.marks.lessons import find_parent
from plugin_bridge.marks.teacher import Teacher, among, get

KeyState = Literal["none", "inherited", "withdrawn", "confirmed"]


@dataclass(frozen=True)
class Agreement:
    """Of the teachers' marks that followed a proposal: those that kept its score, and those within 0.2."""

    compared: int = 0
    accepted: int = 0
    close: int = 0


@dataclass(frozen=True)
class Question:
    """``unwritten`` counts the marks that are on their way to Moodle."""

    item: ItemRow
    key_state: KeyState
    counts: dict[AnswerState, int]
    total: int
    unwritten: int
    agreement: Agreement


@dataclass(frozen=True)
class Student:
    person: str
    name: str
    email: str
    attempts: int
    attempt_id: int  # Names the student in a link without saying who they are.


def quizzes(
    session: Session, *, moodle_ids: Collection[int] | None = None, owner: str | None = None
) -> list[QuizRow]:
    """The Moodle quizzes with these ids together with this owner's uploads. With neither, all quizzes."""
    query = select(QuizRow).join(CourseRow).order_by(CourseRow.name, QuizRow.name, QuizRow.id)
    if moodle_ids is not None or owner is not None:
        owned = false() if owner is None else CourseRow.owner == owner
        query = query.where(or_(QuizRow.moodle_id.in_(moodle_ids or ()), owned))
    return list(session.scalars(query))


def questions(session: Session, teacher: Teacher, quiz_id: int) -> list[Question]:
    """The quiz's essay questions."""
    gap = func.abs(Standing.score - Standing.proposed_score)
    facts = (
        select_answers(
            AnswerRow.item_id,
            STATE,
            UNWRITTEN.label("unwritten"),
            gap.label("gap"),
            students=teacher.students,
        )
        .where(ItemRow.quiz_id == get(session, QuizRow, quiz_id).id)
        .subquery()
    )
    tallies = session.execute(
        select(
            facts.c.item_id,
            facts.c.state,
            func.count().label("answers"),
            func.count().filter(facts.c.unwritten).label("unwritten"),
            func.count(facts.c.gap).label("compared"),
            func.count().filter(facts.c.gap < SAME_SCORE).label("accepted"),
            func.count().filter(facts.c.gap <= CLOSE).label("close"),
        ).group_by(facts.c.item_id, facts.c.state)
    ).all()
    essays = select(ItemRow).filter_by(quiz_id=quiz_id, question_type=ESSAY)
    found = []
    for item in session.scalars(essays.order_by(ItemRow.position, ItemRow.version, ItemRow.id)).all():
        own = {AnswerState(tally.state): tally for tally in tallies if tally.item_id == item.id}
        if not own and not item.current:
            continue
        counts = {state: own[state].answers if state in own else 0 for state in AnswerState}
        given = own.get(AnswerState.TEACHER)
        agreement = Agreement(given.compared, given.accepted, given.close) if given else Agreement()
        unwritten = sum(tally.unwritten for tally in own.values())
        found.append(
            Question(
                item, _key_state(session, item, teacher), counts, sum(counts.values()), unwritten, agreement
            )
        )
    return found


def count_answers(session: Session, quiz_id: int | None = None) -> dict[AnswerState, int]:
    """How many answers of one quiz, or of all, are in each state."""
    chosen = select_answers(STATE)
    states = (chosen if quiz_id is None else chosen.where(ItemRow.quiz_id == quiz_id)).subquery()
    counted = session.execute(select(states.c.state, func.count()).group_by(states.c.state))
    return dict.fromkeys(AnswerState, 0) | {AnswerState(state): count for state, count in counted}


def answers(
    session: Session,
    teacher: Teacher,
    item_id: int,
    state: AnswerState | None = None,
    offset: int = 0,
    limit: int = 50,
) -> list[tuple[AnswerRow, AnswerState]]:
    query = _visible(teacher).where(AnswerRow.item_id == get(session, ItemRow, item_id).id)
    if state:
        query = query.where(in_state(state))
    return _with_states(session, query.order_by(AnswerRow.id).offset(offset).limit(limit))


def answer(session: Session, teacher: Teacher, answer_id: int) -> tuple[AnswerRow, AnswerState]:
    found = _with_states(
        session, _visible(teacher).where(AnswerRow.id == get(session, AnswerRow, answer_id).id)
    )
    if not found:
        raise NotFound
    return found[0]


def students(
    session: Session, teacher: Teacher, quiz_id: int, search: str = "", offset: int = 0, limit: int = 50
) -> list[Student]:
    name, email = func.max(AttemptRow.name), func.max(AttemptRow.email)
    everyone = session.execute(
        select(AttemptRow.person, name, email, func.count(), func.min(AttemptRow.id))
        .where(AttemptRow.quiz_id == quiz_id, among(teacher.students))
        .group_by(AttemptRow.person)
        .order_by(name, func.length(AttemptRow.person), AttemptRow.person)
    )
    # Searched here because SQLite ignores letter case in ASCII only.
    wanted = search.strip().casefold()
    matching = [row for row in everyone if any(wanted in text.casefold() for text in row[:3])]
    return [Student(*row) for row in matching[offset : offset + limit]]


def student_answers(
    session: Session, teacher: Teacher, quiz_id: int, person: str
) -> list[tuple[AnswerRow, AnswerState]]:
    theirs = _visible(teacher).where(AttemptRow.quiz_id == quiz_id, AttemptRow.person == person)
    return _with_states(session, theirs.order_by(AttemptRow.number, AnswerRow.slot))


def standing_marks(session: Session, teacher: Teacher, quiz_id: int) -> dict[tuple[str, str], float]:
    """Scores by the attempt's and the item's ids in the loaded quiz."""
    rows = session.execute(
        select_answers(
            AttemptRow.source_id, ItemRow.source_id, Standing.score, students=teacher.students
        ).where(ItemRow.quiz_id == quiz_id, Standing.score.is_not(None))
    )
    return {(attempt, item): score for attempt, item, score in rows}


def _key_state(session: Session, item: ItemRow, teacher: Teacher) -> KeyState:
    if item.key_id:
        return "confirmed"
    if session.scalar(select(exists().where(KeyRow.item_id == item.id))):
        return "withdrawn"
    return "inherited" if find_parent(session, item, teacher) else "none"


def _visible(teacher: Teacher) -> Query:
    return select_whole_answers(STATE, students=teacher.students)


def _with_states(session: Session, query: Query) -> list[tuple[AnswerRow, AnswerState]]:
    return [(row, AnswerState(state)) for row, state in session.execute(query)]
