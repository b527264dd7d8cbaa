"""One run's body of evidence. Agents only ever add to it."""

import threading
from collections.abc import Sized
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Literal

from tieout.languages import Language
from tieout.news.brief import Brief
from tieout.news.copies import identity
from tieout.planner.planner import Proposal
from tieout.planner.request import Request
from tieout.plans.executor import Outcome
from tieout.team.marks import Link
from tieout.team.privacy import is_private
from tieout.values.answers import Chart
from tieout.values.data import Article
from tieout.values.figures import Figure, Headlines
from tieout.values.instruments import Instrument
from tieout.values.runs import Lesson

if TYPE_CHECKING:
    from tieout.team.research.asking import Asked
    from tieout.team.research.documents import Sought

Kind = Literal["figure", "research", "concept", "clarify", "no_data", "other"]


@dataclass(frozen=True, slots=True)
class Finding:
    text: str
    rests_on: tuple[str, ...]
    """The ids of the figures that it points at."""
    corrects: bool = False
    """It corrects the question's premise, so it comes before all else."""
    shows: Link | None = None
    """Where its text has a computed figure."""
    derived: tuple[str, Figure] | None = None
    """That figure and its label, if it is none of the plan's."""


@dataclass(frozen=True, slots=True)
class Insight:
    """A model's finding. Its text is a draft, with references in place of figures."""

    side: Literal["for", "against", "unknown"]
    text: str
    rests_on: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    agent: str
    instruction: str
    text: str


@dataclass(frozen=True, slots=True)
class Exchange:
    """An earlier turn of the session."""

    question: str
    answer: str
    plan: str = ""
    by_model: bool = False
    asked_back: bool = False


@dataclass(frozen=True, slots=True)
class Research:
    """The search that the local writer quotes from."""

    brief: Brief
    subjects: list[Instrument]
    wants_a_figure: bool


