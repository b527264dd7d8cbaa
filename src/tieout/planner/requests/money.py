"""Questions about sums of money: what-ifs, what a budget buys, what a goal needed, and conversions."""

from decimal import Decimal
from itertools import pairwise
from typing import Literal

from tieout.planner.request import Fee, Lot, Output, Request, When
from tieout.planner.requests.figure import MULTIPLES
from tieout.planner.requests.reading import AMOUNTS, IncompleteError, Reading, use
from tieout.planner.requests.timing import TODAY
from tieout.planner.spans.periods import first_day
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity
from tieout.values.periods import NOW, ONE_DAY, Grain, Period, shift

SHARES_A_LOT = 100
_ADVERBS: dict[str, Grain] = {
    "monthly": "month",
    "weekly": "week",
    "quarterly": "quarter",
    "yearly": "year",
    "annually": "year",
}


def _size(reading: Reading, span: Span, symbol: str) -> Quantity:
    quantity = reading.quantity(span, symbol)
    if quantity.value <= 0:
        raise IncompleteError(f'"{reading.said(span)}" is not an amount that can be invested. How much do you mean?')
    if span.role == "shares" and span.group == "number":
        lots = reading.scan.text.word(span.last + 1) in ("lot", "lots")
        return Quantity(value=quantity.value * (SHARES_A_LOT if lots else 1), unit="shares")
    return quantity


def _assign(reading: Reading, anchors: list[Span], spans: list[Span], *, spread: bool = True) -> list[Span | None]:
    """One of `spans` for each anchor: in order if they are as many, or else the nearest."""
    if len(spans) == len(anchors):
        return list(spans)
    if len(spans) == 1 and spread:
        return [spans[0] for _ in anchors]
    found: list[Span | None] = []
    for anchor, following in zip(anchors, [*anchors[1:], None], strict=True):
        own = [s for s in spans if s.first > anchor.first and (following is None or s.first < following.first)]
        earlier = [s for s in spans if s.first < anchor.first] if spread else []
        found.append(own[0] if own else earlier[-1] if earlier else spans[0] if spans and spread else None)
    return found


def _schedule(reading: Reading) -> tuple[Grain | None, int | None]:
    cues = [
        cue
        for cue in reading.cues("every")
        if not reading.fields("total_return", "annualised_return") or cue.value != "year"
    ]
    adverbs = [
        cue
        for cue in reading.cues("grain_month", "grain_week", "grain_quarter", "grain_year")
        if reading.said(cue) in _ADVERBS
    ]
    every = use(cues)[0].value if cues else _ADVERBS[reading.said(use(adverbs)[0])] if adverbs else None
    if every:
        reading.take(f"grain_{every}")
    days = [
        span for span in reading.scan.spans if span.group == "ordinal" and span.name == "digits" and span.value <= 31
    ]
    if (
        every
        and reading.says("end", "last")
        and any(
            reading.scan.text.lower[: cue.start].endswith(("end of ", "last day of ", "last trading day of "))
            for cue in cues
        )
    ):
        return every, 366
    first_trading = days and reading.scan.text.word(days[0].last + 1) == "trading"
    return every, use(days)[0].value if every and days and not (first_trading and use(days)) else None


def _repeating(reading: Reading, sizes: list[Span]) -> Span:
    cues = reading.cues("every", "grain_month", "grain_week", "grain_quarter", "grain_year")
    return min(sizes, key=lambda size: min((reading.distance(size, cue) for cue in cues), default=0))


def _first_session(reading: Reading, period: Period) -> When:
    return When(period=Period.on(first_day(period, reading.as_of) - ONE_DAY), side="after")


