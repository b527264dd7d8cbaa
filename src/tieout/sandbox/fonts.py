"""The fonts that the sandbox gets, listed by the host so that no drawing has to search for them."""

import copy
import os
import re
from dataclasses import dataclass
from pathlib import Path

# The same as in `tieout.charts.fonts`. By name: some fonts claim every character and draw a box for each.
CJK_NAMES = re.compile(
    "CJK|Source Han|Noto Sans (KR|SC|TC|JP)|Malgun|YaHei|PingFang|Apple ?(SD )?Gothic|Hiragino|Nanum|WenQuanYi"
    "|SimHei|Heiti|Yu Gothic|Meiryo|Arial Unicode|Droid Sans Fallback"
)


@dataclass(frozen=True, slots=True)
class Fonts:
    families: list[str]
    """For Korean and Chinese, best first."""
    files: set[Path]


def list_fonts(folder: Path) -> Fonts:
    """Writes there, as matplotlib's cache, the list of its own fonts and the installed CJK ones."""
    from matplotlib import font_manager, get_data_path

    manager = copy.copy(font_manager.fontManager)
    spare = [font for font in manager.ttflist if CJK_NAMES.search(font.name) and os.access(font.fname, os.R_OK)]
    manager.ttflist = [font for font in manager.ttflist if font.fname.startswith(get_data_path())] + spare
    manager.afmlist = []
    version = vars(font_manager.FontManager)["__version__"]
    font_manager.json_dump(manager, folder / f"fontlist-v{version}.json")
    families = sorted({font.name for font in spare}, key=lambda name: ("Serif" in name or "Mono" in name, name))
    return Fonts(families, {Path(font.fname) for font in spare})
