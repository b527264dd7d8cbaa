"""After an edit, no word in a plan may still tell of an old value."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from tieout.languages import codes
from tieout.market.directory import Directory, title
from tieout.market.fields import FIELDS
from tieout.plans.editing import Given, Value, free_ids
from tieout.plans.plan import Argument, Call, Plan, Quantity, Ref
from tieout.plans.tools.base import named_symbols
from tieout.team.language.grammar import rules
from tieout.values.formats import SIGNS

_LOT = re.compile(r"(?<=lots of )\d+(?= shares)")
_SYMBOL = re.compile(r"\(([A-Z\d^][A-Z\d.=-]*)\)")
_WORD = re.compile(r"[^\W_]+")
_SEARCHES = {"search": ("words",), "facts": ("of", "to")}
_OF_NO_VALUE = {"s", "holding", "position", "investment", "worth", "profit", "loss", "result", "answer", "yield"}


def relabelled(plan: Plan, changes: Sequence[tuple[Given, Value]], directory: Directory) -> Plan:
    """A label takes the new names. If anything else in it could stand for a value, as "the iPhone maker", "2020" or
    "a thousand" could, it is dropped, and the figure goes by what it computes."""
    swaps = {old.value: new for old, new in changes if isinstance(old.value, str) and isinstance(new, str)}
    sizes = {
        f"{old.value.value:f}": f"{new.value.normalize():f}"
        for old, new in changes
        if isinstance(old.value, Quantity) and isinstance(new, Quantity) and new.unit == "shares"
    }
    symbols = {symbol for call in plan.calls for symbol in named_symbols(call.args)}
    # An average cost is of a stock that no call reads.
    symbols |= {symbol for call in plan.calls for symbol in _SYMBOL.findall(call.label) if symbol in directory.held}
    names = _Names({symbol: symbol for symbol in symbols} | swaps, directory)
    currencies = {each for call in plan.calls if isinstance(each := call.args.get("to"), str)} | {*SIGNS}

    def label(text: str) -> str:
        words = _WORD.findall(_LOT.sub("", names.without(text)))
        is_safe = all(word.lower() in _vocabulary() or word in currencies for word in words)
        return _LOT.sub(lambda size: sizes.get(size[0], size[0]), names.swapped(text))[:300] if is_safe else ""

    # An id is printed too, and a plan's writer may have chosen `apple_2020`.
    fresh = free_ids(plan)
    ids = {call.id: call.id if _is_neutral(call.id) else next(fresh) for call in plan.calls}

    def argument(call: Call, name: str, given: Argument) -> object:
        if isinstance(given, list):
            return [argument(call, name, each) for each in given]
        if isinstance(given, str) and name in _SEARCHES.get(call.tool, ()):
            return names.swapped(given)
        return Ref(ref=ids[given.ref]) if isinstance(given, Ref) else given

    calls = [
        call.model_copy(
            update={
                "id": ids[call.id],
                "label": label(call.label),
                "args": {name: argument(call, name, given) for name, given in call.args.items()},
            }
        )
        for call in plan.calls
    ]
    return plan.model_copy(
        update={"calls": calls, "results": [ids[id] for id in plan.results], "chart": [ids[id] for id in plan.chart]}
    )


class _Names:
    """The ways to write each instrument, with what each becomes."""

    def __init__(self, swaps: Mapping[str, str], directory: Directory) -> None:
        meanings: defaultdict[str, set[str]] = defaultdict(set)
        for was, now in zip(directory.many(swaps), directory.many(swaps.values()), strict=True):
            # A name that is a plain word too, as Target and "ALL" are, counts only where it is written in full.
            ways = {each: now.name for each in (was.name, *was.aliases) if each.lower() not in _vocabulary()}
            ways |= {was.symbol: now.symbol} if was.symbol.lower() not in _vocabulary() else {}
            ways[title(was)] = title(now)
            for old, new in ways.items():
                meanings[old.lower()].add("" if was == now else new)
        # Two classes of one company's shares have a name in common.
        self._new = {old: own.pop() for old, own in meanings.items() if len(own) == 1}
        longest = "|".join(map(re.escape, sorted(self._new, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<![A-Za-z\d])(?:{longest})(?![A-Za-z\d])", re.IGNORECASE)

    def swapped(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._new.get(found[0].lower()) or found[0], text)

    def without(self, text: str) -> str:
        return self._pattern.sub(" ", text)


def _is_neutral(id: str) -> bool:
    return bool(re.fullmatch(r"[a-z]\d{0,3}", id)) or all(word in _vocabulary() for word in id.lower().split("_"))


@cache
def _vocabulary() -> frozenset[str]:
    """The words that code names figures with. None of them stands for an amount, a date or an instrument."""
    found = [rule for each in codes() for heading in ("what", "lot") for rule in rules(each).get(heading, ())]
    phrases = [words for rule in found for words in rule.words]
    words = _WORD.findall(" ".join([*phrases, *(each.label for each in FIELDS.values())]).lower())
    return frozenset({word for word in words if word.isalpha()} - {"zero"} | _OF_NO_VALUE)
