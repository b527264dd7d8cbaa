"""What a sum in a fund is charged: "I buy 100,000 yuan and hold it a year. How much are the fees?"."""

from itertools import pairwise

from tieout.planner.gloss.pieces import BREAKS, TRADES, Piece, has, of_kind, says
from tieout.planner.gloss.vocabulary import english_for
from tieout.planner.request import FUND_FEES, Request

_HOW_MUCH = ("how_much", "how_much_money", "needed")
_ONLY_ASKS = (*_HOW_MUCH, *TRADES, "need", "must", "can", "deduct", "paid", "sum", "if", "now", "and", "link", "by")
_OF_A_RESULT = ("gain", "earn", "worth", "proceeds", "left", "how_many_shares", "good", "which", "up", "down")
_NAMED = {english_for(name): name for name in FUND_FEES} | {english_for("purchase_fee"): "charged_purchase_fee"}


def with_fund_fees(pieces: list[Piece], earlier: Request | None) -> list[Piece]:
    """The pieces are of one fund. Where they ask only for its fees in money, one piece names the fees."""
    sizes = of_kind(pieces, "money", "number", "shares")
    follows = earlier.fund_fees if earlier else []
    fees = [each for each in pieces if each.kind == "fee" or each.text in _NAMED]
    fields = [each for each in of_kind(pieces, "field") if each not in fees and each.text != "closing price"]
    if fields or has(pieces, "percent", "charge", "every", "regular", "in_percent", *_OF_A_RESULT):
        return pieces
    is_asked = _asks_how_much(pieces, fees) and bool(sizes or (earlier and earlier.lots and has(pieces, "trailing")))
    if not (is_asked or follows or sizes or (earlier and earlier.lots)) and len(fees) == 1 and has(pieces, "sell"):
        return _the_rate_on_selling(pieces, fees[0])
    if not (is_asked or follows) or any(each.text.endswith("tax") for each in fees):
        return pieces
    names = [name for each in fees for name in _meant(each, pieces)] or follows
    if names == ["charged_purchase_fee"] and not follows:  # that is given with the units that the sum buys
        return pieces
    kept = [each for each in pieces if each not in fees and each.kind not in (*_ONLY_ASKS, *BREAKS, "field")]
    return [*kept, (fees or pieces)[-1].but("fund_fees", " ".join(dict.fromkeys(names)), "")]


def _the_rate_on_selling(pieces: list[Piece], fee: Piece) -> list[Piece]:
    """With no sum, it is the redemption fee itself. The highest is the one for less than seven days."""
    if _meant(fee, pieces) != ["redemption_fee"] or fee.text.endswith("tax"):
        return pieces
    is_within_a_week = says(pieces, "less than", "at most") and says(pieces, "7 days", "1 weeks")
    said = (*_ONLY_ASKS, *(("cmp", "over", "trailing") if is_within_a_week else ()))
    field = fee.but("field", english_for("redemption_fee"))
    return [field if each is fee else each for each in pieces if each.kind not in said]


def _asks_how_much(pieces: list[Piece], fees: list[Piece]) -> bool:
    """ "The fee is how much?", but not "after the fee, how much?"."""
    said = [
        each for each in pieces if each.kind not in ("sum", "need", "must", "paid", "deduct", "field") or each in fees
    ]
    is_beside = any(
        (a in fees and b.kind in _HOW_MUCH) or (b in fees and a.kind in _HOW_MUCH) for a, b in pairwise(said)
    )
    return is_beside and not any(a.kind == "deduct" and b in fees for a, b in pairwise(pieces))


def _meant(fee: Piece, pieces: list[Piece]) -> list[str]:
    """Plain "fees" are those of what is done: selling, buying, or buying and holding."""
    if fee.text in _NAMED:
        return [_NAMED[fee.text]]
    if has(pieces, "sell"):
        return ["redemption_fee"]
    return [name for name in FUND_FEES if name != "redemption_fee"] if has(pieces, "trailing") else [FUND_FEES[0]]
