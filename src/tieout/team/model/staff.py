"""The team for one run."""

from collections.abc import Callable, Mapping, Sequence

from tieout.team.agents import Means, specialists
from tieout.team.agents.analyst import Analyst
from tieout.team.agents.visualizer import Visualizer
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
from tieout.team.policy import LocalPolicy
from tieout.values.budget import Budget
from tieout.values.models import Model, Role, Sandbox


def staff(
    models: Mapping[Role, Model],
    budget: Budget,
    sandbox: Callable[[], Sandbox | None],
    collector: DataCollector,
    means: Means,
    voters: Sequence[Voter] = (),
) -> tuple[list[Agent], Policy, Writer]:
    """`sandbox` is called only when there is code to run, since choosing one means testing it."""
    executor, local = means.executor, specialists(means)
    caller, exhibits, bench = Caller(models, Meter(budget)), Exhibits(), Workbench(executor)

    def with_a_model(agent: Agent) -> Agent:
        if isinstance(agent, Visualizer):
            return ModelVisualizer(caller, exhibits, agent, sandbox)
        return ModelAnalyst(caller, exhibits) if isinstance(agent, Analyst) else agent

    agents: list[Agent] = [
        ModelSearcher(bench, collector),
        ModelCollector(caller, bench, collector),
        *map(with_a_model, local),
    ]
    panel = Panel(voters, caller, collector, executor) if voters else None
    policy = ModelPolicy(caller, exhibits, collector, executor, LocalPolicy(collector, local), panel)
    return agents, policy, ModelWriter(caller, exhibits)
