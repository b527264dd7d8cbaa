from dataclasses import replace

import pytest

from tests.services import GRAPH, KRX, SCREENER, serve_yahoo
from tests.wire_server import LIMITED, MALFORMED, TRICKLE
from tieout.sources import edgar, fred, name_lists, yahoo


@pytest.mark.parametrize(
    ("module", "service", "path", "question"),
    [
        (fred, "GRAPH", GRAPH, "What is the unemployment rate?"),
        (edgar, "DATA", "/api/*", "Apple's revenue"),
        (name_lists, "GITHUB", KRX + "*", "What is the price of 999990?"),
        (yahoo, "YAHOO", SCREENER, "Which US stock rose the most today?"),
    ],
)
def test_a_reply_that_never_ends_is_given_up(wire, open_desk, monkeypatch, module, service, path, question):
    own = replace(getattr(module, service), deadline=0.05)
    monkeypatch.setattr(module, service, own)
    monkeypatch.setattr("tieout.sources.akshare_client.find_spec", lambda name: None)
    serve_yahoo(wire)
    wire.routes[path] = TRICKLE
    answer = open_desk(TIEOUT_SEC_CONTACT="A User user@example.org").ask(question)
    assert answer.results == [] and f"{own.name} took too long" in answer.markdown


@pytest.mark.parametrize("reply", [MALFORMED, ",Code,Name,Market\n"])
def test_a_listing_that_cannot_be_read_is_named_and_tried_again(wire, desk, reply):
    wire.routes[KRX + "*"] = reply
    for _ in range(2):
        assert "GitHub의 응답을 읽지 못했습니다" in desk.ask("누리소재 주가 얼마야?").markdown
    assert len(wire.asked(KRX)) == 2


def test_a_listing_that_is_rate_limited_is_waited_for(wire, desk):
    wire.routes[KRX + "*"] = [LIMITED, ",Code,Name,Market\n0,999990,누리소재,KOSPI\n"]
    assert (desk.plan("누리소재 주가 얼마야?").calls[0].args["of"], wire.clock.slept) == ("999990.KS", [0.5])
