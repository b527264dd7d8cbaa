"""From a Korean or Chinese question to its gloss, and the kind of question that it is."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from tieout.languages import about
from tieout.market.directory import Directory
from tieout.market.recall.folding import simplified
from tieout.planner.gloss.asides import without_asides
from tieout.planner.gloss.figures import arrange_figure
from tieout.planner.gloss.frames import MOVES, UNIVERSES, choose_intent, only_edits
from tieout.planner.gloss.fund_fees import with_fund_fees
from tieout.planner.gloss.funds import against_a_lump_sum, funds_meant, of_funds, with_its_manager
from tieout.planner.gloss.glossed import Glossed, scan_gloss
from tieout.planner.gloss.grammar import rewrite
from tieout.planner.gloss.identity import settle_names
from tieout.planner.gloss.names import name_piece
from tieout.planner.gloss.pieces import ASKS, BREAKS, PERIODS, SUBJECTS, TRADES, Piece, has, of_kind, says
from tieout.planner.gloss.remarks import sort_clauses
from tieout.planner.gloss.segment import segment
from tieout.planner.gloss.sequels import as_a_sequel
from tieout.planner.gloss.share_classes import with_classes
from tieout.planner.gloss.trades import arrange_trades
from tieout.planner.gloss.vocabulary import english_for, vocabulary
from tieout.planner.request import Request, When
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.moments import MONTHS
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Text
from tieout.values.periods import shift

_LONGEST_MONTH = 31
_YEARS_IN_A_TABLE = 5
_AFTER_A_PRICE = re.compile(r"[块塊元价價本在是为為]\d{1,3}，(?=\d{3}股)")
"""A wide comma also groups thousands, but 成本168，600股 is a price and then a number of shares."""
_A_FEW_DAYS = re.compile(r"over the past (?:(?:[2-9]|10) (?:trading )?days|[12] weeks)")
_OF_A_CONVERSION = ("money", "convert", "if", "by", "how_much", "how_much_money", "become", "can", "proceeds")
_MOST_PIECES = 300
"""A longer text is no single question. Only its names are read."""


@dataclass(slots=True)
class Gloss:
    scan: Scan
    intent: str
    edit: bool
    remarks: list[str]
    left_out: str


def cut(question: str, language: str, finder: Finder, as_of: date) -> tuple[str, list[Piece]]:
    """The question as its pieces count it, and the pieces."""
    typed = Text(_AFTER_A_PRICE.sub(r"\g<0> ", question)).original
    return typed, segment(simplified(typed), finder, vocabulary(language), as_of)


def gloss(
    question: str, language: str, finder: Finder, as_of: date, earlier: Request | None, when: When | None
) -> Gloss:
    """`when` is the period of the `earlier` question."""
    typed, pieces = cut(question, language, finder, as_of)
    directory = finder.directory
    if len(pieces) > _MOST_PIECES:
        named = Glossed(typed, of_kind(pieces, *SUBJECTS)[:_MOST_PIECES])
        return Gloss(scan_gloss(named, finder, as_of, when), "other", False, [], "")
    pieces = with_classes(pieces, simplified(typed), finder, earlier)
    pieces = of_funds(with_its_manager(pieces, simplified(typed), language, directory, earlier), directory, earlier)
    if has(pieces, "when") and has(pieces, "over", "cmp", "broke"):  # only of crossing a level does "first" matter
        pieces = [piece.but("word") if piece.text == "first" else piece for piece in pieces]
    pieces, asides = without_asides(pieces, typed, directory)
    clauses = sort_clauses(pieces)
    pieces = settle_names(clauses.asked, simplified(typed), finder, language)
    # 那一年 is "that year", or after a length of time, "then, for one year".
    year = ("length", "1 years") if when and when.period.kind == "trailing" else ("year", "that year")
    pieces = [piece.but(*year) if piece.kind == "that_year" else piece for piece in pieces]
    if when:  # after a question about a year, "the last fiscal year" is the one before it
        pieces = [p.but("earlier", "year") if (p.kind, p.role) == ("last_fiscal", "") else p for p in pieces]
    pieces = _with_year_ends(rewrite(against_a_lump_sum(pieces, earlier), "words", language, directory))
    pieces = _day_by_day(_as_a_table(as_a_sequel(pieces, earlier, directory, as_of), as_of, earlier))
    if len(funds_meant(pieces, directory, earlier)) == 1:
        pieces = with_fund_fees(pieces, earlier)
    if not (when and when.period.start) and not has(pieces, "day", "named", "range", "until"):
        pieces = [_in_the_last_month(piece, as_of) if piece.kind == "days" else piece for piece in pieces]
    if earlier is None and not has(pieces, *TRADES):  # "not this one but that" has nothing to replace
        pieces = [p for p in pieces if not (p.role == "old" and has(pieces, "instead"))]
    if not (
        earlier or has(pieces, *SUBJECTS, "macro", "money", "fx", "field", *UNIVERSES)
    ):  # "how much is the dollar?"
        pieces = [piece.but("fx", "") if piece.text == "dollars" else piece for piece in pieces]
    pieces = _to_the_usual_currency(pieces, language, earlier)
    intent = choose_intent(pieces, earlier) if pieces else "other"
    edit = only_edits(pieces, intent, earlier)
    if intent == "what_if":
        pieces = rewrite(pieces, "trade", language, directory)
        intent, pieces = arrange_trades(pieces, language, earlier) if pieces else ("other", pieces)
        edit &= intent == "what_if"
    elif intent != "other":
        pieces = _with_the_rate(rewrite(pieces, "figure", language, directory), language, directory)
        if intent == "select" or (edit and earlier and earlier.kind == "select"):
            pieces = rewrite(pieces, "select", language, directory)
        pieces = arrange_figure(pieces, intent, earlier) if pieces else pieces
    text = Glossed(typed, rewrite(pieces, "last", language, directory))
    left_out = typed[clauses.left_out[0].start : clauses.left_out[-1].end] if clauses.left_out else ""
    remarks = [typed[piece.start : piece.end] for piece in (*asides, *clauses.remarks)]
    return Gloss(scan_gloss(text, finder, as_of, when), intent if text.tokens else "other", edit, remarks, left_out)


def _as_a_table(pieces: list[Piece], as_of: date, earlier: Request | None) -> list[Piece]:
    """ "Its return each year" is a table. With no period, it is of the last few years, or of the last year's months."""
    of_returns = all(each.text in ("return", english_for("yearly_return")) for each in of_kind(pieces, "field"))
    if not (of_returns and has(pieces, "field", "gain", "how", *MOVES)):
        return pieces
    if has(pieces, "money", "number", "shares", "regular", "mean", "annualised", "convert", *TRADES, *UNIVERSES):
        return pieces
    pieces = [each.but(text="by year") if each.text == "every year" else each for each in pieces]
    if has(pieces, *PERIODS) or (earlier and any(when.period.kind == "range" for when in earlier.periods)):
        return pieces
    for each in pieces:
        if each.text in ("by year", english_for("yearly_return")):
            return [*pieces, each.but("range", f"since {as_of.year - _YEARS_IN_A_TABLE}")]
        if each.text in ("every month", "by month") and not (earlier and (earlier.lots or earlier.dated)):
            return [*pieces, each.but("trailing", "over the past 1 years")]
    return pieces


