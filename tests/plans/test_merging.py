import pytest

from tieout.plans.dialects import read, to_text
from tieout.plans.merging import merge
from tieout.values.errors import PlanError

BASE = read('f1 = close(of="AAPL")\nresults = [f1]')


def test_an_addition_is_renumbered_and_repeats_no_call():
    lines = [
        "gap = subtract(a=other, b=same)",
        'other = close(of="MSFT")',
        'same = close(of="AAPL")',
        "results = [gap]",
    ]
    plan, ids = merge(BASE, read("\n".join(lines)))
    assert ids == {"same": "f1", "other": "f2", "gap": "f3"}
    assert to_text(plan).split("\n")[1:] == ['f2 = close(of="MSFT")', "f3 = subtract(a=f2, b=f1)", "results = [f1, f3]"]


def test_an_id_means_the_additions_own_call_if_it_has_one_and_else_the_bases():
    own, _ = merge(BASE, read('f1 = close(of="MSFT")\nx = ceiling(value=f1)\nresults = [x]'))
    earlier, _ = merge(BASE, read("x = ceiling(value=f1)\nresults = [x]\nchart = [f1]"))
    assert (list(own.calls[-1].uses()), list(earlier.calls[-1].uses()), earlier.chart) == (["f2"], ["f1"], ["f1"])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("x = ceiling(value=f2)", "refers to f2"),
        ("x = ceiling(value=y)\ny = ceiling(value=x)", "cycle"),
        ("x = ceiling(value=f1)\nx = floor(value=f1)", "Two calls"),
    ],
)
def test_a_broken_addition_is_refused(text, complaint):
    with pytest.raises(PlanError, match=complaint):
        merge(BASE, read(text))
