"""The Visualizer with a model: a chart spec where one fits, and otherwise code that runs in a sandbox."""

import threading
from collections.abc import Callable

from tieout.team.agents.visualizer import Visualizer
from tieout.team.evidence import Evidence
from tieout.team.labels import Labels
from tieout.team.model import briefing, chart_code
from tieout.team.model.caller import Caller
from tieout.team.model.chart_code import Table
from tieout.team.model.exhibits import Exhibits
from tieout.team.model.fitting import Section
from tieout.team.model.replies import ChartReply
from tieout.team.specs import source_line
from tieout.values.charts import ChartSpec
from tieout.values.errors import ModelError
from tieout.values.formats import show_day
from tieout.values.models import Sandbox

DRAW_MARKED = "Draw what the plan marks."
_TITLE_CHARACTERS = 150


class ModelVisualizer:
    name = Visualizer.name
    description = "Draws values that were collected, and writes code for a chart that is not plain lines or bars."
    needs = Visualizer.needs

    def __init__(
        self, caller: Caller, exhibits: Exhibits, local: Visualizer, sandbox: Callable[[], Sandbox | None]
    ) -> None:
        self._caller, self._exhibits, self._local, self._sandbox = caller, exhibits, local, sandbox
        self._lock = threading.Lock()

    def work(self, instruction: str, evidence: Evidence) -> str:
        with self._lock:  # charts are numbered as they come
            if not (evidence.kind and evidence.outcome):
                return self._local.work(instruction, evidence)
            marked = evidence.outcome.plan.chart or evidence.outcome.plan.results
            if evidence.kind != "research" or evidence.is_withheld or instruction.startswith(DRAW_MARKED):
                return self._local.draw(marked, evidence)
            labels = Labels(evidence.outcome)
            if not (tables := chart_code.tables(labels)):
                return "There is nothing to draw."
            try:
                return self._with_model(instruction, evidence, labels, tables, marked)
            except ModelError as error:
                evidence.notices.append(f"{error} So any chart is a standard one, made without the model.")
                return self._local.draw(marked, evidence)

    def _with_model(
        self, instruction: str, evidence: Evidence, labels: Labels, tables: dict[str, Table], marked: list[str]
    ) -> str:
        sections = [
            Section("Values", [f"{id}: {briefing.as_data(each.description)}" for id, each in tables.items()], "values"),
            briefing.charts(evidence),
            *briefing.conversation(evidence),
            Section("Your task", [instruction]),
        ]
        reason = "The model's chart code failed twice"
        for _ in range(2):
            reply = self._caller.ask("visualizer", ("visualizer",), sections, evidence, ChartReply)
            chosen = {id: tables[id] for each in reply.values if (id := each.strip("{} ")) in tables}
            if not reply.code.strip():
                return self._local.draw(list(chosen) or marked, evidence)
            if (sandbox := self._sandbox()) is None:
                reason = "No sandbox on this machine passed its self-test (see `tieout doctor`), so no code was run"
                break
            if not (error := self._run_code(reply, chosen, sandbox, evidence, labels)):
                return "Drew 1 chart, with code."
            sections.append(
                Section("This code failed. Send all of the reply again, mended", [reply.code, f"\n{error}"])
            )
        evidence.notices.append(f"{reason}, and any chart is a standard one.")
        return f"{reason}. {self._local.draw(list(chosen) or marked, evidence)}"

    def _run_code(
        self, reply: ChartReply, chosen: dict[str, Table], sandbox: Sandbox, evidence: Evidence, labels: Labels
    ) -> str | None:
        """Add the chart, or say why there is none."""
        if not chosen:
            return '"values" must list the ids that the code reads.'
        if complaint := chart_code.complaint(reply.code, self._exhibits.grounds(evidence).names):
            return complaint
        source = source_line(row for id in chosen for row in labels.rows(id))
        footer = f"Source: {source}. As of {show_day(evidence.as_of)}. Drawn by model-written code."
        drawing = sandbox.draw(reply.code, {id: table.csv for id, table in chosen.items()}, footer=footer)
        if drawing.png is None:
            return drawing.error
        spec = ChartSpec(
            kind="code",
            title=self._exhibits.vetted(briefing.as_data(reply.title)[:_TITLE_CHARACTERS], evidence).text or "Chart",
            subtitle="Drawn by model-written code",
            unit="number",
            axis="",
            lines=[line for table in chosen.values() for line in table.lines],
            bars=[bar for table in chosen.values() for bar in table.bars],
            source=source,
            as_of=evidence.as_of,
            code=reply.code,
        )
        self._local.keep(spec, drawing.png, evidence)
        return None
