"""Plans for the user's portfolio, and for backtests."""

from decimal import Decimal
from itertools import product

from tieout.planner.compiler.builder import Builder
from tieout.planner.compiler.figures import select_among
from tieout.planner.compiler.trades import compile_trade
from tieout.planner.request import Backtest, IncompleteError, Own, Request
from tieout.plans.plan import Argument, Quantity, Ref, Symbols
from tieout.portfolio.measures import BY_METHOD
from tieout.values.periods import NOW, Period

_PAIRED = ("beta", "correlation")
_LINES = {
    "twr": "twr",
    "gain": "twr",
    "mwr": "twr",
    "value": "value",
    "change": "value",
    "max_drawdown": "max_drawdown",
}
_LISTED = ("shares", "value", "weight")
_IN_ROWS = {*_LISTED, "cost_basis", "average_cost", "unrealised_gain", "unrealised_return", "gain", "twr", "mwr"}
_IN_ROWS |= {"realised_gain", "dividends"}
ADDITIVE = {"value": "value", "weight": "weight", "gain": "gain", "unrealised_gain": "unrealised gain"}
"""The measures that a holding can be left out of, and their names."""
_USUAL_BENCHMARK = "SPY"
_SHORT_DAYS = 85
_SETTINGS = "rebalance contribution every rule window fast top lookback safe cost fee".split()
WHICH_TO_TEST = "Which instruments should the backtest hold? For example: 60% SPY and 40% TLT."

Where = dict[str, Argument | None]
"""The account, the period and the currency of a call."""


def compile_portfolio(b: Builder, request: Request) -> None:
    own = request.own
    assert own
    periods: list[Period | None] = [when.period for when in request.periods] or [None]
    for account, period in product(_each_or_none(own.accounts), periods):
        where: Where = {"account": account, "period": period, "currency": request.currency}
        where |= {"among": Symbols(symbols=tuple(own.among))} if own.among else {}
        where |= {"sector": own.sector} if own.sector else {}
        _TOPICS[own.topic](b, request, own, where)
    if request.chart and not b.chart:
        b.chart = b.results[-1:] if own.by or own.topic == "holdings" else list(b.results)


def _each_or_none(names: list[str]) -> list[str | None]:
    return [*names] if names else [None]


def _figure(b: Builder, request: Request, measure: str, where: Where, **more: Argument | None) -> Ref:
    against, rate = request.against if measure in _PAIRED else None, request.rate if measure == "sharpe" else None
    return b.call_with("portfolio", {"measure": measure, **more, **where, "against": against, "rate": rate})


def _column(b: Builder, measure: str, by: str, where: Where, method: str | None = None) -> Ref:
    return b.call_with("breakdown", {"measure": measure, "by": by, **where, "method": method})


def _methods(own: Own, measure: str) -> list[str | None]:
    if measure not in BY_METHOD:
        return [None]
    return ["fifo", "average"] if own.method == "both" else [own.method]


def _held(b: Builder, where: Where) -> Ref:
    return b.call("holdings", account=where["account"], among=where.get("among"), sector=where.get("sector"))


def _figures(b: Builder, request: Request, own: Own, where: Where) -> None:
    subjects = _each_or_none(request.subjects)
    if _is_a_table(request, own):
        where = where | {"among": Symbols(symbols=tuple(request.subjects))}
        b.results += [
            _column(b, each, "holding", where, _methods(own, each)[0])
            for each in own.measures
            if each != "mwr" or len(own.measures) == 1
        ]
        return
    if own.part:
        where, own = (
            where | {"sector" if own.by == "sector" else "held_in": own.part},
            own.model_copy(update={"by": None}),
        )
    if own.without:
        b.results += [_without(b, request, own, each, where) for each in own.measures]
        b.results.append(_figure(b, request, own.measures[0], where))
        return
    if request.chart and not own.by and len(request.periods) < 2 and (line := _LINES.get(own.measures[0])):
        lines = [_figure(b, request, line, where, of=of, stat="history") for of in subjects]
        b.results, b.chart = [*b.results, *lines], [*b.chart, *lines]
        return
    for of, measure in product(subjects, own.measures):
        for method in _methods(own, measure):
            if measure == "mwr" and own.measures == ["gain", "twr", "mwr"] and _is_short(b, where):
                continue  # nobody asked for a few days' return as a yearly rate
            if measure in _DERIVED and not own.by and _fits(measure, of):
                b.results += _DERIVED[measure](b, request, where | {"of": of})
            elif measure == "net_deposits" and not own.by and len(request.periods) < 2:
                # "How much have I put in?" may or may not mean less what was taken out.
                b.results += [_figure(b, request, each, where, of=of) for each in (measure, "deposits", "withdrawals")]
            elif own.by:
                b.results.append(_column(b, measure, own.by, where, method))
            else:
                b.results.append(figure := _figure(b, request, measure, where, of=of, method=method))
                if measure == "max_drawdown" and any(ask.dated for ask in request.asks):
                    b.results.append(b.call("start_of", "day of that peak", value=figure))
                    b.results.append(b.call("date_of", "day of that trough", value=figure))
    if len(subjects) > 1 and own.measures == ["weight"] and not own.by:
        weights = [_figure(b, request, "weight", where, of=of) for of in subjects]
        b.results.append(b.call("add", "combined weight", values=[*weights]))


