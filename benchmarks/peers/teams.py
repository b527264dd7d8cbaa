"""tieout's team beside Magentic-One. Both talk to one mock on loopback, through the real OpenAI client."""

import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from unittest.mock import patch

from benchmarks.peers.bench import AS_OF, Bench
from benchmarks.peers.scripts import AGAINST, FIGURES, FINDINGS, RESEARCH, SURVEY, UNKNOWN, Script
from benchmarks.peers.timing import Row, in_turn, seconds
from tests.model_server import ModelServer, Reply, Request
from tests.scripted import Scripted, ledger, opening, step
from tieout import Answer, Desk

SECONDS_A_CALL = 1


@dataclass
class Mock:
    """Counts what is sent. Four bytes of messages, tools and schemas make a token."""

    reply: Callable[[Request], str | Reply] = str
    tokens: list[int] = field(default_factory=list)

    def __call__(self, request: Request) -> str | Reply:
        sent = [request.body.get(part) for part in ("tools", "response_format")]
        texts = [str(each.get("content") or each.get("tool_calls")) for each in request.body["messages"]]
        texts += [json.dumps(each, ensure_ascii=False) for each in sent if each]
        self.tokens.append(len("".join(texts).encode()) // 4)
        time.sleep(SECONDS_A_CALL)
        return self.reply(request)

    def cost(self, work: Callable[[], object]) -> tuple[int, int, float]:
        """Calls, prompt tokens and seconds."""
        self.tokens.clear()
        took = seconds(work)
        return len(self.tokens), sum(self.tokens), took


def replies(script: Script) -> dict[str, object]:
    """For each part of tieout's team. A plan marks its chart, which is then drawn with no delegation."""
    plans = {"DataCollector": script.plan, "WebSearcher": [script.search]}
    steps = [step(agent, *plans.get(agent, ()), instruction=task) for agent, task in script.tasks.items()]
    steps = [each for each in steps if each["agent"] != "Visualizer"]
    points = [[{"text": text, "evidence": ["f1", "a1"]} for text in texts] for texts in (FINDINGS, AGAINST)]
    return {
        "opening": opening(
            "research" if script.search else "figure", *steps, **SURVEY, steps=list(script.tasks.values())
        ),
        "analyst": {"findings": points[0], "against": points[1], "unknown": UNKNOWN},
        "ledger": ledger(),
        "writer": script.answer("{f1}", "[a1]"),
    }


def checked(answer: Answer, script: Script) -> Answer:
    assert answer.status in ("answered", "partial") and len(answer.results + answer.supporting) >= len(
        script.figures
    ), answer.markdown
    assert bool(answer.charts) == bool(script.chart) and bool(answer.context) == bool(script.search), script.question
    assert answer.calls or not script.search, f"no model was asked: {script.question}"
    return answer


def beside_magentic_one(bench: Bench) -> Iterator[Row]:
    from benchmarks.peers.magentic import MagenticOne

    mock, costs, answers = Mock(), [], []
    with ModelServer(mock) as server, patch.dict(os.environ, server.settings), Desk(bench.home, offline=True) as desk:

        def ask(script: Script) -> None:
            mock.reply = Scripted(**replies(script)).serve
            answers.append(checked(desk.ask(script.question, as_of=AS_OF), script))

        # The first question is asked twice, since its first time loads both teams' libraries.
        for script in (RESEARCH[0], *FIGURES, *RESEARCH):
            ours = mock.cost(partial(ask, script))
            peer = MagenticOne(server.url, script, answers[-1], desk)
            mock.reply = peer.reply
            costs.append((ours, mock.cost(peer.run)))
    ours, theirs = zip(*costs[1:], strict=True)
    for at, (what, unit) in enumerate((("model calls", ""), ("prompt tokens", ""), ("time", "s"))):
        totals = ([sum(each[at] for each in side)] for side in (ours, theirs))
        yield Row(f"Twenty questions beside Magentic-One: {what} in all", *totals, 0.5, unit)
    for kind, part in (("figure", slice(len(FIGURES))), ("research", slice(len(FIGURES), None))):
        for at, what in enumerate(("calls", "prompt tokens", "seconds")):
            own, other = ([each[at] for each in side[part]] for side in (ours, theirs))
            spreads = (f"{median(each):,.1f} ({min(each):,.1f}–{max(each):,.1f})" for each in (own, other))
            bench.notes.append(f"A {kind} question's {what}: {', beside '.join(spreads)}.")
    fewer = sum(own[0] < other[0] for own, other in costs[1:])
    bench.notes.append(f"tieout made fewer calls on {fewer} of {len(ours)} questions.")


def own_time(bench: Bench) -> Iterator[Row]:
    """The model is in this process, and replies at once."""
    times: dict[bool, list[float]] = {False: [], True: []}
    model = Scripted()
    with Desk(bench.home, offline=True, model=model) as desk:
        for script in RESEARCH:
            model.replies = Scripted(**replies(script)).replies
            checked(desk.ask(script.question, as_of=AS_OF), script)
            times[bool(script.chart)] += map(median, in_turn(5, partial(desk.ask, script.question, as_of=AS_OF)))
    yield Row("Own time in a research answer", times[False], [], 0.2)
    yield Row("The same, with a chart drawn", times[True], [], 0.2)
