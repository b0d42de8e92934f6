"""Brings a database's tables up to this release. Alembic is slow to import, so only a migration does."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text
lazy from alembic import command
lazy from alembic.config import Config

from plugin_bridge.errors import UserError

MIGRATIONS = Path(__file__).with_name("migrations")


def revisions() -> list[str]:
    """The migrations' numbers in order. Each file's name starts with its number."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def is_current(engine: Engine) -> bool:
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return False
        stored = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if stored and stored not in revisions():
        raise UserError("The database was written by a later release of Quizmetry. Upgrade this one.")
    return bool(stored == revisions()[-1])


def migrate(engine: Engine) -> None:
    """Runs the missing migrations, all of them or none."""
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            # Python's driver opens no transaction before a change of schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(alembic_config(connection), "head")
