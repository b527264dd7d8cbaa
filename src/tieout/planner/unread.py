"""What a reading left unexplained. This is how a dropped "after fees" or "iPhone" is caught."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from tieout.planner.other_figures import other_figures
from tieout.planner.request import Request
from tieout.planner.requests.drafts import SUPERLATIVES
from tieout.planner.requests.reading import Reading, following
from tieout.planner.roles import SELF
from tieout.planner.spans.lexicon import OWN_CUES, Lexicon
from tieout.planner.spans.text import Span, Token
from tieout.values.units import Unit

_ASKS = frozenset("what whats how why which when who is was will should can could would does did tell go".split())
_OPENERS = frozenset("and also so but then plus".split())
# A clause that opens with one of these narrows what came before it, so it is no passing remark.
_NARROWS = frozenset(
    "just only if but with without after before using in on at through assuming from "
    "counting among by under net".split()
)
_PREPOSITIONS = _NARROWS - {"from", "just", "only"} | {"of", "outside", "via", "less"}
_PURPOSE = frozenset("a an my our".split())
_COUNTED = frozenset("whole shares full lots days trading times jobs".split())
# Firm cues that everyday speech also uses, as in "I'm after low-risk names" or "right near the top".
_IDIOMATIC = frozenset("after before not best worst max min double without if will".split())
_INVESTS = frozenset("invest put buy sell have".split())
_RESULTS = ("net_income", "revenue", "total_return", "dividends")
_THROUGH = frozenset("on from off through".split())
_STAKES = frozenset("portfolio holdings stake".split())
_COMPARING = ("more", "less", "best", "worst", "max", "min")
_OF_A_RETURN = ("profitable", "lucrative", "rewarding")
_SHORT_CLAUSE = 6


@dataclass(slots=True)
class Unread:
    blocking: list[str] = field(default_factory=list)
    """Words without which the plan would answer another question."""
    left_out: str = ""
    """A separate question, which the plan does not answer."""
    remarks: list[str] = field(default_factory=list)
    """Unknown words that were taken for a passing remark."""


@dataclass(frozen=True, slots=True, order=True)
class _Loose:
    """Words that went into no part of the request."""

    first: int
    last: int
    kind: Literal["span", "everyday", "unknown"]


def unread(reading: Reading, lexicon: Lexicon, request: Request | None = None) -> Unread:
    text, scan = reading.scan.text, reading.scan
    loose = [_Loose(span.first, span.last, "span") for span in scan.spans if _matters(reading, span, lexicon)]
    for first, last in scan.unknown_runs() if reading.intent != "news" else []:
        everyday = all(lexicon.is_known_english(text.word(index)) for index in range(first, last + 1))
        loose.append(_Loose(first, last, "everyday" if everyday else "unknown"))
    found, asking = Unread([*_dealings(reading), *other_figures(reading, request)]), _asking_clauses(reading)
    for words in sorted(loose):
        clause = [token for token in text.tokens if token.clause == text.tokens[words.first].clause]
        typed = text.typed(words.first, words.last)
        match _weigh(reading, words, clause, asking):
            case "blocks" if typed not in found.blocking:
                found.blocking.append(typed)
            case "question":
                found.left_out = text.quoted(clause[0].start, clause[-1].end)
            case "remark":
                found.remarks.append(typed)
    return found


def _dealings(reading: Reading) -> list[str]:
    """What one company made on another, or holds, is in neither's own figures: "Berkshire's gain on Apple"."""
    if reading.intent not in ("figure", "difference", "select") or reading.says("i", "we", "my", "subtract", "differ"):
        return []
    names, text = [span for span in reading.group("instrument") if span.name == "stock"], reading.scan.text
    results = [*reading.cues("gain", "down"), *reading.group("cue", role="income"), *reading.fields(*_RESULTS)]
    found = [
        text.typed(b.first - 1, b.last)
        for a, b in pairwise(names)
        if reading.word_before(b) in _THROUGH
        and reading.word_after(b) != "'s"
        and any(a.last < each.first < b.first for each in results)
    ]
    owners = [span for span in names if reading.word_after(span) == "'s" and reading.word_after(span, 2) in _STAKES]
    fields = {span.first for span in reading.group("field")}  # "its holdings valuation level"
    return [*found, *(text.typed(span.last + 2) for span in owners if span.last + 2 not in fields)]


def _used(reading: Reading) -> list[Span]:
    return [span for span in reading.spans if span.used]


