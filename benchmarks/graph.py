"""Time a desk's graph: its build, each template, and questions that are asked during a build.

python -m benchmarks.graph DESK_FOLDER

The folder holds files to import. Set TIEOUT_GRAPH_URL to measure a Neo4j server, whose graph is then replaced.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from benchmarks.questions.research import questions
from tieout import Desk
from tieout.graph.events import CALENDAR
from tieout.graph.graph import Graph
from tieout.graph.statements import templates
from tieout.values.errors import TieoutError
from tieout.values.graph import Entity

_CALLS, _BUSIEST = 200, 100
_WINDOW, _AHEAD = timedelta(120), timedelta(14)
"""As an answer uses them."""
_SUBJECTS = {"members": "theme", "history": "indicator"}


def start(home: Path, *arguments: str) -> subprocess.Popen[bytes]:
    command, settings = [sys.executable, "-m", "tieout", *arguments], os.environ | {"TIEOUT_HOME": str(home)}
    return subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def time_build(what: str, home: Path) -> None:
    began = time.perf_counter()
    _, status, usage = os.wait4(start(home, "build").pid, 0)
    assert status == 0, "the build failed"
    memory = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    wall, processor = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    print(f"{what}: {wall:.1f} s wall, {processor:.1f} s processor, {memory:.0f} MB at most", flush=True)


def add_a_member(home: Path, symbol: str) -> None:
    """The graph must then be made again, but no article be read again."""
    (home / "graph.toml").write_text(f'[themes."quantum computing"]\nmembers = ["{symbol}"]\n', "utf-8")


def busiest(graph: Graph, kind: str) -> list[Entity]:
    """Those with the most facts are the slowest, and the most asked about."""
    held = graph.store.generation()
    assert held
    cypher = (
        "MATCH (e:Entity)-[]->(s:State) WHERE e.kind = $kind AND e.key STARTS WITH $prefix "
        "RETURN e.id, e.kind, e.name, count(s) AS facts ORDER BY facts DESC, e.id LIMIT $most"
    )
    rows = graph.store.rows(cypher, {"kind": kind, "prefix": held.prefix, "most": _BUSIEST})
    return [Entity(*row[:3]) for row in rows]


def time_templates(graph: Graph, days: list[date]) -> None:
    subjects, dice = {kind: busiest(graph, kind) for kind in ("company", "theme", "indicator")}, random.Random(0)
    print(f"{'template':<10} {'facts':>6} {'median ms':>10} {'95th':>6} {'processor':>10} {'95th':>6}")
    for template in templates():
        rows = []
        for _ in range(_CALLS):
            day, (of, to) = dice.choice(days), dice.sample(subjects[_SUBJECTS.get(template, "company")], 2)
            if template == "path":  # two at random are seldom linked
                near = graph.about("relations", of, day, day - _WINDOW, day)
                to = dice.choice([end for each in near for end in (each.subject, each.object) if end != of] or [to])
            span = (CALENDAR, day, day, day + _AHEAD) if template == "upcoming" else (of, day, day - _WINDOW, day, to)
            wall, processor = time.perf_counter(), time.process_time()
            found = graph.about(template, *span)
            rows.append((len(found), 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - processor)))
        (_, wall, processor), (_, slow_wall, slow_processor) = np.percentile(rows, [50, 95], axis=0)
        facts = np.mean(rows, axis=0)[0]
        print(f"{template:<10} {facts:6.1f} {wall:10.1f} {slow_wall:6.1f} {processor:10.1f} {slow_processor:6.1f}")


def ask_during_a_build(desk: Desk, asked: list[dict]) -> None:
    def members() -> frozenset[str]:
        return frozenset(each.subject.id for each in desk.facts("quantum computing", "members"))

    old, added = members(), "KO"
    add_a_member(desk.home, added)
    new = old - {"PEP"} | {added}
    build, counts, has_ended = start(desk.home, "build"), Counter[str](), False
    while not has_ended:
        has_ended, question = build.poll() is not None, asked[counts["questions"] % len(asked)]
        counts["questions"] += 1
        try:
            answer = desk.ask(question["turns"][0], as_of=question["as_of"])
            counts["errors"] += "graph was not used" in answer.markdown
            counts[{old: "old", new: "new"}.get(members(), "neither")] += 1
        except TieoutError:
            counts["errors"] += 1
    assert build.returncode == 0, "the build failed"
    print(
        f"During a build: {counts['questions']} questions, {counts['errors']} errors. A look-up after each saw the old"
        f" graph {counts['old']} times, the new one {counts['new']} times, and neither {counts['neither']} times."
    )


def main(folder: Path, home: Path) -> None:
    # In other processes, since a child's peak memory is never under this one's.
    assert start(home, "import", str(folder)).wait() == 0, "the import failed"
    words = "import sys, tieout; tieout.Desk(sys.argv[1], offline=True).build(vectors=False)"
    subprocess.run([sys.executable, "-c", words, home], check=True)  # the search's part of a build
    time_build("First build", home)
    time_build("With nothing new", home)
    add_a_member(home, "PEP")
    time_build("Again from the record", home)
    with Desk(home, offline=True, model=False) as desk:
        graph, began = desk._parts.graph, time.perf_counter()
        held = graph.store.generation()
        assert held
        print(f"{held.facts:,} facts about {held.entities:,} things, opened in {time.perf_counter() - began:.2f} s")
        asked = questions("unseen")
        time_templates(graph, [date.fromisoformat(each["as_of"]) for each in asked])
        ask_during_a_build(desk, asked)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    os.environ["TIEOUT_SEARCH_EMBEDDER"] = "none"
    os.environ.pop("TIEOUT_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments.folder, Path(temporary))
