"""The rules, on invented sentences."""

from datetime import date

import pytest

from tests.desks import make_desk
from tieout.graph.extraction import stands_in
from tieout.jobs.build import local_extractor
from tieout.values.data import Article
from tieout.values.graph import Claim


def article(text, title="Today in markets"):
    return Article(title, text, "https://news.example/1", day=date(2026, 7, 22))


@pytest.fixture(scope="module")
def claims_in(tmp_path_factory):
    with make_desk(tmp_path_factory.mktemp("rules"), {}) as desk:
        extractor = local_extractor(desk._parts)

        def read(*parts):
            (claims,) = extractor.extract([own := article(*parts)])
            assert all(stands_in(each, own) for each in claims)
            return [
                " | ".join(filter(None, (c.kind, c.subject, c.item, c.object, c.amount, c.period)))
                for c in claims
                if c.kind != "theme" or "nuclear" in c.object
            ]

        yield read


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Tesla reported second-quarter revenue of $31.7 billion and adjusted EPS of $0.44.",
            ["result | Tesla | revenue | $31.7 billion | Q2", "result | Tesla | adjusted EPS | $0.44 | Q2"],
        ),
        (
            "Oracle expects third-quarter revenue of $17.1 billion to $17.4 billion.",
            ["guidance | Oracle | revenue | $17.1 billion to $17.4 billion | Q3"],
        ),
        (
            "Tesla is expected to report second-quarter revenue of $29.9 billion.",
            ["estimate | Tesla | revenue | $29.9 billion | Q2"],
        ),
        (
            "Nvidia said that its data center revenue rose 20% to $51.2 billion.",
            ["result | Nvidia | data center revenue | $51.2 billion"],
        ),
        (
            "삼성전자는 2분기 영업이익 9조 1000억원을 기록했다.",
            ["result | 삼성전자 | operating income | 9조 1000억원 | Q2"],
        ),
        (
            "김 연구원은 “삼성전자의 4분기 매출은 9197억원으로 3분기보다 증가했다”고 밝혔다.",
            ["result | 삼성전자 | revenue | 9197억원 | Q4"],
        ),
        (
            "김 연구원은 “삼성전자는 올해 영업이익 1272억원을 낼 전망”이라고 말했다.",
            ["estimate | 삼성전자 | operating income | 1272억원 | 2026"],
        ),
        (
            "Investors cheered Oracle after its $8 billion Nvidia deal.",
            ["relation | Oracle | has a deal with | Nvidia | $8 billion"],
        ),
        ("贵州茅台披露，上半年净利润495亿元。", ["result | 贵州茅台 | net income | 495亿元 | H1"]),
        ("On Monday, Nvidia invested $2 billion in Oracle.", ["relation | Nvidia | invests in | Oracle | $2 billion"]),
        ("Last week Tesla was sued by Oracle.", ["relation | Oracle | sues | Tesla"]),
        ("For years Micron has supplied memory to Nvidia.", ["relation | Micron | supplies | Nvidia"]),
        ("Shares of Oracle fell 10% on Wednesday.", ["move | Oracle | fell | 10%"]),
        ("This summer Microsoft is turning to nuclear power.", ["theme | Microsoft | is tied to | nuclear power"]),
    ],
)
def test_what_a_sentence_states(claims_in, sentence, expected):
    assert claims_in(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Tesla could report revenue of $40 billion.",
        "Tesla said that a year earlier it had revenue of $25.5 billion.",
        "Tesla reported revenue of $31",
        "There is no sign that Nvidia has invested in Oracle, both say.",
        "Nvidia denied that Nvidia will acquire Oracle.",
        "If Micron supplies Nvidia, prices will rise.",
        "Shares of Oracle fell 30% this year.",
        "Goldman Sachs made a bold call on nuclear power.",
        "The last time that prices soared, Tesla's free cash flow rose to $12 billion.",
        "Microsoft has nothing to do with nuclear power.",
    ],
)
def test_a_guess_a_denial_or_another_period_is_no_fact(claims_in, sentence):
    assert claims_in(sentence) == []


def test_a_figure_with_no_name_belongs_to_the_title_until_another_company_comes(claims_in):
    text = "Revenue was $31.7 billion. Its rival Ford had a harder time. Net income was $1.1 billion."
    assert claims_in(text, "Tesla reports Q2 results") == ["result | Tesla | revenue | $31.7 billion | Q2"]


SAID = "Tesla had revenue of $42 billion, and sold 13.5% more cars."


@pytest.mark.parametrize(
    ("subject", "sentence", "amount", "stands"),
    [
        ("Tesla", SAID, "$42 billion", True),
        ("Tesla", SAID, "$43 billion", False),
        ("Tesla", SAID, "$42", False),
        ("Tesla", SAID, "$4", False),
        ("Tesla", SAID, "3.5%", False),
        ("Tesla", SAID, "5%", False),
        ("Tesla", SAID, "", False),
        ("Ford", SAID, "$42 billion", False),
        ("Tesla", "Tesla had profit of $42 billion.", "$42 billion", False),
    ],
)
def test_a_claim_stands_only_on_the_articles_own_words(subject, sentence, amount, stands):
    assert stands_in(Claim("result", subject, "revenue", sentence, amount=amount), article(SAID)) is stands


@pytest.mark.parametrize(("number", "unit"), [("44", "cents"), ("5", "percent"), ("300", "달러")])
def test_a_number_does_not_stand_without_its_unit(number, unit):
    said = f"Tesla gave a figure of {number} {unit}."
    claims = [Claim("result", "Tesla", "EPS", said, amount=each) for each in (number, f"{number} {unit}")]
    assert [stands_in(each, article(said)) for each in claims] == [False, True]
