"""Rules that combine neighbouring pieces, read from `data/grammar.txt`, which describes their syntax."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from tieout.languages import folder
from tieout.market.directory import Directory
from tieout.planner.gloss.names import name_piece
from tieout.planner.gloss.pieces import Piece
from tieout.planner.spans.instruments import Named
from tieout.planner.spans.lexicon import resource
from tieout.planner.spans.moments import MONTHS

_SLOT = re.compile(r"\{(\d)(?::(\w+))?\}")
_OUTPUT = re.compile(r"(?:\{(?P<kept>\d)\}|(?P<kind>\w+))(?:/(?P<role>\w+))?(?::(?P<text>.*))?")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_EDGE = Piece("stop", "", 0, 0)


@dataclass(frozen=True, slots=True)
class _Element:
    options: tuple[tuple[str, str], ...]
    """Kinds, each with a pattern for its gloss."""
    optional: bool
    context: bool
    negated: bool

    def fits(self, piece: Piece) -> bool:
        found = any(
            kind == piece.kind and (not gloss or fnmatchcase(piece.text, gloss)) for kind, gloss in self.options
        )
        return found != self.negated


@dataclass(frozen=True, slots=True)
class _Rule:
    before: tuple[_Element, ...]
    elements: tuple[_Element, ...]
    """Those that it replaces, and then any context that must follow."""
    outputs: tuple[str, ...]
    needs: frozenset[str]
    """It cannot apply unless one of these kinds is there."""


def _element(written: str, groups: dict[str, str]) -> _Element:
    body = written.strip("!()?")
    while name := next((part for part in body.split("|") if part in groups), None):
        body = "|".join(groups[name] if part == name else part for part in body.split("|"))
    options = tuple((kind, gloss.replace("_", " ")) for kind, _, gloss in (p.partition("=") for p in body.split("|")))
    return _Element(options, written.endswith("?"), "(" in written, written.startswith("!"))


def _rule(line: str, groups: dict[str, str]) -> _Rule:
    pattern, _, outputs = line.partition("=>")
    elements = [_element(each, groups) for each in pattern.split()]
    first = next(index for index, each in enumerate(elements) if not each.context)
    certain = [each for each in elements if not (each.optional or each.negated or each.fits(_EDGE))]
    required = min(certain or elements[first:], key=lambda each: len(each.options))
    return _Rule(
        tuple(elements[:first]),
        tuple(elements[first:]),
        tuple(each.strip() for each in outputs.split(";") if each.strip()),
        frozenset(kind for kind, _ in required.options),
    )


@cache
def _stages(language: str) -> dict[str, list[_Rule]]:
    """In each stage, the rules of a language's own `grammar.txt` come before the shared ones."""
    groups: dict[str, str] = {}
    shared = _read(resource("grammar.txt").decode(), language, groups)
    path = folder(language) / "grammar.txt"
    own = _read(path.read_text("utf-8"), language, groups) if path.exists() else {}
    return {stage: [*own.get(stage, ()), *rules] for stage, rules in shared.items()}


def _read(text: str, language: str, groups: dict[str, str]) -> dict[str, list[_Rule]]:
    stages: dict[str, list[_Rule]] = {}
    rules: list[_Rule] = []
    for raw in text.splitlines():
        line = raw.partition("#")[0].strip()
        if line.startswith("["):
            rules = stages.setdefault(line.strip("[]"), [])
        elif group := re.fullmatch(r"([A-Z_]+) = (\S+)", line):
            groups[group[1]] = group[2]
        elif line and not re.match(rf"(?!{language})\w\w: ", line):
            rules.append(_rule(line.removeprefix(f"{language}: "), groups))
    return stages


def _at(pieces: list[Piece], index: int) -> Piece:
    return pieces[index] if 0 <= index < len(pieces) else _EDGE


def _match(elements: tuple[_Element, ...], pieces: list[Piece], at: int) -> list[Piece | None] | None:
    """The piece that each element takes, with None for one that is left out. Context takes none."""
    if not elements:
        return []
    element = elements[0]
    if element.fits(_at(pieces, at)) and (element.context or at < len(pieces)):
        rest = _match(elements[1:], pieces, at + 1)
        if rest is not None:
            return rest if element.context else [pieces[at], *rest]
    rest = _match(elements[1:], pieces, at) if element.optional else None
    return None if rest is None else rest if element.context else [None, *rest]


def _filled(slot: re.Match[str], taken: list[Piece | None]) -> str:
    text = piece.text if (piece := taken[int(slot[1]) - 1]) else ""
    match slot[2]:
        case "month":
            count = text.partition(" ")[0]
            return MONTHS[int(count) - 1] if count.isdigit() and 1 <= int(count) <= 12 else f"month {text}"
        case "weekday":
            return str(_WEEKDAYS.index(text) + 1)
        case "year":
            return f"20{text}" if len(text) == 2 else text
        case "number":
            return re.sub("[^0-9,.-].*", "", text)
        case "start":
            return text.removeprefix("since ")
        case "last":
            return text.rpartition(" ")[2].removesuffix("s")
        case "unit":
            return text.lstrip("0123456789,.-")
    return text


def _built(rule: _Rule, taken: list[Piece | None], directory: Directory) -> list[Piece]:
    present = [piece for piece in taken if piece]
    start, end = min(piece.start for piece in present), max(piece.end for piece in present)
    built = []
    for written in rule.outputs:
        output = _OUTPUT.fullmatch(written)
        assert output, written
        text = " ".join(_SLOT.sub(lambda slot: _filled(slot, taken), output["text"] or "").split())
        if output["kind"] == "series":
            built.append(name_piece(Named([text]), start, end, directory))
        elif output["kind"]:
            built.append(Piece(output["kind"], text, start, end, output["role"] or ""))
        elif kept := taken[int(output["kept"]) - 1]:
            built.append(kept.but(text=text or None, role=output["role"]))
    return built


def rewrite(pieces: list[Piece], stage: str, language: str, directory: Directory) -> list[Piece]:
    """Apply a stage's rules in their order, each from left to right."""
    pieces = list(pieces)
    for rule in _stages(language)[stage]:
        at = 0 if any(piece.kind in rule.needs for piece in pieces) else len(pieces)
        while at < len(pieces):
            follows = all(each.fits(_at(pieces, at - back)) for back, each in enumerate(reversed(rule.before), 1))
            taken = _match(rule.elements, pieces, at) if follows else None
            if taken and (count := sum(piece is not None for piece in taken)):
                built = _built(rule, taken, directory)
                pieces[at : at + count] = built
                at += len(built)
            else:
                at += 1
    return pieces
