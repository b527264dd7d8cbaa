"""The built-in examples: phrasings from `examples.toml`, filled in at random, with the role of each part.

In a phrasing, `(a|b)` is a choice, `{slot}` is filled from the slot's list, and `[words:role]` gives every
span inside it that role.
"""

import hashlib
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.languages import table
from tieout.market.catalog import catalog
from tieout.market.fields import FIELDS
from tieout.planner.spans.lexicon import resource

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")
_ROLE = re.compile(r"\[([^\[\]]*):(\w+)\]")


@dataclass(frozen=True, slots=True)
class Example:
    phrasing: str
    intent: str
    """`edit` for a follow-up that only changes a part of the question before it."""
    kind: str
    """The intent that its roles are read under: for an edit, that of the question before."""
    text: str
    roles: tuple[tuple[int, int, str], ...]
    """Ranges of `text` whose spans have other than their ordinary role."""


def fingerprint(language: str = "en") -> str:
    """Changes when the weights need rebuilding."""
    parts = [repr(table(language, name)) for name in ("examples.toml", "lexicon.toml")]
    parts.append(repr(tomllib.loads(resource("parallel.toml").decode())))
    return hashlib.sha256(
        "".join([*parts, *(field.words.get(language, "") for field in FIELDS.values())]).encode()
    ).hexdigest()


def _slots(listed: dict[str, list[str]], language: str) -> dict[str, list[str]]:
    slots = {
        name: [w.strip() for w in field.words[language].split(",")]
        for name, field in FIELDS.items()
        if field.words.get(language)
    }
    slots["filed"] = [word for name, words in slots.items() if FIELDS[name].timing == "fiscal" for word in words]
    stocks = [each for each in catalog().values() if each.kind in ("stock", "etf") and each.country == "US"]
    slots["company"] = [
        name for each in stocks[:200] for name in (each.name, each.symbol) if len(name) > 2 and "(" not in name
    ]
    return slots | listed


def _fill(phrasing: str, slots: dict[str, list[str]], rng: random.Random) -> tuple[str, list[tuple[int, int, str]]]:
    text = phrasing
    while _SLOT.search(text) or _CHOICE.search(text):
        text = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), text)
        text = _SLOT.sub(lambda match: rng.choice(slots[match[1]]), text)
    text = re.sub(r" +([,.?])", r"\1", re.sub(r" +", " ", re.sub(r"\[ *:\w+\]", "", text))).strip()
    roles = []
    while match := _ROLE.search(text):
        roles.append((match.start(), match.start() + len(match[1]), match[2]))
        text = text[: match.start()] + match[1] + text[match.end() :]
    return text, roles


def generate(each: int, seed: int = 0, language: str = "en") -> Iterator[Example]:
    """`each` examples of every phrasing, some with a passing remark before or after."""
    data = table(language, "examples.toml")
    slots, rng = _slots(data["slots"], language), random.Random(seed)
    for heading, phrasings in data["phrasings"].items():
        intent, _, kind = heading.partition("-")
        for phrasing in filter(None, map(str.strip, phrasings.splitlines())):
            for _ in range(each):
                padded = rng.choices(
                    [phrasing, "{opener} " + phrasing, "[{remark}:none] " + phrasing, phrasing + "? [{remark}:none]"],
                    [12, 3, 3, 1],
                )[0]
                text, roles = _fill(padded, slots, rng)
                if rng.random() < 0.25:
                    text = text.lower()
                yield Example(phrasing, intent, kind or intent, text, tuple(roles))
