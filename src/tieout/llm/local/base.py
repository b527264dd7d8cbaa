"""A causal language model, and how a prompt is put to it: the same in training and in use."""

from dataclasses import dataclass
from typing import Any

from tieout.llm.local import require, unloadable
from tieout.values.errors import InputError

_USUAL_CONTEXT = 8192


@dataclass(slots=True)
class Base:
    network: Any
    tokenizer: Any

    @property
    def context_tokens(self) -> int:
        return int(getattr(self.network.config, "max_position_embeddings", None) or _USUAL_CONTEXT)

    def prompt_ids(self, text: str) -> list[int]:
        if not self.tokenizer.chat_template:
            return list(self.tokenizer(f"{text}\n\n## Plan\n")["input_ids"])
        turns = [{"role": "user", "content": text}]
        # A template with no thinking mode ignores the flag.
        chat = self.tokenizer.apply_chat_template(
            turns, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        return list(self.tokenizer(chat, add_special_tokens=False)["input_ids"])

    def reply_ids(self, text: str) -> list[int]:
        return [*self.tokenizer(text, add_special_tokens=False)["input_ids"], self.tokenizer.eos_token_id]


def load(name: str) -> Base:
    """From a folder or Hugging Face, onto a GPU if there is one. A model's own code is never run. Raises InputError."""
    require("train")
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    dtype = torch.bfloat16 if device.type == "cuda" and torch.cuda.is_bf16_supported() else torch.float32
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        network = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise InputError(unloadable(name, error)) from None
    if tokenizer.eos_token_id is None:
        raise InputError(f"The tokenizer of {name!r} has no token that ends a reply.")
    return Base(network.to(device), tokenizer)
