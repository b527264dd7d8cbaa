"""`--batch`: a line of JSON in, a line of JSON out."""

import json
import re
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Any

import typer

from tieout.cli.options import print_json
from tieout.cli.terminal import printable
from tieout.values.answers import Usage
from tieout.values.errors import InputError, TieoutError
from tieout.values.runs import Json

if TYPE_CHECKING:
    from tieout.desk import Desk

_FORM = '{"id": "a", "turns": ["a question"]}'


def answer_batch(desk: "Desk", text: str, *, as_of: date | None, chart: bool) -> None:
    """`as_of` is for the rows that have none."""
    each_row(text, _FORM, lambda row: _answered(desk, row, as_of, chart), _failed)


def each_row(text: str, form: str, work: Callable[[Json], Json], failed: Callable[[str], Json]) -> None:
    """Print each line's id with what `work` makes of it, or `failed` of the reason. `form` is a good line."""
    # Not splitlines(): it also breaks at separators that a question may hold.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        row: Json = {}
        try:
            row = _parsed(line, form)
            found = work(row)
        except Exception as error:  # whatever went wrong, the other rows are still done
            reason = f"Line {number}: {error if isinstance(error, TieoutError) else repr(error)}"
            found = failed(reason)
            typer.echo(printable(reason), err=True)
        print_json({"id": row.get("id"), **found})


def _parsed(line: str, form: str) -> dict[str, Any]:
    try:
        # pandas writes a missing cell as NaN, which strict JSON has no word for.
        row = json.loads(line, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        raise InputError(f"This is not valid JSON; each line is one object, such as {form}.") from None
    if not isinstance(row, dict):
        raise InputError(f"Each line is one JSON object, such as {form}.")
    return row


def _answered(desk: "Desk", row: dict[str, Any], as_of: date | None, chart: bool) -> dict[str, Any]:
    turns = row.get("turns")
    if not isinstance(turns, list) or not turns:
        raise InputError('A line needs "turns": a list of one or more questions.')
    for key in row:
        # Other keys are the user's own business, but to pass over this one would answer as of today.
        if key != "as_of" and re.fullmatch(r"as.?of(.?date)?", key.strip(), re.IGNORECASE):
            raise InputError(f'The as-of date goes under "as_of", not {key!r}.')
    session = None
    for turn in turns:
        answer = desk.ask(turn, as_of=row.get("as_of") or as_of, session=session, chart=chart)
        session = answer.session_id
    return answer.to_json()


def _failed(message: str) -> dict[str, Any]:
    """It has every key of an answer, so that one reader serves for all the lines."""
    return {
        "status": "error",
        "run_id": None,
        "session_id": None,
        "as_of": None,
        "markdown": message,
        "results": [],
        "supporting": [],
        "instruments": [],
        "sources": [],
        "charts": [],
        "assumptions": [],
        "context": "",
        "usage": Usage().model_dump(mode="json"),
        "calls": [],
    }
