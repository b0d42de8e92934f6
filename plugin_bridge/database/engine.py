"""Opens the database, and gives sessions and locks on it."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic_core import from_json
from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from plugin_bridge.database.base import json_text
from plugin_bridge.database.schema import is_current, migrate
from plugin_bridge.errors import UserError
from plugin_bridge.settings import load_settings

BUSY_SECONDS = 60


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.new_session = sessionmaker(engine, expire_on_commit=False)

    @contextmanager
    def session(self) -> Iterator[Session]:
        """A session that is committed if the block ends well, and rolled back if not."""
        with self.new_session() as session:
            yield session
            session.commit()

    def lock(self, name: str, wait: bool = True) -> AbstractContextManager[object]:
        """Holds a name against every other thread and process. A holder that dies lets go at once.

        Without ``wait``, raises ``filelock.Timeout`` if the name is held.
        """
        if self.engine.dialect.name == "sqlite":
            folder = Path(f"{self.engine.url.database}-locks")
            folder.mkdir(exist_ok=True)
            return FileLock(folder / name, blocking=wait)
        return self._advisory_lock(name, wait)

    @contextmanager
    def _advisory_lock(self, name: str, wait: bool) -> Iterator[None]:
        number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        with self.engine.begin() as connection:
            if wait:
                connection.execute(select(func.pg_advisory_xact_lock(number)))
            elif not connection.scalar(select(func.pg_try_advisory_xact_lock(number))):
                raise Timeout(name)
            yield

    def close(self) -> None:
        self.engine.dispose()


def open_database(url: str) -> Database:
    """Connects to SQLite or PostgreSQL, and brings the tables up to this release."""
    address = _address(url)
    database = Database(_engine(address))
    try:
        if not is_current(database.engine):
            with database.lock("schema"):
                migrate(database.engine)
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise UserError(
            f"Cannot open the database {address}: {cause}. Check QUIZMETRY_DATABASE_URL."
        ) from None
    return database


@contextmanager
def command_session() -> Iterator[Session]:
    """One transaction on the database that the settings name."""
    with closing(open_database(load_settings().database)) as database, database.session() as session:
        yield session


def _address(url: str) -> URL:
    advice = "QUIZMETRY_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file."
    try:
        address = make_url(url)
    except ArgumentError, ValueError:
        raise UserError(advice) from None
    if address.get_backend_name() in {"postgres", "postgresql"}:
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() != "sqlite" or address.database in {None, "", ":memory:"}:
        raise UserError(advice)
    return address


def _engine(address: URL) -> Engine:
    options: dict[str, Any] = {
        # Parameters are students' answers, which must not reach a log through an error's text.
        "hide_parameters": True,
        "json_serializer": json_text,
        "json_deserializer": from_json,
    }
    if address.get_backend_name() != "sqlite":
        return create_engine(address, pool_pre_ping=True, max_overflow=30, **options)
    engine = create_engine(address, connect_args={"timeout": BUSY_SECONDS}, **options)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
