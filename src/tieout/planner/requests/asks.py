"""Which fields a question names, by their own words or by a phrase such as "worst day"."""

from tieout.market.stats import Stat
from tieout.planner.request import Ask
from tieout.planner.requests.drafts import (
    EXTREMES,
    GRAIN_RETURNS,
    MOVES,
    RETURNS,
    RISKS,
    SUPERLATIVES,
    Draft,
    drop,
    having,
)
from tieout.planner.requests.reading import Reading, following, unused, use
from tieout.planner.spans.text import Span

_FUND_FEES = ("management", "custody", "purchase", "redemption")


def read_fields(reading: Reading) -> list[Draft]:
    for cue in reading.cues("not"):
        if reading.said(cue) == "not":  # "the price return, not the total return"
            for span in following(cue, reading.group("field"), 2):
                span.role = cue.role = "none"
    drafts = [Draft(Ask(field=span.name), span) for span in use(reading.group("field"))]
    if reading.intent == "figure":  # "its margins" are three
        drafts += [Draft(Ask(field=name), span) for span in reading.group("field") for name in span.value or ()]
    _add_implied(reading, drafts)
    drop(drafts, having(drafts, *_mere_wording(reading, drafts)))
    drafts.sort(key=lambda draft: draft.place)
    if _is_outlay(reading):
        for draft in having(drafts, "dividends"):
            draft.set(field="dividends_paid")
    _turnover(reading, drafts)
    _purchase_fee(reading, drafts)
    if reading.says("traded", "shares") and not reading.says("annualised", "annualized"):
        for draft in drafts:
            if draft.wording(reading) == "vol":
                draft.set(field="volume")
    _from_extreme(reading, drafts)
    _share_of(reading, drafts)
    return drafts


def read_superlatives(reading: Reading, drafts: list[Draft]) -> None:
    _best_period(reading, drafts)
    _worst_fall(reading, drafts)


def _add_implied(reading: Reading, drafts: list[Draft]) -> None:
    """Fields that a cue stands for: "riskier", "busiest day", "trading range"."""
    drafts += [Draft(Ask(field="net_income"), span) for span in reading.take("gain", role="income")]
    if not having(drafts, *RISKS):
        drafts += [Draft(Ask(field="volatility"), span) for span in reading.take("risky", "calm")[:1]]
    busiest = Ask(field="volume", stat=None if reading.intent == "select" else "max")
    drafts += [Draft(busiest, span) for span in reading.take("busy")]
    counting = reading.cue("how_many", "sum", "mean")
    daily = reading.cues("mean") and reading.cues("grain_day") and not reading.cues(*MOVES)  # "shares on a typical day"
    if not drafts and counting and reading.says("shares") and (reading.says("traded", "trade", "trading") or daily):
        drafts.append(Draft(Ask(field="volume"), counting))
    if not having(drafts, *EXTREMES):
        drafts += [Draft(Ask(field=name), span) for span in reading.take("range") for name in ("low", "high")]
    funds = [span for span in reading.group("instrument") if span.name == "fund"]
    if funds and not any(draft.field.endswith("_fee") for draft in drafts):  # "what are its fees?"
        profiles = reading.directory.reader.profiles([span.value.symbols[0] for span in funds]).values()
        kinds = (*_FUND_FEES, "service") if any(each.service_fee for each in profiles) else _FUND_FEES
        drafts += [Draft(Ask(field=f"{kind}_fee"), cue) for cue in reading.take("fee")[:1] for kind in kinds]
    if reading.says("management") and not reading.fields("management_fee"):  # "management and custody fees"
        drafts[:0] = [Draft(Ask(field="management_fee"), draft.span) for draft in having(drafts, "custody_fee")]


def _mere_wording(reading: Reading, drafts: list[Draft]) -> set[str]:
    """Fields that only say what another is made from: "the correlation of daily returns"."""
    found = set()
    if having(drafts, *RISKS):
        risks = [draft.span for draft in having(drafts, *RISKS) if draft.span]
        apart = any(all(reading.joined(close, risk) for risk in risks) for close in reading.fields("close"))
        found |= {"daily_return"} if apart and reading.intent == "figure" else {"daily_return", "close"}
    if having(drafts, "beta", "correlation", *GRAIN_RETURNS.values()):
        found.add("total_return")
    if having(drafts, "pe", "price_to_book", "price_to_sales", "price_return") and not reading.cues("and"):
        found.add("close")
    days_close = any(reading.preceded_by(span, "day's") for span in reading.fields("close"))
    if days_close and having(drafts, "total_return"):
        found.add("close")
    if reading.intent == "select" and reading.group("money"):  # a screen on the price itself
        found.discard("close")
    return found


