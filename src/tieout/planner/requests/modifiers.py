"""Words that change a field: "highest", "average", "annualised", "without dividends", "and when"."""

import re

from tieout.market.fields import FIELDS, VALUED
from tieout.planner.request import Ask, IncompleteError, When
from tieout.planner.requests.drafts import (
    EXTREMES,
    FROM_EXTREMES,
    GRAIN_RETURNS,
    RETURNS,
    SUPERLATIVES,
    Draft,
    drop,
    having,
    nearest,
    target,
)
from tieout.planner.requests.reading import Reading, following, unused, use
from tieout.planner.spans.text import Span
from tieout.values.periods import NOW, Period

_WITHOUT_DIVIDENDS = {"total_return": "price_return", "annualised_return": "annualised_price_return"}
_WITH_DIVIDENDS = {price: total for total, price in _WITHOUT_DIVIDENDS.items()}
_ANNUALISED = {"total_return": "annualised_return", "price_return": "annualised_price_return"}
_NOT_ANNUALISED = {"volatility": "daily_volatility", "annualised_return": "total_return"}
_USUAL_AVERAGES = (20, 50, 100, 150, 200)
_BESIDE_AN_AVERAGE = re.compile(
    r"\b(?:above|below|over|under|than|from|off|versus|vs\.?|against|(?:relative|compared?) (?:to|with))"
    r" (?:its|the|their) $"
)
_DEVIATION_WORDS = ("volatility", "vol", "standard", "std", "stdev")


def apply_modifiers(reading: Reading, drafts: list[Draft], *, traded: bool, lone_year: bool) -> None:
    """`traded` is false for macro series and funds, which have no daily highs and lows."""
    _check_the_rsi(reading, drafts)
    _extremes(reading, drafts, traded=traded)
    _yearly(reading, drafts, lone_year=lone_year)
    _daily(reading, drafts)
    _averages(reading, drafts)
    _dividends(reading, drafts)
    _dates(reading, drafts)
    for draft in drafts:
        _use_repeats(reading, draft)


def read_moving_average(reading: Reading, drafts: list[Draft]) -> bool:
    """True if the price is set against it."""
    periods = reading.group("period")
    lengths = [s for s in periods if s.name == "trailing" and s.value.when.period.grain in ("day", "session")]
    if len(lengths) > 1 and len(lengths) == len(periods) and len(drafts) < 2 and reading.take("moving_average"):
        _several_averages(reading, drafts, lengths)
        return False
    if len(lengths) != 1 or not (cues := reading.take("moving_average") or _plain_average(reading, lengths[0], drafts)):
        return False
    ends = use([span for span in periods if span.name in ("day", "now")])
    end = ends[0].value.when.period.start if ends else None
    period = Period(kind="trailing", count=reading.when(lengths[0]).period.count, grain="session", end=end)
    for span in (*lengths, *ends):
        span.role = "none"
    average = Ask(field=drafts[0].field if drafts else "close", stat="mean", when=When(period=period))
    beside = [draft for draft in drafts if draft.span and reading.joined(draft.span, cues[0])]
    for draft in beside if end else ():
        draft.set(when=ends[0].value.when)
    drafts[:] = [*beside, Draft(average, cues[0])]
    if average.field != "close" or not _is_set_against(reading, lengths[0]):
        return False
    if reading.cues("how_many", "streak", "when", "chart") or reading.dated():
        return False
    close = Ask(field="close", when=When(period=Period.on(end) if end else NOW))
    drafts[:] = [Draft(ask, cues[0]) for ask in (close, average, Ask(field="from_average", when=average.when))]
    return True


def _several_averages(reading: Reading, drafts: list[Draft], lengths: list[Span]) -> None:
    """ "Its 20-day and 60-day averages"."""
    field = drafts.pop().field if drafts else "close"
    for span in lengths:
        period = Period(kind="trailing", count=reading.when(span).period.count, grain="session")
        drafts.append(Draft(Ask(field=field, stat="mean", when=When(period=period)), span))
        span.role = "none"


def _plain_average(reading: Reading, length: Span, drafts: list[Draft]) -> list[Span]:
    """ "Its 50-day average" is a moving one, and so of trading days."""
    is_usual = length.value.note == "bare" and length.value.when.period.count in _USUAL_AVERAGES
    is_of_the_price = all(draft.field == "close" and draft.place < length.first for draft in drafts)
    if not (is_usual and is_of_the_price):
        return []
    is_unsaid = reading.word_after(length) in ("", "line") and _is_set_against(reading, length)  # "above its 200-day"
    return use(following(length, reading.cues("mean"), 1)) or [length] * is_unsaid


