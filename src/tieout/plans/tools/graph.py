"""The knowledge graph's templates. A plan picks one and its arguments, and never holds Cypher."""

from datetime import timedelta

import numpy as np

from tieout.graph.statements import templates
from tieout.market.catalog import catalog
from tieout.market.directory import title
from tieout.market.view import View
from tieout.plans.tools.base import Args, Param, Tool, returns
from tieout.values.errors import GraphError, NoDataError
from tieout.values.figures import Headlines
from tieout.values.formats import show_day
from tieout.values.graph import within
from tieout.values.periods import NOW
from tieout.values.units import NUMBER

CHARACTERS = 2500
DAYS_AHEAD = 14
_MOST_DAYS, _MOST_SESSIONS = 400, 25_000


def _facts(args: Args, view: View) -> Headlines:
    try:
        return _looked_up(args, view)
    except GraphError as error:  # the plan's other calls do not need it
        raise NoDataError(str(error)) from None


def _looked_up(args: Args, view: View) -> Headlines:
    if view.graph is None:
        raise NoDataError("The graph is not in use.")
    template, of = args["template"], args.get("of", "")
    if (template != "upcoming" and not of) or templates()[template].takes_two != bool(args.get("to")):
        raise NoDataError("Every template but `upcoming` needs `of`, and `path` alone needs `to`.")
    if template == "upcoming":
        offsets = args.get("from_day", 0), args.get("to_day", DAYS_AHEAD)
        first, last = (view.as_of + timedelta(min(max(each, 0), _MOST_DAYS)) for each in offsets)
        # Where they are too many, the catalog's order keeps the best known.
        ranks = {symbol: rank for rank, symbol in enumerate(catalog())}
        found = view.graph.facts(template, of, view.as_of, first, last)
        found.sort(key=lambda each: ranks.get(each.subject.id, len(ranks) * (each.subject.kind == "company")))
        when = f"from {show_day(first)} to {show_day(last)}"
        missing = f"I know of no earnings date or FOMC meeting {when}."
        if of.strip().lower() not in ("", "calendar"):
            missing = f'I know of no scheduled date for "{of}" {when}.'
            if reports := view.actions(of, "earnings"):
                name, day = title(view.directory[of]), show_day(reports[-1].day)
                missing += f" The last earnings report on record for {name} was on {day}."
    else:
        window = (period := args.get("period", NOW)).window(view.as_of)
        since = window.first
        # Of a single day, other templates give all up to it. Its move has that day's causes alone.
        if window.sessions and (not period.is_point or (template == "causes" and period.start)):
            since = np.busday_offset(window.last, 1 - min(window.sessions, _MOST_SESSIONS), roll="backward").item()
        found = view.graph.facts(template, of, view.as_of, since, window.last, args.get("to", ""))
        when = f"from {show_day(since)} to {show_day(window.last)}" if since else f"up to {show_day(window.last)}"
        names = f'"{of}" and "{args["to"]}"' if args.get("to") else f'"{of}"'
        # Rules read only plain statements, so this must not be taken to say that there was no news.
        sought = templates()[template].sought
        missing = f"The graph holds no {sought} for {names} {when}. Articles may still tell of it."
    if not (facts := within(found, CHARACTERS)):
        raise NoDataError(missing)
    if template == "upcoming":
        facts.sort(key=lambda each: each.day or view.as_of)
    return Headlines("", [each.article for each in facts], facts=tuple(facts), left_out=len(found) - len(facts))


TOOLS = [
    Tool(
        "facts",
        "Dated, cited facts from the graph about a company, person, theme or indicator, by symbol or name. `path` links"
        " `of` and `to`. `upcoming` lists earnings and FOMC dates, counted in days from today, and needs no `of`.",
        {
            "template": Param("text", choices=tuple(name for name, each in templates().items() if each.sought)),
            "of": Param("text", required=False),
            "to": Param("text", required=False),
            "period": Param("period", required=False),
            "from_day": Param("int", required=False),
            "to_day": Param("int", required=False),
        },
        returns(NUMBER, "headlines"),
        _facts,
    )
]
