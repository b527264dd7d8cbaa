"""The columns of a large file that holds rows of data and nothing else, cut straight from its bytes."""

from functools import cache

import numpy as np
from numpy.dtypes import StringDType
from numpy.lib.stride_tricks import sliding_window_view

from tieout.importers.table import Body, Cells

_PLAIN = bytes(range(ord("#"), ord("~") + 1)) + b"\n"
"""No spaces to strip, no quotes, and nothing to decode."""
_WIDEST = 40
_BLOCK = 1 << 20


def plain_body(content: bytes, separator: str, width: int, line: int) -> Body | None:
    """The lines from `line` on, if each has `width` short and plain cells."""
    if b"\r" in content and b"\r" in (content := content.replace(b"\r\n", b"\n")):
        return None
    start = 0
    for _ in range(line - 1):
        start = content.index(b"\n", start) + 1
    allowed = _PLAIN + separator.encode()
    if len(content.translate(None, allowed)) > len(content[:start].translate(None, allowed)):
        return None
    # The padding lets the last cell be read at the full width of its column.
    text = np.frombuffer(b"".join((memoryview(content.rstrip(b"\n"))[start:], b"\n", bytes(_WIDEST))), np.uint8)
    ends, rows = [np.array([-1], np.int32)], 0
    for at in range(0, len(text), _BLOCK):
        block = text[at : at + _BLOCK]
        rows += int(np.count_nonzero(is_last := block == ord("\n")))
        ends.append(np.flatnonzero(is_last | (block == ord(separator))).astype(np.int32) + at)
    edges = np.concatenate(ends)
    if len(edges) != rows * width + 1 or (text[edges[width::width]] != ord("\n")).any():
        return None
    if np.diff(edges).max() > _WIDEST:
        return None

    @cache
    def column(at: int) -> Cells:
        starts = edges[at:-1:width] + 1
        lengths = edges[at + 1 :: width] - starts
        longest = max(int(lengths.max()), 1)
        letters = sliding_window_view(text, longest)[starts]
        letters *= np.arange(longest, dtype=np.int32) < lengths[:, None]
        return letters.view(f"S{longest}")[:, 0].astype(StringDType())

    return Body(range(line, line + rows), column)
