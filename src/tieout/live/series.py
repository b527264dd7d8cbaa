"""Macro, commodity and currency series from FRED."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from tieout.live.keeper import Keeper
from tieout.market.catalog import catalog
from tieout.market.releases import assumed_info, release_days
from tieout.sources.downloads import Download
from tieout.sources.fred import API, ZONE, Fred
from tieout.values.data import Load, Observations, Vintage
from tieout.values.errors import SourceError

_KEEP = timedelta(hours=1)
# The sample desk's own series.
_NOT_ON_FRED = ("USQUNEMP", "USQREALGDP")


def indicators() -> list[str]:
    """Every FRED series that the catalog names."""
    return [each.symbol for each in catalog().values() if each.kind == "series" and each.symbol not in _NOT_ON_FRED]


def exchange_rates_for(symbols: Collection[str]) -> list[str]:
    """FRED's dollar rates of the currencies that Yahoo writes as `KRW=X`."""
    return [
        each.symbol
        for each in catalog().values()
        if each.symbol.startswith("DEX") and each.series
        if any(f"{code}=X" in symbols for code in (each.series.per, each.series.unit.currency))
    ]


class LiveSeries:
    """Its methods raise SourceError."""

    def __init__(self, keeper: Keeper, fred: Fred) -> None:
        self._keeper, self._fred = keeper, fred

    def provide(self, symbol: str, as_of: date, backdated: bool) -> None:
        keeper = self._keeper
        held = keeper.record.market().series(symbol)
        # A series of the user's own may share its name with one of FRED's.
        if symbol not in indicators() and not (held and held.parts[-1].origin.title == "FRED"):
            return
        if backdated and self._fred.has_vintages and as_of < keeper.now().astimezone(ZoneInfo(ZONE)).date():
            self._fetch(f"vintage {symbol} {as_of}", timedelta.max, lambda: self._vintage(symbol, as_of))
            if keeper.record.market().vintage(symbol, as_of):
                return
        if not (backdated and held and _hidden(held, as_of) and held.parts[-1].origin.title != "FRED"):
            self._fetch(f"series {symbol}", _KEEP, lambda: self._latest(symbol), as_of)

    def update(self, symbol: str) -> None:
        self._fetch(f"series {symbol}", timedelta(0), lambda: self._latest(symbol))

    def _fetch(self, key: str, keep: timedelta, work: Callable[[], None], as_of: date | None = None) -> None:
        self._keeper.fetch(API, key, keep, work, as_of)

    def _read(self, download: Download, symbol: str) -> Load:
        heading, *lines = download.content.splitlines()
        if heading.endswith(symbol.encode()) and not any(line.partition(b",")[2].strip(b". ") for line in lines):
            raise SourceError(f"FRED sent no observations of {symbol}.")
        load = self._keeper.read(download, "series")
        if [each.symbol for each in load.series] != [symbol]:
            raise ValueError("another series")
        return load

    def _vintage(self, symbol: str, day: date) -> None:
        if download := self._fred.vintage(symbol, day):
            load = self._read(download, symbol)
            self._keeper.keep(replace(load, series=[], vintages=[Vintage(day, load.series[0])]))

    def _latest(self, symbol: str) -> None:
        today, held = self._keeper.now().date(), self._keeper.record.market()
        load = self._read(self._fred.latest(symbol), symbol)
        if symbol not in catalog() and not held.series(symbol):
            with suppress(SourceError):  # the numbers are good without a name
                load.instruments = [replace(load.instruments[0], name=self._fred.title(symbol))]
        # What came out ahead of its usual day would stay hidden, but as today's vintage it is seen.
        if _hidden(load.series[0], today) or held.vintage(symbol, today):
            load.vintages = [Vintage(today, load.series[0])]
        self._keeper.keep(load)


def _hidden(series: Observations, day: date) -> bool:
    """Whether, by the usual calendar, its last observation comes out after the day."""
    known = catalog().get(series.symbol)
    info = known.series if known and known.series else assumed_info(series.days)
    return bool(release_days(series.days[-1:], info)[0] > np.datetime64(day))
