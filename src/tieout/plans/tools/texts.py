"""Testing a text or a date, such as a fund's manager or launch, against what a plan gives."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

from tieout.market.stats import COMPARE
from tieout.market.symbols import normalise
from tieout.values.errors import PlanError, UnitError
from tieout.values.figures import Figure
from tieout.values.units import Unit

_LEGAL_FORM = re.compile("(管理)?(股份)?有限(责任)?公司$")


def check_text_test(unit: Unit, comparison: str, text: str) -> None:
    if unit.kind not in ("text", "date"):
        raise UnitError(f"the column is {unit}, and cannot be compared with the text {text[:40]!r}")
    if comparison == "beyond" or (unit.kind == "text" and comparison not in ("=", "!=")):
        raise PlanError(f"a {unit} cannot be compared by {comparison}")
    if unit.kind == "date":
        try:
            date.fromisoformat(text)
        except ValueError:
            raise PlanError(f"{text[:40]!r} is not a date such as 2025-07-18") from None


def _plain(text: str) -> str:
    return _LEGAL_FORM.sub("", normalise(unicodedata.normalize("NFKC", text)))


@lru_cache(maxsize=4096)
def _meanings(text: str) -> frozenset[str]:
    """A cell can list several managers or holdings; a type has a broad part, and a symbol a code."""
    broad = re.findall(r"^(?:\d{6}(?=\.)|[^\x00-\x7f]+(?=-))", text)
    return frozenset(map(_plain, (text, *re.split("[,，、;；|]", text), *broad)))


def passes_text_test(cell: Figure, comparison: str, text: str) -> bool:
    if isinstance(cell.value, date):
        return bool(COMPARE[comparison](cell.value, date.fromisoformat(text)))
    return (_plain(text) in _meanings(str(cell.value))) == (comparison == "=")
