"""The Visualizer: it draws what was collected, and keeps the pictures."""

from dataclasses import replace

from tieout.plans.plan import Plan
from tieout.team.agents import Means
from tieout.team.evidence import Evidence
from tieout.team.ledger import Needs
from tieout.team.progress import counted
from tieout.team.specs import MOST_BARS, MOST_LINES, chart_specs
from tieout.team.writer import translator_for
from tieout.values.answers import Chart
from tieout.values.charts import ChartSpec
from tieout.values.errors import TieoutError
from tieout.values.protocols import FileStore


class Visualizer:
    name = "Visualizer"
    description = "Draws price, rebased, drawdown, bar and macro charts of what was collected."
    needs: Needs = (("DataCollector",),)

    def __init__(self, files: FileStore) -> None:
        self._files = files

    def task(self, plan: Plan | None, evidence: Evidence) -> str | None:
        return f"Chart {', '.join(plan.chart)}." if plan and plan.chart else None

    def work(self, instruction: str, evidence: Evidence) -> str:
        return self.draw(evidence.outcome.plan.chart if evidence.outcome else [], evidence)

    def draw(self, ids: list[str], evidence: Evidence) -> str:
        """The standard charts of these values, unless they have been drawn already."""
        from tieout.charts.draw import draw
        from tieout.charts.fonts import can_draw

        if not (outcome := evidence.outcome):
            return "There is nothing to draw."
        specs, whole = chart_specs(replace(outcome, plan=outcome.plan.model_copy(update={"chart": ids})))
        # Where no font has the user's script, a chart in English says more than one with its words left out.
        own = list(map(translator_for(evidence).chart, specs))
        specs = own if own == specs or all(map(can_draw, own)) else specs
        specs = [spec for spec in specs if all(spec != chart.spec for chart in evidence.charts)]
        if not whole:
            evidence.problems.append(f"A chart shows only the first {MOST_LINES} lines or {MOST_BARS} bars.")
        before = len(evidence.charts)
        for spec in specs:
            try:
                self.keep(spec, draw(spec), evidence)
            except TieoutError as error:
                evidence.problems.append(f"The chart could not be made. {error}")
        drawn = len(evidence.charts) - before
        if drawn < len(specs):
            return f"Drew {counted(drawn, 'chart')}; {len(specs) - drawn} could not be made."
        return f"Drew {counted(drawn, 'chart')}." if drawn else "There is nothing new to draw."

    def keep(self, spec: ChartSpec, png: bytes, evidence: Evidence) -> None:
        try:
            path = self._files.put(f"{evidence.run_id}-{len(evidence.charts) + 1}.png", png)
        except TieoutError as error:
            evidence.problems.append(f"The chart could not be kept. {error}")
        else:
            evidence.charts.append(Chart(title=spec.title, path=path, spec=spec))


def hire(means: Means) -> Visualizer:
    return Visualizer(means.files)
