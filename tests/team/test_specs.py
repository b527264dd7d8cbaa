from datetime import date

from pytest import approx

from tests.desks import add, between, named
from tests.team.market import CLOSES, DAYS, REVENUES, prices
from tieout.team.specs import MOST_LINES

YEAR = named("2024-01-01", "year")


def history(id, tool, symbol, period=YEAR):
    return f'{id} = {tool}(of="{symbol}", period={period}, stat="history")'


def only(answer):
    (chart,) = answer.charts
    return chart.spec


def test_a_price_chart_has_its_title_unit_source_and_date(ask):
    spec = only(ask("Chart Apple's price in 2024"))
    assert (spec.kind, spec.title, spec.axis) == ("price", "Apple (AAPL)", "Close, USD")
    assert (spec.source, spec.as_of) == ("AAPL.csv", date(2024, 12, 31))
    assert spec.lines[0].values == CLOSES["AAPL"][1:]


def test_a_comparison_starts_at_100(ask):
    spec = only(ask("Chart Apple against Nvidia in 2024"))
    assert spec.kind == "rebased" and spec.subtitle == "Total return, rebased to 100, 29 Dec 2023 to 31 Dec 2024"
    for line in spec.lines:
        closes = CLOSES[line.symbol][1:]
        assert line.values == approx([100 * close / closes[0] for close in closes])


def test_a_comparison_starts_when_its_youngest_line_does(desk, run):
    add(desk, {"TSLA.csv": prices([4, 5, 6, 8], DAYS[3:])})
    whole = 'period(kind="all")'
    lines = history("a", "total_return", "AAPL", whole), history("b", "total_return", "TSLA", whole)
    apple, tesla = only(run(*lines, "chart = [a, b]")).lines
    assert apple.days[0] == tesla.days[0] == date(2024, 6, 28)
    assert (apple.values[-1], tesla.values[-1]) == approx((100 * 125 / 90, 200))


def test_two_periods_of_one_instrument_stay_two_whole_lines(run):
    halves = between("2023-12-29", "2024-06-28"), between("2024-06-28", "2024-12-31")
    lines = history("a", "total_return", "AAPL", halves[0]), history("b", "total_return", "AAPL", halves[1])
    first, second = only(run(*lines, "chart = [a, b]")).lines
    assert first.values == approx([100, 120, 90]) and second.values[-1] == approx(100 * 125 / 90)
    assert first.label != second.label


def test_a_drawdown_is_the_fall_from_the_peak_so_far(ask):
    spec = only(ask("Chart Nvidia's drawdown in 2024"))
    assert spec.kind == "drawdown"
    assert spec.lines[0].values == approx([0, 0, 0, 0, 100 / 120 - 1, 90 / 120 - 1])


def test_bars_are_labelled_by_what_sets_them_apart(ask):
    spec = only(ask("Apple's revenue in 2021, 2022, 2023 and 2024", chart=True))
    assert (spec.kind, spec.title, spec.source) == ("bars", "Apple: revenue", "SEC filings")
    assert {bar.label: bar.value for bar in spec.bars} == {f"Fiscal {year}": each for year, each in REVENUES.items()}


def test_a_monthly_series_is_named_by_its_months(run):
    answer = run(history("a", "close", "UNRATE"), "chart = [a]")
    spec = only(answer)
    assert (spec.kind, spec.unit, spec.subtitle) == ("series", "fraction", "January 2024 to November 2024")
    assert spec.lines[0].values[-1] == approx(0.046)
    assert answer.markdown.startswith("From January 2024 to November 2024")


def test_units_never_share_an_axis(run):
    answer = run(history("a", "close", "AAPL"), history("b", "close", "UNRATE"), "chart = [a, b]")
    assert [chart.spec.unit for chart in answer.charts] == ["money", "fraction"]


def test_lines_that_do_not_fit_are_owned_up_to(run):
    ids = [f"f{number}" for number in range(MOST_LINES + 1)]
    answer = run(*(history(id, "close", "AAPL") for id in ids), f"chart = [{', '.join(ids)}]")
    assert len(only(answer).lines) == MOST_LINES
    assert answer.status == "partial" and f"only the first {MOST_LINES} lines" in answer.markdown
