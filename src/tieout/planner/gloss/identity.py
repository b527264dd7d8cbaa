"""Which instrument each name means, given the rest of the question, and which unknown words are names."""

from dataclasses import replace

from tieout.languages import about
from tieout.market.directory import Directory
from tieout.planner.gloss.names import name_piece, recall_name
from tieout.planner.gloss.pieces import SUBJECTS, TRADES, Piece, clauses, has, of_kind
from tieout.planner.spans.instruments import Finder, Named

_OF_FUNDS = ("manager", "fund", "launch date", "management fee", "custody fee", "redemption fee", "cumulative nav")
_COUNTRIES = {"korean": "KR", "chinese": "CN", "us stocks": "US"}
_SILENT = ("plain", "tail", "topic", "of", "comma")
_FINANCIAL = (
    *(
        "field",
        "nav",
        "current_price",
        "stocks",
        "funds",
        "chart",
        "news",
        "up",
        "down",
        "rise",
        "fall",
        "how_much",
        "how_much_money",
    ),
    *("trend", "and_this", "topic", "swap", "then", *TRADES),
)
_FIGURES = (
    "field",
    "nav",
    "macro",
    "chart",
    "news",
    "why",
    "money",
    "cash",
    "current_price",
    "traded",
    "shares",
    "lots",
    "up",
    "down",
    "rise",
    "fall",
    "gain",
    *TRADES,
)
_BETWEEN_NAMES = ("and", "list", "comma", "or", "than", "versus", "against", "beat", "instead", "swap", *TRADES)
_OTHER_SUBJECTS = ("macro", "sector", "country", "fund_group", "tenor", "fx", "held", "which", "it")
_LONGEST_STRANGER = 12


def settle_names(pieces: list[Piece], text: str, finder: Finder, language: str) -> list[Piece]:
    directory = finder.directory
    if has(pieces, "unknown") or not has(pieces, *_FINANCIAL):  # the beginning of a name is then only a word
        pieces = [replace(p, kind="unknown", named=None) if p.named and p.named.doubtful else p for p in pieces]
    pieces = _with_codes(pieces, directory)
    pieces = [_narrowed(piece, pieces, directory, language) if piece.named else piece for piece in pieces]
    pieces = [
        name_piece(recall_name(text[p.start : p.end], finder.names, directory), p.start, p.end, directory)
        if p.named and not p.named.symbols and not text[p.start : p.end].isascii()
        else p
        for p in _with_a_stranger(_with_topics(pieces))
    ]
    return [_assumed(piece, pieces) for piece in pieces]


def _assumed(piece: Piece, pieces: list[Piece]) -> Piece:
    """A short name's sole candidate is taken, unless it stands beside a name that it may only qualify."""
    if not (piece.named and piece.named.doubtful and piece.named.corrected):
        return piece
    said = [each for each in pieces if each is piece or each.kind in (*SUBJECTS, *_BETWEEN_NAMES)]
    at = said.index(piece)
    if has([*said[:at][-1:], *said[at + 1 : at + 2]], *SUBJECTS):
        return piece
    return replace(piece, named=replace(piece.named, doubtful=False))


def _with_topics(pieces: list[Piece]) -> list[Piece]:
    """Where no figure is named, a noun after the name is what is asked about: "Apple's customers"."""
    names = of_kind(pieces, "name", "index")
    if not names or has(pieces, *_FIGURES):
        return pieces
    if all(name.text.endswith(".OF") for name in names):  # a fund's results are its return
        pieces = [p.but("field", "return") if (p.kind, p.text) == ("vague", "results") else p for p in pieces]
    own = next(clause for clause in clauses(pieces) if names[0] in clause)
    nouns = [each for each in of_kind(own, "story") if each.start > names[0].start and each.end - each.start > 1]
    return [piece.but("unknown") if piece.kind == "vague" or piece in nouns else piece for piece in pieces]


def _with_codes(pieces: list[Piece], directory: Directory) -> list[Piece]:
    """In "华夏成长混合(000001)", the name and the code say together which one is meant."""
    found: list[Piece] = []
    for piece in pieces:
        at = next((i for i in reversed(range(len(found))) if found[i].kind not in (*_SILENT, "funds", "stocks")), None)
        before = found[at] if at is not None else None
        if (
            before
            and before.named
            and piece.named
            and (both := [s for s in piece.named.symbols if s in before.named.symbols])
        ):
            found[at:] = [name_piece(Named(both), before.start, piece.end, directory)]
        else:
            found.append(piece)
    return found


def _narrowed(piece: Piece, pieces: list[Piece], directory: Directory, language: str) -> Piece:
    assert piece.named
    found = directory.many(piece.named.symbols)
    if len(found) > 1 and any(each.kind == "fund" for each in found):
        fund = has(pieces, "funds", "nav") or any(each.text.startswith(_OF_FUNDS) for each in of_kind(pieces, "field"))
        found = [each for each in found if (each.kind == "fund") == fund] or found
    countries = [_COUNTRIES[each.text] for each in of_kind(pieces, "country") if each.text in _COUNTRIES]
    for country in countries or [about(language).country]:
        found = [each for each in found if each.country == country] or found
    named = replace(piece.named, symbols=[each.symbol for each in found])
    return name_piece(named, piece.start, piece.end, directory)


def _with_a_stranger(pieces: list[Piece]) -> list[Piece]:
    """The one unknown word of a question that asks for a figure, and names nothing, is a name."""
    unknown = of_kind(pieces, "unknown")
    if len(unknown) != 1 or has(pieces, *SUBJECTS, *_OTHER_SUBJECTS):
        return pieces
    stranger = unknown[0]
    asked = of_kind(pieces, "field", "nav", "current_price", "stocks", "funds", "chart", "news", "money", "shares")
    leads = bool(asked) and (stranger.start < asked[0].start or asked[0].kind != "field")
    if not leads or not 1 < stranger.end - stranger.start <= _LONGEST_STRANGER:
        return pieces
    return [replace(piece, kind="name", named=Named([])) if piece is stranger else piece for piece in pieces]