def _holding(reading: Reading, span: Span | None, every: Grain | None) -> tuple[When | None, When | None]:
    """When a lot was bought, and when it was sold if the same period says so."""
    if span is None:
        return None, None
    when, as_of = reading.when(span), reading.as_of
    period = when.period
    lengths = [each.value.when.period for each in use(reading.group("period", role="length"))]
    end = (
        shift(first_day(period, as_of), lengths[0].count, lengths[0].grain)
        if lengths and lengths[0].kind == "trailing"
        else None
    )
    if every:
        if end or period.is_point:
            grain = when.ends[0].grain if when.ends else period.grain
            when = When(
                period=Period(kind="range", start=first_day(period, as_of), end=end and end - ONE_DAY, grain=grain)
            )
        return when, None
    sold = When(period=Period.on(end)) if end else None
    if when.side or period.is_point:
        return when.model_copy(update={"until": None}), sold or (When(period=when.until) if when.until else None)
    throughout = reading.says("throughout", "during", "through", "over", "all") or reading.fields("dividends") or reading.scan.text.word(span.first - 1) == "for"
    if period.kind == "named" and not throughout and not reading.says("ytd"):
        reading.assumptions.append(
            f"No day was named, so the purchase is on the first trading day {period.describe(as_of).removesuffix(' to date')}."
        )
        return _first_session(reading, period), sold
    window = period.window(as_of)
    if window.base is None:
        raise IncompleteError("On which day was it bought?")
    return When(period=Period.on(window.base)), sold or (
        When(period=Period.on(window.last)) if window.last < as_of else None
    )


def _lots(reading: Reading, request: Request, carried: list[str], bought: When | None) -> list[Lot]:
    names = use(
        reading.group("instrument")
        + reading.group("instrument", role="against")
        + reading.group("instrument", role="list")
    )
    names.sort(key=lambda span: span.first)
    symbols = list(dict.fromkeys(span.value.symbols[0] for span in names)) or reading.symbols() or carried
    if not symbols:
        raise IncompleteError("Which stock or fund was it?")
    sizes = sorted(
        reading.group(*AMOUNTS, role="amount") + reading.group("number", role="shares"), key=lambda span: span.first
    )
    for span in sizes[1:]:  # "100 at $105, and another 150 at $72"
        if span.group == "number" and span.name != "large" and sizes[0].role == "shares":
            span.role = "shares"
    for span in [each for each in sizes if each.role == "amount" and len(sizes) > 1 and reading.near(each, "cash", within=1)]:
        sizes.remove(span)
        request.cash = reading.quantity(span, symbols[0])
    weights, prices = reading.group("percent", role="weight"), reading.group("money", "number", role="price")
    starts = [span for span in reading.group("period") if span.name != "now" and span.value.note != "again"]
    if len(sizes) < 2:  # one period may be said twice: "all 12 months of 2025"
        once = {span.value.when: span for span in use(starts) if span.value.note != "bare" or len(starts) == 1}
        starts = list(once.values()) or starts
    every, day = _schedule(reading)
    if len(sizes) < 2 and len(names) > 1 and len(starts) == 2 and starts[0].first > names[-1].first:
        starts.pop().role = "end"  # one purchase of several stocks has one date, so the second ends it
    if (
        len(sizes) > 2
        and sizes[0].value.number == sum(span.value.number for span in sizes[1:])
        and sizes[0].role == "amount"
    ):
        use([sizes.pop(0)])  # "$10k: $6k in one and $4k in the other"
    if len(sizes) > 1:
        anchors, own = sizes, _assign(reading, sizes, names)
        lots = [
            Lot(symbol=(s := name.value.symbols[0] if name else symbols[0]), amount=_size(reading, size, s))
            for size, name in zip(sizes, own, strict=True)
        ]
        if {lot.symbol for lot in lots} != set(symbols):
            raise IncompleteError("How much went into each of them?")
    elif len(symbols) > 1 or len(starts) < 2:
        anchors = [next((n for n in names if n.value.symbols[0] == s), reading.scan.spans[0]) for s in symbols]
        lots = [Lot(symbol=s, amount=_size(reading, sizes[0], s) if sizes else None) for s in symbols]
        lots = _weighted(reading, lots, weights, request)
    else:
        closes = len(starts) == 2 and starts[0].name == "named" and starts[1].value.when.period.start == starts[0].value.when.period.end
        if closes or len(starts) == 2 and reading.says("out", "exit", "until", "sold") and not reading.says("again", "another", "each"):
            starts[1].role = "end"
            return _lots(reading, request, carried, bought)
        if not (reading.says("again", "another", "each", "both") or reading.joined(starts[-2], starts[-1])):
            raise IncompleteError("Was that amount invested on each of those days, or is one of them the sale?")
        anchors = starts
        lots = [Lot(symbol=symbols[0], amount=_size(reading, sizes[0], symbols[0]) if sizes else None) for _ in starts]
    paid = _assign(reading, anchors, prices, spread=False)
    for index, (start, price) in enumerate(
        zip(_assign(reading, anchors, starts, spread=not prices), paid, strict=True)
    ):
        # In "$5,000 to start and $200 a month", only the amount beside the schedule repeats.
        repeats = every if len(sizes) < 2 or len(symbols) > 1 or anchors[index] is _repeating(reading, sizes) else None
        if every and not repeats and start:
            when, sold = _first_session(reading, reading.when(start).period), None
        else:
            when, sold = _holding(reading, start, repeats)
        request.sold = request.sold or sold
        update = {
            "bought": when or bought,
            "every": repeats,
            "day": day,
            "price": price and reading.quantity(price, lots[index].symbol),
        }
        lots[index] = lots[index].model_copy(update=update)
    return lots


