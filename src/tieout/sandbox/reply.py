"""Reads what came out of the sandbox. The code could have written any of it."""

import re
import signal
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path

from tieout.sandbox.inside.limits import Limits
from tieout.sandbox.process import Ended
from tieout.values.models import Drawing

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PICTURE_CHUNKS = (b"IHDR", b"IDAT", b"IEND", b"pHYs")
_LONGEST_ERROR = 600


def read(ended: Ended, limits: Limits, paths: Iterable[Path]) -> Drawing:
    """`paths` are those that the code could know of."""
    if ended.status == 0 and ended.reply.startswith(_SIGNATURE):
        return _picture(ended.reply, limits)
    # bubblewrap reports a signal as a shell does.
    if ended.status in (-signal.SIGXCPU, 128 + signal.SIGXCPU):
        return Drawing(None, limits.too_busy)
    if ended.status == 0 and ended.reply:
        return Drawing(None, scrubbed(ended.reply[:4000].decode(errors="replace"), paths))
    last = ended.printed.strip().rpartition(b"\n")[2][:4000].decode(errors="replace")
    if re.search("MemoryError|bad_alloc|memory allocation", last, re.IGNORECASE):
        return Drawing(None, limits.too_hungry)
    return Drawing(None, scrubbed(f"The interpreter stopped with status {ended.status} and no picture. {last}", paths))


def scrubbed(error: str, paths: Iterable[Path]) -> str:
    """One short line, with no control characters and no paths: it goes to a model, and into the record."""
    # Known paths go first, as they may hold spaces.
    known = sorted((str(path) for path in (*paths, Path("~").expanduser()) if path.name), key=len, reverse=True)
    starts = "|".join([*map(re.escape, known), r"(?<![\w/.)\]])/[\w.-]+/"])
    error = re.sub(rf"""(?:{starts})[^\s'"),:]*""", "<path>", error)
    return " ".join("".join(each if each.isprintable() else " " for each in error).split())[:_LONGEST_ERROR]


def _picture(png: bytes, limits: Limits) -> Drawing:
    """Checks its structure and size without decoding it, and keeps only the chunks that make the picture."""
    damaged = Drawing(None, "The picture is not a valid PNG. Leave the figure open, and write nothing yourself.")
    kept: list[bytes] = []
    start = len(_SIGNATURE)
    while start < len(png):
        end = start + 12 + int.from_bytes(png[start : start + 4])
        chunk, start = png[start:end], end
        if end > len(png) or zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:]):
            return damaged
        if chunk[4:8] in _PICTURE_CHUNKS:
            kept.append(chunk)
    kinds = b"".join(chunk[4:8] for chunk in kept)
    if not re.fullmatch(b"IHDR(pHYs)?(IDAT)+IEND", kinds) or len(kept[0]) != 25:
        return damaged
    sides = struct.unpack(">II", kept[0][8:16])
    if max(sides) > limits.pixels:
        return Drawing(None, limits.too_large)
    return Drawing(_SIGNATURE + b"".join(kept)) if min(sides) else damaged
