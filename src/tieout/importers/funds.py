"""Chinese open-end funds: NAV histories, profiles, and published returns."""

import math
import re
import unicodedata
from datetime import date
from typing import Any

import numpy as np

from tieout.importers import identity
from tieout.importers.dates import read_days, read_stamps
from tieout.importers.numbers import as_fractions, parse
from tieout.importers.reading_days import When, days_of_states
from tieout.importers.readings import fund_extras, item_columns
from tieout.importers.source import Rows, Source
from tieout.values.data import Action, BarColumn, Bars, Days, Floats, FundProfile, FundSnapshot, Load, Reading
from tieout.values.errors import InputError
from tieout.values.instruments import Instrument

PERIODS = ("1w", "1m", "3m", "6m", "1y", "2y", "3y", "ytd", "all")
FEES = ("management_fee", "custody_fee", "service_fee", "purchase_fee", "redemption_fee")
_PAYOUT = re.compile(r"每份派现金(\d+(?:\.\d+)?)元")


def read_nav(source: Source) -> Load:
    table = source.table
    table.at("nav")
    groups, days = identity.groups(source, "nav"), read_days(table, source.options.dates)
    values = source.numbers("nav", "cumulative_nav", "growth")
    nav = values["nav"]
    if (nav <= 0).any():
        raise table.fault(np.argmax(nav <= 0), "nav", "is not a NAV above zero: correct it, or leave the cell empty")
    if "growth" in values and (lost := np.isnan(nav) & (np.abs(values["growth"]) > 0)).any():
        raise table.fault(np.argmax(lost), "nav", "is missing on a day with growth, which returns need: fill it in")
    source.note_left_out(np.flatnonzero(np.isnan(nav)).tolist(), "with no NAV")
    if "cumulative_nav" in values and (values["cumulative_nav"] > 0).any():
        placeholders = np.flatnonzero(values["cumulative_nav"] == 0)
        source.note_left_out(placeholders.tolist(), "with a cumulative NAV of zero")
        nav[placeholders] = np.nan
    load = Load(source.origin)
    states: dict[int, str] = {}
    for symbol, rows in groups.items():
        rows = source.by_day(symbol, rows[~np.isnan(nav[rows])], days, list(values.values()))
        if not len(rows):
            continue
        currency, units = source.currency(symbol, rows[0], "nav")
        columns: dict[BarColumn, Floats] = {"close": nav[rows] / units}
        if "cumulative_nav" in values:
            columns["cumulative_nav"] = values["cumulative_nav"][rows] / units
        if "growth" in values:
            columns["change"] = _growth(source, rows, nav[rows], values["growth"][rows])
            _blank_unpublished(days[rows], columns)
            columns["adj_close"] = _compounded(source, columns)
        load.bars.append(Bars(symbol, days[rows], columns, days[rows[-1]].item(), source.parts(days[rows])))
        load.instruments.append(Instrument(symbol, currency=currency, source=source.origin.title))
        load.actions += _distributions(source, symbol, rows, days)
        states |= dict.fromkeys(_telling_rows(source, rows, days), symbol)
    if not load.bars:
        raise InputError("No row has a NAV.")
    if states:
        stated = [When(day, day, exact=True) if row in states else None for row, day in enumerate(days.tolist())]
        symbols = [states.get(row, "") for row in range(len(table))]
        load.readings = fund_extras(source, symbols, stated)
    return load


def _distributions(source: Source, symbol: str, rows: Rows, days: Days) -> list[Action]:
    """A NAV file notes each on its ex-date. The same column notes conversions of units, which pay nothing."""
    if not source.table.has("dividend"):
        return []
    cells = source.table.cells("dividend")
    noted = ((row, _PAYOUT.fullmatch(str(cells[row]))) for row in rows[cells[rows] != ""])
    return [Action(symbol, "dividend", days[row].item(), float(paid[1]), source.origin) for row, paid in noted if paid]


def _telling_rows(source: Source, rows: Rows, days: Days) -> list[int]:
    """A status is repeated every day. Its changes say the same, with a row a month to show that it still holds."""
    if not (columns := item_columns(source.table, "fund")):
        return []
    marks = [days[rows].astype("datetime64[M]"), *(source.table.cells(column.at)[rows] for column in columns)]
    changed = np.any([mark[1:] != mark[:-1] for mark in marks], axis=0)
    return [int(row) for row in (rows[0], *rows[1:][changed], rows[-1])]


def _growth(source: Source, rows: Rows, nav: Floats, growth: Floats) -> Floats:
    """As fractions. On most days growth is the change in NAV, which shows whether it is written in percent."""
    table = source.table
    moves = nav[1:] / nav[:-1] - 1
    telling = (moves != 0) & (np.abs(growth[1:]) > 0)
    if np.strings.endswith(table.cells("growth")[rows], "%").any():
        return growth
    if telling.any():
        in_percent = bool(np.median(np.abs(growth[1:][telling] / moves[telling])) > 10)
    else:
        in_percent = not table.heading("growth").isascii()
    return (growth / 100).round(14) if in_percent else growth


def _blank_unpublished(days: Days, columns: dict[BarColumn, Floats]) -> None:
    """While a fund reports weekly it publishes no daily growth, and many files write that blank as zero.

    A true zero goes with a fall in NAV on an ex-dividend day, but not with a rise, a gap of several days, or a
    move in the cumulative NAV.
    """
    growth, moves = columns["change"][1:], _moves(columns)
    is_gap = np.busday_count(days[:-1], days[1:]) > 1
    growth[(growth == 0) & (np.abs(moves) > 2e-4) & ((moves > 0) | is_gap | ("cumulative_nav" in columns))] = np.nan


