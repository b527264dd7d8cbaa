"""What one answer may spend on models, and a day's ingest on searches."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from tieout.values.errors import InputError

DAILY_CREDITS = 30
"""Of Tavily, for `ingest`. A month of them is within its free plan."""


@dataclass(frozen=True, slots=True)
class Budget:
    calls: int = 10
    tokens: int = 200_000
    """Sent and received, over all calls."""
    usd: float = 0.5
    seconds: float = 600

    def __post_init__(self) -> None:
        for field in fields(self):
            limit = getattr(self, field.name)
            if not isinstance(limit, int | float) or not math.isfinite(limit) or limit < 0:
                raise InputError(f"The budget's {field.name} must be a number from 0 up, not {limit!r}.")

    @classmethod
    def from_settings(cls, environ: Mapping[str, str]) -> Self:
        limits: dict[str, Any] = {}
        for field in fields(cls):
            name, is_whole = setting(field.name), field.type is int
            if text := environ.get(name, "").strip():
                try:
                    limits[field.name] = int(text) if is_whole else float(text)
                except ValueError:
                    wanted = "a whole number" if is_whole else "a number"
                    raise InputError(f"{name} must be {wanted} such as {field.default}, not {text!r}.") from None
        return cls(**limits)


def setting(limit: str) -> str:
    return f"TIEOUT_BUDGET_{limit.upper()}"
