"""What a question is about: the instruments that it names, a universe, or those of the question before."""

from tieout.market.fields import FIELDS
from tieout.planner.afresh import compares_with_more
from tieout.planner.request import Ask, IncompleteError, Universe
from tieout.planner.requests.drafts import Draft, drop
from tieout.planner.requests.reading import Reading, alternate, following, use
from tieout.planner.spans.text import Span

_LISTS = {"^GSPC": "sp500", "SPY": "sp500"}
_COUNTRIES = {"^KS11": "KR"}
_NOT_STOCKS = frozenset({"index", "indices", "indexes", "etf", "etfs"})
_DROPS = ("drop", "lose", "remove", "ditch", "forget", "without", "exclude")
_POLICY_RATES = ("DFEDTAR", "FEDFUNDS", "DFF")
HEADLINE, CORE = "CPIAUCSL", "CPILFESL"
PRICE_INDICES = (HEADLINE, CORE, "PCEPI", "PCEPILFE", "PPIFIS")
PAYROLLS = "PAYEMS"
WON_PER_DOLLAR = "DEXKOUS"


def is_exchange_rate(series: str) -> bool:
    return series.startswith("DEX")


def read_universe(reading: Reading, earlier: Universe | None = None) -> Universe | None:
    lists = reading.group("instrument", role="list")
    traits = {name: spans for name in ("sector", "industry", "country") if (spans := reading.cues(name))}
    kinds = reading.cues("funds", "etfs")
    if not (lists or traits or kinds or earlier or reading.cues("stocks", "held") or reading.says("stock", "company")):
        return None
    universe = (earlier or Universe()).model_dump()
    for name, spans in traits.items():
        # One list of sectors, as in "Energy and Utilities". A sector named further on means something else.
        listed = [span for span in spans if span.value == spans[0].value or reading.distance(spans[0], span) <= 8]
        listed = [
            span for span in listed if not reading.joined(spans[0], span, "without", "not", "beat", "lag", "versus")
        ]
        universe[name] = " or ".join(dict.fromkeys(span.value for span in use(listed)))
    if "industry" in traits and "sector" not in traits:
        universe["sector"] = None
    for span in lists:
        symbol = span.value.symbols[0] if span.value.symbols else ""
        span.used = symbol in _LISTS or symbol in _COUNTRIES
        universe |= {"list": _LISTS.get(symbol), "country": _COUNTRIES.get(symbol, universe["country"])}
    if use(kinds):
        universe["kind"] = "fund" if kinds[0].name == "funds" else "etf"
    universe |= _fund_traits(reading)
    if dropped := reading.symbols("old"):
        reading.take("without", "not")
        universe["without"] = tuple(dropped)
    for cue in reading.cues("without", "not"):
        if _NOT_STOCKS & {reading.word_after(cue, distance) for distance in (1, 2, 3)}:
            cue.used = True  # they are never among the stocks
    return Universe(**universe)


def _fund_traits(reading: Reading) -> dict[str, str]:
    """Words for the name add up. A second type, house or manager stays unused: it may be set against the first."""
    traits: dict[str, str] = {}
    spans = reading.cues("fund_group")
    for span in spans:
        trait, value = span.value.split("=")
        if trait == "named" and trait in traits and not reading.joined(spans[0], span, "and", "or", "versus"):
            traits[trait] += f"+{value}"
            span.used = True
        else:
            span.used = traits.setdefault(trait, value) == value
    return traits


def read_measures(reading: Reading, drafts: list[Draft], subjects: list[str]) -> None:
    """Add the subjects that a word implies: "inflation", "jobs", "the target range"."""
    series = [symbol for symbol in subjects if reading.is_series(symbol)]
    for cue in reading.cues("inflation"):
        if reading.said(cue) == "core" and len(series) < len(subjects):
            cue.role = "none"  # "a core holding"
        else:
            _inflation(reading, cue, drafts, subjects)
    if (cues := reading.take("target_range")) and not any(symbol.startswith(_POLICY_RATES) for symbol in series):
        subjects += _target_range(reading, cues[0], drafts)
    jobs = [cue for cue in reading.take("jobs") if reading.word_before(cue) not in ("my", "a", "his", "her", "first")]
    if jobs and not series and not (subjects and reading.said(jobs[0]) == "job"):
        subjects.append(PAYROLLS)
    if subjects == [CORE] and reading.says("headline") and reading.cues("and", "versus"):  # "headline and core CPI"
        subjects.insert(0, HEADLINE)
    if not subjects and _asks_for_the_won(reading):
        subjects.append(WON_PER_DOLLAR)
    owned = {draft.ask.symbol for draft in drafts}
    if not any(owned):
        return
    if set(subjects) == owned:  # "the inflation reading" asks for nothing more
        drafts[:] = [draft for draft in drafts if draft.ask.symbol or draft.field != "close"]
    elif all(owned):
        names = {span.value.symbols[0]: span for span in reversed(reading.group("instrument"))}
        drafts += [Draft(Ask(field="close", symbol=each), names.get(each)) for each in subjects if each not in owned]
        drafts.sort(key=lambda draft: draft.place)


