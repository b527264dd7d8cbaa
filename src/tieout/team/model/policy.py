"""The Manager's policy when a model is set."""

import re
from collections.abc import Sequence

from tieout.plans.executor import Executor
from tieout.team.agents.analyst import Analyst
from tieout.team.agents.visualizer import Visualizer
from tieout.team.collector import DataCollector
from tieout.team.evidence import Evidence
from tieout.team.ledger import Agent, Delegation, Ledger, Survey, unmet
from tieout.team.model import briefing, toolbook
from tieout.team.model.caller import Caller
from tieout.team.model.collector import OWN_READING
from tieout.team.model.exhibits import Exhibits
from tieout.team.model.fitting import Section
from tieout.team.model.replies import LedgerReply, Opening, Step
from tieout.team.model.routing import needs_model
from tieout.team.model.visualizer import DRAW_MARKED
from tieout.team.panel.vote import Panel
from tieout.team.policy import LocalPolicy
from tieout.team.privacy import WITHHELD, is_private
from tieout.team.searcher import WebSearcher
from tieout.values.errors import ModelError

MOST_DELEGATIONS = 6
"""In one round."""
_MOST_LINES = 12
_LINE_CHARACTERS = 600
_NOTHING = re.compile(r"\W*(?:none|nothing|null|n/?a|없음|无)?\W*", re.IGNORECASE)


