"""Which fields a question asks for, once "highest", "annualised", "worst day" and the like are applied."""

from dataclasses import dataclass
from typing import Any

from tieout.market.fields import FIELDS
from tieout.planner.request import Ask
from tieout.planner.requests.reading import Reading, use
from tieout.planner.spans.text import Span

GRAIN_RETURNS = {
    "grain_day": "daily_return", "grain_week": "weekly_return", "grain_month": "monthly_return",
    "grain_quarter": "quarterly_return", "grain_year": "yearly_return",
}  # fmt: skip
RETURNS = ("total_return", "price_return", "annualised_return", "annualised_price_return")
RISKS = ("volatility", "beta", "correlation", "sharpe", "max_drawdown")
SUPERLATIVES = ("max", "min", "best", "worst")
MOVES = ("up", "down", "change", "growth", "gain")
_WITHOUT_DIVIDENDS = {"total_return": "price_return", "annualised_return": "annualised_price_return"}
_WITH_DIVIDENDS = {price: total for total, price in _WITHOUT_DIVIDENDS.items()}
_ANNUALISED = {"total_return": "annualised_return", "price_return": "annualised_price_return"}


@dataclass(eq=False)
class Draft:
    ask: Ask
    span: Span | None = None
    """None for one that is carried over from the earlier question, or assumed."""

    @property
    def field(self) -> str:
        return self.ask.field

    def set(self, **changes: Any) -> None:
        self.ask = self.ask.model_copy(update=changes)


def nearest(reading: Reading, cue: Span, drafts: list[Draft]) -> Draft | None:
    """A modifier usually stands before its field, so one that follows is nearer than one as far before."""

    def distance(draft: Draft) -> float:
        if draft.span is None:
            return 1000
        return reading.distance(cue, draft.span) + (draft.span.first < cue.first) * (
            0.5 + 3 * reading.joined(cue, draft.span)
        )

    return min(drafts, key=distance, default=None)


def target(
    reading: Reading, cue: Span, drafts: list[Draft], among: list[Draft], *, taken: bool = False
) -> Draft | None:
    """The draft that a cue changes. In "revenue and growth", or if it is `taken`, that is a copy of it."""
    draft = nearest(reading, cue, among)
    if draft is None:
        return None
    cue.used = True
    if taken or (draft.span and draft.span.first < cue.first and reading.joined(draft.span, cue)):
        drafts.append(draft := Draft(draft.ask, cue))
    return draft


def _named(reading: Reading) -> list[Draft]:
    for cue in reading.cues("not"):  # "the price return, not the total return"
        for span in (each for each in reading.group("field") if 0 < each.first - cue.last <= 2 and reading.said(cue) == "not"):
            span.role = cue.role = "none"
    drafts = [Draft(Ask(field=span.name), span) for span in use(reading.group("field"))]
    drafts += [Draft(Ask(field="net_income"), span) for span in reading.take("gain", role="income")]
    if not any(draft.field in RISKS for draft in drafts):
        drafts += [Draft(Ask(field="volatility"), span) for span in reading.take("risky", "calm")[:1]]
    drafts += [
        Draft(Ask(field="volume", stat=None if reading.intent == "select" else "max"), span)
        for span in reading.take("busy")
    ]
    if (
        not drafts
        and reading.cues("how_many")
        and reading.says("shares")
        and reading.says("traded", "trade", "trading")
    ):
        drafts.append(Draft(Ask(field="volume"), reading.cues("how_many")[0]))
    if not any(draft.field in ("high", "low") for draft in drafts):
        drafts += [Draft(Ask(field=name), span) for span in reading.take("range") for name in ("low", "high")]
    for draft in drafts[:]:  # "management and custody fees"
        if draft.field == "custody_fee" and reading.says("management") and not reading.fields("management_fee"):
            drafts.insert(0, Draft(Ask(field="management_fee"), draft.span))
    names = {draft.field for draft in drafts}
    # Some fields only say what another is made from: "the correlation of daily returns", "the closing high".
    implied = {"daily_return", "close"} if names & set(RISKS) else set()
    implied |= {"total_return"} if names & {"beta", "correlation", *GRAIN_RETURNS.values()} else set()
    implied |= {"close"} if names & {"pe", "price_return"} and not reading.cues("and") else set()
    if "total_return" in names and any(
        reading.scan.text.word(span.first - 1) == "'s" and reading.scan.text.word(span.first - 2) == "day"
        for span in reading.fields("close")
    ):
        implied.add("close")
    if reading.intent == "select" and reading.group("money"):
        implied -= {"close"}
    return sorted(
        (draft for draft in drafts if draft.field not in implied),
        key=lambda draft: draft.span.first if draft.span else 0,
    )


def _from_extreme(reading: Reading, drafts: list[Draft]) -> None:
    for span in use([*reading.group("field", role="base"), *reading.cues("max", "min", role="base")]):
        drafts[:] = [draft for draft in drafts if draft.field not in ("close", *RETURNS)]
        drafts.append(Draft(Ask(field="from_high" if span.name in ("high", "max") else "from_low"), span))
        reading.take(*MOVES)


