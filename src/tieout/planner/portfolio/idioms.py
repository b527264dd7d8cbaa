"""English whose words would each be read, or passed over, and together ask for something else.

Each rule puts in the terms that the plain wording has, so that the readers need know only that.
"""

import re

from tieout.planner.judgement import means
from tieout.planner.portfolio.subjects import Asking
from tieout.planner.portfolio.terms import ASKS, Term, Terms
from tieout.planner.portfolio.words import meanings
from tieout.planner.request import Request

_COSTS = ("measure:cost_basis", "measure:average_cost", "paid")
_FROM_THE_COST = re.compile(
    r"\b(?:from|above|below|under|over|off|vs|versus|against|than|compared? (?:to|with))\.? "
    r"(?:(?:my|our) (?:average |avg )?(?:cost|basis|entry|purchase|buy)|what (?:i|we) paid)"
)
_BACK = re.compile(r"\b(?:get|go|climb|be) back\b|\brecover\b")
_MUTUAL = ("each other", "one another", "pairwise")
_STATED = ("sum", "number", "period")
_INCOME = ("measure:dividends", "measure:income")
_A_YEAR = re.compile(r"\b(?:(?:per|a|each|every) year|annual(?:ly)?|yearly)\b")


def reword(asking: Asking, earlier: Request | None) -> None:
    terms = asking.terms
    if terms.language != "en":
        return
    before = earlier.own.measures if earlier and earlier.own else []
    _what_was_paid(terms, before)
    _against_the_cost(terms, before)
    _a_part_of_it(terms, earlier, before)
    _near_an_extreme(terms)
    _with_each_other(terms)
    _a_years_income(terms, earlier)
    _what_cash_buys(terms, before)
    if terms.has("how_much") and (sold := terms.all("trade_day:sold")) and not terms.has(*ASKS, "field", "name", "it"):
        sold[0].kind, sold[0].value = "measure", "proceeds"  # "how much did I sell last year?"
    if terms.has("without") and terms.has("measure:net_deposits") and terms.has("measure:gain", "return"):
        _put(terms, "", *("without", "measure:net_deposits") * (not terms.has("name")))  # a gain has none in it
    if terms.has("which") and terms.has("order:max") and means(terms.text, "harm") and not terms.has("field", *ASKS):
        _put(terms, "order:worst", "order:max", "received")  # "which got hit hardest?"
    if re.search(r"(?i)\b(?:percent|%|share|part) of (?:my|our) (?:stocks|equities|shares)\b", terms.text):
        asking.assumptions.append("A weight is a part of the whole value, with cash.")
    if re.match(r"(?i)\W*(?:is |are )?(?:there )?anything (?:i|we) (?:own|hold|have)\b", terms.text):
        _put(terms, "which my holdings", "me", "own", "have", "it")  # "anything I own that's underwater?"
    if earlier:
        _what_is_left_unsaid(terms, earlier, before)


def and_why(terms: Terms) -> str:
    """In "what did I lose on it, and why?" the sum can be given. Returns the word that is left out."""
    asks_a_sum = terms.has("how_much") and terms.has("me", "my") and terms.has("name") and terms.has(*ASKS)
    if not (asks_a_sum and re.search(r"(?i)\band why\W*$", terms.text)):
        return ""
    _put(terms, "", "why")
    return "why"


def _what_is_left_unsaid(terms: Terms, earlier: Request, before: list[str]) -> None:
    kinds, topic = [each.kind for each in terms.row], earlier.own.topic if earlier.own else ""
    counts = (
        (terms.has("how_many") or re.search(r"(?i)\bany(?: left)?\W*$", terms.text))
        and terms.has("have", "own")
        and earlier.subjects
    )
    if counts and not terms.has("shares", "holdings", "holding", "up", "down"):
        _put(terms, "how_many shares")  # "how many do I have left?"
    elif kinds == ["which", "holdings"] and topic == "figures" and not (earlier.own and earlier.own.part):
        _put(terms, "by:holding")  # "from which stocks?"
    elif {*kinds} - {"and", "how_much"} == {"it", "every"} and before[:1] in (["gain"], ["twr"]):
        if re.search(r"(?i)\b(?:per|a) year\b", terms.text):
            _put(terms, "return annualised", "every:year")
    elif kinds in (["it", "up"], ["it", "down"]) and before == ["weight"] and earlier.periods:
        _put(terms, "measure:weight now", "up", "down")  # "has it gone up?" is of the weight


