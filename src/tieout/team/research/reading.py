"""A question becomes a search. The planner finds its names and periods, and the glossary the rest."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from pydantic import ValidationError

from tieout.market.fields import FIELDS
from tieout.news.glossary import glossed
from tieout.news.query import Concept, Query, cues_of, hint, merged, of_instrument, read_concepts
from tieout.news.search import Search
from tieout.news.terms import terms
from tieout.planner.planner import Planner
from tieout.planner.spans.lexicon import lexicon
from tieout.planner.spans.text import Span
from tieout.team.research import days
from tieout.values.errors import NoDataError
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.search import Match, Scope

Place = tuple[int, int]

_CARRIED = 0.6
"""The weight of the last question's topic in a follow-up."""
_OF_RESULTS = ("revenue", "EPS", "profit", "operating income", "guidance", "expectations")
_DECISIONS = {"rate cut": "decided to lower", "rate hike": "decided to raise"}
_TODAY = re.compile("(?i)today|morning|tonight|오늘|금일|今[天日早晚]")
_OF_THE_PAST = re.compile(r"(?i)\b(?:did|has)\b|[했렸]|了")
_OF_A_COURSE = re.compile(
    r"(?i)\bso far\b|\bsince\b|\bup to now\b|\b(?:changed?|over)\b.*\blast \w+ "
    r"|\bturn into\b|지금까지|至今"
)
_LAST_TIME = re.compile(r"(?i)\b(?:last|latest|most recent(?:ly)?|when)\b|마지막|언제|上一?次|最近一次|什么时候")


@dataclass(slots=True)
class Asked:
    """What can be told of a question without the index."""

    text: str
    instruments: dict[Place, Instrument] = field(default_factory=dict)
    periods: dict[Place, Period] = field(default_factory=dict)
    fields: list[str] = field(default_factory=list)
    keys: frozenset[str] = frozenset()
    """The planner's kinds of span."""
    cues: frozenset[str] = frozenset()

    @property
    def has_a_market_field(self) -> bool:
        """It names a figure that comes from prices or published tables, and so not from articles."""
        return any(FIELDS[name].timing != "fiscal" and "dividend" not in name for name in self.fields if name in FIELDS)

    @property
    def has_a_topic(self) -> bool:
        """Something beside instruments and periods."""
        known = dict.fromkeys([*self.instruments, *self.periods])
        found = read_concepts(self.text, known, lambda _: True, lexicon().is_known_english)
        return any(each.role not in ("hint", "place") for each in found)

    @property
    def has_a_quarter(self) -> bool:
        return any(each.grain in ("quarter", "half") and each.kind != "trailing" for each in self.periods.values())


def asked(question: str, planner: Planner, as_of: date) -> Asked:
    found = Asked(" ".join(unicodedata.normalize("NFKC", question).replace("’", "'").split()))
    try:
        scan = planner.scan(found.text, as_of)
    except (NoDataError, ValidationError):  # a date out of range
        return replace(found, cues=cues_of(found.text))
    entries = [(start, end) for start, end, gloss in glossed(found.text)]
    for span in scan.spans:
        typed = scan.text.quoted(span.start, span.end)
        start = found.text.find(typed)
        place = start, start + len(typed)
        if span.group == "field":
            found.fields.append(span.name)
        elif start < 0 or any(a <= start and place[1] <= b and (a, b) != place for a, b in entries):
            continue
        elif span.group == "period":
            found.periods[place] = _meant(span.value.when.period, typed, found.text[:start])
        elif _is_certain(span):
            found.instruments[place] = planner.directory[span.value.symbols[0]]
    rest = found.text
    for start, end in found.instruments:
        rest = rest[:start] + " " * (end - start) + rest[end:]
    found.keys, found.cues = frozenset(span.key for span in scan.spans), cues_of(rest)
    implied = {
        "news": any(gloss.label == "Federal Reserve" for *_, gloss in glossed(rest)) and _OF_THE_PAST.search(rest),
        "indicator": any(each.kind == "series" for each in found.instruments.values()),
        "course": _OF_A_COURSE.search(rest),
    }
    found.cues |= {cue for cue, is_implied in implied.items() if is_implied}
    return found


