"""The DataCollector: an instruction becomes a plan, and the plan becomes values."""

from collections.abc import Callable
from dataclasses import replace

from tieout.planner.lessons import taught_plan
from tieout.planner.planner import Planner, Proposal
from tieout.planner.request import Request
from tieout.plans.executor import Executor, Outcome
from tieout.plans.plan import Plan
from tieout.team.catalogued import Catalogued
from tieout.team.evidence import Evidence
from tieout.team.graphing import Grapher, graph_may_fail
from tieout.team.history import REFERS_BACK
from tieout.team.ledger import Needs
from tieout.team.progress import counted
from tieout.team.research import Researcher
from tieout.team.research.researcher import unsearched
from tieout.team.research.routing import Route
from tieout.team.searcher import WebSearcher
from tieout.values.errors import SearchError
from tieout.values.figures import Headlines


class DataCollector:
    name = "DataCollector"
    description = "Computes figures from prices, filings, funds and macro series, and searches the articles held."
    needs: Needs = ()

    def __init__(
        self,
        planner: Callable[[], Planner],
        executor: Executor,
        researcher: Researcher,
        catalogued: Catalogued | None = None,
        listings: Callable[[str], list[str]] | None = None,
        web: WebSearcher | None = None,
        grapher: Grapher | None = None,
    ) -> None:
        """`listings` fetches the lists of names that a question may need, and says what kept it from any."""
        self._listings = listings
        self.planner, self.researcher, self.web = planner, researcher, web
        self._executor, self._catalogued, self._grapher = executor, catalogued, grapher

    def propose(self, instruction: str, evidence: Evidence) -> Proposal:
        if instruction not in evidence.proposals:
            evidence.proposals[instruction] = proposal = self._proposal(instruction, evidence)
            evidence.notices += [] if proposal.plan else evidence.unlisted
        return evidence.proposals[instruction]

    def _proposal(self, instruction: str, evidence: Evidence) -> Proposal:
        """A lesson comes before the planner's reading, so that a user can correct that."""
        planner, as_of = self.planner(), evidence.as_of
        own = planner.propose(instruction, as_of, evidence.earlier, chart=evidence.wants_chart)
        if self._listings and not (own.plan or own.settled):
            problems, before, planner = self._listings(instruction), planner, self.planner()
            if planner.directory is not before.directory:
                own = planner.propose(instruction, as_of, evidence.earlier, chart=evidence.wants_chart)
            evidence.unlisted = problems
        if own.may_be_news:
            own = self._unless_none_is_held(own, instruction, evidence)
        if instruction == evidence.question and self.researcher.consultant.takes(evidence, own):
            evidence.unlisted = []
            return Proposal("no_data", "The documents were not read.")
        follows = instruction == evidence.question and not evidence.is_first
        if follows and (own.afresh if evidence.earlier else planner.changes_the_subject(instruction, as_of, None)):
            evidence.change_the_subject()
        found = taught_plan(instruction, as_of, evidence.lessons, planner)
        if not evidence.is_first and (found or evidence.follows_a_plan):
            has_no_subject = not planner.recall(instruction, as_of)[0] and REFERS_BACK.search(instruction)
            leans_back = planner.leans_back(instruction, as_of)
            found = None if leans_back or has_no_subject else found
            if leans_back and evidence.follows_a_plan:
                return Proposal("clarify", "I cannot build on that answer. Ask the whole question.")
        if not found:
            with graph_may_fail(evidence.notices):
                subjects = evidence.earlier.subjects if evidence.earlier else []
                if (
                    self._grapher
                    and not (own.plan or own.is_own)
                    and (coming := self._grapher.calendar_plan(instruction, as_of, subjects))
                ):
                    return Proposal("planned", plan=coming, request=_about(own.symbols or subjects), is_valuation=True)
            if self._catalogued and not (own.plan or own.settled) and evidence.earlier is None:
                return self._catalogued.propose(instruction, evidence) or own
            return own
        lesson, plan = found
        evidence.is_taught = True
        # Where the planner agrees with the lesson, its reading serves a follow-up too.
        if own.plan and (own.plan.calls, own.plan.results) == (plan.calls, plan.results):
            return own
        evidence.notices.append(f'The plan follows the example that you taught as "{lesson.id}".')
        return Proposal("planned", plan=plan.charted() if evidence.wants_chart else plan)

    def _unless_none_is_held(self, own: Proposal, instruction: str, evidence: Evidence) -> Proposal:
        """Only running the plan tells, since that fetches what it lacks."""
        assert own.plan
        tried = self._run(own.plan, evidence)
        if tried.values:
            evidence.tried[instruction] = tried
            return own
        evidence.notices += tried.problems
        usual = self.planner().without_snapshots(instruction, evidence.as_of, evidence.earlier, evidence.wants_chart)
        why = tried.failures[own.plan.results[0]]
        if not (usual.request and usual.request.kind == "news"):  # a filed figure is no answer
            symbols = own.request.subjects if own.request else []
            usual = replace(usual, status="no_data", message=why, plan=None, symbols=usual.symbols or symbols)
        if self.researcher.route(evidence, usual):
            evidence.problems.append(why)
        return usual

    def _run(self, plan: Plan, evidence: Evidence) -> Outcome:
        return self._executor.run(plan, evidence.as_of, backdated=evidence.backdated, language=evidence.language)

    def work(self, instruction: str, evidence: Evidence) -> str:
        proposal = self.propose(instruction, evidence)
        route = self.researcher.route(evidence, proposal)
        if self.web and self.web.is_wanted(evidence, proposal):
            self.web.fetch_tickers(instruction, evidence)
        said = []
        if plan := route.plan if route else proposal.plan:
            tried = evidence.tried.pop(instruction, None)
            outcome = tried if tried and tried.plan == plan else self._run(plan, evidence)
            evidence.outcomes.append(outcome)
            said.append(_report(outcome))
        try:
            said.append(self.researcher.work(evidence, proposal, route))
        except SearchError as error:
            said.append(self._without_the_search(unsearched(error), evidence, proposal, route))
        return " ".join(said).strip() or proposal.message

    def _without_the_search(self, why: str, evidence: Evidence, proposal: Proposal, route: Route | None) -> str:
        """A question about an instrument's news still gets the record's headlines."""
        is_sure = route is not None and route.is_sure
        if is_sure and (plan := proposal.plan) and any(call.tool == "headlines" for call in plan.calls):
            evidence.outcomes.append(self._run(plan, evidence))
        if is_sure and not evidence.outcome:
            evidence.proposals[evidence.question] = Proposal("no_data", why)
        else:
            (evidence.problems if is_sure else evidence.notices).append(why)
        return why


def _about(symbols: list[str]) -> Request | None:
    """So that "and how did it react last time?" has a subject."""
    return Request(kind="news", subjects=symbols) if symbols else None


def _report(outcome: Outcome) -> str:
    lists = [value for value in outcome.values.values() if isinstance(value, Headlines)]
    computed, failed = len(outcome.values) - len(lists), len(outcome.failures)
    said = [f"Computed {counted(computed, 'value')}."] * bool(computed)
    said += [f"Found {counted(len(each.articles), 'fact' if each.facts else 'article')}." for each in lists]
    return " ".join(said + [f"{counted(failed, 'value')} could not be had."] * bool(failed))
