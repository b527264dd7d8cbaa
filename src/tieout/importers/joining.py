"""Checks a file's histories against the record, and joins them to it."""

import math
from dataclasses import replace

import numpy as np

from tieout.importers.report import counted
from tieout.market.splice import revised, splice, splice_series
from tieout.values.data import Action, Bars, Load
from tieout.values.errors import ClashError, InputError
from tieout.values.protocols import MarketReader

_GAP_DAYS = 14


def joined(load: Load, held: MarketReader, *, overwrite: bool) -> tuple[Load, list[str]]:
    """The load to write, and notes on what it changes."""
    notes: list[str] = []
    result = replace(load, bars=[], series=[], based_on=held.revision)
    old_bars = held.bars([bars.symbol for bars in load.bars])
    own_actions: dict[str, list[Action]] = {}
    for action in load.actions:
        own_actions.setdefault(action.symbol, []).append(action)
    try:
        for new in load.bars:
            old, actions = old_bars.get(new.symbol), held.actions(new.symbol) + own_actions.get(new.symbol, [])
            _check_split_adjusted(new, actions)
            bars = new if overwrite else splice(old, new, actions)
            if bars is not old:
                result.bars.append(bars)
            if old and overwrite:
                notes.append(f"Replaced {new.symbol}'s prices of {old.days[0]} to {old.days[-1]}.")
            elif old and bars is not old:
                notes += _seam_notes(old, new, bars)
        for series in load.series:
            before = held.series(series.symbol)
            after = series if overwrite else splice_series(before, series)
            if after is not before:
                result.series.append(after)
            if before and overwrite:
                notes.append(f"Replaced {series.symbol}'s values of {before.days[0]} to {before.days[-1]}.")
            elif count := revised(before, series):
                note = f"Revised {counted(count, 'value')} of {series.symbol}: the newer import wins."
                if after.days[-1] > series.days[-1]:
                    note += " This file ends sooner than what was held, so it may be the older release."
                notes.append(note)
    except ClashError as error:
        raise ClashError(f"{error} To drop what is held and keep this file instead, pass --replace.") from None
    return result, notes


def _check_split_adjusted(bars: Bars, actions: list[Action]) -> None:
    """Raw prices would show a split as a crash."""
    close = bars.columns["close" if "close" in bars.columns else "adj_close"]
    for split in actions:
        at = int(np.searchsorted(bars.days, np.datetime64(split.day)))
        if split.kind != "split" or not split.value or not 0 < at < len(close) or close[at - 1] * close[at] <= 0:
            continue
        size, fall = math.log(split.value), math.log(close[at - 1] / close[at])
        if abs(size) > 0.35 and abs(fall - size) < min(0.2, abs(size) / 3):
            raise InputError(
                f"{bars.symbol} goes from {close[at - 1]:,.7g} to {close[at]:,.7g} at its split of {split.day}, so "
                "these prices are not adjusted for splits: download split-adjusted prices."
            )


def _seam_notes(old: Bars, new: Bars, result: Bars) -> list[str]:
    notes = []
    if "adj_close" not in result.columns and any("adj_close" in side.columns for side in (old, new)):
        notes.append(
            f"{new.symbol} now has no adjusted close, since none covers all its days, so its returns leave out "
            f"dividends. To count them, import a file with Adj Close from {result.days[0]} to {result.days[-1]}."
        )
    ends, starts = min(old.days[-1], new.days[-1]), max(old.days[0], new.days[0])
    if starts - ends > np.timedelta64(_GAP_DAYS, "D"):
        notes.append(f"{new.symbol} has no prices between {ends} and {starts}.")
    return notes
