"""A BERT encoder in plain NumPy, to check the converted one against, and a tiny one with random weights."""

import json
import math

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers


def write_tiny(folder, words, seed=0, width=64):
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary = {word: number for number, word in enumerate(["[UNK]", *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": width}
    (folder / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 2, "num_attention_heads": 4}))
    random = np.random.default_rng(seed)
    rows = {"word": len(vocabulary), "position": 32, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": random.normal(size=(n, width)) for name, n in rows.items()}
    norms = ["embeddings"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        shapes = dict.fromkeys(["self.query", "self.key", "self.value", "output.dense"], (width, width))
        shapes = {f"attention.{name}": shape for name, shape in shapes.items()}
        shapes |= {"intermediate.dense": (2 * width, width), "output.dense": (width, 2 * width)}
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = random.normal(scale=0.15, size=shape)
            weights[f"{layer}.{name}.bias"] = random.normal(scale=0.1, size=shape[0])
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, width)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, width)
    save_file({name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors")
    return folder


def reference(folder, texts):
    """Mean-pooled, of length 1, in full precision."""
    weights, config = load_file(folder / "model.safetensors"), json.loads((folder / "config.json").read_text())
    tokenizer, heads = Tokenizer.from_file(str(folder / "tokenizer.json")), config["num_attention_heads"]
    tokenizer.no_padding()

    def dense(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def vector(text):
        ids = tokenizer.encode(text).ids
        rows = {"word": ids, "position": list(range(len(ids))), "token_type": [0]}
        x = norm("embeddings", sum(weights[f"embeddings.{name}_embeddings.weight"][at] for name, at in rows.items()))
        for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
            q, k, v = (
                dense(f"{layer}.attention.self.{part}", x).reshape(len(ids), heads, -1).swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            odds = np.exp(q @ k.swapaxes(1, 2) / math.sqrt(q.shape[-1]))
            mixed = (odds / odds.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(x.shape)
            x = norm(f"{layer}.attention.output", x + dense(f"{layer}.attention.output.dense", mixed))
            wide = dense(f"{layer}.intermediate.dense", x)
            wide = wide * (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
            x = norm(f"{layer}.output", x + dense(f"{layer}.output.dense", wide))
        return x.mean(0) / np.linalg.norm(x.mean(0))

    return np.array([vector(text) for text in texts])
