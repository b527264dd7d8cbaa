from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.charts.specs import bars, line, spec
from tieout.charts.text import sketch


def plain(rows):
    return ["".join(text for text, _ in row).rstrip() for row in rows]


def test_each_line_lies_at_its_value_in_its_own_colour():
    rows = sketch(spec(lines=[line("High", [20, 20]), line("Low", [10, 10])]), width=30, height=3)
    assert plain(rows) == [
        "$20 ┤" + "⠉" * 25,
        "    │",
        "$10 ┤" + "⣀" * 25,
        "     2024-07-09     2024-07-10",
        "     ● High $20.00",
        "     ● Low $10.00",
    ]
    assert [[index for _, index in row if index is not None] for row in rows] == [[0], [], [1], [], [0], [1]]


def test_a_missing_month_is_left_blank():
    months = [date(2025, month, 1) for month in (8, 9, 11, 12)]
    top, bottom, *_ = plain(sketch(spec(lines=[line("CPI", [10, 10, 20, 20], days=months)]), width=45, height=2))
    # Of 40 columns, a month is about ten.
    assert (len(bottom[5:]), len(top[5:].lstrip())) == (11, 10)


def test_bars_grow_both_ways_from_zero():
    assert plain(sketch(spec("bars", bars=bars({"Up": 0.2, "茅台": 0.1, "Down": -0.1})), width=30)) == [
        "Up     20.0%      │██████████",
        "茅台   10.0%      │█████",
        "Down  −10.0% █████│",
    ]


def test_bars_that_do_not_fit_are_counted():
    rows = plain(sketch(spec("bars", bars=bars({f"Stock {n}": n for n in range(40)})), width=60, height=5))
    assert (len(rows), rows[-1]) == (10, "… and 31 more")


@settings(max_examples=60)
@given(
    st.dictionaries(st.text("aW 茅삼\x1b\n", max_size=60), st.integers(-(10**9), 10**9), min_size=1, max_size=6),
    st.integers(32, 120),
    st.sampled_from(["price", "bars"]),
)
def test_rows_fit_the_width_and_hold_no_control_character(values, width, kind):
    lines = [line(label, [1, value / 1000]) for label, value in values.items()]
    for row in plain(sketch(spec(kind, unit="money", lines=lines, bars=bars(values)), width)):
        assert cell_len(row) <= width and row.isprintable()
