"""Amounts in English: money, percentages, counts and ordinals, with any comparison that goes with them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from tieout.market.stats import Comparison
from tieout.planner.spans.text import Group, Span, Text
from tieout.plans.plan import Quantity

Meaning = TypeVar("Meaning")


def _by_wording(wordings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {phrase: meaning for meaning, listed in wordings.items() for phrase in listed.split(", ")}


_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {"a": 1, "an": 1}
_VALUES |= {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = _by_wording(
    {
        12: "dozen",
        100: "hundred",
        10**3: "k, thousand, grand",
        10**6: "m, mm, mn, mil, million",
        10**9: "b, bn, billion",
        10**12: "t, tn, trillion",
    }
)
_CODES = {code.lower(): code for code in "USD KRW CNY EUR GBP JPY CAD HKD AUD CHF INR TWD".split()}
_BEFORE = _CODES | _by_wording(
    {
        "USD": "$, us$",
        "CAD": "c$, ca$",
        "HKD": "hk$",
        "AUD": "a$",
        "EUR": "€",
        "GBP": "£",
        "KRW": "₩",
        "CNY": "rmb, cn¥",
        "¥": "¥",
    }
)
_AFTER = _CODES | _by_wording(
    {
        "USD": "us dollars, dollars, dollar, bucks, $",
        "CAD": "canadian dollars",
        "HKD": "hong kong dollars",
        "KRW": "korean won, won",
        "CNY": "chinese yuan, yuan, rmb, renminbi",
        "EUR": "euros, euro, €",
        "GBP": "pounds, quid",
        "JPY": "yen",
    }
)
_ORDINALS = {
    word: n for n, word in enumerate("first second third fourth fifth sixth seventh eighth ninth tenth".split(), 1)
}
_PARTS = {"half": Decimal("0.5"), "a third": Decimal(1) / 3, "two thirds": Decimal(2) / 3}
_COMPARISONS: dict[str, Comparison] = _by_wording(
    {
        "=": "equal to",
        "<=": "<=, no more than, not more than, at most, no higher than, at or below, at or under",
        ">=": ">=, no less than, at least, at or above, no worse than",
        ">": ">, more than, greater than, higher than, bigger than, larger than, above, over, exceeding, exceeded, "
        "exceeds, exceed, in excess of, north of, topped, beyond, better than, deeper than",
        "<": "<, less than, lower than, smaller than, fewer than, below, under, south of, worse than, "
        "shallower than, cheaper than",
    }
)
_TRAILING: dict[str, Comparison] = _by_wording(
    {
        ">=": "or more, or higher, or above, or better, or greater, +, plus",
        "<=": "or less, or lower, or below, or worse",
    }
)


def _any(options: Iterable[str]) -> str:
    return "|".join(re.escape(each) for each in sorted(options, key=len, reverse=True))


SPELT = rf"(?:(?:{_any(_TENS)})(?:[ -](?:{_any(_SMALL[1:10])})\b)?|{_any(_SMALL)})\b"
_BIG = r"(?:hundred|thousand|grand|million|billion|trillion|dozen)\b"
_AMOUNT = re.compile(
    rf"""(?:(?<![\w.])|(?<=\ x)(?=\d))  # "AAPL x10"
    (?:(?<!handed\ )(?<!rolled\ )(?P<comparison>{_any(_COMPARISONS)})\ ?)?
    (?P<minus>(?<![\w%])-|(?:minus|negative)\ )?\+?
    (?:(?P<before>{_any(_BEFORE)})\ ?)?
    (?:
        (?P<digits>\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?|\.\d+)
        (?:(?!\ t\b)\ ?(?P<scale>hundred\ thousand|{_any(_SCALES)})\b)?  # "3,000 T" are shares of AT&T
    |   (?P<spelt>
            (?:half\ an?|(?:a\ )?quarter(?:\ of\ a)?(?=\ {_BIG})|{SPELT}|an?(?=\ {_BIG}))
            (?:[ -]{_BIG}(?:\ (?:and\ )?{SPELT}(?=\ {_BIG}|\ (?:shares|dollars|bucks)))?)*
        )
    )
    (?:
        \ ?(?P<percent>%|percent\b|per\ cent\b|pct\b)
    |   \ ?(?P<basis>bps?\b|basis\ points?\b)
    |   [ -]?(?P<after>{_any(_AFTER)})(?!\w)
    )?
    (?:
        # "5% or more", but not the "or below" of "above 30% or below -10%", nor the "plus" of a sum
        \ ?(?P<trailing>
            (?:{_any(each for each in _TRAILING if each.startswith("or "))})(?!\ (?:than|[$€£₩¥\d-]))
        |   (?:plus|\+)(?!\ ?[\w$])
        )
    )?
    (?!\w)""",
    re.VERBOSE,
)
_ORDINAL = re.compile(rf"\b(?:(\d{{1,2}})(?:st|nd|rd|th)|({_any(_ORDINALS)}))\b")
_SPLIT = re.compile(r"(?<![\d/])\d{1,2}(?:[/-]\d{1,2})+(?![\d/])")
_PART = re.compile(rf"\b(?:{_any(_PARTS)})\b(?! an? {_BIG})")
_NO_AMOUNT = re.compile(r"\b10-k\b|\b(?:i'm|i am|aged) \d\d(?=[,.] | and | years old)(?: years old)?")  # a form, an age
_DIGITS = re.compile(r"\d+")
_COUNTED = re.compile(r" (share|lot|unit)")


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
    for word in re.findall(r"half an?\b|(?:a )?quarter(?: of a)?|[a-z]+", text):
        if word.startswith("half") or "quarter" in word:
            current = Decimal("0.5" if word.startswith("half") else "0.25")
        elif word in ("hundred", "dozen"):
            current *= _SCALES[word]
        elif word in _SCALES:
            total, current = total + current * _SCALES[word], Decimal(0)
        else:
            current += _VALUES.get(word, 0)
    return total + current


def find_amounts(text: Text) -> list[Span]:
    lower = text.lower
    found = [span for match in _AMOUNT.finditer(lower) if (span := _amount(match))]
    for low, high in pairwise(found):
        if lower[: low.start].endswith("between ") and lower[low.end : high.start] == " and ":
            _make_bounds(low, high)
    found += [Span("cue", "aside", *match.span()) for match in _NO_AMOUNT.finditer(lower)]
    for match in _ORDINAL.finditer(lower):
        name, place = ("digits", int(match[1])) if match[1] else ("spelt", _ORDINALS[match[2]])
        found.append(Span("ordinal", name, *match.span(), place))
    found += [Span("percent", "part", *match.span(), Amount(_PARTS[match[0]])) for match in _PART.finditer(lower)]
    for match in _SPLIT.finditer(lower):  # "60/40"
        parts = list(_DIGITS.finditer(lower, *match.span()))
        if sum(int(part[0]) for part in parts) == 100:
            found = [span for span in found if span.end <= match.start() or span.start >= match.end()]
            found += [Span("percent", "part", *part.span(), Amount(Decimal(part[0]) / 100)) for part in parts]
    return found


def _amount(match: re.Match[str]) -> Span | None:
    number = Decimal(match["digits"].replace(",", "")) if match["digits"] else spelt_number(match["spelt"])
    for word in (match["scale"] or "").split():
        number *= _SCALES[word]
    currency = _AFTER.get(match["after"]) or _BEFORE.get(match["before"])
    per = 100 if match["percent"] else 10_000 if match["basis"] else 1
    group: Group = "percent" if per > 1 else "money" if currency else "number"
    # "Which one" and "the earlier one" count nothing.
    pronoun = match["spelt"] == "one" and group == "number" and not _COUNTED.match(match.string, match.end())
    year = re.fullmatch(r"over (19|20)\d\d", match[0])
    if pronoun or year or number >= 10**18 or match["spelt"] in ("half a", "half an"):
        return None
    said = match["comparison"] or match["trailing"] or ""
    if said:
        name = "bound"
    elif match["spelt"] and number < 100:
        name = "spelt"
    else:
        name = "large" if number >= 1000 else "small"
    signed = (-number if match["minus"] else number) / per
    amount = Amount(signed, currency, (_COMPARISONS | _TRAILING).get(said), "worse" in said or "better" in said)
    return Span(group, name, *match.span(), amount)


def _make_bounds(low: Span, high: Span) -> None:
    """The two ends of "between 10 and 20%" share their unit."""
    per = 100 if high.group == "percent" and low.group == "number" else 1
    currency = low.value.currency or high.value.currency
    low.value = Amount(low.value.number / per, currency, ">=")
    high.value = Amount(high.value.number, currency, "<=")
    low.name = high.name = "bound"
    low.group = high.group = "money" if currency else high.group