def _meant(period: Period, typed: str, before: str) -> Period:
    """ "Today" is one day's news, and "up to now" is all of it."""
    if period.kind == "now" and not _TODAY.search(typed):
        return Period(kind="all")
    is_open = period.kind == "named" and re.search(r"(?i)\bsince \w+[ -]$", before)
    return Period(kind="range", start=period.start, grain=period.grain) if is_open else period


def _is_certain(span: Span) -> bool:
    """A guess at a name is searched for as it was typed."""
    return span.group == "instrument" and len(span.value.symbols) == 1 and not span.value.doubtful


def query_of(own: Asked, search: Search, scope: Scope, before: Query | None = None) -> Query:
    """`scope` is all that can be seen, and `before` what this follows up. Raises NoDataError for a later period."""
    as_of, cues = scope.last, own.cues
    known: dict[Place, Concept | None] = {
        place: of_instrument(own.text[slice(*place)], instrument) for place, instrument in own.instruments.items()
    }
    known |= {place: days.as_words(period, own.text[slice(*place)], as_of) for place, period in own.periods.items()}
    concepts = read_concepts(own.text, known, lambda phrase: search.is_held(phrase, scope), lexicon().is_known_english)
    has_a_name = any(each.role == "name" for each in concepts)
    periods = [each for each in own.periods.values() if each.kind != "all"]
    if "course" in cues:
        cues |= {"timeline"}
    if "indicator" in cues:  # its report is no company's
        cues, concepts = cues - {"results"}, [each for each in concepts if each.gloss != "results"]
    if own.has_a_quarter and has_a_name and not {"event", "why"} & cues:
        cues |= {"results"}
    if before:
        cues |= before.cues - {"which", "amount", "up", "down"} if has_a_name else before.cues & {"results"}
        concepts = _following(concepts, before)
    concepts = merged([*concepts, *_implied(cues, concepts)])

    first, last = days.days_of(periods, cues, as_of)
    half_life = days.half_life(cues, first, last, as_of)
    if before and (not periods or "outlook" in cues):
        first, last, half_life = before.scope.first, before.scope.last, before.half_life
    text = f"{before.text} {own.text}" if before else own.text
    query = Query(text, tuple(concepts), Scope(first, last, scope.undated and first is None), cues, half_life)
    return _at_the_last_decision(query, search) if not periods and _LAST_TIME.search(own.text) else query


def _following(concepts: list[Concept], before: Query) -> list[Concept]:
    """ "And Microsoft?" keeps the topic. "How much was it?" keeps the subject too."""
    if any(each.role == "name" for each in concepts) and not any(each.role in ("topic", "word") for each in concepts):
        return [*concepts, *(each for each in before.concepts if each.role != "name")]
    carried = [
        each if each.role == "name" else replace(each, weight=each.weight * _CARRIED) for each in before.concepts
    ]
    return [*(replace(each, is_premise=each.role == "name") for each in concepts), *carried]


def _implied(cues: frozenset[str], concepts: list[Concept]) -> list[Concept]:
    found = [hint("after", 1.0)] if "why" in cues else []
    if "results" in cues and any(each.role == "name" and each.gloss in ("", "period") for each in concepts):
        found += [replace(hint("results", 1.0), role="topic", is_premise=True), *map(hint, _OF_RESULTS)]
    if any(each.gloss == "Federal Reserve" for each in concepts):
        found += [Concept("", Match((terms("FOMC statement"), terms("Committee decided"))), "hint", 1.0, False)]
        found.append(hint("interest rate"))
    return found


def _at_the_last_decision(query: Query, search: Search) -> Query:
    """ "The last cut" is the latest statement that made one, however many later ones speak of cuts."""
    glosses = {each.gloss for each in query.concepts}
    if "Federal Reserve" not in glosses or not (wanted := [_DECISIONS[each] for each in _DECISIONS if each in glosses]):
        return query
    decided = Match((terms(f"Committee {wanted[0]}"),))
    hits = search.index.by_words([(decided, 1.0)], [], replace(query.scope, undated=False), 200)
    if not (day := max((hit.passage.day for hit in hits if hit.passage.day), default=None)):
        return query
    return replace(query, scope=Scope(day, min(day + timedelta(days=1), query.scope.last)), half_life=None)
