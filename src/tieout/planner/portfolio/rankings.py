"""The best, the worst and the largest holdings, and those that pass a test."""

import re
from decimal import Decimal

from tieout.market.stats import Comparison
from tieout.planner.portfolio.measures import read_measures
from tieout.planner.portfolio.subjects import Asking
from tieout.planner.portfolio.terms import Term, Terms, use
from tieout.planner.request import Ask, Order, Own, Request, Test, When
from tieout.plans.plan import Quantity

_RISKS = ("volatility", "max_drawdown", "sharpe", "beta", "correlation")
_LOWEST_FIRST = ("worst", "worsts", "min", "calm")
_LOSSES = ("loss", "down")
_FROM = re.compile(r"\b(?:from|off|below|under|above|to) (?:its|their|the) [\w -]*$")
_TURNED: dict[Comparison, Comparison] = {">": "<", ">=": "<=", "<": ">", "<=": ">="}
_SIDES = {"losers": "loss", "winners": "up"}
_OF_THE_LARGEST = re.compile(
    r"(?i)\b(?:of|on|from) my (?:\w+ )?(?:top|biggest|largest|smallest)\b(?: \w+)? (?:holding|position|stock)"
    r"|\band (?:how much|what)\b.*\b(?:its?|them|their)\b"
)
_ADD_UP = ("cost_basis", "gain", "dividends")
_SUMS = {"unrealised_return": "unrealised_gain", "twr": "gain"}
_ZERO = Quantity(value=Decimal(0), unit="fraction")


def read_ranking(asking: Asking, request: Request, own: Own) -> bool:
    """False if the question picks no holdings."""
    terms = asking.terms
    _measure_from_extremes(terms)
    own.total = None
    of_members = terms.has("holdings", "holding", "which", "each")
    of_members &= not terms.has("name") or bool(request.against and not request.subjects and own.topic == "figures")
    if of_members and (risks := terms.all(*(f"measure:{each}" for each in _RISKS))) and _singles_out(terms):
        for term in risks:
            term.kind = "field"
    if _read_losses(asking, request, own) or _read_average(asking, request, own):
        return True
    for term in terms.all("order") if len(terms.all("order")) == 1 and not terms.has("number", "rank") else ():
        term.kind = _SIDES.get(terms.said(term).lower(), term.kind)  # "my losers" are those at a loss, and no others
        terms.add([("which", "")] * (not term.is_a("order")), term.start, term.start, term.clause)
    orders = terms.all("order")
    if terms.has("measure:max_drawdown") and not of_members:
        use(*orders)  # "my worst drawdown"
        return False
    if terms.has("by:sector", "by:currency", "by:account"):
        use(*orders, *terms.all("rank"))  # all the groups are shown, in order
        return False
    bounds = [term for term in terms.all("fraction", "number", "sum") if term.value.comparison]
    is_any = terms.language == "ko" and terms.has("holding") and terms.has("loss") and not terms.has("how_much", "name")
    picks = (is_any or terms.has("which", "how_many", "inside")) and terms.has("up", *_LOSSES)
    picks &= not terms.has("why", "drivers")
    if bounds or (picks and not orders):
        _read_test(asking, request, own, bounds[0] if bounds else None)
        if terms.has("how_much") and terms.language == "en" and own.measures:  # "how much are my losers down?"
            own.total = _SUMS.get(own.measures[0], own.measures[0])
        return True
    is_resized = own.topic in ("ranking", "fields") and terms.has("number") and not terms.has("measure", "field")
    is_resized |= (
        own.topic == "ranking" and terms.has("measure", "return") and not terms.has("my", "me", "how_much", "name")
    )
    if not (orders or terms.has("rank") or is_resized):
        return False
    if _OF_THE_LARGEST.search(terms.text) and len(asked := terms.all("measure")) == 1 and asked[0].value in _ADD_UP:
        own.total = use(*asked)[0].value  # "the cost of my top five" does not rank them by cost
        terms.row.remove(asked[0])
    _read_order(asking, request, own, use(*orders))
    return True


def _read_losses(asking: Asking, request: Request, own: Own) -> bool:
    """ "Which losses could I harvest?"."""
    terms = asking.terms
    if not terms.take("harvest"):
        return False
    terms.take("order", "measure:taxes", "unrealised", "sell", "measure:gain", *_LOSSES)
    test = Test(comparison="<", value=_ZERO)
    own.measures, request.conditions = ["unrealised_return"], [[Ask(field="unrealised_return", test=test)]]
    request.orders, request.asks, request.limit = [], [], None
    asking.assumptions.append("I do not work out tax. Each holding counts as a whole, and not lot by lot.")
    return True


def _read_average(asking: Asking, request: Request, own: Own) -> bool:
    """ "Which of them are below their 200-day average?"."""
    terms = asking.terms
    length = request.periods[0].period if len(request.periods) == 1 and request.dated else None
    if not (length and length.kind == "trailing" and length.grain in ("day", "session")):
        return False
    if len(terms.all("above", "below")) != 1 or not terms.take("moving_average"):
        return False
    test = Test(comparison=">" if terms.take("above", "below")[0].is_a("above") else "<", value=_ZERO)
    request.periods = [When(period=length.model_copy(update={"grain": "session"}))]
    own.measures, request.conditions = [], [[Ask(field="from_average", test=test)]]
    request.orders, request.asks, request.limit = [], [], None
    request.operations = ["count"] if terms.has("how_many") else []
    return True


