"""Tunes a LoRA adapter on pairs of a prompt and its reply."""

import inspect
import math
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tieout.llm.local.base import Base
from tieout.values.errors import InputError

_MOST_HELD_OUT = 16
_Tokens = tuple[list[int], list[int]]


@dataclass(frozen=True, slots=True)
class Recipe:
    steps: int | None = None
    """By default, as many as it takes to see each example once."""
    batch: int = 4
    rank: int = 16
    rate: float = 5e-4
    longest: int = 4096
    """In tokens. A longer example is left out, since half a prompt would teach guessing."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("steps", "batch", "rank", "rate", "longest"):
            if (value := getattr(self, name)) is not None and not 0 < value < math.inf:
                raise InputError(f"--{name} must be above zero, not {value}.")


@dataclass(frozen=True, slots=True)
class Tuning:
    examples: int
    too_long: int
    steps: int
    loss_before: float
    loss_after: float
    """Per token of the replies, on examples that it was not trained on."""


def tune(
    base: Base, pairs: Sequence[tuple[str, str]], recipe: Recipe, folder: Path, progress: Callable[[int, int], None]
) -> Tuning:
    """Leaves `base` as it was. An adapter already in `folder` stays until the new one is whole."""
    import torch
    from peft import LoraConfig, get_peft_model

    longest = min(recipe.longest, base.context_tokens)
    tokens = [(base.prompt_ids(prompt), base.reply_ids(reply)) for prompt, reply in pairs]
    fitting = [each for each in tokens if sum(map(len, each)) <= longest]
    if len(fitting) < 2:
        raise InputError(f"Fewer than two examples of {folder.name} fit in {longest:,} tokens.")
    random.Random(recipe.seed).shuffle(fitting)
    spare = min(_MOST_HELD_OUT, max(1, len(fitting) // 10))
    held_out, taught = fitting[:spare], fitting[spare:]
    steps = recipe.steps or math.ceil(len(taught) / recipe.batch)

    torch.manual_seed(recipe.seed)
    config = LoraConfig(r=recipe.rank, lora_alpha=2 * recipe.rank, target_modules="all-linear", task_type="CAUSAL_LM")
    network = get_peft_model(base.network, config)
    try:
        before = _held_out_loss(network, held_out)
        _descend(network, taught, steps, recipe, progress)
        if not math.isfinite(after := _held_out_loss(network, held_out)):
            raise InputError(f"Training {folder.name} diverged, and was not kept. Try a lower --rate.")
        partial = folder.with_suffix(".partial")
        network.save_pretrained(partial, save_embedding_layers=False)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        base.network = network.unload()
    return Tuning(len(taught), len(tokens) - len(fitting), steps, before, after)


def _descend(
    network: Any, taught: list[_Tokens], steps: int, recipe: Recipe, progress: Callable[[int, int], None]
) -> None:
    import torch

    weights = [each for each in network.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=recipe.rate)
    warm = max(1, steps // 20)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / warm, 1 - step / steps))
    if network.device.type != "cpu" and network.supports_gradient_checkpointing:
        network.gradient_checkpointing_enable(gradient_checkpointing_kwargs={"use_reentrant": False})
    network.train()
    for step in range(steps):
        batch = [taught[(step * recipe.batch + each) % len(taught)] for each in range(recipe.batch)]
        # One example at a time: their lengths differ too much to pad, and a large model's memory is in its activations.
        for example in batch:
            (_loss(network, example) / sum(len(reply) for _, reply in batch)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        progress(step + 1, steps)


def _held_out_loss(network: Any, examples: list[_Tokens]) -> float:
    import torch

    network.eval()
    with torch.no_grad():
        return sum(float(_loss(network, each)) for each in examples) / sum(len(reply) for _, reply in examples)


def _loss(network: Any, example: _Tokens) -> Any:
    """Summed over the reply's tokens. The prompt's are not learned, so their logits are not made where that can be."""
    import torch

    prompt, reply = example
    ids = torch.tensor([prompt + reply[:-1]], device=network.device)
    can_skip = "logits_to_keep" in inspect.signature(network.get_base_model().forward).parameters
    logits = network(input_ids=ids, use_cache=False, **({"logits_to_keep": len(reply)} if can_skip else {})).logits
    wanted = torch.tensor(reply, device=network.device)
    return torch.nn.functional.cross_entropy(logits[0, -len(reply) :].float(), wanted, reduction="sum")
