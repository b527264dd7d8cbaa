"""Which questions go to the articles. A figure that the planner declines must not be answered by whatever is near."""

import re
from dataclasses import dataclass
from datetime import date

from tieout.market.fields import is_reported
from tieout.news.query import Concept
from tieout.planner.judgement import means, of_a_business
from tieout.planner.own_money import is_of_own_money
from tieout.planner.planner import Proposal
from tieout.plans.executor import Outcome
from tieout.plans.plan import Plan
from tieout.team.evidence import Evidence
from tieout.team.research.asking import Asked

_OF_NEWS = frozenset({"why", "news", "timeline"})
_OWN_MONEY = re.compile(
    r"(?i)\b(?:if (?:i|we)|i(?:'d| had| put| bought| own| have| hold| sold| invested)|my|our)\b|샀|我[买有持的]"
)
_ASKS_A_FACT = re.compile(r"(?i)(?:^|[.?] )(?:is|are|was|did|does|has|have|who|which|where)\b|[^\x00-\x7f]")
_ASKS_FOR_A_PERSON = re.compile(r"(?i)who(?:'s| is| was)\b.*\bCFO\b")
_OF_A_MOVE = frozenset({"up", "down", "amount", "course"})
_RANKING = frozenset({"cue:best", "cue:worst", "cue:max", "cue:min", "cue:more", "cue:less"})
_OF_A_LEVEL = frozenset({"money", "number", "percent", "cue:advice", "cue:beat", "cue:lag", "cue:double"})
_OF_A_QUOTE = re.compile(r"(?i)\b(?:trad(?:e|es|ing)|quot\w+|costs?|sitting|stand)\b")
_WHERE = re.compile(r"(?i)where(?:'[ds]| did| was| is)\b")
_THIS_MONTH = re.compile(r"(?i)this month|이번 ?달|[本这]个?月")
_BY_NOW = re.compile(r"(?i)\b(?:yet|already)\b")
_OF_THE_USER = re.compile(r"(?i)\b(?:i|we|my|our|better|worse)\b")
_YES_OR_NO = re.compile("[了过]吗|是否|有没有|[는한된]대|맞아|[했됐]어")
_ASKS_HOW = re.compile(r"(?i)\b(?:how (?!much|many)|did|was)|어땠|어때|어떻|怎么样|如何|吗")
_OF_A_SUM = frozenset({"cue:chart", "cue:if", "cue:moving_average", "cue:annualised", "cue:fee", "cue:rank"})


@dataclass(frozen=True, slots=True)
class Route:
    is_sure: bool
    """It asks for news, so if none is held, that is the answer. Otherwise the planner's reply stands."""
    plan: Plan | None = None
    """What is computed beside the search."""
    wants_a_figure: bool = False
    """Articles can only quote what was to be computed."""


def route(own: Asked, proposal: Proposal, evidence: Evidence) -> Route | None:
    """None if the articles have no part in the answer."""
    if "opinion" in own.cues or proposal.is_own or proposal.is_valuation or proposal.is_overview:
        return None
    asks_for_news = proposal.plan and proposal.request and proposal.request.kind == "news" and own.cues & _OF_NEWS
    if is_of_own_money(own.text) and not asks_for_news:
        return None
    if own.asks_for_a_link and not own.fields and (not proposal.request or proposal.request.kind == "figure"):
        return Route(is_sure=True)
    if proposal.plan and _is_unpublished(own, evidence.as_of):
        return None
    if proposal.plan is None:
        return _with_no_plan(own, proposal, evidence)
    # A company's name with no figure is read as its close, which answers neither "who supplies it?" nor "and IBM?".
    request = proposal.request
    if request and [ask.field for ask in request.asks] == ["close"] and own.names_a_company and not own.fields:
        # "Which costs more?" and "where are they trading?" do ask for closes.
        is_of_a_day = _WHERE.match(own.text) and any(each.is_point for each in own.periods.values())
        asks_who = (
            "which" in own.cues and len(own.instruments) == 1 and not (is_of_a_day or _OF_A_QUOTE.search(own.text))
        )
        is_news = "why" in own.cues or (own.others and (asks_who or own.cues & {"event", "theme", "outlook"}))
        if (is_news or (evidence.follows_a_brief and len(own.keys - {"cue:and"}) == 1)) and not request.chart:
            return Route(is_sure=True)
    # "Is Apple buying Peloton?" is a company's trade, and asks for neither's price.
    is_a_trade = own.keys & {"cue:buy", "cue:sell"} and len(own.instruments) > 1 and _ASKS_A_FACT.match(own.text)
    if (
        is_a_trade
        and own.names_a_company
        and own.text.isascii()
        and not (own.fields or own.keys & {"money", *_OF_A_SUM} or _OF_THE_USER.search(own.text))
    ):
        return Route(is_sure=True)
    # A CFO is no cash flow, and the prices that a company raises are not its stock's.
    if (_ASKS_FOR_A_PERSON.match(own.text) or means(own.text, "own_act")) and own.names_a_company:
        return Route(is_sure=True)
    return _beside_a_plan(own, proposal, proposal.plan)


