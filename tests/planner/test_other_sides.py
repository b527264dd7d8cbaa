"""Wordings that name a figure loosely, or only one side of a comparison. Neither may get another question's answer."""

import pytest

SAME = [
    ("나이키 고점 대비 하락률 / 애플은? / 둘 중 올해 뭐가 더 올랐어", "Which rose more this year, Nike or Apple?"),
    ("나이키 이번 주 왜 빠졌어? / 올해 몇 퍼 빠졌는데", "Nike's return this year"),
    ("나이키 이번 주 왜 빠졌어? / 올해 하루에 제일 많이 떨어진 날은?", "Nike's worst day this year"),
    ("환율 연초보다 많이 오른 거야? / 미국 기준금리는 몇 프로야", "미국 기준금리는 몇 프로야"),
    ("Correlation of Apple and Nike / compare their Sharpe ratios too", "Sharpe ratios of Apple and Nike"),
    ("What's the fed funds rate? / where's the 10yr vs a month ago", "where's the 10yr vs a month ago"),
    ("Is Apple's PE high vs its 5 yr average?", "Is Apple's P/E high against its 5-year average?"),
    ("How did Apple move on its last earnings?", "How did Apple react to its last earnings?"),
    ("What did Apple do on earnings day in April?", "Apple's return on the day of its April earnings"),
    ("애플이랑 나이키 중에 2025년에 더 많이 물린 건?", "Which of Apple and Nike did worst in 2025?"),
    ("Which energy stock got hit hardest in 2025?", "Which energy stock had the lowest return in 2025?"),
    ("Which of Apple and Nike took the biggest hit in 2025?", "Which of Apple and Nike did worst in 2025?"),
    ("Who were the biggest winners in the S&P 500 last month?", "Best S&P 500 stocks last month"),
    ("Which of my favourite brands did best in 2025: Nike or Apple?", "Which did best in 2025, Nike or Apple?"),
    ("How much is 100 shares of Nike?", "What are 100 shares of Nike worth?"),
    ("Is Nike above where it was last Christmas?", "Nike's price return since 25 December 2025"),
    ("Apple's P/E / is that high?", "Apple's P/E / is that high next to its history?"),
    ("Is Nike losing money?", "Nike's net income"),
    ("Which one pays more, Nike or Apple?", "Which has the higher dividend yield, Nike or Apple?"),
    ("Is gold beating stocks this year?", "Is gold beating SPY this year?"),
    ("What margin does Apple make?", "Apple's gross margin, operating margin and net margin"),
    ("How much debt does Apple carry?", "Apple's total debt"),
    ("What multiple is Apple on?", "Apple's P/E"),
    ("What's Apple's tax rate?", "Apple's effective tax rate"),
    ("How leveraged is Apple?", "Apple's debt to equity"),
    ("How many shares does Apple have?", "Apple's shares outstanding"),
    ("How much does Apple return to shareholders?", "Apple's cash returned to shareholders"),
    ("Which has more debt, Apple or Intel?", "Which has the higher total debt, Apple or Intel?"),
    ("What is the largest of Apple, Intel and Nike?", "Which of Apple, Intel and Nike has the highest market cap?"),
    ("Has Nike lagged the market this year?", "Has Nike lagged SPY this year?"),
    ("Is Nike above its 50-day average?", "Is Nike above its 50-day moving average?"),
    ("What did Apple earn last quarter?", "Apple's net income last quarter"),
    ("Is Nike having a bad year?", "Nike's return this year"),
    ("Is Apple's dividend covered by earnings?", "Apple's payout ratio"),
    ("What's the trend in Apple's EPS?", "Apple's EPS in each of the last eight quarters"),
    ("Is Nike above $80?", "Nike's price"),
    ("Apple's P/E / compare with Intel and Nike", "P/E of Apple, Intel and Nike"),
    ("Apple's P/E / is that high next to its history? / how does that stack up against Intel and Nike?",
     "P/E of Apple, Intel and Nike"),
    ("Nike's return in 2024 / how does that compare with 2023?", "Nike's return in 2024 and 2023"),
    ("Has Apple's gross margin been rising over the last six quarters?",
     "Apple's gross margin in each of the last six quarters"),
    ("Nike's return in 2024 / was that better than the year before?", "Nike's return in 2024 and 2023"),
    ("Apple's revenue growth last quarter / how much did it spend on capex?", "Apple's capex last quarter"),
    ("Apple's revenue last quarter / and a year ago?", "Apple's revenue four quarters ago"),
    ("Apple's revenue / and the previous quarter?", "Apple's revenue last quarter"),
    ("Show me Apple's revenue for the last 4 quarters", "Apple's revenue in each of the last 4 quarters"),
    ("Is Nike above or below its 200 day", "Is Nike above its 200-day moving average?"),
    ("Which has more cash net of debt, Apple or Intel?", "Which has more net cash, Apple or Intel?"),
    ("What does Nike pay?", "Nike's dividend yield"),
    ("Any news on Nike? / how much has it fallen from its peak?", "How much has Nike fallen from its peak?"),
    ("Is Intel cheaper than Apple?", "Compare Intel and Apple on valuation"),
    ("Is Intel cheaper than Apple? / what about on sales?", "P/S of Intel and Apple"),
    ("Any news on Nike? / how's the stock doing?", "How is Nike doing?"),
]  # fmt: skip
ASKED = {
    "Apple's capex compared to a year ago": (["capex growth", "capex"], ["fiscal"]),
    "Apple's revenue / is that up from last year?": (["revenue growth", "revenue"], ["fiscal"]),
    "Apple's capex last quarter / is that more than a year ago?": (["capex growth", "capex"], ["named"]),
    "Apple's revenue / and vs the previous quarter?": (["revenue step_growth", "revenue"], ["fiscal"]),
    "How much has Apple's revenue grown since 2022?": (["revenue"], ["fiscal", "named"]),
    "Apple's P/E, revenue growth and net margin": (["pe", "revenue growth", "net_margin"], ["now"]),
    "Is Apple's revenue growing?": (["revenue growth", "revenue"], ["fiscal"]),
    "Is Apple's revenue growth slowing?": (["revenue growth"], ["fiscal"] * 4),
    "Is unemployment higher than a year ago?": (["close"], ["now", "day"]),
    "Has Nike raised its dividend?": (["dividends"], ["now", "day"]),
    "Is inflation coming down?": (["yoy"], ["trailing"]),
    "Is Nike at a record high?": (["from_high", "high"], ["all"]),
    "Is Nike near its 52-week high?": (["from_high", "high"], ["trailing"]),
    "Is Nike above its 200-day moving average?": (["close", "close mean", "from_average"], []),
    "When did Nike last report, and what has the stock done since?": (["earnings_date", "total_return"], []),
}


