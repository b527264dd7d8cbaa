"""The terms of a what-if: the sale, the fees, the dividends and the currency."""

import re

from tieout.planner.request import Fee, FeeSide, IncompleteError, Request, When
from tieout.planner.requests.fund_fees import NO_REDEMPTION_FEE
from tieout.planner.requests.reading import AMOUNTS, Reading, unused, use
from tieout.planner.spans.text import Span
from tieout.values.formats import show
from tieout.values.periods import Period

_SIDES = {
    "purchase": "on each purchase",
    "sale": "once, on the sale",
    "both": "on each purchase, and on the sale",
    "gain": "on the gain, if there is one",
}
_OF_EXCHANGE = re.compile("currenc|fx|exchange")
_OR_A_LUMP_SUM = re.compile(r"\b(?:versus|vs|against|than|or|compared? (?:to|with)) (?:a |one )?lump sum\b")
_IN_GRAND = ("USD", "CAD", "AUD", "GBP", "EUR")


def read_terms(reading: Reading, request: Request) -> None:
    symbol = request.lots[0].symbol
    _sale_day(reading, request)
    if sales := reading.group("money", "number", role="sale"):
        request.sale_price = reading.quantity(sales[0], symbol)
    request.fees = _fees(reading, symbol, _usual_side(reading, request)) or request.fees
    _listed_fee(reading, request)
    if [bool(lot.every) and not lot.in_shares for lot in request.lots] == [True]:
        words = " ".join(token.word for token in reading.scan.text.tokens)
        request.lump_sum |= bool(reading.take("lump_sum") or _OR_A_LUMP_SUM.search(words))
    if shocks := reading.group("percent", role="shock"):
        reading.take("will")  # it is supposed, not forecast
        size, falls = reading.quantity(shocks[0]), reading.near(shocks[0], "down", within=4)
        request.shock = size.model_copy(update={"value": -abs(size.value)}) if falls else size
    if reading.take("no_dividends"):
        request.dividends = False
    elif reading.take("with_dividends", "reinvested"):
        request.dividends = True
    if wanted := reading.take("currency"):
        request.currency, request.also_in = wanted[-1].value, second_currency(reading)
    _check_currency(reading, request)
    if reading.take("chart"):
        request.chart = "any"
    use([s for s in reading.fields("adjusted_close") if reading.word_before(s) == "split"])  # the usual close
    use(reading.group("number", "ordinal", role="count") + reading.cues("grain_day"))


def _listed_fee(reading: Reading, request: Request) -> None:
    """ "After the purchase fee", with no rate, is a fund's own. Its redemption fee depends on the time held."""
    funds = all(
        reading.directory[lot.symbol].kind == "fund" and not (lot.in_shares or lot.price) for lot in request.lots
    )
    said = unused(reading.cues("fee") + reading.fields("purchase_fee", "charged_purchase_fee"))
    if said and funds and not request.fees and request.kind in ("what_if", "afford"):
        use(said + reading.cues("after"))
        request.listed_fee = True
    if request.listed_fee and (request.fees or not funds):
        request.listed_fee = False
    elif request.listed_fee:
        reading.assumptions.append("The sum invested is the amount ÷ (1 + the purchase fee). No other fee is taken.")
    elif not request.fees and any(reading.directory[lot.symbol].kind == "fund" for lot in request.lots):
        reading.assumptions += [NO_REDEMPTION_FEE] * bool(reading.cues("sell"))


