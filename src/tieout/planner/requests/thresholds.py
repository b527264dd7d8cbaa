"""Amounts that a figure is tested against: "fell more than 5%", "how many days above 200", "why did it halve?"."""

from decimal import Decimal
from itertools import zip_longest

from tieout.market.stats import Comparison, Stat
from tieout.planner.request import Ask, Claim, Test, When
from tieout.planner.requests.drafts import GRAIN_RETURNS, Draft
from tieout.planner.requests.reading import AMOUNTS, Reading, following, use
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity
from tieout.values.instruments import Instrument
from tieout.values.periods import Period

FLIPPED: dict[Comparison, Comparison] = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "=", "!=": "!="}
ZERO = Quantity(value=Decimal(0), unit="fraction")
_MULTIPLES = {"dou": "1", "tri": "2", "qua": "3", "hal": "-0.5"}
_DIRECTIONS = ("up", "down", "gain", "more", "less")


def multiple(reading: Reading, cue: Span) -> Decimal:
    """The return that "doubled", "tripled", "quadrupled" or "halved" means."""
    return Decimal(_MULTIPLES[reading.said(cue)[:3]])


def read_test(reading: Reading, bound: Span | None, direction: Span | None, symbol: str | None = None) -> Test:
    """A fall of more than 5% is a return below −5%, and a fall alone one below zero."""
    falling = direction is not None and direction.name in ("down", "less", "worst")
    if bound is None:
        return Test(comparison="<" if falling else ">", value=ZERO)
    value = reading.quantity(bound, symbol)
    comparison: Comparison = bound.value.comparison or ">="
    if falling and value.unit == "fraction" and value.value > 0:
        comparison = comparison if bound.value.judges else FLIPPED[comparison]
        value = value.model_copy(update={"value": -value.value})
    return Test(comparison=comparison, value=value)


def read_claim(reading: Reading) -> Claim | None:
    cues = reading.take("up", "down", "good", "bad", "gain", "double", role="claim")
    if not cues:
        return None
    sizes = [reading.quantity(span) for span in reading.group("percent", role="claim")[:1]]
    if cues[0].name == "double":
        size = multiple(reading, cues[0])
        return Claim(rose=size > 0, size=Quantity(value=abs(size), unit="fraction"))
    return Claim(rose=cues[0].name not in ("down", "bad"), size=sizes[0] if sizes else None)


def read_count(reading: Reading, drafts: list[Draft], lead: Instrument) -> bool:
    """On how many days did it fall more than 5%? True if the question counts."""
    counting, stat = _counting(reading)
    if not counting:
        return _read_crossing(reading, drafts, lead)
    if [draft.field for draft in drafts] == ["dividends"] and not reading.cues("currency"):
        drafts[0].set(stat="count")
    else:
        asks = [_counted(reading, drafts, lead, counting[0], stat, *test) for test in _tests(reading)]
        if not all(asks):
            return False
        drafts[:] = [Draft(ask, counting[0]) for ask in asks if ask]
    use(counting + reading.cues(*_DIRECTIONS)[:1])
    return True


def _read_crossing(reading: Reading, drafts: list[Draft], lead: Instrument) -> bool:
    """ "When did it first close above 5,000?"."""
    kinds = AMOUNTS if lead.kind == "series" else ("money", "number")
    bounds = [span for span in reading.group(*kinds) if span.value.comparison in (">", ">=", "<", "<=")]
    is_another_time = reading.says("last", "latest", "recently", "again", "will") or reading.says_now()
    if len(bounds) != 1 or not reading.cues("when") or is_another_time or any(d.field != "close" for d in drafts):
        return False
    reading.take("when", "up", "down", "grain_day")
    test = read_test(reading, bounds[0], None, lead.symbol)
    always = When(period=Period(kind="all")) if reading.says("first") and not reading.dated() else None
    drafts[:] = [Draft(Ask(field="close", stat="first", test=test, dated=True, when=always), bounds[0])]
    return True


def _tests(reading: Reading) -> list[tuple[Span | None, Span | None]]:
    """The amount and the direction of each count. "How many rose, and how many fell?" is two."""
    bounds = [span for span in reading.group(*AMOUNTS) if span.value.comparison or span.group == "percent"]
    directions = reading.cues(*_DIRECTIONS)
    if _counts_twice(reading) and len(directions) == 2 and len(bounds) in (0, 2):
        return list(zip_longest(bounds, use(directions)))
    return [(next(iter(bounds), None), next(iter(directions), None))]


def _counts_twice(reading: Reading) -> bool:
    return len(reading.cues("how_many")) == 2


def _counting(reading: Reading) -> tuple[list[Span], Stat]:
    """The words that ask for a count, and what kind of count."""
    counting = reading.cues("how_many") + [c for c in reading.cues("ratio") if reading.said(c) == "how many times"]
    if reading.cues("streak") and reading.cues(*_DIRECTIONS):
        reading.take("max", "best", "worst")
        return reading.take("streak") + counting, "streak"
    if shares := [cue for cue in reading.cues("share_of") if following(cue, reading.cues(*GRAIN_RETURNS), 4)]:
        return shares, "share"
    return counting, "count"


def _counted(
    reading: Reading,
    drafts: list[Draft],
    lead: Instrument,
    cue: Span,
    stat: Stat,
    bound: Span | None,
    direction: Span | None,
) -> Ask | None:
    grains = reading.cues(*GRAIN_RETURNS) if stat == "streak" else following(cue, reading.cues(*GRAIN_RETURNS), 4)
    if not (grains or cue.name in ("ratio", "streak") or "often" in reading.said(cue)):
        return None
    is_a_multiple = any(span.name == "double" for span in reading.scan.spans)  # "how many times has it doubled?"
    if not (bound or direction) and (stat != "count" or drafts or is_a_multiple):
        return None
    of_levels = lead.kind == "series" or (bound is not None and bound.group != "percent")
    test = read_test(reading, bound, direction, lead.symbol) if bound or direction else None
    either_way = reading.cues("either_way") or (
        reading.cues("up") and reading.cues("down") and not _counts_twice(reading)
    )
    if bound and not of_levels and (either_way or (reading.cues("change") and not direction)):
        if bound.value.comparison not in (">", ">=", None):
            return None
        test = Test(comparison="beyond", value=reading.quantity(bound))
    use(grains)
    first = drafts[0].ask if drafts else Ask(field="close")
    field = first.field if of_levels else GRAIN_RETURNS[grains[0].name if grains else "grain_day"]
    return Ask(field=field, stat=stat, test=test, symbol=first.symbol)
