"""Runs the code, and turns the figure that it leaves into a PNG."""

import io
import logging
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from .lettering import Lettering
from .limits import Limits
from .look import DPI, STYLE, add_footer

_FILE = "<chart>"
_MARGIN = 0.3


class _UnfitError(Exception):
    """The code ran, but left nothing that can be shown."""


def render(code: str, tables: Mapping[str, str], footer: str, fonts: Sequence[str], limits: Limits) -> bytes | str:
    """The PNG, or what went wrong. `fonts` names the families to fall back on."""
    lettering = Lettering(fonts)
    # So that a layout which the code makes is measured in the fonts that will be used.
    lettering.missing(code + "".join(tables.values()))
    try:
        with _adapted(lettering) as saved, plt.style.context(["default", STYLE, {"font.family": lettering.families}]):
            data = {name: _frame(text) for name, text in tables.items()}
            with suppress(SystemExit):
                exec(
                    compile(code, _FILE, "exec"), {"__name__": "__main__", "data": data, "pd": pd, "np": np, "plt": plt}
                )
            return _picture(_figure(saved), footer, lettering, limits)
    except _UnfitError as error:
        return str(error)
    except MemoryError:
        return limits.too_hungry
    except BaseException as error:
        return _described(error, code)
    finally:
        plt.close("all")


@contextmanager
def _adapted(lettering: Lettering) -> Iterator[list[Figure]]:
    """Makes the habits of chart code harmless, and yields the figures that it tried to save."""
    saved: list[Figure] = []
    set_text = Text.set_text

    def set_tidy_text(text: Text, words: object) -> None:
        set_text(text, lettering.tidy("" if words is None else str(words).replace(r"\$", "$")))

    changes: list[tuple[type, str, Any]] = [
        (Figure, "savefig", lambda figure, *_, **__: saved.append(figure)),
        (Text, "set_text", set_tidy_text),
        # "$5 to $10" is text. Only matplotlib's own tick labels, such as a log scale's, are formulas.
        (Text, "get_parse_math", lambda text: r"\mathdefault" in text.get_text()),
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in changes]
    for change in changes:
        setattr(*change)
    # A font that the code names and this machine lacks is logged once for each label.
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield saved
    finally:
        logging.disable(logging.NOTSET)
        for original in originals:
            setattr(*original)


def _frame(text: str) -> pd.DataFrame:
    if not text.strip():
        return pd.DataFrame()
    # NA is a ticker, and 005930 is not a number.
    frame = pd.read_csv(io.StringIO(text), keep_default_na=False, na_values=["", "nan", "NaN"], dtype={"symbol": str})
    if "date" in frame:
        with suppress(ValueError):
            frame["date"] = pd.to_datetime(frame["date"], format="ISO8601")
    return frame


def _figure(saved: list[Figure]) -> Figure:
    figures = [plt.figure(number) for number in plt.get_fignums()] or saved[-1:]
    if not figures:
        raise _UnfitError("The code left no figure open. Draw one with plt, and do not close it.")
    # `plt.figure()` before `frame.plot()` leaves an empty one behind.
    drawn = [each for each in figures if any(axes.has_data() or axes.texts or axes.tables for axes in each.axes)]
    if not drawn:
        raise _UnfitError("The figure is empty: the code drew nothing on it.")
    if len(drawn) > 1:
        raise _UnfitError(f"The code left {len(drawn)} figures open. Draw one, with subplots if need be.")
    return drawn[0]


def _picture(figure: Figure, footer: str, lettering: Lettering, limits: Limits) -> bytes:
    figure.set_dpi(DPI)
    if max(figure.get_size_inches()) * DPI > limits.pixels:
        raise _UnfitError(limits.too_large)
    canvas = FigureCanvasAgg(figure)
    # Tick labels have no text until they are asked for.
    for axes in figure.axes:
        axes.get_xticklabels(which="both")
        axes.get_yticklabels(which="both")
    texts = figure.findobj(Text)
    texts += [cell.get_text() for axes in figure.axes for table in axes.tables for cell in table.get_celld().values()]
    if missing := lettering.missing("".join(text.get_text() for text in texts if text.get_visible())):
        raise _UnfitError(
            f"No installed font can draw {''.join(missing[:20])}. Write the labels in English, or use ticker symbols."
        )
    # Whichever font the code asked for, these are the ones known to have its characters.
    plt.rcParams["font.family"] = lettering.families
    for text in texts:
        text.set_fontfamily(lettering.families)
    if figure.get_layout_engine():
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
    box = figure.get_tightbbox()
    if footer.strip():
        box = add_footer(figure, footer, box, lettering)
    box = box.padded(_MARGIN)
    if not max(box.size) * DPI <= limits.pixels:
        raise _UnfitError(limits.too_large)
    png = io.BytesIO()
    canvas.print_figure(png, format="png", dpi=DPI, bbox_inches=box)
    return png.getvalue()


def _described(error: BaseException, code: str) -> str:
    words = str(error)
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == _FILE]
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        words, lines = error.msg, [error.lineno or 1]
    described = f"{type(error).__name__}: {words[:300]}".removesuffix(": ")
    if lines:
        source = "".join(code.split("\n")[lines[-1] - 1 : lines[-1]]).strip()
        described += f" (line {lines[-1]}: {source[:120]})"
    if isinstance(error, OSError):
        described += " The code cannot use files, the network or other programs: its tables are in `data`."
    return described
