"""Daily prices, the latest quote and name search from Yahoo Finance, through yfinance."""

import logging
import re
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from tieout.sources.news.yahoo import read_news
from tieout.sources.policy import Gate, Service, for_status, is_network_failure, limiting, utc_now
from tieout.sources.yahoo_replies import read_history, read_matches
from tieout.values.data import Article
from tieout.values.errors import SourceError
from tieout.values.instruments import Instrument
from tieout.values.protocols import Fetched

T = TypeVar("T")

YAHOO = Service("Yahoo Finance", "TIEOUT_YAHOO_URL", per_second=5, burst=30, deadline=60)

_CHART = "https://query2.finance.yahoo.com/v8/finance/chart/"
_CALENDAR = "https://finance.yahoo.com/calendar/earnings"
_SETTING_UP = threading.Lock()
_SYMBOL = re.compile(r"[A-Z0-9^][A-Z0-9.=&^-]{0,23}")


class YahooSource:
    """Implements `PriceSource`. Threads may share one.

    `cache` is a folder for yfinance's cookie and time zones, and `session` a requests session to use in place of
    yfinance's own. yfinance keeps both for the whole process, so use one source at a time. With `url`, every request
    goes to that address in place of Yahoo's hosts.
    """

    def __init__(
        self,
        cache: Path,
        session: object | None = None,
        *,
        url: str = "",
        timeout: float = YAHOO.timeout,
        now: Callable[[], datetime] = utc_now,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._cache = cache
        self._given = session
        self._url = url
        self._timeout = timeout
        self._now = now
        self._gate = Gate(YAHOO, now, sleep)

    def history(self, symbol: str) -> Fetched | None:
        # yfinance puts the symbol into the address as it stands.
        if not _SYMBOL.fullmatch(symbol):
            return None
        return self._ask(lambda: self._history(symbol))

    def search(self, text: str) -> list[Instrument]:
        return self._ask(lambda: self._search(text.strip())) if text.strip() else []

    def get_json(self, url: str, params: Mapping[str, object]) -> Any:
        """Any of Yahoo's routes, with yfinance's cookie."""
        return self._ask(lambda: _checked(self._client.get(url, params, timeout=self._timeout)).json())

    def largest(self, exchanges: Sequence[str], offset: int, size: int) -> Any:
        """A page of the screener: the stocks of those exchanges, by market value."""

        def page() -> Any:
            query = self._yfinance.EquityQuery("is-in", ["exchange", *exchanges])
            try:
                return self._yfinance.screen(query, offset, size, sortField="intradaymarketcap", session=self._session)
            except OSError as error:  # the base of both HTTP libraries' errors
                if (reply := getattr(error, "response", None)) is not None:
                    _checked(reply)
                raise

        return self._ask(page)

    def reported(self, symbol: str) -> list[tuple[datetime, float]]:
        """The time of each of the company's past earnings reports, and the EPS that it gave."""

        def times() -> list[tuple[datetime, float]]:
            frame = self._yfinance.Ticker(symbol, session=self._session).get_earnings_dates(limit=100)
            if frame is None:  # an error's page has no table either
                _checked(self._client.cache_get(f"{_CALENDAR}?symbol={symbol}&offset=0&size=100"))
            self._client.cache_get.cache_clear()
            found = () if frame is None else frame["Reported EPS"].dropna().items()
            return [(time.to_pydatetime(), float(eps)) for time, eps in found]

        return self._ask(times) if _SYMBOL.fullmatch(symbol) and "&" not in symbol else []

    def news(self, symbol: str) -> list[Article]:
        """Implements `TickerNews`."""

        def latest() -> list[Article]:
            return read_news(self._yfinance.Ticker(symbol, session=self._session).get_news(count=20), self._now())

        return self._ask(latest) if _SYMBOL.fullmatch(symbol) else []

    @cached_property
    def _yfinance(self) -> Any:
        # Imported late: it brings pandas, which a question on held data does not need.
        import yfinance

        logging.getLogger("yfinance").addHandler(logging.NullHandler())
        # Otherwise a network that is down looks like a symbol with no prices.
        yfinance.config.debug.hide_exceptions = False
        with _SETTING_UP:
            yfinance.set_tz_cache_location(str(self._cache))
            # It would make these files at their first use, with no lock between threads.
            yfinance.cache.get_tz_cache().initialise()
            yfinance.cache.get_cookie_cache().initialise()
        return yfinance

    @cached_property
    def _session(self) -> object | None:
        if self._given or not self._url:
            return self._given
        from tieout.sources.rerouting import rerouted_session

        return rerouted_session(self._url)

    @property
    def _client(self) -> Any:
        return self._yfinance.data.YfData(session=self._session)

    def _ask(self, request: Callable[[], T]) -> T:
        def attempt() -> T:
            try:
                return request()
            except Exception as error:
                # yfinance remembers failed replies too, and would give them again after Yahoo recovers.
                self._client.cache_get.cache_clear()
                if self._is_rate_limit(error):
                    raise limiting(YAHOO) from error
                raise

        return self._gate.call(attempt)

    def _is_rate_limit(self, error: Exception) -> bool:
        return isinstance(error, self._yfinance.exceptions.YFRateLimitError)

    def _history(self, symbol: str) -> Fetched | None:
        ticker = self._yfinance.Ticker(symbol, session=self._session)
        # Read before the request, so that a slow reply cannot make an unfinished bar look finished.
        asked = self._now()
        try:
            frame = ticker.history(period="max", auto_adjust=False, actions=True, timeout=self._timeout)
        except Exception as error:
            if not is_network_failure(error) and not self._is_rate_limit(error) and self._is_unknown(symbol):
                return None
            raise
        # The frame drops the currency of dividends; only this attribute keeps it.
        paid: Any = getattr(ticker._price_history, "_dividends", None)
        paid_in = set(paid["currency"].dropna()) - {""} if "currency" in getattr(paid, "columns", ()) else set()
        return read_history(symbol, frame, ticker.history_metadata, paid_in, asked)

    def _is_unknown(self, symbol: str) -> bool:
        """yfinance raises the same errors for an unknown symbol and a failing server; the status tells them apart."""
        # The same request as its time zone look-up, so the reply is usually in its cache.
        reply = self._client.cache_get(
            url=_CHART + symbol, params={"range": "1d", "interval": "1d"}, timeout=self._timeout
        )
        if reply.status_code == 404:
            unknown = bool(reply.json()["chart"]["error"]["code"] == "Not Found")
            self._client.cache_get.cache_clear()
            return unknown
        if reply.status_code >= 400:
            raise SourceError(f"Yahoo Finance answered with HTTP status {reply.status_code}: try again later.")
        return False

    def _search(self, text: str) -> list[Instrument]:
        found = self._yfinance.Search(
            text, max_results=10, news_count=0, lists_count=0, session=self._session, timeout=self._timeout
        )
        # An error's body has no such key, and must not pass for "no matches".
        return read_matches(found.response["quotes"])


def _checked(reply: Any) -> Any:
    if reply.status_code >= 400:
        raise for_status(YAHOO, reply.status_code, reply.headers.get("Retry-After", ""), utc_now())
    return reply
