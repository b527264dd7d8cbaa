"""Rebuild what the planner learns from its examples, and report how it does on phrasings that are held out.

A fifth of the phrasings is held out in turn. Those trials calibrate the confidence; the rest learns from all.
"""

import tempfile
import zlib
from collections import defaultdict
from contextlib import closing
from datetime import date
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from tieout.languages import folder
from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.composer import Composer, Linear, intent_features, items, role_features
from tieout.planner.decision import SURE, decide
from tieout.planner.examples import fingerprint, generate
from tieout.planner.gloss.reader import gloss
from tieout.planner.learned import Learned
from tieout.planner.learning.shelf import Shelf
from tieout.planner.nearest import Known, Nearest
from tieout.planner.parallel import parallel_examples
from tieout.planner.parses import Parse
from tieout.planner.planner import Planner
from tieout.planner.spans.instruments import Finder
from tieout.planner.spans.lexicon import lexicon
from tieout.planner.spans.scan import scan
from tieout.planner.spans.strangers import mark_unknown_names
from tieout.planner.stages.confidence import Calibration
from tieout.stores.record import Record
from tieout.values.errors import NoDataError

DATA = Path(__file__).parents[1] / "src/tieout/planner/data"
AS_OF = date(2026, 6, 30)
EACH = 30
KEPT = 4  # of each phrasing's fillings, as examples to compare with
TRIED = 6
FOLDS = 5
NEGLIGIBLE = 0.03


def labelled(finder):
    """Each example with its scan, whose spans carry their true roles."""
    for example in generate(EACH):
        found = scan(example.text, finder, AS_OF)
        if found.text.original.lower() != example.text.lower():
            continue  # a word was mended, so the roles' offsets no longer hold
        mark_unknown_names(found, finder.lexicon, follows=example.intent == "edit")
        for span in found.spans:
            span.role = next((role for a, b, role in example.roles if span.start < b and span.end > a), "")
        yield example, found


def glossed(finder):
    """The Korean and Chinese examples that stand alone."""
    for example in parallel_examples():
        for language in ("ko", "zh") if example.intent != "edit" else ():
            (question,) = example.turns[language]
            yield Known.of(question, items(gloss(question, language, finder, AS_OF, None, None).scan), example.intent)


def first_of_each(examples, count):
    seen = defaultdict(int)
    for example, found in examples:
        seen[example.phrasing] += 1
        if seen[example.phrasing] <= count:
            yield example, found


def fit(samples):
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(dict.fromkeys(features, 1) for features, _ in samples)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LinearSVC(C=0.1, fit_intercept=False, dual=True, random_state=0, max_iter=3000)
    weights = model.fit(matrix, [label for _, label in samples]).coef_.T
    weights[np.abs(weights) < NEGLIGIBLE] = 0
    kept = weights.any(axis=1)
    names = vectorizer.get_feature_names_out()[kept].tolist()
    return Linear(names, model.classes_.tolist(), weights[kept].astype(np.float16))


def train(examples):
    intents, roles, counts = [], [], defaultdict(lambda: defaultdict(int))
    for example, found in examples:
        line = items(found)
        intents.append((intent_features(line), example.intent))
        for position, item in enumerate(line):
            if item.span and example.intent != "other":
                roles.append((role_features(found, line, position, example.kind), item.span.role))
                counts[item.span.key][item.span.role] += 1
    # A role seen once or twice is an accident of how a phrasing was filled in.
    choices = {key: sorted({"", *(role for role, n in seen.items() if n > 2)}) for key, seen in counts.items()}
    return Composer(fit(intents), fit(roles), choices, fingerprint())


def nearest(shelf, examples, others):
    known = [Known.of(each.text, items(found), each.intent) for each, found in first_of_each(examples, KEPT)]
    return Nearest(shelf, {each.line: each for each in [*others, *known]}.values())


def trials(examples, others, finder):
    """For each held-out example whose true roles give a plan: what was right, and the signs of the vote."""

    def fold_of(example):
        return zlib.crc32(example.phrasing.encode()) % FOLDS

    for fold in range(FOLDS):
        taught = [each for each in examples if fold_of(each[0]) != fold]
        learned = Learned(train(taught), nearest(Shelf(), taught, others), Calibration(Shelf(), "none", tuple))
        planner = Planner(finder.names, finder.directory, learned=learned)
        for example, found in first_of_each((each for each in examples if fold_of(each[0]) == fold), TRIED):
            if example.intent in ("edit", "other"):
                continue
            parsed = planner.parsed(example.text, AS_OF)
            fill = partial(planner.filled, parsed, AS_OF, None, False)
            try:
                true = fill(Parse(example.intent, tuple(span.role for span in found.spans))).plan
                decided = decide(parsed, fill)
            except NoDataError:
                continue
            if true:
                votes, first = parsed.near.votes, parsed.ballots[0].program
                yield (
                    {
                        "The 20 nearest examples' intent": max(votes, key=votes.get) == example.intent,
                        "The composer's intent, with their votes": first.intent == example.intent,
                        "The composer's best plan": fill(first).plan == true,
                        "The plan that wins the vote": decided.winner is not None and decided.winner.plan == true,
                    },
                    decided.signs,
                )


def report(tried, calibration):
    print(f"Right, of {len(tried):,} examples in held-out phrasings:")
    for name in tried[0][0]:
        print(f"  {np.mean([right[name] for right, _ in tried]):.1%}  {name}")
    chances = np.array([(calibration.chance(signs), ok) for signs, ok in voted(tried)])
    print("Confidence  Plans  Right")
    for low, high in pairwise((0, SURE, 0.8, 0.9, 1)):
        right = chances[(low <= chances[:, 0]) & (chances[:, 0] < high), 1]
        print(f"{f'to {high:.0%}':10} {len(right):6,} {right.sum() / max(len(right), 1):6.0%}")


def voted(tried):
    return [(signs, right["The plan that wins the vote"]) for right, signs in tried if signs is not None]


def main():
    with tempfile.TemporaryDirectory() as home, closing(Record(f"sqlite:///{home}/empty.db")) as record:
        directory = Directory(record.market())
        finder = Finder(NameIndex.build(directory), directory, lexicon())
        examples, others = list(labelled(finder)), list(glossed(finder))
        print(f"{len(examples):,} examples of {len({example.phrasing for example, _ in examples})} phrasings")
        tried = list(trials(examples, others, finder))
    nearest(shelf := Shelf(), examples, others)
    report(tried, Calibration(shelf, "confidence", lambda: voted(tried)))
    (DATA / "examples.npz").write_bytes(shelf.packed())
    (folder("en") / "weights.npz").write_bytes(train(examples).dump())


if __name__ == "__main__":
    main()
