"""Taking the phrases of `[overviews]` in `phrases.toml` off both ends of a question, whose roles tell its topic."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tieout.languages import language_of, languages_in, listed
from tieout.market.recall.folding import simplified

_LONGEST, _LONGEST_PHRASE = 200, 26
_BETWEEN = " ,.:;?!~。、"
_PLACES = frozenset({"US", "KR", "CN"})
_OF_A_TOPIC = frozenset({"report", "research", "compare", "table", "peers", "rivals", "market", "about"})
_THEN_NAMED = re.compile(r"(?i) (?:with|to|against|and|vs\.?|versus) (?:its )?(?:peers|competitors|rivals)[,:]? ")

Roles = frozenset[str]


@dataclass(frozen=True, slots=True)
class Phrase:
    topic: str
    words: str
    """What is left: names, or an industry. Empty for a market, or for the company of the last question."""
    place: str
    """A country's code."""
    is_plural: bool
    """It says "stocks" or the like."""


@cache
def _roles(languages: tuple[str, ...]) -> dict[str, Roles]:
    found = defaultdict[str, set[str]](set)
    for phrase, role in listed(languages, "overviews"):
        found[phrase].add(role)
    return {phrase: frozenset(roles) for phrase, roles in found.items()}


def _is_an_edge(text: str, at: int) -> bool:
    """Only words in Latin letters need something between them."""
    return not (0 < at < len(text) and re.fullmatch(r"[a-z\d^-]{2}", text[at - 1 : at + 1]))


def _cuts(text: str, step: int) -> Iterator[tuple[int, Roles]]:
    """From the start or from the end, each place reached by known phrases, with their roles so far."""
    known = _roles(languages_in(text))
    at, roles = 0 if step > 0 else len(text), Roles()
    while True:
        while 0 <= (next_ := at - (step < 0)) < len(text) and text[next_] in _BETWEEN:
            at += step
        yield at, roles
        for to in range(at + step * _LONGEST_PHRASE, at, -step):
            own = known.get(text[min(at, to) : max(at, to)]) if 0 <= to <= len(text) else None
            if own and _is_an_edge(text, to):
                at, roles = to, roles | own
                break
        else:
            return


def is_only_phrases(words: str) -> bool:
    return any(at == len(words) for at, _ in _cuts(words.lower(), 1))


def _topics(roles: Roles, has_words: bool, follows_one: bool) -> Iterator[str]:
    own, has_a_subject = roles & _OF_A_TOPIC, has_words or "it" in roles
    if not has_words and "it" not in roles:
        is_a_market = "market" in roles or ("stocks" in roles and "the" not in roles)
        if is_a_market and "size" not in roles and roles & {"how", "about"} and own <= {"market", "about"}:
            yield "market"
    if follows_one and "again" in roles and own <= {"market"} and has_words != bool(roles & _PLACES):
        yield "again"
    if not has_a_subject or "market" in own:
        return
    if own and own <= {"report", "research"} and not roles & {"how", "asks"}:
        # "The Nvidia report" is one that exists already.
        if "write" in roles or ("the" not in roles and ("research" in roles or "want" in roles)):
            yield "report"
    elif own & {"table", "peers"} or own >= {"compare", "rivals"}:
        yield from ["peers", "industry"] * own.isdisjoint({"report", "research"})
    elif own == {"compare"}:
        yield "industry"
    elif own == {"about"} and not roles & {"how", "stocks"}:
        yield "company"


def phrases_of(question: str, *, follows_one: bool) -> Iterator[Phrase]:
    """Each way to read it, the likeliest first."""
    if len(question) > _LONGEST:
        return
    language, text = language_of(question), " ".join(unicodedata.normalize("NFKC", question).split())
    text = simplified(text) if language == "zh" else text.replace("’", "'")
    text, named = _THEN_NAMED.subn(" and ", text) if re.match("(?i)compare ", text) else (text, 0)
    if len(folded := text.lower()) != len(text):
        return
    starts, ends = list(_cuts(folded, 1)), list(_cuts(folded, -1))
    readings = [(text[start:end], before | after) for start, before in starts for end, after in ends if start < end]
    # A Korean or Chinese name may end as a particle does, so there the longest is tried first.
    readings.sort(key=lambda each: len(each[0]), reverse=language != "en" and not text.isascii())
    readings[:0] = [("", roles) for at, roles in starts if at == len(text)]
    for words, roles in readings:
        place = min(roles & _PLACES, default="")
        for topic in (
            _topics(roles | {"table"} if named else roles, bool(words), follows_one) if len(roles & _PLACES) < 2 else ()
        ):
            # "Compare China Mobile…": a country before a name is a part of it.
            if not (place and words) or topic == "industry":
                yield Phrase(topic, words, place, "group" in roles)
