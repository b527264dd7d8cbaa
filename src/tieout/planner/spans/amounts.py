"""Amounts in English: money, percentages, counts and ordinals, with any comparison that goes with them."""

import re
from dataclasses import dataclass
from decimal import Decimal

from tieout.market.stats import Comparison
from tieout.planner.spans.text import Group, Span, Text
from tieout.plans.plan import Quantity

_SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = (
    {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)} | {"a": 1, "an": 1}
)
_SCALES = {
    "hundred": 100, "k": 10**3, "thousand": 10**3, "grand": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mil": 10**6,
    "million": 10**6, "b": 10**9, "bn": 10**9, "billion": 10**9, "t": 10**12, "tn": 10**12, "trillion": 10**12, "dozen": 12,
}  # fmt: skip
_BEFORE = {"us$": "USD", "c$": "CAD", "ca$": "CAD", "hk$": "HKD", "a$": "AUD", "$": "USD", "€": "EUR", "£": "GBP", "₩": "KRW", "rmb": "CNY", "cn¥": "CNY", "¥": "¥"}  # fmt: skip
_AFTER = {
    "us dollars": "USD", "canadian dollars": "CAD", "hong kong dollars": "HKD", "dollars": "USD", "dollar": "USD", "bucks": "USD",
    "$": "USD", "korean won": "KRW", "won": "KRW", "chinese yuan": "CNY", "yuan": "CNY", "rmb": "CNY", "renminbi": "CNY",
    "euros": "EUR", "euro": "EUR", "€": "EUR", "pounds": "GBP", "quid": "GBP", "yen": "JPY",
}  # fmt: skip
_CODES = {code.lower(): code for code in ["USD", "KRW", "CNY", "EUR", "GBP", "JPY", "CAD", "HKD", "AUD", "CHF", "INR", "TWD"]}
_ORDINALS = {
    word: n for n, word in enumerate(["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"], 1)
}
_PARTS = {"half": "0.5", "a third": str(Decimal(1) / 3), "two thirds": str(Decimal(2) / 3)}
_COMPARISONS: dict[str, Comparison] = {
    "no more than": "<=", "not more than": "<=", "at most": "<=", "no higher than": "<=", "at or below": "<=", "at or under": "<=", "<=": "<=",
    "no less than": ">=", "at least": ">=", "at or above": ">=", ">=": ">=", "no worse than": ">=",
    "more than": ">", "greater than": ">", "higher than": ">", "bigger than": ">", "larger than": ">", "above": ">", "over": ">",
    "exceeding": ">", "exceeded": ">", "exceeds": ">", "exceed": ">", "in excess of": ">", "north of": ">", "topped": ">",
    "beyond": ">", "better than": ">", "deeper than": ">", ">": ">",
    "less than": "<", "lower than": "<", "smaller than": "<", "fewer than": "<", "below": "<", "under": "<", "south of": "<",
    "worse than": "<", "shallower than": "<", "cheaper than": "<", "<": "<",
}  # fmt: skip
_TRAILING: dict[str, Comparison] = {
    "or more": ">=", "or higher": ">=", "or above": ">=", "or better": ">=", "or greater": ">=", "+": ">=", "plus": ">=",
    "or less": "<=", "or lower": "<=", "or below": "<=", "or worse": "<=",
}  # fmt: skip


def _any(options: object) -> str:
    return "|".join(re.escape(each) for each in sorted(options, key=len, reverse=True))  # type: ignore[call-overload]


SPELT = rf"(?:(?:{_any(_TENS)})(?:[ -](?:{_any(_SMALL[1:10])})\b)?|{_any(_SMALL)})\b"
_BIG = r"(?:hundred|thousand|grand|million|billion|trillion|dozen)\b"
_AMOUNT = re.compile(
    rf"""(?<![\w.])(?:(?P<comparison>{_any(_COMPARISONS)})\ ?)?
    (?P<minus>(?<![\w%])-|(?:minus|negative)\ )?\+?(?:(?P<before>{_any(_BEFORE | _CODES)})\ ?)?
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?|\.\d+)(?:\ ?(?P<scale>(?:hundred\ thousand|{_any(_SCALES)}))\b)?
      |(?P<spelt>(?:half\ an?|{SPELT}|an?(?=\ {_BIG}))(?:[ -]{_BIG}(?:\ (?:and\ )?{SPELT}(?=\ {_BIG}|\ (?:shares|dollars|bucks)))?)*))
    (?:\ ?(?P<percent>%|percent\b|per\ cent\b|pct\b)|\ ?(?P<basis>bps?\b|basis\ points?\b)|[ -]?(?P<after>{_any(_AFTER | _CODES)})(?![\w]))?
    (?:\ ?(?P<trailing>{_any(_TRAILING)})(?!\ ?[\w$])|\ (?P<trailing2>or\ (?:more|higher|above|better|greater|less|lower|below|worse))\b(?!\ (?:than|[$€£₩¥\d-])))?(?![\w])""",
    re.VERBOSE,
)
_ORDINAL = re.compile(rf"\b(?:(\d{{1,2}})(?:st|nd|rd|th)|({_any(_ORDINALS)}))\b")
_SPLIT = re.compile(r"(?<![\d/])\d{1,2}(?:[/-]\d{1,2})+(?![\d/])")
_PART = re.compile(rf"\b(?:{_any(_PARTS)})\b")
_BETWEEN = re.compile(r"between $")


