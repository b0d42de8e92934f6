"""The queue of doubtful answers, and the marks that a teacher gives in Quizmetry."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from nlp_service import Mark, to_json
from plugin_bridge.database.tables import AnswerRow, ItemRow, MarkRow, Origin
from plugin_bridge.errors import NotFound, UserError
from plugin_bridge.marks import audit, overview
from plugin_bridge.marks.answers import (
    AnswerState,
    Query,
    Standing,
    in_state,
    select_answers,
    select_whole_answers,
)
from plugin_bridge.marks.standing import make_stand, new_mark
from plugin_bridge.marks.teacher import LARGEST_ID, Teacher, get, lock_quiz
from plugin_bridge.translation import gettext as _

LARGEST_GROUP = 200
LONGEST_FEEDBACK = 5_000
FEEDBACK_FITS_WITHIN = 0.05


@dataclass(frozen=True)
class Queue:
    """A page of groups of near-identical answers, and how much is left in all."""

    groups: list[list[AnswerRow]]
    remaining: int


def review_queue(session: Session, teacher: Teacher, item_id: int, offset: int = 0, limit: int = 1) -> Queue:
    """The doubtful answers to a question, most useful first."""
    waiting = AnswerRow.item_id == get(session, ItemRow, item_id).id, in_state(AnswerState.REVIEW)
    # An answer that is not ranked yet is a group of its own, at the end.
    group = func.coalesce(AnswerRow.review_rank, -AnswerRow.id)
    sizes = session.execute(
        select_answers(group, func.count(), students=teacher.students)
        .where(*waiting)
        .group_by(group)
        .order_by(group < 0, func.abs(group))
    ).all()
    members = select_whole_answers(students=teacher.students).where(*waiting).order_by(AnswerRow.id)
    groups = [
        list(session.scalars(members.where(group == name).limit(LARGEST_GROUP)))
        for name, _size in sizes[offset : offset + limit]
    ]
    return Queue([each for each in groups if each], sum(size for _name, size in sizes))


def similar(session: Session, teacher: Teacher, answer_id: int) -> list[AnswerRow]:
    """The answer and, if it waits for review, the rest of its group."""
    first, state = overview.answer(session, teacher, answer_id)
    if state != AnswerState.REVIEW or first.review_rank is None:
        return [first]
    group = select_whole_answers(students=teacher.students).where(
        AnswerRow.item_id == first.item_id,
        AnswerRow.review_rank == first.review_rank,
        AnswerRow.id != first.id,
        in_state(AnswerState.REVIEW),
    )
    return [first, *session.scalars(group.order_by(AnswerRow.id).limit(LARGEST_GROUP - 1))]


def give_mark(
    session: Session,
    teacher: Teacher,
    answer_ids: Collection[int],
    score: float,
    feedback: str | None = None,
    replaces: int | None = None,
    shown: tuple[str, Mark] | None = None,
) -> int:
    """Gives answers of one quiz the teacher's own mark, as one decision that ``undo`` takes back.

    To accept a proposal, give its score. It may have moved since, so ``shown`` pairs an answer's text with
    the proposal that the teacher saw, to be recorded in its place. Another teacher's mark gives way only if
    ``replaces`` is its id, which shows that it was seen.
    """
    wanted = sorted(set(answer_ids))
    if not 0 <= score <= 1:
        raise UserError(_("A mark must lie between zero and the question's full mark."))
    if len(feedback or "") > LONGEST_FEEDBACK:
        raise UserError(_("Keep the feedback to %(count)d characters.") % {"count": LONGEST_FEEDBACK})
    if not 0 < len(wanted) <= LARGEST_GROUP:
        raise UserError(_("Choose from 1 to %(count)d answers.") % {"count": LARGEST_GROUP})
    if wanted[-1] > LARGEST_ID:
        raise NotFound
    item = get(session, AnswerRow, wanted[0]).item
    if item.quiz.moodle_id and not teacher.moodle_id:
        raise UserError(_("Open this quiz from Moodle to mark it, so that Moodle knows whose mark it is."))
    lock_quiz(session, item.quiz_id)
    answers = session.scalars(
        select_whole_answers(students=teacher.students).where(
            AnswerRow.id.in_(wanted), ItemRow.quiz_id == item.quiz_id
        )
    ).all()
    if len(answers) != len(wanted):
        raise NotFound
    if any(_is_teachers(answer.standing) and answer.standing_id != replaces for answer in answers):
        raise UserError(_("A teacher has marked this answer since the page was opened. Look at it again."))
    detail = f"{item.name}: {len(answers)} × {score:.0%}"
    decision = audit.record(session, teacher.name, "marks_given", detail, item.quiz_id)
    marks = []
    for answer in answers:
        proposal = shown[1] if shown and shown[0] == answer.text else answer.explanation
        comment = _default_feedback(answer, proposal, score) if feedback is None else feedback
        mark = new_mark(answer, Origin.PAGES, score, comment, author=teacher.name, decision_id=decision.id)
        mark.author_moodle_id = teacher.moodle_id
        if proposal:
            mark.proposal, mark.proposed_score = to_json(proposal), proposal.score
        marks.append(mark)
    make_stand(session, answers, marks)
    return len(answers)


def can_undo(session: Session, teacher: Teacher, quiz_id: int) -> int | None:
    """The id of the teacher's last decision that still stands."""
    decision: int | None = session.scalar(_last_decision(teacher, quiz_id))
    return decision


def undo(session: Session, teacher: Teacher, quiz_id: int, shown: int | None = None) -> list[int]:
    """Takes back the teacher's last decision, except where someone has marked the answer since.

    ``shown`` is the decision that a page offered to undo, which an older page may be wrong about.
    """
    lock_quiz(session, quiz_id)
    decision = session.scalar(_last_decision(teacher, quiz_id))
    if shown not in (None, decision):
        raise UserError(_("That is no longer your last mark. Reload the page."))
    if decision is None:
        return []
    decided = select_whole_answers(Standing.previous_id, students=teacher.students).where(
        Standing.decision_id == decision
    )
    undone = []
    for answer, previous_id in session.execute(decided.order_by(AnswerRow.id)).all():
        answer.standing_id = previous_id
        undone.append(answer.id)
    audit.record(session, teacher.name, "marks_undone", str(len(undone)), quiz_id)
    return undone


def _last_decision(teacher: Teacher, quiz_id: int) -> Query:
    decisions = select_answers(Standing.decision_id, students=teacher.students).where(
        ItemRow.quiz_id == quiz_id, Standing.origin == Origin.PAGES, Standing.author == teacher.name
    )
    return select(func.max(decisions.subquery().c.decision_id))


def _is_teachers(mark: MarkRow | None) -> bool:
    return bool(mark and mark.origin != Origin.AUTOMATIC and mark.score is not None)


def _default_feedback(answer: AnswerRow, proposal: Mark | None, score: float) -> str:
    """A comment that a teacher wrote stays. The marker's goes with its own score only."""
    standing = answer.standing
    if standing and standing.origin != Origin.AUTOMATIC:
        said = standing.explanation
        if not said or standing.feedback != said.feedback:
            return standing.feedback
    return proposal.feedback if proposal and abs(proposal.score - score) <= FEEDBACK_FITS_WITHIN else ""
