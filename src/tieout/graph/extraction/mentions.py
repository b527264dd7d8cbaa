"""The companies and people that a sentence names, and where."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tieout.graph.linking import Linker, key_of
from tieout.graph.wording import listed
from tieout.market.names import CJK

_WORD = r"(?:[A-Z][\w&]*(?:[.-][A-Za-z\d]+)*|\d+[A-Z]\b|[a-z][A-Z][a-zA-Z]+)"
_RUN = re.compile(rf"(?<![\w$&.-]){_WORD}(?:(?: | & |(?<=Bank) of |(?<=Department) of ){_WORD})*")
_TRAILER = re.compile(
    r"(?:\.?,? (?:Inc|Corp|Ltd|LLC|plc|Co)\b)?(?:(?<=Inc)\.|(?<=Corp)\.|(?<=Ltd)\.|(?<=Co)\.)?"
    r"(?: ?\([A-Z$][A-Za-z]*[A-Za-z .:,+%\d-]{0,32}\))*"
)
_A_CAPITAL_BEFORE = re.compile(r"\b([A-Z][a-z]+) (?:of )?$")
_CJK_RUN = re.compile(rf"[A-Za-z&]*[{CJK}][{CJK}A-Za-z&]*")
_PARTICLE = re.compile(r"(?:은|는|이|가|을|를|의|와|과|도|에|에서|에게)?")
_LONGEST_CJK_NAME = 12
_LONGEST_STRANGER = 4


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    start: int
    end: int
    """After any "Inc." and any ticker in brackets."""
    id: str = ""
    """Empty if it is in no catalog."""
    is_company: bool = False


class Mentions:
    """`named` gives the symbols that a sentence surely speaks of, and `is_word` tells ordinary English."""

    def __init__(self, linker: Linker, named: Callable[[str], list[str]], is_word: Callable[[str], bool]) -> None:
        self._linker, self._named, self._is_word = linker, named, is_word

    def of(self, sentence: str, proper: frozenset[str] = frozenset()) -> list[Mention]:
        """In a headline every word has a capital, so only the article's `proper` names are taken for strangers."""
        sure = {self._linker.of_symbol(symbol).id for symbol in self._named(sentence)}
        found = list(self._latin(sentence, sure, proper if is_headline(sentence) else None))
        if not sentence.isascii():
            own = list(self._cjk(sentence, sure))
            found = own + [each for each in found if not any(o.start <= each.start < o.end for o in own)]
        return sorted(found, key=lambda each: each.start)

    def _latin(self, sentence: str, sure: set[str], proper: frozenset[str] | None) -> Iterator[Mention]:
        for run in _RUN.finditer(sentence):
            tokens = [(run.start() + each.start(), run.start() + each.end()) for each in re.finditer(r"\S+", run[0])]
            if run[0].isupper() and sentence[: run.start()].endswith(("(", ":", ": ")):
                continue  # a ticker
            at = 0
            while at < len(tokens):
                mention = self._known(sentence, tokens[at:], sure) or self._stranger(sentence, tokens[at:], proper)
                if mention:
                    yield mention
                at = max(at + 1, sum(end <= mention.end for _, end in tokens)) if mention else at + 1

    def _known(self, sentence: str, tokens: list[tuple[int, int]], sure: set[str]) -> Mention | None:
        for count in range(min(len(tokens), 6), 0, -1):
            name = sentence[tokens[0][0] : tokens[count - 1][1]]
            entity = self._linker.entity(name) if key_of(name) else None
            is_a_body = entity is not None and entity.kind == "other" and self._linker.known(name) is not None
            # The tagger passes over a bank that rates another company, and here it is wanted.
            is_plainly = entity is not None and entity.kind == "company" and not self._is_ordinary(name)
            if entity and (entity.id in sure or is_a_body or is_plainly):
                return Mention(
                    name, tokens[0][0], _end(sentence, tokens[count - 1][1]), entity.id, entity.kind == "company"
                )
        return None

    def _stranger(self, sentence: str, tokens: list[tuple[int, int]], proper: frozenset[str] | None) -> Mention | None:
        said = [sentence[start:end] for start, end in tokens]
        count = next((at for at, word in enumerate(said) if word.lower() in listed("not_names")), len(said))
        if proper is not None:
            count = next((n for n in range(count, 0, -1) if " ".join(said[:n]) in proper), 0)
        if not 0 < count <= _LONGEST_STRANGER or said[count - 1] in ("&", "of") or said[0] in ("&", "of"):
            return None
        name, opens = " ".join(said[:count]), not sentence[: tokens[0][0]].strip('"“‘ ')
        is_a_start = opens and (self._is_ordinary(said[0]) or said[0].endswith(("ing", "ly", "ed")))
        if is_a_start or self._is_ordinary(name) or len(name) < 3:
            return None
        before = _A_CAPITAL_BEFORE.search(sentence, 0, tokens[0][0])
        if before and proper is None and before[1].lower() not in listed("not_names") and self._is_ordinary(said[0]):
            return None  # it is the end of a longer name
        return Mention(name, tokens[0][0], _end(sentence, tokens[count - 1][1]))

    def _is_ordinary(self, name: str) -> bool:
        return all(map(self._is_word, re.split("[ -]", name.lower())))

    def _cjk(self, sentence: str, sure: set[str]) -> Iterator[Mention]:
        for run in (
            _CJK_RUN.finditer(sentence) if sure or re.search("은행|한은|금통위|연준|央行|美联储", sentence) else ()
        ):
            text, at = run[0], 0
            is_korean = bool(re.search("[가-힣]", text))
            while at < (1 if is_korean else len(text)):
                for end in range(min(at + _LONGEST_CJK_NAME, len(text)), at + 1, -1):
                    entity = self._linker.known(text[at:end])
                    is_whole = not is_korean or _PARTICLE.fullmatch(text[end:])
                    if entity and is_whole and (entity.id in sure or entity.kind == "other"):
                        code = re.match(r"[(（][\dA-Z.]+[)）]", sentence[run.start() + end :])
                        last = run.start() + end + (code.end() if code else 0)
                        yield Mention(text[at:end], run.start() + at, last, entity.id, entity.kind == "company")
                        at = end - 1
                        break
                at += 1


def is_headline(sentence: str) -> bool:
    long = [word for word in sentence.split() if len(word) > 3 and word[0].isalpha()]
    return not re.search(f"[{CJK}]", sentence) and sum(word[0].islower() for word in long) <= len(long) / 6


def _end(sentence: str, end: int) -> int:
    trailer = _TRAILER.match(sentence, end)
    return trailer.end() if trailer else end
