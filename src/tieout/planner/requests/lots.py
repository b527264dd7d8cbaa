"""The purchases of a what-if: which instrument, how much, when and at what price."""

import re
from decimal import Decimal
from itertools import pairwise

from tieout.planner.request import IncompleteError, Lot, Request, When
from tieout.planner.requests.holdings import REPEATS, first_session, read_holding, read_schedule
from tieout.planner.requests.reading import AMOUNTS, Reading, alternate, following, unused, use
from tieout.planner.requests.thresholds import multiple
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity
from tieout.values.periods import NOW

SHARES_A_LOT = 100
ADDS = ("also", "another", "too", "plus", "forgot")
_THE_REST = ("rest", "remaining", "left", "still", "unrealized", "unrealised")
_LISTED = frozenset({"", "and", "and the", "and in", "and into", "and of"})
_OF_A_CURRENCY = re.compile(r"[ (]*(?:(?:worth )?(?:in|of) )?(?:american )?")
"""What may stand between an amount and its currency: "five grand in dollars"."""
_ROUNDING = Decimal("0.011")
"""Three parts of 33% are the whole."""


def size_spans(reading: Reading) -> list[Span]:
    return reading.group(*AMOUNTS, role="amount") + reading.group("number", role="shares")


def read_size(reading: Reading, span: Span, symbol: str) -> Quantity:
    quantity = reading.quantity(span, symbol)
    if quantity.value <= 0:
        raise IncompleteError(f'"{reading.quote(span)}" is not an amount that can be invested. How much do you mean?')
    if span.role == "shares" and span.group == "number":
        each = SHARES_A_LOT if reading.word_after(span) in ("lot", "lots") else 1
        return Quantity(value=quantity.value * each, unit="shares")
    for cue in following(span, reading.cues("currency"), 3) if quantity.unit == "number" else ():
        if _OF_A_CURRENCY.fullmatch(reading.scan.text.lower, span.end, cue.start):
            return Quantity(value=quantity.value, unit="money", currency=cue.value)
    return quantity


def count_as_shares(spans: list[Span]) -> None:
    """After a number of shares, a small bare number is one too: "100 at $105, and another 150 at $72"."""
    for span in spans:
        if span.group == "number" and span.name != "large":
            span.role = "shares"


def read_lots(reading: Reading, request: Request, carried: list[str], bought: When | None) -> list[Lot]:
    """`carried` and `bought` are the instruments and the day to use where the question names none."""
    names = use([s for s in reading.scan.spans if s.group == "instrument" and s.role in ("", "against", "list")])
    symbols = list(dict.fromkeys(span.value.symbols[0] for span in names)) or reading.symbols() or carried
    if not symbols:
        raise IncompleteError("Which stock or fund was it?")
    sizes = _sizes(reading, request, symbols[0])
    starts = _starts_of_several(reading, sizes) if len(sizes) > 1 else _starts_of_one_sum(reading, names, symbols)
    every, day = read_schedule(reading)
    # Each lot has an anchor: the span that tells it from the others, and that its date and price stand near.
    if len(sizes) > 1:
        anchors, lots = sizes, _lot_for_each_size(reading, sizes, names, symbols)
        request.apart = len(sizes) == 2 and _are_alternatives(reading, sizes)
    else:
        lots = [Lot(symbol=s, amount=read_size(reading, sizes[0], s) if sizes else None) for s in symbols]
        if len(symbols) == 1 and len(starts) > 1:
            anchors, lots = starts, lots * len(starts)
        else:
            anchors = [next((n for n in names if n.value.symbols[0] == s), reading.scan.spans[0]) for s in symbols]
            lots = _weighted(reading, lots, request) if len(lots) > 1 else lots
    prices = reading.group("money", "number", role="price")
    dates, paid = _assign(anchors, starts, spread=not prices), _assign(anchors, prices, spread=False)
    # In "$5,000 to start and $200 a month", only the amount beside the schedule repeats.
    only = _repeating(reading, sizes) if len(sizes) > 1 and len(symbols) == 1 else None
    found = []
    for lot, anchor, start, price in zip(lots, anchors, dates, paid, strict=True):
        repeats = every if only is None or anchor is only else None
        when, sold = None, None
        if every and not repeats and start:
            when = first_session(reading, reading.when(start).period)
        else:
            when, sold = read_holding(reading, start, repeats)
        if not (when or price) and _is_added_today(reading, anchor):
            when = When(period=NOW)
        request.sold = request.sold or sold
        cost = reading.quantity(price, lot.symbol) if price else None
        in_all = price is not None and lot.in_shares and _is_a_total(reading, price)
        terms = {"bought": when or bought, "every": repeats, "day": day, "price": cost, "in_all": in_all}
        found.append(lot.model_copy(update=terms))
    return found


