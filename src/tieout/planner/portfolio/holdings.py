"""From the terms of a question about the user's portfolio to its Request."""

import re

from tieout.market.fields import FIELDS
from tieout.planner.afresh import points_back
from tieout.planner.portfolio.grouping import read_currency, read_groups
from tieout.planner.portfolio.measures import GENERAL, LEVELS, read_measures, read_method, reworded
from tieout.planner.portfolio.rankings import read_ranking
from tieout.planner.portfolio.rebalancing import read_rebalancing
from tieout.planner.portfolio.referents import check_pointing, is_picked, points_at_one, points_at_several
from tieout.planner.portfolio.subjects import Asking, held_among, symbols
from tieout.planner.portfolio.terms import ASKS, Terms, use
from tieout.planner.portfolio.timing import settle_periods
from tieout.planner.portfolio.whether import yes_if
from tieout.planner.portfolio.whose import asks_for_a_weight
from tieout.planner.request import Ask, IncompleteError, Own, Request, Test, When
from tieout.values.periods import NOW, Period

HARMLESS = tuple(
    "me my portfolio money holdings holding own have total how did how_much how_many and or it now only received paid "
    "inside which as_of need instead both".split()
)
_IF_I = re.compile(r"(?i)\bif (?:i|we)(?:['’]d| had| (?!need)\w+ed)\b")
_PAIRED = ("beta", "correlation")
_RATIOS = ("pe", "dividend_yield")
_OF_ALL = ("holdings", "count", "ranking", "fields", "drivers", "news", "earnings", "correlations")
_NARROWED = ("ranking", "fields", "news", "earnings", "correlations")
_OF_A_FIELD = {"total_return": "twr", "annualised_return": "annualised_twr", "close": "value"}
_OF_A_FIELD |= {each: each for each in ("volatility", "max_drawdown", "sharpe", "dividends")}


def read_own(asking: Asking) -> Request:
    terms, earlier = asking.terms, asking.earlier
    request = earlier.model_copy(deep=True) if earlier else Request(kind="portfolio", own=Own())
    own = request.own
    assert own
    rebalances = terms.has("rebalance", "target") or (terms.has("trades") and terms.has("fraction", "equal"))
    rebalances |= asks_for_a_weight(terms)
    if rebalances or (own.topic == "rebalance" and not terms.has(*ASKS)):
        return read_rebalancing(asking, request if own.topic == "rebalance" else Request(kind="portfolio"))
    if own.topic == "rebalance":
        kept = request.subjects if len(request.subjects) == 1 else []
        request = Request(kind="portfolio", subjects=kept, own=(own := Own(accounts=own.accounts)))
    terms.take("same" if earlier else "")
    periods, was_level = asking.periods(), {*own.measures} <= LEVELS
    request.periods, request.dated = periods or ([] if _has_no_period(terms) else request.periods), bool(periods)
    own.accounts = terms.values("account") or own.accounts
    own.method = read_method(terms, own.method) or own.method
    request.rate = asking.rate() or request.rate
    if own.sector and points_at_several(terms):
        own.by, own.part = "sector", own.sector
    _read_names(asking, request, own)
    _read_topic(asking, request, own)
    if earlier and earlier.periods and not periods and was_level != ({*own.measures} <= LEVELS):
        request.periods = []  # what it is worth is not asked of the year that the dividends were
    if own.topic == "figures":
        request.subjects = held_among(asking, request.subjects) if own.measures == ["weight"] else request.subjects
        read_groups(asking, request, own)
        if own.part and own.measures == ["concentration"]:  # "how concentrated am I in tech?"
            own.measures = ["weight", "value"]
        if "max_drawdown" in own.measures and not own.by and terms.take("when"):
            request.asks = [Ask(field="max_drawdown", dated=True)]
        if own.measures == ["value"] and not (own.by or request.subjects) and _names_only_stocks(terms):
            own.measures.append("cash")
    if own.topic == "figures" and {*own.measures} <= LEVELS and len(periods) == 1 and terms.take("versus"):
        request.periods = [When(period=NOW), *periods]  # "compared to a year ago"
    read_currency(asking, request, own)
    own.measures = reworded(terms, own.measures, is_new=not earlier)
    request.chart = "bars" if terms.has("chart:bars") else "any" if terms.has("chart") else None
    settle_periods(asking, request, own)
    if own.topic == "figures" and not own.measures:
        raise IncompleteError("What should I change in the last question?")
    own.yes_if = yes_if(terms, request, own)
    _finish(asking, request, own)
    check_pointing(terms, earlier, request)
    return request


