import logging
import socket
import sys
import traceback
from base64 import b64encode
from types import SimpleNamespace

import pytest

from tests.llm.calls import (
    COMPATIBLE,
    GEMINI,
    KEY,
    KEY_VARIABLES,
    OLLAMA,
    OPENAI,
    ask,
    each_api,
    failure,
    model_at,
    says,
)
from tests.model_server import Reply, chat, events, refusal

PAGE = {"Content-Type": "text/html"}


@each_api
@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_lasting_refusal_names_its_status_and_setting_after_one_request(serve, name, status):
    server = serve(refusal(status, "Not for you."))
    error = failure(model_at(server, name), schema={"type": "object", "properties": {}})
    assert error.lasting and len(server.requests) == 1
    setting = "TIEOUT_MODEL_URL" if status == 404 else KEY_VARIABLES[name]
    assert all(each in str(error) for each in (name, f"HTTP {status}", setting, "Not for you."))


def test_advice_fits_the_provider_and_the_role(serve):
    assert "ollama pull llama3.2" in str(failure(model_at(serve(refusal(404)), OLLAMA)))
    assert "set TIEOUT_MODEL_KEY" in str(failure(model_at(serve(refusal(401)))))
    writer = model_at(serve(refusal(404)), TIEOUT_MODEL_WRITER="openai-chat:other")
    assert "TIEOUT_MODEL_WRITER" in str(failure(writer))


@each_api
def test_a_busy_service_is_tried_twice_more(serve, waits, name):
    server = serve(refusal(429, headers={"Retry-After": "7"}), refusal(503), says(name, "Yes."))
    assert ask(model_at(server, name))[0] == "Yes."
    assert waits == [7, 3]


@each_api
def test_a_service_that_stays_busy_gets_three_requests(serve, name):
    server = serve(refusal(429))
    error = failure(model_at(server, name))
    assert "HTTP 429" in str(error) and not error.lasting and len(server.requests) == 3


def test_geminis_delay_is_kept_if_there_is_time(serve, waits):
    def busy(delay):
        details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}]
        return refusal(429, status="RESOURCE_EXHAUSTED", details=details)

    server = serve(busy("7s"), busy("900s"))
    assert "try again in 900 seconds" in str(failure(model_at(server, GEMINI)))
    assert waits == [7] and len(server.requests) == 2


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        (GEMINI, refusal(429, details=[{"violations": [{"quotaId": "GenerateRequestsPerDayPerProject"}]}])),
        (OPENAI, refusal(429, code="insufficient_quota")),
        (COMPATIBLE, refusal(429, "Rate limit reached on tokens per day (TPD).")),
        (COMPATIBLE, refusal(402)),
    ],
)
def test_a_spent_quota_is_not_tried_again(serve, name, reply):
    server = serve(reply)
    error = failure(model_at(server, name))
    assert error.lasting and len(server.requests) == 1
    assert all(each in str(error) for each in ("no quota", f"HTTP {reply.status}", "TIEOUT_MODEL"))


def test_an_error_inside_a_stream_is_tried_again_only_before_any_text(serve):
    error = events({"error": {"code": 503, "message": "Overloaded."}})
    server = serve(Reply(error), Reply(chat("So far", finish=None).body + error))
    text, ending = ask(model_at(server))
    assert (text, ending.finish, len(server.requests)) == ("So far", "cut_off", 2)


def test_a_prompt_that_is_too_long(serve):
    server = serve(refusal(400, code="context_length_exceeded"))
    error = failure(model_at(server), schema={"type": "object"})
    assert "TIEOUT_MODEL_CONTEXT" in str(error) and not error.lasting and len(server.requests) == 1


@each_api
@pytest.mark.parametrize("reply", [Reply("<html>Sign in</html>", headers=PAGE), Reply("data: {not JSON\n\n")])
def test_a_reply_that_cannot_be_read(serve, name, reply):
    server = serve(reply)
    assert "TIEOUT_MODEL_URL" in str(failure(model_at(server, name))) and len(server.requests) == 1


@each_api
def test_a_server_that_is_not_running(name):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{held.getsockname()[1]}"
        error = failure(model_at(SimpleNamespace(url=f"http://me:password@{host}/v1"), name))
    assert f"cannot be reached at {host}: start the server" in str(error) and error.lasting


def test_a_missing_package(serve, monkeypatch):
    monkeypatch.delitem(sys.modules, "tieout.llm.clients.openai", raising=False)
    monkeypatch.setitem(sys.modules, "openai", None)
    error = failure(model_at(serve("Yes.")))
    assert "(openai): install tieout again" in str(error) and error.lasting


@each_api
def test_a_redirect_is_not_followed(serve, name):
    elsewhere = serve("Yes.")
    error = failure(model_at(serve(Reply("", 307, {"Location": elsewhere.url})), name))
    assert "HTTP 307" in str(error) and error.lasting and not elsewhere.requests


@each_api
def test_credentials_that_a_server_echoes_reach_no_error_and_no_log(serve, caplog, name):
    def echo(request):
        sent = " ".join(request.headers.get(each, "") for each in ("authorization", "x-api-key", "x-goog-api-key"))
        return refusal(401, f"Bad: {sent} p@ssword {KEY}", headers={"x-request-id": sent, "request-id": sent})

    caplog.set_level(logging.DEBUG)
    server, token = serve(echo), b64encode(b"me:p@ssword").decode()
    model = model_at(server, name, TIEOUT_MODEL_URL=server.url.replace("//", "//me:p%40ssword@"))
    error = failure(model)
    assert server.requests[0].headers["authorization"] == f"Basic {token}"
    assert error.__cause__ is None and error.__context__ is None and "[hidden]" in str(error)
    seen = "".join([*traceback.format_exception(error), repr(error), repr(model), repr(vars(model)), caplog.text])
    assert [each for each in (KEY, "ssword", token) if each in seen] == []


def test_a_long_message_is_cut_without_leaving_half_a_key(serve):
    error = failure(model_at(serve(refusal(401, "\x1b\n" + "x" * 225 + KEY + "y" * 999)), OPENAI))
    assert KEY[:9] not in str(error) and str(error).isprintable() and len(str(error)) < 400


def test_a_key_in_a_reply_is_hidden_across_pieces(serve):
    reply = chat(["Yours is ", KEY[:5], KEY[5:] + ", you ", "dummy"])
    assert ask(model_at(serve(reply), OPENAI))[0] == "Yours is [hidden], you dummy"


@pytest.mark.parametrize("name", [COMPATIBLE, OLLAMA])
def test_another_server_gets_nothing_of_the_users_openai_account(serve, monkeypatch, name):
    for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(variable, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway: {KEY}\nAuthorization: Bearer {KEY}")
    server = serve("Yes.")
    ask(model_at(server, name))
    ask(model_at(server, name, TIEOUT_MODEL_KEY="its-own"))
    assert KEY not in str(server.requests)
    assert [each.headers.get("authorization") for each in server.requests] == [None, "Bearer its-own"]


def test_a_local_server_is_not_called_through_a_proxy(serve, monkeypatch):
    proxy = serve(refusal(404))
    monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    assert ask(model_at(serve("Yes.")))[0] == "Yes."
