"""One form for the many ways to write a character."""

import unicodedata
from functools import cache
from importlib.resources import files


@cache
def _table() -> dict[int, int]:
    lines = files("tieout.market").joinpath("data", "simplified.txt").read_text("utf-8").splitlines()
    pairs = "".join(line for line in lines if not line.startswith("#"))
    return str.maketrans(pairs[::2], pairs[1::2])


def simplified(text: str) -> str:
    """Traditional Chinese in simplified script. One character stays one, so offsets hold."""
    return text.translate(_table())


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKC", chr(code)).lower()
        base, *marks = list(unicodedata.normalize("NFD", plain))
        if base.isascii() and all(map(unicodedata.combining, marks)):
            plain = base  # é is e
        self[code] = simplified(plain) if len(plain) == 1 else chr(code)
        return self[code]


_FOLDED = _Folded()


def fold(text: str) -> str:
    """Lower case, half width and simplified script. One character stays one, so offsets hold."""
    return text.translate(_FOLDED)
