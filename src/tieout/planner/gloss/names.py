"""Korean and Chinese names of instruments: whole, or shortened as people say them (浦发, 招商中证白酒A)."""

import re
import unicodedata
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from tieout.market.catalog import catalog
from tieout.market.directory import Directory
from tieout.market.fund_groups import share_class
from tieout.market.names import CJK, NameIndex
from tieout.market.recall.index import Recall
from tieout.planner.gloss.pieces import Piece
from tieout.planner.spans.instruments import Named
from tieout.values.patterns import lazy

_TOKEN = lazy(rf"[{CJK}]|\d+|[a-z]+|&|[,;?!。、]")
_IS_CJK = lazy(f"[{CJK}]")
_LONGEST = 32
_REACH = 12
"""How far before an unknown character a short name may begin."""
# What a name can lose and still be that name.
_OF_A_FUND = lazy(
    r"混合|股票|债券|指数|型|灵活配置|配置|发起式?|证券|投资|基金|lof|qdii|fof|etf|联接|人民币|主题|行业|中证|国证"
    r"|(?:[一二两三五六九]|\d+)个?[年月天](?:持有期?|定开|定期开放|滚动持有)"
)
_HOW_IT_TRADES = lazy("lof|qdii|fof")
_OF_A_COMPANY = lazy(
    r"(?:股份|集团|控股|银行|证券|科技|电器|医药|医疗|药业|矿业|实业|国际|汽车|电子|能源|重工|化学|化工|食品|味业|精密|a"
    r"|홀딩스|지주|그룹|금융지주|코퍼레이션)+"
)
_WITHDRAWN = ("退", "后端")
_SAID_OF_A_FUND = frozenset("基金型类")
"""What people say that a fund's listed name leaves out: "fund" and "class"."""
_REST_OF_A_HOUSE = lazy("工银瑞信?|交银施罗?德?|农银汇理?")
_CLASSES = frozenset("abcdehiory")
_SHORTEST_FUND = 4
_LONGEST_ENDING = 6
_SHORTEST_SLIP = 3
_MOST_OFFERED = 80

Token = tuple[str, int, int]


def name_piece(named: Named, start: int, end: int, directory: Directory) -> Piece:
    kind = directory[named.symbols[0]].kind if named.symbols else ""
    return Piece(kind if kind in ("series", "index") else "name", " ".join(named.symbols), start, end, named=named)


def _tokens(text: str) -> list[Token]:
    return [(match[0], *match.span()) for match in _TOKEN.finditer(text)]


def _end(text: str, start: int, end: int) -> int:
    """A name that opened a bracket takes the one that closes it."""
    return end + (text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")")


def find_names(text: str, index: NameIndex, directory: Directory) -> Iterator[Piece]:
    tokens = _tokens(text)
    for first, (_, start, _) in enumerate(tokens):
        key = ""
        for part, _, end in tokens[first : first + _LONGEST]:
            key = f"{key} {part}".lstrip()
            if key in index.names and not key.isascii():
                yield name_piece(Named(index.names[key]), start, _end(text, start, end), directory)


def find_short_names(text: str, unknown: list[Piece], index: NameIndex, directory: Directory) -> Iterator[Piece]:
    """Names that would explain some `unknown` words. Each keeps its first two characters, and the rest in order."""
    tokens = _tokens(text)
    starts = {
        first: f"{tokens[first][0]} {tokens[first + 1][0]} "
        for first in range(len(tokens) - 1)
        if _IS_CJK.match(tokens[first + 1][0]) and any(0 < each.end - tokens[first][1] < _REACH for each in unknown)
    }
    for first, beginning in starts.items():
        left_out: dict[int, dict[str, str]] = {}
        for key in index.names.starting(beginning):
            for last, rest in _shortenings(tokens, first, key.split()):
                left_out.setdefault(last, {})[key] = rest
        for last, rests in left_out.items():
            start, end = tokens[first][1], _end(text, tokens[first][1], tokens[last][2])
            if any(start < each.end and each.start < end for each in unknown):
                typed = [part for part, _, _ in tokens[first : last + 1]]
                if named := _likeliest(typed, rests, index, directory):
                    yield name_piece(named, start, end, directory)


def find_misspelt(text: str, start: int, end: int, index: NameIndex, directory: Directory) -> Piece | None:
    """The names that are one slip from these words. Only a well-known one with one wrong letter is assumed."""
    typed = text[start:end].replace(" ", "")
    if len(typed) < _SHORTEST_SLIP:
        return None
    keys = [key for key in index.names.starting(typed[0]) if not key.isascii()]
    letters = unicodedata.normalize("NFD", typed)  # a Korean syllable is two or three letters
    known = [key for key in keys if index.names[key][0] in catalog()]
    close = [key for key in known if OSA.distance(letters, unicodedata.normalize("NFD", key.replace(" ", ""))) == 1]
    if letters != typed and len(symbols := {symbol for key in close for symbol in index.names[key]}) == 1:
        return name_piece(Named(list(symbols), corrected=True), start, end, directory)
    short = _OF_A_FUND.sub("", typed)
    near = [key for key in keys if OSA.distance(short, _OF_A_FUND.sub("", key.replace(" ", "")), score_cutoff=1) <= 1]
    offered = list(dict.fromkeys(symbol for key in near for symbol in index.names[key]))
    return name_piece(Named(offered, doubtful=True), start, end, directory) if offered and len(short) > 3 else None


