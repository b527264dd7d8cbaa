"""The settings, the real client and the command line together, with a model's server on loopback."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.model_server import ModelServer, chat, refusal
from tests.model_team.scripts import (
    COLLECT,
    OPEN,
    prose,
    research,
)
from tests.scripted import opening, part_of
from tests.team.market import AS_OF

ASK = [sys.executable, "-m", "tieout", "ask", "--offline", "--as-of", AS_OF]


@pytest.fixture
def set_model(monkeypatch):
    def set_model(server, **others):
        for name, value in (server.settings | others).items():
            monkeypatch.setenv(name, value)

    return set_model


def test_roles_may_use_different_models_and_usage_adds_up(ask, set_model):
    with ModelServer(research().serve) as server, ModelServer(chat("It returned {f1}.", usage=(900, 40))) as other:
        writer = {"TIEOUT_MODEL_WRITER": "openai-chat:poet", "TIEOUT_MODEL_WRITER_URL": other.url}
        set_model(server, **writer, TIEOUT_MODEL_WRITER_PRICE="2/10", TIEOUT_MODEL_PRICE="0")
        answer = ask(OPEN, True)
    assert (prose(answer), len(server.requests), len(other.requests)) == ("It returned 25.00%.", 4, 1)
    assert (answer.calls[-1].model, answer.usage.model_calls) == ("openai-chat:poet", 5)
    assert answer.usage.cost_usd == pytest.approx((900 * 2 + 40 * 10) / 1e6)
    assert server.requests[0].schema["properties"]["kind"]["enum"][:2] == ["figure", "research"]


@pytest.mark.parametrize(
    ("reply", "said"),
    [(refusal(404), "404"), (refusal(429, type="insufficient_quota", code="insufficient_quota"), "429")],
)
def test_a_missing_model_or_a_spent_quota_is_named_after_one_request(ask, set_model, reply, said):
    with ModelServer(reply) as server:
        set_model(server)
        answer = ask("Why did Apple rise in 2024?", True)
    assert (len(server.requests), answer.results[0].value, answer.usage.input_tokens) == (1, 0.25, 0)
    assert said in answer.markdown and "TIEOUT_MODEL" in answer.markdown


def test_a_key_that_the_server_echoes_reaches_neither_the_answer_nor_the_record(desk_with, set_model, home):
    key = "dummy-key-0123456789abcdef"
    with ModelServer(refusal(401, f"Incorrect key: {key}")) as server:
        set_model(server, TIEOUT_MODEL_KEY=key)
        answer = desk_with().ask(OPEN, as_of=AS_OF)
    assert key in server.requests[0].headers["authorization"] and "401" in answer.markdown
    assert not any(key.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_no_model_makes_no_request(ask, set_model):
    with ModelServer(research().serve) as server:
        set_model(server)
        assert (ask(OPEN, False).status, server.requests) == ("unsupported", [])


def test_ctrl_c_at_the_terminal_prints_and_stores_what_there_was(desk_with):
    model = research(opening=opening("research", COLLECT))

    def reply(request):
        is_writer = part_of(request.instructions) == "writer"
        return (
            chat("| A | B |\n|---|---|\n| Return | {f1} |\n\nAnd", finish=None, then="hang")
            if is_writer
            else model.serve(request)
        )

    with ModelServer(reply) as server:
        settings = os.environ | server.settings | {"PYTHONUNBUFFERED": "1"}
        with subprocess.Popen([*ASK, OPEN], env=settings, stdout=-1, stderr=-1, encoding="utf-8") as process:
            assert any(line.split() == ["Return", "25.00%"] for line in process.stdout)
            process.send_signal(signal.SIGINT)
            rest, errors = process.stdout.read(), process.stderr.read()
    assert (process.returncode, errors.strip()) == (130, "")
    assert "Cut off" in rest and "3 model calls (openai-chat:scripted)" in rest and "price not known" in rest
    desk = desk_with(False)
    assert desk.session(desk.sessions()[0].id)[0].answer.status == "partial"


def test_a_question_that_is_understood_loads_no_client(desk_with):
    with ModelServer("Unused.") as server:
        command = [sys.executable, "-X", "importtime", *ASK[1:], "--json", "What was Apple's return in 2024?"]
        done = subprocess.run(command, env=os.environ | server.settings, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["usage"]["model_calls"] == 0 and "pydantic_ai" not in done.stderr
