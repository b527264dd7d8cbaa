"""Plans for figures, rankings, screens and charts."""

from itertools import product

from tieout.market.fields import FIELDS, FROM_ACCOUNTS, OF_STATEMENTS, VALUED
from tieout.market.stats import COUNTS
from tieout.planner.compiler.builder import Builder
from tieout.planner.request import Ask, IncompleteError, Operation, Order, Request, Universe, When
from tieout.plans.plan import Argument, Quantity, Ref, Symbols
from tieout.values.periods import NOW, Period

# The line to draw for a field that has none of its own.
_LINES = {"annualised_return": "total_return", "annualised_price_return": "price_return"}
_LINES |= dict.fromkeys(("high", "low", "from_high", "from_low"), "close")
# The tool for each operation on two figures, and how its label begins.
_PAIRS: dict[Operation, tuple[str, str]] = {
    "difference": ("subtract", "difference in"),
    "shortfall": ("subtract", "difference in"),
    "change": ("subtract", "change in"),
    "ratio": ("divide", "ratio of"),
    "share": ("share", "ratio of"),
    "growth": ("percent_change", "percentage change in"),
}
_RETURNS = ("total_return", "price_return")
_LEVELS = ("close", "yoy", "mom", "daily_return")


def _field(b: Builder, ask: Ask, of: str | Symbols | Ref, when: When | None, *, history: bool = False) -> Ref:
    if isinstance(of, str) and ask.field in _RETURNS and not history and (series := b.directory[of].series):
        ask = ask.model_copy(update={"field": "close", "stat": "change" if series.moves_in_its_unit else "growth"})
    request, field = b.request, FIELDS[ask.field]
    when, lead = ask.when or when, of if isinstance(of, str) else (request.subjects or [""])[0]
    if ask.to_now and when and isinstance(of, str) and not history:
        close, extreme = b.call("close", of=of), b.call(ask.field.removeprefix("from_"), of=of, period=when.period)
        label = f"{field.label} of {b.titles([of])} {when.period.describe(b.as_of)}"
        return b.call("percent_change", label, a=close, b=extreme)
    args: dict[str, Argument | None] = {"of": of}
    is_a_report = ask.field in FROM_ACCOUNTS and when and when.filed and not (history or ask.stat)
    if when and (field.timing == "fiscal" or is_a_report):
        args["period"] = when.filed or when.period
    elif when and field.timing != "undated":
        if (when.earnings or when.side) and not lead:
            raise IncompleteError("For a screen, please give the date itself.")
        args |= {"period": when.until, "since": b.day(lead, when)} if when.until else {"period": b.day(lead, when)}
        if when.earnings and not (when.until or when.side) and ask.field in (*_RETURNS, "daily_return"):
            # A report on a day with no trading first moves the next close, and not the last one.
            args["period"] = b.call("trading_day", of=lead, period=args["period"], side="from")
    stat = "history" if history else ask.stat
    if stat and stat != field.stats[0]:
        if stat not in field.stats:
            raise IncompleteError(f"I cannot give that of the {field.label}. Could you ask for the figure itself?")
        args["stat"] = stat
    if ask.stat in (*COUNTS, "first") and ask.test:
        args |= {"comparison": ask.test.comparison, "threshold": _bound(b, ask, lead)}
    if field.paired:
        args["against"] = ask.against or request.against
    if ask.field == "sharpe":
        args["rate"] = request.rate
    two_bases = ask.field == "eps" and len(request.periods) > 1  # a split may lie between the periods
    found = b.call_with("eps_adjusted" if two_bases else ask.field, args)
    if not ask.over:
        return found
    if not isinstance(of, str):
        raise IncompleteError("I can give one filed figure as a share of another only for companies that you name.")
    label = f"{field.label} of {b.titles([of])} as a share of its {FIELDS[ask.over].label}"
    return b.call("share", label, a=found, b=_field(b, Ask(field=ask.over), of, when))


def _bound(b: Builder, ask: Ask, symbol: str) -> Quantity | None:
    """A threshold in the field's own unit: "above 200" of a price is money, and "above zero" of anything fits."""
    value = ask.test.value if ask.test else None
    unit = FIELDS[ask.field].unit_for(b.directory[symbol])
    if value and unit.currency and (value.unit == "number" or not value.value):
        return Quantity(value=value.value, unit="money", currency=unit.currency)
    if value and not value.value and unit.kind == "fraction":
        return Quantity(value=value.value, unit="fraction")
    return value


