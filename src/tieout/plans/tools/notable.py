"""The articles and sentences that a research note or an overview quotes."""

from tieout.languages import codes
from tieout.market.catalog import catalog
from tieout.market.directory import title
from tieout.market.names import search_phrases
from tieout.market.view import View
from tieout.plans.tools.base import Args, Param, Tool, returns
from tieout.plans.tools.news import days_of, none_found
from tieout.values.data import Article
from tieout.values.figures import Headlines
from tieout.values.instruments import Instrument
from tieout.values.periods import NOW
from tieout.values.units import NUMBER

_MOST_READ, _USUAL = 600, 5
_MARKETS = ("US", "KR", "CN")


def _own_names(instrument: Instrument) -> list[str]:
    """Less those that also start another listed company's name: "Morgan" may be Morgan Stanley."""
    names = search_phrases(instrument)
    others = [
        name.casefold()
        for each in catalog().values()
        if each.kind == instrument.kind == "stock" and not each.name.startswith(instrument.name)
        for name in search_phrases(each)
    ]

    def is_shared(name: str) -> bool:
        return any(other.startswith(name.casefold() + " " * name.isascii()) and other != name for other in others)

    return [name for name in names if name in names[:1] or not is_shared(name)]


def _notable(args: Args, view: View) -> Headlines:
    from tieout.news import notable

    instrument, period, topic = view.directory[args["of"]], args.get("period", NOW), args["topic"]
    names, limit = _own_names(instrument), max(args.get("limit", _USUAL), 1)
    if topic == "market" and instrument.country in _MARKETS:
        names = notable.market_names(instrument.country)

    def chosen(articles: list[Article]) -> list[Article]:
        if topic in ("business", "risks"):
            return (notable.descriptions if topic == "business" else notable.risks)(articles, names, limit)
        return notable.stories(articles, names, limit, of_a_market=topic == "market")

    held = view.articles([names], *days_of(period, view), _MOST_READ)
    for articles in notable.legible(held, args.get("language", "en"), instrument.country):
        if found := chosen(articles):
            return Headlines(instrument.symbol, found, tuple(names))
    raise none_found(title(instrument), period, view)


TOOLS = [
    Tool(
        "notable",
        "The main stories on an instrument or its market, or sentences on its business or risks.",
        {
            "of": Param("symbol"),
            "topic": Param("text", choices=("news", "market", "business", "risks")),
            "period": Param("period", required=False),
            "language": Param("text", required=False, choices=codes()),
            "limit": Param("int", required=False),
        },
        returns(NUMBER, "headlines"),
        _notable,
    )
]
