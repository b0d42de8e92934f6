"""The parts that every job works with."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from nlp_service import Marker
from plugin_bridge.database import Database, now, open_database
from plugin_bridge.marker import configured_marker
from plugin_bridge.moodle import MoodleClient
from plugin_bridge.settings import Settings


@dataclass(frozen=True)
class Bridge:
    """``moodle`` is None where teachers only upload files."""

    database: Database
    marker: Marker
    moodle: MoodleClient | None
    settings: Settings

    def retained_since(self) -> datetime:
        """Answers given before this are no longer kept."""
        return now() - timedelta(days=min(self.settings.retention_days, 365_000))


def open_bridge(settings: Settings) -> Bridge:
    moodle = MoodleClient.from_settings(settings) if settings.moodle_url or settings.moodle_token else None
    return Bridge(open_database(settings.database), configured_marker(settings), moodle, settings)
