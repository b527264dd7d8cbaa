"""Chart files in a folder."""

from pathlib import Path, PureWindowsPath

from tieout.values.errors import StoreError
from tieout.values.writing import write_whole


def name_of(path: str) -> str:
    """A file is found by its name alone, so that a record may be moved, or restored onto another store."""
    name = PureWindowsPath(path).name  # that kind of path takes either slash
    return "" if name == ".." else name


class FolderFiles:
    """Implements `FileStore`."""

    def __init__(self, path: str | Path) -> None:
        self._folder = Path(path).resolve()

    def put(self, name: str, content: bytes) -> str:
        target = (self._folder / name).resolve()
        if self._folder not in target.parents:
            raise StoreError(f"The file name {name!r} leads outside {self._folder}.")
        try:
            write_whole(target, content)
        except OSError as error:
            raise StoreError(f"{target} cannot be written ({error.strerror}): check its folder.") from error
        return str(target)

    def get(self, path: str) -> bytes | None:
        try:
            return (self._folder / name).read_bytes() if (name := name_of(path)) else None
        except FileNotFoundError:
            return None
        except OSError as error:
            raise StoreError(f"A chart's file cannot be read ({error.strerror}).") from error

    def remove(self, path: str) -> None:
        if name := name_of(path):
            target = self._folder / name
            try:
                target.unlink(missing_ok=True)
            except OSError as error:
                raise StoreError(f"{target} cannot be removed ({error.strerror}).") from error
