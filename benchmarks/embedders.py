"""What sentence embedders add to a catalog's search for similar examples, with each example left out in turn.

python -m benchmarks.embedders DIR MODEL...
"""

import sys
import time
from pathlib import Path

from tieout.llm.local.embedders import SentenceEmbedder
from tieout.planner.catalog import read_catalog
from tieout.planner.catalog.reading.reader import neighbours, plain
from tieout.planner.learning.shelf import Shelf

EVERY = 3


def apis(example):
    return sorted(call.api for call in example.program.calls)


def main(folder: Path, names: list[str]) -> None:
    examples, shelf = read_catalog(folder).examples[::EVERY], Shelf()
    embedders = [SentenceEmbedder(name) for name in names]
    print(f"{len(examples):,} examples\n\nRight intent  Same APIs among six  Seconds  Embedders")
    for chosen in [[], *([each] for each in embedders), *[embedders] * (len(embedders) > 1)]:
        started = time.process_time()
        search = neighbours(shelf, examples, chosen)
        seconds, right, alike = time.process_time() - started, 0, 0
        for place, example in enumerate(examples):
            near = search.near(example.question, plain(example.question), place)
            intent = search.corrected(near.voted, plain(example.question))
            right += intent == example.intent
            alike += any(apis(examples[each]) == apis(example) for each in search.examples(near, intent))
        listed = ", ".join(each.name for each in chosen) or "none"
        print(f"{right / len(examples):12.1%} {alike / len(examples):20.1%} {seconds:8.1f}  {listed}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
