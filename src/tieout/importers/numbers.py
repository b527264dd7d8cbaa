"""Cells to numbers. One decimal mark holds for a whole table, and the table's own cells must show which."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from tieout.importers.table import Table, distinct
from tieout.values.data import Floats

BLANKS = ("", "-", "--", "---", ".", "—", "–", "null", "none", "nan", "na", "n/a", "#n/a", "nd")
_LONGEST = 100
_POWERS = {
    -2: "%",
    3: "k thousand tsd 千 천",
    4: "万 만",
    6: "m mm mn mil mio mln million 百万 백만",
    8: "亿 억",
    9: "b bn bil bln mrd billion",
    12: "t tn trillion 万亿 조",
}
_SCALES = {word: power for power, words in _POWERS.items() for word in words.split()}
_MONEY = r"(?:[A-Z]{0,2}[$€£¥₩₹₽₪₺฿]|[A-Z]{3}|[元원円]|美元|港元|달러|zł|kr\.?|Fr\.?)"
_SIGNS = str.maketrans({"−": "-", "–": "-", "▼": "-", "▲": "+", "’": "'"})
_BRACKETED = re.compile(rf"({_MONEY}?) ?\( ?([^()]+?) ?\)( ?(?:%|{_MONEY}))?")
_CELL = re.compile(
    rf"(?P<before>[-+]?) ?{_MONEY}? ?(?P<after>[-+]?)(?P<digits>[\d.,' ]*\d[.,]?)(?P<exponent>[eE][-+]?\d{{1,3}})?"
    rf" ?(?P<scale>(?i:{'|'.join(sorted(_SCALES, key=len, reverse=True))}))?\.? ?{_MONEY}?(?P<trailing>-?)"
)
_STARTS_A_NUMBER = re.compile(rf"[-+−–('.▲▼ ]*{_MONEY}?[-+−–(. ]*\d")
_DIGITS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:[{mark}](\d*))?")
    for mark, group in (".,", ",.")
}


def read_numbers(table: Table, columns: Sequence[str | int], decimal: str | None) -> list[Floats]:
    """Each column's values, NaN where blank. `3.5%` is 0.035, and `1.2M` is 1,200,000."""
    mark = decimal_mark(table, columns, decimal)
    return [_column(table, column, mark) for column in columns]


def decimal_mark(table: Table, columns: Sequence[str | int], decimal: str | None) -> str:
    return {"point": ".", "comma": ","}[decimal] if decimal else _decimal_mark(table, columns)


def as_fractions(table: Table, column: str, values: Floats) -> Floats:
    """For a column in percent, whether or not its cells carry the sign."""
    return np.where(np.strings.endswith(table.cells(column), "%"), values, (values / 100).round(14))


def is_meant_as_a_number(cell: str) -> bool:
    """Also where it cannot be read, as `4.5x` cannot: such a cell is to be refused, and not passed over."""
    return bool(_STARTS_A_NUMBER.match(cell))


def parse(cell: str, mark: str) -> float | None:
    """NaN for a blank, and None for what is not a number."""
    number = exact(cell, mark)
    return None if number is None or np.isinf(value := float(number)) else value


def exact(cell: str, mark: str) -> Decimal | None:
    """As `parse`, with no rounding."""
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).lstrip("'")
    if text.casefold() in BLANKS:
        return Decimal("NaN")
    if len(text) > _LONGEST:
        return None
    if bracketed := _BRACKETED.fullmatch(text):
        text = "-" + "".join(bracketed.groups(""))
    found = _CELL.fullmatch(text)
    digits = _DIGITS[mark].fullmatch(found["digits"].strip()) if found else None
    if not found or not digits or len(sign := found["before"] + found["after"] + found["trailing"]) > 1:
        return None
    whole = re.sub(r"\D", "", digits[1])
    number = Decimal(f"{sign}0{whole}.{digits[2] or 0}{found['exponent'] or ''}")
    return number.scaleb(_SCALES.get((found["scale"] or "").lower(), 0))


def _decimal_mark(table: Table, columns: Sequence[str | int]) -> str:
    if table.separator is None:
        return "."
    doubtful: tuple[int, str | int, str] | None = None
    for column in columns:
        for row, cell in enumerate(table.cells(column)):
            if "." in cell or "," in cell:
                point, comma = parse(cell, "."), parse(cell, ",")
                if (point is None) != (comma is None):
                    return "," if point is None else "."
                if point is not None and not np.isnan(point):
                    doubtful = doubtful or (row, column, cell)
    if doubtful:
        row, column, cell = doubtful
        # Files with a decimal comma are separated by semicolons or tabs, or have their dates written with points.
        continental = table.has("date") and re.match(r"\d\d?\.\d\d?\.", str(table.cells("date")[0]))
        if table.separator == ";" or continental or ("," in cell and table.separator != ","):
            readings = f"{parse(cell, '.'):.10g} or {parse(cell, ','):.10g}"
            raise table.fault(row, column, f"could be {readings}: pass --decimal point or --decimal comma")
        if "," in cell or cell.endswith(".000"):
            table.notes.append(f"Read {cell} as {parse(cell, '.'):.10g}; --decimal comma reads it the other way.")
    return "."


def _column(table: Table, column: str | int, mark: str) -> Floats:
    cells = table.cells(column)
    if mark == ".":
        try:
            filled = cells.astype(bool)
            values = (cells if filled.all() else np.where(filled, cells, "nan")).astype(np.float64)
            if not np.isinf(values).any():
                return values
        except ValueError:
            pass  # Some cells are formatted, so each is looked at below.
    texts, codes = distinct(cells)
    parsed = [parse(text, mark) for text in texts]
    if None in parsed:
        style = "1,234.5" if mark == "." else "1.234,5"
        row = np.argmax(codes == parsed.index(None))
        raise table.fault(row, column, f"is not a number written like {style}: correct it, or leave the cell empty")
    return np.array(parsed, np.float64)[codes]
