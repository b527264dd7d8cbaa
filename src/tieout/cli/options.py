"""Options and input handling that several commands share."""

import codecs
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.values.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
AsOf = Annotated[str | None, typer.Option("--as-of", metavar="DATE", help="See only what was published by this day.")]
Offline = Annotated[bool, typer.Option("--offline", help="Call no outside data service.")]
Sample = Annotated[bool, typer.Option("--sample", help="Use the packaged sample desk: offline, as of its last day.")]
InSession = Annotated[str | None, typer.Option("--session", metavar="ID", help="Continue this session, or start it.")]
NoModel = Annotated[bool, typer.Option("--no-model", help="Use no language model. None is used in any case.")]
NoGraph = Annotated[bool, typer.Option("--no-graph", help="Use no knowledge graph. None is used in any case.")]


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, ensure_ascii=False))


def read_text(path: Path, limit: int) -> str:
    """A file, or standard input for "-", as editors and shells save it."""
    try:
        if str(path) == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 10**6} MB.")
    try:
        return content.decode(
            "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
        )
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
