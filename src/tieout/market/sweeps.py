"""One field for thousands of stocks at once. A screen needs every value, but the working of only a few."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from itertools import compress
from typing import cast

import numpy as np

from tieout.market.tracks import STALE_AFTER, window_of
from tieout.market.view import View
from tieout.values.data import Floats
from tieout.values.instruments import Instrument
from tieout.values.periods import Period

Sweep = Callable[[Floats], Floats]
"""From one row of closes for each stock, the starting close first, to each one's value."""

_LEAST_CLOSES = 3


def swept(sweep: Sweep, view: View, instruments: Sequence[Instrument], period: Period) -> dict[str, float]:
    """The values of those stocks whose history covers the period. The field itself must explain the others."""
    key = "sweep", period, tuple(each.symbol for each in instruments)
    if key not in view.books:
        view.books[key] = _stacks(view, instruments, period)
    values: dict[str, float] = {}
    for symbols, closes in view.books[key]:
        values.update(zip(symbols, sweep(closes).tolist(), strict=True))
    return values


def _stacks(view: View, instruments: Sequence[Instrument], period: Period) -> list[tuple[list[str], Floats]]:
    """What a holding grows by over the period, stacked by the number of days traded."""
    window = window_of(period, view.as_of)
    if period.kind == "all" or window.sessions or not (window.base and window.first):
        return []
    ends = np.array([window.base, window.last], "datetime64[D]")
    # A board or a live quote may be fresher than the bars.
    quoted = {country for country in {each.country for each in instruments} if country and view.board(country)}
    found: defaultdict[int, dict[str, Floats]] = defaultdict(dict)
    for each in instruments:
        if each.kind != "stock" or each.country in quoted or each.symbol in view.quotes or not view.has_bars(each):
            continue
        bars = view.bars(each)
        after_base, stop = bars.days.searchsorted(ends, "right").tolist()
        if not after_base or stop - after_base + 1 < _LEAST_CLOSES:
            continue
        base, last = cast(date, bars.days.item(after_base - 1)), cast(date, bars.days.item(stop - 1))
        if max(window.base - base, window.last - last).days <= STALE_AFTER:
            closes = bars.columns["adj_close" if "adj_close" in bars.columns else "close"]
            found[stop - after_base][each.symbol] = closes[after_base - 1 : stop]
    stacks = []
    for rows in found.values():
        closes = np.array(list(rows.values()))
        is_sound = (closes > 0).all(axis=1)
        stacks.append((list(compress(rows, is_sound.flat)), closes[is_sound]))
    return stacks
