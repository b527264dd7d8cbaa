"""Turns what yfinance returns into the record's types: local dates, main units, and finished bars only."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import quote
from zoneinfo import ZoneInfo

import numpy as np

from tieout.values.data import Action, BarColumn, Bars, Days, Floats, Load, Origin, Part, Quote
from tieout.values.errors import SourceError
from tieout.values.instruments import Instrument, InstrumentKind
from tieout.values.protocols import Fetched

if TYPE_CHECKING:
    from pandas import DataFrame

TITLE = "Yahoo Finance"

_KINDS: dict[str, InstrumentKind] = {
    "EQUITY": "stock", "ETF": "etf", "INDEX": "index", "MUTUALFUND": "fund", "CURRENCY": "currency",
    "FUTURE": "commodity", "CRYPTOCURRENCY": "crypto",
}  # fmt: skip
# The main unit, and how many of the quoted unit make one.
MINOR_UNITS = {
    "GBp": ("GBP", 100), "GBX": ("GBP", 100), "ZAc": ("ZAR", 100), "ZAC": ("ZAR", 100), "ILA": ("ILS", 100),
    "USX": ("USD", 100), "KWF": ("KWD", 1000),
}  # fmt: skip
_RANGE_COLUMNS: dict[BarColumn, str] = {"open": "Open", "high": "High", "low": "Low"}
# Quotes run up to half an hour late, and closing auctions end after the bell.
_SETTLING = timedelta(hours=1)

Meta = Mapping[str, Any]


def read_history(symbol: str, frame: "DataFrame", meta: Meta, paid_in: set[str], now: datetime) -> Fetched:
    """`frame` holds daily bars with `auto_adjust=False`; `paid_in` has the currencies stated for dividends."""
    if meta["dataGranularity"] != "1d":
        raise SourceError(f"{TITLE} did not send daily prices for {symbol}.")
    kind = _KINDS.get(meta["instrumentType"])
    currency, divisor = MINOR_UNITS.get(meta["currency"], (meta["currency"], 1))
    if kind == "index":
        divisor = 1
    elif not currency:
        raise SourceError(f"{TITLE} did not say which currency {symbol} is quoted in.")
    now = now.astimezone(ZoneInfo(meta["exchangeTimezoneName"]))

    # The index is in the exchange's zone. Going through UTC would move Seoul's bars to the day before.
    days = np.array([stamp.date() for stamp in frame.index], dtype="datetime64[D]")
    closes = _column(frame, "Close")
    # Only a future can close at or below zero; elsewhere a zero marks a missing price.
    keep = np.isfinite(closes) & ((closes > 0) | (kind == "commodity"))
    keep &= days <= np.datetime64(_last_finished_day(meta, now))
    columns = _columns(frame[keep], divisor)

    digest = hashlib.sha256(b"".join(array.tobytes() for array in (days[keep], *columns.values()))).hexdigest()
    origin = Origin(TITLE, f"https://finance.yahoo.com/quote/{quote(symbol)}/history/", digest)
    splits = _actions(symbol, "split", days, _column(frame, "Stock Splits"), origin)
    dividends = _actions(symbol, "dividend", days, _column(frame, "Dividends") / divisor, origin)
    if paid_in - {meta["currency"]}:
        # Amounts in another currency cannot meet these prices, and Yahoo's adjustment may rest on them.
        dividends = []
        columns.pop("adj_close", None)
    elif _ignores_dividends(columns, days[keep], dividends):
        del columns["adj_close"]

    # A future's name is that of this month's contract, while its history runs through all of them.
    name = "" if kind == "commodity" else _name(meta.get("longName") or meta.get("shortName"))
    load = Load(origin, [Instrument(symbol, name, kind, currency or None, source=TITLE)], actions=splits + dividends)
    if keep.any():
        part = Part(days[keep][0].item(), days[keep][-1].item(), origin)
        load.bars.append(Bars(symbol, days[keep], columns, basis=now.date(), parts=(part,)))
    return Fetched(load, _quote(symbol, meta, divisor, now))


def read_matches(matches: Sequence[Meta]) -> list[Instrument]:
    """Options and unlisted companies are left out. So is the sector, as Yahoo's scheme is not GICS."""
    return [
        Instrument(match["symbol"], _name(match.get("longname") or match.get("shortname")), kind, source=TITLE)
        for match in matches
        if match.get("symbol") and (kind := _KINDS.get(match.get("quoteType", "")))
    ]


