"""Text with a separator between its cells."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from itertools import islice

from tieout.importers.formats.plain import plain_body
from tieout.importers.limits import MAX_COLUMNS, MAX_LINE, check_shape, past
from tieout.importers.table import TITLE_LINES, Find, Line, Score, Table
from tieout.values.errors import InputError

_SEPARATORS = ",;\t|"


def read_delimited(content: bytes, encoding: str, find: Find, score_of: Score) -> Table:
    returns = content.count(b"\r") - content.count(b"\r\r\n") if b"\r" in content else 0
    check_shape(rows := max(content.count(b"\n"), returns) - 1, 1)
    # A line that is longer fills at least one of these stretches.
    for start in range(0, len(content) - MAX_LINE // 2, MAX_LINE // 2):
        if all(content.find(end, start, start + MAX_LINE // 2) < 0 for end in (b"\n", b"\r")):
            raise past(MAX_LINE // 2 // 10**6, "MB on one line", "check that it is a table")
    if encoding.startswith(("utf-16", "utf-32")):
        content, encoding = content.decode(encoding).encode(), "utf-8"
    # An article's text is far longer than the default limit on a cell.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    # Python on Windows often doubles the carriage return, which would double every line number.
    content = (content.replace(b"\r\r\n", b"\r\n") if returns else content).replace(b"\0", b"").rstrip(b"\x1a")

    def lines(separator: str, *, strict: bool) -> Iterator[Line]:
        text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
        reader, number = csv.reader(text, delimiter=separator, skipinitialspace=True), 1
        try:
            for row in reader:
                if len(row) > MAX_COLUMNS:
                    check_shape(1, len(row))
                if strict and reader.line_num > number and any(cell.count(separator) > 2 * len(row) for cell in row):
                    _check_quotes(content, encoding, separator, number)
                    strict = False
                yield number, row
                number = reader.line_num + 1
        except csv.Error:
            raise _not_closed(number) from None

    def score(separator: str) -> int:
        try:
            return max((score_of(row) for _, row in islice(lines(separator, strict=False), TITLE_LINES)), default=0)
        except InputError:  # if it is the right separator, reading the table meets this again
            return 0

    others = [each for each in _SEPARATORS[1:] if each.encode() in content]
    separator = max([",", *others], key=score) if others else ","
    table = find(lines(separator, strict=True), separator)
    check_shape(rows, len(table.headings))
    if type(table) is Table:  # a broker's sheet has rules of its own for each row
        table.at_once = partial(plain_body, content, separator, len(table.headings))
    return table


def _check_quotes(content: bytes, encoding: str, separator: str, line: int) -> None:
    """A quote that is never closed swallows the rows below it."""
    text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error:
        raise _not_closed(line) from None


def _not_closed(line: int) -> InputError:
    return InputError(f"Line {line} has a quotation mark that is not closed: close or remove it.")
