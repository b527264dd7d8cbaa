"""Questions that ask for figures: look-ups, returns, changes, counts, comparisons side by side, and charts."""

import re
from decimal import Decimal

from tieout.market.fields import FIELDS
from tieout.planner.request import Ask, IncompleteError, Lot, Request, When
from tieout.planner.requests import timing
from tieout.planner.requests.adjectives import described
from tieout.planner.requests.asks import read_fields, read_superlatives
from tieout.planner.requests.changes import bind_growth, compare_periods, read_changes, read_growths
from tieout.planner.requests.contrasts import read_contrast
from tieout.planner.requests.drafts import (
    EXTREMES,
    FROM_EXTREMES,
    MOVES,
    PLAIN_RETURNS,
    RETURNS,
    SUPERLATIVES,
    Draft,
    drop,
    having,
    is_filed,
)
from tieout.planner.requests.modifiers import apply_modifiers, read_moving_average
from tieout.planner.requests.operations import read_chart, read_operations, read_pair, wants_the_parts
from tieout.planner.requests.reading import Reading, following, unused, use
from tieout.planner.requests.subjects import (
    adding_cues,
    bind_fields,
    carry_subjects,
    cover_subjects,
    is_exchange_rate,
    read_measures,
    read_universe,
)
from tieout.planner.requests.terms import second_currency
from tieout.planner.requests.thresholds import read_claim, read_count
from tieout.planner.spans.periods import between
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity
from tieout.values.errors import NoDataError
from tieout.values.instruments import Instrument
from tieout.values.periods import MONTHS_IN, Period

_ASKS_YES_OR_NO = re.compile(r"(?:is|are|was|did|does|has) (?!it\b|there\b)[^.?!,]*\W*$")
_VERBS = ("is", "are", "was", "were", "do", "does", "did", "whats")
_DOING = ("do", "done", "doing")
_SPEAKS_OF_RETURNS = ("no_dividends", "with_dividends", "reinvested", "beat", "lag", "yoy", "best", "worst", "percent")


def read_figure(reading: Reading) -> Request:
    """Settle the subjects, then the fields, the periods, and what is done with the figures."""
    if _points_at_a_found_day(reading):
        raise IncompleteError("Which date do you mean? Give it, and I will look that up.")
    drafts = read_fields(reading)
    request, earlier = _subjects(reading, drafts)
    lead = _lead(reading, drafts, request)

    _drop_background(reading, drafts)
    bind_fields(reading, drafts, request.subjects)
    is_set_against = read_moving_average(reading, drafts)
    spans = timing.period_spans(reading, drafts)
    counted = read_count(reading, drafts, lead)
    _settle_fields(reading, drafts, request.subjects, lead, earlier, spans)
    is_settled = counted or is_set_against or bind_growth(reading, drafts)
    changed = not is_settled and read_changes(reading, drafts, lead, request)
    if reading.intent == "difference" and len(request.subjects) > 1:
        _race(reading, drafts, lead)
    apply_modifiers(reading, drafts, traded=lead.kind not in ("series", "fund"), lone_year=timing.is_lone_year(spans))
    read_pair(reading, drafts, request, earlier)
    read_chart(reading, drafts, request)

    yearly = bool(reading.cues("annualised") or reading.fields("annualised_return"))
    against_itself = reading.intent != "figure" and len(request.subjects) == 1 == len(drafts)
    timing.read_periods(reading, drafts, request, earlier, spans, compares=changed or yearly or against_itself)

    of_two_changes = reading.intent != "figure" and len(request.periods) == 2 and drafts[0].ask.stat == "change"
    if is_set_against or read_contrast(reading, drafts, request, changed=changed):
        reading.take("difference")
    elif changed and not of_two_changes and (reading.intent == "figure" or len(request.subjects) == 1):
        compare_periods(reading, drafts, request)
        reading.take("difference")
    else:
        read_growths(reading, drafts if changed else [])
        read_operations(reading, drafts, request)
    request.with_parts |= bool(request.operations) and wants_the_parts(reading, drafts)
    if earlier and reading.edit and earlier.kind == "figure":
        _carry_form(reading, request, earlier)
    _filed_growth_rate(reading, drafts, request)
    cover_subjects(reading, drafts, request.subjects)
    request.asks = list(dict.fromkeys(draft.ask for draft in drafts))
    _from_a_past_extreme(reading, request)
    _currency(reading, request, lead)
    if len(request.subjects) == 1 and request.asks[0].stat in ("max", "min"):
        reading.take(*SUPERLATIVES)
    _join_two_days(reading, request)
    return request


