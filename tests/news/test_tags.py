import pytest

from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.news.sentences import body, headline
from tieout.news.tags import Tagger
from tieout.stores.record import Record
from tieout.values.data import Article


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    record = Record(tmp_path_factory.mktemp("tags") / "record.db")
    yield Tagger(NameIndex.build(Directory(record.market())))
    record.close()


@pytest.mark.parametrize(
    ("title", "symbols"),
    [
        ("Oracle's cloud deal lifts Nvidia", ["ORCL", "NVDA"]),
        ("Analyst Lifts Price Target On Tesla", ["TSLA"]),
        ("Target Stock Falls After Weak Holiday", ["TGT"]),
        ("New Visa Rules Hit Students", []),
        ("An apple a day", []),
        ("J.P. Morgan Maintains UnitedHealth With Buy Rating", ["UNH"]),
        ("Chip maker (NASDAQ: AMD) rises - Morgan Stanley", ["AMD"]),
        ("삼성전자가 엔비디아에 납품", ["005930.KS", "NVDA"]),
        ("메타버스 열풍과 비자 발급", []),
        ("英伟达与高通合作", ["NVDA", "QCOM"]),
        ("高通胀下完美的选择", []),
    ],
)
def test_a_title_is_tagged_with_names_and_not_with_look_alikes(tagger, title, symbols):
    assert tagger.about(Article(title)) == symbols


def test_a_sidebar_or_a_passing_mention_is_no_tag(tagger):
    filler = " ".join(f"The plant makes {count} engines a day." for count in range(8))
    text = (
        f"Boeing will build a plant. {filler} Boeing buys its laptops from Dell. "
        "If you invested $1,000 in Nvidia, read on. Sign up for Nvidia alerts. Subscribe for more on Nvidia."
    )
    assert tagger.about(Article("A new plant", text)) == ["BA"]


def test_sentences_end_where_a_reader_ends_them():
    text = "Acme Inc. rose 2.5% in the U.S. on Jan. 5. Beth M. Hall said so.\n배당한다.배당률은 2.5%다. 收涨。收跌。"
    expected = ["Acme Inc. rose 2.5% in the U.S. on Jan. 5.", "Beth M. Hall said so.", "배당한다.", "배당률은 2.5%다."]
    assert body(text) == [*expected, "收涨。", "收跌。"]
    assert headline("Acme rises after its results - The Daily Paper") == "Acme rises after its results"
    assert headline("Acme rises after its results - Is It a Buy?").endswith("Buy?")