def _has_no_period(terms: Terms) -> bool:
    """ "Now" and "since I started" each take the place of the last question's period."""
    return terms.has("now") or any("since" in terms.said(term).lower() for term in terms.all("total"))


def _names_only_stocks(terms: Terms) -> bool:
    """The value has the cash in it, so whoever asks for that of their stocks is told how much."""
    return terms.has("holdings", "holding") and not terms.has("portfolio", "chart", "percent")


def _finish(asking: Asking, request: Request, own: Own) -> None:
    """Take the terms that turn out to say nothing more."""
    terms = asking.terms
    terms.take("chart")
    if _is_of_the_whole(asking, request, own):
        raise IncompleteError(
            "I cannot give that of the whole portfolio. "
            "Ask it of each holding, or ask for a chart of the portfolio's value."
        )
    if not terms.has("if"):
        terms.take("all")  # "everything I own", but not "if it had all been in cash"
    own.among, own.sector = _among(asking, request, own), _sector(asking, own)
    if own.topic in _OF_ALL:
        if request.subjects and terms.has("name") and not (own.among or own.yes_if):
            raise IncompleteError("I can give that for all your holdings together. Ask without naming one.")
        request.subjects, own.by, own.part = [], None, None
        terms.take("each", "by:holding")
    if not terms.has("period") and (request.subjects or own.measures):
        terms.take("buy")  # "the Apple that I bought"
    supposes_a_deed: object = _IF_I.search(terms.text)  # "if I had stayed in cash" is not the cash that there is
    before = asking.earlier.own if asking.earlier else None
    supposes_a_deed = supposes_a_deed or (before and before.topic in ("trade", "shock", "rebalance"))
    if not (supposes_a_deed or (terms.has("name") and request.subjects) or terms.has("up", "down", "loss")):
        terms.take("if")  # "if it is in won"
    if own.topic in ("benchmark", "instead") and request.against == "^GSPC" and "SPY" in asking.directory.held:
        request.against = "SPY"
        asking.assumptions.append("Your return counts dividends and the index's does not, so SPY stands for it.")
    is_paired = own.topic == "fields" and any(FIELDS[ask.field].paired for ask in request.asks)
    if not request.against and (is_paired or ({*own.measures} & {*_PAIRED} and terms.has("market"))):
        request.against = asking.market()


def _among(asking: Asking, request: Request, own: Own) -> list[str]:
    """The holdings that a ranking, a field or the news is narrowed to: "which of those is the smallest?"."""
    terms, subjects = asking.terms, request.subjects or own.among
    if own.topic not in _NARROWED or terms.language != "en":
        return []
    if terms.has("name") and request.subjects:
        return subjects if (len(subjects) > 1 or request.conditions) and {*subjects} <= asking.owned else []
    if terms.has("my") and terms.has("holdings", "holding", "portfolio", "order") and not points_at_several(terms):
        return []
    if len(subjects) == 1 and (request.orders or request.conditions) and not points_at_several(terms):
        return []
    return subjects


def _sector(asking: Asking, own: Own) -> str | None:
    """The sector whose holdings are ranked or listed: "my best tech stock", "which of those...?"."""
    terms = asking.terms
    if own.topic not in (*_NARROWED, "holdings", "count") or terms.language != "en":
        return None
    is_kept = points_at_several(terms) or not terms.has("my", "portfolio", "total")
    before = own.part if own.by == "sector" else own.sector
    return terms.one("sector") or (before if is_kept else None)


def _is_of_the_whole(asking: Asking, request: Request, own: Own) -> bool:
    """ "My portfolio's high" and "the most it was worth" pick no holding. Its P/E can only be each holding's."""
    terms = asking.terms
    if terms.has("holdings", "holding", "which", "each", "own", "rank", "by") or not terms.has("my", "me", "portfolio"):
        return False
    if own.topic == "fields":
        return not terms.has("portfolio") or any(ask.field not in _RATIOS for ask in request.asks)
    return own.topic == "ranking" and own.measures == ["value"]


