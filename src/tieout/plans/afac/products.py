"""From the format's product names to instruments.

It names a fund by its registered name, and lists of funds give the short one. The two are the same fund if they
agree once the legal wording is gone. Nothing is matched by likeness.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tieout.market.directory import Directory
from tieout.market.symbols import normalise, stand_in, stands_in_for
from tieout.plans.afac.apis import Kind
from tieout.values.instruments import Instrument

# How short names abbreviate, in the order of replacing.
_SHORTER = [
    pair.split("=")
    for pair in """
    交易型开放式指数=ETF 交易型开放式=ETF 基金中基金=FOF 定期开放=定开 指数增强=增强 养老目标=养老
    持有期=持有 政策性金融债=政金债 国开行债券=国开债
    国开行债=国开债 农发行债券=农发债 农发行债=农发债 增强型=增强 交银施罗德=交银 工银瑞信=工银 农银汇理=农银
    浦银安盛=浦银 光大保德信=光大 新疆前海联合=前海联合 富兰克林国海=国富 信达澳亚=信澳 信达澳银=信澳 上投摩根=摩根
    摩根士丹利华鑫=大摩 摩根士丹利=大摩 泰达宏利=宏利 国泰君安=国君 中银国际证券=中银证券 养老日期=养老 十八个月=18个月
    十二个月=12个月 半年=6个月 一个月=1个月 两个月=2个月 三个月=3个月 四个月=4个月 六个月=6个月 九个月=9个月
    一年=1年 两年=2年 二年=2年 三年=3年 五年=5年
    """.split()
]
_CLASS = re.compile(r"(?<![A-Z])([A-Z](?:/[A-Z])?)(?:类份额|类)?$")
_LEGAL = re.compile(
    r"(?:证券)?投资(?=基金)|集合资产管理计划|基金|灵活配置|发起式?|开放式|市场(?<=货币市场)|QDII|LOF|FOF|型|[()\-]"
)
_TYPE = re.compile("(混合|债券|股票|货币|指数|(?<![纯短转用国率开金融])债)$")
_TERM = re.compile(r"(\d{1,2}个月|\d{1,3}天|\d年)(?:滚动|最短)?(?:持有|定开)|定开")
_STOCK_MARKS = re.compile(r"^S?\*?ST|-[UWD]+$")


@dataclass(frozen=True, slots=True)
class _FundName:
    core: str
    share_class: str
    type: str

    def allows(self, other: "_FundName") -> bool:
        """A short name may leave out the type, but may not give another."""
        return self.core == other.core and (self.type == other.type or not (self.type and other.type))


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).upper().split())


@lru_cache(maxsize=32_768)
def _fund_name(name: str) -> _FundName:
    text = name
    for long, short in _SHORTER:
        text = text.replace(long, short)
    text = _LEGAL.sub("", re.sub(r"(ETF|LOF|FOF|QDII)(?=[A-Z]类?$)", r"\1)", text).replace("ETF)", "ETF "))
    share_class = found[1] if (found := _CLASS.search(text)) else ""
    text = (text[: found.start()] if found else text).strip()
    # 华夏短债 and 华夏30天滚动持有短债 are two funds, so a holding period counts, wherever the name puts it.
    term = found[0] if (found := _TERM.search(text)) else ""
    text = text.replace(term, "", 1)
    kind = found[1] if (found := _TYPE.search(text)) else ""
    return _FundName(text.removesuffix(kind) + term, share_class, "债券" if kind == "债" else kind)


class Products:
    """A stock and a fund with one name or code are different things, so every name comes with its kind."""

    def __init__(self, directory: Directory) -> None:
        self._directory = directory

    @cached_property
    def _by_start(self) -> dict[tuple[str | None, str], list[tuple[str, Instrument]]]:
        found: dict[tuple[str | None, str], list[tuple[str, Instrument]]] = defaultdict(list)
        for each in self._directory.everything:
            if each.country == "CN":
                for name in map(_plain, (each.name, *each.aliases, each.symbol, each.symbol.partition(".")[0])):
                    found[each.kind, _start(name, each.kind)].append((name, each))
        return found

    def symbol(self, name: str, kind: Kind) -> str:
        """For a name that means no instrument, or several, a stand-in that has no data."""
        text = normalise(_plain(name))
        near = self._by_start.get((kind, _start(text, kind)), [])
        found = {each.symbol for known, each in near if known == text}
        if kind == "stock":  # a warning mark comes and goes
            found = found or {each.symbol for known, each in near if _unmarked(known) == _unmarked(text)}
        elif not text.isascii():
            found = _same_funds(text, near)
        return found.pop() if len(found) == 1 else stand_in(name, kind)

    def name(self, symbol: str) -> str:
        """The Chinese name if there is one, or else the code."""
        instrument = self._directory[symbol]
        names = (name for name in (instrument.name, *instrument.aliases) if re.search("[\u4e00-\u9fff]", name))
        return stands_in_for(symbol) or next(names, symbol.replace(".SS", ".SH").removesuffix(".OF"))


def _unmarked(name: str) -> str:
    return _STOCK_MARKS.sub("", name)


def _start(name: str, kind: str | None) -> str:
    if kind == "stock":
        return _unmarked(name)[:2]
    return next((short for long, short in _SHORTER if short and name.startswith(long)), name)[:2]


def _same_funds(text: str, near: list[tuple[str, Instrument]]) -> set[str]:
    asked = _fund_name(text)
    # A registered name is shared by all of a fund's classes, so the class comes from the short name.
    of_class = [(name, each) for name, each in near if _fund_name(_plain(each.name)).share_class == asked.share_class]
    same = [(name, each.symbol) for name, each in of_class if asked.allows(_fund_name(name))]
    spelt_alike = {symbol for name, symbol in same if name == text}
    of_type = {symbol for name, symbol in same if _fund_name(name).type == asked.type}
    return spelt_alike or of_type or {symbol for _, symbol in same}