def _weighted(reading: Reading, lots: list[Lot], spans: list[Span], request: Request) -> list[Lot]:
    if len(lots) == 1:
        return lots
    weights = [reading.quantity(span).value for span in spans]
    if len(weights) == len(lots) - 1 and (reading.cues("rest") or reading.says("other", "remainder", "remaining")):
        reading.take("left")
        weights.append(1 - sum(weights, Decimal()))
    request.apart = not weights and bool(
        reading.cues("or", "versus", "instead", "difference", "which") or reading.says("than")
    )
    gaps = [reading.scan.text.lower[a.end : b.start].strip(" ,&/+") for a, b in pairwise(reading.group("instrument"))]
    if not weights and not request.apart and set(gaps) - {"", "and", "and the", "and in", "and into", "and of"}:
        raise IncompleteError("How much went into each of them, and when?")
    each = reading.cues("both") and not reading.cues("split")
    if (
        (not weights
        and not request.apart
        and not each
        and lots[0].amount
        and lots[0].amount.unit != "shares")
        or (not weights and lots[0].amount is None)
    ):
        weights = [Decimal(1) / len(lots)] * len(lots)
        if not reading.take("split"):
            reading.assumptions.append("The amount is split equally.")
    if not weights:
        return lots
    if len(weights) != len(lots) or abs(sum(weights) - 1) > Decimal("0.011") or min(weights) < 0:
        raise IncompleteError("Those parts do not add up to 100%. How was the money split?")
    return [
        lot.model_copy(update={"weight": Quantity(value=w, unit="fraction")})
        for lot, w in zip(lots, weights, strict=True)
    ]


def _fees(reading: Reading, symbol: str, usual: Literal["purchase", "sale"]) -> list[Fee]:
    fees = []
    for span in reading.group(*AMOUNTS, role="fee"):
        if [cue for cue in reading.near(span, "every", "grain_year", "annualised", within=4) if not cue.used]:
            continue  # a running charge is not modelled, so it stays unused
        on: Literal["purchase", "sale", "both", "gain"] = usual
        sides = reading.near(span, "buy", "sell", within=7)
        nearby = [s for s in reading.scan.spans if reading.distance(span, s) <= 5]
        if any(s.name == "tax" for s in nearby) and (reading.says("gain", "gains", "profit")):
            on = "gain"
        elif reading.take("each_way") or (
            {s.name for s in sides if s.first > span.first} == {"buy", "sell"}
            and len(reading.group(*AMOUNTS, role="fee")) == 1
        ):
            on = "both"
        elif any(s.name == "purchase_fee" for s in nearby) or reading.says("upfront", "front"):
            on = "purchase"
        elif after := [
            s
            for s in sides
            if s.first > span.first
            and reading.sentence(s) == reading.sentence(span)
            and reading.clause(s) == reading.clause(span)
        ]:
            on = "purchase" if after[0].name == "buy" else "sale"
        elif sides and usual == "sale" and not reading.cues("sell") and sides[0].name == "buy":
            on = "purchase"
        fees.append(Fee(size=reading.quantity(span, symbol), on=on))
    if fees:
        use(reading.cues("fee", "tax", "after", "difference") + reading.fields("purchase_fee", "redemption_fee"))
    return fees