def _read_names(asking: Asking, request: Request, own: Own) -> None:
    terms = asking.terms
    stocks = {each.symbol for each in asking.directory.many(asking.owned) if each.kind == "stock"}
    if is_supposed(terms) and terms.has("name", "market"):
        replaced = [name for name in terms.all("name") if terms.before(name, "instead_of", over=("buy",))]
        request.subjects = symbols(replaced)
        request.against, own.topic = next(iter(symbols(terms.all("name")[:1])), None) or asking.market(), "instead"
        terms.take("if", "all", "instead_of", "buy", "order:best", "more", "less", "versus", "hold_on", "up")
        terms.take("measure:net_deposits")
        return
    if len(terms.all("name")) > 1 and {term.value.symbols[0] for term in terms.all("name")} <= stocks:
        terms.take("versus", "more", "less", "beat", "lag", "order", "which")  # two holdings, side by side
    if against := asking.benchmark():
        request.against = against
        own.topic = "figures" if terms.has(*(f"measure:{each}" for each in _PAIRED)) else "benchmark"
    elif len(request.periods) > 1 or own.method == "both" or len(own.accounts) > 1:
        terms.take("versus")
    named = symbols(terms.all("name"))
    is_another_holding = bool(request.subjects) and {*named} <= stocks  # after "my Coke against the S&P"
    if (
        named
        and not (against or is_another_holding)
        and request.against
        and not terms.has("only", "measure", "my", "me")
    ):
        request.against = named[0]  # "and QQQ?"
        terms.take("if")
    elif _is_a_yardstick(asking, named):
        request.against, own.topic, own.measures = named[0], "benchmark", _comparable(own.measures)
    elif named or (terms.has("portfolio", "holdings") and not (terms.has("it") or points_at_several(terms))):
        request.subjects = named
    elif terms.has("realised") and terms.has("period") and not (terms.has("it") or points_back(terms.text)):
        request.subjects = []  # a year's realised gain is a question of its own, on the whole account
    elif terms.has("total") and len(terms.row) <= 2 and not terms.has("measure"):
        request.subjects = []  # "and overall?"


def _comparable(measures: list[str]) -> list[str]:
    return [each for each in measures if each in ("twr", "annualised_twr", "volatility", "max_drawdown", "sharpe")]


def _is_a_yardstick(asking: Asking, named: list[str]) -> bool:
    """ "And the S&P?", after the portfolio's return."""
    earlier = asking.earlier
    if not (earlier and earlier.own and len(named) == 1) or earlier.subjects:
        return False
    is_a_holding = named[0] in asking.owned and asking.directory[named[0]].kind == "stock"
    return (
        not is_a_holding
        and bool(_comparable(earlier.own.measures))
        and not asking.terms.has("measure", "own", "have", "only")
    )


def is_supposed(terms: Terms) -> bool:
    """ "What if it had all gone into SPY?"."""
    if terms.has("sell", "kept"):
        return False
    if terms.has("instead_of") or (terms.has("instead") and terms.has("buy", "if") and terms.has("me", "all")):
        return terms.has("if", "buy", "all")
    return terms.has("if") and (
        terms.has("all") or (terms.has("buy", "hold_on", "doing") and terms.has("only", "order:best"))
    )


