"""The articles held that name an instrument."""

from datetime import timedelta

from tieout.market.directory import title
from tieout.market.names import search_phrases
from tieout.market.view import View
from tieout.plans.tools.base import Args, Param, Tool, returns
from tieout.values.errors import NoDataError
from tieout.values.figures import Headlines
from tieout.values.formats import show_day
from tieout.values.periods import NOW
from tieout.values.units import NUMBER

HEADLINES = 5


def _headlines(args: Args, view: View) -> Headlines:
    instrument, period = view.directory[args["of"]], args.get("period", NOW)
    window = period.window(view.as_of)
    first = window.last - timedelta(days=1) if period.kind == "day" else window.first
    articles = view.articles([search_phrases(instrument)], first, window.last, HEADLINES)
    if not articles:
        when = f"up to {show_day(view.as_of)}" if period.kind == "now" else period.describe(view.as_of)
        raise NoDataError(f"No articles found about {title(instrument)} {when}.")
    return Headlines(instrument.symbol, articles)


_PARAMS = {"of": Param("symbol"), "period": Param("period", required=False)}

TOOLS = [
    Tool(
        "headlines",
        "The latest articles held that name an instrument.",
        _PARAMS,
        returns(NUMBER, "headlines"),
        _headlines,
    )
]
