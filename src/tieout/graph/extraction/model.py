"""Extraction by a model. It only points at words: code checks that they are in the article, and reads the amounts."""

import json
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from tieout.graph.amounts import periods_in
from tieout.graph.seeds import Seeds
from tieout.values.data import Article
from tieout.values.errors import BudgetError, ModelError
from tieout.values.graph import Claim
from tieout.values.models import Ending, Model, Prompt

_MOST_CHARACTERS = 5000
"""Of one article."""
_REPLY_TOKENS = 4000
_SECONDS = 180
_LONGEST_NAME = 80


class _Found(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)
    article: int
    kind: Literal["result", "guidance", "estimate", "move", "rating", "policy", "reading", "relation", "theme"]
    subject: str
    item: str
    object: str
    period: str
    amount: str
    sentence: str


class _Reply(BaseModel):
    model_config = ConfigDict(extra="forbid")
    facts: list[_Found]


class ModelExtractor:
    """Implements `Extractor`. A call is made only if its longest reply would still be within `usd`."""

    def __init__(self, model: Model, seeds: Seeds, calls: int, usd: float) -> None:
        self.name = f"model:{model.name}"
        self._model, self._themes, self._calls, self._usd = model, set(seeds.themes), calls, usd
        prompt = files("tieout.graph").joinpath("data", "extraction.md").read_text("utf-8")
        self._instructions = prompt.replace("{themes}", ", ".join(seeds.themes))
        self._reply_tokens = min(_REPLY_TOKENS, model.context_tokens // 3)
        # A Korean or Chinese character can take a whole token.
        room = model.context_tokens - self._reply_tokens - len(self._instructions) // 3
        self._characters = min(_MOST_CHARACTERS, room)
        self.batch = max(1, min(5, room // _MOST_CHARACTERS))

    def extract(self, articles: Sequence[Article]) -> list[list[Claim]]:
        shown = [
            {"article": n, "text": f"{each.title}\n{each.text}"[: self._characters]}
            for n, each in enumerate(articles, 1)
        ]
        reply = self._ask(json.dumps(shown, ensure_ascii=False))
        try:
            # A model may think aloud first, or fence its JSON.
            facts = _Reply.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1]).facts
        except ValidationError:
            raise ModelError("The model's reply was not a list of facts.") from None
        return [
            [_claim(each, article) for each in facts if each.article == number and self._is_sound(each)]
            for number, article in enumerate(articles, 1)
        ]

    def _is_sound(self, found: _Found) -> bool:
        """Only the rules may name an entity by its symbol, and a figure has no place but the amount."""
        words = (found.subject, found.item, found.object)
        is_plain = all(len(each) <= _LONGEST_NAME and not each.startswith("$") for each in words)
        in_the_sentence = all(word in found.sentence for word in found.item.split() if any(map(str.isdigit, word)))
        return is_plain and in_the_sentence and (found.kind != "theme" or found.object in self._themes)

    def _ask(self, text: str) -> str:
        sent = len(self._instructions) // 3 + len(text.encode()) // 3
        if self._calls <= 0:
            raise BudgetError("The build has made all the model calls that it may.")
        if (dearest := self._model.cost(sent, self._reply_tokens) or 0) > self._usd:
            raise BudgetError("The build has spent all that it may on the model.")
        self._calls, self._usd = self._calls - 1, self._usd - dearest
        prompt, reply = Prompt(self._instructions, text, self._reply_tokens, _SECONDS, _Reply.model_json_schema()), ""
        with closing(self._model.stream(prompt)) as pieces:
            for piece in pieces:
                if not isinstance(piece, Ending):
                    reply += piece
                elif piece.input_tokens is not None and piece.output_tokens is not None:
                    self._usd += dearest - (self._model.cost(piece.input_tokens, piece.output_tokens) or 0)
        return reply


def _claim(found: _Found, article: Article) -> Claim:
    periods = (
        periods_in(found.period, article.day)
        if article.day and found.period in f"{article.title} {article.text}"
        else []
    )
    period, item = periods[0][1] if periods else "", "is tied to" if found.kind == "theme" else found.item
    return Claim(found.kind, found.subject, item, found.sentence, found.object, period, found.amount)
