"""Questions about sums of money: what-ifs, what a budget buys, what a goal needed, and conversions."""

from decimal import Decimal

from tieout.planner.request import IncompleteError, Lot, Request, When
from tieout.planner.requests.fund_fees import read_fund_fees
from tieout.planner.requests.holdings import read_holding
from tieout.planner.requests.lots import (
    ADDS,
    SHARES_A_LOT,
    count_as_shares,
    edit_lots,
    read_lots,
    read_part_sold,
    read_size,
    size_spans,
)
from tieout.planner.requests.outputs import read_outputs
from tieout.planner.requests.reading import AMOUNTS, Reading, following, use
from tieout.planner.requests.terms import read_terms
from tieout.planner.requests.timing import TODAY
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity
from tieout.values.periods import NOW, Period

_NEED_NO_COST = frozenset({"worth", "paid", "income", "weight", "fees"})


def read_what_if(reading: Reading) -> Request:
    if reading.cues("fund_fees"):
        return read_fund_fees(reading)
    if reading.cues("fund_group") and not reading.group("instrument"):
        raise IncompleteError("Which stock or fund was it?")
    earlier = reading.earlier
    request = edit_lots(reading, earlier) if earlier and _changes_lots(reading, earlier) else _new_lots(reading)
    read_terms(reading, request)
    if request.kind != "what_if":  # a follow-up to a budget
        if request.kind == "afford" and reading.take("left"):
            request.outputs = ["shares", "left"]
        return request
    read_part_sold(reading, request)
    _whole_shares(reading, request)
    if len(request.lots) == 1 and request.lots[0].in_shares:
        reading.take("need")  # "how much do I need to buy 10 shares?"
    request.outputs = read_outputs(reading, request) or request.outputs
    if request.apart and reading.take("more", "less", "best", "worst", "difference") and len(request.lots) == 2:
        _compare_lots(reading, request)
    if len(request.lots) == 1 and (loose := _comparison(reading)) and not request.sold:
        raise IncompleteError(f'I cannot tell what "{reading.quote(loose)}" sets this against. Ask for each figure.')
    if not any(lot.has_cost for lot in request.lots):
        if request.sold and reading.cues("sell") and reading.says_now():
            return _had_they_been_kept(reading, request)
        if _asks_about_today(reading, request):
            request.change_lots(bought=When(period=NOW, side="before"))
    _complete(reading, request)
    return request


def _changes_lots(reading: Reading, earlier: Request) -> bool:
    """A follow-up starts afresh only if it has both an amount and an instrument, and adds to nothing."""
    if not earlier.lots:
        return False
    if all(lot.in_shares for lot in earlier.lots):
        count_as_shares(reading.group("number", role="amount"))  # "and 110 of Verizon"
    reading.edit |= bool(
        reading.says(*ADDS) or reading.cues("add") or reading.scan.text.word(0) == "add"
    ) and not reading.says("what", "if")
    return reading.edit or not (size_spans(reading) and reading.group("instrument"))


def _new_lots(reading: Reading) -> Request:
    """After "how did it do in 2023?", "what would $1,000 have made?" has the same instrument and period."""
    request, earlier, bought = Request(kind="what_if"), reading.earlier, None
    carried = earlier.subjects if earlier and not reading.group("instrument") else []
    if earlier and carried and earlier.periods and earlier.periods[0] != TODAY and not reading.dated():
        window = earlier.periods[0].period.window(reading.as_of)
        bought = When(period=Period.on(window.base or window.last))
        if window.base and window.last < reading.as_of and not reading.says("now", "today"):
            request.sold = When(period=Period.on(window.last))
    request.lots = read_lots(reading, request, carried, bought)
    return request


