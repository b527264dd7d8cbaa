"""Days and periods that English counts from another day: "yesterday", "past three months", "a year before"."""

import re
from datetime import date, timedelta

from tieout.planner.spans.amounts import SPELT, spelt_number
from tieout.planner.spans.moments import MONTH, Moment, Rules, fixed, group
from tieout.values.periods import NOW, Grain, Period, bounds, shift

_GRAINS: dict[str, Grain] = {
    "d": "day",
    "w": "week",
    "m": "month",
    "q": "quarter",
    "y": "year",
    "t": "session",
    "s": "session",
}
_SMALLER: dict[Grain, tuple[int, Grain]] = {
    "year": (12, "month"),
    "quarter": (91, "day"),
    "month": (30, "day"),
    "week": (7, "day"),
}

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
COUNT = rf"(?P<count>\d{{1,5}}(?:\.5)?|{SPELT}|an?\b|a couple(?: of)?|half an?\b)(?P<half> and a half)?"
UNIT = (
    r"(?P<unit>(?:trading|market|business) (?:day|session)|session|day|week|wk|month|mo|mth|quarter|qtr|year|yr|decade)"
    r"s?(?P<half2> and a half)?"
)
WEEKDAY = "|".join([*WEEKDAYS, "tues", "tue", "wed", "weds", "thurs", "thur", "thu", "fri", "mon"])
REPORTED = r"(?:(?:reported|filed|full|complete|completed|available|fiscal|financial|published|disclosed)[ -])*"
RULES = Rules()


def _length(match: re.Match[str]) -> tuple[int, Grain]:
    said, unit = group(match, "count") or "1", match["unit"]
    if said == "half":
        said = "half a"
    count = float(2 if "couple" in said else said if said[0].isdigit() else spelt_number(said))
    if group(match, "half") or group(match, "half2"):
        count += 0.5
    grain: Grain = "session" if " " in unit else _GRAINS[unit[0]]
    if unit == "decade":
        count, grain = count * 10, "year"
    if count != int(count):
        each, grain = _SMALLER.get(grain, (1, "day"))
        count *= each
    return (1, "year") if (count, grain) == (52, "week") else (int(count), grain)


@RULES.add(r"today|tonight|this morning")
def _today(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, NOW, note="today")


@RULES.add(
    r"right now|now|nowadays|currently|current|at the moment|at present|presently|these days"
    r"|latest|most recent(?:ly)?|newest|present|atm|rn"
)
def _now(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, NOW)


@RULES.add(r"(?P<twice>the day before )?yesterday|last night|(?P<ahead>tomorrow)")
def _yesterday(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period.on(as_of + timedelta(1 if match["ahead"] else -2 if match["twice"] else -1)))


@RULES.add(
    rf"(?:(?P<last>last|this past) |this )?(?P<name>{WEEKDAY})\.?(?:(?: of)? (?P<week>last|this) week)?", needs=WEEKDAY
)
def _weekday(match: re.Match[str], as_of: date) -> Moment | None:
    weekday = [name[:3] for name in WEEKDAYS].index(match["name"][:3])
    back = (as_of.weekday() - weekday) % 7 or 7 * bool(match["last"])
    if match["week"]:
        back = as_of.weekday() - weekday + 7 * (match["week"] == "last")
    return fixed(match, Period.on(as_of - timedelta(back)), note="weekday")


@RULES.add(
    rf"{COUNT}[ -]?{UNIT} (?:ago|back)(?: today)?",
    r"this (?:time|day|date) last (?P<unit>year|month|week)",
    needs="ago|back|last",
)
def _ago(match: re.Match[str], as_of: date) -> Moment | None:
    count, grain = _length(match)
    if grain == "session":
        return None
    filed = Period(kind="fiscal", grain=grain, count=count) if grain in ("year", "quarter") else None
    return fixed(match, Period.on(shift(as_of, -count, grain)), filed, "ago")


@RULES.add(
    rf"(?:{COUNT}|the)[ -]{UNIT} (?P<way>before|earlier|prior|later|after)(?:(?: to)? (?:that|then|this))?"
    rf"(?! (?:its|the|their|earnings|it|they|reporting|{MONTH}|\d))",
    r"(?:the )?(?P<way>previous|prior|preceding|following|next)[ -](?:fiscal |calendar |full )?"
    r"(?P<unit>year|quarter|month|week|day)",
    r"(?:the )?same (?:quarter|period|month|day|date|time|stretch)(?: of)? "
    r"(?:(?P<way>last|the previous|the prior) (?P<unit>year)"
    r"|(?P<count>a|one|two) (?:year|yr)s? (?:ago|earlier|before))",
    r"^(?P<unit>year|quarter|month|week) (?P<way>before|after) that",
    needs="before|earlier|prior|later|after|previous|preceding|following|next|same",
)
def _relative(match: re.Match[str], as_of: date) -> Moment:
    count, grain = _length(match) if match["unit"] else (int(spelt_number(match["count"])), "year")
    sign = 1 if match["way"] in ("later", "after", "following", "next") else -1
    moment = Moment(*match.span(), relative=(sign * count, grain), note="same" if "same" in match[0] else "")
    if match["way"] in ("previous", "prior", "preceding") and not group(match, "count") and grain != "day":
        moment.alone = Period.named(shift(as_of, -1, grain), grain)
    return moment


