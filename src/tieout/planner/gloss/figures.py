"""The roles in a question about figures, where they depend on more than a piece's neighbours."""

from itertools import pairwise

from tieout.market.fields import FIELDS
from tieout.planner.gloss.context import EXTREMES, in_context
from tieout.planner.gloss.frames import MOVES, UNIVERSES, is_about_a_universe, subjects
from tieout.planner.gloss.pieces import ASKS, BREAKS, PERIODS, SUBJECTS, Piece, has, of_kind, says, word
from tieout.planner.gloss.vocabulary import is_filed
from tieout.planner.request import Request
from tieout.values.formats import show_day

_JOINS = (*BREAKS, "and", "link", "pause", "list")
_PAIRED = ("beta", "correlation")
_MARKETS = ("SPY", "QQQ", "VOO", "IVV")


def _parts(pieces: list[Piece], joins: tuple[str, ...] = _JOINS) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        parts[-1].append(piece)
        if piece.kind in joins:
            parts.append([])
    return parts


def arrange_figure(pieces: list[Piece], intent: str, earlier: Request | None) -> list[Piece]:
    # "How about Apple?"; and "how was the year before?" after a company's results, which still asks for those.
    of_results = (
        earlier and not has(pieces, *SUBJECTS) and any(FIELDS[ask.field].timing == "fiscal" for ask in earlier.asks)
    )
    if earlier and not has(pieces, *(() if of_results else PERIODS), "field", "trend"):
        pieces = [piece for piece in pieces if piece.kind != "how"] or pieces
    if not says(pieces, "operating cash flow"):
        pieces = [piece.but("field", "cash and equivalents") if piece.kind == "cash" else piece for piece in pieces]
    of_returns = earlier is None or any("return" in ask.field and "rank" not in ask.field for ask in earlier.asks)
    if not (of_returns or has(pieces, "field", "gain", "earn", *SUBJECTS, *MOVES)) and has(pieces, "how_much"):
        pieces = [p.but("field", "cagr") if p.kind == "annualised" else p for p in pieces]
    pieces = _gains(_trends(_closes(pieces)), intent, earlier)
    pieces = _up_to_now(pieces) if intent == "figure" else pieces
    pieces = _benchmarks(_universe(pieces, intent), intent, earlier)
    pieces = _ends(_compared_with_a_time(pieces, earlier))
    if intent in ("figure", "news"):
        pieces = _moves_as_fields(_claims(pieces, intent))
    if intent == "difference" and not subjects(pieces) and earlier:
        pieces = _against_that_day(pieces, earlier)
    if intent == "difference" and has(pieces, "down", "fall"):  # to fall less is to do better
        pieces = [piece for piece in pieces if piece.kind != "less"]
    if intent == "difference" and len(subjects(pieces)) < 2 and has(pieces, "day") and not has(pieces, "than", "minus"):
        pieces = sorted(pieces, key=lambda piece: piece.kind != "now")  # a change runs up to now
    if intent == "difference":  # "A and B's gap" does not ask for A and B too
        pairs = pairwise([*pieces, pieces[-1]])
        pieces = [piece for piece, after in pairs if not (piece.kind == "and" and after.kind in SUBJECTS)]
    of_returns = intent == "difference" or (intent == "figure" and has(pieces, "mean") and not has(pieces, "grain"))
    if of_returns and len(subjects(pieces)) > 1 and not has(pieces, "field", "series", "macro"):
        pieces = [piece.but("field", "return") if piece.kind in MOVES else piece for piece in pieces]
    if earlier and len(subjects(pieces)) == 1:
        pieces = [piece.but("also", "add in") if piece.kind == "together" else piece for piece in pieces]
    return [in_context(piece, pieces, intent) for piece in pieces]


