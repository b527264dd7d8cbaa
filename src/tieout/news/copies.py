"""Telling that two articles are one story: the same page under two addresses, or a syndicated copy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

from tieout.market.names import words
from tieout.news import sentences
from tieout.values.data import Article

NEAR_DAYS = 3
"""A copy comes out within this many days of its story, so only so much of the record need be compared."""

_TRACKING = re.compile(
    r"(?:utm|at|mc|pk|itm|ns|guce|hsa)_.*|.*clid|_ga|_gl|_hs.*|ocid|cmpid|ncid|smid|igshid|mod|ref|referr?er|ref_src|src"
    r"|source|from|feed|rss|oc|amp|outputtype|guccounter|\.tsrc|yptr|soc_src|soc_trk|taid|spm|share.*|data_ticket"
    r"|futusource|level|chain_id|global_content|slreturn|printmode|_evdiscoverypath",
    re.IGNORECASE,
)
_LEAD_WORDS = 20
_SHINGLE = 3


def canonical_url(url: str) -> str:
    """The address without what only tracks its reader. It still opens the page."""
    try:
        parts = urlsplit(url.strip().replace("&amp;", "&"))
    except ValueError:
        return url
    if parts.scheme not in ("http", "https"):
        return url
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")
    kept = [(name, value) for name, value in pairs if not _TRACKING.fullmatch(name)]
    query = parts.query if kept == pairs else urlencode(kept, errors="surrogateescape")
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return urlunsplit((parts.scheme, parts.netloc.lower(), parts.path, query, route))


def identity(article: Article) -> tuple[object, ...]:
    """The same for an article and for any excerpt of it."""
    return article.url, sentences.headline(article.title), article.day


class _Story:
    def __init__(self, article: Article) -> None:
        self.article = article
        self.headline = " ".join(words(sentences.headline(article.title)))
        address, _, query = canonical_url(article.url).partition("://")[2].partition("?")
        address = re.sub(r"^(?:www|m|amp)\.|(?:/amp)?/?$", "", address)
        self.host = address.partition("/")[0]
        self.page = "&".join([address, *sorted(query.split("&"))]) if address else ""
        self.lead = " ".join(words(" ".join(sentences.body(article.text[:1000]))[:200])[:_LEAD_WORDS])

    @cached_property
    def shingles(self) -> set[tuple[str, ...]]:
        parts = words(" ".join(sentences.body(self.article.text)))
        return {tuple(parts[at : at + _SHINGLE]) for at in range(len(parts) - _SHINGLE + 1)}

    @property
    def keys(self) -> list[str]:
        """A copy shares at least one, so that few pairs need comparing."""
        # A page's address has an id or a slug. A live feed gives all its items one short address.
        is_a_page = re.search(r"\d{4}|\w-\w+-\w|=", self.page[len(self.host) :])
        return [key for key in (self.headline, self.lead, self.page if is_a_page else "") if key]

    def is_copy_of(self, other: "_Story") -> bool:
        mine, theirs = self.article.day, other.article.day
        is_near = not (mine and theirs) or abs((mine - theirs).days) <= NEAR_DAYS
        if self.page == other.page and self.page in self.keys:
            return is_near or self.headline == other.headline
        if not is_near:
            return False
        shared, least = len(self.shingles & other.shingles), min(len(self.shingles), len(other.shingles))
        if self.headline != other.headline:
            # Reports made from one template differ only in their figures.
            return least >= _LEAD_WORDS and shared >= 0.8 * least and self._figures() == other._figures()
        # One publisher uses a column's title again and again.
        if not least:
            return mine == theirs or self.host != other.host
        return shared >= 0.6 * least or (self.host != other.host and len(self.headline) > 40)

    def _figures(self) -> list[str]:
        return re.findall(r"\d+", " ".join(sentences.body(self.article.text))[:300])


class Stories:
    """Articles, each under the number of the story that it tells."""

    def __init__(self) -> None:
        self._by_key: dict[str, list[tuple[int, _Story]]] = defaultdict(list)
        self._count = 0

    def add(self, article: Article) -> int:
        story = _Story(article)
        known = (number for key in story.keys for number, other in self._by_key[key] if story.is_copy_of(other))
        number = next(known, self._count)
        self._count += number == self._count
        for key in story.keys:
            self._by_key[key].append((number, story))
        return number


def really_new(new: Sequence[Article], held: Iterable[Article]) -> list[Article]:
    """Of each story that is not held, its fullest article, in the order given.

    The full text of a story that is held only as a headline or a summary is new too.
    """
    stories, held_text = Stories(), dict[int, int]()
    for article in held:
        number = stories.add(article)
        held_text[number] = max(held_text.get(number, 0), len(article.text))
    fullest: dict[int, Article] = {}
    for article in new:
        number = stories.add(article)
        if number not in fullest or len(article.text) > len(fullest[number].text):
            fullest[number] = article
    return [
        article
        for number, article in fullest.items()
        if number not in held_text or (held_text[number] < 400 and len(article.text) > held_text[number] + 600)
    ]