def _are_alternatives(reading: Reading, sizes: list[Span]) -> bool:
    each_worth = any(following(cue, reading.cues("worth"), 2) for cue in reading.cues("both"))
    compares = any(cue.first < sizes[1].first for cue in reading.cues("versus"))
    return each_worth or compares or reading.joined(sizes[0], sizes[1], "or", "instead")


def _is_added_today(reading: Reading, size: Span) -> bool:
    """It is the 50 of "if I add 50 at today's close"."""
    todays = [span for span in reading.scan.spans if span.group == "period" and span.value.note == "today"]
    added = any(reading.said(cue).startswith("add") for cue in reading.near(size, "buy", within=2))
    return (
        size.group != "instrument"
        and (added or reading.word_after(size) == "more")
        and bool(following(size, todays, 4))
    )


def _is_a_total(reading: Reading, price: Span) -> bool:
    after = reading.scan.text.lower[price.end :]
    before = [reading.word_before(price, distance) for distance in (1, 2, 3, 4)]
    if after.startswith((" each", " a share", " per share", " apiece")) or before[0] == "at":
        return False
    return after.startswith((" in total", " total", " altogether", " in all")) or "total" in before


def _sizes(reading: Reading, request: Request, symbol: str) -> list[Span]:
    """The sums and the numbers of shares that were bought. Cash held beside them goes into the request."""
    sizes = sorted(size_spans(reading), key=lambda span: span.first)
    if len(sizes) < 2:
        return sizes
    for before, span in pairwise(sizes[:]):  # "3 lots (300 shares)"
        if reading.scan.text.lower[: span.start].endswith("(") and reading.word_after(before) == "lots":
            span.used = span.value.number == before.value.number * SHARES_A_LOT
            sizes.remove(span)
    if sizes[0].role == "shares":
        count_as_shares(sizes[1:])
        named = {span.first - 1 for span in reading.group("instrument")}
        for span in sizes:  # "1,200 JPM, 3,000 T"
            if span.group == "number" and span.last in named and not reading.said(span).endswith("k"):
                span.role = "shares"
    for span in [each for each in sizes if each.role == "amount" and reading.near(each, "cash", within=1)]:
        sizes.remove(span)
        request.cash = reading.quantity(span, symbol)
    is_the_total = len(sizes) > 2 and sizes[0].value.number == sum(span.value.number for span in sizes[1:])
    if is_the_total and sizes[0].role == "amount" and len(reading.group("instrument")) < len(sizes):
        sizes.pop(0).used = True  # "$10k: $6k in one and $4k in the other"
    return sizes


def _starts_of_several(reading: Reading, sizes: list[Span]) -> list[Span]:
    """Where nothing is sold and each size is followed by a day of its own, those are the purchases."""
    days = [span for span in reading.spans if span.group == "period" and span.name == "day"]
    paired = alternate(sizes, days) and sizes[0].first < days[0].first
    if paired and not reading.cues("sell") and reading.clause(days[-1]) == reading.clause(sizes[-1]):
        days[-1].role = ""
    return reading.dated()


def _starts_of_one_sum(reading: Reading, names: list[Span], symbols: list[str]) -> list[Span]:
    """The days on which one sum was invested. Of two, the second may be the sale."""
    dated = use(reading.dated())
    # One period may be said twice: "all 12 months of 2025".
    starts = list({span.value.when: span for span in dated if span.value.note != "bare"}.values()) or dated
    if len(starts) == 2:
        first, second = starts
        after_the_names = len(names) > 1 and first.first > names[-1].first  # one purchase of several has one date
        at_its_end = first.name == "named" and second.value.when.period.start == first.value.when.period.end
        leaves = reading.says("out", "exit", "until", "sold") and not reading.says("again", "another", "each")
        later = reading.sentence(second) > reading.sentence(first)
        valued = later and any(
            reading.sentence(cue) == reading.sentence(second) for cue in reading.cues("worth", "gain")
        )
        if after_the_names or (len(symbols) == 1 and (at_its_end or leaves or valued)):
            starts.pop().role = "end"
    if len(starts) > 1 and (running := [s for s in starts[1:] if _is_included(reading, s)]):
        starts = [span for span in starts if span not in running]  # "since January, including this month"
    if len(symbols) == 1 and {span.name for span in starts} == {"day", "named"}:
        raise IncompleteError("On which days was it bought? Give each date in full.")
    repeated = reading.says("again", "another", "each", "both")
    if len(symbols) == 1 and len(starts) > 1 and not (repeated or reading.joined(starts[-2], starts[-1])):
        raise IncompleteError("Was that amount invested on each of those days, or is one of them the sale?")
    return starts