def _is_unpublished(own: Asked, as_of: date) -> bool:
    """It asks for a statistic of a month that is not over. Articles of those days tell of the month before."""
    starts = [each.start for each in own.periods.values() if each.kind == "named" and each.grain == "month"]
    is_open = bool(starts) and all(each and each >= as_of.replace(day=1) for each in starts)
    is_of_a_release = "indicator" in own.cues and not own.names_a_company and not own.cues & {"why", "outlook"}
    return is_open and is_of_a_release and not _THIS_MONTH.search(own.text)


def _beside_a_plan(own: Asked, proposal: Proposal, plan: Plan) -> Route | None:
    request, cues = proposal.request, own.cues
    if request is None or (request.kind not in ("figure", "news") and "why" not in cues):
        return None
    if request.kind == "news":  # with no topic and no "why", the latest headlines are the answer
        return Route(True, _without_headlines(plan)) if request.explain or own.others else None
    if own.fields == ["earnings_date"] and _BY_NOW.search(own.text):  # the news may be ahead of the calendar
        return Route(False, plan)
    # With no field named, the planner takes "its numbers for Q1" for the stock's return.
    if "results" in cues and own.has_a_quarter and own.names_a_company and not own.may_mean_the_stock:
        return Route(is_sure=True)
    if proposal.left_out:
        return Route(False, plan) if cues & {*_OF_NEWS, "event", "results", "outlook", "which"} else None
    # Filings hold no plans, so "what will it spend?" needs the articles beside the last figure filed.
    is_guessed = not own.fields and cues & {*_OF_NEWS, "results", "event"}
    return Route(False, plan) if is_guessed or {"outlook", "item"} <= cues else None