def _against_that_day(pieces: list[Piece], earlier: Request) -> list[Piece]:
    """After a past price, "and the difference from now?" is the change since that day."""
    days = [when.period.start for when in earlier.periods if when.period.kind == "day"]
    times = of_kind(pieces, *PERIODS)
    is_of_the_two = has(times, "now") and all(each.kind == "now" or each.text == "that day" for each in times)
    if not (is_of_the_two and len(earlier.subjects) == 1 == len(earlier.periods) and days and days[0]):
        return pieces
    kept = [each.but(text="today") if each.kind == "now" else each for each in pieces if each.text != "that day"]
    return [*kept, word(show_day(days[0]), times[-1], "day")]


def _up_to_now(pieces: list[Piece]) -> list[Piece]:
    """In "how far is it from June's high?", June is the high's, and the distance is today's."""
    times = [each for each in of_kind(pieces, *PERIODS) if each.kind != "now"]
    bases = [b for a, b in pairwise(pieces) if b.role == "base" and a.kind == "named" and [a] == times]
    if not bases or not has(pieces, "now", "up", "down"):
        return pieces
    return [*(each for each in pieces if each.kind != "now"), word("", bases[0], "to_now")]


def _closes(pieces: list[Piece]) -> list[Piece]:
    """ "By the close" is the basis of a high or a low, and else only says how another figure is taken."""
    if says(pieces, *EXTREMES):
        return [piece.but("word", "closing basis") if piece.kind == "closes" else piece for piece in pieces]
    if has(pieces, "field", *MOVES) and not has(pieces, "bound"):
        return [piece for piece in pieces if piece.kind != "closes"]
    return [piece.but("field", "closing price") if piece.kind == "closes" else piece for piece in pieces]


def _trends(pieces: list[Piece]) -> list[Piece]:
    """How a price went over a period is its return. To be shown its course is a chart."""
    stretch = has(pieces, "named", "trailing", "range")
    asks_how = any(piece.text == "how" for piece in pieces) and not has(pieces, "chart", "how_much")
    of_prices = all(piece.text == "price" for piece in of_kind(pieces, "field")) and not has(pieces, "series", "macro")
    if says(pieces, *_PAIRED, "volatility", "drawdown", "return") and not has(pieces, "chart"):
        pieces = [piece for piece in pieces if piece.kind != "trend"]
    found = []
    for piece in pieces:
        if asks_how and of_prices and piece.kind == "field" and has(pieces, "trend"):
            continue
        if asks_how and of_prices and piece.kind == "field" and stretch:
            piece = piece.but(text="return")
        if piece.kind == "trend":
            piece = piece.but("field", "return") if asks_how and of_prices else piece.but("chart", "chart")
        elif piece.kind == "how" and not has(pieces, "field", "trend", "series", "macro", *MOVES):
            piece = piece.but(text="how doing")
        found.append(piece)
    return found


def _gains(pieces: list[Piece], intent: str, earlier: Request | None) -> list[Piece]:
    """With no money at stake, what a company earned is its income, and what its stock gained is its return."""
    if has(pieces, "field"):
        return [piece for piece in pieces if piece.kind != "earn" and piece.text != "profit"]
    fiscal = any("fiscal" in piece.text or "latest" in piece.text for piece in of_kind(pieces, "named"))
    in_money = has(pieces, "how_much_money", "how_much", "currency") and not has(pieces, "in_percent", "own", "buy")
    found = []
    for piece in pieces:
        earned = piece.kind == "earn" and in_money and intent == "figure" and not has(pieces, "index")
        if (piece.kind == "earn" or piece.text == "profit") and (fiscal or (earned and not _is_a_fund(pieces))):
            piece = piece.but("field", "net income")
        elif piece.kind == "earn" or piece.text == "profit":
            plain = intent == "select" and not has(
                pieces, "bound", "max", "min", "more", "less", "best", "good", "order", "top"
            )
            piece = piece.but("up", "up") if plain else piece.but("field", "return")
        elif piece.text == "loss":
            piece = piece.but("down", "down")
        found.append(piece)
    return found


