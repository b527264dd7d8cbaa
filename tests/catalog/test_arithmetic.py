"""How spelt-out arithmetic is read, and what sense a formula makes."""

import pytest

from tests.catalog.tiny import FUNDS
from tieout.planner.catalog.folder import Api, products
from tieout.planner.catalog.lookups import terms
from tieout.planner.catalog.lookups.formulas import Amount, Look, Step
from tieout.planner.catalog.lookups.growth import grown, totals
from tieout.planner.catalog.lookups.literal import literal, readings
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.sense import sense
from tieout.planner.catalog.reading.spans import Scanner

ODDS = {
    Look(f"查询{field}", period, 0): 0.0 for field in ("收盘价", "开盘价", "最高价") for period in ("今日", "昨日")
} | {Look("查询总市值", "", 0): 0.0}
CLOSE, OLD_CLOSE, OPEN, OLD_OPEN, HIGH, _, CAP = ODDS
SUM, SHARES, RATE = Amount("#", 0), Amount("#", 0, "shares"), Amount("%", 0)
FEE, RETURN = Look("查询申购费率", "", 0), Look("查询近期收益率", "1年", 0)


def step(first, sign, second):
    return Step(sign, (first, second))


def mentioned(question):
    fields = [*ODDS, FEE]
    return Mentions(Scanner(Api("股票查询", each.api, 1, False, (), "") for each in fields).scan(question))


GAP = step(CLOSE, "-", OPEN)


@pytest.mark.parametrize(
    ("question", "draft"),
    [
        ("的收盘价减去开盘价后，与总市值的比值", [step(GAP, "/", CAP)]),
        ("的最高价除以收盘价和开盘价的差", [step(HIGH, "/", GAP)]),
        ("的最高价乘以(收盘价减去开盘价)", [step(HIGH, "*", GAP)]),
        ("的收盘价和开盘价差多少，以及这个差值占最高价的比例", [GAP, step(GAP, "/", HIGH)]),
        ("的开盘价比收盘价低多少", [GAP]),
        ("的收盘价和开盘价之差的一半", [step(GAP, "/", 2)]),
        ("的收盘价和开盘价差额的8%", [step(GAP, "*", RATE)]),
        ("的收盘价比昨天高了百分之多少", [step(step(CLOSE, "-", OLD_CLOSE), "/", OLD_CLOSE)]),
        ("今天的收盘价减去昨天的，再除以总市值", [step(step(CLOSE, "-", OLD_CLOSE), "/", CAP)]),
        ("今天和昨天的收盘价与开盘价之差", [GAP, step(OLD_CLOSE, "-", OLD_OPEN)]),
        ("的收盘价、开盘价和最高价之和", [step(step(CLOSE, "+", OPEN), "+", HIGH)]),
    ],
)
def test_the_plainest_reading(question, draft):
    assert literal(mentioned(question), ODDS) == tuple(draft)


def test_a_difference_may_run_either_way_and_a_subtraction_may_not():
    assert readings(mentioned("的收盘价和开盘价之差"), ODDS) == [(GAP,), (step(OPEN, "-", CLOSE),)]
    assert readings(mentioned("的收盘价减去开盘价"), ODDS) == [(GAP,)]


def test_a_step_that_feeds_on_itself_stays_small():
    (formula,) = literal(mentioned("的收盘价和开盘价之差" + "，再乘以这个结果" * 12), ODDS)
    assert len(terms.spelt(formula)) < 200


@pytest.mark.parametrize(
    ("formula", "kind"),
    [
        (step(SUM, "*", FEE), ("fee", "+", "money")),
        (step(step(SUM, "+", step(SUM, "*", RETURN)), "*", FEE), ("fee", "+", "money")),
        (step(SUM, "*", step(RETURN, "-", FEE)), ("gain", "-", "money")),
        (step(SHARES, "*", GAP), ("gain", "", "money")),
        (step(step(SUM, "-", step(SUM, "*", FEE)), "/", CLOSE), ("whole", "-", "shares")),
        (step(CAP, "+", CLOSE), ("whole", "", "mixed")),
        (step(SUM, "*", Look("查询基金经理", "", 0)), ("none", "", "")),
    ],
)
def test_kinds_of_quantity(formula, kind):
    assert terms.kind(formula) == kind


def test_a_gain_is_the_sale_less_the_purchase_and_a_loss_the_reverse():
    gain, loss = (mentioned(f"按开盘价买入，按收盘价卖出，{word}多少") for word in ("赚", "亏"))
    turned = step(OPEN, "-", CLOSE)
    assert sense(GAP, gain) == sense(turned, loss) != sense(turned, gain)


def test_regular_payments_are_added_up():
    question = "我两年前投了900元，之后每月定投50元，一共投入了多少"
    monthly = step(Amount("#", 1), "*", Amount("m", 0))
    assert (step(SUM, "+", monthly),) in totals(mentioned(question))


def test_a_plan_of_sums_alone_still_names_its_product(planner):
    found = planner.plan(f"{FUNDS[0]}我先投了900元，又投了50元，一共投入了多少").tallies
    assert all(products(each.program) == [FUNDS[0]] for each in found)


def test_a_stated_rate_may_stand_for_one_that_is_looked_up():
    mentions = mentioned("买900元，申购费率按2%算，要付多少")
    assert (step(SUM, "*", RATE),) in grown((step(SUM, "*", FEE),), mentions, {FEE: 1.0})


def test_a_length_of_time_is_not_the_same_period():
    spans = mentioned("哪些股票上周停牌超过2天并且同期收盘价低于9元").spans
    assert [each.name for each in spans.periods] == ["上周", "2日", "上周"]


def test_a_field_does_not_swallow_the_next():
    apis = [Api("股票查询", f"查询{name}", 1, False, (), "") for name in ("每股收益", "每股收益ttm", "市盈率ttm")]
    assert [each.name for each in Scanner(apis).scan("每股收益和市盈率ttm").fields] == ["查询每股收益", "查询市盈率ttm"]