def _shortenings(tokens: list[Token], first: int, name: list[str]) -> Iterator[tuple[int, str]]:
    """Each last token up to which the text is a shortening of the name, and what that leaves out."""
    position, skipped = 0, ""
    for last in range(first, len(tokens)):
        part = tokens[last][0]
        if part in name[position:]:
            found = name.index(part, position)
            skipped, position = skipped + "".join(name[position:found]), found + 1
        elif part not in _SAID_OF_A_FUND and not _REST_OF_A_HOUSE.fullmatch(
            "".join(each for each, _, _ in tokens[first : last + 1])
        ):
            return
        if last > first:
            yield last, skipped + "".join(name[position:])


def _likeliest(typed: list[str], rests: dict[str, str], index: NameIndex, directory: Directory) -> Named | None:
    """Assumed only where the words left out are those that any such name has; else the names are offered."""
    sure: dict[str, str] = {}
    offered: dict[str, str] = {}
    for key, rest in rests.items():
        if len(typed) < _SHORTEST_FUND and len(rest) > _LONGEST_ENDING:
            continue  # it is one of the hundreds of funds that a house's name begins
        for symbol in index.names[key] if not rest.endswith(_WITHDRAWN) else []:
            if directory[symbol].kind == "fund" and len(typed) >= _SHORTEST_FUND:
                has_class = key[-2] == " " and key[-1] in _CLASSES and rest.endswith(key[-1])
                rest_of_name = rest[:-1] if has_class else rest
                found = offered if _OF_A_FUND.sub("", rest_of_name) else sure
                rest = _HOW_IT_TRADES.sub("", rest_of_name)
                found[symbol] = min(rest, found.get(symbol, rest), key=len)  # a fund also has its longer, legal name
            elif directory[symbol].kind == "stock" and key.startswith(" ".join(typed)):
                (sure if _OF_A_COMPANY.fullmatch(rest) else offered)[symbol] = rest
    if sure:
        # The classes of one fund differ by a letter alone, and are all offered.
        shortest = min(map(len, sure.values()))
        symbols = [symbol for symbol, rest in sure.items() if len(rest) == shortest or len(typed) < _SHORTEST_FUND]
        if len(typed) >= _SHORTEST_FUND or all(directory[symbol].kind != "stock" for symbol in offered):
            return Named(_with_a_history(symbols, directory), corrected=True)
    if (
        len(typed) > _SHORTEST_FUND
        and len(offered) == 1
        and any(key.startswith(" ".join(typed[:_SHORTEST_FUND])) for key in rests)
    ):
        return Named(list(offered), corrected=True)  # a long beginning that only one name has
    if len(typed) < _SHORTEST_FUND and offered:  # 国航 begins one name, and is the usual short form of another
        offered |= {symbol: key for key, symbol in _stocks_ending(typed, index, directory)}
    ranked = sorted(sure | offered, key=lambda symbol: (symbol not in directory.held, len((sure | offered)[symbol])))
    return _offer(ranked) if 0 < len(ranked) <= _MOST_OFFERED else None


def _with_a_history(symbols: list[str], directory: Directory) -> list[str]:
    """Of a fund's classes, class A if it alone has NAVs held. Else all of them, in the order of their letters."""
    if any(directory[symbol].kind != "fund" for symbol in symbols):
        return symbols
    held = [symbol for symbol in symbols if symbol in directory.held]
    if len(held) == 1 and share_class(directory[held[0]].name) == "A":
        return held
    return sorted(symbols, key=lambda symbol: share_class(directory[symbol].name))


def _offer(symbols: list[str]) -> Named:
    """A sole candidate is marked as corrected too, and is assumed if the question has a place for a name there."""
    return Named(symbols, doubtful=True, corrected=len(symbols) == 1)


def _stocks_ending(typed: list[str], index: NameIndex, directory: Directory) -> list[tuple[str, str]]:
    ending = f" {' '.join(typed)}"
    keys = [key for key in index.names if key.endswith(ending)]
    return [(key, symbol) for key in keys for symbol in index.names[key] if directory[symbol].kind == "stock"]


def recall_name(text: str, index: NameIndex, directory: Directory) -> Named:
    """The names that words which nothing else reads may be short for, though they do not begin them."""
    typed = [part for part, _, _ in _tokens(text.lower())]
    if len(typed) < _SHORTEST_FUND:
        keys = [key for key, _ in _stocks_ending(typed, index, directory)] if len(typed) > 1 else []
    else:
        in_order = re.compile(" (?:.* )?".join(map(re.escape, typed)))
        keys = [key for key in index.names if typed[0] in key and in_order.search(key)]
    if not keys or len(keys) > _MOST_OFFERED:
        return Named([])
    # Indexing every name takes a second, so only those that fit are ranked.
    nearest = [match.key for match in Recall((key, [key.replace(" ", "")]) for key in keys).find(text)]
    return _offer(list(dict.fromkeys(symbol for key in (*nearest, *keys) for symbol in index.names[key])))