def _is_set_against(reading: Reading, length: Span) -> bool:
    return bool(_BESIDE_AN_AVERAGE.search(reading.scan.text.lower[: length.start]))


def _check_the_rsi(reading: Reading, drafts: list[Draft]) -> None:
    """In "the 9-day RSI", the length is the index's own."""
    lengths = [span for span in reading.group("period") if span.value.note == "bare"]
    for span in (draft.span for draft in having(drafts, "rsi") if draft.span):
        if any(each.last + 1 == span.first for each in lengths):
            raise IncompleteError("I can give only the 14-day RSI.")


def _extremes(reading: Reading, drafts: list[Draft], *, traded: bool) -> None:
    if reading.cues(*SUPERLATIVES) or having(drafts, *EXTREMES, *FROM_EXTREMES):
        reading.take("intraday")
    closing = bool(use(reading.group("field", role="basis")) or reading.take("closing_basis"))
    changed: set[Draft] = set()
    for cue in unused(reading.cues(*SUPERLATIVES)):
        _extreme(reading, cue, drafts, changed, traded=traded)
    if having(drafts, *EXTREMES) and len(reading.group("period")) < 2:  # "the peak, and at what price"
        closes = [draft for draft in having(drafts, "close") if not draft.ask.stat]
        drop(drafts, [draft for draft in closes if draft.wording(reading) in ("price", "prices", "level")])
    if closing or not traded:
        for draft in having(drafts, *EXTREMES):
            draft.set(field="close", stat="max" if draft.field == "high" else "min")


def _extreme(reading: Reading, cue: Span, drafts: list[Draft], changed: set[Draft], *, traded: bool) -> None:
    """Apply one "highest" or "lowest". `changed` holds the drafts that another has already changed."""
    stat, extreme = ("max", "high") if cue.name in ("max", "best") else ("min", "low")
    fits = [draft for draft in drafts if stat in FIELDS[draft.field].stats or draft.field == "max_drawdown"]
    if not (near := nearest(reading, cue, _over_time(reading, fits))):
        return
    if near.field == "max_drawdown" or (near.field == extreme and near.span and near not in changed):
        cue.used = True  # "the highest high"
        return
    draft = target(reading, cue, drafts, near, taken=near in changed)
    # The highest price is the day's high, unless the question, or the one before it, speaks of closes.
    of_closes = "clos" in near.wording(reading) or (draft.span is None and draft.ask.stat)
    if draft.field in EXTREMES or (draft.field == "close" and traded and not of_closes):
        draft.set(field=extreme, stat=None)
    elif draft.field == "earnings_move" and cue.name in ("max", "min") and not reading.says("highest", "lowest"):
        draft.set(field="earnings_swing", stat=stat)  # the biggest move may be a fall
    else:
        draft.set(stat=stat)
    changed.add(draft)


def _over_time(reading: Reading, drafts: list[Draft]) -> list[Draft]:
    """The average P/E of several companies is taken across them, unless they are named and so is a stretch of time."""
    is_a_stretch = any(not span.value.when.period.is_point for span in reading.group("period"))
    named = len(reading.group("instrument")) or len(reading.earlier.subjects if reading.earlier else ())
    is_a_set = reading.cues("stocks", "sector", "country", "basket") or not named
    is_across = is_a_set or (named > 1 and not is_a_stretch)
    return [draft for draft in drafts if not (is_across and draft.field in VALUED)]


def _averages(reading: Reading, drafts: list[Draft]) -> None:
    periods = reading.group("period")
    on_one_day = bool(periods) and all(span.value.when.period.is_point for span in periods)
    for cue in unused(reading.cues("mean", "median", "sum")):
        if reading.said(cue).startswith("mid") or (on_one_day and len(reading.group("instrument")) > 1):
            continue  # it is taken over the subjects, not over time
        fits = [draft for draft in drafts if cue.name in FIELDS[draft.field].stats]
        if cue.name == "sum":
            fits = [draft for draft in fits if FIELDS[draft.field].stats[0] == "sum"]
        if near := nearest(reading, cue, _over_time(reading, fits)):
            taken = (near.span is not None or reading.guessed) and near.ask.stat not in (None, cue.name)
            target(reading, cue, drafts, near, taken=taken).set(stat=cue.name)


