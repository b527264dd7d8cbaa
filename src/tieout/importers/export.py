"""The record's market data as CSV files."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path

from tieout.importers.funds import FEES, PERIODS
from tieout.importers.held import held
from tieout.market.catalog import catalog
from tieout.market.fields.items import ITEMS
from tieout.market.symbols import from_symbol
from tieout.values.data import BarColumn, Floats
from tieout.values.errors import InputError
from tieout.values.protocols import Inventory

Row = Sequence[object]
Sheet = tuple[Sequence[str], Iterable[Row]]

# A spreadsheet opens 1,048,576 rows and drops the rest.
_ROWS_PER_FILE = 1_000_000
_FORMULA = re.compile(r"[=+@\t\r]|-(?![\d.]+%$)")
_BAR_HEADINGS: dict[BarColumn, str] = {
    "open": "open", "high": "high", "low": "low", "close": "close", "adj_close": "adj_close", "volume": "volume",
    "turnover": "turnover", "turnover_rate": "turnover_fraction", "change": "change_fraction",
    "cumulative_nav": "cumulative_nav",
}  # fmt: skip


def export(
    reader: Inventory, folder: str | Path, symbols: Sequence[str] = (), *, overwrite: bool = False
) -> list[Path]:
    """Write a file for each kind that is held, for these symbols or for all. Returns the files."""
    by_kind: dict[str, dict[str, int]] = {}
    for holding in held(reader, symbols):
        by_kind.setdefault(holding.kind, {})[holding.symbol] = holding.rows
    if not by_kind:
        raise InputError("Nothing is held, so there is nothing to export.")
    priced = by_kind.pop("prices", {}) | by_kind.pop("nav", {})
    sheets = {f"prices{f'-{n}' if n > 1 else ''}": _prices(reader, some) for n, some in enumerate(_batches(priced), 1)}
    sheets |= {kind: _sheet(reader, kind, list(own)) for kind, own in by_kind.items()}
    paths = [Path(folder).expanduser() / f"{name}.csv" for name in sheets]
    try:
        if not overwrite and (taken := next((path for path in paths if path.exists()), None)):
            raise InputError(f"{taken} exists already: choose another folder, or pass --overwrite.")
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        for path, (headings, rows) in zip(paths, sheets.values(), strict=True):
            # The byte order mark is how Excel knows UTF-8.
            with path.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerows(chain([headings], rows))
    except OSError as error:
        raise InputError(f"{error.filename or folder} cannot be written: {error.strerror}.") from None
    return paths


def _batches(rows_by_symbol: dict[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    rows = 0
    for symbol, count in rows_by_symbol.items():
        if batch and rows + count > _ROWS_PER_FILE:
            yield batch
            batch, rows = [], 0
        batch.append(symbol)
        rows += count
    if batch:
        yield batch


def _currency(reader: Inventory, symbol: str) -> str | None:
    known = (reader.instruments([symbol]).get(symbol), catalog().get(symbol), from_symbol(symbol))
    return next((one.currency for one in known if one and one.currency), None)


def _cells(values: Floats) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]


def _prices(reader: Inventory, symbols: list[str]) -> Sheet:
    histories = reader.bars(symbols).values()
    names = [name for name in _BAR_HEADINGS if any(name in bars.columns for bars in histories)]

    def rows() -> Iterator[Row]:
        for bars in histories:
            columns = [_cells(bars.columns[name]) if name in bars.columns else repeat(None) for name in names]
            same = (_currency(reader, bars.symbol), str(bars.basis), str(bars.close_has_dividends).lower())
            days = bars.days.astype(str).tolist()
            yield from zip(repeat(_as_text(bars.symbol)), days, *columns, *map(repeat, same), strict=False)

    headings = ["symbol", "date", *(_BAR_HEADINGS[name] for name in names)]
    return [*headings, "currency", "split_basis", "close_has_dividends"], rows()


def _sheet(reader: Inventory, kind: str, symbols: list[str]) -> Sheet:
    headings, rows = _TABLES[kind](reader, symbols)
    return headings.split(), ([_as_text(cell) for cell in row] for row in rows)


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


_Table = tuple[str, Iterable[Row]]


def _series(reader: Inventory, symbols: list[str]) -> _Table:
    found = filter(None, map(reader.series, symbols))
    rows = (zip(repeat(one.symbol), one.days.tolist(), one.values.tolist(), strict=False) for one in found)
    return "series_id date value", chain.from_iterable(rows)


def _actions(reader: Inventory, symbols: list[str], kind: str) -> Iterator[tuple[str, object, float | None]]:
    return ((s, one.day, one.value) for s in symbols for one in reader.actions(s) if one.kind == kind)


def _splits(reader: Inventory, symbols: list[str]) -> _Table:
    return "symbol date split_ratio", _actions(reader, symbols, "split")


def _dividends(reader: Inventory, symbols: list[str]) -> _Table:
    rows = ((*row, _currency(reader, row[0])) for row in _actions(reader, symbols, "dividend"))
    return "symbol ex_date dividend currency", rows


def _earnings(reader: Inventory, symbols: list[str]) -> _Table:
    return "symbol report_date", (row[:2] for row in _actions(reader, symbols, "earnings"))


def _facts(reader: Inventory, symbols: list[str]) -> _Table:
    known = (*catalog().values(), *reader.instruments(symbols).values())
    owners = {cik: f"CIK{cik}" for cik in reader.filers()} | {
        one.cik: one.symbol for one in known if one.symbol in symbols
    }
    fields = "cik tag unit start end value filed form accession fiscal_year fiscal_period"
    rows = (
        (owners[cik], *(getattr(fact, name) for name in fields.split()))
        for cik in sorted(reader.filers())
        if owners[cik] in symbols
        for fact in reader.all_facts(cik)
    )
    return f"symbol {fields}", rows


def _returns(reader: Inventory, symbols: list[str]) -> _Table:
    """Written with a % sign, since a bare return could be taken for a fraction or a percentage."""
    rows = (
        (one.symbol, one.day, one.nav, one.cumulative_nav, *(_percent(one.returns.get(p)) for p in ("1d", *PERIODS)))
        for snapshots in reader.snapshots(symbols).values()
        for one in snapshots
    )
    return "symbol date nav cumulative_nav daily_growth " + " ".join(f"return_{p}" for p in PERIODS), rows


def _profiles(reader: Inventory, symbols: list[str]) -> _Table:
    rows = (
        (
            *(one.symbol, "|".join(one.managers), one.company, one.category, one.launched, one.size, one.benchmark),
            *(_percent(getattr(one, fee)) for fee in FEES),
        )
        for one in reader.profiles(symbols).values()
    )
    return "symbol managers fund_company sector launched fund_size benchmark " + " ".join(FEES), rows


def _readings(reader: Inventory, symbols: list[str]) -> _Table:
    rows = (
        (one.symbol, item, one.day, one.exact, one.published, one.value)
        for item in ITEMS
        for readings in reader.readings(item, symbols).values()
        for one in readings
    )
    return "symbol item day day_is_stated visible_from reading", rows


def _articles(reader: Inventory, _: list[str]) -> _Table:
    rows = ((one.day, one.published, one.title, one.publisher, one.url, one.text) for one in reader.all_articles())
    return "date published_utc title publisher url text", rows


def _names(reader: Inventory, symbols: list[str]) -> _Table:
    fields = ("symbol", "name", "kind", "currency", "sector", "industry", "cik")
    rows = (
        (*(getattr(one, name) for name in fields), "|".join(one.aliases), "|".join(one.lists))
        for one in reader.instruments(symbols).values()
    )
    return " ".join(fields) + " aliases lists", rows


def _percent(fraction: float | None) -> str | None:
    return None if fraction is None else f"{fraction * 100:.12g}%"


_TABLES = {
    "series": _series, "splits": _splits, "dividends": _dividends, "earnings": _earnings, "facts": _facts,
    "returns": _returns, "profiles": _profiles, "readings": _readings, "articles": _articles, "names": _names,
}  # fmt: skip
