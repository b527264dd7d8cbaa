"""Fetches histories afresh, and counts what that changed in the record."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date

import numpy as np

from tieout.market.symbols import normalise
from tieout.values.data import Days, Floats
from tieout.values.errors import SourceError
from tieout.values.protocols import MarketReader, MarketStore

_WORKERS = 4


@dataclass(frozen=True, slots=True)
class Updated:
    symbol: str
    added: int = 0
    """Days that the record did not have."""
    revised: int = 0
    """Held days whose value changed. The record keeps the old values, at its earlier revisions."""
    last: date | None = None
    """The last day now held."""
    problem: str = ""
    """Why it failed, in a sentence that names the service."""


def updated(store: MarketStore, symbols: Iterable[str], update: Callable[[str], None]) -> list[Updated]:
    """A SourceError from `update` is that symbol's problem, and stops no other."""

    def one(symbol: str) -> Updated:
        (old_days, old), problem = _levels(store.market(), symbol), ""
        try:
            update(symbol)
        except SourceError as error:
            problem = str(error)
        days, values = _levels(store.market(), symbol)
        if not (problem or len(days)):
            problem = f"No source has a history of {symbol}."
        shared, before, after = np.intersect1d(old_days, days, return_indices=True)
        revised = int((~np.isclose(old[before], values[after], 1e-7, 0)).sum())
        return Updated(symbol, len(days) - len(shared), revised, days[-1].item() if len(days) else None, problem)

    pool = ThreadPoolExecutor(_WORKERS)
    try:
        return list(pool.map(one, dict.fromkeys(map(normalise, symbols))))
    finally:
        pool.shutdown(cancel_futures=True)


def _levels(held: MarketReader, symbol: str) -> tuple[Days, Floats]:
    if series := held.series(symbol):
        return series.days, series.values
    if bars := held.bars([symbol]).get(symbol):
        return bars.days, bars.columns["close" if "close" in bars.columns else "adj_close"]
    return np.array([], "datetime64[D]"), np.array([])