@dataclass(frozen=True, slots=True)
class Amount:
    number: Decimal
    """A percentage is held as a fraction."""
    currency: str | None = None
    comparison: Comparison | None = None
    judges: bool = False
    """The comparison is "better" or "worse", whose direction depends on the field."""

    def quantity(self, group: Group, home: str | None = None) -> Quantity:
        """`home` is the instrument's own currency, which settles whether ¥ is yuan or yen."""
        if self.currency:
            yen = "CNY" if home == "CNY" else "JPY"
            return Quantity(value=self.number, unit="money", currency=yen if self.currency == "¥" else self.currency)
        return Quantity(value=self.number, unit="fraction" if group == "percent" else "number")


def spelt_number(text: str) -> Decimal:
    total = current = Decimal(0)
    for word in re.findall(r"half an?\b|[a-z]+", text):
        if word.startswith("half"):
            current = Decimal("0.5")
        elif word in ("hundred", "dozen"):
            current *= _SCALES[word]
        elif word in _SCALES:
            total, current = total + current * _SCALES[word], Decimal(0)
        else:
            current += _VALUES.get(word, 0)
    return total + current


def _amount(match: re.Match[str]) -> Span | None:
    if match["digits"]:
        number = Decimal(match["digits"].replace(",", ""))
        for word in (match["scale"] or "").split():
            number *= _SCALES[word]
    else:
        number = spelt_number(match["spelt"])
    currency = (_AFTER | _CODES).get(match["after"]) or (_BEFORE | _CODES).get(match["before"])
    share = 100 if match["percent"] else 10_000 if match["basis"] else 1
    # "Which one" and "the earlier one" count nothing.
    pronoun = (
        match["spelt"] == "one"
        and share == 1
        and not currency
        and not re.match(r" (share|lot|unit)", match.string[match.end() :])
    )
    year = match["comparison"] == "over" and re.fullmatch(r"over (19|20)\d\d", match[0])
    if pronoun or year or number >= 10**18 or (match["spelt"] or "") in ("half a", "half an"):
        return None
    said = match["comparison"] or match["trailing"] or match["trailing2"] or ""
    amount = Amount(
        (-number if match["minus"] else number) / share,
        currency,
        (_COMPARISONS | _TRAILING).get(said),
        "worse" in said or "better" in said,
    )
    group: Group = "percent" if share > 1 else "money" if currency else "number"
    name = "bound" if said else "spelt" if match["spelt"] and number < 100 else "large" if number >= 1000 else "small"
    return Span(group, name, match.start(), match.end(), amount)


def find_amounts(text: Text) -> list[Span]:
    found = [span for match in _AMOUNT.finditer(text.lower) if (span := _amount(match))]
    for low, high in zip(found, found[1:], strict=False):
        if _BETWEEN.search(text.lower[: low.start]) and text.lower[low.end : high.start] == " and ":
            scale = 100 if high.group == "percent" and low.group == "number" else 1
            currency = low.value.currency or high.value.currency
            low.value = Amount(low.value.number / scale, currency, ">=")
            high.value = Amount(high.value.number, currency, "<=")
            low.name = high.name = "bound"
            low.group = high.group = "money" if currency else high.group
    found += [Span("cue", "aside", *match.span()) for match in re.finditer(r"\b10-k\b", text.lower)]  # a form
    for match in _ORDINAL.finditer(text.lower):
        found.append(
            Span("ordinal", "digits" if match[1] else "spelt", *match.span(), int(match[1] or _ORDINALS[match[2]]))
        )
    found += [
        Span("percent", "part", *match.span(), Amount(Decimal(_PARTS[match[0]])))
        for match in _PART.finditer(text.lower)
    ]
    for match in _SPLIT.finditer(text.lower):  # "60/40"
        parts = list(re.finditer(r"\d+", match[0]))
        if sum(int(part[0]) for part in parts) == 100:
            found = [span for span in found if span.end <= match.start() or span.start >= match.end()]
            found += [
                Span(
                    "percent",
                    "part",
                    match.start() + part.start(),
                    match.start() + part.end(),
                    Amount(Decimal(part[0]) / 100),
                )
                for part in parts
            ]
    return found
