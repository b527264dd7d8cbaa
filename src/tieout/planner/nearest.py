"""The built-in examples nearest to a question. They are compared as lines of span kinds and plain words."""

import tomllib
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, dataclass

from tieout.planner.composer import Item
from tieout.planner.learning.shelf import Shelf
from tieout.planner.spans.lexicon import resource
from tieout.planner.stages.neighbours import Correction, Embedder, Labelled, Neighbours


@dataclass(frozen=True, slots=True)
class Known:
    """An example, as it was read."""

    question: str
    line: str
    intent: str
    roles: list[str]
    """One for each character of the line."""

    @classmethod
    def of(cls, question: str, line: list[Item], intent: str) -> "Known":
        return cls(question, spelt(line), intent, [item.span.role if item.span else "" for item in line])


@dataclass(frozen=True, slots=True)
class Near:
    votes: dict[str, float]
    """Each intent's share of the 20 votes, after keywords have corrected the winner."""
    examples: list[Known]
    """The six nearest of the winning intent."""
    likeness: float
    """Of the nearest of all, by edit distance."""


def spelt(line: list[Item]) -> str:
    """A character for each item, from the planes that hold no surrogates."""
    return "".join(chr(0x10000 + zlib.crc32(item.kind.encode()) % 0xF0000) for item in line)


class Nearest:
    def __init__(self, shelf: Shelf, examples: Iterable[Known] = (), embedders: Sequence[Embedder] = ()) -> None:
        """`examples` are needed only by a shelf that does not hold them yet."""
        self._rows = shelf.keep_json("examples", lambda: list(map(astuple, examples)))
        questions, lines, intents, _ = zip(*self._rows, strict=True)
        corrections = Correction.listed(tomllib.loads(resource("corrections.toml").decode())["corrections"])
        self._neighbours = Neighbours(shelf, Labelled(questions, lines, intents), corrections, embedders)

    def near(self, question: str, line: list[Item], allowed: Collection[str]) -> Near:
        nearness = self._neighbours.near(question, spelt(line), allowed=allowed)
        votes, intent = dict(nearness.votes), nearness.voted
        corrected = self._neighbours.corrected(intent, " ".join(item.kind for item in line))
        if corrected != intent and corrected in allowed:
            votes[corrected], intent = votes.pop(intent) + votes.get(corrected, 0.0), corrected
        examples = [Known(*self._rows[place]) for place in self._neighbours.examples(nearness, intent)]
        return Near(votes, examples, max(float(nearness.similarities[0].max()), 0.0))