def _whole_shares(reading: Reading, request: Request) -> None:
    said = any(
        reading.said(cue) != "whole" or "shares" in (reading.word_after(cue, 2), reading.word_after(cue, 3))
        for cue in reading.cues("whole")
    )
    if said and any(lot.amount and not lot.in_shares for lot in request.lots):
        if request.fees or any(lot.every for lot in request.lots):
            raise IncompleteError("I can keep to whole shares only for a single purchase with no fee.")
        request.lot_size = 1
        reading.assumptions.append("Only whole shares are bought, and the cash left over is not counted.")


def _compare_lots(reading: Reading, request: Request) -> None:
    """In "how much more would I have with B?" it is B less A, whichever came first."""
    asked = [span for span in reading.scan.spans if span.group == "instrument"][2:]
    if asked and asked[0].value.symbols[0] == request.lots[1].symbol and reading.word_before(asked[0]) != "than":
        request.lots.reverse()
    behind = reading.cues("less", "worst") and not reading.cues("more", "best")
    request.operations = ["shortfall" if behind else "difference"]


def _comparison(reading: Reading) -> Span | None:
    """A word that sets the holding against another outcome: "how much more than", "compared with holding"."""
    asking = reading.cues("how_much", "how_many")
    gaps = [gap for cue in asking for gap in following(cue, reading.cues("more", "less"), 2)]
    if reading.says("paid", "pay", "put", "invested", "cost") or reading.cues("break_even"):
        return None  # against the cost, it is the gain
    return next(iter(gaps + (reading.cues("versus") if reading.cues("sell") else [])), None)


def _had_they_been_kept(reading: Reading, request: Request) -> Request:
    """In "I sold them in April. What would they be worth today?", they are held from the sale on."""
    request.change_lots(bought=request.sold)
    request.sold = None
    request.outputs = ["gain", "worth"] if reading.cues("more", "less") else ["worth", "gain"]
    return request


def _asks_about_today(reading: Reading, request: Request) -> bool:
    """It is "how much did I make today?", which counts from the close before."""
    today = any(span.value.note == "today" for span in reading.group("period"))
    return today and not reading.cues("buy") and not request.shock and bool({"gain", "percent"} & set(request.outputs))


def _complete(reading: Reading, request: Request) -> None:
    """Assume what can safely be assumed, and ask for the rest."""
    lots = request.lots
    if any(lot.amount and lot.amount.unit == "number" and lot.amount.value < 1000 for lot in lots):
        reading.assumptions.append("The amount is read as money, not as a number of shares.")
    if reading.take("short"):
        request.short = True
        request.outputs = [name for name in request.outputs if name in ("gain", "percent")] or ["gain"]
        reading.assumptions.append("Borrowing costs and dividends owed on the short are left out.")
    homes = [reading.directory[lot.symbol].home_currency for lot in lots]
    if len(set(homes)) > 1 and not request.currency and not any(lot.amount and lot.amount.currency for lot in lots):
        reading.assumptions.append(f"The holdings are valued in {homes[0]}, so exchange rates count.")
    costed = all(lot.has_cost for lot in lots)
    if any(lot.amount is None for lot in lots):
        if not costed:
            raise IncompleteError("How much was invested, and when?")
        _without_an_amount(reading, request)
        return
    if not costed and not all(lot.in_shares for lot in lots):
        raise IncompleteError("When was the money invested?")
    if not request.outputs:
        reading.guessed = True
        asks_worth = reading.says("have", "be", "total", "now", "today") and not reading.says("doing")
        request.outputs = (
            ["worth"] if asks_worth or reading.cues("sell") or not costed else ["worth", "gain", "percent"]
        )
    if not costed and not request.shock and not set(request.outputs) <= _NEED_NO_COST:
        raise IncompleteError("When were the shares bought, or at what price?")
    only_held = all(lot.in_shares and not lot.price for lot in lots) and not reading.cues("buy", "sell")
    in_the_past = reading.says("was", "were") or not reading.says_now()
    if request.outputs == ["worth"] and only_held and in_the_past and not request.sold:
        request.sold = lots[0].bought  # "what were 40 shares worth on that day"
        request.change_lots(bought=None)


