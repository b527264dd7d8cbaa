"""The clauses of a question that are no part of its request: passing remarks, and requests for an opinion."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from tieout.planner.gloss.pieces import AMOUNTS, ASKS, BREAKS, SUBJECTS, TRADES, Piece, has, of_kind, says
from tieout.planner.gloss.vocabulary import is_filed

_COUNTED = (*AMOUNTS, "weeks_or_shares", "years", "months", "days", "quarters", "length", "maybe_year", "tenor")
_ASKED_FOR = (
    *("field", "nav", "current_price", "macro", "chart", "news"),
    *("stocks", "funds", "fund_group", "sector", "held", "basket"),
)
# A clause with one of these narrows the request, so it is no passing remark.
_NARROWS = (
    *("without", "left_out", "with", "by", "basis", "if", "instead", "than", "against", "deduct", "fee", "unread"),
    *("currency", "word", "annualised", "yearly_mean", "yoy", "every", "fx", "over", "cmp"),
    *("abroad", "country", "feast"),
)
_TIMES = ("year", "month", "week", "named", "half", "day", "range", "holiday", "year_edge", "since", "from")
_MOVES = ("up", "down", "double")
_OF_A_STORY = ("plain", "tail", "topic", "of", "at", "link")
_OF_AN_OCCASION = (
    *_OF_A_STORY,
    "unknown",
    "comma",
    "shut",
    "edge",
    "ago",
    "later",
    "recent",
    "since",
    "next_day",
    "earlier",
    "grain",
    "ended",
)
_OF_A_BARE_REMARK = ("unknown", "plain", "tail", "story", *BREAKS)
_LONGEST_NAME = 4
_JOINS = ("and", "list", "or")


@dataclass(slots=True)
class Sorted:
    asked: list[Piece] = field(default_factory=list)
    remarks: list[Piece] = field(default_factory=list)
    """Unknown words that were passed over."""
    left_out: list[Piece] = field(default_factory=list)
    """A clause that no figure answers."""


def _clauses(pieces: list[Piece]) -> list[list[Piece]]:
    found: list[list[Piece]] = [[]]
    for piece in pieces:
        if found[-1] and found[-1][-1].kind in (*BREAKS, "pause") and piece.kind not in (*BREAKS, "tail"):
            found.append([])
        found[-1].append(piece)
    return found


def sort_clauses(pieces: list[Piece]) -> Sorted:
    clauses = _without_holidays(_clauses(_without_occasions(pieces)))
    asking = [index for index, clause in enumerate(clauses) if _is_a_part(clause)]
    found = Sorted()
    if clauses and (opening := _opening_story(clauses[0], pieces)):
        found.remarks += of_kind(opening, "unknown")
        clauses[0] = clauses[0][len(opening) :]
    for index, clause in enumerate(clauses):
        later = bool(asking) and index > asking[0]
        elsewhere = [piece for other in clauses if other is not clause for piece in other]
        if asking and not later and _only_introduces(clause, elsewhere):
            found.asked += _still_meant(clause, elsewhere)
        elif asking and index not in asking and (has(clause, "opinion") or (later and _is_another_question(clause))):
            found.left_out = found.left_out or [piece for piece in clause if piece.kind not in BREAKS]
        elif asking and index not in asking and _is_passing(clause, elsewhere, clauses[index + 1 :], later=later):
            found.remarks += of_kind(clause, "unknown")
            found.asked += _still_meant(clause, elsewhere)
        else:
            found.asked += clause
    return found


def _without_occasions(pieces: list[Piece]) -> list[Piece]:
    """In "the first day after the holiday, 9 October", the date says it all."""
    for start, piece in enumerate(pieces):
        if piece.kind in ("holiday", "feast", "shut"):
            told = list(takewhile(lambda each: each.kind in _OF_AN_OCCASION, pieces[start + 1 :]))
            end = start + 1 + len(told)
            dated = [each.kind for each in pieces[end : end + 3] if each.kind != "years"][:2] == ["months", "days"]
            if dated and any(each.kind not in ("comma", "of", "tail", "topic", "at") for each in told):
                return [*pieces[:start], *pieces[end:]]
    return pieces


def _without_holidays(clauses: list[list[Piece]]) -> list[list[Piece]]:
    """ "If the market was shut, take the day before" only says what is done anyway."""
    found: list[list[Piece]] = []
    shut = False
    for clause in clauses:
        shut = has(clause, "shut") or (shut and has(clause, "earlier", "now", "recent"))
        if not shut or has(clause, *SUBJECTS, *_COUNTED, *ASKS, "next_day", "later", "unknown"):
            found.append(clause)
    return found


def _opening_story(clause: list[Piece], pieces: list[Piece]) -> list[Piece]:
    """Where the money came from, told before anything else: "I broke into my savings and..."."""
    opening = list(takewhile(lambda piece: piece.kind in (*_OF_A_STORY, "story", "unknown"), clause))
    nouns = [piece for piece in of_kind(opening, "story") if piece.end - piece.start > 1]
    follows = clause[len(opening) :][:1]
    tells = bool(nouns) and has(opening, "unknown") and has(pieces, *SUBJECTS) and has(pieces, *TRADES)
    return opening if tells and follows and not has(follows, *SUBJECTS, *_JOINS) else []


def _is_a_part(clause: list[Piece]) -> bool:
    """It holds something that is asked for, or a figure that goes into the answer."""
    if has(clause, "opinion"):
        return False
    asks = has(clause, *ASKS) and has(clause, *SUBJECTS, *_MOVES, "gain", "earn", "worth", "now", *_TIMES)
    return asks or has(clause, *_COUNTED, *_ASKED_FOR)


def _only_introduces(clause: list[Piece], elsewhere: list[Piece]) -> bool:
    """ "A friend keeps recommending X" asks for no opinion, and brings in the subject."""
    tells = any(piece.end - piece.start > 1 for piece in of_kind(clause, "story")) and has(clause, "opinion")
    is_plain = all(piece.kind in (*_OF_A_STORY, *SUBJECTS, "story", "opinion", "comma", "sum") for piece in clause)
    return tells and is_plain and has(clause, *SUBJECTS) and not has(elsewhere, *SUBJECTS)


def _is_another_question(clause: list[Piece]) -> bool:
    asks_how_long = says(clause, "how long") and not has(clause, *SUBJECTS, *_COUNTED)
    return (
        has(clause, "why")
        or asks_how_long
        or (has(clause, "unknown") and has(clause, *ASKS) and not has(clause, *_NARROWS))
    )


def _is_of_filings(pieces: list[Piece]) -> bool:
    """Beside such a question, an unknown word may name a part of the company."""
    return any(is_filed(piece.text) for piece in of_kind(pieces, "field"))


def _is_passing(clause: list[Piece], elsewhere: list[Piece], rest: list[list[Piece]], *, later: bool) -> bool:
    """Before a question about prices, a clause of unknown words alone is a remark, unless it heads a list of names."""
    is_bare = has(clause, "unknown") and all(piece.kind in _OF_A_BARE_REMARK for piece in clause)
    of_prices = has(elsewhere, "field") and has(elsewhere, "name", "index") and not _is_of_filings(elsewhere)
    is_listed = any(
        following[0].kind in SUBJECTS and following[1].kind in _JOINS for following in rest if following[1:]
    )
    is_listed &= sum(piece.end - piece.start for piece in clause) <= _LONGEST_NAME
    leads = any(has(following, *ASKS) for following in rest) and not has(elsewhere, "unknown")
    is_beside_names = is_listed or sum(has(each, *SUBJECTS) for each in rest) > 1
    return (is_bare and of_prices and leads and not is_beside_names) or _is_a_remark(clause, elsewhere, later=later)


def _is_a_remark(clause: list[Piece], elsewhere: list[Piece], *, later: bool) -> bool:
    if has(clause, *_NARROWS, *ASKS) or not has(clause, "unknown", "story"):
        return False
    if not has(clause, "unknown"):
        return not has(clause, *SUBJECTS, *TRADES, *_TIMES, *_MOVES, "gain", "earn", "worth", "order", "which")
    personal = has(clause, "story")
    if later:
        return personal and not has(clause, *SUBJECTS, *TRADES, *_TIMES)
    if not (has(clause, *SUBJECTS) or has(elsewhere, *SUBJECTS, "macro", "stocks", "funds", "sector", "country")):
        return False  # the unknown word may be the subject
    dated_elsewhere = has(elsewhere, *_TIMES, *_COUNTED, "now")
    if _qualifies_a_name(clause) or (has(clause, *_TIMES) and not dated_elsewhere and not has(clause, *SUBJECTS)):
        return False
    a_courtesy = has(clause, "plain") and all(piece.kind in ("unknown", "plain", "tail", "comma") for piece in clause)
    return personal or (a_courtesy and not _is_of_filings(elsewhere)) or has(clause, "pause", "stop", *SUBJECTS)


def _qualifies_a_name(clause: list[Piece]) -> bool:
    """An unknown word beside a name may be a part of that company, or a second name."""
    said = [piece.kind for piece in clause if piece.kind not in ("tail", "of")]
    joined = [kind for kind in said if kind not in _JOINS]
    listed = any(
        a == "unknown" and b in _JOINS and c in SUBJECTS for a, b, c in zip(said, said[1:], said[2:], strict=False)
    )
    return listed or any(a in SUBJECTS and b == "unknown" for a, b in pairwise(joined))


def _still_meant(clause: list[Piece], elsewhere: list[Piece]) -> list[Piece]:
    """A remark may bring in the subject, and its period."""
    if not has(clause, *SUBJECTS):
        return []
    kinds = (*SUBJECTS, *BREAKS, "pause", *(() if has(elsewhere, *_TIMES, *_COUNTED) else (*_TIMES, "edge")))
    return of_kind(clause, *kinds)
