"""Single days and periods in English. `periods.py` joins them into ranges."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.planner.spans.amounts import SPELT, spelt_number
from tieout.values.periods import NOW, Grain, Period, bounds, shift

_MONTHS = ["january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"]
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_NTH = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "last": 4, "final": 4, "back": 4, "opening": 1}  # fmt: skip
_HOLIDAYS = {
    "christmas eve": (12, 24), "xmas eve": (12, 24), "christmas": (12, 25), "xmas": (12, 25), "boxing": (12, 26),
    "new years eve": (12, 31), "new years": (1, 1), "halloween": (10, 31), "valentines": (2, 14), "independence": (7, 4),
    "fourth of july": (7, 4), "juneteenth": (6, 19), "st patricks": (3, 17), "april fools": (4, 1), "veterans": (11, 11),
}  # fmt: skip
# The month, the first day that it can fall on, and its weekday.
_MOVING = {"thanksgiving": (11, 22, 3), "black friday": (11, 23, 4), "labor day": (9, 1, 0), "memorial day": (5, 25, 0)}
_GRAINS: dict[str, Grain] = {
    "d": "day",
    "w": "week",
    "m": "month",
    "q": "quarter",
    "y": "year",
    "t": "session",
    "s": "session",
}

MONTH = (
    r"(?P<month>"
    + "|".join(f"{m[:3]}(?:{m[3:]})?" if m != "september" else "sep(?:t|tember)?" for m in _MONTHS)
    + r")\b\.?"
)
YEAR_NUMBER = r"(?:19|20)\d\d"
YEAR = rf"(?P<year>{YEAR_NUMBER}(?![\d%k]|[.,]\d{{1,3}}\b)|'\d\d\b|(?:this|last|that|the same|the following|next) year)"
OF_YEAR = rf"(?:(?:,? ?|[-/]| (?:of|in) )(?:the year )?{YEAR})?"
DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b(?![%/]|[.,]\d{1,3}\b| (?:shares|years?|months?|weeks?|days?)\b)"
COUNT = rf"(?P<count>\d{{1,5}}(?:\.5)?|{SPELT}|an?\b|a couple(?: of)?|half an?\b)(?P<half> and a half)?"
UNIT = r"(?P<unit>(?:trading|market|business) (?:day|session)|session|day|week|wk|month|mo|mth|quarter|qtr|year|yr|decade)s?(?P<half2> and a half)?"
FISCAL = r"(?:fiscal|financial|fy)(?: year)?"
FISCAL_YEAR = rf"{FISCAL}[ -]?'?(?P<fy>(?:19|20)?\d\d)"
NTH = r"(?P<nth>" + "|".join(_NTH) + ")"
QUARTER = rf"(?:f?q(?P<q>[1-4])|(?P<q2>[1-4])q|{NTH}[ -](?P<fiscal2>fiscal )?(?:quarter|qtr)|quarter (?P<q3>[1-4]))"
WEEKDAY = "|".join([*_WEEKDAYS, "tues", "tue", "wed", "weds", "thurs", "thur", "thu", "fri", "mon"])
HOLIDAY = "|".join(re.sub(r"s\b", "'?s", name) for name in sorted(_HOLIDAYS | _MOVING, key=len, reverse=True))
REPORTED = r"(?:(?:reported|filed|full|complete|completed|available|fiscal|financial|published|disclosed)[ -])*"


@dataclass(slots=True)
class Moment:
    """A day or period as it was found. One whose year was left out is built once that is known."""

    start: int
    end: int
    build: Callable[[int], Period] | None = None
    year: int | None = None
    period: Period | None = None
    filed: Period | None = None
    relative: tuple[int, Grain] | None = None
    """So many of these from the period that was named before it; none of them means that same period."""
    note: str = ""
    """How it was worded, where that matters: "today", "bare" for a length alone, "guess" for 03/04/2025."""


Maker = Callable[[re.Match[str], date], Moment | None]
_RULES: list[tuple[re.Pattern[str], Maker]] = []


def _rule(*patterns: str) -> Callable[[Maker], Maker]:
    def register(maker: Maker) -> Maker:
        _RULES.extend((re.compile(rf"(?<![\w$€£₩¥])(?<!\d[.,])(?:{pattern})(?!\w)"), maker) for pattern in patterns)
        return maker

    return register


def _get(match: re.Match[str], name: str) -> str:
    return match.groupdict().get(name) or ""


def _full_year(digits: str, as_of: date) -> int:
    year = int(digits.lstrip("'"))
    return year if year > 99 else year + (2000 if year <= as_of.year % 100 + 10 else 1900)


def _dated(match: re.Match[str], as_of: date, build: Callable[[int], Period]) -> Moment:
    said = _get(match, "year")
    relative = {"this": as_of.year, "last": as_of.year - 1, "next": as_of.year + 1}
    year = _full_year(said, as_of) if said[-1:].isdigit() else relative.get(said.partition(" ")[0])
    return Moment(*match.span(), build, year)


def _fixed(match: re.Match[str], period: Period, filed: Period | None = None, note: str = "") -> Moment:
    return Moment(*match.span(), period=period, filed=filed, note=note)


def _month(match: re.Match[str]) -> int:
    return next(n for n, name in enumerate(_MONTHS, 1) if name.startswith(match["month"]))


def _length(match: re.Match[str]) -> tuple[int, Grain]:
    said, unit = _get(match, "count") or "1", match["unit"]
    count = 2.0 if "couple" in said else float(said) if said[0].isdigit() else float(spelt_number(said))
    count += 0.5 * bool(_get(match, "half") or _get(match, "half2"))
    grain: Grain = "session" if " " in unit else _GRAINS[unit[0]]
    if unit == "decade":
        count, grain = count * 10, "year"
    if count != int(count):
        count, grain = (
            (count * 12, "month")
            if grain == "year"
            else (count * {"month": 30, "week": 7, "quarter": 91}.get(grain, 1), "day")
        )
    return (1, "year") if (count, grain) == (52, "week") else (int(count), grain)


@_rule(rf"{MONTH} ?(?:the )?{DAY}{OF_YEAR}", rf"(?:the )?{DAY}(?:[ -]| of ){MONTH}{OF_YEAR}")
def _day(match: re.Match[str], as_of: date) -> Moment:
    return _dated(match, as_of, lambda year: Period.on(date(year, _month(match), int(match["day"]))))


@_rule(
    rf"(?P<y>{YEAR_NUMBER})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
    rf"(?P<y>{YEAR_NUMBER})(?P<m>[01]\d)(?P<d>[0-3]\d)(?<!00)",
)
def _iso(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period.on(date(int(match["y"]), int(match["m"]), int(match["d"]))))


@_rule(
    r"(?P<a>\d\d?)(?P<by>[/.-])(?P<b>\d\d?)(?P=by)(?P<y>(?:19|20)\d\d)",
    r"(?P<a>\d\d?)(?P<by>/)(?P<b>\d\d?)/(?P<y>\d\d)",
    r"(?<=\bon )(?P<a>\d\d?)(?P<by>/)(?P<b>\d\d?)(?!/)",
)
def _numeric(match: re.Match[str], as_of: date) -> Moment | None:
    a, b, year = int(match["a"]), int(match["b"]), _get(match, "y")
    if len(year) == 2 and a + b + int(year) == 100:
        return None  # weights, as in 50/30/20
    month, day = (b, a) if a > 12 or match["by"] == "." else (a, b)
    moment = Moment(*match.span(), lambda y: Period.on(date(y, month, day)), _full_year(year, as_of) if year else None)
    moment.note = "guess" if a != b and max(a, b) <= 12 else ""
    return moment


@_rule(rf"{DAY}-{MONTH}-(?P<y>\d\d)")
def _short_year(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period.on(date(_full_year(match["y"], as_of), _month(match), int(match["day"]))))


@_rule(rf"(?P<y>{YEAR_NUMBER})-(?P<m>0[1-9]|1[0-2])(?!-\d)", rf"(?<!/)(?P<m>0?[1-9]|1[0-2])/(?P<y>{YEAR_NUMBER})")
def _numeric_month(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period.named(date(int(match["y"]), int(match["m"]), 1), "month"))


@_rule(rf"(?:(?P<which>last|this past|this) )?(?:the month of )?{MONTH}{OF_YEAR}")
def _named_month(match: re.Match[str], as_of: date) -> Moment | None:
    before = match.string[: match.start()]
    if match[0].rstrip(".") in ("may", "mar", "dec", "sep") and not re.search(
        r"\b(in|since|from|of|to|through|until|for|and|during|about) $", before
    ):
        return None
    month = _month(match)
    moment = _dated(match, as_of, lambda year: Period.named(date(year, month, 1), "month"))
    if match["which"] and not moment.year:
        moment.year = as_of.year - (match["which"] != "this" and month >= as_of.month)
    return moment


@_rule(rf"(?P<name>{HOLIDAY})(?: day)?{OF_YEAR}")
def _holiday(match: re.Match[str], as_of: date) -> Moment:
    name = match["name"].replace("'", "")

    def build(year: int) -> Period:
        if name in _HOLIDAYS:
            return Period.on(date(year, *_HOLIDAYS[name]))
        month, day, weekday = _MOVING[name]
        return Period.on(date(year, month, day) + timedelta((weekday - date(year, month, day).weekday()) % 7))

    return _dated(match, as_of, build)


@_rule(
    rf"(?P<calendar>calendar )?(?P<fiscal>fiscal )?{QUARTER}(?:,? ?| of | in |[-/])(?:its |the )?(?:{FISCAL_YEAR}|(?P<calendar2>calendar (?:year )?|cy ?)?{YEAR}|(?P<short>[0-3]\d))",
    rf"(?:{FISCAL_YEAR}|{YEAR})(?:'s)?[ ,-]*(?P<fiscal>fiscal )?{QUARTER}",
    rf"(?P<calendar>calendar )?(?P<fiscal>fiscal )?{QUARTER}",
)
def _quarter(match: re.Match[str], as_of: date) -> Moment | None:
    digits = _get(match, "fy") or _get(match, "short")
    if match["nth"] in ("last", "back") and not (digits or _get(match, "year")):
        return None
    quarter = int(match["q"] or match["q2"] or match["q3"] or _NTH[match["nth"]])
    fiscal = _get(match, "fy") or match["fiscal"] or match["fiscal2"] or match[0].startswith("fq")
    calendar = bool(_get(match, "calendar") or _get(match, "calendar2"))

    def build(year: int) -> Period:
        if fiscal:
            return Period(kind="fiscal", grain="quarter", year=year, quarter=quarter)
        return Period.named(date(year, quarter * 3, 1), "quarter").model_copy(update={"calendar": calendar})

    moment = _dated(match, as_of, build)
    moment.year = _full_year(digits, as_of) if digits else moment.year
    moment.filed = None if moment.year or calendar else Period(kind="fiscal", grain="quarter", quarter=quarter)
    return moment


@_rule(
    rf"(?:h(?P<h>[12])|(?P<h2>[12])h|{NTH}[ -]half|first (?P<months>three|six|nine|3|6|9) months|(?:last|final) (?P<closing>three|six|3|6) months(?= of))(?! hour)(?:(?:,? ?| of | in )(?:the year|{FISCAL_YEAR}|{YEAR}))?",
    rf"(?:{FISCAL_YEAR}|{YEAR}) h(?P<h>[12])",
)
def _half(match: re.Match[str], as_of: date) -> Moment:
    said = _get(match, "months") or _get(match, "closing")
    months = int(said) if said.isdigit() else int(spelt_number(said)) if said else 6
    late = "2" in (match["h"], _get(match, "h2")) or _NTH.get(_get(match, "nth"), 1) > 1 or bool(_get(match, "closing"))
    last = 12 if late else months

    def filed(year: int) -> Period:
        return Period(kind="fiscal", grain="half", year=year, quarter=last // 3, count=months // 3)

    def build(year: int) -> Period:
        if months == 9:
            return Period(kind="range", start=date(year, 1, 1), end=date(year, 9, 30), grain="month")
        return Period.named(date(year, last, 1), "half" if months == 6 else "quarter")

    if match["fy"]:
        return _fixed(match, filed(_full_year(match["fy"], as_of)))
    moment = _dated(match, as_of, build)
    moment.filed = filed(moment.year) if moment.year and months == 9 else None
    return moment


@_rule(rf"(?:full[ -])?{FISCAL_YEAR}", rf"(?P<fy>{YEAR_NUMBER}) {FISCAL}")
def _fiscal_year(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period(kind="fiscal", grain="year", year=_full_year(match["fy"], as_of)))


@_rule(
    rf"(?:(?P<calendar>calendar(?: year)? |cy ?)|(?:full[ -]|the )year )?(?P<y>{YEAR_NUMBER}|'\d\d)(?![%$€]|[.,]\d{{1,3}}\b)(?P<calendar2> calendar year)?"
)
def _year(match: re.Match[str], as_of: date) -> Moment | None:
    before, after = match.string[: match.start()], match.string[match.end() :]
    counted = re.match(
        r" (shares?|dollars|bucks|usd|won|yuan|rmb|euros?|units|into|worth|(?:a|per|each|every) (?:month|week|year))\b",
        after,
    )
    spent = re.search(r"\b(put|invest(ed)?|bought|added|threw|thrown|make it|above|below|than|have|own|hold) $", before)
    if match[0].isdigit() and (counted or spent) and not re.search(r"\b(in|since|during) $", before):
        return None
    period = Period.named(date(_full_year(match["y"], as_of), 1, 1), "year")
    return _fixed(match, period.model_copy(update={"calendar": bool(match["calendar"] or match["calendar2"])}))


@_rule(r"today|tonight|this morning")
def _today(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, NOW, note="today")


@_rule(
    r"right now|now|nowadays|currently|current|at the moment|at present|presently|these days|latest|most recent(?:ly)?|newest|present|atm|rn"
)
def _now(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, NOW)


@_rule(r"(?P<twice>the day before )?yesterday|last night|(?P<ahead>tomorrow)")
def _yesterday(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period.on(as_of + timedelta(1 if match["ahead"] else -2 if match["twice"] else -1)))


@_rule(rf"(?:(?P<last>last|this past) |this )?(?P<name>{WEEKDAY})\.?(?:(?: of)? (?P<week>last|this) week)?")
def _weekday(match: re.Match[str], as_of: date) -> Moment | None:
    weekday = [name[:3] for name in _WEEKDAYS].index(match["name"][:3])
    back = (as_of.weekday() - weekday) % 7 or 7 * bool(match["last"])
    if match["week"]:
        back = as_of.weekday() - weekday + 7 * (match["week"] == "last")
    return _fixed(match, Period.on(as_of - timedelta(back)), note="weekday")


@_rule(rf"{COUNT}[ -]?{UNIT} (?:ago|back)(?: today)?", r"this (?:time|day|date) last (?P<unit>year|month|week)")
def _ago(match: re.Match[str], as_of: date) -> Moment | None:
    count, grain = _length(match)
    return (
        None
        if grain == "session"
        else _fixed(
            match,
            Period.on(shift(as_of, -count, grain)),
            Period(kind="fiscal", grain=grain, count=count) if grain in ("year", "quarter") else None,
            "ago",
        )
    )


@_rule(
    rf"(?:{COUNT}|the)[ -]{UNIT} (?P<way>before|earlier|prior|later|after)(?:(?: to)? (?:that|then|this))?(?! (?:its|the|their|earnings|it|they|reporting|{MONTH}|\d))",
    r"(?:the )?(?P<way>previous|prior|preceding|following|next)[ -](?:fiscal )?(?P<unit>year|quarter|month|week|day)",
    r"(?:the )?same (?:quarter|period|month|day|date|time|stretch)(?: of)? (?:(?P<way>last|the previous|the prior) (?P<unit>year)|(?P<count>a|one|two) years? (?:ago|earlier|before))",
)
def _relative(match: re.Match[str], as_of: date) -> Moment:
    count, grain = _length(match) if match["unit"] else (int(spelt_number(match["count"])), "year")
    sign = 1 if match["way"] in ("later", "after", "following", "next") else -1
    return Moment(*match.span(), relative=(sign * count, grain), note="same" * ("same" in match[0]))


@_rule(rf"(?:go|step|move|roll|jump) (?:it )?back (?:by )?{COUNT} {UNIT}")
def _go_back(match: re.Match[str], as_of: date) -> Moment:
    count, grain = _length(match)
    return Moment(*match.span(), relative=(-count, grain))


@_rule(
    r"(?:that|(?:the |that )?same) (?:fiscal )?(?P<unit>year|quarter|month|week|day|date|period|time ?frame|time|stretch|span|window)|back then|(?<=since )then"
)
def _same(match: re.Match[str], as_of: date) -> Moment:
    unit = match["unit"] or ""
    return Moment(
        *match.span(), relative=(0, _GRAINS[unit[0]] if unit in ("year", "quarter", "month", "week") else "day")
    )


@_rule(
    rf"(?:past|last|trailing|previous|prior|preceding|recent|most recent|latest) {COUNT}[ -]?(?:calendar |full |fiscal |reported )*{UNIT}",
    rf"(?:past|trailing|the last|this past)[ -]{UNIT}(?! of\b)",
    rf"(?P<bare>){COUNT}[ -]?{UNIT}",
    r"(?:(?:past|last|trailing) )?(?P<count>\d{1,3}) ?(?P<unit>[dwmy])",
    r"(?:(?:past|last) )?(?P<count>half)(?: an?)?[ -](?P<unit>year)",
)
def _trailing(match: re.Match[str], as_of: date) -> Moment | None:
    count, grain = (6, "month") if _get(match, "count") == "half" else _length(match)
    bare = match.groupdict().get("bare") is not None
    # "$500 a month" is a rate, and "one-day return" names no period.
    rate = (
        match[0].startswith(("a ", "an "))
        and count == 1
        and not re.search(r"\b(for|in|over|within|after) $", match.string[: match.start()])
    )
    if not count or (bare and (rate or (count, grain) in ((1, "day"), (1, "session")))):
        return None
    return _fixed(match, Period.trailing(count, grain), note="bare" * bare)


@_rule(rf"{MONTH} (?P<day>\d\d?) ?(?:-|–|to|through) ?(?:the )?(?P<to>\d\d?)(?:st|nd|rd|th)?\b(?! [a-z]{{3,9}} \d{{4}}){OF_YEAR}")
def _days_of_a_month(match: re.Match[str], as_of: date) -> Moment:
    def build(year: int) -> Period:
        first, last = (date(year, _month(match), int(match[name])) for name in ("day", "to"))
        return Period(kind="range", start=first, end=last)

    return _dated(match, as_of, build)


@_rule(r"ttm|ltm")
def _twelve_months(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period.trailing(12, "month"))


@_rule(
    r"(?:(?:so far )?this |(?:the )?current )(?:calendar )?(?P<unit>year|quarter|month|week)(?: so far| to date)?",
    r"(?P<unit>[yqmw])td|(?:start|beginning|turn) of the (?P<edge>year|quarter|month|week)",
    r"(?P<unit>year|quarter|month|week)(?:[ -]to[ -]date| so far)|(?:on|for) the (?P<edge>year)(?! (?:end|\d|before|to|after))",
)
def _this(match: re.Match[str], as_of: date) -> Moment:
    edge = _get(match, "edge")
    return _fixed(
        match, Period.named(as_of, _GRAINS[(match["unit"] or edge)[0]]), note="start" * (" of the " in match[0])
    )


@_rule(
    r"last (?:calendar |full )?(?P<unit>year|quarter|month|week)(?! of\b)",
    r"the (?P<unit>year|week) before (?P<twice>last)",
)
def _last(match: re.Match[str], as_of: date) -> Moment:
    grain = _GRAINS[match["unit"][0]]
    period = Period.named(shift(bounds(as_of, grain)[0], -1 - bool(_get(match, "twice")), grain), grain)
    return _fixed(
        match, period, Period(kind="fiscal", grain=grain) if grain == "quarter" or "full" in match[0] else None
    )


@_rule(
    rf"(?:latest|most recent(?:ly)?|newest) {REPORTED}(?P<unit>quarter(?:ly)?|year(?:ly)?|annual|fy|10-?[kq])",
    rf"(?:the )?last (?=reported|filed|fiscal|financial|complete|fy|10){REPORTED}(?P<unit>quarter(?:ly)?|year(?:ly)?|annual|fy|10-?[kq])",
)
def _latest_reported(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period(kind="fiscal", grain="quarter" if "q" in match["unit"] else "year"))


@_rule(
    r"all[ -]time|ever|since (?:its )?(?:inception|launch|ipo|listing)|on record|in history|(?:full|entire|whole) history"
)
def _all(match: re.Match[str], as_of: date) -> Moment:
    return _fixed(match, Period(kind="all"))


def find_moments(text: str, as_of: date) -> list[Moment]:
    """Longest first where two overlap. A date that does not exist keeps its place, with no period."""
    found = []
    for pattern, maker in _RULES:
        for match in pattern.finditer(text):
            try:
                moment = maker(match, as_of)
            except ValueError:
                moment = Moment(*match.span())
            if moment:
                found.append(moment)
    kept: list[Moment] = []
    for moment in sorted(found, key=lambda each: each.start - each.end):
        if all(moment.end <= other.start or moment.start >= other.end for other in kept):
            kept.append(moment)
    return sorted(kept, key=lambda each: each.start)
