import subprocess
import sys

import pytest

from tests.llm.calls import ANTHROPIC, COMPATIBLE, GEMINI, KEY, OLLAMA, OPENAI, ask, failure, says
from tieout.llm.settings import ROLES, configured_models

URL = "http://127.0.0.1:9/v1"
LOCAL = {"TIEOUT_MODEL": COMPATIBLE, "TIEOUT_MODEL_URL": URL}


def writer(settings):
    return configured_models(settings)["writer"]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"TIEOUT_MODEL": " ", "GEMINI_API_KEY": ""},
        {"OPENAI_API_KEY": KEY, "TIEOUT_MODEL_URL": URL},
        {"TIEOUT_MODEL": "None", "GEMINI_API_KEY": KEY, "TIEOUT_MODEL_WRITER": OLLAMA},
    ],
)
def test_no_model(settings):
    assert configured_models(settings) == {}


@pytest.mark.parametrize("variable", ["GEMINI_API_KEY", "GOOGLE_API_KEY"])
def test_geminis_key_is_enough(serve, variable):
    server = serve(says(GEMINI, "Yes."))
    models = configured_models({"GEMINI_API_KEY": "other", variable: f"{KEY}\n", "GOOGLE_GEMINI_BASE_URL": server.url})
    assert tuple(models) == ROLES and len(set(models.values())) == 1
    assert models["writer"].name == GEMINI and ask(models["writer"])[0] == "Yes."
    assert server.requests[0].headers["x-goog-api-key"] == KEY


def test_geminis_key_does_not_follow_an_address_by_itself(serve):
    server = serve("Yes.")
    error = failure(writer({"GEMINI_API_KEY": KEY, "TIEOUT_MODEL_URL": server.url}))
    assert "TIEOUT_MODEL is not" in str(error) and not server.requests


def test_a_role_may_have_its_own_model_or_none():
    models = configured_models(LOCAL | {"TIEOUT_MODEL_WRITER": "ollama:qwen3:8b", "TIEOUT_MODEL_ANALYST": "none"})
    names = {role: model.name for role, model in models.items()}
    assert names == dict.fromkeys(("manager", "collector", "visualizer"), COMPATIBLE) | {"writer": "ollama:qwen3:8b"}
    assert list(configured_models({"TIEOUT_MODEL_WRITER": OLLAMA})) == ["writer"]


def test_a_role_shares_the_address_and_key_only_on_the_same_server(serve):
    main, second, third = serve("Yes."), serve("Yes."), serve(says(ANTHROPIC, "Yes."))
    settings = main.settings | {
        "TIEOUT_MODEL_KEY": KEY,
        "TIEOUT_MODEL_ANALYST": "openai-chat:bigger",
        "TIEOUT_MODEL_MANAGER_URL": second.url,
        "TIEOUT_MODEL_WRITER": ANTHROPIC,
        "ANTHROPIC_BASE_URL": third.url,
        "ANTHROPIC_API_KEY": "anthropics-own",
    }
    models = configured_models(settings)
    for role in ("analyst", "manager", "writer"):
        ask(models[role])
    assert main.requests[0].body["model"] == "bigger" and KEY in main.requests[0].headers["authorization"]
    assert third.requests[0].headers["authorization"] == "Bearer anthropics-own"
    assert len(second.requests) == 1 and KEY not in str(second.requests + third.requests)


