from datetime import date

import pytest

from tieout.news.copies import canonical_url, really_new
from tieout.values.data import Article

DAY = date(2026, 3, 2)
TITLE = "Acme agrees to buy Zenith Labs for $4 billion in cash"
TEXT = (
    "Acme said on Monday that it would buy Zenith Labs for $4 billion, its largest purchase so far. "
    "The deal is expected to close in the autumn, once regulators in three countries have approved it."
)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("https://Example.com/a?utm_source=x&id=7&fbclid=1#top", "https://example.com/a?id=7"),
        ("https://example.com/a?at_medium=RSS&amp;at_campaign=rss", "https://example.com/a"),
        ("https://example.com/read?newsid=a%20b", "https://example.com/read?newsid=a%20b"),
        ("https://example.com/#/story/1", "https://example.com/#/story/1"),
        ("http://[broken", "http://[broken"),
        ("", ""),
    ],
)
def test_an_address_loses_only_what_tracks(given, expected):
    assert canonical_url(given) == expected


@pytest.mark.parametrize(
    "copy",
    [
        Article("Acme buys Zenith", "", "http://m.wire.example/acme-buys-zenith/?utm_medium=rss", day=DAY),
        Article(f"{TITLE} - Daily Paper", "A summary in other words.", "https://paper.example/1", day=DAY),
        Article("A large purchase", f"We use cookies. {TEXT}", "https://paper.example/2", day=date(2026, 3, 3)),
    ],
)
def test_a_copy_of_a_held_story_is_not_new(copy):
    held = Article(TITLE, TEXT, "https://www.wire.example/acme-buys-zenith", day=DAY)
    assert really_new([copy], [held]) == []


def test_what_only_looks_alike_is_new():
    feed, column = "https://wire.example/live/global", "Sector update: tech stocks in the late afternoon"
    articles = [
        Article("原油收涨", "沪金收跌。", feed, day=DAY),
        Article("黄金收跌", "沪银收涨。", feed, day=DAY),
        Article(column, "Chip makers fell after a weak forecast.", "https://wire.example/10001", day=DAY),
        Article(column, "Software rose on hopes of a rate cut.", "https://wire.example/10002", day=date(2026, 3, 3)),
        Article("Statement", TEXT, "https://bank.example/20260302", day=DAY),
        Article("Statement", TEXT, "https://bank.example/20260420", day=date(2026, 4, 20)),
        Article("Another deal", TEXT.replace("three", "12"), "https://wire.example/10003", day=DAY),
    ]
    assert really_new(articles, []) == articles


def test_the_fullest_copy_is_kept_once():
    bare = Article(TITLE, "", "https://wire.example/10001", day=DAY)
    full = Article(TITLE, TEXT * 5, "https://paper.example/10002", day=DAY)
    assert really_new([bare, full, bare], []) == [full]
    assert really_new([full], [bare]) == [full]
    assert really_new([bare, full], [bare, full]) == []