def _yearly(reading: Reading, drafts: list[Draft], *, lone_year: bool) -> None:
    # "A year" and "per year" annualise, while "each year" and "by year" ask for a table.
    rates = [
        cue
        for cue in reading.cues("every")
        if cue.value == "year" and not reading.said(cue).startswith("each") and "by" not in reading.said(cue)
    ]
    adjectives = [cue for cue in reading.cues("grain_year") if reading.said(cue).startswith(("annual", "yearly"))]
    for cue in (*reading.cues("annualised"), *rates, *adjectives):
        near = nearest(reading, cue, having(drafts, *RETURNS, "volatility", "sharpe"))
        if cue.name == "grain_year" and lone_year:
            cue.used = True  # the "annual return" of one named year is that year's return
        elif near and near.field in _ANNUALISED:
            both = any(
                reading.joined(cue, whole) for whole in reading.near(cue, "sum", within=3)
            )  # "total and annualised"
            target(reading, cue, drafts, near, taken=both).set(field=_ANNUALISED[near.field])
        elif near:
            cue.used = True
    if having(drafts, *_ANNUALISED.values()):
        reading.take("mean")


def _daily(reading: Reading, drafts: list[Draft]) -> None:
    daily_deviation = not reading.cues("annualised") and any(
        reading.said(cue) == "daily" and reading.word_after(cue) in _DEVIATION_WORDS
        for cue in reading.cues("grain_day")
    )
    if reading.take("not_annualised") or daily_deviation:
        for draft in having(drafts, *_NOT_ANNUALISED):
            draft.set(field=_NOT_ANNUALISED[draft.field])


def _never_counts_dividends(draft: Draft) -> bool:
    of_prices = draft.field in (*EXTREMES, *FROM_EXTREMES, "price_return")
    return of_prices or (FIELDS[draft.field].timing == "day" and draft.field != "daily_return")


def _is_both_ways(reading: Reading, cue: Span) -> bool:
    after = reading.word_after(cue), reading.word_after(cue, 2)
    return reading.preceded_by(cue, "with and", "with or") or after == ("and", "with")


def _dividends(reading: Reading, drafts: list[Draft]) -> None:
    without, counted = reading.cues("no_dividends"), reading.take("with_dividends", "reinvested")
    returns = having(drafts, *RETURNS)
    if without and not counted and drafts and all(map(_never_counts_dividends, drafts)):
        use(without)
    elif without and returns:
        use(without)
        both_ways = counted or any(_is_both_ways(reading, cue) for cue in without)
        if both_ways and len(returns) == 1:
            only = returns[0]
            drafts.append(only.changed(only.span, field=_WITH_DIVIDENDS.get(only.field, only.field)))
        elif counted:
            returns = [nearest(reading, without[0], returns) or returns[0]]
        for draft in having(returns, *_WITHOUT_DIVIDENDS):
            draft.set(field=_WITHOUT_DIVIDENDS[draft.field])
    elif counted and len(returns) == 1 and returns[0].field in _WITH_DIVIDENDS:
        target(reading, counted[0], drafts, returns[0]).set(field=_WITH_DIVIDENDS[returns[0].field])


def _dates(reading: Reading, drafts: list[Draft]) -> None:
    grains = reading.cues(*GRAIN_RETURNS)
    if reading.take("when") or any(following(cue, grains, 2) for cue in reading.cues("which")):
        for draft in drafts:
            event = draft.field in (*EXTREMES, "max_drawdown", "split_ratio", "dividends")
            if event or draft.ask.stat in ("max", "min"):
                draft.set(dated=True)


def _use_repeats(reading: Reading, draft: Draft) -> None:
    """Words such as "daily" that only repeat what a field already is."""
    undated = FIELDS[draft.field].timing == "undated"
    reading.take(*(name for name, field in GRAIN_RETURNS.items() if field == draft.field))
    if undated or draft.field in ("dividends", "dividend_yield"):
        reading.take("grain_year", "grain_quarter", "annualised")
    if undated:
        reading.take("every")
    if draft.field == "yoy":
        use([cue for cue in reading.cues("grain_year") if reading.said(cue) in ("annual", "yearly")])
    if draft.field.endswith("_fee"):
        reading.take("fee")
