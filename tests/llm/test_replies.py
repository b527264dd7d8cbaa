"""The real clients, against replies written here."""

import asyncio
import runpy
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import ThreadingHTTPServer
from itertools import count
from types import SimpleNamespace

import pytest

from tests.llm.calls import (
    ANTHROPIC,
    COMPATIBLE,
    GEMINI,
    KEY,
    OLLAMA,
    OPENAI,
    PROMPT,
    ask,
    each_api,
    failure,
    model_at,
    says,
)
from tests.model_server import Reply, chat, chunk, events, gemini, refusal
from tieout.values.models import Ending

CLOSED = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": False}
OPEN = {"type": "object", "properties": {"a": {"type": "object", "additionalProperties": True}}}


@pytest.mark.parametrize(
    ("name", "path", "header"),
    [
        (GEMINI, "/v1beta/models/gemini-3.8-flash:streamGenerateContent?alt=sse", "x-goog-api-key"),
        (OPENAI, "/v1/chat/completions", "authorization"),
        (ANTHROPIC, "/v1/messages", "authorization"),
    ],
)
def test_a_reply_comes_in_pieces_from_one_request(serve, name, path, header):
    server = serve(says(name, "삼성전자 is up."))
    assert list(model_at(server, name).stream(PROMPT)) == ["삼성전자 ", "is ", "up.", Ending("stop", 11, 7)]
    (request,) = server.requests
    assert request.path.startswith(path) and request.headers[header].endswith(KEY)
    assert "Be brief." in str(request.body) and "Hello?" in str(request.body)


def test_openai_at_its_own_address(serve, monkeypatch):
    server = serve(says(OPENAI, "Hi."))
    monkeypatch.setattr("tieout.llm.clients.openai.OPENAI", SimpleNamespace(url=server.url))
    assert ask(model_at(server, "openai:gpt-4o"), schema=CLOSED) == ("Hi.", Ending("stop", 11, 7))
    assert server.requests[0].body["max_completion_tokens"] == 300 and server.requests[0].schema == CLOSED


@pytest.mark.parametrize(
    ("name", "said", "finish"),
    [
        (GEMINI, "MAX_TOKENS", "length"),
        (GEMINI, "SAFETY", "blocked"),
        (GEMINI, "A_NEW_REASON", "cut_off"),
        (GEMINI, None, "cut_off"),
        (OPENAI, "length", "length"),
        (OPENAI, "content_filter", "blocked"),
        (OPENAI, "eos_token", "stop"),
        (OPENAI, "abort", "cut_off"),
        (OPENAI, None, "cut_off"),
        (ANTHROPIC, "max_tokens", "length"),
        (ANTHROPIC, "refusal", "blocked"),
        (ANTHROPIC, "a_new_reason", "cut_off"),
        (ANTHROPIC, None, "cut_off"),
    ],
)
@pytest.mark.filterwarnings("ignore:.* is not a valid ")
def test_how_a_reply_ended(serve, name, said, finish):
    server = serve(says(name, "So far", finish=said))
    text, ending = ask(model_at(server, name))
    assert (text, ending.finish, len(server.requests)) == ("So far", finish, 1)


@each_api
def test_a_dropped_connection_cuts_the_reply_off_and_is_not_tried_again(serve, name):
    server = serve(says(name, "So far", finish=None, then="drop"))
    text, ending = ask(model_at(server, name))
    assert (text, ending.finish, ending.output_tokens, len(server.requests)) == ("So far", "cut_off", None, 1)


def test_geminis_client_does_not_resume_a_reply_by_itself(serve):
    server = serve(gemini("So far", finish="CONTINUATION", continuationToken="dG9rZW4="), gemini("and more"))
    assert ask(model_at(server, GEMINI)) == ("So far", Ending("length", 11, 7))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        (GEMINI, says(GEMINI, "Yes.", thought="Hmm.")),
        (ANTHROPIC, says(ANTHROPIC, "Yes.", thought="Hmm.")),
        (OLLAMA, Reply(events(chunk({"reasoning": "Hmm."})) + chat("Yes.").body)),
        (COMPATIBLE, chat(["<thi", "nk>Hmm.", "</think>", "Yes."])),
        (COMPATIBLE, chat(["<think>Hmm.</think>Yes."])),
    ],
)
def test_thinking_is_not_part_of_the_reply(serve, name, reply):
    assert ask(model_at(serve(reply), name))[0] == "Yes."


@pytest.mark.parametrize("model", ["gemini-3.8-flash", "gemini-4-hydrogen", "gemini-flash-latest"])
def test_gemini_thinks_little_and_gets_no_deprecated_setting(serve, model):
    server = serve(gemini("Yes."))
    ask(model_at(server, f"gemini:{model}"))
    config = server.requests[0].body["generationConfig"]
    assert "LOW" in config["thinkingConfig"].values() and config["maxOutputTokens"] == 300
    assert "temperature" not in config


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        (COMPATIBLE, {"max_tokens": 300, "reasoning_effort": None}),
        (OLLAMA, {"max_tokens": 300}),
        ("openai:o3", {"max_completion_tokens": 300, "reasoning_effort": "low"}),
        (ANTHROPIC, {"max_tokens": 300, "thinking": {"type": "disabled"}}),
    ],
)
def test_the_limit_is_sent_in_the_servers_own_words(serve, name, sent):
    server = serve(says(name, "Yes."))
    ask(model_at(server, name))
    assert {key: server.requests[0].body.get(key) for key in sent} == sent


