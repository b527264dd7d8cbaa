"""The yes or the no that opens an answer, where the planner said what would make it a yes."""

from tieout.planner.request import Request
from tieout.team.labels import Labels, members
from tieout.values.figures import Figure


def yes_or_no(request: Request | None, labels: Labels) -> list[str]:
    test = request.own.yes_if if request and request.own else ""
    found = [labels.outcome.values.get(id) for id in labels.outcome.plan.results]
    figures = [each for each in found if isinstance(each, Figure)]
    if not (test and figures) or len(figures) != len(found):
        return []
    if (first := members(figures[0])) is not None:
        is_so = first == (test,)
    elif test in ("gain", "loss") and len(figures) == 1:
        is_so = round(figures[0].number, 2) * (1 if test == "gain" else -1) > 0
    elif test in ("ahead", "behind") and len(figures) == 2:
        is_so = (figures[0].number - figures[1].number) * (1 if test == "ahead" else -1) > 0
    else:
        return []
    return ["Yes." if is_so else "No."]
