"""The fees in money on a sum, or on some units, of one fund."""

from tieout.planner.request import IncompleteError, Lot, Request, When
from tieout.planner.requests.lots import read_size, size_spans
from tieout.planner.requests.reading import Reading
from tieout.values.periods import Period

_YEARLY = (
    "Yearly fees are taken from the NAV day by day, so a fund's returns are already after them. "
    "This estimate supposes that the holding's value does not change."
)
_ONE_YEAR = "No time was named, so this is for one year."
_AT_MOST = (
    "This is at the highest redemption fee, which is usually for the shortest holdings. Yours may be lower, or none."
)
NO_REDEMPTION_FEE = "A fund's redemption fee depends on how long it was held, and is not counted."


def read_fund_fees(reading: Reading) -> Request:
    earlier, names = reading.earlier or Request(), reading.take("fund_fees")[0].value.split()
    symbols = reading.symbols() or [lot.symbol for lot in earlier.lots] or earlier.subjects
    sizes = size_spans(reading)
    if len(symbols) != 1 or not (sizes or len(earlier.lots) == 1):
        raise IncompleteError("For which one stock or fund, and what sum?")
    amount = read_size(reading, sizes[0], symbols[0]) if sizes else earlier.lots[0].amount
    if amount is None or (not sizes and earlier.lots[0].every):
        raise IncompleteError("For which one stock or fund, and what sum?")
    request = Request(kind="what_if", lots=[Lot(symbol=symbols[0], amount=amount)], fund_fees=names)
    lengths = [span for span in reading.spans if span.group == "period" and span.name == "trailing"]
    request.periods = [reading.when(span) for span in lengths[:1]] or (earlier.periods if earlier.fund_fees else [])
    if {*names} - {"charged_purchase_fee", "redemption_fee"}:
        reading.assumptions += [_YEARLY] if request.periods else [_ONE_YEAR, _YEARLY]
        request.periods = request.periods or [When(period=Period.trailing(1, "year"))]
    if "redemption_fee" in names:
        reading.assumptions.append(_AT_MOST)
    elif len(names) > 1:
        reading.assumptions.append(NO_REDEMPTION_FEE)
    return request
