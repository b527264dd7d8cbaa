"""Taking the phrases of `data/valuation.toml`, or of a file like it, out of a question."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from tieout.languages import language_of, table
from tieout.market.recall.folding import simplified
from tieout.planner.request import IncompleteError
from tieout.planner.spans.lexicon import resource
from tieout.plans.plan import Quantity

_COUNTS = {"five": 5, "ten": 10, "fifteen": 15, "twenty": 20, "五": 5, "十": 10, "十五": 15, "二十": 20}
_WHICH_RATE = 'Which rate is which? Say, for example, "8% growth, a 10% discount rate and 3% terminal growth".'


@cache
def _data(file: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(resource(file).decode())


@cache
def _pattern(language: str, file: str, heading: str, name: str, is_ascii: bool) -> re.Pattern[str]:
    """A language's own file of the same name adds to the shared one."""
    own = table(language, file).get(heading, {}).get(name)
    phrases = "|".join(filter(None, (own, _data(file)[heading][name])))
    whole = f"(?:{phrases})(?-i:{_data(file)['others']['particle']})?"
    # The range of Hangul takes milliseconds to compile, and one letter of it matches plain English just as little.
    return re.compile(whole.replace("가-힣", "가") if is_ascii else whole, re.IGNORECASE)


class Phrases:
    def __init__(self, question: str, file: str = "valuation.toml", without: Collection[str] = ()) -> None:
        self._file = file
        self.language = language_of(question)
        self.rest = unicodedata.normalize("NFKC", question)
        """With blanks for what has been taken, so that the rest keeps its place."""
        if self.language == "zh":
            self.rest = simplified(self.rest)
        self.marks = {name for name in _data(self._file)["marks"] if name not in without and self.take(name, "marks")}

    def has(self, name: str) -> bool:
        return bool(_pattern(self.language, self._file, "others", name, self.rest.isascii()).search(self.rest))

    def take(self, name: str, heading: str = "others") -> list[re.Match[str]]:
        pattern = _pattern(self.language, self._file, heading, name, self.rest.isascii())
        found = list(pattern.finditer(self.rest))
        self.rest = pattern.sub(lambda match: " " * len(match[0]), self.rest)
        return found

    def take_all(self, heading: str) -> list[str]:
        return [name for name in _data(self._file)[heading] if self.take(name, heading)]

    def take_assumptions(self) -> "Stated":
        is_a_step = self.has("step")
        row = [(match.start(), name, "") for name in _data(self._file)["rates"] for match in self.take(name, "rates")]
        row += [(match.start(), "", match[0]) for match in self.take("percent")]
        years = {match[1].lower() for match in self.take("years")}
        return Stated([each[1:] for each in sorted(row)], years, is_a_step)


@dataclass(frozen=True, slots=True)
class Stated:
    row: list[tuple[str, str]]
    """In the question's order, each either a rate's name or a percentage."""
    years: set[str]
    is_a_step: bool

    def read(self) -> dict[str, Quantity]:
        """Names and percentages must come in pairs, in either order."""
        found: dict[str, Quantity] = {}
        if self.is_a_step:
            raise IncompleteError("What should the new rate be? Give the rate itself, and not the change in it.")
        if len(self.years) > 1:
            raise IncompleteError("A DCF here has one stage of growth. For how many years should it last?")
        if len(self.row) % 2:
            raise IncompleteError(_WHICH_RATE)
        for (name, said), (other_name, other_said) in zip(self.row[::2], self.row[1::2], strict=True):
            if bool(name) == bool(other_name) or (name or other_name) in found:
                raise IncompleteError(_WHICH_RATE)
            found[name or other_name] = _fraction(said or other_said)
        for count in self.years:
            found["years"] = Quantity(value=Decimal(_COUNTS.get(count, count)))
        return found


def _fraction(said: str) -> Quantity:
    digits = re.search(r"[\d.]+", said)
    assert digits
    size = Decimal(digits[0]) / 100
    return Quantity(value=-size if digits.start() else size, unit="fraction")