def _universe(b: Builder, universe: Universe, asks: list[Ask]) -> Ref:
    args = universe.model_dump(exclude={"without"})
    if asks and all(FIELDS[ask.field].timing == "fiscal" or ask.field in OF_STATEMENTS for ask in asks):
        args["having"] = "filings"
    elif asks and all(ask.field == "forward_pe" for ask in asks):
        args["having"] = "estimates"
    elif not asks and universe.kind != "fund":
        args["having"] = "names"
    if universe.without:
        args["without"] = Symbols(symbols=universe.without)
    return b.call_with("universe", args)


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
    unlike = len(instruments) > 1 and (any(each.kind != "series" for each in instruments) or len(units) > 1)
    lines = []
    for ask in request.asks:
        name = _LINES.get(ask.field, ask.field)
        if name == "close" and not ask.symbol and (request.chart == "rebased" or unlike):
            name = "total_return"
        if "history" in FIELDS[name].stats:
            lines += [_field(b, Ask(field=name), of, ask.when or when, history=True) for of in _subjects(request, ask)]
    return lines


def _described(b: Builder, asks: list[Ask], symbols: list[str]) -> str:
    """What an operation's figures are: "revenue of Apple and Nvidia", or each field with its own subject."""
    if len(asks) > 1 and any(ask.symbol for ask in asks):
        return " and the ".join(_described(b, [ask], _subjects(b.request, ask)) for ask in asks)
    labels = " and ".join(dict.fromkeys(FIELDS[ask.field].label for ask in asks))
    series = all(each.kind == "series" for each in b.directory.many(symbols))
    return f"{labels.replace('close', 'value') if series else labels} of {b.titles(symbols)}"


def _operate(b: Builder, operation: Operation, parts: list[Ref], asks: list[Ask]) -> Ref:
    request = b.request
    what = _described(b, asks, b.subjects_of(parts))
    if operation == "median" and len(asks) == 1 and len(request.periods) < 2:
        column = _field(b, asks[0], Symbols(symbols=tuple(request.subjects)), next(iter(request.periods), None))
        return b.call("reduce", f"median {what}", column=column, how="median")
    if operation == "sum":
        return b.call("add", f"combined {what}", values=[*parts])
    if operation == "mean":
        return b.call("average", f"average {what}", values=[*parts])
    if len(parts) != 2 or operation in ("median", "count"):
        raise IncompleteError("That compares exactly two figures. Which two do you mean?")
    first, second = parts[::-1] if operation == "shortfall" else parts
    if operation == "shortfall":
        what = _described(b, asks[::-1], b.subjects_of(parts)[::-1])
    if operation == "cagr":
        whole = b.call("percent_change", a=first, b=second)
        start, end = b.call("date_of", value=second), b.call("date_of", value=first)
        return b.call("annualise", f"yearly growth rate of the {what}", value=whole, first=start, last=end)
    tool, opening = _PAIRS[operation]
    if tool == "subtract" and len(asks) > 1:
        opening = "difference between"
    days = [each.period.start for each in request.periods if each.period.kind == "day" and not each.side]
    if operation in ("change", "growth") and len(days) == 2 and days[0] and days[1] and days[1] < days[0]:
        what += f" {Period(kind='range', start=days[1], end=days[0]).describe(b.as_of)}"
    return b.call(tool, f"{opening} the {what}", a=first, b=second)


def compile_figure(b: Builder, request: Request) -> None:
    if request.universe:
        _over_a_universe(b, request, request.universe)
        return
    if request.chart or _is_a_line(request):
        b.chart = _lines(b, request)
        if b.chart and not (request.with_parts or request.operations or request.asks[0].stat):
            return
    parts = {ask: _figures(b, ask) for ask in request.asks}
    everything = list(dict.fromkeys(figure for figures in parts.values() for figure in figures))
    b.results[:0] = [
        _operate(b, operation, figures, asks)
        for operation in request.operations
        for figures, asks in _operands(request, operation, parts) or [(everything, request.asks)]
    ]
    if request.chart and not b.chart:
        b.chart = everything


def _operands(request: Request, operation: Operation, parts: dict[Ask, list[Ref]]) -> list[tuple[list[Ref], list[Ask]]]:
    """The groups of figures to operate on, where there are several fields and several subjects or periods."""
    if len(parts) < 2 or len({len(figures) for figures in parts.values()}) > 1:
        return []
    if request.between_fields or any(ask.symbol for ask in parts):
        return [([*figures], [*parts]) for figures in zip(*parts.values(), strict=True)]
    could_be_either = operation in ("difference", "shortfall", "ratio", "sum") and len(request.subjects) < 2
    if could_be_either or len(next(iter(parts.values()))) < 2:
        return []
    return [(figures, [ask]) for ask, figures in parts.items()]


def _figures(b: Builder, ask: Ask) -> list[Ref]:
    """One for each subject and period. They are results, unless they only go into an operation."""
    request, found = b.request, []
    periods: list[When | None] = [*request.periods] or [None]
    for symbol, when in product(_subjects(request, ask), periods):
        own = _field(b, ask, symbol, when)
        found.append(figure := _in_currency(b, ask, symbol, own, request.currency))
        if request.also_in:
            b.results.append(_in_currency(b, ask, symbol, own, request.also_in))
        if not request.operations or request.with_parts:
            b.results.append(figure)
        if ask.dated and not request.operations:
            ends = ("start_of", "date_of") if ask.field == "max_drawdown" else ("date_of",)
            b.results += [b.call(end, value=own) for end in ends]
    return list(dict.fromkeys(found))


