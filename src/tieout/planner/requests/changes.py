"""Questions about a change: "rose", "grew", "year over year", "from 2022 to 2024"."""

from tieout.market.fields import FIELDS, FROM_ACCOUNTS, VALUED
from tieout.market.stats import COUNTS
from tieout.planner.request import Ask, IncompleteError, Operation, Request, When
from tieout.planner.requests import timing
from tieout.planner.requests.drafts import (
    EXTREMES,
    FROM_EXTREMES,
    GRAIN_RETURNS,
    MOVES,
    PLAIN_RETURNS,
    RETURNS,
    RISKS,
    Draft,
    having,
    nearest,
    target,
)
from tieout.planner.requests.reading import Reading, following, unused, use
from tieout.planner.requests.subjects import PAYROLLS, is_exchange_rate
from tieout.planner.spans.text import Span
from tieout.values.instruments import Instrument
from tieout.values.periods import Period

_JOB_VERBS = ("add", "added", "created", "create", "gains", "lose", "lost", "new")


def read_changes(reading: Reading, drafts: list[Draft], lead: Instrument, request: Request) -> bool:
    """True if the question is about a change whose two ends are still to be settled."""
    moves = unused(reading.cues(*MOVES))
    if lead.symbol == PAYROLLS and reading.says(*_JOB_VERBS):
        moves += (reading.cues("buy", "jobs", "how_many") + reading.group("instrument"))[:1]
    against_earlier = reading.cues("yoy", "mom")
    for each in against_earlier:
        # Said alone, it is of every figure that was asked for before.
        for own in [drafts] if any(draft.span for draft in drafts) else [[draft] for draft in drafts]:
            _against_earlier(reading, each, own, lead)
    if against_earlier and not unused(against_earlier):
        return False
    alone = len(request.subjects) == 1
    if not moves and lead.kind == "series" and alone:
        moves = reading.cues("by_how_much")
    # A return "in dollars" or "in points" is a change in the price.
    in_units = (
        reading.cues("currency", "points") if alone and len(drafts) == 1 and having(drafts, *PLAIN_RETURNS) else []
    )
    if not (cues := moves or in_units):
        return False
    draft = nearest(reading, cues[0], drafts)
    if draft is None or draft.ask.stat in ("max", "min", *COUNTS) or draft.field in EXTREMES:
        return False
    if draft.field in ("close", *PLAIN_RETURNS) and not draft.ask.stat:
        if draft.field == "close" and moves:
            draft = target(reading, moves[0], drafts, draft)
        first, *more = _series_change(reading, lead) if lead.kind == "series" else _price_change(reading, draft, lead)
        draft.set(field=first.field, stat=first.stat)
        drafts += [Draft(ask, draft.span) for ask in more]
        if lead.symbol == PAYROLLS and not alone and not reading.cues(*MOVES):  # "jobs added, and the jobless rate"
            draft.set(symbol=PAYROLLS)
        use(_own_currency(reading, lead))
    return True


def _against_earlier(reading: Reading, cue: Span, drafts: list[Draft], lead: Instrument) -> None:
    """Apply "year over year" or "month over month"."""
    fits = [d for d in drafts if d.filed or (d.field in ("close", "yoy") and lead.kind == "series")]
    if not (near := nearest(reading, cue, fits)):
        return
    draft, percent = target(reading, cue, drafts, near), reading.cues("percent")
    if draft.filed and cue.name == "yoy":
        draft.set(stat="change" if reading.cues("currency") and not percent else "growth")
    elif draft.filed:
        draft.set(stat="step_growth")
    elif cue.name == "mom" and lead.symbol == PAYROLLS and not percent:
        draft.set(field="close", stat="change")
    else:
        draft.set(field=cue.name)


def _own_currency(reading: Reading, lead: Instrument) -> list[Span]:
    return [cue for cue in reading.cues("currency") if lead.currency in (None, "", cue.value)]


def _asks_for_units(reading: Reading, lead: Instrument) -> bool:
    in_money = _own_currency(reading, lead) and not is_exchange_rate(lead.symbol)
    return bool(in_money or reading.cues("points") or (reading.cues("how_many") and not reading.cues("percent")))


def _series_change(reading: Reading, lead: Instrument) -> list[Ask]:
    """A rate changes in points, a count in its own unit, and any other level in percent, unless the question says."""
    change, growth = Ask(field="close", stat="change"), Ask(field="close", stat="growth")
    unit = lead.series.unit if lead.series else None
    if unit and unit.kind == "fraction":
        return [change]
    units = _asks_for_units(reading, lead)
    if reading.cues("percent"):
        return [change, growth] if units else [growth]
    return [change] if units or (unit and unit.counts) else [growth]


