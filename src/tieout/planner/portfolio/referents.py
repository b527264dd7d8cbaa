"""What "it", "that" and "those" stand for after an answer about the portfolio."""

import re

from tieout.planner.portfolio.terms import ASKS, Term, Terms
from tieout.planner.request import IncompleteError, Own, Request

_SEVERAL = re.compile(r"(?i)\b(?:them|they|their|those|these(?! days)|both|the two)\b")
_ONE = re.compile(r"(?i)\b(?:its?|that(?! (?:year|quarter|month|week|day|time|period))|this one)\b")
_OF_BOTH = re.compile(r"(?i)\b(?:both|the two|together|combined|which(?: one)? \w+ (?:better|worse|bigger|more))\b")
_OF_A_HOLDING = (
    *(*ASKS, "field", "paid", "shares", "how_much", "how_many", "news", "earnings", "if", "why", "part_of"),
    *("target", "did", "beat", "lag"),
)
_WHICH = "Which of your holdings do you mean?"


def points_at_several(terms: Terms) -> bool:
    """In "my stocks and their weights", they are the question's own."""
    found = _SEVERAL.search(terms.text) if terms.language == "en" else None
    return found is not None and not any(each.start < found.start() for each in _own_subjects(terms))


def _own_subjects(terms: Terms) -> list[Term]:
    return [each for each in terms.row if each.is_a("holdings", "name", "sector")]


def points_at_one(terms: Terms) -> bool:
    found = _ONE.search(terms.text) if terms.language == "en" else None
    if found is None:  # "how many shares do I have?" needs no pronoun
        is_of_one = terms.has("measure:average_cost") or (terms.has("shares") and terms.has("how_many"))
        return terms.language == "en" and is_of_one and not terms.has("name", "holdings", "each", "by", "which")
    return not any(each.start < found.start() for each in _own_subjects(terms))


def with_its_pick(terms: Terms, earlier: Request | None) -> Request | None:
    """The last request, made one about the holdings that its answer picked, if the question points at them."""
    if not (earlier and (own := earlier.own)):
        return earlier
    if (
        own.topic == "figures"
        and earlier.earlier_subjects
        and _OF_BOTH.search(terms.text)
        and not terms.has("name", "my")
    ):
        terms.row = [each for each in terms.row if terms.said(each).lower() != "two"]
        both = list(dict.fromkeys([*earlier.earlier_subjects, *earlier.subjects]))
        terms.add([("it", ""), ("both", "")], 0, 0, 0)
        return earlier.model_copy(update={"subjects": both, "earlier_subjects": []})
    is_a_choice = own.topic in ("ranking", "fields") and bool(earlier.orders or earlier.conditions)
    if not (picked := own.picked if is_a_choice else own.among):
        return earlier
    picked = [own.yes_if] if own.yes_if else picked  # after "is Apple my largest?", "it" is Apple either way
    if points_at_several(terms):
        is_meant = len(picked) > 1 or bool(earlier.conditions)  # after "the best", "they" are all of them
    else:
        is_meant = len(picked) == 1 and points_at_one(terms) and terms.has(*_OF_A_HOLDING)
        is_meant &= not terms.has("order", "which", "rank") and (terms.has("shares") or not terms.has("how_many"))
    if not is_meant:
        return earlier
    # The period of a field, such as a 200-day average, is not that of a gain.
    periods = earlier.periods if own.topic == "ranking" or (earlier.dated and not earlier.conditions) else []
    narrowed = Own(measures=own.measures or ["value"], accounts=own.accounts, method=own.method, picked=picked)
    return Request(kind="portfolio", subjects=picked, periods=periods, currency=earlier.currency, own=narrowed)


def is_picked(request: Request | None) -> bool:
    """Its subjects came from the user's files and not from their words, so they stay out of any other plan."""
    return bool(request and request.own and request.subjects and request.subjects == request.own.picked)


def check_pointing(terms: Terms, earlier: Request | None, request: Request) -> None:
    """A figure of the whole portfolio is no answer about "those", or to "what did I make on that?"."""
    own = request.own
    before = earlier.own if earlier else None
    if not own or request.subjects or own.among or own.part or own.sector or own.without:
        return
    is_pointed_at = (points_at_several(terms) or terms.has("it")) and not terms.has("my", "portfolio", "total", "name")
    if (
        is_pointed_at
        and before
        and earlier
        and is_picked(earlier)
        and own.topic != "rebalance"
        and terms.language == "en"
    ):
        raise IncompleteError(_WHICH)
    if is_pointed_at and before and before.by == "sector" and own.topic == "holdings":
        raise IncompleteError(_WHICH)
    if own.topic not in ("figures", "ranking", "fields"):
        return
    is_a_bare_pick = terms.has("which") and not terms.has("my", "me", "holdings", "holding", "portfolio")
    if (
        before
        and (points_at_several(terms) or is_a_bare_pick)
        and (before.topic == "earnings" or (before.picked == [] and not is_a_bare_pick))
    ):
        raise IncompleteError(_WHICH)
    is_on_it = re.search(r"(?i)\b(?:for|on|from) (?:it|that|them|those)\b(?! all)", terms.text)
    pays = terms.has("received") and re.search(r"(?i)\b(?:it|they) pays?\b", terms.text)
    has_no_referent = not earlier or before == Own()  # the last question was declined
    if (is_on_it or pays) and has_no_referent and not (_own_subjects(terms) or terms.has("my", "portfolio", "period")):
        raise IncompleteError(_WHICH)
