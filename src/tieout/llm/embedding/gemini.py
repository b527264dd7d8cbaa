"""Gemini's embedder. Each passage, and each question, is sent to Google."""

import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from tieout.llm.embedding import SETTING
from tieout.llm.endpoint import GEMINI
from tieout.values.errors import InputError, ModelError
from tieout.values.search import Vectors

_WIDTH = 768
_MOST_AT_ONCE = 100
_MILLISECONDS = 60_000
_ATTEMPTS = 5


class GeminiEmbedder:
    """Implements `TextEmbedder`. `name` is `gemini:MODEL`."""

    def __init__(self, name: str, environ: Mapping[str, str]) -> None:
        self.name, self._model = name, name.partition(":")[2]
        self._key = next(filter(None, (environ.get(each, "").strip() for each in GEMINI.key_variables)), "")
        self._url = environ.get(f"{SETTING}_URL", "").strip() or GEMINI.url

    def prepare(self, *, download: bool) -> bool:
        if not (self._key and self._model):
            raise InputError(f"{SETTING}={self.name} needs a model's name, and a key in {GEMINI.key_variables[-1]}.")
        return True

    @cached_property
    def _client(self) -> Any:
        from google.genai import Client
        from google.genai.types import HttpOptions

        self.prepare(download=False)
        options = HttpOptions(base_url=self._url, api_version="v1beta", timeout=_MILLISECONDS)
        return Client(vertexai=False, api_key=self._key, http_options=options)

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Vectors:
        starts = range(0, len(texts), _MOST_AT_ONCE)
        rows = np.concatenate([self._batch(texts[start : start + _MOST_AT_ONCE], is_query) for start in starts])
        unit: Vectors = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
        return unit

    def _batch(self, texts: Sequence[str], is_query: bool) -> Vectors:
        from google.genai.errors import APIError

        # Given as bare strings, they would be embedded together, as the parts of one text.
        contents = [{"parts": [{"text": text or " "}]} for text in texts]
        task = "RETRIEVAL_QUERY" if is_query else "RETRIEVAL_DOCUMENT"
        # A question cannot wait as a build can.
        models, waits = self._client.models, [] if is_query else [2**count for count in range(_ATTEMPTS)]
        while True:
            try:
                reply = models.embed_content(
                    model=self._model, contents=contents, config={"task_type": task, "output_dimensionality": _WIDTH}
                )
                return np.array([each.values for each in reply.embeddings], np.float32).reshape(len(texts), -1)
            except APIError as error:
                is_passing = error.code in (429, 500, 503) and "PerDay" not in str(error.details)
                if not (is_passing and waits):
                    raise ModelError(f"{self.name} answered {error.code}: check {SETTING} and the quota.") from None
                time.sleep(waits.pop(0))
            except Exception as error:  # the transport's own, or a reply with no vectors
                raise ModelError(f"{self.name} gave no vectors ({type(error).__name__}).") from None
