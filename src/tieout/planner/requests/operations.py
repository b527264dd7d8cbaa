"""What is done with a question's figures: a difference, a ratio, a total, a pairing or a chart."""

from itertools import pairwise

from tieout.market.fields import FIELDS
from tieout.planner.request import IncompleteError, Operation, Request
from tieout.planner.requests.drafts import RETURNS, Draft, having
from tieout.planner.requests.reading import AMOUNTS, Reading, following, unused, use
from tieout.planner.spans.loose import MARKET
from tieout.planner.spans.text import Span

_INFIX: dict[str, Operation] = {"less": "difference", "minus": "difference", "divided by": "ratio"}
_OPERATIONS = ("difference", "ratio", "sum", "mean", "median", "change", "growth", "up", "down")
_OF_SEVERAL = ("combined", "all together", "put together", "added together", "sum of", "add", "add together")
_BEFORE_A_BENCHMARK = ("against", "vs", "versus", "to", "with")
_HIGH_AND_LOW = (["high", "low"], ["low", "high"])
_YARDSTICK_FOLLOWS = ("ahead of", "behind", "above", "below")


def read_operations(reading: Reading, drafts: list[Draft], request: Request) -> None:
    several = len(request.subjects) > 1 or request.universe or len(request.periods) > 1
    as_named = list(request.subjects)
    if reading.cues("range") and reading.says("wide", "width") and [d.field for d in drafts] in _HIGH_AND_LOW:
        drafts.sort(key=lambda draft: draft.field)
        request.operations, request.between_fields = ["difference"], True
    elif _is_a_spread(reading, drafts, request):
        reading.take("difference")
    elif not request.universe and (operation := _between_two_fields(reading, drafts)):
        request.operations, request.between_fields = [operation], True
        request.with_parts |= operation == "sum"
    elif reading.intent == "ratio":
        reading.take("ratio", "more", "less")
        request.operations = ["ratio"]
        names, cue = reading.group("instrument"), reading.cue("ratio")
        if cue and len(names) == 2 and reading.said(cue) == "how many times" and cue.last + 1 == names[0].first:
            request.subjects.reverse()  # "How many times Nike's price is Costco's?"
    elif reading.intent == "difference":
        if len({draft.ask for draft in drafts}) > 2 and reading.says("minus", "less"):
            raise IncompleteError("Which two figures should I subtract? Ask for the others in a question of their own.")
        _difference(reading, drafts[0], request)
    elif several or (len(drafts) > 1 and _adds(reading)):
        _summary(reading, drafts[0], request)
    if request.subjects != as_named and all(draft.ask.symbol for draft in drafts):
        drafts.reverse()  # they go with their subjects, which the wording has turned round


def wants_the_parts(reading: Reading, drafts: list[Draft]) -> bool:
    """The figures are asked for, and then what is done with them: "in 2024, in 2025, and the change"."""
    first = min((draft.place for draft in drafts if draft.span), default=0)
    operations = [cue for cue in reading.cues(*_OPERATIONS) if cue.first > first]
    both = any(reading.said(cue) != "each" for cue in reading.take("both"))
    return both or any(following(cue, operations, 3) for cue in reading.cues("and"))


def _is_a_spread(reading: Reading, drafts: list[Draft], request: Request) -> bool:
    """A lone series that is a difference already, as in "the 2s10s spread"."""
    lone = len(request.subjects) == 1 == len(drafts) and len(request.periods) < 2
    return lone and reading.is_series(request.subjects[0]) and "spread" in map(reading.said, reading.cues("difference"))


def _between_two_fields(reading: Reading, drafts: list[Draft]) -> Operation | None:
    """Two figures of one subject: "assets minus liabilities", "return divided by volatility"."""
    if len({draft.ask for draft in drafts}) != 2:
        return None
    places = sorted(draft.place for draft in drafts)
    for cue in reading.scan.spans:
        operation = _INFIX.get(reading.said(cue)) or ("share" if cue.key == "cue:share_of" else None)
        if reading.said(cue) == "plus" and _can_be_added(reading, drafts):
            operation = "sum"
        if operation and places[0] < cue.first < places[-1]:
            use([cue, *reading.cues("ratio" if operation == "ratio" else "difference")])
            return operation
    return None


def _can_be_added(reading: Reading, drafts: list[Draft]) -> bool:
    """Two fees or two filed sums of money, in one clause. Between other fields, "plus" only lists them."""
    amounts = all(draft.filed and FIELDS[draft.field].unit_for(None).kind == "money" for draft in drafts)
    together = len({reading.clause(draft.span) for draft in drafts if draft.span}) == 1
    per_share = any("eps" in draft.field for draft in drafts)
    return together and not per_share and (amounts or all(draft.field.endswith("_fee") for draft in drafts))


