from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.charts.specs import line, spec
from tieout.charts.lines import spread
from tieout.charts.scales import round_ticks, stretches, tick_labels, value_label


@pytest.mark.parametrize(
    ("value", "kind", "given", "text"),
    [
        (206.8, "price", {}, "$206.80"),
        (-37.63, "price", {}, "−$37.63"),
        (1_759_000, "price", {"currency": "KRW"}, "₩1,759,000"),
        (1.0436, "price", {}, "$1.0436"),
        (0.0000123, "price", {}, "$0.0000123"),
        (98.5, "price", {"currency": "CHF"}, "CHF 98.50"),
        (1.2e9, "bars", {"unit": "money"}, "$1.2B"),
        (159_001_000, "series", {"unit": "number"}, "159.0M"),
        (0.0469, "series", {}, "4.69%"),
        (-0.7674, "drawdown", {}, "−76.7%"),
        (-1e-9, "drawdown", {}, "0.0%"),
    ],
)
def test_values_are_printed_in_their_unit(value, kind, given, text):
    assert value_label(value, spec(kind, **given)) == text


def test_ticks_share_a_magnitude_and_are_never_rounded():
    assert tick_labels([0, 6e8, 1.2e9], spec("bars", unit="money")) == ["$0", "$0.6B", "$1.2B"]
    assert tick_labels([0.04, 0.0425, 0.045], spec("series")) == ["4.00%", "4.25%", "4.50%"]
    assert tick_labels([10, 12.5, 15], spec()) == ["$10.00", "$12.50", "$15.00"]


@given(st.integers(-(10**6), 10**6), st.integers(0, 10**6), st.integers(-4, 8))
def test_ticks_enclose_the_values_and_differ(start, length, power):
    low, high = start * 10.0**power, (start + length) * 10.0**power
    ticks = round_ticks(low, high)
    slack = 1e-6 * (ticks[1] - ticks[0])
    assert ticks[0] - slack <= low <= high <= ticks[-1] + slack
    assert 2 <= len(set(tick_labels(ticks, spec("series", unit="number")))) == len(ticks) <= 8


def test_a_missing_month_breaks_a_line_and_a_holiday_does_not():
    months = [date(2025, month, 1) for month in (8, 9, 11, 12)]
    assert [len(run) for run in stretches(line("CPI", [1, 2, 3, 4], days=months))] == [2, 2]
    assert [len(run) for run in stretches(line("CPI", [1, 2, 3], days=months[:3]))] == [2, 1]
    golden_week = [date(2025, 9, 29), date(2025, 9, 30), date(2025, 10, 9), date(2025, 10, 10)]
    assert [len(run) for run in stretches(line("Moutai", [1, 2, 3, 4], days=golden_week))] == [4]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=10))
def test_labels_keep_their_order_and_their_distance(wanted):
    placed = spread(wanted, 0.06, 0, 1)
    in_order = [position for _, position in sorted(zip(wanted, placed, strict=True))]
    assert all(upper - lower > 0.0599 for lower, upper in pairwise(in_order))
    assert in_order[0] >= 0 and in_order[-1] < 1.0001
