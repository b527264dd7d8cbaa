"""What each value of a plan is called, and what stands behind it."""

from tieout.market.directory import title
from tieout.market.fields import FIELDS
from tieout.plans.executor import Outcome
from tieout.plans.plan import Quantity, Ref, Symbols
from tieout.values.figures import Column, Figure, Note, Rows, Series
from tieout.values.formats import show
from tieout.values.periods import NOW, Period

MOST_ROWS = 50
"""Of a table in an answer."""
_STATS = {
    "max": "highest {}", "min": "lowest {}", "mean": "average {}", "median": "median {}", "sum": "total {}",
    "change": "change in the {}", "growth": "percentage change in the {}",
}  # fmt: skip
_FILED_STATS = {
    "growth": "year-on-year change in {}",
    "step_growth": "change on the previous period in {}",
    "change": "year-on-year change in {}",
}
_COUNTS = {"count": "number", "share": "share", "streak": "longest run"}
_COMPARISONS = {">": "above", ">=": "at least", "<": "below", "<=": "at most", "=": "equal to", "!=": "other than"}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


class Labels:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.calls = {call.id: call for call in outcome.plan.calls}
        self._directory = outcome.view.directory

    def _ref(self, id: str, name: str) -> str:
        argument = self.calls[id].args.get(name)
        return argument.ref if isinstance(argument, Ref) else ""

    def field_of(self, id: str) -> str:
        """The call that computed this figure: for a pick, its column."""
        return self._ref(id, "column") if self.calls[id].tool == "pick" else id

    def bound(self, id: str, name: str) -> str:
        """A call's comparison in words: "above 20%"."""
        call = self.calls[id]
        given, found = call.args[name], self.outcome.values.get(self._ref(id, name))
        text = show(given.value, given.measures) if isinstance(given, Quantity) else ""
        if isinstance(found, Figure):
            text = f"{self._directory[found.subject].name}'s " * bool(found.subject) + show(found.value, found.unit)
        return f"{_COMPARISONS[str(call.args['comparison'])]} {text}"

    def what(self, id: str) -> str:
        """The figure's name alone: "highest close"."""
        call = self.calls[id := self.field_of(id)]
        if call.tool in ("date_of", "start_of"):
            inner = self._ref(id, "value")
            ends = {"start_of": "peak", "date_of": "trough"} if self.calls[inner].tool == "max_drawdown" else {}
            return f"date of the {ends.get(call.tool) or self.what(inner)}"
        if call.label or call.tool not in FIELDS:
            return call.label or call.tool.replace("_", " ")
        field, of = FIELDS[call.tool], call.args["of"]
        first = of if isinstance(of, str) else of.symbols[0] if isinstance(of, Symbols) else ""
        label = (
            {"series": "value", "fund": "NAV"}.get(self._directory[first].kind or "", "close")
            if call.tool == "close" and first
            else field.label
        )
        stat = str(call.args.get("stat", ""))
        if stat in _COUNTS:
            unit = (
                label.partition(" ")[0].replace("daily", "dayly").removesuffix("ly")
                if label.endswith("ly return")
                else "reading"
                if label == "value"
                else "day"
            )
            return (
                "number of dividends"
                if call.tool == "dividends"
                else f"{_COUNTS[stat]} of {unit}s"
                + (f" with a {label} {self.bound(id, 'threshold')}" if "threshold" in call.args else "")
            )
        if stat in ("max", "min") and label.endswith("ly return"):
            return f"{'best' if stat == 'max' else 'worst'} {label}"
        period = call.args.get("period", NOW)
        if not stat and field.stats[0] == "sum" and isinstance(period, Period) and not period.is_point:
            stat = "sum"
        label = (_FILED_STATS if field.timing == "fiscal" else _STATS).get(stat, "{}").format(label)
        return f"{label} against {title(self._directory[str(call.args['against'])])}" if field.paired else label

    def when(self, id: str, figure: Figure | Series | None = None) -> str:
        call = self.calls[self.field_of(id)]
        if isinstance(figure, Figure) and figure.when:
            return figure.when
        if call.tool not in FIELDS or FIELDS[call.tool].timing == "undated":
            return ""
        period, since = call.args.get("period", NOW), self.outcome.values.get(self._ref(call.id, "since"))
        if isinstance(since, Figure):
            return f"since {show(since.value, since.unit)}"
        return period.describe(self.outcome.view.as_of) if isinstance(period, Period) else ""

    def full(self, id: str, figure: Figure | Series | None = None) -> str:
        """The name with its subject and period."""
        call = self.calls[id]
        if call.tool in ("rank", "filter", "all_of", "any_of", "universe") and not call.label:
            return {"rank": "ranking", "universe": "instruments covered"}.get(call.tool, "instruments that pass")
        subject = figure.subject if figure else call.args.get("of")
        of = f" of {title(self._directory[subject])}" if subject and isinstance(subject, str) and not call.label else ""
        return f"{self.what(id)}{of} {self.when(id, figure)}".strip()

    def columns(self, id: str) -> list[tuple[str, Column]]:
        """The fields that a set was chosen by, the ranking's first."""
        ids = [self._ref(id, "column"), *self.outcome.behind([id])]
        ids += [self._ref(r, "column") for r in self.outcome.plan.results if self._ref(r, "of") == id]
        return [(own, value) for own in dict.fromkeys(ids) if isinstance(value := self.outcome.values.get(own), Column)]

    def shown(self, id: str) -> list[str]:
        """The rows of a set's table. Among instruments that the question named, the others are shown too."""
        members, columns = self.outcome.values[id], self.columns(id)
        assert isinstance(members, Figure) and isinstance(members.value, tuple)
        rows = list(members.value)
        if columns and columns[0][1].named:
            cells = columns[0][1].cells
            rest = [symbol for symbol in cells if symbol not in rows]
            rows += sorted(
                rest, key=lambda symbol: cells[symbol].value, reverse=self.calls[id].args.get("order") != "ascending"
            )
        return rows[:MOST_ROWS]

    def figures(self, id: str) -> list[Figure | Series]:
        """Every figure that this value rests on, with a column's cells limited to those on show."""
        found: list[Figure | Series] = []
        for own in self.outcome.behind([id]):
            value = self.outcome.values.get(own)
            if isinstance(value, Figure | Series):
                found.append(value)
            if (
                isinstance(value, Figure)
                and isinstance(value.value, tuple)
                and (own == id or self.calls[id].tool == "size")
                and self.calls[own].tool != "universe"
            ):
                shown = self.shown(own)
                found += [
                    column.cells[s]
                    for _, column in self.columns(own)
                    for s in shown or list(column.cells)[:MOST_ROWS]
                    if s in column.cells
                ]
            elif isinstance(value, Column) and (own == id or self.calls[id].tool == "reduce"):
                found += list(value.cells.values())[:MOST_ROWS]
        return found

    def rows(self, id: str) -> list[Rows]:
        return [row for figure in self.figures(id) for row in figure.rows]

    def notes(self, id: str) -> list[Note]:
        return [note for figure in self.figures(id) for note in figure.notes]
