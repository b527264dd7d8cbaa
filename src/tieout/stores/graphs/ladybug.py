"""The embedded graph. A reader beside a writer is not safe in Ladybug, so a build writes a new file and swaps it in."""

import csv
import json
import os
import shutil
import tempfile
import threading
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tieout.stores.disks import has_less_room
from tieout.stores.graphs.layout import EDGES, FORMAT, NODES, tables_of
from tieout.values.errors import GraphError
from tieout.values.graph import Generation, Snapshot

# Ladybug would otherwise reserve most of the machine's memory, and terabytes of address space.
_LIMITS: dict[str, Any] = {"buffer_pool_size": 512 << 20, "max_db_size": 16 << 30}
_CSV = "header=false, parallel=false, auto_detect=false, quote='\"', escape='\"'"
_SOUND = 0x2144DF1C
"""The CRC-32 of any bytes that end in their own CRC-32."""


class LadybugStore:
    """Implements `GraphStore`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"graph-{FORMAT}.lbug"
        self._lock = threading.RLock()
        self._opened: tuple[int, int] | None = None
        self._database: Any = None
        self._connection: Any = None
        self._generation: Generation | None = None

    def generation(self) -> Generation | None:
        with self._lock:
            try:
                stat = self._path.stat()
                if self._opened != (identity := (stat.st_ino, stat.st_mtime_ns)):
                    self._open()
                    self._opened = identity
            except FileNotFoundError:
                return None
            except (OSError, RuntimeError) as error:
                raise GraphError(f"The graph cannot be opened ({error}). Run `tieout build`.") from None
            return self._generation

    def _open(self) -> None:
        import ladybug

        self.close()
        with _pinned(self._path) as path:
            # Ladybug does not check what it reads, and a damaged page can end the process or alter a fact.
            if _checksum(path) != _SOUND:
                raise GraphError("The graph's file is damaged. Run `tieout build`.")
            self._database = ladybug.Database(str(path), read_only=True, **_LIMITS)
        self._connection = ladybug.Connection(self._database, num_threads=1)
        self._generation = Generation(*json.loads(self.rows("MATCH (m:Meta) RETURN m.body", {})[0][0]))

    def rows(self, cypher: str, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
        with self._lock:
            if self._connection is None:
                raise GraphError("The graph is not open. Run `tieout build`.")
            try:
                found: list[Sequence[Any]] = self._connection.execute(cypher, dict(parameters)).get_all()
            except RuntimeError as error:
                raise GraphError(f"The graph could not be read ({error}). Run `tieout build`.") from None
            return found

    def replace(self, snapshot: Snapshot) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            for left in self._path.parent.glob("building-*"):  # by a build that was killed
                shutil.rmtree(left, ignore_errors=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent, prefix="building-") as folder:
                _write(snapshot, draft := Path(folder, "graph"))
                with draft.open("ab") as file:
                    file.write(_checksum(draft).to_bytes(4, "little"))
                draft.replace(self._path)
        except (OSError, RuntimeError) as error:
            why = ": free some space on its disk" if has_less_room(self._path.parent) else f" ({error})"
            raise GraphError(f"The graph cannot be written in {self._path.parent}{why}.") from None

    def close(self) -> None:
        with self._lock:
            for each in filter(None, (self._connection, self._database)):
                each.close()
            self._database = self._connection = self._opened = None


def _write(snapshot: Snapshot, draft: Path) -> None:
    import ladybug

    with ladybug.Database(str(draft), **_LIMITS) as database, ladybug.Connection(database) as connection:
        for name, columns in NODES.items():
            connection.execute(f"CREATE NODE TABLE {name}({_declared(columns)}PRIMARY KEY (key))")
        for name, (start, end, columns) in EDGES.items():
            connection.execute(f"CREATE REL TABLE {name}(FROM {start} TO {end}, {_declared(columns)}MANY_MANY)")
        for name, rows in tables_of(snapshot, "g:").items():
            with (path := draft.with_name("rows.csv")).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
            if path.stat().st_size:
                # COPY takes no parameter.
                quoted = path.as_posix().replace("\\", "\\\\").replace("'", "\\'")
                connection.execute(f"COPY {name} FROM '{quoted}' ({_CSV})")
        connection.execute("CHECKPOINT")


@contextmanager
def _pinned(path: Path) -> Iterator[Path]:
    """Ladybug opens a path more than once, so it gets a link that no build can swap meanwhile."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir=path.parent, prefix="reading-"))
            os.link(path, link := Path(folder, "graph"))
        except OSError:  # a folder that is read-only, or a file system with no links
            link = path
        yield link


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _declared(columns: Mapping[str, str]) -> str:
    return "".join(f"{name} {kind}, " for name, kind in columns.items())
