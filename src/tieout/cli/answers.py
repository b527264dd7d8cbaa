"""Printing an answer, whichever command made it."""

from typing import TYPE_CHECKING

import typer

from tieout.cli.options import print_json
from tieout.values.runs import Json

if TYPE_CHECKING:
    from tieout.values.answers import Answer


def show_answer(
    answer: "Answer", *, as_json: bool, offline: bool, sample: bool = False, extra: Json | None = None
) -> None:
    """`extra` is added to the answer's JSON. Exits with 1 if its status is `error`."""
    if as_json:
        print_json(answer.to_json() | (extra or {}))
    else:
        from tieout.cli.render import Screen

        Screen(sample=sample, offline=offline).answer(answer)
    if answer.status == "error":
        raise typer.Exit(1)
