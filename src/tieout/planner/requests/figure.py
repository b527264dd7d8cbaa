"""Questions that ask for figures: look-ups, returns, changes, counts, comparisons side by side, and charts."""

from decimal import Decimal

from tieout.market.fields import FIELDS
from tieout.market.stats import COUNTS, Stat
from tieout.planner.request import Ask, Claim, Lot, Operation, Request, Test, When
from tieout.planner.requests import timing
from tieout.planner.requests.asks import (
    GRAIN_RETURNS,
    MOVES,
    RETURNS,
    RISKS,
    SUPERLATIVES,
    Draft,
    apply_modifiers,
    nearest,
    read_fields,
    read_superlatives,
    target,
)
from tieout.planner.requests.reading import AMOUNTS, IncompleteError, Reading, use
from tieout.planner.requests.subjects import PAYROLLS, carry_subjects, read_measures, read_universe
from tieout.planner.spans.periods import between
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity
from tieout.values.errors import NoDataError
from tieout.values.instruments import Instrument
from tieout.values.periods import Period

MARKET = "SPY"
FLIPPED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "=", "!=": "!="}
# The return that "doubled", "tripled", "quadrupled" and "halved" mean.
MULTIPLES = {"dou": "1", "tri": "2", "qua": "3", "hal": "-0.5"}
ZERO = Quantity(value=Decimal(0), unit="fraction")


def read_test(reading: Reading, bound: Span | None, direction: Span | None, symbol: str | None = None) -> Test:
    """ "Fell more than 5%" is a return below −5%, and "fell" alone one below zero."""
    falling = direction is not None and direction.name in ("down", "less", "worst")
    if bound is None:
        return Test(comparison="<" if falling else ">", value=ZERO)
    value, comparison = reading.quantity(bound, symbol), bound.value.comparison or ">="
    if falling and value.unit == "fraction" and value.value > 0:
        comparison = comparison if bound.value.judges else FLIPPED[comparison]
        value = value.model_copy(update={"value": -value.value})
    return Test(comparison=comparison, value=value)


def read_claim(reading: Reading) -> Claim | None:
    cues = reading.take("up", "down", "good", "bad", "gain", "double", role="claim")
    sizes = [reading.quantity(span) for span in reading.group("percent", role="claim")]
    if cues and cues[0].name == "double":
        times = Decimal(MULTIPLES[reading.said(cues[0])[:3]])
        return Claim(rose=times > 0, size=Quantity(value=abs(times), unit="fraction"))
    return Claim(rose=cues[0].name not in ("down", "bad"), size=sizes[0] if sizes else None) if cues else None


def _count(reading: Reading, drafts: list[Draft], lead: Instrument) -> bool:
    """ "On how many days did it fall more than 5%?"."""
    counting = reading.cues("how_many") + [
        cue for cue in reading.cues("ratio") if reading.said(cue) == "how many times"
    ]
    stat: Stat = "count"
    if reading.cues("streak") and reading.cues("up", "down", "gain", "more", "less"):
        counting, stat = reading.take("streak") + counting, "streak"
        reading.take("max", "best", "worst")
    elif shares := [
        cue
        for cue in reading.cues("share_of")
        if any(0 < g.first - cue.last <= 4 for g in reading.cues(*GRAIN_RETURNS))
    ]:
        counting, stat = shares, "share"
    if not counting:
        return False
    grains = [cue for cue in reading.cues(*GRAIN_RETURNS) if 0 < cue.first - counting[0].last <= 4 or stat == "streak"]
    bounds = [span for span in reading.group(*AMOUNTS) if span.value.comparison or span.group == "percent"]
    directions = reading.cues("up", "down", "gain", "more", "less")
    if [draft.field for draft in drafts] == ["dividends"] and not reading.cues("currency"):
        drafts[0].set(stat="count")
    elif stat != "count" and not (bounds or directions):
        return False
    elif (grains or counting[0].name in ("ratio", "streak") or "often" in reading.said(counting[0])) and (
        bounds or directions or not drafts
    ):
        bound, direction = next(iter(bounds), None), next(iter(directions), None)
        both_ways = {"up", "down"} <= {cue.name for cue in directions} or reading.cues("either_way") or (reading.cues("change") and not direction)
        levels = lead.kind == "series" if bound is None else bound.group != "percent" or lead.kind == "series"
        field = (
            (drafts[0].field if drafts else "close")
            if levels
            else GRAIN_RETURNS[grains[0].name if grains else "grain_day"]
        )
        test = read_test(reading, bound, direction, lead.symbol) if bound or direction else None
        if both_ways and bound and bound.group == "percent" and not levels:
            if bound.value.comparison not in (">", ">=", None):
                return False
            test = Test(comparison="beyond", value=reading.quantity(bound))
        drafts[:] = [
            Draft(Ask(field=field, stat=stat, test=test, symbol=drafts[0].ask.symbol if drafts else None), counting[0])
        ]
        use(grains)
    else:
        return False
    use(counting + directions[:1])
    return True


