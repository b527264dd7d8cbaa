"""`tieout sessions`."""

from typing import Annotated

import typer

from tieout.cli.options import AsJson, Sample, print_json
from tieout.cli.terminal import printable
from tieout.values.runs import Json, Session

_LONGEST_TITLE = 70

SessionId = Annotated[str, typer.Argument(metavar="ID")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="List, show and delete past conversations.", rich_markup_mode=None)
    group.callback(invoke_without_command=True)(_default)
    group.command("list")(list_sessions)
    group.command()(show)
    group.command()(delete)
    app.add_typer(group, name="sessions")


def _default(context: typer.Context, as_json: AsJson = False, sample: Sample = False) -> None:
    if context.invoked_subcommand is None:
        list_sessions(as_json, sample)
    else:  # options may stand before the subcommand too
        context.default_map = {context.invoked_subcommand: {"as_json": as_json, "sample": sample}}


def list_sessions(as_json: AsJson = False, sample: Sample = False) -> None:
    """List the sessions, the most recent first."""
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample, model=False) as desk:
        found = desk.sessions()
    if as_json:
        print_json({"sessions": [_as_json(session) for session in found]})
    else:
        typer.echo("\n".join(map(_as_line, found)) or "There are no sessions yet.")


def _as_json(session: Session) -> Json:
    return {
        "id": session.id,
        "title": session.title,
        "turns": session.turns,
        "started_at": session.started_at.isoformat(),
        "updated_at": session.updated_at.isoformat(),
    }


def _as_line(session: Session) -> str:
    turns = "turn " if session.turns == 1 else "turns"
    title = printable(session.title)
    if len(title) > _LONGEST_TITLE:
        title = title[: _LONGEST_TITLE - 1] + "…"
    return f"{session.id}  {session.updated_at.astimezone():%Y-%m-%d %H:%M}  {session.turns:3} {turns}  {title}"


def show(session_id: SessionId, as_json: AsJson = False, sample: Sample = False) -> None:
    """Print a session's questions, answers and charts."""
    from tieout.cli.render import Screen
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample, model=False) as desk:
        turns = desk.session(session_id)
    if as_json:
        rows = [
            {"question": turn.question, "asked_at": turn.asked_at.isoformat(), "answer": turn.answer.to_json()}
            for turn in turns
        ]
        print_json({"id": session_id, "turns": rows})
        return
    screen = Screen(sample=sample)
    for turn in turns:
        screen.question(turn.question)
        screen.answer(turn.answer)
        typer.echo()


def delete(session_id: SessionId, as_json: AsJson = False, sample: Sample = False) -> None:
    """Delete a session, with its messages, runs and charts."""
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample, model=False) as desk:
        desk.delete_session(session_id)
    if as_json:
        print_json({"deleted": session_id})
    else:
        typer.echo(f"Deleted session {session_id}.")
