"""A question as the search sees it: the things that it speaks of, each with its spellings, and the days that count."""

import re
from dataclasses import dataclass
from typing import Literal

from tieout.market.names import search_phrases
from tieout.news.glossary import Gloss, gloss_of, glossed
from tieout.news.terms import terms
from tieout.news.words import listed
from tieout.values.instruments import Instrument
from tieout.values.search import Match, Scope

Role = Literal["name", "topic", "word", "place", "hint"]
"""An article must have a name, and should have a topic or a word. A place or a hint only ranks."""

MOST_CONCEPTS = 40
HINT_WEIGHT = 0.5
OF_RESULTS = ("revenue", "EPS", "profit", "operating income", "guidance", "expectations")
_A_CHANGE = re.compile(
    r"(?i)\b(?:chang|revis|rais|lower|histor|compar)|over time|바[뀌꿨]|변[화했]|[상하]향|变化|调整|[上下]调"
)


@dataclass(frozen=True, slots=True)
class Concept:
    label: str
    """As the question has it."""
    match: Match
    role: Role
    weight: float = 1.0
    is_premise: bool = True
    """It is in the clause that says what the question is about."""
    gloss: str = ""
    """Its English name in the glossary; or "quarter", or "period" for any other."""
    is_implied: bool = False
    """The user did not say it."""

    @property
    def is_a_period(self) -> bool:
        return self.gloss in ("period", "quarter")


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    concepts: tuple[Concept, ...]
    scope: Scope
    cues: frozenset[str] = frozenset()
    """The roles of the glossary's entries that it has."""
    half_life: float | None = None
    """In days, of an article's claim to be the one meant."""

    @property
    def asks_for_guidance(self) -> bool:
        return any(each.gloss == "guidance" and not each.is_implied for each in self.concepts)

    @property
    def is_of_a_change(self) -> bool:
        """In guidance, so that the earlier figures are wanted too."""
        return self.asks_for_guidance and ("timeline" in self.cues or bool(_A_CHANGE.search(self.text)))

    def of(self, *roles: Role) -> list[Concept]:
        return [each for each in self.concepts if each.role in roles]


def cues_of(text: str) -> frozenset[str]:
    return frozenset(gloss.role for _, _, gloss in glossed(text))


def hint(label: str, weight: float = HINT_WEIGHT) -> Concept:
    """An entry of the glossary that the question implies."""
    return Concept(label, gloss_of(label).match, "hint", weight, False, label, is_implied=True)


def of_instrument(typed: str, instrument: Instrument) -> Concept:
    """A name that is also a word is found by the articles' tags."""
    names = [name for name in (typed, *search_phrases(instrument)) if name.lower() not in listed("look_alikes")]
    phrases = [terms(name) for name in names if name.upper() != instrument.symbol or name == instrument.name]
    phrases += [phrase for name in names for *_, gloss in _whole(name) for phrase in gloss.match.phrases]
    # An indicator is written of in many ways, so an article need not use one of its names.
    role: Role = "topic" if instrument.kind == "series" else "name"
    return Concept(typed, Match(tuple(dict.fromkeys(filter(None, phrases))), instrument.symbol), role)


def _whole(name: str) -> list[tuple[int, int, Gloss]]:
    return [
        found
        for found in glossed(name)
        if found[:2] == (0, len(name)) and found[2].role in ("name", "topic", "indicator")
    ]


def merged(concepts: list[Concept]) -> list[Concept]:
    """Each once, as it first came."""
    kept: dict[object, Concept] = {}
    for concept in concepts:
        if concept.match.phrases or concept.match.symbol:
            kept.setdefault(concept.match.symbol or concept.match, concept)
    return list(kept.values())[:MOST_CONCEPTS]
