"""Events and answers on a terminal."""

from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text
from rich.tree import Tree

from tieout.charts.text import sketch
from tieout.values.answers import Answer, Chart, Explanation, RowsRead
from tieout.values.runs import Event

_COLOURS = ("blue", "dark_orange", "green", "magenta", "cyan", "red")
_EDGE_ROWS = 4


def _text(given: str, style: str = "") -> Text:
    """Other people's text, with nothing in it that a terminal would obey."""
    return Text("".join(c if c.isprintable() else " " for c in given), style)


class Screen:
    def __init__(self, *, sample: bool = False) -> None:
        self._out = Console(highlight=False)
        self._flag = " --sample" * sample

    def question(self, text: str) -> None:
        self._out.print(_text(f"> {text}", "bold"), end="\n\n")

    def _markdown(self, text: str) -> None:
        self._out.print(Markdown(text, hyperlinks=self._out.is_terminal))

    def _chart(self, chart: Chart) -> None:
        self._out.print()
        self._out.print(_text(chart.title, "bold"), _text(chart.spec.subtitle, "dim"), sep="\n")
        for row in sketch(chart.spec, min(self._out.width, 100) - 1, 12):
            runs = ((text, "" if line is None else _COLOURS[line % len(_COLOURS)]) for text, line in row)
            self._out.print(Text.assemble(*runs), no_wrap=True, crop=True)
        self._out.print(_text(f"Chart: {chart.path}"), soft_wrap=True)

    def _footer(self, answer: dict[str, Any]) -> None:
        self._out.print()
        lines = [f'As of {answer["as_of"]}. Follow up: tieout ask{self._flag} --session {answer["session_id"]} "..."']
        lines += [
            f"Open a figure: tieout explain{self._flag} {answer['run_id']} {each['id']}"
            for each in answer["results"][:1]
        ]
        self._out.print(Text("\n".join(lines), "dim"), soft_wrap=True)

    def stream(self, events: Iterable[Event]) -> dict[str, Any]:
        """Print a run as it happens, and return its answer's JSON."""
        errors, answer, started = Console(stderr=True), {}, False
        status = errors.status("Reading the question")
        if errors.is_terminal:
            status.start()
        try:
            for event in events:
                if event.tag == "SYSTEM" and event.data["step"] == "delegate":
                    status.update(Text(f"{event.data['agent']} is working"))
                elif event.tag == "MARKDOWN":
                    status.stop()
                    self._out.print(end="\n" * started)
                    self._markdown(event.data)
                    started = True
                elif event.tag == "IMAGES":
                    self._chart(Chart.model_validate(event.data))
                elif event.final:
                    answer = event.data["answer"]
        finally:
            status.stop()
        self._footer(answer)
        return answer

    def answer(self, answer: Answer) -> None:
        self._markdown(answer.markdown)
        for chart in answer.charts:
            self._chart(chart)
        self._footer(answer.to_json())

    def explanation(self, found: Explanation, *, every_row: bool) -> None:
        def rows(parent: Tree, read: RowsRead) -> None:
            digest = f", SHA-256 {read.sha256[:12]}" if read.sha256 else ""
            count = f"{len(read.rows):,} {'row' if len(read.rows) == 1 else 'rows'}"
            branch = parent.add(_text(f"{count} from {read.source.title}{digest} {read.source.url}", "dim"))
            lines = [
                "  ".join(f"{cell:.10g}" if isinstance(cell, float) else cell or "" for cell in row)
                for row in read.rows
            ]
            if not every_row and len(lines) > 2 * _EDGE_ROWS + 1:
                lines[_EDGE_ROWS:-_EDGE_ROWS] = [f"… {len(lines) - 2 * _EDGE_ROWS:,} more; --all prints them"]
            heading = ["  ".join(read.columns)] * (read.columns[0] == "date")
            branch.add(Text("\n").join(map(_text, [*heading, *lines])))

        def grow(parent: Tree | None, node: Explanation) -> Tree:
            label = Text("\n").join(
                [
                    _text(f"{node.id}  {node.label}: {node.text}", "bold"),
                    *map(_text, filter(None, [node.formula, *node.notes])),
                ]
            )
            tree = parent.add(label) if parent else Tree(label)
            for each in node.inputs:
                grow(tree, each)
            for read in node.read:
                rows(tree, read)
            return tree

        self._out.print(grow(None, found))
