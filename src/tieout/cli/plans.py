"""`tieout plan`, `run`, `explain` and `replay`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import AsJson, AsOf, InSession, NoModel, Offline, Sample, print_json, read_text
from tieout.cli.terminal import printable
from tieout.values.errors import InputError, NotPlannedError
from tieout.values.runs import Json

if TYPE_CHECKING:
    from tieout.values.answers import Answer

RunId = Annotated[str, typer.Argument(metavar="RUN_ID", help="Printed under each answer.")]


def register(app: typer.Typer) -> None:
    for command in (plan, run, explain, replay):
        app.command()(command)


def _show(answer: "Answer", *, as_json: bool, sample: bool, offline: bool, extra: Json | None = None) -> None:
    """`extra` is added to the answer's JSON."""
    if as_json:
        print_json(answer.to_json() | (extra or {}))
    else:
        from tieout.cli.render import Screen

        Screen(sample=sample, offline=offline).answer(answer)
    if answer.status == "error":
        raise typer.Exit(1)


def plan(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    format: Annotated[str, typer.Option("--format", metavar="text|json|afac", help="How to print the plan.")] = "text",
    execute: Annotated[bool, typer.Option("--run", help="Run it too.")] = False,
    as_of: AsOf = None,
    session: InSession = None,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
) -> None:
    """Print a question's plan without running it."""
    from tieout.desk import Desk
    from tieout.plans import dialects

    if format not in ("text", "json", "afac"):
        raise InputError(f"--format is text, json or afac, not {format!r}.")
    as_json = as_json or format == "json"
    text = " ".join(question)
    with Desk(offline=offline, sample=sample, model=False) as desk:
        try:
            draft = desk.draft(text, as_of=as_of, session=session)
        except NotPlannedError as error:
            if as_json:
                print_json({"status": error.status, "markdown": str(error)})
            else:
                typer.echo(printable(str(error)))
            return
        printed = dialects.to_json(draft.plan) if as_json else dialects.to_text(draft.plan)
        if format == "afac":
            printed = json.dumps(desk.to_afac(draft.plan), indent=2, ensure_ascii=False)
        if not execute:
            typer.echo(printed)
            for note in draft.notes:  # apart from the plan, so that it can be piped to `tieout run -`
                typer.echo(f"Note: {printable(note)}", err=True)
            return
        # Asked, not run: a plan alone knows nothing of the question's assumptions, premise or session.
        answer = desk.ask(text, as_of=draft.plan.as_of, session=session)
    if as_json:
        _show(answer, as_json=True, sample=sample, offline=offline, extra={"plan": json.loads(printed)})
    else:
        typer.echo(printed + "\n")
        _show(answer, as_json=False, sample=sample, offline=offline)


def run(
    file: Annotated[Path, typer.Argument(metavar="PLAN_FILE", help="As text, JSON or AFAC; - for standard input.")],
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
    with Desk(offline=offline, sample=sample, model=False) as desk:
        _show(desk.run(text, as_of=as_of), as_json=as_json, sample=sample, offline=offline)


def explain(
    run_id: RunId,
    figure: Annotated[
        str | None, typer.Argument(metavar="FIGURE", help="Such as f1. By default, the first result.")
    ] = None,
    every_row: Annotated[bool, typer.Option("--all", help="Print every row, not only the first and last few.")] = False,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """Open a figure to its formula, its inputs and their rows."""
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample, model=False) as desk:
        found = desk.explain(run_id, figure)
    if as_json:
        print_json(found.model_dump(mode="json"))
    else:
        from tieout.cli.render import Screen

        Screen(sample=sample).explanation(found, every_row=every_row)


def replay(run_id: RunId, as_json: AsJson = False, sample: Sample = False) -> None:
    """Compute an answer's figures again from its stored evidence. Exits with 1 if any differs."""
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample, model=False) as desk:
        found = desk.replay(run_id)
    if as_json:
        print_json({**found.model_dump(mode="json"), "agrees": found.agrees})
    elif found.differences:
        typer.echo("\n".join(map(printable, found.differences)))
    elif found.checked:
        typer.echo(f"{found.checked} of {found.checked} values agree.")
    else:
        typer.echo("That run computed no figures.")
    if not found.agrees:
        raise typer.Exit(1)
