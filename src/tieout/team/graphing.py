"""The graph's part in an answer with no model: which template a question calls for, and which of its facts to add."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta

from tieout.graph.graph import Graph
from tieout.graph.sifting import by_worth, untold
from tieout.news.brief import CONTEXT_CHARACTERS, Brief
from tieout.news.query import Query
from tieout.planner.planner import Planner
from tieout.plans.plan import Plan
from tieout.team.calendar import calendar_plan
from tieout.values.errors import NoDataError
from tieout.values.graph import Entity, Template, within

_ROOM = 700
"""The most characters of a context that go to facts."""
_USUAL_DAYS = timedelta(120)
_MOST_MEMBERS = 15


class Grapher:
    """`graph` gives None where there is none to ask. With `is_whole`, all that is near a name is added, unsifted."""

    def __init__(self, graph: Callable[[], Graph | None], planner: Callable[[], Planner]) -> None:
        self._graph, self._planner = graph, planner
        self.is_whole = False

    def calendar_plan(self, question: str, as_of: date) -> Plan | None:
        """For a question about what is coming."""
        plan = calendar_plan(question, as_of, self._planner)
        return plan if plan and self._graph() else None

    def add_to(self, brief: Brief, as_of: date) -> None:
        """Facts take the place of the least telling sentences, so the context stays within its size."""
        if not brief.chosen or not (graph := self._graph()):
            return
        query = brief.query
        entities = list(dict.fromkeys(_entities(graph, query)))
        first, last = query.scope.first or query.scope.last - _USUAL_DAYS, query.scope.last
        if self.is_whole:
            brief.facts = [fact for each in entities for fact in graph.about("around", each, as_of, first, last)]
            return
        found = [
            fact
            for template, of, to in _templates(query, entities)
            for fact in graph.about(template, of, last, first, last, to)
        ]
        if query.cues & {"results", "outlook"}:  # "which of them expect more profit?"
            members = {each.subject: None for each in found if each.kind == "theme"}
            for member in list(members)[:_MOST_MEMBERS]:
                found += graph.about("results", member, last, first, last)
        ranked = by_worth(found, brief, entities)
        while True:
            brief.facts = within(untold(ranked, brief), _ROOM)
            if len(brief.context) <= CONTEXT_CHARACTERS or len(brief.chosen) == 1:
                return
            brief.chosen.pop()


def _entities(graph: Graph, query: Query) -> Iterator[Entity]:
    for concept in query.of("name", "topic", "word"):
        try:
            entity = graph.entity(concept.match.symbol or concept.label, by_meaning=False) if concept.label else None
        except NoDataError:
            return
        if entity and (concept.role == "name" or entity.kind in ("theme", "indicator")) and entity.kind != "event":
            yield entity


def _templates(query: Query, entities: list[Entity]) -> Iterator[tuple[Template, Entity, Entity | None]]:
    cues, named = query.cues, [each for each in entities if each.kind not in ("theme", "indicator")]
    for each in entities:
        if each.kind == "theme" and ("theme" in cues or ("which" in cues and not (named and "event" in cues))):
            yield "members", each, None
        elif each.kind == "indicator":
            yield "history", each, None
    if len(named) == 2 and not cues & {"results", "why"}:
        yield "path", named[0], named[1]
        return
    for each in named[:3]:
        if each.kind == "other" and re.search("(?i)reserve|bank of|central bank", each.name):
            yield "history", each, None
        elif cues & {"results", "item"}:
            yield "results", each, None
        elif "why" in cues:
            yield "causes", each, None
        else:
            yield "relations" if cues & {"which", "event", "link"} else "timeline", each, None