def _without_an_amount(reading: Reading, request: Request) -> None:
    """A percentage is the same for any amount."""
    if set(request.outputs) & {"income", "paid", "shares", "fees"}:
        raise IncompleteError("How many shares, or how much money, was it?")
    breaks_even = request.outputs == ["break_even"]
    is_split = len(request.lots) > 1 and request.lots[0].weight  # the parts are of money, not of shares
    in_shares = (breaks_even or request.lots[0].price) and not is_split
    request.change_lots(amount=Quantity(value=Decimal(1), unit="shares" if in_shares else "number"))
    if not breaks_even and "weight" not in request.outputs:
        reading.assumptions.append("No amount was named, so only the percentage is given.")
        request.outputs = ["annualised"] if "annualised" in request.outputs else ["percent"]


def read_budget(reading: Reading) -> Request:
    """What a budget buys (`afford`), or what had to be invested to reach a sum (`required`)."""
    earlier = reading.earlier or Request()
    symbols = reading.symbols() or earlier.subjects or [lot.symbol for lot in earlier.lots]
    amounts = reading.group(*AMOUNTS, role="target") + reading.group(*AMOUNTS, role="amount")
    each = len(symbols) > 1 and reading.intent == "afford" and any(reading.word_after(s) == "each" for s in amounts)
    if not amounts or (len(symbols) != 1 and not each):
        raise IncompleteError("For which one stock or fund, and what sum?")
    bought, sold = read_holding(reading, next((s for s in reading.group("period") if s.name != "now"), None), None)
    prices = reading.group("money", "number", role="price")
    price = reading.quantity(prices[0], symbols[0]) if prices and not each else None
    lots = [Lot(symbol=symbol, bought=bought, price=price) for symbol in symbols]
    amount = read_size(reading, amounts[0], symbols[0])
    request = Request(kind="afford" if reading.intent == "afford" else "required", lots=lots, sold=sold, amount=amount)
    read_terms(reading, request)
    use(reading.fields("close", "shares_outstanding") + reading.cues("max"))  # "share count"
    if request.kind == "required":
        if bought is None:
            raise IncompleteError("When would the money have been invested?")
        request.outputs = ["gain" if reading.says("profit", "gain") else "worth"]
        return request
    request.change_lots(bought=bought or request.sold)
    sizes = use(reading.group("number", role="lot"))
    if reading.says("lots") or sizes:
        request.lot_size = int(sizes[0].value.number) if sizes else SHARES_A_LOT
    elif not reading.cues("fractional") or reading.cues("whole") or reading.take("not", "without"):
        request.lot_size = 1
    request.selling = bool(reading.cues("sell"))
    reading.take("min")
    request.outputs = ["shares", "left"] if reading.take("left") or reading.says("left", "change") else ["shares"]
    return request


def read_conversion(reading: Reading) -> Request:
    earlier = reading.earlier if reading.earlier and reading.earlier.kind == "convert" else Request()
    given = next((span for span in reading.scan.spans if span.group == "money"), None)
    wanted = [cue.value for cue in reading.take("currency") if not given or cue.value != given.value.currency]
    amount = reading.quantity(given) if given else earlier.amount
    if amount and not given and (bare := use([span for span in reading.scan.spans if span.group == "number"][:1])):
        amount = amount.model_copy(update={"value": bare[0].value.number})  # "what about 45 million?"
    currency = wanted[0] if wanted else earlier.currency
    if amount is None or currency is None:
        raise IncompleteError("Which amount, in which currency, should I convert, and to which?")
    use(reading.fields("close") + [span for span in reading.group("instrument") if span.name == "series"])
    periods = [reading.when(span) for span in [span for span in reading.scan.spans if span.group == "period"][:1]]
    use([span for span in reading.scan.spans if span.group == "period" and span.value.note == "again"])
    return Request(kind="convert", amount=amount, currency=currency, periods=periods or earlier.periods)
