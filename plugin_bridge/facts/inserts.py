"""Inserts that two writers may attempt at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import Session
lazy from sqlalchemy.dialects import postgresql

from plugin_bridge.database import Base

# Rows or keys in one statement, well within what either database takes.
BATCH = 5000


def insert_new(session: Session, table: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts the rows that break no unique constraint, and skips the others."""
    if rows:
        insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
        session.connection().execute(insert(table).on_conflict_do_nothing(), rows)
