"""The one way in which shared facts are written. It keeps the history, the digests and the index in step."""

from collections.abc import Mapping, Sequence
from itertools import batched
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from plugin_bridge.errors import Conflict
from plugin_bridge.facts.inserts import BATCH, insert_new
from plugin_bridge.facts.records import Phrases, checked_language, checked_subject, version_of
from plugin_bridge.facts.tables import ChangeRow, FactRow, RevisionRow, SubjectRow, TermRow
from plugin_bridge.translation import gettext as _
lazy from plugin_bridge.facts.terms import terms


def locked_subject(session: Session, name: str) -> SubjectRow:
    """The subject, created if new. Writing to its row makes other writers of the subject wait their turn."""
    name = checked_subject(name)
    this = SubjectRow.folded_name == name.casefold()
    insert_new(session, SubjectRow, [{"name": name, "folded_name": name.casefold()}])
    session.execute(update(SubjectRow).where(this).values(name=SubjectRow.name))
    return session.scalars(select(SubjectRow).where(this).execution_options(populate_existing=True)).one()


def apply_change(
    session: Session,
    subject: str,
    language: str,
    wordings: Mapping[str, Phrases],
    action: str,
    author: str,
    expected: Mapping[str, str] | None = None,
) -> int:
    """Gives the named facts these phrases (none deletes), if they still have the `expected` versions."""
    row = locked_subject(session, subject)
    here = {"subject_id": row.id, "language": checked_language(language)}
    before: dict[str, tuple[int, list[str]]] = {}
    for batch in batched(wordings, BATCH, strict=False):
        insert_new(session, FactRow, [{**here, "name": name, "phrases": []} for name in batch])
        query = select(FactRow.name, FactRow.id, FactRow.phrases).filter_by(**here)
        for name, fact_id, phrases in session.execute(query.where(FactRow.name.in_(batch))):
            before[name] = fact_id, phrases
    for name, version in (expected or {}).items():
        if version_of(before[name][1]) != version:
            raise Conflict(
                _("The fact “%(name)s” has been changed since. See its history, then try again.")
                % {"name": name}
            )
    revisions = [
        {"fact_id": fact_id, "before": phrases, "after": list(wordings[name])}
        for name, (fact_id, phrases) in before.items()
        if tuple(phrases) != wordings[name]
    ]
    if revisions:
        digest = int(row.digests.get(language, "0"), 16)
        for name, (_fact_id, phrases) in before.items():
            digest ^= _share_of_digest(name, phrases) ^ _share_of_digest(name, wordings[name])
        row.digests = row.digests | {language: f"{digest:x}"}
        change = ChangeRow(**here, action=action, author=author, size=len(revisions))
        session.add(change)
        session.flush()
        for some in batched(revisions, BATCH, strict=False):
            _write(session, change, list(some))
    return len(revisions)


def _share_of_digest(name: str, phrases: Sequence[str]) -> int:
    return int(version_of([name, *phrases]), 16) if phrases else 0


def _write(session: Session, change: ChangeRow, revisions: Sequence[dict[str, Any]]) -> None:
    after = {revision["fact_id"]: revision["after"] for revision in revisions}
    session.execute(insert(RevisionRow).values(change_id=change.id), revisions)
    session.execute(
        update(FactRow),
        [
            {"id": key, "phrases": phrases, "digest": version_of(phrases) or None}
            for key, phrases in after.items()
        ],
    )
    session.execute(delete(TermRow).where(TermRow.fact_id.in_(after)))
    index = [
        {"term": term, "fact_id": fact_id}
        for fact_id, phrases in after.items()
        for term in terms(" ".join(phrases))
    ]
    insert_new(session, TermRow, index)
