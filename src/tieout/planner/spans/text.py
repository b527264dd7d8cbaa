"""A question cut into words, and the spans found in it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Literal

from tieout.market.names import CJK

Group = Literal["instrument", "field", "cue", "period", "money", "percent", "number", "ordinal"]

TOKEN = re.compile(rf"(?<=[^\W_])'(?:s|d|ll|ve|re|m|t)\b|[{CJK}]|\d+|[^\W\d_{CJK}]+|[&/%$+]")
_SENTENCE_END = re.compile(r"[?!;\n]|\.\s")
_CLAUSE_END = re.compile(r"[,:()\[\]—]|\s[-–]\s")
_SECOND_QUESTION = re.compile(r"and (?:also )?(?:tell me|what|how|why|when|who|should|will)\b")
_ABBREVIATIONS = frozenset(
    ["vs", "inc", "corp", "co", "ltd", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec", "st", "approx", "adj", "no", "avg"]
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "`": "'", "´": "'", "“": '"', "”": '"', "−": "-", "‑": "-"})


@dataclass(slots=True)
class Token:
    word: str
    """Lower case."""
    start: int
    end: int
    sentence: int
    clause: int


@dataclass(slots=True, eq=False)
class Span:
    group: Group
    name: str
    """The field, the cue's class, or a period's or an instrument's kind."""
    start: int
    end: int
    value: Any = None
    first: int = 0
    last: int = 0
    """Its first and last token."""
    role: str = ""
    used: bool = False

    @property
    def key(self) -> str:
        """The spans that choose among the same roles."""
        return f"{self.group}:{self.name}" if self.group in ("cue", "field") else self.group


class Text:
    def __init__(self, question: str) -> None:
        text = unicodedata.normalize("NFKC", question.translate(_PLAIN))
        self.original = re.sub(r"[^\S\n]+", " ", text).strip()
        # One character for one, so that offsets hold for both.
        self.lower = "".join(c.lower() if len(c.lower()) == 1 else c for c in self.original)
        self.tokens: list[Token] = []
        sentence = clause = 0
        for match in TOKEN.finditer(self.lower):
            if self.tokens:
                before = self.tokens[-1]
                gap = self.lower[before.end : match.start()]
                initial = len(before.word) == 1 and self.lower[before.start - 1 : before.start] in (".", " ")
                shortened = (
                    before.word in _ABBREVIATIONS
                    or (
                        initial
                        and self.original[before.start].isupper()
                        and "."
                        in self.lower[before.start - 1 : before.start] + self.lower[match.end() : match.end() + 1]
                    )
                ) and gap.startswith(".")
                ends = bool(_SENTENCE_END.search(gap[1:] if shortened else gap))
                sentence += ends
                clause += ends or (bool(_CLAUSE_END.search(gap)) and not (gap == "," and match[0].isdigit()))
                clause += bool(_SECOND_QUESTION.match(self.lower, match.start())) and not ends and "," not in gap
            self.tokens.append(Token(match[0], match.start(), match.end(), sentence, clause))

    def typed(self, first: int, last: int | None = None) -> str:
        return self.original[self.tokens[first].start : self.tokens[first if last is None else last].end]

    def word(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self.tokens) else ""

    def span(self, group: Group, name: str, first: int, last: int, value: Any = None) -> Span:
        return Span(group, name, self.tokens[first].start, self.tokens[last].end, value, first, last)

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or self.tokens[index - 1].sentence != self.tokens[index].sentence
