"""The trades that would bring the portfolio to some weights: those in the question, equal ones, or those kept."""

from tieout.planner.portfolio.referents import points_at_one
from tieout.planner.portfolio.subjects import Asking, symbols
from tieout.planner.portfolio.terms import use
from tieout.planner.portfolio.whose import asks_for_a_weight
from tieout.planner.request import IncompleteError, Own, Request
from tieout.values.periods import NOW


def read_rebalancing(asking: Asking, request: Request) -> Request:
    terms, own = asking.terms, request.own or Own(topic="rebalance")
    names = terms.all("name")
    parts = terms.all("fraction")
    meant = asking.earlier.subjects if asking.earlier and points_at_one(terms) else []
    is_of_one = len(names) == len(parts) == 1 and 0 <= parts[0].value.number < 1 and not parts[0].value.comparison
    # "Trim it to 20%" leaves the others alone.
    if is_of_one and (terms.text[: parts[0].start].endswith(" to ") or asks_for_a_weight(terms)):
        request.subjects, own.weights, own.equal = symbols(names), [asking.quantity(parts[0])], False
    elif not names and len(parts) == len(meant) == 1 and 0 <= parts[0].value.number < 1 and terms.has("target"):
        request.subjects, own.weights, own.equal = meant, [asking.quantity(parts[0])], False  # "get it down to 10%"
    elif weights := asking.weights(len(names)):
        request.subjects, own.weights, own.equal = symbols(names), weights, False
    elif terms.take("equal"):
        request.subjects, own.weights, own.equal = symbols(names), [], True
    elif names:
        raise IncompleteError("Give each instrument a weight, so that they add up to 100%.")
    if sums := terms.all("sum") if terms.has("adding", "buy", "measure:net_deposits") else []:
        request.amount = asking.quantity(sums[0])
        terms.take("adding", "measure:net_deposits", "if")
    own.accounts = terms.values("account") or own.accounts
    request.own, request.currency = own, terms.one("currency") or request.currency
    terms.take("rebalance", "target", "trades", "measure:weight", "buy", "sell", "shares", "each", "versus", "strategy")
    use(*(term for term in terms.all("period") if term.value.when.period == NOW))  # "today"
    use(*terms.all("if"), *(term for term in terms.all("measure:gain") if terms.said(term).lower() == "make"))
    terms.take("advice" if terms.has("which", "how", "how_much", "how_many") else "")  # "which trades must I make?"
    return request
