"""Any outside service on a loopback port, for the real clients to talk to.

with WireServer() as server:
    server.routes["/fred/series"] = shared / "data/wire/fred/series_GDP.json"
    server.routes["/pages"] = lambda request: {"page": request.params["page"]}
    server.routes["/busy"] = [Answer(status=429, headers={"Retry-After": "2"}), {"ok": True}]
    web = server.web(tmp_path, "TIEOUT_FRED_URL")
"""

import json
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from tieout.sources.web import Web


@dataclass
class Answer:
    body: Any = b""
    """Bytes or text to send as they are, a file's path, or a JSON value."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    manner: str = "whole"
    """`silent` never answers, `trickle` sends a byte at a time without end, and `cut` hangs up half-way."""


SILENT, TRICKLE = Answer(manner="silent"), Answer(manner="trickle")
LIMITED, BROKEN = Answer(b"Too Many Requests", 429), Answer(b"Bad Gateway", 502)
MALFORMED = Answer(b"<html><body>Back soon")


@dataclass
class Request:
    method: str
    path: str
    params: dict
    headers: Any
    body: bytes

    def json(self):
        return json.loads(self.body)


class Clock:
    """A time that moves only when something sleeps, or when a test moves it."""

    def __init__(self, start="2026-07-24T18:00:00+00:00"):
        self.time = datetime.fromisoformat(start)
        self.slept = []

    def now(self):
        return self.time if self.time.tzinfo else self.time.replace(tzinfo=UTC)

    def sleep(self, seconds):
        self.slept.append(seconds)
        self.advance(seconds=seconds)

    def advance(self, **span):
        self.time += timedelta(**span)


class WireServer:
    def __init__(self):
        self.routes = {}
        """By path, or by a prefix that ends in `*`: an Answer or its body, a function of the Request that gives one,
        or a list of them, which are used in turn until the last repeats. Any other path gets 404."""
        self.outage = None
        """An Answer that every request gets."""
        self.requests = []
        self.clock = Clock()
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.wire = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """From here on, connections are refused."""
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def web(self, cache, *variables, **settings):
        """A `Web` on this server's clock, in which each of `variables` gives this server's address."""
        settings = dict.fromkeys(variables, self.url) | settings
        return Web(cache, settings, now=self.clock.now, sleep=self.clock.sleep)

    def asked(self, prefix=""):
        return [request for request in self.requests if request.path.startswith(prefix)]

    def answer(self, request):
        self.requests.append(request)
        route = self.outage or self._route(request.path)
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        if callable(route):
            route = route(request)
        return route if isinstance(route, Answer) else Answer(route)

    def _route(self, path):
        if path in self.routes:
            return self.routes[path]
        wild = (route for key, route in self.routes.items() if key.endswith("*") and path.startswith(key[:-1]))
        return next(wild, Answer(b"Not Found", 404))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, wire = urlsplit(self.path), self.server.wire
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        params = dict(parse_qsl(url.query, keep_blank_values=True))
        answer = wire.answer(Request(self.command, unquote(url.path), params, self.headers, sent))
        if answer.manner == "silent":
            wire._closing.wait()
            return
        body = _encoded(answer.body)
        try:
            self.send_response(answer.status)
            self.send_header("Content-Length", str(10**6 if answer.manner == "trickle" else len(body)))
            for name, value in answer.headers.items():
                self.send_header(name, value)
            self.end_headers()
            while answer.manner == "trickle" and not wire._closing.wait(0.02):
                self.wfile.write(b" ")
            self.wfile.write(body[: len(body) // 2] if answer.manner == "cut" else body)
        except OSError:  # the client gave up
            pass

    do_POST = do_GET

    def log_message(self, *_):
        pass


def _encoded(body):
    if isinstance(body, Path):
        return body.read_bytes()
    if isinstance(body, str):
        return body.encode()
    return body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
