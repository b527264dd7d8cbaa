from dataclasses import dataclass, field
from datetime import date

import pytest

from tests.team.market import AS_OF
from tieout.stores.record import Record
from tieout.team.evidence import Evidence, Finding
from tieout.team.ledger import Delegation, Ledger, Survey, unmet
from tieout.team.manager import MOST_ROUNDS, manage
from tieout.team.run import Run


@dataclass
class Worker:
    name: str
    needs: tuple = ()
    finds: bool = False
    description: str = ""
    instructions: list = field(default_factory=list)

    def work(self, instruction, evidence):
        self.instructions.append(instruction)
        if self.finds:
            evidence.findings.append(Finding(instruction, ()))
        return "Done."


class Scripted:
    """A policy that takes each round's ledger from a function of the round's number."""

    def __init__(self, decide):
        self.decide = decide
        self.refusals = []

    def survey(self, evidence, team):
        return Survey(["given"], ["look up"], ["derive"], ["plan"])

    def ledger(self, evidence, team, refusals):
        self.refusals.append(list(refusals))
        return self.decide(len(self.refusals))


def delegate(*agents, instruction="Work.", **flags):
    return Ledger(goal_met=False, next=tuple(Delegation(agent, instruction) for agent in agents), **flags)


def in_turn(*ledgers):
    return Scripted(lambda number: [*ledgers, Ledger(goal_met=True)][number - 1])


@pytest.fixture
def evidence():
    return Evidence("run", "A question?", date(2024, 12, 31), backdated=True)


def steps_of(events):
    return [event.data for event in events if event.tag == "SYSTEM"]


def test_a_question_that_is_understood_takes_one_round(desk):
    question = "If I had put $2,000 into Apple on 29 December 2023, what would it be worth?"
    survey, first, *work, last, end = steps_of(desk.events(question, as_of=AS_OF))

    assert survey["given"] == ["as of 2024-12-31", "$2,000.00"]
    assert survey["to_look_up"] == ["f1: total return"]
    assert [each.partition(":")[0] for each in survey["to_derive"]] == ["f2"]
    assert survey["plan"][0] == f"DataCollector: {question}"
    assert (first["goal_met"], [each["agent"] for each in first["next"]]) == (False, ["DataCollector", "Analyst"])
    assert [(each["step"], each["agent"]) for each in work] == [
        ("delegate", "DataCollector"),
        ("report", "DataCollector"),
        ("delegate", "Analyst"),
        ("report", "Analyst"),
    ]
    assert (last["goal_met"], last["stalls"]) == (True, 0)
    assert end["answer"]["results"][0]["value"] == 2000 * 125 / 100


def test_the_visualizer_is_called_only_for_a_chart_and_nobody_for_small_talk(desk):
    def agents(question):
        return [step["agent"] for step in steps_of(desk.events(question, as_of=AS_OF)) if step["step"] == "delegate"]

    assert agents("Chart Apple's price in 2024") == ["DataCollector", "Analyst", "Visualizer"]
    assert agents("Got a recipe for banana bread?") == []


def test_a_policy_that_repeats_itself_stops_after_three_stalls(evidence):
    worker = Worker("A", finds=True)
    policy = Scripted(lambda number: delegate("A"))
    steps = list(manage(evidence, [worker], policy))

    assert worker.instructions == ["Work."]
    assert [step["stalls"] for step in steps if step["step"] == "ledger"] == [0, 0, 1, 2]
    assert policy.refusals[-1] == ["A has already done that."]
    assert steps[-1] == {"step": "stalled", "stalls": 3}
    assert len(evidence.findings) == 1 and "stopped before it was finished" in evidence.problems[0]


def test_new_instructions_that_find_nothing_are_stalls_whatever_the_policy_says(evidence):
    worker = Worker("A")
    steps = list(manage(evidence, [worker], Scripted(lambda number: delegate("A", instruction=f"Try {number}."))))
    assert (len(worker.instructions), steps[-1]["stalls"]) == (4, 3)


@pytest.mark.parametrize("flags", [{"repeating": True}, {"progressing": False}])
def test_a_policy_can_own_up_to_a_stall(evidence, flags):
    worker = Worker("A", finds=True)
    list(manage(evidence, [worker], Scripted(lambda number: delegate("A", instruction=str(number), **flags))))
    assert worker.instructions == ["1", "2", "3"]


def test_endless_progress_ends_too(evidence):
    worker = Worker("A", finds=True)
    steps = list(manage(evidence, [worker], Scripted(lambda number: delegate("A", instruction=str(number)))))
    assert (len(worker.instructions), steps[-1]["step"]) == (MOST_ROUNDS, "stalled")


@pytest.mark.parametrize(
    ("reported", "can_start"), [("", False), ("A", False), ("B", False), ("AB", True), ("C", True), ("AC", True)]
)
def test_needs_are_groups_of_which_any_one_is_enough(reported, can_start):
    assert unmet((("A", "B"), ("C",)), list(reported)) == (None if can_start else "A AND B OR C")


def test_dependencies_are_checked_before_each_delegation(evidence):
    late = Worker("Late", needs=(("A", "B"), ("C",)))
    policy = in_turn(delegate("A", "Late", "Nobody"), delegate("B", "Late"))
    steps = list(manage(evidence, [Worker("A"), Worker("B"), Worker("C"), late], policy))

    assert policy.refusals == [[], ["Late needs A AND B OR C first.", "Nobody is not on the team."], []]
    assert evidence.reported == ["A", "B", "Late"]
    assert steps[-1]["goal_met"] and not evidence.problems


def test_a_run_that_stalls_with_nothing_is_an_error_that_says_so(evidence, tmp_path):
    record = Record(tmp_path / "record.db")
    answer = Run(evidence, "session", [Worker("A")], Scripted(lambda number: delegate("A")), record.runs).finish()
    assert answer.status == record.runs.run("run").status == "error"
    assert "stopped before it was finished" in answer.markdown
    record.close()
