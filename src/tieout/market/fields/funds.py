"""What funds publish: snapshots of returns, and undated profiles."""

from collections.abc import Callable
from datetime import date
from typing import Literal

from tieout.market.directory import title
from tieout.market.fields.base import Field, Query, en
from tieout.values.data import FundSnapshot
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows
from tieout.values.formats import show, show_day
from tieout.values.periods import Grain, shift
from tieout.values.units import DATE, FRACTION, TEXT, Unit, money

_PUBLISHED: dict[str, tuple[int, Grain]] = {
    "1w": (1, "week"), "1m": (1, "month"), "3m": (3, "month"), "6m": (6, "month"),
    "1y": (1, "year"), "2y": (2, "year"), "3y": (3, "year"),
}  # fmt: skip
UNDATED = Note("This rests on undated reference data, which may have changed.")


def _snapshot(query: Query) -> tuple[FundSnapshot, date, tuple[Note, ...]] | None:
    last = query.period.window(query.view.as_of).last
    found = [each for each in query.view.snapshots(query.instrument) if each.day <= last]
    if not found:
        return None
    notes: tuple[Note, ...] = ()
    if (last - found[-1].day).days > 7:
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
        if (which == "nav" or which in bars.columns) and ((bars.days >= snapshot.day) & (bars.days <= last)).any():
            return None
    figure = _figure(
        snapshot, which.replace("_", " ").replace("nav", "NAV"), value, money(query.instrument.currency), notes
    )
    figure.when = f"on {show_day(snapshot.day)}"
    return figure


def published_return(query: Query) -> Figure | None:
    """A published return for the same period, for a fund whose NAV history does not cover it."""
    if (found := _snapshot(query)) is None:
        return None
    snapshot, last, notes = found
    period, base = query.period, query.period.window(query.view.as_of).base
    starts = {key: shift(last, -count, grain) for key, (count, grain) in _PUBLISHED.items()}
    starts["ytd"] = date(snapshot.day.year - 1, 12, 31)
    keys = ["1d"] if period.is_point else ["all"] if period.kind == "all" else [k for k in starts if starts[k] == base]
    key = next((key for key in keys if key in snapshot.returns), None)
    if key is None or (notes and period.kind not in ("trailing", "all") and key != "ytd"):
        return None
    notes += (Note("No NAV history covers the period, so the fund's published return for it is used."),)
    figure = _figure(snapshot, f"{key} return", snapshot.returns[key], FRACTION, notes)
    figure.start = (
        shift(snapshot.day, -_PUBLISHED[key][0], _PUBLISHED[key][1]) if key in _PUBLISHED else starts.get(key)
    )
    return figure


def _profile(name: str, label: str, unit: Unit, words: str, attribute: str = "") -> Field:
    def compute(query: Query) -> Figure:
        profile = query.view.profile(query.instrument)
        value = getattr(profile, attribute or name) if profile else None
        if profile is None or value is None or value == ():
            raise NoDataError(f"I have no {label} for {title(query.instrument)}.")
        value = ", ".join(value) if isinstance(value, tuple) else value
        of = money(query.instrument.currency) if unit.kind == "money" else unit
        rows = Rows("funds", profile.symbol, profile.origin, cells=((label, show(value, of)),))
        return Figure(value, of, f"{label}, from the fund's profile", rows=(rows,), notes=(UNDATED,))

    of: Unit | Callable[..., Unit] = (lambda fund: money(fund.currency)) if unit.kind == "money" else unit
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
    _profile("custody_fee", "custody fee", FRACTION, "custody fee, custodian fee, custody fees, custodial fee, custody"),
    _profile("service_fee", "sales service fee", FRACTION, "sales service fee, service fee"),
    _profile("purchase_fee", "highest purchase fee", FRACTION, "purchase fee, subscription fee, front end load"),
    _profile("redemption_fee", "highest redemption fee", FRACTION, "redemption fee, exit fee"),
]  # fmt: skip
