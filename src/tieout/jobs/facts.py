"""A look into the graph, outside any run."""

from datetime import timedelta

from tieout.graph.statements import templates
from tieout.values.errors import InputError
from tieout.values.graph import Fact, Template
from tieout.values.inputs import checked_day, checked_question
from tieout.wiring import Day, Wiring

_AHEAD = timedelta(60)


def facts(parts: Wiring, name: str, template: Template | None, to: str, since: Day, as_of: Day) -> list[Fact]:
    if template not in (None, *templates()):
        raise InputError(f"A template is one of: {', '.join(templates())}.")
    if template and templates()[template].takes_two != bool(to):
        raise InputError("A path needs two entities, and no other template takes a second.")
    graph, day, first = parts.graph, parts.day(as_of), checked_day(since)
    of, other = graph.found(checked_question(name)), graph.found(checked_question(to)) if to else None
    coming = graph.about("upcoming", of, day, day, day + _AHEAD) if template in (None, "upcoming") and not to else []
    coming.sort(key=lambda each: each.day or day)
    if template == "upcoming":
        return coming
    found = graph.about(template or ("path" if to else "around"), of, day, first, day, other)
    return [*coming, *(each for each in found if each.kind != "event")]
