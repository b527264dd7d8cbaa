"""`tieout ingest` and `tieout follow`."""

from typing import Annotated

import typer

from tieout.cli.options import AsJson, NoModel, Offline, Quiet, print_json
from tieout.cli.terminal import printable
from tieout.values.budget import DAILY_CREDITS
from tieout.values.errors import AlreadyRunningError, InputError

_TRY_LATER = 75  # EX_TEMPFAIL


def register(app: typer.Typer) -> None:
    app.command()(ingest)
    app.command()(follow)


def ingest(
    what: Annotated[
        str, typer.Argument(metavar="[news|series|prices|calendars|filings|snapshots|all]", show_default=False)
    ] = "all",
    max_credits: Annotated[
        int, typer.Option(metavar="N", envvar="TIEOUT_MAX_CREDITS", help="Tavily searches in a day, over all its runs.")
    ] = DAILY_CREDITS,
    quiet: Quiet = False,
    as_json: AsJson = False,
    no_model: NoModel = False,
) -> None:
    """Fetch news, series, the watchlist's prices, filings and estimates, and the calendars, then build.

    Exits with 1 if a source failed, and with 75 if another ingest is running.
    """
    from tieout.desk import Desk

    def show(text: str) -> None:
        typer.echo(printable(text), err=True)

    try:
        with Desk(model=not no_model) as desk:
            report = desk.ingest(what, max_credits=max_credits, progress=None if quiet else show)
    except AlreadyRunningError as error:
        show(str(error))
        raise typer.Exit(_TRY_LATER) from None
    if as_json:
        print_json(report.to_json())
    elif report.failures or not quiet:
        typer.echo("\n".join(map(printable, report.lines())))
    if report.failures:
        raise typer.Exit(1)


def follow(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="Symbols or names.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Stop following them. Their prices stay.")] = False,
    as_json: AsJson = False,
    offline: Offline = False,
) -> None:
    """Add to the watchlist, whose prices and news `ingest` fetches, and print it."""
    from tieout.desk import Desk
    from tieout.market.directory import title

    if remove and not names:
        raise InputError("Name what to stop following.")
    with Desk(offline=offline, model=False) as desk:
        followed = (desk.unfollow if remove else desk.follow)(*names or ())
    if as_json:
        print_json({"watchlist": [each.symbol for each in followed]})
    else:
        typer.echo("\n".join(printable(title(each)) for each in followed) or "The watchlist is empty.")
