"""The graph's facts as a list, each cited. What was read from an article is quoted, since the reading may be wrong."""

from collections.abc import Sequence
from itertools import groupby

from tieout.team.markdown import Sources, plain
from tieout.values.formats import show_day
from tieout.values.graph import Fact

_FED, _BOTH = "Federal Reserve", "earnings dates and FOMC decisions"


def listed_facts(facts: Sequence[Fact], sources: Sources, lead: str = "The graph holds:") -> str:
    if all(each.kind == "event" for each in facts):
        return _calendar(facts, sources)
    return "\n".join([lead, "", *dict.fromkeys(_line(each, sources) for each in facts)])


def listed_members(members: Sequence[Fact], sources: Sources) -> str:
    """An article may name a company beside a theme for many reasons, so no more than that is claimed."""
    lines = []
    for is_dated, own in groupby(members, key=lambda each: each.is_dated):
        names = [f"{plain(each.subject.name)} {_mark(each, sources)}" for each in own]
        lead = "Named beside this theme in the news:" if is_dated else "Companies in this theme:"
        lines.append(f"{lead}\n\n- {', '.join(names)}")
    return "\n\n".join(lines)


def _mark(fact: Fact, sources: Sources) -> str:
    source = fact.article
    return f"[{sources.add(source.title, source.url, source.day)}]"


def _line(fact: Fact, sources: Sources) -> str:
    source, mark = fact.article, _mark(fact, sources)
    if fact.best.sentence:
        return f"- “{plain(source.text)}” ({show_day(fact.best.day)}) {mark}"
    return f"- {plain(source.text)} {mark}"


def _calendar(events: Sequence[Fact], sources: Sources) -> str:
    lines = []
    for day, group in groupby(events, key=lambda each: each.day or each.known):
        own = list(group)
        # Nobody says when an event was announced, so its source has no day.
        numbers = sorted({sources.add(each.best.title, each.best.url, None) for each in own})
        names = plain(", ".join(each.subject.name for each in own))
        lines.append(f"- {show_day(day)}: {names} [{', '.join(map(str, numbers))}]")
    of_the_fed = {each.subject.name == _FED for each in events}
    lead = _BOTH if len(of_the_fed) > 1 else "FOMC decisions" if True in of_the_fed else "earnings dates"
    return "\n".join([f"The coming {lead} that I know of:", "", *lines])
