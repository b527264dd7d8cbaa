"""The graph's facts as a list, each dated and cited."""

from collections.abc import Sequence

from tieout.team.markdown import Sources, plain
from tieout.values.formats import show_day
from tieout.values.graph import Fact


def listed_facts(facts: Sequence[Fact], sources: Sources) -> str:
    if all(each.kind == "event" for each in facts):
        lead = "Scheduled, among the dates that I hold:"
    elif any(each.best.sentence for each in facts):
        lead = "Extracted from articles, so check the source before you rely on one:"
    else:
        lead = "On record:"
    return "\n".join([lead, "", *(fact_line(each, sources) for each in facts)])


def fact_line(fact: Fact, sources: Sources) -> str:
    source = fact.article
    # Nobody says when an event was announced.
    day = None if fact.kind == "event" else source.day
    when = f", {show_day(day)}" if day and fact.best.sentence else ""
    return f"- {plain(f'{fact.subject.name} {fact.statement}')}{when} [{sources.add(source.title, source.url, day)}]"
