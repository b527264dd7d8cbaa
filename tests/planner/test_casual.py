"""Questions typed in a hurry: slang, asides, corrections and shifted periods."""

import pytest

SAME = [
    # An unknown word that cannot matter where it stands
    ("老马的特斯拉去年收益率", "特斯拉去年收益率"),
    ("쿡형네 애플 작년 수익률", "애플 작년 수익률"),
    ("钩子（NKE）去年收益率", "耐克去年收益率"),
    ("耐克去年最低蹲到过多少", "耐克去年最低多少"),
    ("微软2024财年研发撒了多少钱", "微软2024财年研发是多少"),
    ("裂开，耐克去年收益率是多少", "耐克去年收益率是多少"),
    # Amounts and dates
    ("五粮液成本68块5，600股，盈亏多少", "五粮液成本68.5元，一共600股，盈亏多少"),
    ("五粮液成本168，600股，盈亏多少", "五粮液成本168元，600股，盈亏多少"),
    ("一年前买了1，500美元耐克，现在值多少", "一年前买了1500美元耐克，现在值多少"),
    ("3月4号买了耐克两万，5月6号卖出，赚了多少", "3月4号买了两万耐克，5月6号卖出，赚了多少"),
    ("3月4号买了两万耐克，现在变多少钱了", "3月4号买了两万耐克，现在值多少"),
    ("耐克 2025.2.3-2025.6.20 涨跌幅", "耐克2025年2月3日到2025年6月20日涨跌幅"),
    ("耐克24Q4收益率", "耐克2024年四季度收益率"),
    ("나이키 종가를 조회하여 주세요", "나이키 종가"),
    ("a quarter million dollars in Nike 2 years ago, worth now?", "$250,000 in Nike 2 years ago, worth now?"),
    ("Nike return 1H24", "Nike return in the first half of 2024"),
    ("Nike return Mar thru Aug 2025", "Nike return from March to August 2025"),
    ("나이키 20일선 얼마야", "나이키 20일 이동평균 얼마야"),
    ("나이키 한달새 얼마나 올랐어", "나이키 한 달 동안 얼마나 올랐어"),
    # Words with two senses
    ("나이키 100달러 깨졌어?", "나이키 종가"),
    ("耐克定投了两年，每月2000，现在值多少", "每月定投2000耐克两年，现在值多少"),
    ("나이키 고점에서 얼마나 빠졌어", "나이키 고점 대비 얼마나 빠졌어"),
    ("나이키 한달 전이랑 비교하면 어때", "나이키 한달 전보다 얼마나 올랐어"),
    ("나이키 200달러에 샀는데 본전까지 몇프로 남았어", "나이키 200달러에 샀는데 본전 되려면 몇프로 올라야 돼"),
    ("耐克最近三年每年的收益", "耐克最近三年各年收益率"),
    ("美國十年期公債殖利率是多少", "美国10年期国债收益率是多少"),
    ("美债10年减2年利差是多少", "期限利差是多少"),
    ("今年4月非农多了多少人", "今年4月非农增加了多少人"),
    ("十年期美债上个月3号收益率报多少", "上个月3号的10年期美债收益率是多少"),
    ("나이키 두 달 전이랑 비교하면 등락률이 어떻게 돼?", "나이키 두 달 전보다 몇 프로 올랐어?"),
    ("GE Aerospace return in 2024", "GE return in 2024"),
    ("How much did Intel sink into buybacks in fiscal 2020?", "Intel buybacks in fiscal 2020"),
    ("my broker doesnt do fractional. how many Nike shares for $900?", "how many whole Nike shares for $900?"),
    ("微软2024财年营收增加了多少钱", "By how many dollars did Microsoft's revenue rise in fiscal 2024?"),
    ("What are 40 MAR worth?", "What are 40 shares of Marriott worth?"),
    ("Value: 70 NKE, 2,000 T.", "What are 70 shares of Nike and 2,000 shares of AT&T worth?"),
    ("나이키 최근 5일 종가", "나이키 최근 5일 매일 종가"),
    ("나이키 처음으로 100달러 넘은 날이 언제야", "When did Nike first close above $100?"),
    # Follow-ups
    ("나이키 52주 최고가 / 거기서 몇 퍼 빠졌어?", "나이키 52주 최고가 대비 몇 퍼 빠졌어?"),
    ("나이키 52주 최저가 / 얼마나 올랐어?", "나이키 52주 최저가 대비 얼마나 올랐어?"),
    ("나이키 3월 3일 종가 / 거기서 얼마나 올랐어?", "나이키 3월 3일부터 얼마나 올랐어?"),
    ("나이키 이번 달 수익률 / 고점 대비로는?", "나이키 고점 대비 얼마나 빠졌어"),
    ("나이키 2022년 수익률 / 고점 대비로는?", "나이키 2022년 고점 대비 등락"),
    (
        "나이키 올해 최저가 찍은 날이랑 그때 가격 / 지금은 그보다 몇 프로 높아?",
        "나이키 올해 최저가 대비 얼마나 올랐어?",
    ),
    ("나이키 올해 5% 넘게 빠진 날 며칠이야 / 그중 제일 심했던 날은?", "나이키 올해 제일 많이 빠진 날은?"),
    ("1000달러 환전하면 얼마야", "1000달러는 원화로 얼마야"),
    ("去年国庆前买了3万耐克，现在值多少", "去年10月1日前一天买了3万耐克，现在值多少"),
    ("How far is Nike down from its March high?", "나이키 3월 고점에서 얼마나 밀렸어"),
    ("나이키 올해 수익률 / 애플도 같이 넣어줘", "나이키랑 애플 올해 수익률"),
    (
        "애플 지난 분기 매출이랑 영업이익 / 전년 동기 대비로는?",
        "Apple's revenue growth and operating income growth last quarter",
    ),
    ("耐克去年8月收益率 / 下一个月呢", "耐克去年9月收益率"),
    ("耐克2024年收益率 / 再往前推三年呢", "耐克2021年收益率"),
    ("微软2024财年营收 / 上一财年呢", "微软2023财年营收"),
    ("微软上一财年营收", "微软最新财年营收"),
    ("耐克去年收益率 / 打错了，是辉瑞", "辉瑞去年收益率"),
    ("나이키 2024년 1분기 수익률 / 그 다음 분기는?", "나이키 2024년 2분기 수익률"),
    ("2025년 3월 실업률 / 그 전해 같은 달엔?", "2024년 3월 실업률"),
    ("나이키 어제 고가 / 고가가 아니라 저가요", "나이키 어제 저가"),
    ("기아 1년 전에 300만원 샀으면 지금 얼마? / 300 말고 900만원", "기아 1년 전에 900만원 샀으면 지금 얼마?"),
    ("Nike volatility in 2025 / now go back two years earlier", "Nike volatility in 2023"),
    ("Nike return in Q1 2025 / quarter after that?", "Nike return in Q2 2025"),
]


