"""What a reading left unexplained. This is how a dropped "after fees" or "iPhone" is caught."""

from dataclasses import dataclass, field
from itertools import pairwise

from tieout.planner.requests.reading import Reading
from tieout.planner.roles import SELF
from tieout.planner.spans.lexicon import Lexicon
from tieout.planner.spans.text import Span, Token
from tieout.values.units import Unit

_ASKS = frozenset("what whats how why which when who is was will should can could would does did tell go".split())
_OPENERS = frozenset("and also so but then plus".split())
# A clause that opens with one of these narrows what came before it, so it is no passing remark.
_NARROWS = frozenset(
    "just only if but with without after before using in on at through assuming from counting among by under net".split()
)
_PREPOSITIONS = _NARROWS - {"from", "just", "only"} | {"of", "outside", "via", "less"}
_PURPOSE = frozenset("a an my our".split())
_COUNTED = frozenset("whole shares full lots days trading times jobs".split())
# Firm cues that everyday speech also uses, as in "I'm after low-risk names" or "right near the top".
_IDIOMATIC = frozenset("after before not best worst max min double without if will".split())


@dataclass(slots=True)
class Unread:
    blocking: list[str] = field(default_factory=list)
    """Words without which the plan would answer another question."""
    left_out: str = ""
    """A separate question, which the plan does not answer."""
    remarks: list[str] = field(default_factory=list)
    """Unknown words that were taken for a passing remark."""


def _is_anchor(span: Span) -> bool:
    """It carries a part of the request: a field, a period, an amount or a macro series."""
    counts = span.group not in ("cue", "instrument") or span.name in ("series", "inflation", "jobs")
    return counts and span.used and span.role != "none"


def _matters(reading: Reading, span: Span, lexicon: Lexicon) -> bool:
    """Whether an unused span would have changed the answer."""
    text, spans = reading.scan.text, reading.scan.spans
    if span.used or span.role in ("none", "count", "claim"):
        return False
    named = reading.directory.many(each.value.symbols[0] for each in spans if each.group == "instrument" and each.used)
    if span.group == "ordinal":
        return span.name == "digits" or any(c.first == span.last + 1 for c in reading.cues("max", "min", "best", "worst"))
    if span.group == "number" and span.name == "spelt" and span.value.number < 13:
        repeats = text.word(span.first - 1) in ("the", "those", "these", "all", "both")  # "the two", of two
        return span.value.number != 1 and not repeats
    if span.group != "cue":
        return True
    if span.name == "not" and text.opens_sentence(span.first) and text.lower[span.end : span.end + 1] == ",":
        return False  # "No, Abbott"
    if span.name == "not" and not any(each.group != "cue" and reading.clause(each) == reading.clause(span) for each in spans):
        return reading.clause(span) == text.tokens[-1].clause and span.last + 3 >= len(text.tokens) - 1 and bool(reading.scan.unknown) or any(each.name in lexicon.firm and each is not span and each.used and reading.clause(each) == reading.clause(span) for each in spans)
    if span.name in _IDIOMATIC:
        here = [each for each in spans if _is_anchor(each) and each.name != "series" and reading.sentence(each) == reading.sentence(span)]
        anchored = any(reading.clause(each) == reading.clause(span) for each in here)
        sets_the_scene = (reading.sentence(span) < text.tokens[-1].sentence and not anchored) or (span.name == "if" and not here)
        supposes = span.name == "if" and (reading.intent not in ("figure", "select", "difference") or span.first < 3)
        return not sets_the_scene and not supposes
    if span.name == "country":
        return not any(each.country == span.value for each in named)
    if span.name in ("sector", "industry") and named:  # "the tech giant", but not "energy revenue"
        return any(_is_anchor(each) and each.group != "period" and reading.distance(span, each) <= 2 for each in spans)
    if span.name == "debt":
        return not any(each.name in ("series", "target_range") or each.role == "rate" for each in spans) and not reading.edit
    if span.name in ("up", "down"):  # "its beta on the days it fell"
        return any(each.used for each in reading.fields("beta", "correlation", "volatility", "sharpe")) and bool(reading.near(span, "grain_day", "grain_month", within=5))
    return span.name in lexicon.firm


def _is_story(reading: Reading, index: int) -> bool:
    """The word is in a sentence about the asker, told before a question that asks for a plain figure."""
    text = reading.scan.text
    own = text.tokens[index].sentence
    words = {token.word for token in text.tokens if token.sentence == own}
    return reading.intent == "figure" and own < text.tokens[-1].sentence and bool(words & SELF) and not words & (_ASKS - {"was", "is"}) and any(
        reading.sentence(span) > own for span in reading.scan.spans if span.used and span.group in ("field", "period")
    )


