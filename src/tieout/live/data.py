"""The one object through which questions and batch jobs get live data."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from tieout.live.companies import LiveCompanies
from tieout.live.filings import LiveFilings
from tieout.live.funds import LiveFunds
from tieout.live.histories import LiveHistories
from tieout.live.keeper import Keeper, reported
from tieout.live.listings import Listings
from tieout.live.screens import LiveScreens
from tieout.live.series import LiveSeries, exchange_rates_for
from tieout.live.snapshots import LiveSnapshots
from tieout.live.updates import Updated, updated
from tieout.market.catalog import catalog
from tieout.market.directory import Directory
from tieout.market.fields import FIELDS
from tieout.market.live import LivePrices, Refreshed
from tieout.market.needs import Needs
from tieout.sources.akshare_client import AkShare
from tieout.sources.china_prices import ChinaPrices
from tieout.sources.china_tables import ChinaTables
from tieout.sources.dart import Dart
from tieout.sources.edgar import Edgar
from tieout.sources.fred import Fred
from tieout.sources.name_lists import NameLists
from tieout.sources.web import Web
from tieout.sources.yahoo import YahooSource
from tieout.sources.yahoo_companies import YahooCompanies
from tieout.sources.yahoo_snapshots import YahooSnapshots
from tieout.stores.record import Record
from tieout.values.instruments import Instrument
from tieout.values.protocols import PriceSource

_WORKERS = 4


class LiveData:
    """Implements `Provider`. Threads may share one. With `prices`, every price history comes from that source."""

    def __init__(
        self,
        record: Record,
        web: Web,
        yahoo: YahooSource,
        now: Callable[[], datetime],
        prices: PriceSource | None = None,
    ) -> None:
        self._record = record
        keeper, akshare, companies = Keeper(record, now), AkShare(web), YahooCompanies(yahoo, now)
        tables, china = ChinaTables(akshare), ChinaPrices(akshare, yahoo, now)
        self._prices = LivePrices(record, prices or china, now)
        self._series = LiveSeries(keeper, Fred(web))
        self.histories = LiveHistories(keeper, web)
        self.histories.introduce()
        self.filings = LiveFilings(keeper, edgar := Edgar(web), Dart(web))
        self._companies = LiveCompanies(keeper, edgar, companies, tables, self.filings)
        self.snapshots = LiveSnapshots(keeper, YahooSnapshots(yahoo, now))
        self._listings = Listings(keeper, NameLists(web), tables)
        self._funds = LiveFunds(keeper, tables, self._listings)
        self._screens = LiveScreens(keeper, self._listings, self._funds, companies, china, tables)

    def provide(self, needs: Needs) -> Refreshed:
        outcome = Refreshed()
        members = [need for screen in needs.screens for need in self._screens.provide(screen, needs, outcome)]
        fields: dict[str, set[str]] = {}
        for symbol, use in (*needs.named, *members):
            if not symbol.startswith("~"):
                fields.setdefault(symbol, set()).add(use.field)
        priced = [symbol for symbol, names in fields.items() if any(FIELDS[name].priced for name in names)]
        priced = [symbol for symbol in priced if symbol not in self.histories.served]
        outcome.add(self._prices.refresh(priced, needs.as_of, needs.earliest))
        # `convert` takes whichever history is the most recent.
        failed = {*outcome.problems, *outcome.unknown}
        fields |= {symbol: {"close"} for symbol in exchange_rates_for(failed)}
        known = Directory(self._record.market()).many(symbol for symbol in fields if symbol not in outcome.unknown)
        with ThreadPoolExecutor(_WORKERS) as pool:
            for own in pool.map(lambda each: self._provide_one(each, fields[each.symbol], needs), known):
                outcome.add(own)
        self.snapshots.provide(needs.snapshots, needs, outcome)
        return outcome

    def _provide_one(self, instrument: Instrument, fields: set[str], needs: Needs) -> Refreshed:
        outcome, symbol = Refreshed(), instrument.symbol
        with reported(outcome, symbol):
            if symbol in self.histories.served:
                self.histories.provide(symbol, needs.as_of)
            elif instrument.kind == "series":
                self._series.provide(symbol, needs.as_of, needs.backdated)
            elif symbol.endswith(".OF"):
                self._funds.provide(symbol, fields, needs)
            elif instrument.kind == "stock":
                self._companies.provide(instrument, fields, needs, outcome)
                if "forward_pe" in fields:
                    self.snapshots.provide([(symbol, "estimates")], needs, outcome)
        return outcome

    def search(self, text: str) -> list[Instrument]:
        """The price source's best matches, best first; they may be mere look-alikes. Raises SourceError."""
        return self._prices.search(text)

    def fetch_listings(self, question: str) -> list[str]:
        """Those that could hold a name in the question. Returns why any of them could not be fetched."""
        outcome = self._listings.provide_for(question)
        return list(dict.fromkeys([*outcome.problems.values(), *outcome.notes]))

    def update_series(self, symbols: Sequence[str]) -> list[Updated]:
        """FRED ids, and Yahoo's symbols (`GC=F`, `KRW=X`). Letters and digits that the catalog lacks are FRED's."""

        def is_freds(symbol: str) -> bool:
            return known.kind == "series" if (known := catalog().get(symbol)) else symbol.replace("_", "").isalnum()

        return updated(self._record, symbols, lambda symbol: self._update(symbol, is_freds(symbol)))

    def update_prices(self, symbols: Sequence[str]) -> list[Updated]:
        """Of stocks, ETFs and indices; the NAVs of Chinese funds; and any series among the symbols."""
        directory = Directory(self._record.market())
        return updated(self._record, symbols, lambda symbol: self._update(symbol, directory[symbol].kind == "series"))

    def _update(self, symbol: str, is_series: bool) -> None:
        if symbol in self.histories.served:
            self.histories.update(symbol)
        elif is_series:
            self._series.update(symbol)
        elif symbol.endswith(".OF"):
            self._funds.update(symbol)
        else:
            self._prices.update(symbol)
