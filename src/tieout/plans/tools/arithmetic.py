"""Arithmetic with units. Sums are done in Decimal, so money is exact to the inputs."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import reduce

from tieout.market.fields.returns import DAYS_A_YEAR
from tieout.market.view import View
from tieout.plans.tools.base import Args, Param, Tool, Type, returns
from tieout.values.errors import NoDataError, UnitError
from tieout.values.figures import Figure
from tieout.values.formats import exact, show
from tieout.values.units import DATE, FRACTION, NUMBER, POINTS, SHARES, Unit


def decimal(figure: Figure) -> Decimal:
    return figure.value if isinstance(figure.value, Decimal) else Decimal(repr(figure.number))


def same_unit(a: Unit, b: Unit) -> Unit:
    """The unit of two values that are added or compared."""
    if a.kind != b.kind or (a.kind == "number" and a.counts and b.counts and a.counts != b.counts):
        raise UnitError(f"{a} and {b} are different units")
    if a.currency and b.currency and a.currency != b.currency:
        raise UnitError(f"{a} and {b} cannot meet without a dated rate; convert one first")
    if a.kind == "fraction":  # a rate plus points is a rate
        return a if a == b else FRACTION
    return a if a.currency or a.counts else b


def _common(*units: Unit) -> Unit:
    return reduce(same_unit, units)


def _difference(a: Unit, b: Unit) -> Unit:
    return POINTS if (unit := same_unit(a, b)).kind == "fraction" else unit


def _product(a: Unit, b: Unit) -> Unit:
    if a.kind == b.kind == "money":
        raise UnitError("money cannot be multiplied by money")
    return max(a, b, key=_precedence)


def _precedence(unit: Unit) -> int:
    """Which unit a product keeps: money before a count, a count before a fraction, and a bare number last."""
    if unit.kind == "number":
        return 2 if unit.counts else 0
    return 3 if unit.kind == "money" else 1


def _quotient(a: Unit, b: Unit) -> Unit:
    if b.kind == "money" or (b.counts and a.kind != "money"):
        same_unit(a, b)
        return NUMBER
    return NUMBER if a.kind == b.kind == "fraction" else a


def _divide(a: Decimal, b: Decimal) -> Decimal:
    if not b:
        raise NoDataError("That would divide by zero.")
    return a / b


def _relative(a: Decimal, b: Decimal) -> Decimal:
    if b <= 0:
        raise NoDataError("A percentage of a base that is not above zero is not meaningful.")
    return a / b


def written(figure: Figure) -> str:
    return exact(figure.number) if figure.unit == NUMBER else show(figure.value, figure.unit)


def _tool(
    name: str,
    meaning: str,
    params: Sequence[str],
    unit: Callable[..., Unit],
    compute: Callable[..., Decimal],
    formula: Callable[..., str],
) -> Tool:
    """`params` names the operands; the one name "values" stands for a list of them."""

    def operands(args: Args) -> list[Figure]:
        return list(args["values"]) if params == ["values"] else [args[name] for name in params]

    def run(args: Args, view: View) -> Figure:
        figures = operands(args)
        days = [figure.day for figure in figures if figure.day]
        of = unit(*(figure.unit for figure in figures))
        return Figure(compute(*map(decimal, figures)), of, formula(*map(written, figures)), max(days, default=None))

    return Tool(
        name,
        meaning,
        {param: Param("numbers" if param == "values" else "number") for param in params},
        lambda args, directory: Type("scalar", unit(*(each.unit for each in operands(args)))),
        run,
    )


def _rated(amount: Unit, rate: Unit) -> Unit:
    if rate.kind != "fraction":
        raise UnitError(f"the rate is {rate}, not a fraction")
    return amount


def _as(result: Unit) -> Callable[[Unit, Unit], Unit]:
    def unit(a: Unit, b: Unit) -> Unit:
        same_unit(a, b)
        return result

    return unit


def _annualise(args: Args, view: View) -> Figure:
    whole, first, last = args["value"], args["first"].value, args["last"].value
    if first >= last or whole.number <= -1:
        raise NoDataError("That period has no return to annualise.")
    days = (last - first).days
    formula = f"(1 + {written(whole)}) ^ ({DAYS_A_YEAR} ÷ {days:,} days) − 1"
    return Figure((1 + whole.number) ** (DAYS_A_YEAR / days) - 1, _rated(FRACTION, whole.unit), formula, last)


def _compounded(amount: Unit, rate: Unit, periods: Unit) -> Unit:
    if periods.kind != "number":
        raise UnitError(f"the periods are {periods}, not a number")
    return _rated(amount, rate)


def _compound(amount: Decimal, rate: Decimal, periods: Decimal) -> Decimal:
    if rate <= -1:
        raise NoDataError("A loss of everything or more cannot be compounded.")
    return amount * (1 + rate) ** periods


def _day_of(which: str) -> Callable[[Args, View], Figure]:
    def run(args: Args, view: View) -> Figure:
        figure = args["value"]
        if (day := getattr(figure, which)) is None:
            raise NoDataError("That figure has no date.")
        return Figure(day, DATE, figure.formula, day, subject=figure.subject)

    return run


TOOLS = [
    _tool("add", "The sum.", ["values"], _common, lambda *x: sum(x, Decimal()), lambda *texts: " + ".join(texts)),
    _tool(
        "average",
        "The mean.",
        ["values"],
        _common,
        lambda *x: sum(x, Decimal()) / len(x),
        lambda *texts: f"({' + '.join(texts)}) ÷ {len(texts)}",
    ),
    _tool(
        "multiply",
        "The product.",
        ["values"],
        lambda *units: reduce(_product, units),
        lambda *x: math.prod(x, start=Decimal(1)),
        lambda *texts: " × ".join(texts),
    ),
    _tool("subtract", "a − b.", ["a", "b"], _difference, lambda a, b: a - b, "{} − {}".format),
    _tool("divide", "a ÷ b.", ["a", "b"], _quotient, _divide, "{} ÷ {}".format),
    _tool("share", "a ÷ b, as a fraction.", ["a", "b"], _as(FRACTION), _relative, "{} ÷ {}".format),
    _tool(
        "percent_change",
        "a ÷ b − 1.",
        ["a", "b"],
        _as(FRACTION),
        lambda a, b: _relative(a, b) - 1,
        "{} ÷ {} − 1".format,
    ),
    _tool("grow", "amount × (1 + rate).", ["amount", "rate"], _rated, lambda a, r: a * (1 + r), "{} × (1 + {})".format),
    _tool(
        "deduct", "amount × (1 − rate).", ["amount", "rate"], _rated, lambda a, r: a * (1 - r), "{} × (1 − {})".format
    ),
    _tool(
        "discount",
        "amount ÷ (1 + rate).",
        ["amount", "rate"],
        _rated,
        lambda a, r: _divide(a, 1 + r),
        "{} ÷ (1 + {})".format,
    ),
    _tool(
        "compound",
        "amount × (1 + rate) ^ periods. Negative periods discount.",
        ["amount", "rate", "periods"],
        _compounded,
        _compound,
        "{} × (1 + {}) ^ {}".format,
    ),
    _tool(
        "as_rate",
        "A difference of two rates that is itself a rate, such as a real yield: in %, and not in points.",
        ["value"],
        lambda unit: _rated(FRACTION, unit),
        lambda a: a,
        "{}, as a rate".format,
    ),
    _tool(
        "times_100",
        "A fraction × 100, as a bare number.",
        ["value"],
        lambda unit: _rated(NUMBER, unit),
        lambda a: a * 100,
        "{} × 100".format,
    ),
    _tool("shares_for", "The shares that an amount buys.", ["amount", "price"], _as(SHARES), _divide, "{} ÷ {}".format),
    _tool(
        "at_least_zero",
        "The value, or zero if it is negative.",
        ["value"],
        _common,
        lambda a: max(a, Decimal()),
        "{}, or zero if less".format,
    ),
    _tool(
        "ceiling",
        "Rounded up to a whole number.",
        ["value"],
        _common,
        lambda a: Decimal(math.ceil(a)),
        "{}, rounded up".format,
    ),
    _tool(
        "floor",
        "Rounded down to a whole number.",
        ["value"],
        _common,
        lambda a: Decimal(math.floor(a)),
        "{}, rounded down".format,
    ),
    Tool(
        "annualise",
        "A return between two dates, as a yearly rate.",
        {"value": Param("number"), "first": Param("date"), "last": Param("date")},
        lambda args, directory: Type("scalar", _rated(FRACTION, args["value"].unit)),
        _annualise,
    ),
    Tool(
        "date_of",
        "The day of a figure: of a high, a trough, or the close used.",
        {"value": Param("scalar")},
        returns(DATE),
        _day_of("day"),
    ),
    Tool(
        "start_of",
        "The day that a figure starts from: a return's first close, or a drawdown's peak.",
        {"value": Param("scalar")},
        returns(DATE),
        _day_of("start"),
    ),
]
