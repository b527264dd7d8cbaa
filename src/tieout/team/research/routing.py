"""Which questions go to the articles. A figure that the planner declines must not be answered by whatever is near."""

import re
from dataclasses import dataclass

from tieout.market.fields import FIELDS
from tieout.planner.planner import Proposal
from tieout.plans.executor import Outcome
from tieout.plans.plan import Plan
from tieout.team.research.reading import Asked

_OF_NEWS = frozenset({"why", "news", "timeline"})
_OWN_MONEY = re.compile(
    r"(?i)\b(?:if (?:i|we)|i(?:'d| had| put| bought| own| have| hold| sold| invested)|my|our)\b|샀|我[买有持的]"
)
_OF_A_SUM = frozenset({"cue:chart", "cue:if", "cue:moving_average", "cue:annualised", "cue:fee", "cue:rank"})


@dataclass(frozen=True, slots=True)
class Route:
    is_sure: bool
    """It asks for news, so if none is held, that is the answer. Otherwise the planner's reply stands."""
    plan: Plan | None = None
    """What is computed beside the search."""
    wants_a_figure: bool = False
    """Articles can only quote what was to be computed."""


def route(own: Asked, proposal: Proposal, *, follows_a_brief: bool) -> Route | None:
    """None if the articles have no part in the answer."""
    request, cues = proposal.request, own.cues
    if "opinion" in cues or (proposal.plan and not request):
        return None
    if (plan := proposal.plan) and request:
        if request.kind == "news":
            return Route(True, _without_headlines(plan)) if request.explain or own.has_a_topic else None
        if request.kind != "figure" and "why" not in cues:
            return None
        # With no field named, the planner takes "its numbers for Q1" for the stock's return.
        if not own.fields and "results" in cues and own.has_a_quarter and not re.search("(?i)stock|share", own.text):
            return Route(is_sure=True)
        if proposal.left_out:
            return Route(False, plan) if cues & {*_OF_NEWS, "event", "results", "outlook", "which"} else None
        return Route(False, plan) if cues & {*_OF_NEWS, "results"} and not own.fields else None

    is_a_sum = bool(own.keys & _OF_A_SUM) or ("money" in own.keys and bool(_OWN_MONEY.search(own.text)))
    if is_a_sum and "why" not in cues:
        return None
    if cues & _OF_NEWS or "event" in cues:
        return Route(is_sure=True, wants_a_figure=own.has_a_market_field and not cues & {"why", "which"})
    if own.has_a_market_field or (proposal.settled and proposal.status == "clarify"):
        return None
    is_of_a_company = own.has_a_quarter and not own.instruments and not own.fields and "cue:stocks" not in own.keys
    if cues & {"results", "outlook", "theme"} or follows_a_brief or is_of_a_company:
        return Route(is_sure=True)
    is_small_talk = not (cues or own.instruments or re.search(r"\w,? [A-Z]\w|[^\x00-\x7f]", own.text))
    return None if is_small_talk else Route(is_sure=False, wants_a_figure=bool(own.fields))


def _without_headlines(plan: Plan) -> Plan | None:
    calls = [call for call in plan.calls if call.tool != "headlines"]
    results = [call.id for call in calls if call.id in plan.results]
    return plan.model_copy(update={"calls": calls, "results": results}) if calls else None


def after_failing(own: Asked, proposal: Proposal, outcome: Outcome) -> Route | None:
    """For a plan that computed nothing. Articles may give a company's results, where no filings of it are held."""
    request = proposal.request
    if not request or request.kind != "figure" or any(id in outcome.values for id in outcome.plan.results):
        return None
    subjects = outcome.view.directory.many(request.subjects)
    is_filed = any(FIELDS[ask.field].timing == "fiscal" for ask in request.asks)
    if "opinion" in own.cues or any(map(outcome.view.has_filings, subjects)) or request.operations:
        return None
    if own.cues & {*_OF_NEWS, "event"} and not own.has_a_market_field:
        return Route(is_sure=True, wants_a_figure=is_filed)
    return Route(is_sure=False, wants_a_figure=True) if is_filed else None
