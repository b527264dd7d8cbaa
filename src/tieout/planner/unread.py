"""What a reading left unexplained. This is how a dropped "after fees" or "iPhone" is caught."""

import re
from itertools import groupby

from tieout.market.fields import FIELDS
from tieout.market.names import CJK
from tieout.market.stats import stat_unit
from tieout.planner.request import Request
from tieout.planner.requests.reading import Reading
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.lexicon import Lexicon
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span

_SUBJECT_CUES = frozenset(["inflation", "target_range", "jobs", "basket", "sector", "country", "stocks", "funds"])
_MARKS_A_NAME = frozenset(["stock", "shares", "'s", "inc", "corp"])
_LISTS_A_NAME = frozenset(["and", "or", "vs", "versus", "against", "than", "into", "beat"])
_ASKS = frozenset(["what", "whats", "how", "why", "which", "when", "who", "is", "was", "will", "should", "can", "could", "would", "does", "did"])
_QUALIFIES = frozenset(["from", "of", "for", "in", "on"])


def _runs(scan: Scan) -> list[tuple[int, int]]:
    """Unknown words that stand together."""
    tokens = scan.text.tokens
    groups = groupby(enumerate(scan.unknown), lambda pair: (pair[1] - pair[0], tokens[pair[1]].clause))
    return [(run[0][1], run[-1][1]) for run in (list(group) for _, group in groups)]


def is_foreign(scan: Scan) -> bool:
    return any(re.match(f"[{CJK}]", scan.text.word(index)) for index in scan.unknown)


def mark_unknown_names(scan: Scan, finder: Finder, *, follows: bool) -> None:
    """Make an instrument of unknown words that stand where a name would, so that it is looked up or refused."""
    text = scan.text
    subject = any(span.group == "instrument" or span.name in _SUBJECT_CUES for span in scan.spans)
    financial = follows or any(
        span.group in ("field", "money") or span.name in ("chart", "news", "shares") for span in scan.spans
    )
    financial = financial or any(token.word in ("stock", "ticker", "ytd") for token in text.tokens)
    financial = financial or (
        text.word(0) == "how"
        and any(span.group == "period" for span in scan.spans)
        and any(t.word in ("do", "done", "doing") for t in text.tokens)
    )
    runs = [
        run
        for run in _runs(scan)
        if text.word(run[0]).isascii() or (len(_runs(scan)) == 1 and any(t.word.isascii() for t in text.tokens))
    ]
    capitals = [
        run
        for run in runs
        if not text.typed(run[0]).islower() and not (text.opens_sentence(run[0]) and text.typed(run[0]).istitle())
    ]
    marked = [run for run in runs if text.word(run[1] + 1) in _MARKS_A_NAME]
    rare = [run for run in runs if not all(finder.lexicon.is_everyday(text.word(i)) for i in range(run[0], run[1] + 1))]
    marked = [run for run in marked if run in rare or run in capitals]
    if subject:
        names = [
            run for run in capitals if run in marked or {text.word(run[0] - 1), text.word(run[1] + 1)} & _LISTS_A_NAME
        ]
    else:
        names = (marked or capitals or (rare if len(rare) == 1 and (not follows or len(text.tokens) < 5) else []))[
            :1
        ] * financial
    for first, last in names:
        while (
            first
            and text.typed(first - 1).istitle()
            and not text.opens_sentence(first - 1)
            and not any(s.last == first - 1 for s in scan.spans)
        ):
            first -= 1
        scan.spans = sorted(
            [*scan.spans, text.span("instrument", "stock", first, last, Named([]))], key=lambda span: span.first
        )
        scan.unknown = [index for index in scan.unknown if not first <= index <= last]


