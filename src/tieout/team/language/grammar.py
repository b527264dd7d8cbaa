"""The phrasebook's rules, and the search for the ones that make up a text.

A rule is a line `English ¦ its rendering` under a heading such as `[what]`. A slot `{what}` stands for any phrase of
that heading, `{what2}` for a second one, and `{what+}` for a list of them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from tieout.languages import about, folder
from tieout.market.fields import FIELDS
from tieout.team.marks import CLOSE, MARK

_SLOT = re.compile(r"\{([a-z]+\d?\+?)\}")
_SEPARATOR = re.compile(", | and | or ")

Atom = Callable[[str], str | None]
"""A kind of phrase that code reads: its rendering, or None if the text is not of that kind."""


@dataclass(frozen=True, slots=True)
class Rule:
    words: tuple[str, ...]
    """The English around the slots: one more than there are slots."""
    slots: tuple[str, ...]
    rendering: str


@cache
def rules(language: str) -> dict[str, list[Rule]]:
    """By heading, those with the most words of their own first."""
    found: defaultdict[str, list[Rule]] = defaultdict(list)
    for path in sorted(folder(language).glob("phrasebook/*.txt")):
        heading = ""
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("["):
                heading = line.strip("[]")
            elif line and not line.startswith("#"):
                english, rendering = line.split(" ¦ ")
                parts = _SLOT.split(english)
                found[heading].append(Rule(tuple(parts[::2]), tuple(parts[1::2]), rendering))
    named = {rule.words for rule in found["field"]}
    for field in FIELDS.values():  # one that the phrasebook lacks goes by the first of its own words
        if (field.label,) not in named and language in field.words:
            found["field"].append(Rule((field.label,), (), field.words[language].split(",")[0]))
    return {heading: sorted(own, key=lambda rule: -len("".join(rule.words))) for heading, own in found.items()}


class Grammar:
    def __init__(self, language: str, atoms: Mapping[str, Atom]) -> None:
        self._language, self._atoms = language, atoms
        self._known: dict[tuple[str, str], str | None] = {}

    def render(self, kind: str, text: str) -> str | None:
        """None unless all of the text is a phrase of that kind."""
        if (kind, text) not in self._known:
            self._known[kind, text] = None
            self._known[kind, text] = self._list(kind[:-1], text) if kind.endswith("+") else self._one(kind, text)
        return self._known[kind, text]

    def _one(self, kind: str, text: str) -> str | None:
        if marked := MARK.fullmatch(text):
            inner = self.render(kind, marked[2]) if marked[2] else None
            return inner and f"{marked[1]}{inner}{CLOSE}"
        if kind in self._atoms and (atom := self._atoms[kind](text)) is not None:
            return atom
        for rule in rules(self._language).get(kind, ()):
            if text.startswith(rule.words[0]) and text.endswith(rule.words[-1]) and all(w in text for w in rule.words):
                for filled in self._fillings(rule, 0, text[len(rule.words[0]) :]):
                    return _SLOT.sub(lambda slot: filled[slot[1]], rule.rendering)  # noqa: B023
        return None

    def _fillings(self, rule: Rule, index: int, rest: str) -> Iterator[dict[str, str]]:
        """The ways to fill the slots from `index` on with `rest`, the shortest first slot first."""
        if index == len(rule.slots):
            if not rest:
                yield {}
            return
        slot, after = rule.slots[index], rule.words[index + 1]
        is_last = index + 1 == len(rule.slots)
        ends = [len(rest) - len(after)] if is_last else [each.start() for each in re.finditer(re.escape(after), rest)]
        for end in ends:
            if end > 0 and (own := self.render(re.sub(r"\d", "", slot), rest[:end])) is not None:
                yield from (
                    {slot: own} | others for others in self._fillings(rule, index + 1, rest[end + len(after) :])
                )

    def _list(self, kind: str, text: str) -> str | None:
        if (whole := self.render(kind, text)) is not None:
            return whole
        for joint in _SEPARATOR.finditer(text):
            first = self.render(kind, text[: joint.start()])
            if first is not None and (others := self.render(f"{kind}+", text[joint.end() :])) is not None:
                return first + about(self._language).joints.get(joint[0], joint[0]) + others
        return None
