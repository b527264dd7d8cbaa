"""Replies on disk, each with the time that it was fetched. The folder can be deleted at any time."""

import hashlib
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from tieout.values.writing import write_whole

_OLDEST = timedelta(days=30)


class DatedCache:
    """Threads and processes may share a folder. One that cannot be written only makes every look-up a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._swept = False

    def get(self, key: str) -> tuple[datetime, bytes] | None:
        try:
            stamp, _, body = self._path(key).read_bytes().partition(b"\n")
            return datetime.fromisoformat(stamp.decode("ascii")), body
        except (OSError, ValueError):
            return None

    def put(self, key: str, fetched: datetime, body: bytes) -> None:
        with suppress(OSError):
            write_whole(path := self._path(key), fetched.isoformat().encode("ascii") + b"\n" + body)
            if not self._swept:
                self._swept = True
                self._sweep(path.stat().st_mtime - _OLDEST.total_seconds())

    def _sweep(self, before: float) -> None:
        for path in (*self._folder.glob("*.reply"), *self._folder.glob(".*.part")):
            if path.stat().st_mtime < before:
                path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode('utf-8', 'backslashreplace')).hexdigest()}.reply"
