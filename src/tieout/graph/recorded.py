"""Facts that need no extraction: filings, series, large moves, calendars, and the seeds' themes."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from tieout.graph.linking import Linker, theme_entity
from tieout.graph.seeds import Seeds
from tieout.market.directory import Directory
from tieout.market.fields.statements import CAPEX, EPS, NET, OPERATING, REVENUE
from tieout.market.releases import assumed_info, release_days
from tieout.values.data import Bars, FiledFact, Observations, Origin, Part
from tieout.values.formats import show, show_day
from tieout.values.graph import ALWAYS, Amount, Citation, Entity, Fact
from tieout.values.instruments import Instrument
from tieout.values.units import FRACTION, money

CALENDAR = Entity("event:calendar", "event", "Calendar")
"""Every scheduled event is also a state of this one, so that all can be listed."""
EARNINGS_NOTICE, FOMC_NOTICE = timedelta(21), timedelta(180)
"""No source says when a date was announced. These are the least notice that is usual."""
LARGE_MOVE, LARGE_INDEX_MOVE, USUAL_MOVES = 0.05, 0.02, 3
"""A day's move is large from this size, if it is also so many standard deviations of the 60 days before it."""
_SEEDS = "The seed catalog"
_FILED = {"revenue": REVENUE, "operating income": OPERATING, "net income": NET, "EPS": EPS, "capex": CAPEX}
_LOOK_BACK = 60
_AT_ONCE = 200
_POLICY_RATE = "DFEDTARU"


def recorded_facts(directory: Directory, linker: Linker, seeds: Seeds) -> Iterator[Fact]:
    reader = directory.reader
    priced = [each for each in directory.many(sorted(reader.priced_symbols())) if each.kind != "fund"]
    for start in range(0, len(priced), _AT_ONCE):
        some = priced[start : start + _AT_ONCE]
        held = reader.bars([each.symbol for each in some])
        for each in some:
            yield from _moves(linker.of_symbol(each.symbol), held[each.symbol])
    for each in directory.many(sorted(reader.series_symbols())):
        if series := reader.series(each.symbol):
            yield from _readings(linker.of_symbol(each.symbol), each, series, linker.entity("$FOMC"))
    companies = {linker.of_symbol(each.symbol): each for each in directory.everything if _has_records(each, directory)}
    for entity, each in companies.items():
        if each.cik in reader.filers() and each.cik:
            yield from _filed(entity, reader.facts(each.cik, [tag for item in _FILED.values() for tag in item.tags]))
        for action in reader.actions(each.symbol):
            if action.kind == "earnings":
                yield _event(entity, "reports earnings", action.day, EARNINGS_NOTICE, action.origin)
    for day in seeds.fomc:
        yield _event(linker.entity("$FOMC"), "decides on rates", day, FOMC_NOTICE, Origin(_SEEDS))
    for name, theme in seeds.themes.items():
        for symbol in dict.fromkeys(theme.members):
            cited = [Citation(_SEEDS, "", ALWAYS)]
            yield Fact("theme", linker.of_symbol(symbol), "is tied to", ALWAYS, cited, theme_entity(name))


def _has_records(instrument: Instrument, directory: Directory) -> bool:
    reader = directory.reader
    return instrument.kind == "stock" and (instrument.cik in reader.filers() or bool(reader.actions(instrument.symbol)))


def _event(entity: Entity, item: str, day: date, notice: timedelta, origin: Origin) -> Fact:
    cited = Citation(origin.title, origin.url, day - notice, period=show_day(day))
    return Fact("event", entity, item, cited.day, [cited], CALENDAR, day=day)


def _origin(parts: tuple[Part, ...], day: date) -> Origin:
    return next((each.origin for each in parts if each.first <= day <= each.last), parts[-1].origin)


def _moves(entity: Entity, bars: Bars) -> Iterator[Fact]:
    closes = bars.columns["adj_close" if "adj_close" in bars.columns else "close"]
    if len(closes) <= _LOOK_BACK + 1 or closes.min() <= 0:
        return
    moves = closes[1:] / closes[:-1] - 1
    usual = np.lib.stride_tricks.sliding_window_view(moves[:-1], _LOOK_BACK).std(axis=1)
    least = LARGE_INDEX_MOVE if entity.kind == "index" else LARGE_MOVE
    for at in np.flatnonzero(abs(moves[_LOOK_BACK:]) >= np.maximum(least, USUAL_MOVES * usual)) + _LOOK_BACK:
        day, move = bars.days[at + 1].item(), float(moves[at])
        if (day - bars.days[at].item()).days <= 10:  # and not across a gap in the history
            origin = _origin(bars.parts, day)
            cited = Citation(origin.title, origin.url, day, "", show(abs(move), FRACTION), show_day(day))
            yield Fact(
                "move", entity, "rose" if move > 0 else "fell", day, [cited], amount=Amount(abs(move), "%"), day=day
            )


def _readings(entity: Entity, instrument: Instrument, series: Observations, fed: Entity) -> Iterator[Fact]:
    """Of a daily or weekly series, the first of each month: which one is the last cannot be known on the day."""
    info = instrument.series or assumed_info(series.days)
    released, months = release_days(series.days, info), series.days.astype("datetime64[M]")
    is_often = info.frequency in ("daily", "weekly")
    unit = "%" if info.unit.kind == "fraction" else info.unit.currency or ""

    def state(at: int) -> tuple[date, list[Citation], Amount, date]:
        day, known, value = series.days[at].item(), released[at].item(), float(series.values[at]) * info.scale
        origin, period = _origin(series.parts, day), show_day(day) if is_often else f"{day:%b %Y}"
        return (
            known,
            [Citation(origin.title, origin.url, known, "", show(value, info.unit), period)],
            Amount(value, unit),
            day,
        )

    for at in np.unique(months, return_index=True)[1]:
        known, cited, amount, day = state(at)
        yield Fact("reading", entity, "was", known, cited, amount=amount, day=day)
    for at in (np.flatnonzero(np.diff(series.values)) + 1).tolist() if entity.id == _POLICY_RATE else ():
        known, cited, amount, day = state(at)
        way = "raises" if series.values[at] > series.values[at - 1] else "cuts"
        yield Fact("policy", fed, f"{way} the top of its range to", known, cited, amount=amount, day=day)


def _filed(entity: Entity, facts: list[FiledFact]) -> Iterator[Fact]:
    """Each quarter's and year's figure as it was first filed, and again if it was restated."""
    seen = set()
    for name, item in _FILED.items():
        for fact in sorted((each for each in facts if each.tag in item.tags), key=lambda each: each.filed):
            months = round((fact.end - fact.start).days / 30.4) if fact.start else 0
            if months in (3, 12) and (key := (name, fact.end, months, fact.value)) not in seen:
                seen.add(key)
                currency = fact.unit.partition("/")[0]
                folder = f"https://www.sec.gov/Archives/edgar/data/{fact.cik}/{fact.accession.replace('-', '')}/"
                period = f"{'quarter' if months == 3 else 'year'} to {show_day(fact.end)}"
                said = show(fact.value, money(currency))
                cited = Citation(f"{entity.name}, form {fact.form}", folder, fact.filed, "", said, period)
                yield Fact(
                    "result", entity, name, fact.filed, [cited], amount=Amount(fact.value, currency), day=fact.end
                )
