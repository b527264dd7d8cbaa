"""Korean and Chinese: amounts, periods, names and what must not be answered. The as-of date is 30 June 2026."""

import random
from contextlib import suppress
from datetime import date
from decimal import Decimal

import pytest

from tieout import Desk
from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.gloss.conjugation import forms
from tieout.planner.gloss.vocabulary import vocabulary
from tieout.planner.planner import Planner
from tieout.stores.record import Record
from tieout.values.errors import InputError

AS_OF = date(2026, 6, 30)


@pytest.mark.parametrize(
    ("said", "value", "currency"),
    [
        ("1,500만 원", 15_000_000, "KRW"),
        ("천만원", 10_000_000, "KRW"),
        ("1억 2천만 원", 120_000_000, "KRW"),
        ("삼백오십만 원", 3_500_000, "KRW"),
        ("5만 5천 원", 55_000, "KRW"),
        ("1.5억", 150_000_000, "KRW"),
        ("만 불", 10_000, "USD"),
        ("$2,000", 2000, "USD"),
    ],
)
def test_korean_amounts(read, said, value, currency):
    amount = read(f"1년 전에 애플을 {said}어치 샀으면 얼마야?").lots[0].amount
    assert (amount.value, amount.currency) == (value, currency)


@pytest.mark.parametrize(
    ("said", "value", "unit"),
    [
        ("五万块", 50_000, "money"),
        ("两万五千元", 25_000, "money"),
        ("1万5", 15_000, "number"),
        ("一千零五十元", 1050, "money"),
        ("十二万美元", 120_000, "money"),
        ("２．５萬元", 25_000, "money"),
        ("3w", 30_000, "number"),
        ("2000", 2000, "number"),
        ("1手", 100, "shares"),
        ("三百股", 300, "shares"),
    ],
)
def test_chinese_amounts(read, said, value, unit):
    amount = read(f"一年前买了{said}茅台，现在值多少？").lots[0].amount
    assert (amount.value, amount.unit) == (value, unit)


@pytest.mark.parametrize(
    ("said", "size"), [("万2.5", "0.00025"), ("万分之三", "0.0003"), ("千一", "0.001"), ("百分之零点五", "0.005")]
)
def test_chinese_fee_rates(read, said, size):
    (fee,) = read(f"卖出100股茅台，佣金{said}，到手多少？").fees
    assert (fee.size.value, fee.on) == (Decimal(size), "sale")


@pytest.mark.parametrize(
    ("korean", "chinese", "base", "last"),
    [
        ("작년 상반기", "去年上半年", "2024-12-31", "2025-06-30"),
        ("25년 3분기", "二〇二五年三季度", "2025-06-30", "2025-09-30"),
        ("재작년", "前年", "2023-12-31", "2024-12-31"),
        ("최근 1년", "近一年", "2025-06-30", "2026-06-30"),
        ("지난 1년 반 동안", "过去一年半", "2024-12-30", "2026-06-30"),
        ("최근 3주", "最近三个星期", "2026-06-09", "2026-06-30"),
        ("연초 대비", "年初至今", "2025-12-31", "2026-06-30"),
        ("지난달", "上个月", "2026-04-30", "2026-05-31"),
        ("작년 말보다", "比去年年底", "2025-12-31", "2026-06-30"),
        ("2024년 3~5월", "2024年3到5月", "2024-02-29", "2024-05-31"),
        ("3월 3일부터 9일까지", "3月3日至9日", "2026-03-03", "2026-03-09"),
        ("3월 2일 종가부터 4월 1일 종가까지", "从3月2日收盘到4月1日收盘", "2026-03-02", "2026-04-01"),
        ("3월 31일 기준 연초 대비", "截至3月31日今年以来", "2025-12-31", "2026-03-31"),
    ],
)
def test_periods(read, korean, chinese, base, last):
    for question in (f"애플 {korean} 얼마나 올랐어?", f"苹果{chinese}涨了多少？"):
        (when,) = read(question).periods
        window = when.period.window(AS_OF)
        assert (str(window.base), str(window.last)) == (base, last), question


