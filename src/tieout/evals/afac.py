"""The AFAC2024 score: 0.8 x execution accuracy + 0.2 x logic accuracy, on a stand-in back end."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from tieout.planner.catalog import STAGES, CatalogPlanner, Decision
from tieout.planner.catalog.folder import intent, labelled_rows, products
from tieout.planner.catalog.outcomes import outcome
from tieout.plans.afac.program import Program, program_json, read_program
from tieout.values.errors import InputError, PlanError
from tieout.values.runs import Json

_BANDS = (0.0, 0.3, 0.5, 0.7, 0.9)


@dataclass(frozen=True, slots=True)
class Question:
    id: object
    text: str
    label: Any


@dataclass(frozen=True, slots=True)
class Mark:
    execution: bool
    """It computes what the label does."""
    logic: bool
    """It makes the label's calls, in any order."""
    product: bool | None
    """None where the label names no product."""


def read_questions(text: str, path: Path) -> list[Question]:
    """Raises InputError."""
    found = [Question(row.get("id"), row["query"], row["label"]) for row in labelled_rows(text, path)]
    if not found:
        raise InputError(f"{path} has no questions.")
    return found


def read_answers(text: str, path: Path, questions: Sequence[Question]) -> list[Any]:
    """Each question's plan, or None, from the lines of `tieout plan --batch`. Raises InputError."""
    plans = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                plans[json.dumps(row["id"])] = row.get("plan")
        except (ValueError, RecursionError, TypeError, KeyError):
            raise InputError(f'Line {number} of {path} has to be like {{"id": "a", "plan": {{...}}}}.') from None
    ids = [json.dumps(question.id) for question in questions]
    if len(set(ids)) < len(ids):
        raise InputError('To match answers to them, the questions each need an "id" of their own.')
    if not plans.keys() & ids:
        raise InputError(f"No line of {path} has the id of a question.")
    return [plans.get(each) for each in ids]


def _read(plan: Any) -> Program | None:
    try:
        return read_program(plan)
    except PlanError:
        return None


def mark(label: Any, plan: Any) -> Mark:
    """Both are in the format's JSON."""
    wanted, got = _read(label), _read(plan)
    names = set(products(wanted)) if wanted else None
    product = (got is not None and names == set(products(got))) if names else None
    if not (right := outcome(wanted) if wanted else None):  # a label that cannot run is matched only by itself
        return Mark(plan == label, plan == label, product)
    if not (found := outcome(got) if got else None):
        return Mark(False, False, product)
    return Mark(right.results == found.results, right.calls == found.calls, product)


def _share(flags: Sequence[float]) -> float | None:
    return round(mean(flags), 4) if flags else None


def summary(questions: Sequence[Question], plans: Sequence[Any]) -> Json:
    marks = [mark(question.label, plan) for question, plan in zip(questions, plans, strict=True)]
    kinds = defaultdict(list)
    for question, each in zip(questions, marks, strict=True):
        if (label := _read(question.label)) and (tool := intent(label)):
            kinds[tool].append(each.execution)
    return {
        "n": len(marks),
        "score": _share([0.8 * each.execution + 0.2 * each.logic for each in marks]),
        "execution": _share([each.execution for each in marks]),
        "logic": _share([each.logic for each in marks]),
        "product_name": _share([each.product for each in marks if each.product is not None]),
        "intents": {tool: {"n": len(flags), "execution": _share(flags)} for tool, flags in sorted(kinds.items())},
    }


def _plan(decision: Decision) -> Json | None:
    return program_json(decision.program) if decision.program else None


def evaluate(planner: CatalogPlanner, questions: Sequence[Question], *, ablation: bool = True) -> Json:
    """The summary, with what each step of the planner got right, and the score without each stage."""
    decisions, seconds = [], []
    for question in questions:
        start = time.perf_counter()
        decisions.append(planner.plan(question.text))
        seconds.append(time.perf_counter() - start)
    plans = list(map(_plan, decisions))
    right = [mark(question.label, plan).execution for question, plan in zip(questions, plans, strict=True)]
    labelled = [(label, d.reading) for q, d in zip(questions, decisions, strict=True) if (label := _read(q.label))]
    recalled = [
        set(products(label)) <= {name for named in reading.products for name in named.candidates}
        for label, reading in labelled
        if products(label)
    ]
    planned = [ok for ok, decision in zip(right, decisions, strict=True) if decision.status == "planned"]
    found = summary(questions, plans) | {
        "intent": _share([intent(label) == reading.intent for label, reading in labelled]),
        "product_recalled": _share(recalled),
        "planned": round(len(planned) / len(questions), 4),
        "planned_execution": _share(planned),
        "calibration": _calibration([decision.confidence for decision in decisions], right),
        "median_ms": round(1000 * median(seconds), 1),
    }
    if ablation:
        found["without"] = {
            stage: summary(questions, [_plan(planner.plan(each.text, without=stage)) for each in questions])["score"]
            for stage in STAGES
        }
    return found


def _calibration(confidences: Sequence[float], right: Sequence[bool]) -> list[Json]:
    bands = defaultdict(list)
    for confidence, ok in zip(confidences, right, strict=True):
        bands[max(low for low in _BANDS if low <= confidence)].append((confidence, ok))
    return [
        {
            "from": low,
            "n": len(band),
            "confidence": _share([c for c, _ in band]),
            "execution": _share([k for _, k in band]),
        }
        for low, band in sorted(bands.items())
    ]
