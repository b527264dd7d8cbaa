"""Rebuild the planner's weights from its examples.

python scripts/train_planner.py            train on every phrasing, and write the weights
python scripts/train_planner.py --measure  hold out a fifth of the phrasings in turn, and report accuracy on them
"""

import argparse
import tempfile
import zlib
from collections import defaultdict
from datetime import date
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.composer import Composer, Linear, intent_features, items, role_features
from tieout.planner.examples import fingerprint, generate
from tieout.planner.spans.instruments import Finder
from tieout.planner.spans.lexicon import lexicon
from tieout.planner.spans.scan import scan
from tieout.planner.spans.strangers import mark_unknown_names
from tieout.stores.record import Record

WEIGHTS = Path(__file__).parents[1] / "src/tieout/planner/data/en/weights.npz"
AS_OF = date(2026, 6, 30)
EACH = 30
FOLDS = 5
NEGLIGIBLE = 0.03


def labelled():
    """Each example with its scan, whose spans carry their true roles."""
    with tempfile.TemporaryDirectory() as folder:
        record = Record(f"sqlite:///{folder}/empty.db")
        directory = Directory(record.market())
        finder = Finder(NameIndex.build(directory), directory, lexicon())
        for example in generate(EACH):
            found = scan(example.text, finder, AS_OF)
            if found.text.original.lower() != example.text.lower():
                continue  # a word was mended, so the roles' offsets no longer hold
            mark_unknown_names(found, finder.lexicon, follows=example.intent == "edit")
            for span in found.spans:
                span.role = next((role for a, b, role in example.roles if span.start < b and span.end > a), "")
            yield example, found
        record.close()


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


def measure(examples):
    def fold_of(example):
        return zlib.crc32(example.phrasing.encode()) % FOLDS

    intents, wholes = [], []
    for fold in range(FOLDS):
        composer = train([each for each in examples if fold_of(each[0]) != fold])
        for example, found in (each for each in examples if fold_of(each[0]) == fold):
            true = [span.role for span in found.spans]
            allowed = [name for name in composer.intents.classes if name != "edit" or example.intent == "edit"]
            intents.append(composer.likely_intents(found, allowed)[0] == example.intent)
            composer.assign_roles(found, example.kind)
            wholes.append(true == [span.role for span in found.spans])
            for span, role in zip(found.spans, true, strict=True):
                span.role = role
    print(f"On unseen phrasings: intent {np.mean(intents):.1%}; every role of a question {np.mean(wholes):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--measure", action="store_true")
    examples = list(labelled())
    print(f"{len(examples):,} examples of {len({example.phrasing for example, _ in examples})} phrasings")
    if parser.parse_args().measure:
        measure(examples)
    else:
        WEIGHTS.write_bytes(train(examples).dump())
        print(f"Wrote {WEIGHTS.name}, {WEIGHTS.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
