"""tieout: investment answers in which every figure ties out.

>>> import tieout
>>> print(tieout.Desk(sample=True).ask("How did Nvidia do in 2022?").results[0].text)
-50.26%
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tieout.values.errors import InputError, NotPlannedError, PlanError, SourceError, StoreError, TieoutError

if TYPE_CHECKING:
    from tieout.desk import Desk
    from tieout.plans.plan import Plan
    from tieout.values.answers import Answer
    from tieout.values.budget import Budget
    from tieout.values.runs import Event

__all__ = [
    "Answer",
    "Budget",
    "Desk",
    "Event",
    "InputError",
    "NotPlannedError",
    "Plan",
    "PlanError",
    "SourceError",
    "StoreError",
    "TieoutError",
]

# Loaded on first use, so that `tieout --help` does not wait for NumPy and SQLAlchemy.
_LAZY = {
    "Answer": "values.answers",
    "Budget": "values.budget",
    "Desk": "desk",
    "Event": "values.runs",
    "Plan": "plans.plan",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tieout' has no attribute {name!r}")
    return getattr(import_module(f"tieout.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
