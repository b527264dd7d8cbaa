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
    "vs inc corp co ltd jan feb mar apr jun jul aug sep sept oct nov dec st approx adj no avg".split()
)
_PRIORITY = {"instrument": 0, "period": 1, "field": 2, "cue": 3}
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
        self.question = self.original
        """In the user's own language, even where this is its English gloss."""
        self.lower = "".join(c.lower() if len(c.lower()) == 1 else c for c in self.original)
        self.tokens: list[Token] = []
        for match in TOKEN.finditer(self.lower):
            self.tokens.append(Token(match[0], *match.span(), *self._position(match)))

    def _position(self, match: re.Match[str]) -> tuple[int, int]:
        """The sentence and the clause of the next token."""
        if not self.tokens:
            return 0, 0
        before = self.tokens[-1]
        gap = self.lower[before.end : match.start()]
        shortened = gap.startswith(".") and (before.word in _ABBREVIATIONS or self._is_an_initial(before, match))
        if _SENTENCE_END.search(gap[1:] if shortened else gap):
            return before.sentence + 1, before.clause + 1
        in_a_number = gap == "," and match[0].isdigit()
        asks_again = "," not in gap and _SECOND_QUESTION.match(self.lower, match.start())
        breaks = bool(_CLAUSE_END.search(gap)) and not in_a_number
        return before.sentence, before.clause + breaks + bool(asks_again)

    def _is_an_initial(self, token: Token, after: re.Match[str]) -> bool:
        """A letter of "U.S." or "J. P. Morgan"."""
        left, right = self.lower[token.start - 1 : token.start], self.lower[after.end() : after.end() + 1]
        letter = len(token.word) == 1 and self.original[token.start].isupper()
        return letter and left in (".", " ") and "." in (left, right)

    def join_clauses(self, first: int, last: int) -> None:
        """Put these tokens in one clause."""
        clause = self.tokens[first].clause
        if extra := self.tokens[last].clause - clause:
            for index, token in enumerate(self.tokens[first:], first):
                token.clause = clause if index <= last else token.clause - extra

    def quoted(self, start: int, end: int) -> str:
        """The user's own words for these characters."""
        return self.original[start:end]

    def as_read(self, start: int, end: int) -> str:
        """The same, for a message that gives English in lower case."""
        return self.lower[start:end]

    def typed(self, first: int, last: int | None = None) -> str:
        return self.quoted(self.tokens[first].start, self.tokens[first if last is None else last].end)

    def word(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self.tokens) else ""

    def span(self, group: Group, name: str, first: int, last: int, value: Any = None) -> Span:
        return Span(group, name, self.tokens[first].start, self.tokens[last].end, value, first, last)

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or self.tokens[index - 1].sentence != self.tokens[index].sentence


def longest(spans: list[Span]) -> list[Span]:
    """Where spans overlap, the longest stays. They are returned in the question's order."""
    kept, taken = [], set[int]()
    for span in sorted(spans, key=lambda s: (s.first - s.last, _PRIORITY.get(s.group, len(_PRIORITY)), s.first)):
        if taken.isdisjoint(tokens := range(span.first, span.last + 1)):
            kept.append(span)
            taken.update(tokens)
    return sorted(kept, key=lambda span: span.first)
