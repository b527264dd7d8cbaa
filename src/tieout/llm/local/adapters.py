"""Tuned adapters as models. Those of one base share one copy of it, which is loaded when first asked."""

import json
import threading
from collections.abc import Generator
from pathlib import Path

from tieout.llm.local.base import Base, load
from tieout.values.errors import InputError, ModelError
from tieout.values.models import Ending, Model, Prompt

_CONFIG = "adapter_config.json"
_LONGEST_PLAN = 1024


def adapters(folder: Path) -> dict[str, Model]:
    """By the name of its folder, each adapter that `tune` has left there."""
    bases: dict[str, _Shared] = {}
    found: dict[str, Model] = {}
    for path in sorted(each for each in folder.glob(f"*/{_CONFIG}") if not each.parent.suffix):
        try:
            base = str(json.loads(path.read_text("utf-8"))["base_model_name_or_path"])
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError(f"{path} is not an adapter's settings. Delete its folder, or train it again.") from None
        found[path.parent.name] = Adapter(path.parent, bases.setdefault(base, _Shared(base)))
    return found


class _Shared:
    def __init__(self, name: str) -> None:
        self.name, self.lock = name, threading.Lock()
        self._base: Base | None = None
        self._loaded: set[str] = set()

    def wearing(self, folder: Path) -> Base:
        """Hold the lock. Raises ModelError."""
        try:
            self._base = base = self._base or load(self.name)
            from peft import PeftModel

            if not self._loaded:
                base.network = PeftModel.from_pretrained(base.network, str(folder), adapter_name=folder.name)
            elif folder.name not in self._loaded:
                base.network.load_adapter(str(folder), adapter_name=folder.name)
        except InputError as error:
            raise ModelError(str(error), lasting=True) from None
        except Exception as error:  # each library has errors of its own for a damaged file
            raise ModelError(
                f"The adapter in {folder} cannot be loaded ({type(error).__name__}).", lasting=True
            ) from None
        self._loaded.add(folder.name)
        base.network.set_adapter(folder.name)
        base.network.eval()
        return base


class Adapter:
    """Implements `Model`. It reads only a prompt's text, as it was trained to."""

    context_tokens = 32_000
    """Its true context is known only once it is loaded, and is checked then."""

    def __init__(self, folder: Path, shared: _Shared) -> None:
        self.name = f"tuned:{folder.name}"
        self._folder, self._shared = folder, shared

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        return 0.0

    def stream(self, prompt: Prompt) -> Generator[str | Ending, None, None]:
        with self._shared.lock:
            base = self._shared.wearing(self._folder)
            import torch

            given, end = base.prompt_ids(prompt.text), base.tokenizer.eos_token_id
            if (room := min(prompt.max_tokens, _LONGEST_PLAN, base.context_tokens - len(given))) <= 0:
                raise ModelError(f"The request does not fit the context of {self._shared.name}.")
            ids = torch.tensor([given], device=base.network.device)
            # A plan repeats itself by nature, so a base's own penalty on that is turned off.
            greedy = {"do_sample": False, "repetition_penalty": 1.0, "eos_token_id": end, "pad_token_id": end}
            limits = {"max_new_tokens": room, "max_time": prompt.seconds}
            with torch.no_grad():
                made = base.network.generate(input_ids=ids, attention_mask=torch.ones_like(ids), **greedy, **limits)
            reply = made[0, len(given) :].tolist()
            text = base.tokenizer.decode(reply, skip_special_tokens=True)
        yield text
        yield Ending("stop" if reply[-1:] == [end] else "length", len(given), len(reply))
