"""A file to read: one on disk, or one uploaded to the pages."""

from dataclasses import dataclass
from pathlib import Path

from plugin_bridge.errors import UserError

MEGABYTE = 2**20
MAX_FILE_MB = 500


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


Source = Path | Upload


def load(source: Source) -> Upload:
    if isinstance(source, Path):
        refuse_over(MAX_FILE_MB, source.stat().st_size, source.name)
        with source.open("rb") as file:  # A pipe has no size, so the read is bounded too.
            source = Upload(source.name, file.read(MAX_FILE_MB * MEGABYTE + 1))
    refuse_over(MAX_FILE_MB, len(source.data), source.name)
    if not source.data or source.data.isspace():
        raise UserError(f"{source.name} is empty. Save or download it again.")
    return source


def refuse_over(megabytes: int, size: int, name: str) -> None:
    if size > megabytes * MEGABYTE:
        raise UserError(f"{name} is over the limit of {megabytes} MB. Split it into smaller files.")
