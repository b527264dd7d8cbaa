"""Takes the words of comparison out of a condition, and leaves those that name its figure."""

import re
from collections.abc import Iterable
from functools import cache

from tieout.languages import languages_in, listed

_ASKS = re.compile(
    r"(?i)[?？]|\b(?:what|how|why|which|who|when (?:is|are|was|were|do|does|did|will))\b"
    r"|왜|얼마|어때|어떻|뭐|什么|多少|怎么|如何|哪|吗"
)
_WHEN = re.compile(r"(?i)^(?:when|whenever|if)\b|\bme (?:when|if)\b|[면때]\s?(?:알[려림].*)?$|时$|提醒我|通知我")


@cache
def _kinds(languages: tuple[str, ...]) -> dict[str, str]:
    return dict(listed(languages, "conditions"))


@cache
def _pattern(languages: tuple[str, ...]) -> re.Pattern[str]:
    words = sorted(_kinds(languages), key=len, reverse=True)
    whole = (rf"(?<![\w-]){each}(?![\w-])" if each.isascii() and each[0].isalpha() else each for each in words)
    return re.compile("|".join(whole), re.IGNORECASE)


def take_words(text: str, kept: Iterable[str] = ()) -> tuple[set[str], str]:
    """The kinds of word found, and the rest. Nothing is taken out of the `kept` phrases, such as 当代文体."""
    masked, languages = text, languages_in(text)
    for phrase in kept:
        masked = masked.replace(phrase, "\0" * len(phrase))
    found = list(_pattern(languages).finditer(masked))
    for match in reversed(found):
        text = f"{text[: match.start()]} {text[match.end() :]}"
    kinds = {_kinds(languages).get(match[0].lower(), "") for match in found}
    return kinds, " ".join(text.split()).strip(" ,.，。!")


def may_be_a_condition(text: str) -> bool:
    """It compares, and asks nothing."""
    return bool(take_words(text)[0] - {"trigger", "filler", "any", "from", "one_day"}) and not _ASKS.search(text)


def says_when(text: str) -> bool:
    return bool(_WHEN.search(text)) and not _ASKS.search(text)
