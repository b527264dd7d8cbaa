"""The lists that the user edits: text files in the data folder, with one entry to a line."""

import re
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from tieout.importers.decoding import encoding_of
from tieout.market.symbols import normalise
from tieout.values.errors import InputError, StoreError
from tieout.values.hosts import is_web_address
from tieout.values.writing import write_whole

MOST_ENTRIES = 500
_MOST_BYTES = 1_000_000
_UNSEEN = re.compile("[\ufeff\u200b\x1a]|\x1b\\[[0-9;]*m")


def feeds(home: Path) -> list[str]:
    return _entries(home / "feeds.txt", _is_an_address, "an address that starts with http:// or https://")


def themes(home: Path) -> list[str]:
    return _entries(home / "themes.txt", lambda line: any(map(str.isalnum, line)), "words to search for")


def series(home: Path) -> list[str]:
    is_a_symbol = re.compile(r"[A-Za-z0-9^][\w.=^-]{0,39}", re.ASCII).fullmatch
    return list(map(normalise, _entries(home / "series.txt", is_a_symbol, "one FRED id or Yahoo symbol")))


def _entries(path: Path, fits: Callable[[str], object], wanted: str) -> list[str]:
    """A missing file is written with the defaults."""
    try:
        if not path.exists():
            write_whole(path, files("tieout.pipelines").joinpath("data", path.name).read_bytes())
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise StoreError(f"{path} cannot be used: {error.strerror}.") from None
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path} is over {_MOST_BYTES:,} bytes.")
    try:
        lines = content.decode(encoding_of(content)).splitlines()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    entries = []
    for number, line in enumerate(lines, 1):
        # An address may hold a #, so a comment's has a space before it.
        if entry := " ".join(re.sub(r"(?:^|\s)#.*", "", _UNSEEN.sub("", line)).split()).strip('"'):
            if not fits(entry):
                raise InputError(f"Line {number} of {path} should be {wanted}.")
            entries.append(entry)
    if len(entries) > MOST_ENTRIES:
        raise InputError(f"{path} may have at most {MOST_ENTRIES} entries.")
    return list(dict.fromkeys(entries))


def _is_an_address(line: str) -> bool:
    return is_web_address(line) and " " not in line
