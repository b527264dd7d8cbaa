"""The graph's part in an answer with no model: which template a question calls for, and which of its facts to add."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from tieout.graph.graph import Graph
from tieout.graph.sifting import by_worth, untold
from tieout.news.brief import CONTEXT_CHARACTERS, Brief
from tieout.news.query import Query
from tieout.planner.planner import Planner
from tieout.plans.plan import Argument, Call, Plan
from tieout.values.errors import NoDataError
from tieout.values.graph import Entity, Template, within

_ROOM = 700
"""The most characters of a context that go to facts."""
_USUAL_DAYS = timedelta(120)
_MOST_MEMBERS = 15

_OF_THE_CALENDAR = re.compile(
    r"(?i)\b(?:earnings|report(?:s|ing)?|fomc|fed meet\w*|calendar|coming(?: up)?|scheduled|events)\b"
    r"|실적|일정|금리 ?결정|财报|业绩|日程|议息|大事"
)
_ASKS_WHEN = re.compile(r"(?i)\b(?:when|which|who|what)\b|언제|일정|뭐|어디|什么|哪|啥|日程|何时")
_OF_A_FIGURE = re.compile(
    r"(?i)expect|estimat|forecast|guid|\bwill\b.*\b(?:be|earn|beat)\b|how much|예상|전망|预期|预计|多少"
)
_AHEAD: list[tuple[str, Callable[[date], tuple[int, int]]]] = [
    (r"next week|다음 ?주|下周|下个?星期", lambda day: (7 - day.weekday(), 13 - day.weekday())),
    (r"tomorrow|내일|明天", lambda day: (1, 1)),
    (
        r"(?:coming|scheduled|ahead|rest of|due).*this week|이번 ?주.*(?:일정|예정)|本周.*(?:日程|将|要)",
        lambda day: (0, 6 - day.weekday()),
    ),
    (
        r"\bnext\b(?! (?:year|quarter|month))|upcoming|coming up|다음 (?!분기|달)|다가오는|예정|下一?次|即将|接下来",
        lambda day: (0, 60),
    ),
]


class Grapher:
    """`graph` gives None where there is none to ask. With `is_whole`, all that is near a name is added, unsifted."""

    def __init__(self, graph: Callable[[], Graph | None], planner: Callable[[], Planner]) -> None:
        self._graph, self._planner = graph, planner
        self.is_whole = False

    def calendar_plan(self, question: str, as_of: date) -> Plan | None:
        """For a question about what is coming."""
        days = next((span(as_of) for pattern, span in _AHEAD if re.search(pattern, question, re.IGNORECASE)), None)
        asks = _OF_THE_CALENDAR.search(question) and _ASKS_WHEN.search(question) and not _OF_A_FIGURE.search(question)
        if not (days and asks and self._graph()):
            return None
        named = [
            found[0].symbol for found in self._planner().recall(question, as_of)[0].values() if found[0].kind == "stock"
        ]
        named = named or ["FOMC"] * bool(re.search(r"(?i)fomc|\bfed\b|연준|美联储|议息", question))
        if not named and re.search(r"\b(?:does|is|will) [A-Z]|[A-Z]\w+['’]s (?:next|earnings)", question):
            return None  # it names a company that is not known
        args: dict[str, Argument] = {"template": "upcoming", "to_day": max(days[1], 1)}
        args |= {"from_day": days[0]} if days[0] else {}
        calls = [Call(id=f"f{n}", tool="facts", args=args | {"of": of}) for n, of in enumerate(named or [""], 1)]
        return Plan(as_of=as_of, calls=calls, results=[call.id for call in calls])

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
            brief.facts = within(untold(ranked, replace(brief, facts=[]).context), _ROOM)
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
            yield "relations" if cues & {"which", "event"} else "timeline", each, None