def _is_included(reading: Reading, span: Span) -> bool:
    return reading.word_before(span) == "including" or reading.word_after(span) in ("included", "inclusive")


def _lot_for_each_size(reading: Reading, sizes: list[Span], names: list[Span], symbols: list[str]) -> list[Lot]:
    own = [name.value.symbols[0] if name else symbols[0] for name in _assign(sizes, names)]
    lots = [
        Lot(symbol=symbol, amount=read_size(reading, size, symbol)) for size, symbol in zip(sizes, own, strict=True)
    ]
    if set(own) != set(symbols):
        raise IncompleteError("How much went into each of them?")
    return lots


def _assign(anchors: list[Span], spans: list[Span], *, spread: bool = True) -> list[Span | None]:
    """One of `spans` for each anchor: in order if they are as many, or else the one that follows it.

    With `spread`, an anchor that has none of its own shares the one before it.
    """
    if len(spans) == len(anchors):
        return list(spans)
    found: list[Span | None] = []
    for anchor, after in zip(anchors, [*anchors[1:], None], strict=True):
        own = [s for s in spans if s.first > anchor.first and (after is None or s.first < after.first)]
        shared = [s for s in spans if s.first < anchor.first][-1:] or spans
        found.append(next(iter(own or (shared if spread else [])), None))
    return found


def _repeating(reading: Reading, sizes: list[Span]) -> Span:
    cues = reading.cues("every", *REPEATS)
    return min(sizes, key=lambda size: min((reading.distance(size, cue) for cue in cues), default=0))


def _weighted(reading: Reading, lots: list[Lot], request: Request) -> list[Lot]:
    """One sum and several instruments: it is split among them, or goes into each."""
    weights = [reading.quantity(span).value for span in reading.group("percent", role="weight")]
    if len(weights) == len(lots) - 1 and (reading.cues("rest") or reading.says("other", "remainder", "remaining")):
        reading.take("left")
        weights.append(1 - sum(weights, Decimal()))
    if len(weights) == 1 and abs(weights[0] * len(lots) - 1) < _ROUNDING:  # "a third each"
        weights *= len(lots)
    if not weights:
        request.apart = bool(reading.cues("or", "versus", "instead", "difference", "which") or reading.says("than"))
        text = reading.scan.text.lower
        gaps = {text[a.end : b.start].strip(" ,&/+") for a, b in pairwise(reading.group("instrument"))}
        if not request.apart and not gaps <= _LISTED:
            raise IncompleteError("How much went into each of them, and when?")
        into_each = reading.cues("both") and not reading.cues("split")
        if lots[0].amount and (request.apart or into_each or lots[0].in_shares):
            return lots
        weights = [Decimal(1) / len(lots)] * len(lots)
        if not reading.take("split"):
            reading.assumptions.append("The amount is split equally.")
    if len(weights) != len(lots) or abs(sum(weights, Decimal()) - 1) > _ROUNDING or min(weights) < 0:
        raise IncompleteError("Those parts do not add up to 100%. How was the money split?")
    parts = [Quantity(value=weight, unit="fraction") for weight in weights]
    return [lot.model_copy(update={"weight": part}) for lot, part in zip(lots, parts, strict=True)]


