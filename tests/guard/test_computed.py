"""Computed figures: falls that are positive, roundings that could be chance, and each language's own words."""

from datetime import date

import pytest

from tieout.team.guard import Grounds, vet
from tieout.values.figures import Figure
from tieout.values.units import DATE, FRACTION, POINTS, SHARES, money

DRAWDOWN = Figure(0.3336, FRACTION, "", is_fall=True)


def shown(draft, *figures, language="en"):
    keyed = {f"f{number}": figure for number, figure in enumerate(figures, 1)}
    return vet(draft, Grounds("?", keyed, language=language)).text


@pytest.mark.parametrize(
    "draft", ["It fell {f1}.", "최대 낙폭은 {f1}입니다.", "고점 대비 {f1} 하락한", "最大回撤为{f1}。", "It was -{f1}."]
)
def test_a_drawdown_may_be_told_as_a_fall(draft):
    assert shown(draft, DRAWDOWN) == shown(draft.format(f1="33.36%"), DRAWDOWN) == draft.format(f1="33.36%")


@pytest.mark.parametrize("draft", ["It rose {f1}.", "It rose 33.36%.", "It was +{f1}."])
def test_but_not_as_a_rise(draft):
    assert "33" not in shown(draft, DRAWDOWN)


@pytest.mark.parametrize(
    ("typed", "among", "passes"),
    [
        ("5%", 1, False),
        ("about 5%", 1, True),
        ("5.2%", 3, True),
        ("5.2%", 4, False),
        ("5.21%", 9, True),
        ("20%", 9, True),
    ],
)
def test_a_short_rounding_counts_only_among_few_figures(typed, among, passes):
    figures = [Figure(value, FRACTION, "") for value in [0.05213, *(number / 10 for number in range(1, among))]]
    assert (shown(f"The margin is {typed}.", *figures) == f"The margin is {typed}.") == passes


@pytest.mark.parametrize(
    ("value", "unit", "korean", "chinese"),
    [
        (date(2026, 6, 18), DATE, "2026년 6월 18일", "2026年6月18日"),
        (0.0705, POINTS, "7.05%p", "7.05个百分点"),
        (40.0, SHARES, "40주", "40股"),
        (81_615e6, money("USD"), "816.15억 달러", "816.15亿美元"),
        (-333_605.9e9, money("KRW"), "-333조 6,059억 원", "-333.606万亿韩元"),
        (2e12, money("GBP"), "2조 파운드", "2.000万亿英镑"),
        (12.5, money("CHF"), "12.50 CHF", "12.50 CHF"),
        (130_500.0, money("KRW"), "130,500원", "130,500韩元"),
    ],
)
def test_a_value_is_printed_in_the_users_language(value, unit, korean, chinese):
    assert [shown("{f1}", Figure(value, unit, ""), language=each) for each in ("ko", "zh")] == [korean, chinese]


def test_one_share_is_no_figure():
    assert shown("기존 1주가 나뉘었다.", language="ko") == "기존 1주가 나뉘었다."


@pytest.mark.parametrize(
    "draft", ["over 35 whole months", "为十多年来最快", "표본이 4~5개뿐", "1을 밑돕니다", "a beta below 1."]
)
def test_periods_small_ranges_and_the_level_of_one_are_left_alone(draft):
    assert shown(draft) == draft


@pytest.mark.parametrize("draft", ["below 1%", "below 1.5", "under $1", "over 1 billion dollars", "11을 밑돕니다"])
def test_but_no_other_level(draft):
    assert "1" not in shown(draft)


@pytest.mark.parametrize(
    ("value", "draft", "expected"),
    [
        (1628.89, "It grows to $1,600.", "It grows to $1,628.89."),
        (-1628.89, "It fell $1,600.", "It fell $1,628.89."),
        (-1628.89, "The gain is -$1,600.", "The gain is -$1,628.89."),
        (1628.89, "It grows to about $1,600.", "It grows to about $1,600."),
        (1603.10, "It grows to $1,600.", "It grows to $1,600."),
    ],
)
def test_a_round_figure_that_reads_as_exact_gives_way_to_the_exact_one(value, draft, expected):
    assert shown(draft, Figure(value, money("USD"), "")) == expected
