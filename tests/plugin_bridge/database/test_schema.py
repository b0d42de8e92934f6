import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from filelock import Timeout
from sqlalchemy import select, text

from plugin_bridge.database import open_database
from plugin_bridge.database.revision import all_tables
from plugin_bridge.database.tables import CourseRow, EventRow
from plugin_bridge.errors import UserError
from tests.servers import free_port


def test_the_migrations_make_the_tables_that_the_code_declares(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_processes_that_start_together_migrate_once(database_url):
    with ThreadPoolExecutor(4) as pool:
        opened = list(pool.map(open_database, [database_url] * 4))
    with opened[0].session() as session:
        assert session.scalar(text("SELECT count(*) FROM alembic_version")) == 1
    for each in opened:
        each.close()


def test_a_database_from_a_later_release_is_refused(database, database_url):
    with database.session() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="later release"):
        open_database(database_url)


def test_times_keep_their_instant_and_text_may_hold_any_character(database):
    moscow_noon = datetime(2026, 6, 1, 12, tzinfo=timezone(timedelta(hours=3)))
    with database.session() as session:
        session.add(EventRow(id=1, at=moscow_noon, actor="ё\0🙂", action="", detail=""))
    with database.session() as session:
        event = session.get(EventRow, 1)
        assert (event.at.isoformat(), event.actor) == ("2026-06-01T09:00:00+00:00", "ё🙂")


def test_a_field_of_json_can_be_read_whatever_characters_the_rest_holds(database):
    with database.session() as session:
        session.add(CourseRow(name="", copied_from={"text": "a\0b", "path": "C:\\u0000 ё"}))
    with database.session() as session:
        fields = (CourseRow.copied_from[name].as_string() for name in ("text", "path"))
        assert tuple(session.execute(select(*fields)).one()) == ("ab", "C:\\u0000 ё")


def test_a_lock_excludes_others_until_it_is_let_go(database):
    held, done = threading.Event(), threading.Event()

    def hold():
        with database.lock("quiz-1"):
            held.set()
            done.wait(30)

    holder = threading.Thread(target=hold)
    holder.start()
    held.wait(30)
    with pytest.raises(Timeout), database.lock("quiz-1", wait=False):
        pass
    with database.lock("quiz-2", wait=False):
        done.set()
    holder.join()
    with database.lock("quiz-1", wait=False):
        pass


@pytest.mark.parametrize("url", ["nonsense", "mysql://host/name", "sqlite://", "postgresql://host:port/name"])
def test_an_address_that_cannot_work_says_what_one_looks_like(url):
    with pytest.raises(UserError, match="must look like"):
        open_database(url)


def test_an_unreachable_server_is_named_without_the_password():
    with pytest.raises(UserError, match="Cannot open the database") as raised:
        open_database(f"postgres://anna:hunter2@127.0.0.1:{free_port()}/marks")
    assert "hunter2" not in str(raised.value)


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("not a database\n" * 100)
    with pytest.raises(UserError, match="not a database"):
        open_database(f"sqlite:///{path}")
    assert path.read_text() == "not a database\n" * 100