def test_a_broken_character_does_not_stop_a_prompt(serve):
    assert ask(model_at(serve(lambda request: request.text)), text="Up \ud83d")[0] == "Up ?"


def test_counts_that_are_missing_or_repeated(serve):
    repeated = events(chunk({"content": "a"}, usage=(9, 1)), chunk({"content": "b"}, "stop", usage=(9, 2)))
    model = model_at(serve(chat("ab"), Reply(repeated)))
    assert [ask(model), ask(model)] == [("ab", Ending("stop")), ("ab", Ending("stop", 9, 2))]


@each_api
def test_a_schema_is_sent_natively_and_the_reply_is_not_validated(serve, name):
    server = serve(says(name, "not JSON"))
    assert ask(model_at(server, name), schema=CLOSED)[0] == "not JSON"
    (request,) = server.requests
    sent = {
        GEMINI: lambda: request.body["generationConfig"]["responseJsonSchema"],
        OPENAI: lambda: request.schema,
        ANTHROPIC: lambda: request.body["output_config"]["format"]["schema"],
    }[name]()
    assert sent.items() >= CLOSED.items() and "tools" not in request.body


def test_a_schema_is_strict_only_if_it_fits(serve):
    server = serve("{}")
    for schema in (CLOSED, OPEN):
        ask(model_at(server, OPENAI), schema=schema)
    assert [each.body["response_format"]["json_schema"]["strict"] for each in server.requests] == [True, False]
    assert "additionalProperties" not in OPEN


@pytest.mark.parametrize(
    ("name", "schema"),
    [(ANTHROPIC, OPEN), (ANTHROPIC, CLOSED | {"properties": {"a": {}}}), ("anthropic:claude-3-haiku", CLOSED)],
)
def test_a_schema_that_the_model_cannot_take_is_left_out(serve, name, schema):
    server = serve(says(ANTHROPIC, "{}"))
    assert ask(model_at(server, name), schema=schema)[0] == "{}"
    assert ["format" in each.body.get("output_config", {}) for each in server.requests] == [False]


@pytest.mark.parametrize("no", [refusal(400), refusal(422), refusal(500, "response_format must be text")])
def test_a_refused_schema_is_dropped_and_remembered(serve, no):
    server = serve(lambda request: no if request.schema else "{}")
    model = model_at(server)
    assert ask(model, schema=CLOSED)[0] == ask(model, schema=OPEN)[0] == "{}"
    assert [bool(each.schema) for each in server.requests] == [True, False, False]


def test_a_hosted_api_that_refuses_one_schema_still_gets_others(serve):
    server = serve(refusal(400), "{}")
    model = model_at(server, OPENAI)
    for schema in (OPEN, OPEN, CLOSED):
        ask(model, schema=schema)
    assert [bool(each.schema) for each in server.requests] == [True, False, False, True]


def test_a_refusal_with_another_cause_does_not_cost_the_schema(serve):
    server = serve(refusal(400), refusal(400), "{}")
    model = model_at(server)
    assert "HTTP 400" in str(failure(model, schema=CLOSED))
    ask(model, schema=CLOSED)
    assert [bool(each.schema) for each in server.requests] == [True, False, True]


def test_threads_share_a_model(serve):
    together = threading.Barrier(4, timeout=60)

    def echo(request):
        together.wait()
        return request.text

    model, texts = model_at(serve(echo)), [f"Question {number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: ask(model, text=text)[0], texts)) == texts


def test_a_call_from_inside_an_event_loop(serve):
    async def call():
        return ask(model_at(serve("Yes.")))[0]

    assert asyncio.run(call()) == "Yes."


@each_api
def test_closing_the_stream_hangs_up(serve, name):
    server = serve(says(name, "One two", finish=None, then="hang"))
    stream = model_at(server, name).stream(PROMPT)
    assert next(stream) == "One "
    stream.close()
    assert server.client_left.wait(60)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_hangs_up(serve):
    server = serve(Reply("", then="hang"))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=lambda: server.hanging.wait(60) and signal.raise_signal(signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ask(model_at(server))
    signal.signal(signal.SIGINT, before)
    assert server.client_left.wait(60)


def test_a_silent_server_is_left_when_the_time_is_up(serve):
    error = failure(model_at(serve(Reply("", then="hang"))), seconds=0.2)
    assert "did not finish within 0.2 seconds" in str(error) and not error.lasting


def test_the_relay_is_understood(shared, tmp_path):
    relay = runpy.run_path(str(shared / "tools" / "relay"))["Relay"]
    relay.do_POST.__globals__.update(folder=tmp_path, numbers=count(1))
    (tmp_path / "1.reply.txt").write_text('{"a": "답"}', "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), relay) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        address = SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/v1")
        text, ending = ask(model_at(address, "openai-chat:relay"), schema=CLOSED)
    assert (text, ending.finish, ending.output_tokens) == ('{"a": "답"}', "stop", 2)
