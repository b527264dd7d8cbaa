"""A part of a Korean or Chinese question: a word, an amount, a name, or a phrase made of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tieout.planner.spans.instruments import Named

SUBJECTS = ("name", "index", "series")
PERIODS = ("day", "named", "trailing", "range", "now", "until")
BREAKS = ("comma", "stop")
AMOUNTS = ("money", "shares", "lots", "number", "percent")
TRADES = ("buy", "add", "sell", "own")
ASKS = (
    *("how_much", "how_much_money", "how_many", "how_often", "how_many_shares", "how_many_fold"),
    *("how", "which", "when", "why", "in_percent", "in_points", "in_money"),
)


@dataclass(frozen=True, slots=True)
class Piece:
    kind: str
    text: str
    """Its English gloss; for a name, its symbol."""
    start: int
    end: int
    """Where it stands in the question."""
    role: str = ""
    named: Named | None = None

    def but(self, kind: str = "", text: str | None = None, role: str | None = None) -> "Piece":
        return replace(
            self,
            kind=kind or self.kind,
            text=self.text if text is None else text,
            role=self.role if role is None else role,
        )


def word(text: str, beside: Piece, kind: str = "word") -> Piece:
    """English that the question has no word of its own for."""
    return Piece(kind, text, beside.start, beside.end)


def of_kind(pieces: list[Piece], *kinds: str) -> list[Piece]:
    return [piece for piece in pieces if piece.kind in kinds]


def has(pieces: list[Piece], *kinds: str) -> bool:
    return any(piece.kind in kinds for piece in pieces)


def says(pieces: list[Piece], *glosses: str) -> bool:
    return any(piece.text in glosses for piece in pieces)


def clauses(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Each ends with its comma or its stop."""
    clause: list[Piece] = []
    for piece in pieces:
        clause.append(piece)
        if piece.kind in BREAKS:
            yield clause
            clause = []
    if clause:
        yield clause
