"""Macro series with their release lags, and funds with a NAV history or only a published snapshot."""

import pytest
from pytest import approx

from tests.desks import between, make_desk, named, on, refusal, run, series, trailing, value

AS_OF = "2026-02-20"
MONTHS = [f"{year}-{month:02}-01" for year in (2024, 2025, 2026) for month in range(1, 13)][:26]
# January 2024 is 300 and each month adds one. October 2025 (321) is missing.
CPI = {day: 300 + row for row, day in enumerate(MONTHS) if day != "2025-10-01"}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    files = {
        "CPIAUCSL.csv": series("CPIAUCSL", CPI),
        "UNRATE.csv": series("UNRATE", {"2024-12-01": 4.1, "2025-11-01": 4.6, "2025-12-01": 4.4}),
        "PAYEMS.csv": series("PAYEMS", {"2024-08-01": 158_000, "2024-09-01": 158_150, "2024-10-01": 158_200}),
        "GDP.csv": series("GDP", {"2025-04-01": 30_000, "2025-07-01": 30_300}),
        "DGS10.csv": series("DGS10", {"2026-02-12": 4.1, "2026-02-13": 4.25}),
        "DCOILWTICO.csv": series("DCOILWTICO", {"2020-04-17": 18.31, "2020-04-20": -36.98, "2020-04-21": 8.91}),
        "MINE.csv": series("MINE", {"2025-11-01": 1, "2025-12-01": 2, "2026-01-01": 3}),
        # The third day pays out 0.0302.
        "000001.csv": "净值日期,单位净值,累计净值,日增长率\n"
        "2025-01-06,1,1,0\n2025-01-07,1.02,1.02,2\n2025-01-08,1,1.0302,1\n",
        "returns.csv": "基金代码,基金简称,日期,单位净值,日增长率,近1月,近1年,今年来\n"
        "000850,乙,2025-07-25,1.5,0.4,3,-12.5,7\n",
        "profiles.csv": (
            "基金代码,基金简称,基金类型,成立日期/规模,资产规模,基金管理人,基金经理人,业绩比较基准,"
            "管理费率,托管费率,销售服务费率,最高申购费率,最高赎回费率\n"
            "000850,乙,混合型,2014年11月26日 / 10亿份,2.64亿元,丙基金,张三、李四,沪深300,"
            "1.20%,0.20%,0.40%,1.50%,0.50%\n"
        ),
    }
    with make_desk(tmp_path_factory.mktemp("series"), files) as desk:
        yield desk


@pytest.mark.parametrize(
    ("symbol", "day_before", "before", "release_day", "after"),
    [
        ("CPIAUCSL", "2026-01-14", 322, "2026-01-15", 323),
        ("UNRATE", "2026-01-08", 0.046, "2026-01-09", 0.044),
        ("GDP", "2025-10-29", 30_000e9, "2025-10-30", 30_300e9),
        ("DGS10", "2026-02-15", 0.041, "2026-02-16", 0.0425),
        ("MINE", "2026-02-15", 1, "2026-02-16", 2),
    ],
)
def test_an_observation_is_visible_from_its_release(desk, symbol, day_before, before, release_day, after):
    assert value(run(desk, day_before, f'close(of="{symbol}")')) == approx(before)
    assert value(run(desk, release_day, f'close(of="{symbol}")')) == approx(after)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('yoy(of="CPIAUCSL")', 324 / 312 - 1),
        ('mom(of="CPIAUCSL")', 324 / 323 - 1),
        ('mom(of="GDP")', 0.01),
        ('yoy(of="UNRATE")', 0.003),
        (f'close(of="CPIAUCSL", period={named("2025-01-01", "year")})', 323),
        (f'close(of="CPIAUCSL", period={named("2025-01-01", "year")}, stat="growth")', 323 / 311 - 1),
        (f'close(of="CPIAUCSL", period={trailing(6, "month")}, stat="change")', 6),
        (f'close(of="CPIAUCSL", period={between("2024-03-01", "2025-03-31", "month")}, stat="change")', 12),
        (f'close(of="CPIAUCSL", since={on("2025-06-10")}, stat="change")', 7),
        (
            'close(of="CPIAUCSL", period=period(kind="trailing", count=3, grain="month", end="2025-06-30"), '
            'stat="min")',
            315,
        ),
        # February 2025 to January 2026, less October.
        (f'yoy(of="CPIAUCSL", period={trailing(1, "year")}, stat="count")', 11),
        (f'close(of="PAYEMS", period={named("2024-09-01", "month")}, stat="change")', 150_000),
        (f'close(of="DGS10", period={on("2026-02-13")}, stat="change")', 0.0015),
        (f'low(of="DCOILWTICO", period={between("2020-04-17", "2020-04-21")})', -36.98),
        (f'close(of="DCOILWTICO", period={on("2020-04-21")}, stat="change")', 8.91 + 36.98),
    ],
)
def test_readings_are_matched_by_date(desk, call, expected):
    assert value(run(desk, AS_OF, call)) == approx(expected)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (f'close(of="CPIAUCSL", period={named("2025-10-01", "month")})', "no reading for October 2025"),
        (f'close(of="CPIAUCSL", period={named("2026-02-01", "month")})', "no reading for February 2026"),
        (f'mom(of="CPIAUCSL", period={named("2025-11-01", "month")})', "no reading for November 2025"),
        (f'close(of="CPIAUCSL", period={trailing(3, "month")}, stat="change")', "no reading for October 2025"),
        (f'close(of="CPIAUCSL", period={trailing(5, "session")}, stat="change")', "no trading days"),
        ('daily_return(of="CPIAUCSL")', "is monthly"),
        (f'price_return(of="DCOILWTICO", period={on("2020-04-21")})', "means nothing"),
        (f'volatility(of="DCOILWTICO", period={between("2020-04-17", "2020-04-21")})', "zero or negative"),
        (f'max_drawdown(of="DCOILWTICO", period={between("2020-04-17", "2020-04-21")}, stat="history")', "negative"),
    ],
)
def test_a_missing_reading_has_no_stand_in(desk, call, said):
    assert said in refusal(run(desk, AS_OF, call))


