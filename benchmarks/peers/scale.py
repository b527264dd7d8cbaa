"""Import, screen, search and graph at ten times the desk, beside the desk itself. Each job has a process of its own."""

import json
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.peers import tenfold
from benchmarks.peers.bench import AS_OF, Bench, desk_at
from benchmarks.peers.tables import SCREEN
from benchmarks.peers.timing import Row, in_turn, process
from benchmarks.questions.research import questions
from tieout import Desk

_MOST_TIMES, _MOST_MEGABYTES = 12, 2000
_COMPANIES = ("Nvidia", "Apple", "Microsoft", "Tesla", "Amazon", "Meta", "삼성전자", "Oracle")

_QUERIES: dict[str, Callable[[Desk], list[Callable[[], object]]]] = {
    "A screen": lambda desk: [partial(desk.ask, SCREEN, as_of=AS_OF)] * 3,
    "A search": lambda desk: [
        partial(desk.search, each["turns"][0], as_of=each["as_of"]) for each in questions("unseen")
    ],
    "A company's facts from the graph": lambda desk: [partial(desk.facts, name, as_of=AS_OF) for name in _COMPANIES],
}


def measure(bench: Bench) -> Iterator[Row]:
    if not (large := bench.scratch / "tenfold").exists():
        tenfold.write(bench.data / "desk", large)
    homes = {large: bench.scratch / "large", bench.data / "desk": bench.scratch / "small"}
    times = defaultdict[str, dict[Path, list[float]]](lambda: defaultdict(list))
    peaks = defaultdict[str, list[float]](list)

    def run(job: str, home: Path, *arguments: str | Path) -> float:
        took, peak = process(*arguments, home=home)
        peaks[job] += [peak] * (home == homes[large])
        return took

    for _ in range(bench.rounds):
        for files, home in homes.items():
            shutil.rmtree(home, ignore_errors=True)
            for job, arguments in (
                ("An import, with the articles' index,", ("-m", "tieout", "import", files)),
                ("Building the graph", ("-m", "tieout", "build", "--offline")),
            ):
                times[job][home].append(run(job, home, *arguments))
    for job in _QUERIES:
        for home in homes.values():
            run(job, home, "-m", __name__, job, timed := bench.scratch / "times.json")
            times[job][home] = json.loads(timed.read_text())
    for job, by_home in times.items():
        yield Row(f"{job} at ten times the desk, beside the desk", *by_home.values(), _MOST_TIMES)
    worst = max(peaks, key=lambda job: median(peaks[job]))
    yield Row(f"The most memory that one of those takes: {worst.lower()}", peaks[worst], [], _MOST_MEGABYTES, "MB")
    bench.notes.append(f"Peak MB: {', '.join(f'{job} {median(each):,.0f}' for job, each in peaks.items())}.")


if __name__ == "__main__":
    with desk_at(None) as opened:
        medians = [median(each) for each in in_turn(3, *_QUERIES[sys.argv[1]](opened))]
    Path(sys.argv[2]).write_text(json.dumps(medians))
