"""What the picture and the terminal preview share: round ticks, printed values, and where a line breaks."""

import math
from datetime import date
from itertools import pairwise
from statistics import median_low

from tieout.values.charts import ChartSpec, Line
from tieout.values.errors import NoDataError

Stretch = list[tuple[date, float]]

_SIGNS = {
    "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "KRW": "₩", "INR": "₹", "CNY": "CN¥", "HKD": "HK$",
    "CAD": "CA$", "AUD": "A$", "TWD": "NT$",
}  # fmt: skip
_MAGNITUDES = ((1e12, "T"), (1e9, "B"), (1e6, "M"))
# Longer than any market's holidays.
_LONGEST_BREAK_DAYS = 12


def drawable(spec: ChartSpec) -> ChartSpec:
    """The spec without the lines and bars that have no value. Raises NoDataError if nothing is left."""
    lines = [line for line in spec.lines if any(map(math.isfinite, line.values))]
    bars = [bar for bar in spec.bars if math.isfinite(bar.value)]
    if not (bars if spec.kind == "bars" else lines):
        raise NoDataError("There are no values to chart.")
    return spec.model_copy(update={"lines": lines, "bars": bars})


def stretches(line: Line) -> list[Stretch]:
    """The line's unbroken runs. Joining across a missing month would draw a value that nobody published."""
    points = [(day, value) for day, value in zip(line.days, line.values, strict=True) if math.isfinite(value)]
    steps = [(later - earlier).days for earlier, later in pairwise(line.days)]
    longest = max(1.6 * median_low(steps or [0]), _LONGEST_BREAK_DAYS)
    runs = [points[:1]]
    for before, point in pairwise(points):
        if (point[0] - before[0]).days > longest:
            runs.append([])
        runs[-1].append(point)
    return runs


def round_ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Evenly spaced round values that enclose `low` and `high`."""
    if math.isclose(low, high):
        margin = abs(low) * 0.05 or 0.01
        low, high = low - margin, high + margin
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 2.5, 5, 10) if power * each >= rough * (1 - 1e-9))
    return [count * step for count in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def tick_labels(ticks: list[float], spec: ChartSpec) -> list[str]:
    """One magnitude for all, and just enough decimals to print each exactly."""
    divisor, suffix = _magnitude(max(map(abs, ticks)), spec)
    scaled = [tick / divisor for tick in ticks]
    places = next((n for n in range(9) if all(math.isclose(round(each, n), each) for each in scaled)), 9)
    if places == 1 and spec.unit == "money" and not suffix:
        places = 2
    return [
        _printed(each, places, suffix, spec) if each or suffix == "%" else _printed(0, 0, "", spec) for each in scaled
    ]


def value_label(value: float, spec: ChartSpec) -> str:
    divisor, suffix = _magnitude(abs(value), spec)
    size = abs(value / divisor)
    if suffix == "%":
        # Rates are published in hundredths of a percent.
        places = 2 if size < 1 or (spec.kind == "series" and size < 100) else 1
    elif suffix:
        places = 1 if size >= 100 else 2
    elif spec.kind == "rebased":
        places = 1
    elif 0 < size < 2:
        places = max(4, 2 - math.floor(math.log10(size)))
    else:
        places = 0 if size >= 10_000 else 2
    # Zeros beyond the usual places say nothing.
    usual = 2 if spec.unit == "money" and not suffix and spec.currency not in ("KRW", "JPY") else 1
    while places > usual and round(size, places - 1) == round(size, places):
        places -= 1
    return _printed(value / divisor, places, suffix, spec)


def _magnitude(size: float, spec: ChartSpec) -> tuple[float, str]:
    if spec.unit == "fraction":
        return 0.01, "%"
    # A share's price is read in full, even at a million won.
    if spec.kind in ("price", "rebased") and size < 1e8:
        return 1, ""
    return next((each for each in _MAGNITUDES if size >= each[0]), (1, ""))


def _printed(value: float, places: int, suffix: str, spec: ChartSpec) -> str:
    currency = spec.currency if spec.unit == "money" else None
    prefix = _SIGNS.get(currency, f"{currency} ") if currency else ""
    return f"{'−' if round(value, places) < 0 else ''}{prefix}{abs(value):,.{places}f}{suffix}"