def _outputs(reading: Reading, request: Request) -> list[Output]:
    asked: dict[Output, list[Span]] = {
        "worth": reading.take("worth") + use(reading.fields("market_value")),
        "gain": reading.take("gain", "up", "down", "change") + use(reading.fields("net_income")),
        "percent": use(reading.fields("total_return", "price_return")) + reading.take("percent"),
        "annualised": use(reading.fields("annualised_return"))
        + reading.take("annualised", "every", "grain_year")[: 9 * (not any(lot.every for lot in request.lots))],
        "average_cost": reading.take("average_cost", "break_even")
        + [cue for cue in reading.cues("mean") if reading.says("price", "cost", "pay", "paid")],
        "paid": reading.take("paid")
        + [
            cue
            for cue in reading.cues("buy")
            if reading.said(cue) == "put in" and reading.near(cue, "how_much", within=5)
        ],
        "shares": [cue for cue in reading.take("how_many") if reading.near(cue, "shares", within=2)],
        "income": use(reading.fields("dividends")),
        "weight": reading.take("share_of") if len({lot.symbol for lot in request.lots}) > 1 else [],
    }
    if not asked["weight"] and (relative := reading.take("share_of")):  # "as a percentage of what I paid"
        asked["percent"], asked["paid"], asked["gain"] = relative, [], []
        return ["percent"]
    if request.shock:
        asked["gain"] = [
            span
            for span in asked["gain"]
            if reading.clause(span) != reading.clause(reading.group("percent", role="shock")[0])
        ]
    if (
        reading.cues("break_even")
        and (reading.cues("percent", "how_much") or reading.cues("up"))
        and reading.cues("up", "gain", "need")
    ):
        use(reading.fields("close"))
        return ["break_even"]
    if asked["weight"]:
        request.subjects = (
            [
                [
                    span
                    for span in reading.scan.spans
                    if span.group == "instrument" and span.first > asked["weight"][0].first - 4
                ][-1:][0].value.symbols[0]
            ]
            if any(
                span.group == "instrument" and span.first > asked["weight"][0].first - 4 for span in reading.scan.spans
            )
            else []
        )
        return ["weight"]
    asked["annualised"] = [
        span
        for span in asked["annualised"]
        if span.name != "grain_year" or reading.said(span).startswith(("annual", "yearly"))
    ]
    use(asked["average_cost"] + reading.fields("close"))
    if asked["annualised"]:
        asked["percent"] = []
    if asked["percent"] and not reading.cues("percent"):  # a "return" is a percentage, unless it is asked in money
        asked["gain"] += reading.cues("currency")
        asked["percent"] *= not reading.cues("currency") or bool(reading.cues("and"))
    elif asked["percent"] and not reading.cues("currency", "and"):
        asked["gain"] = []
    if asked["average_cost"] or asked["income"]:
        asked["paid"] = []
    if asked["income"]:
        asked["gain"] = [
            span for span in asked["gain"] if span.name != "gain" or reading.said(span) in ("gain", "profit")
        ]
    if reading.fields("price_return"):
        request.dividends = False
    return sorted((name for name, spans in asked.items() if spans), key=lambda name: asked[name][0].first)


