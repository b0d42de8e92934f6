"""Shared facts, by subject and language: reading, drafting, editing and importing them."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session

from plugin_bridge.errors import Conflict, NotFound
from plugin_bridge.facts.records import (
    Phrases,
    StoredFact,
    Subject,
    checked_language,
    checked_name,
    checked_phrases,
    checked_subject,
    distinct_phrases,
    tidy,
)
from plugin_bridge.facts.tables import FactRow, SubjectRow
from plugin_bridge.facts.writing import apply_change, locked_subject
from plugin_bridge.marks.teacher import LARGEST_ID
from plugin_bridge.translation import gettext as _
lazy from nlp_service.language import language_of


def subjects(session: Session) -> list[Subject]:
    query = (
        select(SubjectRow.name, FactRow.language, func.count())
        .join(FactRow)
        .where(FactRow.digest.is_not(None))
        .group_by(SubjectRow.folded_name, SubjectRow.name, FactRow.language)
        .order_by(SubjectRow.folded_name, FactRow.language)
    )
    return [Subject(*row) for row in session.execute(query)]


def subject_row(session: Session, name: str) -> SubjectRow:
    row = session.scalar(select(SubjectRow).filter_by(folded_name=tidy(name).casefold()))
    if row is None:
        raise NotFound(_("There is no subject “%(name)s”.") % {"name": tidy(name)})
    return row


def scope(session: Session, subject: str | None, language: str | None) -> list[ColumnElement[bool]]:
    """The conditions that select the existing facts of a subject and language; None stands for any."""
    conditions: list[ColumnElement[bool]] = [FactRow.digest.is_not(None)]
    if subject:
        conditions.append(FactRow.subject_id == subject_row(session, subject).id)
    if language:
        conditions.append(FactRow.language == checked_language(language))
    return conditions


def list_facts(
    session: Session,
    subject: str | None = None,
    language: str | None = None,
    *,
    offset: int = 0,
    limit: int | None = None,
) -> list[StoredFact]:
    query = _facts().where(*scope(session, subject, language)).offset(offset).limit(limit)
    return _read(session, query)


def facts_by_id(session: Session, ids: Sequence[int]) -> list[StoredFact]:
    found = {fact.id: fact for fact in _read(session, _facts().where(FactRow.id.in_(ids)))}
    return [found[fact_id] for fact_id in ids if fact_id in found]


def get_fact(session: Session, fact_id: int) -> StoredFact:
    """The fact with this id. One that was deleted has no phrases."""
    found = facts_by_id(session, [fact_id]) if 0 < fact_id <= LARGEST_ID else []
    if not found:
        raise NotFound(_("There is no fact %(id)d.") % {"id": fact_id})
    return found[0]


def draft_fact(
    session: Session,
    fact_id: int | None,
    phrases: Iterable[str],
    subject: str = "",
    language: str | None = None,
    name: str = "",
) -> StoredFact:
    """A fact as it would be with these phrases, to look at before saving. A new one has the id 0."""
    if wording := distinct_phrases(phrases):
        checked_phrases(wording)
    if fact_id is not None:
        return dataclasses.replace(get_fact(session, fact_id), phrases=wording)
    language = checked_language(language or language_of(wording))
    return StoredFact(0, tidy(subject) or "…", language, tidy(name) or _("(new)"), wording, "")


def add_fact(
    session: Session, subject: str, language: str | None, phrases: Iterable[str], author: str, name: str = ""
) -> StoredFact:
    """Adds a fact under the given name, or under the subject's next free number."""
    wording = checked_phrases(phrases)
    language = checked_language(language or language_of(wording))
    here = (FactRow.subject_id == locked_subject(session, subject).id, FactRow.language == language)
    if tidy(name):
        name = checked_name(name)
        if session.scalar(select(FactRow.digest).where(*here, FactRow.name == name)):
            raise Conflict(_("The subject already has a fact named “%(name)s”.") % {"name": name})
    else:
        taken = set(session.scalars(select(FactRow.name).where(*here)))
        name = next(str(number) for number in range(1, len(taken) + 2) if str(number) not in taken)
    apply_change(session, subject, language, {name: wording}, "add", author)
    return _read(session, _facts().where(*here, FactRow.name == name))[0]


def edit_fact(
    session: Session, fact_id: int, phrases: Iterable[str], author: str, version: str | None = None
) -> StoredFact:
    """Replaces a fact's phrases. With `version`, only if nobody has changed it since that was read."""
    _revise(session, fact_id, checked_phrases(phrases), "edit", author, version)
    return get_fact(session, fact_id)


def delete_fact(session: Session, fact_id: int, author: str, version: str | None = None) -> None:
    _revise(session, fact_id, (), "delete", author, version)


def draft_import(
    session: Session,
    facts: Mapping[str, Iterable[str]],
    subject: str,
    language: str | None,
    replace: bool = False,
) -> list[StoredFact]:
    """The facts that an import would add or change, as they would be."""
    subject = checked_subject(subject)
    query = _facts().where(FactRow.digest.is_not(None), SubjectRow.folded_name == subject.casefold())
    existing = {(fact.language, fact.name): fact for fact in _read(session, query)}
    drafts = []
    for name, phrases in facts.items():
        wording = checked_phrases(phrases)
        key = checked_language(language or language_of(wording)), checked_name(name)
        if key not in existing:
            drafts.append(StoredFact(0, subject, *key, wording, ""))
        elif set(wording) != set(existing[key].phrases):  # SKOS keeps no order.
            drafts.append(dataclasses.replace(existing[key], phrases=wording))
    if not replace and (clashes := [draft.name for draft in drafts if draft.id]):
        raise Conflict(
            _(
                "The subject already has other phrases under names in this file, such as “%(name)s” "
                "(%(count)d in all). Rename them, or choose to replace them."
            )
            % {"name": clashes[0], "count": len(clashes)}
        )
    return drafts


def import_facts(
    session: Session,
    facts: Mapping[str, Iterable[str]],
    subject: str,
    language: str | None,
    author: str,
    replace: bool = False,
) -> int:
    """Adds facts by name, as one change per language, and returns how many it changed."""
    locked_subject(session, subject)
    by_language: defaultdict[str, dict[str, Phrases]] = defaultdict(dict)
    for draft in draft_import(session, facts, subject, language, replace):
        by_language[draft.language][draft.name] = draft.phrases
    return sum(
        apply_change(session, subject, code, wordings, "import", author)
        for code, wordings in by_language.items()
    )


def _revise(
    session: Session, fact_id: int, phrases: Phrases, action: str, author: str, version: str | None
) -> None:
    fact = get_fact(session, fact_id)
    expected = None if version is None else {fact.name: version}
    apply_change(session, fact.subject, fact.language, {fact.name: phrases}, action, author, expected)


def _facts() -> Select[int, str, str, str, list[str], str | None]:
    columns = FactRow.id, SubjectRow.name, FactRow.language, FactRow.name, FactRow.phrases, FactRow.digest
    return select(*columns).join(SubjectRow).order_by(FactRow.id)


def _read(session: Session, query: Select[int, str, str, str, list[str], str | None]) -> list[StoredFact]:
    return [
        StoredFact(fact_id, subject, language, name, tuple(phrases), digest or "")
        for fact_id, subject, language, name, phrases, digest in session.execute(query)
    ]