def _best_period(reading: Reading, drafts: list[Draft]) -> None:
    """ "Worst day", "biggest monthly gain"."""
    plain = [draft for draft in drafts if draft.field in ("total_return", "close", *GRAIN_RETURNS.values())]
    if (
        len(plain) < len(drafts)
        or (any(draft.field == "close" for draft in plain)
        and not reading.cues("up", "down", "gain", "best", "worst"))
    ):
        return
    own = next((draft.field for draft in plain if draft.field in GRAIN_RETURNS.values()), None)
    found = []
    for cue in (each for each in reading.cues(*SUPERLATIVES) if not each.used):
        grains = reading.near(cue, *GRAIN_RETURNS, within=4 if reading.intent == "select" else 12)
        asked = [
            g
            for g in GRAIN_RETURNS
            if any(g.removeprefix("grain_") in reading.said(w).split() for w in reading.cues("when"))
        ]
        moves = reading.near(cue, "up", "down", "gain", within=5) or reading.near(cue, "up", "down", "gain", within=14)
        if not (grains or own or asked) or (cue.name in ("max", "min") and not (moves or own or plain)):
            continue
        falling = bool(moves) and moves[0].name == "down" and cue.name in ("max", "min")
        stat = "max" if (cue.name in ("max", "best")) != falling else "min"
        use([cue, *grains[:1]])
        found.append(
            Draft(
                Ask(
                    field=GRAIN_RETURNS[grains[0].name] if grains else own or GRAIN_RETURNS[asked[0]],
                    stat=stat,
                    dated=True,
                ),
                cue,
            )
        )
        if (
            cue.name == "max"
            and len({move.name == "down" for move in moves}) == 2
            and reading.joined(moves[0], moves[1])
        ):
            found.append(Draft(found[-1].ask.model_copy(update={"stat": "min" if stat == "max" else "max"}), moves[1]))
    if found:
        reading.take(*MOVES, *(name for name in GRAIN_RETURNS if any(d.field == GRAIN_RETURNS[name] for d in found)))
        drafts[:] = found


def _worst_fall(reading: Reading, drafts: list[Draft]) -> None:
    if reading.intent == "select" or any(draft.field != "close" for draft in drafts):
        return
    for cue in reading.cues("max", "worst"):
        if not cue.used and reading.near(cue, "down", within=8):
            use([cue, *reading.cues("down")])
            drafts[:] = [Draft(Ask(field="max_drawdown"), cue)]


def _extremes(reading: Reading, drafts: list[Draft], *, traded: bool) -> None:
    if reading.cues(*SUPERLATIVES) or any(draft.field in ("high", "low", "from_high", "from_low") for draft in drafts):
        reading.take("intraday")
    closing = bool(use(reading.group("field", role="basis")) or reading.take("closing_basis"))
    changed: set[Draft] = set()
    for cue in (each for each in reading.cues(*SUPERLATIVES) if not each.used):
        stat = "max" if cue.name in ("max", "best") else "min"
        fits = [draft for draft in drafts if stat in FIELDS[draft.field].stats or draft.field == "max_drawdown"]
        if ((first := nearest(reading, cue, fits)) and first.field == "max_drawdown") or (
            first
            and first.field in ("high", "low")
            and first.span
            and first not in changed
            and FIELDS[first.field].stats[0] == stat
        ):
            cue.used = True
        elif draft := target(reading, cue, drafts, fits, taken=first in changed):
            priced = (
                draft.field == "close" and traded and not (first and first.span and "clos" in reading.said(first.span))
            )
            if draft.field in ("high", "low") or (priced and not (draft.span is None and draft.ask.stat)):
                draft.set(field="high" if stat == "max" else "low", stat=None)
            else:
                draft.set(stat=stat)
            changed.add(draft)
    if any(draft.field in ("high", "low") for draft in drafts):  # "the peak, and at what price"
        drafts[:] = [
            d
            for d in drafts
            if not (
                d.field == "close"
                and not d.ask.stat
                and d.span
                and reading.said(d.span) in ("price", "prices", "level")
                and not reading.group("period")[1:]
            )
        ]
    for draft in drafts:
        if draft.field in ("high", "low") and (closing or not traded):
            draft.set(field="close", stat="max" if draft.field == "high" else "min")


def _averages(reading: Reading, drafts: list[Draft]) -> None:
    for cue in reading.cues("mean", "median", "sum"):
        fits = [
            draft
            for draft in drafts
            if cue.name in FIELDS[draft.field].stats and (cue.name != "sum" or FIELDS[draft.field].stats[0] == "sum")
        ]
        first = nearest(reading, cue, fits)
        if not cue.used and (
            draft := target(
                reading, cue, drafts, fits, taken=bool(first and first.span and first.ask.stat not in (None, cue.name))
            )
        ):
            draft.set(stat=cue.name)


