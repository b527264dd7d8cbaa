"""What is asked of the sources of articles, and how an article's text is tidied wherever it came from."""

import html
import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, Protocol

from tieout.languages import Language
from tieout.values.data import Article

# UTF-8 that was once read as Latin-1. In some files the first two bytes of a punctuation mark became a dash.
_MISREAD = re.compile("[\xc2\xc3][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|—[\x80-\x9f]")
_MARKUP = re.compile(r"</?(?:p|br|div|span|a|b|i|em|strong|ul|li|img|h\d)\b[^<>]*>", re.IGNORECASE)
_CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class WebQuery:
    text: str
    language: Language = "en"
    topic: Literal["news", "general"] = "news"
    first: date | None = None
    last: date | None = None
    """None for up to now. With either day, a page that has no date is not wanted."""
    limit: int = 10


class WebEngine(Protocol):
    @property
    def name(self) -> str: ...

    def search(self, query: WebQuery) -> list[Article]:
        """The best first. Raises SourceError."""


class FeedReader(Protocol):
    def read(self, url: str) -> list[Article]:
        """Raises SourceError."""


class TickerNews(Protocol):
    def news(self, symbol: str) -> list[Article]:
        """The latest. Raises SourceError."""


def tidied(text: str) -> str:
    text = html.unescape(_MARKUP.sub(" ", _MISREAD.sub(_reread, text)))
    return _CONTROLS.sub("", text).replace("\u2011", "-").strip()


def _reread(found: re.Match[str]) -> str:
    try:
        return found[0].replace("—", "\xe2\x80").encode("latin-1").decode()
    except UnicodeDecodeError:
        return found[0]
