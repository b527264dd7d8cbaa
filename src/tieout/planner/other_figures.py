"""Plain words which show that the figure meant is not the one that was read: "per share", "its quick ratio"."""

import re

from tieout.market.fields import FIELDS
from tieout.planner.judgement import means
from tieout.planner.request import Ask, Request
from tieout.planner.requests.reading import Reading

# Words that are passed over beside a field, and that are a figure of their own where none is named.
_FIGURES = frozenset(
    "yield yields ratio coefficient multiple tax taxes cash spend spends spending expense expenses sheet owe owes "
    "salary bonus workforce financials filing filings statement statements coverage".split()
)
_OWNED_FIGURES = frozenset(
    "interest rate rates capital equity cost costs balance business model plan plans order orders book investment "
    "investments members clients units labor boss team savings bill".split()
)
_ITS_OWNERS = frozenset("shareholders holders investors owner owners".split())
_AFTER_A_SUM = re.compile(r" (per (?:\w+ )?share|a share|yield|multiple|coverage)\b")
_BEFORE_A_SUM = re.compile(r"\b(per[- ]share|price[- ]to|price ?/|times)[- ]?$")
_ASKS_A_QUOTE = frozenset(
    "at where wheres much trade trades trading traded cost costs worth quote quoted going sitting stand stands "
    "standing fetch fetching level".split()
)
_MEANS_THE_STOCK = frozenset(
    "stock stocks share shares ticker symbol company etf fund index class common number numbers figure value mark "
    "last print one same other two both".split()
)
_IS_NO_NOUN = frozenset(
    "a an the of for on in to as and or is was are were do does did again please pls plz thanks thx then too instead "
    "real quick lol bro rn 's".split()
)
_HOW_SO = re.compile(r"\bhow (?:old|new|young|good|bad|hard|easy|smart|green|safe|strong|healthy|solid|long)\b")
_DAYS_BESIDE = re.compile(r"\b(?:weeks?|months?|days) (?:after|before)\b")
"""Of a report, only the one day beside it is computed."""
_OF_A_KIND = re.compile(
    r"\b(bank|retailer|automaker|growth|value|penny|blue[- ]chip|(?:small|mid|large|mega)[- ]cap)"
    r" (?:stocks?|names|shares)\b"
)
"""No list says which stocks these are, so all would be ranked."""
_THAN_USUAL = re.compile(
    r"\bthan (?:usual|normal|average|before|it used to)\b|\b(?:compared (?:to|with)|versus|vs\.?) (?:usual|normal)\b"
)


def other_figures(reading: Reading, request: Request | None) -> list[str]:
    if reading.intent not in ("figure", "difference", "ratio", "select"):
        return []
    instead = _in_place_of_a_price(reading) or _no_quote(reading, request)
    return [*instead, *_longer_names(reading), *_qualifiers(reading, request)]


def _assumes_the_price(reading: Reading, request: Request | None) -> bool:
    return bool(reading.guessed and request and request.asks == [Ask(field="close")] and not request.chart)


def _qualifiers(reading: Reading, request: Request | None) -> list[str]:
    """Plain words that narrow the question in a way that no plan does: "than usual", "bank stocks"."""
    text = reading.scan.text
    words = [text.quoted(*found.span()) for found in _THAN_USUAL.finditer(text.lower) if not reading.dated()]
    if request and any(when.earnings and when.side for when in request.periods):
        words += [text.quoted(*found.span()) for found in _DAYS_BESIDE.finditer(text.lower)]
    if request and request.universe and not (request.universe.sector or request.universe.industry):
        words += [text.quoted(*found.span(1)) for found in _OF_A_KIND.finditer(text.lower)]
    if habit := means(text.question, "habit"):
        words.append(habit)
    if _assumes_the_price(reading, request):
        words += [text.quoted(*found.span()) for found in _HOW_SO.finditer(text.lower)]
    return words


def _in_place_of_a_price(reading: Reading) -> list[str]:
    """Where the price or the return was only assumed."""
    text, names = reading.scan.text, [span for span in reading.group("instrument") if span.name == "stock"]
    inside = {index for span in reading.scan.spans if span.used for index in range(span.first, span.last + 1)}
    clauses = set() if reading.edit else set(map(reading.clause, names or reading.cues("which")))
    owned = _OWNED_FIGURES if reading.cues("gain", "up", "down") else _OWNED_FIGURES | _ITS_OWNERS
    found = []
    for index, token in enumerate(text.tokens):
        is_owned = text.word(index - 1) in ("'s", "its", "their", "much")
        if index in inside or token.clause not in clauses:
            continue
        if token.word == "share" and text.word(index - 1) == "market":
            found.append(text.typed(index - 1, index))
        elif reading.guessed and (token.word in _FIGURES or (is_owned and token.word in owned)):
            found.append(text.typed(index))
    return found


def _no_quote(reading: Reading, request: Request | None) -> list[str]:
    """A name alone asks for its price. With a noun or a verb of its own, as in "the case for Tesla", it does not."""
    text, names = reading.scan.text, [span for span in reading.group("instrument") if span.name == "stock"]
    if not _assumes_the_price(reading, request) or reading.dated() or reading.says(*_ASKS_A_QUOTE):
        return []
    inside = {index for span in reading.scan.spans for index in range(span.first, span.last + 1)}
    ends, clauses = {span.last for span in names}, set(map(reading.clause, names))
    found = []
    for index, token in enumerate(text.tokens):
        start = index - (text.word(index - 1) in ("last", "latest"))
        is_owned = start - 1 in ends or (start - 2 in ends and text.word(start - 1) == "'s")
        is_of_it = text.word(index - 1) == "the" or text.word(index + 1) == "about"
        if (is_owned or is_of_it) and index not in inside and token.clause in clauses and token.word.isalpha():
            found += [text.typed(index)] * (token.word not in _MEANS_THE_STOCK | _IS_NO_NOUN)
    return found


def _longer_names(reading: Reading) -> list[str]:
    """A company's whole sum is not that sum per share, or its ratio to the price."""
    text, found = reading.scan.text, []
    for span in reading.group("field"):
        field = FIELDS[span.name]
        is_a_sum = field.unit_for(None).kind == "money" and not field.priced and "eps" not in span.name
        if not is_a_sum or "nav" in span.name:
            continue
        beside = _AFTER_A_SUM.match(text.lower, span.end) or _BEFORE_A_SUM.search(text.lower, 0, span.start)
        if beside and not (beside[1] == "times" and reading.intent == "ratio"):
            found.append(text.quoted(*beside.span(1)))
    return found
