"""Daily price files: one symbol, many in a column, or many side by side."""

import math
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import cast

import numpy as np

from tieout.importers import headers, identity
from tieout.importers.actions import actions_in
from tieout.importers.dates import read_days, read_stamps
from tieout.importers.exchanges import market_hours, shared_zone
from tieout.importers.numbers import as_fractions
from tieout.importers.source import Rows, Source
from tieout.market.symbols import from_symbol
from tieout.values.data import BarColumn, Bars, Days, Floats, Load
from tieout.values.errors import InputError
from tieout.values.instruments import Instrument

_PRICES = ("close", "adj_close", "open", "high", "low")
_RATES = {
    "change_percent": "change",
    "change_fraction": "change",
    "turnover_percent": "turnover_rate",
    "turnover_fraction": "turnover_rate",
}
_LOT = 100

Columns = dict[str, Floats]


def read_prices(source: Source) -> Load:
    table = source.table
    load = Load(source.origin)
    if table.tickers or not (table.has("close") or table.has("adj_close") or table.has("value")):
        layout = _side_by_side(source)
        days = read_days(table, source.options.dates, shared_zone(source, list(layout)))
        places = [at for columns in layout.values() for at in columns.values()]
        values = source.numbers_at(places)
        for symbol, where in layout.items():
            columns = {name: values[at] for name, at in where.items()}
            # Blank rows are days before a listing, or another exchange's trading days.
            rows = np.flatnonzero(~np.isnan(list(columns.values())).all(axis=0))
            _add(source, load, symbol, rows, days, columns, where)
    else:
        groups = identity.groups(source, "prices")
        days = read_days(table, source.options.dates, shared_zone(source, list(groups)))
        columns, where = _columns(source)
        left_out = [
            row for symbol, rows in groups.items() for row in _add(source, load, symbol, rows, days, columns, where)
        ]
        source.note_left_out(left_out, "with no price")
        for kind in ("split", "dividend"):
            if table.has(kind):
                load.actions += actions_in(source, kind, groups, days)
        _mark_basis(source, load, groups, columns)
    if not load.bars:
        raise InputError("No row has a price.")
    return load


def _side_by_side(source: Source) -> dict[str, dict[str, int]]:
    """Each symbol's columns, by position."""
    table = source.table
    layout: dict[str, dict[str, int]] = {}
    for at in source.side_by_side():
        heading = table.headings[at]
        if not table.tickers:
            layout.setdefault(identity.given_symbol(heading), {})["close"] = at
        elif (role := headers.role(heading)) in (*_PRICES, "volume") and at < len(table.tickers):
            layout.setdefault(identity.given_symbol(table.tickers[at]), {})[str(role)] = at
    if source.options.symbol:
        if len(layout) != 1:
            raise InputError(f"It has no Close column for --symbol to name; its headings are {table.listed()}.")
        return {identity.file_symbol(source, "prices"): layout.popitem()[1]}
    return layout


def _columns(source: Source) -> tuple[Columns, dict[str, int]]:
    table = source.table
    stand_in = () if table.has("close") or table.has("adj_close") else ("value",)
    columns: Columns = {}
    where = {}
    for role, values in source.numbers(*_PRICES, *stand_in, "volume", "turnover", "cumulative_nav", *_RATES).items():
        name = "close" if role == "value" else _RATES.get(role, role)
        columns[name] = as_fractions(table, role, values) if role.endswith("percent") else values
        where[name] = table.at(role)
    if "volume" in columns:
        _count_shares(source, columns)
    return columns, where


def _count_shares(source: Source, columns: Columns) -> None:
    """Chinese publishers count lots, and seldom say so. Turnover divided by price tells."""
    heading, per_unit = source.table.heading("volume"), _paid_over_close(columns)
    if len(per_unit):
        usual = float(np.median(per_unit))
        in_lots = _LOT / 3 < usual < _LOT * 3
        if not in_lots and not 1 / 3 < usual < 3:
            del columns["turnover"]
            source.note("Left out turnover: it is not price times volume, so its unit is unknown.")
            _count_shares(source, columns)
            return
    elif "成交量" in heading or "tscode" in map(headers.fold, source.table.headings):
        in_lots = "手" in heading
        if not in_lots and "股" not in heading:
            del columns["volume"]
            source.note("Left out volume, which may count lots or shares: head it 成交量(手) or 成交量(股).")
    else:
        in_lots = False
    if in_lots:
        columns["volume"] = columns["volume"] * _LOT
        source.note(f"Volume is in lots of {_LOT}, and is stored in shares.")


def _paid_over_close(columns: Columns) -> Floats:
    """The day's average price paid, over its close."""
    if not {"turnover", "volume", "close"} <= columns.keys():
        return np.array([])
    worth = columns["volume"] * columns["close"]
    traded = (worth > 0) & (columns["turnover"] > 0)
    return np.asarray(columns["turnover"][traded] / worth[traded])


