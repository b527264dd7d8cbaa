"""A model behind a provider's API."""

from collections.abc import Generator

from tieout.llm.endpoint import Endpoint
from tieout.values.errors import ModelError
from tieout.values.models import Ending, Prompt


class ServedModel:
    """Implements `Model`."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.name = endpoint.name
        self.context_tokens = endpoint.context_tokens

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        price = self.endpoint.price
        return (price[0] * input_tokens + price[1] * output_tokens) / 1e6 if price else None

    def stream(self, prompt: Prompt) -> Generator[str | Ending, None, None]:
        yield from ()
        raise ModelError(f"{self.name} has no client.", lasting=True)
