"""A measure by holding, sector, currency or account, and what drove a change in value."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from tieout.portfolio import earned, grounds, sales, standing
from tieout.portfolio.asked import Asked
from tieout.portfolio.measures import measure
from tieout.portfolio.moves import FROM_OUTSIDE
from tieout.portfolio.rates import ZERO
from tieout.portfolio.scope import Scope, scope_of
from tieout.values.errors import NoDataError
from tieout.values.figures import Column, Figure, Note

GROUPINGS = ("holding", "sector", "currency", "account", "driver")
TOTAL, CASH = "total", "cash"
PER_SHARE = ("shares", "average_cost")
_WITH_CASH = ("value", "weight", "cash", "gain", "change", "income", "dividends", "interest", "fees", "taxes")
_FUNDS = Note("A fund counts as one holding; what it holds in turn is not looked into.")


def _groups(scope: Scope, by: str) -> dict[str, Scope]:
    """By name."""
    if by == "account":
        return {each: replace(scope, accounts=frozenset([each])) for each in sorted(scope.accounts)}
    members = defaultdict(list)
    for symbol in sorted(scope.symbols):
        prices = scope.books.prices[symbol]
        sector = "Funds" if prices.instrument.kind in ("etf", "fund") else prices.instrument.sector or "No known sector"
        members[{"holding": symbol, "sector": sector, "currency": prices.currency}[by]].append(symbol)
    if by == "currency":
        return {each: scope.only(members[each], scope.tills & {each}) for each in sorted({*members, *scope.tills})}
    return {name: scope.only(symbols) for name, symbols in members.items()} | {"Cash": scope.only(tills=scope.tills)}


def narrowed(asked: Asked, by: str, name: str) -> Asked:
    for group, scope in _groups(asked.scope, by).items():
        if group.casefold() == name.casefold() and scope.moves:
            return asked.within(scope)
    raise NoDataError(f'Your files show nothing held in "{name}".')


def _has_a_row(asked: Asked, name: str) -> bool:
    scope = asked.scope
    if not scope.symbols and name not in _WITH_CASH:
        return False
    if name in standing.MEASURES or name in sales.BY_AGE:
        return bool(scope.shares(asked.last) or (name in _WITH_CASH and scope.cash(asked.last)))
    return bool(scope.between(asked.base, asked.last) or scope.shares(asked.base) or scope.cash(asked.base))


def breakdown(asked: Asked, name: str, by: str, *, in_own_currency: bool = False) -> Column:
    """The largest first. The rows that are no instruments are the column's parts, with the total last."""
    if by == "driver":
        return drivers(asked)
    column, found = Column({}, named=True), {}
    whole = standing.value(asked.within(asked.whole)) if name == "weight" else None
    for group, scope in _groups(asked.scope, by).items():
        if not _has_a_row(own := asked.within(scope), name):
            continue
        if in_own_currency:
            own = asked.within(replace(scope, currency=scope_of(scope.books, symbol=group).currency))
        try:
            figure = standing.share_of(standing.value(own), whole, own) if whole else measure(own, name)
        except NoDataError as error:
            column.missing[group] = str(error)
        else:
            if figure.value or name not in earned.MEASURES:
                found[group] = figure
    for place, group in enumerate(sorted(found, key=lambda each: (each == "Cash", -found[each].number)), 1):
        if by == "holding" and group != "Cash":
            column.cells[group] = replace(found[group], subject=group)
        else:
            notes = found[group].notes + (_FUNDS,) * (by == "sector" and group == "Funds")
            key = CASH if group == "Cash" and by != "account" else f"{by}{place}"
            column.parts[key] = replace(found[group], name=group, notes=notes)
    if not found and column.missing:
        raise NoDataError(next(iter(column.missing.values())))
    if name not in PER_SHARE:
        with suppress(NoDataError):
            column.parts[TOTAL] = replace(measure(asked, name), name="Total")
    if not (found or column.parts):
        raise NoDataError("Nothing was held in that period.")
    return column


def drivers(asked: Asked) -> Column:
    """Its rows add up to the change in value. The currency effect is what all the others leave."""
    change = measure(asked, "change")
    asked, _ = earned.known_period(asked)
    scope, column = asked.scope, Column({}, named=True)
    moved = (_price_effect(asked.within(scope.only([symbol])), symbol) for symbol in sorted(scope.symbols))
    column.cells = {each.subject: each for each in sorted(filter(None, moved), key=lambda each: -abs(each.number))}
    sums = {
        "Income": earned.payments(asked, "income"),
        "Fees": earned.payments(asked, "fees"),
        "Taxes": earned.payments(asked, "taxes"),
        "Net deposits": earned.deposits(asked),
    }
    for name, found in sums.items():
        if total := sum((amount for _, amount in found), ZERO):
            read = grounds.transactions(move for move, _ in found), ()
            figure = asked.over_the_period(total, f"sum of {len(found):,} payments", read)
            column.parts[name.lower().replace(" ", "_")] = replace(figure, name=name)
    others = sum((Decimal(str(each.value)) for each in (*column.cells.values(), *column.parts.values())), ZERO)
    if abs(rest := Decimal(str(change.value)) - others) > Decimal("1e-9"):
        formula = f"change {asked.shown(others + rest)} − the other rows {asked.shown(others)}"
        note = Note("Each holding's part is in its own currency, converted at the period's last rate.")
        column.parts["currency"] = replace(change, value=rest, formula=formula, name="Currency effect", notes=(note,))
    column.parts[TOTAL] = replace(change, name="Total")
    return column


def _price_effect(asked: Asked, symbol: str) -> Figure | None:
    """What a holding gained in its own currency, before income and fees."""
    prices, base, last = asked.scope.books.prices[symbol], asked.base, asked.last
    local = replace(asked.scope, currency=prices.currency)
    moves = [each for each in local.between(base, last) if each.shares and each.kind != "split"]
    if not (moves or local.shares(base) or local.shares(last)):
        return None
    start, end, bought = local.value(base), local.value(last), ZERO
    for move in moves:
        is_traded = move.kind not in FROM_OUTSIDE
        bought += (
            -local.converted(move.cash + move.fee, move) if is_traded else local.brought(move, asked.is_whole_life)
        )
    formula = f"value {end:,.2f} − value at the start {start:,.2f} − net purchases {bought:,.2f}"
    if prices.currency != asked.scope.currency:
        formula = f"({formula}){standing.converting(asked, prices.currency)}"
    gained = (end - start - bought) * asked.scope.rate(prices.currency, last)
    return replace(asked.over_the_period(gained, formula, grounds.valued(asked.scope, base, last)), subject=symbol)