def _is_a_table(request: Request, own: Own) -> bool:
    """Several holdings go in rows, with their total."""
    is_plain = {*own.measures} <= _IN_ROWS and own.method != "both" and len(request.periods) < 2 and not request.chart
    return len(request.subjects) > 1 and is_plain and (own.measures != ["weight"] or own.picked == request.subjects)


def _without(b: Builder, request: Request, own: Own, measure: str, where: Where) -> Ref:
    label = f"{ADDITIVE[measure]} without {b.titles(own.without)}"
    if measure == "weight":
        whole = _figure(b, request, "value", where | {"sector": None})
        return b.call("share", label, a=_without(b, request, own, "value", where), b=whole)
    part = _figure(b, request, measure, where, among=Symbols(symbols=tuple(own.without)))
    return b.call("subtract", label, a=_figure(b, request, measure, where), b=part)


def _is_short(b: Builder, where: Where) -> bool:
    period = where["period"]
    if not isinstance(period, Period) or period == NOW:
        return False
    window = period.window(b.as_of)
    return period.is_point or (window.base is not None and (window.last - window.base).days < _SHORT_DAYS)


def _cash_weight(b: Builder, request: Request, where: Where) -> list[Ref]:
    cash, value = (_figure(b, request, each, where) for each in ("cash", "value"))
    return [b.call("share", "share of your portfolio that is in cash", a=cash, b=value), cash]


def _without_cash(b: Builder, request: Request, where: Where) -> list[Ref]:
    value, cash = (_figure(b, request, each, where) for each in ("value", "cash"))
    return [b.call("subtract", "value of your holdings without cash", a=value, b=cash)]


def _dividends_after_tax(b: Builder, request: Request, where: Where) -> list[Ref]:
    dividends, taxes = (_figure(b, request, each, where) for each in ("dividends", "dividend_tax"))
    return [b.call("subtract", "sum of your dividends after tax", a=dividends, b=taxes), dividends, taxes]


def _income_yield(b: Builder, request: Request, where: Where) -> list[Ref]:
    period = where["period"]
    year = Period(kind="trailing", count=1, grain="year")
    year = year.model_copy(update={"end": period.end or period.start}) if isinstance(period, Period) else year
    paid, value = _figure(b, request, "dividends", where | {"period": year}), _figure(b, request, "value", where)
    return [b.call("share", "yield of those dividends on the portfolio's value", a=paid, b=value), paid]


def _break_even(b: Builder, request: Request, where: Where) -> list[Ref]:
    cost, gain = (_figure(b, request, each, where) for each in ("cost_basis", "unrealised_gain"))
    label = f"rise needed to break even on the holding in {b.titles([str(where['of'])])}"
    rise = b.call("percent_change", label, a=cost, b=b.call("add", values=[cost, gain]))
    return [rise, _figure(b, request, "average_cost", where)]


def _unsold(b: Builder, request: Request, where: Where) -> list[Ref]:
    worth, got = (_figure(b, request, each, where) for each in ("sold_value", "proceeds"))
    return [worth, got, b.call("subtract", "gain from having kept them", a=worth, b=got)]


def _gain_share(b: Builder, request: Request, where: Where) -> list[Ref]:
    part, whole = _figure(b, request, "gain", where), _figure(b, request, "gain", where | {"of": None})
    return [b.call("share", "share of the portfolio's gain", a=part, b=whole), part, whole]


def _dividend_share(b: Builder, request: Request, where: Where) -> list[Ref]:
    part, whole = (_figure(b, request, each, where) for each in ("dividends", "gain"))
    return [b.call("share", "share of that gain from dividends", a=part, b=whole), part, whole]


def _yearly_dividends(b: Builder, request: Request, where: Where) -> list[Ref]:
    each = b.call("dividends", of=where["of"], period=Period.trailing(1, "year"))
    label = f"total of the past year's dividends on the shares now held in {b.titles([str(where['of'])])}"
    shares = b.call("adjusted_shares", of=where["of"], shares=_figure(b, request, "shares", where))
    return [b.call("multiply", label, values=[shares, each]), each]


