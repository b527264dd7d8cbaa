"""The graph as its users see it: find an entity, and ask a template about it."""

import json
from collections.abc import Callable
from datetime import date
from typing import TypeVar

import numpy as np

from tieout.graph import templates
from tieout.graph.assembling import mark_disputes
from tieout.graph.events import CALENDAR
from tieout.graph.linking import Linker, key_of, person_entity
from tieout.values.errors import GraphError, InputError, NoDataError
from tieout.values.graph import Entity, Fact, Generation, GraphStore, Template
from tieout.values.search import TextEmbedder

T = TypeVar("T")

NOT_BUILT = "There is no graph yet. Run `tieout build`."
_ALIKE = 0.65
"""The cosine from which some words are taken to mean a theme or an indicator."""


class Graph:
    """Implements `FactSource`. Threads may share one."""

    def __init__(self, store: GraphStore, linker: Callable[[], Linker], embedder: TextEmbedder | None) -> None:
        self.store, self._linker, self._embedder = store, linker, embedder

    @property
    def is_built(self) -> bool:
        return self.store.generation() is not None

    def entity(self, name: str, *, by_meaning: bool = True) -> Entity | None:
        """By symbol, name or alias; or else a theme or an indicator by meaning. A company is never guessed so."""
        return self._steadily(lambda generation: self._entity(name.strip(), generation, by_meaning))

    def _entity(self, name: str, generation: Generation, by_meaning: bool) -> Entity | None:
        if name.lower() in ("", "calendar"):
            return CALENDAR
        if not key_of(name := name.removeprefix("$")):
            return None
        try:
            linker = self._linker()
        except InputError as error:  # a slip in the user's seeds, which the search can answer without
            raise GraphError(str(error)) from None
        if known := linker.theme(name) or linker.known(name) or linker.of_code(name):
            return known
        for id in (name, person_entity(name).id, linker.entity(name).id):
            if rows := templates.rows_of(self.store, "entity", {"of": generation.prefix + id}):
                return Entity(*rows[0])
        return self._by_meaning(name, generation) if by_meaning else None

    def _by_meaning(self, words: str, generation: Generation) -> Entity | None:
        if not self._embedder or self._embedder.name != generation.embedder:
            return None
        if not (rows := templates.rows_of(self.store, "meanings", {"of": generation.prefix})):
            return None
        cosines = np.array([json.loads(row[3]) for row in rows]) @ self._embedder.embed([words], is_query=True)[0]
        return Entity(*rows[int(cosines.argmax())][:3]) if cosines.max() >= _ALIKE else None

    def about(
        self, template: Template, of: Entity, as_of: date, first: date | None, last: date, to: Entity | None = None
    ) -> list[Fact]:
        """The latest first; but its own relations come before those of its neighbours."""

        def read(generation: Generation) -> list[Fact]:
            keys = generation.prefix + of.id, generation.prefix + (to.id if to else "")
            return templates.run(self.store, template, keys, as_of, first, last)

        mark_disputes(found := self._steadily(read))
        if template == "relations":
            found.sort(key=lambda each: of.id not in (each.subject.id, each.object and each.object.id))
        return found

    def facts(
        self, template: Template, of: str, as_of: date, first: date | None, last: date, to: str = ""
    ) -> list[Fact]:
        return self.about(template, self.found(of), as_of, first, last, self.found(to) if to else None)

    def found(self, name: str) -> Entity:
        if entity := self.entity(name):
            return entity
        raise NoDataError(f'The graph knows of nothing called "{name}".')

    def _steadily(self, read: Callable[[Generation], T]) -> T:
        """Reads again if a build ended between two statements."""
        while generation := self.store.generation():
            try:
                found = read(generation)
            except GraphError:  # a server fails a statement whose nodes a build deletes under it
                if self.store.generation() == generation:
                    raise
            else:
                if self.store.generation() == generation:
                    return found
        raise NoDataError(NOT_BUILT)
