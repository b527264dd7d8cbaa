"""Follow-ups whose words point at the question before: "from there", "put the index in too", "and in Korea?"."""

from datetime import date, timedelta

from tieout.market.directory import Directory
from tieout.planner.gloss.frames import MOVES, subjects
from tieout.planner.gloss.names import name_piece
from tieout.planner.gloss.pieces import AMOUNTS, ASKS, BREAKS, PERIODS, SUBJECTS, Piece, has, of_kind, says, word
from tieout.planner.gloss.vocabulary import english_for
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
        pieces = _of_those_ranked(_worst_of_those_days(pieces, earlier), earlier)
        pieces = _from_the_last_figure(_from_the_years_extreme(pieces, earlier, as_of), earlier)
    return [each for each in pieces if each.kind != "there"]


def _from_the_last_figure(pieces: list[Piece], earlier: Request) -> list[Piece]:
    """After a high, "how far has it fallen?" is from that high. After a day's price, "from there" is since that day."""
    of_a_fund = all(symbol.endswith(".OF") for symbol in earlier.subjects)  # its highest NAV is its high
    is_set_against = has(pieces, "there") or (has(pieces, "than") and not has(pieces, *AMOUNTS))
    moves = of_kind(pieces, *MOVES, *(("more", "less") if is_set_against else ()))
    fields = {_OF_A_NAV.get((ask.field, ask.stat), ask.field) if of_a_fund else ask.field for ask in earlier.asks}
    times = [each for each in of_kind(pieces, *PERIODS) if each.kind != "now"]
    if not moves or times or len(earlier.periods) != 1 or has(pieces, "field", "max", "min", "how_often", *SUBJECTS):
        return pieces
    period, rest = (
        earlier.periods[0].period,
        [each for each in pieces if each.kind not in ("now", "than", "more", "less")],
    )
    if period.kind == "day" and period.start and fields == {"close"} and is_set_against:
        return [word(f"since {show_day(period.start)}", moves[0], "range"), *rest, word("change", moves[0], "change")]
    extremes = [each for each in _AWAY_FROM if each in fields]
    meant = extremes if len(extremes) == 1 and is_set_against else None
    meant = meant or [each for each in extremes if has(moves, _AWAY_FROM[each])]
    if len(meant) != 1:
        return pieces
    return [word(meant[0], moves[0], "field").but(role="base"), *rest, word("", moves[0], "to_now")]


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


def _worst_of_those_days(pieces: list[Piece], earlier: Request) -> list[Piece]:
    """After a count of falls, "the biggest of them" is the biggest fall."""
    tests = [ask.test for ask in earlier.asks if ask.test and ask.field.endswith("return")]
    of_falls = len(tests) == 1 and tests[0].comparison in ("<", "<=") and tests[0].value and tests[0].value.value <= 0
    if of_falls and has(pieces, "max") and not has(pieces, "field", *MOVES, *SUBJECTS):
        return [word("down", of_kind(pieces, "max")[0], "down"), *pieces]
    return pieces


def _of_those_ranked(pieces: list[Piece], earlier: Request) -> list[Piece]:
    """After the top of a market, "and their fees?" keeps that ranking, and adds the figure to it."""
    fields = of_kind(pieces, "field")
    only_asks = all(each.kind in (*_OF_A_BARE_EDIT, "field", "it", "each", "and", "in_percent") for each in pieces)
    if not (earlier.universe and earlier.orders and says(pieces, "them") and fields and only_asks):
        return pieces
    if earlier.asks[0].stat or earlier.rank_each:
        return pieces
    ranked_by = word(english_for(earlier.asks[0].field), pieces[0], "field")
    listed = [each for field in fields for each in (word("and", field, "and"), field)]
    return [word("stocks", pieces[0], "stocks"), ranked_by, *listed]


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
