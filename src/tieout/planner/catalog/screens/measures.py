"""The options for each part of a condition, with a row of measures for each. The first measure is a rough guess."""

import math

import numpy as np

from tieout.planner.catalog.folder import Api, Catalog
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.spans import Mention, Spans, fits, looks_back, stem
from tieout.planner.catalog.screens.experience import Estimates, Gap
from tieout.planner.catalog.screens.values import Clause, Value
from tieout.planner.learning.shelf import Array

_FAR = 20
_FIELDS = 8


def value_row(spans: Spans, value: Value, found: list[Value], estimates: Estimates) -> list[float]:
    others = [each for each in found if each != value]
    is_inside = any(each.start <= value.start < each.end for each in spans.fields)
    is_text, is_days = isinstance(value.said, str), value.kind == "日"
    near = [each for each in others if _is_one_clause(spans, each, value)]
    return [
        3 * (estimates.of("used") - estimates.of("spare")) + 2 - 4 * (is_inside or is_days),
        estimates.of("used"),
        estimates.of("spare"),
        is_inside,
        is_text,
        is_days,
        not value.kind,
        value.kind == "word",
        len(others),
        sum(each.kind != "日" and not isinstance(each.said, str) for each in others),
        any(each.start < value.start for each in near),
        any(each.start > value.start for each in near),
        any(each.kind == value.kind for each in near),
        spans.text.rfind("(", 0, value.start) > spans.text.rfind(")", 0, value.start),
        any(each.said == value.said and each.start < value.start for each in others),
    ]


def _is_one_clause(spans: Spans, first: Value, second: Value) -> bool:
    return not keywords().connectors.search(spans.text, min(first.end, second.end), max(first.start, second.start))


def _nearness(clause: Clause, mention: Mention) -> float:
    gap = max(clause.value.start - mention.end, mention.start - clause.value.end, 0)
    return 1 - min(gap, _FAR) / (_FAR + 1)


def field_rows(clause: Clause, apis: list[Api], estimates: Estimates) -> tuple[list[Api], Array]:
    mentions, value, text = clause.spans.fields, clause.value, "".join(clause.sides())
    inside = [each for each in mentions if clause.has(each)]
    earlier = [each.name for each in mentions if each.start < clause.start]
    likely = sorted(apis, key=lambda api: -estimates.of(api.name))[:_FIELDS]
    taker = keywords().takers.get(value.kind)
    offered = [api for api in apis if value.said in api.choices or (taker and taker.search(api.name))]
    options = [a for a in apis if a in likely or a in offered or any(m.name == a.name for m in mentions)]
    has_period = any(clause.has(each) and each.name != keywords().now for each in clause.spans.periods)
    rows = []
    for api in options:
        name, own = stem(api.name).removeprefix("近期"), [each for each in inside if each.name == api.name]
        nearness = max((_nearness(clause, each) for each in own), default=0.0)
        count, is_offered = estimates.count(api.name), api in offered
        rows.append(
            [
                3 * estimates.of(api.name) + 4 * nearness + 4 * is_offered,
                estimates.of(api.name),
                estimates.of(api.name + value.kind),
                math.log1p(count),
                (estimates.count(api.name + value.kind) + 0.5) / (count + 1),
                bool(own) or is_offered,
                nearness,
                bool(own) and nearness == max(_nearness(clause, each) for each in inside),
                len(inside) - len(own),
                earlier[-1:] == [api.name],
                not inside and earlier[-1:] == [api.name],
                name in text,
                sum(name[at : at + 2] in text for at in range(len(name) - 1)) / max(len(name) - 1, 1),
                sum(letter in text for letter in name) / max(len(name), 1),
                any(each.name != api.name and each.name.startswith(api.name) for each in inside),
                api.takes_period,
                api.takes_period == has_period,
            ]
        )
    return options, np.array(rows, dtype=float)


def period_rows(clause: Clause, api: Api, catalog: Catalog, estimates: Estimates) -> tuple[list[str], Array]:
    said = [each for each in clause.spans.periods if not clause.value.start <= each.start < clause.value.end]
    dated = [each for each in said if each.name != keywords().now]
    inside = [each for each in dated if clause.has(each)]
    shared = [each for each in dated if looks_back(each, clause.spans.text)]
    earlier, later = [m for m in shared if m.start < clause.start], [m for m in shared if m.start >= clause.end]
    options = list(dict.fromkeys([*catalog.periods(api), *(each.name for each in dated if each.name[0].isdigit())]))
    rows = []
    for period in options:
        own = [each for each in inside if fits(each, period)]
        is_carried = bool(earlier) and fits(earlier[-1], period)
        is_exact = any(each.name == period for each in own)
        rows.append(
            [
                2 * estimates.of(f"period {period}") + 3 * bool(own) + 2 * is_exact + 2 * is_carried,
                estimates.of(f"period {period}"),
                estimates.of(f"{api.name}{period} period"),
                math.log1p(estimates.count(f"{api.name}{period} period")),
                period in api.choices,
                bool(own),
                is_exact,
                max((_nearness(clause, each) for each in own), default=0.0),
                bool(own) and own[0] is inside[0],
                is_carried,
                is_carried and not inside,
                bool(later) and fits(later[0], period) and not inside,
                any(fits(each, period) and clause.has(each) for each in said),
                len(inside),
            ]
        )
    return options, np.array(rows, dtype=float)


def operator_rows(
    clause: Clause, api: Api, catalog: Catalog, estimates: Estimates
) -> tuple[list[tuple[str, bool]], Array]:
    """An option is an operator, and whether the operand is below zero: "fell by more than 2%" is under -0.02."""
    said = clause.value.said
    signs = [False] if isinstance(said, str) or not said else [True] if said < 0 else [False, True]
    options = [(operator, is_negative) for operator in catalog.operators for is_negative in signs]
    cue, falls = clause.operator(), clause.falls()
    cued = cue or catalog.operators[0]
    rows = []
    for operator, is_negative in options:
        sign = "-" if is_negative else "+"
        is_turned = is_negative and len(signs) > 1
        # A fall of more than some amount is a change of less than its negative.
        is_cued = operator == cued if not (is_turned and cue) else operator not in (cued, catalog.operators[0])
        seen = estimates.count(api.name + sign)
        rows.append(
            [
                2 * estimates.of(operator + sign) + 4 * is_cued + 3 * (is_turned == falls),
                estimates.of(operator),
                estimates.of(sign),
                estimates.of(operator + sign),
                (seen + 0.5) / (estimates.count(api.name + "+") + estimates.count(api.name + "-") + 1),
                not seen,
                is_cued,
                operator == cued,
                is_turned,
                is_turned and falls,
                is_negative and not is_turned,
                operator == catalog.operators[0],
                operator == catalog.operators[0] and bool(cue),
                operator == catalog.operators[0] and is_cued,
            ]
        )
    return options, np.array(rows, dtype=float)


def logic_rows(gap: Gap, estimates: Estimates) -> tuple[list[str], Array]:
    first, second = gap
    text = first.spans.text
    says_or = bool(keywords().either.search(text, first.value.end, second.value.start))
    elsewhere = bool(keywords().either.search(text))
    rows = [
        [2 * estimates.of(sign) + 4 * (is_or == says_or), estimates.of(sign), is_or, is_or * says_or, is_or * elsewhere]
        for sign, is_or in (("&", False), ("|", True))
    ]
    return ["&", "|"], np.array(rows, dtype=float)
