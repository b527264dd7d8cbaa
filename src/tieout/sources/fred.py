"""Macro series from FRED: by its API with a key, which also has vintages, or else by its keyless CSV route."""

import json
import re
from datetime import date
from typing import Any

from tieout.sources.downloads import Download, as_csv
from tieout.sources.policy import RefusedError, Service, unreadable
from tieout.sources.web import Web
from tieout.values.errors import SourceError

# FRED allows 120 requests a minute.
API = Service("FRED", "TIEOUT_FRED_URL", "https://api.stlouisfed.org", per_second=1.8, burst=8, timeout=15)
GRAPH = Service("FRED", "TIEOUT_FRED_URL", "https://fred.stlouisfed.org", per_second=1.8, burst=8, timeout=15)
ZONE = "America/Chicago"

_ID = re.compile("[A-Z0-9_]{1,40}")
_PAGE = 100_000


class Fred:
    def __init__(self, web: Web) -> None:
        self._key = web.settings.get("FRED_API_KEY", "").strip()
        self._client = web.client(API if self._key else GRAPH, secrets=[self._key])

    @property
    def has_vintages(self) -> bool:
        return bool(self._key)

    def latest(self, symbol: str) -> Download:
        """The whole series as it stands today, as a table of `date` and the symbol."""
        if not _ID.fullmatch(symbol):
            raise _unknown(symbol)
        try:
            content = self._observations(symbol) if self._key else self._graph(symbol)
        except RefusedError as error:
            raise _explained(error, symbol) from None
        return Download.of("FRED", f"https://fred.stlouisfed.org/series/{symbol}", content)

    def vintage(self, symbol: str, day: date) -> Download | None:
        """The series as it stood on a day; None if FRED's archive does not reach back to it. It needs the key."""
        try:
            content = self._observations(symbol, realtime_start=str(day), realtime_end=str(day))
        except RefusedError as error:
            if "ALFRED" in error.body:
                return None
            raise _explained(error, symbol) from None
        return Download.of(f"FRED, vintage {day}", f"https://alfred.stlouisfed.org/series?seid={symbol}", content)

    def title(self, symbol: str) -> str:
        """Empty without the key."""
        if not self._key:
            return ""
        params = {"series_id": symbol, "api_key": self._key, "file_type": "json"}
        return self._client.get("/fred/series", params, read=lambda body: str(json.loads(body)["seriess"][0]["title"]))

    def _graph(self, symbol: str) -> bytes:
        return self._client.get("/graph/fredgraph.csv", {"id": symbol}, read=bytes)

    def _observations(self, symbol: str, **known: str) -> bytes:
        rows: list[tuple[str, str]] = []
        params: dict[str, Any] = {"series_id": symbol, "api_key": self._key, "file_type": "json", "limit": _PAGE}
        while True:
            asked = params | known | {"offset": len(rows)}
            count, offset, page = self._client.get("/fred/series/observations", asked, read=_page)
            if offset != len(rows) or (not page and len(rows) < count):
                raise unreadable(API)
            rows += page
            if len(rows) >= count:
                return as_csv(("date", symbol), rows)


def _page(body: bytes) -> tuple[int, int, list[tuple[str, str]]]:
    reply = json.loads(body)
    return int(reply["count"]), int(reply["offset"]), [(row["date"], row["value"]) for row in reply["observations"]]


def _unknown(symbol: str) -> SourceError:
    return SourceError(f"FRED has no series {symbol}.")


def _explained(error: RefusedError, symbol: str) -> SourceError:
    if "api_key" in error.body and error.status == 400:
        return SourceError("FRED refused the key: check FRED_API_KEY, or unset it to go without.")
    return _unknown(symbol) if error.status == 404 or "series does not exist" in error.body else error
