"""A file's rows as columns of text, each cell knowing its line."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from tieout.importers import headers
from tieout.importers.report import UnknownFileError, counted
from tieout.values.errors import InputError

Line = tuple[int, list[str]]
Cells = NDArray[Any]
Find = Callable[[Iterator[Line], str | None], "Table"]
Score = Callable[[list[str]], int]

TITLE_LINES = 40
"""How far down a file its headings may be."""
_CHUNK = 250
_DATED = re.compile(r"\s*\d+[-./]\d+[-./]\d")
_STARTS_A_ROW = re.compile(r"\d{1,4} ?[-./年년] ?\d|\d\d? \w+\.? \d|\d{5}")
TOTAL = re.compile(
    r"(((grand|account|transactions|positions|portfolio) |sub-?)?totals?|sum|summe|gesamt|average"
    r"|[合总小] ?计|汇总|(총 ?)?[합소총] ?계) ?[:：]?",
    re.IGNORECASE,
)


class Body(NamedTuple):
    lines: Sequence[int]
    """The line that each row starts on."""
    column: Callable[[int], Cells]


class Table:
    """The rows are read only when cells are first asked for, so telling a file's kind is cheap.

    `separator` is None where numbers arrive already typed, as from JSON or Parquet.
    """

    def __init__(self, headings: list[str], lines: Iterator[Line], separator: str | None) -> None:
        self.headings = [heading.strip() for heading in headings]
        self.separator = separator
        self.roles = headers.roles(self.headings)
        self.tickers: list[str] = []
        """The symbol of each column, where yfinance wrote a second row of headings."""
        self.is_fred_md = False
        self.notes: list[str] = []
        self.at_once: Callable[[int], Body | None] = lambda line: None
        """All the rows from a line on, where the format can tell that no cell needs cleaning."""
        self._lines = lines
        self._raw_headings = headings

    def has(self, *roles: str) -> bool:
        return all(role in self.roles for role in roles)

    def at(self, column: str | int) -> int:
        """The position of a column given by role or position."""
        if isinstance(column, int):
            return column
        if column not in self.roles:
            raise InputError(f"It has no {column.replace('_', ' ')} column; its headings are {self.listed()}.")
        first, *others = self.roles[column]
        if any(headers.fold(self.headings[at]) == headers.fold(self.headings[first]) for at in others):
            raise InputError(f"It has two columns headed {self.headings[first]!r}: remove one.")
        return first

    def listed(self) -> str:
        shown = ", ".join(heading[:30] for heading in self.headings[:8] if heading)
        return shown + (", ..." if len(self.headings) > 8 else "")

    def heading(self, column: str | int) -> str:
        return self.headings[self.at(column)]

    def unknown(self) -> list[int]:
        """The positions of columns with a heading that has no role."""
        known = set(chain.from_iterable(self.roles.values()))
        return [at for at, heading in enumerate(self.headings) if heading and at not in known]

    def unread(self) -> Iterator[Line]:
        """Its lines as they came, for a reader that takes them over before any cell is asked for."""
        return self._lines

    def __len__(self) -> int:
        return len(self._body.lines)

    def cells(self, column: str | int) -> Cells:
        return self._body.column(self.at(column))

    def texts(self, role: str) -> list[str]:
        """A column's cells, or blanks if there is no such column."""
        if not self.has(role):
            return [""] * len(self)
        # The apostrophe is what keeps a spreadsheet from running such a cell as a formula.
        return [cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell for cell in self.cells(role).tolist()]

    def line(self, row: int | np.integer[Any]) -> int:
        return self._body.lines[int(row)]

    def fault(self, row: int | np.integer[Any], column: str | int, problem: str) -> InputError:
        cell = str(self.cells(column)[row])[:60]
        return InputError(f"Line {self.line(row)}: {cell!r} under {self.heading(column) or 'date'!r} {problem}.")

    @cached_property
    def _body(self) -> Body:
        return self._plain_body() or self._body_by_rows()

    def _plain_body(self) -> Body | None:
        """Most large files hold rows of data and nothing else, and those need not be looked at one by one."""
        first = list(islice(self._lines, 1))
        self._lines = chain(first, self._lines)
        body = self.at_once(first[0][0]) if first and self.headings[-1] else None
        return body if body and np.strings.isdigit(body.column(self._key()).astype("U1")).all() else None

    def _key(self) -> int:
        """The column that a row of data fills with its date or its symbol."""
        return next((self.roles[role][0] for role in ("date", "fund", "symbol") if role in self.roles), 0)

    def _body_by_rows(self) -> Body:
        # A chunk at a time: a million rows of Python strings would take a gigabyte.
        rows, numbers = self._rows(), array("q")
        blocks = []
        while chunk := list(islice(rows, _CHUNK)):
            lines, cells = zip(*chunk, strict=True)
            numbers.extend(lines)
            blocks.append(np.array(list(map(str.strip, chain.from_iterable(cells))), StringDType()))
        if not blocks:
            raise InputError("It has headings but no rows.")
        return Body(numbers, np.concatenate(blocks).reshape(len(numbers), -1).T.__getitem__)

    def _rows(self) -> Iterator[Line]:
        width = len(self.headings)
        named = max(at for at, heading in enumerate(self.headings) if heading) + 1
        key = self._key()
        footer: list[Line] = []
        totals: list[int] = []
        is_first = True
        for number, row in self._lines:
            if footer or len(row) != width or not row[key][:1].isdigit() or named < width:
                filled = [cell.strip() for cell in row if cell.strip()]
                if not filled or row == self._raw_headings:
                    continue
                if self.separator and row[0].startswith("#") and len(filled) < named:
                    continue
                if self.separator and self._adds_up(row, filled[0], key):
                    totals.append(number)
                    continue
                if self.separator and len(filled) < named and is_remark(filled):
                    footer.append((number, row))
                    continue
                # A column with no heading counts if the first row uses it. Otherwise a cell there is a shifted one.
                if is_first and len(row) == width and row[-1].strip():
                    named = width
                is_first = False
                # What looked like a footer has data below it, so it is a row like any other.
                yield from (self._fitted(line, named) for line in footer)
                footer.clear()
                yield self._fitted((number, row), named)
            else:
                yield number, row
        self._note_totals(totals)
        if footer:
            self.notes.append(f"Left out the footer that starts on line {footer[0][0]}.")

    def _note_totals(self, lines: list[int]) -> None:
        if lines:
            self.notes.append(f"Left out {counted(len(lines), 'row')} of totals, the first on line {lines[0]}.")

    def _adds_up(self, row: list[str], first: str, key: int) -> bool:
        label = row[key].strip() if key < len(row) else ""
        if self.has("date") and any(map(_DATED.match, row)):
            return False
        if self.has("symbol") and (label or first) == "SUM":  # a ticker
            return False
        return bool(TOTAL.fullmatch(label or first)) or (not label and any(map(TOTAL.fullmatch, row)))

    def _fitted(self, line: Line, named: int) -> Line:
        number, row = line
        if len(row) < named or any(cell.strip() for cell in row[named:]):
            raise InputError(
                f"Line {number} has {len(row)} cells where the headings have {named}: "
                "complete the row, or put quotes around a value that holds the separator."
            )
        return number, (row + [""] * len(self.headings))[: len(self.headings)]