def _matters(reading: Reading, span: Span, lexicon: Lexicon) -> bool:
    if span.used or span.role in ("none", "count", "claim"):
        return False
    named = reading.directory.many(s.value.symbols[0] for s in reading.scan.spans if s.group == "instrument" and s.used)
    if span.group == "ordinal":
        return span.name == "digits" or any(
            cue.first == span.last + 1 for cue in reading.cues("max", "min", "best", "worst")
        )
    if span.group == "number" and span.name == "spelt":  # "the two", of two
        return reading.scan.text.word(span.first - 1) not in ("the", "those", "these", "all", "both") or bool(
            reading.cues("stocks") and not named
        )
    if span.name == "country":
        return not any(each.country == span.value for each in named)
    if span.name in ("sector", "industry") and named:  # "the tech giant", but not "energy revenue"
        return _qualifies_a_field(reading, span.first, span.last)
    return span.group != "cue" or span.name in lexicon.firm


def _qualifies_a_field(reading: Reading, first: int, last: int) -> bool:
    """The words narrow a field: "services revenue", "revenue from services"."""
    text = reading.scan.text
    for span in (each for each in reading.scan.spans if each.group == "field" and each.used):
        filed = FIELDS[span.name].timing == "fiscal"
        before = span.first == last + 1 and (
            filed
            or not reading.said(span).endswith(("ed", "ing", "perform", "return", "close", "open"))
            or text.word(first - 1) == "'s"
        )
        after = filed and 1 <= first - span.last <= 3 and text.word(span.last + 1) in _QUALIFIES
        if (before or after) and reading.clause(span) == text.tokens[first].clause:
            return True
    return False


def _unanswered_form(reading: Reading, request: Request) -> list[Span]:
    """Words that ask for another kind of figure than the request gives: a percentage, or a date."""
    if request.kind != "figure" or not request.subjects or request.chart:
        return []
    lead = reading.directory[request.subjects[0]]
    units = [stat_unit(FIELDS[ask.field].unit_for(lead), ask.stat or "last") for ask in request.asks]
    fraction = (
        any(unit.kind == "fraction" for unit in units)
        or {"growth", "cagr"} & set(request.operations)
        or any(ask.over for ask in request.asks)
    )
    asked = [
        cue for cue in reading.cues("percent", "points") if "perc" in reading.said(cue) or reading.said(cue) == "%"
    ] * (not fraction)
    dated = any(ask.dated for ask in request.asks) or any(unit.kind == "date" for unit in units)
    opens = [
        cue
        for cue in reading.cues("when")
        if reading.scan.text.opens_sentence(cue.first) and reading.scan.text.word(cue.last + 1) in _ASKS
    ]
    return asked + opens * (not dated)


def unused(reading: Reading, request: Request, lexicon: Lexicon) -> tuple[list[str], str]:
    """The words that stop the question from being answered, and a separate question in it that is left out."""
    text, scan = reading.scan.text, reading.scan
    live = [span for span in scan.spans if span.used and span.role != "none"]
    anchors = [span for span in live if span.group != "cue"]
    asked_in = {reading.clause(span) for span in anchors if span.group != "instrument"} or {
        reading.clause(span) for span in live
    }
    spans = [span for span in scan.spans if _matters(reading, span, lexicon)] + _unanswered_form(reading, request)
    loose = [(span.first, span.last, True) for span in spans]
    for first, last in _runs(scan) if reading.intent != "news" else []:
        everyday = all(
            lexicon.is_everyday(text.word(index)) or lexicon.knows(text.word(index)) for index in range(first, last + 1)
        )
        if not everyday or _qualifies_a_field(reading, first, last):
            loose.append((first, last, False))
    blocking, left_out = [], ""
    for first, last, is_span in sorted(loose):
        token = text.tokens[first]
        clause = [each for each in text.tokens if each.clause == token.clause]
        opening = clause[clause[0].word in ("and", "also", "so", "but") and len(clause) > 1].word
        own_question = opening in _ASKS and not any(reading.clause(span) == token.clause for span in anchors)
        if own_question and live and token.clause > reading.clause(live[0]):
            left_out = text.original[clause[0].start : clause[-1].end]
        elif is_span or token.clause in asked_in or (token.clause > max(asked_in, default=0) and len(clause) <= 6):
            blocking.append(text.typed(first, last))
        else:
            reading.assumptions.append(f'"{text.typed(first, last)}" is taken as a passing remark.')
    return list(dict.fromkeys(blocking)), left_out
