"""The Analyst: what the figures say about the question, with each finding tied to its figures."""

from collections.abc import Iterator

from tieout.planner.request import Claim
from tieout.plans.executor import Outcome
from tieout.team.evidence import Evidence, Finding
from tieout.team.ledger import Needs
from tieout.values.figures import Figure
from tieout.values.formats import exact, show, show_day
from tieout.values.units import POINTS

# People round what they have heard: a claim within a fifth of the figure is not wrong.
_LEEWAY = 0.2


def _figures(outcome: Outcome) -> list[tuple[str, Figure]]:
    found = ((id, outcome.values.get(id)) for id in outcome.plan.results)
    return [
        (id, value)
        for id, value in found
        if isinstance(value, Figure) and value.unit.kind in ("fraction", "money", "number")
    ]


def _premise(claim: Claim, outcome: Outcome) -> Iterator[Finding]:
    tools = {call.id: call.tool for call in outcome.plan.calls}
    for id, figure in [(id, each) for id, each in _figures(outcome) if tools[id].endswith("return")][:1]:
        name, actual = outcome.view.directory[figure.subject].name, figure.number
        size = abs(float(claim.size.value)) if claim.size else None
        if (actual > 0) == claim.rose and (size is None or abs(abs(actual) - size) <= _LEEWAY * size):
            continue
        claimed = f"{'rise' if claim.rose else 'fall'}{f' {show(size, figure.unit)}' if size else ''}"
        text = f"{name} did not {claimed}: it {'rose' if actual > 0 else 'fell'} {show(abs(actual), figure.unit)}."
        for split in outcome.view.actions(figure.subject, "split"):
            if figure.start and figure.day and figure.start < split.day <= figure.day:
                text += (
                    f" A {exact(split.value or 1)}-for-1 split took effect on {show_day(split.day)}, which changed "
                    "the price of one share and not the value of a holding."
                )
        yield Finding(text, (id,), corrects=True)


def _spread(outcome: Outcome) -> Iterator[Finding]:
    """Where one fraction is asked of several instruments, how far apart they are."""
    figures, calls = _figures(outcome), {call.id: call for call in outcome.plan.calls}
    alike = (
        len({(calls[id].tool, repr(calls[id].args.get("period")), calls[id].args.get("stat")) for id, _ in figures})
        == 1
    )
    if (
        alike
        and len({figure.subject for _, figure in figures}) > 1
        and all(f.unit.kind == "fraction" for _, f in figures)
    ):
        (low_id, low), *_, (high_id, high) = sorted(figures, key=lambda pair: pair[1].number)
        names = [outcome.view.directory[figure.subject].name for figure in (high, low)]
        yield Finding(f"{names[0]} is {show(high.number - low.number, POINTS)} above {names[1]}.", (high_id, low_id))


class Analyst:
    name = "Analyst"
    description = "Reads the evidence, checks the question's premise against it, and says what stands out."
    needs: Needs = (("DataCollector",),)

    def work(self, instruction: str, evidence: Evidence) -> str:
        request = evidence.proposal.request if evidence.proposal else None
        found = []
        if outcome := evidence.outcome:
            found = [*(_premise(request.claim, outcome) if request and request.claim else ()), *_spread(outcome)]
        evidence.findings += found
        return " ".join(finding.text for finding in found) or "Nothing to add to the figures."
