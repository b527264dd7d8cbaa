"""Facts that need no extraction: filings, series, large moves, calendars, and the seeds' themes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

import numpy as np

from tieout.graph import events
from tieout.graph.linking import Linker, theme_entity
from tieout.graph.seeds import Seeds
from tieout.market.directory import Directory
from tieout.market.fields.statements import CAPEX, EPS, NET, OPERATING, REVENUE
from tieout.market.releases import assumed_info, release_days
from tieout.values.calendars import FOMC, Calendar
from tieout.values.data import Bars, FiledFact, Observations, Origin, Part
from tieout.values.formats import show, show_day
from tieout.values.graph import ALWAYS, SEEDS, Amount, Citation, Entity, Fact
from tieout.values.instruments import Instrument
from tieout.values.units import FRACTION, money

LARGE_MOVE, LARGE_INDEX_MOVE, USUAL_MOVES = 0.05, 0.02, 3
"""A day's move is large from this size, if it is also so many standard deviations of the 60 days before it."""
_FILED = {"revenue": REVENUE, "operating income": OPERATING, "net income": NET, "EPS": EPS, "capex": CAPEX}
_LOOK_BACK = 60
_AT_ONCE = 200
_POLICY_RATE = "DFEDTARU"


def recorded_facts(directory: Directory, linker: Linker, seeds: Seeds, calendars: Sequence[Calendar]) -> Iterator[Fact]:
    reader = directory.reader
    priced = _one_of_each(
        (each for each in directory.many(sorted(reader.priced_symbols())) if each.kind != "fund"), linker
    )
    for start in range(0, len(priced), _AT_ONCE):
        some = priced[start : start + _AT_ONCE]
        held = reader.bars([each.symbol for each in some], keep=False)
        for each in some:
            yield from _moves(linker.of_symbol(each.symbol), held[each.symbol])
    for each in directory.many(sorted(reader.series_symbols())):
        if series := reader.series(each.symbol):
            yield from _readings(linker.of_symbol(each.symbol), each, series, linker.entity(FOMC))
    stocks = [each for each in directory.everything if each.kind == "stock"]
    tags = [tag for item in _FILED.values() for tag in item.tags]
    for each in _one_of_each((each for each in stocks if each.cik in reader.filers()), linker):
        yield from _filed(linker.of_symbol(each.symbol), reader.facts(each.cik or 0, tags))
    yield from _events(stocks, directory, linker, seeds, calendars)
    for name, theme in seeds.themes.items():
        for member in dict.fromkeys(map(linker.typed, theme.members)):
            yield Fact("theme", member, "is tied to", ALWAYS, [Citation(SEEDS, "", ALWAYS)], theme_entity(name))


def _one_of_each(instruments: Iterable[Instrument], linker: Linker) -> list[Instrument]:
    """Of a company's classes of shares, the one that names it; or the first."""
    chosen: dict[str, Instrument] = {}
    for each in instruments:
        if (id := linker.of_symbol(each.symbol).id) == each.symbol or id not in chosen:
            chosen[id] = each
    return list(chosen.values())


def _events(
    stocks: list[Instrument], directory: Directory, linker: Linker, seeds: Seeds, calendars: Sequence[Calendar]
) -> Iterator[Fact]:
    listed: dict[Entity, list[tuple[date, Origin]]] = defaultdict(list)
    for each in stocks:
        for action in directory.reader.actions(each.symbol):
            if action.kind == "earnings":
                listed[linker.of_symbol(each.symbol)].append((action.day, action.origin))
    read: dict[Entity, list[Calendar]] = defaultdict(list)
    for calendar in sorted(calendars, key=lambda each: each.seen):
        read[linker.entity(f"${calendar.subject.removeprefix('$')}")].append(calendar)
    fed = linker.entity(FOMC)
    yield from events.meetings(fed, [(day, Origin(SEEDS)) for day in seeds.fomc], read.pop(fed, []))
    for company in dict.fromkeys([*listed, *read]):
        yield from events.earnings(company, listed[company], read[company])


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
        # One filing can give a period under several tags, of which the first is the whole.
        own = {(each.filed, each.start, each.end): each for tag in item.tags[::-1] for each in facts if each.tag == tag}
        for fact in sorted(own.values(), key=lambda each: each.filed):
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
