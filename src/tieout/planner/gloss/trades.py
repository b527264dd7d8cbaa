"""Purchases, holdings and sales: each gathers its own size, name, price and day, and is told in English order."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from tieout.languages import about
from tieout.planner.gloss.pieces import BREAKS, SUBJECTS, TRADES, Piece, has, of_kind, says, word
from tieout.planner.request import Request

_SIZES = ("money", "shares", "lots", "number", "total")
_SUMS = ("money", "number", "goal", "total", "made")
_TIMES = ("day", "named", "trailing", "range", "until")
_SLOTS = {
    **dict.fromkeys(_SIZES, "size"),
    **dict.fromkeys(_TIMES, "time"),
    **dict.fromkeys((*TRADES, "regular"), "verb"),
    "price": "price",
    "goal": "price",
    "every": "every",
}
_OUTPUTS = ("gain", "worth", "proceeds", "paid", "average_cost", "left", "up", "down", "change", "in_percent")
_HOW_MUCH = ("how_much", "how_much_money")
_SHARES_IN_A_LOT = 100
_JOINS = (*BREAKS, "link", "pause", "if")


@dataclass(slots=True, eq=False)
class _Event:
    slots: dict[str, Piece] = field(default_factory=dict)
    names: list[Piece] = field(default_factory=list)
    total: Piece | None = None
    """What all of its shares cost together."""
    closed: bool = False
    asked: bool = False
    """Its clause asks for a figure, so its day is that of the valuation."""
    sums_up: bool = False
    """Its size follows "these" or "in all"."""

    @property
    def verb(self) -> str:
        kind = self.slots["verb"].kind if "verb" in self.slots else ""
        return "buy" if kind == "regular" else kind

    @property
    def in_shares(self) -> bool:
        return "size" in self.slots and self.slots["size"].kind in ("shares", "lots")


def arrange_trades(pieces: list[Piece], language: str, earlier: Request | None) -> tuple[str, list[Piece]]:
    """The kind of question, and its pieces in the order and with the roles that English would give them."""
    intent = _intent(pieces, earlier)
    if intent != "what_if":
        return intent, _budget(pieces, intent)
    if not (earlier and earlier.lots):  # "B instead of A" then weighs the two
        pieces = [piece.but(role="other") if piece.role == "old" else piece for piece in pieces]
    events, rest = _events(_in_one_currency(pieces), verb_last=about(language).verb_last)
    events, unexplained = _without_restatements(events)
    rest += unexplained
    # "Each" among the trades says where the money went. In the question itself, it asks for the lots apart.
    last = max((piece.end for event in events for piece in (*event.slots.values(), *event.names)), default=0)
    into_each = [piece for piece in of_kind(rest, "each") if piece.start < last]
    events = _merged(_on_each_day(events) if into_each else events)
    if says(rest, "average cost") and has(pieces, "if", "can", "now"):
        _added_today(events, earlier)
    told = [piece for event in events for piece in _told(event, events, earlier)]
    earned = has(rest, "gain") or says(rest, "return")
    if earned and not has(pieces, "sell") and not (earlier and earlier.lots):  # "in 2024" is not "up to its end"
        told = [p.but("unknown") if p.kind == "named" and p.role == "end" else p for p in told]
    weighs = [word("vs", piece) for piece in of_kind(rest, "which")[:1]]
    return intent, [*weighs, *into_each[:1], *told, *_asked([p for p in rest if p not in into_each], pieces, language)]


def _intent(pieces: list[Piece], earlier: Request | None) -> str:
    sums = of_kind(pieces, *_SUMS)
    if has(pieces, "how_many_shares") and not has(pieces, "every", "shares", "lots", "gain", "worth"):
        return "afford" if len(sums) == 1 and not has(pieces, "made") else "what_if"
    asks_the_fee = any(a.text.endswith("fee") and b.kind in (*_HOW_MUCH, "needed") for a, b in pairwise(pieces))
    of_a_fund = any(piece.text.endswith(".OF") for piece in pieces)
    if asks_the_fee and of_a_fund and len(sums) == 1 and not has(pieces, "charge", "sell", "every", "gain", "worth"):
        return "afford"
    wants_the_stake = has(pieces, "invested", "needed") and not has(pieces, "every", "shares", "lots")
    return "required" if wants_the_stake and len(sums) == 1 and has(pieces, *_TIMES) else "what_if"


def _budget(pieces: list[Piece], intent: str) -> list[Piece]:
    found = []
    for piece in pieces:
        if piece.kind in _SUMS:
            piece = piece.but("money", role="amount" if intent == "afford" else "target")
        elif piece.kind in ("price", "charge"):
            piece = piece.but(role="price" if piece.kind == "price" else "fee")
        elif piece.kind == "until":
            piece = piece.but(role="end")
        elif piece.kind == "left" and has(pieces[pieces.index(piece) + 1 :][:1], *_SUMS):
            continue  # "I have 5,000 left" is the budget
        elif piece.kind in ("stocks", "funds", "worth", "own", "cash", "proceeds", "now", *_HOW_MUCH):
            continue
        found.append(piece)
    of_a_fund = intent == "afford" and any(piece.text.endswith(".OF") for piece in pieces)
    return [*found, word("fractional", pieces[-1])] if of_a_fund else found


def _in_one_currency(pieces: list[Piece]) -> list[Piece]:
    """After "10,000 yuan", "5,000 more" is yuan too."""
    units = {piece.text.partition(" ")[2] for piece in of_kind(pieces, "money")}
    if len(units) != 1 or has(pieces, "shares", "lots"):
        return pieces
    return [piece.but("money", f"{piece.text} {min(units)}") if piece.kind == "number" else piece for piece in pieces]


def _events(pieces: list[Piece], *, verb_last: bool) -> tuple[list[_Event], list[Piece]]:
    """A piece whose place is taken starts a new event. Returns the events, and the pieces that are in none."""
    events, rest = [_Event()], list[Piece]()
    several = len(of_kind(pieces, *_SIZES)) > 1
    for index, piece in enumerate(pieces):
        event, slot = events[-1], _SLOTS.get(piece.kind)
        if piece.kind in SUBJECTS:
            if event.closed or (several and event.names and "size" in event.slots):
                events.append(event := _Event())
            event.names.append(piece)
        elif slot:
            if _takes_as_a_price(event, piece):
                continue
            after_its_verb = slot == "time" and not verb_last and {"verb", "size"} <= event.slots.keys()
            restates = slot == "verb" == _SLOTS.get(event.verb) and event.verb == "own" and piece.kind != "own"
            if event.closed or after_its_verb or (slot in event.slots and not (restates and "size" not in event.slots)):
                events.append(event := _Event())
            event.slots[slot] = piece
            if slot == "size":
                before = [each for each in pieces[:index] if each.kind not in ("buy", "own")][-1:]
                event.sums_up = has(before, "sum") or (has(before, "aforesaid") and event.verb not in ("buy", "add"))
            event.closed = verb_last and slot == "verb"
        else:
            rest.append(piece)
            event.asked |= piece.kind in (*_OUTPUTS, *_HOW_MUCH, "closes", "field") and not event.closed
            event.closed |= piece.kind in _JOINS and bool(event.slots.keys() & {"verb", "size"})
    return [event for event in events if event.slots or event.names], rest


def _without_restatements(events: list[_Event]) -> tuple[list[_Event], list[Piece]]:
    """After 300 shares and 200 more, "these 500" are no third lot. Also returns the totals that do not add up."""
    unexplained = []
    for index, event in enumerate(events):
        size, lots = event.slots.get("size"), _lots_before(event, events[:index])
        if not size or not lots or "price" in event.slots or event.verb == "add":
            continue
        adds_up = sum(_count(lot.slots["size"]) for lot in lots) == _count(size)
        valued = event.asked and event.verb in ("", "own") and event.in_shares
        if event.verb == "sell":
            if adds_up and event.in_shares:
                del event.slots["size"]
        elif (event.sums_up or valued) and (event.verb != "buy" or len(lots) > 1):
            del event.slots["size"]
            if not adds_up or (event.verb == "buy" and "time" in event.slots):
                unexplained.append(size.but("unknown"))
    return [event for event in events if event.slots or event.names], unexplained


def _lots_before(event: _Event, before: list[_Event]) -> list[_Event]:
    """The purchases that an event's size could be the total of."""
    wanted, names, lots = {name.text for name in event.names}, set[str](), []
    for each in before:
        names = {name.text for name in each.names} or names
        alike = "size" in each.slots and each.in_shares == event.in_shares and each.verb != "sell"
        if alike and (not wanted or not names or names & wanted):
            lots.append(each)
    return lots if any(each.verb in ("buy", "add", "own") for each in before) else []


