import json
import logging
import threading
import traceback
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.wire_server import BROKEN, LIMITED, MALFORMED, SILENT, TRICKLE, Answer
from tieout.sources.policy import RefusedError, Service
from tieout.values.errors import SourceError

ACME = Service("Acme", "TIEOUT_ACME_URL", "https://acme.invalid", per_second=1000)
HOUR = timedelta(hours=1)


@pytest.fixture
def web(wire, tmp_path):
    return wire.web(tmp_path / "cache", ACME.setting)


def get(web, service=ACME, **options):
    return web.client(service).get("/a", read=json.loads, **options)


def test_text_in_a_query_or_a_body_stays_text(wire, web):
    wire.routes["/a"] = lambda request: [request.params, request.body.decode()]
    text = "S&P 삼성?x=1#\r\nHost: y"
    assert web.client(ACME).get("/a", {"q": text}, read=json.loads)[0] == {"q": text}
    assert json.loads(web.client(ACME).post("/a", {"q": text}, read=json.loads)[1]) == {"q": text}


@pytest.mark.parametrize(
    ("first", "slept"),
    [
        (LIMITED, [0.5, 1.5]),
        (BROKEN, [0.5, 1.5]),
        (Answer(b"0123456789", manner="cut"), [0.5, 1.5]),
        (Answer(status=429, headers={"Retry-After": "7"}), [7, 7]),
        (Answer(status=503, headers={"Retry-After": "Fri, 24 Jul 2026 18:00:04 GMT"}), [4, 1.5]),
        (Answer(status=429, headers={"Retry-After": "soon"}), [0.5, 1.5]),
    ],
)
def test_it_backs_off_and_then_succeeds(wire, web, first, slept):
    wire.routes["/a"] = [first, first, {"ok": 1}]
    assert get(web) == {"ok": 1}
    assert wire.clock.slept == slept


@pytest.mark.parametrize(
    ("service", "answer", "tries", "rest"),
    [
        (ACME, LIMITED, 3, 30),
        (ACME, Answer(status=429, headers={"Retry-After": "120"}), 1, 120),
        (replace(ACME, block=600), LIMITED, 1, 600),
    ],
)
def test_a_service_that_keeps_limiting_is_left_alone(wire, web, service, answer, tries, rest):
    wire.routes["/a"] = answer
    for pause in (rest - 1, 2):
        with pytest.raises(SourceError, match="Acme is limiting requests"):
            get(web, service)
        wire.clock.advance(seconds=pause)
    assert len(wire.requests) == tries
    wire.routes["/a"] = {}
    assert get(web, service) == {}


def test_a_ban_outlasts_the_process_and_covers_all_of_a_services_hosts(wire, web, tmp_path):
    strict, wire.routes["/a"] = replace(ACME, block=600), LIMITED
    other = wire.web(tmp_path / "cache", ACME.setting)
    for own, service in ((web, strict), (other, replace(strict, url="https://files.acme.invalid"))):
        with pytest.raises(SourceError, match="Acme is limiting requests"):
            get(own, service)
    assert len(wire.requests) == 1


def test_requests_keep_to_the_rate_limit(wire, web):
    wire.routes["/a"] = {}
    for _ in range(5):
        get(web, replace(ACME, per_second=2, burst=3))
    assert wire.clock.slept == [0.5, 0.5]


@pytest.mark.parametrize(
    ("service", "answer", "message"),
    [
        (replace(ACME, timeout=0.05), SILENT, "took too long"),
        (replace(ACME, deadline=0.1), TRICKLE, "took too long"),
        (replace(ACME, max_bytes=10), Answer(list(range(20))), "too large"),
        (ACME, MALFORMED, "could not be read"),
        (ACME, Answer(), "could not be read"),
        (ACME, BROKEN, "HTTP status 502"),
        (ACME, Answer(status=302, headers={"Location": "/a"}), "could not be read"),
    ],
)
def test_a_failure_names_the_service(wire, web, service, answer, message):
    wire.routes["/a"] = answer
    with pytest.raises(SourceError, match=f"Acme .*{message}"):
        get(web, service)


def test_the_cache_is_used_while_fresh_and_then_only_if_the_service_fails(wire, web):
    wire.routes["/a"] = [MALFORMED, {"n": 1}, {"n": 2}]
    with pytest.raises(SourceError):
        get(web, keep=HOUR)
    assert [get(web, keep=HOUR) for _ in range(2)] == [{"n": 1}, {"n": 1}]
    wire.clock.advance(hours=1)
    assert get(web, keep=HOUR) == {"n": 2}
    wire.clock.advance(days=1)
    wire.stop()
    assert get(web, keep=HOUR, stale=True) == {"n": 2}
    with pytest.raises(SourceError):
        get(web, keep=HOUR)


def test_a_key_shows_in_no_error_or_log_and_follows_no_redirect(wire, web, caplog):
    key = "s3cret" + "/key"
    caplog.set_level(logging.DEBUG)
    wire.routes["/a"] = lambda request: Answer(f"bad key {request.params['key']}", 302, {"Location": "/b"})
    with pytest.raises(RefusedError) as refused:
        web.client(ACME, secrets=[key]).get("/a", {"key": key}, read=json.loads)
    assert (refused.value.status, refused.value.body) == (302, "bad key [hidden]")
    assert "s3cret" not in caplog.text + "".join(traceback.format_exception(refused.value))
    assert not wire.asked("/b")


def test_a_bad_address_names_its_setting(wire, tmp_path):
    with pytest.raises(SourceError, match="TIEOUT_ACME_URL must be an address"):
        get(wire.web(tmp_path, TIEOUT_ACME_URL="localhost:80"))


def test_a_librarys_call_gets_the_same_policy(web):
    with pytest.raises(SourceError, match="Acme sent a reply that could not be read"):
        web.gate(ACME).call(lambda: {}["data"])
    stuck = threading.Event()
    with pytest.raises(SourceError, match="Acme took too long"):
        web.gate(ACME).call(stuck.wait, deadline=0.01)
    stuck.set()
