"""An article's own sentences, without the furniture of the page that it came on."""

import re

from tieout.news.words import listed, phrases
from tieout.values.patterns import lazy

LONGEST = 600
"""Text that runs on for longer is a table or a menu, and is cut into pieces."""

# Korean feeds often leave no space after a full stop.
_END = lazy(
    r"""(?:[.!?]["”’)]?(?=\s+["“‘(\[$]?[^\sa-z])|(?<=[a-z]{3})\.(?=[A-Z][a-z]+ )"""
    r"""|(?<=[다요음함])\.(?![\d"”’])|[。！？]["”’）]?|\n)\s*"""
)
_LAST_WORD = lazy(r"[A-Za-z.]+$")
_PUBLISHER = lazy(r"\s+[-|–—]\s+((?:\S+ ){0,4}\S+)$")


def split(text: str) -> list[str]:
    """Each sentence as it stands, but for its spacing."""
    found, start = [], 0
    for end in _END.finditer(text):
        if end[0][0] != "." or "\n" in end[0] or not _is_shortened(text[max(start, end.start() - 12) : end.start()]):
            found.append(text[start : end.end()])
            start = end.end()
    return [piece for each in (*found, text[start:]) for piece in _pieces(" ".join(each.split()))]


def _is_shortened(before: str) -> bool:
    """Whether a full stop ends "Inc", "U.S" or an initial."""
    word = found[0] if (found := _LAST_WORD.search(before)) else ""
    is_initial = len(word.rpartition(".")[2]) == 1 and word[-1].isupper() and not before[:-1][-1:].isdigit()
    return is_initial or word.lower() in listed("abbreviations")


def _pieces(sentence: str) -> list[str]:
    pieces = []
    while len(sentence) > LONGEST:
        cut = max(sentence.rfind(mark, LONGEST // 2, LONGEST) for mark in ("; ", "；", "，"))
        cut = 1 + (cut if cut > 0 else max(sentence.rfind(" ", 0, LONGEST), LONGEST // 2))
        pieces.append(sentence[:cut].strip())
        sentence = sentence[cut:].strip()
    return [*pieces, sentence] if sentence else pieces


def body(text: str) -> list[str]:
    """The sentences that are not furniture, each once."""
    furniture = phrases("furniture")
    return [each for each in dict.fromkeys(split(text)) if not any(map(each.lower().__contains__, furniture))]


def headline(title: str) -> str:
    """Without the publisher's name that aggregators add, or the brackets around a Chinese one."""
    for _ in range(2):
        found = _PUBLISHER.search(title)
        # A publisher's name is capitalised or an address, and shorter than what it follows.
        if found and found.start() > max(len(found[1]), 15) and _is_a_publisher(found[1]):
            title = title[: found.start()]
    return title[1:-1] if title.startswith("【") and title.find("】") == len(title) - 1 else title


def _is_a_publisher(name: str) -> bool:
    parts = [part for part in name.split() if part not in ("and", "of", "the")]
    is_a_clause = re.search(r"[?!%$]|\b(?:Is|Are|What|Why|How|Here|But|It|To)\b", name)
    return not is_a_clause and (len(parts) == 1 or not any(part[0].islower() for part in parts))