def read_part_sold(reading: Reading, request: Request) -> None:
    """The proceeds of, or the gain realised on, a part of one holding. What is left of it is not followed."""
    parts = reading.group("number", role="sold") + unused([s for s in reading.group("percent") if s.name == "part"])
    proceeds = any(reading.said(cue).endswith(("proceeds", "raise", "fetch")) for cue in reading.cues("worth"))
    proceeds |= reading.edit and request.outputs == ["worth"] and not reading.cues("worth")
    of_the_part = (proceeds or reading.says("realized", "realised")) and not reading.says(*_THE_REST)
    if len(parts) == 1 == len(request.lots) and request.lots[0].in_shares and reading.cues("sell") and of_the_part:
        size = reading.quantity(parts[0])
        shares = Quantity(value=size.value, unit="shares")
        request.change_lots(**{"weight": size} if size.unit == "fraction" else {"amount": shares})
        reading.assumptions.append("This covers only the shares that are sold.")


def edit_lots(reading: Reading, earlier: Request) -> Request:
    """The earlier request with a follow-up's change: "make it 7.5k", "and Microsoft?", "I bought another 50"."""
    request = earlier.model_copy(update={"assumptions": [], "chart": None, "fund_fees": []}, deep=True)
    old, named = reading.symbols("old"), reading.symbols() or reading.symbols("against")
    places = [s.value - 1 for s in use([s for s in reading.scan.spans if s.group == "ordinal" and s.name == "spelt"])]
    sizes, last = size_spans(reading), request.lots[-1]
    adds = reading.says(*ADDS, "added", "add", "more", "extra") or reading.cues("add")
    if sizes and adds and not reading.cues("instead"):
        if last.in_shares:
            count_as_shares(sizes[:1])
        request.lots += read_lots(reading, request, [last.symbol], last.bought)
        return request
    held = {lot.symbol for lot in request.lots}
    gone = set() if sizes or (old and named) else set(old or named)
    if gone and gone < held and (reading.take("without") or reading.says("out", "remove", "drop")):
        request.lots = [lot for lot in request.lots if lot.symbol not in gone]
        return request
    if named and len(held) > 1 and not (old or places or sizes):
        raise IncompleteError("Which of the earlier purchases should change, and to what?")
    parts = [span for span in reading.scan.spans if span.name == "part"]
    if len(parts) == len(request.lots) > 1 and all(lot.weight for lot in request.lots):  # "what about 80/20?"
        weights = map(reading.quantity, parts)
        request.lots = [lot.model_copy(update={"weight": w}) for lot, w in zip(request.lots, weights, strict=True)]
    chosen = [i for i, lot in enumerate(request.lots) if (not old or lot.symbol in old) and (not places or i in places)]
    if sizes and named and not old and not places:  # "make Apple 50 shares" leaves the others alone
        chosen = [i for i in chosen if request.lots[i].symbol == named[0]] or chosen
    if not chosen or len(named) > 1:
        raise IncompleteError("Which of the earlier purchases should change, and to what?")
    for index in chosen:
        request.lots[index] = _edited(reading, request, request.lots[index], named, sizes)
    if request.kind != "what_if" and request.amount and (sums := [*sizes, *reading.group(*AMOUNTS, role="target")]):
        given = reading.quantity(sums[0], request.lots[0].symbol)
        request.amount = given if given.currency else request.amount.model_copy(update={"value": given.value})
    return request


def _edited(reading: Reading, request: Request, lot: Lot, named: list[str], sizes: list[Span]) -> Lot:
    changes: dict[str, object] = {}
    if named and named[0] != lot.symbol:
        changes |= {"symbol": named[0], "price": None}
    if sizes:
        changes["amount"] = _resized(reading, lot, sizes[0])
    elif lot.amount and (cues := reading.take("double")):
        changes["amount"] = lot.amount.model_copy(update={"value": lot.amount.value * (1 + multiple(reading, cues[0]))})
    every, day = read_schedule(reading)
    if every:
        changes |= {"every": every, "day": day}
    if starts := reading.dated():
        bought, sold = read_holding(reading, starts[0], every or lot.every)
        changes |= {"bought": bought, "price": None}
        request.sold = sold or request.sold
    if prices := reading.group("money", "number", role="price"):
        changes["price"] = reading.quantity(prices[0], lot.symbol)
    return lot.model_copy(update=changes)


def _resized(reading: Reading, lot: Lot, span: Span) -> Quantity:
    """A bare number keeps the earlier unit, except that "5k" is money."""
    size = read_size(reading, span, lot.symbol)
    if size.unit == "number" and lot.amount and (lot.amount.unit == "money" or not reading.said(span).endswith("k")):
        return lot.amount.model_copy(update={"value": size.value})
    return size
