"""From a question to a plan over a catalog's APIs: read it, gather proposals, vote, and say how sure that is."""

import hashlib
import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from tieout.market import recall
from tieout.planner import learning, stages
from tieout.planner.catalog import rebound
from tieout.planner.catalog.composer import Composer
from tieout.planner.catalog.decision import CatalogRules
from tieout.planner.catalog.folder import Catalog, Example, read_catalog
from tieout.planner.catalog.outcomes import outcome
from tieout.planner.catalog.proposals import Proposer, ballots
from tieout.planner.catalog.reading.reader import Reader, Reading
from tieout.planner.learning.shelf import Array, Shelf
from tieout.planner.stages.confidence import UNSURE, Calibration, log_odds
from tieout.planner.stages.neighbours import Embedder
from tieout.planner.stages.vote import EXAMPLES_SAY, Tally, vote
from tieout.plans.afac.program import Program
from tieout.values.errors import InputError
from tieout.values.inputs import checked_question

STAGES = {
    "corrections": "keyword corrections of the intent",
    "reranker": "the learned reranking of names",
    "examples": "re-bound examples",
    "composer": "the composer",
    "meaning": "voting on what plans compute",
}
"""What `plan` can do without, to measure what each adds."""

SURE = 0.5
_HELD_BACK = 10  # one example in so many teaches no ranker, and calibrates the confidence
_MOST_KEPT = 5
_PLENTY = 200  # with fewer examples, none can be spared


@dataclass(frozen=True, slots=True)
class Decision:
    status: Literal["planned", "clarify", "unsupported"]
    program: Program | None
    """The best plan, even where the status says not to rely on it."""
    confidence: float
    """The chance that the plan computes what a label would."""
    message: str
    """The question back, or why there is no plan."""
    reading: Reading
    tallies: list[Tally[Program]]


class CatalogPlanner:
    """Plans over the APIs of a catalog folder, and learns how from its examples.

    What it learns is kept in the folder `cache`, under a hash of the catalog's content.
    `proposers` vote beside the built-in ones. They are asked in order, until three proposers agree.
    Up to three `embedders` join the search for similar examples.
    """

    def __init__(
        self,
        catalog: str | Path | Catalog,
        cache: Path | None = None,
        *,
        proposers: Sequence[Proposer] = (),
        embedders: Sequence[Embedder] = (),
    ) -> None:
        self.catalog = catalog if isinstance(catalog, Catalog) else read_catalog(Path(catalog).expanduser())
        self._extra = list(proposers)
        path = cache / f"{_key(self.catalog, embedders)}.npz" if cache else None
        count = len(self.catalog.examples)
        if not (shelf := Shelf.load(path) if path else None):
            shelf = Shelf()
            if count >= _PLENTY:
                logging.getLogger("tieout").warning("Learning from the catalog's %s examples, once.", f"{count:,}")
        held = range(0, count if count >= _PLENTY else 0, _HELD_BACK)
        taught = [place for place in range(count) if place not in held]
        self._reader = Reader(shelf, self.catalog, taught, embedders)
        self._own: list[Proposer] = [
            Composer(shelf, self.catalog, self._reader, taught),
            rebound.Rebinder(self.catalog, self._reader),
        ]
        names = [each.name for each in [*self._own, *self._extra]]
        if len(set(names)) < len(names):
            raise InputError(f"Each proposer needs a name of its own, and these are {', '.join(names)}.")
        self._calibration = Calibration(shelf, "confidence", lambda: self._tried(held))
        if path and shelf.has_grown:
            shelf.save(path)
            _prune(path.parent)

    def plan(self, question: str, *, without: str | None = None) -> Decision:
        """`without` is one of `STAGES`."""
        if without is not None and without not in STAGES:
            raise InputError(f"The stages are {', '.join(STAGES)}, not {without!r}.")
        reading = self._reader.read(checked_question(question), without=without)
        names, tallies = self._voted(reading, self._extra, without)
        if not tallies:
            wants_name = reading.intent in self.catalog.lists and not reading.products
            message = "No product of this catalog is named. Which do you mean?" if wants_name else _NO_PLAN
            return Decision("clarify" if wants_name else "unsupported", None, 0.0, message, reading, [])
        confidence = self._calibration.chance(_signs(reading, names, tallies))
        doubt = _doubt(reading, names, confidence)
        return Decision("clarify" if doubt else "planned", tallies[0].program, confidence, doubt, reading, tallies)

    def read(self, question: str) -> Reading:
        return self._reader.read(checked_question(question))

    def lessons(self) -> Iterator[tuple[Reading, Example]]:
        """Each example, read as a new question would be: it is not among its own neighbours."""
        return ((self._reader.read(each.question, each.place), each) for each in self.catalog.examples)

    def _voted(
        self, reading: Reading, extra: Sequence[Proposer], without: str | None = None
    ) -> tuple[list[dict[str, float]], list[Tally[Program]]]:
        rules = CatalogRules(self.catalog, reading, [each.name for each in self._own], without == "meaning")
        own = [ballot for each in self._own if each.name != without for ballot in ballots(each, reading)]
        tallies = vote(rules, own, (ballots(each, reading) for each in extra))
        return rules.names, tallies

    def _tried(self, held: Sequence[int]) -> Iterator[tuple[Array, bool]]:
        for example in map(self.catalog.examples.__getitem__, held):
            reading = self._reader.read(example.question, example.place)
            names, tallies = self._voted(reading, ())
            if tallies:
                wanted, got = outcome(example.program), outcome(tallies[0].program)
                yield _signs(reading, names, tallies), bool(wanted and got and wanted.results == got.results)


_NO_PLAN = "This catalog's APIs and examples give no plan for that question."


def _signs(reading: Reading, names: list[dict[str, float]], tallies: list[Tally[Program]]) -> Array:
    """What the confidence is learned from. The first is the log odds that the votes alone would give."""
    # What the built-in proposers did not stake on any plan counts against all.
    plan = tallies[0].weight / max(sum(tally.weight for tally in tallies), 1 + EXAMPLES_SAY)
    name = math.prod(max(shares.values()) for shares in names)
    evidence = min((named.evidence for named in reading.products), default=2.0)
    return np.array([log_odds(plan * name), plan, name, min(evidence, 2.0), reading.agreement, not names])


def _doubt(reading: Reading, names: list[dict[str, float]], confidence: float) -> str:
    if any(named.evidence < 0.5 for named in reading.products):
        return "No product of this catalog is clearly named. Which do you mean?"
    for shares in names:
        first, second, *_ = [*shares.values(), 0.0]
        if second > first / 2:
            return f"Which do you mean: {', '.join(name for name in list(shares)[:5] if shares[name] > first / 4)}?"
    return "" if confidence >= SURE else UNSURE


def _prune(cache: Path) -> None:
    """Each edit of a catalog leaves a large file behind."""
    with suppress(OSError):
        for path in sorted(cache.glob("[0-9a-f]" * 32 + ".npz"), key=lambda path: -path.stat().st_mtime)[_MOST_KEPT:]:
            path.unlink()


def _key(catalog: Catalog, embedders: Sequence[Embedder]) -> str:
    """The code is part of it, so that no release reads what another has learned."""
    key = hashlib.sha256(repr([catalog.digest, *(each.name for each in embedders)]).encode())
    for folder in (Path(each).parent for each in (__file__, learning.__file__, stages.__file__, recall.__file__)):
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.toml")]):
            key.update(path.read_bytes())
    return key.hexdigest()[:32]