@pytest.mark.parametrize(("name", "ending"), [(OLLAMA, ""), (COMPATIBLE, "/v1/"), (COMPATIBLE, "/v1/chat/completions")])
def test_addresses_as_people_paste_them(serve, name, ending):
    server = serve("Yes.")
    ask(writer({"TIEOUT_MODEL": name, "TIEOUT_MODEL_URL": server.url.removesuffix("/v1") + ending}))
    assert server.requests[0].path == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"TIEOUT_MODEL": KEY}, "TIEOUT_MODEL must be provider:name"),
        ({"TIEOUT_MODEL": "gemini:"}, "provider:name"),
        ({"TIEOUT_MODEL_WRITER": "acme:big"}, "TIEOUT_MODEL_WRITER must be"),
        ({"TIEOUT_MODEL": GEMINI}, "set GEMINI_API_KEY"),
        ({"TIEOUT_MODEL": OPENAI, "GEMINI_API_KEY": KEY}, "set OPENAI_API_KEY"),
        ({"TIEOUT_MODEL": COMPATIBLE, "OPENAI_API_KEY": KEY}, "set TIEOUT_MODEL_URL"),
        (LOCAL | {"TIEOUT_MODEL_KEY": f"“{KEY}”"}, "TIEOUT_MODEL_KEY holds"),
        (LOCAL | {"TIEOUT_MODEL_URL": "localhost:8080"}, "TIEOUT_MODEL_URL must be"),
        (LOCAL | {"TIEOUT_MODEL_URL": f"http://me:{KEY}/@127.0.0.1"}, "TIEOUT_MODEL_URL must be"),
        (LOCAL | {"TIEOUT_MODEL_URL": f"{URL}?key={KEY}"}, "TIEOUT_MODEL_URL must be"),
        (LOCAL | {"TIEOUT_MODEL_URL": "http://[::1"}, "TIEOUT_MODEL_URL must be"),
        (LOCAL | {"TIEOUT_MODEL_CONTEXT": "lots"}, "TIEOUT_MODEL_CONTEXT must be"),
        (LOCAL | {"TIEOUT_MODEL_WRITER_CONTEXT": "12"}, "TIEOUT_MODEL_WRITER_CONTEXT must be"),
        (LOCAL | {"TIEOUT_MODEL_PRICE": "3"}, "TIEOUT_MODEL_PRICE must be"),
        (LOCAL | {"TIEOUT_MODEL_PRICE": "nan/1"}, "TIEOUT_MODEL_PRICE must be"),
    ],
)
def test_a_bad_setting_fails_at_the_first_call_and_is_named(settings, words):
    model = writer(settings)
    error = failure(model)
    assert words in str(error) and error.lasting and KEY not in f"{error} {model!r}"
    assert model.cost(1, 1) is None and model.context_tokens > 0


@pytest.mark.parametrize(
    ("settings", "tokens"),
    [
        ({"TIEOUT_MODEL": OPENAI, "OPENAI_API_KEY": KEY}, 128_000),
        ({"TIEOUT_MODEL": OPENAI, "TIEOUT_MODEL_URL": URL}, 8_192),
        ({"TIEOUT_MODEL": OLLAMA}, 4_096),
        (LOCAL | {"TIEOUT_MODEL_CONTEXT": "32k"}, 32_000),
        (LOCAL | {"TIEOUT_MODEL_CONTEXT": "32k", "TIEOUT_MODEL_WRITER_CONTEXT": "2,048"}, 2_048),
        ({"TIEOUT_MODEL": GEMINI, "TIEOUT_MODEL_CONTEXT": "500k", "TIEOUT_MODEL_WRITER": OLLAMA}, 4_096),
    ],
)
def test_context(settings, tokens):
    assert writer(settings).context_tokens == tokens


@pytest.mark.parametrize(
    ("settings", "dollars"),
    [
        ({"TIEOUT_MODEL": "gemini:gemini-4-neon", "GEMINI_API_KEY": KEY}, 0.021),
        ({"TIEOUT_MODEL": "openai:gpt-4o", "OPENAI_API_KEY": KEY}, 0.015),
        ({"TIEOUT_MODEL": "anthropic:claude-sonnet-4-5", "ANTHROPIC_API_KEY": KEY}, 0.021),
        ({"TIEOUT_MODEL": "openai:unheard-of", "OPENAI_API_KEY": KEY}, None),
        ({"TIEOUT_MODEL": OLLAMA}, 0),
        (LOCAL | {"TIEOUT_MODEL": "openai-chat:gpt-4o"}, None),
        (LOCAL | {"TIEOUT_MODEL_PRICE": "0"}, 0),
        (LOCAL | {"TIEOUT_MODEL_PRICE": "$1/$4"}, 0.006),
        (LOCAL | {"TIEOUT_MODEL_PRICE": "1/4", "TIEOUT_MODEL_WRITER": "openai-chat:other"}, None),
    ],
)
def test_cost(settings, dollars):
    assert writer(settings).cost(2000, 1000) == pytest.approx(dollars)


def test_reading_the_settings_loads_no_client():
    code = (
        "import sys; from tieout.llm.settings import configured_models;"
        "assert configured_models({'GEMINI_API_KEY': 'x'})['writer'].context_tokens;"
        "assert not {'pydantic_ai', 'genai_prices', 'httpx2', 'openai', 'google.genai'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
