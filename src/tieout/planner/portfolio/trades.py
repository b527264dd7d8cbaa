"""A trade that the user only supposes, in something that they hold: "if I sold half", "if I buy 20 more"."""

import re
from decimal import Decimal

from tieout.planner.portfolio.measures import read_method
from tieout.planner.portfolio.subjects import Asking, symbols
from tieout.planner.portfolio.terms import Term, Terms, use
from tieout.planner.request import IncompleteError, Lot, Own, Request
from tieout.plans.plan import Quantity
from tieout.values.periods import NOW

_PORTIONS = {"sell:half": Decimal("0.5"), "portion:quarter": Decimal("0.25")}
_BUYS = ("buy", "adding", "measure:net_deposits")
_ADDS_TO_IT = ("more", "adding", "measure:average_cost", "measure:weight", "measure:cost_basis")
_OF_SOMETHING_ELSE = ("every", "rebalance", "target", "backtest", "kept", "not", "instead_of", "term", "field", "own")
_OF_A_SALE = ("measure:gain", "measure:value", "measure:cash", "realised", "loss", "either")
_OF_A_PURCHASE = ("measure:average_cost", "measure:cost_basis", "mean", "more", "up", "down")
_LEADS = {"measure:weight": "weight", "part_of": "weight", "percent": "weight", "received": "proceeds"}
_REACHES = re.compile("(?:까지|으로|이)? ?(?:가|되|찍으|오르|올라가|떨어지|내려가|빠지)면")
_HITS = re.compile(r"(?i)\bif \w+ (?:hits|reaches|(?:goes|gets|drops|falls|rises) to) $")
_AT_THE_CLOSE = "This is at the last close, with no fees or tax."
_AT_THE_PRICE = "This is with no fees or tax."
_FROM_CASH = "The purchase is paid from the cash in your portfolio, and any shortfall with new money."


def _amounts(terms: Terms) -> tuple[list[Term], list[Term]]:
    """The trade's sizes, and its prices."""
    found = [term for term in terms.row if term.is_a("number", "sum", "fraction", *_PORTIONS)]
    prices = [term for term in found if terms.text[: term.start].lower().rstrip().endswith((" at", "@"))]
    return [term for term in found if term not in prices], prices


def asks_at_a_price(terms: Terms) -> bool:
    """ "If it goes to 300,000 won, what is my gain?" is a sale of it all at that price."""
    sums = [term for term in terms.row if term.is_a("number", "sum", "fraction")]
    if len(sums) != 1 or sums[0].is_a("fraction") or terms.has("period", "shares", *_BUYS, *_OF_SOMETHING_ELSE):
        return False
    is_reached = _REACHES.match(terms.text, sums[0].end) or terms.text[: sums[0].start].endswith(("涨到", "跌到"))
    if _HITS.search(terms.text[: sums[0].start]) and terms.has("my", "me") and not terms.has("portfolio", "sell"):
        return terms.has("measure:gain", "measure:value")  # a loss may be from the cost or from today
    return bool(is_reached) and terms.has("measure:gain", "loss", "either")


def is_a_swap(terms: Terms) -> bool:
    return (
        terms.has("if")
        and terms.has("sell")
        and terms.has(*_BUYS, "switch")
        and len(terms.all("name")) == 2
        and not terms.has("period", "all", "instead_of")
    )


def is_supposed(terms: Terms, *, follows_one: bool) -> bool:
    """One size and one side, now. A purchase must add to the holding: "what would 20 shares cost?" does not."""
    sizes, prices = _amounts(terms)
    is_now = all(term.value.when.period == NOW for term in terms.all("period"))
    if terms.language != "en" or len(sizes) != 1 or len(prices) > 1 or not is_now or terms.has(*_OF_SOMETHING_ELSE):
        return False
    if not terms.has("sell", *_BUYS):
        return follows_one and not terms.has("up", "down", "slump", "name")  # "make it 50"
    if terms.has("sell") == terms.has(*_BUYS) or not (terms.has("if") or follows_one):
        return False
    is_past = any(
        terms.said(term).lower() in ("had i", "would have", "would've", "i'd have") for term in terms.all("if")
    )
    return not is_past and (terms.has("sell", *_ADDS_TO_IT) or follows_one)


def read_trade(asking: Asking) -> Request:
    terms, earlier = asking.terms, asking.earlier
    (symbol,) = symbols(terms.all("name")) or (earlier.subjects if earlier else [])
    if asks_at_a_price(terms):
        (level,) = terms.take("number", "sum")
        lot = Lot(
            symbol=symbol, amount=Quantity(value=Decimal(1), unit="fraction"), price=asking.quantity(level, symbol)
        )
        terms.take("if", "sell", "all", "up", "down", *_OF_A_SALE)
        verb = _HITS.search(terms.text[: level.start])
        use(*(term for term in terms.row if verb and verb.start() <= term.start < level.start))
        asking.assumptions.append(_AT_THE_PRICE)
        own = Own(topic="trade", accounts=terms.values("account"), trade=lot)
        own.measures = ["proceeds"] * bool(verb and terms.has("measure:value"))
        return Request(kind="portfolio", subjects=[symbol], selling=True, own=own)
    (size,), prices = _amounts(terms)
    before = earlier.own.trade if earlier and earlier.own else None
    selling = terms.has("sell") or bool(earlier and earlier.selling and not terms.has(*_BUYS))
    price = asking.quantity(prices[0], symbol) if prices else before.price if before and not terms.has("if") else None
    amount = _size(asking, size, symbol)
    if (
        amount.value <= 0
        or (price and price.value <= 0)
        or (selling and amount.unit == "fraction" and amount.value > 1)
    ):
        raise IncompleteError("How many shares would that be?")
    own = Own(topic="trade", accounts=terms.values("account"), trade=Lot(symbol=symbol, amount=amount, price=price))
    own.method = read_method(terms, None) if selling else None
    own.measures = [measure for kind, measure in _LEADS.items() if terms.take(kind)][:1]
    terms.take("if", "sell", "shares", "period", "instead", *_BUYS, *(_OF_A_SALE if selling else _OF_A_PURCHASE))
    use(*(term for term in terms.all("unread") if terms.said(term).lower() == "new"))
    use(*(term for term in terms.all("measure:gain") if terms.said(term).lower() == "make" and before))
    asking.assumptions += [_AT_THE_PRICE if price else _AT_THE_CLOSE, *[_FROM_CASH] * (not selling)]
    return Request(kind="portfolio", subjects=[symbol], selling=selling, own=own)


def _size(asking: Asking, size: Term, symbol: str) -> Quantity:
    use(size)
    if size.is_a(*_PORTIONS):
        return Quantity(value=_PORTIONS[f"{size.kind}:{size.value}"], unit="fraction")
    return Quantity(value=size.value.number, unit="shares") if size.is_a("number") else asking.quantity(size, symbol)
