"""Chooses fonts for a chart's text, and rewords whatever no installed font can draw."""

import logging
import re
from functools import cache

from matplotlib.font_manager import FontProperties, fontManager, get_font

from tieout.values.charts import Bar, ChartSpec, Line

# It ships with matplotlib, so every host has it.
_BASE = "DejaVu Sans"
# By name: some fonts claim every character and draw a box for each.
_CJK_NAMES = re.compile(
    "CJK|Source Han|Noto Sans (KR|SC|TC|JP)|Malgun|YaHei|PingFang|Apple ?(SD )?Gothic|Hiragino|Nanum|WenQuanYi"
    "|SimHei|Heiti|Yu Gothic|Meiryo|Arial Unicode|Droid Sans Fallback"
)
# Many CJK fonts have no bold face. The regular one serves, and is not worth a warning on the user's terminal.
logging.getLogger("matplotlib.font_manager").addFilter(lambda entry: "find font weight" not in str(entry.msg))


def legible(spec: ChartSpec) -> tuple[ChartSpec, list[str]]:
    """The spec in words that can be drawn, and the font families that draw them."""
    families, missing = _fonts(spec)
    return _reworded(spec, [*spec.lines, *spec.bars], missing), families


def can_draw(spec: ChartSpec) -> bool:
    return not _fonts(spec)[1]


def _fonts(spec: ChartSpec) -> tuple[list[str], set[str]]:
    """The families that it needs, and the characters that none has."""
    marks: list[Line | Bar] = [*spec.lines, *spec.bars]
    texts = [spec.title, spec.subtitle, spec.axis, spec.source, *(mark.label + mark.symbol for mark in marks)]
    families = [_BASE]
    missing = {each for each in "".join(texts) if not each.isspace()} - _characters(_BASE)
    for family in _cjk_families() if missing else ():
        if missing & _characters(family):
            families.append(family)
            missing -= _characters(family)
        if not missing:
            break
    return families, missing


def _cjk_families() -> list[str]:
    names = {font.name for font in fontManager.ttflist if _CJK_NAMES.search(font.name)}
    return sorted(names, key=lambda name: ("Serif" in name or "Mono" in name, name))


@cache
def _characters(family: str) -> frozenset[str]:
    try:
        return frozenset(map(chr, get_font(fontManager.findfont(FontProperties(family=[family]))).get_charmap()))
    except (OSError, RuntimeError):
        return frozenset()


def _reworded(spec: ChartSpec, marks: list[Line | Bar], missing: set[str]) -> ChartSpec:
    letters = {each for each in missing if each.isalnum()}

    def tidy(text: str) -> str:
        """Lost words leave an ellipsis; lost ornaments, such as emoji, leave nothing."""
        kept = "".join("…" if each in letters else each for each in text if each in letters or each not in missing)
        return " ".join(re.sub("…( ?…)+", "…", kept).split())

    symbols = [mark.symbol for mark in marks]
    # A symbol that several marks share, such as one company's years, cannot tell them apart.
    stand_ins = {
        mark.label: mark.symbol for mark in marks if letters & set(mark.label) and symbols.count(mark.symbol) == 1
    }

    def swapped(text: str) -> str:
        for label in sorted(stand_ins, key=len, reverse=True):
            text = text.replace(label, stand_ins[label])
        return text

    title = swapped(spec.title)
    if letters & set(title):
        # A title with words missing could say something else.
        names = list(dict.fromkeys(symbols))
        title = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
    subtitle = swapped(spec.subtitle)
    return spec.model_copy(
        update={
            "title": tidy(title),
            "subtitle": "" if letters & set(subtitle) else tidy(subtitle),
            "axis": tidy(swapped(spec.axis)),
            "source": tidy(spec.source),
            "lines": [line.model_copy(update={"label": tidy(swapped(line.label))}) for line in spec.lines],
            "bars": [bar.model_copy(update={"label": tidy(swapped(bar.label))}) for bar in spec.bars],
        }
    )
