"""A question becomes a search. The planner finds its names and periods, and the glossary the rest."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from tieout.news.query import OF_RESULTS, Concept, Query, hint, merged, of_instrument
from tieout.news.search import Search
from tieout.news.terms import terms
from tieout.news.wording import read_concepts
from tieout.planner.spans.lexicon import lexicon
from tieout.team.research import days
from tieout.team.research.asking import Asked, Place
from tieout.values.search import Match, Scope

_CARRIED = 0.6
"""The weight of the last question's topic in a follow-up."""
_COMMON = 60
_UNDER_WAY = re.compile(r"(?i)\bwhat(?:'s|s| is) happening\b|\b(?:is|are) (?:\S+ ){1,3}(?:reacting|responding)\b")
_LATELY = timedelta(days=30)
"""An older article does not tell what is under way."""
_FED = "Federal Reserve"
_DECISIONS = {"rate cut": "Committee decided to lower", "rate hike": "Committee decided to raise"}
_LAST_TIME = re.compile(
    r"(?i)\b(?:last|latest|most recent(?:ly)?)(?: time the)?(?: fed)?(?: rate)? (?:cut|hike|raise)|\bwhen (?:did|was)\b"
    r"|마지막|上一?次|最近一次"
)


def query_of(own: Asked, search: Search, scope: Scope, before: Query | None = None) -> Query:
    """`scope` is all that can be seen, and `before` what this follows up. Raises NoDataError for a later period."""
    as_of, cues = scope.last, own.cues | ({"timeline"} if "course" in own.cues else set())
    names_one = own.names_a_company or any(each.role == "name" and not each.gloss for each in own.others)
    is_of_the_business = "why" not in cues or "item" in cues
    if "indicator" in cues and not own.names_a_company:  # its report is no company's
        cues -= {"results"}
    elif own.has_a_quarter and names_one and "event" not in cues and not own.is_of_trades and is_of_the_business:
        cues |= {"results"}
    periods = {place: each for place, each in own.periods.items() if each.kind != "all"}
    if "results" in cues and names_one:
        periods = {place: days.as_reported(each, own.text[slice(*place)]) for place, each in periods.items()}

    known: dict[Place, Concept | None] = dict.fromkeys(own.periods)
    known |= {place: of_instrument(own.text[slice(*place)], each) for place, each in own.instruments.items()}
    known |= {place: days.as_words(each, own.text[slice(*place)], as_of) for place, each in periods.items()}
    concepts = read_concepts(own.text, known, lambda phrase: search.is_held(phrase, scope), lexicon().is_known_english)
    concepts = [each for each in concepts if each.gloss != "results" or "results" in cues]
    concepts = [replace(each, role="word") if _is_no_name(each, search, scope) else each for each in concepts]
    if "link" in cues and sum(each.role == "name" for each in concepts) > 1:  # the two names are the whole topic
        concepts = [replace(each, role="hint") if each.role == "word" else each for each in concepts]
    if before:
        cues |= before.cues - {"which", "amount"} if names_one else before.cues & {"results"}
        concepts = _following(concepts, before)
    concepts = merged([*concepts, *_implied(cues, concepts)])

    first, last = days.days_of(list(periods.values()), cues, as_of)
    if not periods and _UNDER_WAY.search(own.text) and "timeline" not in cues:
        first = as_of - _LATELY
    half_life = days.half_life(cues, first, last, as_of)
    if before and (not periods or "outlook" in cues):
        first, last, half_life = before.scope.first, before.scope.last, before.half_life
    text = f"{before.text} {own.text}" if before else own.text
    query = Query(text, tuple(concepts), Scope(first, last, scope.undated and first is None), cues, half_life)
    return _at_the_last_decision(query, search) if not periods and _LAST_TIME.search(own.text) else query


def _is_no_name(concept: Concept, search: Search, scope: Scope) -> bool:
    """A Korean word was taken for a name since it came first, but too many articles have it."""
    is_a_guess = concept.role == "name" and not (concept.match.symbol or concept.gloss or concept.label.isascii())
    return is_a_guess and search.index.count(concept.match, scope) > _COMMON


def _following(concepts: list[Concept], before: Query) -> list[Concept]:
    """A new name alone keeps the topic. A question with no new name keeps the subject too."""
    earlier = {each.match.symbol or each.match for each in before.of("name")}
    has_a_new_name = any(each.role == "name" and (each.match.symbol or each.match) not in earlier for each in concepts)
    has_a_period = any(each.is_a_period for each in concepts)
    carried = [each for each in before.concepts if not (has_a_period and each.is_a_period)]
    if has_a_new_name and not any(each.role in ("topic", "word") for each in concepts):
        return [*concepts, *(each for each in carried if each.role != "name")]
    if _heads(concepts) & _heads(before.concepts):  # "the bear case" takes the place of "the bull case"
        return [*concepts, *(each for each in carried if each.role == "name" and not has_a_new_name)]
    carried = [each if each.role == "name" else replace(each, weight=each.weight * _CARRIED) for each in carried]
    if has_a_new_name:
        return [*concepts, *(replace(each, role="hint", is_premise=False) for each in carried)]
    return [*(replace(each, is_premise=each.role == "name") for each in concepts), *carried]


def _heads(concepts: Sequence[Concept]) -> set[str]:
    """The last word of each topic of several words."""
    return {each.label.lower().split()[-1] for each in concepts if each.role == "topic" and " " in each.label}


def _implied(cues: frozenset[str], concepts: list[Concept]) -> list[Concept]:
    found = [hint("after", 1.0)] if "why" in cues else []
    found += map(hint, ("deal", "supplier", "investment")) if "link" in cues else []
    wants_results = "results" in cues or ("item" in cues and not any(each.role == "topic" for each in concepts))
    if wants_results and any(each.role == "name" and not each.gloss for each in concepts):
        found += [replace(hint("results", 1.0), role="topic", is_premise=True), *map(hint, OF_RESULTS)]
    if any(each.gloss == _FED for each in concepts):
        statement = Match((terms("FOMC statement"), terms("Committee decided")))
        found += [Concept("", statement, "hint", is_premise=False, is_implied=True), hint("interest rate")]
    return found


def _at_the_last_decision(query: Query, search: Search) -> Query:
    """The last cut is the latest statement that made one, however many later ones speak of cuts."""
    glosses = {each.gloss for each in query.concepts}
    if _FED not in glosses or not (wanted := [_DECISIONS[each] for each in _DECISIONS if each in glosses]):
        return query
    hits = search.index.by_words([(Match((terms(wanted[0]),)), 1.0)], [], replace(query.scope, undated=False), 200)
    # The minutes repeat the decision three weeks later.
    made = (each.day for each in (hit.passage for hit in hits) if each.day and "minutes" not in each.title.lower())
    if not (day := max(made, default=None)):
        return query
    return replace(query, scope=Scope(day, min(day + timedelta(days=1), query.scope.last)), half_life=None)
