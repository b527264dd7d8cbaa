"""What funds publish: snapshots of returns, and undated profiles."""

from datetime import date
from typing import Literal

import numpy as np

from tieout.market.directory import title
from tieout.market.fields.base import UNDATED, Field, Query, currency_of, en
from tieout.market.stats import history_starts
from tieout.values.data import FundSnapshot, Origin
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows
from tieout.values.formats import show, show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import Grain, Period, shift
from tieout.values.units import DATE, FRACTION, TEXT, Unit, money

_PUBLISHED: dict[str, tuple[int, Grain]] = {
    "1w": (1, "week"), "1m": (1, "month"), "3m": (3, "month"), "6m": (6, "month"),
    "1y": (1, "year"), "2y": (2, "year"), "3y": (3, "year"),
}  # fmt: skip
_STALE_DAYS = 7


def _snapshot(query: Query) -> tuple[FundSnapshot, date, tuple[Note, ...]] | None:
    last = query.period.window(query.view.as_of).last
    found = [each for each in query.view.snapshots(query.instrument) if each.day <= last]
    if not found:
        return None
    notes: tuple[Note, ...] = ()
    if (last - found[-1].day).days > _STALE_DAYS:
        notes = (Note(f"Stale: the last published figures are of {show_day(found[-1].day)}.", gap=True),)
    return found[-1], last, notes


def _figure(snapshot: FundSnapshot, name: str, value: float, unit: Unit, notes: tuple[Note, ...]) -> Figure:
    rows = Rows(
        "funds", snapshot.symbol, snapshot.origin, snapshot.day, snapshot.day, cells=((name, show(value, unit)),)
    )
    return Figure(value, unit, f"{name}, as published on {show_day(snapshot.day)}", snapshot.day, (rows,), notes)


def published_nav(query: Query, which: Literal["nav", "cumulative_nav"]) -> Figure | None:
    """A snapshot's NAV, unless the NAV history has one at least as recent."""
    if (found := _snapshot(query)) is None or (value := getattr(found[0], which)) is None:
        return None
    snapshot, last, notes = found
    if query.view.has_bars(query.instrument):
        bars = query.view.bars(query.instrument)
        is_newer = (bars.days >= np.datetime64(snapshot.day)) & (bars.days <= np.datetime64(last))
        if (which == "nav" or which in bars.columns) and is_newer.any():
            return None
    figure = _figure(
        snapshot, which.replace("_", " ").replace("nav", "NAV"), value, money(query.instrument.currency), notes
    )
    figure.when = f"on {show_day(snapshot.day)}"
    return figure


def _starts(day: date) -> dict[str, date]:
    """Where each return that is published on a day starts from."""
    starts = {key: shift(day, -count, grain) for key, (count, grain) in _PUBLISHED.items()}
    return starts | {"ytd": date(day.year - 1, 12, 31)}


def _keys_for(period: Period, as_of: date, published: date) -> list[str]:
    """The published returns that are for the same period."""
    window = period.window(as_of)
    if period.is_point:
        return ["1d"] if (window.last - published).days <= _STALE_DAYS else []
    if period.kind == "all":
        return ["all"]
    if period.kind == "trailing":  # of the same length, though it may end earlier
        return [key for key, start in _starts(window.last).items() if start == window.base and key != "ytd"]
    return [key for key, start in _starts(published).items() if start == window.base]


def published_return(query: Query) -> Figure | None:
    """A published return for the same period, for a fund whose NAV history does not cover it."""
    if (found := _snapshot(query)) is None:
        return None
    snapshot, _, notes = found
    keys = [key for key in _keys_for(query.period, query.view.as_of, snapshot.day) if key in snapshot.returns]
    if not keys:
        return None
    key, day = keys[0], show_day(snapshot.day)
    notes += (Note("No NAV history covers the period, so the fund's published return for it is used."),)
    figure = _figure(snapshot, f"{key} return", snapshot.returns[key], FRACTION, notes)
    figure.start = _starts(snapshot.day).get(key)
    if figure.start:
        figure.when = f"from {show_day(figure.start)} to {day}"
    else:
        figure.when = f"on {day}" if key == "1d" else f"from its launch to {day}"
    return figure


def since_launch(query: Query, notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """A history that starts on the day of the fund's launch lacks nothing."""
    profile = query.view.profile(query.instrument) if query.period.kind == "all" else None
    if not (profile and profile.launched):
        return notes
    return tuple(note for note in notes if note != history_starts(profile.symbol, show_day(profile.launched)))


def _listed_type(fund: Instrument, category: str) -> Figure:
    rows = Rows("names", fund.symbol, Origin(fund.source or "tieout's catalog"), cells=(("type", category),))
    return Figure(category, TEXT, "type, from the list of names", rows=(rows,), notes=(UNDATED,))


def _profile(name: str, label: str, unit: Unit, words: str, attribute: str = "") -> Field:
    def compute(query: Query) -> Figure:
        profile = query.view.profile(query.instrument)
        value = getattr(profile, attribute or name) if profile else None
        if name == "fund_type" and not value and query.instrument.kind == "fund" and query.instrument.sector:
            return _listed_type(query.instrument, query.instrument.sector)
        if profile is None or value is None or value == ():
            raise NoDataError(f"I have no {label} for {title(query.instrument)}.")
        value = ", ".join(value) if isinstance(value, tuple) else value
        of = money(query.instrument.currency) if unit.kind == "money" else unit
        rows = Rows("funds", profile.symbol, profile.origin, cells=((label, show(value, of)),))
        return Figure(value, of, f"{label}, from the fund's profile", rows=(rows,), notes=(UNDATED,))

    of = currency_of if unit.kind == "money" else unit
    meaning = f"A fund's {label}, from its undated profile."
    return Field(name, label, meaning, of, "undated", compute, en(words), priced=False, lower_is_better="fee" in name)


FIELDS = [
    _profile(
        "manager", "manager", TEXT,
        "manager, managers, fund manager, fund managers, portfolio manager, who manages, who runs, managed by, "
        "who is managing, who is running, run by", "managers",
    ),
    _profile("fund_company", "management company", TEXT, "fund company, management company, fund house", "company"),
    _profile("fund_type", "type", TEXT, "fund type, type of fund, kind of fund, fund category", "category"),
    _profile("launch_date", "launch date", DATE, "launch date, inception date, launched, established", "launched"),
    _profile("fund_size", "size", money(None), "fund size, aum, assets under management, size of the fund", "size"),
    _profile("fund_benchmark", "benchmark", TEXT, "performance benchmark, stated benchmark", "benchmark"),
    _profile("management_fee", "management fee", FRACTION, "management fee, management fees, management fee rate"),
    _profile(
        "custody_fee", "custody fee", FRACTION, "custody fee, custodian fee, custody fees, custodial fee, custody"
    ),
    _profile("service_fee", "sales service fee", FRACTION, "sales service fee, service fee"),
    _profile("purchase_fee", "highest purchase fee", FRACTION, "purchase fee, subscription fee, front end load"),
    _profile("redemption_fee", "highest redemption fee", FRACTION, "redemption fee, exit fee"),
]  # fmt: skip
