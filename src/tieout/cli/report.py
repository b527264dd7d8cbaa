"""`tieout report`."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.export import format_of, write_file
from tieout.cli.options import AsJson, AsOf, NoModel, Offline, Overwrite, Sample, print_json
from tieout.languages import codes
from tieout.values.errors import InputError


def register(app: typer.Typer) -> None:
    app.command()(report)


def report(
    company: Annotated[list[str], typer.Argument(metavar="COMPANY", help="A name or a symbol.", show_default=False)],
    as_of: AsOf = None,
    language: Annotated[
        str | None, typer.Option(metavar=f"[{'|'.join(codes())}]", help="By default, that of the name.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it as .md, .html or .xlsx.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
) -> None:
    """Write a research note: business, results, price, valuation, peers, risks, news and coming events."""
    from contextlib import closing

    from tieout.cli.render import Screen
    from tieout.desk import Desk
    from tieout.jobs.research import question_for

    # Before the work, which with a model costs money.
    format = format_of(None, output, "") if output else None
    if output and output.exists() and not overwrite:
        raise InputError(f"{output} exists. Name another file with -o, or add --overwrite.")
    question = question_for(" ".join(company), language)
    with Desk(offline=offline, sample=sample, model=not no_model) as desk:
        with closing(desk.events(question, as_of=as_of)) as events:
            if as_json or output:
                answer = list(events)[-1].data["answer"]
            else:
                answer = Screen(sample=sample, offline=offline, has_model=bool(desk.models())).stream(events)
        if as_json:
            print_json(answer)
        if output and format:
            if answer["status"] not in ("answered", "partial"):
                raise InputError(f"{answer['markdown']} So {output} was not written.")
            content = desk.export_answer(answer["run_id"], format.value)
            write_file(output, content, overwrite, "Name another file with -o", is_aside=as_json)
    if answer["status"] == "error":
        raise typer.Exit(1)