def _is_anchor(span: Span) -> bool:
    """It carries a part of the request: a field, a period, an amount or a macro series."""
    counts = span.group not in ("cue", "instrument") or span.name in ("series", "inflation", "jobs")
    return counts and span.used and span.role != "none"


def _asking_clauses(reading: Reading) -> set[int]:
    """Those that hold a part of the request. "That year" only points back, and a series may be named twice."""
    anchors = [span for span in reading.spans if _is_anchor(span)]
    last_mentions = {tuple(span.value.symbols): span for span in anchors if span.name == "series"}.values()
    anchors = [span for span in anchors if span.name != "series" or span in last_mentions]
    anchors = [span for span in anchors if span.group != "period" or span.value.note != "again"]
    return set(map(reading.clause, anchors or _used(reading)))


def _weigh(
    reading: Reading, words: _Loose, clause: list[Token], asking: set[int]
) -> Literal["blocks", "question", "remark", "nothing"]:
    number = clause[0].clause
    if reading.guessed and reading.dated() and reading.scan.text.typed(words.first, words.last) in _OF_A_RETURN:
        return "nothing"
    if number in asking:
        bears = words.kind != "everyday" or _narrows(reading, words, clause)
        return "blocks" if bears and not _is_story(reading, words.first) else "nothing"
    names = [span for span in _used(reading) if span.group == "instrument" and reading.clause(span) == number]
    later = number > min(asking, default=0)
    opening = next((token.word for token in clause if token.word not in _OPENERS), "")
    if later and opening in _ASKS and not names:
        understood = any(s.used and s.group != "period" and reading.clause(s) == number for s in reading.scan.spans)
        if understood and words.kind != "unknown":
            return "blocks" if words.kind == "span" else "nothing"
        return "question"
    if words.kind == "span" or (later and clause[0].word in _NARROWS):
        return "blocks"
    if words.kind == "everyday":  # "who has more employees, A or B?" names what is compared
        compares = any(cue.used and reading.clause(cue) == number for cue in reading.cues(*_COMPARING))
        return "blocks" if reading.guessed and compares and opening in _ASKS else "nothing"
    of_a_name = any(words.first == span.last + (2 if reading.word_after(span) == "'s" else 1) for span in names)
    sentences = {reading.sentence(span) for span in _used(reading) if span.group != "cue"}
    may_be_the_field = reading.guessed and clause[0].sentence in sentences
    return "blocks" if of_a_name or may_be_the_field or (later and len(clause) <= _SHORT_CLAUSE) else "remark"


def _is_story(reading: Reading, index: int) -> bool:
    """The word is in a sentence about the asker, told before a question that asks for a plain figure."""
    tokens = reading.scan.text.tokens
    own = tokens[index].sentence
    words = {token.word for token in tokens if token.sentence == own}
    tells = bool(words & SELF) and not words & (_ASKS - {"was", "is"})
    asked_later = any(
        s.used and s.group in ("field", "period") and reading.sentence(s) > own for s in reading.scan.spans
    )
    return reading.intent == "figure" and tells and asked_later


def _narrows(reading: Reading, words: _Loose, clause: list[Token]) -> bool:
    """Whether everyday words, in a clause that is part of the request, could change what it asks."""
    start = reading.scan.text.tokens[words.first].start
    before = [token.word for token in clause if token.start < start][-3:]
    if before[-1:] == ["how"] or any(a == "for" and b in _PURPOSE for a, b in pairwise(before)):
        return False  # "how tightly", "for my thesis"
    if reading.intent in ("what_if", "afford", "required"):
        if reading.guessed and clause[0].word in ("what", "whats", "how"):
            return True  # it may be what was asked for
        # People tell a story around their money. Only a phrase such as "at a discount" bears on the sum.
        return not _PREPOSITIONS.isdisjoint(before) and {"my", "our"}.isdisjoint(before)
    if reading.guessed and clause[0].word in _ASKS:
        return True  # it may be what was asked for
    parts = [span for span in _used(reading) if span.group != "cue" or _is_anchor(span)]
    return any(span.first <= words.last + 1 for span in parts if reading.clause(span) == clause[0].clause)


def _matters(reading: Reading, span: Span, lexicon: Lexicon) -> bool:
    """Whether an unused span would have changed the answer."""
    if span.used or span.role in ("none", "count") or (span.role == "claim" and span.group == "cue"):
        return False
    if span.group == "ordinal":  # "the second worst", but not "at first"
        listed = reading.word_after(span) in ("or", "and") and following(span, reading.group("period"), 3)
        return span.name == "digits" or bool(listed or following(span, reading.cues(*SUPERLATIVES), 1))
    if span.group == "number" and span.name == "spelt" and span.value.number <= 12:
        repeats = reading.word_before(span) in ("the", "those", "these", "all", "both")  # "the two", of two
        return span.value.number != 1 and not repeats
    return span.group != "cue" or _cue_matters(reading, span, lexicon)


