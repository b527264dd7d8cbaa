"""A ticker's news, as yfinance gives it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from tieout.sources.news.items import article
from tieout.values.data import Article


def read_news(items: Iterable[Mapping[str, Any]], now: datetime) -> list[Article]:
    found = []
    for content in (item.get("content") or {} for item in items):
        link = content.get("canonicalUrl") or content.get("clickThroughUrl") or {}
        text, publisher = content.get("summary") or content.get("description"), content.get("provider") or {}
        found.append(
            article(
                content.get("title"), text, link.get("url"), content.get("pubDate"), now, publisher.get("displayName")
            )
        )
    return [each for each in found if each]
