"""Prices, returns, risk and dividends, against plain pandas on the same rows."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.desks import between, closes, make_desk, named, on, refusal, run, table, trailing, value, weekdays

AS_OF = "2024-07-17"
YEAR = named("2023-01-01", "year")
DIVIDENDS = {"2023-02-10": 0.5, "2023-08-11": 0.6, "2024-02-09": 0.7, "2024-07-10": 0.8}


def walk(seed, days):
    random = np.random.default_rng(seed)
    close = pd.Series(100 * np.cumprod(1 + random.normal(0.0005, 0.015, len(days))), pd.to_datetime(days)).round(2)
    frame = pd.DataFrame({"Open": (close * 0.999).round(2), "High": (close * 1.01).round(2)})
    frame["Low"], frame["Close"], frame["Adj Close"] = (close * 0.99).round(2), close, close
    frame["Volume"] = random.integers(1000, 9000, len(days))
    return frame.rename_axis("Date")


DAYS = weekdays("2022-06-01", "2024-08-30")
ACME, OTHER = walk(1, DAYS), walk(2, [day for day in DAYS if day != "2023-07-04"])
for ex_date, amount in DIVIDENDS.items():
    before = ACME.index < ex_date
    ACME.loc[before, "Adj Close"] *= 1 - amount / ACME.loc[before, "Close"].iloc[-1]
CLOSE, ADJUSTED = ACME["Close"], ACME["Adj Close"]
DAILY = ADJUSTED.pct_change()["2023"]
GROWTH = ADJUSTED["2023-12-29"] / ADJUSTED["2022-12-30"]
PRICE_GROWTH = CLOSE["2023-12-29"] / CLOSE["2022-12-30"]
FROM_BASE = ADJUSTED["2022-12-30":"2023-12-31"]
BOTH = pd.concat([FROM_BASE, OTHER["Adj Close"]], axis=1, join="inner", keys=["own", "other"]).pct_change()


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    files = {
        "ACME.csv": ACME.to_csv(),
        "OTHER.csv": OTHER.to_csv(),
        "dividends.csv": table("symbol,ex_date,dividend", [("ACME", *row) for row in DIVIDENDS.items()]),
        "splits.csv": "symbol,date,split_ratio\nACME,2024-08-01,4\nOTHER,2023-03-01,2\n",
        "reports.csv": "symbol,report_date\nACME,2024-04-25\nACME,2024-07-25\n",
        "names.csv": "Symbol,Security,GICS Sector,GICS Sub-Industry\nACME,Acme,Industrials,Anvils\n",
        "ONE.csv": closes({"2024-07-15": 10}),
        "FLAT.csv": closes(dict.fromkeys(weekdays("2024-07-01", "2024-07-17"), 5)),
        "ENDED.csv": closes({day: 10 + row for row, day in enumerate(weekdays("2023-12-01", "2024-03-08"))}),
        "HOLE.csv": closes({"2024-01-31": 10, "2024-02-29": 11, "2024-04-30": 22, "2024-05-31": 23}),
        "a.csv": "日期,股票代码,收盘,成交量,成交额,换手率\n2024-07-16,600519,10,30,30000,0.5\n",
        "000270.KS.csv": closes({"2024-07-15": 32635.54, "2024-07-16": 32251.6, "2024-07-17": 33000}),
        "PAID.csv": "Date,Close,Dividends,Stock Splits\n2024-07-16,10,0,0\n2024-07-17,11,0.25,0\n",
    }
    with make_desk(tmp_path_factory.mktemp("prices"), files) as desk:
        yield desk


def longest_run(flags):
    return max(map(len, "".join("x" if flag else " " for flag in flags).split()))


@pytest.mark.parametrize(
    ("tool", "more", "expected"),
    [
        ("close", "", CLOSE["2023-12-29"]),
        ("close", 'stat="max"', CLOSE["2023"].max()),
        ("close", 'stat="min"', CLOSE["2023"].min()),
        ("close", 'stat="mean"', CLOSE["2023"].mean()),
        ("close", 'stat="median"', CLOSE["2023"].median()),
        ("close", 'stat="change"', CLOSE["2023-12-29"] - CLOSE["2022-12-30"]),
        ("close", 'stat="growth"', PRICE_GROWTH - 1),
        ("close", 'stat="count"', 260),
        ("adjusted_close", "", ADJUSTED["2023-12-29"]),
        ("open", "", ACME["Open"]["2023-12-29"]),
        ("high", "", ACME["High"]["2023"].max()),
        ("low", "", ACME["Low"]["2023"].min()),
        ("from_high", "", CLOSE["2023-12-29"] / ACME["High"]["2023"].max() - 1),
        ("from_low", "", CLOSE["2023-12-29"] / ACME["Low"]["2023"].min() - 1),
        ("volume", "", ACME["Volume"]["2023"].sum()),
        ("total_return", "", GROWTH - 1),
        ("price_return", "", PRICE_GROWTH - 1),
        ("annualised_return", "", GROWTH ** (365.25 / 364) - 1),
        ("annualised_price_return", "", PRICE_GROWTH ** (365.25 / 364) - 1),
        ("daily_return", 'stat="min"', DAILY.min()),
        ("daily_return", 'stat="count", comparison=">", threshold=fraction(0.02)', (DAILY > 0.02).sum()),
        ("daily_return", 'stat="count", comparison="beyond", threshold=fraction(0.02)', (DAILY.abs() > 0.02).sum()),
        ("daily_return", 'stat="share", comparison="<", threshold=fraction(0)', (DAILY < 0).mean()),
        ("daily_return", 'stat="streak", comparison=">", threshold=fraction(0)', longest_run(DAILY > 0)),
        ("daily_return", 'stat="streak", comparison=">", threshold=fraction(1)', 0),
        ("weekly_return", 'stat="mean"', ADJUSTED.resample("W").last().pct_change()["2023-01-08":"2023"].mean()),
        ("monthly_return", 'stat="max"', ADJUSTED.resample("ME").last().pct_change()["2023"].max()),
        ("quarterly_return", 'stat="min"', ADJUSTED.resample("QE").last().pct_change()["2023"].min()),
        ("yearly_return", 'stat="max"', GROWTH - 1),
        ("volatility", "", DAILY.std() * 252**0.5),
        ("daily_volatility", "", DAILY.std()),
        ("sharpe", "", DAILY.mean() / DAILY.std() * 252**0.5),
        ("sharpe", "rate=fraction(0.04)", (DAILY.mean() * 252 - 0.04) / (DAILY.std() * 252**0.5)),
        ("max_drawdown", "", (1 - FROM_BASE / FROM_BASE.cummax()).max()),
        ("beta", 'against="OTHER"', BOTH["own"].cov(BOTH["other"]) / BOTH["other"].var()),
        ("correlation", 'against="OTHER"', BOTH["own"].corr(BOTH["other"])),
        ("dividends", "", 1.1),
        ("dividends", 'stat="last"', 0.6),
        ("dividends", 'stat="min"', 0.5),
        ("dividends", 'stat="mean"', 0.55),
        ("dividends", 'stat="count"', 2),
        ("dividends", 'stat="count", comparison=">", threshold=money(0.55, "USD")', 1),
        ("dividend_yield", "", 1.1 / CLOSE["2023-12-29"]),
    ],
)
def test_a_named_year(desk, tool, more, expected):
    assert value(run(desk, AS_OF, f'{tool}(of="ACME", period={YEAR}, {more})')) == approx(expected)


@pytest.mark.parametrize(
    ("period", "base", "first", "last"),
    [
        (trailing(1, "year"), "2023-07-17", "2023-07-18", AS_OF),
        (trailing(1, "week"), "2024-07-10", "2024-07-11", AS_OF),
        (trailing(5, "session"), "2024-07-10", "2024-07-11", AS_OF),
        (named("2024-01-01", "year"), "2023-12-29", "2024-01-01", AS_OF),
        (named("2024-04-01", "quarter"), "2024-03-29", "2024-04-01", "2024-06-28"),
        (between("2024-03-05", "2024-06-09"), "2024-03-05", "2024-03-05", "2024-06-07"),
        (between("2024-03-01", "2024-05-31", "month"), "2024-02-29", "2024-03-01", "2024-05-31"),
        ('period(kind="trailing", count=1, grain="month", end="2024-03-31")', "2024-02-29", "2024-03-01", "2024-03-29"),
    ],
)
def test_where_a_period_starts_and_ends(desk, period, base, first, last):
    growth = value(run(desk, AS_OF, f'total_return(of="ACME", period={period})'))
    assert growth == approx(ADJUSTED[last] / ADJUSTED[base] - 1)
    assert value(run(desk, AS_OF, f'volume(of="ACME", period={period})')) == ACME["Volume"][first:last].sum()


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('turnover(of="600519.SS")', 30000),
        ('turnover_rate(of="600519.SS")', 0.005),
        ('volume(of="600519.SS")', 3000),
        ('dividends(of="ACME")', 0.8),
        ('dividends(of="ACME", stat="count")', 4),
        (f'dividends(of="ACME", period={trailing(30, "session")})', 0.8),
        ('split_ratio(of="OTHER")', 2),
        ('earnings_date(of="ACME")', "2024-04-25"),
        ('sector(of="ACME")', "Industrials"),
        ('industry(of="ACME")', "Anvils"),
        ('symbol(of="ACME")', "ACME"),
        ('close(of="ONE")', 10),
        # July is unfinished, and the period begins inside January.
        (f'monthly_return(of="ACME", period={trailing(6, "month")}, stat="count")', 5),
        # February to April is not one month.
        (f'monthly_return(of="HOLE", period={between("2024-01-31", "2024-05-31")}, stat="max")', 0.1),
    ],
)
def test_single_figures(desk, call, expected):
    assert value(run(desk, AS_OF, call)) == (expected if isinstance(expected, str) else approx(expected))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (f'close(of="ACME", period={on("2024-07-13")})', "no close for 13 Jul 2024"),
        ('close(of="ACME")', "adjusted for the later 4-for-1 split"),
        (f'dividend_yield(of="ACME", period={YEAR})', "the period's last day"),
        (f'from_high(of="ACME", period={YEAR})', "on 29 Dec 2023, against its high in 2023"),
        ('from_low(of="ACME", period=period(kind="now"))', "against its low over the past year"),
        (f'total_return(of="FLAT", period={trailing(1, "week")})', "the price return"),
        (f'high(of="FLAT", period={trailing(1, "week")})', "closes are used"),
        (f'total_return(of="000270.KS", period={trailing(2, "day")})', "their source has adjusted them"),
        (f'close(of="000270.KS", period={on("2024-07-15")})', "not the prices traded"),
        (f'close(of="HOLE", period={between("2024-01-31", "2024-05-31")}, stat="mean")', "no data between 29 Feb"),
    ],
)
def test_what_an_answer_says_of_its_figure(desk, call, said):
    answer = run(desk, AS_OF, call)
    assert answer.status == "answered" and said in answer.markdown


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (f'close(of="ACME", period={on("2024-07-18")})', "after the as-of date"),
        (f'close(of="ACME", period={on("2020-01-01")})', "starts on 1 Jun 2022"),
        (f'total_return(of="ACME", period={named("2022-01-01", "year")})', "too late"),
        (f'high(of="ACME", period={named("2022-01-01", "year")})', "too late"),
        (f'total_return(of="ENDED", period={named("2024-05-01", "month")})', "has nothing from 1 May 2024"),
        (f'total_return(of="HOLE", period={between("2024-04-15", "2024-05-31")})', "has a gap"),
        ('daily_return(of="ONE")', "too short"),
        ('volatility(of="ONE", period=period(kind="all"))', "too few days"),
        ('annualised_return(of="ONE", period=period(kind="all"))', "no return to annualise"),
        (f'sharpe(of="FLAT", period={trailing(1, "week")})', "did not vary"),
        (f'beta(of="ACME", against="FLAT", period={trailing(1, "week")})', "did not vary"),
        (f'monthly_return(of="ACME", period={trailing(2, "week")}, stat="max")', "no whole month"),
        ('volume(of="FLAT")', "has no volume"),
        ('dividends(of="OTHER")', "does not prove there were none"),
        ('split_ratio(of="ACME")', "no splits on record"),
    ],
)
def test_no_data_is_never_a_figure(desk, call, said):
    assert said in refusal(run(desk, AS_OF, call))


@pytest.mark.parametrize(("as_of", "status"), [("2024-03-16", "answered"), ("2024-03-18", "partial")])
def test_data_is_stale_after_five_trading_days(desk, as_of, status):
    assert value(run(desk, as_of, 'close(of="ENDED")'), status) == 80


def test_a_month_in_which_the_data_ends_is_not_whole(desk):
    answer = run(desk, AS_OF, f'monthly_return(of="ENDED", period={named("2024-01-01", "year")}, stat="count")')
    assert value(answer, "partial") == 2


def test_a_price_return_says_that_its_closes_hold_dividends(desk):
    answer = run(desk, AS_OF, f'price_return(of="PAID", period={on(AS_OF)})')
    assert value(answer) == approx(0.1)
    assert "may include dividends" in answer.markdown


def test_a_drawdown_has_its_peak_and_trough(desk):
    trough = (FROM_BASE / FROM_BASE.cummax()).idxmin()
    for tool, day in (("date_of", trough), ("start_of", FROM_BASE[:trough].idxmax())):
        answer = run(desk, AS_OF, f'max_drawdown(of="ACME", period={YEAR})', f"{tool}(value=f1)")
        assert value(answer) == day.date().isoformat()


@pytest.mark.parametrize(
    ("tool", "first", "last"),
    [("close", CLOSE["2022-12-30"], CLOSE["2023-12-29"]), ("total_return", 100, 100 * GROWTH)],
)
def test_a_history_begins_at_the_starting_close(desk, tool, first, last):
    plan = f'f1 = {tool}(of="ACME", period={YEAR}, stat="history")\nresults = [f1]\nchart = [f1]'
    (line,) = desk.run(plan, as_of=AS_OF).charts[0].spec.lines
    assert (len(line.values), line.values[0], line.values[-1]) == (261, approx(first), approx(last))


def test_a_high_counts_the_days_that_have_only_a_close(tmp_path):
    rows = "Date,High,Low,Close\n2024-07-15,11,9,10\n2024-07-16,,,14\n2024-07-17,13,11,12\n"
    with make_desk(tmp_path, {"ACME.csv": rows}) as desk:
        answer = run(desk, AS_OF, f'high(of="ACME", period={between("2024-07-15", AS_OF)})')
    assert value(answer) == 14
    assert "the close is used" in answer.markdown


def test_a_first_crossing_says_when_it_is_only_a_return_to_that_side(tmp_path):
    levels = dict(zip(weekdays("2024-07-08", AS_OF), (12, 12, 9, 8, 11, 9, 12, 13), strict=True))
    with make_desk(tmp_path, {"ACME.csv": closes(levels)}) as desk:
        for side, expected, is_a_return in (("<", 9, False), (">", 11, True)):
            test = f'comparison="{side}", threshold=money(10, "USD")'
            answer = run(desk, AS_OF, f'close(of="ACME", period={between("2024-07-08", AS_OF)}, stat="first", {test})')
            assert (value(answer), "already past" in answer.markdown) == (expected, is_a_return)


def test_the_rsi_and_the_distance_from_an_average(desk):
    steps = CLOSE[:AS_OF].diff()
    rises, falls = (each.clip(lower=0).ewm(alpha=1 / 14, adjust=False).mean().iloc[-1] for each in (steps, -steps))
    assert value(run(desk, AS_OF, 'rsi(of="ACME")')) == approx(100 - 100 / (1 + rises / falls))
    found = run(desk, AS_OF, f'from_average(of="ACME", period={trailing(200, "session")})')
    assert value(found) == approx(CLOSE[AS_OF] / CLOSE[:AS_OF].tail(200).mean() - 1)
    assert "too few days" in refusal(run(desk, AS_OF, 'rsi(of="FLAT")'))


def test_a_move_on_earnings_spans_the_reports_day_and_the_next(desk):
    april, july = (ADJUSTED[f"2024-{month}-26"] / ADJUSTED[f"2024-{month}-24"] - 1 for month in ("04", "07"))
    assert value(run(desk, AS_OF, 'earnings_move(of="ACME")')) == approx(april)
    assert "lack a close" in refusal(run(desk, "2024-07-25", 'earnings_move(of="ACME")'))
    for question, expected in {
        "How did Acme react to its last two earnings reports?": [april, july],
        "How big is Acme's typical move after earnings?": [
            (abs(april) + abs(july)) / 2,
            (april + july) / 2,
            sum(each > 0 for each in (april, july)) / 2,
        ],
    }.items():
        assert [each.value for each in desk.ask(question, as_of="2024-08-30").results] == approx(expected)
