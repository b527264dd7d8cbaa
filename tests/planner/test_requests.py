"""What questions are read as. The figures that their plans give are tested with the fields and the tools."""

from decimal import Decimal

import pytest

from tests.planner.conftest import AS_OF


def asks(request):
    return [f"{ask.field}:{ask.stat}" if ask.stat else ask.field for ask in request.asks]


def periods(request):
    return [when.period.describe(AS_OF) for when in request.periods]


def conditions(request):
    return [[(ask.field, ask.test.comparison, float(ask.test.value.value)) for ask in g] for g in request.conditions]


def lots(request):
    return [
        (
            lot.symbol,
            float(lot.amount.value),
            lot.amount.currency or lot.amount.unit,
            lot.bought and str(lot.bought.period.start),
        )
        for lot in request.lots
    ]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("AAPL", ["close"]),
        ("How has Apple done this year?", ["total_return"]),
        ("Apple's return in 2025, not counting the dividends", ["price_return"]),
        ("Apple's return per year since 2021", ["annualised_return"]),
        ("Apple's highest price in 2025", ["high"]),
        ("Apple's highest close in 2025", ["close:max"]),
        ("Apple's worst month in 2025", ["monthly_return:min"]),
        ("Apple's biggest one-day drop in 2025", ["daily_return:min"]),
        ("How far is Apple off its 52-week high?", ["from_high"]),
        ("By how many dollars did Apple's price rise in 2025?", ["close:change"]),
        ("Apple ADV, Q4 2025", ["volume:mean"]),
        ("Add up the Apple shares that traded in January", ["volume:sum"]),
        ("On how many days in 2025 did Apple fall more than 3%?", ["daily_return:count"]),
        ("Apple's revenue growth in fiscal 2024", ["revenue:growth"]),
        ("Apple's turnover in fiscal 2024", ["revenue"]),
        ("How did Apple do in 2025 and how deep was its drawdown?", ["total_return", "max_drawdown"]),
        ("Where is Apple trading, and what's its return this year?", ["close", "total_return"]),
        ("What are the fees of 005827.OF?", ["management_fee", "custody_fee", "purchase_fee", "redemption_fee"]),
        ("inflation in March 2025", ["yoy"]),
        ("How many jobs were added in March 2025?", ["close:change"]),
    ],
)
def test_the_fields_asked_for(read, question, expected):
    assert asks(read(question)) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Apple's volatility", ["over the past year"]),
        ("Apple's one-year return as at 31 December 2025", ["over the year to 31 Dec 2025"]),
        ("Apple's return by year from 2023 to 2025", ["in 2023", "in 2024", "in 2025"]),
        ("Apple's close each day last week", [f"on {day} Jun 2026" for day in range(22, 27)]),
        ("The most recent annual inflation number", ["on 30 Jun 2026"]),
        ("Apple's volatility using the past year of daily returns", ["over the past year"]),
        ("Apple's revenue", ["in the latest reported year"]),
        ("Apple's total assets", ["in the latest reported quarter"]),
    ],
)
def test_the_periods_asked_for(read, question, expected):
    assert periods(read(question)) == expected


def test_an_assumed_period_or_benchmark_is_stated(read):
    request = read("Apple's beta")
    assert request.against == "SPY"
    assert sorted(request.assumptions) == [
        "No benchmark was named, so SPY stands for the market.",
        "No period was named, so this covers the past year.",
    ]


@pytest.mark.parametrize("field", ["volatility", "Sharpe ratio", "max drawdown", "revenue", "net margin", "P/E"])
@pytest.mark.parametrize(
    ("wording", "kind", "operations", "orders"),
    [
        ("What was the {} of Apple and Nvidia in 2024?", "figure", [], []),
        ("What is the difference in {} between Apple and Nvidia in 2024?", "figure", ["difference"], []),
        ("Which had the lower {} in 2024, Apple or Nvidia?", "select", [], ["ascending"]),
        ("Rank Apple and Nvidia by {} in 2024, highest first", "select", [], ["descending"]),
    ],
)
def test_any_field_goes_with_any_operation(read, field, wording, kind, operations, orders):
    request = read(wording.format(field))
    assert asks(request) == asks(read(f"Apple's {field} in 2024"))
    assert (request.subjects, periods(request)) == (["AAPL", "NVDA"], ["in 2024"])
    assert (request.kind, request.operations, request.orders) == (kind, operations, orders)


def test_how_much_more_is_a_difference(read):
    request = read("How many more dollars did Apple spend on R&D in fiscal 2025 than in fiscal 2022?")
    assert periods(request) == ["in fiscal 2025", "in fiscal 2022"]
    assert request.operations in (["difference"], ["change"])


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("fell more than 10%", [[("total_return", "<", -0.1)]]),
        ("rose or fell more than 30%", [[("total_return", "beyond", 0.3)]]),
        ("returned over 20% and had a P/E under 30", [[("total_return", ">", 0.2), ("pe", "<", 30)]]),
        ("had a return above 30% or below -10%", [[("total_return", ">", 0.3)], [("total_return", "<", -0.1)]]),
        ("lost money or had a drawdown of more than 40%", [[("total_return", "<", 0)], [("max_drawdown", ">", 0.4)]]),
        ("had a drawdown worse than 20%", [[("max_drawdown", ">", 0.2)]]),
    ],
)
def test_a_screen(read, wording, expected):
    request = read(f"Which S&P 500 energy stocks {wording} in 2025?")
    assert (request.universe.list, request.universe.sector) == ("sp500", "Energy")
    assert conditions(request) == expected