def _name(text: str | None) -> str:
    return " ".join((text or "").split())


def _column(frame: "DataFrame", name: str) -> Floats:
    return np.asarray(frame[name], dtype=np.float64)


def _columns(frame: "DataFrame", divisor: int) -> dict[BarColumn, Floats]:
    columns: dict[BarColumn, Floats] = {"close": _column(frame, "Close") / divisor}
    for ours, theirs in _RANGE_COLUMNS.items():
        values = _column(frame, theirs) / divisor
        columns[ours] = np.where(np.isfinite(values) & (values != 0), values, np.nan)
    # Yahoo's adjustment goes negative or infinite for some long histories; no return can rest on it then.
    adjusted = _column(frame, "Adj Close") / divisor
    if (np.isfinite(adjusted) & (adjusted > 0)).all():
        columns["adj_close"] = adjusted
    # Currencies and funds have no volume, which arrives as zeros.
    if (volume := _column(frame, "Volume")).any():
        columns["volume"] = volume
    return columns


def _ignores_dividends(columns: Mapping[BarColumn, Floats], days: Days, dividends: list[Action]) -> bool:
    """Where Yahoo sends no adjusted close, yfinance fills that column with a copy of the close."""
    if "adj_close" not in columns or not len(days) or not np.array_equal(columns["adj_close"], columns["close"]):
        return False
    return any(days[0].item() < dividend.day <= days[-1].item() for dividend in dividends)


def _actions(
    symbol: str, kind: Literal["split", "dividend"], days: Days, values: Floats, origin: Origin
) -> list[Action]:
    rows = np.flatnonzero(np.isfinite(values) & (values > 0))
    return [Action(symbol, kind, days[row].item(), float(values[row]), origin) for row in rows]


def _hours(meta: Meta) -> tuple[datetime, datetime]:
    """The regular session that is under way, has just ended or comes next."""
    regular = meta["currentTradingPeriod"]["regular"]
    start, end = regular["start"].to_pydatetime(), regular["end"].to_pydatetime()
    # Yahoo gives 15:00 for Seoul, which trades until 15:30.
    if meta["exchangeTimezoneName"] == "Asia/Seoul" and end.time() == time(15):
        end += timedelta(minutes=30)
    return start, end


def _last_finished_day(meta: Meta, now: datetime) -> date:
    start, end = _hours(meta)
    # A fund's NAV comes hours after the close, and until then the day's bar may repeat the one before.
    settled = now >= end + _SETTLING and meta["instrumentType"] != "MUTUALFUND"
    yesterday = now.date() - timedelta(days=1)
    if settled:
        return max(start.date(), yesterday)
    # Just after the close, Yahoo may already show the next session.
    if now.date() < start.date() and (traded := meta.get("regularMarketTime")) and now >= traded + _SETTLING:
        return now.date()
    return yesterday


def _quote(symbol: str, meta: Meta, divisor: int, now: datetime) -> Quote | None:
    price, traded = meta.get("regularMarketPrice"), meta.get("regularMarketTime")
    # A fund's time is that of publication, which can be the morning after its NAV's day.
    if not price or not traded or meta["instrumentType"] == "MUTUALFUND":
        return None
    start, end = _hours(meta)
    # Yahoo shows a session on holidays too, so it takes a trade to be open...
    is_open = start <= now < end and traded >= start
    # ...and a recent one for futures and currencies, whose session is given as the whole day.
    if end - start > timedelta(hours=20):
        is_open = is_open and now - traded < _SETTLING
    return Quote(symbol, float(price) / divisor, traded.to_pydatetime().astimezone(now.tzinfo), bool(is_open))
