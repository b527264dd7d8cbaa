"""Putting filed per-share figures and share counts on the share basis of a price series."""

from datetime import date
from itertools import pairwise
from math import prod

from tieout.market.directory import title
from tieout.market.histories import level_track
from tieout.market.view import View
from tieout.values.data import FiledFact
from tieout.values.errors import NoDataError
from tieout.values.formats import show_day
from tieout.values.instruments import Instrument

_SHARE_COUNT = ("us-gaap:WeightedAverageNumberOfDilutedSharesOutstanding",)
_FLOAT = ("dei:EntityPublicFloat",)
# No ordinary restatement moves a share count as far as the smallest common split, 5-for-4.
_RESTATED = 1.2
# The public float as a part of the market value: insiders hold some shares, and the two are counted a little apart.
_LEAST_FLOAT, _MOST_FLOAT = 0.15, 1.35


def recorded_factor(view: View, symbol: str, after: date, until: date) -> float:
    """What one share on the first day is on the second, by the splits on record."""
    low, high = sorted((after, until))
    factor = prod(split.value or 1.0 for split in view.basis_splits(symbol) if low < split.day <= high)
    return factor if after <= until else 1 / factor


def _undecided(instrument: Instrument, why: str) -> NoDataError:
    return NoDataError(
        f"I cannot tell the share basis of {title(instrument)}: {why}. Import its splits (symbol, date, split_ratio)."
    )


def split_factor(view: View, instrument: Instrument, filed: date, basis: date) -> float:
    """How many shares on `basis` one share had become since `filed`.

    A list of splits can be incomplete, but a split makes later filings restate earlier share counts. One
    that the list does not explain means that the basis cannot be told.
    """
    counts: dict[tuple[date | None, date], list[FiledFact]] = {}
    for fact in view.basis_facts(instrument.cik or 0, _SHARE_COUNT):
        counts.setdefault((fact.start, fact.end), []).append(fact)
    low, high = sorted((filed, basis))
    for same in counts.values():
        for before, after in pairwise(sorted(same, key=lambda fact: fact.filed)):
            if before.filed < high and after.filed > low and before.value and low < high:
                ratio = after.value / before.value / recorded_factor(view, instrument.symbol, before.filed, after.filed)
                if not 1 / _RESTATED < ratio < _RESTATED:
                    # The message must not tell of a filing that the as-of date hides.
                    seen = f"the filing of {show_day(after.filed)}" if after.filed <= view.as_of else "its share count"
                    raise _undecided(instrument, f"{seen} shows a split that is not on record")
    return recorded_factor(view, instrument.symbol, filed, basis)


def price_basis(view: View, instrument: Instrument) -> date:
    """The day of the prices' share basis, once it is shown to agree with the filings.

    The filed value of the public float is a price times a share count on one day, so it shows a split that
    came after the last filing, or a price file that was cut short after it was saved.
    """
    basis, cik = view.bars(instrument).basis, instrument.cik or 0
    closes = level_track(view, instrument)
    counts = view.facts(cik, _SHARE_COUNT)
    floats = [f for f in view.facts(cik, _FLOAT) if f.value and closes.day(0) <= f.end <= closes.day(-1)]
    if floats and counts:
        stated = max(floats, key=lambda fact: fact.end)
        count = min(counts, key=lambda fact: (abs(fact.end - stated.end), -fact.filed.toordinal()))
        shares = count.value * split_factor(view, instrument, count.filed, basis)
        market_value = shares * float(closes.values[closes.row_on(stated.end)])
        if not _LEAST_FLOAT * market_value < stated.value < _MOST_FLOAT * market_value:
            raise _undecided(
                instrument, f"its prices do not agree with the public float that it filed for {show_day(stated.end)}"
            )
        return basis
    last_filed = max((fact.filed for fact in view.basis_facts(cik, _SHARE_COUNT)), default=None)
    if not view.basis_splits(instrument.symbol) and (last_filed is None or (basis - last_filed).days > 120):
        raise _undecided(instrument, "a split may have come between its last filing and its last price")
    return basis
