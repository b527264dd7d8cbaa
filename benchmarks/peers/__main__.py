"""Measure tieout beside its peers, in one run, and print a table of medians with their least and most.

    pip install . && pip install -r benchmarks/peers/requirements.txt
    python -m benchmarks.peers DATA_FOLDER [PART...]

The folder holds the test data: desk, afac and more-news.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.peers import finding, scale, starting, tables, teams
from benchmarks.peers.bench import Bench
from benchmarks.peers.timing import HEADINGS

PARTS = {
    "teams": teams.beside_magentic_one,
    "own-time": teams.own_time,
    "start": starting.measure,
    "screen": tables.screen,
    "import": tables.importing,
    "names": finding.names,
    "search": finding.articles,
    "scale": scale.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="of the imports and builds of `scale`")
    parser.add_argument("--keep", type=Path, help="a folder in which the imported desk is kept for the next run")
    given = parser.parse_intermixed_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    # No store or model of the user's takes part, and as for a user, a first run leaves compiled modules behind.
    for name in list(os.environ):
        if name.startswith("TIEOUT_") or name.endswith("_API_KEY") or name == "PYTHONDONTWRITEBYTECODE":
            del os.environ[name]
    os.environ["TIEOUT_SEARCH_EMBEDDER"] = "none"
    print(HEADINGS)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.data.resolve(), given.keep or Path(scratch), given.rounds)
        for part in given.parts or PARTS:
            for row in PARTS[part](bench):
                print(row, flush=True)
    print("", *bench.notes, sep="\n")


main()
