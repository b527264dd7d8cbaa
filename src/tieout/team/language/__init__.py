"""Answers in other languages. Code words everything once, in English, and a phrasebook rewrites whole phrases.

A text that no rule covers stays in English, so a gap in the phrasebook can cost fluency and never a figure.
"""

from collections.abc import Iterable

from tieout.languages import Language
from tieout.team.language.translator import English, Translator
from tieout.values.instruments import Instrument

__all__ = ["Translator", "translator"]


def translator(language: Language, instruments: Iterable[Instrument] = ()) -> Translator:
    return English() if language == "en" else Translator(language, instruments)