def _subjects(reading: Reading, drafts: list[Draft]) -> tuple[Request, Request | None]:
    """A request that has its subjects, and the earlier one if this question builds on it."""
    named = reading.symbols()
    read_measures(reading, drafts, named)
    before = reading.earlier.subjects if reading.earlier and reading.edit else []
    is_of_a_series = bool(before) and all(map(reading.is_series, before))  # after inflation, "and in Korea?"
    if not named and reading.cues("sector", "stocks", "funds", *["country"] * (not is_of_a_series)):
        return Request(universe=read_universe(reading), claim=read_claim(reading)), reading.earlier
    subjects = carry_subjects(reading, named, drafts) or reading.symbols("list") or reading.symbols("against")
    if not subjects:
        raise IncompleteError("Which stock, fund or series do you mean?")
    abroad = reading.cues("abroad") + [cue for cue in reading.cues("country") if cue.value != "US"]
    if abroad and all(reading.is_series(symbol) and not is_exchange_rate(symbol) for symbol in subjects):
        place = reading.scan.text.typed(abroad[0].first, abroad[0].last)
        raise NoDataError(f'The series that I know cover the US as a whole, not "{place}".')
    fresh = subjects == named and not reading.edit and _stands_alone(reading, drafts)
    return Request(subjects=subjects, claim=read_claim(reading)), None if fresh else reading.earlier


def _points_at_a_found_day(reading: Reading) -> bool:
    """After "its worst day", "that day" is in the answer, which a follow-up knows nothing of."""
    earlier = reading.earlier
    if not earlier or reading.cues("when") or all(when.period.is_point for when in earlier.periods):
        return False
    found_a_day = any(ask.stat in ("max", "min") or ask.field in EXTREMES for ask in earlier.asks)
    return found_a_day and bool(re.search(r"\bthat (same )?(day|date|close|peak|high|low)\b", reading.scan.text.lower))


def _lead(reading: Reading, drafts: list[Draft], request: Request) -> Instrument:
    """The subject whose kind settles what the words mean. A return is a stock's or a fund's, if one is named."""
    subjects = reading.directory.many(request.subjects) or [Instrument("", kind="stock")]
    traded = [each for each in subjects if each.kind != "series"]
    return traded[0] if traded and having(drafts, *RETURNS) else subjects[0]


def _stands_alone(reading: Reading, drafts: list[Draft]) -> bool:
    """A question that names its subject takes nothing from the one before, unless it lacks a period that it needs."""
    periods = reading.group("period")
    if reading.cues("same") or (len(periods) == 1 and periods[0].value.note in ("again", "relative")):
        return False
    if drafts:
        return bool(periods) or any(FIELDS[draft.field].timing != "window" for draft in drafts)
    if reading.says("how"):
        return bool(periods)
    return reading.says("what", "where") or bool(reading.cues("chart"))


def _drop_background(reading: Reading, drafts: list[Draft]) -> None:
    """In "Oil went negative. What was its price that day?", the first sentence only sets the scene."""
    naming = {reading.sentence(span) for span in reading.group("instrument")}
    days = [span for span in reading.group("period") if span.name == "day" and reading.sentence(span) in naming]
    asked_in = max(map(reading.sentence, [*(draft.span for draft in drafts if draft.span), *days]), default=0)
    for draft in having(drafts, *EXTREMES):
        span = draft.span
        if span and reading.sentence(span) < asked_in and reading.word_after(span) in ("was", "of", "on", "in"):
            span.role = "none"
            drafts.remove(draft)
    if having(drafts, "close", "open") == drafts:
        asking = set(map(reading.sentence, reading.cues("how_much", "by_how_much", "how_many", "percent", "points")))
        scene = set(range(asked_in)) - asking
        use([cue for cue in reading.cues("up", "down") if reading.sentence(cue) in scene])


