"""Sends the requests of a library whose addresses are fixed to another base address, such as a mirror's."""

from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter


def rerouted(url: str, base: str) -> str:
    parts = urlsplit(url)
    return base + parts._replace(scheme="", netloc="").geturl()


def rerouted_session(base: str) -> requests.Session:
    session = requests.Session()
    session.trust_env = False
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Rerouting(base))
    return session


class _Rerouting(HTTPAdapter):
    def __init__(self, base: str) -> None:
        super().__init__()
        self._base = base

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        request.url = rerouted(request.url or "", self._base)
        return super().send(request, *args, **options)
