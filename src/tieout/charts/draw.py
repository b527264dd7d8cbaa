"""A chart spec as a PNG picture."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tieout.charts.scales import drawable
from tieout.values.charts import ChartSpec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# matplotlib's settings and font caches belong to the whole process.
_LOCK = threading.Lock()


def draw(spec: ChartSpec) -> bytes:
    """Threads may call this. Raises NoDataError if the spec has no values."""
    picture = io.BytesIO()
    with figure(spec) as drawn:
        drawn.savefig(picture, format="png", metadata={"Software": "tieout"}, pil_kwargs={"compress_level": 3})
    return picture.getvalue()


@contextmanager
def figure(spec: ChartSpec) -> Iterator["Figure"]:
    """The chart as a matplotlib figure, which is valid inside the block."""
    spec = drawable(spec)
    with _LOCK:
        # Imported late: matplotlib takes most of a second, and most questions need no picture.
        from matplotlib import style

        from tieout.charts.bars import draw_bars
        from tieout.charts.fonts import legible
        from tieout.charts.lines import draw_lines
        from tieout.charts.page import Page

        spec, families = legible(spec)
        # The user's own style is set aside, and "$5 to $10" is text, not a formula.
        with style.context(["default", {"font.family": families, "text.parse_math": False}]):
            page = Page(spec)
            if spec.kind == "bars":
                draw_bars(page, spec)
            else:
                draw_lines(page, spec)
            yield page.figure
