"""By what a portfolio's figures are broken down, or to which sector or currency they are narrowed."""

from tieout.planner.compiler.portfolio import ADDITIVE
from tieout.planner.portfolio.subjects import Asking
from tieout.planner.portfolio.terms import use
from tieout.planner.request import IncompleteError, Own, Request

_CURRENCIES = {"US": "USD", "KR": "KRW", "CN": "CNY"}
_IN_MONEY = {"twr": "gain", "unrealised_return": "unrealised_gain", "weight": "value"}
_OF_ONE = frozenset({"shares", "average_cost", "weight"})
"""The whole portfolio has no such figure."""


def read_groups(asking: Asking, request: Request, own: Own) -> None:
    terms = asking.terms
    is_a_share = "weight" in own.measures or (terms.has("percent") and own.measures == ["value"])
    read_without(asking, request, own)
    if own.without:
        return
    if request.subjects and terms.has("name"):
        own.by = own.part = None
    if sector := terms.one("sector"):
        own.by, own.part = "sector", sector
        terms.take("by:sector")
    elif country := terms.one("country"):
        own.by, own.part = "currency", _CURRENCIES[country]
        asking.assumptions.append("Holdings are grouped by the currency that they trade in.")
    elif held_in := _qualifying_currency(asking):
        own.by, own.part, request.currency = (
            "currency",
            held_in,
            held_in if "cash" in own.measures else request.currency,
        )
    elif is_a_share and terms.has("currency") and not terms.has("by:sector", "by:account", "by:holding", "name"):
        own.by, own.part = "currency", terms.one("currency")
        terms.take("by:currency")
    elif by := terms.one("by") or ("holding" if terms.all("each") or _asks_which(asking, request) else None):
        own.by, own.part = by, None
    terms.take("each")
    if request.subjects and own.by == "holding":
        own.by = None
    if not request.subjects and not own.by and _OF_ONE.intersection(own.measures):
        own.by = "holding"
    if request.subjects and own.by:
        raise IncompleteError("I can give that for one holding, or by group for all of them. Which do you want?")


def _asks_which(asking: Asking, request: Request) -> bool:
    """The total is no answer to "which of my stocks pay dividends?"."""
    terms = asking.terms
    asks = any(terms.said(each).lower().startswith(("which", "what")) for each in terms.all("which"))
    return asks and terms.has("holdings") and not request.subjects


def read_without(asking: Asking, request: Request, own: Own) -> None:
    """ "Excluding Nvidia". Where it cannot be taken out of the figure, the word is left over."""
    terms = asking.terms
    cues, names = terms.all("without"), [each for each in terms.row if each.is_a("name")]
    own.without = []
    if not (cues and names and cues[0].start < names[0].start and own.measures and {*own.measures} <= {*ADDITIVE}):
        return
    named = asking.directory.many(request.subjects)
    before = asking.earlier.own if asking.earlier else None
    sector = terms.one("sector") or (before.part if before and before.by == "sector" else None)
    if terms.has("by", "each") or any(
        each.symbol not in asking.owned or (sector and each.sector != sector) for each in named
    ):
        return
    use(*cues)
    own.without, request.subjects, own.by, own.part = request.subjects, [], "sector" if sector else None, sector


def _qualifying_currency(asking: Asking) -> str | None:
    """ "My dollar cash" is the cash that is in dollars, and not all of it converted."""
    terms = asking.terms
    for term in terms.all("currency"):
        noun = terms.after(term, "measure:cash", "holdings", "holding")
        if noun and not terms.between(term, noun):
            return str(use(term)[0].value)
    return None


def read_currency(asking: Asking, request: Request, own: Own) -> None:
    """A return "in dollars" may mean a sum of them, so the gain is given beside it."""
    if currency := asking.terms.one("currency"):
        request.currency = currency
        if (
            own.topic == "figures"
            and own.measures == ["weight"]
            and own.by != "currency"
            and asking.terms.language == "en"
        ):
            own.measures = ["value", "weight"]  # "my tech exposure in dollars"
        if own.topic == "ranking" and request.orders and currency == "USD":  # "my biggest winner in dollars"
            own.measures = [_IN_MONEY.get(each, each) for each in own.measures]
        if own.topic == "figures" and {"twr", "unrealised_return"} & {*own.measures} and "gain" not in own.measures:
            own.measures = [*own.measures, "unrealised_gain" if "unrealised_return" in own.measures else "gain"]
