"""One run's body of evidence. Agents only ever add to it."""

from dataclasses import dataclass, field
from datetime import date

from tieout.planner.planner import Proposal
from tieout.planner.request import Request
from tieout.plans.executor import Outcome
from tieout.values.answers import Chart
from tieout.values.data import Article
from tieout.values.figures import Headlines


@dataclass(frozen=True, slots=True)
class Finding:
    text: str
    rests_on: tuple[str, ...]
    """The ids of the figures that it points at."""
    corrects: bool = False
    """It corrects the question's premise, so it comes before all else."""


@dataclass(slots=True)
class Evidence:
    run_id: str
    question: str
    as_of: date
    backdated: bool
    earlier: Request | None = None
    """What the session's last question asked."""
    wants_chart: bool = False
    proposals: dict[str, Proposal] = field(default_factory=dict)
    """By the instruction that was planned."""
    outcomes: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What an agent could not do."""
    reported: list[str] = field(default_factory=list)
    """The agents that have done their work."""

    @property
    def proposal(self) -> Proposal | None:
        return self.proposals.get(self.question)

    @property
    def request(self) -> Request | None:
        """What the planner understood of the question."""
        return self.proposal.request if self.proposal else None

    @property
    def articles(self) -> list[Article]:
        values = [value for outcome in self.outcomes for value in outcome.values.values()]
        return [article for value in values if isinstance(value, Headlines) for article in value.articles]

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes[-1] if self.outcomes else None

    @property
    def size(self) -> int:
        """Grows whenever anything is learned."""
        return len(self.outcomes) + len(self.findings) + len(self.charts) + len(set(self.reported))