def _inflation(reading: Reading, cue: Span, drafts: list[Draft], subjects: list[str]) -> None:
    """The yearly change of a price index: the one named beside the word, or else the word's own."""
    cue.used = True
    nearby = (span.value.symbols[0] for span in reading.group("instrument") if reading.distance(span, cue) < 8)
    symbol = next((symbol for symbol in nearby if symbol in PRICE_INDICES), cue.value)
    if symbol == HEADLINE != cue.value:  # "core CPI"
        subjects[:] = [each for each in subjects if each != HEADLINE]
        symbol = cue.value
    both = reading.says("headline") and reading.says("core") and len(reading.cues("inflation")) == 1
    for each in (HEADLINE, CORE) if both else (symbol,):
        if each not in subjects:
            subjects.append(each)
        drafts.append(Draft(Ask(field="yoy", symbol=each), cue))


def _target_range(reading: Reading, cue: Span, drafts: list[Draft]) -> list[str]:
    """One end of the Fed's range, or both."""
    lower, upper = cue.value.split()
    low = bool(reading.cues("lower_bound") or reading.says("lower", "bottom", "low"))
    high = bool(reading.cues("upper") or reading.says("top", "high"))
    use([span for span in reading.cues("max", "min") if reading.said(span) in ("top", "bottom")])
    drop(drafts, [draft for draft in drafts if draft.span and draft.span.name in ("range", "low", "high")])
    if low == high:
        return [lower, upper]
    return [lower if low else upper]


def _asks_for_the_won(reading: Reading) -> bool:
    """Its rate is meant, and not that an earlier figure or a screen should be in won."""
    currencies = {span.value for span in reading.cues("currency")}
    converts = len(currencies) == 1 and reading.earlier is not None
    return "KRW" in currencies and not converts and not reading.cues("stocks", "country")


def bind_fields(reading: Reading, drafts: list[Draft], subjects: list[str]) -> None:
    """In "Apple's revenue and Nvidia's net income", each field is of one subject alone."""
    names = reading.group("instrument")
    if len(subjects) < 2 or [span.value.symbols[0] for span in names] != subjects:
        return
    free = [draft.span for draft in drafts if draft.span and not (draft.ask.symbol or FIELDS[draft.field].paired)]
    if len(free) == len(drafts) and alternate(names, free):
        for draft, symbol in zip(drafts, subjects, strict=True):
            draft.set(symbol=symbol)


def cover_subjects(reading: Reading, drafts: list[Draft], subjects: list[str]) -> None:
    """No subject goes without a figure. A series that has no field of its own gives its value."""
    owned = {draft.ask.symbol for draft in drafts}
    for symbol in subjects if None not in owned else []:
        if symbol not in owned and not reading.is_series(symbol):
            raise IncompleteError(f"Which figure do you want of {reading.directory[symbol].name}?")
        if symbol not in owned:
            drafts.append(Draft(Ask(field="close", symbol=symbol)))


def adding_cues(reading: Reading) -> list[Span]:
    return reading.cues("add") + [cue for cue in reading.cues("buy") if reading.said(cue).startswith(("add", "throw"))]


def carry_subjects(reading: Reading, named: list[str], drafts: list[Draft]) -> list[str]:
    """The subjects once a follow-up's additions, swaps and pronouns are applied."""
    earlier = reading.earlier
    if earlier is None:
        return named
    before = earlier.subjects or list(dict.fromkeys(lot.symbol for lot in earlier.lots))
    for span in reading.group("instrument"):
        if reading.word_before(span) in _DROPS and span.value.symbols[0] in before and len(before) > 1:
            span.role, named = "old", [symbol for symbol in named if symbol != span.value.symbols[0]]
    if dropped := reading.symbols("old"):
        reading.take("without", "not", "down")
        if set(dropped) & set(before):
            return list(dict.fromkeys(new for symbol in before for new in (named if symbol in dropped else [symbol])))
    pairs = any(FIELDS[draft.field].paired for draft in drafts if draft.span and draft.field != "beta")
    several = pairs or reading.intent in ("select", "difference", "ratio")
    is_another_field = any(draft.span and not FIELDS[draft.field].paired for draft in drafts)
    was_a_pair = earlier.against and [ask.field for ask in earlier.asks] == ["correlation"]
    if not named and was_a_pair and is_another_field and not reading.says("it", "its"):
        return list(dict.fromkeys([*before, str(earlier.against)]))  # neither of the two was a mere benchmark
    if not named:
        plural = several or reading.cues("them", "both")
        return list(dict.fromkeys([*earlier.earlier_subjects, *before])) if plural and len(before) == 1 else before
    adding = any(not following(cue, reading.group("field"), 2) for cue in adding_cues(reading))
    # In "where's oil vs a month ago?" the other side is a day, and not what was asked about before.
    contests = [cue for cue in reading.cues("versus", "beat", "lag") if not following(cue, reading.dated(), 1)]
    comparing = contests or (several and not reading.edit) or reading.says("than")
    if adding or (comparing and len(named) == 1) or compares_with_more(reading.scan.text.original):
        return list(dict.fromkeys([*before, *named]))
    if reading.edit and len(named) == 1 and len(before) == 2 and (earlier.operations or earlier.kind == "select"):
        # "And Microsoft?" keeps what the first was set against.
        return [before[0], named[0]] if reading.says("benchmark", "yardstick") else [named[0], before[1]]
    return named
