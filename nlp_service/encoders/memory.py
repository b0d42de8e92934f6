"""Model work already done, so that marking again costs nothing. It holds hashes and numbers, no text."""

import hashlib
import json
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nlp_service.errors import NlpError

Vector = NDArray[np.float32]

# An entry is 12 kB at most. The oldest go first.
ENTRIES_ON_DISK = 150_000
ENTRIES_IN_MEMORY = 20_000
# Vectors are made from students' answers, so they must not outlive them by long.
SECONDS_KEPT = 30 * 24 * 3600


class Memory:
    """Vectors by their input, in a file that processes may share, or else in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._limit = ENTRIES_ON_DISK if path else ENTRIES_IN_MEMORY
        self._lock = threading.Lock()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        self._database = sqlite3.connect(path or ":memory:", timeout=60, check_same_thread=False)
        with self._transaction() as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA secure_delete = ON")
            database.execute("CREATE TABLE IF NOT EXISTS work (hash BLOB UNIQUE, vector BLOB, stored REAL)")
            database.execute("CREATE INDEX IF NOT EXISTS work_by_age ON work (stored)")
        self.forget_old()

    def forget_old(self) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM work WHERE stored < ?", (time.time() - SECONDS_KEPT,))

    def recall[Input: Hashable](
        self, model: str, inputs: Sequence[Input], compute: Callable[[list[Input]], Iterable[Vector]]
    ) -> list[Vector]:
        """Each input's vector, computing only those not seen before. All are rounded to half precision."""
        self.forget_old()
        hashes = {each: hashlib.sha256(json.dumps([model, each]).encode()).digest() for each in inputs}
        with self._transaction() as database:
            stored = {
                each: row[0]
                for each, digest in hashes.items()
                for row in database.execute("SELECT vector FROM work WHERE hash = ?", (digest,))
            }
        if missing := [each for each in hashes if each not in stored]:
            for each, vector in zip(missing, compute(missing), strict=True):
                stored[each] = vector.astype(np.float16).tobytes()
                with self._transaction() as database:
                    database.execute(
                        "INSERT OR IGNORE INTO work VALUES (?, ?, ?)",
                        (hashes[each], stored[each], time.time()),
                    )
                    database.execute(
                        "DELETE FROM work WHERE rowid <= last_insert_rowid() - ?", (self._limit,)
                    )
        return [np.frombuffer(stored[each], np.float16).astype(np.float32) for each in inputs]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise NlpError(
                f"{self._path}: the marking cache cannot be used ({error}). Delete it; it is built again."
            ) from error
