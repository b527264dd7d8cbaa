"""One call of a model, and every request that it takes."""

import json
import time
import warnings
from asyncio import sleep
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

import httpx2
from pydantic_ai.direct import model_request_stream
from pydantic_ai.exceptions import DeprecatedModelWarning
from pydantic_ai.models import Model, ModelRequestParameters

from tieout.llm import failures, request, response
from tieout.llm.endpoint import Endpoint
from tieout.llm.secrecy import ReplyFilter, silence_client_logs, split_credentials
from tieout.llm.transport import http_client
from tieout.values.models import Ending, Prompt

WAITS = (1.0, 3.0)
"""Seconds before each new try, unless the service names its own."""

# It would land in the middle of an answer. Once the model is gone, its 404 names the setting.
warnings.filterwarnings("ignore", category=DeprecatedModelWarning)


class Call:
    """`refused` holds the schemas that the service has refused, and is shared by a model's calls."""

    def __init__(
        self,
        endpoint: Endpoint,
        connect: Callable[[Endpoint, str, httpx2.AsyncClient], Model],
        prompt: Prompt,
        deadline: float,
        refused: set[str],
    ) -> None:
        self._endpoint = endpoint
        self._connect = connect
        self._prompt = prompt
        self._deadline = deadline
        self._refused = refused

    async def reply(self) -> AsyncGenerator[str | Ending, None]:
        try:
            async with http_client(self._endpoint) as http:
                model = self._connect(self._endpoint, split_credentials(self._endpoint.url)[0], http)
                silence_client_logs()
                async with aclosing(self._tries(model)) as items:
                    async for item in items:
                        yield item
        except Exception as error:  # a strange reply can make a client raise anything
            raise failures.explained(error, self._endpoint) from None

    async def _tries(self, model: Model) -> AsyncGenerator[str | Ending, None]:
        # A hosted API refuses a schema for its shape; any other server, for being a schema.
        schema = json.dumps(self._prompt.schema, default=str) if self._endpoint.provider.key_variables else "any"
        wanted = None if schema in self._refused else request.structured(model, self._prompt)
        parameters, waits = wanted, list(WAITS)
        while True:
            try:
                async with aclosing(self._once(model, parameters)) as items:
                    async for item in items:
                        if parameters is not wanted:  # only now is it known that the schema was the cause
                            self._refused.add(schema)
                        yield item
                return
            except Exception as error:
                if parameters and failures.may_be_the_schema(error):
                    parameters = None
                    continue
                if not (waits and failures.is_passing(error)):
                    raise
                usual = waits.pop(0)
                wait = getattr(error, "retry_after", None) or usual
                if time.monotonic() + wait >= self._deadline:
                    raise
            await sleep(wait)

    async def _once(
        self, model: Model, parameters: ModelRequestParameters | None
    ) -> AsyncGenerator[str | Ending, None]:
        """Raises only before any text, so a new try never repeats some."""
        secrets = ReplyFilter(self._endpoint)
        has_text = is_broken = False
        try:
            async with model_request_stream(
                model,
                request.messages(self._prompt),
                model_settings=request.settings(model, self._prompt),
                model_request_parameters=parameters,
                instrument=False,
            ) as stream:
                async for event in stream:
                    if text := secrets.passed(response.text_of(event)):
                        has_text = True
                        yield text
        except Exception:
            if not has_text:
                raise
            is_broken = True
        if secrets.held:
            yield secrets.held
        yield response.ending(stream, self._endpoint.provider.api, is_broken=is_broken)