def _terms(reading: Reading, request: Request) -> None:
    """The sale, the fees, the dividends and the currency."""
    symbol = request.lots[0].symbol
    ends = reading.group("period", role="end")
    use([span for span in reading.group("period") if span.name == "now" or span.value.note == "again"])
    ends += [span for span in reading.group("period") if not span.used and span.name == "day" and request.sold == span.value.when.model_copy(update={"filed": None})]
    if dated := [span for span in use(ends) if span.name != "now"]:
        when = reading.when(dated[0])
        request.sold = when if when.period.is_point else When(period=Period.on(when.period.window(reading.as_of).last))
        for span in dated[1:]:
            span.used = span.value.when == when
    if sales := reading.group("money", "number", role="sale"):
        request.sale_price = reading.quantity(sales[0], symbol)
    request.fees = _fees(reading, symbol, "sale" if request.kind == "what_if" else "purchase") or request.fees
    for span in reading.group("percent", role="shock")[:1]:
        size = reading.quantity(span)
        request.shock = (
            size.model_copy(update={"value": -abs(size.value)}) if reading.near(span, "down", within=4) else size
        )
    if reading.take("no_dividends"):
        request.dividends = False
    elif reading.take("with_dividends", "reinvested"):
        request.dividends = True
    if wanted := reading.take("currency"):
        request.currency = wanted[-1].value
    if reading.take("chart"):
        request.chart = "any"
    use(reading.group("number", "ordinal", role="count") + reading.cues("grain_day"))


def _edit(reading: Reading, earlier: Request) -> Request:
    request = earlier.model_copy(update={"assumptions": [], "chart": None}, deep=True)
    old, named = reading.symbols("old"), reading.symbols() or reading.symbols("against")
    places = [
        span.value - 1 for span in use([s for s in reading.scan.spans if s.group == "ordinal" and s.name == "spelt"])
    ]
    chosen = [i for i, lot in enumerate(request.lots) if (not old or lot.symbol in old) and (not places or i in places)]
    sizes = reading.group(*AMOUNTS, role="amount") + reading.group("number", role="shares")
    starts = [span for span in reading.group("period") if span.name != "now" and span.value.note != "again"]
    prices = reading.group("money", "number", role="price")
    if sizes and reading.says("another", "also", "added", "add", "more", "extra") and not reading.cues("instead"):
        if sizes[0].group == "number" and sizes[0].name != "large" and earlier.lots[-1].amount and earlier.lots[-1].amount.unit == "shares":
            sizes[0].role = "shares"
        request.lots += _lots(reading, request, [request.lots[-1].symbol], request.lots[-1].bought)
        return request
    if (
        sizes
        and named
        and len(request.lots) > 1
        and not old
        and not places
        and named[0] in (lot.symbol for lot in request.lots)
    ):
        chosen = [i for i in chosen if request.lots[i].symbol == named[0]]
    if not chosen or len(named) > 1:
        raise IncompleteError("Which of the earlier purchases should change, and to what?")
    every, day = _schedule(reading)
    for index in chosen:
        lot = request.lots[index]
        changes: dict[str, object] = {"symbol": named[0], "price": None} if named and named[0] != lot.symbol else {}
        if sizes:
            size = _size(reading, sizes[0], lot.symbol)
            keeps = (
                size.unit == "number"
                and lot.amount
                and (lot.amount.unit == "money" or not reading.said(sizes[0]).endswith("k"))
            )
            changes["amount"] = lot.amount.model_copy(update={"value": size.value}) if keeps and lot.amount else size
        if lot.amount and not sizes and (doubling := reading.take("double")):
            times = 1 + Decimal(MULTIPLES[reading.said(doubling[0])[:3]])
            changes["amount"] = lot.amount.model_copy(update={"value": lot.amount.value * times})
        if every:
            changes |= {"every": every, "day": day}
        if starts:
            changes["bought"], sold = _holding(reading, starts[0], every or lot.every)
            changes["price"], request.sold = None, sold or request.sold
        if prices:
            changes["price"] = reading.quantity(prices[0], lot.symbol)
        request.lots[index] = lot.model_copy(update=changes)
    if request.kind != "what_if" and (amounts := [*sizes, *reading.group(*AMOUNTS, role="target")]) and request.amount:
        given = reading.quantity(amounts[0], request.lots[0].symbol)
        request.amount = given if given.currency else request.amount.model_copy(update={"value": given.value})
    return request


