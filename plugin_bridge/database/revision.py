"""Writes the migration that makes the schema match the tables' classes.

Run ``python -m plugin_bridge.database.revision "What changed"``, and read the file that it writes.
"""

import importlib
import sys
from pathlib import Path
from typing import Literal

from alembic import command
from sqlalchemy import MetaData, TypeDecorator, create_engine

from plugin_bridge.database.base import Base
from plugin_bridge.database.schema import alembic_config, revisions


def all_tables() -> MetaData:
    """The tables that each ``tables.py`` in the bridge declares."""
    for path in sorted(Path(__file__).parents[1].glob("*/tables.py")):
        importlib.import_module(f"plugin_bridge.{path.parent.name}.tables")
    return Base.metadata


def _render_stored_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Keeps our own types out of migrations, which must outlive them."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def write_revision(message: str) -> None:
    number = len(revisions()) + 1
    with create_engine("sqlite://").begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        config.attributes["autogenerate"] = {
            "target_metadata": all_tables(),
            "render_item": _render_stored_type,
        }
        command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    write_revision(sys.argv[1])