def _read_topic(asking: Asking, request: Request, own: Own) -> None:
    terms = asking.terms
    is_compared = own.topic in ("benchmark", "instead") and not terms.has("by", "why", "drivers", "field")
    is_compared &= asking.earlier is None or terms.has("name", "market") or not terms.has("my", "me")
    is_compared &= not terms.has("which", "each") and all(
        each.value in ("risky", "calm") for each in terms.all("order")
    )
    if own.topic in ("benchmark", "instead") and terms.has("name", "market") and not is_compared:
        _read_beaten(asking, request, own)
    elif terms.has("earnings") and terms.has("unread:after", "measure:change") and not request.dated:
        terms.take("earnings", "unread:after", "measure:change", "doing")  # "how did they move on earnings?"
        own.topic, own.measures, own.by, request.periods = "fields", [], None, []
        request.asks, request.orders, request.conditions = [Ask(field="earnings_move")], [], []
    elif terms.take("earnings") or (own.topic == "earnings" and (_names_only_days(terms) or _asks_what_rides(terms))):
        is_at_stake = not terms.has("earnings") and _asks_what_rides(terms)
        use(*terms.all("when"), *(term for term in terms.all("advice") if terms.said(term).lower() == "will"))
        terms.take("unread:will")  # "next"
        is_a_share = (
            terms.take("measure:weight", "part_of", "percent")
            or is_at_stake
            or (own.measures and not terms.has("earnings"))
        )
        own.topic, own.measures = "earnings", ["weight"] if is_a_share else []
    elif terms.take("mutual"):
        own.topic, own.measures, own.by = "correlations", [], None
        if not request.dated:
            request.periods = [When(period=Period.trailing(1, "year"))]
            asking.assumptions.append("No period was named, so this covers the past year.")
    elif (
        terms.take("news")
        or (_asks_why_of_a_pick(asking) and terms.take("why", "up", "down"))
        or (_asks_what_is_new(terms) and terms.take("why", "drivers"))
    ):
        own.topic, own.measures = "news", []
    elif not is_compared and read_ranking(asking, request, own):
        own.topic = "fields" if request.asks or (request.conditions and not own.measures) else "ranking"
    elif terms.take("why", "drivers", "contributed", "fx") and not (terms.has("name") and request.subjects):
        _read_drivers(asking, request, own)
    elif _asks_for_its_yield(terms):
        terms.take("field", "measure:dividends", "measure:income")
        own.topic, own.measures, own.by, request.subjects = "figures", ["income_yield"], None, []
    elif fields := terms.values("field"):
        own.topic, own.measures, own.by = "fields", [], None
        request.asks, request.orders, request.conditions = [Ask(field=each) for each in fields], [], []
        request.limit = None
    elif is_compared:
        own.measures = _compared_by(asking, request, own)
    else:
        _read_figures(asking, request, own)


def _names_only_days(terms: Terms) -> bool:
    """ "And next week?"."""
    return terms.has("period") and all(term.is_a("period", "and", "unread:will") for term in terms.row)


def _asks_what_rides(terms: Terms) -> bool:
    """ "How much do I have riding on them?"."""
    asks = terms.has("how_much", "part_of", "measure:weight") and all(
        each.is_a("measure:weight") for each in terms.all(*ASKS)
    )
    return asks and points_at_several(terms)


def _asks_for_its_yield(terms: Terms) -> bool:
    is_of_each = terms.has("holdings", "holding", "which", "each", "by", "name")
    is_of_all = terms.has("my", "portfolio") and not is_of_each
    return is_of_all and {term.value for term in terms.all("field")} == {"dividend_yield"}


def _read_beaten(asking: Asking, request: Request, own: Own) -> None:
    """ "Which of my stocks beat SPY?"."""
    terms = asking.terms
    if own.topic == "instead" or not terms.has("which", "how_many") or terms.has("by", "field", "measure", "drivers"):
        raise IncompleteError("I can compare your whole portfolio with it, or say which of your holdings beat it.")
    terms.take("return", "doing")
    test = Test(comparison="<" if terms.has("lag", "less", "order:worst") else ">", against=request.against)
    request.conditions, request.asks, request.orders = [[Ask(field="total_return", test=test)]], [], []
    own.topic, own.measures, request.against = "fields", [], None


def _asks_why_of_a_pick(asking: Asking) -> bool:
    return is_picked(asking.earlier) and asking.terms.has("why") and points_at_one(asking.terms)


def _asks_what_is_new(terms: Terms) -> bool:
    """ "What is going on with my stocks?"."""
    return terms.has("holdings") and not terms.has(*ASKS, "portfolio", "which", "order")


def _read_drivers(asking: Asking, request: Request, own: Own) -> None:
    terms = asking.terms
    terms.take("up", "down", "loss", "either", "return", "doing", "measure:change", "measure:gain", "measure:value")
    terms.take("order:max")
    own.topic, own.measures, own.by = "drivers", ["change"], None
    before = asking.earlier.own if asking.earlier else None
    is_of_its_life = before and before.topic == "benchmark"  # as the comparison was
    if not (request.periods or is_of_its_life or terms.has("total", "measure:gain", "return", "fx")):
        request.periods = [When(period=Period.trailing(1, "month"))]
        asking.assumptions.append("No period was named, so this is for the past month.")


