"""Models that run in this process. They need PyTorch, which only the `train` and `embed` extras install."""

import os
from importlib.util import find_spec

from tieout.values.errors import InputError

_EXTRAS = {"train": ("torch", "transformers", "peft"), "embed": ("sentence_transformers",)}


def require(extra: str) -> None:
    if not all(map(find_spec, _EXTRAS[extra])):
        raise InputError(f"That needs the `{extra}` extra: pip install 'tieout[{extra}]'.")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")


def unloadable(name: str, error: Exception) -> str:
    cause = next(filter(None, map(str.strip, str(error).split("\n"))), type(error).__name__)
    return f"The model {name!r} cannot be loaded, from a folder or from Hugging Face. {cause}"
