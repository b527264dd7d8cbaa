"""How well a name fits a stretch of a question."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from tieout.market.recall.symbols import Spelt

_GAP = 0.15  # what it costs to jump ahead in the name, or to pass over a symbol of the question


class Measures(NamedTuple):
    subsequence: float
    """The longest stretch of the question that is a subsequence of the name, weighted by rarity."""
    substring: float
    covered: float
    """The share of the name, by rarity, that the stretch covers."""
    edit: float
    """Similarity by edit distance, from 0 to 1."""
    length: float
    scattered: float
    """The longest common subsequence with the whole question."""
    jumps: float
    jumped: float
    """The rarity of what the stretch leaves out inside the name; `before` and `after` are its two ends."""
    before: float
    after: float
    from_start: float
    to_end: float
    whole: float
    single: float
    same_class: float
    other_class: float
    first_class: float
    """No share class is asked for, and this is the first."""
    later_class: float
    unmatched: float
    """The focus that lies outside the stretch; `foreign` is that on symbols which the name lacks."""
    foreign: float
    unfocused: float
    cuts_a_word: float
    misspelt: float
    size: float


DEFAULT_WEIGHTS = {
    "subsequence": 1.0,
    "substring": 0.3,
    "covered": 2.0,
    "edit": 0.3,
    "length": 0.2,
    "jumps": -0.25,
    "jumped": -0.05,
    "from_start": 0.6,
    "whole": 0.5,
    "single": -1.0,
    "same_class": 0.5,
    "other_class": -1.0,
    "later_class": -0.3,
    "cuts_a_word": -1.5,
    "misspelt": -0.5,
}


@dataclass(frozen=True, slots=True)
class Gauge:
    """Measures names against one question."""

    question: Spelt
    focus: list[float]
    rarity: Mapping[str, float]
    worth: list[float]

    def align(self, name: str) -> list[tuple[int, int]]:
        """The best run of (place in the question, place in the name), which ascend together."""
        symbols, worth = self.question.symbols, self.worth
        best: list[tuple[int, int]] = []
        most = -1.0
        for start in [place for place, symbol in enumerate(symbols) if symbol in name]:
            at = name.find(symbols[start : start + 2])
            if at < 0:
                at = name.find(symbols[start])
            run, gained, passed = [(start, at)], worth[start], 0
            if gained > most:
                best, most = run[:], gained
            for place in range(start + 1, len(symbols)):
                following = name.find(symbols[place], at + 1)
                if following < 0:
                    passed += 1
                    if passed > 2 or len(run) < 2:
                        break
                    gained -= _GAP + (1 - self.focus[place]) / 2
                    continue
                gained += worth[place] - _GAP * (following > at + 1)
                run.append((place, at := following))
                if gained > most:
                    best, most = run[:], gained
        return best

    def measure(self, name: str, mass: float, run: list[tuple[int, int]]) -> Measures:
        symbols, focus, rarity = self.question.symbols, self.focus, self.rarity
        (first, head), (last, tail) = run[0], run[-1]
        worth = length = held = piece = longest = 0.0
        jumps, previous = 0, (first - 1, head - 1)
        for place, at in run:
            if previous != (place - 1, at - 1):
                jumps, piece = jumps + 1, 0.0
            worth += self.worth[place]
            piece += self.worth[place]
            longest = max(longest, piece)
            length += focus[place]
            held += rarity[name[at]]
            previous = (place, at)
        before = sum(map(rarity.__getitem__, name[:head]))
        after = sum(map(rarity.__getitem__, name[tail + 1 :]))
        # A share class is a lone letter at a name's end; a question may put a word or two before it.
        own, asked = _letter(name[1:][-2:]), _letter(symbols[max(last, first + 1) : last + 4])
        return Measures(
            subsequence=worth,
            substring=longest,
            covered=held / mass,
            edit=Levenshtein.normalized_similarity(symbols[first : last + 1], name),
            length=length,
            scattered=LCSseq.similarity(symbols, name),
            jumps=jumps,
            jumped=mass - held - before - after,
            before=before,
            after=after,
            from_start=head == 0,
            to_end=tail == len(name) - 1,
            whole=len(run) == len(name) and not jumps,
            single=len(run) == 1 and name[head] < "\U00040000",
            same_class=bool(asked) and own == asked,
            other_class=bool(asked) and own != asked,
            first_class=not asked and own == "a",
            later_class=not asked and own > "a",
            unmatched=sum(focus) - length,
            foreign=sum([weight for symbol, weight in zip(symbols, focus, strict=True) if symbol not in name]),
            unfocused=len(run) - length,
            cuts_a_word=self.question.cuts_a_word(first, last),
            misspelt=first in self.question.mended or last in self.question.mended,
            size=len(name),
        )


def _letter(symbols: str) -> str:
    for symbol in symbols:
        if "a" <= symbol <= "z":
            return symbol
    return ""