def _with_no_plan(own: Asked, proposal: Proposal, evidence: Evidence) -> Route | None:
    cues = own.cues
    is_a_sum = bool(own.keys & _OF_A_SUM) or ("money" in own.keys and bool(_OWN_MONEY.search(own.text)))
    if (is_a_sum and "why" not in cues) or of_a_business(own.text) or means(own.text, "habit"):
        return None
    if cues & {*_OF_NEWS, "event"}:
        return Route(is_sure=True, wants_a_figure=own.has_a_market_field and not cues & {"why", "which"})
    if own.lacks_a_field:
        return None
    is_of_a_fund = any(each.kind in ("fund", "etf") for each in own.instruments.values())
    asks_a_price = own.is_of_the_stock and cues == {"amount"} and len(own.others) + len(own.instruments) < 2
    # "How far is it from $400?" has no topic but a number, which any article could have.
    asks_a_price |= (
        cues <= {"amount"} and {"money", "cue:how_much"} <= own.keys and not any(map(_has_words, own.others))
    )
    if is_of_a_fund or asks_a_price or (proposal.settled and proposal.status == "clarify"):
        return None
    # In "how did its results perform?" and "how are jobs holding up?" the verb only looks like a return.
    if own.has_a_market_field and not ("results" in cues and own.names_a_company and not own.is_of_the_stock):
        is_of_a_theme = not own.instruments and cues & {"indicator", "topic"} and not own.is_of_the_stock
        return Route(is_sure=False, wants_a_figure=True) if is_of_a_theme and "which" not in cues else None
    if evidence.follows_a_brief:
        return Route(is_sure=True)

    # A figure by name, asked for in a single clause, must be found as it was asked for.
    is_a_figure = bool(own.fields or "indicator" in cues) and all(each.is_premise for each in own.others)
    strangers = own.has_a_stranger
    if (
        is_a_figure
        and not cues & {"which", "theme"}
        and not (strangers and own.names_a_company and not own.fields)
        and not (cues & {"results", "outlook"} and _ASKS_HOW.search(own.text))
    ):
        return Route(is_sure=False, wants_a_figure=True)
    is_of_a_quarter = own.has_a_quarter and (own.names_a_company or (strangers and not own.instruments))
    # "Is Chevron buying Tullow?" and "Whom does it sponsor?" ask how two things are related.
    is_a_relation = own.names_a_company and (
        strangers or (own.others and ("which" in cues or _YES_OR_NO.search(own.text)))
    )
    if cues & {"results", "outlook", "theme"} or is_of_a_quarter or (is_a_relation and _ASKS_A_FACT.search(own.text)):
        return Route(is_sure=True)
    edits_a_figure = evidence.earlier is not None and not (own.instruments or strangers)
    is_small_talk = not (cues or own.instruments or strangers) and own.text.isascii()
    # With no word of news, "when was it last under $200?" is of its prices, and any article would only be near it.
    is_of_prices = bool(own.instruments) and not strangers and cues <= _OF_A_MOVE
    has_a_level = own.keys & _OF_A_LEVEL or means(own.text, "future")
    is_a_ranking = bool(own.periods and own.keys & _RANKING) and not strangers and cues <= {"which", *_OF_A_MOVE}
    if edits_a_figure or is_small_talk or is_a_ranking or (is_of_prices and has_a_level):
        return None
    return Route(is_sure=False, wants_a_figure=len(own.fields) > 1 or ("amount" in cues and own.names_a_company))


def _has_words(concept: Concept) -> bool:
    return any(map(str.isalpha, concept.label))


def _without_headlines(plan: Plan) -> Plan | None:
    calls = [call for call in plan.calls if call.tool != "headlines"]
    results = [call.id for call in calls if call.id in plan.results]
    return plan.model_copy(update={"calls": calls, "results": results}) if calls else None


def after_failing(own: Asked, proposal: Proposal, outcome: Outcome, evidence: Evidence) -> Route | None:
    """For a plan that computed nothing. Articles may give a company's results, where no filings of it are held."""
    request = proposal.request
    if not request or request.kind != "figure" or any(id in outcome.values for id in outcome.plan.results):
        return None
    subjects = outcome.view.directory.many(request.subjects)
    is_filed = any(is_reported(ask.field) for ask in request.asks)
    if "opinion" in own.cues or any(map(outcome.view.has_filings, subjects)) or request.operations:
        return None
    if _is_unpublished(own, evidence.as_of) or is_of_own_money(own.text):
        return None
    if own.cues & {*_OF_NEWS, "event"} and not own.has_a_market_field:
        return Route(is_sure=True, wants_a_figure=is_filed)
    if not own.has_a_market_field and evidence.follows_a_brief and own.fields:
        return Route(is_sure=True, wants_a_figure=True)
    if "indicator" in own.cues and proposal.left_out:  # articles may tell the rest
        return Route(is_sure=False)
    # With no prices, "how did it do in Q2?" can still be told of the business.
    may_be_results = own.has_a_quarter and own.names_a_company and not own.may_mean_the_stock
    return Route(is_sure=False, wants_a_figure=True) if is_filed or may_be_results else None
