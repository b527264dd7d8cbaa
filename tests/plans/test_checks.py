"""What the checker and the two dialects refuse, and that a plan survives being printed."""

import json
import re
from decimal import Decimal

import pytest

from tests.desks import make_desk, run, value
from tieout.plans import dialects
from tieout.plans.plan import Call, Plan, Quantity, Ref, Symbols
from tieout.values.errors import PlanError, UnitError
from tieout.values.periods import Period

AS_OF = "2024-07-01"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with make_desk(tmp_path_factory.mktemp("checks"), {}) as desk:
        yield desk


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ('a = clos(of="AAPL")', "unknown tool 'clos'; did you mean close?"),
        ("a = close()", "Call a (close): the argument 'of' is missing"),
        ('a = close(of="AAPL", when="now")', "no argument 'when'"),
        ("a = close(of=5)", "'of' must be a symbol or a set"),
        ('a = close(of="AAPL", stat="best")', "'stat' must be one of last, max"),
        ('a = close(of="AAPL", comparison=">")', "a comparison and a threshold go together"),
        ('a = close(of=symbols("AAPL", "MSFT"), stat="history")', "a history is of one instrument"),
        ("a = add(values=[])", "must be a list of numbers"),
        ("a = annualise(value=fraction(1), first=number(1), last=number(2))", "'first' must be a date"),
        ("a = floor(value=b)\nb = floor(value=a)", "has a cycle"),
        ("a = floor(value=a)", "has a cycle: a -> a"),
        ("a = floor(value=b)", "Call a refers to b, which is not in the plan"),
        ('a = close(of="AAPL")\na = close(of="MSFT")', "Two calls have the id a"),
        ('b = close(of="AAPL")', "The result a is not a call"),
        ("a = close(of=", "Line 1 of the plan is not of the form"),
        ('\na = close("AAPL")', "Line 2"),
        ('a = close(of=str.upper("a"))', "Line 1"),
        ('a = close(of="AAPL", of="MSFT")', "gives 'of' twice"),
        ("a = floor(value=2.5)", "a number with no unit"),
        ("a = floor(value=money(5))", "only money, has a currency"),
        ('a = close(of="AAPL", period=period(kind="day"))', "a day period needs a start"),
    ],
)
def test_a_bad_plan_gets_one_sentence(desk, plan, said):
    with pytest.raises(PlanError, match=re.escape(said)):
        desk.run(f"{plan}\nresults = [a]")


@pytest.mark.parametrize(
    ("calls", "said"),
    [
        (['close(of="AAPL")', 'close(of="005930.KS")', "add(values=[f1, f2])"], "USD and KRW cannot meet"),
        (['subtract(a=money(1, "USD"), b=fraction(0.1))'], "different units"),
        (['multiply(values=[money(1, "USD"), money(2, "USD")])'], "money cannot be multiplied by money"),
        (['grow(amount=money(1, "USD"), rate=number(5))'], "not a fraction"),
        (['close(of="PAYEMS")', "add(values=[f1, shares(1)])"], "jobs and shares"),
        (['convert(amount=shares(1), to="USD")'], "only money can be converted"),
        (['convert(amount=money(1, "USD"), to="won")'], "not a currency code"),
        (['sector(of=symbols("AAPL"))', 'filter(column=f1, comparison=">", value=number(1))'], "different units"),
        (['sector(of=symbols("AAPL"))', 'reduce(column=f1, how="sum")'], "only numbers"),
    ],
)
def test_units_are_checked_before_any_data_is_read(desk, calls, said):
    with pytest.raises(UnitError, match=said):
        run(desk, AS_OF, *calls)


def test_a_plan_has_at_most_a_thousand_calls(desk):
    calls = ["floor(value=number(1))", *(f"add(values=[f{number}, number(1)])" for number in range(1, 1001))]
    assert value(run(desk, AS_OF, *calls[:1000])) == 1000
    with pytest.raises(PlanError, match="at most 1,000 calls"):
        run(desk, AS_OF, *calls)


def test_calls_may_come_in_any_order(desk):
    assert value(desk.run("b = add(values=[a, a])\na = floor(value=number(2.5))\nresults = [b]")) == 4


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"calls": [', "not valid JSON"),
        ("[]", "not valid at its top"),
        ('{"calls": [], "results": []}', "names no result"),
        ('{"version": 2, "calls": [], "results": ["a"]}', "not valid at version"),
        ('{"calls": [{"id": "if", "tool": "close"}], "results": ["if"]}', "reserved word"),
        (json.dumps({"calls": [{"id": "a", "tool": "close"}] * 1001, "results": ["a"]}), "at most 1,000 calls"),
    ],
    ids=range(6),
)
def test_bad_json_gets_one_sentence(desk, text, said):
    with pytest.raises(PlanError, match=said):
        desk.run(text)


@pytest.mark.parametrize("printed", [dialects.to_text, dialects.to_json])
def test_a_printed_plan_reads_back_the_same(printed):
    long = Quantity(value=Decimal("-1234567890.1234567890123"), unit="money", currency="KRW")
    period = Period(kind="named", start="2024-01-01", grain="year", calendar=True)
    calls = [
        Call(id="a", tool="close", args={"of": Symbols(symbols=("BRK-B", "^GSPC")), "period": period}),
        Call(id="b", tool="rank", args={"column": Ref(ref="a"), "order": "ascending", "limit": 3}),
        Call(id="c", tool="add", args={"values": [Ref(ref="b"), long]}, label='삼성 "total"\n\u2028\\'),
    ]
    plan = Plan(as_of=AS_OF, calls=calls, results=["b", "c"], chart=["a"])
    assert dialects.read(printed(plan)) == plan