def _count(size: Piece) -> Decimal:
    return Decimal(size.text.split()[0].replace(",", "")) * (_SHARES_IN_A_LOT if size.kind == "lots" else 1)


def _takes_as_a_price(event: _Event, piece: Piece) -> bool:
    """Beside a number of shares, a sum that was spent is what they cost."""
    size = event.slots.get("size")
    if event.closed or not size or {size.kind, piece.kind} not in ({"total", "shares"}, {"total", "lots"}):
        return False
    event.total, event.slots["size"] = (size, piece) if size.kind == "total" else (piece, size)
    return True


def _on_each_day(events: list[_Event]) -> list[_Event]:
    """In "in January and in July, $500 each", the first day has the size of the second.

    Where each day has a size of its own, the readers pair them in order.
    """
    shared = ("size", "verb") if sum("size" in event.slots for event in events) == 1 else ("verb",)
    for event, after in reversed(list(pairwise(events))):
        if event.slots.keys() == {"time"} and "time" in after.slots and not after.asked:
            event.slots |= {slot: piece for slot, piece in after.slots.items() if slot in shared}
    return events


def _merged(events: list[_Event]) -> list[_Event]:
    """Join what one trade was told in two clauses: "I hold 100 shares; I bought them last May"."""
    found: list[_Event] = []
    for event in events:
        before = found[-1] if found else None
        if before and _is_a_price(event, before):
            event.slots["price"] = event.slots.pop("size")
        if before and _continues(event, before):
            verb = event.slots.get("verb") if before.verb in ("", "own") and event.verb else before.slots.get("verb")
            before.slots |= event.slots | ({"verb": verb} if verb else {})
            before.names += [name for name in event.names if name.text not in {each.text for each in before.names}]
            before.total = before.total or event.total
        else:
            found.append(event)
    return found


