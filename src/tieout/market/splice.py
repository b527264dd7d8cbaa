"""Joining a new history to the one held. Two sources are never joined unchecked."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tieout.values.data import Action, BarColumn, Bars, Days, Floats, Observations, Part
from tieout.values.errors import ClashError

Mask = NDArray[np.bool_]

# How far two publishers' closes for one day may differ, beyond the rounding of the last digit.
CLOSE_TOLERANCE = 0.001
# How far the ratio of two adjusted histories may drift before they count as adjusted in different ways.
DRIFT_TOLERANCE = 0.01
# Lots are 100 shares, while publishers' counts of one day's volume differ by far less than this.
VOLUME_FACTOR = 30
_PRICES: tuple[BarColumn, ...] = ("open", "high", "low", "close", "adj_close")


def splice(held: Bars | None, new: Bars, splits: Sequence[Action]) -> Bars:
    """The two histories as one, or `held` itself if `new` adds nothing. Raises ClashError if they disagree.

    Held values stay, and `new` fills the days and cells that they lack. Where `adj_close` cannot be carried
    over every day, the result has none. `splits` may hold the instrument's other actions too.
    """
    if held is None or not len(held.days):
        return new
    if not len(new.days):
        return held
    pair = _Pair(held, new, splits)
    if not (_is_plain(held) and _is_plain(new)):
        return _splice_adjusted(pair)
    if pair.shared.any():
        pair.check_closes()
    else:
        pair.check_seams()
    pair.check_volume()
    columns = {name: pair.merged(name) for name in {*held.columns, *new.columns} - {"adj_close"}}
    if (adjusted := pair.adjusted(columns["close"])) is not None:
        columns["adj_close"] = adjusted
    return pair.result(columns)


def splice_series(held: Observations | None, new: Observations) -> Observations:
    """The two as one, or `held` itself if `new` changes nothing. Macro values get revised, so `new` wins."""
    if held is None or not len(held.days):
        return new
    days = np.union1d(held.days, new.days)
    old, fresh = _spread(days, held.days, held.values), _spread(days, new.days, new.values)
    if min(len(held.days), len(new.days)) > 2:
        steps = [float(np.median(np.diff(side.days).astype(int))) for side in (held, new)]
        if max(steps) > 2.5 * min(steps):
            raise ClashError(
                f"{new.symbol} is held with an observation every {steps[0]:g} day(s), "
                f"but {_title(new)} has one every {steps[1]:g}: they are not the same series."
            )
    both = np.flatnonzero(np.abs(old * fresh) > 0)
    if len(both) and not 1 / 8 < np.median(np.abs(fresh[both] / old[both])) < 8:
        raise ClashError(
            f"{new.symbol} on {days[both[-1]]} is {old[both[-1]]:,.10g} in the record but {fresh[both[-1]]:,.10g} "
            f"in {_title(new)}: too far apart for a revision, so the units differ."
        )
    given = ~np.isnan(fresh)
    if np.array_equal(old[given], fresh[given]):
        return held
    parts = _parts(days, given, held.parts, new.parts)
    return Observations(held.symbol, days, np.where(given, fresh, old), parts)


def revised(held: Observations | None, new: Observations) -> int:
    """How many held observations `new` gives another value."""
    if held is None:
        return 0
    _, old, fresh = np.intersect1d(held.days, new.days, return_indices=True)
    return int((held.values[old] != new.values[fresh]).sum())


class _Pair:
    """Two histories laid over the union of their days."""

    def __init__(self, held: Bars, new: Bars, actions: Sequence[Action]) -> None:
        self.held, self.new, self.actions = held, new, actions
        self.days: Days = np.union1d(held.days, new.days)
        self.in_held: Mask = np.isin(self.days, held.days)
        self.in_new: Mask = np.isin(self.days, new.days)
        self.shared: Mask = self.in_held & self.in_new
        self.from_new: Mask = ~self.in_held
        self.new_is_later = bool(new.days[-1] > held.days[-1])
        early, late = sorted((held.basis, new.basis))
        self.splits_between = [one for one in actions if one.kind == "split" and early < one.day <= late]

    def both(self, name: BarColumn) -> tuple[Floats, Floats]:
        old, fresh = (_spread(self.days, side.days, side.columns.get(name)) for side in (self.held, self.new))
        return old, fresh

    def merged(self, name: BarColumn) -> Floats:
        old, fresh = self.both(name)
        return np.where(self.from_new | (np.isnan(old) & self.shared), fresh, old)

    def check_closes(self) -> None:
        old, fresh = self.both("close")
        allowed = CLOSE_TOLERANCE * np.abs(old) + _rounding(old) + _rounding(fresh)
        wrong = np.flatnonzero(np.abs(old - fresh) > allowed)
        if not len(wrong):
            return
        # A file saved during trading hours ends on an unfinished bar. The history that goes on knows the close.
        last = np.flatnonzero(self.shared)[-1]
        ends = sorted((self.held.days[-1], self.new.days[-1]))
        unfinished = wrong.tolist() == [last] and self.days[last] == ends[0] < ends[1]
        if unfinished and self.shared.sum() > 2 and abs(old[last] - fresh[last]) < 0.2 * abs(old[last]):
            self.from_new[last], self.shared[last] = self.new_is_later, False
            return
        raise self.clash(wrong[-1], old, fresh, alone=len(wrong) < 0.02 * self.shared.sum())

    def clash(self, at: np.intp, old: Floats, fresh: Floats, *, alone: bool = False) -> ClashError:
        cause = "The two differ on only a few days, so one has a bad price."
        return ClashError(
            f"{self.new.symbol} closed at {old[at]:,.7g} on {self.days[at]} in the record, but at {fresh[at]:,.7g} "
            f"in {_title(self.new)}. {cause if alone else self._cause(float(old[at]), float(fresh[at]))}"
        )

    def _cause(self, one: float, other: float) -> str:
        ratio = max(one / other, other / one) if one * other > 0 else 1.0
        for split in reversed(self.actions):
            if split.kind == "split" and split.value and abs(ratio / max(split.value, 1 / split.value) - 1) < 0.03:
                return f"One was probably saved before the {_split_name(split)} and the other after it."
        if abs(ratio / 100 - 1) < 0.03:
            return "One is probably quoted in hundredths, such as pence, or a split lies between them."
        if ratio > 1.2:
            return f"They differ {ratio:.3g}-fold: one was probably saved before a split, or is another instrument."
        return "One is probably adjusted for dividends or a small split, or is another instrument."

    def check_seams(self) -> None:
        """With no day in common, the only evidence is the known splits and the size of each step between them."""
        close = self.merged("close")
        for at in np.flatnonzero(np.diff(self.in_held)):
            before, after = close[at], close[at + 1]
            gap = int((self.days[at + 1] - self.days[at]).astype(int))
            # Always under a factor of two, so that the commonest split is caught over any gap.
            plausible = min(0.3 + 0.02 * math.sqrt(gap), 0.59)
            if self.splits_between:
                cause = f"The {_split_name(self.splits_between[-1])} may be in one and not in the other"
            elif before * after <= 0 or abs(math.log(after / before)) > plausible:
                cause = "One may have been saved before a split"
            else:
                continue
            raise ClashError(
                f"{self.new.symbol} would go from {before:,.7g} on {self.days[at]} to {after:,.7g} on "
                f"{self.days[at + 1]}, where the record meets {_title(self.new)}. {cause}, and they share no day "
                "to check it on: use a file that overlaps the days held."
            )

    def check_volume(self) -> None:
        old, fresh = self.both("volume")
        has_old, has_fresh = old > 0, fresh > 0
        if (has_old & has_fresh).any():
            has_old = has_fresh = has_old & has_fresh
        elif min(has_old.sum(), has_fresh.sum()) < 3:
            return
        # The month on each side that lies nearest to the other.
        near_old, near_fresh = (slice(-20, None), slice(20)) if self.new_is_later else (slice(20), slice(-20, None))
        if has_old is has_fresh:
            near_fresh = near_old
        usual_old, usual_fresh = np.median(old[has_old][near_old]), np.median(fresh[has_fresh][near_fresh])
        if not 1 / VOLUME_FACTOR < usual_old / usual_fresh < VOLUME_FACTOR:
            raise ClashError(
                f"{self.new.symbol} trades about {usual_old:,.0f} a day in the record, but {usual_fresh:,.0f} in "
                f"{_title(self.new)}. One probably counts lots, and the other shares."
            )

    def adjusted(self, close: Floats) -> Floats | None:
        """An adjusted close for every day, or None where a dividend could be missed or counted twice."""
        old, fresh = self.both("adj_close")
        if "adj_close" in self.held.columns and not self.from_new.any():
            return old
        if "adj_close" not in self.held.columns or "adj_close" not in self.new.columns:
            # A day that one side alone has takes its neighbours' factor, if no dividend fell between them.
            given = self.merged("adj_close")
            factor = given / np.where(close == 0, np.nan, close)
            known = np.flatnonzero(np.isfinite(factor))
            if not len(known) or known[0] > 0 or known[-1] < len(factor) - 1:
                return None
            holes = np.diff(known) > 1
            if not np.allclose(factor[known[:-1][holes]], factor[known[1:][holes]], rtol=1e-4, atol=0):
                return None
            return np.where(np.isnan(given), np.interp(np.arange(len(close)), known, factor[known]) * close, given)
        if self.shared.any():
            scale = self.scale(old, fresh)
            if scale is None:
                return None
            return self.rescaled(old, fresh, scale)
        joined = np.where(self.from_new, fresh, old)
        for at in np.flatnonzero(np.diff(self.in_held)):
            before, after = self.days[at].item(), self.days[at + 1].item()
            paid = any(one.kind == "dividend" and before < one.day <= after for one in self.actions)
            same_factor = math.isclose(joined[at] / close[at], joined[at + 1] / close[at + 1], rel_tol=1e-4)
            if paid or not same_factor or np.busday_count(before, after) > 2:
                return None
        return joined

    def scale(self, old: Floats, fresh: Floats) -> Floats | None:
        """For each day, what puts `fresh` on the level of `old`; None if their returns disagree."""
        shared = np.flatnonzero(self.shared & (old > 0) & (fresh > 0))
        if not len(shared):
            return None
        ratio = old[shared] / fresh[shared]
        allowed = DRIFT_TOLERANCE + _rounding(old) / old[shared] + _rounding(fresh) / fresh[shared]
        if (np.abs(ratio / np.median(ratio) - 1) > allowed).any():
            return None
        return np.asarray(np.interp(np.arange(len(old)), shared, ratio))

    def rescaled(self, old: Floats, fresh: Floats, scale: Floats) -> Floats:
        """Each download is adjusted back from its own date, so the one that ends later keeps its level."""
        joined = np.where(self.from_new, fresh * scale, old)
        return joined / scale[-1] if self.new_is_later else joined

    def result(self, columns: dict[BarColumn, Floats]) -> Bars:
        held, new = self.held, self.new
        filled = np.zeros(len(self.days), bool)
        for name, values in columns.items():
            filled |= self.shared & np.isnan(self.both(name)[0]) & ~np.isnan(values)
        # Closes that agree across a split show that both sides already have it.
        later_basis = bool(self.splits_between) and new.basis > held.basis
        if not (self.from_new.any() or filled.any() or later_basis):
            return held
        parts = _parts(self.days, self.from_new, held.parts, new.parts)
        if filled.any():
            # The new source also supplied columns on held days, so both are credited for those.
            first, last = self.days[filled][[0, -1]].tolist()
            parts = tuple(sorted((*parts, *_clipped(new.parts, first, last)), key=lambda part: part.first))
        return replace(held, days=self.days, columns=columns, basis=max(held.basis, new.basis), parts=parts)


def _splice_adjusted(pair: _Pair) -> Bars:
    """At least one side has only dividend-adjusted prices, so only their returns can be compared."""
    held, new = pair.held, pair.new
    names = [_total_column(side) for side in (held, new)]
    unmixable = ClashError(
        f"{new.symbol}: {_title(new if not _is_plain(new) else held)} has only prices adjusted for dividends, "
        f"which cannot be joined to those of {_title(held if not _is_plain(new) else new)}."
    )
    if not pair.shared.any():
        raise unmixable
    old, fresh = pair.both(names[0])[0], pair.both(names[1])[1]
    scale = pair.scale(old, fresh)
    # Dividends paid between two downloads move the level a little; a split moves it a lot.
    if scale is None or not 0.7 < scale[-1] < 1.43:
        raise pair.clash(np.nanargmax(np.abs(old - fresh) / np.maximum(np.abs(old), 1e-9)), old, fresh)
    pair.check_volume()
    if _is_plain(new):
        if new.days[0] <= held.days[0] and new.days[-1] >= held.days[-1] and "adj_close" in new.columns:
            return new
        if "adj_close" in new.columns and not pair.from_new.any():
            return held
        raise unmixable
    if not pair.from_new.any():
        return held
    if _is_plain(held) or ("close" in held.columns) != ("close" in new.columns):
        raise unmixable
    columns = {name: pair.merged(name) for name in {*held.columns, *new.columns}}
    for name in set(_PRICES) & set(columns):
        columns[name] = pair.rescaled(*pair.both(name), scale)
    if "adj_close" in columns and np.isnan(columns["adj_close"]).any():
        del columns["adj_close"]
    return pair.result(columns)


def _is_plain(bars: Bars) -> bool:
    return "close" in bars.columns and not bars.close_has_dividends


def _total_column(bars: Bars) -> Literal["close", "adj_close"]:
    return "adj_close" if "adj_close" in bars.columns else "close"


def _spread(days: Days, own_days: Days, values: Floats | None) -> Floats:
    spread = np.full(len(days), np.nan)
    if values is not None:
        spread[np.searchsorted(days, own_days)] = values
    return spread


def _rounding(values: Floats) -> float:
    """Half the last digit, for prices that were printed to two, three or four places."""
    known = values[~np.isnan(values)]
    for places in (2, 3, 4):
        if np.allclose(known, known.round(places), rtol=0, atol=1e-9):
            return 0.5001 * 0.1**places
    return 0.0


def _title(history: Bars | Observations) -> str:
    return history.parts[-1].origin.title if history.parts else "the new data"


def _split_name(split: Action) -> str:
    value = split.value or 1
    return f"{value:g}-for-1 split of {split.day}" if value >= 1 else f"1-for-{1 / value:g} split of {split.day}"


def _clipped(parts: Sequence[Part], first: date, last: date) -> list[Part]:
    inside = (part for part in parts if part.first <= last and part.last >= first)
    return [Part(max(part.first, first), min(part.last, last), part.origin) for part in inside]


def _parts(days: Days, from_new: Mask, held: Sequence[Part], new: Sequence[Part]) -> tuple[Part, ...]:
    """Each run of days that one side supplied, under that side's origins."""
    starts = [0, *(np.flatnonzero(np.diff(from_new)) + 1).tolist()]
    parts: list[Part] = []
    for start, stop in zip(starts, [*starts[1:], len(days)], strict=True):
        parts += _clipped(new if from_new[start] else held, days[start].item(), days[stop - 1].item())
    return tuple(parts)
