"""Keeps an endpoint's credentials out of errors, replies and logs."""

import logging
from base64 import b64encode
from urllib.parse import quote, unquote, urlsplit

from tieout.llm.background import THREAD_NAME
from tieout.llm.endpoint import Endpoint

HIDDEN = "[hidden]"

# Local servers take any word as a key, and hiding "x" or "ollama" would only garble the text.
_SHORTEST_IN_ERRORS, _SHORTEST_IN_REPLIES = 4, 12
_LIBRARIES = ("anthropic", "google_genai", "httpcore2", "httpx2", "openai", "pydantic_ai")


def split_credentials(url: str) -> tuple[str, str]:
    """The address without its `user:password@`, and those as a token for basic authentication."""
    parts = urlsplit(url)
    credentials, _, host = parts.netloc.rpartition("@")
    pair = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
    return parts._replace(netloc=host).geturl(), b64encode(pair.encode()).decode() if credentials else ""


def hidden(text: str, endpoint: Endpoint) -> str:
    return _without(text, _secrets(endpoint, _SHORTEST_IN_ERRORS))


class ReplyFilter:
    """Hides credentials in a reply, even where one is split between pieces."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._secrets = _secrets(endpoint, _SHORTEST_IN_REPLIES)
        self.held = ""
        """The end of the text so far, if it could be the start of a secret."""

    def passed(self, piece: str) -> str:
        text = _without(self.held + piece, self._secrets)
        starts = range(max(0, len(text) - max(map(len, self._secrets), default=0)), len(text))
        cut = next((at for at in starts if any(each.startswith(text[at:]) for each in self._secrets)), len(text))
        self.held = text[cut:]
        return text[:cut]


def silence_client_logs() -> None:
    """The clients log addresses and a server's headers. Their logs from other threads are left alone."""
    for name, logger in logging.root.manager.loggerDict.copy().items():
        if name.partition(".")[0] in _LIBRARIES and isinstance(logger, logging.Logger):
            logger.addFilter(_from_another_thread)


def _from_another_thread(record: logging.LogRecord) -> bool:
    return record.threadName != THREAD_NAME


def _secrets(endpoint: Endpoint, shortest: int) -> list[str]:
    parts = urlsplit(endpoint.url)
    given = [endpoint.key, parts.password or parts.username or "", split_credentials(endpoint.url)[1]]
    forms = {form for each in given for form in (each, unquote(each), quote(each, safe=""))}
    return sorted((form for form in forms if len(form) >= shortest), key=len, reverse=True)


def _without(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    return text
