"""Chart specs from the values that a plan marks for drawing."""

from collections.abc import Iterable
from typing import Any, TypeVar

from tieout.plans.executor import Outcome
from tieout.team.labels import Labels, members, sentence_case
from tieout.values.charts import Bar, ChartKind, ChartSpec, Line
from tieout.values.figures import Column, Figure, Rows, Series
from tieout.values.formats import listing, show_day
from tieout.values.units import NUMBER, Unit

MOST_LINES = 10
MOST_BARS = 40
_MOST_SOURCES = 4
_REBASED = ("total_return", "price_return")

Drawn = TypeVar("Drawn", Figure, Series)


def _spec(labels: Labels, what: str, unit: Unit, rows: Iterable[Rows], **parts: Any) -> ChartSpec:
    sources = list(dict.fromkeys("SEC filings" if each.dataset == "facts" else each.origin.title for each in rows))
    if len(sources) > _MOST_SOURCES:
        sources[_MOST_SOURCES:] = [f"{len(sources) - _MOST_SOURCES} more"]
    suffix = unit.currency or ("%" if unit.kind == "fraction" else unit.counts)
    return ChartSpec(
        unit="money" if unit.kind == "money" else "fraction" if unit.kind == "fraction" else "number",
        currency=unit.currency,
        axis=sentence_case(f"{what}, {suffix}" if suffix else what),
        source=listing(sources) or "the question",
        as_of=labels.outcome.view.as_of,
        **parts,
    )


def _line_kind(tool: str, *, macro: bool) -> ChartKind:
    if tool in _REBASED:
        return "rebased"
    if tool == "max_drawdown":
        return "drawdown"
    return "price" if tool == "close" and not macro else "series"


def _lines(labels: Labels, drawn: list[tuple[str, Series]]) -> ChartSpec:
    tool = labels.calls[drawn[0][0]].tool
    instruments = labels.outcome.view.directory.many(series.subject for _, series in drawn)
    kind = _line_kind(tool, macro=all(each.kind == "series" for each in instruments))
    whats = list(dict.fromkeys(labels.what(id) for id, _ in drawn))
    # Lines that start at 100 have to start together.
    first = (max if kind == "rebased" else min)(series.days[0] for _, series in drawn)
    lines = []
    for (id, series), instrument in zip(drawn, instruments, strict=True):
        start = max(0, int(series.days.searchsorted(first, "right")) - 1)
        values = series.values[start:]
        if kind == "rebased":
            values = 100 * (1 + values) / (1 + values[0])
        what = labels.what(id)
        label = instrument.name if len(whats) == 1 or what == "value" else f"{instrument.name}, {what}"
        days = series.days[start:].tolist()
        lines.append(Line(label=label, symbol=instrument.symbol, days=days, values=values.tolist()))

    what = "drawdown from the running peak" if kind == "drawdown" else whats[0] if len(whats) == 1 else "value"
    dates = f"{show_day(first.item())} to {show_day(max(line.days[-1] for line in lines))}"
    subtitle = f"{sentence_case(what)}{', rebased to 100' if kind == 'rebased' else ''}, {dates}"
    from_closes = [each.subject for _, each in drawn if each.rows and each.rows[0].columns == ("close",)]
    if tool == "total_return" and from_closes:
        subtitle += f" ({listing(from_closes)}: from closes)"
    axis, unit = ("start = 100", NUMBER) if kind == "rebased" else (what, drawn[0][1].unit)
    title = listing(list(dict.fromkeys(each.name for each in instruments)))
    rows = (row for _, series in drawn for row in series.rows)
    return _spec(labels, axis, unit, rows, kind=kind, title=title, subtitle=subtitle, lines=lines)


def _bars(labels: Labels, drawn: list[tuple[str, Figure]]) -> ChartSpec:
    directory = labels.outcome.view.directory
    named = [
        (directory[figure.subject].name if figure.subject else "", labels.what(id), labels.when(id, figure))
        for id, figure in drawn
    ]
    subjects, whats, whens = (list(dict.fromkeys(column)) for column in zip(*named, strict=True))
    bars = []
    for (id, figure), (subject, what, when) in zip(drawn, named, strict=True):
        # A bar is labelled by what sets it apart from the others.
        parts = ((subject, subjects), (what, whats), (when.removeprefix("in ").partition(" (")[0], whens))
        label = ", ".join(part for part, all_of_them in parts if part and len(all_of_them) > 1) or what
        bars.append(Bar(label=sentence_case(label), symbol=figure.subject or id, value=figure.number))
    owner = f"{subjects[0]}: " if len(subjects) == 1 and subjects[0] else ""
    title, subtitle = sentence_case(owner + listing(whats)), sentence_case(whens[0]) if len(whens) == 1 else ""
    rows = (row for id, figure in drawn for row in figure.rows or labels.rows(id))
    axis = whats[0] if len(whats) == 1 else "value"
    return _spec(labels, axis, drawn[0][1].unit, rows, kind="bars", title=title, subtitle=subtitle, bars=bars)


def _by_axis(labels: Labels, drawn: list[tuple[str, Drawn]]) -> list[list[tuple[str, Drawn]]]:
    """Only values of one unit, and lines of one kind, share a chart."""
    groups: dict[tuple[str, str | None, str], list[tuple[str, Drawn]]] = {}
    for id, value in drawn:
        kind = _line_kind(labels.calls[id].tool, macro=True) if isinstance(value, Series) else "bars"
        groups.setdefault((value.unit.kind, value.unit.currency, kind), []).append((id, value))
    return [group for (unit, _, _), group in groups.items() if unit in ("money", "fraction", "number")]


def chart_specs(outcome: Outcome) -> tuple[list[ChartSpec], bool]:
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
        elif members(value) is not None:
            for own, column in labels.columns(id)[:1]:
                bars += [(own, column.cells[symbol]) for symbol in labels.shown(id) if symbol in column.cells]
        elif isinstance(value, Figure):
            bars.append((id, value))
    line_groups, bar_groups = _by_axis(labels, lines), _by_axis(labels, bars)
    specs = [_lines(labels, group[:MOST_LINES]) for group in line_groups]
    specs += [_bars(labels, group[:MOST_BARS]) for group in bar_groups]
    cut = any(len(group) > MOST_LINES for group in line_groups) or any(len(group) > MOST_BARS for group in bar_groups)
    return specs, not cut
