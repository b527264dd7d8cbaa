"""An article becomes claims. One interface, with a local form and one that asks a model."""

import re
from collections.abc import Sequence
from typing import Protocol

from tieout.graph.amounts import read_amount
from tieout.values.data import Article
from tieout.values.graph import Claim

_WITH_A_FIGURE = ("result", "guidance", "estimate", "move", "reading")
_NEXT_WORD = re.compile(r" [^\W\d_]+")
_MORE_OF_IT = re.compile(
    r"(?i)(?<=\d)(?:[.,]?\d| ?(?:[mb]illion|trillion|thousand|[bmt]n?|k)\b|[조억만亿万])"
    r"|(?<=[조억万]) ?[\d亿]"
)


class Extractor(Protocol):
    @property
    def name(self) -> str:
        """Its claims are kept under this, so another name reads every article again."""

    @property
    def batch(self) -> int:
        """How many articles it reads at once. Each batch is kept as soon as it is read."""

    def extract(self, articles: Sequence[Article]) -> list[list[Claim]]:
        """Raises ModelError or BudgetError where it can go no further."""


def stands_in(claim: Claim, article: Article) -> bool:
    """Whether the claim's sentence is the article's, and its figure and its names are there to read."""
    whole, sentence = " ".join(f"{article.title} {article.text}".split()), " ".join(claim.sentence.split())
    if not sentence or sentence not in whole or not claim.subject or not claim.item:
        return False
    if claim.amount and not (_is_whole(claim.amount.lstrip("-"), sentence) and read_amount(claim.amount)):
        return False
    if (claim.kind in _WITH_A_FIGURE and not claim.amount) or (
        claim.kind in ("relation", "theme") and not claim.object
    ):
        return False
    names = (claim.subject, claim.object if claim.kind != "theme" else "")
    return all(name.startswith("$") or name.casefold() in whole.casefold() for name in names)


def _is_whole(amount: str, sentence: str) -> bool:
    """The sentence has "$4" and not only "$42" or "$4 billion"."""
    own, at = read_amount(amount), sentence.find(amount)
    while at >= 0:
        runs_on = amount[0].isdigit() and re.search(r"\d[.,]?$", sentence[:at])
        word = _NEXT_WORD.match(sentence, at + len(amount))
        is_changed = word and read_amount(amount + word[0]) != own  # by a scale or a unit
        if not (runs_on or is_changed or _MORE_OF_IT.match(sentence, at + len(amount))):
            return True
        at = sentence.find(amount, at + 1)
    return False
