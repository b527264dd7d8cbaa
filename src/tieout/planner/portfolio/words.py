"""The words of each language's `portfolio.toml`, laid over its lexicon."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from tieout.languages import table
from tieout.planner.gloss.conjugation import forms
from tieout.planner.gloss.vocabulary import Entry, Vocabulary, vocabulary
from tieout.planner.spans.lexicon import Lexicon, lexicon
from tieout.planner.spans.text import TOKEN, Group

Meaning = tuple[str, str]
"""A kind of term, and its value if it has one."""

TERM = "term"
"""What marks these words among the spans and the pieces."""
_OF_ANY_ACCOUNT = frozenset("account accounts portfolio my the 계좌 账户".split())


def _data(language: str) -> dict[str, Any]:
    return {"terms": {}, "plain": "", "counters": {}} | table(language, "portfolio.toml")


def _listed(language: str) -> Iterator[tuple[str, Meaning]]:
    seen: dict[str, Meaning] = {}
    for kind, entry in _data(language)["terms"].items():
        for value, listed in entry.items() if isinstance(entry, dict) else [("", entry)]:
            for words in map(str.strip, listed.split("," if language == "en" else None)):
                if seen.setdefault(words, (kind, value)) != (kind, value):
                    raise ValueError(f"{words!r} has two meanings among the {language} words for portfolios.")
                yield words, (kind, value)


def _account_words(accounts: tuple[str, ...]) -> Iterator[tuple[str, Meaning]]:
    """An account goes by its whole name, or by any word of it. An ordinary word needs "account" after it."""
    english = _english()
    for account in accounts:
        for name in (*account.replace("_", " ").replace("-", " ").replace("...", " ").split(), account):
            said = name.lower().strip(".*#()")
            if said in _OF_ANY_ACCOUNT or len(said) < 2:
                continue
            meaning = "account", name.strip(".*#()")
            yield from ((f"{said} {noun}", meaning) for noun in ("account", "portfolio", "계좌", "账户"))
            if not (english.knows(said) or (said,) in english.phrases):
                yield said, meaning


def _phrases(listed: Iterator[tuple[str, Meaning]]) -> dict[tuple[str, ...], tuple[Group, str, Any]]:
    return {tuple(TOKEN.findall(words)): ("cue", TERM, meaning) for words, meaning in listed}


@cache
def _english() -> Lexicon:
    own = _phrases(_listed("en"))
    base = lexicon()
    spellable = {*base.spellable, *(word for phrase in own for word in phrase if len(word) > 4)}
    return replace(base, phrases=base.phrases | own, spellable=tuple(sorted(spellable)))


@lru_cache(8)
def english(accounts: tuple[str, ...]) -> Lexicon:
    return replace(_english(), phrases=_english().phrases | _phrases(_account_words(accounts)))


@lru_cache(8)
def foreign(language: str, accounts: tuple[str, ...]) -> Vocabulary:
    """A term's piece has its kind and value for a gloss."""
    base, data = vocabulary(language), _data(language)
    entries: list[tuple[str, Entry]] = [(each, ("plain", "")) for each in data["plain"].split()]
    for words, meaning in (*_listed(language), *_account_words(accounts)):
        entries.append((words.replace(" ", ""), (TERM, ":".join(meaning))))
    own = {form: entry for words, entry in entries if words.endswith("-") for form in forms(words[:-1])}
    own |= {words: entry for words, entry in entries if not words.endswith("-")}
    counters = {each: (TERM, f"{kind}:{{n}}") for kind, listed in data["counters"].items() for each in listed.split()}
    tails = {tail: entry for tail, entry in base.tails.items() if not tail.startswith("별")}  # 종목별 is a term
    return replace(base, words=base.words | own, counters=base.counters | counters, tails=tails)


def meanings(written: str) -> list[Meaning]:
    """Of terms as the data writes them: "return every:year"."""
    return [(kind, value) for kind, _, value in (each.partition(":") for each in written.split())]


def of_a_cue(name: str, value: str) -> list[Meaning] | None:
    """None for a cue that has no part in these questions."""
    cues = _data("en")["cues"]
    if name in cues["silent"].split():
        return []
    if name in (*cues["same"].split(), "same"):  # "that year", with no year before it
        return [(name, value)]
    return meanings(cues[name]) if name in cues else None


def of_a_field(name: str) -> list[Meaning]:
    return meanings(_data("en")["fields"].get(name, f"field:{name}"))


def of_a_piece(kind: str) -> list[Meaning] | None:
    """For a Korean or Chinese word that has no English gloss."""
    pieces = _data("en")["pieces"]
    return [] if kind in pieces["silent"].split() else meanings(pieces[kind]) if kind in pieces else None
