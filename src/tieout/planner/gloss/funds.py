"""Words that mean something of their own when said of funds: size, fees, a place among peers, "the difference"."""

from tieout.market.directory import Directory
from tieout.planner.gloss.frames import MOVES
from tieout.planner.gloss.pieces import BREAKS, TRADES, Piece, has, of_kind, says, word
from tieout.planner.gloss.vocabulary import english_for, vocabulary
from tieout.planner.request import Request

_SUMS = ("money", "shares", "regular")
_PICKS = ("most", "more", "less", "good", "bad", "max", "min", "best", "top", "ago", "order", "sorted", "cmp", "over")
_WEIGHS = ("which", "versus", "than", "or", "difference", "and_this", "if", "swap")
_OF_A_CONTEST = (*_WEIGHS, "er", "good", "more", "and", "how", "earn", "how_much")
_RANKED = {english_for(name): f"{name}_rank" for name in ("annualised_return", "max_drawdown", "volatility", "sharpe")}


def _named(pieces: list[Piece], earlier: Request | None) -> list[str]:
    named = [symbol for each in of_kind(pieces, "name") if each.named for symbol in each.named.symbols[:1]]
    if not named and earlier and not has(pieces, "funds", "fund_group", "stocks"):
        return [*earlier.subjects, *(lot.symbol for lot in earlier.lots)]
    return named


def funds_meant(pieces: list[Piece], directory: Directory, earlier: Request | None) -> set[str]:
    """Those named, or else those of the question before. None, if anything else is among them."""
    named = _named(pieces, earlier)
    return set(named) if all(each.kind == "fund" for each in directory.many(named)) else set()


def with_its_manager(
    pieces: list[Piece], text: str, language: str, directory: Directory, earlier: Request | None
) -> list[Piece]:
    """In "what else does he run?", he is the manager of the fund that is named, or of the one before."""
    words = vocabulary(language).funds
    if not words or not (said := words.its_manager.search(text)) or any("manager=" in each.text for each in pieces):
        return pieces
    inside = [each for each in pieces if each.start < said.end() and said.start() < each.end]
    funds = of_kind(pieces, "name")
    symbols = _named(funds, earlier)
    profiles = [directory.reader.profiles().get(symbol) for symbol in dict.fromkeys(symbols)]
    names = "/".join(profiles[0].managers) if len(profiles) == 1 and profiles[0] else ""
    if not symbols and earlier and earlier.universe:
        names = earlier.universe.manager or ""
    group = Piece("fund_group" if names else "unknown", f"manager={names}" if names else "", *said.span())
    return sorted([group, *(each for each in pieces if each not in (*inside, *funds))], key=lambda each: each.start)


def of_funds(pieces: list[Piece], directory: Directory, earlier: Request | None) -> list[Piece]:
    named = _named(pieces, earlier)
    of_a_list = bool(earlier and earlier.universe and earlier.universe.kind == "fund") and not has(pieces, "stocks")
    are_funds = bool(named) and all(each.kind == "fund" for each in directory.many(named))
    if not (are_funds or (not named and (of_a_list or has(pieces, "funds", "fund_group")))):
        return pieces
    pieces = [_field(each, "fund_size") if (each.kind, each.text) == ("vague", "size") else each for each in pieces]
    if not has(pieces, *_SUMS, *TRADES, "percent") or not named:
        pieces = [_field(each, "charged_purchase_fee") if each.text == "dealing fee" else each for each in pieces]
    if not named:
        return _of_a_list(_by_their_fees(_sizes_in_yuan(pieces)))
    pieces = _peer_rank(_what_it_holds(pieces))
    named += [each.text for each in of_kind(pieces, "index")]
    return _side_by_side(pieces, named, directory) if len(set(named)) > 1 else pieces


def _field(beside: Piece, name: str) -> Piece:
    return word(english_for(name), beside, "field")


def _sizes_in_yuan(pieces: list[Piece]) -> list[Piece]:
    """In "a size over 5 billion", the number is money."""
    found = list(pieces)
    for at, each in enumerate(pieces):
        if each.kind == "number" and each.text.count(",") > 1 and says(pieces[:at], english_for("fund_size")):
            found[at] = each.but("money", f"{each.text} yuan")
    return found


def _by_their_fees(pieces: list[Piece]) -> list[Piece]:
    """Funds "with low fees" go by the management fee, which is the largest of the yearly ones."""
    if has(pieces, "field") or not has(pieces, *_PICKS):
        return pieces
    return [_field(each, "management_fee") if (each.kind, each.text) == ("fee", "fee") else each for each in pieces]


def _what_it_holds(pieces: list[Piece]) -> list[Piece]:
    """With no sum and no figure, the "holding" after a fund's name is the fund's own."""
    owns = of_kind(pieces, "own")
    of_the_asker = has(pieces, "story", "field", "nav", "gain", "earn", "worth", "number", "how_much", *_SUMS, *MOVES)
    if len(owns) != 1 or of_the_asker or has(pieces[pieces.index(owns[0]) :], "name", "length", "years", "opinion"):
        return pieces
    rest = [each for each in pieces if each.kind not in ("which", "stocks", "how")]
    return [_field(each, "top_holdings") if each is owns[0] else each for each in rest]


