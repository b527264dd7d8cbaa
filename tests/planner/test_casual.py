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
    # Words with two senses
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
    # Follow-ups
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
