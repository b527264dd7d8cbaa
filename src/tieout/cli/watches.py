"""`tieout watch` and `tieout brief`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from tieout.cli.options import AsJson, AsOf, NoGraph, NoModel, Offline, Quiet, Sample, print_json
from tieout.cli.terminal import printable
from tieout.values.errors import AlreadyRunningError, InputError, TieoutError

if TYPE_CHECKING:
    from tieout.desk import Desk
    from tieout.values.watches import Briefed, Watch


def register(app: typer.Typer) -> None:
    app.command()(watch)
    app.command()(brief)


def watch(
    text: Annotated[str, typer.Argument(metavar="[QUESTION or CONDITION]", show_default=False)] = "",
    when: Annotated[str, typer.Option(metavar="CONDITION", help="Ask the question only when this is met.")] = "",
    every: Annotated[
        str | None, typer.Option(metavar="PERIOD", help="day, week, month, quarter, or a day such as friday.")
    ] = None,
    notify: Annotated[str | None, typer.Option(metavar="URL", help="Send briefings to this Apprise address.")] = None,
    remove: Annotated[str | None, typer.Option(metavar="ID", help="Remove this watch, or this address.")] = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
) -> None:
    """Save a question or a condition for `tieout brief`, or list what is saved."""
    from tieout.desk import Desk

    if every and not (text or when):
        raise InputError("--every needs a question.")
    with Desk(offline=offline, sample=sample, model=not no_model) as desk:
        own = desk.watches
        if remove is not None:
            (own.stop_notifying if remove in own.addresses() else own.remove)(remove)
        if notify is not None:
            own.notify(notify)
        added = own.add(text, when=when, every=every, as_of=as_of) if text or when else None
        watches, addresses = own.all(), own.addresses()
    if as_json:
        print_json({"watches": [each.model_dump(mode="json") for each in watches], "addresses": addresses})
    elif added:
        lines = [_listed(added), *(f"  {line}" for line in added.reading.splitlines())]
        typer.echo("\n".join(map(printable, [*lines, "`tieout brief` checks it."])))
    else:
        lines = [*map(_listed, watches)] or ["There are no watches."]
        typer.echo(
            "\n".join(map(printable, [*lines, *(f"{id}  Notices go to {name}" for id, name in addresses.items())]))
        )


def _listed(watch: "Watch") -> str:
    details = [f"every {watch.every}" if watch.every else "a condition"]
    details += [f"last reported {watch.reported_on}"] * bool(watch.reported_on)
    details += ["its last check was not whole"] * bool(watch.problem)
    return f"{watch.id}  {watch.title}  ({'; '.join(details)})"


def brief(
    file: Annotated[Path | None, typer.Option(metavar="PATH", help="Add it to this Markdown file.")] = None,
    no_ingest: Annotated[bool, typer.Option("--no-ingest", help="Fetch only what the watches need.")] = False,
    quiet: Quiet = False,
    as_of: AsOf = None,
    as_json: AsJson = False,
    offline: Offline = False,
    sample: Sample = False,
    no_model: NoModel = False,
    no_graph: NoGraph = False,
) -> None:
    """Ingest, check every user's watches, and report what has changed, once.

    Exits with 1 if a source or a notice failed.
    """
    from tieout.desk import Desk
    from tieout.exports.briefing import as_markdown
    from tieout.values.users import OWNER

    with ExitStack() as stack:
        desk = stack.enter_context(Desk(offline=offline, sample=sample, model=not no_model, graph=not no_graph))
        # Opened first: a change is reported only once, so it must have somewhere to go.
        out = stack.enter_context(_opened(file)) if file else None
        failures = [] if no_ingest or offline or sample or as_of else _ingest(desk, quiet)
        briefed = desk.watches.brief(as_of=as_of)
        if out and briefed.briefing:
            out.write("\n" * bool(out.tell()) + as_markdown(briefed.briefing))
        if as_json:
            print_json(briefed.model_dump(mode="json"))
        elif not quiet:
            _show(briefed, has_watches=bool(desk.watches.all()))
        failures += briefed.failures
        for user in (each for each in desk.watches.watchers() if each != OWNER):
            failures += [f"For {user}: {each}" for each in _brief_another(desk, user, as_of)]
    for failure in failures:
        typer.echo(printable(failure), err=True)
    if failures:
        raise typer.Exit(1)


def _brief_another(desk: "Desk", user: str, as_of: str | None) -> list[str]:
    """What failed. It does not stop the users after them."""
    try:
        with desk.for_user(user) as theirs:
            return theirs.watches.brief(as_of=as_of).failures
    except TieoutError as error:
        return [str(error)]


def _opened(path: Path) -> TextIO:
    try:
        return path.expanduser().open("a", encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _ingest(desk: "Desk", quiet: bool) -> list[str]:
    """What failed. The watches are checked all the same, and say if their data is stale."""
    try:
        report = desk.ingest(progress=None if quiet else lambda text: typer.echo(printable(text), err=True))
    except AlreadyRunningError:
        return []
    return report.lines() if report.failures else []


def _show(briefed: "Briefed", *, has_watches: bool) -> None:
    from tieout.cli.render import Screen
    from tieout.exports.briefing import as_markdown

    if briefed.briefing:
        Screen().markdown(as_markdown(briefed.briefing))
    else:
        typer.echo("Nothing has changed." if has_watches else "There are no watches. `tieout watch` saves one.")
