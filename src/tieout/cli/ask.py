"""`tieout ask`."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import (
    MAX_BATCH_BYTES,
    AsJson,
    AsOf,
    InSession,
    NoGraph,
    NoModel,
    Offline,
    Sample,
    Thorough,
    check_thorough,
    print_json,
    read_text,
)
from tieout.values.errors import InputError

if TYPE_CHECKING:
    from tieout.desk import Desk

SAMPLE_QUESTION = "Compare the returns of Nvidia, Apple and Amazon this year"


def register(app: typer.Typer) -> None:
    app.command("ask")(ask)


def ask(
    question: Annotated[
        list[str] | None,
        typer.Argument(metavar="QUESTION", help="In English, Korean or Chinese.", show_default=False),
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
    thorough: Thorough = False,
    catalog: Annotated[Path | None, typer.Option(metavar="DIR", help="Plan from this folder's examples too.")] = None,
) -> None:
    """Answer a question, with its working and its sources."""
    from tieout.desk import Desk

    if batch and (question or session or follow):
        raise InputError("--batch takes its questions from the file, so give no question and no session.")
    if session and follow:
        raise InputError("Give --session or --continue, not both.")
    if question is None and not batch and not sample:
        raise InputError('Ask a question, such as: tieout ask "How has Nvidia done this year?"')
    check_thorough(thorough, no_model)
    open_desk = partial(
        Desk, offline=offline, sample=sample, model=not no_model, thorough=thorough, catalog=catalog, graph=not no_graph
    )
    if batch:
        _ask_batch(batch, as_of, open_desk, chart=chart)
        return

    is_demonstration = question is None
    text = SAMPLE_QUESTION if question is None else " ".join(question)
    chart = chart or is_demonstration
    with open_desk() as desk:
        if follow:
            session = _latest_session(desk)
        # Closed before the desk is, so that a run is stored wherever Ctrl-C falls.
        with closing(desk.events(text, as_of=as_of, session=session or None, chart=chart)) as events:
            if as_json:
                for event in events:
                    if event.final:
                        print_json(answer := event.data["answer"])
            else:
                from tieout.cli.render import Screen

                screen = Screen(sample=sample, offline=offline, has_model=bool(desk.models()))
                if is_demonstration:
                    screen.question(text)
                answer = screen.stream(events)
    if answer["status"] == "error":
        raise typer.Exit(1)


def _latest_session(desk: "Desk") -> str | None:
    sessions = desk.sessions()
    return sessions[0].id if sessions else None


def _ask_batch(path: Path, as_of: str | None, open_desk: Callable[[], "Desk"], *, chart: bool) -> None:
    from tieout.cli.batch import answer_batch
    from tieout.values.inputs import checked_day

    # A bad option is the command's fault, not every row's.
    day, text = checked_day(as_of or None), read_text(path, MAX_BATCH_BYTES)
    with open_desk() as desk:
        answer_batch(desk, text, as_of=day, chart=chart)
