"""The HTTP client that carries a call, and decides which credentials go with it."""

import ssl
from functools import cache
from urllib.parse import urlsplit

import httpx2

from tieout.llm.endpoint import Endpoint
from tieout.llm.secrecy import split_credentials

NO_KEY = "no-key"
"""A client that is given no key looks for one in the environment."""

_CONNECT_SECONDS = 10
_PLAIN_HEADERS = {"accept", "accept-encoding", "connection", "content-length", "content-type", "host", "user-agent"}


@cache
def tls_context() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def http_client(endpoint: Endpoint) -> httpx2.AsyncClient:
    _, basic = split_credentials(endpoint.url)

    async def set_headers(request: httpx2.Request) -> None:
        if not endpoint.provider.key_variables:
            # OpenAI's client adds the account and headers of its own variables, and this server is not OpenAI.
            for name in set(request.headers) - _PLAIN_HEADERS:
                del request.headers[name]
            if endpoint.key:
                request.headers["authorization"] = f"Bearer {endpoint.key}"
        if basic:
            request.headers["authorization"] = f"Basic {basic}"

    return httpx2.AsyncClient(
        verify=tls_context(),
        # The call's own deadline bounds the rest.
        timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        # A redirect would take the key to another host, and a proxy cannot reach this machine's servers.
        follow_redirects=False,
        trust_env=urlsplit(endpoint.url).hostname not in ("127.0.0.1", "localhost", "::1"),
        event_hooks={"request": [set_headers]},
    )
