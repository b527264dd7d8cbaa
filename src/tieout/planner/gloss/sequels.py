"""Follow-ups whose words point at the question before: "from there", "put the index in too", "and in Korea?"."""

from datetime import date, timedelta

from tieout.market.directory import Directory
from tieout.planner.gloss.frames import MOVES, subjects
from tieout.planner.gloss.names import name_piece
from tieout.planner.gloss.pieces import AMOUNTS, ASKS, BREAKS, PERIODS, SUBJECTS, Piece, has, of_kind, word
from tieout.planner.request import Request
from tieout.planner.spans.instruments import Named
from tieout.values.formats import show_day
from tieout.values.periods import Period

_AWAY_FROM = {"high": "down", "low": "up"}
_OF_A_NAV: dict[tuple[str, str | None], str] = {("close", "max"): "high", ("close", "min"): "low"}
_TOO_SHORT_FOR_A_PEAK = timedelta(days=92)
_OF_A_BARE_EDIT = (*BREAKS, "then", "and_this", "how", "how_much", "now")


def as_a_sequel(pieces: list[Piece], earlier: Request | None, directory: Directory, as_of: date) -> list[Piece]:
    if earlier and earlier.kind in ("figure", "select") and pieces:
        pieces = _of_another_country(_put_in_too(pieces), earlier, directory)
        pieces = _from_the_last_figure(_from_the_years_extreme(pieces, earlier, as_of), earlier)
    return [each for each in pieces if each.kind != "there"]


def _from_the_last_figure(pieces: list[Piece], earlier: Request) -> list[Piece]:
    """After a high, "how far has it fallen?" is from that high. After a day's price, "from there" is since that day."""
    of_a_fund = all(symbol.endswith(".OF") for symbol in earlier.subjects)  # its highest NAV is its high
    moves = of_kind(pieces, *MOVES)
    fields = {_OF_A_NAV.get((ask.field, ask.stat), ask.field) if of_a_fund else ask.field for ask in earlier.asks}
    times = [each for each in of_kind(pieces, *PERIODS) if each.kind != "now"]
    if not moves or times or len(earlier.periods) != 1 or has(pieces, "field", "max", "min", "how_often", *SUBJECTS):
        return pieces
    period, rest = earlier.periods[0].period, [each for each in pieces if each.kind != "now"]
    if period.kind == "day" and period.start and fields == {"close"} and has(pieces, "there"):
        return [word(f"since {show_day(period.start)}", moves[0], "range"), *rest]
    extremes = [each for each in _AWAY_FROM if each in fields]
    meant = extremes if len(extremes) == 1 and has(pieces, "there") else None
    meant = meant or [each for each in extremes if has(moves, _AWAY_FROM[each])]
    if len(meant) != 1:
        return pieces
    if period.end:  # the distance would be taken at that period's end, and not now
        return [each.but("unknown") if each is moves[0] else each for each in pieces]
    return [word(meant[0], moves[0], "field").but(role="base"), *rest]


def _from_the_years_extreme(pieces: list[Piece], earlier: Request, as_of: date) -> list[Piece]:
    """After this month's fall, "and from its peak?" does not mean this month's peak."""
    bases = [each for each in pieces if each.role == "base"]
    of_returns = all(ask.field.endswith("return") for ask in earlier.asks) and len(earlier.periods) == 1
    if bases and of_returns and not has(pieces, *PERIODS) and _is_recent(earlier.periods[0].period, as_of):
        return [word("over the past 1 years", bases[0], "trailing"), *pieces]
    return pieces


def _is_recent(period: Period, as_of: date) -> bool:
    if period.kind not in ("now", "named", "trailing", "range") or (period.start or as_of) > as_of:
        return False
    window = period.window(as_of)
    return window.last == as_of and as_of - (window.base or date.min) < _TOO_SHORT_FOR_A_PEAK


def _put_in_too(pieces: list[Piece]) -> list[Piece]:
    """With no sum and no day, to "put in" or "include" an instrument is to add it to the comparison."""
    if not subjects(pieces) or has(pieces, "field", "regular", "if", "opinion", *AMOUNTS, *PERIODS, *ASKS):
        return pieces
    adding = of_kind(pieces, "buy", "with")
    return [each.but("also", "add in") if each in adding else each for each in pieces]


def _of_another_country(pieces: list[Piece], earlier: Request, directory: Directory) -> list[Piece]:
    """After a series, a country alone asks for that country's series, and not for its stocks."""
    before = directory.many(earlier.subjects)
    places = [each for each in pieces if each.kind not in _OF_A_BARE_EDIT]
    if not (before and places) or places != of_kind(places, "country", "abroad") or before[0].kind != "series":
        return pieces
    return [*places, name_piece(Named([before[0].symbol]), places[0].start, places[0].end, directory)]
