"""A catalog folder's planner, for the questions that the built-in examples do not cover."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from tieout.planner.planner import Proposal
from tieout.plans.afac.program import program_json
from tieout.plans.plan import Plan
from tieout.team.evidence import Evidence
from tieout.values.errors import PlanError
from tieout.values.runs import Json

if TYPE_CHECKING:
    from tieout.planner.catalog import CatalogPlanner

SURE = 0.9
"""Below this confidence, the answer is only partial."""


class Catalogued:
    def __init__(self, planner: "Callable[[], CatalogPlanner]", read: Callable[[Json, date], Plan]) -> None:
        self._planner, self._read = planner, read

    def propose(self, question: str, evidence: Evidence) -> Proposal | None:
        if evidence.language != "zh":
            return None
        decision = self._planner().plan(question)
        if decision.status != "planned" or decision.program is None:
            return None
        try:
            plan = self._read(program_json(decision.program), evidence.as_of)
        except PlanError:  # a label's habit, such as adding a return to a price
            return None
        chance = f"{min(decision.confidence, 0.99):.0%}"
        note = f"The plan was learned from your catalog, and its chance of being the one meant is about {chance}."
        (evidence.notices if decision.confidence >= SURE else evidence.problems).append(note)
        return Proposal(
            "planned", plan=plan.charted() if evidence.wants_chart else plan, confidence=decision.confidence
        )
