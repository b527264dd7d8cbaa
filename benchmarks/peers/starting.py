"""A new process, beside one that only imports pandas."""

from collections.abc import Iterator

from benchmarks.peers.bench import AS_OF, Bench
from benchmarks.peers.timing import Row, process

QUESTION = "How has Nvidia done this year?"


def measure(bench: Bench) -> Iterator[Row]:
    ask = ("-m", "tieout", "ask", "--offline", "--as-of", AS_OF, QUESTION)
    commands = (ask, ("-m", "tieout", "--help"), ("-c", "import pandas"))
    times = [[process(*each, home=bench.home)[0] for each in commands] for _ in range(22)]
    asked, helped, pandas = zip(*times[1:], strict=True)
    yield Row("A question as a new process, beside `import pandas`", asked, pandas, 2)
    yield Row("`--help`, beside the same", helped, pandas, 0.5)
