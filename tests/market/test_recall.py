import pytest

from tieout.market.recall.folding import fold
from tieout.market.recall.index import KEPT, Recall

PIONEER_A, PIONEER_C = "远山智选先锋一年持有期混合型证券投资基金A类", "远山智选先锋一年持有期混合型证券投资基金C类"
NAMES = [
    *(
        "Microsoft",
        "Micron Technology",
        "Apple",
        "Applied Materials",
        "Nestlé",
        "Bank of America",
        "Berkshire Hathaway",
    ),
    *("삼성전자", "삼성물산", "삼성전자우", "현대자동차", "카카오", "카카오뱅크", "SK하이닉스"),
    *(
        "浦发银行",
        "招商银行",
        "贵州茅台",
        "中国银行",
        "万科A",
        PIONEER_C,
        PIONEER_A,
        "远山稳健回报债券型证券投资基金A类",
    ),
    *(f"远山第{n}期债券型证券投资基金" for n in range(10, 60)),
]


@pytest.fixture(scope="module")
def recall():
    return Recall((name, [name]) for name in NAMES)


@pytest.mark.parametrize(
    ("question", "name", "said"),
    [
        ("How did microsfot do last year?", "Microsoft", "microsfot"),
        ("is berkshire up?", "Berkshire Hathaway", "berkshire"),
        ("NESTLE's price", "Nestlé", "NESTLE"),
        ("Apple's P/E", "Apple", "Apple"),
        ("삼전 주가 알려줘", "삼성전자", "삼전"),
        ("현대차는 얼마나 올랐어?", "현대자동차", "현대차"),
        ("카카오뱅크의 수익률", "카카오뱅크", "카카오뱅크"),
        ("카카오는 어때", "카카오", "카카오"),
        ("하이닉스랑 비교", "SK하이닉스", "하이닉스"),
        ("浦发今天涨了吗", "浦发银行", "浦发"),
        ("招行的市值", "招商银行", "招行"),
        ("貴州茅臺的股價", "贵州茅台", "貴州茅臺"),
        ("我买了远山智选先锋C基金", PIONEER_C, "远山智选先锋"),
        ("遠山智選先鋒Ｃ怎么样", PIONEER_C, "遠山智選先鋒Ｃ"),
        ("远山智选先锋怎么样", PIONEER_A, "远山智选先锋"),
    ],
)
def test_the_first_match(recall, question, name, said):
    best = recall.find(question)[0]
    assert best.key == name
    assert question[best.start : best.end].startswith(said)


def test_thirteen_are_kept_best_first(recall):
    scores = [match.score for match in recall.find("远山债券基金")]
    assert len(scores) == KEPT == 13 and scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("茅台和浦发银行哪个涨得多", ["贵州茅台", "浦发银行"]),
        ("삼성전자와 카카오를 비교해줘", ["삼성전자", "카카오"]),
        ("Compare Apple with Microsoft", ["Apple", "Microsoft"]),
    ],
)
def test_several_products(recall, question, names):
    assert [found[0].key for found in recall.find_all(question, lambda m: m.measures.covered > 0.45)] == names


def test_a_key_is_offered_once_whichever_spelling_fits():
    recall = Recall([("005930", ["Samsung Electronics", "삼성전자", "三星电子"]), ("028260", ["Samsung C&T"])])
    assert [match.key for match in recall.find("samsung 삼성전자 c&t")] in (["005930", "028260"], ["028260", "005930"])


def test_a_reranker_orders_the_candidates(recall):
    assert (
        recall.find("银行", rerank=lambda keys, table: table[:, 0] * 0 + [k == "招商银行" for k in keys])[0].key
        == "招商银行"
    )


@pytest.mark.parametrize("question", ["", "   ", "???", "zzzzzz", "\ud800"])
def test_nothing_near(recall, question):
    assert recall.find(question) == []
    assert Recall([]).find(question or "Apple") == []


def test_folding_keeps_offsets():
    assert fold("ＡＢ㈱國İé") == "ab㈱国ie"
