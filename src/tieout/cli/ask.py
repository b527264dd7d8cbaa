"""`tieout ask`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tieout.cli.options import AsJson, AsOf, InSession, NoGraph, NoModel, Offline, Sample, print_json, read_text
from tieout.values.errors import InputError, TieoutError

if TYPE_CHECKING:
    from tieout.desk import Desk

SAMPLE_QUESTION = "Compare the returns of Nvidia, Apple and Amazon this year"
MAX_BATCH_BYTES = 50_000_000


def register(app: typer.Typer) -> None:
    app.command("ask")(ask)


def ask(
    question: Annotated[
        list[str] | None, typer.Argument(metavar="QUESTION", help="In English.", show_default=False)
    ] = None,
    as_of: AsOf = None,
    session: InSession = None,
    follow: Annotated[bool, typer.Option("--continue", "-c", help="Continue the most recent session.")] = False,
    chart: Annotated[bool, typer.Option("--chart", help="Add a chart, even if the question asks for none.")] = False,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help='Answer each line: {"id", "as_of", "turns"}.')
    ] = None,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
    no_graph: NoGraph = False,
) -> None:
    """Answer a question, with its working and its sources."""
    from tieout.desk import Desk

    if batch and (question or session or follow):
        raise InputError(
            "--batch takes its questions from the file, each in a new session; give no question or session."
        )
    if question is None and not batch and not sample:
        raise InputError('Ask a question, such as: tieout ask "How has Nvidia done this year?"')
    with Desk(offline=offline, sample=sample) as desk:
        if batch:
            _batch(desk, read_text(batch, MAX_BATCH_BYTES), as_of, chart)
            return
        text = SAMPLE_QUESTION if question is None else " ".join(question)
        session = session or (next((each.id for each in desk.sessions()), None) if follow else None)
        if as_json:
            answer = desk.ask(text, as_of=as_of, session=session, chart=chart or question is None).to_json()
            print_json(answer)
        else:
            from tieout.cli.render import Screen

            screen = Screen(sample=sample)
            if question is None:
                screen.question(text)
            answer = screen.stream(desk.events(text, as_of=as_of, session=session, chart=chart or question is None))
    if answer["status"] == "error":
        raise typer.Exit(1)


def _row(desk: "Desk", row: Any, as_of: str | None, chart: bool) -> dict[str, Any]:
    turns = row.get("turns") if isinstance(row, dict) else None
    if not isinstance(turns, list) or not turns:
        raise InputError('A line needs "turns": a list of one or more questions.')
    session = None
    for turn in turns:
        answer = desk.ask(turn, as_of=row.get("as_of") or as_of, session=session, chart=chart)
        session = answer.session_id
    return answer.to_json()


def _batch(desk: "Desk", text: str, as_of: str | None, chart: bool) -> None:
    for number, line in enumerate(
        text.replace("\r", "\n").replace("\n\n", "\n").split("\n") if "\r" in text else text.split("\n"), 1
    ):
        if not line.strip():
            continue
        row = None
        try:
            row = json.loads(line)
            answer = _row(desk, row, as_of, chart)
        except Exception as error:  # whatever went wrong, the other rows still get their answers
            known = isinstance(error, TieoutError)
            message = f"Line {number}: {error if known else 'not valid JSON.' if row is None else repr(error)}"
            typer.echo(message, err=True)
            answer = {
                "status": "error",
                "markdown": message,
                "results": [],
                "instruments": [],
                "sources": [],
                "charts": [],
            }
        print_json({"id": row.get("id") if isinstance(row, dict) else None, **answer})
