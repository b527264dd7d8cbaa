"""The HTTP client of every source: the policy, a dated cache, and keys kept out of sight.

web = Web(home / "cache" / "web", os.environ)
fred = web.client(Service("FRED", "TIEOUT_FRED_URL", "https://api.stlouisfed.org"), secrets=[key])
series = fred.get("/fred/series", {"series_id": "GDP", "api_key": key}, read=json.loads, keep=timedelta(hours=1))
"""

import json
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, quote_plus

from tieout.sources.cache import DatedCache
from tieout.sources.policy import BusyError, Gate, RefusedError, Service, limiting, unreadable, utc_now
from tieout.values.errors import SourceError
from tieout.values.hosts import is_web_address

T = TypeVar("T")

_AGENT = "tieout"
_HIDDEN = "[hidden]"


class Web:
    """Hands out clients and gates, which share each service's limits. Threads may share one."""

    def __init__(
        self,
        cache: Path,
        settings: Mapping[str, str],
        *,
        now: Callable[[], datetime] = utc_now,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.cache = DatedCache(cache)
        self.settings = settings
        self.now = now
        self._sleep = sleep
        self._gates: dict[Service, Gate] = {}
        self._lock = threading.Lock()

    def gate(self, service: Service) -> Gate:
        """For a library that makes its own requests: `web.gate(service).call(lambda: ...)`."""
        with self._lock:
            return self._gates.setdefault(service, Gate(service, self.now, self._sleep))

    def client(
        self, service: Service, *, headers: Mapping[str, str] | None = None, secrets: Sequence[str] = ()
    ) -> "Client":
        """`secrets` are the keys in its headers or parameters. With any, redirects are not followed."""
        return Client(self, service, headers or {}, [each for each in secrets if each])

    def address(self, service: Service) -> str:
        """The service's base address, or the one that its setting gives."""
        given = self.settings.get(service.setting, "").strip()
        if given and not is_web_address(given):
            raise SourceError(f"{service.setting} must be an address that starts with http:// or https://.")
        return (given or service.url).rstrip("/")


class Client:
    """Every method raises SourceError, with the service's name and without its keys.

    `read` turns a body into the value that is returned; if it raises, the reply counts as unreadable and is not
    cached. A cached reply younger than `keep` is used without asking. With `stale`, an older one stands in when the
    service fails.
    """

    def __init__(self, web: Web, service: Service, headers: Mapping[str, str], secrets: Sequence[str]) -> None:
        self._web = web
        self.service = service
        self._headers = {"User-Agent": _AGENT, **headers}
        self._secrets = secrets

    def get(
        self,
        path: str,
        params: Mapping[str, str | int] | None = None,
        *,
        read: Callable[[bytes], T],
        keep: timedelta | None = None,
        stale: bool = False,
    ) -> T:
        """`path` follows the base address; for a service that has none, it is the whole address."""
        return self._reply("GET", path, {"params": dict(params)} if params else {}, read, keep, stale)

    def post(self, path: str, body: Any, *, read: Callable[[bytes], T], keep: timedelta | None = None) -> T:
        """Sends `body` as JSON."""
        return self._reply("POST", path, {"json": body}, read, keep, stale=False)

    def _reply(
        self,
        method: str,
        path: str,
        request: dict[str, Any],
        read: Callable[[bytes], T],
        keep: timedelta | None,
        stale: bool,
    ) -> T:
        url = self._web.address(self.service) + path
        key = json.dumps([method, url, request], sort_keys=True)
        held = self._web.cache.get(key) if keep or stale else None
        if held and keep and timedelta(0) <= self._web.now() - held[0] < keep:
            try:
                return self._read(held[1], read)
            except SourceError:
                held = None
        # Taken before the request, so that a slow reply never passes for newer than it is.
        asked = self._web.now()
        try:
            body = self._unless_banned(lambda: self._send(method, url, request))
            value = self._read(body, read)
        except SourceError:
            if not (held and stale):
                raise
            return self._read(held[1], read)
        if keep or stale:
            self._web.cache.put(key, asked, body)
        return value

    def _unless_banned(self, send: Callable[[], bytes]) -> bytes:
        """A ban is kept in the cache, since each command is a new process, and asking again would lengthen it."""
        web, service, key = self._web, self.service, f"ban {self.service.name}"
        ban = web.cache.get(key) if service.block else None
        if ban and 0 <= (web.now() - ban[0]).total_seconds() < service.block:
            raise limiting(service)
        try:
            return web.gate(service).call(send)
        except BusyError as error:
            if error.limited and service.block:
                web.cache.put(key, web.now(), b"")
            raise

    def _send(self, method: str, url: str, request: dict[str, Any]) -> bytes:
        from tieout.sources.transport import exchange

        secret = bool(self._secrets)
        try:
            return exchange(self.service, method, url, self._web.now(), secret=secret, headers=self._headers, **request)
        except RefusedError as error:
            error.body = self._hidden(error.body)
            raise

    def _read(self, body: bytes, read: Callable[[bytes], T]) -> T:
        try:
            return read(body)
        except SourceError:
            raise
        # A reply of the wrong shape can make a reader raise nearly anything.
        except Exception as error:
            raise unreadable(self.service) from error

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            for form in (secret, quote(secret, safe=""), quote_plus(secret)):
                text = text.replace(form, _HIDDEN)
        return text
