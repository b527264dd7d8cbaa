"""Words whose meaning in a question about figures depends on what else it holds."""

from tieout.planner.gloss.frames import MOVES, UNIVERSES, subjects
from tieout.planner.gloss.pieces import Piece, has, of_kind, says
from tieout.planner.gloss.vocabulary import is_filed

EXTREMES = ("high", "low")


def in_context(piece: Piece, pieces: list[Piece], intent: str) -> Piece:
    if _would_be_dropped(piece, pieces):
        return piece.but("unknown")
    if _only_repeats(piece, pieces, intent):
        return piece.but("word", "")
    return _reworded(piece, pieces, intent)


def _would_be_dropped(piece: Piece, pieces: list[Piece]) -> bool:
    """The readers would pass it over, and answer another question."""
    fields = of_kind(pieces, "field")
    if piece.kind in MOVES and not piece.role:
        of_a_series = has(pieces, "series", "macro") and has(pieces, "how_often")  # its levels are counted, not moves
        to_an_extreme = bool(fields) and all(each.text in EXTREMES and not each.role for each in fields)
        return (of_a_series and piece.text != "negative") or to_an_extreme
    if piece.role == "base":  # the distance is taken at the period's end, which is not now
        return has(pieces, "now") and any(not each.text.startswith("this") for each in of_kind(pieces, "named"))
    match piece.kind:
        case "count":
            return piece.text not in ("1", "2", str(len(subjects(pieces))))
        case "macro":  # a return "allowing for inflation"
            return has(pieces, "name", "index") and not has(pieces, "and", "list", "versus", "than", "beat")
        case "buy":
            return says(pieces, *EXTREMES) or not has(pieces, "field", "chart", "news", "how", *MOVES)
        case "how_many":  # one screen gives one count
            return has(pieces, "bound") and piece is not of_kind(pieces, "how_many")[0] and has(pieces, *UNIVERSES)
        case "shares_word":
            return not fields
        case "versus_market":
            return not says(pieces, "beta", "correlation")
    return False


def _only_repeats(piece: Piece, pieces: list[Piece], intent: str) -> bool:
    match piece.kind:
        case "count" | "own" | "buy" | "proceeds" | "paid" | "worth":
            return True
        case "which":
            return intent != "select"
        case "than":
            return intent == "select"
        case "rate":
            return says(pieces, "target range")
        case "cash" | "cash_flow":
            return says(pieces, "operating cash flow")
        case "field" if piece.text == "closing price":  # in Chinese, a fee is "collected" as a market closes
            return any(each.text.endswith(" fee") for each in pieces)
    return piece.role == "base" and says(pieces, "drawdown")


def _is_of_bonds(pieces: list[Piece]) -> bool:
    return bool(named := subjects(pieces)) and all(each.text.startswith("DGS") for each in named)


def _reworded(piece: Piece, pieces: list[Piece], intent: str) -> Piece:
    match piece.kind, piece.text:
        case "how_many_fold", _:
            return piece.but("word", "ratio" if intent == "ratio" else "")
        case "how_often", "how many days" if not has(pieces, "bound", "percent") and not says(pieces, "streak"):
            finds_a_day = has(pieces, "max", "min", "best") or says(pieces, *EXTREMES, "earnings date", "launch date")
            return piece.but("when", "when") if finds_a_day else piece
        case "how_much", _ if intent == "select" and len(subjects(pieces)) == 2 and not has(pieces, "field"):
            return piece.but(text="by how much")
        case "created", _ if says(pieces, "jobs", "PAYEMS"):
            return piece.but("up", "increased")
        case "series", "FEDFUNDS" if says(pieces, "upper bound", "lower bound", "range"):
            return Piece("macro", "target range", piece.start, piece.end)
        case "yoy", "month over month" if any(is_filed(each.text) for each in of_kind(pieces, "field")):
            return piece if has(pieces, "named") else piece.but(text="quarterly, month over month")
        case "field", "return" if _is_of_bonds(pieces):  # in Chinese and Korean, a bond's yield is its "return"
            return piece.but("word", "")
        case "peak_day", _:  # "the day that it was highest", and not "its biggest daily gain"
            return (
                piece.but("grain") if has(pieces, *MOVES) or says(pieces, "return") else piece.but("when", "which day")
            )
        case "versus_market", _:
            return piece.but("word", "market")
        case "er", _:
            return piece.but("more", "more")
    return piece
