"""Reads `data/templates.cypher`, which describes its own form."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_BLOCK = re.compile(r"(?ms)^// (\w+)(?: \(([^()\n]+)\))?(?:: ([^\n]+))?\n([^/].*?;)\n(?:\n|\Z)")


@dataclass(frozen=True, slots=True)
class Statements:
    cypher: tuple[str, ...]
    sought: str
    """What it looks for, to say that there is none. With this, a plan may use it."""
    gives: str
    """With this, it is a template, and not only for tieout's own use."""

    @property
    def takes_two(self) -> bool:
        return any("$to" in each for each in self.cypher)


@cache
def statements() -> dict[str, Statements]:
    text = (Path(__file__).with_name("data") / "templates.cypher").read_text("utf-8")
    return {
        name: Statements(tuple(each.strip() for each in body.split(";")[:-1]), sought, gives)
        for name, sought, gives, body in _BLOCK.findall(text)
    }


def templates() -> dict[str, Statements]:
    return {name: each for name, each in statements().items() if each.gives}