def _moves(columns: dict[BarColumn, Floats]) -> Floats:
    """Each day's change in NAV, with distributions where a cumulative NAV shows them."""
    nav = columns["close"]
    with_payouts = np.diff(columns.get("cumulative_nav", nav))
    return np.where(np.isnan(with_payouts), np.diff(nav), with_payouts) / nav[:-1]


def _compounded(source: Source, columns: dict[BarColumn, Floats]) -> Floats:
    """Published growth counts distributions, which the NAV does not. The result ends at the last NAV."""
    nav, growth = columns["close"], columns["change"][1:]
    if np.isnan(growth).any():
        source.note("On days with no published growth, the change in NAV stands in for it.")
    steps = np.where(np.isnan(growth), _moves(columns), growth)
    index = np.concatenate([[1.0], np.cumprod(1 + steps)])
    if index.min() <= 0:
        raise InputError("Its daily growth reaches -100%: check the column's unit.")
    return np.asarray(index / index[-1] * nav[-1])


def read_returns(source: Source) -> Load:
    table = source.table
    symbols, stamps = identity.row_symbols(source, "returns"), read_stamps(table, "date", source.options.dates)
    values = source.numbers("nav", "cumulative_nav", "growth", *PERIODS)
    returns = {
        "1d" if role == "growth" else role: as_fractions(table, role, values[role]).tolist()
        for role in ("growth", *PERIODS)
        if role in values
    }
    nav, cumulative = (values.get(role, np.full(len(table), np.nan)).tolist() for role in ("nav", "cumulative_nav"))
    load = Load(source.origin, instruments=_instruments(source, symbols))
    for row, (symbol, stamp) in enumerate(zip(symbols, stamps, strict=True)):
        if stamp:
            given = {period: column[row] for period, column in returns.items() if not math.isnan(column[row])}
            navs = _or_none(nav[row]), _or_none(cumulative[row])
            load.snapshots.append(FundSnapshot(symbol, stamp.day, *navs, given, source.origin))
    source.note_left_out([row for row, stamp in enumerate(stamps) if not stamp], "with no date")
    stated = [When(stamp.day, stamp.day, exact=True) if stamp else None for stamp in stamps]
    load.readings = fund_extras(source, symbols, stated)
    return load


def read_profiles(source: Source) -> Load:
    table = source.table
    symbols = identity.row_symbols(source, "profiles")
    texts = {role: table.texts(role) for role in ("managers", "company", "sector", "benchmark")}
    amounts = {role: _amounts(source, role) for role in ("size", *FEES) if table.has(role)}
    launched = _launch_days(source)
    load = Load(source.origin, instruments=_instruments(source, symbols))
    for row, symbol in enumerate(symbols):
        managers = texts["managers"][row]
        numbers: dict[str, Any] = {role: column[row] for role, column in amounts.items()}
        load.profiles.append(
            FundProfile(
                symbol,
                source.origin,
                # Spaces part Chinese names, but lie inside Latin ones.
                managers=tuple(filter(None, re.split(r"\s*[、,，|]\s*|(?<![A-Za-z.])\s+", managers.strip("-")))),
                company=texts["company"][row].strip("-") or None,
                category=texts["sector"][row].strip("-") or None,
                launched=launched[row],
                benchmark=texts["benchmark"][row].strip("-") or None,
                **numbers,
            )
        )
    load.readings = _profile_readings(source, symbols)
    return load


def _profile_readings(source: Source, symbols: list[str]) -> list[Reading]:
    columns = item_columns(source.table, "fund")
    if source.table.has("date") or any(column.item.nature != "reference" for column in columns):
        return fund_extras(source, symbols, days_of_states(source, symbols))
    return fund_extras(source, symbols, [When(date.min, date.min, exact=False)] * len(symbols))


def _amounts(source: Source, role: str) -> list[float | None]:
    """Cells such as `2.64亿元` and `1.20%（每年）`."""
    amounts = []
    for row, cell in enumerate(source.table.texts(role)):
        text = unicodedata.normalize("NFKC", cell).partition("(")[0].strip()
        amount = parse(text, "," if source.options.decimal == "comma" else ".")
        if amount is None:
            raise source.table.fault(row, role, "is not an amount such as 2.64亿 or 1.20%")
        if role in FEES and amount > 0 and not text.endswith("%"):
            raise source.table.fault(row, role, "could be a fraction or a percentage: write it with a % sign")
        amounts.append(_or_none(amount))
    return amounts


def _launch_days(source: Source) -> list[date | None]:
    table = source.table
    if not table.has("launched"):
        return [None] * len(table)
    # One publisher follows the date with the size at launch.
    cells = table.cells("launched")
    cells[:] = [cell.partition(" / ")[0] for cell in cells.tolist()]
    return [stamp.day if stamp else None for stamp in read_stamps(table, "launched", source.options.dates)]


def _instruments(source: Source, symbols: list[str]) -> list[Instrument]:
    """A name that is already held stays, and this file's names become its aliases."""
    held, table = source.held.instruments(symbols), source.table
    instruments = []
    for symbol, name, full_name in zip(symbols, table.texts("name"), table.texts("full_name"), strict=True):
        name, full_name = " ".join(name.split()), " ".join(full_name.split())
        shown = (held[symbol].name if symbol in held else "") or name or full_name
        aliases = tuple(alias for alias in (name, full_name) if alias and alias != shown)
        instruments.append(Instrument(symbol, shown, "fund", aliases=aliases, source=source.origin.title))
    return instruments


def _or_none(value: float) -> float | None:
    return None if math.isnan(value) else value
