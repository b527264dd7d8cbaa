"""A sentence-transformers model of the BERT family, run by onnxruntime."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tieout.llm.embedding import SETTING
from tieout.llm.local import unloadable
from tieout.values.errors import InputError, SourceError
from tieout.values.search import Vectors

MOST_TOKENS = 128
_NEEDED = ("config.json", "tokenizer.json", "model.safetensors")
_POOLING = "1_Pooling/config.json"
_MOST_THREADS = 8


class LocalEmbedder:
    """Implements `TextEmbedder`. `choice` is a folder, or a model on Hugging Face, converted once into `kept`."""

    def __init__(self, choice: str, kept: Path) -> None:
        self._choice, self._folder = choice, Path(choice).expanduser()
        self.name = choice
        if (weights := self._folder / _NEEDED[-1]).is_file():
            # Other weights in the same folder are another embedder.
            self.name = f"{self._folder.name} ({weights.stat().st_size:x}-{weights.stat().st_mtime_ns:x})"
        self._kept = kept / hashlib.sha256(self.name.encode()).hexdigest()[:16]
        self._is_e5 = bool(re.search(r"(?<![a-z0-9])e5-", self._folder.name.lower()))

    def prepare(self, *, download: bool) -> bool:
        if self._kept.is_dir():
            return True
        source = self._folder if self._folder.is_dir() else self._fetched(download)
        if source is None:
            return False
        if missing := [name for name in _NEEDED if not (source / name).is_file()]:
            raise InputError(f"{SETTING} names a model that has no {missing[0]}: {self._choice}.")
        self._kept.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=self._kept.parent))
        try:
            _convert(source, draft)
            draft.rename(self._kept)
        except Exception as error:  # each library has its own, and none a common base
            if not self._kept.is_dir():  # or else another process was first
                raise InputError(unloadable(self._choice, error)) from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return True

    def _fetched(self, download: bool) -> Path | None:
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", self._choice):
            raise InputError(
                f"{SETTING} must be a folder, a Hugging Face name such as OWNER/NAME, gemini:NAME or none."
            )
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if not download:  # the downloader calls the hub even when it is told to use only local files
            held = [try_to_load_from_cache(self._choice, name) for name in (*_NEEDED, _POOLING)]
            return Path(str(held[0])).parent if all(isinstance(each, str) for each in held) else None
        try:
            paths = [hf_hub_download(self._choice, name) for name in (*_NEEDED, _POOLING)]
        except Exception as error:
            raise SourceError(f"{unloadable(self._choice, error)} {SETTING} can name a folder that holds it.") from None
        return Path(paths[0]).parent

    @cached_property
    def _model(self) -> tuple[Any, Any, Any, Any]:
        if not self.prepare(download=False):
            raise InputError("The embedder has not been downloaded: run `tieout build`.")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts run side by side, which wastes less
        try:
            session = onnxruntime.InferenceSession(
                self._kept / "encoder.onnx",
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # the fused form is four times slower than its parts
            )
            tokenizer = Tokenizer.from_file(str(self._kept / "tokenizer.json"))
            words, places = (np.load(self._kept / f"{name}.npy", mmap_mode="r") for name in ("words", "places"))
        except Exception as error:
            raise InputError(f"{unloadable(self._choice, error)} Delete {self._kept}, and build again.") from None
        tokenizer.no_padding()
        tokenizer.enable_truncation(len(places))
        return session, tokenizer, words, places

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Vectors:
        session, tokenizer, words, places = self._model
        prefix = ("query: " if is_query else "passage: ") if self._is_e5 else ""
        pools_first = (self._kept / "first").exists()

        # One text at a time needs no padding, and its vector does not depend on its neighbours.
        def vector(text: str) -> Vectors:
            ids = tokenizer.encode(prefix + text).ids or [0]
            states = session.run(None, {"embedded": (words[ids] + places[: len(ids)])[None]})[0][0]
            pooled: Vectors = states[0] if pools_first else states.mean(axis=0)
            return pooled / np.float32(np.linalg.norm(pooled) or 1)

        if len(texts) == 1:
            return vector(texts[0])[None].astype(np.float32)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return np.array(list(pool.map(vector, texts)), np.float32)


def _convert(source: Path, target: Path) -> None:
    from safetensors import safe_open

    from tieout.llm.embedding.bert import encoder

    config = json.loads((source / "config.json").read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError("Only models of the type `bert` can be run.")
    with safe_open(source / "model.safetensors", "numpy") as file:
        names = {name.removeprefix("bert."): name for name in file.keys()}  # noqa: SIM118

        def weights(name: str) -> Vectors:
            return np.asarray(file.get_tensor(names[name]), np.float32)

        (target / "encoder.onnx").write_bytes(encoder(config, weights))
        np.save(target / "words.npy", weights("embeddings.word_embeddings.weight").astype(np.float16))
        places = weights("embeddings.position_embeddings.weight")[:MOST_TOKENS]
        np.save(target / "places.npy", places + weights("embeddings.token_type_embeddings.weight")[0])
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    if (source / _POOLING).is_file() and json.loads((source / _POOLING).read_bytes()).get("pooling_mode_cls_token"):
        (target / "first").touch()