def read_what_if(reading: Reading) -> Request:
    earlier = reading.earlier
    if earlier and earlier.lots and all(lot.amount and lot.amount.unit == "shares" for lot in earlier.lots):
        for span in (each for each in reading.group("number", role="amount") if each.name != "large"):
            span.role = "shares"  # "and 110 of Verizon"
    reading.edit |= bool(earlier and earlier.lots and reading.says("also", "another") and not reading.says("what", "if") or False)
    sized = reading.group(*AMOUNTS, role="amount") or reading.group("number", role="shares")
    if earlier and earlier.lots and (reading.edit or not (sized and reading.group("instrument"))):
        request = _edit(reading, earlier)
    else:
        request = Request(kind="what_if")
        carried = earlier.subjects if earlier and not reading.group("instrument") else []
        bought = None
        if (
            carried
            and earlier
            and earlier.periods
            and earlier.periods[0] != TODAY
            and not [s for s in reading.group("period") if s.name != "now" and s.value.note != "again"]
        ):
            window = earlier.periods[0].period.window(reading.as_of)
            bought = When(period=Period.on(window.base or window.last))
            request.sold = (
                When(period=Period.on(window.last))
                if window.base and window.last < reading.as_of and not reading.says("now", "today")
                else None
            )
        request.lots = _lots(reading, request, carried, bought)
    _terms(reading, request)
    if request.kind != "what_if":
        return request
    request.outputs = _outputs(reading, request) or request.outputs
    if request.apart and reading.take("more", "less", "best", "worst", "difference") and len(request.lots) == 2:
        # "How much more would I have with B?" is B less A, whichever came first.
        last = [span for span in reading.scan.spans if span.group == "instrument"][2:]
        if (
            last
            and last[0].value.symbols[0] == request.lots[1].symbol
            and reading.scan.text.word(last[0].first - 1) != "than"
        ):
            request.lots.reverse()
        request.operations = [
            "shortfall" if reading.cues("less", "worst") and not reading.cues("more", "best") else "difference"
        ]
    return _complete(reading, request)