def _assumed(reading: Reading, lead: Instrument, spans: list[Span]) -> str:
    """The field of a question that names none: "how did it do", or a bare ticker."""
    if lead.kind != "series" and reading.cues("annualised"):
        return "total_return"
    if lead.kind == "series" or reading.cues("mean", "median", "max", "min", "chart", "bars", "worth") or reading.says("cost", "costs"):
        return "close"
    moved = [cue for cue in reading.cues(*MOVES) if not cue.used] or reading.cues(
 "no_dividends", "with_dividends", "reinvested", "annualised", "beat", "lag", "yoy", "best", "worst"
    )
    doing = (reading.says("how", "what") and reading.says("do", "done", "doing") and reading.scan.text.word(0) != "do" and not reading.says("you") or reading.says("how") and reading.says("been")) and not reading.cues("how_much", "paid") or bool(reading.cues("percent"))
    finishing = reading.says("end", "ended") and not reading.says("how")
    stretch = any(not span.value.when.period.is_point for span in spans) and not finishing
    return (
        "total_return"
        if moved or doing or stretch or read_claim(reading) or (len(spans) > 1 and reading.says("from"))
        else "close"
    )


def _level_change(reading: Reading, drafts: list[Draft], draft: Draft, lead: Instrument) -> None:
    """The change of a price or a level, in percent, in its own unit, or both."""
    percent = bool(reading.cues("percent"))
    own_currency = lead.symbol[:3] != "DEX" and any(cue.value == (lead.currency or cue.value) for cue in reading.cues("currency"))
    units = bool(reading.cues("points") or own_currency or (reading.cues("how_many") and not percent))
    if lead.kind == "series":
        unit = lead.series.unit if lead.series else None
        own = unit is not None and (unit.kind == "fraction" or unit.counts is not None)
        rate = unit is not None and unit.kind == "fraction"
        wanted = [Ask(field="close", stat="change")] * (rate or units or (own and not percent))
        wanted += [Ask(field="close", stat="growth")] * (not rate and (percent or not (own or units)))
    else:
        units = (
            units
            and not (reading.cues("points") and lead.kind != "index")
            and not (percent and not reading.cues("and", "currency"))
        )
        relative = draft.field if draft.field in RETURNS else "total_return" if draft.span is None else "price_return"
        wanted = [Ask(field="close", stat="change")] * units + [Ask(field="price_return" if units else relative)] * (
            percent or not units
        )
    draft.set(field=wanted[0].field, stat=wanted[0].stat)
    drafts += [Draft(ask, draft.span) for ask in wanted[1:]]


