"""What the tests of models share."""

from dataclasses import replace

import pytest

from tests.model_server import anthropic, chat, gemini
from tieout.llm.settings import configured_models
from tieout.values.errors import ModelError
from tieout.values.models import Prompt

KEY = "dummy-key-0123456789abcdef"
PROMPT = Prompt("Be brief.", "Hello?", max_tokens=300, seconds=120)
GEMINI, OPENAI, ANTHROPIC = "gemini:gemini-3.8-flash", "openai:gpt-5.4", "anthropic:claude-sonnet-5"
COMPATIBLE, OLLAMA = "openai-chat:local", "ollama:llama3.2"
KEY_VARIABLES = {GEMINI: "GEMINI_API_KEY", OPENAI: "OPENAI_API_KEY", ANTHROPIC: "ANTHROPIC_API_KEY"}

each_api = pytest.mark.parametrize("name", KEY_VARIABLES)


def says(name, text, **options):
    """A reply in the form of this model's API."""
    return {GEMINI: gemini, ANTHROPIC: anthropic}.get(name, chat)(text, **{"usage": (11, 7)} | options)


def model_at(server, name=COMPATIBLE, **settings):
    given = {"TIEOUT_MODEL": name, "TIEOUT_MODEL_URL": server.url} | dict.fromkeys(KEY_VARIABLES.values(), KEY)
    return configured_models(given | settings)["writer"]


def ask(model, **changes):
    *pieces, ending = model.stream(replace(PROMPT, **changes))
    return "".join(pieces), ending


def failure(model, **changes):
    with pytest.raises(ModelError) as raised:
        ask(model, **changes)
    return raised.value
