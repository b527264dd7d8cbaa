"""The Analyst: what the figures say about the question, with each finding tied to its figures."""

from collections.abc import Iterator

from tieout.market.directory import title
from tieout.planner.request import Claim
from tieout.plans.executor import Outcome
from tieout.plans.plan import Plan
from tieout.plans.tools.arithmetic import written
from tieout.team.agents import Means
from tieout.team.evidence import Evidence, Finding
from tieout.team.labels import Labels, sentence_case
from tieout.team.ledger import Needs
from tieout.team.marks import Link
from tieout.values.figures import Figure
from tieout.values.formats import exact, show, show_day
from tieout.values.units import NUMERIC, POINTS

# People round what they have heard: a claim within a fifth of the figure is not wrong.
_LEEWAY = 0.2
_THE_MORE_THE_BETTER = (
    "value",
    "gain",
    "twr",
    "annualised_twr",
    "mwr",
    "final_value",
    "total_return",
    "annualised_return",
)


def _numbers(outcome: Outcome) -> dict[str, Figure]:
    """The results that are numbers, by id."""
    found = {}
    for id in outcome.plan.results:
        value = outcome.values.get(id)
        if isinstance(value, Figure) and value.unit.kind in NUMERIC:
            found[id] = value
    return found


def correction(claim: Claim, outcome: Outcome) -> Finding | None:
    """Where the first return asked for contradicts the question, what really happened."""
    tools = {call.id: call.tool for call in outcome.plan.calls}
    returns = [(id, figure) for id, figure in _numbers(outcome).items() if tools[id].endswith("return")]
    if not returns:
        return None
    id, figure = returns[0]
    actual = figure.number
    size = abs(float(claim.size.value)) if claim.size else None
    right_direction = (actual > 0) == claim.rose
    right_size = size is None or abs(abs(actual) - size) <= _LEEWAY * size
    if right_direction and right_size:
        return None

    claimed = "rise" if claim.rose else "fall"
    if size:
        claimed += f" {show(size, figure.unit)}"
    moved = "rose" if actual > 0 else "fell"
    move = show(abs(actual), figure.unit)
    happened = f"{moved} {move}" if actual else "was unchanged"
    name = outcome.view.directory[figure.subject].name
    sentences = [f"{name} did not {claimed}: it {happened}.", *_splits_during(figure, outcome)]
    end = len(sentences[0]) - 1
    return Finding(" ".join(sentences), (id,), True, Link(end - len(move), end, id) if actual else None)


def _splits_during(figure: Figure, outcome: Outcome) -> Iterator[str]:
    """A split is the usual cause of a crash that never was."""
    for split in outcome.view.actions(figure.subject, "split"):
        if figure.start and figure.day and split.value and figure.start < split.day <= figure.day:
            terms = f"{exact(split.value)}-for-1" if split.value >= 1 else f"1-for-{exact(1 / split.value)} reverse"
            yield (
                f"A {terms} split took effect on {show_day(split.day)}, which changed "
                "the price of one share and not the value of a holding."
            )


def _spread(outcome: Outcome) -> Finding | None:
    """Where one fraction is asked of several instruments, how far apart they are."""
    figures = _numbers(outcome)
    calls = [call for call in outcome.plan.calls if call.id in figures]
    measures = {(call.tool, repr(call.args.get("period")), repr(call.args.get("stat"))) for call in calls}
    subjects = {figure.subject for figure in figures.values()}
    kinds = {figure.unit.kind for figure in figures.values()}
    if len(measures) != 1 or len(subjects) < 2 or "" in subjects or kinds != {"fraction"}:
        return None
    ranked = sorted(figures, key=lambda id: figures[id].number)
    low, high = figures[ranked[0]], figures[ranked[-1]]
    if low.number == high.number:
        return None
    above, below = outcome.view.directory.many([high.subject, low.subject])
    gap = Figure(high.number - low.number, POINTS, f"{written(high)} − {written(low)}")
    opening = f"{above.name} is {show(gap.value, POINTS)}"
    shows = Link(len(f"{above.name} is "), len(opening), f"{ranked[-1]}-{ranked[0]}")
    label = f"difference, {title(above)} less {title(below)},"
    return Finding(f"{opening} above {below.name}.", (ranked[-1], ranked[0]), shows=shows, derived=(label, gap))


def _against_the_benchmark(outcome: Outcome) -> Finding | None:
    """Where a figure of a portfolio or a strategy is asked beside a benchmark's, which is ahead."""
    figures, calls = _numbers(outcome), {call.id: call for call in outcome.plan.calls}

    def is_benchmark(id: str) -> bool:
        return "instead" in calls[id].args or any("like" in calls[each].args for each in calls[id].uses())

    def asks(id: str) -> str:
        return repr({name: calls[id].args.get(name) for name in ("measure", "period", "of", "account", "currency")})

    ids = [id for id in figures if calls[id].args.get("measure") in _THE_MORE_THE_BETTER]
    pairs = [(a, b) for a in ids for b in ids if not is_benchmark(a) and is_benchmark(b) and asks(a) == asks(b)]
    if not pairs or figures[pairs[0][0]].unit != figures[pairs[0][1]].unit:
        return None
    high, low = sorted(pairs[0], key=lambda id: -figures[id].number)
    unit = POINTS if figures[high].unit.kind == "fraction" else figures[high].unit
    gap = Figure(
        figures[high].number - figures[low].number, unit, f"{written(figures[high])} − {written(figures[low])}"
    )
    labels = Labels(outcome)
    own = sentence_case(labels.owner(pairs[0][0]))
    opening = f"{own} is {'ahead' if high == pairs[0][0] else 'behind'} by "
    text = opening + show(gap.value, unit)
    shows = Link(len(opening), len(text), f"{high}-{low}")
    return Finding(f"{text}.", (high, low), shows=shows, derived=("gap between them", gap))


class Analyst:
    name = "Analyst"
    description = "Reads the evidence, checks the question's premise against it, and says what stands out."
    needs: Needs = (("DataCollector",), ("WebSearcher",))

    def task(self, plan: Plan | None, evidence: Evidence) -> str | None:
        return "Check the premise, and say what stands out." if plan else None

    def work(self, instruction: str, evidence: Evidence) -> str:
        found: list[Finding] = []
        if outcome := evidence.outcome:
            claim = evidence.request.claim if evidence.request else None
            if claim and (corrected := correction(claim, outcome)):
                found.append(corrected)
            if spread := _spread(outcome) or _against_the_benchmark(outcome):
                found.append(spread)
        evidence.findings += found
        return " ".join(finding.text for finding in found) or "Nothing to add to the figures."


def hire(means: Means) -> Analyst:
    return Analyst()