def _changes(reading: Reading, drafts: list[Draft], lead: Instrument, request: Request) -> bool:
    """Apply "rose", "grew", "year over year". True if the question is about a change."""
    against_earlier = reading.cues("yoy", "mom")
    moves = [cue for cue in reading.cues(*MOVES) if not cue.used]
    if lead.symbol == PAYROLLS and reading.says("add", "added", "created", "create", "gains", "lose", "lost", "new"):
        moves += (reading.cues("buy", "jobs", "how_many") + reading.group("instrument"))[:1]
    for cue in against_earlier:
        among = [
            d
            for d in drafts
            if FIELDS[d.field].timing == "fiscal" or (d.field in ("close", "yoy") and lead.kind == "series")
        ]
        if draft := target(reading, cue, drafts, among):
            filed = FIELDS[draft.field].timing == "fiscal"
            draft.set(**{"stat": "growth" if cue.name == "yoy" else "step_growth"} if filed else {"field": cue.name})
            if filed and reading.cues("currency") and cue.name == "yoy" and not reading.cues("percent"):
                draft.set(stat="change")
            if not filed and cue.name == "mom" and lead.symbol == PAYROLLS and not reading.cues("percent"):
                draft.set(field="close", stat="change")
    if against_earlier and all(cue.used for cue in against_earlier):
        return False
    if not moves and lead.kind == "series" and reading.cues("by_how_much") and len(request.subjects) == 1:
        moves = reading.cues("by_how_much")
    if not moves and not (
        reading.cues("currency", "points")
        and any(d.field in RETURNS[:2] for d in drafts)
        and len(request.subjects) == 1 == len(drafts)
    ):
        return False
    cue = (moves or reading.cues("currency", "points"))[0]
    first = nearest(reading, cue, drafts)
    if first is None or first.ask.stat in ("max", "min", *COUNTS) or first.field in ("high", "low"):
        return False
    if first.field in ("close", *RETURNS[:2]) and not first.ask.stat:
        draft = target(reading, cue, drafts, [first]) if first.field == "close" and moves else first
        _level_change(reading, drafts, draft or first, lead)
        use([each for each in reading.cues("currency") if each.value == (lead.currency or each.value)])
    return True


def _compare_periods(reading: Reading, drafts: list[Draft], request: Request) -> None:
    """The change of any other figure: between two periods, or against the year before."""
    others = [
        draft
        for draft in drafts
        if draft.field not in RETURNS and draft.ask.stat not in ("change", "growth", "step_growth")
    ]
    if not others or any(draft.field in RETURNS for draft in drafts):
        return
    filed = FIELDS[others[0].field].timing == "fiscal"
    absolute = bool(reading.cues("currency", "points")) and not reading.cues("percent")
    periods = request.periods
    if len(periods) == 1 and periods[0].ends and (filed or others[0].field in ("dividends", "pe", "market_value")):
        periods = [When(period=end) for end in periods[0].ends]
    if len(periods) == 2:
        request.periods = timing.latest_first(periods, reading.as_of)
        fraction = (
            FIELDS[others[0].field].unit_for(reading.directory[request.subjects[0]] if request.subjects else None).kind
            == "fraction"
        )
        request.operations = (
            ["change"]
            if absolute or fraction
            else ["growth", "change"]
            if reading.cues("how_much", "by_how_much") and not reading.cues("percent")
            else ["growth"]
        )
    elif filed:
        for draft in others:
            if (cue := next(iter(reading.cues(*MOVES)), None)) and (changed := target(reading, cue, drafts, [draft])):
                changed.set(stat="change" if absolute else "growth")
    elif others[0].field == "yoy" and not (
        periods and periods[0].period.kind in ("range", "trailing") and reading.cues("change", "points", "down")
    ):
        pass  # "how much did prices rise" is the rate itself
    elif others[0].field in ("yoy", "mom"):
        others[0].set(stat="change")
    elif others[0].field not in (*RISKS, *GRAIN_RETURNS.values(), "from_high", "from_low") and not (
        others[0].field == "dividends" and not reading.cues("growth", "change")
    ):
        raise IncompleteError(f"Between which two periods should I compare the {FIELDS[others[0].field].label}?")