def _what_cash_buys(terms: Terms, before: list[str]) -> None:
    is_with_cash = terms.has("measure:cash") or (terms.has("it") and {*before} & {"cash", "cash_weight"})
    asks = terms.has("unread:afford") and terms.has("name") and terms.has("how_many")
    if asks and is_with_cash and not terms.has("sum", "number", "fraction"):
        _put(terms, "measure:affordable", "unread:afford", "measure:cash", "shares", "buy", "if")


def _put(terms: Terms, written: str, *instead_of: str) -> None:
    gone = terms.all(*instead_of)
    terms.row = [each for each in terms.row if each not in gone]
    at = gone[0] if gone else terms.row[-1] if terms.row else Term("", "", 0, 0)
    terms.add(meanings(written), at.start, at.end, at.clause)
    terms.row.sort(key=lambda term: term.start)


def _what_was_paid(terms: Terms, before: list[str]) -> None:
    is_listed = terms.has("and") and terms.has("shares", "measure:value", "measure:gain", "have")
    for term in terms.all("paid"):
        said = terms.said(term).lower()
        is_mine = terms.before(term, "me")
        if said == "cost me" and not terms.has("which") and {*before} & {"twr", "gain", "change", "unrealised_return"}:
            term.kind = "loss"  # of a fall: "how much did that cost me?"
        elif said in ("pay", "paid") and terms.has("which") and terms.has("order") and not terms.has("me", *ASKS):
            term.kind = "received"  # "which stock paid the most?"
        elif is_mine and is_listed and not terms.has(*_COSTS[:2], "measure:fees", "measure:taxes", "mean", *_STATED):
            term.kind, term.value = "measure", "cost_basis"  # "how many do I have, and what did I pay?"


def _against_the_cost(terms: Terms, before: list[str]) -> None:
    """ "How far is it from my cost?" asks for the gain, and not for the cost."""
    follows_a_cost = before in (["average_cost"], ["cost_basis"])
    follows_a_gain = terms.has("it") and before[:1] in (["gain"], ["unrealised_return"]) and not terms.has("field")
    is_beside = terms.has("field:close") and terms.has("versus") and len(terms.all("name")) < 2 and terms.has(*_COSTS)
    if is_beside and terms.has("my"):
        _put(terms, "measure:average_cost measure:close measure:unrealised_return", *_COSTS, "field:close", "versus")
    elif _FROM_THE_COST.search(terms.text.lower()) or (
        follows_a_cost and terms.has("above", "below") and terms.has("it")
    ):
        if terms.has("if", "sum", "number", "sell"):
            return
        if terms.has("which", "how_many"):
            side = "down" if terms.has("below", "less") else "up" if terms.has("above", "more") else ""
            _put(terms, side or "unrealised return", *_COSTS, "above", "below", "versus", "more", "less")
        else:
            gone = (
                *_COSTS,
                "above",
                "below",
                "versus",
                "more",
                "less",
                "up",
                "down",
                "either",
                "field:close",
                "percent",
            )
            _put(terms, "measure:unrealised_return measure:unrealised_gain", *gone)
    elif (
        (follows_a_cost or follows_a_gain)
        and terms.has("need")
        and terms.has("up", "measure:gain")
        and not terms.has("fraction", "sum", "number", "sell", "buy")
        and not terms.has(*_COSTS, "name")
    ):
        _put(terms, "measure:break_even", "need", "up", "measure:gain", "if", "target", "measure:value")


