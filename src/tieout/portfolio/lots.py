"""What the shares held cost, and what each sale gained, first in first out or at average cost."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Literal

from tieout.portfolio.moves import Move
from tieout.portfolio.rates import ONE, ZERO

Method = Literal["fifo", "average"]
Rate = Callable[[str, date], Decimal]
"""What one unit of a currency was worth on a day."""


@dataclass(slots=True)
class Lot:
    shares: Decimal
    cost: Decimal | None
    """Of all its shares, with fees, at the exchange rate of the day they were bought. None if it is not known."""
    day: date


@dataclass(slots=True)
class Sale:
    move: Move
    proceeds: Decimal
    """After fees, of the shares whose cost is known."""
    cost: Decimal
    unknown: Decimal
    """How many of the shares sold have no known cost."""


@dataclass(slots=True)
class Lots:
    """Of one symbol. Each account has its own."""

    held: defaultdict[str, deque[Lot]] = field(default_factory=lambda: defaultdict(deque))
    sales: list[Sale] = field(default_factory=list)


def lots_of(moves: Iterable[Move], until: date, method: Method, rate: Rate) -> Lots:
    lots = Lots()
    for move in moves:
        if move.day > until:
            break
        if not move.shares or (move.to and move.shares > 0):  # a transfer's lots move with its other side
            continue
        held = lots.held[move.account]
        if move.kind == "split":
            _split(held, move)
        elif move.shares > 0:
            paid, day = -move.cash if move.kind == "buy" else move.cost, move.bought or move.day
            _add(held, Lot(move.shares, None if paid is None else paid * rate(move.currency, day), day), method)
        elif move.kind == "sell":
            lots.sales.append(_sale(move, take(held, -move.shares), rate))
        else:
            for lot in take(held, -move.shares):
                if move.to:
                    _add(lots.held[move.to], lot, method)
    return lots


def _add(held: deque[Lot], lot: Lot, method: Method) -> None:
    if method == "average" and held:
        pool = held[0]
        pool.shares += lot.shares
        pool.cost = None if pool.cost is None or lot.cost is None else pool.cost + lot.cost
        return
    place = len(held)
    while place and held[place - 1].day > lot.day:  # shares that are transferred in keep their age
        place -= 1
    held.insert(place, lot)


def take(held: deque[Lot], shares: Decimal) -> list[Lot]:
    taken = []
    while held and shares > 0:
        lot = held[0]
        if lot.shares <= shares:
            taken.append(held.popleft())
        else:
            cost = None if lot.cost is None else lot.cost * shares / lot.shares
            taken.append(Lot(shares, cost, lot.day))
            lot.shares, lot.cost = lot.shares - shares, None if lot.cost is None else lot.cost - (cost or ZERO)
        shares -= taken[-1].shares
    return taken


def _sale(move: Move, taken: list[Lot], rate: Rate) -> Sale:
    cost = unknown = ZERO
    for lot in taken:
        if lot.cost is None:
            unknown += lot.shares
        else:
            cost += lot.cost
    known = ONE + unknown / move.shares if unknown else ONE
    return Sale(move, move.cash * rate(move.currency, move.day) * known, cost, unknown)


def _split(held: deque[Lot], move: Move) -> None:
    if not (before := sum(lot.shares for lot in held)):
        held.append(Lot(move.shares, None, move.day))
        return
    after = left = before + move.shares
    for lot in held:
        lot.shares = lot.shares * after / before
        left -= lot.shares
    held[-1].shares += left  # what rounding lost
