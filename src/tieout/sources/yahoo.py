"""Daily prices, the latest quote and name search from Yahoo Finance, through yfinance."""

import logging
import re
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from tieout.sources.yahoo_replies import read_history, read_matches
from tieout.values.errors import SourceError
from tieout.values.instruments import Instrument
from tieout.values.protocols import Fetched

T = TypeVar("T")

_CHART = "https://query2.finance.yahoo.com/v8/finance/chart/"
_SYMBOL = re.compile(r"[A-Z0-9^][A-Z0-9.=&^-]{0,23}")
_BACK_OFF_SECONDS = (0.5, 1.5)
_REST = timedelta(seconds=30)
_UNREADABLE = "Yahoo Finance sent a reply that could not be read."


class _OutageError(SourceError):
    """A failure that any other request would meet too."""


class YahooSource:
    """Implements `PriceSource`. Threads may share one.

    `cache` is a folder for yfinance's cookie and time zones, and `session` a requests session to use in place of
    yfinance's own. yfinance keeps both for the whole process, so use one source at a time.
    """

    def __init__(
        self,
        cache: Path,
        session: object | None = None,
        *,
        timeout: float = 8.0,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._cache = cache
        self._session = session
        self._timeout = timeout
        self._now = now
        self._sleep = sleep
        self._first_contact = threading.Lock()
        self._reached = False
        self._outage: tuple[datetime, str] | None = None

    def history(self, symbol: str) -> Fetched | None:
        # yfinance puts the symbol into the address as it stands.
        if not _SYMBOL.fullmatch(symbol):
            return None
        return self._ask(lambda: self._history(symbol))

    def search(self, text: str) -> list[Instrument]:
        return self._ask(lambda: self._search(text.strip())) if text.strip() else []

    @cached_property
    def _yfinance(self) -> Any:
        # Imported late: it brings pandas, which a question on held data does not need.
        import yfinance

        logging.getLogger("yfinance").addHandler(logging.NullHandler())
        # Otherwise a network that is down looks like a symbol with no prices.
        yfinance.config.debug.hide_exceptions = False
        yfinance.set_tz_cache_location(str(self._cache))
        return yfinance

    @property
    def _client(self) -> Any:
        return self._yfinance.data.YfData(session=self._session)

    def _ask(self, request: Callable[[], T]) -> T:
        # Until Yahoo has answered, requests go singly: ten symbols then wait for one time-out, not ten.
        with self._first_contact:
            if not self._reached:
                return self._unless_resting(request)
        return self._unless_resting(request)

    def _unless_resting(self, request: Callable[[], T]) -> T:
        """After an outage or a rate limit, Yahoo is left alone for a while."""
        outage = self._outage
        if outage and self._now() < outage[0]:
            raise SourceError(outage[1])
        try:
            result = self._with_back_off(request)
        except _OutageError as error:
            self._outage, self._reached = (self._now() + _REST, str(error)), False
            raise
        self._reached = True
        return result

    def _with_back_off(self, request: Callable[[], T]) -> T:
        waits = list(_BACK_OFF_SECONDS)
        while True:
            try:
                return request()
            # yfinance lets out whatever its parsing and its two HTTP libraries raise.
            except Exception as error:
                # It remembers failed replies too, and would give them again after Yahoo recovers.
                self._client.cache_get.cache_clear()
                if isinstance(error, SourceError):
                    raise
                if _is_network_failure(error):
                    raise _OutageError("Yahoo Finance could not be reached: check the network connection.") from error
                if not self._is_rate_limit(error):
                    raise SourceError(_UNREADABLE) from error
                if not waits:
                    raise _OutageError("Yahoo Finance is limiting requests: try again in a few minutes.") from error
            self._sleep(waits.pop(0))

    def _is_rate_limit(self, error: Exception) -> bool:
        return isinstance(error, self._yfinance.exceptions.YFRateLimitError)

    def _history(self, symbol: str) -> Fetched | None:
        ticker = self._yfinance.Ticker(symbol, session=self._session)
        # Read before the request, so that a slow reply cannot make an unfinished bar look finished.
        asked = self._now()
        try:
            frame = ticker.history(period="max", auto_adjust=False, actions=True, timeout=self._timeout)
        except Exception as error:
            if not _is_network_failure(error) and not self._is_rate_limit(error) and self._is_unknown(symbol):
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


def _is_network_failure(error: BaseException | None) -> bool:
    # The chain is followed because, without curl_cffi, yfinance's own handler for these raises AttributeError.
    while error:
        # By name, because requests and curl_cffi each have classes of their own.
        if any(kind.__name__ in ("ConnectionError", "Timeout", "ProxyError") for kind in type(error).__mro__):
            return True
        error = error.__context__
    return False
