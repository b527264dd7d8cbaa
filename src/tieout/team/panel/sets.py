"""Training sets: for each way of prompting, a catalog's examples as pairs of a prompt and its plan."""

import json
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from tieout.languages import language_of
from tieout.planner.catalog import CatalogPlanner
from tieout.planner.examples import generate
from tieout.planner.parallel import parallel_examples
from tieout.planner.planner import Planner
from tieout.plans import dialects
from tieout.plans.plan import Plan
from tieout.team.evidence import Evidence
from tieout.team.model.fitting import fit
from tieout.team.panel import builtin, catalog, programs
from tieout.team.panel.variants import VARIANTS, Material
from tieout.values.runs import Lesson

Pair = tuple[Material, str]
"""What may be shown of an example, and its plan."""

_EACH_PHRASING = 6


def of_catalog(planner: CatalogPlanner) -> Iterator[Pair]:
    for reading, example in planner.lessons():
        yield catalog.material(reading, planner.catalog), programs.written(example.program)


def of_builtin(planner: Planner, lessons: list[Lesson], as_of: date) -> Iterator[Pair]:
    """The user's lessons first, then the built-in examples with the plans that the planner gives them."""

    def pair(question: str, day: date, plan: Plan) -> Pair:
        evidence = Evidence("", question, day, backdated=False, language=language_of(question), lessons=lessons)
        text = dialects.to_text(plan.model_copy(update={"as_of": None}))
        return builtin.material(evidence, planner, is_example=True), text

    yield from (pair(each.question, each.as_of, dialects.from_data(each.plan)) for each in lessons)
    questions = list(dict.fromkeys(each.text for each in generate(_EACH_PHRASING) if each.intent != "edit"))
    questions += [turns[0] for each in parallel_examples() for turns in each.turns.values() if len(turns) == 1]
    random.Random(0).shuffle(questions)
    for question in questions:
        if (proposal := planner.propose(question, as_of)).plan and not proposal.left_out:
            yield pair(question, as_of, proposal.plan)


def write(pairs: Iterable[Pair], folder: Path, variants: Sequence[str]) -> dict[str, Path]:
    """A file of JSON lines for each variant. A prompt is the very text that its adapter will be given."""
    pairs = list(pairs)
    folder.mkdir(parents=True, exist_ok=True)
    paths = {name: folder / f"{name}.jsonl" for name in variants}
    for name, path in paths.items():
        with path.open("w", encoding="utf-8", newline="\n") as file:
            for material, plan in pairs:
                row = {"prompt": fit(VARIANTS[name].sections(material), sys.maxsize)[0], "completion": plan}
                print(json.dumps(row, ensure_ascii=False), file=file)
    return paths


def read(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as file:
        return [(row["prompt"], row["completion"]) for row in map(json.loads, file)]
