"""Options and input handling that several commands share."""

import codecs
import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.values.errors import InputError

MAX_BATCH_BYTES = 50_000_000

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
AsOf = Annotated[str | None, typer.Option("--as-of", metavar="DATE", help="See only what was published by this day.")]
Offline = Annotated[bool, typer.Option("--offline", help="Call no outside data service.")]
Sample = Annotated[bool, typer.Option("--sample", help="Use the packaged sample desk: offline, as of its last day.")]
InSession = Annotated[str | None, typer.Option("--session", metavar="ID", help="Continue this session, or start it.")]
NoModel = Annotated[bool, typer.Option("--no-model", help="Use no language model, even if one is set.")]
Thorough = Annotated[bool, typer.Option("--thorough", help="Put the plan to a vote of models and tuned adapters.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]
Quiet = Annotated[bool, typer.Option("--quiet", help="Print nothing unless something fails.")]
NoGraph = Annotated[bool, typer.Option("--no-graph", help="Use no knowledge graph.")]


def check_thorough(thorough: bool, no_model: bool) -> None:
    if thorough and no_model:
        raise InputError("--thorough asks models, so it cannot go with --no-model.")


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, ensure_ascii=False))


def read_text(path: Path, limit: int) -> str:
    """A file, or standard input for "-", as editors and shells save it. Its lines end in a plain newline."""
    is_piped = str(path) == "-"
    name = "Standard input" if is_piped else path
    try:
        if is_piped:
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None
    if len(content) > limit:
        raise InputError(f"{name} is larger than the limit of {limit // 10**6} MB.")
    # Windows PowerShell redirects output as UTF-16.
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-16" if is_utf16 else "utf-8-sig").read()
    except UnicodeError:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8.") from None
    if not text.strip():
        raise InputError(f"{name} is empty.")
    return text