def _check_currency(reading: Reading, request: Request) -> None:
    """A plain number is money in the instrument's currency, unless the question gives a reason to doubt that."""
    homes = list(dict.fromkeys(reading.directory[lot.symbol].home_currency for lot in request.lots))
    ignored = any(_OF_EXCHANGE.search(reading.said(cue)) for cue in reading.cues("no_fees"))
    if len(homes) > 1 and ignored and not request.apart:
        raise IncompleteError("Holdings in different currencies add up only at an exchange rate. Ask for each alone.")
    amounts = [each for each in (request.amount, *(lot.amount for lot in request.lots)) if each]
    sizes = reading.group("number", role="amount") + reading.group("number", role="target")
    if not (sizes and any(each.unit == "number" for each in amounts)):
        return
    named = [each.currency for each in amounts if each.currency] + [cue.value for cue in reading.cues("currency")]
    is_slang = any("grand" in reading.said(span) for span in sizes) and homes[0] not in _IN_GRAND
    if len({*homes, *named}) > 1 or is_slang:
        raise IncompleteError("In which currency is that amount? Ask again with it, as in $5,000.")
    if homes != ["USD"] and not named and reading.quote(sizes[0]).isascii():
        reading.assumptions.append(f"The amount is read as {homes[0]}.")


def second_currency(reading: Reading) -> str | None:
    """The first of the two in "in won and in dollars"."""
    match reading.cues("currency")[-2:]:
        case [first, last] if (
            first.value != last.value and reading.joined(first, last) and reading.distance(first, last) <= 4
        ):
            return str(first.value)
    return None


def _sale_day(reading: Reading, request: Request) -> None:
    periods, dated = reading.group("period"), reading.dated()
    use([span for span in periods if span not in dated])
    # A day that says again when the holding ended.
    again = [
        s
        for s in unused(periods)
        if s.name == "day" and request.sold == s.value.when.model_copy(update={"filed": None})
    ]
    ends = [span for span in use(reading.group("period", role="end") + again) if span.name != "now"]
    if ends:
        when = reading.when(ends[0])
        request.sold = when if when.period.is_point else When(period=Period.on(when.period.window(reading.as_of).last))
        for span in ends[1:]:
            span.used = span.value.when == when


def _usual_side(reading: Reading, request: Request) -> FeeSide:
    """A fee comes off the proceeds, unless purchases repeat or the question is about what something costs."""
    of_the_cost = reading.cues("average_cost", "paid") and not reading.cues("worth", "gain")
    repeats = any(lot.every for lot in request.lots)
    return (
        "sale" if request.kind == "what_if" and (reading.cues("sell") or not (of_the_cost or repeats)) else "purchase"
    )


def _fees(reading: Reading, symbol: str, usual: FeeSide) -> list[Fee]:
    fees = []
    for span in reading.group(*AMOUNTS, role="fee"):
        if unused(reading.near(span, "every", "grain_year", "annualised", within=4)):
            continue  # a running charge is not modelled, so it stays unused
        fees.append(Fee(on=_side(reading, span, usual), size=reading.quantity(span, symbol)))
    reading.assumptions += [f"{show(fee.size.value, fee.size.measures)} is charged {_SIDES[fee.on]}." for fee in fees]
    if fees:
        use(reading.cues("fee", "tax", "after", "difference") + reading.fields("purchase_fee", "redemption_fee"))
    return fees


def _side(reading: Reading, fee: Span, usual: FeeSide) -> FeeSide:
    nearby = {span.name for span in reading.scan.spans if reading.distance(fee, span) <= 5}
    trades = reading.near(fee, "buy", "sell", within=7)
    later = [span for span in trades if span.first > fee.first]
    after = reading.scan.text.lower[fee.end :]
    on_the_gain = re.match(r" (on|of) (the|my|any) (capital )?(gain|profit)", after)
    if on_the_gain or ("tax" in nearby and reading.says("gain", "gains", "profit")):
        return "gain"
    on_both = {span.name for span in later} == {"buy", "sell"} and len(reading.group(*AMOUNTS, role="fee")) == 1
    if reading.take("each_way") or on_both or re.match(r"( \w+){0,2} (each|both) of (the |my )?(two )?trades", after):
        return "both"
    each_time = re.match(r"( \w+){0,2} (each|every|per) (time|purchase|buy|deposit)", after)
    if each_time or "purchase_fee" in nearby or reading.says("upfront", "front"):
        return "purchase"
    if own := [span for span in later if reading.clause(span) == reading.clause(fee)]:  # "a 1% fee when I sell"
        return "purchase" if own[0].name == "buy" else "sale"
    return "purchase" if trades and not reading.cues("sell") else usual
