"""`tieout graph`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import AsJson, AsOf, print_json
from tieout.cli.terminal import printable
from tieout.graph.statements import templates

if TYPE_CHECKING:
    from tieout.values.graph import Fact

_HEADINGS = {
    "event": "Coming",
    "result": "Results",
    "guidance": "Guidance",
    "estimate": "Analysts' estimates",
    "relation": "Relations",
    "theme": "Themes",
    "policy": "Decisions",
    "reading": "Readings",
    "move": "Large moves",
    "rating": "Ratings",
}


_SHOWN = ", ".join(name for name, each in templates().items() if each.sought and not each.takes_two)


def register(app: typer.Typer) -> None:
    app.command()(graph)


def graph(
    entity: Annotated[list[str], typer.Argument(metavar="ENTITY", help="A company, person, theme or indicator.")],
    show: Annotated[
        str | None, typer.Option(metavar="TEMPLATE", help=f"In place of a little of everything: {_SHOWN}.")
    ] = None,
    to: Annotated[str, typer.Option(metavar="ENTITY", help="Show how the two are linked.")] = "",
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only what became known from this day.")] = None,
    as_of: AsOf = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="How many facts to show of each kind.")] = 8,
    as_json: AsJson = False,
) -> None:
    """Show what the graph knows of something, with dates and sources. `tieout build` makes the graph."""
    from tieout.desk import Desk
    from tieout.values.formats import show_day

    with Desk(offline=True) as desk:
        facts = desk.facts(" ".join(entity), show, to=to, since=since, as_of=as_of)
    groups = {kind: [each for each in facts if each.kind == kind] for kind in _HEADINGS}
    if as_json:
        print_json({"facts": [_as_data(each) for own in groups.values() for each in own[:limit]]})
        return
    sources: dict[tuple[str, str], int] = {}
    for kind, own in groups.items():
        if own:
            typer.echo(_HEADINGS[kind] + (f" ({limit} of {len(own)})" if len(own) > limit else ""))
            for fact in own[:limit]:
                number = sources.setdefault((fact.best.title, fact.best.url), len(sources) + 1)
                more = f" and {len(fact.citations) - 1} more" if fact.citations[1:] else ""
                day = show_day(fact.known) if fact.is_dated and kind != "event" else ""
                typer.echo(printable(f"  {day:>11}  {fact.text} [{number}]{more}"))
            typer.echo()
    for (title, url), number in sources.items():
        typer.echo(printable(f"{number:>3} {title} {url if url.startswith('http') else ''}".rstrip()))
    if not facts:
        typer.echo("Nothing is known of that by this date.")
    elif any(each.best.sentence for each in facts):
        typer.echo("\nFacts from articles were read automatically, and can be wrong. --json gives each one's sentence.")


def _as_data(fact: "Fact") -> dict[str, object]:
    amount = fact.amount and {"value": fact.amount.value, "high": fact.amount.high, "unit": fact.amount.unit}
    return {
        "kind": fact.kind,
        "subject": fact.subject.id,
        "item": fact.item,
        "object": fact.object and fact.object.id,
        "period": fact.period,
        "amount": amount,
        "known": fact.known.isoformat() if fact.is_dated else None,
        "text": fact.text,
        "disputed": fact.is_disputed,
        "sources": [
            {
                "title": each.title,
                "url": each.url,
                "date": each.day.isoformat() if fact.is_dated else None,
                "sentence": each.sentence,
            }
            for each in fact.citations
        ],
    }
