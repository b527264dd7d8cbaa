"""A company's statements, valuation and report dates: from the SEC, from Eastmoney, or else from Yahoo."""

from collections.abc import Callable, Collection
from datetime import date, timedelta

from tieout.live.filings import LiveFilings
from tieout.live.keeper import Keeper, reported
from tieout.market.directory import Directory
from tieout.market.fields import FIELDS, OF_STATEMENTS
from tieout.market.live import Refreshed, zone_of
from tieout.market.needs import Needs
from tieout.market.view import CALENDAR_TAGS
from tieout.sources.akshare_client import AKSHARE
from tieout.sources.china_tables import ChinaTables, is_a_share
from tieout.sources.edgar import DATA, Edgar
from tieout.sources.yahoo import YAHOO
from tieout.sources.yahoo_companies import YahooCompanies
from tieout.values.instruments import Instrument

VALUATIONS = OF_STATEMENTS | {"pe", "market_value", "shares_outstanding", "static_pe", "float_value", "float_shares"}

_OF_REPORT_DAYS = frozenset({"earnings_date", "earnings_move", "earnings_swing"})
_KEEP_REPORTS, _KEEP_QUOTES = timedelta(hours=6), timedelta(minutes=15)
_SAME_REPORT_DAYS = 7
_ONLY_TODAY = (
    "Yahoo Finance gives statements and valuations only as they stand today, so none is fetched for a past date."
)


class LiveCompanies:
    def __init__(
        self,
        keeper: Keeper,
        edgar: Edgar,
        yahoo: YahooCompanies,
        china: ChinaTables,
        filings: LiveFilings | None = None,
    ) -> None:
        self._filings = filings
        self._keeper, self._edgar, self._yahoo, self._china = keeper, edgar, yahoo, china

    def provide(self, stock: Instrument, fields: Collection[str], needs: Needs, into: Refreshed) -> None:
        symbol = stock.symbol
        reports = any(FIELDS[name].timing == "fiscal" or name in OF_STATEMENTS for name in fields)
        valuation = not VALUATIONS.isdisjoint(fields)
        if not _OF_REPORT_DAYS.isdisjoint(fields) and not self._has_report_after(symbol, needs):
            with reported(into, f"earnings {symbol}"):
                self._from_yahoo(f"earnings {symbol}", _KEEP_REPORTS, lambda: self._earnings(symbol), needs)
        if stock.country == "CN" and stock.cik is None:
            with reported(into, f"reports {symbol}"):
                self._from_eastmoney(symbol, reports, valuation, needs)
            return
        if (reports or valuation) and stock.country == "US":
            with reported(into, f"facts {symbol}"):
                self._from_the_sec(stock, needs)
        with reported(into, f"reports {symbol}"):
            if reports and self._filings and self._filings.statements(stock, needs.as_of):
                reports = False
        if not (reports or valuation) or self._filed(symbol):
            return
        if needs.backdated:
            into.notes.append(_ONLY_TODAY)
            return
        keep = self._keeper.keep
        with reported(into, f"statements {symbol}"):
            if reports:
                self._from_yahoo(
                    f"statements {symbol}", _KEEP_REPORTS, lambda: keep(self._yahoo.statements(symbol)), needs
                )
            if valuation:
                self._from_yahoo(
                    f"valuation {symbol}", _KEEP_QUOTES, lambda: keep(self._yahoo.valuation(symbol)), needs
                )

    def _from_yahoo(self, key: str, keep: timedelta, work: Callable[[], None], needs: Needs) -> None:
        self._keeper.fetch(YAHOO, key, keep, work, needs.as_of)

    def _filed(self, symbol: str) -> list[date]:
        """The day of each filing held."""
        held = self._keeper.record.market()
        cik = Directory(held)[symbol].cik
        return [fact.filed for fact in held.facts(cik, CALENDAR_TAGS)] if cik else []

    def _from_the_sec(self, stock: Instrument, needs: Needs) -> None:
        def work() -> None:
            if cik := stock.cik or self._edgar.cik(stock.symbol):
                self._keeper.take(self._edgar.facts(cik), "facts", stock.symbol)

        # Company facts hold all earlier filings too.
        if not any(filed > needs.as_of for filed in self._filed(stock.symbol)):
            self._keeper.fetch(DATA, f"facts {stock.symbol}", _KEEP_REPORTS, work, needs.as_of)

    def _from_eastmoney(self, symbol: str, reports: bool, valuation: bool, needs: Needs) -> None:
        keeper, china = self._keeper, self._china
        if reports and is_a_share(symbol):
            key = f"reports {symbol}"
            keeper.fetch(
                AKSHARE, key, _KEEP_REPORTS, lambda: keeper.take(china.reports(symbol), "readings"), needs.as_of
            )
        if valuation and is_a_share(symbol) and not needs.backdated:
            key = f"valuation {symbol}"
            keeper.fetch(AKSHARE, key, _KEEP_QUOTES, lambda: keeper.take(china.valuation(symbol), "readings"))

    def _has_report_after(self, symbol: str, needs: Needs) -> bool:
        days = [each.day for each in self._keeper.record.market().actions(symbol) if each.kind == "earnings"]
        return bool(days) and days[0] <= (needs.earliest or needs.as_of) and days[-1] > needs.as_of

    def _earnings(self, symbol: str) -> None:
        load = self._yahoo.earnings_dates(symbol, zone_of(symbol))
        held = [each.day for each in self._keeper.record.market().actions(symbol) if each.kind == "earnings"]
        # Two sources can put one report on neighbouring days.
        load.actions = [new for new in load.actions if all(abs(new.day - day).days > _SAME_REPORT_DAYS for day in held)]
        self._keeper.keep(load)