def _settle_fields(
    reading: Reading,
    drafts: list[Draft],
    subjects: list[str],
    lead: Instrument,
    earlier: Request | None,
    spans: list[Span],
) -> None:
    """Leave at least one draft: named, carried over from the earlier question, or assumed."""
    if lead.kind != "series":
        read_superlatives(reading, drafts)
    if earlier and drafts:
        _carry_growth(reading, drafts, earlier)
        if any(following(cue, reading.group("field"), 2) for cue in adding_cues(reading)):  # "add its volatility"
            drafts[:0] = _carried(reading, earlier, subjects, lead)
    elif earlier and not (reading.says("how") and reading.says(*_DOING)):
        drafts += _carried(reading, earlier, subjects, lead)
    if not drafts:
        is_described = lead.kind != "series" and not reading.cues("annualised")
        ask = (described(reading) if is_described else None) or Ask(field=_assumed(reading, lead, spans))
        drafts.append(Draft(ask.model_copy(update={"stat": None})))
        reading.guessed = True
    elif lead.kind != "series" and (first := _first_of_two(reading, drafts)):
        drafts.insert(0, first)
    of_filings = earlier and earlier.asks and is_filed(earlier.asks[0]) and len(drafts) == 1 and drafts[0].filed
    if earlier and of_filings and reading.take("share_of"):  # "and as a share of revenue?"
        drafts[:] = [Draft(Ask(field=earlier.asks[0].field, over=drafts[0].field))]
    if having(drafts, "total_return") and having(drafts, "price_return"):
        drop(drafts, having(drafts, "dividends"))
    if having(drafts, "open"):
        reading.take("morning")
    if (
        lead.series
        and lead.series.unit.kind == "fraction"
        and len(subjects) == 1
        and not reading.cues("grain_day", "grain_month")
    ):
        reading.take("share_of")  # "what percent of workers were unemployed?"
    if lead.kind == "series":
        for draft in having(drafts, *PLAIN_RETURNS):
            draft.set(field="close", stat="growth")


def _first_of_two(reading: Reading, drafts: list[Draft]) -> Draft | None:
    """In "How did it do, and what was its drawdown?", the first question names no field."""
    names, tokens = reading.group("instrument"), reading.scan.text.tokens
    clauses = {reading.clause(draft.span) for draft in drafts if draft.span}
    if not names or not clauses or min(clauses) <= reading.clause(names[0]):
        return None
    first, second = ([t.word for t in tokens if t.clause == n] for n in (reading.clause(names[0]), min(clauses)))
    if second[0] != "and":
        return None
    if "how" in first and set(first) & {*_DOING, "fared", "fare"}:
        return None if having(drafts, *RETURNS) else Draft(Ask(field="total_return"), names[0])
    at_a_price = first[0] in ("what", "whats", "where", "wheres") and set(first) & {"at", "trading"}
    return Draft(Ask(field="close"), names[0]) if at_a_price and not having(drafts, "close") else None


def _carry_growth(reading: Reading, drafts: list[Draft], earlier: Request) -> None:
    """After "revenue growth", "and net income?" is a growth too. "How much was net income?" is not."""
    if reading.cues("how_much", "how_many") or reading.says(*_VERBS) or reading.scan.text.word(1) == "'s":
        return
    before = earlier.asks[0] if earlier.asks else None
    if any(ask.stat is None for ask in earlier.asks):  # the figure itself was given too
        return
    if reading.edit and before and is_filed(before) and before.stat in ("growth", "step_growth"):
        for draft in drafts:
            if draft.filed:
                draft.set(stat=before.stat)


