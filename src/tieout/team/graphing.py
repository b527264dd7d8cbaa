"""The graph's part in an answer with no model: which template a question calls for, and which of its facts to add."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from tieout.graph.graph import Graph
from tieout.graph.sifting import by_worth, members, untold
from tieout.news.brief import CONTEXT_CHARACTERS, Brief
from tieout.news.query import Query
from tieout.planner.planner import Planner
from tieout.plans.plan import Plan
from tieout.team.calendar import calendar_plan
from tieout.values.errors import GraphError, NoDataError
from tieout.values.graph import Entity, Template, within

_ROOM = 700
"""The most characters of a context that go to facts."""
_USUAL_DAYS, _A_YEAR = timedelta(120), timedelta(365)
_MOST_MEMBERS = 15


class Grapher:
    """`graph` gives None where there is none to ask. With `is_whole`, all that is near a name is added, unsifted."""

    def __init__(self, graph: Callable[[], Graph | None], planner: Callable[[], Planner]) -> None:
        self._graph, self._planner = graph, planner
        self.is_whole = False

    def calendar_plan(self, question: str, as_of: date, before: Sequence[str] = ()) -> Plan | None:
        """For a question about what is coming."""
        plan = calendar_plan(question, as_of, self._planner, before)
        return plan if plan and self._graph() else None

    def add_to(self, brief: Brief, as_of: date) -> None:
        """Facts take the place of the least telling sentences, so the context stays within its size."""
        if not brief.chosen or not (graph := self._graph()):
            return
        query = brief.query
        entities = list(dict.fromkeys(_entities(graph, query)))
        last = query.scope.last
        first = query.scope.first or last - (_A_YEAR if query.is_of_a_change else _USUAL_DAYS)
        if self.is_whole:
            brief.facts = [fact for each in entities for fact in graph.about("around", each, as_of, first, last)]
            return
        found = [
            fact
            for template, of, to in _templates(query, entities)
            for fact in graph.about(template, of, last, first, last, to)
        ]
        if query.cues & {"results", "outlook"}:  # "which of them expect more profit?"
            for member in list({each.subject: None for each in found if each.kind == "theme"})[:_MOST_MEMBERS]:
                found += graph.about("results", member, last, first, last)
        ranked, brief.members = by_worth(found, brief, entities), members(found, entities)
        while True:
            # Figures that changed are wanted side by side, even where a sentence has one of them.
            brief.facts = within(ranked if query.is_of_a_change else untold(ranked, brief), _ROOM)
            if len(brief.context) <= CONTEXT_CHARACTERS or len(brief.chosen) == 1:
                return
            brief.chosen.pop()


@contextmanager
def graph_may_fail(notices: list[str]) -> Iterator[None]:
    """The search answers without the graph."""
    try:
        yield
    except GraphError as error:
        if (notice := f"{error} So the graph was not used.") not in notices:
            notices.append(notice)


def _entities(graph: Graph, query: Query) -> Iterator[Entity]:
    for concept in query.of("name", "topic", "word"):
        try:
            names = filter(None, [concept.match.symbol or concept.label, concept.gloss])
            entity = next(filter(None, (graph.entity(each, by_meaning=False) for each in names)), None)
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
        elif cues & {"results", "item"} or query.asks_for_guidance:
            yield "results", each, None
        elif "why" in cues:
            yield "causes", each, None
        else:
            yield "relations" if cues & {"which", "event", "link"} else "timeline", each, None
