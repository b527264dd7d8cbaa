"""The DataCollector's search: from a question and its session to a brief."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from tieout.news.brief import Brief, make_brief
from tieout.news.glossary import speaks
from tieout.news.query import Query
from tieout.news.search import Search
from tieout.planner.compiler import compile_request
from tieout.planner.planner import Planner, Proposal
from tieout.planner.request import Ask, Request, When
from tieout.plans.plan import Plan
from tieout.team.evidence import Evidence, Research
from tieout.team.graphing import Grapher, graph_may_fail
from tieout.team.history import REFERS_BACK
from tieout.team.progress import Done, counted
from tieout.team.research.asking import Asked, asked
from tieout.team.research.consulting import Consultant, FilingSource
from tieout.team.research.documents import Librarian
from tieout.team.research.reading import query_of
from tieout.team.research.routing import Route, after_failing, route
from tieout.values.errors import NoDataError, SearchError
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.search import Scope

_WHEN_UNSURE = 0.62
"""The support that an article needs where the question may not be about news at all."""
_OF_THE_LAST_REPORT = re.compile(r"(?i)\b(?:last|latest|most recent) (?:quarter|earnings|results|report)\b")
_HOW_IT_WENT = re.compile(r"(?i)how (?:was|were|did)\b(?!.*\b(?:after|before)\b)|what.*\b(?:look like|report)\b")
_KOREAN_SUBJECT = re.compile("[가-힣]{4,}[이가] ")
"""Long enough to be a name, and not a word such as 매출 or 주가."""


def unsearched(error: SearchError) -> str:
    return f"{error} So the articles could not be searched."


def _of_one_side(brief: Brief) -> Brief:
    """An article that gives the bear case gives the bull case too, and its other sentences could be of either."""
    sides = [each.gloss for each in brief.query.of("topic") if each.gloss in ("bull case", "bear case")]
    if len(sides) != 1:
        return brief
    return replace(brief, chosen=[each for each in brief.chosen if speaks(sides[0], each.text)], facts=[])


class Researcher:
    """`search` is called only when there is something to search for, since it opens the index."""

    def __init__(
        self,
        planner: Callable[[], Planner],
        search: Callable[[], Search],
        grapher: Grapher,
        filings: FilingSource | None = None,
    ) -> None:
        self._planner, self._search, self._grapher = planner, search, grapher
        self.librarian = Librarian(planner, search)
        self.consultant = Consultant(planner, self.librarian, filings)

    def route(self, evidence: Evidence, proposal: Proposal) -> Route | None:
        """Whether the question is one for the articles."""
        if evidence.is_taught:
            return None
        if evidence.sought:
            return Route(is_sure=True)
        own = self._asked(evidence.question, evidence)
        found = route(own, proposal, evidence)
        if found == Route(is_sure=True) and _OF_THE_LAST_REPORT.search(own.text) and _HOW_IT_WENT.match(own.text):
            return Route(True, self._last_quarter(own, evidence.as_of))
        return found

    def _last_quarter(self, own: Asked, as_of: date) -> Plan | None:
        """Its main figures, where its filings are held."""
        directory, named = self._planner().directory, list(own.instruments.values())
        if len(named) != 1 or named[0].cik not in directory.reader.filers():
            return None
        asks = [Ask(field=name, stat=stat) for name in ("revenue", "eps") for stat in (None, "growth")]
        quarter = When(period=Period(kind="fiscal", grain="quarter"))
        return compile_request(Request(subjects=[named[0].symbol], asks=asks, periods=[quarter]), directory, as_of)

    def query(self, text: str, scope: Scope, earlier: Sequence[str] = (), own: Asked | None = None) -> Query:
        """`earlier` holds the session's last questions. Raises NoDataError for a period after the scope's last day."""
        search, own = self._search(), own or asked(text, self._planner(), scope.last)
        search.catch_up()
        if not earlier:
            return query_of(own, search, scope)
        alone = query_of(replace(own, periods={}), search, scope)
        # With a name and a topic of its own, or many words, it is a new question unless it points back.
        if alone.of("name"):
            is_new = bool(alone.of("topic", "word") or own.cues) and not own.goes_on
        else:
            has_a_subject = len(alone.of("topic", "word")) > 1 and _KOREAN_SUBJECT.match(text)
            is_new = bool(len(alone.of("word")) > 2 or has_a_subject) and not (own.goes_on or REFERS_BACK.search(text))
        try:
            before = None if is_new else self.query(earlier[-1], scope, earlier[:-1])
        except NoDataError:
            before = None
        return query_of(own, search, scope, before)

    def query_for(self, text: str, evidence: Evidence) -> Query:
        """For the user's question, or an instruction. Raises NoDataError for a period after the as-of date."""
        earlier = evidence.earlier_questions if text == evidence.question else []
        scope = Scope(None, evidence.as_of, undated=not evidence.backdated)
        return self.query(text, scope, earlier, self._asked(text, evidence))

    def named(self, query: Query) -> list[Instrument]:
        return self._planner().directory.many(each.match.symbol for each in query.of("name") if each.match.symbol)

    def brief(self, text: str, evidence: Evidence, *, is_sure: bool = True) -> Brief:
        query = self._since_the_last_report(self.query_for(text, evidence))
        if is_sure or evidence.outcome:
            return make_brief(self._search(), query)
        # One word alone may be a term to define, unless a time or an amount is asked of it.
        is_specific = sum(not each.is_implied for each in query.concepts) + ("amount" in query.cues) > 1
        is_only_named = all(each.match.symbol or each.is_a_period for each in query.concepts)
        return make_brief(self._search(), query, _WHEN_UNSURE) if is_specific and not is_only_named else Brief(query)

    def _since_the_last_report(self, query: Query) -> Query:
        """An article from before a company's last report can tell only of an earlier quarter."""
        named = self.named(query)
        if len(named) != 1 or not _OF_THE_LAST_REPORT.search(query.text) or re.search(r"\d{4}", query.text):
            return query
        actions, scope = self._planner().directory.reader.actions(named[0].symbol), query.scope
        last = max((each.day for each in actions if each.kind == "earnings" and each.day <= scope.last), default=None)
        return replace(query, scope=replace(scope, first=last)) if last and last > (scope.first or date.min) else query

    def work(self, evidence: Evidence, proposal: Proposal, found: Route | None) -> str:
        """Search for the user's question, after any plan has run, and report."""
        if evidence.sought:
            return self.consultant.work(evidence)
        if proposal.is_overview:
            return self.consultant.read_for_a_note(evidence) if evidence.is_a_note else ""
        outcome = evidence.outcome
        if outcome and outcome.values.keys().isdisjoint(outcome.plan.results) and not evidence.is_taught:
            found = after_failing(self._asked(evidence.question, evidence), proposal, outcome, evidence) or found
        if found is None:
            return ""
        try:
            brief = self.brief(evidence.question, evidence, is_sure=found.is_sure)
        except NoDataError as error:
            if found.is_sure and not outcome:
                evidence.proposals[evidence.question] = Proposal("no_data", str(error))
            return str(error)
        brief = _of_one_side(brief)
        if found.wants_a_figure and not found.is_sure:
            brief = brief.of_the_figure()
        elif outcome and outcome.values and not found.is_sure and brief.unmet and not proposal.left_out:
            brief = Brief(brief.query)  # the figure answers it, and articles that only come near add nothing
        named = self.named(brief.query)
        subjects = [each.symbol for each in named]
        if brief.chosen and not proposal.request and subjects:  # so that "and its price?" has a subject
            evidence.proposals[evidence.question] = replace(proposal, request=Request(kind="news", subjects=subjects))
        if brief.chosen or (found.is_sure and brief.query.of("name", "topic", "word")):
            evidence.research = Research(brief, named, found.wants_a_figure)
            self._keep(brief, evidence)
        return f"Found {counted(len(brief.excerpts()), 'article')}."

    def search_for(self, instruction: str, evidence: Evidence) -> Done:
        """For a model that leads. Adds what answers the instruction to the evidence; reports only if there is any."""
        try:
            brief = self.brief(instruction, evidence)
        except NoDataError:
            return Done()
        except SearchError as error:
            evidence.notices += [unsearched(error)] * (unsearched(error) not in evidence.notices)
            return Done()
        if not brief.chosen or evidence.interrupted:
            return Done()
        self._keep(brief, evidence)
        evidence.research = evidence.research or Research(brief, [], wants_a_figure=False)
        if brief.note and brief.note not in evidence.notices:
            evidence.notices.append(brief.note)
        return Done.of_brief(brief)

    def is_news(self, instruction: str, evidence: Evidence, proposal: Proposal) -> bool:
        found = route(self._asked(instruction, evidence), proposal, evidence)
        return found is not None and found.is_sure and not found.wants_a_figure

    def _keep(self, brief: Brief, evidence: Evidence) -> None:
        with graph_may_fail(evidence.notices):
            self._grapher.add_to(brief, evidence.as_of)
        evidence.briefs.append(brief)

    def _asked(self, text: str, evidence: Evidence) -> Asked:
        planner = self._planner()
        if (key := (text, planner.directory.stamp)) not in evidence.asked:
            proposal = evidence.proposals.get(text)
            evidence.asked[key] = asked(text, planner, evidence.as_of, proposal.scan if proposal else None)
        return evidence.asked[key]
