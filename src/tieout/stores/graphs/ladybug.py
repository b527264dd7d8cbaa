"""The embedded graph. A reader beside a writer is not safe in Ladybug, so a build writes a new file and swaps it in."""

import csv
import json
import os
import shutil
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tieout.stores.graphs.layout import EDGES, FORMAT, NODES, tables_of
from tieout.values.errors import StoreError
from tieout.values.graph import Generation, Snapshot

# Ladybug would otherwise reserve most of the machine's memory, and terabytes of address space.
_LIMITS: dict[str, Any] = {"buffer_pool_size": 512 << 20, "max_db_size": 16 << 30}
_CSV = "header=false, parallel=false, auto_detect=false, quote='\"', escape='\"'"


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
            except FileNotFoundError:
                return None
            if self._opened != (identity := (stat.st_ino, stat.st_mtime_ns)):
                self._open()
                self._opened = identity
            return self._generation

    def _open(self) -> None:
        import ladybug

        self.close()
        # Ladybug opens a path more than once, so it gets a link that no build can swap meanwhile.
        with tempfile.TemporaryDirectory(dir=self._path.parent, prefix="reading-") as folder:
            try:
                os.link(self._path, path := Path(folder, "graph"))
            except OSError:
                path = self._path
            try:
                self._database = ladybug.Database(str(path), read_only=True, **_LIMITS)
            except RuntimeError as error:
                raise StoreError(f"The graph cannot be opened ({error}). Run `tieout build`.") from None
        self._connection = ladybug.Connection(self._database, num_threads=1)
        self._generation = Generation(*json.loads(self.rows("MATCH (m:Meta) RETURN m.body", {})[0][0]))

    def rows(self, cypher: str, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
        with self._lock:
            try:
                found: list[Sequence[Any]] = self._connection.execute(cypher, dict(parameters)).get_all()
            except RuntimeError as error:
                raise StoreError(f"The graph could not be read ({error}). Run `tieout build`.") from None
            return found

    def replace(self, snapshot: Snapshot) -> None:
        import ladybug

        self._path.parent.mkdir(parents=True, exist_ok=True)
        for left in self._path.parent.glob("building-*"):  # by a build that was killed
            shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=self._path.parent, prefix="building-") as folder:
            draft = Path(folder, "graph")
            with ladybug.Database(str(draft), **_LIMITS) as database, ladybug.Connection(database) as connection:
                for name, columns in NODES.items():
                    connection.execute(f"CREATE NODE TABLE {name}({_declared(columns)}PRIMARY KEY (key))")
                for name, (start, end, columns) in EDGES.items():
                    connection.execute(f"CREATE REL TABLE {name}(FROM {start} TO {end}, {_declared(columns)}MANY_MANY)")
                for name, rows in tables_of(snapshot, "g:").items():
                    if rows:
                        with (path := Path(folder, "rows.csv")).open("w", encoding="utf-8", newline="") as file:
                            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
                        # COPY takes no parameter.
                        quoted = path.as_posix().replace("\\", "\\\\").replace("'", "\\'")
                        connection.execute(f"COPY {name} FROM '{quoted}' ({_CSV})")
                connection.execute("CHECKPOINT")
            draft.replace(self._path)

    def close(self) -> None:
        with self._lock:
            if self._database is not None:
                self._connection.close()
                self._database.close()
            self._database = self._connection = self._opened = None


def _declared(columns: Mapping[str, str]) -> str:
    return "".join(f"{name} {kind}, " for name, kind in columns.items())
