"""Reads the settings that give each role its model."""

import math
import re
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import get_args
from urllib.parse import urlsplit

from tieout.llm.endpoint import COMPATIBLE, GEMINI, OLLAMA, OPENAI, PROVIDERS, Endpoint, Provider
from tieout.llm.model import ServedModel
from tieout.values.errors import ModelError
from tieout.values.models import Ending, Model, Prompt, Role

MAIN = "TIEOUT_MODEL"
DEFAULT_MODEL = "gemini:gemini-3.8-flash"
ROLES: tuple[Role, ...] = get_args(Role)

_OTHER_NAMES = {"google": GEMINI, "google-gla": GEMINI}
_LEAST_CONTEXT = 1_024


@dataclass(frozen=True, slots=True)
class Misconfigured:
    """A model whose settings cannot be used. A question that needs no model is not stopped by it."""

    name: str
    problem: str
    context_tokens: int = COMPATIBLE.context_tokens

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        return None

    def stream(self, prompt: Prompt) -> Generator[str | Ending, None, None]:
        yield from ()
        raise ModelError(self.problem, lasting=True)


def configured_models(environ: Mapping[str, str]) -> dict[Role, Model]:
    """The model of each role that has one. Never raises: a bad setting fails at the model's first call."""
    settings = {name: value.strip() for name, value in environ.items() if value.strip()}
    if settings.get(MAIN, "").lower() == "none":
        return {}
    models: dict[Role, Model] = {}
    shared: dict[Endpoint | Misconfigured, Model] = {}
    for role in ROLES:
        if found := _read(settings, f"{MAIN}_{role.upper()}"):
            models[role] = shared.setdefault(found, ServedModel(found) if isinstance(found, Endpoint) else found)
    return models


def _read(settings: Mapping[str, str], role: str) -> Endpoint | Misconfigured | None:
    setting = role if role in settings else MAIN
    has_gemini_key = any(name in settings for name in GEMINI.key_variables)
    choice = settings.get(setting, DEFAULT_MODEL if has_gemini_key else "none")
    if choice.lower() == "none":
        return None
    provider, model = _split(choice)
    if provider is None or not model:
        # The value is not repeated: it may be a key, pasted into the wrong variable.
        return Misconfigured(
            setting,
            f"{setting} must be provider:name, such as {DEFAULT_MODEL}. The providers are {', '.join(PROVIDERS)}.",
        )
    try:
        return _endpoint(settings, role, setting, provider, model)
    except ModelError as error:
        return Misconfigured(f"{provider.name}:{model}", str(error))


def _split(choice: str) -> tuple[Provider | None, str]:
    provider, _, model = choice.partition(":")
    return (PROVIDERS | _OTHER_NAMES).get(provider.strip().lower()), model.strip()


def _endpoint(settings: Mapping[str, str], role: str, setting: str, provider: Provider, model: str) -> Endpoint:
    main = _split(settings.get(MAIN, f"{provider.name}:{model}"))
    # TIEOUT_MODEL's address and key say nothing of another provider, or of another server.
    same_server = main[0] is provider and f"{role}_URL" not in settings

    def variable(suffix: str, *others: str | None, inherits: bool = same_server) -> str:
        """The most specific variable that is set, or else the one to set."""
        own, general = f"{role}_{suffix}", f"{MAIN}_{suffix}"
        names = [own, general if inherits else None, *others]
        return next((name for name in names if name and name in settings), general if inherits else own)

    url_setting = variable("URL", provider.url_variable)
    if setting not in settings and url_setting in settings and url_setting != provider.url_variable:
        raise ModelError(
            f"{url_setting} is set and {MAIN} is not, so Gemini's key was not sent there: set {MAIN} to the model "
            f"that it serves, such as openai-chat:NAME, or unset {url_setting}."
        )
    url = _url(settings.get(url_setting, provider.url), url_setting, provider)
    is_elsewhere = url != provider.url

    key_setting = variable("KEY", *provider.key_variables)
    key = settings.get(key_setting, "")
    if not key and provider.key_variables and not is_elsewhere:
        raise ModelError(f"{provider.name}:{model} needs a key: set {provider.key_variables[-1]}, or change {setting}.")
    if not re.fullmatch("[!-~]*", key):
        raise ModelError(f"{key_setting} holds a space or a character that no key has: copy the key again.")

    # Whatever speaks OpenAI's API at another address is as likely to be a small local model.
    usual = COMPATIBLE if provider is OPENAI and is_elsewhere else provider
    context_setting = variable("CONTEXT")
    price_setting = variable("PRICE", inherits=same_server and main[1] == model)
    return Endpoint(
        provider,
        model,
        url,
        key,
        _context(settings.get(context_setting, str(usual.context_tokens)), context_setting),
        _price(settings[price_setting], price_setting) if price_setting in settings else None,
        model_setting=setting,
        url_setting=url_setting,
        key_setting=key_setting,
    )


def _url(text: str | None, setting: str, provider: Provider) -> str:
    example = "such as http://127.0.0.1:8080/v1"
    if text is None:
        raise ModelError(f"{provider.name} needs the server's address: set {setting}, {example}.")
    try:
        parts = urlsplit(text)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or parts.query or parts.fragment or not text.isprintable() or " " in text:
        raise ModelError(f"{setting} must be an http or https address with no query, {example}.")
    url = text.rstrip("/").removesuffix("/chat/completions")
    if provider.api != "openai":  # these clients add the version themselves
        return url.removesuffix("/v1beta").removesuffix("/v1")
    return f"{url}/v1" if provider is OLLAMA and not parts.path.strip("/") else url


def _context(text: str, setting: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9})(k?)", re.sub("[,_]", "", text.lower()))
    tokens = int(found[1]) * (1000 if found[2] else 1) if found else 0
    if tokens < _LEAST_CONTEXT:
        raise ModelError(f"{setting} must be a number of tokens, {_LEAST_CONTEXT} or more, such as 8192 or 32k.")
    return tokens


def _price(text: str, setting: str) -> tuple[float, float]:
    try:
        prices = [float(part) for part in text.replace("$", "").split("/")]
    except ValueError:
        prices = []
    if prices == [0]:
        return 0, 0
    if len(prices) != 2 or not all(0 <= price < math.inf for price in prices):
        raise ModelError(f"{setting} must be US dollars for a million tokens in and out, such as 0.30/2.50, or 0.")
    return prices[0], prices[1]
