from decimal import Decimal
from itertools import cycle

import numpy as np
import pytest

from tests.catalog.tiny import program
from tieout import InputError
from tieout.planner.catalog import Catalog, CatalogPlanner, Example
from tieout.planner.catalog.reading.numerals import numerals
from tieout.planner.catalog.reading.products import Products
from tieout.planner.learning.memory import Memory
from tieout.planner.learning.ranker import Ranker
from tieout.planner.learning.shelf import Shelf
from tieout.planner.learning.vectors import all_cosines, bag, cosines, indexed, words
from tieout.planner.stages.confidence import Calibration
from tieout.planner.stages.neighbours import snake


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("1亿1106万3485元37分", "111063485.37", "元"),
        ("五万块", "50000", "元"),
        ("一万五", "15000", ""),
        ("2.5w", "25000", ""),
        ("6块3毛8", "6.38", "元"),
        ("3元零5分", "3.05", "元"),
        ("2块41分07", "2.4107", "元"),
        ("3,948,992.74元", "3948992.74", "元"),
        ("两千零二十股", "2020", "股"),
        ("万2.5", "0.00025", "%"),
        ("百分之七点一四", "0.0714", "%"),
        ("负12.45%", "-0.1245", "%"),
        ("第698名", "698", "名"),
        ("2013年9月25号", "20130925", "date"),
        ("半年", "6", "个月"),
        ("20个交易日", "20", "日"),
    ],
)
def test_numerals(text, value, unit):
    assert [(each.value, each.unit) for each in numerals(f"是{text}的")] == [(Decimal(value), unit)]


def test_words_that_only_look_like_numerals():
    assert list(numerals("查一下一共多少钱一股,十分感谢")) == []


def test_rankings_merge_in_snake_order():
    assert snake([[1, 2, 3], [4, 1, 5], [6, 7, 8]], 6) == [1, 4, 6, 7, 2, 3]


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("青松银行昨天的开盘价是多少", "股票查询"),
        ("长河消费升级C的申购费率", "基金查询"),
        ("哪些股票昨天收盘价低于8元", "条件选股"),
    ],
)
def test_intents(planner, question, intent):
    assert planner.read(question).intent == intent


def test_a_keyword_corrects_the_vote(planner):
    question = "我昨天买了哪些股票，今天卖出能赚多少钱"
    assert planner.plan(question, without="corrections").reading.intent != "条件选股"
    assert planner.plan(question).reading.intent == "条件选股"


def test_several_products_come_in_the_questions_order(planner):
    assert [each.name for each in planner.read("赤峰电力和青松银行的总市值").products] == ["赤峰电力", "青松银行"]


def test_an_example_is_not_its_own_neighbour(planner):
    assert all(example not in reading.examples for reading, example in planner.lessons())


class Embedder:
    """Knows one thing that no spelling shows: 贵不贵 is about fees."""

    def __init__(self, name):
        self.name, self.seen = name, 0

    def embed(self, texts):
        self.seen += len(texts)
        return np.array([[1.0, 0.0] if "贵不贵" in text or "费率" in text else [0.0, 1.0] for text in texts])


def test_embedders_join_the_search_and_embed_the_examples_once(folder, tmp_path):
    CatalogPlanner(folder, tmp_path, embedders=[Embedder("a"), Embedder("b")])
    planner = CatalogPlanner(folder, tmp_path, embedders=[again := Embedder("a"), Embedder("b")])
    examples = planner.read("我买了长河消费升级C，贵不贵").examples
    assert sum("申购费率" in each.question for each in examples) >= 2
    assert again.seen == 1
    with pytest.raises(InputError, match="At most 3"):
        CatalogPlanner(folder, embedders=[Embedder(name) for name in "abcd"])


def bags(count):
    random = np.random.default_rng(0)
    return [bag(words([f"w{int(n)}" for n in random.exponential(12, 8)])) for _ in range(count)]


def test_all_cosines_agree_with_one_query_at_a_time():
    index = indexed(given := bags(120))
    assert all_cosines(index) == pytest.approx(np.array([cosines(index, each) for each in given]), abs=1e-5)


def test_leaving_rows_out_equals_never_having_learned_them():
    # Every word is in two rows, with or without the last two, so that rarity cannot differ between words.
    rows = [bag(words(pair)) for pair in (["a", "b"], ["b", "c"], ["c", "d"], ["d", "a"], ["a", "c"], ["b", "d"])]
    whole, part = Memory(Shelf(), "m", lambda: rows), Memory(Shelf(), "m", lambda: rows[:4])
    for query in (rows[4], bag(words(["a", "b", "c"]))):
        assert whole.weights(query, [4, 5]) == pytest.approx([*part.weights(query), 0, 0], abs=1e-5)


def test_a_ranker_learns_which_measure_matters():
    tables = np.random.default_rng(0).normal(size=(150, 4, 3))
    ranker = Ranker(Shelf(), "r", lambda: [(rows, list(rows[:, 2] == rows[:, 2].min())) for rows in tables[:100]])
    assert sum(ranker.scores(rows).argmax() == rows[:, 2].argmin() for rows in tables[100:]) >= 42


def test_calibration_learns_that_a_sure_guess_is_right_three_times_in_four():
    sure = np.array([4.0])
    assert Calibration(Shelf(), "c", list).chance(sure) == pytest.approx(0.982, abs=0.001)
    trials = [(sure, n % 4 > 0) for n in range(400)]
    assert Calibration(Shelf(), "c", lambda: trials).chance(sure) == pytest.approx(0.75, abs=0.01)


def test_names_are_learned_from_enough_examples():
    """Here people drop a name's first word, which recall alone takes for the likelier half to say."""
    places, trades = "东南西北中上下左右前后内", "钢铁 煤炭 纺织 造纸 化工 航运 家电 医药 白酒 乳业 光伏 水泥".split()
    pairs = [
        (place + "州", trade[0] + mark) for place in places for trade, mark in zip(trades, cycle(places), strict=False)
    ]
    names = [first + second for first, second in pairs[::13]] + [second + "股份" for _, second in pairs[::13]]
    forms = ["{}的总市值是多少", "请问{}现在的总市值", "我想知道{}的市值"]
    asked = [
        (form.format(name[2:]) + end, name) for name in names[1:12] for form in forms for end in ("", "？", "呢", "啊")
    ]
    examples = [Example(text, program("总市值()", name), "股票查询", n) for n, (text, name) in enumerate(asked)]
    products = Products(Shelf(), Catalog({}, {"names": names}, examples, ""), range(len(asked)), lambda _: {})

    def named(question, **options):
        return [each.name for each in products.find(question, {}, **options)]

    assert named("请问钢东的总市值", plain=True) == ["钢东股份"]
    assert named("请问钢东的总市值") == ["东州钢东"]
    assert named(f"请问{names[1][2:]}和东州钢东的总市值") == [names[1], "东州钢东"]