def _operations(reading: Reading, drafts: list[Draft], request: Request) -> None:
    several = len(request.subjects) > 1 or request.universe is not None
    if reading.intent == "figure" and len(request.subjects) == 1 and len({draft.ask for draft in drafts}) == 2 and any(reading.said(cue) in ("less", "minus") for cue in reading.cues("less", "difference")):
        reading.intent = "difference"
    if reading.intent == "ratio":
        reading.take("ratio", "more", "less")
        request.operations = ["ratio"]
    elif reading.intent == "difference":
        behind = [
            cue
            for cue in reading.take("lag", "less", "worst", "calm")
            if reading.said(cue) != "less" or (reading.cues("how_much", "how_many")[:1] and reading.says("than"))
        ]
        ahead = reading.take("difference", "beat", "best")
        names = reading.group("instrument")
        # "How far ahead of A did B finish?" names the yardstick first.
        if len(names) > 1 and any(
            cue.last + 1 == names[0].first and reading.said(cue) in ("ahead of", "behind", "above", "below")
            for cue in (*ahead, *behind, *reading.cues("more"))
        ):
            request.subjects.reverse()
        elif len(request.subjects) == 2 and len(names) > 2 and reading.sentence(names[2]) > reading.sentence(names[1]):
            request.subjects.sort(key=lambda symbol: symbol != names[2].value.symbols[0])  # the one that is asked about
            behind = [cue for cue in behind if reading.sentence(cue) == reading.sentence(names[2])]
        operation: Operation = "shortfall" if behind else "difference"
        lead = reading.directory[request.subjects[0]]
        relative = (
            reading.cues("percent")
            and not reading.cues("points")
            and FIELDS[drafts[0].field].unit_for(lead).kind != "fraction"
        )
        request.operations = ["growth" if relative else operation]
    elif several or len(request.periods) > 1:
        wanted = [cue for cue in reading.cues("mean", "median", "sum") if not cue.used]
        if wanted and not (
            wanted[0].name == "sum"
            and (
                drafts[0].field in RETURNS
                or reading.cues("both")
                or (reading.said(wanted[0]) == "total"
                and not reading.says("combined", "together"))
            )
        ):
            request.operations = [use(wanted)[0].name]  # type: ignore[list-item]
    request.with_parts = bool(reading.take("both")) and bool(request.operations)


def read_pair(reading: Reading, drafts: list[Draft], request: Request, earlier: Request | None) -> None:
    """Who a beta or a correlation is against, and a Sharpe ratio's rate."""
    named = reading.symbols("against")
    benchmark = len(request.subjects) == 1 and reading.directory[request.subjects[0]].kind in ("index", "etf") and request.subjects != (earlier and earlier.subjects)
    if earlier and earlier.against and (earlier.against in reading.symbols("old") or (reading.edit and benchmark and not named)):  # "swap the benchmark for another"
        named, request.subjects = named or request.subjects, list(earlier.subjects)
    paired = [draft for draft in drafts if FIELDS[draft.field].paired]
    if not paired:
        request.subjects += [symbol for symbol in named if symbol not in request.subjects]
    elif named:
        request.against = named[0]
        request.subjects = [symbol for symbol in (*request.subjects, *named[1:]) if symbol != request.against]
    elif earlier and earlier.against and len(request.subjects) == 1:
        request.against = earlier.against
    elif (len(request.subjects) > 1 and reading.directory[request.subjects[-1]].kind in ("index", "etf")) or (len(request.subjects) == 2 and (paired[0].field == "correlation" or reading.cues("versus"))):
        request.against = request.subjects.pop()
    elif paired[0].field == "beta" or reading.says("market"):
        request.against = MARKET
        reading.assumptions.append(f"No benchmark was named, so {MARKET} stands for the market.")
    else:
        raise IncompleteError("Which two should I correlate? Name one, and what to set it against.")
    if any(draft.field == "sharpe" for draft in drafts):
        rates = [
            reading.quantity(span)
            for span in reading.group(*AMOUNTS, role="rate")
            if span.group == "percent" or not span.value.number
        ]
        request.rate = rates[0].model_copy(update={"unit": "fraction"}) if rates else earlier and earlier.rate


