"""Fetch the small models that `pytest -m "pytorch or embedder"` uses, into Hugging Face's cache."""

from huggingface_hub import snapshot_download

for name in ("HuggingFaceTB/SmolLM2-135M-Instruct", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"):
    snapshot_download(name, allow_patterns=["*.json", "*.txt", "*.model", "model.safetensors"])