def _compared_by(asking: Asking, request: Request, own: Own) -> list[str]:
    """What the portfolio and its yardstick are each measured by."""
    terms, earlier = asking.terms, asking.earlier
    measures = read_measures(terms, of_a_holding=bool(request.subjects), is_dated=bool(request.periods))
    if terms.take("order:risky", "order:calm") or terms.has("risk"):
        return ["volatility", "max_drawdown"]
    if terms.has("return", "annualised") and not terms.has("measure"):
        return ["twr"]
    if measures and not terms.has("doing", "did", "up"):
        return ["twr", "gain"] if own.topic == "benchmark" and measures == ["gain"] else measures
    if earlier and "weight" in own.measures and not terms.has("doing", "did", "beat", "lag", "my", "me"):
        raise IncompleteError("I cannot give that of a portfolio. Try it in other words.")  # an index's weights
    if earlier and earlier.own and earlier.own.topic == own.topic:
        return own.measures
    if earlier and own.topic == "benchmark" and _comparable(own.measures):
        return _comparable(own.measures)
    return ["twr"] if own.topic == "benchmark" else ["value"]


def _read_figures(asking: Asking, request: Request, own: Own) -> None:
    terms = asking.terms
    if measures := read_measures(terms, of_a_holding=bool(request.subjects), is_dated=bool(request.periods)):
        own.topic, own.measures, request.orders, request.conditions = "figures", measures, [], []
        request.against = request.against if {*measures} & {*_PAIRED} else None
        if terms.has("my", "me", "portfolio"):
            own.by = own.part = None
    elif terms.has("how_many") and request.conditions and not terms.has("my", "me", "holdings"):
        request.operations = ["count"]  # "how many is that?"
    elif _asks_for_members(terms, own):
        own.topic, own.measures = "holdings", []
    elif terms.has("how_many") and not request.subjects:
        own.topic, own.measures = "count", []
    elif asking.earlier and not (terms.has("own", "have", "inside") or (terms.has("by") and own.topic != "figures")):
        if request.subjects and own.topic in ("holdings", "ranking"):  # "just Apple"
            own.topic, own.measures = "figures", own.measures or ["shares", "value", "weight"]
    else:
        own.measures = _unnamed(terms, of_a_holding=bool(request.subjects))
        own.topic = "figures" if own.measures else "holdings"


def _asks_for_members(terms: Terms, own: Own) -> bool:
    """ "Which tech stocks do I own?", or "which are those?" of a sector's weight."""
    is_of_a_sector = terms.has("sector") or (own.by == "sector" and bool(own.part) and not terms.has("my"))
    return terms.language == "en" and is_of_a_sector and terms.has("which", "inside") and not terms.has("by", "name")


def _unnamed(terms: Terms, *, of_a_holding: bool) -> list[str]:
    """The measures of a question that names none. Empty if it asks what is held."""
    if terms.has("sector", "country") or (terms.has("by") and terms.has("how_much")):
        return ["weight", "value"]
    if terms.has("by", "percent"):
        return ["weight"]
    if terms.has("contributed", "drivers"):
        return ["gain"]
    if terms.has("did") and terms.has("period") and not terms.has("own", "have", "inside", "chart", "holdings"):
        return [*GENERAL]  # "what did it do this week?"
    if terms.has("chart") and not terms.has("holdings"):
        return ["value"]
    if of_a_holding:
        if terms.has("portfolio") and not terms.has("own", "have", "how_much", "inside", "versus", "and"):
            raise IncompleteError("Should I give your holding in it, or compare your portfolio with it?")
        is_a_sum = terms.has("how_much", "more", "less") and re.search(r"\bhave (?:\w+ )?(?:in|on)\b", terms.text)
        return ["value", "shares"] if is_a_sum else ["shares", "value"]
    return ["value"] if terms.has("how_much") else [*GENERAL] if terms.has("how") and not terms.has("inside") else []


def carried_over(earlier: Request, terms: Terms) -> Request | None:
    """What it takes from a question about a stock: "how many do I own?", "and my portfolio?"."""
    is_of_the_whole = terms.has("portfolio", "holdings", "account")
    of_it = terms.has("it", "measure:average_cost") or (terms.has("shares") and terms.has("how_many"))
    if of_it and not is_of_the_whole:
        return Request(kind="portfolio", subjects=earlier.subjects, own=Own(measures=["shares", "value"]))
    measures = [_OF_A_FIELD.get(ask.field, "") for ask in earlier.asks]
    if not (terms.left_over(HARMLESS) or terms.has("own", "have", "inside")) and measures and all(measures):
        return Request(
            kind="portfolio", periods=[When(period=each.period) for each in earlier.periods], own=Own(measures=measures)
        )
    return None
