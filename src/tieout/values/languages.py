"""Which language a question is in."""

import re
from typing import Literal

Language = Literal["en", "ko", "zh"]

_HANGUL = re.compile("[가-힣]")
_HAN = re.compile("[\u3400-\u9fff]")
_ENGLISH = re.compile(
    r"\b(?:what|which|why|how|when|who|is|are|was|were|did|does|do|has|have|should|about"
    r"|compare|show|tell|explain|chart|plot|give|price|returns?|dividends?|revenue|earnings|news|yield|stock|versus)\b"
)
_GRAMMAR = re.compile(
    r"[요까죠줘니냐래]\s*(?:[?？.!]|$)|얼마|어때|어떻|무엇|뭐|왜|비교|알려|[吗呢的了]|多少|什么|怎么|如何|是否|比较|哪"
)


def language_of(text: str) -> Language:
    """Grammar decides, since a name or a ticker may be in any script: "What is 삼성전자 worth?" is English."""
    hangul, han = len(_HANGUL.findall(text)), len(_HAN.findall(text))
    if not hangul and not han:
        return "en"
    grammar = _GRAMMAR.findall(text)
    if len(_ENGLISH.findall(text[:1].lower() + text[1:])) > 2 * len(grammar):
        return "en"
    if grammar:
        return "ko" if _HANGUL.search(grammar[-1]) else "zh"
    return "ko" if 2 * hangul >= han else "zh"
