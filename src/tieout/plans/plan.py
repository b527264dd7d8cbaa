"""The one plan type: a DAG of tool calls that can be shown, edited, checked and run without a model."""

import keyword
from collections.abc import Iterator, Sized
from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import BaseModel, Field, StrictInt, StrictStr, field_validator, model_validator

from tieout.market.symbols import normalise
from tieout.values.errors import PlanError
from tieout.values.periods import Period
from tieout.values.units import Unit

MAX_CALLS = 1000


def check_count(calls: Sized) -> None:
    if len(calls) > MAX_CALLS:
        raise PlanError(f"A plan has at most {MAX_CALLS:,} calls.")


class Ref(BaseModel, frozen=True, extra="forbid"):
    """The value of another call."""

    ref: str


class Symbols(BaseModel, frozen=True, extra="forbid"):
    symbols: tuple[str, ...] = Field(min_length=1, max_length=50_000)

    @field_validator("symbols")
    @classmethod
    def _in_yahoos_spelling(cls, symbols: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(normalise, symbols))


class Quantity(BaseModel, frozen=True, extra="forbid"):
    """A constant. It comes from the question, never from a model's memory."""

    value: Decimal = Field(allow_inf_nan=False, gt=-(10**18), lt=10**18)
    unit: Literal["money", "fraction", "number", "shares"] = "number"
    currency: str | None = Field(default=None, pattern="^[A-Z]{3}$")

    @model_validator(mode="after")
    def _money_has_a_currency(self) -> Self:
        if (self.unit == "money") != (self.currency is not None):
            raise ValueError("money, and only money, has a currency")
        return self

    @property
    def measures(self) -> Unit:
        return Unit("number", counts="shares") if self.unit == "shares" else Unit(self.unit, self.currency)


Argument = Ref | Symbols | Quantity | Period | StrictStr | StrictInt | list[Ref | Quantity]


class Call(BaseModel, frozen=True, extra="forbid"):
    id: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,39}$")
    tool: str
    args: dict[str, Argument] = {}
    label: str = Field(default="", max_length=300)
    """What the value is called in an answer. A field's call needs none."""

    @field_validator("args")
    @classmethod
    def _in_yahoos_spelling(cls, args: dict[str, Argument]) -> dict[str, Argument]:
        return args | {name: normalise(arg) for name in ("of", "against") if isinstance(arg := args.get(name), str)}

    @model_validator(mode="after")
    def _printable(self) -> Self:
        if keyword.iskeyword(self.id):  # the text dialect could not read it back
            raise ValueError(f"{self.id!r} is a reserved word, and cannot be an id")
        return self

    def uses(self) -> Iterator[str]:
        for argument in self.args.values():
            for each in argument if isinstance(argument, list) else [argument]:
                if isinstance(each, Ref):
                    yield each.ref


class Plan(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1] = 1
    as_of: date | None = None
    calls: list[Call] = Field(max_length=MAX_CALLS)
    results: list[str]
    """The calls whose values were asked for."""
    chart: list[str] = []
    """The calls whose values are drawn."""

    def charted(self) -> Self:
        """With its results drawn, unless it marks something else."""
        return self.model_copy(update={"chart": self.chart or self.results})
