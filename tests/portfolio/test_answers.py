"""Tables, trades, charts, and every way of opening a figure."""

import io
from datetime import date

import openpyxl
import pytest
from pytest import approx

from tests.portfolio.conftest import AS_OF, answer_to
from tests.portfolio.ledgers import buy, keep, row
from tieout.values.calendars import Calendar, Coming
from tieout.values.errors import PlanError

ROWS = [row("2024-01-02", "deposit", 3000), buy("2024-01-02", "AAPL", 10, 100), buy("2024-01-02", "SPY", 2, 400)]
MIX = "backtest(of=symbols('AAPL', 'SPY'), weights=[fraction(0.5), fraction(0.5)], cost=fraction(0.001))"


@pytest.fixture(autouse=True)
def portfolio(desk, monkeypatch):
    monkeypatch.setattr("tieout.charts.draw.draw", lambda spec: b"picture")
    keep(desk, ROWS)


def values(answer):
    return {each.id: each.value for each in answer.results}


def test_breakdowns_share_a_table_whose_cells_open_to_the_files_rows(desk):
    answer = answer_to(desk, "breakdown(measure='value', by='holding')", "breakdown(measure='gain', by='holding')")
    assert "| Apple (AAPL) | $1,500.00 | $500.00 |\n" in answer.markdown
    assert "| Cash | $1,200.00 |  |\n| Total | $3,800.00 | $800.00 |" in answer.markdown
    opened = desk.explain(answer.run_id, "f1.AAPL")
    assert opened.formula == "10 AAPL × 150"
    assert [(each.source.title, each.rows) for each in opened.read] == [
        ("trades.csv", [["row 3", "2024-01-02 buy 10 AAPL @ 100, -1000 USD (Main)"]]),
        ("AAPL.csv", [[AS_OF, 150]]),
    ]
    keep(desk, [buy("2024-02-01", "AAPL", 1, 100)], "more.csv")
    assert desk.replay(answer.run_id).agrees
    assert "f1.total" in desk.report(answer.run_id).linked
    sheet = openpyxl.load_workbook(io.BytesIO(desk.export_answer(answer.run_id, "xlsx")), data_only=True)["Answer"]
    total = next(each for each in sheet.iter_rows(values_only=True) if each[0] == "f1.total")
    assert (total[2], total[-1].startswith("Value")) == (3800, True)
    assert b"row 3" in desk.export_answer(answer.run_id, "html")


def test_fields_rankings_and_news_work_over_what_is_held(desk):
    calls = "holdings()", "close(of=f1)", "rank(column=f2, order='descending', limit=1)", "portfolio_news()"
    answer = answer_to(desk, *calls, results=["f1", "f3", "f4"])
    assert values(answer) == {"f1": ["AAPL", "SPY"], "f3": ["SPY"]}
    assert ("Apple opens a shop" in answer.markdown, "Tesla" in answer.markdown) == (True, False)


def test_charts_of_the_value_and_the_weights(desk):
    calls = "portfolio(measure='value', stat='history')", "breakdown(measure='weight', by='holding')"
    line, bars = (each.spec for each in answer_to(desk, *calls, chart=["f1", "f2"]).charts)
    assert (line.title, line.lines[0].values[0], line.lines[0].values[-1]) == ("Your portfolio", 3000, 3800)
    assert [(each.label, each.value * 3800) for each in bars.bars] == [
        ("Apple", approx(1500)), ("SPDR S&P 500 ETF", approx(1100)), ("Cash", approx(1200)),
    ]  # fmt: skip


def test_trades_to_given_and_to_saved_targets(desk):
    given = answer_to(desk, "rebalance(of=symbols('SPY', 'KO'), add=money(200, 'USD'))")
    assert values(given) == {"f1.AAPL": -1500, "f1.SPY": 900, "f1.KO": 2000, "f1.cash": 0, "f1.total": 4000}
    assert answer_to(desk, "rebalance()").status == "no_data"
    desk._parts.record.settings.set("targets", {"AAPL": "0.1"})
    saved = answer_to(desk, "rebalance()")
    assert values(saved) == {"f1.AAPL": -1120, "f1.cash": 2320, "f1.total": 3800}
    desk._parts.record.settings.set("targets", {"AAPL": "0.2"})
    assert desk.replay(saved.run_id).agrees


def test_a_backtests_inputs_can_be_edited(desk):
    plan = f"f1 = {MIX}\nf2 = backtest(of='SPY', like=f1)\nresults = [f1, f2]"
    inputs = {each.label: each.id for each in desk.diagram(plan).inputs}
    assert list(inputs) == ["Instrument 1", "Instrument 2", "Weight 1", "Weight 2", "Cost of a trade", "Benchmark"]
    edited = desk.diagram(desk.edit(plan, {inputs["Weight 1"]: "70%", inputs["Benchmark"]: "KO"}))
    assert 'symbols("AAPL", "SPY"), weights=[fraction(0.7), fraction(0.3)]' in edited.text
    assert 'backtest(of="KO"' in edited.text


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("portfolio(measure='shares')", "needs `of`"),
        ("portfolio(measure='fees', instead='SPY')", "goes only with"),
        ("breakdown(measure='value', by='driver')", "only the change"),
        ("rebalance(of=symbols('SPY', 'KO'), weights=[fraction(1)])", "one fraction for each"),
        ("backtest(of='SPY', top=2)", "goes only with rule"),
        ("backtest(of='SPY', amount=money(1, 'USD'), fee=money(1, 'KRW'))", "KRW"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(desk, call, complaint):
    with pytest.raises(PlanError, match=complaint):
        answer_to(desk, call)


@pytest.mark.practice
def test_coming_earnings_of_what_is_held(desk, monkeypatch):
    monkeypatch.setenv("TIEOUT_SEARCH_EMBEDDER", "none")
    keep(desk, [buy("2024-01-02", "KO", 1, 60)], "more.csv")
    coming = (Coming(date(2025, 1, 30), date(2025, 1, 30)),)
    for symbol in ("AAPL", "NVDA"):
        desk._parts.shared.calendars.add(
            Calendar(symbol, date(2024, 12, 20), coming, "A calendar", "https://c.example")
        )
    desk.build()
    answer = desk.run("f1 = holdings()\nf2 = coming_earnings(of=f1)\nresults = [f2]", as_of=AS_OF)
    assert (answer.status, "Apple" in answer.markdown, "Nvidia" in answer.markdown) == ("answered", True, False)
    assert "30 Jan 2025" in answer.markdown
    assert "I know of no coming earnings date for KO." in answer.assumptions

    assert desk.ask("Which of my stocks report next week?", as_of=AS_OF).status == "no_data"
    share = desk.ask("What % of my portfolio reports in the next 6 weeks?", as_of=AS_OF)
    assert share.results[0].value == desk.ask("What is my Apple weight?", as_of=AS_OF).results[0].value
