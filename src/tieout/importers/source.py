"""One file being read: its table, the user's options, and what the record already knows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tieout.importers.numbers import is_meant_as_a_number, read_numbers
from tieout.importers.report import Options, counted
from tieout.importers.table import Table
from tieout.market.catalog import catalog
from tieout.market.symbols import MINOR_UNITS, from_symbol
from tieout.values.data import Days, Floats, Origin, Part
from tieout.values.errors import InputError
from tieout.values.instruments import Instrument
from tieout.values.protocols import MarketReader

Rows = NDArray[np.intp]
Column = TypeVar("Column", str, int)

_SIGNS = {"€": "EUR", "£": "GBP", "₩": "KRW"}
_HUNDREDTHS = {"L": "GBp", "JO": "ZAc", "TA": "ILA"}


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    origin: Origin
    table: Table
    options: Options
    held: MarketReader

    def note(self, text: str) -> None:
        if text not in self.table.notes:
            self.table.notes.append(text)

    def numbers(self, *roles: str) -> dict[str, Floats]:
        """Those of the columns that the table has."""
        return self.numbers_at([role for role in roles if self.table.has(role)])

    def numbers_at(self, columns: Sequence[Column]) -> dict[Column, Floats]:
        return dict(zip(columns, read_numbers(self.table, columns, self.options.decimal), strict=True))

    def side_by_side(self) -> list[int]:
        """The positions of the columns beside the date, less any that is empty or holds only words."""
        table, places = self.table, []
        for at, heading in enumerate(table.headings):
            if not heading or at == table.at("date"):
                continue
            if any(map(is_meant_as_a_number, table.cells(at))):
                places.append(at)
            else:
                self.note(f"Left out the column {heading!r}, which holds no numbers.")
        return places

    def known(self, symbol: str) -> Instrument | None:
        """What the record or the shipped catalog says of a symbol."""
        held, shipped = self.held.instruments([symbol]).get(symbol), catalog().get(symbol)
        if held and shipped:
            facts = ("kind", "currency", "country")
            return replace(held, **{name: getattr(held, name) or getattr(shipped, name) for name in facts})
        return held or shipped

    def parts(self, days: Days) -> tuple[Part, ...]:
        return (Part(days[0].item(), days[-1].item(), self.origin),)

    def by_day(self, symbol: str, rows: Rows, days: Days, columns: list[Floats]) -> Rows:
        """The rows in order of date. A repeated row counts once, and two that differ on one day are an error."""
        rows = rows[np.argsort(days[rows], kind="stable")]
        repeats = np.flatnonzero(days[rows[1:]] == days[rows[:-1]])
        for one, other in zip(rows[repeats], rows[repeats + 1], strict=True):
            if not np.array_equal([c[one] for c in columns], [c[other] for c in columns], equal_nan=True):
                raise InputError(
                    f"Lines {self.table.line(one)} and {self.table.line(other)} give different values for {symbol} "
                    f"on {days[one]}: keep one row for each day."
                )
        return np.delete(rows, repeats + 1)

    def note_left_out(self, rows: list[Any], why: str) -> None:
        if rows:
            self.note(f"Left out {counted(len(rows), 'row')} {why}, the first on line {self.table.line(min(rows))}.")

    def currency(self, symbol: str, row: np.intp, column: str | int) -> tuple[str | None, int]:
        """The main unit if the user or the file states it, and how many of the file's units make one."""
        table = self.table
        stated = self.options.currency or (str(table.cells("currency")[row]) if table.has("currency") else "")
        written = f"{table.heading(column)} {table.cells(column)[row]}"
        if not stated and (
            found := re.search(r"[€£₩]|(?<=[( ])(?:GB[pXP]|USD|EUR|JPY|KRW|CNY|CHF|CAD|HKD)\b", written)
        ):
            stated = _SIGNS.get(found[0], found[0])
            usual = (self.known(symbol) or from_symbol(symbol)).currency or from_symbol(symbol).currency
            if self.known(symbol) and usual and MINOR_UNITS.get(stated, stated) != usual:
                raise InputError(
                    f"Its amounts are in {stated}, but {symbol} trades in {usual}: pass the --symbol of that listing."
                )
        if stated:
            return main_unit(stated)
        if minor := _HUNDREDTHS.get(symbol.rpartition(".")[2] if "." in symbol else ""):
            raise InputError(
                f"{symbol} may be quoted in hundredths: pass --currency {minor} if it is, "
                f"or --currency {MINOR_UNITS[minor]} if not."
            )
        return None, 1


def main_unit(currency: str) -> tuple[str, int]:
    if main := MINOR_UNITS.get(currency) or MINOR_UNITS.get(currency.upper()):
        return main, 100
    if not re.fullmatch("[A-Za-z]{3}", currency):
        raise InputError(f"{currency!r} is not a currency: use a code such as USD, or GBp for pence.")
    return currency.upper(), 1