def _over_a_universe(b: Builder, request: Request, universe: Universe) -> None:
    """The members' sum, mean or median, or else all of them in order."""
    how = request.operations[0] if request.operations else None
    if how not in ("sum", "mean", "median"):
        compile_select(b, request.model_copy(update={"orders": ["descending"]}))
        return
    ask = request.asks[0]
    column = _field(b, ask, _universe(b, universe, request.asks), next(iter(request.periods), None))
    b.results.append(b.call("reduce", f"{how} {FIELDS[ask.field].label}", column=column, how=how))


def _is_a_line(request: Request) -> bool:
    """A price over a stretch of time is a line, not a figure."""
    if len(request.periods) != 1 or len(request.asks) != 1 or request.operations:
        return False
    when, ask = request.periods[0], request.asks[0]
    is_of_years = when.period.kind == "trailing" and when.period.grain == "year" and when.period.count > 1
    if ask.field in VALUED:  # over one year, it is the trailing figure that is meant
        return is_of_years and not ask.stat
    return when.period.kind in ("trailing", "range", "all") and not when.filed and ask.field in _LEVELS and not ask.stat


def _in_currency(b: Builder, ask: Ask, symbol: str, figure: Ref, currency: str | None) -> Ref:
    field = FIELDS[ask.field]
    unit = field.unit_for(b.directory[symbol])
    if not currency or unit.kind != "money" or unit.currency == currency:
        return figure
    label = f"{field.label} of {b.titles([symbol])} in {currency}"
    return b.call("convert", label, amount=figure, to=currency, period=b.call("date_of", value=figure))


def compile_select(b: Builder, request: Request) -> None:
    tested = [ask for group in request.conditions for ask in group]
    select_among(b, request, _universe(b, request.universe, [*request.asks, *tested]) if request.universe else None)


def select_among(b: Builder, request: Request, universe: Ref | None) -> None:
    """With no `universe`, among the subjects."""
    if len(request.periods) > 1:
        raise IncompleteError("I can rank or screen for one period at a time. Which one should it be?")
    when = request.periods[0] if request.periods else None
    members = universe or Symbols(symbols=tuple(request.subjects))

    def passing(ask: Ask) -> Ref:
        assert ask.test
        bound = _field(b, ask, ask.test.against, when) if ask.test.against else ask.test.value
        return b.call("filter", column=_field(b, ask, members, when), comparison=ask.test.comparison, value=bound)

    def combined(tool: str, sets: list[Ref]) -> Ref:
        return sets[0] if len(sets) == 1 else b.call(tool, sets=[*sets])

    groups = [combined("all_of", [passing(ask) for ask in group]) for group in request.conditions]
    kept = combined("any_of", groups) if groups else None
    columns = [_field(b, ask, members, when) for ask in request.asks]
    chosen = [
        _ranked(b, columns[place : place + 1] if request.rank_each else columns, order, kept)
        for place, order in enumerate(request.orders)
    ]
    if request.own and not (chosen or kept):  # a field of each holding
        b.results += columns
        chosen = columns
    if not chosen and (found := kept or universe):
        if "count" in request.operations:
            b.results.append(b.call("size", "count", of=found))
        b.results.append(found)
        chosen = [found]
    if request.chart:
        b.chart = chosen[:1]


def _ranked(b: Builder, columns: list[Ref], order: Order, within: Ref | None) -> Ref:
    """Add a ranking to the results, with its winner's figures and its lead where they are wanted."""
    request = b.request
    ranked = b.call("rank", column=columns[0], order=order, limit=request.limit, within=within)
    b.results.append(ranked)
    if request.limit == 1 and (len(request.orders) == 1 or len(columns) == 1):
        b.results += [b.call("pick", column=column, of=ranked) for column in columns]
    elif len(request.orders) == 1:  # the other figures asked for stand beside it in the table
        b.results += [b.call("pick", column=column, of=ranked) for column in columns[1:]]
    if "difference" in request.operations:
        both = b.call("rank", column=columns[0], order=order)
        places = (1, 2) if order == "descending" else (2, 1)
        higher, lower = (b.call("pick", column=columns[0], of=both, place=place) for place in places)
        b.results.append(b.call("subtract", "gap between them", a=higher, b=lower))
    return ranked


def compile_news(b: Builder, request: Request) -> None:
    when = request.periods[0] if request.periods else None
    for symbol in request.subjects:
        b.results += [_field(b, ask, symbol, when) for ask in request.asks]
        b.results.append(b.call("headlines", of=symbol, period=when.period if when else NOW))
