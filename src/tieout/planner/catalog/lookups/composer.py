"""Composes look-up plans: one ranker picks the look-ups, and others the draft that computes with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, product

import numpy as np

from tieout.planner.catalog.folder import Catalog, products
from tieout.planner.catalog.lookups.edits import edited, plain
from tieout.planner.catalog.lookups.experience import Experience, Hunch
from tieout.planner.catalog.lookups.formulas import Draft, Look, built, drafted, leaves
from tieout.planner.catalog.lookups.growth import grown, mirrored, paired, totals
from tieout.planner.catalog.lookups.literal import readings
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import OPENNESS, Filler, Odds, Pattern
from tieout.planner.catalog.lookups.roles import Roles
from tieout.planner.catalog.lookups.scoring import Scorer
from tieout.planner.catalog.proposals import Proposal
from tieout.planner.catalog.reading.reader import Reader, Reading
from tieout.planner.catalog.reading.spans import Spans, fits
from tieout.planner.learning.ranker import Choice, Ranker, softmax, spread
from tieout.planner.learning.shelf import Array, Shelf
from tieout.planner.learning.sparse import Crossed, SparseRanker, crossed

_FIELDS, _EDITED, _KEPT, _PROPOSED = 9, 3, 28, 8
_RANKERS = 3
_LESSONS = 4000  # more teach the rankers little, and take long


@dataclass(frozen=True, slots=True)
class _Question:
    tool: str
    mentions: Mentions
    products: int
    hunch: Hunch
    own: int | None


@dataclass(frozen=True, slots=True)
class _Options:
    """A question's best drafts, as the dense rankers and the sparse one see them."""

    rows: Array
    roles: Crossed