def read_chart(reading: Reading, drafts: list[Draft], request: Request) -> None:
    cues = reading.take("chart", "bars", "rebase")
    if not cues:
        return
    rebased = reading.cues("rebase") or any(span.value.number == 100 for span in reading.group("number", role="count"))
    request.chart = "bars" if reading.cues("bars") else "rebased" if rebased else "any"
    # "Chart it, and tell me the return" asks for the figure too.
    request.with_parts |= any(
        draft.span
        and draft.span.first > cues[0].first
        and reading.says("tell", "what", "give", "how")
        and (reading.joined(cues[0], draft.span) or reading.sentence(cues[0]) != reading.sentence(draft.span))
        for draft in drafts
    )


def _carry(reading: Reading, drafts: list[Draft], earlier: Request, subjects: list[str]) -> None:
    """A follow-up that names no field asks for the same ones."""
    if drafts:
        if reading.edit and earlier.asks and earlier.asks[0].stat in ("growth", "step_growth"):
            for draft in drafts:
                if FIELDS[draft.field].timing == "fiscal" == FIELDS[earlier.asks[0].field].timing:
                    draft.set(stat=earlier.asks[0].stat)
        return
    was_series = all(reading.directory[symbol].kind == "series" for symbol in earlier.subjects)
    if subjects and earlier.subjects and was_series != (reading.directory[subjects[0]].kind == "series"):
        return
    for ask in earlier.asks:
        if ask.symbol is None or ask.symbol in subjects:
            drafts.append(Draft(ask.model_copy(update={"when": None}) if reading.group("period") else ask))
        elif not drafts:  # after inflation, "and core CPI?" is a rate too, and "and unemployment?" is not
            info = reading.directory[subjects[0]].series
            drafts.append(
                Draft(
                    ask.model_copy(
                        update={
                            "symbol": None,
                            "field": "close" if info and info.unit.kind == "fraction" else ask.field,
                        }
                    )
                )
            )


def _stands_alone(reading: Reading, drafts: list[Draft]) -> bool:
    """A question that names its subject takes nothing from the one before if it also has its own period."""
    periods = reading.group("period")
    if reading.cues("same") or (any(span.value.note in ("again", "relative") for span in periods) and len(periods) == 1):
        return False
    whole = bool(drafts or reading.says("how", "what", "where") or reading.cues("chart"))
    return whole and (
        bool(periods)
        or (not drafts
        and not reading.says("how"))
        or any(FIELDS[d.field].timing != "window" for d in drafts)
    )


def _background(reading: Reading, drafts: list[Draft]) -> None:
    """In "Oil went negative. What was its price that day?", the first sentence only sets the scene."""
    days = [span for span in reading.group("period") if span.name == "day" and any(reading.sentence(span) == reading.sentence(n) for n in reading.group("instrument"))]
    last = max((reading.sentence(span) for span in (*(draft.span for draft in drafts if draft.span), *days)), default=0)
    text = reading.scan.text
    scene = [
        d
        for d in drafts
        if d.span
        and reading.sentence(d.span) < last
        and d.field in ("high", "low")
        and text.word(d.span.last + 1) in ("was", "of", "on", "in")
    ]
    drafts[:] = [draft for draft in drafts if draft not in scene]
    for span in (draft.span for draft in scene if draft.span):
        span.role = "none"
    if all(draft.field in ("close", "open") for draft in drafts):
        asking = {reading.sentence(cue) for cue in reading.cues("how_much", "by_how_much", "how_many", "percent", "points")}
        use([cue for cue in reading.cues("up", "down") if reading.sentence(cue) < last and reading.sentence(cue) not in asking])


