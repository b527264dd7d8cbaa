"""Questions about the user's portfolio, and backtests, are read as the requests in data/."""

import pytest

from tests.planner.portfolios import ORIGIN, TRADES, cases, summary
from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.planner import Planner
from tieout.stores.record import Record
from tieout.values.data import Load


@pytest.fixture(scope="module")
def planner(tmp_path_factory):
    """In place of the one that knows of no portfolio."""
    record = Record(tmp_path_factory.mktemp("portfolio") / "record.db")
    record.write(Load(ORIGIN, transactions=TRADES))
    directory = Directory(record.market())
    yield Planner(NameIndex.build(directory), directory)
    record.close()


@pytest.mark.parametrize("name", ["portfolio_en.txt", "portfolio_ko.txt", "portfolio_zh.txt", "backtests.txt"])
def test_each_question_gives_its_request(propose, name):
    read = {" > ".join(turns): (summary(propose(*turns)), expected) for turns, expected in cases(name)}
    assert len(read) > 40
    assert {question: both for question, both in read.items() if both[0] != both[1]} == {}


def test_a_gain_at_a_supposed_price_is_that_of_selling_it_all(propose):
    request = propose("삼성전자 30만원 가면 내 수익 얼마 돼?").request
    assert (request.selling, request.own.trade.amount.value, request.own.trade.price.value) == (True, 1, 300_000)
