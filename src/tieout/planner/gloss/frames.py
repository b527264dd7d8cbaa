"""Which kind of question a gloss is, and whether it only changes the one before."""

from itertools import pairwise

from tieout.planner.gloss.pieces import PERIODS, SUBJECTS, TRADES, Piece, has, of_kind, says
from tieout.planner.request import Request

UNIVERSES = ("stocks", "funds", "sector", "country", "held", "basket")
MOVES = ("up", "down", "rise", "fall", "change", "double")
_AMOUNT_ASKS = ("how_much", "how_much_money", "in_percent", "in_points")
_COMPARATIVES = ("more", "less", "good", "bad", "risky", "er")
_SUPERLATIVES = ("max", "min", "best", "top", "order")
_OF_A_HOLDING = ("return", "cagr", "price return", "price", "closing price", "dividend", "market cap")


def subjects(pieces: list[Piece]) -> list[Piece]:
    """One for each thing named."""
    return list({piece.text: piece for piece in of_kind(pieces, *SUBJECTS, "macro") if piece.role != "old"}.values())


def is_about_a_universe(pieces: list[Piece]) -> bool:
    yardsticks = [b for a, b in pairwise(pieces) if a.kind in ("than", "beat", "against")]
    named = [piece for piece in subjects(pieces) if piece not in yardsticks]
    if yardsticks and not has(pieces, "sector", "held", "which", "country", "how_many") and len(subjects(pieces)) > 1:
        return False
    if any(piece.kind != "index" for piece in named):
        return False
    return has(pieces, "stocks", "funds", "sector", "held", "basket") or (has(pieces, "country") and not named)


def choose_intent(pieces: list[Piece], earlier: Request | None) -> str:
    if has(pieces, "why", "news"):
        return "news"
    if _converts(pieces, earlier):
        return "convert"
    if _is_about_money(pieces, earlier):
        return "what_if"
    if _chooses(pieces, earlier):
        return "select"
    several = len(subjects(pieces)) > 1 or len(of_kind(pieces, "day", "named", "now")) > 1 or _fields(pieces) > 1
    if has(pieces, "divided") or (has(pieces, "how_many_fold") and several and not _is_a_multiple(pieces)):
        return "ratio"
    if _asks_for_a_gap(pieces, earlier, several=several):
        return "difference"
    figured = has(pieces, "field", *MOVES) and not has(pieces, "unknown")
    return "figure" if subjects(pieces) or earlier or figured or has(pieces, "field", "fx", *UNIVERSES) else "other"


def _fields(pieces: list[Piece]) -> int:
    return len({piece.text for piece in of_kind(pieces, "field")})


def _is_a_multiple(pieces: list[Piece]) -> bool:
    """A P/E is so many times earnings, and a price rises so many times over."""
    own = any(piece.text == "pe" for piece in pieces) or has(pieces, "up")
    return own and not has(pieces, "than")


def _converts(pieces: list[Piece], earlier: Request | None) -> bool:
    if any(not piece.text.startswith("DEX") for piece in subjects(pieces)) or has(pieces, *TRADES):
        return False
    if earlier and earlier.kind == "convert" and not has(pieces, "field", *SUBJECTS):
        return True
    return (
        has(pieces, "money")
        and has(pieces, "currency")
        and not (earlier and earlier.lots and not has(pieces, "convert"))
    )


def _is_about_money(pieces: list[Piece], earlier: Request | None) -> bool:
    sizes = [piece for piece in of_kind(pieces, "money", "shares", "lots") if piece.text != "1 shares"]
    if has(pieces, "lump_sum", "fund_fees"):
        return True
    is_a_screen = (earlier and earlier.kind == "select") or (has(pieces, "funds") and not subjects(pieces))
    if is_a_screen and not has(pieces, *TRADES, "regular") and not (earlier and earlier.lots):
        return False
    if not sizes and says(pieces, "by year"):
        return False
    if (
        sizes
        or has(pieces, "charge")
        or (has(pieces, *TRADES, "regular", "average_cost", "swap") and has(pieces, "number", "shares", "count"))
    ):
        return bool(subjects(pieces) or earlier or has(pieces, *TRADES, "basket"))
    weights = len(of_kind(pieces, "percent", "part")) > 1 or has(pieces, "part", "split", "weights")
    if weights and len(subjects(pieces)) > 1:
        return True
    if not (earlier and earlier.lots):
        # "Investing in it in 2024" is that year's return, unless it was held until now.
        since = has(pieces, "day") or (has(pieces, "named") and has(pieces, "now", "if"))
        return has(pieces, "buy") and since and len(subjects(pieces)) == 1 and _of_a_holding(pieces)
    asks_anew = (
        (has(pieces, *SUBJECTS, "macro") or (has(pieces, "it") and has(pieces, "named", "trailing")))
        and has(pieces, "field", *PERIODS)
        and has(pieces, "field", "how", *MOVES)
        and not has(pieces, *TRADES)
    )
    return _of_a_holding(pieces) and not asks_anew and not has(pieces, "chart", "macro", "series")