def _of_a_list(pieces: list[Piece]) -> list[Piece]:
    pieces = [each.but("gain", "profit") if each.kind == "earn" else each for each in pieces]
    if has(pieces, "which", *_PICKS) and not has(pieces, *_SUMS, "if", "ago", "year", "months"):
        pieces = [each for each in pieces if each.kind != "buy"]  # "I want to buy one. Which is steadiest?"
    if any(each.text.startswith("manager=") for each in pieces) and not has(pieces, "field", "gain", *MOVES):
        pieces = [_field(each, "fund_size") if each.kind == "how_much_money" else each for each in pieces]
    pieces = [
        _field(each, "total_return") if (each.kind, each.text) == ("vague", "results") else each for each in pieces
    ]
    if not has(pieces, "field", "gain", *MOVES):
        pieces = [_field(each, "annualised_return") if each.kind == "annualised" else each for each in pieces]
    has_a_figure = has(pieces, "field", "gain", *MOVES)
    if has_a_figure and has(pieces, *_PICKS):  # to "recommend a few" by a stated figure is only to list them
        for at, each in enumerate(pieces):
            if each.text == "recommend":
                few = has(pieces[at + 1 : at + 2], "how_many")
                return [*pieces[:at], each.but("which", "which ones"), *pieces[at + 1 + few :]]
    if has(pieces, "fund_group") and not has(pieces, *_PICKS, "mean", "sum", "up", "down", "how_many", "which", "why"):
        if has_a_figure:
            return [*(each for each in pieces if each.kind not in ("how", "how_much")), word("", pieces[-1], "order")]
        if how := of_kind(pieces, "how"):  # "how are his funds doing?"
            rest = [each for each in pieces if each not in how]
            return [*rest, _field(how[0], "total_return"), word("", how[0], "order")]
    return pieces


def _peer_rank(pieces: list[Piece]) -> list[Piece]:
    """ "Where does it come among its kind?" is by return, unless another figure is named."""
    peers = next((each for each in pieces if each.text == "peers"), None)
    if not peers or has(pieces, "mean", "beat", "more", "less"):
        return pieces
    fields = [each for each in of_kind(pieces, "field") if each.text in _RANKED][:1]
    rank = _field(peers, _RANKED[fields[0].text] if fields else "total_return_rank")
    only_asks = ("order", "nth", "how_many", "how", "rise", "ahead", "than", "versus")
    return [
        rank if each is peers else each
        for each in pieces
        if each not in fields
        and (each.kind, each.end) != ("and", peers.start)
        and each.kind not in only_asks
        and each.text not in ("return", "profit")
    ]


def _side_by_side(pieces: list[Piece], symbols: list[str], directory: Directory) -> list[Piece]:
    """With no figure named, classes of one fund are set apart by their fees, and funds by return and drawdown."""
    are_classes = len({each.name[:-1] for each in directory.many(symbols)}) == 1
    if are_classes and has(pieces, "money") and has(pieces, "good") and not has(pieces, "percent", "fee", "field"):
        return [
            *pieces,
            word("which", pieces[-1], "which"),
            word("fee", pieces[-1], "fee"),
        ]  # only class C's fee is in its NAV
    asks = of_kind(pieces, "versus", "difference", "than")
    says_more = has(pieces, "field", "nav", "fee", "gain", "earn", "chart", "trend", "which", "how_much", *_SUMS)
    if not asks or says_more or has(pieces, "rise", "fall", "up", "down", "in_percent", "in_points", "risky", *_PICKS):
        return pieces
    fields = (
        ("charged_purchase_fee", "service_fee", "total_return") if are_classes else ("total_return", "max_drawdown")
    )
    last = pieces[-1]
    added = [each for name in fields for each in (word("and", last, "and"), _field(last, name))]
    return [
        *(each for each in pieces if each not in asks and each.kind not in ("how", "and_this", *BREAKS)),
        *added[1:],
    ]


def against_a_lump_sum(pieces: list[Piece], earlier: Request | None) -> list[Piece]:
    """ "Or all at once?", beside regular purchases. The words of the contest give way to one piece."""
    once = next((each for each in pieces if each.text == "at once"), None)
    follows = bool(earlier and any(lot.every for lot in earlier.lots)) and not has(pieces, "money", "number")
    if not once or not has(pieces, *_WEIGHS) or not (follows or has(pieces, "every")):
        return pieces
    if len(of_kind(pieces, "money", "number")) > 1 or says(pieces, "sold"):
        return pieces
    kept = [
        each
        for each in pieces
        if each.kind not in _OF_A_CONTEST
        and not (each.start == once.end and each.kind == "buy")
        and not (each.kind == "regular" and (follows or each is not of_kind(pieces, "regular")[0]))
    ]
    return [once.but("lump_sum") if each is once else each for each in kept]
