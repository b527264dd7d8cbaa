"""A research note is the answer to a question, so that it is stored, opened and followed up like any other."""

from tieout.languages import codes, language_of, wording
from tieout.values.errors import InputError
from tieout.values.formats import listing

_LONGEST = 100


def question_for(company: str, language: str | None) -> str:
    if not (name := " ".join(company.split())) or len(name) > _LONGEST:
        raise InputError("Name one company, such as Nvidia or NVDA.")
    if (language := language or language_of(name)) not in codes():
        raise InputError(f"A note is written in {listing(codes(), 'or')}, not in {language!r}.")
    question, in_full = (str(wording(language, "questions")[key]).format(name) for key in ("note", "note_in_full"))
    # Where the name is in another script, it takes a fuller sentence to show the language.
    return question if language_of(question) == language else in_full