def _is_a_fund(pieces: list[Piece]) -> bool:
    return has(pieces, "funds") or any(piece.text.endswith(".OF") for piece in subjects(pieces))


def _universe(pieces: list[Piece], intent: str) -> list[Piece]:
    if not is_about_a_universe(pieces):
        return [piece for piece in pieces if piece.kind not in ("stocks", "funds", "held")]
    found = []
    for before, piece in pairwise([pieces[-1].but("stop"), *pieces]):
        if piece.kind in SUBJECTS and not piece.role:
            piece = piece.but(role="against" if before.kind in ("than", "beat", "against") else "list")
        found.append(piece)
    # "Among" keeps "the stock that rose most" to one.
    several = any(piece.text == "which ones" for piece in pieces) or has(pieces, "top")
    return [*found, word("stocks", pieces[-1], "stocks")] if several else [word("among", pieces[0]), *found]


def _benchmarks(pieces: list[Piece], intent: str, earlier: Request | None) -> list[Piece]:
    """What a figure is set against comes after its subject, as in English."""
    marks = [
        index
        for index, (a, b) in enumerate(pairwise(pieces))
        if a.kind in ("than", "beat", "against") and b.kind in SUBJECTS
    ]
    if not marks:
        markets = [piece for piece in subjects(pieces) if piece.kind == "index" or piece.text in _MARKETS]
        leads = says(pieces, "beta") and len(markets) == 1 and len(subjects(pieces)) > 1 and not markets[0].role
        return [piece.but(role="against") if leads and piece is markets[0] else piece for piece in pieces]
    mark, name = pieces[marks[0] : marks[0] + 2]
    rest = pieces[: marks[0]] + pieces[marks[0] + 2 :]
    if not (subjects(rest) or earlier or has(rest, *UNIVERSES)):
        return pieces
    if says(pieces, *_PAIRED) or (earlier and earlier.against and not has(pieces, "field")):
        return [*rest, mark.but("word", "against"), name.but(role="against")]
    if name.role == "against":
        degree = of_kind(rest, "more", "less", "good", "bad", "er")[:1] if mark.kind != "beat" else []
        high = not degree or degree[0].kind in ("more", "good", "er")
        falls = of_kind(rest, "down", "fall")
        verb = mark if mark.kind == "beat" else mark.but("beat", "beat" if high != bool(falls) else "lag")
        if any(piece.text != "return" for piece in of_kind(rest, "field")) and degree:
            verb = degree[0]
        return [*(p for p in rest if p not in degree and (p.kind not in MOVES or has(rest, "bound"))), verb, name]
    others = [index for index, piece in enumerate(rest) if piece.kind in SUBJECTS]
    if others and others[0] >= marks[0]:
        return [*rest[: others[0] + 1], mark, name, *rest[others[0] + 1 :]]
    return pieces


def _compared_with_a_time(pieces: list[Piece], earlier: Request | None) -> list[Piece]:
    """Against one earlier time alone, a filed figure or a series changes on the year, and a price since then."""
    times = [piece for piece in of_kind(pieces, *PERIODS) if piece.kind != "now"]
    for index, (mark, time) in enumerate(pairwise(pieces)):
        if mark.kind != "than" or time.kind not in ("day", "named"):
            continue
        yearly = has(pieces, "macro") or any(is_filed(piece.text) for piece in of_kind(pieces, "field"))
        yearly |= any(piece.text.startswith(("CPI", "PCE", "M2")) for piece in of_kind(pieces, "series"))
        a_year = time.text == "1 years ago" or (time.text == "last year" and len(times) == 1)
        if a_year and yearly and not any(piece.text.endswith("inflation") for piece in pieces):
            new = time.but("yoy", "yoy")
        elif len(times) > 1:
            return pieces
        elif time.kind == "day" or has(pieces, "series", "macro"):
            new = time.but("range", f"since {time.text}")
        else:
            new = time.but("unknown")
        kept = [piece for piece in (*pieces[:index], new, *pieces[index + 2 :]) if piece.kind != "now"]
        moved = {} if has(pieces, *MOVES) or len(subjects(pieces)) > 1 else {"more": "up", "less": "down"}
        return [piece.but(moved[piece.kind], moved[piece.kind]) if piece.kind in moved else piece for piece in kept]
    return pieces


