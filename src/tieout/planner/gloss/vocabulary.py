"""The words of a language other than English, each with its kind and its English gloss."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from tieout.languages import table
from tieout.market.fields import FIELDS
from tieout.planner.gloss.conjugation import forms

Entry = tuple[str, str]
"""A kind of word, and its gloss."""
_EMPTY: dict[str, Any] = {"plain": "", "story": "", "fields": {}, "words": {}, "numerals": {}}


@dataclass(frozen=True)
class FundWords:
    """The lexicon's `[fund_groups]`, which describes each."""

    listed: dict[str, str]
    noun: re.Pattern[str]
    link: re.Pattern[str]
    verb: re.Pattern[str]
    owner: re.Pattern[str]
    title: re.Pattern[str]
    runs: re.Pattern[str]
    its_manager: re.Pattern[str]
    clause_end: str


@dataclass(frozen=True)
class Vocabulary:
    language: str
    words: dict[str, Entry]
    tails: dict[str, Entry]
    """Particles and endings, which only follow another word."""
    counters: dict[str, Entry]
    numerals: dict[str, dict[str, int]]
    fields: dict[str, list[str]]
    kinds: dict[str, str]
    """By gloss, so that an English word in the question acts as the word that it glosses."""
    prefixes: frozenset[str]
    """The one-syllable words that another may follow with no space."""
    roots: frozenset[str]
    """Tails that, after one syllable, are likelier the rest of another word."""
    funds: FundWords | None


def english_for(field: str) -> str:
    return FIELDS[field].words["en"].partition(",")[0].strip()


@cache
def is_filed(english: str) -> bool:
    """Whether the field that has this gloss comes from filings."""
    return any(f.timing == "fiscal" and english_for(name) == english for name, f in FIELDS.items() if f.words.get("en"))


def _entries(lists: dict[str, dict[str, str]], language: str) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for kind, glosses in lists.items():
        for gloss, listed in glosses.items():
            for each in listed.split():
                if found.setdefault(each, (kind, gloss)) != (kind, gloss):
                    raise ValueError(f"The word {each!r} has two meanings in the {language} lexicon.")
    return found


def _field_words(listed: dict[str, str], language: str) -> dict[str, list[str]]:
    """Those of the lexicon, and those that a field declares itself."""
    found = {}
    for name, field in FIELDS.items():
        own = [each.replace(" ", "").lower() for each in field.words.get(language, "").split(",") if each.strip()]
        if field.words.get("en") and (both := [*listed.get(name, "").split(), *own]):
            found[name] = both
    return found


def _fund_words(own: dict[str, Any], language: str) -> FundWords:
    listed = {each: f"{trait}={value}" for each, (trait, value) in _entries(own["listed"], language).items()}
    patterns = [re.compile(own[name]) for name in ("noun", "link", "verb", "owner", "title", "runs", "its_manager")]
    noun, link, verb, owner, title, runs, its_manager = patterns
    return FundWords(listed, noun, link, verb, owner, title, runs, its_manager, own["clause_end"])


@cache
def vocabulary(language: str) -> Vocabulary:
    data: dict[str, Any] = _EMPTY | table(language, "lexicon.toml")
    fields, listed = _field_words(data["fields"], language), _entries(data["words"], language)
    # A word that is in several lists has the meaning that says most.
    words = {each: (kind, "") for kind in ("plain", "story") for each in data[kind].split()}
    words |= {each: ("field", english_for(name)) for name, own in reversed(fields.items()) for each in own}
    words |= listed | {
        each: words[each] for own in fields.values() for each in own if listed.get(each) == ("unread", "")
    }
    for verb in [each for each in words if each.endswith("-")]:
        entry = words.pop(verb)
        words.update({form: entry for form in forms(verb[:-1]) if form not in words})
    kinds = {gloss: kind for kind, gloss in reversed(listed.values()) if gloss and kind != "plain"}
    tails, counters = (_entries(data.get(name, {}), language) for name in ("tails", "counters"))
    prefixes, roots = (frozenset(data.get(name, "").split()) for name in ("prefixes", "roots"))
    numerals = {"digits": {}, "scales": {}, "words": {}} | data["numerals"]
    funds = _fund_words(data["fund_groups"], language) if "fund_groups" in data else None
    return Vocabulary(language, words, tails, counters, numerals, fields, kinds, prefixes, roots, funds)
