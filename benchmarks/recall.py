"""Name recall against difflib with a longest-common-subsequence reranking, in one run.

    python benchmarks/recall.py CATALOG_DIR [QUESTIONS.jsonl]

With no file of questions, every fifth example is held out of the catalog and asked.
"""

import difflib
import json
import sys
import time
from pathlib import Path
from statistics import median

from rapidfuzz.distance import LCSseq

from tieout.market.recall.index import KEPT, Recall
from tieout.planner.catalog import read_catalog
from tieout.planner.catalog.folder import labelled_rows, products
from tieout.planner.catalog.reading.products import Products
from tieout.planner.catalog.reading.reader import neighbours, plain
from tieout.planner.learning.shelf import Shelf
from tieout.plans.afac.program import read_program
from tieout.values.errors import PlanError

DIFFLIB_EVERY = 12  # it takes too long to be asked them all


def labelled(path):
    for row in labelled_rows(path.read_text(encoding="utf-8"), path):
        try:
            yield row["query"], read_program(row["label"])
        except PlanError:
            continue


def ways_and_questions(folder, questions=None):
    """Each way to find names, and each question with its right ones."""
    catalog = read_catalog(Path(folder))
    if questions:
        pairs = list(labelled(Path(questions)))
    else:
        catalog, held = catalog.split(5)
        pairs = [(each.question, each.program) for each in held]
    names, examples = sorted(catalog.listed), catalog.examples
    asked = [(question, set(products(plan))) for question, plan in pairs if products(plan)]

    nearest = neighbours(Shelf(), examples, ())

    def voted(question, own=None):
        return nearest.near(question, plain(question), own).votes

    learned = Products(Shelf(), catalog, range(len(examples)), lambda n: voted(examples[n].question, n))
    votes = {question: voted(question) for question, _ in asked}  # the intent's, and not timed
    index = Recall((name, [name]) for name in names)

    def with_difflib(question):
        near = difflib.get_close_matches(question, names, n=50, cutoff=0.0001)
        return sorted(near, key=lambda name: -LCSseq.similarity(name, question))[:KEPT]

    ways = {
        "difflib": with_difflib,
        "index alone": lambda question: [match.key for match in index.find(question)],
        "index, learned": lambda question: [match.key for match in learned.candidates(question, votes[question])],
    }
    return ways, asked


def main(folder, questions=None):
    ways, asked = ways_and_questions(folder, questions)
    trials = {way: [] for way in ways}
    for number, (question, right) in enumerate(asked):  # in turn, so that all meet the same load
        for way, find in ways.items():
            if way != "difflib" or number % DIFFLIB_EVERY == 0:
                start = time.perf_counter()
                found = find(question)
                trials[way].append(
                    (time.perf_counter() - start, bool(right & set(found[:1])), bool(right & set(found)))
                )
    slow = median(trial[0] for trial in trials["difflib"])
    for way, rows in trials.items():
        seconds, first, among = zip(*rows, strict=True)
        figures = {"n": len(rows), "first": sum(first) / len(rows), f"among_{KEPT}": sum(among) / len(rows)}
        figures |= {"median_ms": 1000 * median(seconds), "times_faster": slow / median(seconds)}
        print(json.dumps({"way": way} | {key: round(value, 3) for key, value in figures.items()}))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
