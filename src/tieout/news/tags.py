"""Which instruments an article is really about. Tags are derived from names, and can always be made again."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tieout.market.catalog import catalog
from tieout.market.names import CJK, NameIndex, words
from tieout.news import sentences
from tieout.news.words import listed, phrases
from tieout.values.data import Article
from tieout.values.patterns import lazy

_LONGEST_NAME = 6
_LATIN = lazy(r"[A-Za-zÀ-ÿ]+(?:['’](?!s\b)[A-Za-z]+)?|\d+|&")
_CJK_RUN = lazy(rf"[A-Za-z&]*[{CJK}][{CJK}A-Za-z&]*")
_TICKER = lazy(
    r"(?:\$|\b(?i:nyse|nasdaq)\w*: ?)([A-Z]{1,5}(?:[.-][AB])?)\b|\(([A-Z]{2,5})(?:\.US)?[) ]|[(（](\d{6})[).）]"
)
_MARKS_A_NAME = lazy(r"(?:['’]s|,? (?:Inc|Corp|Holdings|Group|plc|CEO|[Ss]tock|[Ss]hares|[Ee]arnings|Q\d))\b")
_MARKS_A_CJK_NAME = lazy(r"[(（]\d{6}|[:：]|公告|股价|集团|그룹| ?주가")
_PARTICLE = lazy(r"(?:은|는|이|가|을|를|의|와|과|도|에|에서|에는|로|으로|만|보다|까지|부터|마저|측|그룹|[^가-힣].*)?")
# A bank that rates another company, and an exchange before a ticker, are not what the sentence is about.
_SPEAKS = lazy(
    r"(?i)(?-i:: ?[A-Z]{2,5}\b)|(?: \w+)? (?:analysts?|strategists?|economists?)\b"
    r"|(?: \w+)? (?:maintain|reiterate|initiate|upgrade|downgrade|raise|cut|lower|lift|trim|adjust|keep)(?:s|e?d)?\b"
    r"(?=.*\b(?:rating|price target|target price|PT|to (?:buy|sell|hold)|neutral|overweight|underweight|outperform)\b)"
)


class Tagger:
    def __init__(self, names: NameIndex) -> None:
        self._codes = names.codes
        self._latin: dict[str, str] = {}
        self._cjk: dict[str, str] = {}
        for key in names.names:
            # A name that two companies share tells nothing, and funds are too many and too alike.
            symbols = [symbol for symbol in names.names[key] if not symbol.endswith(".OF")]
            if symbols and (len(symbols) == 1 or not any(symbol[0].isdigit() for symbol in symbols)):
                if key.isascii():
                    self._latin[key] = symbols[0]
                else:
                    self._cjk[key.replace(" ", "")] = symbols[0]
        self._first_words = {key.partition(" ")[0] for key in self._latin}
        self._longest: dict[str, int] = {}
        for name in self._cjk:
            self._longest[name[:2]] = max(self._longest.get(name[:2], 0), len(name))

    def about(self, article: Article, body: Sequence[str] | None = None) -> list[str]:
        """The symbols that its title names, and those that its text opens with or keeps returning to."""
        body = sentences.body(article.text) if body is None else body
        named = [self.named(sentence) for sentence in body]
        counts = Counter(symbol for symbols in named for symbol in symbols)
        # A list of names is about none of them.
        lead = [symbol for symbols in named[:2] if len(symbols) <= 4 for symbol in symbols]
        opening = [symbol for symbol in lead if counts[symbol] > 1 or len(body) <= 6]
        recurring = [symbol for symbol, count in counts.items() if count >= max(3, len(body) / 6)]
        return list(dict.fromkeys([*self.named(sentences.headline(article.title)), *opening, *recurring]))

    def named(self, sentence: str) -> list[str]:
        """The symbols that one sentence or title speaks of."""
        for phrase in phrases("not_names"):
            sentence = sentence.replace(phrase, " ")
        found = [*self._by_latin_name(sentence), *self._by_ticker(sentence)]
        return list(dict.fromkeys(found if sentence.isascii() else [*found, *self._by_cjk_name(sentence)]))

    def _by_ticker(self, sentence: str) -> Iterator[str]:
        for found in _TICKER.finditer(sentence):
            code = (found[1] or found[2] or found[3]).replace(".", "-")
            symbols = [each for each in self._codes.get(code, ()) if not each.endswith(".OF")]
            # In "liquefied natural gas (LNG)" the brackets hold an abbreviation.
            before = sentence[: found.start()].split()[-len(code) :]
            if len(symbols) == 1 and not (found[2] and before and before[-1].islower()):
                yield symbols[0]

    def _by_latin_name(self, sentence: str) -> Iterator[str]:
        tokens = list(_LATIN.finditer(sentence))
        folded = [each[0].lower() if each[0].isascii() and each[0].isalnum() else _folded(each[0]) for each in tokens]
        after = 0
        for first, word in enumerate(folded):
            if first < after or word not in self._first_words:
                continue
            for last in range(min(first + _LONGEST_NAME, len(tokens)), first, -1):
                if symbol := self._latin.get(key := " ".join(folded[first:last])):
                    after = last
                    if self._is_a_name(key, symbol, sentence, tokens[first].start(), tokens[last - 1].end()):
                        yield symbol
                    break

    def _is_a_name(self, key: str, symbol: str, sentence: str, start: int, end: int) -> bool:
        typed, shipped = sentence[start:end], catalog().get(symbol)
        if _SPEAKS.match(sentence, end) and (not shipped or shipped.sector in (None, "Financials")):
            return False
        if key in listed("look_alikes") or (not shipped and len(key) < 5):
            return typed[0].isupper() and bool(_MARKS_A_NAME.match(sentence, end)) and key not in ("news", "first")
        is_a_thing = shipped is not None and shipped.kind in ("series", "commodity", "currency", "crypto")
        return is_a_thing or not any(word.islower() and len(word) > 3 for word in typed.split())

    def _by_cjk_name(self, sentence: str) -> Iterator[str]:
        for run in _CJK_RUN.finditer(sentence):
            text, at = run[0].lower(), 0
            is_korean = any("가" <= letter <= "힣" for letter in text)
            # A Korean name begins its word; Chinese has no spaces to go by.
            while at < (1 if is_korean else len(text)):
                lengths = range(self._longest.get(text[at : at + 2], 0), 1, -1)
                name = next((text[at : at + n] for n in lengths if text[at : at + n] in self._cjk), "")
                at += len(name) or 1
                if not name or (is_korean and not _PARTICLE.fullmatch(text[at:])):
                    continue
                symbol, end = self._cjk[name], run.start() + at
                is_short = len(name) <= (2 if is_korean else 3) and symbol not in catalog()
                leads = end == len(name) and sentence[end : end + 1] == ","
                if not (is_short or name in listed("look_alikes")) or leads or _MARKS_A_CJK_NAME.match(sentence, end):
                    yield symbol


def _folded(word: str) -> str:
    return "".join(words(word))