@RULES.add(
    rf"(?:go|step|move|roll|jump|shift) (?:it )?(?P<way>back|forward|ahead) (?:by )?{COUNT} {UNIT}(?: earlier| later)?",
    needs="back|forward|ahead",
)
def _step(match: re.Match[str], as_of: date) -> Moment:
    count, grain = _length(match)
    return Moment(*match.span(), relative=(-count if match["way"] == "back" else count, grain))


@RULES.add(
    r"(?:that|(?:the |that )?same) (?:fiscal )?"
    r"(?P<unit>year|quarter|month|week|day|date|period|time ?frame|time|stretch|span|window)|back then|(?<=since )then",
    needs="that|same|then",
)
def _same(match: re.Match[str], as_of: date) -> Moment:
    unit = match["unit"] or ""
    return Moment(
        *match.span(), relative=(0, _GRAINS[unit[0]] if unit in ("year", "quarter", "month", "week") else "day")
    )


@RULES.add(
    rf"(?:past|last|trailing|previous|prior|preceding|recent|most recent|latest) {COUNT}[ -]?"
    rf"(?:calendar |full |fiscal |reported )*{UNIT}",
    rf"(?:past|trailing|the last|this past)[ -]{UNIT}(?! of (?!daily|data|returns|prices|trading))",
    rf"(?P<bare>){COUNT}[ -]?{UNIT}",
    r"(?:(?:past|last|trailing) )?(?P<count>\d{1,3}) ?(?P<unit>[dwmy])",
    r"(?:(?:past|last) )?(?P<count>half)(?: an?)?[ -](?P<unit>year|decade)",
)
def _trailing(match: re.Match[str], as_of: date) -> Moment | None:
    count, grain = _length(match)
    bare = match.groupdict().get("bare") is not None
    # "$500 a month" is a rate, and "one-day return" names no period.
    rate = (
        match[0].startswith(("a ", "an "))
        and count == 1
        and not re.search(r"\b(for|in|over|within|after) $", match.string[: match.start()])
    )
    if re.match(r"(19|20)\d\d year", match[0]):  # "the 2021 year-end"
        return None
    if not count or (bare and (rate or (count, grain) in ((1, "day"), (1, "session")))):
        return None
    return fixed(match, Period.trailing(count, grain), note="bare" if bare else "")


@RULES.add(r"ttm|ltm")
def _twelve_months(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period.trailing(12, "month"))


@RULES.add(
    r"(?:(?:so far )?this |(?:the )?current )(?:calendar )?(?P<unit>year|quarter|month|week)(?: so far| to date)?",
    r"(?P<unit>[yqmw])td|(?:start|beginning|turn) of the (?P<edge>year|quarter|month|week)",
    r"(?P<unit>year|quarter|month|week)(?:[ -]to[ -]date| so far)",
    r"(?:on|for) the (?P<edge>year)(?! (?:end|\d|before|to|after))",
    r"having an? (?:good|great|strong|bad|rough|tough|terrible|down|up) (?P<unit>year|quarter|month|week)",
)
def _this(match: re.Match[str], as_of: date) -> Moment:
    grain = _GRAINS[(group(match, "unit") or group(match, "edge"))[0]]
    return fixed(match, Period.named(as_of, grain), note="start" if " of the " in match[0] else "")


@RULES.add(
    r"last (?:calendar |full )?(?P<unit>year|quarter|month|week)(?! of\b)",
    r"the (?P<unit>year|week) before (?P<twice>last)",
)
def _last(match: re.Match[str], as_of: date) -> Moment:
    grain = _GRAINS[match["unit"][0]]
    period = Period.named(shift(bounds(as_of, grain)[0], -1 - bool(group(match, "twice")), grain), grain)
    return fixed(
        match, period, Period(kind="fiscal", grain=grain) if grain == "quarter" or "full" in match[0] else None
    )


@RULES.add(
    rf"(?:latest|most recent(?:ly)?|newest) {REPORTED}(?P<unit>quarter(?:ly)?|year(?:ly)?|annual|fy|10-?[kq])",
    rf"(?:the )?last (?=reported|filed|fiscal|financial|complete|fy|10)"
    rf"{REPORTED}(?P<unit>quarter(?:ly)?|year(?:ly)?|annual|fy|10-?[kq])",
    needs="last|latest|recent|newest",
)
def _latest_reported(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period(kind="fiscal", grain="quarter" if "q" in match["unit"] else "year"))


@RULES.add(
    r"all[ -]time|ever|since (?:its )?(?:inception|launch|ipo|listing)",
    r"on record|in history|(?:full|entire|whole) history",
)
def _all(match: re.Match[str], as_of: date) -> Moment:
    return fixed(match, Period(kind="all"))