def _difference(reading: Reading, draft: Draft, request: Request) -> None:
    less_than = reading.cues("how_much", "how_many") and reading.says("than")  # else "less" means minus
    behind = [c for c in reading.take("lag", "less", "worst", "calm") if less_than or reading.said(c) != "less"]
    comparatives = [*reading.take("difference", "beat", "best"), *behind, *reading.cues("more")]
    names = reading.group("instrument")

    def leads_the_names(cue: Span) -> bool:  # "How far ahead of A did B finish?"
        return cue.last + 1 == names[0].first and reading.said(cue) in _YARDSTICK_FOLLOWS

    if len(names) > 1 and (any(map(leads_the_names, comparatives)) or reading.word_before(names[0]) == "than"):
        request.subjects.reverse()
    elif len(request.subjects) == 2 and len(names) > 2 and reading.sentence(names[2]) > reading.sentence(names[1]):
        # Two are introduced, and a later sentence asks about one of them.
        request.subjects.sort(key=lambda symbol: symbol != names[2].value.symbols[0])
        behind = [cue for cue in behind if reading.sentence(cue) == reading.sentence(names[2])]
    unit = FIELDS[draft.field].unit_for(reading.directory[request.subjects[0]] if request.subjects else None)
    if reading.cues("percent") and not reading.cues("points") and unit.kind != "fraction":
        request.operations = ["growth"]
    else:
        taken_from = len(names) > 1 and reading.scan.text.word(0) == "subtract" and reading.says("from")
        request.operations = ["shortfall" if behind or taken_from else "difference"]


def _adds(reading: Reading) -> list[Span]:
    """Words that add figures up, as against a "total" that is each one's own."""
    cues = reading.cues("sum") + [cue for cue in reading.cues("buy") if cue.first == 0 and not reading.earlier]
    return [cue for cue in cues if reading.said(cue) in _OF_SEVERAL]


def _summary(reading: Reading, draft: Draft, request: Request) -> None:
    """The sum, mean or median over several subjects or periods."""
    adds = _adds(reading)
    cues = unused(reading.cues("mean", "median")) or adds or unused(reading.cues("sum"))
    if not cues:
        return
    if cues[0].name in ("mean", "median"):
        request.operations = ["mean" if cues[0].name == "mean" else "median"]
    else:
        each_total = reading.cues("both") or (reading.said(cues[0]) == "total" and not reading.says("together"))
        if draft.field in RETURNS or (each_total and not adds):
            return
        request.operations = ["sum"]
    use(cues + reading.cues("sum"))


def read_pair(reading: Reading, drafts: list[Draft], request: Request, earlier: Request | None) -> None:
    """Who a beta or a correlation is against, and a Sharpe ratio's rate."""
    if any(FIELDS[draft.field].paired for draft in drafts):
        _mark_benchmarks(reading)
    named = reading.symbols("against")
    if earlier and _swaps_the_benchmark(reading, request, earlier, named):
        named, request.subjects = named or request.subjects, list(earlier.subjects)
    paired = [draft for draft in drafts if FIELDS[draft.field].paired]
    if not paired and named and earlier and reading.edit and earlier.operations and len(request.subjects) == 2:
        request.subjects = [request.subjects[0], *named]  # "measure it against Apple instead"
    elif not paired:
        request.subjects += [symbol for symbol in named if symbol not in request.subjects]
    elif named:
        _benchmarks(reading, drafts, paired, request, named)
    elif earlier and earlier.against and len(request.subjects) == 1:
        request.against = earlier.against
    else:
        request.against = _implied_benchmark(reading, paired[0].field, request.subjects)
    if having(drafts, "sharpe"):
        rates = [s for s in reading.group(*AMOUNTS, role="rate") if s.group == "percent" or not s.value.number]
        given = [reading.quantity(span).model_copy(update={"unit": "fraction"}) for span in rates]
        request.rate = given[0] if given else earlier.rate if earlier else None


def _mark_benchmarks(reading: Reading) -> None:
    """After the subject, each name that follows "with" or "against" is a benchmark, as is one listed after it."""
    names = [span for span in reading.spans if span.group == "instrument" and span.role != "old"]
    for before, name in pairwise(names):
        listed = before is not names[0] and reading.scan.text.lower[before.end : name.start] in (" and ", " and the ")
        follows = reading.word_before(name) in ("with", "against") or (listed and before.role == "against")
        if follows and reading.word_after(name) != "'s":
            name.role = "against"


def _benchmarks(reading: Reading, drafts: list[Draft], paired: list[Draft], request: Request, named: list[str]) -> None:
    """Each field is wanted against each of those named. If all were taken for benchmarks, one is the subject."""
    request.subjects = [symbol for symbol in request.subjects if symbol not in named]
    if not request.subjects and not request.universe and len(named) > 1:
        leads = reading.word_before(reading.group("instrument", role="against")[0]) in _BEFORE_A_BENCHMARK
        request.subjects = [named.pop(-1 if leads else 0)]
    request.against = named[0]
    drafts += [draft.changed(draft.span, against=other) for other in named[1:] for draft in paired]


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
    asked = {token.sentence for token in reading.scan.text.tokens if token.word in ("how", "what")}
    request.with_parts |= bool(asked - {reading.sentence(cues[0])})  # "How much is it up? Add a chart."
