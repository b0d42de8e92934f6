"""Who is acting, and the rows that they act on."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, true, update
from sqlalchemy.orm import Session

from plugin_bridge.database import Base
from plugin_bridge.database.tables import AttemptRow, QuizRow
from plugin_bridge.errors import NotFound

LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class Teacher:
    """``students`` are those whom Moodle's groups let this teacher see; None is everyone."""

    name: str
    moodle_id: int | None = None
    students: frozenset[str] | None = None


def among(students: frozenset[str] | None) -> ColumnElement[bool]:
    if students is None:
        return true()
    # Written into the statement, since a large group would pass the limit on parameters.
    return AttemptRow.person.in_(bindparam(None, sorted(students), expanding=True, literal_execute=True))


def get[Row: Base](session: Session, table: type[Row], row_id: int) -> Row:
    row = session.get(table, row_id) if 0 < row_id <= LARGEST_ID else None
    if row is None:
        raise NotFound
    return row


def lock_quiz(session: Session, quiz_id: int, *, needs_sync: bool = True) -> None:
    """Holds off other changes to the quiz's marks until the commit. What is read after this is current."""
    get(session, QuizRow, quiz_id)
    change = update(QuizRow).where(QuizRow.id == quiz_id).values(revision=QuizRow.revision + int(needs_sync))
    session.execute(change, execution_options={"synchronize_session": False})
    session.expire_all()