class LookupComposer:
    def __init__(self, shelf: Shelf, catalog: Catalog, reader: Reader, taught: Sequence[int]) -> None:
        self._catalog, self._reader, self._taught = catalog, reader, taught
        found = {tool: Experience(shelf, tool, catalog, reader) for tool in sorted(catalog.lists)}
        self._experience = {tool: each for tool, each in found.items() if not each.is_empty}
        self._looks = Ranker(shelf, "looks", self._look_choices, independent=True)
        lessons = cache(self._draft_lessons)
        self._roles = SparseRanker(shelf, "roles", lambda: {own: (each.roles, ok) for own, each, ok in lessons()})
        choices = cache(lambda: list(self._draft_choices(lessons())))

        def ranker(number: int) -> Ranker:  # each meets the lessons in another order
            return Ranker(shelf, f"drafts {number}", lambda: [*choices()[number:], *choices()[:number]], trust=0.3)

        self._drafts = list(map(ranker, range(_RANKERS)))

    def propose(self, reading: Reading) -> Iterator[Proposal]:
        if reading.intent not in self._experience or not reading.products:
            return
        question = self._question(reading.intent, reading.spans, len(reading.products), reading.own)
        scorer = self._candidates(question)
        if not (drafts := scorer.best(_KEPT)):
            return
        rows = self._rows(_options(question, scorer, drafts), reading.own)
        chances = softmax(np.mean([each.scores(rows) for each in self._drafts], axis=0))
        names = [each.name for each in reading.products]
        for place in np.argsort(-chances[:-1], kind="stable")[:_PROPOSED].tolist():
            program = built(drafts[place], reading.intent, names, reading.spans, self._catalog)
            yield Proposal(program, float(chances[place]))

    def _question(self, tool: str, spans: Spans, count: int, own: int | None) -> _Question:
        mentions = Mentions(spans)
        return _Question(tool, mentions, count, self._experience[tool].hunch(mentions, own), own)

    def _rows(self, options: _Options, own: int | None) -> Array:
        """With the roles' scores as two more measures. As in the others, the last row stands for no draft."""
        scores = self._roles.scores(options.roles, own)
        scores = np.append(scores, scores[0]) - scores.max()
        return np.column_stack([options.rows, scores, softmax(scores)])

    def _look_rows(self, question: _Question) -> tuple[list[Look], Array]:
        catalog, mentions, tool, table = self._catalog, question.mentions, question.tool, question.hunch.table
        facts, fields = self._experience[tool].facts, self._experience[tool].fields
        likely = [fields[n] for n in np.argsort(-table[0, facts.columns(fields)])[:_FIELDS].tolist()]
        found, offered = [], []
        for name in dict.fromkeys([*mentions.fields[: 2 * _FIELDS], *likely]):
            api = catalog.apis[tool, name]
            known = catalog.periods(api)
            said = [period for each in mentions.spans.periods[:8] for period in known if fits(each, period)]
            said += [each.name for each in mentions.periods[:8] if each.name[0].isdigit()]
            guessed = [period for period in known if table[0, facts.places.get(f"{name} {period}", -1)] > 0.03]
            for period in dict.fromkeys([*said, *guessed, *known[:1]]) if api.takes_period else [""]:
                found.append(Look(name, period, 0))
                offered.append([period in api.choices, period in known[:1], period in known])
        if not found:
            return [], np.zeros((0, 0))
        by_field = table[:, facts.columns(look.api for look in found)]
        by_look = table[:, facts.columns(f"{look.api} {look.period}" for look in found)]
        by_period = table[:, facts.columns(f"period {look.period}" for look in found)]
        said_rows = np.array([mentions.measures(look) for look in found], dtype=float)
        columns = [
            6 * by_look[0] + 4 * said_rows[:, 0] - 3,  # stands in for the ranker until it has examples
            *by_look[:3],
            *by_field[:3],
            *by_period[:2],
            *np.log1p([by_look[3], by_field[3]]),
            by_look[0] / by_field[0].clip(0.05),
            np.full(len(found), len(mentions.spans.amounts)),
            np.full(len(found), list(self._experience).index(tool)),
        ]
        return found, np.column_stack([*columns, offered, said_rows])

    def _odds(self, question: _Question) -> Odds:
        looks, rows = self._look_rows(question)
        scores = self._looks.scores(rows).tolist() if looks else []
        ranked = sorted(zip(looks, scores, strict=True), key=lambda each: -each[1])
        return {look._replace(product=n): score for look, score in ranked for n in range(question.products)}

    def _candidates(self, question: _Question) -> Scorer:
        mentions, hunch, odds = question.mentions, question.hunch, self._odds(question)
        filler, spelt_out = Filler(mentions, odds, list(mentions.amounts)), readings(mentions, odds)
        scorer = Scorer(self._experience[question.tool], hunch, mentions, odds, spelt_out)

        def fills(patterns: Iterable[Pattern], count: int, each: int) -> Iterator[Draft]:
            return chain.from_iterable(islice(filter(None, (filler.filled(p, each) for p in patterns)), count))

        scorer.add([*spelt_out, *plain(odds), *paired(mentions, odds), *totals(mentions)])
        for patterns, openness in zip(hunch.patterns, OPENNESS, strict=True):
            scorer.add(fills(patterns, openness.patterns, openness.fills))
        parts = product(*(islice(fills(patterns, 3, 1), 3) for patterns in hunch.parts))
        scorer.add(tuple(dict.fromkeys(chain.from_iterable(each))) for each in parts)
        for _ in range(2):
            scorer.add(chain.from_iterable([edited(draft, odds) for draft in scorer.best(_EDITED)]))
            scorer.add(chain.from_iterable([grown(draft, mentions, odds) for draft in scorer.best(_EDITED)]))
        if question.products > 1:  # few examples have several, so their patterns seldom fit
            scorer.add(chain.from_iterable([mirrored(each, mentions, question.products) for each in scorer.best(8)]))
        return scorer

    def _lessons(self, places: Iterable[int], most: int) -> Iterator[tuple[_Question, Draft]]:
        taught = map(self._catalog.examples.__getitem__, places)
        for example in spread([each for each in taught if each.intent in self._experience], most):
            spans = self._reader.spans(example.place)
            question = self._question(example.intent, spans, len(products(example.program)), example.place)
            yield question, drafted(example.program, question.mentions.amounts) or ()

    def _look_choices(self) -> Iterator[Choice]:
        for question, draft in self._lessons(self._taught, _LESSONS):
            right = {leaf._replace(product=0) for f in draft for leaf in leaves(f) if isinstance(leaf, Look)}
            looks, rows = self._look_rows(question)
            if draft:
                yield rows, [look in right for look in looks]

    def _draft_lessons(self) -> list[tuple[int, _Options, list[bool]]]:
        """Of every example: the roles' ranker leaves each out for itself, so it may learn from those held back too."""
        found = []
        for question, wanted in self._lessons(range(len(self._catalog.examples)), _LESSONS):
            scorer = self._candidates(question)
            if question.own is not None and (drafts := scorer.best(_KEPT)):
                meant = scorer.meaning(wanted)
                right = [scorer.meaning(draft) == meant for draft in drafts]
                found.append((question.own, _options(question, scorer, drafts), right))
        return found

    def _draft_choices(self, lessons: list[tuple[int, _Options, list[bool]]]) -> Iterator[Choice]:
        taught = set(self._taught)
        return ((self._rows(each, own), [*right, not any(right)]) for own, each, right in lessons if own in taught)


def _options(question: _Question, scorer: Scorer, drafts: list[Draft]) -> _Options:
    roles = crossed(Roles(question.mentions, drafts).sites(), len(drafts))
    return _Options(scorer.rows(drafts).astype(np.float32), roles)
