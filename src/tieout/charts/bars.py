"""Bar charts: columns for one instrument's periods, and rows for everything else."""

from tieout.charts.page import BACKING, GRID, INK, LABEL_SIZE, MARGIN, MUTED, PALETTE, WIDTH, Page
from tieout.charts.scales import round_ticks, tick_labels, value_label
from tieout.values.charts import ChartSpec

_LONGEST_NAME = 2.8
_ROOM = WIDTH - 2 * MARGIN


def draw_bars(page: Page, spec: ChartSpec) -> None:
    values = [bar.value for bar in spec.bars]
    printed = [value_label(value, spec) for value in values]
    colours = [PALETTE[1] if value < 0 else PALETTE[0] for value in values]
    words = [*printed, *(word for bar in spec.bars for word in bar.label.split())]
    fits = max(map(page.width, words)) + 0.06 < (_ROOM - 0.8) / len(values)
    periods = len(values) > 2 and len({bar.symbol for bar in spec.bars}) == 1
    if periods and fits:
        _columns(page, spec, values, printed, colours)
    else:
        _rows(page, spec, values, printed, colours)


def _columns(page: Page, spec: ChartSpec, values: list[float], printed: list[str], colours: list[str]) -> None:
    # A bar's length is its value, so the axis always holds zero; the rest is room for the labels.
    low, high = min(0, *values), max(0, *values)
    room = 0.08 * (high - low)
    ticks = round_ticks(low - room if low else 0, high + room if high else 0)
    labels = tick_labels(ticks, spec)
    left = max(map(page.width, labels)) + 0.1
    names = [page.wrapped(bar.label, (_ROOM - left) / len(values) - 0.05, LABEL_SIZE, 3) for bar in spec.bars]
    axes = page.plot(3.4, left, right=0, below=0.14 + 0.17 * max(map(len, names)), axis=spec.axis)
    places = range(len(values))
    drawn = axes.bar(places, values, width=0.62, color=colours)
    axes.bar_label(drawn, printed, padding=3, size=LABEL_SIZE, color=INK, bbox=BACKING)
    axes.set_xticks(places, ["\n".join(rows) for rows in names], color=INK)
    axes.set_yticks(ticks, labels)
    axes.set(xlim=(-0.5, len(values) - 0.5), ylim=(ticks[0], ticks[-1]))
    axes.grid(axis="y", color=GRID, linewidth=0.8, clip_on=False)
    axes.axhline(0, color=MUTED, linewidth=0.8, clip_on=False)


def _row_height(count: int) -> float:
    if count <= 6:
        return 0.46
    return 0.32 if count <= 15 else 0.22


def _rows(page: Page, spec: ChartSpec, values: list[float], printed: list[str], colours: list[str]) -> None:
    names = [page.shortened(bar.label, _LONGEST_NAME) for bar in spec.bars]
    left = max(map(page.width, names)) + 0.12
    axes = page.plot(_row_height(len(values)) * len(values), left, right=0, below=0.08, axis=spec.axis)
    places = range(len(values))
    drawn = axes.barh(places, values, height=0.66, color=colours)
    axes.bar_label(drawn, printed, padding=4, size=LABEL_SIZE, color=INK)
    axes.set_yticks(places, names, color=INK)
    # Every bar carries its value, which makes an axis of values redundant.
    axes.set_xticks([])
    low, high = min(0, *values), max(0, *values)
    label = max(map(page.width, printed)) + 0.12
    before = label if low < 0 else 0.01
    after = label if max(values) >= 0 else 0.01
    per_inch = (high - low or 1) / (_ROOM - left - before - after)
    axes.set(xlim=(low - before * per_inch, low + (_ROOM - left - before) * per_inch), ylim=(len(values) - 0.5, -0.5))
    axes.axvline(0, color=MUTED, linewidth=0.8)