def _yield_on_cost(b: Builder, request: Request, where: Where) -> list[Ref]:
    paid, cost = _yearly_dividends(b, request, where)[0], _figure(b, request, "cost_basis", where)
    return [b.call("share", f"yield on cost of {b.titles([str(where['of'])])}", a=paid, b=cost), paid]


def _to_high(b: Builder, request: Request, where: Where) -> list[Ref]:
    high = b.call("high", of=where["of"], period=where["period"])
    label = f"rise needed to regain the high of {b.titles([str(where['of'])])}"
    return [b.call("percent_change", label, a=high, b=b.call("close", of=where["of"], period=NOW)), high]


def _share_price(b: Builder, request: Request, where: Where) -> list[Ref]:
    """Of a share as it is held. The close is adjusted for later splits, and the books are not."""
    one = b.call("adjusted_shares", of=where["of"], shares=Quantity(value=Decimal(1), unit="shares"))
    label = f"price of one share of {b.titles([str(where['of'])])}"
    return [b.call("multiply", label, values=[one, b.call("close", of=where["of"], period=NOW)])]


def _affordable(b: Builder, request: Request, where: Where) -> list[Ref]:
    currency = b.directory[str(where["of"])].home_currency
    cash = _figure(b, request, "cash", where | {"of": None, "currency": currency})
    shares = b.call("shares_for", amount=cash, price=_share_price(b, request, where)[0])
    return [
        b.call("floor", f"number of whole shares of {b.titles([str(where['of'])])} that it buys", value=shares),
        cash,
    ]


_OF_ONE = {
    "gain_share": _gain_share,
    "yearly_dividends": _yearly_dividends,
    "yield_on_cost": _yield_on_cost,
    "to_high": _to_high,
    "affordable": _affordable,
    "break_even": _break_even,
    "close": _share_price,
}
_DERIVED = {
    **_OF_ONE,
    "cash_weight": _cash_weight,
    "without_cash": _without_cash,
    "income_yield": _income_yield,
    "dividends_after_tax": _dividends_after_tax,
    "unsold": _unsold,
    "dividend_share": _dividend_share,
}
"""What a question can ask that is worked out from several measures."""


def _fits(measure: str, of: str | None) -> bool:
    """A break-even is of one holding, and a share of cash or a yield of them all."""
    return measure in ("unsold", "dividend_share") or (measure in _OF_ONE) == bool(of)


def _shock(b: Builder, request: Request, own: Own, where: Where) -> None:
    assert request.shock
    whole = _figure(b, request, "value", where)
    # With `among`, and not `of`, a holding is in the currency of the whole.
    parts = [_figure(b, request, "value", where | {"among": Symbols(symbols=(of,))}) for of in request.subjects]
    parts = parts or [_figure(b, request, "value", where, sector=own.part)]
    factors: list[Ref | Quantity] = [parts[0] if len(parts) == 1 else b.call("add", values=[*parts]), request.shock]
    if request.against:
        factors.append(_figure(b, request, "beta", where | {"period": Period.trailing(1, "year")}))
    change = b.call("multiply", "resulting change in your portfolio's value", values=[*factors])
    b.results += [change, b.call("share", "resulting return on your portfolio", a=change, b=whole)]
    b.results.append(b.call("add", "resulting value of your portfolio", values=[whole, change]))


def _holdings(b: Builder, request: Request, own: Own, where: Where) -> None:
    b.results += [_figure(b, request, "value", where), *(_column(b, each, "holding", where) for each in _LISTED)]


def _count(b: Builder, request: Request, own: Own, where: Where) -> None:
    held = b.call("holdings", account=where["account"], period=where["period"], sector=where.get("sector"))
    b.results += [b.call("size", "count", of=held), held]


def _ranking(b: Builder, request: Request, own: Own, where: Where) -> None:
    column = _column(b, own.measures[0], "holding", where, _methods(own, own.measures[0])[0])

    def total(chosen: Ref) -> list[Ref]:
        return [_figure(b, request, own.total, where | {"among": chosen})] if own.total else []

    for (ask,) in request.conditions:
        assert ask.test
        kept = b.call("filter", column=column, comparison=ask.test.comparison, value=ask.test.value)
        b.results += [b.call("size", "count", of=kept)] * bool(request.operations) + [kept, *total(kept)]
    for order in request.orders:
        b.results.append(ranked := b.call("rank", column=column, order=order, limit=request.limit))
        b.results += total(ranked)
        if request.limit == 1:
            b.results.append(b.call("pick", column=column, of=ranked))
        elif request.limit and own.measures == ["weight"]:
            b.results.append(b.call("reduce", "combined weight", column=column, how="sum", within=ranked))
    b.chart += [column] * bool(request.chart)


