"""Sentence embedders of the user's choice, through sentence-transformers, which knows each one's pooling."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tieout.llm.local import require, unloadable
from tieout.values.errors import InputError

SETTING = "TIEOUT_EMBEDDERS"


def configured_embedders(environ: Mapping[str, str]) -> "list[SentenceEmbedder]":
    names = dict.fromkeys(filter(None, map(str.strip, environ.get(SETTING, "").split(","))))
    return [SentenceEmbedder(name) for name in names]


class SentenceEmbedder:
    """Implements `Embedder`. `name` is a folder, or a model on Hugging Face."""

    def __init__(self, name: str) -> None:
        require("embed")
        self.name = name
        # E5's model cards ask for this before both texts of a symmetric task.
        self._prefix = "query: " if re.search(r"(?<![a-z0-9])e5-", name.lower()) else ""

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()
        try:
            return SentenceTransformer(self.name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise InputError(unloadable(self.name, error)) from None

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        rows = self._model.encode([self._prefix + text for text in texts], show_progress_bar=False)
        return np.asarray(rows, dtype=np.float32)
