"""The sums of money over a period: gains, income, costs and deposits."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial

from tieout.portfolio import grounds
from tieout.portfolio.asked import Asked, summed
from tieout.portfolio.moves import FROM_OUTSIDE, Move
from tieout.portfolio.rates import ZERO
from tieout.portfolio.standing import METHODS
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact, listing, show_day
from tieout.values.transactions import STATEMENTS

_KINDS = {
    "income": ("dividend", "interest"), "dividends": ("dividend",), "interest": ("interest",),
    "fees": ("fee", "buy", "sell"), "taxes": ("tax",),
}  # fmt: skip


def _of_rows(asked: Asked, moves: list[Move], *notes: Note) -> grounds.Grounds:
    """For a figure that reads no price. A statement has no such rows, which does not make it zero."""
    scope = asked.scope
    bare = [
        f'"{account}"'
        for account in sorted({each.account for each in scope.moves})
        if all(each.kind in STATEMENTS for each in scope.books.accounts[account])
    ]
    text = f"The files of {listing(bare)} give holdings but no transactions."
    if bare and len(bare) == len({each.account for each in scope.moves}):
        raise NoDataError(f"{text} Import your transactions for that.")
    rates, said = grounds.exchanged_for(scope, moves)
    notes += (Note(text, gap=True),) * bool(bare) + said
    return grounds.transactions(moves) + rates, scope.notes + notes


def payments(asked: Asked, measure: str) -> list[tuple[Move, Decimal]]:
    """Each as it changed the cash."""
    scope = asked.scope
    moves = [each for each in scope.between(asked.base, asked.last) if each.kind in _KINDS[measure]]
    own = [each for each in moves if not each.symbol or each.symbol in scope.symbols]
    found = [(each, scope.converted(-each.fee if each.shares else each.cash, each)) for each in own]
    return [each for each in found if each[1]]


def _paid(measure: str, asked: Asked) -> Figure:
    found, sign, notes = payments(asked, measure), -1 if measure in ("fees", "taxes") else 1, list[Note]()
    if "dividend" in _KINDS[measure]:
        notes += grounds.unlisted_dividends(asked.scope, asked.base, asked.last, gap=True)
        if withheld := -sum((amount for _, amount in payments(asked, "taxes")), ZERO):
            notes.append(Note(f"This is before tax of {asked.shown(withheld)} in the same period."))
    if measure == "taxes" and any(each.kind == "sell" for each, _ in payments(asked, "fees")):
        notes.append(Note("Any tax that was charged with a trade is counted in the fees, and not here.", gap=not found))
    formula = summed([asked.shown(sign * amount) for _, amount in found], "payments")
    total = sum((sign * amount for _, amount in found), ZERO)
    return asked.over_the_period(total, formula, _of_rows(asked, [move for move, _ in found], *notes))


def _is_on_dividends(tax: Move, moves: list[Move]) -> bool:
    """A tax row does not say what it is on, so its holding and the other rows of its day must."""
    own = [each for each in moves if each.account == tax.account and tax.symbol in ("", each.symbol)]
    beside = {each.kind for each in own if each.day == tax.day} & {"dividend", "interest", "buy", "sell"}
    pays = any(each.kind == "dividend" and each.day <= tax.day for each in own)
    if "dividend" in beside and (tax.symbol or "interest" not in beside):
        return True
    if tax.symbol and pays and not beside:  # withheld late, or paid back
        return True
    if beside == {"interest"} or (beside and not pays):
        return False
    raise NoDataError(f"Your files do not tell whether the tax of {show_day(tax.day)} was on dividends.")


def dividend_tax(asked: Asked) -> Figure:
    found = [each for each in payments(asked, "taxes") if _is_on_dividends(each[0], asked.scope.books.moves)]
    formula = summed([asked.shown(-amount) for _, amount in found], "payments")
    total = sum((-amount for _, amount in found), ZERO)
    return asked.over_the_period(total, formula, _of_rows(asked, [move for move, _ in found]))


def realised_gain(asked: Asked) -> Figure:
    scope, notes = asked.scope, [METHODS[asked.method]]
    sold = {each.symbol for each in scope.between(asked.base, asked.last) if each.kind == "sell"} & scope.symbols
    sales = [
        sale
        for symbol in sorted(sold)
        for sale in asked.lots(symbol).sales
        if sale.move.account in scope.accounts and sale.move.day > asked.base
    ]
    for symbol in sorted({each.move.symbol for each in sales if each.unknown}):
        unknown = sum((each.unknown for each in sales if each.move.symbol == symbol), ZERO)
        text = f"The cost of {exact(unknown)} shares of {symbol} is not in your files, so they are left out."
        notes.append(Note(text, gap=True))
    if sales and all(each.unknown == -each.move.shares for each in sales):
        raise NoDataError(f"Your files do not give the cost of {listing(sorted(sold)[:8])}.")
    proceeds, cost = sum((each.proceeds for each in sales), ZERO), sum((each.cost for each in sales), ZERO)
    formula = f"proceeds {asked.shown(proceeds)} − cost {asked.shown(cost)} (sales: {len(sales):,})"
    until = max((each.move.day for each in sales), default=asked.base)
    moves = [each for each in scope.moves if each.shares and each.symbol in sold and each.day <= until]
    read = _of_rows(asked, moves, *notes, *grounds.cautions(scope.only(sold), asked.last))
    return asked.over_the_period(proceeds - cost, formula if sales else "no sales", read)


def known_period(asked: Asked) -> tuple[Asked, tuple[Note, ...]]:
    """Over the whole life, shares that came in count at their cost, so the gain reaches back before the files."""
    if not asked.is_whole_life:
        return asked.as_far_as_known()
    moves = asked.scope.between(asked.base, asked.last)
    come = [each for each in moves if each.kind in FROM_OUTSIDE and each.shares > 0 and not each.to]
    symbols = sorted({each.symbol for each in come if each.cost is None} & asked.scope.symbols)
    if symbols and all(each.kind in ("opening", "split") and each.cost is None for each in moves):
        asked.as_far_as_known()  # which declines if no day has passed either
    text = "The cost of {} is not in your files, so it counts from its value on the day that it came in."
    return asked, tuple(Note(text.format(symbol), gap=True) for symbol in symbols)


def deposits(asked: Asked) -> list[tuple[Move, Decimal]]:
    return list(asked.scope.flows(asked.base, asked.last, at_cost=asked.is_whole_life))


def _put_in(sign: int, asked: Asked) -> Figure:
    """What went in, with a `sign` of 1; what came out, with -1; and the difference, with 0."""
    asked, notes = known_period(asked)
    found = [(move, flow) for move, flow in deposits(asked) if flow * sign >= 0]
    put, taken = (sum((abs(flow) for _, flow in found if (flow > 0) == way), ZERO) for way in (True, False))
    moves = [move for move, _ in found]
    if any(move.source is None for move in moves):  # those that purchases imply
        moves = asked.scope.between(asked.base, asked.last)
    rates, said = grounds.exchanged_for(asked.scope, moves)
    notes += said + grounds.cautions(asked.scope, asked.last, ["history"])
    formula = f"put in {asked.shown(put)} − taken out {asked.shown(taken)}"
    if sign:
        formula = summed([asked.shown(abs(flow)) for _, flow in found], "payments")
    return asked.over_the_period((put - taken) * (sign or 1), formula, (grounds.transactions(moves) + rates, notes))


def _moved(asked: Asked, *, less_deposits: bool) -> Figure:
    asked, notes = known_period(asked)
    scope = asked.scope
    start, end = scope.value(asked.base), scope.value(asked.last)
    put = sum((flow for _, flow in deposits(asked)), ZERO)
    formula = f"value {asked.shown(end)}" + f" − value at the start {asked.shown(start)}" * bool(start)
    rows, said = grounds.valued(scope, asked.base, asked.last)
    notes += said + grounds.unlisted_dividends(scope, asked.base, asked.last, gap=False)
    if less_deposits:
        formula += f" − net deposits {asked.shown(put)}"
    elif put:
        notes += (Note(f"This includes net deposits of {asked.shown(put)}."),)
    return asked.over_the_period(end - start - put * less_deposits, formula, (rows, notes))


MEASURES: dict[str, Callable[[Asked], Figure]] = {
    "gain": partial(_moved, less_deposits=True),
    "change": partial(_moved, less_deposits=False),
    "realised_gain": realised_gain,
    "net_deposits": partial(_put_in, 0),
    "deposits": partial(_put_in, 1),
    "withdrawals": partial(_put_in, -1),
    **{name: partial(_paid, name) for name in _KINDS},
    "dividend_tax": dividend_tax,
}
