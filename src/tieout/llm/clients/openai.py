"""The chat completions API, at OpenAI, at Ollama or at any server that copies it."""

import httpx2
from openai import AsyncOpenAI
from pydantic_ai.models import Model
from pydantic_ai.models.ollama import OllamaModel
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.profiles.openai import OpenAIModelProfile, openai_model_profile
from pydantic_ai.providers.ollama import OllamaProvider
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

from tieout.llm.endpoint import OLLAMA, OPENAI, Endpoint
from tieout.llm.transport import NO_KEY


def connect(endpoint: Endpoint, url: str, http: httpx2.AsyncClient) -> Model:
    client = AsyncOpenAI(
        base_url=url, api_key=endpoint.key or NO_KEY, http_client=http, max_retries=0, timeout=http.timeout
    )
    if endpoint.provider is OLLAMA:
        return OllamaModel(endpoint.model, provider=OllamaProvider(openai_client=client))
    if url == OPENAI.url:
        return OpenAIChatModel(endpoint.model, provider=OpenAIProvider(openai_client=client))
    is_reasoning = bool(openai_model_profile(endpoint.model).get("openai_supports_reasoning"))
    profile = OpenAIModelProfile(
        # Only the server can say, by refusing.
        supports_json_schema_output=True,
        native_output_requires_schema_in_instructions=False,
        # Every copy knows `max_tokens`, and only OpenAI's reasoning models refuse it.
        openai_chat_supports_max_completion_tokens=is_reasoning,
        # Some servers send the running total with every piece, which must not be summed.
        openai_chat_streaming_repeats_usage_totals=True,
    )
    provider = OpenAICompatibleProvider(endpoint.provider.name, openai_client=client)
    return OpenAIChatModel(endpoint.model, provider=provider, profile=profile)
