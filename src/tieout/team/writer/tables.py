"""The table that follows an answer's first sentence when there are several figures."""

from collections.abc import Sequence

from tieout.market.directory import title
from tieout.team.labels import MOST_ROWS, Labels, sentence_case
from tieout.team.writer.markdown import table
from tieout.values.figures import Column, Figure, Series
from tieout.values.formats import show, show_day


def _pruned(names: Sequence[str], values: Sequence[str], rows: list[list[str]], always: int) -> str:
    """Each row holds its `names` and then its `values`. A name that is the same in every row is left out."""
    kept = [index for index in range(len(names)) if len({row[index] for row in rows}) > 1] or [always]
    cells = ([*(row[index] for index in kept), *row[len(names) :]] for row in rows)
    return table([*(names[index] for index in kept), *values], cells, len(kept))


def figures_table(labels: Labels, found: list[tuple[str, Figure]]) -> str:
    directory = labels.outcome.view.directory
    rows = [
        [
            title(directory[figure.subject]) if figure.subject and not labels.calls[id].label else "",
            sentence_case(labels.what(id)),
            sentence_case(labels.when(id, figure).removeprefix("in ").removeprefix("on ")),
            show(figure.value, figure.unit),
            id,
        ]
        for id, figure in found
    ]
    names = {row[1] for row in rows}
    return _pruned(("Instrument", "Figure", "Period"), (rows[0][1] if len(names) == 1 else "Value", "Id"), rows, 1)


def columns_table(labels: Labels, symbols: list[str], columns: list[tuple[str, Column]], total: int) -> str:
    if not symbols or not columns:
        return ""

    def cell(column: Column, symbol: str) -> str:
        figure = column.cells.get(symbol)
        return show(figure.value, figure.unit) if figure else "no data"

    directory = labels.outcome.view.directory
    headings = ["Instrument", *(f"{sentence_case(labels.what(own))} ({own})" for own, _ in columns)]
    rows = ([title(directory[each]), *(cell(column, each) for _, column in columns)] for each in symbols[:MOST_ROWS])
    more = f"\n\nThese are the first {MOST_ROWS} of {total:,}; the answer's JSON lists them all."
    return table(headings, rows) + (more if total > MOST_ROWS else "")


def histories_table(labels: Labels, found: list[tuple[str, Series]]) -> str:
    rows = [
        [
            title(labels.outcome.view.directory[series.subject]),
            "Drawdown" if labels.calls[id].tool == "max_drawdown" else sentence_case(labels.what(id)),
            *(show_day(day) for day in series.days[[0, -1]].tolist()),
            *(show(float(each), series.unit) for each in (series.values[-1], series.values.min(), series.values.max())),
            id,
        ]
        for id, series in found
    ]
    return _pruned(("Instrument", "Figure", "From", "To"), ("Last", "Lowest", "Highest", "Id"), rows, 0)
