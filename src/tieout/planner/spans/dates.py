"""Days and periods that English names by the calendar: "3 March 2025", "Q2", "fiscal 2024"."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from tieout.planner.spans.amounts import spelt_number
from tieout.planner.spans.moments import MONTH, MONTHS, Moment, Rules, fixed, group
from tieout.values.periods import Period

_NTH = {
    word: n
    for n, words in enumerate(["first 1st opening", "second 2nd", "third 3rd", "fourth 4th last final back"], 1)
    for word in words.split()
}
_HOLIDAYS = {
    "new years": (1, 1),
    "new year": (1, 1),
    "valentines": (2, 14),
    "st patricks": (3, 17),
    "april fools": (4, 1),
    "juneteenth": (6, 19),
    "independence": (7, 4),
    "fourth of july": (7, 4),
    "halloween": (10, 31),
    "veterans": (11, 11),
    "christmas eve": (12, 24),
    "xmas eve": (12, 24),
    "christmas": (12, 25),
    "xmas": (12, 25),
    "boxing": (12, 26),
    "new years eve": (12, 31),
}
# The month, the first day that it can fall on, and its weekday.
_MOVING = {"thanksgiving": (11, 22, 3), "black friday": (11, 23, 4), "labor day": (9, 1, 0), "memorial day": (5, 25, 0)}
YEAR_NUMBER = r"(?:19|20)\d\d"
YEAR = rf"(?P<year>{YEAR_NUMBER}(?![\d%k]|[.,]\d{{1,3}}\b)|'\d\d\b|(?:this|last|that|the same|the following|next) year)"
OF_YEAR = rf"(?:(?:,? ?|[-/]| (?:of|in) )(?:the year )?{YEAR})?"
DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b(?![%/]|[.,]\d{1,3}\b| (?:shares|years?|months?|weeks?|days?)\b)"
FISCAL = r"(?:fiscal|financial|fy)(?: year)?"
FISCAL_YEAR = rf"{FISCAL}[ -]?'?(?P<fy>(?:19|20)?\d\d)"
NTH = r"(?P<nth>" + "|".join(_NTH) + ")"
QUARTER = rf"(?:f?q(?P<q>[1-4])|(?P<q2>[1-4])q|{NTH}[ -](?P<fiscal2>fiscal )?(?:quarter|qtr)|quarter (?P<q3>[1-4]))"
HOLIDAY = "|".join(re.sub(r"s\b", "'?s", name) for name in sorted(_HOLIDAYS | _MOVING, key=len, reverse=True))
RULES = Rules()


def _full_year(digits: str, as_of: date) -> int:
    year = int(digits.lstrip("'"))
    return year if year > 99 else year + (2000 if year <= as_of.year % 100 + 10 else 1900)


def _dated(match: re.Match[str], as_of: date, build: Callable[[int], Period]) -> Moment:
    said = group(match, "year")
    relative = {"this": as_of.year, "last": as_of.year - 1, "next": as_of.year + 1}
    year = _full_year(said, as_of) if said[-1:].isdigit() else relative.get(said.partition(" ")[0])
    return Moment(*match.span(), build, year)


def _month(match: re.Match[str]) -> int:
    return next(n for n, name in enumerate(MONTHS, 1) if name.startswith(match["month"]))


@RULES.add(rf"{MONTH} ?(?:the )?{DAY}{OF_YEAR}", rf"(?:the )?{DAY}(?:[ -]| of ){MONTH}{OF_YEAR}", needs=r"\d")
def _day(match: re.Match[str], as_of: date) -> Moment | None:
    if int(match["day"]) > 31 and re.fullmatch(r"\d+ mar", match[0]):
        return None  # shares of Marriott
    return _dated(match, as_of, lambda year: Period.on(date(year, _month(match), int(match["day"]))))


@RULES.add(
    rf"(?P<y>{YEAR_NUMBER})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
    rf"(?P<y>{YEAR_NUMBER})(?P<m>[01]\d)(?P<d>[0-3]\d)(?<!00)",
    needs=r"\d",
)
def _iso(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period.on(date(int(match["y"]), int(match["m"]), int(match["d"]))))


@RULES.add(
    r"(?P<a>\d\d?)(?P<by>[/.-])(?P<b>\d\d?)(?P=by)(?P<y>(?:19|20)\d\d)",
    r"(?P<a>\d\d?)(?P<by>/)(?P<b>\d\d?)/(?P<y>\d\d)",
    r"(?<=\bon )(?P<a>\d\d?)(?P<by>/)(?P<b>\d\d?)(?!/)",
    needs=r"\d",
)
def _numeric(match: re.Match[str], as_of: date) -> Moment | None:
    a, b, year = int(match["a"]), int(match["b"]), group(match, "y")
    if len(year) == 2 and a + b + int(year) == 100:
        return None  # weights, as in 50/30/20
    month, day = (b, a) if a > 12 or match["by"] == "." else (a, b)
    moment = Moment(*match.span(), lambda y: Period.on(date(y, month, day)), _full_year(year, as_of) if year else None)
    moment.note = "guess" if a != b and max(a, b) <= 12 else ""
    return moment


@RULES.add(rf"{DAY}-{MONTH}-(?P<y>\d\d)", needs=r"\d")
def _short_year(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period.on(date(_full_year(match["y"], as_of), _month(match), int(match["day"]))))


@RULES.add(
    rf"(?P<y>{YEAR_NUMBER})-(?P<m>0[1-9]|1[0-2])(?!-\d)",
    rf"(?<!/)(?P<m>0?[1-9]|1[0-2])/(?P<y>{YEAR_NUMBER})",
    needs=r"\d",
)
def _numeric_month(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period.named(date(int(match["y"]), int(match["m"]), 1), "month"))


@RULES.add(rf"(?:(?P<which>last|this past|this) )?(?:the month of )?{MONTH}{OF_YEAR}", needs=MONTH)
def _named_month(match: re.Match[str], as_of: date) -> Moment | None:
    before = match.string[: match.start()]
    is_marked = re.search(r"\b(in|since|from|of|to|through|until|for|and|during|about) $", before)
    opens_a_range = re.match(rf"(?: to | through | until | ?- ?){MONTH}", match.string[match.end() :])
    if match[0].rstrip(".") in ("may", "mar", "dec", "sep") and not (is_marked or opens_a_range):
        return None
    month = _month(match)
    moment = _dated(match, as_of, lambda year: Period.named(date(year, month, 1), "month"))
    if match["which"] and not moment.year:
        moment.year = as_of.year - (match["which"] != "this" and month >= as_of.month)
    return moment


@RULES.add(rf"(?P<last>last )?(?P<name>{HOLIDAY})(?: day)?{OF_YEAR}", needs=HOLIDAY)
def _holiday(match: re.Match[str], as_of: date) -> Moment:
    name = match["name"].replace("'", "")

    def build(year: int) -> Period:
        if name in _HOLIDAYS:
            return Period.on(date(year, *_HOLIDAYS[name]))
        month, day, weekday = _MOVING[name]
        return Period.on(date(year, month, day) + timedelta((weekday - date(year, month, day).weekday()) % 7))

    moment = _dated(match, as_of, build)
    if match["last"] and not moment.year:
        moment.year = as_of.year - ((build(as_of.year).start or as_of) >= as_of)
    return moment


@RULES.add(
    rf"(?P<calendar>calendar )?(?P<fiscal>fiscal )?{QUARTER}(?:,? ?| of | in |[-/])(?:its |the )?"
    rf"(?:{FISCAL_YEAR}|(?P<calendar2>calendar (?:year )?|cy ?)?{YEAR}|(?P<short>[0-3]\d))",
    rf"(?:{FISCAL_YEAR}|{YEAR})(?:'s)?[ ,-]*(?P<fiscal>fiscal )?{QUARTER}",
    rf"(?P<calendar>calendar )?(?P<fiscal>fiscal )?{QUARTER}",
    needs=r"q[1-4]|[1-4]q|quarter|qtr",
)
def _quarter(match: re.Match[str], as_of: date) -> Moment | None:
    digits = group(match, "fy") or group(match, "short")
    if match["nth"] in ("last", "back") and not (digits or group(match, "year")):
        return None
    quarter = int(match["q"] or match["q2"] or match["q3"] or _NTH[match["nth"]])
    fiscal = group(match, "fy") or match["fiscal"] or match["fiscal2"] or match[0].startswith("fq")
    calendar = bool(group(match, "calendar") or group(match, "calendar2"))

    def build(year: int) -> Period:
        if fiscal:
            return Period(kind="fiscal", grain="quarter", year=year, quarter=quarter)
        return Period.named(date(year, quarter * 3, 1), "quarter").model_copy(update={"calendar": calendar})

    moment = _dated(match, as_of, build)
    moment.year = _full_year(digits, as_of) if digits else moment.year
    moment.filed = None if moment.year or calendar else Period(kind="fiscal", grain="quarter", quarter=quarter)
    return moment


@RULES.add(
    rf"(?:h(?P<h>[12])|(?P<h2>[12])h|{NTH}[ -]half|first (?P<months>three|six|nine|3|6|9) months"
    r"|(?:last|final) (?P<closing>three|six|3|6) months(?= of))(?! hour| decade)"
    rf"(?:(?:,? ?| of | in )(?:the year|{FISCAL_YEAR}|{YEAR}))?",
    rf"(?:{FISCAL_YEAR}|{YEAR}) h(?P<h>[12])",
    r"(?:h(?P<h>[12]) ?|(?P<h2>[12])h ?)(?P<year>[12]\d)(?![\d%])",
    needs=r"\d|half|months",
)
def _half(match: re.Match[str], as_of: date) -> Moment:
    said = group(match, "months") or group(match, "closing")
    months = int(said) if said.isdigit() else int(spelt_number(said)) if said else 6
    late = (
        "2" in (match["h"], group(match, "h2")) or _NTH.get(group(match, "nth"), 1) > 1 or bool(group(match, "closing"))
    )
    last = 12 if late else months

    def filed(year: int) -> Period:
        return Period(kind="fiscal", grain="half", year=year, quarter=last // 3, count=months // 3)

    def build(year: int) -> Period:
        if months == 9:
            return Period(kind="range", start=date(year, 1, 1), end=date(year, 9, 30), grain="month")
        return Period.named(date(year, last, 1), "half" if months == 6 else "quarter")

    if group(match, "fy"):
        return fixed(match, filed(_full_year(match["fy"], as_of)))
    moment = _dated(match, as_of, build)
    moment.filed = filed(moment.year) if moment.year and months == 9 else None
    return moment


@RULES.add(rf"(?:full[ -])?{FISCAL_YEAR}", rf"(?P<fy>{YEAR_NUMBER}) {FISCAL}", needs=r"\d")
def _fiscal_year(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period(kind="fiscal", grain="year", year=_full_year(match["fy"], as_of)))


@RULES.add(
    rf"(?:(?P<calendar>calendar(?: year)? |cy ?)|(?:full[ -]|the )year )?"
    rf"(?P<y>{YEAR_NUMBER}|'\d\d)(?![%$€]|[.,]\d{{1,3}}\b)(?P<calendar2> calendar year)?",
    needs=r"\d",
)
def _year(match: re.Match[str], as_of: date) -> Moment | None:
    before, after = match.string[: match.start()], match.string[match.end() :]
    counted = re.match(
        r" (shares?|dollars|bucks|usd|won|yuan|rmb|euros?|units|into|worth"
        r"|(?:a|per|each|every) (?:month|week|year))\b",
        after,
    )
    spent = re.search(r"\b(put|invest(ed)?|bought|added|threw|thrown|make it|above|below|than|have|own|hold) $", before)
    if match[0].isdigit() and (counted or spent) and not re.search(r"\b(in|since|during) $", before):
        return None
    period = Period.named(date(_full_year(match["y"], as_of), 1, 1), "year")
    return fixed(match, period.model_copy(update={"calendar": bool(match["calendar"] or match["calendar2"])}))


@RULES.add(
    rf"{MONTH} (?P<day>\d\d?) ?(?:-|–|to|through) ?(?:the )?(?P<to>\d\d?)(?:st|nd|rd|th)?\b"
    rf"(?! [a-z]{{3,9}} \d{{4}}){OF_YEAR}",
    needs=r"\d",
)
def _days_of_a_month(match: re.Match[str], as_of: date) -> Moment:
    def build(year: int) -> Period:
        first, last = (date(year, _month(match), int(match[name])) for name in ("day", "to"))
        return Period(kind="range", start=first, end=last)

    return _dated(match, as_of, build)
