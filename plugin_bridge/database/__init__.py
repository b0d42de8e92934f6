"""The database, which holds all that the bridge knows: SQLite by default, PostgreSQL by URL."""

from plugin_bridge.database.base import Base, now
from plugin_bridge.database.engine import Database, command_session, open_database

__all__ = ["Base", "Database", "command_session", "now", "open_database"]
