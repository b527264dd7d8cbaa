"""The few articles that belong in a research note: what a company does, its risks, and the news that matters.

Rules choose them from the record alone, with no index, so that a replay chooses the same.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

from tieout.languages import about, codes, language_of
from tieout.news.sentences import headline, split
from tieout.news.terms import terms
from tieout.values.data import Article

_LONGEST = 380
_SAME_STORY = 0.3
"""The share of the shorter headline's words that the other has too, names aside."""
_DAYS_OF_A_STORY = 3
_LEAD = 20
"""A headline is about a name that starts within so many characters."""


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((files("tieout.news") / "data" / "notable.toml").read_text("utf-8"))


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def _any_of(names: Sequence[str]) -> str:
    """A name keeps its capital, which tells Target from a target. Only a particle may follow a Korean one."""
    ways = (f"(?-i:{re.escape(name[0])}){re.escape(name[1:])}" for name in names)
    return f"(?<![a-z가-힣])(?:{'|'.join(ways)})(?![a-z])(?=[은는이가을를의와과도에로만]|[^가-힣]|$)"


def market_names(country: str) -> list[str]:
    return list(_data()["markets"][country])


def _sentences(articles: Sequence[Article], name: str) -> Iterator[Article]:
    """Each whole sentence that has the name, as its article's text, the latest first."""
    for article in sorted(articles, key=_day, reverse=True):
        for sentence in split(article.text):
            text = " ".join(sentence.split())
            is_whole = text.endswith((".", "。")) and not text.endswith("..") and not text[0].islower()
            is_whole &= not re.search(r"[a-z]{3}[A-Z][a-z]+ [a-z]", text.partition(" is ")[2])  # two run together
            if is_whole and len(text) <= _LONGEST and _has(name, text):
                yield replace(article, text=text)


def descriptions(articles: Sequence[Article], names: Sequence[str], limit: int) -> list[Article]:
    """Sentences that open with the company and say what it does. Those that list what it makes come first."""
    name, data = _any_of(names), _data()
    found = [each for each in _sentences(articles, name) if not _has(data["of_the_stock"], each.text)]
    ranked = [
        each
        for pattern in data["describes"]
        for each in sorted(found, key=lambda each: -len(each.text))
        if _has(f"^{name}{data['after_a_name']}{pattern}", each.text)
    ]
    return _distinct(ranked, name, lambda each: each.text)[:limit]


def kinds_of_risk(text: str, names: Sequence[str]) -> list[str]:
    """Those of which the text says that they bear on the company. To name both is not enough."""
    name, data = _any_of(names), _data()
    if _has(data["no_risk"], text):
        return []
    return [kind for kind, ways in data["risks"].items() if any(_has(way.replace("NAME", name), text) for way in ways)]


def risks(articles: Sequence[Article], names: Sequence[str], limit: int) -> list[Article]:
    """For each kind of risk, the latest headline that tells of it, or else sentence, as the article's text."""
    name = _any_of(names)
    about = sorted((each for each in articles if each.day and _has(name, each.title)), key=_day, reverse=True)
    titles = [replace(each, text=headline(each.title)) for each in about]
    chosen: dict[str, Article] = {}
    for each in (*titles, *_sentences(about, name)):
        for kind in kinds_of_risk(each.text, names)[:1]:
            chosen.setdefault(kind, each)
    return [chosen[kind] for kind in _data()["risks"] if kind in chosen][:limit]


def stories(articles: Sequence[Article], names: Sequence[str], limit: int, *, of_a_market: bool) -> list[Article]:
    """One headline for each story, the latest first. A story counts by its outlets, its event and its freshness."""
    name, data = _any_of(names), _data()
    titled = [each for each in articles if each.day and _has(name, headline(each.title))]
    words = {each.title: _words(headline(each.title), name) for each in titled}
    news, last = data["moves"] if of_a_market else data["event"], max(map(_day, titled), default=date.min)

    def worth(article: Article) -> float:
        near = (each for each in titled if abs((_day(each) - _day(article)).days) <= _DAYS_OF_A_STORY)
        echoes = sum(_is_alike(words[each.title], words[article.title]) for each in near)
        leads, of_the_price = _has(f"^\\W*{name}", article.title), _has(data["of_the_price"], article.title)
        return (
            min(echoes, 4)
            + 2 * tells_of_results(article)
            + 1.5 * leads
            - 2 * of_the_price
            - (last - _day(article)).days / 30
        )

    def is_news(title: str) -> bool:
        title = re.sub(r"\[[^\]]*\]", "", title).strip()  # the name of a column
        lead = _LEAD if language_of(title) == "en" else _LEAD // 4
        is_its_own = _has(f"^.{{0,{lead}}}{name}", title) and not _has(f"{name}{data['as_an_author']}", title)
        return is_its_own and _has(news, title) and not _has(data["chatter"], title)

    plain = [each for each in titled if is_news(headline(each.title))]
    ranked = sorted(plain, key=lambda each: (_day(each), worth(each)) if of_a_market else (worth(each), _day(each)))
    kept: list[Article] = []
    for article in _distinct(ranked[::-1], name, lambda each: headline(each.title)):
        # A quarter's results, or a lawsuit, are one story, in whatever words.
        near = (each for each in kept if abs((_day(each) - _day(article)).days) <= _DAYS_OF_A_STORY)
        subjects = [each for each in data["one_story"] if _has(each, article.title)]
        if not any(_has(subject, each.title) for each in near for subject in subjects):
            kept.append(article)
    return sorted(kept[:limit], key=_day, reverse=True)


def tells_of_results(article: Article) -> bool:
    return _has(_data()["results"], headline(article.title))


def _day(article: Article) -> date:
    return article.day or date.min


def legible(articles: Sequence[Article], language: str, country: str | None) -> Iterator[list[Article]]:
    """Those in the reader's language, then those in English, and last those in the language of the listing."""
    languages = [language_of(each.title) for each in articles]
    at_home = (each for each in codes() if about(each).country == country)
    for wanted in dict.fromkeys([language, "en", *at_home]):
        yield [each for each, own in zip(articles, languages, strict=True) if own == wanted]


def _words(text: str, name: str) -> set[str]:
    return {
        each
        for each in terms(re.sub(name, " ", text, flags=re.IGNORECASE)).split()
        if len(each) > 3 or not each.isascii()
    }


def _is_alike(one: set[str], other: set[str]) -> bool:
    return len(one & other) >= max(2, _SAME_STORY * min(len(one), len(other))) or one == other


def _distinct(articles: Sequence[Article], name: str, text: Callable[[Article], str]) -> list[Article]:
    kept: list[tuple[Article, set[str]]] = []
    for article in articles:
        own = _words(text(article), name)
        if not any(_is_alike(own, words) for _, words in kept):
            kept.append((article, own))
    return [article for article, _ in kept]
