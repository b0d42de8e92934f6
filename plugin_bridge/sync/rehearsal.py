"""A dry run: the real jobs on a throwaway copy of the database, with a client that only reads."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from plugin_bridge.database import open_database
from plugin_bridge.marker import configured_marker
from plugin_bridge.moodle import ItemResult, MarkResult, MarkWrite, MoodleClient, Outcome, Waiting
from plugin_bridge.operations.backups import back_up
from plugin_bridge.settings import Settings
from plugin_bridge.sync.bridge import Bridge


class ReadingClient(MoodleClient):
    """Reads the real site, and answers each write as if it had succeeded."""

    def write_marks(self, quiz_id: int, marks: Iterable[MarkWrite]) -> list[MarkResult]:
        return [MarkResult(mark.attempt_id, mark.slot, Outcome.WRITTEN, mark.step) for mark in marks]

    def store_items(self, quiz_id: int, items: Sequence[ItemResult]) -> int:
        return len(items)

    def store_waiting(self, quiz_id: int, waiting: Waiting) -> None:
        pass


@contextmanager
def rehearsal(settings: Settings) -> Iterator[Bridge]:
    client = ReadingClient.from_settings(settings)
    with TemporaryDirectory() as folder:
        path = Path(folder, "copy")
        if settings.database_url or any(settings.home.glob("*.sqlite")):
            with closing(open_database(settings.database)) as original:
                back_up(original, path)
        with closing(open_database(f"sqlite:///{path}")) as copy:
            yield Bridge(copy, configured_marker(settings, cached=False), client, settings)