@pytest.mark.parametrize(
    ("question", "symbols"),
    [
        ("삼전이랑 하이닉스의 주가는?", ["005930.KS", "000660.KS"]),
        ("엔비디아주가얼마야", ["NVDA"]),
        ("삼성전쟈 주가", ["005930.KS"]),
        ("aapl하고 TSLA 종가", ["AAPL", "TSLA"]),
        ("茅台、浦发和英伟达的股价", ["600519.SS", "600000.SS", "NVDA"]),
        ("貴州茅臺（６００５１９）的股價", ["600519.SS"]),
        ("美国10年期国债收益率", ["DGS10"]),
        ("환율 얼마야", ["DEXKOUS"]),
    ],
)
def test_names(read, question, symbols):
    assert read(question).subjects == symbols


@pytest.fixture(scope="module")
def funds(tmp_path_factory):

    home = tmp_path_factory.mktemp("funds")
    (home / "funds.csv").write_text(
        "基金代码,拼音缩写,基金简称,基金类型,拼音全称\n"
        "900001,A,远山优选领航三个月持有混合A,混合型,A\n900002,A,远山优选领航三个月持有混合C,混合型,A\n"
        "900003,A,远山中证光伏指数(LOF)A,指数型,A\n900004,A,远山稳进债券,债券型,A\n"
        "900005,A,远山元和丰泽中短债A,债券型,A\n900006,A,远山元和丰泽中短债E,债券型,A\n",
        encoding="utf-8",
    )
    with Desk(home, offline=True) as desk:
        desk.import_files(home / "funds.csv")
    record = Record(next(home.glob("*.db")))
    directory = Directory(record.market())
    yield Planner(NameIndex.build(directory), directory)
    record.close()


@pytest.mark.parametrize(
    ("said", "symbol"),
    [
        ("远山优选领航A", "900001.OF"),
        ("远山优选领航基金C类", "900002.OF"),
        ("远山光伏A", "900003.OF"),
        ("远山稳进", "900004.OF"),
        ("远山丰泽E", "900006.OF"),
        ("优选领航C", "900002.OF"),
    ],
)
def test_a_fund_is_found_by_its_short_name(funds, said, symbol):
    assert funds.propose(f"{said}的净值是多少", AS_OF).request.subjects == [symbol]


def test_a_fund_without_its_class_is_asked_about(funds):
    proposal = funds.propose("远山优选领航的净值", AS_OF)
    assert (proposal.status, proposal.symbols) == ("clarify", ["900001.OF", "900002.OF"])


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("애플의 2024년 아이폰 매출은?", "아이폰"),
        ("애플 작년 세후 수익률", "세후"),
        ("물가를 반영한 애플의 작년 수익률", "물가"),
        ("애플이 작년에 안 오른 날은 며칠이야?", "안"),
        ("위기 때 애플 주가", "위기"),
        ("蘋果去年的雲端收入是多少", "雲端"),
        ("按对数口径，苹果去年的收益率", "对数"),
        ("苹果3月之前的最高价", "之前"),
        ("苹果2024年第二好的月份", "第"),
        ("上周一买了30股苹果，昨天又买了20股，这60股现在值多少", "60股"),
        ("半年前买了10股苹果，在跌幅最大的那一天卖掉，亏多少", "最大"),
        ("从3月2日的开盘价算，苹果的收益率是多少", "开盘价"),
        ("三年前买了500美元苹果，去年的收益率是多少", "去年"),
        ("애플 3월 2일 시가 대비 수익률", "시가"),
        ("去年收益率排在40名的美股是哪只", "排在40名"),
        ("今天哪些美股下跌超过3美元", "超过3美元"),
        ("去年收益率达到20%的美股里哪只最高", "20%"),
    ],
)
def test_a_word_that_is_not_understood_is_quoted_as_it_was_typed(propose, question, words):
    proposal = propose(question)
    assert proposal.status == "unsupported"
    assert f'"{words}' in proposal.message


@pytest.mark.parametrize(
    ("turns", "status"),
    [
        (["현대 주가"], "clarify"),
        (["贵州矛台的股价"], "clarify"),
        (["얼마나 떨어졌어?"], "clarify"),
        (["꿀꿀상사 주가 얼마야"], "no_data"),
        (["苹果的股价", "那咕噜噜的股价呢"], "no_data"),
        (["일본 실업률"], "no_data"),
        (["茅台值得买吗"], "unsupported"),
    ],
)
def test_what_gets_no_figure(propose, turns, status):
    assert propose(*turns).status == status


