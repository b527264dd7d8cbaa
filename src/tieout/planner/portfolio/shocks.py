"""What a supposed move in a holding, a sector or the market would do to the portfolio: "if tech falls 15%"."""

from tieout.planner.portfolio.subjects import Asking, held_among, symbols
from tieout.planner.portfolio.terms import Terms, use
from tieout.planner.request import IncompleteError, Own, Request
from tieout.planner.spans.periods import Timing

_FALLS = ("down", "loss", "slump")
_STATES_ITS_OWN = ("sum", "number", "buy", "sell", "field", "trade_day", "rebalance", "target", "backtest", "every")
_ONLY_DIRECTLY = "Only what you hold directly moves, and not what your funds hold."
_BY_BETA = "This is an estimate from your portfolio's beta over the past year, and a real move may differ."


def is_a_shock(terms: Terms) -> bool:
    sizes = [term for term in terms.row if term.is_a("fraction")]
    if len(sizes) != 1 or sizes[0].value.comparison or not terms.has("if") or terms.has(*_STATES_ITS_OWN):
        return False
    return bool(terms.beside(sizes[0], *_FALLS, "up", "measure:gain", over=("market", "name", "sector", "adding")))


def read_shock(asking: Asking) -> Request:
    terms, earlier = asking.terms, asking.earlier
    size = terms.all("fraction")[0]
    move = terms.beside(size, *_FALLS, "up", "measure:gain", over=("market", "name", "sector", "adding"))
    own, shock = Own(topic="shock", accounts=terms.values("account")), asking.quantity(size)
    request = Request(kind="portfolio", own=own, subjects=symbols(terms.all("name")))
    request.shock = shock.model_copy(update={"value": -abs(shock.value)}) if move and move.is_a(*_FALLS) else shock
    if request.shock.value < -1:
        raise IncompleteError("A price cannot fall by more than 100%.")
    named = asking.directory.many(request.subjects)
    if len(named) == 1 and (named[0].kind in ("index", "etf") and not terms.has("holding", "shares")):
        request.against, request.subjects = named[0].symbol, []
    elif not named and (sector := terms.one("sector")):
        own.by, own.part = "sector", sector
    elif not named and terms.has("market"):
        request.against = asking.market()
    elif not named and earlier:
        request.subjects = earlier.subjects
    request.subjects = held_among(asking, request.subjects)
    if request.against or request.subjects or own.part:
        asking.assumptions.append(_BY_BETA if request.against else _ONLY_DIRECTLY)
    terms.take("if", "up", "measure:gain", "measure:value", "measure:change", "drivers", "adding", "market", *_FALLS)
    terms.take("earnings", "unread:after", "by:sector", "shares", "percent", "in_money", "each")
    use(*(term for term in terms.all("period") if term.value.when.period.is_point and _is_ahead(asking, term.value)))
    return request


def _is_ahead(asking: Asking, timing: Timing) -> bool:
    return (timing.when.period.start or asking.as_of) >= asking.as_of
