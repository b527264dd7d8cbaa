"""Tables with a row for each Chinese stock or fund and a column for each item: statements, money flows, ratings."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from tieout.importers import headers, identity
from tieout.importers.dates import read_stamps
from tieout.importers.numbers import BLANKS, read_numbers
from tieout.importers.reading_days import When, days_of_quotes, days_of_reports, days_of_states
from tieout.importers.source import Source
from tieout.importers.table import Table
from tieout.market.fields.items import ITEMS, OF_A_REPORT, PublishedItem
from tieout.market.symbols import from_symbol
from tieout.values.data import Floats, Load, Reading
from tieout.values.errors import InputError
from tieout.values.instruments import MARKED_NAME, Instrument

_BY_HEADING = {
    headers.fold(heading): (item, rank) for item in ITEMS.values() for rank, heading in enumerate(item.headings)
}
_SCALE = re.compile(r"\((万|亿)[元股份]?\)$")

Cell = float | str | None


@dataclass(frozen=True, slots=True)
class ItemColumn:
    item: PublishedItem
    at: int
    scale: float
    """From a heading such as 总资产(亿元)."""


def item_columns(table: Table, kind: str) -> list[ItemColumn]:
    """The columns that hold items of a stock, or of a fund."""
    found: dict[str, tuple[int, ItemColumn]] = {}
    for at, heading in enumerate(table.headings):
        text = unicodedata.normalize("NFKC", heading)
        scale = _SCALE.search(text)
        item, rank = _BY_HEADING.get(headers.fold(_SCALE.sub("", text)).removesuffix("%"), (None, 0))
        if item is None or item.kind != kind:
            continue
        if item.name in found and found[item.name][0] == rank:
            raise InputError(f"It has two columns headed {heading!r}: remove one.")
        if item.name not in found or rank < found[item.name][0]:
            found[item.name] = rank, ItemColumn(item, at, {"万": 1e4, "亿": 1e8}[scale[1]] if scale else 1)
    if "inflow" not in found:  # by itself, 净额 could be the net of anything
        found.pop("net_inflow", None)
    return [column for _, column in found.values()]


def kind_listed(table: Table) -> str:
    return "fund" if table.has("fund") else "stock"


def read_readings(source: Source) -> Load:
    table, kind = source.table, kind_listed(source.table)
    if not (columns := item_columns(table, kind)):
        raise InputError(f"It has no column of a {kind}'s items, such as 总资产 or 风险等级; it has {table.listed()}.")
    symbols = identity.row_symbols(source, "readings")
    if foreign := [row for row, symbol in enumerate(symbols) if from_symbol(symbol).country != "CN"]:
        raise table.fault(foreign[0], "fund" if kind == "fund" else "symbol", "is not listed in mainland China")
    if source.options.currency not in (None, "CNY"):
        raise InputError("Such tables are read in yuan: leave out --currency.")
    load = Load(source.origin, instruments=_instruments(source, symbols))
    for natures, days_of in (
        (OF_A_REPORT, days_of_reports),
        (("flow", "quote"), days_of_quotes),
        (("state", "reference"), days_of_states),
    ):
        if own := [column for column in columns if column.item.nature in natures]:
            load.readings += readings_in(source, own, symbols, days_of(source, symbols))
    if not load.readings:
        raise InputError("No row has a value.")
    read = {"序号", *(table.headings[column.at] for column in columns)}
    if unread := [table.headings[at] for at in table.unknown() if table.headings[at] not in read]:
        source.note(f"Left out: {', '.join(unread)}.")
    return load


def fund_extras(source: Source, symbols: Sequence[str], days: Sequence[When | None]) -> list[Reading]:
    """The items beside a fund's NAVs, returns or profile. One that cannot be read does not hold those back."""
    readings = []
    for column in item_columns(source.table, "fund"):
        try:
            readings += readings_in(source, [column], symbols, days)
        except InputError as error:
            source.note(f"Left out the column {source.table.heading(column.at)}. {error}")
    return readings