def test_a_passing_remark_is_named_and_an_opinion_is_left_out(read, propose):
    assert '"등산" is taken as a passing remark.' in read("친구랑 등산 갔는데, 애플 작년 수익률 얼마야?").assumptions
    proposal = propose("苹果去年涨了多少？现在还值得买吗？")
    assert (proposal.status, proposal.left_out) == ("planned", "现在还值得买吗")


@pytest.mark.parametrize(
    ("question", "lots"),
    [
        ("3월 3일과 4월 1일에 애플을 각각 500달러씩 샀으면 얼마야?", [("03-03", 500), ("04-01", 500)]),
        ("3月3日和4月1日分别买了500美元和800美元苹果，现在值多少", [("03-03", 500), ("04-01", 800)]),
        ("지난 3월 3일에 애플 500달러, 4월 1일에 800달러 더 샀어. 수익은?", [("03-03", 500), ("04-01", 800)]),
    ],
)
def test_each_purchase_keeps_its_own_day(read, question, lots):
    assert [(f"{lot.bought.period.start:%m-%d}", lot.amount.value) for lot in read(question).lots] == lots


def test_last_march_is_a_month_and_the_last_three_months_a_length(read):
    assert read("애플 지난 3월 수익률").periods[0].period.start == date(2026, 3, 1)
    assert read("苹果近3月收益率").periods[0].period.window(AS_OF).base == date(2026, 3, 30)


def test_a_follow_up_may_change_language(read):
    request = read("Apple's volatility in 2023", "那微软呢？", "2022년은?")
    assert (request.subjects, request.asks[0].field) == (["MSFT"], "volatility")
    assert request.periods[0].period.start == date(2022, 1, 1)


@pytest.mark.parametrize(
    ("stem", "expected"),
    [("물리", "물린 물려 물렸"), ("오르", "오른 올라 올랐"), ("바꾸", "바꿀 바꿔 바꿨"), ("변하", "변한 변해 변했")],
)
def test_a_verb_is_known_in_its_forms(stem, expected):
    assert set(expected.split()) <= set(forms(stem))


@pytest.mark.parametrize(("language", "gap"), [("ko", " "), ("zh", "")])
def test_known_words_in_any_order_are_planned_or_declined(propose, language, gap):
    """Nothing but a date that does not exist may raise."""
    known, rng = vocabulary(language), random.Random(0)
    kinds = {}
    for word, (kind, _) in known.words.items():
        kinds.setdefault(kind, []).append(word)
    parts = [*kinds.values(), *[["AAPL", "MSFT", "SPY", "CPI"]] * 20, *[[f"3{each}" for each in known.counters]] * 25]
    for _ in range(250):
        question = gap.join(rng.choice(rng.choice(parts)) for _ in range(rng.randint(1, 7)))
        with suppress(InputError):
            propose(*rng.choice([[], ["$100 in AAPL a year ago"], ["AAPL return"]]), question)


@pytest.mark.parametrize(
    "question",
    [
        "上周一买了30股苹果，昨天又买了20股，这50股现在值多少",
        "上周一买了30股苹果，昨天又买了20股，一共50股，赚了多少",
        "上周一买了30股苹果，昨天又买了20股，今天卖出50股，赚了多少",
        "3월 3일에 애플 30주 사고 4월 1일에 20주 더 샀어. 그 50주 지금 얼마야?",
    ],
)
def test_a_restated_total_is_no_further_lot(read, question):
    assert [lot.amount.value for lot in read(question).lots] == [30, 20]


def test_first_to_second_is_a_ranking(read):
    request = read("苹果、特斯拉和英伟达去年的收益率从第一到第二怎么排")
    assert (request.orders, request.limit) == (["descending"], 2)


