"""The Visualizer: it draws what was collected, and keeps the pictures."""

from tieout.team.evidence import Evidence
from tieout.team.ledger import Needs
from tieout.team.specs import MOST_BARS, MOST_LINES, chart_specs
from tieout.values.answers import Chart
from tieout.values.errors import TieoutError
from tieout.values.protocols import FileStore


class Visualizer:
    name = "Visualizer"
    description = "Draws price, rebased, drawdown, bar and macro charts of what was collected."
    needs: Needs = (("DataCollector",),)

    def __init__(self, files: FileStore) -> None:
        self._files = files

    def work(self, instruction: str, evidence: Evidence) -> str:
        from tieout.charts.draw import draw

        specs, whole = chart_specs(evidence.outcome) if evidence.outcome else ([], True)
        if not whole:
            evidence.problems.append(f"A chart shows only the first {MOST_LINES} lines or {MOST_BARS} bars.")
        for spec in specs:
            try:
                path = self._files.put(f"{evidence.run_id}-{len(evidence.charts) + 1}.png", draw(spec))
                evidence.charts.append(Chart(title=spec.title, path=path, spec=spec))
            except TieoutError as error:
                evidence.problems.append(f"The chart could not be made. {error}")
        return f"Drew {len(evidence.charts)} of {len(specs)} charts."
