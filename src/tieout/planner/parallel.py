"""The built-in examples that are given in every language, from `data/parallel.toml`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from tieout.market.fields import FIELDS, Field
from tieout.planner.gloss.vocabulary import english_for, vocabulary

LANGUAGES = ("en", "ko", "zh")


@dataclass(frozen=True, slots=True)
class Parallel:
    intent: str
    turns: dict[str, list[str]]
    """By language."""
    field: str = ""
    """The field that it was written for, if it was."""


def _word(field: Field, language: str) -> str:
    if language == "en":
        return english_for(field.name)
    return next(iter(vocabulary(language).fields.get(field.name, [])), "")


def parallel_examples() -> Iterator[Parallel]:
    data = tomllib.loads(files("tieout.planner").joinpath("data", "parallel.toml").read_text(encoding="utf-8"))
    for field in FIELDS.values():
        if field.words.get("en"):
            phrasings = zip(LANGUAGES, data["fields"]["paired" if field.paired else field.timing], strict=True)
            turns = {language: [each.format(field=_word(field, language))] for language, each in phrasings}
            yield Parallel("figure", turns, field.name)
    for intent, examples in data["intents"].items():
        for example in examples:
            yield Parallel(intent, {each: text.split(" > ") for each, text in zip(LANGUAGES, example, strict=True)})
