"""A course's thesaurus: the subjects it chose, and the private facts that come from its exam keys."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from plugin_bridge.errors import NotFound
from plugin_bridge.facts.inserts import insert_new
from plugin_bridge.facts.records import Phrases, StoredFact, checked_language, distinct_phrases, tidy
from plugin_bridge.facts.store import add_fact, subject_row
from plugin_bridge.facts.tables import (
    CourseChoiceRow,
    CourseSubjectRow,
    FactRow,
    PrivateFactRow,
    SettledSuggestionRow,
    SubjectRow,
)
from plugin_bridge.marks.teacher import LARGEST_ID
from plugin_bridge.translation import gettext as _


@dataclass(frozen=True)
class Snapshot:
    """All the facts that a course's marks in one language depend on, by label."""

    version: str
    facts: dict[str, Phrases]


@dataclass(frozen=True)
class PrivateFact:
    id: int
    name: str
    language: str
    phrases: Phrases
    shared_with: str | None


@dataclass(frozen=True)
class CourseThesaurus:
    subjects: list[str]
    open_to_editors: bool
    private_facts: list[PrivateFact]


def snapshot(session: Session, course: str, language: str) -> Snapshot:
    # The version comes first: if a change slips in between, the marks are merely made again.
    version = snapshot_version(session, course, language)
    rows = session.execute(
        select(SubjectRow.name, FactRow.name, FactRow.phrases)
        .join(SubjectRow)
        .where(*course_scope(course, language))
        .order_by(FactRow.id)
    )
    shared = {f"{subject}/{name}": tuple(phrases) for subject, name, phrases in rows}
    return Snapshot(version, shared | private_phrases(session, course, language))


def snapshot_version(session: Session, course: str, language: str) -> str:
    """The snapshot's version, without reading the shared facts. The same facts give the same version."""
    chosen = select(SubjectRow.name, SubjectRow.digests).join(CourseSubjectRow).filter_by(course=course)
    shared = [(name, digests.get(language, "0")) for name, digests in session.execute(chosen)]
    content = (
        sorted(pair for pair in shared if pair[1] != "0"),
        sorted(private_phrases(session, course, language).items()),
    )
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def course_scope(course: str, language: str) -> list[ColumnElement[bool]]:
    """The conditions that select the shared facts of the subjects that a course chose."""
    chosen = select(CourseSubjectRow.subject_id).filter_by(course=course)
    return [FactRow.subject_id.in_(chosen), FactRow.language == language, FactRow.digest.is_not(None)]


def chosen_subjects(session: Session, course: str) -> Sequence[SubjectRow]:
    chosen = select(SubjectRow).join(CourseSubjectRow).filter_by(course=course)
    return session.scalars(chosen.order_by(SubjectRow.folded_name)).all()


def course_thesaurus(session: Session, course: str) -> CourseThesaurus:
    names = [row.name for row in chosen_subjects(session, course)]
    return CourseThesaurus(names, course in open_courses(session), private_facts(session, course))


def courses_using(session: Session, subject: str) -> list[str]:
    query = select(CourseSubjectRow.course).join(SubjectRow).filter_by(folded_name=tidy(subject).casefold())
    return list(session.scalars(query.order_by(CourseSubjectRow.course)))


def choose_subjects(session: Session, course: str, names: Iterable[str]) -> None:
    chosen = [{"course": course, "subject_id": subject_row(session, name).id} for name in names]
    session.execute(delete(CourseSubjectRow).filter_by(course=course))
    insert_new(session, CourseSubjectRow, chosen)


def open_courses(session: Session) -> list[str]:
    """The courses whose instructors let thesaurus editors read their keys and answers."""
    return list(session.scalars(select(CourseChoiceRow.course).filter_by(open_to_editors=True)))


def open_to_editors(session: Session, course: str, is_open: bool) -> None:
    session.merge(CourseChoiceRow(course=course, open_to_editors=is_open))


def record_paraphrases(
    session: Session, course: str, question: str, language: str, phrases: Iterable[str], author: str
) -> None:
    """Keeps a key's confirmed paraphrases as a fact of the course. Fewer than two leave no fact."""
    keep_private_fact(session, course, f"key {question}", language, phrases, author)


def keep_private_fact(
    session: Session, course: str, name: str, language: str, phrases: Iterable[str], author: str
) -> None:
    wording = list(distinct_phrases(phrases))
    row = session.scalar(select(PrivateFactRow).filter_by(course=course, name=name))
    if len(wording) < 2:
        session.execute(delete(PrivateFactRow).filter_by(course=course, name=name))
    elif row is None or (row.phrases, row.language) != (wording, language):
        row = row or PrivateFactRow(course=course, name=name)
        row.language, row.phrases = checked_language(language), wording
        row.author, row.shared_with = author, None
        session.add(row)


def private_facts(session: Session, course: str) -> list[PrivateFact]:
    rows = session.scalars(select(PrivateFactRow).filter_by(course=course).order_by(PrivateFactRow.id))
    return [PrivateFact(row.id, row.name, row.language, tuple(row.phrases), row.shared_with) for row in rows]


def share_fact(session: Session, course: str, fact_id: int, subject: str, author: str) -> StoredFact:
    """Copies a private fact into a subject as it is today. Later changes to the key stay private."""
    row = _private_row(session, course, fact_id)
    fact = add_fact(session, subject, row.language, row.phrases, author)
    row.shared_with = fact.subject
    return fact


def remove_private_fact(session: Session, course: str, fact_id: int) -> None:
    session.delete(_private_row(session, course, fact_id))


def forget_course(session: Session, course: str) -> None:
    """Deletes all that the thesaurus holds of a course, but for the facts that it shared."""
    for table in (PrivateFactRow, CourseSubjectRow, CourseChoiceRow, SettledSuggestionRow):
        session.execute(delete(table).filter_by(course=course))


def _private_row(session: Session, course: str, fact_id: int) -> PrivateFactRow:
    row = session.get(PrivateFactRow, fact_id) if 0 < fact_id <= LARGEST_ID else None
    if row is None or row.course != course:
        raise NotFound(_("There is no fact %(id)d.") % {"id": fact_id})
    return row


def private_phrases(session: Session, course: str, language: str) -> dict[str, Phrases]:
    return {fact.name: fact.phrases for fact in private_facts(session, course) if fact.language == language}