def _cue_matters(reading: Reading, cue: Span, lexicon: Lexicon) -> bool:
    spans = reading.scan.spans
    named = reading.directory.many(span.value.symbols[0] for span in _used(reading) if _is_a_subject(span))
    if cue.name == "not":
        return _negation_matters(reading, cue, lexicon)
    if cue.name in _IDIOMATIC:
        return _is_meant(reading, cue)
    if cue.name in ("after", "before") and following(cue, reading.cues("buy"), 1):
        return False  # "after putting in $400 a month"
    if cue.name == "need":  # "what did I need to invest", read as "I invested"
        verb = reading.word_after(cue, 2 if reading.word_after(cue) == "to" else 1)
        return reading.intent == "what_if" and verb in _INVESTS
    if cue.name == "break_even":  # no price of the stock's own
        return reading.intent == "figure"
    if cue.name == "country":
        return not any(each.country == cue.value for each in named)
    if cue.name in ("sector", "industry") and named:  # "the tech giant", but not "energy revenue"
        return any(_is_anchor(s) and s.group != "period" and reading.distance(cue, s) <= 2 for s in spans)
    if cue.name == "debt":  # a company's bonds are not its stock
        return not reading.edit and not any(s.name in ("series", "target_range") or s.role == "rate" for s in spans)
    if cue.name in ("up", "down"):  # "its beta on the days it fell"
        of_a_risk = any(span.used for span in reading.fields("beta", "correlation", "volatility", "sharpe"))
        return of_a_risk and bool(reading.near(cue, "grain_day", "grain_month", within=5))
    return cue.name in lexicon.firm or cue.name in OWN_CUES


def _is_a_subject(span: Span) -> bool:
    return span.group == "instrument" and span.role != "list"


def _negation_matters(reading: Reading, cue: Span, lexicon: Lexicon) -> bool:
    text = reading.scan.text
    if text.opens_sentence(cue.first) and text.lower[cue.end :].startswith(","):
        return False  # "No, Abbott"
    beside = [span for span in reading.scan.spans if span is not cue and reading.clause(span) == reading.clause(cue)]
    if any(span.group != "cue" for span in beside):
        return _is_meant(reading, cue)
    afterthought = reading.clause(cue) == text.tokens[-1].clause and len(text.tokens) - cue.last <= 4
    negates_a_cue = any(span.used and span.name in lexicon.firm for span in beside)
    return negates_a_cue or (afterthought and bool(reading.scan.unknown))


def _is_meant(reading: Reading, cue: Span) -> bool:
    """An idiomatic cue counts, unless it is in an opening remark or is the "if" of a what-if."""
    anchors = [span for span in reading.scan.in_sentence(cue) if _is_anchor(span) and span.name != "series"]
    if cue.name == "if" and (not anchors or cue.first < 3 or reading.intent not in ("figure", "select", "difference")):
        return False
    in_the_last_sentence = reading.sentence(cue) == reading.scan.text.tokens[-1].sentence
    return in_the_last_sentence or any(reading.clause(span) == reading.clause(cue) for span in anchors)


def unanswered_form(reading: Reading, units: list[Unit]) -> list[str]:
    """Words that ask for a kind of figure which is not among the plan's results: a percentage, a count, a date."""
    if reading.intent == "news":
        return []
    cues = reading.cues("percent", "points", "how_many", "by_how_much", "how_much", "when")
    kinds = {str(unit.kind) for unit in units}
    return [reading.scan.text.typed(cue.first, cue.last) for cue in cues if not _is_answered(reading, cue, kinds)]


def _is_answered(reading: Reading, cue: Span, kinds: set[str]) -> bool:
    said, after = reading.said(cue), reading.word_after(cue)
    if cue.name == "when":
        return "date" in kinds or not (reading.scan.text.opens_sentence(cue.first) and after in _ASKS)
    if "perc" in said or said == "%":
        return not kinds or bool(kinds & {"fraction", "instruments"})
    if "many" in said and after in ("dollars", "bucks"):
        return "money" in kinds
    if "many" in said and (after in _COUNTED or cue.last + 1 in reading.scan.unknown):
        return "number" in kinds
    return bool(kinds - {"instruments"}) or said in ("count", "number of")
