"""The local extractor on the test set of FIRE (Hamad et al., 2024, CC BY 4.0), as its authors labelled it.

    python -m benchmarks.fire ../shared/data/benchmarks/fire/fire_test.json

Four of FIRE's 18 relations have a counterpart here. A name matches if either spelling holds the other.
"""

import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from tieout.jobs.build import local_extractor
from tieout.values.data import Article
from tieout.values.graph import Claim
from tieout.wiring import Wiring

SHARED = ("ActionBuy", "Subsidiaryof", "Employeeof", "Value")
Relation = tuple[str, str, str]


def joined(tokens: list[str]) -> str:
    return re.sub(r" (?=[,.;:)%]|['’]s\b)|(?<=[($]) ", "", " ".join(tokens))


def as_fire(claim: Claim) -> Iterator[Relation]:
    if claim.kind in ("result", "guidance", "estimate"):
        yield "Value", "", claim.amount  # an item has its usual name, so only the amount is compared
    elif "acquire" in claim.item:
        yield "ActionBuy", claim.subject, claim.object
    elif claim.item == "owns":
        yield "Subsidiaryof", claim.object, claim.subject
    elif claim.item.endswith(" of"):
        yield "Employeeof", claim.subject, claim.object


def same(one: Relation, other: Relation) -> bool:
    return one[0] == other[0] and all(a in b or b in a for a, b in zip(one[1:], other[1:], strict=True))


def main(path: Path) -> None:
    gold, found, right = Counter[str](), Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as home:
        parts = Wiring(home, True, False, None, None, False, None, False, None)
        extractor = local_extractor(parts)
        for row in json.loads(path.read_text("utf-8")):
            names = [joined(row["tokens"][each["start"] : each["end"]]) for each in row["entities"]]
            wanted = [(each["type"], names[each["head"]], names[each["tail"]]) for each in row["relations"]]
            gold.update(each[0] for each in wanted)
            (claims,) = extractor.extract([Article("", joined(row["tokens"]), day=date(2024, 1, 1))])
            for own in {each for claim in claims for each in as_fire(claim)}:
                found[own[0]] += 1
                if match := next((each for each in wanted if same(own, each)), None):
                    right[own[0]] += 1
                    wanted.remove(match)
        parts.close()
    print(f"{'':14}Labelled  Found  Precision  Recall")
    for label, kinds in (*((each, [each]) for each in SHARED), ("Those four", SHARED), ("All 18", list(gold))):
        wanted_count, own_count, hits = (sum(counts[kind] for kind in kinds) for counts in (gold, found, right))
        print(f"{label:14}{wanted_count:8}{own_count:7}{hits / max(own_count, 1):11.0%}{hits / wanted_count:8.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
