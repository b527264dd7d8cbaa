"""The Visualizer: a typed spec from the values that the plan marks for a chart, and its picture."""

from itertools import groupby

from tieout.market.fields import FIELDS
from tieout.plans.executor import Outcome
from tieout.team.evidence import Evidence
from tieout.team.labels import Labels, sentence_case
from tieout.team.ledger import Needs
from tieout.values.answers import Chart
from tieout.values.charts import Bar, ChartKind, ChartSpec, Line
from tieout.values.errors import TieoutError
from tieout.values.figures import Column, Figure, Rows, Series
from tieout.values.formats import listing, show_day
from tieout.values.protocols import FileStore
from tieout.values.units import NUMBER, Unit

MOST_LINES, MOST_BARS = 10, 40


def _spec(
    outcome: Outcome,
    kind: ChartKind,
    title: str,
    subtitle: str,
    what: str,
    unit: Unit,
    rows: list[Rows],
    **marks: list[Line] | list[Bar],
) -> ChartSpec:
    sources = list(dict.fromkeys("SEC filings" if each.dataset == "facts" else each.origin.title for each in rows))
    suffix = unit.currency or ("%" if unit.kind == "fraction" else unit.counts)
    return ChartSpec.model_validate(
        {
            "kind": kind, "title": title, "subtitle": subtitle, "unit": unit.kind, "currency": unit.currency,
            "axis": sentence_case(f"{what}, {suffix}" if suffix else what), "as_of": outcome.view.as_of,
            "source": ", ".join(sources[:4]) + f" and {len(sources) - 4} more" * (len(sources) > 4) or "the question", **marks,
        }
    )  # fmt: skip


def _lines(outcome: Outcome, labels: Labels, drawn: list[tuple[str, Series]]) -> ChartSpec:
    tool, unit = labels.calls[drawn[0][0]].tool, drawn[0][1].unit
    instruments = outcome.view.directory.many(series.subject for _, series in drawn)
    rebased = tool in ("total_return", "price_return")
    # Lines that start at 100 have to start together.
    first = max(series.days[0] for _, series in drawn) if rebased else min(series.days[0] for _, series in drawn)
    lines = []
    for (id, series), instrument in zip(drawn, instruments, strict=True):
        start = max(0, int(series.days.searchsorted(first, "right")) - 1)
        values = 100 * (1 + series.values[start:]) / (1 + series.values[start]) if rebased else series.values[start:]
        label = (
            instrument.name
            if len(set(instruments)) == len(drawn) and len({labels.calls[i].tool for i, _ in drawn}) == 1
            else f"{instrument.name}, {labels.what(id)}"
        )
        lines.append(
            Line(label=label, symbol=instrument.symbol, days=series.days[start:].tolist(), values=values.tolist())
        )
    macro = all(each.kind == "series" for each in instruments)
    kind: ChartKind = (
        "rebased"
        if rebased
        else "drawdown"
        if tool == "max_drawdown"
        else "price"
        if tool == "close" and not macro
        else "series"
    )
    what = "drawdown from the running peak" if kind == "drawdown" else labels.what(drawn[0][0])
    priced = [
        series.subject
        for _, series in drawn
        if tool == "total_return" and series.rows and series.rows[0].columns == ("close",)
    ]
    subtitle = f"{sentence_case(what)}{', rebased to 100' * rebased}, {show_day(first.item())} to {show_day(max(line.days[-1] for line in lines))}"
    subtitle += f" ({listing(priced)}: price only)" * bool(priced)
    title = listing(list(dict.fromkeys(each.name for each in instruments)))
    rows = [row for _, series in drawn for row in series.rows]
    return _spec(
        outcome,
        kind,
        title,
        subtitle,
        "start = 100" if rebased else what,
        NUMBER if rebased else unit,
        rows,
        lines=lines,
    )