def _to_the_usual_currency(pieces: list[Piece], language: str, earlier: Request | None) -> list[Piece]:
    """ "How much is $1,000?" is in the asker's currency. A sum in that currency is changed into dollars."""
    sums, own = of_kind(pieces, "money"), about(language).currency
    is_bare = all(each.kind in (*_OF_A_CONVERSION, *BREAKS, *PERIODS) for each in pieces)
    if len(sums) != 1 or not is_bare or not has(pieces, "convert", *(() if earlier else ASKS)):
        return pieces
    is_in_own = sums[0].text.endswith(own)
    if is_in_own and not has(pieces, "convert"):
        return pieces
    return [*pieces, sums[0].but("currency", "dollars" if is_in_own else own)]


def _day_by_day(pieces: list[Piece]) -> list[Piece]:
    """ "The last five days' closes" are few enough to list."""
    said = [each for each in pieces if each.kind not in (*BREAKS, *SUBJECTS, "how_much", "each") and each.text != "day"]
    lengths = [each for each in of_kind(said, "trailing") if _A_FEW_DAYS.fullmatch(each.text)]
    if len(said) != 2 or not lengths or not says(said, "price", "closing price", "volume"):
        return pieces
    return [*(each for each in pieces if each.kind != "grain"), lengths[0].but("every", "each day")]


def _in_the_last_month(day: Piece, as_of: date) -> Piece:
    """ "The 15th", with no other date about, is the last one that has passed."""
    if not day.text.isdigit() or not 1 <= int(day.text) <= _LONGEST_MONTH:
        return day
    month = shift(as_of, -(int(day.text) > as_of.day), "month")
    return day.but("day", f"{day.text} {MONTHS[month.month - 1]} {month.year}")


def _with_year_ends(pieces: list[Piece]) -> list[Piece]:
    """ "The end of the year" is that of a year named before it, or else the last that has passed."""
    found: list[Piece] = []
    for piece in pieces:
        dated = has(found, "day", "named", "range") or piece.text.endswith("to the end of the year")
        found.append(piece.but(text=piece.text.replace("of the year", "of that year" if dated else "of last year")))
    return found


def _with_the_rate(pieces: list[Piece], language: str, directory: Directory) -> list[Piece]:
    """Beside a stock, the exchange rate asks for its figure in the asker's currency. Alone, it is the subject."""
    if has(pieces, "name", "index") and not any("correlation" in piece.text for piece in pieces):
        in_own = about(language).currency
        converts = has(pieces, "with", "currency")
        pieces = [p.but("currency", in_own) if p.kind == "fx" and converts else p for p in pieces]
    rate = Named([about(language).exchange_rate])
    return [name_piece(rate, p.start, p.end, directory) if p.kind == "fx" else p for p in pieces]


def two_questions(question: str, language: str, finder: Finder, as_of: date) -> tuple[str, str] | None:
    """The text up to the end of a first question, and a second one that asks for a figure of its own."""
    typed, pieces = cut(question, language, finder, as_of)
    for index, (piece, following) in enumerate(pairwise(pieces[:_MOST_PIECES]), 1):
        ends = piece.kind in (*BREAKS, "link") and following.kind not in (*BREAKS, "tail")
        asks_again = has(pieces[index:], *ASKS, "and_this") or [each.kind for each in pieces[-2:]] == ["topic", "stop"]
        if ends and asks_again and has(pieces[:index], *ASKS) and has(pieces[index:], "field", "macro", *SUBJECTS):
            return typed[: piece.end], typed[following.start :]
    return None
