"""From a name to the one entity that it means. A name that could mean two things stays an entity of its own."""

import re

from tieout.graph.seeds import Seeds
from tieout.market.catalog import catalog
from tieout.market.directory import Directory
from tieout.market.names import NameIndex, words
from tieout.values.calendars import FOMC
from tieout.values.graph import Entity, EntityKind
from tieout.values.instruments import Instrument

_KINDS: dict[str | None, EntityKind] = {
    "stock": "company",
    "unlisted": "company",
    "series": "indicator",
    "commodity": "commodity",
    "currency": "currency",
    "crypto": "currency",
    "index": "index",
}
_LEGAL = re.compile(r"(?:,? (?:Inc|Corp|Corporation|Co|Ltd|LLC|L\.P|plc|PLC|PBC|SE|AG|SA|N\.?V|& Co|& Company)\.?)+$")
_SHORTEST_LISTED = 5
"""A shorter Latin name that only a registry has is too often another's too."""


def key_of(name: str) -> str:
    return " ".join(words(_LEGAL.sub("", name.removeprefix("The "))))


def theme_entity(name: str) -> Entity:
    return Entity(f"theme:{key_of(name)}", "theme", name)


def person_entity(name: str) -> Entity:
    return Entity(f"person:{key_of(name)}", "person", name)


class Linker:
    def __init__(self, names: NameIndex, directory: Directory, seeds: Seeds) -> None:
        self._names, self._directory = names, directory
        self._bodies = {
            key_of(each): Entity(f"name:{key_of(name)}", "other", name)
            for name, others in seeds.bodies.items()
            for each in (name, *others)
        }
        self._themes: dict[str, Entity] = {}
        for name, theme in seeds.themes.items():
            for word in (name, *theme.words):
                self._themes.setdefault(key_of(word), theme_entity(name))
        self._linked: dict[str, Entity] = {}

    def theme(self, name: str) -> Entity | None:
        """By its name or one of its words."""
        return self._themes.get(key_of(name))

    def of_symbol(self, symbol: str) -> Entity:
        """A company's classes of shares are one entity."""
        instrument = self._directory[symbol]
        if instrument.cik:
            classes = self._directory.many(self._names.names.get(key_of(instrument.name.partition(" (")[0]), ()))
            instrument = max((each for each in classes if each.cik == instrument.cik), key=_rank, default=instrument)
        return Entity(instrument.symbol, _KINDS.get(instrument.kind, "other"), instrument.name)

    def of_code(self, code: str) -> Entity | None:
        """What a user may type, and an article would not: a symbol."""
        symbols = [each for each in self._names.codes.get(code.upper(), ()) if not each.endswith(".OF")]
        if code.upper() in self._directory.held:
            symbols = [code.upper()]
        return self.of_symbol(symbols[0]) if len(symbols) == 1 else None

    def typed(self, text: str) -> Entity:
        """A user's symbol or name."""
        if text in catalog():
            return self.of_symbol(text)
        found = (self.of_code(text) if text.isupper() else None) or self.known(text) or self.of_code(text)
        return found or (self.of_symbol(text) if re.fullmatch(r"[A-Z\d.=^-]+", text) else self.entity(text))

    def entity(self, name: str) -> Entity:
        """`name` is as an article has it, or `$` and a symbol."""
        if name not in self._linked:
            self._linked[name] = self.known(name) or Entity(f"name:{key_of(name)}", "other", _LEGAL.sub("", name))
        return self._linked[name]

    def known(self, name: str) -> Entity | None:
        if name.startswith("$"):
            return self._bodies["fomc"] if name == FOMC else self.of_symbol(name[1:])
        if body := self._bodies.get(key := key_of(name)):
            return body
        symbols = self._names.names.get(key) or ([name] if name in catalog() and len(name) > 2 else [])
        found = [each for each in self._directory.many(symbols) if each.kind not in ("fund", "etf")]
        shipped = [each for each in found if each.symbol in catalog()]
        if not shipped and key.isascii() and len(key) < _SHORTEST_LISTED:
            return None
        # The catalog's names are chosen to mean one company, which may have several listings.
        entities = {self.of_symbol(each.symbol) for each in shipped[:1] or found}
        return entities.pop() if len(entities) == 1 else None


def _rank(instrument: Instrument) -> tuple[bool, str]:
    return instrument.symbol in catalog(), instrument.symbol
