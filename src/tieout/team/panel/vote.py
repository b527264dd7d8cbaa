"""The vote on a question's plan: the planner's reading and the models' are run, and what they compute is counted."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.planner.planner import Proposal
from tieout.plans.executor import Executor, Outcome
from tieout.plans.plan import Plan
from tieout.plans.rebinding import rebound
from tieout.plans.tools.base import named_symbols
from tieout.team.audit.keeping import checksum
from tieout.team.collector import DataCollector
from tieout.team.evidence import Evidence
from tieout.team.labels import Labels
from tieout.team.model import replies
from tieout.team.model.caller import Caller
from tieout.team.model.drafts import read_draft
from tieout.team.model.routing import follows_a_model
from tieout.team.panel import builtin
from tieout.team.panel.voters import Voter
from tieout.values.errors import ModelError, PlanError
from tieout.values.figures import Figure, Series
from tieout.values.formats import listing

ENOUGH = 3
_PLANNERS_VOTES = 2
"""The planner is seldom wrong where it has a plan, and one model's five prompts tend to err together."""


@dataclass(frozen=True, slots=True)
class Ballot:
    plan: Plan
    votes: int = 1
    is_renamed: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    """The ballots that compute one thing, the earliest first, and what that one came to."""

    ballots: list[Ballot]
    outcome: Outcome

    @property
    def votes(self) -> int:
        return sum(each.votes for each in self.ballots)


class Panel:
    def __init__(self, voters: Sequence[Voter], caller: Caller, collector: DataCollector, executor: Executor) -> None:
        self._voters, self._caller, self._collector, self._executor = voters, caller, collector, executor
        self._outcomes: dict[str, Outcome] = {}

    def decide(self, evidence: Evidence, drafts: Sequence[str] = ()) -> None:
        """Put the winner in place of the planner's proposal. `drafts` are plans that a model has written already."""
        own = self._collector.propose(evidence.question, evidence)
        is_news = own.request is not None and (own.request.kind == "news" or own.request.explain)
        is_a_line = own.plan is not None and not own.plan.results
        if not drafts and (evidence.is_taught or own.settled or is_news or is_a_line):
            return
        follows = follows_a_model(evidence, self._collector)
        is_whole = not (own.left_out or follows)
        ballots = [Ballot(own.plan, _PLANNERS_VOTES)] if own.plan and is_whole else []
        asked, tallies = len(ballots), self._tallies(ballots, evidence)
        for draft in self._drafts(evidence, drafts):
            asked += 1
            if plan := self._checked(draft, evidence):
                ballots.append(Ballot(plan))
                if (tallies := self._tallies(ballots, evidence))[0].votes >= ENOUGH:
                    break
        if tallies:
            evidence.proposals[evidence.question] = _decision(tallies, asked, own, evidence)
        elif own.plan and follows:
            evidence.proposals[evidence.question] = Proposal("unsupported", _UNCONFIRMED)

    def _drafts(self, evidence: Evidence, written: Sequence[str]) -> Iterator[str]:
        """Each voter is asked only when the one before has not settled the vote."""
        yield from written
        material = builtin.material(evidence, self._collector.planner())
        for voter in self._voters:
            try:
                yield voter.reply(material, ("proposer", "plans"), self._caller, evidence)
            except ModelError as error:
                if (notice := f"{error} So a proposer did not vote.") not in evidence.notices:
                    evidence.notices.append(notice)

    def _checked(self, draft: str, evidence: Evidence) -> Plan | None:
        try:
            plan = read_draft(_plan_lines(draft), evidence.users_words)
            self._executor.check(plan)
        except PlanError:
            return None
        return plan.charted() if evidence.wants_chart else plan

    def _tallies(self, ballots: list[Ballot], evidence: Evidence) -> list[Tally]:
        """Best first."""
        alike: defaultdict[Hashable, list[tuple[Ballot, Outcome]]] = defaultdict(list)
        for ballot in _with_voted_name(ballots):
            try:
                outcome = self._outcome(ballot.plan, evidence)
            except PlanError:  # with the name that won, its units do not meet
                continue
            alike[_computed(outcome)].append((ballot, outcome))
        tallies = [Tally([ballot for ballot, _ in each], each[0][1]) for each in alike.values()]
        # Plans that find nothing agree too easily, so they count only where none finds anything.
        tallies = [each for each in tallies if each.outcome.values] or tallies
        return sorted(tallies, key=lambda tally: -tally.votes)

    def _outcome(self, plan: Plan, evidence: Evidence) -> Outcome:
        if (key := plan.model_dump_json()) not in self._outcomes:
            self._outcomes[key] = self._executor.run(plan, evidence.as_of, backdated=evidence.backdated)
        return self._outcomes[key]


