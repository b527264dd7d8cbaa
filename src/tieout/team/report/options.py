"""The options that a model's question back names. Where they are not plain to see, there are none."""

import re

from tieout.languages import codes
from tieout.team.guard import marker

_LONGEST = 80
_ITEM = re.compile(r"^ *(?:[-+*•]|\d[.)]) +(.+)$", re.MULTILINE)
_BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）")
_LISTS = [
    re.compile(r"(?:\b(?:[Dd]o|[Dd]id) you mean(?! by)|\b[Ww]hich [^:?—]+(?::| ?—)) ?(?P<list>[^:?—]+ or [^:?—]+)\?"),
    re.compile(r"(?:^|[.?:] |[은는] )(?P<list>[^.?:]+(?:[와과] |, | 또는 )[^.?:]+) 중 (?:어느|어떤|무엇)"),
    re.compile(r"(?:是指|指的是|：)(?P<list>[^：？。]+还是[^：？。]+?)[呢]?[？?]"),
]
_JOINT = re.compile(r",? or |, | 또는 |(?<=\S)[와과] |，?还是|[、，]")
_HIDDEN = "\0"


def options_in(markdown: str) -> list[str]:
    text = re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", markdown)
    options = [each.strip().rstrip(".,;。，；").removesuffix(", or") for each in _ITEM.findall(text)] or _in_a_sentence(
        text
    )
    # A list of questions asks for several things, and offers none.
    unfit = (len(each) > _LONGEST or re.search(r"[?？]|\]\(", each) or not each for each in options)
    is_withheld = any(marker(language) in each for language in codes() for each in options)
    return [] if len(options) < 2 or any(unfit) or is_withheld else options


def _in_a_sentence(text: str) -> list[str]:
    # A comma or a stop in brackets, as in a symbol, parts nothing.
    masked = _BRACKETED.sub(lambda found: _HIDDEN * len(found[0]), text)
    found = next(filter(None, (each.search(masked) for each in _LISTS)), None)
    if not found or re.search(r"\b(?:and|for which|over what|when)\b", found["list"]):
        return []
    start, end = found.span("list")
    joints = [each.span() for each in _JOINT.finditer(masked, start, end)]
    starts, ends = [start, *(last for _, last in joints)], [*(first for first, _ in joints), end]
    return [text[first:last].strip() for first, last in zip(starts, ends, strict=True)]
