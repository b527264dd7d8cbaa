"""The frame that every chart shares: its colours, heading and footer. Lengths are in inches."""

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from tieout.charts.words import Words
from tieout.values.charts import ChartSpec

# From the colour-blind-safe schemes of Okabe and Ito and of Paul Tol; the paler ones are darkened to serve as text.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#882255", "#C48A00", "#332288", "#3D9BCF", "#CC79A7", "#7F7F2A", "#555555")
INK, MUTED, GRID = "#1F2933", "#616E7C", "#E4E7EB"
# Keeps a grid line from striking through a label.
BACKING = {"facecolor": "white", "linewidth": 0, "pad": 1}

WIDTH, MARGIN, DPI = 9.0, 0.4, 160
LABEL_SIZE = 9.5
_LEADING = 1.35


class Page:
    """A figure whose height follows from its text and its plot."""

    def __init__(self, spec: ChartSpec) -> None:
        self.figure = Figure(figsize=(WIDTH, 5), dpi=DPI, facecolor="white")
        self._renderer = FigureCanvasAgg(self.figure).get_renderer()  # type: ignore[no-untyped-call]
        self._spec = spec

    def width(self, text: str, size: float = LABEL_SIZE, weight: str = "normal") -> float:
        font = FontProperties(size=size, weight=weight)
        return float(self._renderer.get_text_width_height_descent(text, font, ismath=False)[0]) / DPI

    def shortened(self, text: str, room: float, size: float = LABEL_SIZE, weight: str = "normal") -> str:
        if self.width(text, size, weight) <= room:
            return text
        return text[: self._fitting(text, room - self.width("…", size, weight), size, weight)].rstrip() + "…"

    def wrapped(self, text: str, room: float, size: float, most: int, weight: str = "normal") -> list[str]:
        """At most `most` rows. Text with no spaces, as Chinese is written, breaks anywhere."""
        rows: list[str] = []
        while len(rows) < most - 1 and (end := self._fitting(text, room, size, weight)) < len(text):
            space = text.rfind(" ", 0, end + 1)
            end = space if space > 0 else end
            rows.append(text[:end])
            text = text[end:].lstrip()
        return [*rows, self.shortened(text, room, size, weight)] if text else rows

    def plot(self, height: float, left: float, right: float, below: float, axis: str) -> Axes:
        """Write the heading and footer, and return the plot between them, with that much room around it for labels."""
        spec, room = self._spec, WIDTH - 2 * MARGIN
        words = Words(spec)
        as_of = words.of("as_of", words.day(spec.as_of))
        source = self.wrapped(words.of("source", spec.source), room - self.width(as_of, 8.5) - 0.4, 8.5, 3)
        heading = [
            (self.wrapped(spec.title, room, 15, 3, "bold"), 15, "bold", INK, 0.03),
            (self.wrapped(spec.subtitle, room, 10.5, 3), 10.5, "normal", MUTED, 0.16),
            (self.wrapped(axis, room, 9, 1), 9, "normal", MUTED, 0.16),
        ]
        footer = 0.16 + _depth(source, 8.5)
        bottom = footer + 0.14 + below
        total = 0.26 + sum(_depth(rows, size) + gap for rows, size, _, _, gap in heading) + height + bottom
        self.figure.set_size_inches(WIDTH, total)

        top = total - 0.26
        for rows, size, weight, colour, gap in heading:
            self._write(rows, MARGIN, top, size, colour, weight)
            top -= _depth(rows, size) + gap
        self._write(source, MARGIN, footer, 8.5, MUTED)
        self._write([as_of], WIDTH - MARGIN - self.width(as_of, 8.5), footer, 8.5, MUTED)

        box = ((MARGIN + left) / WIDTH, bottom / total, (room - left - right) / WIDTH, height / total)
        axes = self.figure.add_axes(box)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, pad=6, labelsize=LABEL_SIZE, colors=MUTED)
        axes.set_axisbelow(True)
        return axes

    def _fitting(self, text: str, room: float, size: float, weight: str) -> int:
        """How many characters fit, and at least one."""
        low, high = 1, min(len(text), 400)
        if high and self.width(text[:high], size, weight) <= room:
            return high
        while low < high:
            middle = (low + high + 1) // 2
            if self.width(text[:middle], size, weight) <= room:
                low = middle
            else:
                high = middle - 1
        return low

    def _write(self, rows: list[str], x: float, top: float, size: float, colour: str, weight: str = "normal") -> None:
        inches = self.figure.dpi_scale_trans
        for index, row in enumerate(rows):
            baseline = top - (1 + index * _LEADING) * size / 72
            self.figure.text(x, baseline, row, transform=inches, size=size, color=colour, weight=weight)


def _depth(rows: list[str], size: float) -> float:
    return len(rows) * size * _LEADING / 72
