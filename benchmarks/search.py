"""Time a search on some articles and on ten times as many, and a build of a desk's vectors that is killed once.

python -m benchmarks.search speed NEWS_FOLDER...
python -m benchmarks.search build DESK_FOLDER
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np

from benchmarks.questions.research import questions
from tieout import Desk
from tieout.llm.embedding import DEFAULT
from tieout.news import indexing
from tieout.stores.passages import LocalIndex
from tieout.stores.record import Record
from tieout.values.data import Load, Origin

TIMES = 10
_WIDTH = 384
_ROUNDS = 3
_KILLED_AFTER = 2000
"""Passages."""


def multiply(small: Path, large: Path) -> int:
    """Each copy has its own addresses and titles, and is a day older than the last."""
    source, target = Record(small / "record.db"), Record(large / "record.db")
    articles = list(source.market().articles_after(0)[1])
    for copy in range(1, TIMES):
        copies = [
            replace(each, url=f"{each.url}/{copy}", title=f"{each.title} {copy}", publisher=f"{each.publisher} {copy}")
            for each in articles
        ]
        dated = [replace(each, day=each.day and each.day - timedelta(copy)) for each in copies]
        target.write(Load(Origin(f"copy {copy}"), articles=dated))
    source.close()
    target.close()
    return len(articles)


def with_vectors(desk: Desk) -> int:
    """Random ones, which take as long to search as real ones and no time to make. Questions get real ones."""
    passages = desk.build(vectors=False).passages
    index, random = LocalIndex(desk.home / "search" / str(indexing.FORMAT)), np.random.default_rng(0)
    for start in range(0, passages, 5000):
        some = index.passages(range(start, min(start + 5000, passages)))
        index.add_vectors(DEFAULT, some, random.standard_normal((len(some), _WIDTH), np.float32))
    return passages


def timed(desk: Desk, question: dict) -> tuple[float, float]:
    """Wall and processor milliseconds, from the question's text to ten hits."""
    wall, processor = time.perf_counter(), time.process_time()
    found = desk.search(question["turns"][0], as_of=question["as_of"])
    assert found.ranking == "fused" and "keyword" not in found.note, found.note
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - processor)


def speed(folders: Sequence[Path], scratch: Path) -> None:
    with Desk(scratch / "small", offline=True) as small, Desk(scratch / "large", offline=True) as large:
        for desk in (small, large):
            desk.import_files(*folders)
        count = multiply(small.home, large.home)
        passages = [with_vectors(desk) for desk in (small, large)]
        compare(small, large, count, passages)


def compare(small: Desk, large: Desk, count: int, passages: Sequence[int]) -> None:
    asked = questions("unseen") + questions("practice")
    # Turn and turn about, so that a busy moment slows both. The first round loads the embedder.
    rounds = [[[timed(desk, each) for desk in (small, large)] for each in asked] for _ in range(1 + _ROUNDS)]
    times = np.median(rounds[1:], axis=0)
    for at, articles in enumerate((count, count * TIMES)):
        wall, processor = times[:, at].T
        print(
            f"{articles:,} articles, {passages[at]:,} passages: median {statistics.median(wall):.0f} ms wall,"
            f" {statistics.median(processor):.0f} ms processor ({np.percentile(processor, 95):.0f} at the 95th centile)"
        )
    wall, processor = np.median(times[:, 1], axis=0) / np.median(times[:, 0], axis=0)
    print(f"Ratio of the medians, over {len(asked)} questions: {wall:.1f} wall, {processor:.1f} processor")


def build(folder: Path, scratch: Path) -> None:
    with Desk(scratch, offline=True) as desk:
        desk.import_files(folder)
    command = [sys.executable, "-m", "tieout", "build"]
    start, processor, memory = time.perf_counter(), 0.0, 0.0
    for is_killed in (True, False):
        child = subprocess.Popen(command, env=os.environ | {"TIEOUT_HOME": str(scratch)}, stderr=subprocess.DEVNULL)
        while is_killed and _vectors(scratch) < _KILLED_AFTER and child.poll() is None:
            time.sleep(0.5)
        if is_killed:
            child.kill()
        usage = os.wait4(child.pid, 0)[2]
        processor += usage.ru_utime + usage.ru_stime
        memory = max(memory, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))
        print(f"{'Killed' if is_killed else 'Ended'} with {_vectors(scratch):,} vectors", flush=True)
    print(f"Both runs: {time.perf_counter() - start:.0f} s wall, {processor:.0f} s processor, {memory:.0f} MB at most")


def _vectors(home: Path) -> int:
    return sum(path.stat().st_size for path in home.glob("search/*/vectors/*.vectors")) // _WIDTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "build"])
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        if arguments.what == "speed":
            speed(arguments.folders, Path(temporary))
        else:
            build(arguments.folders[0], Path(temporary))