def _narrows(reading: Reading, first: int, last: int, clause: list[Token]) -> bool:
    """Whether everyday words, in a clause that is part of the request, could change what it asks."""
    text = reading.scan.text
    before = [token.word for token in clause if token.start < text.tokens[first].start]
    if before[-1:] == ["how"] or any(a == "for" and b in _PURPOSE for a, b in pairwise(before[-3:])):
        return False  # "how tightly", "for my thesis"
    if reading.intent in ("what_if", "afford", "required"):
        # People tell a story around their money. Only a phrase such as "at a discount" bears on the sum.
        return not _PREPOSITIONS.isdisjoint(before[-3:]) and {"my", "our"}.isdisjoint(before[-3:])
    used = [span for span in reading.scan.spans if span.used and span.role != "none" and span.group != "cue" or _is_anchor(span)]
    return any(span.first <= last + 1 for span in used if reading.clause(span) == text.tokens[first].clause)


def unread(reading: Reading, lexicon: Lexicon) -> Unread:
    text, scan = reading.scan.text, reading.scan
    used = [span for span in scan.spans if span.used and span.role != "none"]
    # A clause asks if it holds a part of the request; "that year" only points back, and a name may be said twice.
    anchors = [span for span in used if _is_anchor(span) and not (span.group == "period" and span.value.note == "again")]
    anchors = [a for a in anchors if a.name != "series" or not any(b.name == "series" and b.first > a.first and b.value.symbols == a.value.symbols for b in anchors)]
    asking = {reading.clause(span) for span in anchors} or {reading.clause(span) for span in used}
    loose = [(span.first, span.last, True) for span in scan.spans if _matters(reading, span, lexicon)]
    if reading.intent != "news":
        loose += [(first, last, False) for first, last in scan.unknown_runs()]

    found = Unread()
    for first, last, is_span in sorted(loose):
        number = text.tokens[first].clause
        clause = [token for token in text.tokens if token.clause == number]
        opening = next((token.word for token in clause if token.word not in _OPENERS), "")
        later = number > min(asking, default=0)
        everyday = not is_span and all(lexicon.is_known_english(text.word(i)) for i in range(first, last + 1))
        named_here = any(span.group == "instrument" and reading.clause(span) == number for span in used)
        if later and opening in _ASKS and number not in asking and not named_here:
            if is_span or not everyday or _asks_for_more(reading, number):
                found.left_out = text.original[clause[0].start : clause[-1].end]
        elif number in asking:
            if not _is_story(reading, first) and (not everyday or _narrows(reading, first, last, clause)):
                found.blocking.append(text.typed(first, last))
        elif is_span or (later and (clause[0].word in _NARROWS or (not everyday and len(clause) <= 6))):
            found.blocking.append(text.typed(first, last))
        elif named_here and any(span.group == "instrument" and span.last + 1 + (text.word(span.last + 1) == "'s") == first for span in used) and not everyday:
            found.blocking.append(text.typed(first, last))
        elif not everyday:
            found.remarks.append(text.typed(first, last))
    found.blocking = list(dict.fromkeys(found.blocking))
    return found


def _asks_for_more(reading: Reading, clause: int) -> bool:
    """A later question in which nothing was understood is a question of its own."""
    return not any(span.used and span.group != "period" and reading.clause(span) == clause for span in reading.scan.spans)


def unanswered_form(reading: Reading, units: list[Unit]) -> list[str]:
    """Words that ask for a kind of figure which is not among the plan's results: a percentage, a count, a date."""
    text, kinds = reading.scan.text, {unit.kind for unit in units}
    missing = []
    for cue in reading.cues("percent", "points", "how_many", "by_how_much", "how_much", "when"):
        said, following = reading.said(cue), text.word(cue.last + 1)
        if cue.name == "when":
            answered = "date" in kinds or not (text.opens_sentence(cue.first) and following in _ASKS)
        elif "perc" in said or said == "%":
            answered = bool(kinds & {"fraction", "instruments"}) or not units
        elif "many" in said and following in ("dollars", "bucks"):
            answered = "money" in kinds
        elif "many" in said and (following in _COUNTED or cue.last + 1 in reading.scan.unknown):
            answered = "number" in kinds
        else:
            answered = bool(kinds - {"instruments"}) or said in ("count", "number of")
        if not answered and reading.intent != "news":
            missing.append(text.typed(cue.first, cue.last))
    return missing
