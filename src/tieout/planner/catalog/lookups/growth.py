"""Drafts with arithmetic that no pattern gave: one more step on a promising draft, where the question hints at it."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, permutations

from tieout.planner.catalog.lookups.formulas import Draft, Formula, Leaf, Look, Step, leaves, steps, swapped
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import Odds
from tieout.planner.catalog.lookups.quantities import measure


def grown(draft: Draft, mentions: Mentions, odds: Odds) -> Iterator[Draft]:
    *others, last = sorted(draft, key=lambda formula: isinstance(formula, Step))
    for formula in _changed(last, _unused(draft, mentions, odds), mentions):
        yield (*others, formula)
        if (mentions.asks > len(draft) or "also" in mentions.hints) and isinstance(last, Step):
            yield (*draft, formula)
    if mentions.asks > len(draft) or "also" in mentions.hints:  # a step on the way may be asked for too
        yield from ((*draft, each) for each in islice(steps(last), 4) if each not in draft)
    sums = [each for each in mentions.amounts if each.kind == "#"][:3]
    for one, other in combinations(sums, 2):  # patterns take amounts in the order said, which may not be theirs
        yield tuple([swapped(formula, {one: other, other: one}) for formula in draft])
    for old, new in _restated(last, mentions):
        yield tuple([swapped(formula, {old: new}) for formula in draft])


def _restated(formula: Formula, mentions: Mentions) -> Iterator[tuple[Leaf, Formula]]:
    """A rate or a price that the question states for one that is looked up; a sum halved, or paid regularly."""
    used = list(dict.fromkeys(leaves(formula)))
    for amount in [each for each in mentions.amounts if each not in used and measure(each) in ("fee", "price")][:2]:
        alike = ("price",) if measure(amount) == "price" else ("fee", "growth")
        yield from ((each, amount) for each in used[:4] if isinstance(each, Look) and measure(each) in alike)
    for amount in [each for each in mentions.amounts if each in used and each.kind == "#"][-1:]:
        yield from ((amount, each) for each in _regular(amount, mentions))
        if "half" in mentions.hints:
            yield amount, Step("/", (amount, 2))


def paired(mentions: Mentions, odds: Odds) -> Iterator[Draft]:
    """What is commonly made of the two likeliest look-ups: a sum, a ratio, a mean, a change in percent."""
    if len(looks := [look for look in islice(odds, 2) if odds[look] > -2]) < 2:
        return
    hints = mentions.hints
    found = list(_joined(looks[0], looks[1], hints))
    if "half" in hints:
        found.append(Step("/", (Step("+", tuple(looks)), 2)))
    if "rate" in hints:
        found += [Step("/", (Step("-", (new, old)), old)) for new, old in permutations(looks)]
    if "percent" in hints:
        found += [Step("*", (each, 100)) for each in found if isinstance(each, Step) and each.sign == "/"]
    yield from ((formula,) for formula in found)


def totals(mentions: Mentions) -> Iterator[Draft]:
    """What was put in, which needs no look-up: the sums added up, the last as often as it was paid."""
    sums = [each for each in mentions.amounts if each.kind == "#"][:3]
    if sums and "outlay" in mentions.hints:
        *first, last = sums
        for total in [*_regular(last, mentions), *([last] if first else [])]:
            for each in reversed(first):
                total = Step("+", (each, total))
            yield (total,)


def _regular(amount: Formula, mentions: Mentions) -> Iterator[Formula]:
    """A sum that is paid each month or year."""
    if "regular" in mentions.hints:
        counts: list[Formula] = [each for each in mentions.amounts if each.kind in "nm" and not each.place]
        yield from (Step("*", (amount, count)) for count in [*counts, 12])


def mirrored(draft: Draft, mentions: Mentions, products: int) -> Iterator[Draft]:
    """A draft about one product, done for each: side by side, summed, or the one less the other."""
    used = list(dict.fromkeys(leaf for formula in draft for leaf in leaves(formula)))
    sums = [each for each in mentions.amounts if each.kind == "#"]
    copies = []
    for product in range(products):
        swaps: dict[Leaf, Formula] = {k: k._replace(product=product) for k in used if isinstance(k, Look)}
        if len(sums) == products:  # each has its own
            swaps |= dict.fromkeys(sums, sums[product])
        copies.append([swapped(formula, swaps) for formula in draft])
    yield tuple(dict.fromkeys(chain.from_iterable(copies)))
    if products == 2 and len(draft) == 1:
        yield from ((formula,) for formula in _joined(copies[0][0], copies[1][0], mentions.hints))


def _unused(draft: Draft, mentions: Mentions, odds: Odds) -> list[Formula]:
    used = {leaf for formula in draft for leaf in leaves(formula)}
    looks: list[Formula] = [look for look in islice(odds, 8) if look not in used and odds[look] > -1]
    return [*looks[:1], *[each for each in mentions.amounts if each not in used and each.kind != "m"][:2]]


def _joined(first: Formula, second: Formula, hints: set[str]) -> Iterator[Formula]:
    for sign in "+-*/":
        if sign in hints:
            yield Step(sign, (first, second))
            if sign in "-/":
                yield Step(sign, (second, first))


def _changed(formula: Formula, unused: list[Formula], mentions: Mentions) -> Iterator[Formula]:
    hints = mentions.hints
    for other in unused:
        yield from _joined(formula, other, hints if isinstance(other, Look) else {"*", *hints})
    if "half" in hints:
        yield Step("/", (formula, 2))
    if not isinstance(formula, Step):
        return
    sign, operands = formula
    if sign in "-/" and all(isinstance(each, Look) for each in operands):
        yield Step(sign, operands[::-1])
    if sign == "+" and len(operands) == 2 and "-" in hints:
        yield from _joined(*operands, {"-"})
    if sign == "-" and "rate" in hints:
        yield from (Step("/", (formula, base)) for base in operands)
    if sign == "/" and "percent" in hints:
        yield Step("*", (formula, 100))
    if sign == "*" and 100 in operands:
        yield from (each for each in operands if isinstance(each, Step))
    for at, inner in enumerate(operands):
        if isinstance(inner, Step) and inner.sign == "-" and all(isinstance(k, Look) for k in inner.operands):
            yield Step(sign, (*operands[:at], Step("-", inner.operands[::-1]), *operands[at + 1 :]))
