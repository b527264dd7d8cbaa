"""When money went in and came out: a purchase's day, a schedule of purchases, and how long they were held."""

from tieout.planner.request import IncompleteError, When
from tieout.planner.requests.reading import Reading, use
from tieout.planner.spans.periods import first_day
from tieout.planner.spans.text import Span
from tieout.values.periods import ONE_DAY, Grain, Period, shift

REPEATS = ("grain_month", "grain_week", "grain_quarter", "grain_year")
LAST_DAY = 366
"""Past the end of any period, so a schedule takes its last trading day."""
_ADVERBS: dict[str, Grain] = {
    "monthly": "month",
    "weekly": "week",
    "quarterly": "quarter",
    "yearly": "year",
    "annually": "year",
}


def read_schedule(reading: Reading) -> tuple[Grain | None, int | None]:
    """How often a purchase repeats, and on which day of each period."""
    asks_a_rate = reading.fields("total_return", "annualised_return")  # "the return per year"
    cues = use([cue for cue in reading.cues("every") if not (asks_a_rate and cue.value == "year")])
    if cues:
        every: Grain = cues[0].value
    elif adverbs := use([cue for cue in reading.cues(*REPEATS) if reading.said(cue) in _ADVERBS]):
        every = _ADVERBS[reading.said(adverbs[0])]
    elif reading.cues("buy") and any(_is_each_day(reading, cue) for cue in reading.cues("grain_day")):
        every = "day"
    else:
        return None, None
    reading.take(f"grain_{every}")
    if any(reading.preceded_by(cue, "end of", "last day of", "last trading day of") for cue in cues):
        return every, LAST_DAY
    days = use([s for s in reading.scan.spans if s.group == "ordinal" and s.name == "digits" and s.value <= 31])
    return every, days[0].value if days and reading.word_after(days[0]) != "trading" else None


def _is_each_day(reading: Reading, cue: Span) -> bool:
    return reading.said(cue) in ("each day", "every day") or reading.word_before(cue) in ("each", "every")


def first_session(reading: Reading, period: Period) -> When:
    return When(period=Period.on(first_day(period, reading.as_of) - ONE_DAY), side="after")


def read_holding(reading: Reading, span: Span | None, every: Grain | None) -> tuple[When | None, When | None]:
    """When a lot was bought, and when it was sold if the same period says so."""
    if span is None:
        return None, None
    when, as_of = reading.when(span), reading.as_of
    period, end = when.period, None
    lengths = [each.value.when.period for each in use(reading.group("period", role="length"))]
    if lengths and lengths[0].kind == "trailing":  # "and held it for three years"
        end = shift(first_day(period, as_of), lengths[0].count, lengths[0].grain)
    if every and (end or period.is_point):
        grain = when.ends[0].grain if when.ends else period.grain
        last = end - ONE_DAY if end else None
        return When(period=Period(kind="range", start=first_day(period, as_of), end=last, grain=grain)), None
    if every:
        return when, None
    sold = When(period=Period.on(end)) if end else None
    if when.side or period.is_point:
        return when.model_copy(update={"until": None}), sold or (When(period=when.until) if when.until else None)
    if period.kind == "named" and not _is_held_throughout(reading, span):
        named = period.describe(as_of).removesuffix(" to date")
        reading.assumptions.append(f"No day was named, so the purchase is on the first trading day {named}.")
        return first_session(reading, period), sold
    window = period.window(as_of)
    if window.base is None:
        raise IncompleteError("On which day was it bought?")
    if sold is None and window.last < as_of:
        sold = When(period=Period.on(window.last))
    return When(period=Period.on(window.base)), sold


def _is_held_throughout(reading: Reading, span: Span) -> bool:
    """As in "all through 2025", or "the 2025 return of a 60/40 mix", where nothing is bought."""
    said = reading.says("throughout", "during", "through", "over", "all", "ytd") or reading.word_before(span) == "for"
    groups = {each.group for each in reading.spans}
    moved = "money" not in groups and reading.cues("up", "down", "gain") and not reading.says("got", "bought")
    its_return = not reading.cues("buy", "short") and (moved or not groups & {"money", "number"})
    return said or bool(its_return or reading.fields("dividends"))
