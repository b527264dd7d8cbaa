"""`tieout plan --catalog`, and `tieout plan --batch`."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from tieout.cli.options import print_json
from tieout.cli.terminal import printable
from tieout.values.errors import InputError
from tieout.values.runs import Json

if TYPE_CHECKING:
    from tieout.planner.catalog import Decision

_FORM = '{"id": "a", "query": "a question"}'


def decided(decision: "Decision") -> Json:
    """It holds the best plan whatever the status, since a benchmark scores every row."""
    from tieout.plans.afac.program import program_json

    plan = program_json(decision.program) if decision.program else None
    confidence = round(decision.confidence, 3)
    return {"plan": plan, "status": decision.status, "confidence": confidence, "markdown": decision.message}


def show(decision: "Decision", format: str) -> None:
    from tieout.team.panel.programs import written

    is_planned = decision.status == "planned"
    if format == "json" or (format == "afac" and not is_planned):
        print_json(decided(decision))
        return
    if format == "afac":
        typer.echo(json.dumps(decided(decision)["plan"], indent=2, ensure_ascii=False))
    else:
        text = written(decision.program) if decision.program and is_planned else decision.message
        typer.echo("\n".join(map(printable, text.split("\n"))))
    if is_planned:  # apart from the plan, so that it can be piped
        typer.echo(f"Confidence: {decision.confidence:.0%}", err=True)


def plan_batch(text: str, plan: Callable[[str], Json]) -> None:
    from tieout.cli.batch import each_row

    def planned(row: Json) -> Json:
        if "query" not in row:
            raise InputError(f'A line needs a "query", as in {_FORM}.')
        return plan(row["query"])

    each_row(text, _FORM, planned, lambda reason: {"plan": None, "status": "error", "markdown": reason})
