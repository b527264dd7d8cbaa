"""Anthropic's messages API."""

import httpx2
from anthropic import AsyncAnthropic
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.providers.anthropic import AnthropicProvider

from tieout.llm.endpoint import Endpoint
from tieout.llm.transport import NO_KEY


def connect(endpoint: Endpoint, url: str, http: httpx2.AsyncClient) -> Model:
    client = AsyncAnthropic(
        base_url=url, api_key=endpoint.key or NO_KEY, http_client=http, max_retries=0, timeout=http.timeout
    )
    return AnthropicModel(endpoint.model, provider=AnthropicProvider(anthropic_client=client))
