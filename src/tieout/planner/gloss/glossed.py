"""The English gloss of a question as a scan, whose spans lead back to the user's own words."""

from copy import copy
from datetime import date

from tieout.planner.gloss.pieces import BREAKS, PERIODS, SUBJECTS, Piece
from tieout.planner.request import When
from tieout.planner.spans.amounts import find_amounts
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.lexicon import OWN_CUES
from tieout.planner.spans.periods import find_periods
from tieout.planner.spans.scan import Scan, place
from tieout.planner.spans.text import Span, Text, longest

_PREPOSITIONS = {"day": "on ", "named": "in ", "until": "until "}
_NO_MEANING = "xx"
"""Stands for a name or an unread word, and is no part of any English phrase."""


def _english(piece: Piece) -> str:
    if piece.kind in (*SUBJECTS, "unknown", *OWN_CUES):
        return _NO_MEANING
    if piece.kind in BREAKS:
        return "," if piece.kind == "comma" else "."
    return _PREPOSITIONS.get(piece.kind, "") + piece.text


class Glossed(Text):
    def __init__(self, question: str, pieces: list[Piece]) -> None:
        self.places: list[tuple[int, int, Piece]] = []
        english = ""
        for piece in pieces:
            if (words := _english(piece)) and (piece.kind not in BREAKS or english[-1:] not in ("", ",", ".")):
                english += " " if english and piece.kind not in BREAKS else ""
                self.places.append((len(english), len(english) + len(words), piece))
                english += words
        super().__init__(english)
        self.question = question

    def times_alone(self) -> "Glossed":
        """With all else blotted out, so that "in 2025" and "day" do not meet as 2,025 days."""
        times = copy(self)
        for start, end, piece in self.places:
            if piece.kind not in PERIODS:
                times.lower = times.lower[:start] + "#" * (end - start) + times.lower[end:]
        return times

    def quoted(self, start: int, end: int) -> str:
        own = [piece for first, last, piece in self.places if first < end and start < last]
        return self.question[min(piece.start for piece in own) : max(piece.end for piece in own)]

    def as_read(self, start: int, end: int) -> str:
        return self.quoted(start, end)


def scan_gloss(text: Glossed, finder: Finder, as_of: date, earlier: When | None) -> Scan:
    """No span crosses two pieces, so glosses that meet by chance make no English phrase."""
    periods = find_periods(text.times_alone(), as_of, earlier)
    others = place(text, [*finder.lexicon.find(text), *find_amounts(text)])
    spans: list[Span] = []
    for start, end, piece in text.places:
        inside = [span for span in periods if start <= span.start and span.end <= end]
        if piece.named:
            kind = finder.directory[piece.named.symbols[0]].kind if piece.named.symbols else ""
            named = Named(list(piece.named.symbols), doubtful=piece.named.doubtful, corrected=piece.named.corrected)
            own = [Span("instrument", kind if kind in ("series", "index", "fund") else "stock", start, end, named)]
        elif piece.kind in OWN_CUES:
            own = [Span("cue", piece.kind, start, end, piece.text)]
        elif piece.kind == "unknown" or (piece.kind in PERIODS and not _is_whole(text, inside, start, end)):
            own = [Span("cue", "beyond", start, end)]
        elif piece.kind in PERIODS:
            own = inside
        else:
            own = longest([span for span in others if start <= span.start and span.end <= end])
        for span in own:
            span.role = piece.role if span.group not in ("cue", "field") or len(own) == 1 else ""
        spans += own
    return Scan(text, place(text, spans))


def _is_whole(text: Glossed, found: list[Span], start: int, end: int) -> bool:
    """English read the period as one, and left only words such as "over the" outside it."""
    if len(found) != 1:
        return False
    left = f"{text.lower[start : found[0].start]} {text.lower[found[0].end : end]}".split()
    return set(left) <= {"on", "in", "over", "the", "until", "as", "of", "for", "throughout"}
