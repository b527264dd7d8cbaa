"""The role that each draft gives to each thing that a question mentions, with the words around the mention."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from tieout.planner.catalog.lookups import terms
from tieout.planner.catalog.lookups.features import last_clause
from tieout.planner.catalog.lookups.formulas import Draft, Formula, Leaf, Look, Step, leaves, steps
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.quantities import measure
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.spans import fits
from tieout.planner.learning.sparse import Site

_FIELD, _PERIOD, _AMOUNT = "▣◷#"
_MOST_MENTIONS, _MOST_CLAUSES = 24, 8


class _Parsed(NamedTuple):
    """What a formula, or a whole draft, does with its leaves."""

    roles: frozenset[tuple[Leaf, str]]
    """A result as it is (=), or the sign of its term, and whether it multiplies or divides there."""
    joins: dict[tuple[Leaf, Leaf], str]
    """The step at which two leaves meet. A prime marks that the second comes first."""
    shapes: frozenset[str]
    habits: frozenset[str]
    """What examples may prefer whatever the wording."""


class _Said(NamedTuple):
    start: int
    end: int
    mark: str
    name: str
    leaves: frozenset[Leaf]
    """Those of any draft that it may stand for."""


def _shape(step: Step) -> str:
    names = [
        o.sign if isinstance(o, Step) else str(o) if isinstance(o, int) else terms.family(o) for o in step.operands
    ]
    return step.sign.join(sorted(names) if step.sign in "+*" else names)


@lru_cache(30_000)
def _parsed(formula: Formula) -> _Parsed:
    joins: dict[tuple[Leaf, Leaf], str] = {}
    for step in steps(formula):
        for left, right in combinations(step.operands, 2):
            for first in leaves(left):
                for second in leaves(right):
                    joins.setdefault((first, second), step.sign)
                    joins.setdefault((second, first), step.sign + "'" * (step.sign in "-/"))
    if isinstance(formula, Step):
        roles = {
            (leaf, "+-"[size < 0] + ("/" if power < 0 else "*" * (len(factors) > 1)))
            for factors, size in terms.terms(formula).items()
            for factor, power in factors
            for leaf in leaves(factor)
        }
    else:
        roles = {(leaf, "=") for leaf in leaves(formula)}
    families = terms.viewed(formula, terms.family)
    shapes = ["top x"]
    if isinstance(formula, Step):
        shapes = [f"top {formula.sign}", *map(_shape, steps(formula)), *families]
        size, fees, unit = terms.kind(formula)
        shapes += [f"size {size}", f"kind {size}{fees}", f"unit {unit}"]
    habits = [
        "whole " + "".join(families),
        *(f"{leaf.api}{leaf.period}{role}" for leaf, role in roles if isinstance(leaf, Look)),
        *(
            f"{first.api}{sign}{second.api}{first.period == second.period}"
            for (first, second), sign in joins.items()
            if isinstance(first, Look) and isinstance(second, Look) and first < second
        ),
    ]
    return _Parsed(frozenset(roles), joins, frozenset(shapes), frozenset(habits))


def _merged(draft: Draft) -> _Parsed:
    if len(draft) == 1:
        return _parsed(draft[0])
    roles, joins, shapes, habits = zip(*map(_parsed, draft), strict=True)
    joined = {pair: sign for each in joins for pair, sign in each.items()}
    nested = frozenset("nested" for formula in draft for step in steps(formula) if set(step.operands) & set(draft))
    return _Parsed(frozenset().union(*roles), joined, nested.union(*shapes), frozenset().union(*habits))


def _grams(text: str, tag: str) -> set[str]:
    return {tag + text[at : at + size] for size in (1, 2) for at in range(len(text) - size + 1)}


class Roles:
    def __init__(self, mentions: Mentions, drafts: Sequence[Draft]) -> None:
        self._mentions, self._drafts, spans = mentions, drafts, mentions.spans
        self._parsed = list(map(_merged, drafts))
        used = {leaf for each in self._parsed for leaf, _ in each.roles}
        self._looks = looks = [leaf for leaf in used if isinstance(leaf, Look)]

        def of(start: int, end: int, mark: str, name: str, found: Iterable[Leaf]) -> _Said:
            return _Said(start, end, mark, name, frozenset(found))

        said = [of(m.start, m.end, _FIELD, m.name, (k for k in looks if k.api == m.name)) for m in spans.fields]
        said += [of(m.start, m.end, _PERIOD, m.name, (k for k in looks if fits(m, k.period))) for m in spans.periods]
        said += [
            of(n.start, n.end, _AMOUNT, terms.family(a), [a]) for a, n in mentions.amounts.items() if a.kind in "#%"
        ]
        self._said = sorted(said, key=lambda each: each.start)[:_MOST_MENTIONS]
        self._letters = list(spans.text)
        for start, end, mark, _, _ in said:
            self._letters[start:end] = [mark] + [""] * (end - start - 1)
        self._cues = [
            (found.start(), name)
            for name, way in keywords().cues.items()
            for found in way.finditer(spans.text)
            if self._letters[found.start()] not in ("", _FIELD)
        ]
        self._last = mentions.clause(len(spans.text.rstrip("?。!")) - 1)
        self._given = {each: [[r for r in p.roles if r[0] in each.leaves] for p in self._parsed] for each in self._said}

    def sites(self) -> Iterator[Site]:
        for said in self._said:
            yield from self._of_mention(said)
        operands = [each for each in self._said if each.mark != _PERIOD]
        for pair in [*pairwise(operands), *pairwise(each for each in self._said if each.mark == _PERIOD)]:
            yield self._of_pair(*pair)
        yield from self._of_clauses()
        yield from self._of_whole()

    def _text(self, start: int, end: int | None = None) -> str:
        """With a mark for each mention."""
        return "".join(self._letters[max(start, 0) : end])

    def _cued(self, tag: str, start: int = 0, end: int | None = None) -> set[str]:
        return {tag + name for at, name in self._cues if start <= at and (end is None or at < end)}

    def _of_mention(self, said: _Said) -> Iterator[Site]:
        mentions, mark = self._mentions, said.mark
        start, end = mentions.bounds(clause := mentions.clause(said.start))
        before, after = "^" + self._text(0, said.start), self._text(said.end) + "$"
        context = {
            "",
            f"name {said.name}",
            "said " + (mentions.spans.text[said.start : said.end] if mark != _AMOUNT else ""),
            f"between {before[-1]}{after[0]}",
            f"clause {clause == self._last} {clause in mentions.asking}",
            *(f"<{before[-size:]}" for size in range(1, 5)),
            *(f">{after[:size]}" for size in range(1, 5)),
            *self._cued("before ", start, said.start),
            *self._cued("after ", said.start, end),
            *self._cued("later ", end),
            *_grams(self._text(start, said.start)[-8:], "before "),
            *_grams(self._text(said.end, end)[:8], "after "),
        }
        given = self._given[said]
        yield Site(context, [{f"{mark}{min(len(dict(own)), 2)}", *[mark + role for _, role in own]} for own in given])
        if mark == _PERIOD:
            yield Site(context, [{f"of {leaf[0]}" for leaf, _ in own} for own in given])
            yield self._of_trade(said)

    def _of_trade(self, said: _Said) -> Site:
        """A trade's day is often said without its price, which labels then choose by habit."""
        mentions, leg = self._mentions, self._mentions.leg(said.start)
        beside = [m.name for m in mentions.spans.fields if mentions.clause(m.start) == mentions.clause(said.start)]
        context = [
            "",
            said.name,
            "said " + mentions.spans.text[said.start : said.end],
            f"field {bool(beside)}",
            *beside,
            *(said.name + each.name for each in mentions.periods),
        ]
        looks = {k for k in self._looks if any(each.start == said.start for each in mentions.of_look(k))}
        roles = [
            {
                f"trade {name}"
                for k, role in parsed.roles
                if isinstance(k, Look) and k in looks
                for name in (k.api, k.api + k.period, f"{measure(k)} {role[0] == '-' or role[-1] == '/'}")
            }
            for parsed in self._parsed
        ]
        return Site({leg + each for each in context}, roles)

    def _of_pair(self, first: _Said, second: _Said) -> Site:
        between, marks = self._text(first.end, second.start), first.mark + second.mark
        _, end = self._mentions.bounds(self._mentions.clause(second.start))
        context = {
            "",
            marks,
            f"names {first.name} {second.name}",
            "joint " + between.replace(_PERIOD, "").replace("的", ""),
            "<" + self._text(first.start - 3, first.start)[-1:],
            *_grams(between if len(between) < 10 else between[-5:], "between "),
            *_grams(self._text(second.end, end)[:10], "after "),
            *self._cued("between ", first.end, second.start),
            *self._cued("later ", second.end),
        }
        tag = f"join {first.mark == _PERIOD} "
        roles = [
            {tag + parsed.joins.get((one, other), ";") for one, _ in ones for other, _ in others if one != other}
            or {"no join"}
            for parsed, ones, others in zip(self._parsed, self._given[first], self._given[second], strict=True)
        ]
        return Site(context, roles)

    def _of_clauses(self) -> Iterator[Site]:
        """Each clause may ask for a result of its own, or for a step on the way to another."""
        mentions = self._mentions
        ends: dict[Leaf, int] = {}
        for said in reversed(self._said):
            if said.mark != _PERIOD:
                ends |= dict.fromkeys(said.leaves, mentions.clause(said.start))
        last = cache(lambda formula: max((ends.get(leaf, -1) for leaf in leaves(formula)), default=-1))
        for clause in range(min(self._last + 1, _MOST_CLAUSES)):
            start, end = mentions.bounds(clause)
            text, is_last = self._text(start, end), clause == self._last
            context = {
                f"clause {is_last} {clause in mentions.asking}",
                *self._cued(f"in {is_last} ", start, end),
                *_grams(text[-6:], f"ends {is_last} "),
                *_grams(self._text(end)[:4], "next "),
            }
            roles = [
                [
                    f"ends {min(sum(last(formula) == clause for formula in draft), 3)}",
                    *parsed.shapes & {"nested"},
                    f"several {len(draft) > 1}",
                ]
                for draft, parsed in zip(self._drafts, self._parsed, strict=True)
            ]
            yield Site(context, roles)

    def _of_whole(self) -> Iterator[Site]:
        mentions, text, cues = self._mentions, self._text(0).rstrip("?。!"), self._cued("cue ")
        counts = [f"{mentions.asks} asks", f"{len(mentions.fields)} fields", f"{len(mentions.periods)} periods"]
        asked = self._cued("asks ", mentions.bounds(self._last)[0]) | _grams(text[last_clause(text) :], "asks ")
        yield Site(
            {"", *counts, *cues, *asked},
            [[f"{len(draft)} results", *each.shapes] for draft, each in zip(self._drafts, self._parsed, strict=True)],
        )
        yield Site(
            {"", *cues, *mentions.fields, *map("".join, pairwise(text))},
            [
                {f"{k.api}{role[0]}{k.api in mentions.fields}" for k, role in each.roles if isinstance(k, Look)}
                for each in self._parsed
            ],
        )
        yield Site(["", "a", "b"], [each.habits for each in self._parsed])  # thrice, so that they are learned sooner