def is_remark(filled: list[str]) -> bool:
    """Words alone on a line, or those that a separator has cut in two. A row that was cut short is not one."""
    first = filled[0]
    if first.casefold().startswith(("# ", "date downloaded")):
        return True
    is_prose = " " in first or ":" in first or "：" in first or len(first) > 12 or not first.isascii()
    return is_prose and not _STARTS_A_ROW.match(first) and (len(filled) == 1 or first.count(" ") > 7)


def heading_score(row: list[str]) -> int:
    """How much a row looks like headings; 0 if it does not."""
    if len(row) < 2 or any(map(_DATED.match, row)) or sum(bool(cell.strip()) for cell in row) < 2:
        return 0
    return len(headers.roles(row))


def find_table(lines: Iterator[Line], separator: str | None) -> Table:
    """The table under any title lines."""
    top = list(islice(lines, TITLE_LINES))
    scores = [heading_score(row) for _, row in top]
    if not any(scores):
        raise UnknownFileError("It has no row of headings that tieout knows, such as Date and Close.")
    best = [at for at, score in enumerate(scores) if score == max(scores)]
    # A title line can hold one known word by chance, and a row of data two.
    start = best[-1] if max(scores) == 1 else best[0]
    labels = [headers.fold(row[0]) if row else "" for _, row in top] + ["", ""]
    headings, body = list(top[start][1]), start + 1
    tickers: list[str] = []
    if sorted(labels[:2]) == ["price", "ticker"]:  # yfinance's download(), grouped either way.
        headings = ["Date", *top[labels.index("price")][1][1:]]
        tickers = [cell.strip() for cell in top[labels.index("ticker")][1]]
        body = 3 if headers.role(labels[2]) == "date" else 2
    is_fred_md = labels[body] in ("transform", "factors")
    while labels[body] in ("transform", "factors"):
        body += 1
    first = top[body][1][0] if body < len(top) and top[body][1] else ""
    if not headings[0].strip() and "date" not in headers.roles(headings) and re.match(r"\d{4}-\d\d-\d\d", first):
        headings[0] = "Date"  # pandas writes an unnamed index this way.
    table = Table(headings, chain(top[body:], lines), separator)
    table.tickers, table.is_fred_md = tickers, is_fred_md
    return table


def distinct(cells: Cells) -> tuple[list[str], NDArray[np.intp]]:
    """The different texts in order of appearance, and each cell's position among them."""
    texts = cells.tolist()
    places = {text: at for at, text in enumerate(dict.fromkeys(texts))}
    return list(places), np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))
