import pytest

from tests.catalog.tiny import FUNDS, program
from tieout.planner.catalog.outcomes import outcome

CASES = [
    ("紫藤医药上周的最高价是多少", "最高价('上周')", "紫藤医药"),
    ("我昨天买了两千五百股紫藤，今天卖出能赚多少钱", "(收盘价('今日') - 收盘价('昨日')) * 2500", "紫藤医药"),
    ("遠山智選先鋒Ａ的基金經理從業多少年了", "基金经理从业年限()", FUNDS[0]),
    (
        "我一年前购买了2000元远山智选先锋A基金，并且在6个月前追加了3000元，我到现在总的收益是多少？",
        "近期收益率('1年') * 2000 + 近期收益率('6个月') * 3000",
        FUNDS[0],
    ),
    (
        "昨天涨跌幅是2.5%或者总市值低于3亿5000万元的股票有哪些",
        "涨跌幅('等于', 0.025, '昨日') | 总市值('小于', 350000000)",
        None,
    ),
]


@pytest.mark.parametrize(("question", "formula", "product"), CASES)
@pytest.mark.parametrize("without", [None, "composer"])
def test_a_new_question_gets_its_own_product_periods_and_amounts(planner, question, formula, product, without):
    assert outcome(planner.plan(question, without=without).program) == outcome(program(formula, product))


@pytest.mark.parametrize(
    ("question", "formula", "product"),
    [
        (
            "紫藤医药今天的最高价和昨天的开盘价之差除以总市值是多少",
            "(最高价('今日') - 开盘价('昨日')) / 总市值()",
            "紫藤医药",
        ),
        ("昨天收盘价不超过4块3毛5的股票有哪些", "收盘价('小于', 4.35, '昨日')", None),
        ("哪些股票今天跌幅超过3%", "涨跌幅('小于', -0.03, '今日')", None),
        (
            "哪些股票总市值高于9亿元或者上周开盘价低于7元并且收盘价高于8元",
            "总市值('大于', 900000000) | 开盘价('小于', 7, '上周') & 收盘价('大于', 8, '上周')",
            None,
        ),
    ],
)
def test_the_composer_builds_plans_that_no_example_has(planner, question, formula, product):
    assert outcome(planner.plan(question).program) == outcome(program(formula, product))


@pytest.mark.parametrize("question", ["我昨天买了紫藤医药，今天卖出能赚多少钱", "今天开盘价比较高的股票有哪些"])
def test_no_amount_comes_from_a_neighbour(planner, question):
    calls = [call for tally in planner.plan(question).tallies for plan in tally.spellings for call in plan.calls]
    assert [each for call in calls for each in call.operands if isinstance(each, str) and each[0].isdigit()] == []


def test_a_clear_question_is_planned(planner):
    decision = planner.plan("紫藤医药上周的最高价是多少")
    assert (decision.status, decision.message) == ("planned", "")


def test_a_name_that_fits_two_products_asks_back(planner):
    decision = planner.plan("远山A基金的申购费率是多少")
    assert decision.status == "clarify"
    assert FUNDS[0] in decision.message and FUNDS[2] in decision.message


@pytest.mark.parametrize(
    "question",
    ["昨天的开盘价是多少", "明天会下雨吗", "What is love?", "紫藤医药的董事长喜欢吃什么", "1" * 4000, "◆@#\0"],
)
def test_what_is_not_understood_is_not_planned(planner, question):
    decision = planner.plan(question)
    assert decision.status != "planned" and decision.message