def _is_outlay(reading: Reading) -> bool:
    """Dividends as the company's whole spending on them, not those of one share."""
    in_all = reading.cues("cash", "sum") or reading.says("spend", "spent", "billions")
    return bool(in_all) and reading.says("fiscal", "fy", "spend", "spent") and not reading.says("share")


def _purchase_fee(reading: Reading, drafts: list[Draft]) -> None:
    """Few funds have a profile, with the highest fee. A table of returns gives the fee charged for nearly all."""
    for draft in having(drafts, "purchase_fee"):
        named = [span.value.symbols[0] for span in reading.group("instrument")]
        symbols, reader = named or (reading.earlier.subjects if reading.earlier else []), reading.directory.reader
        known = [each for each in reader.profiles(symbols).values() if each.purchase_fee is not None]
        if len(known) < len(symbols) and reader.readings("charged_purchase_fee", symbols):
            draft.set(field="charged_purchase_fee")


def _turnover(reading: Reading, drafts: list[Draft]) -> None:
    """A year's or a quarter's turnover is the company's sales, and a day's is the value of its shares traded."""
    grains = {span.value.when.period.grain for span in reading.group("period")}
    if grains and grains <= {"year", "half", "quarter"} and not reading.cues("mean", "grain_day", *SUPERLATIVES):
        for draft in drafts:
            if draft.wording(reading) == "turnover":
                draft.set(field="revenue")
                reading.assumptions.append('"Turnover" is read as revenue.')


def _from_extreme(reading: Reading, drafts: list[Draft]) -> None:
    """How far a price is from its high or its low."""
    for span in use([*reading.group("field", role="base"), *reading.cues("max", "min", role="base")]):
        drop(drafts, having(drafts, "close", *RETURNS))
        drafts.append(Draft(Ask(field="from_high" if span.name in ("high", "max") else "from_low"), span))
        reading.take(*MOVES)


def _share_of(reading: Reading, drafts: list[Draft]) -> None:
    """One filed figure as a share of another."""
    filed = [draft for draft in drafts if draft.filed and draft.span]
    for cue in reading.cues("share_of"):
        base = next((draft for draft in filed if draft.place > cue.first), None)
        if base and len(filed) > 1:
            cue.used = True
            drop(drafts, [base])
            for draft in filed:
                draft.set(over=base.field)


def _best_period(reading: Reading, drafts: list[Draft]) -> None:
    """The worst day, or the biggest monthly gain."""
    if having(drafts, "total_return", "close", *GRAIN_RETURNS.values()) != drafts:
        return
    if having(drafts, "close") and not reading.cues("up", "down", "gain", "best", "worst"):
        return  # the highest close
    found = [each for cue in unused(reading.cues(*SUPERLATIVES)) for each in _extreme_moves(reading, cue, drafts)]
    if found:
        reading.take(*MOVES, *(name for name, field in GRAIN_RETURNS.items() if having(found, field)))
        drafts[:] = found


def _extreme_moves(reading: Reading, cue: Span, drafts: list[Draft]) -> list[Draft]:
    grains = reading.near(cue, *GRAIN_RETURNS, within=4 if reading.intent == "select" else 12)
    asked = {f"grain_{word}" for when in reading.cues("when") for word in reading.said(when).split()}  # "which month"
    fields = [
        *(GRAIN_RETURNS[grain.name] for grain in grains),
        *(draft.field for draft in having(drafts, *GRAIN_RETURNS.values())),
        *(field for name, field in GRAIN_RETURNS.items() if name in asked),
    ]
    moves = reading.near(cue, "up", "down", "gain", within=5) or reading.near(cue, "up", "down", "gain", within=14)
    of_size = cue.name in ("max", "min")
    if not fields or (of_size and not (moves or drafts)):
        return []
    use([cue, *grains[:1]])
    falling = of_size and bool(moves) and moves[0].name == "down"
    highest = (cue.name in ("max", "best")) != falling
    stats: tuple[Stat, Stat] = ("max", "min") if highest else ("min", "max")
    found = [Draft(Ask(field=fields[0], stat=stats[0], dated=True), cue)]
    both_ways = len({move.name == "down" for move in moves}) == 2
    if cue.name == "max" and both_ways and reading.joined(moves[0], moves[1]):  # "the biggest gain and loss"
        found.append(found[0].changed(moves[1], stat=stats[1]))
    return found


def _worst_fall(reading: Reading, drafts: list[Draft]) -> None:
    if reading.intent == "select" or having(drafts, "close") != drafts:
        return
    for cue in unused(reading.cues("max", "worst")):
        if reading.near(cue, "down", within=8):
            use([cue, *reading.cues("down")])
            drafts[:] = [Draft(Ask(field="max_drawdown"), cue)]
