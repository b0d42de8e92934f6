"""What the marker is given besides the key: teachers' marks, and the course's facts."""

from sqlalchemy import case, select
from sqlalchemy.orm import Session

from nlp_service import FactPhrases, Key, TeacherMark
from nlp_service.language import key_language
from nlp_service.records import MAX_ANSWER_CHARACTERS
from plugin_bridge.database.tables import AnswerRow, CourseRow, ItemRow, KeyRow, QuizRow
from plugin_bridge.facts.courses import snapshot
from plugin_bridge.marks.answers import AnswerState, Standing, in_state, select_answers
from plugin_bridge.marks.teacher import Teacher

MOST_LESSONS = 1_000


def lessons(session: Session, item: ItemRow) -> list[TeacherMark]:
    """The latest marks that teachers gave on this question and on those it follows, oldest first.

    Automatic marks are never among them. Nor are marks that may have been earned by an attachment.
    """
    lineage = [item.id]
    while item.parent_id and item.parent_id not in lineage:
        item = session.get_one(ItemRow, item.parent_id)
        lineage.append(item.id)
    marked = session.execute(
        select_answers(AnswerRow.text, Standing.score)
        .where(AnswerRow.item_id.in_(lineage), in_state(AnswerState.TEACHER))
        .where(~AnswerRow.has_attachment, AnswerRow.text != "")
        .order_by(AnswerRow.item_id != lineage[0], Standing.given_at.desc(), Standing.id.desc())
        .limit(MOST_LESSONS)
    ).all()
    return [
        TeacherMark(text, score) for text, score in reversed(marked) if len(text) <= MAX_ANSWER_CHARACTERS
    ]


def find_parent(session: Session, item: ItemRow, teacher: Teacher) -> ItemRow | None:
    """The keyed question that this one is a copy or another version of, the nearest first.

    A key is an exam's secret. Another course's is followed only if this course was copied from that one, or
    if this teacher confirmed it: a common original, a shared bank or the same wording is not enough.
    """
    same_course = QuizRow.course_id == item.quiz.course_id
    original = CourseRow.moodle_id.in_(item.quiz.course.copied_from)
    own = KeyRow.author == teacher.name
    related = (ItemRow.entry == item.entry) | ItemRow.stamp.in_(item.lineage)
    return session.scalar(
        select(ItemRow)
        .join(QuizRow)
        .join(CourseRow)
        .join(KeyRow, KeyRow.id == ItemRow.key_id)
        .where(ItemRow.id != item.id, related, same_course | original | own)
        .order_by(
            case((ItemRow.quiz_id == item.quiz_id, 0), (same_course, 1), (own, 2), else_=3), KeyRow.id.desc()
        )
        .limit(1)
    )


def course_facts(session: Session, item: ItemRow, key: Key) -> tuple[str, list[FactPhrases]]:
    """The version of the course's thesaurus in the key's language, and its facts."""
    thesaurus = snapshot(session, str(item.quiz.course_id), key_language(key))
    return thesaurus.version, [FactPhrases(name, phrases) for name, phrases in thesaurus.facts.items()]
