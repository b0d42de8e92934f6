"""Who changed which shared facts, and undoing it. Undoing is itself a change, so nothing is ever lost."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from plugin_bridge.errors import Conflict, NotFound
from plugin_bridge.facts.records import Phrases, version_of
from plugin_bridge.facts.tables import ChangeRow, FactRow, RevisionRow
from plugin_bridge.facts.writing import apply_change
from plugin_bridge.marks.teacher import LARGEST_ID
from plugin_bridge.translation import gettext as _

REVISIONS_SHOWN = 5


@dataclass(frozen=True)
class Revision:
    fact_id: int
    name: str
    added: Phrases
    removed: Phrases


@dataclass(frozen=True)
class Change:
    id: int
    subject: str
    language: str
    action: str
    author: str
    made_at: datetime
    size: int
    undone: bool
    revisions: tuple[Revision, ...]


def changes(
    session: Session, fact_id: int | None = None, *, offset: int = 0, limit: int = 25
) -> list[Change]:
    """Changes, latest first, each with its first few revisions; or only what they did to one fact."""
    concerning = [] if fact_id is None else [RevisionRow.fact_id == fact_id]
    query = select(ChangeRow).order_by(ChangeRow.id.desc()).offset(offset).limit(limit)
    if concerning:
        query = query.join(RevisionRow).where(*concerning)
    revisions = (
        select(RevisionRow.fact_id, FactRow.name, RevisionRow.before, RevisionRow.after)
        .join(FactRow)
        .where(*concerning)
        .order_by(RevisionRow.fact_id)
        .limit(REVISIONS_SHOWN)
    )
    return [
        Change(
            id=row.id,
            subject=row.subject.name,
            language=row.language,
            action=row.action,
            author=row.author,
            made_at=row.made_at,
            size=row.size,
            undone=row.undone,
            revisions=tuple(
                _revision(*found)
                for found in session.execute(revisions.where(RevisionRow.change_id == row.id))
            ),
        )
        for row in session.scalars(query).all()
    ]


def undo(session: Session, change_id: int, author: str) -> int:
    """Puts back what a change replaced, unless later work would be lost. Returns how many facts changed."""
    change = session.get(ChangeRow, change_id) if 0 < change_id <= LARGEST_ID else None
    if change is None:
        raise NotFound(_("There is no change %(id)d.") % {"id": change_id})
    if change.undone:
        raise Conflict(_("Change %(id)d has already been undone.") % {"id": change_id})
    revisions = session.execute(
        select(FactRow.name, RevisionRow.before, RevisionRow.after)
        .join(FactRow)
        .where(RevisionRow.change_id == change_id)
    ).all()
    restored = {name: tuple(before) for name, before, _after in revisions}
    expected = {name: version_of(after) for name, _before, after in revisions}
    count = apply_change(session, change.subject.name, change.language, restored, "undo", author, expected)
    change.undone = True
    return count


def _revision(fact_id: int, name: str, before: list[str], after: list[str]) -> Revision:
    added = tuple(phrase for phrase in after if phrase not in before)
    return Revision(fact_id, name, added, tuple(phrase for phrase in before if phrase not in after))