def _added_today(events: list[_Event], earlier: Request | None) -> None:
    """In "if I add 100 more, what is my average cost?", they are bought today."""
    lots = [each for each in events if "size" in each.slots]
    is_more = bool(lots) and lots[-1].verb == "add" and (len(lots) > 1 or bool(earlier and earlier.lots))
    if is_more and not lots[-1].slots.keys() & {"time", "price", "every"}:
        lots[-1].slots["time"] = word("0 days ago", lots[-1].slots["verb"], "day")


def _is_a_price(event: _Event, before: _Event) -> bool:
    """It is the 1,500 of "100 shares, bought for 1,500"."""
    bare = (
        "size" in event.slots
        and event.slots["size"].kind in ("money", "number")
        and event.slots.keys() <= {"size", "verb"}
    )
    return bare and not event.names and before.in_shares and event.verb in ("buy", "sell")


def _continues(event: _Event, before: _Event) -> bool:
    if (event.slots.keys() & before.slots.keys()) - {"verb"}:
        return False
    if "sell" in (event.verb, before.verb):
        return not before.slots.keys() & {"verb", "size"} or (
            before.verb == "sell" and not event.verb and not event.asked
        )
    time = event.slots.get("time")
    values = time is not None and (
        time.kind == "until" or (event.asked and not event.verb and "size" not in event.slots)
    )
    is_a_goal = "price" in event.slots and event.slots["price"].kind == "goal"
    return not (values or is_a_goal or (event.verb == "add" and "size" in before.slots))


def _told(event: _Event, events: list[_Event], earlier: Request | None) -> list[Piece]:
    slots, anchor = event.slots, next(iter([*event.slots.values(), *event.names]))
    held = [other for other in events if "size" in other.slots and other.verb != "sell"]
    found = []
    verb = event.verb or next((other.verb for other in held if other.verb in ("buy", "own")), "") * ("size" in slots)
    if verb and (len(slots) > 1 or verb == "sell"):
        found.append(word({"buy": "bought", "add": "added another", "own": "own", "sell": "sold"}[verb], anchor))
    if size := slots.get("size"):
        role = "shares" if event.in_shares else "amount"
        whole = any(other.slots["size"].text == size.text for other in held) and len(held) == 1
        if verb != "sell" or not (held or (earlier and earlier.lots)):
            found.append(size.but(role=role))
        elif not whole:
            found.append(size.but(role="sold"))
    for index, name in enumerate(_names(event, events)):
        found += [word("and" if index else "of", name), name]
    if price := slots.get("price"):
        found += [word("at", price), price.but(role="sale" if verb == "sell" or price.kind == "goal" else "price")]
    if event.total:
        found += [
            word("for", event.total),
            event.total.but(role="sale" if verb == "sell" else "price"),
            word("in total", anchor),
        ]
    if "every" in slots:
        found.append(slots["every"])
    elif "verb" in slots and slots["verb"].kind == "regular" and not any("every" in each.slots for each in events):
        found.append(slots["verb"].but("unknown"))
    if time := slots.get("time"):
        found.append(time.but(role=_time_role(event, events, earlier)))
    return [*found, word("", anchor, "comma")]


