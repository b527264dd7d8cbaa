"""Runs AKShare's functions in a process of their own: a JSON line in, a JSON line out, until the input ends.

AKShare sets no time-outs, hides HTTP statuses, has fixed addresses and runs downloaded JavaScript. Here its requests
can be changed, and it can be stopped or crash, with no harm to the caller. This file imports nothing of tieout.
"""

import json
import sys
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter

# What Eastmoney's data centre sends for a table with no rows, on which AKShare fails.
_NO_ROWS = 9201


class _StopError(Exception):
    """Not one of requests' own errors, which AKShare would retry by itself."""

    def __init__(self, **reply: Any) -> None:
        self.reply = reply


def _watch(call: dict[str, Any]) -> None:
    """Every request is sent as the current call says, and one that fails ends the call."""
    send = HTTPAdapter.send

    def watched(adapter: HTTPAdapter, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        options["timeout"] = call["timeout"]
        if call["url"]:
            request.url = call["url"] + urlsplit(str(request.url))._replace(scheme="", netloc="").geturl()
            options["proxies"] = {}
        try:
            reply = send(adapter, request, **options)
            body = reply.content
        except requests.ReadTimeout:
            raise _StopError(failure="slow") from None
        except requests.RequestException:
            raise _StopError(failure="unreachable") from None
        if reply.status_code >= 400:
            raise _StopError(failure="status", status=reply.status_code, wait=reply.headers.get("Retry-After", ""))
        if len(body) < 500 and body.startswith(b"{") and json.loads(body).get("code") == _NO_ROWS:
            raise _StopError(table="")
        return reply

    HTTPAdapter.send = watched  # type: ignore[method-assign,assignment]


def _answer(call: dict[str, Any]) -> dict[str, Any]:
    try:
        import akshare
    except Exception:
        return {"failure": "import"}
    # Some of its functions would give their first reply for ever.
    for function in vars(akshare).values():
        getattr(function, "cache_clear", lambda: None)()
    try:
        frame = getattr(akshare, call["function"])(**call["args"])
        return {"table": "" if frame.empty else frame.to_csv(index=False)}
    except _StopError as stop:
        return stop.reply
    # A page of another shape can make a scraper raise anything.
    except Exception:
        return {"failure": "unreadable"}


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    call: dict[str, Any] = {}
    _watch(call)
    for line in sys.stdin:
        call.update(json.loads(line))
        print(json.dumps(_answer(call)), file=replies, flush=True)


if __name__ == "__main__":
    main()
