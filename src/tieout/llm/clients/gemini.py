"""Google's Gemini API."""

import warnings
from typing import Any

import httpx2
from google.genai import Client
from google.genai.types import ContentUnionDict, GenerateContentConfigDict, HttpOptions
from pydantic_ai.models import Model
from pydantic_ai.models.google import GoogleModel
from pydantic_ai.providers.google import GoogleProvider

from tieout.llm.endpoint import Endpoint
from tieout.llm.transport import NO_KEY, tls_context

# Google adds finish reasons faster than its client learns them.
warnings.filterwarnings("ignore", ".* is not a valid ", module=r"google\.genai")


class _OneRequestModel(GoogleModel):
    async def _build_content_and_config(
        self, *args: Any, **kwargs: Any
    ) -> tuple[list[ContentUnionDict], GenerateContentConfigDict]:
        contents, config = await super()._build_content_and_config(*args, **kwargs)
        # Otherwise the client resumes an unfinished reply by itself, outside any budget.
        config["automatic_continuation"] = False
        return contents, config


def connect(endpoint: Endpoint, url: str, http: httpx2.AsyncClient) -> Model:
    options = HttpOptions(
        base_url=url,
        api_version="v1beta",  # v1 lacks aliases such as gemini-flash-latest
        httpx_async_client=http,
        # For connections that are never opened. Without these, each call loads the certificates three times.
        client_args={"verify": tls_context(), "trust_env": False},
        async_client_args={"verify": tls_context(), "ssl": tls_context()},
    )
    client = Client(vertexai=False, api_key=endpoint.key or NO_KEY, http_options=options)
    return _OneRequestModel(endpoint.model, provider=GoogleProvider(client=client))
