"""The user's own holdings: their measures, breakdowns, trades to target weights, news and coming earnings."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from tieout.market.directory import Directory
from tieout.market.names import search_phrases
from tieout.market.symbols import normalise
from tieout.market.view import View
from tieout.plans.plan import Symbols
from tieout.plans.tools.arithmetic import decimal, same_unit
from tieout.plans.tools.base import Args, Param, Tool, Type, named_symbols, returns
from tieout.plans.tools.news import days_of, none_found
from tieout.plans.tools.sets import symbols_in
from tieout.portfolio import breakdowns, grounds, measures, sales, targets
from tieout.portfolio.asked import Asked
from tieout.values.data import Article
from tieout.values.errors import GraphError, NoDataError, PlanError, UnitError
from tieout.values.figures import Column, Figure, Headlines, Value
from tieout.values.formats import show_day
from tieout.values.graph import Fact
from tieout.values.periods import NOW
from tieout.values.units import FRACTION, INSTRUMENTS, NUMBER, SHARES, Unit, money

_UNITS = {"shares": SHARES, **dict.fromkeys(("sharpe", "beta", "correlation"), NUMBER)} | dict.fromkeys(
    ("weight", "unrealised_return", "concentration", "twr", "annualised_twr", "mwr", "volatility", "max_drawdown"),
    FRACTION,
)
_NEWS_EACH, _MOST_NEWS, _DAYS_AHEAD = 3, 12, 100


def _asked(args: Args, view: View, symbol: str = "") -> Asked:
    period, account, currency = args.get("period", NOW), args.get("account", ""), args.get("currency", "")
    if not currency and "currency_of" in args:
        currency = Asked.of(view, period, account, args["currency_of"]).scope.currency
    asked = Asked.of(view, period, account, symbol, currency, args.get("method", "fifo"))
    for name, by in (("sector", "sector"), ("held_in", "currency")):
        if name in args:
            asked = breakdowns.narrowed(asked, by, args[name])
    if "among" in args:
        among = asked.scope.symbols & symbols_in(args["among"])
        if not among and isinstance(args["among"], Symbols) and len(args["among"].symbols) == 1:
            Asked.of(view, period, account, args["among"].symbols[0], asked.scope.currency)  # which says what it lacks
        if not among or not (asked := asked.within(asked.scope.only(among))).scope.moves:
            raise NoDataError(f"Your files show nothing held up to {show_day(asked.last)}.")
    return asked


def _unit(args: Args) -> Unit:
    if not re.fullmatch("[A-Z]{3}", args.get("currency", "USD")):
        raise UnitError(f"{args['currency']!r} is not a currency code")
    return _UNITS.get(args.get("measure", "")) or money(args.get("currency"))


def _holdings(args: Args, view: View) -> Figure:
    asked = _asked(args, view)
    scope, day = asked.whole, asked.last
    held = [each for each in scope.books.held(day, scope.accounts) if each in asked.scope.symbols]
    if not held:
        raise NoDataError(f"Your files show nothing held on {show_day(day)}.")
    shares = scope.shares(day)
    order = sorted(held, key=lambda each: -scope.worth(each, shares[each], day) if each in shares else 0)
    rows = grounds.transactions(each for each in scope.between(date.min, day) if each.shares and each.symbol in held)
    notes = grounds.cautions(replace(scope.only(held), notes=()), day)
    return Figure(tuple(order), INSTRUMENTS, f"held on {show_day(day)}", day, rows, notes)


def _portfolio_type(args: Args, directory: Directory) -> Type:
    measure = args["measure"]
    if measure in (*breakdowns.PER_SHARE, "weight") and not {"of", "sector", "held_in", "among"} & args.keys():
        raise PlanError(f"the {measure} needs `of`; for every holding's, use breakdown")
    if "stat" in args and measure not in measures.LINES:
        raise PlanError(f"only {', '.join(measures.LINES)} have a history")
    if "instead" in args and measure not in measures.OF_ANOTHER:
        raise PlanError(f"`instead` goes only with {', '.join(measures.OF_ANOTHER)}")
    if "rate" in args:
        same_unit(FRACTION, args["rate"].unit)
    return Type("series" if "stat" in args else "scalar", _unit(args))


def _portfolio(args: Args, view: View) -> Value:
    asked, instead = _asked(args, view, args.get("of", "")), normalise(args.get("instead", ""))
    if "stat" in args:
        return measures.line(asked, args["measure"], instead)
    rate = args["rate"].number if "rate" in args else 0.0
    return measures.measure(asked, args["measure"], instead, args.get("against", "SPY"), rate)


def _breakdown_type(args: Args, directory: Directory) -> Type:
    if args["by"] == "driver" and args["measure"] != "change":
        raise PlanError("only the change has drivers")
    if args["measure"] in breakdowns.PER_SHARE and args["by"] != "holding":
        raise PlanError(f"the {args['measure']} goes only by holding")
    return Type("column" if args["by"] in ("holding", "driver") else "table", _unit(args))


def _breakdown(args: Args, view: View) -> Column:
    in_own = args["measure"] == "average_cost" and "currency" not in args
    return breakdowns.breakdown(_asked(args, view), args["measure"], args["by"], in_own_currency=in_own)


def check_weights(args: Args) -> None:
    if isinstance(weights := args.get("weights"), list):
        for each in weights:
            same_unit(FRACTION, each.unit)
        if isinstance(args.get("of"), Type) or len(weights) != len(named_symbols({"of": args.get("of")})):
            raise PlanError("`weights` needs one fraction for each symbol that `of` names")
    elif weights:
        same_unit(FRACTION, weights.unit)


def weights_of(args: Args) -> dict[str, Decimal]:
    """By symbol; equal where none are given."""
    of, given = args["of"], args.get("weights")
    symbols = [of] if isinstance(of, str) else list(of.symbols if isinstance(of, Symbols) else of.value)
    if isinstance(given, Column):
        symbols = [each for each in symbols if each in given.cells]
        given = [given.cells[each] for each in symbols]
    if not symbols:
        raise NoDataError("No instrument is left to give a figure for.")
    found = dict.fromkeys(symbols, Decimal())
    for place, symbol in enumerate(symbols):
        found[symbol] += decimal(given[place]) if given else Decimal(1) / len(symbols)
    return targets.whole(found)


def _rebalance_type(args: Args, directory: Directory) -> Type:
    check_weights(args)
    if "add" in args:
        same_unit(money(None), args["add"].unit)
    return Type("column", _unit(args))


def _rebalance(args: Args, view: View) -> Column:
    asked = _asked(args, view)
    if "of" not in args:
        raise NoDataError("I have no target weights of yours. Give them in the question, or on the portfolio page.")
    added = args.get("add")
    more = decimal(added) * asked.scope.rate(added.unit.currency, asked.last) if added else Decimal()
    return targets.trades(asked, weights_of(args), more)


def _news(args: Args, view: View) -> Headlines:
    """From the articles held: a search of the web would give the holdings away."""
    period = args.get("period", NOW)
    days, held = days_of(period, view), _holdings({**args, "period": NOW}, view).value
    assert isinstance(held, tuple)
    ranked = list[tuple[int, Article]]()
    for instrument in view.directory.many(held):
        names = search_phrases(instrument)
        found = view.articles([names], *days, 10 * _NEWS_EACH)
        # A page that names it only in its text often does so in a sidebar.
        ranked += enumerate([each for each in found if any(n.casefold() in each.title.casefold() for n in names)])
    best = {each.title: each for place, each in sorted(ranked, key=lambda each: each[0]) if place < _NEWS_EACH}
    if not best:
        raise none_found("your holdings", period, view)
    return Headlines("", sorted(list(best.values())[:_MOST_NEWS], key=lambda each: each.day or date.min, reverse=True))


def _shares_to_sell(args: Args, view: View) -> Figure:
    return sales.supposed_shares(_asked(args, view, args["of"]), decimal(args["shares"]))


def _cost_of_sale(args: Args, view: View) -> Figure:
    return sales.supposed_cost(_asked(args, view, args["of"]), decimal(args["shares"]))


def _of_shares(unit: Unit) -> Callable[[Args, Directory], Type]:
    def rule(args: Args, directory: Directory) -> Type:
        same_unit(SHARES, args["shares"].unit)
        return Type("scalar", unit)

    return rule


def _due(args: Args, view: View) -> dict[str, list[Fact]]:
    """The reports of each instrument that has one in those days."""
    if view.graph is None:
        raise NoDataError("The graph is not in use.")
    first, last = (view.as_of + timedelta(min(days, 400)) for days in _days_ahead(args))
    furthest = max(last, view.as_of + timedelta(_DAYS_AHEAD))
    try:
        known = {
            each: view.graph.facts("upcoming", each, view.as_of, view.as_of, furthest) for each in weights_of(args)
        }
    except GraphError as error:
        raise NoDataError(str(error)) from None
    found = {symbol: [each for each in own if each.day and first <= each.day <= last] for symbol, own in known.items()}
    if not any(found.values()):
        when = f"from {show_day(first)} to {show_day(last)}"
        raise NoDataError(f"I know of no earnings date for them {when}. `tieout ingest` fetches the calendar.")
    undated = [symbol for symbol, own in known.items() if not own and view.directory[symbol].kind == "stock"]
    view.notes |= {f"I know of no coming earnings date for {symbol}.": None for symbol in undated}
    return {symbol: own for symbol, own in found.items() if own}


def _days_ahead(args: Args) -> tuple[int, int]:
    return max(args.get("from_day", 0), 0), max(args.get("to_day", _DAYS_AHEAD), 0)


def _coming_earnings(args: Args, view: View) -> Headlines:
    facts = sorted((fact for own in _due(args, view).values() for fact in own), key=lambda each: each.day or view.as_of)
    return Headlines("", [each.article for each in facts], facts=tuple(facts))


def _reporting(args: Args, view: View) -> Figure:
    return Figure(tuple(_due(args, view)), INSTRUMENTS, "earnings dates", view.as_of)


def _others(args: Args) -> list[str]:
    """Beside what is held."""
    found = [*named_symbols(args), *[normalise(args.get("instead", ""))] * ("instead" in args)]
    return found + ["SPY"] * (args.get("measure") in ("beta", "correlation") and "against" not in args)


_TEXT, _SYMBOL, _NUMBER = Param("text", False), Param("symbol", False), Param("number", False)
_WHERE = {"account": _TEXT, "period": Param("period", False)}
_AMONG = {"among": Param("subjects", False), "sector": _TEXT}
_HOW = {**_WHERE, "currency": _TEXT, "method": Param("text", False, ("fifo", "average"))}
_SALE = {"of": Param("symbol"), "shares": Param("number")}
_AHEAD = {"of": Param("subjects"), "from_day": Param("int", False), "to_day": Param("int", False)}
_ONLY_WHOLE = ("concentration", "beta", "correlation", "proceeds", "sold_value", "dividend_tax")
_BY_GROUP = tuple(each for each in measures.MEASURES if each not in _ONLY_WHOLE)

TOOLS = [
    Tool(
        "holdings", "The instruments in the user's own portfolio, the largest first.", _WHERE | _AMONG,
        returns(INSTRUMENTS), _holdings, _others, is_private=True,
    ),
    Tool(
        "portfolio",
        "A measure of the user's own portfolio, or of one holding, sector or currency in it. With no period: now, or "
        "its whole life. twr and mwr are time- and money-weighted returns. `instead`: had the same money bought that. "
        "`currency_of`: in that holding's currency.",
        {
            "measure": Param("text", choices=measures.MEASURES), "of": _SYMBOL, "held_in": _TEXT,
            **_HOW, "against": _SYMBOL, "rate": _NUMBER, "instead": _SYMBOL, "stat": Param("text", False, ("history",)),
            **_AMONG, "currency_of": _SYMBOL,
        },
        _portfolio_type, _portfolio, _others, is_private=True,
    ),
    Tool(
        "breakdown", "A measure of the user's portfolio for each part of it. The change by driver is what moved it.",
        {
            "measure": Param("text", choices=_BY_GROUP), "by": Param("text", choices=breakdowns.GROUPINGS), **_HOW,
            **_AMONG,
        },
        _breakdown_type, _breakdown, _others, is_private=True,
    ),
    Tool(
        "rebalance", "The trades that bring the user's portfolio to weights; without `of`, to their saved targets.",
        {
            "of": Param("subjects", False), "weights": Param("weights", False), "add": _NUMBER, "account": _TEXT,
            "currency": _TEXT,
        },
        _rebalance_type, _rebalance, _others, is_private=True,
    ),
    Tool(
        "portfolio_news", "The latest articles held that name the user's holdings.", _WHERE | _AMONG,
        returns(NUMBER, "headlines"), _news, is_private=True,
    ),
    Tool(
        "shares_to_sell", "Those shares of the user's holding. It fails if fewer are held.",
        {**_SALE, "account": _TEXT}, _of_shares(SHARES), _shares_to_sell, _others, is_private=True,
    ),
    Tool(
        "cost_of_sale", "The cost of the user's shares that a sale of so many would take now.",
        {**_SALE, "account": _TEXT, "method": _HOW["method"]}, _of_shares(money(None)), _cost_of_sale, _others,
        is_private=True,
    ),
    Tool(
        "coming_earnings", "The next earnings dates of some instruments, from `from_day` to `to_day` days ahead.",
        _AHEAD, returns(NUMBER, "headlines"), _coming_earnings,
    ),
    Tool("reporting", "Those of some instruments that report in those days.", _AHEAD, returns(INSTRUMENTS), _reporting),
]  # fmt: skip