def _price_change(reading: Reading, draft: Draft, lead: Instrument) -> list[Ask]:
    percent = reading.cues("percent")
    percentage_points = reading.cues("points") and lead.kind != "index"
    percent_alone = percent and not reading.cues("and", "currency")
    if _asks_for_units(reading, lead) and not percentage_points and not percent_alone:
        change = Ask(field="close", stat="change")
        return [change, Ask(field="price_return")] if percent else [change]
    if draft.field in RETURNS:
        return [Ask(field=draft.field)]
    return [Ask(field="price_return" if draft.span else "total_return")]


def compare_periods(reading: Reading, drafts: list[Draft], request: Request) -> None:
    """The change of a figure that is no price or return: between two periods, or against the year before."""
    levels = [draft for draft in drafts if draft.ask.stat not in ("change", "growth", "step_growth")]
    if having(drafts, *RETURNS):  # "its revenue growth and its return"
        read_growths(reading, levels)
        return
    if not levels:
        return
    first, periods = levels[0], request.periods
    absolute = bool(reading.cues("currency", "points", "how_many")) and not reading.cues("percent")
    if first.field in ("market_value", *VALUED) and first.field not in FROM_ACCOUNTS:  # it moves with the price
        periods = timing.two_closes(periods, reading.as_of) or periods
    if first.filed or first.field in ("dividends", "market_value", *VALUED):
        periods = timing.two_ends(periods) or periods
    if len(periods) == 2:
        request.periods = timing.latest_first(periods, reading.as_of)
        if first.filed and not FIELDS[first.field].balance:
            request.periods = _of_one_length(*request.periods)
        request.operations = ["change"] if absolute else _comparisons(reading, first, request)
    elif first.filed:
        if cue := reading.cue(*MOVES):
            for draft in levels:
                target(reading, cue, drafts, draft).set(stat="change" if absolute else "growth")
    elif first.field in ("yoy", "mom"):
        if first.field == "mom" or _rate_itself_moved(reading, periods):
            first.set(stat="change")
    elif not _is_a_change(reading, first):
        raise IncompleteError(f"Between which two periods should I compare the {FIELDS[first.field].label}?")


def _of_one_length(late: When, early: When) -> list[When]:
    """Beside a year, "now" is the latest year. As the latest quarter, it would show a fall that never was."""
    if late.period.kind == "now" and (early.filed or early.period).grain == "year":
        late = When(period=Period(kind="fiscal", grain="year"))
    return [late, early]


def bind_growth(reading: Reading, drafts: list[Draft]) -> bool:
    """In "P/E, revenue growth and net margin", only the revenue grew. False if every field is meant."""
    cues = reading.cues(*MOVES)
    grown = [d for d in drafts if d.filed and d.span and following(d.span, reading.cues("growth"), 1)]
    if not grown or len(grown) < len(cues):
        return False
    sums = [d for d in drafts if d.filed and FIELDS[d.field].unit_for(None).kind == "money"]
    for draft in sorted(sums, key=lambda each: -each.place):  # "revenue and EPS growth"
        after = min((d for d in drafts if d.place > draft.place), key=lambda each: each.place, default=None)
        if len(cues) == 1 and after in grown and after and after.field != draft.field:
            grown.append(draft)
    if len(grown) == len(drafts):
        return False
    for draft in grown:
        draft.set(stat="growth")
    use(cues)
    return True


def read_growths(reading: Reading, drafts: list[Draft]) -> None:
    """Where something else is compared, "revenue growth" is still against the year before."""
    for draft in drafts:
        if draft.filed and not draft.ask.stat and draft.span and reading.near(draft.span, "growth", "change", within=4):
            draft.set(stat="growth")


def _comparisons(reading: Reading, draft: Draft, request: Request) -> list[Operation]:
    lead = reading.directory[request.subjects[0]] if request.subjects else None
    if FIELDS[draft.field].unit_for(lead).kind == "fraction":
        return ["change"]
    open_ended = reading.cues("how_much", "by_how_much") and not reading.cues("percent")
    return ["growth", "change"] if open_ended else ["growth"]


def _rate_itself_moved(reading: Reading, periods: list[When]) -> bool:
    """Inflation "fell since June", as against "how much did prices rise", which is the rate itself."""
    stretch = periods and periods[0].period.kind in ("range", "trailing")
    return bool(stretch and reading.cues("change", "points", "down"))


def _is_a_change(reading: Reading, draft: Draft) -> bool:
    """The word for a move only describes the figure: "how far it fell from its high"."""
    if draft.field == "dividends":
        return not reading.cues("growth", "change")
    return draft.field in (*RISKS, *GRAIN_RETURNS.values(), *FROM_EXTREMES)
