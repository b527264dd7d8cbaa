"""Text as search terms: stems for Latin words, and overlapping pairs of characters for Korean and Chinese."""

import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from tieout.market.names import CJK
from tieout.values.patterns import lazy

# A month is one term, so that "6月" is not lost in "6月出口".
TOKEN = lazy(rf"\d\d?[月월]|\d+(?:[.,]\d+)*|[{CJK}]+|[^\W\d_{CJK}][^\W_{CJK}]*(?:&[a-z]\b)?")
IS_CJK = lazy(f"[{CJK}]")
_POSSESSIVE = lazy(r"['’]s\b|(?<=\bu)\.(?=[sk]\b)")


def folded(text: str) -> str:
    return _POSSESSIVE.sub("", (text if text.isascii() else unicodedata.normalize("NFKC", text)).lower())


@lru_cache(200_000)
def _of_token(token: str) -> str:
    if IS_CJK.match(token):
        return " ".join(token[at : at + 2] for at in range(max(len(token) - 1, 1)))
    if not token.isascii() and not token[0].isdigit():
        token = "".join(each for each in unicodedata.normalize("NFKD", token) if not unicodedata.combining(each))
    # A stemmer is not safe between threads, and costs little to make.
    return str(Stemmer("english", 0).stemWord(token[:40].replace(",", "")))


@lru_cache(4096)
def terms(text: str) -> str:
    """Separated by spaces."""
    return " ".join(map(_of_token, TOKEN.findall(folded(text))))