def _ends(pieces: list[Piece]) -> list[Piece]:
    """A day that is named beside "this year" or "since March" ends that period."""
    times = [piece for piece in of_kind(pieces, *PERIODS) if piece.kind != "now"]
    days = of_kind(times, "day", "until")
    running = [piece for piece in times if piece.text.startswith(("since", "year to date", "ytd", "this year"))]
    between = [piece for piece in pieces if times and times[0].end <= piece.start < times[-1].start]
    if len(times) == 2 and len(days) == 1 == len(running) and not has(between, "field", "and", "link", *ASKS):
        start = running[0].text.removeprefix("since ") if running[0].text.startswith("since") else "January"
        if start == "January" and days[0].text[-4:].isdigit():
            start += f" {days[0].text[-4:]}"
        whole = running[0].but("range", f"from {start} to {days[0].text}")
        return [whole if piece is running[0] else piece for piece in pieces if piece is not days[0]]
    if [piece.kind for piece in times] == ["day", "until"]:
        whole = times[0].but("range", f"from {times[0].text} to {times[1].text}")
        return [whole if piece is times[0] else piece for piece in pieces if piece is not times[1]]
    is_a_level = has(pieces, "trailing") or not (has(pieces, *MOVES) or says(pieces, "return", *EXTREMES))
    return [piece.but("day" if is_a_level else "unknown") if piece.kind == "until" else piece for piece in pieces]


def _claims(pieces: list[Piece], intent: str) -> list[Piece]:
    """A move that is told, and not asked about, is a premise for the prices to check."""
    found: list[Piece] = []
    parts = _parts(pieces, (*BREAKS, "pause"))
    for index, part in enumerate(parts):
        asked_later = any(has(later, *ASKS, "field") for later in parts[index + 1 :])
        told = asked_later and not has(part, *ASKS, "bound", "grain", "max", "min", "yoy")
        told &= all(piece.text == "price" for piece in of_kind(part, "field"))
        if told and has(part, "series", "macro"):  # no premise is checked against a series
            asks_the_move = has(
                [piece for later in parts[index + 1 :] for piece in later], *MOVES, "in_percent", "in_points"
            )
            part = [piece for piece in part if piece.kind not in MOVES or asks_the_move]
        elif (told or intent == "news") and has(part, "up", "down", "double"):
            part = [p.but(role="claim") if p.kind in ("up", "down", "double", "percent") else p for p in part]
            part = [piece for piece in part if piece.kind not in ("more", "less") and piece.text != "price"]
        found += part
    return found


def _moves_as_fields(pieces: list[Piece]) -> list[Piece]:
    """In "how much did it rise, and what was its drawdown?", the rise is a figure of its own."""
    parts = _parts(pieces)
    if not any(has(part, "field") and not has(part, *MOVES) for part in parts) or has(pieces, "series", "macro"):
        return pieces
    fields = [piece for piece in of_kind(pieces, "field") if not piece.role]
    if any(is_filed(piece.text) or "return" in piece.text or piece.text == "dividend" for piece in fields):
        return pieces
    found = []
    for part in parts:
        alone = not has(part, "field", "max", "min", "best", "grain", "how_often") and has(part, "rise", "fall", *ASKS)
        moves = [piece for piece in of_kind(part, *MOVES) if not piece.role] if alone else []
        found += [piece.but("field", "return") if piece in moves[:1] else piece for piece in part]
    return found