@pytest.mark.parametrize(
    ("question", "expected", "outputs"),
    [
        ("$2k in Apple on 3 March 2025: what's it worth?", [("AAPL", 2000, "USD", "2025-03-03")], ["worth"]),
        ("What are 40 Apple shares worth?", [("AAPL", 40, "shares", None)], ["worth"]),
        (
            "We bought 400 Apple at the 2025-05-15 close and 600 at the 2025-08-01 close. Average entry price?",
            [("AAPL", 400, "shares", "2025-05-15"), ("AAPL", 600, "shares", "2025-08-01")],
            ["average_cost"],
        ),
        (
            "20 Apple at $150 and 35 more at $210. What's my average cost and my dollar gain?",
            [("AAPL", 20, "shares", None), ("AAPL", 35, "shares", None)],
            ["average_cost", "gain"],
        ),
        ("What would 3 lots (300 shares) of Moutai cost?", [("600519.SS", 300, "shares", None)], ["paid"]),
    ],
)
def test_a_what_if(read, question, expected, outputs):
    request = read(question)
    assert (lots(request), request.outputs) == (expected, outputs)


@pytest.mark.parametrize(
    ("wording", "side"),
    [("a 1% fee when I sell", "sale"), ("a 1% fee each way", "both"), ("1% tax on the gain", "gain")],
)
def test_a_fee_and_its_side(read, wording, side):
    request = read(f"I put $5,000 in Apple on 3 March 2025. What's my profit after {wording}?")
    assert [(fee.size.value, fee.on) for fee in request.fees] == [(Decimal("0.01"), side)]
    assert request.outputs == ["gain"]


def test_regular_purchases(read):
    (lot,) = read("$300 into SPY on the 15th of every month since January 2024. What's it worth?").lots
    assert (lot.every, lot.day, str(lot.bought.period.start)) == ("month", 15, "2024-01-01")


def test_weights_make_one_portfolio_held_through_the_year(read):
    request = read("2025 return of a portfolio of 50% SPY, 30% QQQ and 20% Apple")
    assert [(lot.symbol, float(lot.weight.value)) for lot in request.lots] == [
        ("SPY", 0.5),
        ("QQQ", 0.3),
        ("AAPL", 0.2),
    ]
    assert (str(request.lots[0].bought.period.start), str(request.sold.period.start)) == ("2024-12-31", "2025-12-31")


def test_a_short_position_is_never_read_as_a_long_one(read):
    assert read("Short 300 Tesla on 2 January 2026. What's my P&L?").short


@pytest.mark.parametrize(
    ("follow_up", "same_as"),
    [
        ("and Microsoft?", "Microsoft's return in 2025"),
        ("what about 2024?", "Apple's return in 2024"),
        ("and the year before?", "Apple's return in 2024"),
        ("and its volatility?", "Apple's volatility in 2025"),
        ("without dividends", "Apple's price return in 2025"),
        ("What is Tesla's price?", "What is Tesla's price?"),
    ],
)
def test_a_follow_up_changes_one_part(propose, follow_up, same_as):
    assert propose("Apple's return in 2025", follow_up).plan.calls == propose(same_as).plan.calls


@pytest.mark.parametrize(
    ("follow_up", "expected"),
    [
        ("make it 7.5k", [("AAPL", 7500, "USD", "2025-03-03")]),
        ("and Microsoft?", [("MSFT", 5000, "USD", "2025-03-03")]),
        ("what if it was on 2 June 2025?", [("AAPL", 5000, "USD", "2025-06-02")]),
        ("I put $100 in Nvidia too", [("AAPL", 5000, "USD", "2025-03-03"), ("NVDA", 100, "USD", "2025-03-03")]),
    ],
)
def test_a_follow_up_to_a_what_if(read, follow_up, expected):
    assert lots(read("What would $5,000 put into Apple on 3 March 2025 be worth?", follow_up)) == expected


def test_a_third_turn_sets_the_first_two_against_each_other(read):
    request = read("Return on Exxon in 2025", "Now Chevron", "Which of the two did better?")
    assert (request.subjects, periods(request), request.limit) == (["XOM", "CVX"], ["in 2025"], 1)


def test_the_reply_to_which_one_finishes_the_question(propose, read):
    assert propose("Morgan's volatility in 2025").status == "clarify"
    request = read("Morgan's volatility in 2025", "Morgan Stanley")
    assert (request.subjects, asks(request), periods(request)) == (["MS"], ["volatility"], ["in 2025"])