def _add(
    source: Source, load: Load, symbol: str, rows: Rows, days: Days, columns: Columns, where: dict[str, int]
) -> list[int]:
    """Add one symbol's bars to the load, and return the rows that had no price."""
    present = {
        name: values
        for name, values in columns.items()
        if len(rows) and not (math.isnan(values[rows[0]]) and np.isnan(values[rows]).all())
    }
    needed = [name for name in ("close", "adj_close") if name in present]
    if not needed:
        return list(rows)
    priced = ~np.isnan(present[needed[0]][rows])
    if len(needed) == 2 and np.isnan(present["adj_close"][rows[priced]]).any():
        del present["adj_close"]
        source.note(f"Left out {symbol}'s adjusted close, which is missing on some days.")
    kept = _finished(source, symbol, source.by_day(symbol, rows[priced], days, list(present.values())), days)
    if len(kept):
        _check(source, symbol, kept, days, present, where)
        currency, units = source.currency(symbol, kept[0], where[needed[0]])
        in_money = (*_PRICES, "turnover") if units != 1 else ()
        own = {name: (v[kept] / units).round(12) if name in in_money else v[kept] for name, v in present.items()}
        if units != 1:
            source.note(f"Prices are in hundredths, and are stored in {currency}.")
        own_days = days[kept]
        typed = cast(dict[BarColumn, Floats], own)
        load.bars.append(Bars(symbol, own_days, typed, own_days[-1].item(), source.parts(own_days)))
        load.instruments.append(Instrument(symbol, currency=currency, source=source.origin.title))
    return list(rows[~priced])


def _finished(source: Source, symbol: str, rows: Rows, days: Days) -> Rows:
    """Without a last bar that was still trading when the file was saved."""
    last: date = days[rows[-1]].item()
    if last > datetime.now(UTC).date() + timedelta(1):
        raise source.table.fault(rows[-1], "date", "is in the future: correct it, or remove the row")
    if hours := market_hours(source, symbol):
        saved = datetime.fromtimestamp(source.path.stat().st_mtime, hours[0])
        if saved.date() == last and saved.hour < hours[1]:
            source.note(f"Left out {last}: the file was saved before that day's close.")
            return rows[:-1]
    return rows


def _check(source: Source, symbol: str, rows: Rows, days: Days, columns: Columns, where: dict[str, int]) -> None:
    table, kind = source.table, from_symbol(symbol).kind
    if kind != "fund" and len(rows) > 24 and np.median(np.diff(days[rows]).astype(int)) > 5:
        raise InputError(f"{symbol}'s rows are a week or more apart: tieout needs daily prices.")
    # Futures have settled below zero.
    for name in ("close", "adj_close") if kind != "commodity" else ():
        if name in columns and len(bad := rows[columns[name][rows] <= 0]):
            raise table.fault(bad[0], where[name], "is not a price above zero: correct it, or leave the cell empty")
    if "volume" in columns and len(bad := rows[columns["volume"][rows] < 0]):
        raise table.fault(bad[0], where["volume"], "is below zero: correct it, or leave the cell empty")
    for name in ("open", "high", "low"):
        if name in columns:
            # Publishers write zero for a day with no trades.
            columns[name][rows[columns[name][rows] == 0]] = np.nan


def _mark_basis(source: Source, load: Load, groups: dict[str, Rows], columns: Columns) -> None:
    """Record what the file shows of how its prices were adjusted."""
    table = source.table
    if table.has("has_dividends", "basis"):  # An export of a record.
        stamps, flags = read_stamps(table, "basis", source.options.dates), table.cells("has_dividends")
        for at, bars in enumerate(load.bars):
            row = groups[bars.symbol][0]
            basis = stamp.day if (stamp := stamps[row]) else bars.basis
            load.bars[at] = replace(bars, basis=basis, close_has_dividends=str(flags[row]).lower() == "true")
    elif not table.has("adj_close") and (table.has("dividend", "split") or _paid_above_high(columns)):
        # yfinance's history() has those two columns, and leaves out Adj Close when it has adjusted Close itself.
        load.bars[:] = [replace(bars, close_has_dividends=True) for bars in load.bars]
        source.note("Its prices are already adjusted for dividends.")


def _paid_above_high(columns: Columns) -> bool:
    """Turnover is never adjusted, so a price paid a little above the day's high shows dividends taken off it."""
    if not {"turnover", "volume", "high"} <= columns.keys():
        return False
    over_high = _paid_over_close(columns | {"close": columns["high"]})
    return len(over_high) >= 20 and bool(((over_high > 1.005) & (over_high < 1.09)).mean() > 0.05)