def _bars(outcome: Outcome, labels: Labels, drawn: list[tuple[str, Figure]]) -> ChartSpec:
    subjects = list(dict.fromkeys(figure.subject for _, figure in drawn))
    whens = list(dict.fromkeys(labels.when(id, figure) for id, figure in drawn))
    whats = list(dict.fromkeys(labels.what(id) for id, _ in drawn))

    def label(id: str, figure: Figure) -> str:
        parts = [outcome.view.directory[figure.subject].name] * (len(subjects) > 1 and bool(figure.subject))
        parts += [labels.what(id)] * (len(whats) > 1) + [
            labels.when(id, figure).removeprefix("in ").partition(" (")[0]
        ] * (len(whens) > 1)
        return sentence_case(", ".join(parts) or labels.what(id))

    bars = [Bar(label=label(id, figure), symbol=figure.subject or id, value=figure.number) for id, figure in drawn]
    of = f"{outcome.view.directory[subjects[0]].name}: " if len(subjects) == 1 and subjects[0] else ""
    rows = [row for id, figure in drawn for row in figure.rows or labels.rows(id)]
    subtitle = sentence_case(whens[0]) if len(whens) == 1 else ""
    return _spec(
        outcome,
        "bars",
        sentence_case(of + listing(whats)),
        subtitle,
        whats[0] if len(whats) == 1 else "value",
        drawn[0][1].unit,
        rows,
        bars=bars,
    )


def specs(outcome: Outcome) -> tuple[list[ChartSpec], bool]:
    """A chart for each unit among the marked values, and whether all of them fitted."""
    labels = Labels(outcome)
    lines: list[tuple[str, Series]] = []
    bars: list[tuple[str, Figure]] = []
    for id in outcome.plan.chart:
        value = outcome.values.get(id)
        if isinstance(value, Series):
            lines.append((id, value))
        elif isinstance(value, Column):
            bars += [(id, cell) for cell in value.cells.values()]
        elif isinstance(value, Figure) and isinstance(value.value, tuple):
            ranked = value.value if len(value.value) > 1 else labels.shown(id)
            bars += [
                (own, column.cells[s]) for own, column in labels.columns(id)[:1] for s in ranked if s in column.cells
            ]
        elif isinstance(value, Figure):
            bars.append((id, value))
    bars = [pair for pair in bars if pair[1].unit.kind in ("money", "fraction", "number")]

    def axis(pair: tuple[str, Series | Figure]) -> tuple[str, str, str]:
        tool = labels.calls[pair[0]].tool
        own = (
            tool
            if tool in ("total_return", "price_return", "max_drawdown")
            and isinstance(pair[1], Series)
            and tool in FIELDS
            else ""
        )
        return pair[1].unit.kind, pair[1].unit.currency or "", own

    line_groups = [list(group) for _, group in groupby(sorted(lines, key=axis), axis)]
    bar_groups = [list(group) for _, group in groupby(sorted(bars, key=axis), axis)]
    found = [_lines(outcome, labels, group[:MOST_LINES]) for group in line_groups]
    found += [_bars(outcome, labels, group[:MOST_BARS]) for group in bar_groups]
    return found, all(len(g) <= MOST_LINES for g in line_groups) and all(len(g) <= MOST_BARS for g in bar_groups)


class Visualizer:
    name = "Visualizer"
    description = "Draws price, rebased, drawdown, bar and macro charts of what was collected."
    needs: Needs = (("DataCollector",),)

    def __init__(self, files: FileStore) -> None:
        self._files = files

    def work(self, instruction: str, evidence: Evidence) -> str:
        from tieout.charts.draw import draw

        found, whole = specs(evidence.outcome) if evidence.outcome else ([], True)
        if not whole:
            evidence.problems.append(f"A chart shows only the first {MOST_LINES} lines or {MOST_BARS} bars.")
        for spec in found:
            try:
                path = self._files.put(f"{evidence.run_id}-{len(evidence.charts) + 1}.png", draw(spec))
                evidence.charts.append(Chart(title=spec.title, path=path, spec=spec))
            except TieoutError as error:
                evidence.problems.append(f"The chart could not be made. {error}")
        return f"Drew {len(evidence.charts)} of {len(found)} charts."
