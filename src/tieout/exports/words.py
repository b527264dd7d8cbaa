"""The exports' own headings and remarks, in each language."""

from datetime import date

from tieout.languages import Language, wording
from tieout.values.local_formats import show_in
from tieout.values.units import DATE


class Words:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._words: dict[str, str] = wording(language, "exports")

    def __call__(self, key: str, **slots: object) -> str:
        return self._words[key].format(**slots)

    def column(self, name: str) -> str:
        """The heading of a column of the record."""
        return self(name) if name in self._words else name

    def day(self, day: date | str | None) -> str:
        if not day:
            return self("undated")
        return show_in(self.language, date.fromisoformat(day) if isinstance(day, str) else day, DATE)
