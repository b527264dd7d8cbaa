"""Plans for figures, rankings, screens and charts."""

from tieout.market.fields import FIELDS
from tieout.market.stats import COUNTS
from tieout.planner.compiler.builder import Builder
from tieout.planner.request import Ask, IncompleteError, Operation, Request, Universe, When
from tieout.plans.plan import Argument, Quantity, Ref, Symbols
from tieout.values.periods import NOW, Period

_GROWTH_LINES = {"annualised_return": "total_return", "annualised_price_return": "price_return"}
_PAIRS: dict[Operation, tuple[str, str]] = {
    "difference": ("subtract", "difference"), "shortfall": ("subtract", "difference"), "change": ("subtract", "change"),
    "ratio": ("divide", "ratio"), "growth": ("percent_change", "percentage change"),
}  # fmt: skip


def _field(b: Builder, ask: Ask, of: str | Symbols | Ref, when: When | None, *, history: bool = False) -> Ref:
    request, field = b.request, FIELDS[ask.field]
    when, lead = ask.when or when, of if isinstance(of, str) else (request.subjects or [""])[0]
    args: dict[str, Argument | None] = {"of": of}
    if when and field.timing == "fiscal":
        args["period"] = when.filed or when.period
    elif when and field.timing != "undated":
        if (when.earnings or when.side) and not lead:
            raise IncompleteError("For a screen, please give the date itself.")
        args |= {"period": when.until, "since": b.day(lead, when)} if when.until else {"period": b.day(lead, when)}
    stat = "history" if history else ask.stat
    if stat and stat != field.stats[0]:
        if stat not in field.stats:
            raise IncompleteError(f"I cannot give that of the {field.label}. Could you ask for the figure itself?")
        args["stat"] = stat
    if ask.stat in COUNTS and ask.test:
        args |= {"comparison": ask.test.comparison, "threshold": _bound(b, ask, lead)}
    args |= {
        "against": request.against if field.paired else None,
        "rate": request.rate if ask.field == "sharpe" else None,
    }
    name = ask.field
    if name == "eps" and len(request.periods) > 1:  # two periods' figures have to be on one share basis
        name = "eps_adjusted"
    found = b.call(name, **args)  # type: ignore[arg-type]
    if ask.over and isinstance(of, str):
        base = _field(b, Ask(field=ask.over), of, when)
        return b.call(
            "share", f"{field.label} of {b.titles([of])} as a share of its {FIELDS[ask.over].label}", a=found, b=base
        )
    if ask.over:
        raise IncompleteError("I can give one filed figure as a share of another only for companies that you name.")
    return found


def _bound(b: Builder, ask: Ask, symbol: str) -> Quantity | None:
    """A threshold in the field's own unit: "above 200" of a price is money, and "above zero" of anything fits."""
    value = ask.test.value if ask.test else None
    unit = FIELDS[ask.field].unit_for(b.directory[symbol])
    if value and unit.currency and (value.unit == "number" or not value.value):
        return Quantity(value=value.value, unit="money", currency=unit.currency)
    return value


def _universe(b: Builder, universe: Universe, asks: list[Ask]) -> Ref:
    timings = {FIELDS[ask.field].timing for ask in asks}
    having = (
        "filings"
        if timings == {"fiscal"}
        else "names"
        if timings <= {"undated"} and universe.kind != "fund" and not asks
        else None
    )
    traits = universe.model_dump(exclude={"without"})
    return b.call(
        "universe", **traits, having=having, without=Symbols(symbols=universe.without) if universe.without else None
    )


def _subjects(request: Request, ask: Ask) -> list[str]:
    return [ask.symbol] if ask.symbol else request.subjects


def _lines(b: Builder, request: Request) -> list[Ref]:
    """The histories that a chart of these figures draws."""
    when = request.periods[0] if request.periods else request.asks[0].when
    if request.chart == "bars" or len(request.periods) > 1 or when is None:
        return []
    if when.period.is_point and not when.until:
        when = When(period=Period(kind="trailing", count=1, grain="year", end=when.period.start))
    instruments = b.directory.many(request.subjects)
    units = {FIELDS["close"].unit_for(each) for each in instruments}
    lines = []
    for ask in request.asks:
        name = _GROWTH_LINES.get(ask.field) or (
            "close" if ask.field in ("high", "low", "from_high", "from_low") else ask.field
        )
        apart = len(instruments) > 1 and (any(each.kind != "series" for each in instruments) or len(units) > 1)
        if name == "close" and not ask.symbol and (request.chart == "rebased" or apart):
            name = "total_return"
        if "history" in FIELDS[name].stats:
            lines += [
                _field(b, Ask(field=name), symbol, ask.when or when, history=True) for symbol in _subjects(request, ask)
            ]
    return lines


