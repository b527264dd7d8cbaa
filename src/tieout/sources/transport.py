"""One HTTP exchange, with its failures sorted for the policy. Imported at the first request: httpx2 is slow to load."""

import logging
import ssl
import threading
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2

from tieout.sources import policy
from tieout.sources.policy import RefusedError, Service
from tieout.values.errors import SourceError

_ERROR_BYTES = 4000


def exchange(service: Service, method: str, url: str, now: datetime, *, secret: bool, **request: Any) -> bytes:
    """The body of a successful reply. `request` holds httpx2's `params`, `json` and `headers`."""
    ends = time.monotonic() + service.deadline
    try:
        # A proxy cannot reach this machine's own servers.
        client = _client(urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1"))
        # A redirect would take a key to another host.
        with client.stream(method, url, timeout=service.timeout, follow_redirects=not secret, **request) as reply:
            body = bytearray()
            for chunk in reply.iter_bytes():
                body += chunk
                if not reply.is_success and len(body) > _ERROR_BYTES:
                    break
                if len(body) > service.max_bytes:
                    raise SourceError(f"{service.name} sent a reply that is too large.")
                if time.monotonic() > ends:
                    raise policy.too_slow(service)
    # Never chained: httpx2's errors hold the request, and so its key.
    except httpx2.ConnectTimeout:
        raise policy.unreachable(service) from None
    except httpx2.TimeoutException:
        raise policy.too_slow(service) from None
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.LocalProtocolError, UnicodeError):
        raise SourceError(f"The request to {service.name} could not be sent: check its address and key.") from None
    except (httpx2.RemoteProtocolError, httpx2.ReadError):
        raise policy.BusyError(f"{service.name} dropped the connection: try again later.") from None
    except httpx2.TransportError:
        raise policy.unreachable(service) from None
    except httpx2.HTTPError:
        raise policy.unreadable(service) from None
    if reply.is_success:
        return bytes(body)
    wait = retry_after(reply.headers.get("retry-after", ""), now)
    if reply.status_code == 429:
        raise policy.limiting(service, wait)
    if reply.status_code >= 500:
        raise policy.failing(service, reply.status_code, wait)
    raise RefusedError(service, reply.status_code, body.decode("utf-8", "replace"))


def retry_after(header: str, now: datetime) -> float | None:
    """The header gives either seconds or a time."""
    if header.strip().isdecimal():
        return float(header)
    try:
        then = parsedate_to_datetime(header)
    except ValueError:
        return None
    return max((then.replace(tzinfo=then.tzinfo or UTC) - now).total_seconds(), 0)


@cache
def _client(local: bool) -> httpx2.Client:
    # These log each address, which may hold a key.
    for name in ("httpx2", "httpcore2.connection", "httpcore2.http11", "httpcore2.proxy", "httpcore2.socks"):
        logging.getLogger(name).addFilter(_from_another_thread)
    # Nothing is kept open between requests, so there is nothing to close.
    limits = httpx2.Limits(max_keepalive_connections=0)
    return httpx2.Client(verify=_tls(), trust_env=not local, max_redirects=5, limits=limits)


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _from_another_thread(_: logging.LogRecord) -> bool:
    return threading.current_thread().name != policy.THREAD_NAME
