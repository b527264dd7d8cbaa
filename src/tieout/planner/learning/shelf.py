"""What has been learned, as named arrays in one file. Reading it runs no code."""

import io
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tieout.values.writing import write_whole

Array = NDArray[Any]
Arrays = dict[str, Array]


class Shelf:
    """Learning and loading are one code path: `keep` makes a thing only if the shelf lacks it."""

    def __init__(self, arrays: Arrays | None = None) -> None:
        self._arrays = arrays or {}
        self.has_grown = False

    @classmethod
    def load(cls, path: Path) -> "Shelf | None":
        """None if the file is missing or damaged."""
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as held:
                return cls({name: held[name] for name in held.files})
        except (OSError, ValueError, EOFError, TypeError, zipfile.BadZipFile):
            return None

    def save(self, path: Path) -> None:
        """A folder that cannot be written costs only the time to learn again."""
        arrays: dict[str, Any] = self._arrays
        np.savez(buffer := io.BytesIO(), **arrays)
        with suppress(OSError):
            write_whole(path, buffer.getvalue())

    def packed(self) -> bytes:
        """Compressed, for shipping."""
        arrays: dict[str, Any] = self._arrays
        np.savez_compressed(buffer := io.BytesIO(), **arrays)
        return buffer.getvalue()

    def keep(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        prefix = f"{name}:"
        if not any(key.startswith(prefix) for key in self._arrays):
            self._arrays |= {prefix + key: array for key, array in make().items()}
            self.has_grown = True
        return {key.removeprefix(prefix): array for key, array in self._arrays.items() if key.startswith(prefix)}

    def keep_json(self, name: str, make: Callable[[], Any]) -> Any:
        held = self.keep(name, lambda: {"json": np.frombuffer(json.dumps(make()).encode(), dtype=np.uint8)})
        return json.loads(held["json"].tobytes())