def _moving_average(reading: Reading, drafts: list[Draft]) -> None:
    lengths = [
        span
        for span in reading.group("period")
        if span.name == "trailing" and span.value.when.period.grain in ("day", "session")
    ]
    if len(lengths) == 1 and (cues := reading.take("moving_average")):
        ends = use([span for span in reading.group("period") if span.name in ("day", "now")])
        period = Period(
            kind="trailing",
            count=reading.when(lengths[0]).period.count,
            grain="session",
            end=ends[0].value.when.period.start if ends else None,
        )
        for span in (*lengths, *ends):
            span.role = "none"
        kept = [draft for draft in drafts if draft.span and reading.joined(draft.span, cues[0])]
        drafts[:] = [
            *kept,
            Draft(Ask(field=drafts[0].field if drafts else "close", stat="mean", when=When(period=period)), cues[0]),
        ]


def read_figure(reading: Reading) -> Request:
    earlier, drafts = reading.earlier, read_fields(reading)
    named = reading.symbols()
    read_measures(reading, drafts, named)
    universe = read_universe(reading) if not named and reading.cues("sector", "country", "stocks", "funds") else None
    subjects = [] if universe else carry_subjects(reading, named, drafts)
    if not subjects and not universe:
        subjects = reading.symbols("list") or reading.symbols("against")
    if not subjects and not universe:
        raise IncompleteError("Which stock, fund or series do you mean?")
    if earlier and named and subjects == named and not reading.edit and _stands_alone(reading, drafts):
        earlier = None
    abroad = reading.cues("abroad") + [cue for cue in reading.cues("country") if cue.value != "US"]
    if abroad and all(reading.directory[s].kind == "series" and not s.startswith("DEX") for s in subjects) and subjects:
        raise NoDataError(f"The series that I know cover the US as a whole, not \"{reading.scan.text.typed(abroad[0].first, abroad[0].last)}\".")
    request = Request(subjects=subjects, universe=universe, claim=read_claim(reading))
    lead = reading.directory[subjects[0]] if subjects else Instrument("", kind="stock")
    _background(reading, drafts)
    _moving_average(reading, drafts)
    spans = timing.period_spans(reading, drafts)
    counted = _count(reading, drafts, lead)
    if lead.kind != "series":
        read_superlatives(reading, drafts)
    if earlier and not (reading.says("how") and reading.says("do", "done", "doing") and not drafts):
        _carry(reading, drafts, earlier, subjects)
    if not drafts:
        drafts.append(Draft(Ask(field=_assumed(reading, lead, spans))))
    if (
        earlier
        and reading.cues("share_of")
        and len(drafts) == 1
        and earlier.asks
        and FIELDS[drafts[0].field].timing == "fiscal" == FIELDS[earlier.asks[0].field].timing
    ):
        drafts[:] = [Draft(Ask(field=earlier.asks[0].field, over=drafts[0].field))]  # "and as a share of revenue?"
        reading.take("share_of")
    if {"total_return", "price_return"} <= {draft.field for draft in drafts}:
        drafts[:] = [draft for draft in drafts if draft.field != "dividends"]
    if lead.kind == "series":
        for draft in drafts:
            if draft.field in RETURNS[:2]:
                draft.set(field="close", stat="growth")
    changed = not counted and _changes(reading, drafts, lead, request)
    if reading.intent == "difference" and len(subjects) > 1:
        for draft in drafts:  # "finished ahead by how many points" is about returns
            if (
                draft.field == "close"
                and lead.kind != "series"
                and reading.cues("points", "beat", "lag")
                and not reading.says("price")
            ):
                draft.set(field="total_return")
        reading.take("worst", "best")
    apply_modifiers(reading, drafts, traded=lead.kind not in ("series", "fund"), lone_year=timing.is_lone_year(spans))
    read_pair(reading, drafts, request, earlier)
    read_chart(reading, drafts, request)
    yearly = bool(reading.cues("annualised") or reading.fields("annualised_return"))
    two_ends = changed or yearly or (reading.intent != "figure" and len(request.subjects) == 1 and len(drafts) == 1)
    timing.read_periods(reading, drafts, request, earlier, spans, two_ends=two_ends)
    if changed and (reading.intent == "figure" or len(request.subjects) == 1):
        _compare_periods(reading, drafts, request)
        reading.take("difference")
    else:
        _operations(reading, drafts, request)
    if earlier and reading.edit and earlier.kind == "figure":
        request.chart = request.chart or (earlier.chart if not reading.cues("when") else None)
        same_shape = len(request.subjects) == len(earlier.subjects) and len(request.periods) == len(earlier.periods)
        request.operations = request.operations or (earlier.operations if same_shape else [])
    _finish(reading, drafts, request, lead)
    return request