def _measure_from_extremes(terms: Terms) -> None:
    """ "Furthest from its high" ranks the distance, which is below zero, and not the high."""
    for term in terms.all("field:high", "field:low"):
        if _FROM.search(terms.text[: term.start].lower()):
            term.value = f"from_{term.value}"
            terms.take("below", "above", *_LOSSES, "up")


def _singles_out(terms: Terms) -> bool:
    return terms.has("order", "each", "which", "rank", "by:holding")


def _read_order(asking: Asking, request: Request, own: Own, orders: list[Term]) -> None:
    terms = asking.terms
    if [each.value for each in orders] == ["max"] and (degree := terms.take("more", "less")):  # 가장 손실이 작은
        orders[0].value = "max" if degree[0].is_a("more") else "min"
    said = {term.value for term in orders}
    for term in terms.all("paid") if any(not when.period.is_point for when in request.periods) else ():
        term.kind = "loss" if terms.said(term).lower() == "cost me" else term.kind  # "which cost me most this week?"
    is_a_loss = terms.has(*_LOSSES) or (terms.has("drivers") and not terms.has("up", "measure:gain", "return"))
    is_a_loss = terms.has("field:from_high") or (is_a_loss and not terms.has("field:from_low"))
    if fields := terms.values("field") or ["volatility"] * bool(said & {"risky", "calm"} or terms.take("risk")):
        request.asks, own.measures = [Ask(field=each) for each in fields], []
    elif measure := _ranked_by(asking, request, said):
        request.asks, own.measures = [], [measure]
    qualifies = bool(said - {"max", "min"})  # "top 3 best" has one order
    found: list[Order] = [
        "ascending" if (each.value in _LOWEST_FIRST) != (is_a_loss and each.value in ("max", "min")) else "descending"
        for each in orders
        if not (qualifies and each.value in ("max", "min"))
    ]
    request.orders, request.conditions = list(dict.fromkeys(found)) or request.orders or ["descending"], []
    counts = [term for term in terms.all("number") if term.value.number % 1 == 0 and term.value.number > 0]
    is_plural = bool(terms.take("rank") or said & {"bests", "worsts"})
    is_plural |= terms.language == "en" and any(
        terms.before(each, "order", over=("doing",)) for each in terms.all("holdings")
    )
    if counts:
        request.limit = int(use(counts[0])[0].value.number)
    elif is_plural or terms.has("my", "me", "which", "holding") or not asking.earlier or not asking.earlier.orders:
        request.limit = None if is_plural else 1
    terms.take("each", "by:holding", "drivers", "contributed")


def _ranked_by(asking: Asking, request: Request, said: set[str]) -> str | None:
    """None where a follow-up only turns the order round."""
    terms = asking.terms
    by_return = "twr" if request.periods else "unrealised_return"
    is_a_move = terms.has("up", "down", "doing", "return") and not terms.has("measure", "realised", "unrealised")
    measures = read_measures(terms, of_a_holding=False, is_dated=bool(request.periods))
    if terms.has("contributed", "drivers"):
        return "gain"
    if not measures and terms.has("received"):  # "which pays me the most?"
        return "dividends"
    if is_a_move or (measures[:1] == ["gain"] and terms.take("percent")):
        return by_return
    if measures:
        return by_return if len(measures) > 1 and terms.has("did") else measures[0]
    if asking.earlier and asking.earlier.orders and (not said or _is_alike(said, request)):
        return None
    return "value" if said <= {"max", "min"} else by_return


def _is_alike(said: set[str], earlier: Request) -> bool:
    """ "And the worst?" follows the best, and "and the smallest?" the largest."""
    by_size = earlier.own is not None and earlier.own.measures in (["value"], ["weight"])
    return said <= {"max", "min"} if by_size else not said <= {"max", "min"} or bool(earlier.asks)


def _read_test(asking: Asking, request: Request, own: Own, bound: Term | None) -> None:
    terms = asking.terms
    is_a_loss, value = terms.has(*_LOSSES), asking.quantity(bound) if bound else _ZERO
    comparison: Comparison = bound.value.comparison if bound else ">"
    request.orders, request.asks, request.limit = [], [], None
    if fields := terms.all("field")[:1]:
        field, own.measures = use(*fields)[0].value, []
        if field == "from_high" and value.value > 0:  # "more than 10% below its high"
            value, comparison = value.model_copy(update={"value": -value.value}), _TURNED.get(comparison, comparison)
    else:
        is_of_size = not terms.has("up", *_LOSSES, "return", "measure:gain", "unrealised")
        terms.take("up", *_LOSSES, "return", "measure:gain", "unrealised", "measure:weight", "measure:value")
        in_money = value.unit == "money"
        if is_of_size:
            field = "value" if in_money else "weight"
        elif request.periods:
            field = "gain" if in_money else "twr"
        else:
            field = "unrealised_gain" if in_money else "unrealised_return"
        own.measures = [field]
        if is_a_loss and value.value >= 0:  # "down more than 10%" is below -10%
            value = value.model_copy(update={"value": -value.value + 0})
            comparison = _TURNED.get(comparison, comparison)
    request.conditions = [[Ask(field=field, test=Test(comparison=comparison, value=value))]]
    request.operations = ["count"] if terms.has("how_many") else []