def _operate(b: Builder, operation: Operation, parts: list[Ref], what: str) -> Ref:
    if operation in ("sum", "mean"):
        return b.call(
            "add" if operation == "sum" else "average",
            f"{'combined' if operation == 'sum' else 'average'} {what}",
            values=[*parts],
        )
    if len(parts) != 2 or operation in ("median", "count"):
        raise IncompleteError("That compares exactly two figures. Which two do you mean?")
    first, second = parts[::-1] if operation == "shortfall" else parts
    if operation == "cagr":
        whole = b.call("percent_change", a=first, b=second)
        return b.call(
            "annualise",
            f"yearly growth rate of the {what}",
            value=whole,
            first=b.call("date_of", value=second),
            last=b.call("date_of", value=first),
        )
    tool, word = _PAIRS[operation]
    return b.call(tool, f"{word} in the {what}" if tool != "divide" else f"ratio of the {what}", a=first, b=second)


def compile_figure(b: Builder, request: Request) -> None:
    periods: list[When | None] = [*request.periods] or [None]
    if request.universe:
        if not request.operations or request.operations[0] not in ("sum", "mean", "median"):
            compile_select(b, request.model_copy(update={"orders": ["descending"]}))
            return
        column = _field(b, request.asks[0], _universe(b, request.universe, request.asks), periods[0])
        b.results.append(
            b.call(
                "reduce",
                f"{request.operations[0]} {FIELDS[request.asks[0].field].label}",
                column=column,
                how=request.operations[0],
            )
        )
        return
    first, when = request.asks[0], periods[0]
    # A price over a stretch of time is a line, not a figure.
    stretch = (
        when is not None and when.period.kind in ("trailing", "range", "all") and not when.filed and len(periods) == 1
    )
    unasked = (
        stretch
        and len(request.asks) == 1
        and first.field in ("close", "yoy", "mom", "daily_return")
        and not first.stat
        and not request.operations
    )
    if request.chart or unasked:
        b.chart = _lines(b, request)
        if b.chart and not request.with_parts and not request.operations and not first.stat:
            return
    parts: list[Ref] = []
    for ask in request.asks:
        for symbol in _subjects(request, ask):
            for each in periods:
                figure = _field(b, ask, symbol, each)
                if request.currency and FIELDS[ask.field].unit_for(b.directory[symbol]).kind == "money":
                    label = f"{FIELDS[ask.field].label} of {b.titles([symbol])} in {request.currency}"
                    figure = b.call(
                        "convert", label, amount=figure, to=request.currency, period=b.call("date_of", value=figure)
                    )
                parts.append(figure)
                if not request.operations or request.with_parts:
                    b.results.append(figure)
                if ask.dated and not request.operations:
                    b.results += [b.call("start_of", value=figure)] * (ask.field == "max_drawdown") + [
                        b.call("date_of", value=figure)
                    ]
    labels = " and ".join(dict.fromkeys(FIELDS[ask.field].label for ask in request.asks))
    series = all(each.kind == "series" for each in b.directory.many(request.subjects))
    what = f"{labels.replace('close', 'value') if series else labels} of {b.titles(request.subjects)}"
    b.results[:0] = [_operate(b, operation, list(dict.fromkeys(parts)), what) for operation in request.operations]
    if request.chart and not b.chart:
        b.chart = parts


def compile_select(b: Builder, request: Request) -> None:
    tested = [ask for group in request.conditions for ask in group]
    members = (
        _universe(b, request.universe, [*request.asks, *tested])
        if request.universe
        else Symbols(symbols=tuple(request.subjects))
    )
    if len(request.periods) > 1:
        raise IncompleteError("I can rank or screen for one period at a time. Which one should it be?")
    when = request.periods[0] if request.periods else None

    def passing(ask: Ask) -> Ref:
        assert ask.test
        bound = _field(b, ask, ask.test.against, when) if ask.test.against else ask.test.value
        return b.call("filter", column=_field(b, ask, members, when), comparison=ask.test.comparison, value=bound)

    def combined(tool: str, sets: list[Ref]) -> Ref:
        return sets[0] if len(sets) == 1 else b.call(tool, sets=[*sets])

    groups = [combined("all_of", [passing(ask) for ask in group]) for group in request.conditions]
    kept = combined("any_of", groups) if groups else None
    columns = [_field(b, ask, members, when) for ask in request.asks]
    for order in request.orders:
        ranked = b.call("rank", column=columns[0], order=order, limit=request.limit, within=kept)
        b.results.append(ranked)
        if request.limit == 1:
            picks = [b.call("pick", column=column, of=ranked) for column in columns]
            b.results += picks if len(request.orders) == 1 or len(picks) == 1 else []
        if "difference" in request.operations:
            both = b.call("rank", column=columns[0], order=order)
            first, second = (
                b.call("pick", column=columns[0], of=both, place=place)
                for place in ((1, 2) if order == "descending" else (2, 1))
            )
            b.results.append(b.call("subtract", "gap between them", a=first, b=second))
    if not request.orders and (found := kept or members) and isinstance(found, Ref):
        b.results += [b.call("size", "count", of=found)] * ("count" in request.operations) + [found]
    if request.chart and b.results:
        b.chart = (
            [next((ref for ref in b.results if ref.ref), b.results[0])]
            if "count" not in request.operations
            else b.results[1:2]
        )


def compile_news(b: Builder, request: Request) -> None:
    when = request.periods[0] if request.periods else None
    for symbol in request.subjects:
        b.results += [_field(b, ask, symbol, when) for ask in request.asks]
        b.results.append(b.call("headlines", of=symbol, period=when.period if when else NOW))