@pytest.mark.parametrize(("said", "plainly"), SAME)
def test_it_has_the_plan_of_the_plain_question(propose, said, plainly):
    assert propose(*said.split(" / ")).plan == propose(plainly).plan is not None


@pytest.mark.parametrize("question", ASKED)
def test_both_sides_are_asked_for(read, question):
    request = read(*question.split(" / "))
    asks = [f"{ask.field} {ask.stat or ''}".strip() for ask in request.asks]
    assert (asks, [when.period.kind for when in request.periods]) == ASKED[question]


@pytest.mark.parametrize(
    "question",
    [
        "What is Apple's market share?",
        "How much interest does Apple pay?",
        "What is the yield on Apple's debt?",
        "What is Apple's quick ratio?",
        "What is Apple's book value per share?",
        "What's Apple's price to operating cash flow?",
        "Is Nike more volatile than usual?",
        "How has Nike done since the pandemic?",
        "Is Nike hard to like?",
        "Who has more employees, Apple or Nike?",
        "Which is more liquid, SPY or QQQ?",
        "How much of Apple does Berkshire own?",
        "How old is Nike?",
        "加息的时候耐克一般表现怎么样？",
        "애플이랑 나이키 중 올해 더 많이 움직인 건?",
        "Which of Apple and Nike moved the least this year?",
        "Which bank stock gained the most in 2025?",
        "Best growth stocks this year",
        "How does Nike do when rates rise?",
        "How does Nike usually do in September?",
        "How high can Nike go?",
        "How many times has Nike doubled since 2020?",
        "How did Nike do the week after its last earnings?",
        "What's Nike's volume compared to normal?",
        "What's the 9-day RSI on Apple?",
        "What is the bull case for Nvidia?",
        "the case for Nike",
        "Nike thesis",
    ],
)
def test_a_figure_that_no_field_gives_is_not_answered_with_another(propose, question):
    assert propose(question).plan is None


def test_a_level_is_given_beside_its_move(propose):
    plan = propose("What's Nike at and how much is it down this week?").plan
    assert [(call.tool, call.args["period"].kind) for call in plan.calls] == [
        ("close", "now"),
        ("total_return", "named"),
    ]


def test_a_multiple_is_todays_even_after_a_filed_figure(propose):
    plan = propose("Apple's revenue and P/E").plan
    assert [(call.tool, call.args["period"].kind) for call in plan.calls] == [("revenue", "fiscal"), ("pe", "now")]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("What was Apple's EPS last quarter", "was that a record"),
        ("Apple's gross margin", "is that good"),
        ("How does Nike usually do after earnings", "what happened this time"),
    ],
)
def test_a_second_question_that_is_not_answered_is_named(propose, first, second):
    both = propose(f"{first} and {second}?")
    assert (both.plan, both.left_out) == (propose(first).plan, second)


@pytest.mark.parametrize(
    "turns",
    [
        ("What is inflation?", "and in Korea?"),
        ("Nike's volatility", "is that high?"),
        ("Which is riskier, Nike or Apple?", "and if I'd put in 5k?"),
    ],
)
def test_a_follow_up_is_not_taken_for_another(propose, turns):
    assert propose(turns[0]).plan and propose(*turns).plan is None


@pytest.mark.parametrize(
    "question",
    [
        "Is Nike a better company than Apple?",
        "Which is better, Nike or Apple?",
        "苹果和耐克哪个更好？",
        "애플이랑 나이키 중 뭐가 더 좋아?",
    ],
)
def test_a_return_does_not_settle_which_is_better(propose, question):
    assert propose(question).left_out and not propose("Which was better last year, Nike or Apple?").left_out


def test_the_best_year_is_of_the_whole_history(read):
    assert read("What was Nike's best year?").periods[0].period.kind == "all"


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("was the biggest disaster", "ascending"),
        ("suffered more", "ascending"),
        ("cost investors more", "ascending"),
        ("did least badly", "descending"),
        ("moved up the most", "descending"),
    ],
)
def test_the_most_of_a_bad_thing_is_the_lowest_return(read, words, order):
    request = read(f"Which of Apple and Nike {words} in 2025?")
    assert ([ask.field for ask in request.asks], request.orders) == (["total_return"], [order])
