"""Counting tokens without a tokenizer."""

import math
import re

# Digits and punctuation are a token each in some tokenizers, and small ones spell out Korean and Chinese in bytes.
_A_TOKEN_OF_LETTERS = re.compile(r"[A-Za-z]{1,5}")
_TOKENS_A_WIDE_CHARACTER = 2.5


def estimate(text: str) -> int:
    """On the high side, so that neither a budget nor a context is overrun."""
    rest, spelt = _A_TOKEN_OF_LETTERS.subn("", text)
    narrow = len(text.encode("ascii", "ignore"))
    others = narrow - (len(text) - len(rest)) - text.count(" ")
    return spelt + others + text.count("  ") + math.ceil((len(text) - narrow) * _TOKENS_A_WIDE_CHARACTER)


def at_least(text: str) -> float:
    """On the low side, so that a reply within its limit is never taken to be past it."""
    narrow = len(text.encode("ascii", "ignore"))
    return narrow / 4 + (len(text) - narrow) / 2
