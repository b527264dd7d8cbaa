"""What sales brought in, what a supposed one would take, and gains by how long their shares were held."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tieout.market.directory import title
from tieout.portfolio import grounds
from tieout.portfolio.asked import Asked, summed
from tieout.portfolio.lots import take
from tieout.portfolio.moves import Move
from tieout.portfolio.rates import ZERO
from tieout.portfolio.splits import factor, scaled
from tieout.portfolio.standing import METHODS, converting, shares, unrealised_gain
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact
from tieout.values.periods import shift

_WITHOUT_DIVIDENDS = Note("This leaves out later dividends, and whatever the proceeds have earned.")


def _sales(asked: Asked) -> list[Move]:
    scope = asked.scope
    sales = [each for each in scope.between(asked.base, asked.last) if each.kind == "sell"]
    if not (sales := [each for each in sales if each.symbol in scope.symbols]):
        raise NoDataError("Your files show no such sale.")
    return sales


def proceeds(asked: Asked) -> Figure:
    sales = _sales(asked)
    amounts, (rates, notes) = (
        [asked.scope.converted(each.cash, each) for each in sales],
        grounds.exchanged_for(asked.scope, sales),
    )
    formula = summed([asked.shown(each) for each in amounts], "payments")
    return asked.over_the_period(sum(amounts, ZERO), formula, (grounds.transactions(sales) + rates, notes))


def sold_value(asked: Asked) -> Figure:
    scope, day, sales = asked.scope, asked.last, _sales(asked)
    total, terms, rows, notes = ZERO, [], grounds.transactions(sales), [_WITHOUT_DIVIDENDS]
    for symbol in dict.fromkeys(each.symbol for each in sales):
        prices = scope.books.prices[symbol]
        if prices.track is None:  # the last price would be that of the sale itself
            raise NoDataError(f"I have no price for {title(prices.instrument)}.")
        own = (each for each in sales if each.symbol == symbol)
        count = sum((scaled(-each.shares, factor(prices.splits, each.day, day)) for each in own), ZERO)
        total += scope.worth(symbol, count, day)
        terms.append(f"{exact(count)} {symbol} × {exact(prices.on(day).value)}{converting(asked, prices.currency)}")
        (read, said), (rates, stale) = prices.read(day, day), grounds.exchanged(scope, {prices.currency}, day, day)
        rows, notes = (*rows, *read, *rates), [*notes, *said, *stale]
    return asked.at_the_end(total, summed(terms, "holdings"), (rows, tuple(notes)))


def supposed_shares(asked: Asked, count: Decimal) -> Figure:
    held = shares(asked)
    if not 0 < count <= Decimal(str(held.value)):
        raise NoDataError(f"Your files show only {exact(held.number)} shares of {min(asked.scope.symbols)} to sell.")
    return replace(held, value=count, formula=f"{exact(count)} {min(asked.scope.symbols)}")


def supposed_cost(asked: Asked, count: Decimal) -> Figure:
    """Of the shares that a sale would take now."""
    read, symbol = supposed_shares(asked, count), min(asked.scope.symbols)
    held = [lots for account in asked.scope.accounts if (lots := asked.lots(symbol).held[account])]
    if len(held) > 1:
        raise NoDataError("You hold it in several accounts, each at its own cost. Name the one to sell from.")
    taken = take(deque(map(replace, held[0])), count)
    if any(lot.cost is None for lot in taken):
        raise NoDataError(f"Your files do not give the cost of {symbol}.")
    costs = [lot.cost or ZERO for lot in taken]
    terms = [f"{asked.shown(cost)} ({exact(lot.shares)} {symbol})" for lot, cost in zip(taken, costs, strict=True)]
    notes = (*read.notes, METHODS[asked.method])
    return asked.at_the_end(sum(costs, ZERO), summed(terms, "costs"), (read.rows, notes))


def _held_for(asked: Asked, *, over_a_year: bool) -> Figure:
    """The unrealised gain of the lots on one side of a year."""
    scope, day, whole = asked.scope, asked.last, unrealised_gain(asked)
    if asked.method != "fifo":
        raise NoDataError("An average cost does not tell how long each share was held.")
    if any(each.kind == "opening" and each.shares and not each.bought for each in scope.moves):
        raise NoDataError("Your files do not tell when all of those shares were bought.")
    worth = cost = ZERO
    for symbol in (each for each in scope.shares(day) if scope.books.prices[each].on(day).day):
        for lot in (lot for account in scope.accounts for lot in asked.lots(symbol).held[account]):
            if lot.cost is not None and (shift(lot.day, 1, "year") < day) == over_a_year:
                worth, cost = worth + scope.worth(symbol, lot.shares, day), cost + lot.cost
    formula = f"value {asked.shown(worth)} − cost {asked.shown(cost)}"
    return asked.at_the_end(worth - cost, formula, (whole.rows, (*whole.notes, METHODS["fifo"])))


BY_AGE: dict[str, Callable[[Asked], Figure]] = {
    "long_term_gain": partial(_held_for, over_a_year=True),
    "short_term_gain": partial(_held_for, over_a_year=False),
}
MEASURES: dict[str, Callable[[Asked], Figure]] = {"proceeds": proceeds, "sold_value": sold_value, **BY_AGE}
