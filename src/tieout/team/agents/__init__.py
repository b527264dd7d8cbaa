"""The agents that work on what the DataCollector and the WebSearcher bring.

Each module here has a function `hire(means)`, which gives a `Specialist`. It is then on every team: the local policy
asks it for its `task`, and a model Manager is shown its name, description and needs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from tieout.plans.executor import Executor
from tieout.plans.plan import Plan
from tieout.team.evidence import Evidence
from tieout.team.ledger import Agent
from tieout.values.declared import declared
from tieout.values.protocols import FileStore


class Specialist(Agent, Protocol):
    def task(self, plan: Plan | None, evidence: Evidence) -> str | None:
        """Its instruction for a question that the planner has read as `plan`; None if it has no part in it."""


@dataclass(frozen=True, slots=True)
class Means:
    executor: Executor
    files: FileStore


@cache
def _hirers() -> list[Callable[[Means], Specialist]]:
    return declared(__name__, "hire")


def specialists(means: Means) -> list[Specialist]:
    return [hire(means) for hire in _hirers()]
