"""`tieout sessions`."""

from typing import Annotated

import typer

from tieout.cli.options import AsJson, Sample, print_json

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

    with Desk(offline=True, sample=sample) as desk:
        found = desk.sessions()
    if as_json:
        rows = [
            {
                "id": s.id,
                "title": s.title,
                "turns": s.turns,
                "started_at": s.started_at.isoformat(),
                "updated_at": s.updated_at.isoformat(),
            }
            for s in found
        ]
        print_json({"sessions": rows})
        return
    for each in found:
        title = "".join(c if c.isprintable() else " " for c in each.title[:70])
        typer.echo(
            f"{each.id}  {each.updated_at.astimezone():%Y-%m-%d %H:%M}  {each.turns:3} {'turn ' if each.turns == 1 else 'turns'}  {title}"
        )
    if not found:
        typer.echo("There are no sessions yet.")


def show(session_id: SessionId, as_json: AsJson = False, sample: Sample = False) -> None:
    """Print a session's questions, answers and charts."""
    from tieout.cli.render import Screen
    from tieout.desk import Desk

    with Desk(offline=True, sample=sample) as desk:
        turns = desk.session(session_id)
    if as_json:
        rows = [
            {"question": t.question, "asked_at": t.asked_at.isoformat(), "answer": t.answer.to_json()} for t in turns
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

    with Desk(offline=True, sample=sample) as desk:
        desk.delete_session(session_id)
    if as_json:
        print_json({"deleted": session_id})
    else:
        typer.echo(f"Deleted session {session_id}.")
