"""Events and answers on a terminal."""

import os
import re
from collections.abc import Generator
from typing import Any

from rich.console import Console
from rich.markdown import Markdown
from rich.status import Status
from rich.text import Text

from tieout.charts.text import sketch
from tieout.cli.terminal import printable
from tieout.cli.tree import explanation_tree
from tieout.values.answers import Answer, Chart, Explanation, ModelCall, spending
from tieout.values.runs import Event

_COLOURS = ("blue", "dark_orange", "green", "magenta", "cyan", "red")
_CHART_WIDTH, _CHART_HEIGHT = 100, 12
_UNWRAPPED = 1000

# CommonMark sees no bold in 为**-5%**的, where a sign meets a letter across the stars. An unseen character parts them.
_BOLD, _NO_WIDTH = re.compile(r"(?<!\\)\*\*(.+?)\*\*"), "\u200b"


class Screen:
    def __init__(self, *, sample: bool = False, offline: bool = False, has_model: bool = False) -> None:
        self._out = Console(highlight=False, emoji=False)
        if not self._out.is_terminal and "COLUMNS" not in os.environ:
            # In a file or a pipe, wrapping would only cut sentences and addresses in two.
            self._out.width = _UNWRAPPED
        self._sample = sample
        self._offline = offline
        self._has_model = has_model
        self._pending = ""

    def question(self, text: str) -> None:
        self._out.print(Text(f"> {printable(text)}", "bold"), end="\n\n")

    def stream(self, events: Generator[Event, None, None]) -> dict[str, Any]:
        """Print a run as it happens, and return its answer's JSON."""
        errors = Console(stderr=True, emoji=False)
        spinner = errors.status(Text("Reading the question"))
        if errors.is_terminal:
            spinner.start()
        answer: dict[str, Any] = {}
        try:
            for event in events:
                try:
                    self._show(event, spinner)
                except KeyboardInterrupt as interrupt:  # the run ends with what it has, wherever Ctrl-C falls
                    self._show(events.throw(interrupt), spinner)
                if event.final:
                    answer = event.data["answer"]
        finally:
            spinner.stop()
        return answer

    def _show(self, event: Event, spinner: Status) -> None:
        if event.tag == "MARKDOWN":
            spinner.stop()
            # A table or a list comes line by line, and can be laid out only when it is whole.
            whole, _, rest = (self._pending + event.data).rpartition("\n\n")
            if whole.count("```") % 2:
                whole, rest = "", self._pending + event.data
            self._pending = rest
            self.markdown(whole)
            return
        if last := self._pending:
            self._pending = ""
            self.markdown(last)
        if event.final:
            self._footer(event.data["answer"])
        elif event.tag == "IMAGES":
            self._chart(Chart.model_validate(event.data))
        elif event.tag == "SYSTEM" and event.data["step"] == "delegate":
            spinner.update(Text(f"{event.data['agent']} is working"))
        elif event.tag == "SYSTEM" and event.data["step"] == "report":
            spinner.update(Text("Thinking it over"))

    def answer(self, answer: Answer) -> None:
        self.markdown(answer.markdown)
        for chart in answer.charts:
            self._chart(chart)
        self._footer(answer.to_json())

    def explanation(self, found: Explanation, *, every_row: bool) -> None:
        self._out.print(explanation_tree(found, every_row=every_row))

    def markdown(self, text: str) -> None:
        """Rich pads each line to the full width and each table with empty lines; one empty line is enough."""
        after_gap, text = True, _BOLD.sub(f"**{_NO_WIDTH}\\1{_NO_WIDTH}**", text)
        for segments in self._out.render_lines(Markdown(text, hyperlinks=self._out.is_terminal), pad=False):
            line = Text.assemble(*((segment.text.replace(_NO_WIDTH, ""), segment.style or "") for segment in segments))
            line.rstrip()
            if line or not after_gap:
                self._out.print(line, soft_wrap=True)
            after_gap = not line
        if not after_gap:
            self._out.print()

    def _chart(self, chart: Chart) -> None:
        self._out.print(Text(printable(chart.title), "bold"))
        if chart.spec.subtitle:
            self._out.print(Text(printable(chart.spec.subtitle), "dim"))
        # The preview is drawn in braille and block characters, which older encodings lack.
        if self._out.encoding.startswith("utf") and not chart.spec.code:
            for row in sketch(chart.spec, min(self._out.width, _CHART_WIDTH) - 1, _CHART_HEIGHT):
                line = Text.assemble(*((text, _colour(index)) for text, index in row))
                line.rstrip()
                self._out.print(line, no_wrap=True, crop=True)
        self._out.print(Text(f"Chart: {printable(chart.path)}"), soft_wrap=True, end="\n\n")

    def _footer(self, answer: dict[str, Any]) -> None:
        """What to type next."""
        desk = " --sample" if self._sample else ""
        ask = f"tieout ask{desk}"
        if self._offline and not self._sample:
            ask += " --offline"
        lines = [f'As of {answer["as_of"]}. Follow up: {ask} --session {answer["session_id"]} "..."']
        explain = f"tieout explain{desk} {answer['run_id']}"
        if answer["results"]:
            lines.append(f"Open a figure: {explain} {answer['results'][0]['id']}")
        elif answer["charts"]:
            lines.append(f"Open the chart's rows: {explain}")
        elif answer["status"] == "no_data" and (self._sample or self._offline):
            lines.append(f"Nothing was fetched. See what is held: tieout data{desk}")
        if answer["calls"] or self._has_model:
            lines.append(printable(spending([ModelCall.model_validate(call) for call in answer["calls"]])))
        self._out.print(Text("\n".join(lines), "dim"), soft_wrap=True)


def _colour(index: int | None) -> str:
    return "" if index is None else _COLOURS[index % len(_COLOURS)]
