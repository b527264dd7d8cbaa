"""The DataCollector with a model: for what the planner cannot read, the model writes the plan."""

from tieout.planner.planner import Proposal
from tieout.plans import dialects
from tieout.team.collector import DataCollector
from tieout.team.evidence import Evidence
from tieout.team.model import briefing, toolbook
from tieout.team.model.caller import Caller
from tieout.team.model.drafts import read_draft
from tieout.team.model.fitting import Section
from tieout.team.model.replies import PlanReply
from tieout.team.model.workbench import Workbench
from tieout.team.progress import Done
from tieout.values.errors import ModelError, PlanError

OWN_READING = "Run the local planner's reading of the question."


class ModelCollector:
    name = DataCollector.name
    description = (
        "Runs a plan that computes figures from prices, filings, funds and macro series, or searches the news."
    )
    needs = DataCollector.needs

    def __init__(self, caller: Caller, bench: Workbench, local: DataCollector) -> None:
        self._caller, self._bench, self._local = caller, bench, local

    def work(self, instruction: str, evidence: Evidence) -> str:
        if not evidence.kind:
            return self._local.work(instruction, evidence)
        if instruction == OWN_READING:
            return self._run_own_reading(evidence)
        draft = evidence.drafts.get((self.name, instruction))
        if draft is None:
            proposal = self._local.planner().propose(instruction, evidence.as_of, chart=evidence.wants_chart)
            researcher = self._local.researcher
            is_news = researcher.is_news(instruction, evidence, proposal)
            if is_news and self._local.web:
                self._local.web.fetch_tickers(instruction, evidence)
            found = researcher.search_for(instruction, evidence) if is_news else Done()
            if proposal.plan and not proposal.left_out:
                return str(self._run_proposal(proposal, evidence) + found)
            if found and not proposal.plan:
                return str(found)
        try:
            draft = draft or self._ask(instruction, evidence)
            try:
                return self._run_draft(draft, instruction, evidence)
            except PlanError as complaint:
                refused = Section("This plan was refused. Write all of it again, mended", [draft, f"\n{complaint}"])
                report = self._run_draft(self._ask(instruction, evidence, refused), instruction, evidence)
                return f"The first plan was refused. {complaint} Of the second: {report}"
        except ModelError as error:
            return _give_up(instruction, str(error), evidence)
        except PlanError as complaint:
            return f"{_give_up(instruction, 'The checker refused the plan twice.', evidence)} {complaint}"

    def _ask(self, instruction: str, evidence: Evidence, *complaint: Section) -> str:
        so_far = dialects.to_text(evidence.outcome.plan).split("\n") if evidence.outcome else []
        task = [instruction]
        if self._is_example(evidence):
            task.append("This is a worked example of a concept, so its inputs may be made up.")
        sections = [
            *toolbook.sections(instruction, evidence, self._local.planner()),
            *briefing.conversation(evidence, with_plans=True),
            Section("Calls already made, which you may refer to by id", so_far, "calls"),
            Section("Your task", task),
            *complaint,
        ]
        if lines := self._caller.ask("collector", ("collector", "plans"), sections, evidence, PlanReply).plan:
            return "\n".join(lines)
        raise ModelError("The model found no tool that can do it.")

    def _is_example(self, evidence: Evidence) -> bool:
        """Where the question names an instrument, a made-up input could be taken for a fact about it."""
        if evidence.kind != "concept":
            return False
        names, _ = self._local.planner().recall(evidence.question, evidence.as_of)
        return all(each.kind == "series" for found in names.values() for each in found)

    def _run_draft(self, draft: str, instruction: str, evidence: Evidence) -> str:
        plan = read_draft(draft, evidence.users_words, is_example=self._is_example(evidence))
        report = self._bench.run(plan, evidence)
        for mended in [each for each in evidence.problems if each.startswith(_not_run(instruction))]:
            evidence.problems.remove(mended)
        return str(report)

    def _run_proposal(self, proposal: Proposal, evidence: Evidence) -> Done:
        assert proposal.plan is not None
        evidence.notices += proposal.request.assumptions if proposal.request else []
        return self._bench.run(proposal.plan, evidence)

    def _run_own_reading(self, evidence: Evidence) -> str:
        proposal = self._local.propose(evidence.question, evidence)
        evidence.problems.append("The model's plans found nothing, so this rests on the local planner's reading.")
        return str(self._run_proposal(proposal, evidence))


def _give_up(instruction: str, reason: str, evidence: Evidence) -> str:
    evidence.problems.append(f"{_not_run(instruction)} {reason}")
    return reason


def _not_run(instruction: str) -> str:
    return f'No plan was run for "{instruction.partition(" (again)")[0].rstrip(".")}".'
