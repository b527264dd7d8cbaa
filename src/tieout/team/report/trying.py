"""Trying a question out before it is offered, with nothing fetched and nothing stored."""

import re
from dataclasses import dataclass
from datetime import date

from tieout.languages import Language
from tieout.market.directory import Directory
from tieout.market.view import View
from tieout.planner.planner import Planner, Proposal
from tieout.planner.request import Request
from tieout.plans.executor import Executor, Outcome
from tieout.plans.plan import Plan
from tieout.plans.tools.base import named_symbols
from tieout.team.evidence import Evidence
from tieout.team.labels import Labels
from tieout.team.language import translator
from tieout.team.research import Researcher
from tieout.team.writer import notes

_YEARS = re.compile(r" ?[(（]\d{4}\D+\d{4}[년年]?[)）]$")


@dataclass(frozen=True, slots=True)
class Trial:
    planner: Planner
    executor: Executor
    researcher: Researcher
    as_of: date
    backdated: bool
    language: Language

    @property
    def directory(self) -> Directory:
        return self.planner.directory

    def view(self) -> View:
        return View(self.directory, self.as_of, backdated=self.backdated)

    def names(self, symbol: str) -> list[str]:
        """The ways to call an instrument in a question, the most natural first."""
        instrument = self.directory[symbol]
        name = translator(self.language, [instrument]).label(instrument.name)
        if _YEARS.search(name):  # the span that a series covers reads badly inside a question
            name = instrument.aliases[-1] if self.language == "en" and instrument.aliases else _YEARS.sub("", name)
        return list(dict.fromkeys([name, symbol]))

    def planned(self, question: str, earlier: Request | None = None) -> Proposal | None:
        """None unless all of the question is read, and its plan is what would answer it."""
        proposal = self.planner.propose(question, self.as_of, earlier)
        if not (proposal.plan and proposal.request) or proposal.left_out:
            return None
        return None if self.researcher.route(self._evidence(question, proposal, earlier), proposal) else proposal

    def computed(self, plan: Plan) -> Outcome:
        return self.executor.compute(plan, self.view())

    def is_answered(self, proposal: Proposal) -> bool:
        """In full, from the data held."""
        assert proposal.plan
        found = notes.gather(self._evidence("", proposal, None), Labels(self.computed(proposal.plan)))
        return not any(each.gap for each in found)

    def _evidence(self, question: str, proposal: Proposal, earlier: Request | None) -> Evidence:
        evidence = Evidence("", question, self.as_of, self.backdated, earlier, language=self.language)
        evidence.proposals[question] = proposal
        return evidence


def symbols_of(proposal: Proposal | None) -> list[str]:
    calls = proposal.plan.calls if proposal and proposal.plan else []
    return list(dict.fromkeys(symbol for call in calls for symbol in named_symbols(call.args)))
