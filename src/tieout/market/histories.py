"""The tracks that an instrument has: its levels, what a holding grows by, and the changes of either."""

from dataclasses import replace

import numpy as np

from tieout.market.directory import title
from tieout.market.releases import MONTHS_PER
from tieout.market.tracks import GRAINS, Track
from tieout.market.view import View
from tieout.values.data import BarColumn, Bars
from tieout.values.errors import NoDataError
from tieout.values.figures import Note
from tieout.values.formats import show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import MONTHS_IN, Grain
from tieout.values.units import FRACTION, NUMBER, POINTS, Unit, money

ADJECTIVES: dict[Grain, str] = {
    "day": "daily", "week": "weekly", "month": "monthly", "quarter": "quarterly", "year": "yearly",
}  # fmt: skip


def price_unit(instrument: Instrument) -> Unit:
    if instrument.series:
        return instrument.series.unit
    return NUMBER if instrument.kind in ("index", "series") else money(instrument.currency)


def bar_track(view: View, instrument: Instrument, column: BarColumn, name: str, unit: Unit, *notes: Note) -> Track:
    bars = view.bars(instrument)
    if column not in bars.columns:
        raise NoDataError(f"The data for {title(instrument)} has no {name}.")
    if unit.kind == "money" and unit.currency is None:
        raise NoDataError(f"I do not know the currency of {title(instrument)}. Import its prices with --currency.")
    days, values = bars.days, bars.columns[column]
    if column not in ("close", "adj_close") and not (present := ~np.isnan(values)).all():
        days, values = days[present], values[present]
        if not len(days):
            raise NoDataError(f"The data for {title(instrument)} has no {name}.")
    quote = view.quotes.get(instrument.symbol) if column in ("close", "adj_close") else None
    return Track(instrument, name, days, values, unit, "bars", (column,), bars.parts, view.as_of, notes, quote=quote)


def adjusted_note(symbol: str) -> Note:
    return Note(f"The closes of {symbol} are already adjusted for dividends.")


def looks_adjusted(instrument: Instrument, bars: Bars) -> bool:
    """Korean shares trade in whole won, so fractions in a file of closes alone show that its source adjusted them."""
    if instrument.currency != "KRW" or instrument.kind not in ("stock", "etf") or "adj_close" in bars.columns:
        return False
    return bool(np.mean(bars.columns["close"] % 1 != 0) > 0.5)


def level_track(view: View, instrument: Instrument) -> Track:
    """The closing price, an index's level, a fund's NAV, or a macro series' value."""
    if instrument.kind != "series":
        name = "NAV" if instrument.kind == "fund" else "close"
        adjusted = [adjusted_note(instrument.symbol)] if view.bars(instrument).close_has_dividends else []
        return bar_track(view, instrument, "close", name, price_unit(instrument), *adjusted)
    held, info = view.series(instrument)
    notes: tuple[Note, ...] = ()
    if instrument.series is None:
        notes += (Note(f"The unit and release calendar of {instrument.symbol} are unknown; it is given as imported."),)
    vintage = view.as_of if view.vintage(instrument) else None
    if vintage:
        notes += (Note(f"{instrument.symbol} is as FRED showed it on {show_day(vintage)}, without later revisions."),)
    elif info.frequency != "daily":
        notes += (Note(f"{instrument.symbol} is visible from its usual release day, and may have been revised since."),)
    values = held.values if info.scale == 1 else np.round(held.values * info.scale, 12)
    return Track(
        instrument,
        "value",
        held.days,
        values,
        info.unit,
        "series",
        ("value",),
        held.parts,
        view.as_of,
        notes,
        info.frequency,
        vintage=vintage,
    )


def growth_track(view: View, instrument: Instrument) -> Track:
    """What a holding grows by: the adjusted close where there is one."""
    if instrument.kind == "series":
        return level_track(view, instrument)
    bars = view.bars(instrument)
    if "adj_close" in bars.columns:
        if instrument.kind != "fund":
            return bar_track(view, instrument, "adj_close", "adjusted close", NUMBER)
        note = Note("A fund's return compounds its published daily growth, so distributions count.")
        return bar_track(view, instrument, "adj_close", "compounded NAV", NUMBER, note)
    if instrument.kind in ("currency", "commodity", "crypto"):
        return bar_track(view, instrument, "close", "close", NUMBER)
    return bar_track(view, instrument, "close", "close", NUMBER, _return_note(instrument, bars))


def _return_note(instrument: Instrument, bars: Bars) -> Note:
    """What a return means where there is no adjusted close."""
    if bars.close_has_dividends:
        return adjusted_note(instrument.symbol)
    if looks_adjusted(instrument, bars):
        text = (
            f"The closes of {instrument.symbol} are not whole won, so their source has adjusted them, most likely "
            "for dividends. Its return is from those closes."
        )
    else:
        text = f"{instrument.symbol} has no adjusted close, so its return is the price return, from the closes as held."
    return Note(text)


def require_positive(track: Track, low: int, high: int) -> None:
    if track.values[low : high + 1].min() <= 0:
        raise track.missing("is zero or negative in that period, so a percentage change means nothing")


def returns_track(track: Track, grain: Grain) -> Track:
    """Simple returns between the last rows of each day, week, month, quarter or year."""
    slower_than_grain = MONTHS_PER.get(track.frequency, 0) > MONTHS_IN.get(grain, 0)
    if slower_than_grain or (track.frequency == "weekly" and grain == "day"):
        raise track.missing(f"is {track.frequency}, so it has no {ADJECTIVES[grain]} returns")
    days, values = track.days, track.values
    if grain != "day":
        if grain == "week":
            groups = (days.astype(int) + 3) // 7  # 1970-01-01 was a Thursday
        else:
            groups = days.astype("datetime64[M]").astype(int) // MONTHS_IN[grain]
        ends = np.append(np.flatnonzero(np.diff(groups)), len(days) - 1)
        days, values = days[ends], values[ends]
    usable = values[:-1] > 0
    if grain in MONTHS_IN:
        usable &= np.diff(groups[ends]) == 1  # across a missing month, it is no month's return
    if not usable.any():
        raise track.missing("is too short for a return")
    return replace(
        track,
        name=f"{ADJECTIVES[grain]} return",
        days=days[1:][usable],
        values=values[1:][usable] / values[:-1][usable] - 1,
        unit=FRACTION,
        reads_from=days[:-1][usable],
    )


def lagged_change_track(track: Track, months: int, name: str) -> Track:
    """Each reading against the one that many months before it, matched by date."""
    if track.frequency not in GRAINS:
        raise track.missing("is not a monthly or quarterly series; ask for its change over a period instead")
    months = max(months, MONTHS_PER[track.frequency])
    earlier = (track.days.astype("datetime64[M]") - months).astype("datetime64[D]")
    rows = np.minimum(track.days.searchsorted(earlier), len(earlier) - 1)
    is_rate = track.unit.kind == "fraction"
    found = track.days[rows] == earlier
    if not is_rate:
        found &= track.values[rows] > 0
    now, then = track.values[found], track.values[rows[found]]
    if not len(now):
        raise track.missing("is too short for that change")
    changes, unit = (now - then, POINTS) if is_rate else (now / then - 1, FRACTION)
    return replace(track, name=name, days=track.days[found], values=changes, unit=unit, reads_from=earlier[found])