def _complete(reading: Reading, request: Request) -> Request:
    if any(span.value.note == "today" for span in reading.group("period")) and not reading.cues("buy") and not request.shock and {"gain", "percent"} & set(request.outputs) and not any(lot.bought or lot.price for lot in request.lots):
        eve = When(period=NOW, side="before")  # "how much did I make today?"
        request.lots = [lot.model_copy(update={"bought": eve}) for lot in request.lots]
    if request.sold and reading.cues("sell") and any(span.name == "now" for span in reading.group("period")) and not any(lot.bought or lot.price for lot in request.lots):
        # "I sold them in April. What would they be worth today?" holds from the sale on.
        request.lots = [lot.model_copy(update={"bought": request.sold}) for lot in request.lots]
        request.sold, request.outputs = None, ["gain", "worth"] if reading.cues("more", "less") else ["worth", "gain"]
        return request
    if any(lot.amount and lot.amount.unit == "number" and lot.amount.value < 1000 for lot in request.lots):
        reading.assumptions.append("The amount is read as money, not as a number of shares.")
    if reading.take("short"):
        request.short, request.outputs = True, [name for name in request.outputs if name in ("gain", "percent")] or ["gain"]
        reading.assumptions.append("Borrowing costs and dividends owed on the short are left out.")
    lots = request.lots
    costed = all(lot.bought or lot.price for lot in lots)
    if any(lot.amount is None for lot in lots):
        if not costed:
            raise IncompleteError("How much was invested, and when?")
        if request.outputs == ["break_even"]:
            return request.model_copy(
                update={
                    "lots": [
                        lot.model_copy(update={"amount": Quantity(value=Decimal(1), unit="shares")}) for lot in lots
                    ]
                }
            )
        reading.assumptions.append("No amount was named, so only the percentage is given.")
        unit = Quantity(value=Decimal(1), unit="shares" if lots[0].price else "number")
        request.lots = [lot.model_copy(update={"amount": unit}) for lot in lots]
        request.outputs = ["annualised"] if "annualised" in request.outputs else ["percent"]
    elif not costed and any(lot.amount and lot.amount.unit != "shares" for lot in lots):
        raise IncompleteError("When was the money invested?")
    if not request.outputs:
        selling = (
            reading.cues("sell") or (reading.says("have", "be", "total", "now", "today") and not reading.says("doing"))
        )
        request.outputs = ["worth"] if selling or not costed else ["worth", "gain", "percent"]
    if not costed and set(request.outputs) - {"worth", "paid", "income", "weight"} and not request.shock:
        raise IncompleteError("When were the shares bought, or at what price?")
    if (
        request.outputs == ["worth"]
        and not reading.cues("buy", "sell")
        and not request.sold
        and (reading.says("was", "were") or not any(span.name == "now" for span in reading.group("period")))
        and all(lot.amount and lot.amount.unit == "shares" and not lot.price for lot in lots)
    ):
        request.sold = lots[0].bought  # "what were 40 shares worth on that day"
        request.lots = [lot.model_copy(update={"bought": None}) for lot in lots]
    return request


def read_budget(reading: Reading) -> Request:
    """What a budget buys (`afford`), or what had to be invested to reach a sum (`required`)."""
    kind: Literal["afford", "required"] = "afford" if reading.intent == "afford" else "required"
    symbols = reading.symbols() or (
        reading.earlier.subjects or [lot.symbol for lot in reading.earlier.lots] if reading.earlier else []
    )
    amounts = reading.group(*AMOUNTS, role="target") + reading.group(*AMOUNTS, role="amount")
    if len(symbols) != 1 or not amounts:
        raise IncompleteError("For which one stock or fund, and what sum?")
    starts = [span for span in reading.group("period") if span.name != "now"]
    bought, sold = _holding(reading, starts[0] if starts else None, None)
    prices = reading.group("money", "number", role="price")
    lot = Lot(symbol=symbols[0], bought=bought, price=reading.quantity(prices[0], symbols[0]) if prices else None)
    request = Request(kind=kind, lots=[lot], sold=sold, amount=_size(reading, amounts[0], symbols[0]))
    _terms(reading, request)
    use(reading.fields("close") + reading.cues("max"))
    if kind == "required":
        if bought is None:
            raise IncompleteError("When would the money have been invested?")
        request.outputs = ["gain" if reading.says("profit", "gain") else "worth"]
        return request
    request.lots[0] = lot.model_copy(update={"bought": bought or request.sold})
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
    amounts = [span for span in reading.scan.spans if span.group == "money"]
    wanted = [cue.value for cue in reading.take("currency") if not amounts or cue.value != amounts[0].value.currency]
    earlier = reading.earlier if reading.earlier and reading.earlier.kind == "convert" else Request()
    amount = reading.quantity(amounts[0]) if amounts else earlier.amount
    if amount is None or not (wanted or earlier.currency):
        raise IncompleteError("Which amount, in which currency, should I convert, and to which?")
    use(reading.fields("close") + [span for span in reading.group("instrument") if span.name == "series"])
    periods = [reading.when(span) for span in reading.scan.spans if span.group == "period"][:1]
    return Request(
        kind="convert",
        amount=amount,
        currency=wanted[0] if wanted else earlier.currency,
        periods=periods or earlier.periods,
    )
