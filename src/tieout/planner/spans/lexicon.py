"""A language's words: the phrases that name fields and operations, and the words that carry no request."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tieout.languages import folder, table
from tieout.market.fields import FIELDS
from tieout.planner.spans.text import TOKEN, Group, Span, Text

LONGEST_PHRASE = 8
OWN_CUES = ("fund_group", "fund_fees", "to_now", "lump_sum", "advice")
"""Cues that only a gloss gives, with no English words. Like firm ones, they must not go unused."""
_INFLECTED = frozenset("chart rank beat lag up down buy sell annualised beyond convert rebase max min without".split())
_ENDINGS = [
    (ending, stem_ending)
    for stem_ending, endings in {"": "s es ed ing ly", "e": "ed ing", "y": "ies ied"}.items()
    for ending in endings.split()
]


def resource(name: str) -> bytes:
    """A file that serves every language."""
    return files("tieout.planner").joinpath("data", name).read_bytes()


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(TOKEN.findall(phrase))


@lru_cache(4096)
def _stems(word: str) -> tuple[str, ...]:
    """The word, and what it could be an inflection of."""
    endings = [(old, new) for old, new in _ENDINGS if word.endswith(old) and len(word) > (3 if old == "s" else 4)]
    stems = [word.removesuffix(old) + new for old, new in endings]
    return word, *stems, *(stem[:-1] for stem in stems if stem[-1] == stem[-2])  # "trimming"


def _is_a_slip(word: str, known: str) -> bool:
    """In a short word, a changed letter makes another word: only swapped, dropped and doubled letters are slips."""
    long = len(word) > 7 and not known.endswith("ed")
    dropped_or_doubled = len(word) > 4 and (len(known) > len(word) or set(known) == set(word))
    return known[0] == word[0] and (long or dropped_or_doubled or sorted(known) == sorted(word))


@dataclass(frozen=True)
class Lexicon:
    phrases: dict[tuple[str, ...], tuple[Group, str, Any]]
    plain: frozenset[str]
    """Words that can be passed over without changing what is asked."""
    everyday: frozenset[str]
    """Words that can be passed over in a remark, but not in the request itself."""
    vocabulary: frozenset[str]
    """The plain words, and those of every phrase."""
    ticker_words: frozenset[str]
    """Other English words that are also tickers or names."""
    firm: frozenset[str]
    """Cues that change the answer, so that leaving one unused is a misreading."""
    spellable: tuple[str, ...]
    spelt_out: dict[str, str]

    def is_plain(self, word: str) -> bool:
        return not self.plain.isdisjoint(_stems(word))

    def is_everyday(self, word: str) -> bool:
        return not self.everyday.isdisjoint(_stems(word))

    def is_known_english(self, word: str) -> bool:
        return self.is_everyday(word) or self.knows(word)

    def knows(self, word: str) -> bool:
        return word in self.vocabulary or word.isdigit() or self.is_plain(word)

    def correct(self, word: str) -> str | None:
        """The known word that this is a typing slip for."""
        if len(word) < 4 or not word.isascii() or self.is_everyday(word):
            return None
        near = process.extract(word, self.spellable, scorer=OSA.distance, score_cutoff=1)
        found = [each for each, _, _ in near if _is_a_slip(word, each)]
        return min(found, key=lambda each: (each in self.plain, len(each))) if found else None

    def find(self, text: Text) -> list[Span]:
        found = []
        for first, token in enumerate(text.tokens):
            if token.word == "%" and text.word(first - 1).isdigit():
                continue  # it is an amount's
            words: tuple[str, ...] = ()
            if entry := self._inflected(token.word):
                found.append(text.span(entry[0], entry[1], first, first, entry[2]))
            for last in range(first, min(first + LONGEST_PHRASE, len(text.tokens))):
                if text.tokens[last].sentence != token.sentence:
                    break
                words += (text.tokens[last].word,)
                if (entry := self.phrases.get(words)) and (len(words) > 2 or text.tokens[last].clause == token.clause):
                    found.append(text.span(entry[0], entry[1], first, last, entry[2]))
        return found

    def _inflected(self, word: str) -> tuple[Group, str, Any] | None:
        """The words "plotting" and "outperforms" are the cues "plot" and "outperform"."""
        if (word,) in self.phrases or word in self.plain or word in self.everyday:
            return None
        entries = (self.phrases.get((stem,)) for stem in _stems(word))
        return next((entry for entry in entries if entry and entry[1] in _INFLECTED), None)


@cache
def lexicon(language: str = "en") -> Lexicon:
    data = table(language, "lexicon.toml")
    phrases: dict[tuple[str, ...], tuple[Group, str, Any]] = {}

    def add(listed: str, group: Group, name: str, value: Any = None) -> None:
        for phrase in filter(str.strip, listed.split(",")):
            if phrases.setdefault(_key(phrase), (group, name, value)) != (group, name, value):
                raise ValueError(f"The phrase {phrase.strip()!r} has two meanings in the {language} lexicon.")

    for field in FIELDS.values():
        add(field.words.get(language, ""), "field", field.name)
    for name, listed in data["fields"].items():
        add(listed, "field", name)
    for name, entry in data["cues"].items():
        for value, listed in entry.items() if isinstance(entry, dict) else [(None, entry)]:
            add(listed, "cue", name, value)
    plain = frozenset(data["plain"].split())
    lines = (folder(language) / "everyday.txt").read_text("utf-8").splitlines()
    everyday = frozenset(word for line in lines if not line.startswith("#") for word in line.split())
    vocabulary = plain | {word for phrase in phrases for word in phrase} | set(data["calendar"].split())
    spellable = tuple(sorted(word for word in vocabulary if len(word) > 3))
    return Lexicon(
        phrases,
        plain,
        everyday,
        vocabulary,
        frozenset(data["ticker_words"].split()),
        frozenset(data["firm"].split()),
        spellable,
        data["spelt_out"],
    )
