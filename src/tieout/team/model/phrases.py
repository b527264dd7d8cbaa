"""The words that code puts around a model's prose, in the user's language."""

from dataclasses import dataclass

from tieout.languages import codes, wording


@dataclass(frozen=True, slots=True)
class Phrases:
    general: str
    example: str
    cut_off: str
    withheld: str
    nothing_found: str
    not_in_full: str
    columns: list[str]
    notes: str
    sources: str
    sides: dict[str, str]
    backdated: str


def phrases(language: str) -> Phrases:
    return Phrases(**wording(language, "model"))


def in_any_language(*keys: str) -> str:
    """A pattern for these headings, to find them in a stored answer."""
    return "|".join(wording(each, "model")[key] for each in codes() for key in keys)
