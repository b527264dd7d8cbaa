"""Text as a string of symbols: one for each Chinese or Korean character, and one for each Latin word or number."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tieout.market.recall.folding import fold

_TOKEN = re.compile(r"[a-z]+|[0-9]+|[^\W_]")
_WORD = re.compile(r"[a-z]{2,}|[0-9]{2,}")
_NOT_A_SYMBOL = re.compile(r"[^\w\U00040000-\U000dffff]|_")
_FIRST_WORD = 0x40000  # planes that Unicode leaves empty
_UNKNOWN = "\0"
_HANGUL = re.compile("[가-힣]*")
_PARTICLES = re.compile("(?:이랑|랑|하고|에서|에게|보다|부터|까지|으로|이나|주가|주식|[은는이가을를의와과도만에로나])*")


@dataclass(frozen=True, slots=True)
class Spelt:
    """A question's symbols, and where each stands in its text."""

    text: str
    symbols: str
    places: list[tuple[int, int]]
    mended: frozenset[int]
    """The symbols whose word was misspelt."""

    def cuts_a_word(self, first: int, last: int) -> bool:
        """Korean has spaces, so a name starts a word, and only particles follow it."""
        start, end = self.places[first][0], self.places[last][1]
        if start and "가" <= self.text[start - 1] <= "힣" and "가" <= self.text[start] <= "힣":
            return True
        rest = _HANGUL.match(self.text, end)
        return bool(rest and rest[0]) and not _PARTICLES.fullmatch(rest[0] if rest else "")


class Alphabet:
    def __init__(self) -> None:
        self._words: dict[str, str] = {}
        self._by_initial: dict[str, list[str]] = defaultdict(list)

    def learn(self, name: str) -> str:
        return _NOT_A_SYMBOL.sub("", _WORD.sub(self._symbol, fold(name)))

    def _symbol(self, found: re.Match[str]) -> str:
        word = found[0]
        if word not in self._words:
            self._words[word] = chr(_FIRST_WORD + len(self._words))
            self._by_initial[word[0]].append(word)
        return self._words[word]

    def spell(self, question: str) -> Spelt:
        text = fold(question)
        symbols: list[str] = []
        places: list[tuple[int, int]] = []
        mended = set()
        for found in _TOKEN.finditer(text):
            word, (start, end) = found[0], found.span()
            if len(word) == 1 or word in self._words:
                symbols.append(self._words.get(word, word))
            elif word.isalpha() and question[start:end][-1:].isupper() and (parts := self._unglued(word)):
                symbols += [self._words.get(part, part) for part in parts]
                for part in parts[:-1]:
                    places.append((start, start := start + len(part)))
            else:
                mended.add(len(symbols))
                symbols.append(self._nearest(word))
            places.append((start, end))
        return Spelt(text, "".join(symbols), places, frozenset(mended))

    def _unglued(self, word: str) -> list[str]:
        """ETFC is ETF and class C, and MSCIETF is two words. Empty if it is no such run."""
        if word[:-1] in self._words:
            return [word[:-1], word[-1]]
        if word[1:] in self._words and len(word) > 3:  # the G of 5GETF
            return [word[0], word[1:]]
        for size in range(3, min(len(word) - 2, 8)):
            head, tail = word[:size], word[size:]
            if head in self._words and tail in self._words:
                return [head, tail]
        return []

    def _nearest(self, word: str) -> str:
        if len(word) < 5 or not word.isalpha():
            return _UNKNOWN
        slips = 1 if len(word) < 8 else 2
        near = process.extractOne(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=slips)
        return self._words[near[0]] if near else _UNKNOWN
