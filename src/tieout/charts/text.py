"""A chart spec as a small preview in characters, for a terminal."""

import unicodedata
from datetime import date
from itertools import groupby, pairwise

from tieout.charts.scales import Stretch, drawable, round_ticks, stretches, tick_labels, value_label
from tieout.values.charts import ChartSpec

Run = tuple[str, int | None]
"""Text, and the index of the line whose colour it takes."""
Row = list[Run]

_NARROWEST = 24
# A braille character is two dots wide and four high; these are the bits of its dots.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_EIGHTHS = " ▏▎▍▌▋▊▉"


def sketch(spec: ChartSpec, width: int, height: int = 10) -> list[Row]:
    """Rows no wider than `width` cells (at least 24), without the title. Raises NoDataError if there are no values.

    Lines take `height` rows, then the dates and a legend. Bars take a row each, up to twice `height`; those above
    zero have index 0, and those below have 1.
    """
    spec, width, height = drawable(spec), max(width, _NARROWEST), max(height, 2)
    return _bars(spec, width, 2 * height) if spec.kind == "bars" else _lines(spec, width, height)


def _lines(spec: ChartSpec, width: int, height: int) -> list[Row]:
    runs = [stretches(line) for line in spec.lines]
    days = [day for line in runs for run in line for day, _ in run]
    values = [value for line in runs for run in line for _, value in run]
    low, high = (min(*values, -0.01), 0.0) if spec.kind == "drawdown" else (min(values), max(values))
    # Fine ticks waste little height; only the outer two are printed.
    ticks = round_ticks(low, high, 2 * height)
    bottom, top = tick_labels([ticks[0], ticks[-1]], spec)
    margin = max(len(bottom), len(top))
    columns = max(width - margin - 2, 1)
    first, last = min(days), max(days)
    canvas = _Canvas(columns, height, (first.toordinal(), last.toordinal()), (ticks[0], ticks[-1]))
    # The first line is the one asked about, so it is drawn last and stays on top.
    for index, line in reversed(list(enumerate(runs))):
        for run in line:
            canvas.trace(run, index)

    rows: list[Row] = []
    for number in range(height):
        label = {0: top, height - 1: bottom}.get(number, "")
        rows.append([(f"{label:>{margin}} {'┤' if label else '│'}", None), *canvas.row(number)])
    indent = min(margin + 2, width - 21)
    if first < last:
        dates = str(first) + str(last).rjust(width - indent - len(str(first)))
    else:
        dates = str(first).center(width - indent).rstrip()
    rows.append([(" " * indent + dates, None)])
    return rows + _legend(spec, [line[-1][-1][1] for line in runs], indent, width)


class _Canvas:
    """A grid of braille cells. A cell takes one colour: that of the last line drawn through it."""

    def __init__(self, columns: int, rows: int, days: tuple[int, int], values: tuple[float, float]) -> None:
        self._columns, self._rows, self._days, self._values = columns, rows, days, values
        self._cells: dict[tuple[int, int], tuple[int, int]] = {}

    def _dot(self, day: date, value: float) -> tuple[int, int]:
        (first, last), (low, high) = self._days, self._values
        across = (day.toordinal() - first) / (last - first) if first < last else 0.5
        down = (high - value) / (high - low)
        return round(across * (2 * self._columns - 1)), round(down * (4 * self._rows - 1))

    def trace(self, run: Stretch, index: int) -> None:
        points = [self._dot(day, value) for day, value in run]
        for (x0, y0), (x1, y1) in pairwise([points[0], *points]):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(1, steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                dots, _ = self._cells.get((x // 2, y // 4), (0, index))
                self._cells[x // 2, y // 4] = (dots | _DOTS[y % 4][x % 2], index)

    def row(self, number: int) -> Row:
        cells = [self._cells.get((column, number), (0, None)) for column in range(self._columns)]
        return [
            ("".join(chr(0x2800 + dots) if dots else " " for dots, _ in group), index)
            for index, group in groupby(cells, key=lambda cell: cell[1])
        ]


def _legend(spec: ChartSpec, ends: list[float], indent: int, width: int) -> list[Row]:
    rows: list[Row] = []
    used = width
    for index, (line, end) in enumerate(zip(spec.lines, ends, strict=True)):
        value = value_label(end, spec)
        text = f" {_shortened(line.label, width - indent - len(value) - 3)} {value}"
        if used + 4 + _cells(text) > width:
            rows.append([(" " * indent, None)])
            used = indent
        else:
            rows[-1].append(("   ", None))
            used += 3
        rows[-1] += [("●", index), (text, None)]
        used += 1 + _cells(text)
    return rows


def _bars(spec: ChartSpec, width: int, most: int) -> list[Row]:
    bars = spec.bars if len(spec.bars) <= most else spec.bars[: most - 1]
    names = [_shortened(bar.label, width // 3) for bar in bars]
    printed = [value_label(bar.value, spec) for bar in bars]
    name_width, value_width = max(map(_cells, names)), max(map(len, printed))
    room = max(width - name_width - value_width - 4, 1)
    low, high = min(0, *(bar.value for bar in bars)), max(0, *(bar.value for bar in bars))
    # One cell is kept back for rounding the side below zero.
    scale = (room - 1) / (high - low or 1)
    below = round(-low * scale)
    rows: list[Row] = []
    for bar, name, value in zip(bars, names, printed, strict=True):
        start = f"{name}{' ' * (name_width - _cells(name))}  {value:>{value_width}} "
        if bar.value < 0:
            length = round(-bar.value * scale)
            rows.append([(start + " " * (below - length), None), ("█" * length, 1), ("│", None)])
        else:
            whole, eighths = divmod(round(bar.value * scale * 8), 8)
            rows.append([(start + " " * below + "│", None), (("█" * whole + _EIGHTHS[eighths]).rstrip(), 0)])
    if len(bars) < len(spec.bars):
        rows.append([(f"… and {len(spec.bars) - len(bars)} more", None)])
    return rows


def _cells(text: str) -> int:
    """Korean and Chinese characters are two cells wide."""
    spacing = [each for each in text if not unicodedata.combining(each)]
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)


def _shortened(text: str, room: int) -> str:
    # A control character in a name would be obeyed by the terminal.
    text = "".join(each for each in " ".join(text.split()) if each.isprintable())
    if _cells(text) <= room:
        return text
    text = text[:room]
    while text and _cells(text) >= room:
        text = text[:-1]
    return text.rstrip() + "…"