def readings_in(
    source: Source, columns: Sequence[ItemColumn], symbols: Sequence[str], days: Sequence[When | None]
) -> list[Reading]:
    """`days` has None for a row to leave out. Reference data needs no date, and is given none that is a guess."""
    found: dict[tuple[str, str, date | None, date | None], tuple[int, Reading]] = {}
    for column, cells in zip(columns, _cells(source, columns), strict=True):
        item = column.item
        for row, (symbol, when, cell) in enumerate(zip(symbols, days, cells, strict=True)):
            if cell is None or when is None:
                continue
            if item.nature == "reference" and not when.exact:
                reading = Reading(symbol, item.name, cell, source.origin)
            else:
                reading = Reading(symbol, item.name, cell, source.origin, when.day, when.published, when.exact)
            first, earlier = found.setdefault((symbol, item.name, reading.day, reading.published), (row, reading))
            if earlier.value != cell:
                raise InputError(
                    f"Lines {source.table.line(first)} and {source.table.line(row)} give different values for "
                    f"{symbol} under {source.table.heading(column.at)!r}: keep one row, or add a column of dates."
                )
    return [reading for _, reading in found.values()]


def _cells(source: Source, columns: Sequence[ItemColumn]) -> list[list[Cell]]:
    table = source.table
    numeric = [column.at for column in columns if column.item.unit.kind not in ("text", "date")]
    for at in numeric:  # 1.20%（每年）, 1.5亿份
        cells = table.cells(at)
        cells[:] = [re.sub("(?<=.)[(（].*|[份股年]$", "", cell).strip() for cell in cells.tolist()]
    numbers = dict(zip(numeric, read_numbers(table, numeric, source.options.decimal), strict=True))
    found: list[list[Cell]] = []
    for column in columns:
        if column.item.unit.kind == "date":
            stamps = read_stamps(table, column.at, source.options.dates)
            found.append([str(stamp.day) if stamp else None for stamp in stamps])
        elif column.item.unit.kind == "text":
            texts = table.cells(column.at).tolist()
            found.append([None if text.casefold() in BLANKS or "无跟踪标的" in text else text for text in texts])
        else:
            values = _in_main_unit(table, column, numbers[column.at])
            found.append([None if math.isnan(value) else float(f"{value:.15g}") for value in values])
    return found


def _in_main_unit(table: Table, column: ItemColumn, values: Floats) -> list[float]:
    cells = table.cells(column.at)
    has_sign = np.strings.endswith(cells, "%") | np.strings.endswith(cells, "％") | np.strings.endswith(cells, "%)")
    if column.item.unit.kind != "fraction":
        if has_sign.any():
            raise table.fault(np.argmax(has_sign), column.at, "is a percentage, where an amount belongs")
        has_scale = (np.strings.find(cells, "万") >= 0) | (np.strings.find(cells, "亿") >= 0)
        return list(np.where(has_scale, values, values * column.scale).tolist())
    is_bare = ~has_sign & (np.abs(values) > 0)
    if is_bare.any() and not (column.item.in_percent or re.search("[%％]", table.heading(column.at))):
        raise table.fault(np.argmax(is_bare), column.at, "could be a fraction or a percentage: write it with a % sign")
    return list(np.where(is_bare, values / 100, values).tolist())


def _instruments(source: Source, symbols: list[str]) -> list[Instrument]:
    """A name that is already held stays, and this file's becomes an alias: a table may be years old."""
    held, found = source.held.instruments(symbols), []
    names, sectors, industries = map(source.table.texts, ("name", "sector", "industry"))
    for symbol, name, sector, industry in zip(symbols, names, sectors, industries, strict=True):
        name = "" if MARKED_NAME.match(name) else "".join(name.split())
        shown = (held[symbol].name if symbol in held else "") or name
        aliases = (name,) if name and name != shown else ()
        instrument = Instrument(symbol, shown, aliases=aliases, source=source.origin.title)
        found.append(replace(instrument, sector=sector or None, industry=industry or None))
    return found