def _yearly(reading: Reading, drafts: list[Draft], *, lone_year: bool) -> None:
    cues = reading.cues("annualised") + [
        cue
        for cue in reading.cues("every")
        if cue.value == "year" and "each" not in reading.said(cue) and "by" not in reading.said(cue)
    ]
    for cue in cues + [
        each for each in reading.cues("grain_year") if reading.said(each).startswith(("annual", "yearly"))
    ]:
        if cue.name == "grain_year" and lone_year:
            cue.used = True  # the "annual return" of one named year is that year's return
        elif (
            near := nearest(reading, cue, [d for d in drafts if d.field in (*RETURNS, "volatility", "sharpe")])
        ) and near.field not in _ANNUALISED:
            cue.used = True
        elif near and (draft := target(reading, cue, drafts, [near])):
            draft.set(field=_ANNUALISED[draft.field])
    if any(draft.field.startswith("annualised") for draft in drafts):
        reading.take("mean")


def _dividends(reading: Reading, drafts: list[Draft]) -> None:
    without, counted = reading.cues("no_dividends"), reading.take("with_dividends", "reinvested")
    both = reading.says("with") and any(
        reading.scan.text.lower[: cue.start].endswith(("with and ", "with or ")) for cue in without
    )
    returns = [draft for draft in drafts if draft.field in RETURNS]
    if (
        without
        and drafts
        and all(
            FIELDS[draft.field].timing == "day"
            or draft.field in ("high", "low", "price_return", "from_high", "from_low")
            for draft in drafts
            if draft.field != "daily_return"
        )
        and not counted
        and "daily_return" not in (d.field for d in drafts)
    ):
        use(without)
    elif without and returns:
        use(without)
        for draft in (
            returns if len(returns) == 1 or not counted else [nearest(reading, without[0], returns) or returns[0]]
        ):
            if (both or counted) and len(returns) == 1:
                drafts.append(
                    Draft(
                        draft.ask.model_copy(update={"field": _WITH_DIVIDENDS.get(draft.field, draft.field)}),
                        draft.span,
                    )
                )
            draft.set(field=_WITHOUT_DIVIDENDS.get(draft.field, draft.field))
    elif counted and len(returns) == 1 and returns[0].field in _WITH_DIVIDENDS:
        if draft := target(reading, counted[0], drafts, returns):
            draft.set(field=_WITH_DIVIDENDS[draft.field])


def _share_of(reading: Reading, drafts: list[Draft]) -> None:
    filed = [draft for draft in drafts if FIELDS[draft.field].timing == "fiscal" and draft.span]
    for cue in reading.cues("share_of"):
        base = next((draft for draft in filed if draft.span and draft.span.first > cue.first), None)
        if base and len(filed) > 1:
            drafts.remove(base)
            for draft in filed:
                draft.set(over=base.field)
        cue.used = bool(base and len(filed) > 1)


def read_fields(reading: Reading) -> list[Draft]:
    """The fields that the question names, by their own words or by a phrase such as "worst day"."""
    drafts = _named(reading)
    in_all = reading.cues("cash", "sum") or reading.says("spend", "spent", "billions")
    for draft in drafts:  # the company's whole outlay, not the dividend of one share
        if draft.field == "dividends" and in_all and reading.says("fiscal", "fy", "spend", "spent") and not reading.says("share"):
            draft.set(field="dividends_paid")
    _from_extreme(reading, drafts)
    _share_of(reading, drafts)
    return drafts


def read_superlatives(reading: Reading, drafts: list[Draft]) -> None:
    _best_period(reading, drafts)
    _worst_fall(reading, drafts)


def apply_modifiers(reading: Reading, drafts: list[Draft], *, traded: bool, lone_year: bool) -> None:
    """`traded` is false for macro series and funds, which have no daily highs and lows."""
    _extremes(reading, drafts, traded=traded)
    _yearly(reading, drafts, lone_year=lone_year)
    daily = reading.take("not_annualised") or [cue for cue in reading.cues("grain_day") if reading.said(cue) == "daily" and not reading.cues("annualised") and reading.scan.text.word(cue.last + 1) in ("volatility", "vol", "standard", "std", "stdev")]
    for draft in drafts if daily else []:
        draft.set(field={"volatility": "daily_volatility", "annualised_return": "total_return"}.get(draft.field, draft.field))
    _averages(reading, drafts)
    _dividends(reading, drafts)
    if reading.take("when") or any(
        0 < g.first - c.last <= 2 for c in reading.cues("which") for g in reading.cues(*GRAIN_RETURNS)
    ):
        for draft in drafts:
            if draft.field in ("high", "low", "max_drawdown", "split_ratio", "dividends") or draft.ask.stat in (
                "max",
                "min",
            ):
                draft.set(dated=True)
    # Words such as "daily" that only repeat what a field already is.
    for draft in drafts:
        timing = FIELDS[draft.field].timing
        reading.take(*(name for name, field in GRAIN_RETURNS.items() if field == draft.field))
        if timing == "undated" or draft.field in ("dividends", "dividend_yield"):
            use(
                reading.cues("grain_year", "grain_quarter", "annualised")
                + [c for c in reading.cues("every") if timing == "undated"]
            )
        if draft.field == "yoy":
            use([cue for cue in reading.cues("grain_year") if reading.said(cue) in ("annual", "yearly")])
        if draft.field.endswith("_fee"):
            reading.take("fee")
