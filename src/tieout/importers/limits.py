"""How large a file may be. Each limit is checked before the memory or the time that it guards is spent."""

from tieout.values.errors import InputError

MAX_BYTES = 300_000_000
"""Of a file, and of what it unpacks to."""
MAX_ROWS = 5_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 50_000_000
MAX_LINE = 20_000_000
"""In bytes, of a line of a table; and in characters, of a cell."""
MAX_VALUES = 10_000_000
"""In JSON."""
MAX_DEPTH = 100


def past(most: int, what: str, advice: str = "split it") -> InputError:
    return InputError(f"It has more than {most:,} {what}, which is the limit: {advice}.")


def check_size(size: int, *, is_packed: bool = False) -> None:
    if size > MAX_BYTES:
        raise past(MAX_BYTES // 10**6, "MB when unpacked" if is_packed else "MB")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise past(MAX_ROWS, "rows")
    if columns > MAX_COLUMNS:
        raise past(MAX_COLUMNS, "columns")
    if rows * columns > MAX_CELLS:
        raise past(MAX_CELLS, "cells")


MAX_PAGES = 5_000
MAX_TEXT = 10_000_000
"""In characters, of a document's text."""
MAX_TABLE_COLUMNS = 200
MAX_TAGS = 2_000_000
MAX_MARKUP = 60_000_000
"""In bytes, of a web page or of a Word file's body."""
PDF_SECONDS = 120
PDF_BYTES = 1_000_000_000
"""Of memory, for the process that reads a PDF."""


def check_text(characters: int) -> None:
    if characters > MAX_TEXT:
        raise past(MAX_TEXT, "characters of text")


def check_markup(size: int, tags: int = 0) -> None:
    if tags > MAX_TAGS:
        raise past(MAX_TAGS, "tags")
    if size > MAX_MARKUP:
        raise past(MAX_MARKUP // 10**6, "MB of markup")
