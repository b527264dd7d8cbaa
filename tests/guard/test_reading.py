from decimal import Decimal

import pytest

from tieout.team.guard import figures_in, language_of

ONE_FIGURE = [
    ("$1.2B", "1.2e9", "money", "USD"),
    ("1.2 billion dollars", "1.2e9", "money", "USD"),
    ("$1.2\nbillion", "1.2e9", "money", "USD"),
    ("US$3,400", "3400", "money", "USD"),
    ("C$41.50", "41.5", "money", "CAD"),
    ("EUR 5m", "5e6", "money", "EUR"),
    ("12.5 CHF", "12.5", "money", "CHF"),
    ("-$3.10", "-3.1", "money", "USD"),
    ("$2024", "2024", "money", "USD"),
    ("$3M", "3e6", "money", "USD"),
    ("45 cents", "0.45", "money", "USD"),
    ("-5%", "-5", "percent", None),
    ("−5%", "-5", "percent", None),
    ("minus 5 percent", "-5", "percent", None),
    (".5%", "0.5", "percent", None),
    ("12 per cent", "12", "percent", None),
    ("4-1/4 percent", "4.25", "percent", None),
    ("0.25 percentage points", "0.25", "points", None),
    ("25bps", "25", "basis points", None),
    ("3x", "3", "multiple", None),
    ("tenfold", "10", "multiple", None),
    ("10-for-1", "10", "ratio", None),
    ("1,000 shares", "1000", "count", "shares"),
    ("7.2 years", "7.2", "count", "years"),
    ("eighty-one percent", "81", "percent", None),
    ("two billion dollars", "2e9", "money", "USD"),
    ("one hundred and twenty-five dollars", "125", "money", "USD"),
    ("two point five percent", "2.5", "percent", None),
    ("one and a half million", "1.5e6", "count", None),
    ("half a billion dollars", "5e8", "money", "USD"),
    ("three hundred thousand", "3e5", "count", None),
    ("1**2**%", "12", "percent", None),
    ("1\u200b2%", "12", "percent", None),
    ("&#49;2&percnt;", "12", "percent", None),
    ("12\\.5%", "12.5", "percent", None),
    ("１２．５％", "12.5", "percent", None),
    ("１，２００円", "1200", "money", "JPY"),
    ("1조 2,000억 원", "1.2e12", "money", "KRW"),
    ("3만 5천 원", "35000", "money", "KRW"),
    ("9만7000원", "97000", "money", "KRW"),
    ("2천5백억 원", "2.5e11", "money", "KRW"),
    ("1억 2천만 달러", "1.2e8", "money", "USD"),
    ("1조 2천3백억 원", "1.23e12", "money", "KRW"),
    ("19억 3926만 7000주", "1939267000", "count", "shares"),
    ("3000여억원", "3e11", "money", "KRW"),
    ("0.25%포인트", "0.25", "points", None),
    ("0.25%p", "0.25", "points", None),
    ("십이 퍼센트", "12", "percent", None),
    ("삼만 오천 원", "35000", "money", "KRW"),
    ("천이백억 원", "1.2e11", "money", "KRW"),
    ("이천백 원", "2100", "money", "KRW"),
    ("3만 4,630배", "34630", "multiple", None),
    ("두 배", "2", "multiple", None),
    ("3.5亿元", "3.5e8", "money", "CNY"),
    ("1.2万亿美元", "1.2e12", "money", "USD"),
    ("1亿1106万3485元", "111063485", "money", "CNY"),
    ("3.5 亿港元", "3.5e8", "money", "HKD"),
    ("人民币500万元", "5e6", "money", "CNY"),
    ("12億美元", "1.2e9", "money", "USD"),
    ("百分之十二", "12", "percent", None),
    ("百分之三点五", "3.5", "percent", None),
    ("百分之百", "100", "percent", None),
    ("三成", "30", "percent", None),
    ("四分之一", "25", "percent", None),
    ("两万亿", "2e12", "count", None),
    ("两万五", "25000", "count", None),
    ("一百零五元", "105", "money", "CNY"),
    ("三亿五千万元", "3.5e8", "money", "CNY"),
    ("0.5个百分点", "0.5", "points", None),
    ("两倍", "2", "multiple", None),
]


