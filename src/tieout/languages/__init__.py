"""Each folder here is a language, named by its code. Only `language.toml` is required, and `en/` explains each file.

language.toml   how to recognise it, its home market, and its formats for dates and money
lexicon.toml    the words that questions are read by; `grammar.txt`, `portfolio.toml` and `phrases.toml` add to them
phrasebook/     its rendering of the sentences and labels that code words in English
words.toml      the other words that code writes
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any


class _HasAFolder:
    """Has pydantic take only the codes that have a folder, and list them in its schemas."""

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> dict[str, Any]:
        return {"type": "literal", "expected": list(codes())}


Language = Annotated[str, _HasAFolder()]


@dataclass(frozen=True, slots=True)
class About:
    """A `language.toml`, over that of English, where each key is described."""

    name: str
    letters: str
    letter_weight: int
    grammar: str
    country: str
    country_name: str
    well_known: list[str]
    currency: str
    exchange_rate: str
    news_edition: list[str]
    verb_last: bool
    keeps_capitals: bool
    day: str
    month: str
    months: list[str]
    money: str
    large_sums: list[dict[str, Any]]
    currencies: dict[str, str]
    units: dict[str, str]
    joints: dict[str, str]
    fund_units: dict[str, str]


@cache
def _folders() -> dict[str, Path]:
    found = {path.parent.name: path.parent for root in __path__ for path in Path(root).glob("*/language.toml")}
    return {code: found[code] for code in sorted(found, key=lambda code: (code != "en", code))}


def codes() -> tuple[str, ...]:
    """English first."""
    return tuple(_folders())


def folder(language: str) -> Path:
    return _folders()[language]


@cache
def table(language: str, file: str) -> dict[str, Any]:
    """One of its TOML files, or nothing if it lacks that file."""
    path = folder(language) / file
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


@cache
def about(language: str) -> About:
    unrecognised: dict[str, Any] = {} if language == "en" else {"grammar": ""}
    return About(**table("en", "language.toml") | unrecognised | table(language, "language.toml"))


@cache
def wording(language: str, name: str) -> dict[str, Any]:
    """A table of `words.toml`, with the English for whatever it lacks."""
    return {**table("en", "words.toml")[name], **table(language, "words.toml").get(name, {})}


def listed(languages: tuple[str, ...], name: str) -> list[tuple[str, str]]:
    """From a table of `phrases.toml` in each of the languages, every phrase with its key."""
    tables = (table(each, "phrases.toml").get(name, {}) for each in languages)
    return [(each.strip(), key) for own in tables for key, phrases in own.items() for each in phrases.split(",")]


def _places(pattern: str, text: str) -> list[int]:
    return [match.start() for match in re.finditer(pattern, text)] if pattern else []


def languages_in(text: str) -> tuple[str, ...]:
    """English, and each other language that has a letter or a word of its own in the text."""
    return "en", *(each for each in codes()[1:] if _shows(about(each), text.lower()))


def _shows(language: About, text: str) -> bool:
    # A script's pattern is slow to compile, and most questions have no need of it.
    if text.isascii() and not re.search("[a-z]{2}", language.grammar):
        return False
    return any(pattern and re.search(pattern, text) for pattern in (language.letters, language.grammar))


def language_of(text: str) -> Language:
    """Grammar decides, since a name or a ticker may be in any script: "What is 삼성전자 worth?" is English."""
    if not (others := languages_in(text)[1:]):
        return "en"
    text = text[:1].lower() + text[1:]
    grammar = [(at, each) for each in others for at in _places(about(each).grammar, text)]
    if len(_places(about("en").grammar, text)) > 2 * len(grammar):
        return "en"
    if grammar:
        return max(grammar)[1]
    letters = {each: about(each).letter_weight * len(_places(about(each).letters, text)) for each in others}
    return max(letters, key=letters.__getitem__) if any(letters.values()) else "en"


def script_of(text: str, otherwise: Language = "en") -> Language:
    """By letters alone, as suits a name or a headline. Of two scripts, the one whose letters weigh more."""
    found = [each for each in languages_in(text)[1:] if _places(about(each).letters, text)]
    return max(found, key=lambda each: about(each).letter_weight, default=otherwise)
