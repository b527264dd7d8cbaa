"""One HTTP exchange, with its failures sorted for the policy. Imported at the first request: httpx2 is slow to load."""

import logging
import ssl
import threading
import time
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2

from tieout.sources import policy
from tieout.sources.policy import Service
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
    wait = reply.headers.get("retry-after", "")
    raise policy.for_status(service, reply.status_code, wait, now, body.decode("utf-8", "replace"))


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