@pytest.mark.parametrize(("written", "value", "kind", "of"), ONE_FIGURE)
def test_a_figure_is_read_with_its_unit(written, value, kind, of):
    text = f"So: {written}, then."
    (figure,) = figures_in(text)
    assert (figure.value, figure.kind, figure.of) == (Decimal(value), kind, of)
    assert text[figure.start : figure.end] == figure.text == written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5-7%", [(5, "percent"), (7, "percent")]),
        ("5%-7%", [(5, "percent"), (7, "percent")]),
        ("between 5 and 7 percent", [(5, "percent"), (7, "percent")]),
        ("$5–7 billion", [(5e9, "money"), (7e9, "money")]),
        ("$5 to $7 billion", [(5e9, "money"), (7e9, "money")]),
        ("rose $5 to $700", [(5, "money"), (700, "money")]),
        ("in 2024 to 5%", [(5, "percent")]),
        ("1~2조 원", [(1e12, "money"), (2e12, "money")]),
        ("5000~1만 원", [(5000, "money"), (10000, "money")]),
        ("26.8亿-27.8亿美元", [(2.68e9, "money"), (2.78e9, "money")]),
        ("4억 3% 늘어", [(4e8, "count"), (3, "percent")]),
        ("100，200", [(100, "count"), (200, "count")]),
        ("closed at 2024", [(2024, "count")]),
        ("코스피는 2024에 마감했다", [(2024, "count")]),
        ("收于2024点", [(2024, "count")]),
        ("It sold 2000 shares", [(2000, "count")]),
        ("a P/E of 8", [(8, "count")]),
        ("a P/E of eight", [(8, "count")]),
        ("S&P 500 up 5%", [(5, "percent")]),
        ("KOSPI 200.55", [(200.55, "count")]),
        ("코스피 2,000", [(2000, "count")]),
        ("A return of 19% points to strength", [(19, "percent")]),
        ("PER10배", [(10, "multiple")]),
        ("On May 5% of it", [(5, "percent")]),
        ("## 2.5 billion reasons", [(2.5e9, "count")]),
    ],
)
def test_figures_are_told_from_their_neighbours(text, expected):
    assert [(float(each.value), each.kind) for each in figures_in(text)] == expected


@pytest.mark.parametrize(
    ("text", "step"), [("$1.2B", "1e8"), ("181.30", "0.01"), ("12%", "1"), ("3만 5천 원", "1000"), ("3.5亿元", "1e7")]
)
def test_precision_is_that_of_the_last_place(text, step):
    assert figures_in(text)[0].step == Decimal(step)


@pytest.mark.parametrize(
    "text",
    [
        "In 2024, and from 2019-2023, FY2025, FY24, the 1990s and 2024/25",
        "On 10 June 2024, June 10, 2024, 2024-06-10, 6/10/2024 and June 10th at 4:00 p.m.",
        "Q3 2024, 3Q24, H1, the 3rd quarter, at 2024 prices, in 2024 shares rose",
        "1. First\n2) Second\n## 3. Third\n### 3.1 Risks\n**4.** Fourth",
        "S&P 500, Nasdaq-100, Russell 2000, Nikkei 225, S&P 500 stocks, Fortune 500",
        "The 10-K, an 8-K, a 13F, her 401(k), COVID-19, H100, 5G, M2 and 3M's sales",
        "005930.KS, 600519.SS, 0700.HK, 28513K.KS, (28513K), (373220)",
        "52-week high, over 5 years, 10-year yield, 50- and 200-day averages, twelve months, 30 trading days",
        "two risks, one of them, 3 reasons, the top 10, no one, three times a year, one quarter, the third quarter",
        "a four-quarter average, 8 p.m., GLP-1药物, 12时30分, 임상 3상",
        "2024년 6월 10일, 3분기, 4·4분기, 3개월, 52주 신고가, 10년물, 코스피 200, 코스피200",
        "한 가지, 세 가지, 3가지, 사원, 구조 원인, 이 달러, 일부, 만일, 천만에, 백화점, 이 배당, 두 배당주",
        "2024年6月10日，第三季度，近一年，10年期，沪深300，中证500，十二个月，二〇二四年",
        "一些，一个，两个风险，十分重要，千万不要，万一，一成不变，统一，三元锂，一点，百度，万科，十四五",
    ],
)
def test_what_measures_nothing_is_left_alone(text):
    assert [each.text for each in figures_in(text)] == []


def test_names_from_the_evidence_are_left_alone_unless_dressed_as_figures():
    names = ["3M", "TIGER 미국나스닥 120", "360"]
    assert figures_in("3M and TIGER 미국나스닥 120 and 360", names) == []
    assert [each.text for each in figures_in("$3M, 13M, 360%, 360.5", names)] == ["$3M", "13M", "360%", "360.5"]


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("Is Nvidia expensive?", "en"),
        ("What is 삼성전자 worth?", "en"),
        ("Compare 贵州茅台 and AAPL", "en"),
        ("삼성전자 price", "en"),
        ("NVDA, AAPL, MSFT, GOOGL, AMZN PER 비교", "ko"),
        ("Bank of America 주가", "ko"),
        ("贵州茅台 주가는 얼마야?", "ko"),
        ("NVDA和AAPL的市盈率", "zh"),
        ("茅台股价", "zh"),
        ("", "en"),
    ],
)
def test_the_language_of_a_question(question, language):
    assert language_of(question) == language
