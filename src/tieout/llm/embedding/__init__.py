"""The embedder of the news search. None of them needs PyTorch."""

from collections.abc import Mapping
from pathlib import Path

from tieout.values.search import TextEmbedder

SETTING = "TIEOUT_SEARCH_EMBEDDER"
DEFAULT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def configured_embedder(environ: Mapping[str, str], folder: Path, *, may_call_models: bool) -> TextEmbedder | None:
    """`folder` is where a local one is kept. None for keywords only."""
    choice = environ.get(SETTING, "").strip() or DEFAULT
    if choice.lower() == "none":
        return None
    if choice.startswith("gemini:"):
        from tieout.llm.embedding.gemini import GeminiEmbedder

        return GeminiEmbedder(choice, environ) if may_call_models else None
    from tieout.llm.embedding.local import LocalEmbedder

    return LocalEmbedder(choice, folder)
