"""Unknown words whose place shows that they cannot change the request. The answer says that they were passed over."""

from tieout.market.directory import Directory
from tieout.planner.gloss.pieces import BREAKS, SUBJECTS, Piece, has
from tieout.planner.gloss.vocabulary import english_for

_LONGEST_NICKNAME = 4
_NOTHING = Piece("stop", "", 0, 0)
_HOW_MUCH = ("how_much", "how_much_money")


def without_asides(pieces: list[Piece], typed: str, directory: Directory) -> tuple[list[Piece], list[Piece]]:
    """The other pieces, and the asides."""
    asides = []
    for at, piece in enumerate(pieces):
        before, after, said = pieces[:at], [*pieces[at + 1 :], *[_NOTHING] * 3], typed[piece.start : piece.end]
        if piece.kind == "unknown" and (
            _is_explained(before, after)
            or _is_an_owner(said, before, after, directory)
            or _is_a_verb(said, before, after)
        ):
            asides.append(piece)
    return [piece for piece in pieces if piece not in asides], asides


def _is_explained(before: list[Piece], after: list[Piece]) -> bool:
    """A nickname, with the name itself in brackets."""
    is_bracketed = after[0].text == "bracket" and after[1].kind in SUBJECTS and after[2].kind in BREAKS
    return is_bracketed and not has(before[-1:], *SUBJECTS)


def _is_an_owner(said: str, before: list[Piece], after: list[Piece], directory: Directory) -> bool:
    """Who runs a company or a fund: 老黄的英伟达. Before an index or an ETF, such a word may name a variant of it."""
    if after[0].kind == "story":
        after = after[1:]
    if not said.endswith(("네", "의")):
        after = after[1:] if after[0].kind == "of" else [_NOTHING]
    named = after[0].named
    is_run = bool(named and named.symbols and directory[named.symbols[0]].kind in ("stock", "fund"))
    return is_run and len(said) <= _LONGEST_NICKNAME and not has(before, *SUBJECTS)


def _is_a_verb(said: str, before: list[Piece], after: list[Piece]) -> bool:
    """Whatever the Chinese verb, "it ...ed to how much" asks for a level, and "research ...ed how much" for a sum."""
    if len(said.rstrip("了过")) != 1 or not before:
        return False
    following = [piece.kind for piece in after if piece.kind not in ("plain", "tail")]
    if following[0] == "to" and following[1] in _HOW_MUCH:
        return before[-1].kind in ("field", "nav", "more", "less", "average_cost", "series")
    is_spent = before[-1].text in map(english_for, ("research", "capex", "buybacks"))
    return is_spent and following[0] == "how_much_money"
