"""`tieout plan`, `run`, `explain` and `replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import AsJson, AsOf, InSession, NoModel, Offline, Sample, print_json, read_text
from tieout.values.errors import InputError

if TYPE_CHECKING:
    from tieout.values.answers import Answer

RunId = Annotated[str, typer.Argument(metavar="RUN_ID", help="Printed under each answer.")]


def register(app: typer.Typer) -> None:
    for command in (plan, run, explain, replay):
        app.command()(command)


def _show(answer: "Answer", *, as_json: bool, sample: bool) -> None:
    if as_json:
        print_json(answer.to_json())
    else:
        from tieout.cli.render import Screen

        Screen(sample=sample).answer(answer)
    if answer.status == "error":
        raise typer.Exit(1)


def plan(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    format: Annotated[str, typer.Option("--format", metavar="text|json", help="How to print the plan.")] = "text",
    execute: Annotated[bool, typer.Option("--run", help="Run it too.")] = False,
    as_of: AsOf = None,
    session: InSession = None,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
) -> None:
    """Print a question's plan without running it."""
    import json

    from tieout.desk import Desk
    from tieout.plans import dialects
    from tieout.values.errors import NotPlannedError

    if format not in ("text", "json"):
        raise InputError(f"--format is text or json, not {format!r}.")
    as_json = as_json or format == "json"
    with Desk(offline=offline, sample=sample) as desk:
        try:
            found = desk.plan(" ".join(question), as_of=as_of, session=session)
        except NotPlannedError as error:
            if as_json:
                print_json({"status": error.status, "markdown": str(error)})
            else:
                typer.echo(str(error))
            return
        if execute and as_json:
            print_json({**desk.run(found).to_json(), "plan": json.loads(dialects.to_json(found))})
            return
        typer.echo(dialects.to_json(found) if as_json else dialects.to_text(found) + "\n" * execute)
        if execute:
            _show(desk.run(found), as_json=False, sample=sample)


def run(
    file: Annotated[Path, typer.Argument(metavar="PLAN_FILE", help="As text or JSON; - for standard input.")],
    as_of: AsOf = None,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
) -> None:
    """Check a plan and run it."""
    from tieout.desk import Desk
    from tieout.plans.dialects import MAX_BYTES

    text = read_text(file, MAX_BYTES)
    with Desk(offline=offline, sample=sample) as desk:
        _show(desk.run(text, as_of=as_of), as_json=as_json, sample=sample)


def explain(
    run_id: RunId,
    figure: Annotated[
        str | None, typer.Argument(metavar="[FIGURE]", help="Such as f1. By default, the first result.")
    ] = None,
    every_row: Annotated[bool, typer.Option("--all", help="Print every row, not only the first and last few.")] = False,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """Open a figure to its formula, its inputs and their rows."""
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample) as desk:
        found = desk.explain(run_id, figure)
    if as_json:
        print_json(found.model_dump(mode="json"))
    else:
        from tieout.cli.render import Screen

        Screen(sample=sample).explanation(found, every_row=every_row)


def replay(run_id: RunId, as_json: AsJson = False, sample: Sample = False) -> None:
    """Compute an answer's figures again from its stored evidence. Exits with 1 if any differs."""
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample) as desk:
        found = desk.replay(run_id)
    if as_json:
        print_json({**found.model_dump(mode="json"), "agrees": found.agrees})
    else:
        agreed = (
            f"{found.checked} of {found.checked} values agree." if found.checked else "That run computed no figures."
        )
        typer.echo("\n".join(found.differences) or agreed)
    if not found.agrees:
        raise typer.Exit(1)
