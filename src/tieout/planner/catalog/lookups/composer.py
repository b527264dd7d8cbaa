"""Composes look-up plans: one ranker picks the look-ups, and another the draft that computes with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np

from tieout.planner.catalog.folder import Catalog, products
from tieout.planner.catalog.learning.ranker import Choice, Ranker, softmax
from tieout.planner.catalog.learning.shelf import Array, Shelf
from tieout.planner.catalog.lookups import drafting
from tieout.planner.catalog.lookups.drafting import Odds
from tieout.planner.catalog.lookups.experience import Experience, Hunch
from tieout.planner.catalog.lookups.formulas import Draft, Look, amounts, built, drafted, leaves
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.scoring import Scorer
from tieout.planner.catalog.proposals import Proposal
from tieout.planner.catalog.reading.reader import Reader, Reading
from tieout.planner.catalog.reading.spans import Spans, fits

_FIELDS, _SHAPES, _EDITED, _KEPT, _PROPOSED = 9, 12, 3, 48, 8


@dataclass(frozen=True, slots=True)
class _Question:
    tool: str
    mentions: Mentions
    products: int
    hunch: Hunch


class LookupComposer:
    def __init__(self, shelf: Shelf, catalog: Catalog, reader: Reader, taught: Sequence[int]) -> None:
        self._catalog, self._reader, self._taught = catalog, reader, taught
        found = {tool: Experience(shelf, tool, catalog, reader) for tool in sorted(catalog.lists)}
        self._experience = {tool: each for tool, each in found.items() if not each.is_empty}
        self._looks = Ranker(shelf, "looks", self._look_choices, independent=True)
        self._drafts = Ranker(shelf, "drafts", self._draft_choices)

    def propose(self, reading: Reading) -> Iterator[Proposal]:
        if reading.intent not in self._experience or not reading.products:
            return
        question = self._question(reading.intent, reading.spans, len(reading.products), reading.own)
        drafts, rows, _ = self._candidates(question)
        if not drafts:
            return
        chances, names = softmax(self._drafts.scores(rows)), [each.name for each in reading.products]
        for place in np.argsort(-chances[:-1], kind="stable")[:_PROPOSED].tolist():
            program = built(drafts[place], reading.intent, names, reading.spans, self._catalog)
            yield Proposal(program, float(chances[place]))

    def _question(self, tool: str, spans: Spans, count: int, own: int | None) -> _Question:
        return _Question(tool, Mentions(spans), count, self._experience[tool].hunch(spans, own))

    def _look_rows(self, question: _Question) -> tuple[list[Look], Array]:
        catalog, mentions, tool = self._catalog, question.mentions, question.tool
        (fields, looks, *_), (of_fields, of_looks, *_) = self._experience[tool].levels, question.hunch.levels
        likely = [fields.names[n] for n in np.argsort(-of_fields[0, :-1])[:_FIELDS].tolist() if of_fields[2, n]]
        found, offered = [], []
        for name in dict.fromkeys([*mentions.fields[: 2 * _FIELDS], *likely]):
            if not (api := catalog.apis.get((tool, name))):
                continue
            known = catalog.periods(api)
            said = [period for each in mentions.spans.periods[:8] for period in known if fits(each, period)]
            said += [each.name for each in mentions.periods[:8] if each.name[0].isdigit()]
            guessed = [p for p in known if of_looks[0, looks.places.get(name + p, -1)] > 0.04]
            for period in dict.fromkeys([*said, *guessed, *known[:1]]) if api.takes_period else [""]:
                found.append(Look(name, period, 0))
                offered.append([period in api.choices, period in known[:1], period in known])
        if not found:
            return [], np.zeros((0, 0))
        by_field = of_fields[:, [fields.places.get(look.api, -1) for look in found]]
        by_look = of_looks[:, [looks.places.get(look.api + look.period, -1) for look in found]]
        said_rows = np.array([mentions.measures(look) for look in found], dtype=float)
        is_said = said_rows[:, 0] * np.maximum(said_rows[:, 6], 1 - said_rows[:, 3])
        columns = [
            6 * by_look[0] + 3 * is_said - 3,  # stands in for the ranker until it has examples
            *by_look[:2],
            *by_field[:2],
            *np.log1p([by_look[2], by_field[2]]),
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

    def _candidates(self, question: _Question) -> tuple[list[Draft], Array, Scorer]:
        """A row for each draft, and a last row for none of them."""
        odds, held = self._odds(question), list(amounts(question.mentions.spans))
        levels = self._experience[question.tool].levels
        scorer = Scorer(levels, question.hunch, question.mentions, odds, list(self._experience).index(question.tool))

        def fills(shapes: Iterable[Draft], count: int) -> Iterator[Draft]:
            each = (list(drafting.filled(shaped, odds, held, count)) for shaped in shapes)
            return chain.from_iterable(islice(filter(None, each), _SHAPES))

        scorer.add(chain(drafting.plain(odds), fills(question.hunch.fielded, 2), fills(question.hunch.shapes, 2)))
        for _ in range(2):
            scorer.add(chain.from_iterable([drafting.edited(draft, odds) for draft in scorer.best(_EDITED)]))
        drafts = scorer.best(_KEPT)
        return drafts, scorer.rows(drafts), scorer

    @cached_property
    def _lessons(self) -> list[tuple[_Question, Draft]]:
        lessons = []
        for example in map(self._catalog.examples.__getitem__, self._taught):
            if example.intent in self._experience:
                spans = self._reader.spans(example.place)
                question = self._question(example.intent, spans, len(products(example.program)), example.place)
                lessons.append((question, drafted(example.program, spans) or ()))
        return lessons

    def _look_choices(self) -> Iterator[Choice]:
        for question, draft in self._lessons:
            if draft:
                right = {leaf._replace(product=0) for f in draft for leaf in leaves(f) if isinstance(leaf, Look)}
                looks, rows = self._look_rows(question)
                yield rows, [look in right for look in looks]

    def _draft_choices(self) -> Iterator[Choice]:
        for question, wanted in self._lessons:
            drafts, rows, scorer = self._candidates(question)
            if drafts:
                meant = scorer.meaning(wanted)
                right = [scorer.meaning(draft) == meant for draft in drafts]
                yield rows, [*right, not any(right)]