def _in_another_currency(reading: Reading, request: Request, currency: str) -> None:
    """A return in another currency is that of a sum converted on the first day and back on the last."""
    window = request.periods[0].period.window(reading.as_of)
    if len(request.asks) > 1 or len(request.periods) > 1 or request.operations or window.base is None:
        raise IncompleteError(f"I can give one return for one period in {currency}. Which should it be?")
    amount = Quantity(value=Decimal(1000), unit="money", currency=currency)
    request.kind, request.apart, request.currency = "what_if", True, currency
    request.lots = [Lot(symbol=symbol, amount=amount, bought=When(period=Period.on(window.base))) for symbol in request.subjects]
    request.sold = When(period=Period.on(window.last))
    request.outputs = ["annualised" if request.asks[0].field.startswith("annualised") else "percent"]
    request.dividends = "price" not in request.asks[0].field


def _finish(reading: Reading, drafts: list[Draft], request: Request, lead: Instrument) -> None:
    filed = [draft for draft in drafts if FIELDS[draft.field].timing == "fiscal"]
    yearly = [draft for draft in drafts if draft.field == "annualised_return"]
    if (
        filed
        and (yearly or reading.cues("annualised"))
        and (ends := request.periods if len(request.periods) == 2 else timing.yearly_ends(request.periods))
    ):
        drafts[:] = [Draft(Ask(field=filed[0].field))]
        reading.take("annualised")
        request.periods, request.operations = timing.latest_first(ends, reading.as_of), ["cagr"]
    request.asks = list(dict.fromkeys(draft.ask for draft in drafts))
    wanted = [cue.value for cue in reading.cues("currency") if not cue.used]
    money = [FIELDS[ask.field].unit_for(lead) for ask in request.asks if ask.stat not in ("growth", "count")]
    if lead.kind != "series" and any(unit.kind == "money" and unit.currency not in wanted for unit in money) and wanted:
        request.currency = wanted[-1]
    elif (
        wanted
        and lead.kind != "series"
        and lead.currency not in wanted
        and any(ask.field in RETURNS for ask in request.asks)
    ):
        _in_another_currency(reading, request, wanted[-1])
    if (
        any(ask.field in ("close", "high", "low") or ask.stat in ("max", "min") for ask in request.asks)
        and len(request.subjects) == 1
    ):
        use([cue for cue in reading.cues(*SUPERLATIVES) if request.asks[0].stat in ("max", "min")])
    if (
        len(request.periods) == 2
        and not request.operations
        and any(FIELDS[ask.field].timing == "window" for ask in request.asks)
    ):
        if all(when.period.is_point for when in request.periods):
            request.periods = [
                between(*reversed(timing.latest_first(request.periods, reading.as_of)), as_of=reading.as_of)
            ]