def test_the_price_paid_then_belongs_to_the_purchase(read):
    (lot,) = read("半年前买了40股苹果，当时每股花了200美元，现在赚了多少").lots
    assert (lot.amount.value, lot.price.value) == (40, 200)


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("苹果今天的开盘价比昨天的收盘价高多少", ["open", "close"]),
        ("苹果今天的开盘价比昨天的收盘价低多少", ["close", "open"]),
        ("애플 오늘 시가는 어제 종가보다 얼마나 올랐어?", ["open", "close"]),
        ("苹果昨天最高价和最低价的差价是多少", ["high", "low"]),
    ],
)
def test_one_kind_of_price_against_another_is_their_difference(read, question, fields):
    request = read(question)
    assert ([ask.field for ask in request.asks], request.operations) == (fields, ["difference"])


@pytest.mark.parametrize(
    "question", ["苹果今年以来的最高价、最低价和现在的股价", "Costco's high and low in 2024 and its price today"]
)
def test_a_period_reaches_every_field_of_its_list(read, question):
    high, low, close = read(question).asks
    assert high.when == low.when != close.when


@pytest.mark.parametrize(
    ("question", "order"),
    [
        ("애플, 테슬라, 엔비디아를 작년 수익률이 나쁜 것부터 보여줘", "ascending"),
        ("애플, 테슬라, 엔비디아를 작년 변동성이 가장 높은 것부터 알려줘", "descending"),
        ("苹果、特斯拉和英伟达去年的收益率，低的放前面", "ascending"),
    ],
)
def test_what_comes_first_orders_them_all(read, question, order):
    request = read(question)
    assert (request.orders, request.limit) == ([order], None)


@pytest.mark.parametrize(
    ("said", "comparison", "value"),
    [
        ("收益率正好是12.5%", "=", "0.125"),
        ("涨跌幅是负7.25%", "=", "-0.0725"),
        ("跌幅刚好是3%", "=", "-0.03"),
        ("成交额超过2亿300万15元74分", ">", "203000015.74"),
        ("收盘价是8元5角", "=", "8.5"),
    ],
)
def test_chinese_conditions(read, said, comparison, value):
    ((ask,),) = read(f"昨天{said}的A股有哪些").conditions
    assert (ask.test.comparison, ask.test.value.value) == (comparison, Decimal(value))


@pytest.mark.parametrize(
    ("question", "field"),
    [
        ("Costco's return on equity", "return_on_equity"),
        ("애플 ROE", "return_on_equity"),
        ("Costco's calmar in 2024", "calmar"),
        ("近一个月指数增强高于2%的基金", "index_excess_return"),
    ],
)
def test_fields_by_their_everyday_words(read, question, field):
    request = read(question)
    assert [ask.field for ask in request.asks or request.conditions[0]] == [field]


@pytest.mark.parametrize(
    ("said", "plainly"),
    [
        (
            "我两年前买了八千美元苹果，九个月前4千美元，现在值多少？",
            "两年前买了8000美元苹果，九个月前买了4000美元，现在值多少？",
        ),
        ("昨天买了100股茅台，今天卖出后赚了多少", "昨天买了100股茅台，今天卖出，赚了多少"),
        (
            "一年前买了900美元耐克，之后在半年前加投了300美元，赚了多少",
            "一年前买了900美元耐克，半年前追加300美元，赚了多少",
        ),
        ("同事总推荐波音，它过去一年的回报是多少？", "波音过去一年的回报是多少？"),
        ("耐克去年波动高不高？", "耐克去年的波动率"),
        ("110011.OF去年业绩怎么样", "110011.OF去年的收益率"),
        ("卖出70股辉瑞，费用一共按0.1%算，到手多少？", "卖出70股辉瑞，手续费0.1%，到手多少？"),
        ("화이자 70주 팔 때 0.2%가 비용으로 나가면 얼마 받아?", "화이자 70주 팔면 수수료 0.2% 떼고 얼마 받아?"),
    ],
)
def test_a_roundabout_wording_has_the_plain_ones_plan(propose, said, plainly):
    assert propose(said).plan == propose(plainly).plan is not None


def test_how_another_year_was_still_asks_for_the_filed_figure(read):
    request = read("苹果2024财年的净利润", "前一年怎么样？")
    assert ([ask.field for ask in request.asks], request.periods[0].period.year) == (["net_income"], 2023)