@dataclass(slots=True)
class Evidence:
    run_id: str
    question: str
    as_of: date
    backdated: bool
    earlier: Request | None = None
    """What the session's last question asked."""
    follows_a_plan: bool = False
    """The session's last answer came from a plan that the planner did not make, so it cannot follow that up."""
    earlier_questions: list[str] = field(default_factory=list)
    follows_a_brief: bool = False
    """The session's last answer came from articles."""
    wants_chart: bool = False
    language: Language = "en"
    history: list[Exchange] = field(default_factory=list)
    is_first: bool = True
    """Of its session."""
    lessons: list[Lesson] = field(default_factory=list)
    is_taught: bool = False
    """One of the lessons gave the question's plan."""
    kind: Kind | None = None
    """What a model took the question for. None while the local policy leads."""
    reply: str = ""
    """A model's draft for a question that needs no research: what it asks back, or why it declines."""
    proposals: dict[str, Proposal] = field(default_factory=dict)
    """By the instruction that was planned."""
    asked: dict[tuple[str, str], "Asked"] = field(default_factory=dict)
    """What the search has read in a text, by the text and the stamp of the names, to which a fetch can add."""
    drafts: dict[tuple[str, str], str] = field(default_factory=dict)
    """By agent and instruction, the plan that a model Manager sent with it, not yet checked."""
    tried: dict[str, Outcome] = field(default_factory=dict)
    """By instruction, a plan that was run to choose the reading, and so need not run again."""
    outcomes: list[Outcome] = field(default_factory=list)
    """Each holds all the calls of the one before."""
    research: Research | None = None
    gathered: list[Article] = field(default_factory=list)
    """What the web gave. It is in the record, and is cited only if the search then finds it."""
    searched: list[str] = field(default_factory=list)
    tickers_read: list[str] = field(default_factory=list)
    briefs: list[Brief] = field(default_factory=list)
    """What each search found. It is kept outside the plan, since a replay could not rank as the index did then."""
    findings: list[Finding] = field(default_factory=list)
    insights: list[Insight] = field(default_factory=list)
    is_weighed: bool = False
    """A model Analyst's last reading made its points, and asked for no further figure."""
    charts: list[Chart] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What an agent could not do, and so what the answer lacks."""
    notices: list[str] = field(default_factory=list)
    """What the answer must say of how it was made."""
    unlisted: list[str] = field(default_factory=list)
    """Why lists of names were not fetched. It matters only to an answer that may have failed for want of a name."""
    reports: list[Report] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    """Where the answer's Markdown has its figures."""
    excerpts: list[Article] = field(default_factory=list)
    """What a model that worded the answer was shown of each article."""
    stop: threading.Event = field(default_factory=threading.Event)
    """Set when the user interrupts, or nobody is listening: nothing more is spent."""
    interrupted: bool = False
    may_share_holdings: bool = True
    """False if one of the run's models is hosted, and the user has not allowed that."""
    recalls_holdings: bool = False
    """The history that models read tells of the user's holdings."""
    sought: "Sought | None" = None
    """Set if the question asks what a document or a filing says. The web is then not searched."""
    follows_documents: bool = False
    model_opens: bool = False
    """A model writes the opening of a research note, whose plan is still the planner's."""
    filed: dict[str, Brief] = field(default_factory=dict)
    """For a research note, what the annual report says, by section."""

    @property
    def is_a_note(self) -> bool:
        return bool(self.request and self.request.overview and self.request.overview.topic == "report")

    @property
    def reads_holdings(self) -> bool:
        return any(is_private(each.plan) for each in self.outcomes)

    @property
    def is_withheld(self) -> bool:
        """From here on, no model may be called."""
        return not self.may_share_holdings and self.reads_holdings

    def change_the_subject(self) -> None:
        """The search and the routing then take nothing from the turns before. A model still reads them."""
        self.earlier_questions, self.follows_a_brief, self.follows_a_plan = [], False, False

    @property
    def reported(self) -> list[str]:
        """The agents that have done their work."""
        return [report.agent for report in self.reports]

    @property
    def proposal(self) -> Proposal | None:
        """The planner's reading of the question, unless a model's took its place."""
        return None if self.kind and not self.model_opens else self.proposals.get(self.question)

    @property
    def request(self) -> Request | None:
        """What the planner understood of the question."""
        return self.proposal.request if self.proposal else None

    @property
    def users_words(self) -> str:
        return "\n".join([*(each.question for each in self.history), self.question])

    @property
    def articles(self) -> list[Article]:
        outcome = self.outcome
        values = [outcome.values.get(call.id) for call in outcome.plan.calls] if outcome else []
        headlines = [each for each in values if isinstance(each, Headlines)]
        listed = [article for each in headlines if not each.facts for article in each.articles]
        found: dict[object, Article] = {}
        for article in (*listed, *(excerpt.article for brief in self.briefs for excerpt in brief.excerpts())):
            found.setdefault(identity(article), article)
        self.add_facts(found)
        return list(found.values())

    def add_facts(self, articles: dict[object, Article]) -> None:
        """To articles by their identity. Many of the graph's facts can have one source, and each adds its sentence."""
        values = self.outcome.values.values() if self.outcome else ()
        facts = [fact for each in values if isinstance(each, Headlines) for fact in each.facts]
        facts += [fact for each in self.briefs for fact in (*each.facts, *each.members)]
        for article in (each.article for each in facts):
            if article.text not in (held := articles.setdefault(key := identity(article), article)).text:
                articles[key] = replace(held, text=" … ".join(filter(None, [held.text, article.text])))

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes[-1] if self.outcomes else None

    @property
    def size(self) -> int:
        """Grows whenever anything is learned."""
        values = self.outcome.values.values() if self.outcome else ()
        figures = sum(not isinstance(value, Headlines) for value in values)
        learned: tuple[Sized, ...] = (self.articles, self.findings, self.insights, self.charts, set(self.reported))
        return figures + sum(map(len, learned))

    def interrupt(self) -> None:
        self.stop.set()
        self.interrupted = True
        self.problems.append("The run was interrupted; this is what it had found.")
