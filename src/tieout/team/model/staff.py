"""The team for one run."""

from collections.abc import Callable, Mapping, Sequence

from tieout.plans.executor import Executor
from tieout.team.collector import DataCollector
from tieout.team.ledger import Agent, Policy, Writer
from tieout.team.model.analyst import ModelAnalyst
from tieout.team.model.caller import Caller
from tieout.team.model.collector import ModelCollector
from tieout.team.model.exhibits import Exhibits
from tieout.team.model.meter import Meter
from tieout.team.model.policy import ModelPolicy
from tieout.team.model.searcher import ModelSearcher
from tieout.team.model.visualizer import ModelVisualizer
from tieout.team.model.workbench import Workbench
from tieout.team.model.writer import ModelWriter
from tieout.team.panel.vote import Panel
from tieout.team.panel.voters import Voter
from tieout.team.visualizer import Visualizer
from tieout.values.budget import Budget
from tieout.values.models import Model, Role, Sandbox


def staff(
    models: Mapping[Role, Model],
    budget: Budget,
    sandbox: Callable[[], Sandbox | None],
    executor: Executor,
    collector: DataCollector,
    visualizer: Visualizer,
    voters: Sequence[Voter] = (),
) -> tuple[list[Agent], Policy, Writer]:
    """`sandbox` is called only when there is code to run, since choosing one means testing it."""
    caller, exhibits, bench = Caller(models, Meter(budget)), Exhibits(), Workbench(executor)
    agents: list[Agent] = [
        ModelSearcher(bench, collector),
        ModelCollector(caller, bench, collector),
        ModelAnalyst(caller, exhibits),
        ModelVisualizer(caller, exhibits, visualizer, sandbox),
    ]
    panel = Panel(voters, caller, collector, executor) if voters else None
    return agents, ModelPolicy(caller, exhibits, collector, executor, panel), ModelWriter(caller, exhibits)