def _carried(reading: Reading, earlier: Request, subjects: list[str], lead: Instrument) -> list[Draft]:
    """A follow-up that names no field asks for the same ones, if they fit its subject."""
    if subjects and earlier.subjects and all(map(reading.is_series, earlier.subjects)) != (lead.kind == "series"):
        return []
    drafts: list[Draft] = []
    for ask in earlier.asks:
        if ask.symbol is None or ask.symbol in subjects:
            drafts.append(Draft(ask.model_copy(update={"when": None}) if reading.group("period") else ask))
        elif not drafts:  # after inflation, "and core CPI?" is a rate of change too, and "and unemployment?" is not
            is_rate = lead.series is not None and lead.series.unit.kind == "fraction"
            drafts.append(Draft(ask.model_copy(update={"symbol": None, "field": "close" if is_rate else ask.field})))
    return drafts


def _assumed(reading: Reading, lead: Instrument, spans: list[Span]) -> str:
    """The field of a question that names none: "how did it do", or a bare ticker."""
    if lead.kind == "series":
        return "close"
    is_a_course = reading.says("trend") and not reading.cues("chart")
    if (
        reading.cues("annualised")
        or is_a_course
        or reading.says("react", "reacted", "reaction", "respond", "responded")
    ):
        return "total_return"
    if reading.cues("mean", "median", "max", "min", "chart", "bars", "worth") or reading.says("cost", "costs"):
        return "close"
    moved = unused(reading.cues(*MOVES)) or reading.cues(*_SPEAKS_OF_RETURNS) or read_claim(reading)
    finishing = reading.says("end", "ended") and not reading.says("how")
    stretch = any(not span.value.when.period.is_point for span in spans) and not finishing
    two_days = len(spans) > 1 and reading.says("from")
    compared = reading.intent != "figure" or reading.group("field", role="event")
    if stretch and not moved and not compared and reading.cues("how_much"):
        raise IncompleteError("How much of what? Name the figure, such as the return, the revenue or the price.")
    if moved or stretch or two_days or _asks_how_it_did(reading):
        return "total_return"
    has_a_sum = any(span.group in ("money", "number") for span in reading.scan.spans)
    if _ASKS_YES_OR_NO.match(reading.scan.text.lower) and len(reading.group("instrument")) == 1 and not has_a_sum:
        raise IncompleteError(f"Which figure do you want of {lead.name}?")
    return "close"


def _asks_how_it_did(reading: Reading) -> bool:
    if reading.cues("how_much", "paid"):
        return False
    auxiliary = reading.scan.text.word(0) == "do" or reading.says("you")  # "do you know what..."
    doing = reading.says("how", "what") and reading.says(*_DOING) and not auxiliary
    return doing or (reading.says("how") and reading.says("been"))


def _race(reading: Reading, drafts: list[Draft], lead: Instrument) -> None:
    """One that "finished ahead by so many points" did so in its return."""
    if lead.kind != "series" and reading.cues("points", "beat", "lag") and not reading.says("price"):
        for draft in having(drafts, "close"):
            draft.set(field="total_return")
    reading.take("worst", "best")


def _carry_form(reading: Reading, request: Request, earlier: Request) -> None:
    """A follow-up keeps the chart and the operation of the question that it changes."""
    if not request.chart and not reading.cues("when"):
        request.chart = earlier.chart
        names_a_figure = reading.group("field") or reading.group("field", role="base")
        asks = reading.says("what", "whats", "how") or reading.cues("percent")
        request.with_parts |= bool(request.chart and names_a_figure and asks)
    same_shape = len(request.subjects) == len(earlier.subjects) and len(request.periods) == len(earlier.periods)
    summarises = set(earlier.operations) <= {"sum", "mean", "median"} and len(request.subjects) > 1
    if not request.operations and (same_shape or summarises):
        request.operations = earlier.operations
        request.between_fields = earlier.between_fields


def _filed_growth_rate(reading: Reading, drafts: list[Draft], request: Request) -> None:
    """The yearly rate at which a filed figure grew between two periods."""
    filed = [draft for draft in drafts if draft.filed]
    ends = request.periods if len(request.periods) == 2 else timing.two_ends(request.periods)
    if filed and ends and (having(drafts, "annualised_return") or reading.cues("annualised")):
        reading.take("annualised")
        drafts[:] = [Draft(Ask(field=filed[0].field))]
        request.periods, request.operations = timing.latest_first(ends, reading.as_of), ["cagr"]


