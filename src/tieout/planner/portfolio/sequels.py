"""Questions whose days are those of the one before: "the price when I bought", "did it beat the Nasdaq?"."""

from tieout.planner.portfolio.subjects import Asking, symbols
from tieout.planner.portfolio.terms import Terms, use
from tieout.planner.request import Ask, IncompleteError, Own, Request, When
from tieout.values.periods import Period

HARMLESS = ("me", "my", "it", "and", "or", "did", "how_much", "holding", "shares", "holdings", "doing", "return")
_OF_A_RETURN = frozenset({"total_return", "price_return", "annualised_return", "close"})


def asks_of_a_trade(terms: Terms) -> bool:
    is_stated = terms.has("sum", "number", "fraction", "period", "now", "if")
    return terms.has("trade_day") and terms.has("field") and not is_stated


def read_trade_day(asking: Asking) -> Request:
    terms, earlier = asking.terms, asking.earlier
    is_a_sale = "sold" in terms.values("trade_day")
    named = symbols(terms.all("name")) or list(earlier.subjects if earlier else ())
    asks = [Ask(field=each) for each in terms.values("field") or ["close"]]
    lots = [lot for lot in earlier.lots if not named or lot.symbol in named] if earlier else []
    if not lots and named and {*named} <= asking.owned and not is_a_sale and asks == [Ask(field="close")]:
        asking.assumptions.append("This is the average cost of the shares that you hold, over all your purchases.")
        return Request(kind="portfolio", subjects=named, own=Own(measures=["average_cost"]))
    days = {earlier.sold if earlier and is_a_sale else None if lot.every else lot.bought for lot in lots}
    when = days.pop() if len(days) == 1 else None
    if when is None or not when.period.is_point:
        raise IncompleteError("On which day was it sold?" if is_a_sale else "On which day was it bought?")
    return Request(subjects=list(dict.fromkeys(lot.symbol for lot in lots)), asks=asks, periods=[when], dated=True)


def read_way_back(asking: Asking) -> Request:
    terms, earlier = asking.terms, asking.earlier
    if not (
        named := symbols(terms.all("name"))
        or list(earlier.subjects or (earlier.own.among if earlier.own else ()) if earlier else ())
    ):
        raise IncompleteError("Which stock, fund or series do you mean?")
    follows_a_high = earlier and earlier.asks and not terms.has("field")
    if not (periods := asking.periods() or (earlier.periods if earlier and follows_a_high else [])):
        periods = [When(period=Period.trailing(1, "year"))]
        asking.assumptions.append("No period was named, so this covers the past year.")
    terms.take("field:high", "field:from_high", "need", "if", "up", "target", "trades", "percent", "received")
    terms.take("measure:gain", "measure:value")
    use(*(each for each in terms.all("unread") if terms.said(each).lower() == "recover"))
    # A holding that only the files named must stay in a plan that is private.
    measures = [
        "to_high",
        *["value"] * (bool(earlier and earlier.own and earlier.own.picked) and not terms.has("name")),
    ]
    return Request(kind="portfolio", subjects=named, periods=periods, own=Own(measures=measures))


def asks_who_won(terms: Terms, earlier: Request) -> bool:
    is_alone = len(terms.all("name", "market")) == 1 and not terms.has("my", "me", "portfolio", "unknown")
    is_set_against = any(terms.beside(cue, "name", "market") for cue in terms.all("beat", "lag"))
    is_its_subject = terms.language == "en" and not terms.has("it")
    return is_alone and is_set_against and not is_its_subject and bool(earlier.subjects or earlier.lots)


def read_contest(asking: Asking) -> Request:
    earlier = asking.earlier
    assert earlier
    rival, held = asking.benchmark() or asking.market(), [lot.symbol for lot in earlier.lots]
    if asking.directory[rival].kind == "stock" and not {ask.field for ask in earlier.asks} <= _OF_A_RETURN:
        raise IncompleteError("By which figure, and over what period, should I compare them?")
    if len(held) > 1 or any(lot.every or not lot.bought for lot in earlier.lots):
        raise IncompleteError("By which figure, and over what period, should I compare them?")
    periods = asking.periods() or _periods_of(earlier)
    if not periods:
        periods = [When(period=Period.trailing(1, "year"))]
        asking.assumptions.append("No period was named, so this covers the past year.")
    subjects = list(dict.fromkeys([*(held or earlier.subjects), rival]))
    asks = [Ask(field="total_return")]
    return Request(kind="select", subjects=subjects, asks=asks, periods=periods, orders=["descending"], limit=1)


def _periods_of(earlier: Request) -> list[When]:
    if not earlier.lots:
        return [when for when in earlier.periods[:1] if when.period.kind != "fiscal" and not when.period.is_point]
    return [held_for(earlier)]


def held_for(earlier: Request) -> When:
    """From a what-if's purchase to its sale, or until now."""
    bought, sold = earlier.lots[0].bought, earlier.sold
    assert bought
    if not bought.period.is_point or not bought.period.start:
        return bought
    end = (sold.period.end or sold.period.start) if sold else None
    return When(period=Period(kind="range", start=bought.period.start, end=end))
