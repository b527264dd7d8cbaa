"""The look of tieout's own charts, as defaults that the code may change, and the footer."""

import re
from bisect import bisect_left
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from .lettering import Lettering

# The same as in `tieout.charts.page`, which cannot be imported here.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#882255", "#C48A00", "#332288", "#3D9BCF", "#CC79A7", "#7F7F2A", "#555555")
INK, MUTED, GRID = "#1F2933", "#616E7C", "#E4E7EB"
WIDTH, DPI = 9.0, 160

STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH, 5),
    "figure.titlesize": 15,
    "figure.titleweight": "bold",
    "font.size": 9.5,
    "text.color": INK,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "axes.titlelocation": "left",
    "axes.titlesize": 13,
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "date.converter": "concise",
    "grid.color": GRID,
    "xtick.color": GRID,
    "ytick.color": GRID,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "legend.frameon": False,
}

_FOOTER_SIZE, _FOOTER_ROWS, _FOOTER_WIDTH = 8.5, 6, 4.0


class _Plain(Text):
    def get_parse_math(self) -> bool:
        return False


def add_footer(figure: Figure, footer: str, box: Bbox, lettering: Lettering) -> Bbox:
    """Writes it under `box`, which is in inches, and returns the box that holds both."""
    footer = lettering.tidy(footer[:2000])
    # The code's author cannot mend the footer, so words that no font has leave an ellipsis.
    footer = re.sub("…( ?…)+", "…", footer.translate(dict.fromkeys(map(ord, lettering.missing(footer)), "…")))
    font = FontProperties(family=lettering.families, size=_FOOTER_SIZE)
    renderer = RendererAgg(1, 1, DPI)  # type: ignore[no-untyped-call]

    def fits(row: str) -> bool:
        width = renderer.get_text_width_height_descent(row, font, ismath=False)[0]  # type: ignore[no-untyped-call]
        return bool(width / DPI <= max(box.width, _FOOTER_WIDTH))

    rows: list[str] = []
    for line in footer.splitlines():
        while line and len(rows) <= _FOOTER_ROWS:
            end = max(1, bisect_left(range(1, len(line) + 1), True, key=lambda size: not fits(line[:size])))
            # Text with no spaces, as Chinese is written, breaks anywhere.
            if end < len(line) and (space := line.rfind(" ", 0, end + 1)) > 0:
                end = space
            rows.append(line[:end])
            line = line[end:].lstrip()
    words = "\n".join(rows[:_FOOTER_ROWS]) + ("…" if len(rows) > _FOOTER_ROWS else "")
    # As fractions of the figure, which follow it when the picture is cropped.
    x, y = box.x0 / figure.get_figwidth(), (box.y0 - 0.16) / figure.get_figheight()
    text = _Plain(x, y, words, color=MUTED, fontproperties=font, verticalalignment="top")
    text.set(transform=figure.transFigure, clip_on=False, linespacing=1.35)
    figure.add_artist(text)
    return Bbox.union([box, text.get_window_extent(renderer).transformed(figure.dpi_scale_trans.inverted())])