@pytest.mark.parametrize(("said", "plainly"), SAME)
def test_it_has_the_plan_of_the_plain_question(propose, said, plainly):
    assert propose(*said.split(" / ")).plan == propose(plainly).plan is not None


def test_what_is_passed_over_is_named(propose):
    assert propose("老马的特斯拉去年收益率").request.assumptions == ['"老马" is taken as a passing remark.']


@pytest.mark.parametrize(
    "question",
    [
        "云计算，亚马逊去年营收是多少",  # a part of the company
        "苹果耳机的去年营收",
        "反向的QQQ去年收益率",  # another product
        "蜜雪，耐克，辉瑞去年收益率是多少",  # one of a list
        "go ahead and sell 15 NKE at market",
        "best 2025 return among the energy stocks, Chevron doesnt count",
    ],
)
def test_a_word_that_could_matter_still_stops_the_answer(propose, question):
    assert propose(question).plan is None


@pytest.mark.parametrize("question", ["나이키 지금 사도 됨?", "나이키 팔아야 되나", "耐克现在能抄底吗"])
def test_advice_is_declined_as_advice(propose, question):
    assert propose(question).message.startswith("I do not forecast or advise.")


def test_the_two_are_those_of_the_last_two_questions(read):
    assert read("나이키 올해 수익률", "애플은?", "둘이 비교해서 차트로 보여줘").subjects == ["NKE", "AAPL"]


def test_a_figure_is_given_after_a_chart(read):
    assert read("나이키 올해 차트", "고점 대비 몇프로 빠진거야").with_parts


def test_the_next_report_is_not_the_last(propose):
    assert propose("나이키 실적 발표 언제해?").plan is None


def test_a_days_volume_is_set_beside_its_own_average(read):
    day, average = read("나이키 어제 거래량 평소보다 많았어?").asks
    assert (day.field, str(day.when.period.start)) == ("volume", "2026-06-29")
    assert (average.field, average.stat, str(average.when.period.end)) == ("volume", "mean", "2026-06-29")


@pytest.mark.parametrize(
    ("question", "every", "day"),
    [
        ("每周四定投200美元耐克一年，现在值多少", "week", 4),
        ("每周定投五百美元耐克一年，现在值多少", "week", None),
        ("나이키 매주 화요일 10달러씩 1년 동안 모았으면 얼마야", "week", 2),
        ("每天定投10美元耐克一年，现在值多少", "day", None),
        ("What if I had put $10 into Nike every day since January?", "day", None),
    ],
)
def test_purchases_on_a_weekday_or_every_day(read, question, every, day):
    assert [(lot.every, lot.day) for lot in read(question).lots] == [(every, day)]


def test_the_difference_from_now_is_from_the_day_just_asked_about(read):
    request = read("나이키 작년 이맘때 얼마였어", "지금이랑 차이는?")
    assert (request.operations, str(request.periods[1].period.start)) == (["difference"], "2025-06-30")


def test_a_country_after_a_series_is_not_its_stocks(propose):
    assert propose("미국 기준금리", "한국은?").status == "no_data"


def test_several_moving_averages(read):
    asks = read("나이키 20일선이랑 60일선").asks
    assert [(ask.stat, ask.when.period.count) for ask in asks] == [("mean", 20), ("mean", 60)]
