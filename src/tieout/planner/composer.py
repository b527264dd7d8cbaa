"""The learned part of the planner: what kind of question this is, and the role of each of its spans.

Both are linear models over the words around each span, with the spans themselves reduced to their kinds, so
nothing is learned about any one company, date or amount. `scripts/train_planner.py` rebuilds the weights.
"""

import io
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from tieout.languages import folder
from tieout.market.fields import FIELDS, VALUED
from tieout.planner.roles import SELF, possible_roles
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span

_ARTICLES = frozenset({"a", "an", "the", "'s"})
_ASKING = frozenset("what whats how which when who give tell show is was did can could".split())
_VERBS = frozenset({"C:buy", "C:sell", "C:own", "C:worth", "C:fee"})


def _kind(span: Span) -> str:
    if span.group == "cue":
        return f"C:{span.name}"
    if span.group == "field" and span.name in VALUED and not FIELDS[span.name].common:
        return "F:pe"  # they are asked for in the same ways
    if span.group == "field":
        return f"F:{'filed' if FIELDS[span.name].timing == 'fiscal' else span.name}"
    if span.group == "period":
        return "NOW" if span.name == "now" else "DAY" if span.name == "day" else "PERIOD"
    if span.group == "instrument":
        return "SERIES" if span.name == "series" else "NAME"
    return f"{span.group.upper()}>" if span.name == "bound" else span.group.upper()


@dataclass(frozen=True, slots=True)
class Item:
    kind: str
    """A span's kind, or a plain word."""
    sentence: int
    clause: int
    span: Span | None


def items(scan: Scan) -> list[Item]:
    starts = {span.first: span for span in scan.spans}
    found, index = [], 0
    while index < len(scan.text.tokens):
        token, span = scan.text.tokens[index], starts.get(index)
        if span or token.word not in _ARTICLES:
            kind = _kind(span) if span else "?" if index in scan.unknown else token.word
            found.append(Item(kind, token.sentence, token.clause, span))
        index = span.last + 1 if span else index + 1
    return found


def intent_features(line: list[Item]) -> set[str]:
    kinds = ["^", *(item.kind for item in line), "$"]
    present = sorted({item.kind for item in line if item.span})
    names = min(3, kinds.count("NAME") + kinds.count("SERIES"))
    return {
        *kinds,
        *(f"{a} {b}" for a, b in pairwise(kinds)),
        *(f"{a}+{b}" for a, b in combinations(present, 2)),
        *(f"names={names}+{kind}" for kind in ("", *present)),
        f"size={min(len(line) // 3, 5)}",
    }


def role_features(scan: Scan, line: list[Item], position: int, intent: str) -> set[str]:
    item, text = line[position], scan.text
    span = item.span
    assert span is not None

    def around(step: int) -> Iterator[str]:
        for index in (position + step, position + 2 * step, position + 3 * step):
            yield line[index].kind if 0 <= index < len(line) and line[index].sentence == item.sentence else "."

    (l1, l2, l3), (r1, r2, r3) = around(-1), around(1)
    sentence = [each for each in line if each.sentence == item.sentence]
    before = [each for each in line[:position] if each.span]
    verb = next((each.kind for each in reversed(before) if each.kind in _VERBS), "")
    nth = min(2, sum(each.span is not None and each.span.group == span.group for each in before))
    own = {"", f"is={item.kind}", f"is={span.name}", f"nth={nth}", f"verb={verb}", f"{verb}+l1={l1}"}
    own |= {f"intent={intent}", f"{intent}+{item.kind}", f"{intent}+l1={l1}", f"{intent}+r1={r1}"}
    own |= {f"l1={l1}", f"l2={l2}", f"l3={l3}", f"r1={r1}", f"r2={r2}", f"r3={r3}"}
    own |= {f"l={l2} {l1}", f"r={r1} {r2}", f"lr={l1} {r1}"}
    own |= {f"w-1={text.word(span.first - 1)}", f"w+1={text.word(span.last + 1)}"}
    others = [each for each in line if each.span and each is not item]
    own |= {f"any:{each.kind}" for each in others}
    own |= {f"clause:{each.kind}" for each in others if each.sentence == item.sentence and each.clause == item.clause}
    if span.group in ("cue", "field"):
        own.add(f"said={text.lower[span.start : span.end]}")
    # Whether its sentence is a passing remark is learned once, for every kind of span.
    anchored = any(each.span and each.span.group not in ("cue", "period") for each in sentence)
    personal = any(each.kind in SELF for each in sentence)
    shape = f"{anchored}/{personal}/{sentence[0].kind in _ASKING}/{len(sentence) < len(line)}"
    shared = {f"sentence={shape}", f"sentence={shape}/{item.sentence == line[-1].sentence}"}
    if not anchored and len(sentence) < len(line):
        shared |= {f"remark:{each.kind}" for each in sentence if not each.span}
    return shared | {f"{span.key}|{feature}" for feature in own}


class Linear:
    def __init__(self, features: list[str], classes: list[str], weights: NDArray[np.float16]) -> None:
        self.rows = {feature: row for row, feature in enumerate(features)}
        self.classes = classes
        self.weights = weights

    def ranked(self, features: set[str], allowed: Collection[str]) -> list[tuple[float, str]]:
        """The allowed classes with their scores, the best first."""
        rows = sorted(self.rows[each] for each in features if each in self.rows)
        scores = self.weights[rows].sum(axis=0, dtype=float)
        return sorted(
            ((float(scores[self.classes.index(name)]), name) for name in allowed if name in self.classes), reverse=True
        )


@dataclass(frozen=True)
class Composer:
    intents: Linear
    roles: Linear
    choices: dict[str, list[str]]
    """The roles that each kind of span has had in the examples. "" is its ordinary one."""
    trained_on: str
    """A hash of the examples and the lexicon."""

    def ranked_roles(self, scan: Scan, intent: str) -> list[list[tuple[float, str]]]:
        """For each span, the roles that it could have with their scores, the best first."""
        line, found = items(scan), []
        for position, item in enumerate(line):
            if item.span:
                choices = possible_roles(scan, item.span, intent, self.choices.get(item.span.key, [""]))
                features = role_features(scan, line, position, intent) if len(choices) > 1 else set()
                found.append(self.roles.ranked(features, choices) or [(0.0, choices[0])])
        return found

    def dump(self) -> bytes:
        arrays: dict[str, NDArray[np.generic]] = {}
        texts = {
            "choices": ["\t".join((key, *roles)) for key, roles in sorted(self.choices.items())],
            "trained_on": [self.trained_on],
        }
        for name, model in (("intents", self.intents), ("roles", self.roles)):
            arrays[name] = model.weights
            texts |= {f"{name}_features": list(model.rows), f"{name}_classes": model.classes}
        arrays |= {name: np.frombuffer("\n".join(lines).encode(), np.uint8) for name, lines in texts.items()}
        np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **arrays)
        return buffer.getvalue()


@cache
def composer(language: str = "en") -> Composer:
    arrays = np.load(io.BytesIO((folder(language) / "weights.npz").read_bytes()))

    def lines(name: str) -> list[str]:
        return bytes(arrays[name]).decode().split("\n")

    intents, roles = (Linear(lines(f"{n}_features"), lines(f"{n}_classes"), arrays[n]) for n in ("intents", "roles"))
    choices = {key: roles for key, *roles in (line.split("\t") for line in lines("choices"))}
    return Composer(intents, roles, choices, lines("trained_on")[0])
