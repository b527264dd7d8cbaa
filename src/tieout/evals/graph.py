"""One set of research questions under three conditions: search alone, with whole neighbourhoods, and with templates."""

import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean, median

from tieout.evals.search import Research, share_told
from tieout.jobs.asking import start
from tieout.values.errors import InputError
from tieout.values.runs import Json
from tieout.wiring import Wiring

CONDITIONS = ("search", "neighbourhoods", "templates")
ALL = "all"


def evaluate(given: Research) -> Json:
    """By condition and kind of question: the share of its facts that the context has, that context's size, and time."""
    if not given.questions:
        raise InputError("There is no question with an answer to look for.")
    parts = Wiring(None, True, False, None, None, False, None, False, None)
    try:
        parts.graph.found("calendar")  # raises where there is no graph
        parts.news().catch_up()
        return {condition: _summary(given, parts, condition) for condition in CONDITIONS}
    finally:
        parts.close()


def _summary(given: Research, parts: Wiring, condition: str) -> Json:
    parts.uses_a_graph, parts.grapher.is_whole = condition != "search", condition == "neighbourhoods"
    by_kind: dict[str, list[tuple[float, int, float]]] = defaultdict(list)
    for kind, scores in zip(given.kinds, _scores(given, parts), strict=True):
        by_kind[kind].append(scores)
    by_kind[ALL] = [scores for own in list(by_kind.values()) for scores in own]
    return {
        kind: {
            "n": len(own),
            "recall": round(mean(each[0] for each in own), 4),
            "characters": round(mean(each[1] for each in own)),
            "median_ms": round(1000 * median(each[2] for each in own)),
        }
        for kind, own in by_kind.items()
    }


def _scores(given: Research, parts: Wiring) -> Iterator[tuple[float, int, float]]:
    for turns, as_of, facts in given.questions:
        began, session, context = time.perf_counter(), None, ""
        for turn in turns:
            answer = start(parts, turn, as_of, session).finish()
            session, context = answer.session_id, answer.context
        seconds = time.perf_counter() - began
        if session:
            parts.shared.runs.delete(session)
        yield share_told(context, facts), len(context), seconds
