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
