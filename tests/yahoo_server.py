"""A stand-in for Yahoo Finance on a loopback port, for the real yfinance client to talk to.

with YahooServer() as yahoo:
    yahoo.charts["NVDA"] = chart("NVDA", {"2024-07-01": 124.3, "2024-07-02": 122.67})
    source = YahooSource(tmp_path, yahoo.session())
"""

import json
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit
from zoneinfo import ZoneInfo

import requests
from requests.adapters import HTTPAdapter

CHART, SEARCH = "/v8/finance/chart/", "/v1/finance/search"


def chart(
    symbol, closes, *, adjusted=None, dividends=None, splits=None, currency="USD", kind="EQUITY", name=None,
    zone="America/New_York", hours=("09:30", "16:00"), traded=None, session=None,
):  # fmt: skip
    """A chart reply. `closes`, `dividends` and `splits` map ISO days to values; `adjusted` lists adjusted closes.

    `traded` is the local time of the last trade ("2024-07-02 11:00"), by default the close of the last day.
    `session` is the day of the current trading period, by default the last day.
    """

    def stamp(text):
        return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp())

    def events(values, fields):
        stamped = {stamp(f"{day} {hours[0]}"): value for day, value in (values or {}).items()}
        return {str(time): {"date": time} | fields(value) for time, value in stamped.items()}

    last, prices = max(closes), list(closes.values())
    start, end = (stamp(f"{session or last} {hour}") for hour in hours)
    meta = {
        "symbol": symbol,
        "longName": name or f"{symbol} Corporation",
        "currency": currency,
        "instrumentType": kind,
        "exchangeTimezoneName": zone,
        "regularMarketPrice": prices[-1],
        "regularMarketTime": stamp(traded or f"{last} {hours[1]}"),
        "currentTradingPeriod": {"regular": {"start": start, "end": end, "timezone": "", "gmtoffset": 0}},
        "dataGranularity": "1d",
        "validRanges": ["1d", "max"],
    }
    result = {
        "meta": meta,
        "timestamp": [stamp(f"{day} {hours[0]}") for day in closes],
        "events": {
            "dividends": events(dividends, lambda amount: {"amount": amount}),
            "splits": events(splits, lambda ratio: {"numerator": ratio, "denominator": 1}),
        },
        "indicators": {
            "quote": [dict.fromkeys(("open", "high", "low", "close"), prices) | {"volume": [1000] * len(prices)}],
            "adjclose": [{"adjclose": adjusted or prices}],
        },
    }
    return {"chart": {"result": [result], "error": None}}


def failure(code, description):
    return {"chart": {"result": None, "error": {"code": code, "description": description}}}


class YahooServer:
    """A reply is a JSON value, or bytes to send as they are."""

    def __init__(self):
        self.charts = {}
        """By symbol. Any other symbol is unknown."""
        self.searches = {}
        """By query. Any other query has no matches."""
        self.failures = []
        """(status, reply) pairs, which the next chart and search requests get first."""
        self.outage = None
        """A (status, reply) pair that every request gets."""
        self.silent = False
        """Accept requests and never answer."""
        self.requests = []
        """The path and the parameters of each chart and search request."""
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.yahoo = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        forget_replies()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """From here on, connections are refused."""
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def session(self):
        """A session whose every request comes here, whatever its host."""
        session = requests.Session()
        session.trust_env = False
        for scheme in ("http://", "https://"):
            session.mount(scheme, _Redirect(self._http.server_port))
        return session

    def downloads(self):
        """The symbol of each request for a whole history."""
        return [path.removeprefix(CHART) for path, params in self.requests if "period1" in params]

    def _reply(self, path, params):
        for_data = path.startswith((CHART, SEARCH))
        if for_data:
            self.requests.append((path, params))
        if self.silent:
            self._closing.wait()
            return None
        if self.outage:
            return self.outage
        if for_data and self.failures:
            return self.failures.pop(0)
        if path.startswith(CHART):
            reply = self.charts.get(path.removeprefix(CHART))
            return (404, failure("Not Found", "No data found")) if reply is None else (200, reply)
        if path == SEARCH:
            return 200, self.searches.get(params["q"], {"quotes": []})
        if path == "/v7/finance/quote":
            return 200, {"quoteResponse": {"result": [], "error": None}}
        return 200, b"crumb" if path == "/v1/test/getcrumb" else b"<html></html>"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        params = {name: values[0] for name, values in parse_qs(url.query).items()}
        if answer := self.server.yahoo._reply(unquote(url.path), params):
            status, reply = answer
            body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Redirect(HTTPAdapter):
    def __init__(self, port):
        super().__init__()
        self._port = port

    def send(self, request, **options):
        request.url = urlsplit(request.url)._replace(scheme="http", netloc=f"127.0.0.1:{self._port}").geturl()
        return super().send(request, **options)


def forget_replies():
    """yfinance keeps replies for the whole process, and would carry them from one test to the next."""
    from yfinance.data import YfData

    YfData.cache_get.cache_clear()