def _of_a_holding(pieces: list[Piece]) -> bool:
    return all(piece.text in _OF_A_HOLDING for piece in of_kind(pieces, "field"))


def _chooses(pieces: list[Piece], earlier: Request | None) -> bool:
    count = len(subjects(pieces))
    if is_about_a_universe(pieces):
        picks = has(pieces, "which", "bound", "how_many", *_SUPERLATIVES)
        if has(pieces, "basket", "mean", "sum") or (count == 1 and not has(pieces, "stocks", "sector", "held")):
            return picks
        return picks or not earlier or earlier.kind == "select" or has(pieces, *MOVES)
    if count == 2 and any(piece.text in ("beta", "correlation") for piece in pieces) and not has(pieces, "which"):
        return False
    if count > 1:
        if has(pieces, "which", "order", "top") and (has(pieces, *_SUPERLATIVES) or not has(pieces, "each")):
            return not _asks_of_each(pieces)
        if has(pieces, *_AMOUNT_ASKS, "difference", "how_many_fold", "how_often", "each", "chart"):
            return False
        contest = has(pieces, "than", "or") and has(pieces, *_COMPARATIVES, *MOVES)
        return (
            contest
            or (has(pieces, "stocks", "funds") and has(pieces, *_SUPERLATIVES))
            or has(pieces, "beat", "bound", "er", "best", "good", "bad")
            or _picks_one(pieces)
        )
    among_earlier = earlier is not None and bool(len(earlier.subjects) > 1 or earlier.earlier_subjects or count)
    chooses = has(pieces, "order") or (has(pieces, "which") and has(pieces, *_COMPARATIVES, *_SUPERLATIVES))
    return among_earlier and chooses and not (count and has(pieces, "field", "grain"))


def _asks_of_each(pieces: list[Piece]) -> bool:
    """It is the "which" of "which sector", not of "which did better"."""
    return not has(pieces, *_COMPARATIVES, *_SUPERLATIVES, *MOVES, "bound", "beat", "gain", "earn")


def _picks_one(pieces: list[Piece]) -> bool:
    """ "The highest return among them", but not "their highest close"."""
    after = [b.kind for a, b in pairwise([*pieces, pieces[-1]]) if a.kind in ("max", "min", "more", "less")]
    return any(kind not in ("field", "grain") for kind in after) and not has(pieces, "when", "grain")


def _asks_for_a_gap(pieces: list[Piece], earlier: Request | None, *, several: bool) -> bool:
    if has(pieces, "difference", "minus"):
        return several or earlier is not None
    paired = any(piece.text in ("beta", "correlation") for piece in of_kind(pieces, "field"))
    if paired or not has(pieces, *_AMOUNT_ASKS):
        return False
    if len(subjects(pieces)) > 1 or (earlier and _is_set_against(pieces)):
        return has(pieces, "than", "beat", "er") or (has(pieces, "against") and has(pieces, *_COMPARATIVES, *MOVES))
    if len(of_kind(pieces, *PERIODS)) > 1:
        return has(pieces, "than") and has(pieces, *_COMPARATIVES) and not has(pieces, *MOVES)
    return bool(
        earlier and earlier.kind == "figure" and len(earlier.subjects) == 2 and has(pieces, "more", "less", "er")
    )


def _is_set_against(pieces: list[Piece]) -> bool:
    return any(a.kind in ("than", "beat") and b.kind in SUBJECTS for a, b in pairwise(pieces))


def only_edits(pieces: list[Piece], intent: str, earlier: Request | None) -> bool:
    """It lacks a subject or a thing to ask of it, which the question before supplies."""
    if earlier is None or intent in ("difference", "ratio"):
        return False
    if intent == "what_if":
        return not (subjects(pieces) and has(pieces, "money", "shares", "lots", "number") and not has(pieces, "swap"))
    asks = has(pieces, "field", "chart", "news", "why", *MOVES, "gain", "earn")
    asks |= has(pieces, "how") and has(pieces, *PERIODS)
    if intent == "select":
        whole = (
            (len(subjects(pieces)) > 1 or is_about_a_universe(pieces)) and asks and has(pieces, *UNIVERSES, *SUBJECTS)
        )
        narrows = has(pieces, "stocks") and not has(pieces, "sector", "country", "held", *SUBJECTS)
        return earlier.kind == "select" and (not whole or narrows)
    if intent in ("news", "convert"):
        return False
    if earlier.kind == "select" and asks and says(pieces, "them") and not has(pieces, "which", *_SUPERLATIVES):
        return False  # their figures, and no longer the better one
    of_a_series = has(pieces, "series", "macro") and has(pieces, "how_much", "in_percent") and not has(pieces, "then")
    return (
        has(pieces, "swap", "also")
        or (has(pieces, "together") and len(subjects(pieces)) == 1)
        or not (subjects(pieces) and (asks or of_a_series))
    )