_UNCONFIRMED = "No two plans for that question agreed, so I will not guess. Try it in other words."


def _decision(tallies: list[Tally], asked: int, own: Proposal, evidence: Evidence) -> Proposal:
    best, *others = tallies
    leaders = [each for each in tallies if each.votes == best.votes]
    if len(leaders) > 1:
        readings = list(dict.fromkeys(_reading(each.outcome) for each in leaders))[:3]
        if len(readings) > 1:
            quoted = listing([f'"{each}"' for each in readings], "or")
            return Proposal("clarify", f"That can be read in several ways: {quoted}. Which one do you mean?")
    if best.votes < 2 or len(leaders) > 1:
        return Proposal("unsupported", _UNCONFIRMED)
    if len(best.ballots) > 1:
        evidence.notices.append(f"{len(best.ballots)} of {asked} plans agreed on this.")
    elif others:
        evidence.problems.append("No model's plan agreed with this reading of the question.")
    else:
        evidence.notices.append("No model gave a plan that could be used, so this is the planner's reading alone.")
    if renamed := sum(each.is_renamed for each in best.ballots):
        evidence.notices.append(f"Of those, {renamed} had named another instrument, and lost the vote on the name.")
    if best.outcome.plan is own.plan:
        return own
    for outvoted in (each for each in others if each.outcome.plan is own.plan):
        evidence.notices.append(f'The planner read it as "{_reading(outvoted.outcome)}", and was outvoted.')
    is_drawn = own.plan is not None and own.plan.chart
    return Proposal("planned", plan=best.outcome.plan.charted() if is_drawn else best.outcome.plan)


def _plan_lines(reply: str) -> str:
    """Without a fence or a word of introduction. A model that is used to the collector's JSON may send that."""
    try:
        return "\n".join(replies.parse(reply, replies.PlanReply).plan)
    except ValueError:
        return "\n".join(line.strip() for line in reply.split("\n") if re.match(r"\s*\w+ *=", line))


def _with_voted_name(ballots: list[Ballot]) -> list[Ballot]:
    """Plans that are each about one instrument vote on which it is, and then all are about the winner."""
    named = [{symbol for call in each.plan.calls for symbol in named_symbols(call.args)} for each in ballots]
    votes: Counter[str] = Counter()
    for ballot, symbols in zip(ballots, named, strict=True):
        votes.update(dict.fromkeys(symbols, ballot.votes) if len(symbols) == 1 else {})
    if len(votes) < 2 or (leaders := votes.most_common(2))[0][1] == leaders[1][1]:
        return ballots
    winner = leaders[0][0]
    return [
        replace(ballot, plan=rebound(ballot.plan, dict.fromkeys(symbols, winner)), is_renamed=True)
        if len(symbols) == 1 and winner not in symbols
        else ballot
        for ballot, symbols in zip(ballots, named, strict=True)
    ]


def _computed(outcome: Outcome) -> Hashable:
    """The same for plans whose results are, in any order and by any route. What is missing counts as a result."""
    found: Counter[Hashable] = Counter()
    for id in outcome.plan.results or outcome.plan.chart:
        if (value := outcome.values.get(id)) is None:
            found[outcome.failures.get(id)] += 1
        else:
            sum = checksum(value)
            unit = (value.unit.kind, value.unit.currency) if isinstance(value, Figure) else None
            found[unit, f"{sum:.9g}" if isinstance(sum, float) else str(sum)] += 1
    return frozenset(found.items())


def _reading(outcome: Outcome) -> str:
    labels, values = Labels(outcome), outcome.values
    figures = {id: each if isinstance(each := values.get(id), Figure | Series) else None for id in outcome.plan.results}
    return "; ".join(labels.full(id, figure) for id, figure in list(figures.items())[:3])