def worked(proposal):
    """Each result as a formula of tools, symbols and years."""
    calls = {call.id: call for call in proposal.plan.calls}

    def shown(argument):
        if isinstance(argument, list):
            return ", ".join(map(shown, argument))
        if hasattr(argument, "ref"):
            call = calls[argument.ref]
            return f"{call.tool}({shown(list(call.args.values()))})"
        if hasattr(argument, "describe"):
            return str(argument.year or argument.start.year)
        return " ".join(argument.symbols) if hasattr(argument, "symbols") else str(argument)

    return [f"{calls[id].tool}({shown(list(calls[id].args.values()))})" for id in proposal.plan.results]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Apple's revenue and Nvidia's net income in FY25", ["revenue(AAPL, 2025)", "net_income(NVDA, 2025)"]),
        (
            "Apple's revenue minus Nvidia's net income in FY25",
            ["subtract(revenue(AAPL, 2025), net_income(NVDA, 2025))"],
        ),
        (
            "Apple's assets minus liabilities in FY24 and FY25",
            [f"subtract(assets(AAPL, {year}), liabilities(AAPL, {year}))" for year in (2024, 2025)],
        ),
        (
            "Growth in Apple's revenue and net income from FY24 to FY25, in percent",
            [f"percent_change({item}(AAPL, 2025), {item}(AAPL, 2024))" for item in ("revenue", "net_income")],
        ),
        ("Apple's 2025 return divided by its volatility", ["divide(total_return(AAPL, 2025), volatility(AAPL, 2025))"]),
        ("Apple's return in 2024 and Tesla's in 2025", ["total_return(AAPL, 2024)", "total_return(TSLA, 2025)"]),
        (
            "Subtract Chevron's 2024 return from Exxon's 2022 return",
            ["subtract(total_return(XOM, 2022), total_return(CVX, 2024))"],
        ),
        (
            "Apple's revenue growth minus Nvidia's in FY25",
            ["subtract(revenue(AAPL, 2025, growth), revenue(NVDA, 2025, growth))"],
        ),
        ("Inflation minus the 10-year yield in 2024", ["subtract(yoy(CPIAUCSL, 2024), close(DGS10, 2024))"]),
        (
            "How many times Nike's 2025 volatility is Tesla's?",
            ["divide(volatility(TSLA, 2025), volatility(NKE, 2025))"],
        ),
        (
            "Who manages 005827.OF, and how did it do in 2024?",
            ["manager(005827.OF)", "total_return(005827.OF, 2024)"],
        ),
        ("How many dollars below its 2025 high was Apple?", ["subtract(high(AAPL, 2025), close(AAPL, 2025))"]),
        (
            "How correlated was Apple with Visa in 2025, and how correlated with Tesla?",
            ["correlation(AAPL, 2025, V)", "correlation(AAPL, 2025, TSLA)"],
        ),
        ("The monthly change in payrolls for September 2025", ["close(PAYEMS, 2025, change)"]),
        ("What percent of the labor force was unemployed in July 2024?", ["close(UNRATE, 2024)"]),
        ("Combined volume of Visa and Mastercard in 2025", ["add(volume(V, 2025), volume(MA, 2025))"]),
        ("Median 2025 return of Apple, Visa and Tesla", ["reduce(total_return(AAPL V TSLA, 2025), median)"]),
        ("Tesla's beta against SPY and QQQ in 2025", ["beta(TSLA, 2025, SPY)", "beta(TSLA, 2025, QQQ)"]),
        (
            "Beta and correlation of Oracle against QQQ in 2025",
            ["beta(ORCL, 2025, QQQ)", "correlation(ORCL, 2025, QQQ)"],
        ),
        (
            "Apple's 2025 revenue growth and its stock's return",
            ["revenue(AAPL, 2025, growth)", "total_return(AAPL, 2025)"],
        ),
        (
            "Cumulative and annualized return of Apple in 2025",
            ["total_return(AAPL, 2025)", "annualised_return(AAPL, 2025)"],
        ),
        (
            "Apple's volatility in 2024, in 2025, and the increase",
            [
                "subtract(volatility(AAPL, 2025), volatility(AAPL, 2024))",
                "volatility(AAPL, 2025)",
                "volatility(AAPL, 2024)",
            ],
        ),
    ],
)
def test_fields_subjects_and_operations_compose(propose, question, expected):
    assert worked(propose(question)) == expected


def test_each_condition_keeps_its_own_period(read):
    request = read("Which S&P 500 energy and utilities stocks were down in 2024 but up in 2025?")
    assert request.universe.sector == "Energy or Utilities"
    assert [(ask.test.comparison, ask.when.period.start.year) for ask in request.conditions[0]] == [
        ("<", 2024),
        (">", 2025),
    ]


def test_a_day_and_over_that_time_is_the_period_since(read):
    assert periods(read("I was given Deere two years ago. What's its return over that time?")) == ["since 30 Jun 2024"]


def test_two_currencies_are_both_given(read):
    request = read("What are 10 Apple shares worth, in won and in dollars?")
    assert (request.also_in, request.currency) == ("KRW", "USD")
