"""What is done with a question's figures: a difference, a ratio, a total, a pairing or a chart."""

from tieout.market.fields import FIELDS
from tieout.planner.request import IncompleteError, Request
from tieout.planner.requests.drafts import RETURNS, Draft, having
from tieout.planner.requests.reading import AMOUNTS, Reading, unused
from tieout.planner.spans.text import Span

MARKET = "SPY"
_YARDSTICK_FOLLOWS = ("ahead of", "behind", "above", "below")


def read_operations(reading: Reading, drafts: list[Draft], request: Request) -> None:
    two_fields = len(request.subjects) == 1 and len({draft.ask for draft in drafts}) == 2
    subtracts = any(reading.said(cue) in ("less", "minus") for cue in reading.cues("less", "difference"))
    if reading.intent == "figure" and two_fields and subtracts:
        reading.intent = "difference"
    if reading.intent == "ratio":
        reading.take("ratio", "more", "less")
        request.operations = ["ratio"]
    elif reading.intent == "difference":
        _difference(reading, drafts[0], request)
    elif len(request.subjects) > 1 or request.universe or len(request.periods) > 1:
        _summary(reading, drafts[0], request)
    request.with_parts = bool(reading.take("both")) and bool(request.operations)


def _difference(reading: Reading, draft: Draft, request: Request) -> None:
    less_than = reading.cues("how_much", "how_many") and reading.says("than")  # else "less" means minus
    behind = [c for c in reading.take("lag", "less", "worst", "calm") if less_than or reading.said(c) != "less"]
    comparatives = [*reading.take("difference", "beat", "best"), *behind, *reading.cues("more")]
    names = reading.group("instrument")

    def leads_the_names(cue: Span) -> bool:  # "How far ahead of A did B finish?"
        return cue.last + 1 == names[0].first and reading.said(cue) in _YARDSTICK_FOLLOWS

    if len(names) > 1 and any(map(leads_the_names, comparatives)):
        request.subjects.reverse()
    elif len(request.subjects) == 2 and len(names) > 2 and reading.sentence(names[2]) > reading.sentence(names[1]):
        # Two are introduced, and a later sentence asks about one of them.
        request.subjects.sort(key=lambda symbol: symbol != names[2].value.symbols[0])
        behind = [cue for cue in behind if reading.sentence(cue) == reading.sentence(names[2])]
    unit = FIELDS[draft.field].unit_for(reading.directory[request.subjects[0]] if request.subjects else None)
    if reading.cues("percent") and not reading.cues("points") and unit.kind != "fraction":
        request.operations = ["growth"]
    else:
        request.operations = ["shortfall" if behind else "difference"]


def _summary(reading: Reading, draft: Draft, request: Request) -> None:
    """The sum, mean or median over several subjects or periods."""
    cues = unused(reading.cues("mean", "median", "sum"))
    if not cues:
        return
    if cues[0].name == "sum":
        each_total = reading.said(cues[0]) == "total" and not reading.says("combined", "together")
        if each_total or draft.field in RETURNS or reading.cues("both"):
            return
        request.operations = ["sum"]
    else:
        request.operations = ["mean" if cues[0].name == "mean" else "median"]
    for cue in cues:
        cue.used = True


def read_pair(reading: Reading, drafts: list[Draft], request: Request, earlier: Request | None) -> None:
    """Who a beta or a correlation is against, and a Sharpe ratio's rate."""
    named = reading.symbols("against")
    if earlier and _swaps_the_benchmark(reading, request, earlier, named):
        named, request.subjects = named or request.subjects, list(earlier.subjects)
    paired = [draft for draft in drafts if FIELDS[draft.field].paired]
    if not paired:
        request.subjects += [symbol for symbol in named if symbol not in request.subjects]
    elif named:
        request.against = named[0]
        request.subjects = [symbol for symbol in (*request.subjects, *named[1:]) if symbol != request.against]
    elif earlier and earlier.against and len(request.subjects) == 1:
        request.against = earlier.against
    else:
        request.against = _implied_benchmark(reading, paired[0].field, request.subjects)
    if having(drafts, "sharpe"):
        rates = [s for s in reading.group(*AMOUNTS, role="rate") if s.group == "percent" or not s.value.number]
        given = [reading.quantity(span).model_copy(update={"unit": "fraction"}) for span in rates]
        request.rate = given[0] if given else earlier.rate if earlier else None


def _is_benchmark(reading: Reading, symbol: str) -> bool:
    return reading.directory[symbol].kind in ("index", "etf")


def _swaps_the_benchmark(reading: Reading, request: Request, earlier: Request, named: list[str]) -> bool:
    if not earlier.against:
        return False
    subjects = request.subjects
    lone_benchmark = len(subjects) == 1 and _is_benchmark(reading, subjects[0]) and subjects != earlier.subjects
    return earlier.against in reading.symbols("old") or (reading.edit and lone_benchmark and not named)


def _implied_benchmark(reading: Reading, field: str, subjects: list[str]) -> str:
    """The last of the subjects, which is then taken from them, or else the market."""
    pair = len(subjects) == 2 and (field == "correlation" or reading.cues("versus"))
    if pair or (len(subjects) > 1 and _is_benchmark(reading, subjects[-1])):
        return subjects.pop()
    if field == "beta" or reading.says("market"):
        reading.assumptions.append(f"No benchmark was named, so {MARKET} stands for the market.")
        return MARKET
    raise IncompleteError("Which two should I correlate? Name one, and what to set it against.")


def read_chart(reading: Reading, drafts: list[Draft], request: Request) -> None:
    if not (cues := reading.take("chart", "bars", "rebase")):
        return
    from_100 = any(span.value.number == 100 for span in reading.group("number", role="count"))
    if reading.cues("bars"):
        request.chart = "bars"
    else:
        request.chart = "rebased" if reading.cues("rebase") or from_100 else "any"
    # "Chart it, and tell me the return" asks for the figure too.
    later = [draft.span for draft in drafts if draft.span and draft.span.first > cues[0].first]
    apart = any(reading.joined(cues[0], span) or reading.sentence(cues[0]) != reading.sentence(span) for span in later)
    request.with_parts |= apart and reading.says("tell", "what", "give", "how")