class ModelPolicy:
    """One call gives the survey and the first ledger. Research takes another only while there is a choice."""

    def __init__(
        self,
        caller: Caller,
        exhibits: Exhibits,
        collector: DataCollector,
        executor: Executor,
        local: LocalPolicy,
        panel: Panel | None,
    ) -> None:
        """With a `panel`, a figure question's plan is put to its vote, and the local team runs the winner."""
        self._caller, self._exhibits, self._panel = caller, exhibits, panel
        self._collector, self._executor = collector, executor
        self._local = local
        self._first: Ledger | None = None
        self._steps: list[str] = []
        self._asks_again = False

    def survey(self, evidence: Evidence, team: Sequence[Agent]) -> Survey:
        is_understood = not needs_model(evidence, self._collector, self._executor)
        if evidence.sought:
            return self._local.survey(evidence, team)
        if not evidence.may_share_holdings and is_private(self._collector.propose(evidence.question, evidence).plan):
            evidence.notices += [] if is_understood else [WITHHELD]
            return self._local.survey(evidence, team)
        if is_understood or (self._panel and not self._caller.has_model("manager")):
            if self._panel:
                self._panel.decide(evidence)
            return self._local.survey(evidence, team)
        sections = [*self._setting(evidence, team), *briefing.conversation(evidence, with_plans=True)]
        try:
            opening = self._caller.ask("manager", ("manager", "opening", "plans"), sections, evidence, Opening)
        except ModelError as error:
            evidence.notices.append(f"{error} So this answer was made without the model.")
            return self._local.survey(evidence, team)

        if opening.kind in ("no_data", "other") and self._planned(evidence):
            evidence.notices.append("The model declined the question, so this answer was made without it.")
            return self._local.survey(evidence, team)
        if self._panel and opening.kind == "figure":
            lines = [line for step in opening.ledger.next if step.agent == DataCollector.name for line in step.plan]
            self._panel.decide(evidence, ["\n".join(lines)] if lines else [])
            return self._local.survey(evidence, team)
        evidence.kind, evidence.reply = opening.kind, opening.reply
        if opening.kind not in ("clarify", "no_data"):
            evidence.notices[:] = [each for each in evidence.notices if each not in evidence.unlisted]
        self._asks_again = self._caller.meter.saves_for_writer = opening.kind == "research"
        self._caller.meter.is_figure = opening.kind == "figure"
        self._first = self._opening_ledger(opening, evidence)
        lists = (opening.given, opening.to_look_up, opening.to_derive, opening.steps)
        survey = Survey(*([self._vetted(line, evidence) for line in lines[:_MOST_LINES]] for lines in lists))
        self._steps = survey.plan
        return survey

    def ledger(self, evidence: Evidence, team: Sequence[Agent], refusals: Sequence[str]) -> Ledger:
        if not evidence.kind:
            ledger = self._local.ledger(evidence, team, refusals)
            # Code has found the passages, and only the wording is left to a model.
            is_found = evidence.sought and evidence.research and evidence.research.brief.chosen
            has_a_note = evidence.is_a_note and evidence.outcome and evidence.outcome.values
            if ledger.goal_met and (is_found or has_a_note) and self._caller.has_model("writer"):
                evidence.kind, evidence.model_opens = "research", bool(has_a_note)
            return ledger
        if first := self._first:
            self._first = None
            return first
        if self._asks_again and not evidence.is_withheld and (refusals or not _is_settled(evidence)):
            sections = [
                *self._setting(evidence, team),
                *briefing.conversation(evidence),
                *self._progress(evidence, refusals),
            ]
            try:
                reply = self._caller.ask("manager", ("manager", "ledger", "plans"), sections, evidence, LedgerReply)
                ledger = self._ledger(reply, evidence)
                if ledger.next or not (ledger.goal_met or ledger.can_answer) or self._closing(evidence).goal_met:
                    return ledger
                self._asks_again = False
            except ModelError as error:
                self._asks_again = False
                evidence.problems.append(f"{error} So the local policy ended the research with what it had.")
        return self._closing(evidence)

    def _opening_ledger(self, opening: Opening, evidence: Evidence) -> Ledger:
        if opening.kind in ("clarify", "no_data", "other"):
            return Ledger(goal_met=True, can_answer=True)
        reply = opening.ledger
        if opening.kind == "figure" and not any(step.agent == DataCollector.name for step in reply.next):
            reply.next.insert(0, Step(agent=DataCollector.name, instruction=evidence.question))
        # Nothing has been done yet, whatever the model says; only a concept can do without evidence.
        reply.goal_met = reply.can_answer = opening.kind == "concept" and not reply.next
        reply.progressing, reply.repeating = True, False
        return self._ledger(reply, evidence)

    def _ledger(self, reply: LedgerReply, evidence: Evidence) -> Ledger:
        for text in reply.out_of_reach[:_MOST_LINES]:
            if not _NOTHING.fullmatch(text) and (vetted := self._vetted(text, evidence)) not in evidence.problems:
                evidence.problems.append(vetted)
        # The Writer is no agent: it starts when the research ends.
        steps = [] if reply.goal_met else [step for step in reply.next[:MOST_DELEGATIONS] if step.agent != "Writer"]
        reply.can_answer |= bool(reply.next) and not steps
        delegations = tuple(self._delegation(step, evidence) for step in steps)
        is_marked = any(re.match(r"\s*chart\s*=\s*\[\s*\w", line) for step in steps for line in step.plan)
        if is_marked and all(step.agent != Visualizer.name for step in steps):
            delegations += (_drawing(evidence),)
        return Ledger(reply.goal_met, reply.progressing, reply.repeating, delegations, reply.can_answer)

    def _delegation(self, step: Step, evidence: Evidence) -> Delegation:
        instruction = step.instruction
        if instruction != evidence.question:
            instruction = self._vetted(instruction, evidence)
        if plan := "\n".join(step.plan):
            # The same words with another plan are another delegation.
            while evidence.drafts.setdefault((step.agent, instruction), plan) != plan:
                instruction += " (again)"
        return Delegation(self._vetted(step.agent, evidence), instruction)

    def _closing(self, evidence: Evidence) -> Ledger:
        """What is left to do that needs no model."""
        has_nothing = evidence.kind != "concept" and not (
            evidence.briefs or (evidence.outcome and evidence.outcome.values)
        )
        steps = []
        if (
            has_nothing
            and self._planned(evidence)
            and all(each.instruction != OWN_READING for each in evidence.reports)
        ):
            steps.append(Delegation(DataCollector.name, OWN_READING))
        elif _lacks_its_chart(evidence):
            steps.append(_drawing(evidence))
        return Ledger(goal_met=not steps, next=tuple(steps), can_answer=not steps)

    def _planned(self, evidence: Evidence) -> bool:
        """The planner has a reading of the question that does not lean on a model's turn."""
        follows_a_model = bool(evidence.history) and evidence.history[-1].by_model
        return not follows_a_model and self._collector.propose(evidence.question, evidence).plan is not None

    def _vetted(self, text: str, evidence: Evidence) -> str:
        """The survey and the ledgers are shown to the user too."""
        return self._exhibits.vetted(" ".join(text.split())[:_LINE_CHARACTERS], evidence).text

    def _setting(self, evidence: Evidence, team: Sequence[Agent]) -> list[Section]:
        members = [
            f"- {agent.name}: {agent.description}" + (f" Needs {unmet(agent.needs, ())} first." * bool(agent.needs))
            for agent in team
        ]
        return [Section("Team", members), *toolbook.sections(evidence.question, evidence, self._collector.planner())]

    def _progress(self, evidence: Evidence, refusals: Sequence[str]) -> list[Section]:
        reports = [f"- {each.agent}, told: {each.instruction}\n  Reported: {each.text}" for each in evidence.reports]
        return [
            Section("Your steps", [f"- {step}" for step in self._steps], "steps"),
            Section("Done so far", reports[::-1], "earlier reports", reversed=True),
            Section("Not delegated in the last round", [f"- {reason}" for reason in refusals]),
            briefing.figures(self._exhibits.figures(evidence)),
            briefing.histories(evidence),
            briefing.facts(evidence),
            briefing.articles(self._exhibits.articles(evidence), with_text=False),
            briefing.analysis(evidence),
            briefing.charts(evidence),
            briefing.cautions(evidence)[0],
            Section("Budget", [f"Model calls left after this one: {max(0, self._caller.meter.calls_left - 1)}."]),
        ]


def _is_settled(evidence: Evidence) -> bool:
    """None of the reasons that ledger.md gives for going on holds, so a call could only say "finish"."""
    last = [name for name in evidence.reported if name != Visualizer.name][-1:]
    found_nothing = WebSearcher.name in evidence.reported and not evidence.articles
    has_failed = evidence.problems or found_nothing or (evidence.outcome and evidence.outcome.failures)
    return evidence.is_weighed and last == [Analyst.name] and not has_failed


def _lacks_its_chart(evidence: Evidence) -> bool:
    is_wanted = evidence.outcome is not None and bool(evidence.outcome.plan.chart or evidence.wants_chart)
    return is_wanted and Visualizer.name not in evidence.reported


def _drawing(evidence: Evidence) -> Delegation:
    """It takes no call. Each is worded anew, since a later plan may mark more."""
    return Delegation(Visualizer.name, DRAW_MARKED + " (again)" * evidence.reported.count(Visualizer.name))
