"""`tieout plan`, `run`, `explain` and `replay`."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli import catalogs
from tieout.cli.answers import show_answer
from tieout.cli.options import (
    MAX_BATCH_BYTES,
    AsJson,
    AsOf,
    InSession,
    NoModel,
    Offline,
    Sample,
    Thorough,
    check_thorough,
    print_json,
    read_text,
)
from tieout.cli.terminal import printable
from tieout.values.errors import InputError, NotPlannedError
from tieout.values.runs import Json

if TYPE_CHECKING:
    from tieout.desk import Desk

RunId = Annotated[str, typer.Argument(metavar="RUN_ID", help="Printed under each answer.")]


def register(app: typer.Typer) -> None:
    for command in (plan, run, explain, replay):
        app.command()(command)


def plan(
    question: Annotated[list[str] | None, typer.Argument(metavar="QUESTION", show_default=False)] = None,
    format: Annotated[str, typer.Option("--format", metavar="text|json|afac", help="How to print the plan.")] = "text",
    execute: Annotated[bool, typer.Option("--run", help="Run it too.")] = False,
    catalog: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Plan over this folder's APIs, as its examples do.")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help='Plan each line, {"id", "query"}; - for standard input.')
    ] = None,
    thorough: Thorough = False,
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
    from tieout.values.inputs import checked_day, checked_question

    if format not in ("text", "json", "afac"):
        raise InputError(f"--format is text, json or afac, not {format!r}.")
    if bool(question) == bool(batch):
        raise InputError("Give either a question or --batch FILE.")
    check_thorough(thorough, no_model)
    if batch and (execute or session):
        raise InputError("--batch only plans, each line by itself, so it goes with no --run or --session.")
    if catalog and session:
        raise InputError("A catalog's planner takes no follow-ups, so --catalog goes with no --session.")
    as_json = as_json or format == "json"
    text = read_text(batch, MAX_BATCH_BYTES) if batch else checked_question(" ".join(question or ()))
    checked_day(as_of)
    show = partial(show_answer, as_json=as_json, sample=sample, offline=offline)
    with Desk(offline=offline, sample=sample, model=thorough, thorough=thorough) as desk:
        planner = desk.catalog(catalog) if catalog else None
        if batch:
            catalogs.plan_batch(
                text,
                lambda query: catalogs.decided(planner.plan(query)) if planner else _row(desk, query, as_of, format),
            )
            return
        if planner:
            found = catalogs.decided(decision := planner.plan(text))
            is_run = execute and decision.status == "planned"
            if not (is_run and as_json):
                catalogs.show(decision, "json" if as_json and format != "afac" else format)
            if is_run:
                show(desk.run(found["plan"], as_of=as_of), extra={key: found[key] for key in ("plan", "confidence")})
            return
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
            if draft.confidence is not None:
                typer.echo(f"Confidence: {draft.confidence:.0%}", err=True)
            return
        # Asked, not run: a plan alone knows nothing of the question's assumptions, premise or session.
        answer = desk.ask(text, as_of=draft.plan.as_of, session=session)
    if not as_json:
        typer.echo(printed + "\n")
    show(answer, extra={"plan": json.loads(printed)} if as_json else None)


def _row(desk: "Desk", question: str, as_of: str | None, format: str) -> Json:
    from tieout.plans import dialects

    try:
        draft = desk.draft(question, as_of=as_of)
    except NotPlannedError as error:
        return {"plan": None, "status": error.status, "markdown": str(error)}
    printed = desk.to_afac(draft.plan) if format == "afac" else json.loads(dialects.to_json(draft.plan))
    return {"plan": printed, "status": "planned", "confidence": draft.confidence, "markdown": " ".join(draft.notes)}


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
        show_answer(desk.run(text, as_of=as_of), as_json=as_json, sample=sample, offline=offline)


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