def _a_part_of_it(terms: Terms, earlier: Request | None, before: list[str]) -> None:
    is_a_part = terms.has("part_of", "measure:weight")
    if before == ["cash"] and terms.has("it") and is_a_part and not terms.has("name", "sector", "measure:cash"):
        _put(terms, "measure:cash")  # "what percent of the account is that?"
    is_of_one = terms.has("name") or (terms.has("it") and earlier and earlier.subjects)
    if (
        is_a_part
        and is_of_one
        and (gains := terms.all("measure:gain"))
        and terms.before(gains[0], "my", over=("total",))
    ):
        _put(terms, "measure:gain_share", "measure:gain", "part_of", "measure:weight", "drivers", "percent")
    if terms.has("part_of") and terms.has("return", "measure:gain") and terms.has("measure:dividends"):
        _put(terms, "measure:dividend_share", "measure:gain", "return", "part_of", "drivers", "measure:dividends")
        return
    is_of_a_gain = terms.has("return", "measure:gain") or (terms.has("it") and {*before} & {"gain", "twr", "change"})
    is_a_source = terms.has("contributed") or re.search(r"(?i)\b(?:came|comes?|is|was) from\b", terms.text)
    if is_a_source and is_of_a_gain and len(terms.all("name")) == 1 and terms.has("how_much", "part_of"):
        _put(terms, "measure:gain_share", "measure:gain", "return", "part_of", "drivers", "contributed")


def _near_an_extreme(terms: Terms) -> None:
    if re.search(r"(?i)\b(?:near|close to|at) (?:an?|its|their)\b", terms.text) and terms.has("which", "holdings"):
        for term in terms.all("field:high", "field:low") if not terms.has("order") else ():
            term.value = f"from_{term.value}"
            _put(terms, "order:min rank")


def _with_each_other(terms: Terms) -> None:
    mutual = [each for each in terms.all("unread") if terms.said(each).lower() in _MUTUAL]
    is_of_all = terms.has("holdings") and terms.has("how") and not terms.has("name", "market", "which", "each")
    if terms.has("measure:correlation") and (mutual or is_of_all):
        terms.row = [each for each in terms.row if each not in mutual]
        _put(terms, "mutual", "measure:correlation", "order:max")


def _a_years_income(terms: Terms, earlier: Request | None) -> None:
    """Of one holding, at the rate of the past year. What was received "by year" is in the files."""
    if not (terms.has("name") or (earlier and earlier.subjects)) or terms.has(*_STATED):
        return
    text = terms.text.lower()
    if on_cost := [each for each in terms.all("unread") if terms.said(each).lower() == "yield on cost"]:
        on_cost[0].kind, on_cost[0].value = "measure", "yield_on_cost"
        return
    is_ahead = _A_YEAR.search(text) and not re.search(r"\b(?:did|have|has|by|paid|got)\b", text)
    if is_ahead and terms.has("my", "me") and (terms.has(*_INCOME) or re.search(r"\bpays? (?:me|us)\b", text)):
        terms.row = [each for each in terms.row if terms.said(each).lower() not in ("will", "expect")]
        _put(terms, "measure:yearly_dividends", *_INCOME, "every:year", "buy", "shares", "if", "annualised")


def asks_the_way_back(terms: Terms, earlier: Request | None) -> bool:
    """ "What would it need to gain to get back to its high?"."""
    follows_a_high = earlier and [ask.field for ask in earlier.asks] in (["from_high"], ["high"])
    is_to_a_high = terms.has("field:high", "field:from_high") or (follows_a_high and not terms.has("field", *_COSTS))
    asks = terms.has("need", "if", "trades") and _BACK.search(terms.text.lower())
    return bool(terms.language == "en" and is_to_a_high and asks and not terms.has("portfolio", "holdings"))
