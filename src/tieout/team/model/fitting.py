"""A prompt's text, cut to the room that a model has."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.team.model.tokens import estimate

_HEADING_TOKENS = 25


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    items: Sequence[str]
    """The most useful first."""
    noun: str = ""
    """What the items are, in the plural. A section with none is never cut."""
    is_evidence: bool = False
    """The user is told if it is cut."""
    reversed: bool = False
    """It is printed last item first, as a conversation is."""
    is_spare: bool = False
    """It gives way before any other."""


def fit(sections: Sequence[Section], room: int) -> tuple[str, list[str]]:
    """The text, and what it leaves out of the evidence. It overruns the room only if what is never cut does."""
    sections = [section for section in sections if section.items]
    sizes = [[estimate(item) + 1 for item in section.items] for section in sections]
    totals = [sum(each) for each in sizes]
    excess = sum(totals) + _HEADING_TOKENS * len(sections) - room
    # The largest section gives way first, so that no kind of evidence crowds out another.
    while excess > 0 and (open := [i for i, section in enumerate(sections) if section.noun and sizes[i]]):
        largest = max(open, key=lambda index: (sections[index].is_spare, totals[index]))
        freed = sizes[largest].pop()
        totals[largest] -= freed
        excess -= freed

    parts, left_out = [], []
    for section, kept in zip(sections, map(len, sizes), strict=True):
        items = list(section.items[:kept])
        if section.reversed:
            items.reverse()
        if dropped := len(section.items) - kept:
            items.append(f"({dropped:,} {section.noun} are left out, for lack of room.)")
            if section.is_evidence:
                left_out.append(f"{dropped:,} of the {len(section.items):,} {section.noun}")
        parts.append("\n".join([f"## {section.title}", *items]))
    return "\n\n".join(parts), left_out