def _from_a_past_extreme(reading: Reading, request: Request) -> None:
    """In "how far is it from its March high?", today's close is set against the high of a period that has ended."""
    if len(request.asks) != 1 or len(request.periods) != 1 or request.operations or reading.cues("currency"):
        return
    bases, period = reading.group("field", role="base"), request.periods[0].period
    named = [
        span for span in reading.group("period") if following(span, bases, 1) and "since" not in reading.said(span)
    ]
    if named and period.kind == "range" and period.start and not period.end and period.grain in MONTHS_IN:
        period = Period.named(period.start, period.grain)  # its "from" is of the high, and starts no period
    is_now = reading.take("to_now") or (named and reading.says("is", "are") and not reading.says("was", "were"))
    if is_now and request.asks[0].field in FROM_EXTREMES and (period.end or reading.as_of) < reading.as_of:
        request.asks, request.periods = [request.asks[0].model_copy(update={"to_now": True})], [When(period=period)]


def _currency(reading: Reading, request: Request, lead: Instrument) -> None:
    wanted = [cue.value for cue in unused(reading.cues("currency"))]
    if not wanted or lead.kind == "series":
        return
    units = [FIELDS[ask.field].unit_for(lead) for ask in request.asks if ask.stat not in ("growth", "count")]
    if any(ask.field in (*FROM_EXTREMES, "max_drawdown") for ask in request.asks) and not reading.cues("percent"):
        _distance_in_money(request, lead, wanted[-1])
        return
    if any(unit.kind == "money" for unit in units) and (first := second_currency(reading)):
        request.currency, request.also_in = wanted[-1], first
    elif any(unit.kind == "money" and unit.currency not in wanted for unit in units):
        request.currency = wanted[-1]
    elif lead.currency not in wanted and any(ask.field in RETURNS for ask in request.asks):
        _return_in(reading, request, wanted[-1])


def _distance_in_money(request: Request, lead: Instrument, currency: str) -> None:
    """How many dollars a price is below its high, or above its low."""
    if len(request.asks) > 1 or request.asks[0].field not in FROM_EXTREMES or currency != lead.currency:
        raise IncompleteError("I can give that only as a percentage. Ask for it so, or for the two prices.")
    fields = ("high", "close") if request.asks[0].field == "from_high" else ("close", "low")
    request.asks = [Ask(field=field, when=request.asks[0].when) for field in fields]
    request.operations, request.between_fields = ["difference"], True


def _return_in(reading: Reading, request: Request, currency: str) -> None:
    """A return in another currency is that of a sum converted on the first day and back on the last."""
    single = len(request.asks) == 1 == len(request.periods) and request.subjects and not request.operations
    window = request.periods[0].period.window(reading.as_of) if single else None
    if window is None or window.base is None:
        raise IncompleteError(f"I can give one return for one period in {currency}. Which should it be?")
    amount, bought = Quantity(value=Decimal(1000), unit="money", currency=currency), When(period=Period.on(window.base))
    request.kind, request.apart, request.currency = "what_if", True, currency
    request.lots = [Lot(symbol=symbol, amount=amount, bought=bought) for symbol in request.subjects]
    request.sold = When(period=Period.on(window.last))
    request.outputs = ["annualised" if request.asks[0].field.startswith("annualised") else "percent"]
    request.dividends = "price" not in request.asks[0].field


def _join_two_days(reading: Reading, request: Request) -> None:
    """A figure that needs a stretch of time, given two days, runs from one to the other."""
    two_days = len(request.periods) == 2 and all(when.period.is_point for when in request.periods)
    if two_days and not request.operations and any(FIELDS[ask.field].timing == "window" for ask in request.asks):
        late, early = timing.latest_first(request.periods, reading.as_of)
        request.periods = [between(early, late, reading.as_of)]
