"""What a question is about: the instruments that it names, a universe, or those of the question before."""

from tieout.market.fields import FIELDS
from tieout.planner.request import Ask, Universe
from tieout.planner.requests.asks import Draft
from tieout.planner.requests.reading import Reading, use

_LISTS = {"^GSPC": "sp500", "SPY": "sp500"}
_COUNTRIES = {"^KS11": "KR"}
PRICE_INDICES = ("CPIAUCSL", "CPILFESL", "PCEPI", "PCEPILFE", "PPIFIS")
PAYROLLS = "PAYEMS"
WON_PER_DOLLAR = "DEXKOUS"


def read_universe(reading: Reading, earlier: Universe | None = None) -> Universe | None:
    lists = reading.group("instrument", role="list")
    traits = {name: spans for name in ("sector", "industry", "country") if (spans := reading.cues(name))}
    kinds = reading.cues("funds", "etfs")
    if not (lists or traits or kinds or earlier or reading.cues("stocks", "held") or reading.says("stock")):
        return None
    universe = (earlier or Universe()).model_dump()
    for name, spans in traits.items():
        universe[name] = spans[0].value
        use([span for span in spans if span.value == spans[0].value])
    if "industry" in traits and "sector" not in traits:
        universe["sector"] = None
    for span in lists:
        symbol = span.value.symbols[0] if span.value.symbols else ""
        span.used = symbol in _LISTS or symbol in _COUNTRIES
        universe |= {"list": _LISTS.get(symbol), "country": _COUNTRIES.get(symbol, universe["country"])}
    if use(kinds):
        universe["kind"] = "fund" if kinds[0].name == "funds" else "etf"
    if dropped := reading.symbols("old"):
        reading.take("without", "not")
        universe["without"] = tuple(dropped)
    elif reading.says("index", "indices", "indexes", "etf", "etfs"):
        use([cue for cue in reading.cues("without", "not") if {reading.scan.text.word(cue.last + n) for n in (1, 2, 3)} & {"index", "indices", "indexes", "etf", "etfs"}])  # they are never among the stocks
    return Universe(**universe)


def read_measures(reading: Reading, drafts: list[Draft], subjects: list[str]) -> None:
    """Add the subjects that a word implies: "inflation", "jobs", "the target range"."""
    series = [symbol for symbol in subjects if reading.directory[symbol].kind == "series"]
    for span in reading.cues("inflation"):
        if reading.said(span) == "core" and len(series) < len(subjects):
            span.role = "none"  # "a core holding"
            continue
        span.used = True
        own = [
            s.value.symbols[0]
            for s in reading.group("instrument")
            if s.value.symbols[0] in PRICE_INDICES and reading.distance(s, span) < 8
        ]
        symbol = own[0] if own and (span.value == PRICE_INDICES[0] or own[0] != PRICE_INDICES[0]) else span.value
        if own and symbol != own[0]:
            subjects.remove(own[0])
        both = reading.says("headline") and reading.says("core") and len(reading.cues("inflation")) == 1
        for each in PRICE_INDICES[:2] if both else [symbol]:
            subjects += [each] * (each not in subjects)
            drafts.append(Draft(Ask(field="yoy", symbol=each), span))
    if (ranges := reading.take("target_range")) and not [
        s for s in series if s.startswith(("DFEDTAR", "FEDFUNDS", "DFF"))
    ]:
        lower, upper = ranges[0].value.split()
        low = bool(reading.cues("lower_bound") or reading.says("lower", "bottom", "low"))
        high = bool(reading.cues("upper") or reading.says("top", "high"))
        use([span for span in reading.cues("max", "min") if reading.said(span) in ("top", "bottom")])
        drafts[:] = [d for d in drafts if not (d.span and d.span.name in ("range", "low", "high"))]
        subjects += [lower] * (low or not high) + [upper] * (high or not low)
    if reading.take("jobs") and not series:
        subjects.append(PAYROLLS)
    currencies = {span.value for span in reading.cues("currency")}
    if (
        not subjects
        and "KRW" in currencies
        and (len(currencies) > 1 or not reading.earlier)
        and not reading.cues("stocks", "country")
    ):
        subjects.append(WON_PER_DOLLAR)
    if any(draft.ask.symbol for draft in drafts):
        owned = {draft.ask.symbol for draft in drafts}
        if set(subjects) == owned:  # "the inflation reading" asks for nothing more
            drafts[:] = [draft for draft in drafts if draft.ask.symbol or draft.field != "close"]
        elif all(draft.ask.symbol for draft in drafts):
            drafts += [Draft(Ask(field="close", symbol=symbol)) for symbol in subjects if symbol not in owned]
            drafts.sort(key=lambda draft: _mentioned(reading, draft))


def _mentioned(reading: Reading, draft: Draft) -> int:
    named = (s.first for s in reading.group("instrument") if s.value.symbols[0] == draft.ask.symbol)
    return draft.span.first if draft.span else next(named, 0)


def carry_subjects(reading: Reading, named: list[str], drafts: list[Draft]) -> list[str]:
    """The subjects once a follow-up's additions, swaps and pronouns are applied."""
    earlier = reading.earlier
    if earlier is None:
        return named
    before = earlier.subjects or list(dict.fromkeys(lot.symbol for lot in earlier.lots))
    if dropped := reading.symbols("old"):
        reading.take("without", "not", "down")
        if set(dropped) & set(before):
            return list(dict.fromkeys(new for symbol in before for new in (named if symbol in dropped else [symbol])))
    several = reading.intent in ("select", "difference", "ratio") or any(
        FIELDS[d.field].paired for d in drafts if d.span and d.field != "beta"
    )
    if not named:
        plural = several or reading.cues("them", "both")
        return list(dict.fromkeys([*earlier.earlier_subjects, *before])) if plural and len(before) == 1 else before
    adding = reading.cues("add") or any(reading.said(cue).startswith(("add", "throw")) for cue in reading.cues("buy"))
    comparing = len(named) == 1 and (
        reading.cues("versus", "beat", "lag") or (several and not reading.edit) or reading.says("than")
    )
    if adding or comparing:
        return list(dict.fromkeys([*before, *named]))
    if reading.edit and len(named) == 1 and len(before) == 2 and (earlier.operations or earlier.kind == "select"):
        return [named[0], before[1]]  # "and Microsoft?" keeps what the first was set against
    return named