def _names(event: _Event, events: list[_Event]) -> list[Piece]:
    """Where several are named, a purchase that names none is of the one before."""
    named = {name.text for each in events for name in each.names}
    if event.names or len(named) < 2 or "size" not in event.slots or event.verb == "sell":
        ordered = sorted(event.names, key=lambda name: bool(name.role))
        return [name.but(role="") if name.role == "other" else name for name in ordered]
    if sum("size" in each.slots for each in events) < 2:
        return []
    before = [each.names for each in events[: events.index(event)] if each.names]
    return before[-1][-1:] if before else []


def _time_role(event: _Event, events: list[_Event], earlier: Request | None) -> str:
    time = event.slots["time"]
    others = [each for each in events if each is not event]
    started = any(each.slots.keys() & {"time", "price"} and each.verb != "sell" for each in others)
    if time.kind == "trailing" and not time.text.startswith("over") and started and "size" not in event.slots:
        return "length"
    if event.verb == "sell" or time.kind == "until":
        return "end"
    if "size" in event.slots:
        return ""
    valued = event.verb in ("", "own") and time.kind in ("day", "named")
    return "end" if valued and (started or (event.asked and earlier is not None and bool(earlier.lots))) else ""


def _asked(rest: list[Piece], pieces: list[Piece], language: str) -> list[Piece]:
    """The terms, and then what is to be told."""
    found = [word("", pieces[0], "stop")]
    for charge in of_kind(rest, "charge"):
        found += [charge.but(role="fee"), word("", charge, "stop")]
    if has(rest, "fx") and not has(rest, "currency"):
        found.append(of_kind(rest, "fx")[0].but("currency", about(language).currency))
    parts: list[list[Piece]] = [[]]
    for piece in rest:
        if piece.kind in (*_JOINS, "and", "list"):
            parts.append([])
        elif piece.kind in ("max", "min", "best") and not has(rest, "which", "how_many_shares"):
            parts[-1].append(piece.but("unknown"))  # it picks a day to trade on, as in "on its best day"
        elif piece.kind not in ("charge", "stocks", "funds", "sum", "how", "max", "convert", "aforesaid"):
            parts[-1].append(piece)
    asking = False
    for part in parts:
        said = [each for piece in part if (each := _output(piece, part, pieces))]
        asks = has(said, *_OUTPUTS, "how_many_shares") or any(each.kind == "field" for each in said)
        found += [word("and", said[0])] * (asks and asking) if said else []
        found += said
        asking |= asks
    return found


def _output(piece: Piece, part: list[Piece], pieces: list[Piece]) -> Piece | None:
    if piece.kind in ("percent", "part"):
        several = len({each.text for each in of_kind(pieces, *SUBJECTS)}) > 1
        return piece.but(role="weight" if several else "")
    if piece.kind in ("invested", "needed"):
        costs = piece.kind == "invested" or has(pieces, "charge") or not has(pieces, "currency")
        return piece.but("paid", "cost") if costs else piece.but("worth", "worth")
    if piece.kind == "left" or (piece.kind == "proceeds" and any(each.text == "dividend" for each in part)):
        return piece.but("worth", "worth") if piece.kind == "left" else None
    if piece.kind == "portion":
        return piece.but("word", "weight")
    if piece.kind == "er":
        return piece.but("more", "more")
    if piece.kind == "field" and piece.text in ("price", "closing price"):
        return None
    if piece.kind not in _HOW_MUCH:
        return piece
    if has(part, "fee") and not has(part, *_OUTPUTS):
        return None
    own = has(part, *_OUTPUTS, "portion") or any(
        "price" not in each.text or "return" in each.text for each in of_kind(part, "field")
    )
    said_apart = (
        not has(part, "now", "sum")
        and has(pieces, *_OUTPUTS)
        and len(part) == 1
        and len(of_kind(pieces, *_HOW_MUCH)) == 1
    )
    return piece if own or said_apart else piece.but("worth", "worth")