def test_an_average_says_that_a_month_is_missing(desk):
    answer = run(desk, AS_OF, f'close(of="CPIAUCSL", period={named("2025-01-01", "year")}, stat="mean")')
    assert value(answer) == approx((sum(range(312, 324)) - 321) / 11)
    assert "between September 2025 and November 2025" in answer.markdown


def test_a_change_that_is_not_of_the_latest_reading_is_partial(desk):
    assert value(run(desk, "2025-12-20", 'mom(of="CPIAUCSL")'), "partial") == approx(320 / 319 - 1)


def test_a_past_year_whose_readings_stop_early_is_partial(desk):
    answer = run(desk, AS_OF, f'close(of="PAYEMS", period={named("2024-01-01", "year")})')
    assert value(answer, "partial") == 158_200_000


def test_a_funds_return_counts_its_distributions(desk):
    period = between("2025-01-06", "2025-01-08")
    answer = run(desk, "2025-01-08", f'total_return(of="000001.OF", period={period})')
    assert value(answer) == approx(1.02 * 1.01 - 1)
    assert "compounds its published daily growth" in answer.markdown
    assert value(run(desk, "2025-01-08", f'price_return(of="000001.OF", period={period})')) == 0
    assert value(run(desk, "2025-01-08", 'cumulative_nav(of="000001.OF")')) == 1.0302


@pytest.mark.parametrize(
    ("period", "expected", "when"),
    [
        (trailing(1, "year"), -0.125, "from 25 Jul 2024 to 25 Jul 2025"),
        (named("2025-01-01", "year"), 0.07, "from 31 Dec 2024 to 25 Jul 2025"),
        (on("2025-07-28"), 0.004, "on 25 Jul 2025"),
    ],
)
def test_a_published_return_is_given_with_its_own_dates(desk, period, expected, when):
    answer = run(desk, "2025-07-30", f'total_return(of="000850.OF", period={period})')
    assert value(answer) == approx(expected)
    assert when in answer.results[0].label


@pytest.mark.parametrize("period", [named("2025-07-01", "month"), trailing(2, "month")])
def test_a_published_return_of_another_period_does_not_stand_in(desk, period):
    assert "no NAV history" in refusal(run(desk, "2025-07-30", f'total_return(of="000850.OF", period={period})'))


def test_a_snapshot_is_hidden_before_its_day_and_stale_long_after(desk):
    assert "no NAV history" in refusal(run(desk, "2025-07-24", 'close(of="000850.OF")'))
    assert value(run(desk, "2025-07-25", 'close(of="000850.OF")')) == 1.5
    assert value(run(desk, AS_OF, 'close(of="000850.OF")'), "partial") == 1.5


@pytest.mark.parametrize(
    ("field", "expected"),
    {
        "manager": "张三, 李四", "fund_company": "丙基金", "fund_type": "混合型", "launch_date": "2014-11-26",
        "fund_size": 264e6, "fund_benchmark": "沪深300", "management_fee": 0.012, "custody_fee": 0.002,
        "service_fee": 0.004, "purchase_fee": 0.015, "redemption_fee": 0.005,
    }.items(),
)  # fmt: skip
def test_a_profile_is_undated(desk, field, expected):
    answer = run(desk, "2020-01-01", f'{field}(of="000850.OF")')
    assert value(answer) == expected
    assert "undated" in answer.markdown


def test_a_fund_joins_the_universe_at_its_launch(desk):
    assert "I hold no prices" in refusal(run(desk, "2014-11-25", 'universe(kind="fund")'))
    assert value(run(desk, "2014-11-26", 'universe(kind="fund")')) == ["000850.OF"]