def _fields(b: Builder, request: Request, own: Own, where: Where) -> None:
    if request.currency:
        raise IncompleteError("I give those figures in each holding's own currency. Ask without a currency.")
    select_among(b, request, _held(b, where))


def _drivers(b: Builder, request: Request, own: Own, where: Where) -> None:
    b.results += [_figure(b, request, "change", where), _column(b, "change", "driver", where)]


def _compared(b: Builder, request: Request, own: Own, where: Where) -> None:
    """With the same money, put into something else on the same days."""
    for of, measure in product(_each_or_none(request.subjects), own.measures):
        pair = [{"of": of}, {"of": of, "instead": request.against}][:: -1 if own.topic == "instead" else 1]
        b.results += [_figure(b, request, measure, where, **each) for each in pair]
        if request.chart and measure in _LINES:
            b.chart += [_figure(b, request, _LINES[measure], where, stat="history", **each) for each in pair]


def _rebalance(b: Builder, request: Request, own: Own, where: Where) -> None:
    of = Symbols(symbols=tuple(request.subjects)) if request.subjects else _held(b, where) if own.equal else None
    args: Where = {"of": of, "weights": [*own.weights] or None, "add": request.amount}
    b.results.append(b.call_with("rebalance", args | where))


def _news(b: Builder, request: Request, own: Own, where: Where) -> None:
    b.results.append(
        b.call(
            "portfolio_news",
            account=where["account"],
            period=where["period"],
            among=where.get("among"),
            sector=where.get("sector"),
        )
    )


def _earnings(b: Builder, request: Request, own: Own, where: Where) -> None:
    first, last = own.days or (0, None)
    args: Where = {"of": _held(b, where), "from_day": first or None, "to_day": last}
    if own.measures:  # "how much of my portfolio reports next week?"
        weights, due = _column(b, "weight", "holding", where), b.call_with("reporting", args)
        b.results.append(b.call("reduce", "combined weight", column=weights, how="sum", within=due))
    b.results.append(b.call_with("coming_earnings", args))


def _correlations(b: Builder, request: Request, own: Own, where: Where) -> None:
    label = "mean correlation with the others"
    b.results.append(column := b.call("mean_correlation", label, of=_held(b, where), period=where["period"]))
    b.results.append(b.call("reduce", "mean correlation of all pairs", column=column, how="mean"))


_TOPICS = {
    "correlations": _correlations,
    "figures": _figures,
    "holdings": _holdings,
    "count": _count,
    "ranking": _ranking,
    "fields": _fields,
    "drivers": _drivers,
    "benchmark": _compared,
    "instead": _compared,
    "rebalance": _rebalance,
    "news": _news,
    "earnings": _earnings,
    "shock": _shock,
    "trade": compile_trade,
}


def compile_backtest(b: Builder, request: Request) -> None:
    test = request.backtest
    assert test
    if not (request.subjects or request.universe or test.of_holdings):
        raise IncompleteError(WHICH_TO_TEST)
    subjects = request.subjects
    args: Where = {"of": subjects[0] if len(subjects) == 1 else Symbols(symbols=tuple(subjects)) if subjects else None}
    args["weights"] = [*test.weights] or None
    if request.universe:
        args["of"] = b.call("universe", kind="stock", list=request.universe.list)
    elif not subjects:
        args["of"] = b.call("holdings")
        args["weights"] = None if test.equal else b.call("breakdown", measure="weight", by="holding")
    held = dict(args)
    args |= {"period": request.periods[0].period if request.periods else None, "amount": request.amount}
    own = b.call_with("backtest", args | {name: getattr(test, name) for name in _SETTINGS})
    against = request.against or (None if test.results else _usual_benchmark(b, request, test))
    tests = [own]
    if test.against_holding:
        tests.append(b.call_with("backtest", held | {"like": own}))
    elif against and not (test.results and {*test.results} <= {*_PAIRED}):
        tests.append(b.call("backtest", of=against, like=own))
    for measure, each in product(test.results, tests):
        paired, rate = request.against if measure in _PAIRED else None, request.rate if measure == "sharpe" else None
        b.results.append(b.call("backtest_result", backtest=each, measure=measure, against=paired, rate=rate))
    b.results = b.results or tests
    b.chart = tests if request.chart else []


def _usual_benchmark(b: Builder, request: Request, test: Backtest) -> str | None:
    """A rule on one instrument is set against holding it, and a mix of American ones against the S&P 500."""
    if len(request.subjects) == 1:
        return request.subjects[0] if test.rule else None
    in_dollars = all(each.home_currency == "USD" for each in b.directory.many(request.subjects))
    return _USUAL_BENCHMARK if in_dollars and _USUAL_BENCHMARK in b.directory.held else None
