"""Turns one block of a draft into what the user may see."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache

from tieout.languages import Language, wording
from tieout.team.guard.cues import hedge
from tieout.team.guard.grounds import Grounds
from tieout.team.guard.links import Links, disarmed
from tieout.team.guard.orders import gives_order
from tieout.team.guard.reading import Quoted, figures_in, read
from tieout.team.guard.references import PLACEHOLDER, REFERENCE, in_place_of, printed
from tieout.team.guard.sentences import sentences
from tieout.team.guard.slots import SLOT, Slot, Slots
from tieout.team.guard.support import computed_as, is_coarse, quotes, stands_alone_for
from tieout.team.guard.visible import Edit, Visible, clean
from tieout.team.marks import unmarked

MOST_PASSES = 6


def marker(language: Language) -> str:
    """What stands for a figure that is held back."""
    return str(wording(language, "guard")["marker"])


_COMPARING = ("over", "under")
_MARKUP = re.compile(f"[*_`~]|{SLOT}")
_LEAD = re.compile(r"\s*(?:(?:[-+•>]|#{1,6}|\d{1,3}[.)]) )*")
_EMPTY_LINE = re.compile(r"^[ \t]*(?:(?:[-+*•>]|#{1,6}|\d{1,3}[.)]) +)*\0[\0 ]*(?:\n|\Z)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Vetted:
    text: str
    withheld: tuple[str, ...] = ()
    """Figures and references as the draft had them. They are for the record, and not for the reader."""
    removed: tuple[str, ...] = ()
    """Citations, links, HTML and orders to trade."""
    used: tuple[str, ...] = ()
    """The keys of the computed figures that are shown, by reference or correctly typed."""
    cited: tuple[str, ...] = ()
    """The keys of the articles that are cited or linked."""
    marked: str = field(default="", compare=False)
    """The text, with each computed figure marked by its key."""


def vet(block: str, grounds: Grounds) -> Vetted:
    return _Vetting(grounds).run(block)


@lru_cache(maxsize=512)
def _figures_of(text: str) -> tuple[Quoted, ...]:
    """A streamed answer is vetted block by block, against the same articles."""
    return tuple(figures_in(text))


class _Vetting:
    """All that is removed goes first, so that figures are checked as they will stand."""

    def __init__(self, grounds: Grounds) -> None:
        self._grounds = grounds
        self._slots = Slots()
        self._marker = self._slots.add(Slot(marker(grounds.language)))
        self._withheld: list[str] = []
        self._removed: list[str] = []
        self._used: list[str] = []

    def run(self, block: str) -> Vetted:
        text = self._without_links(clean(block))
        text, told_apart = self._with_figures(disarmed(self._without_orders(text)))
        shown, marked = self._slots.filled(text), self._slots.filled(told_apart, marks=True)
        cited = [key for slot in self._slots.within(text) for key in slot.articles]
        return Vetted(
            shown,
            tuple(self._withheld),
            tuple(self._removed),
            tuple(dict.fromkeys(self._used)),
            tuple(dict.fromkeys(cited)),
            marked if unmarked(marked) == shown else shown,
        )

    def _without_links(self, text: str) -> str:
        links = Links(self._grounds.articles, self._slots, self._removed)
        for _ in range(MOST_PASSES):
            before, text = text, REFERENCE.sub(self._reference, links.sift(text))
            if text == before:
                return PLACEHOLDER.sub(lambda found: self._withhold(found[0]), text)
        # Markup nested this deep is no answer.
        self._removed.append(self._slots.filled(text))
        return "\n" * min(2, len(text) - len(text.rstrip("\n")))

    def _reference(self, found: re.Match[str]) -> str:
        key = f"f{int(found['braced'] or found['bracketed'])}"
        if key not in self._grounds.figures:
            return self._withhold(found[0])
        return self._slots.add(Slot(f"{{{key}}}", figure=key))

    def _withhold(self, text: str) -> str:
        self._withheld.append(self._slots.filled(text))
        return self._marker

    def _without_orders(self, text: str) -> str:
        visible = Visible(text)
        edits = []
        for sentence in sentences(visible.text, self._slots):
            # A table's cells and a paragraph's lines may each hold an order of their own.
            for part in re.compile(r"[^|]+").finditer(visible.text, sentence.start, sentence.end):
                if gives_order(part[0].replace("\n", " "), cited=bool(sentence.cited)):
                    lead = _LEAD.match(part[0])
                    start, end = part.start() + (lead.end() if lead else 0), part.start() + len(part[0].rstrip())
                    self._removed.append(self._slots.filled(visible.text[start:end]))
                    edits.append(Edit(start, end, "\0", start))
        if not edits:
            return text
        text = re.sub(r"(\*{1,3}|_{1,2})\0\1", "\0", visible.edited(edits))
        return re.sub(r"(?<=\S) \0(?=\s|$)|\0 ?", "", _EMPTY_LINE.sub("", text))

    def _with_figures(self, text: str) -> tuple[str, str]:
        """The text; and the same with a slot, too, for each computed figure that stands as it was typed."""
        visible = Visible(text)
        edits, standing = self._printed(visible), []
        # A unit that belongs to a reference must not be read again, as that of a number beside it.
        characters = list(visible.text)
        for edit in edits:
            characters[edit.start : edit.end] = self._marker * (edit.end - edit.start)
        scopes = list(sentences(visible.text, self._slots))
        starts = [scope.start for scope in scopes]
        for figure, at in read("".join(characters), self._grounds.names):
            new, key = self._replacement(figure, scopes[bisect_right(starts, at) - 1].sources)
            start, end = visible.span(figure.start, figure.end)
            if new is not None:
                edits.append(Edit(figure.start, figure.end, new, at))
            elif key and not _MARKUP.search(typed := text[start - text.endswith("\\", 0, start) : end]):
                standing.append(Edit(figure.start, figure.end, self._slots.add(Slot(typed, shows=key)), at))
        return visible.edited(edits), visible.edited([*edits, *standing])

    def _printed(self, visible: Visible) -> list[Edit]:
        edits: list[Edit] = []
        for found in re.finditer(SLOT, visible.text):
            if key := self._slots[found[0]].figure:
                floor = edits[-1].end if edits else 0
                edit, shown = printed(
                    visible.text, found.start(), self._grounds.figures[key], floor, self._grounds.language
                )
                if key in self._grounds.bounds and hedge(visible.text, edit.start, edit.end) not in _COMPARING:
                    shown = False
                if shown:
                    self._used.append(key)
                    new = self._slots.add(Slot(edit.text, shows=key))
                else:
                    new = self._withhold(visible.text[edit.start : edit.end])
                edits.append(Edit(edit.start, edit.end, f" {new}" if edits and edit.start == floor else new, edit.at))
        return edits

    def _replacement(self, typed: Quoted, sources: tuple[str, ...]) -> tuple[str | None, str]:
        """None for a figure that may stand as it was typed; and the key of the one computed figure that it can be."""
        grounds = self._grounds
        if any(quotes(typed, source) for key in sources for source in _figures_of(grounds.articles[key].text)):
            return None, ""
        bounds = () if typed.hedge in _COMPARING else grounds.bounds
        key = computed_as(typed, {key: each for key, each in grounds.figures.items() if key not in bounds})
        is_asked = any(quotes(typed, source) for source in _figures_of(grounds.question))
        if key and not is_coarse(typed, grounds.figures[key]):
            self._used.append(key)
            return None, key if not is_asked and stands_alone_for(typed, key, grounds.figures) else ""
        if is_asked:
            return None, ""
        if key and (exact := in_place_of(typed, grounds.figures[key], grounds.language)):
            self._used.append(key)
            return self._slots.add(Slot(exact, shows=key)), key
        return self._withhold(typed.text), ""
