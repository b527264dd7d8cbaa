"""A screen's quick way through thousands of stocks gives what the fields give one at a time."""

import random
from dataclasses import astuple
from datetime import date, timedelta

import pytest
from pytest import approx

from tests.desks import make_desk, named, table
from tieout.market.fields import FIELDS
from tieout.market.view import View
from tieout.values.figures import Deferred

AS_OF = date(2024, 6, 28)
SYMBOLS = [f"S{first}{second}" for first in "ABCD" for second in "ABCDEFGHIJ"]
PERIODS = [
    named("2024-01-01", "quarter"),
    named("2024-01-01", "year"),
    named("2024-03-01", "month"),
    'period(kind="trailing", count=1, grain="week")',
    'period(kind="trailing", count=20, grain="session")',
    'period(kind="range", start="2024-02-10", end="2024-05-05")',
    'period(kind="all")',
]


def history(dice):
    """Some start late, some end early, and some are suspended for weeks."""
    days = [day for day in (date(2023, 12, 1) + timedelta(n) for n in range(240)) if day.weekday() < 5]
    days = days[dice.choice([0, 0, 0, 18, 60]) : dice.choice([None, None, None, -28, -90])]
    start = dice.randrange(len(days))
    del days[start : start + dice.choice([0, 0, 3, 25])]
    return [(day, close := round(dice.uniform(5, 20), 2), close * 0.9 + n / 100) for n, day in enumerate(days)]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    dice = random.Random(7)
    rows = [(symbol, *row) for symbol in SYMBOLS for row in history(dice)]
    names = table("symbol,name,kind", [(each, f"{each} Works", "stock") for each in SYMBOLS])
    files = {"all.csv": table("Symbol,Date,Close,Adj Close", rows), "names.csv": names}
    with make_desk(tmp_path_factory.mktemp("sweeps"), files) as desk:
        yield desk


@pytest.mark.parametrize("field", [name for name, each in FIELDS.items() if each.sweep])
def test_a_swept_figure_is_the_fields_own(desk, field):
    parts, swept = desk._parts, 0
    for period in PERIODS:
        text = f"""all = universe(kind="stock")
            quick = {field}(of=all, period={period})
            slow = {field}(of=symbols({", ".join(map(repr, SYMBOLS))}), period={period})
            results = [quick, slow]"""
        plan = parts.checked("\n".join(line.strip() for line in text.splitlines()), AS_OF)
        values = parts.executor.compute(plan, View(parts.directory(), AS_OF)).values
        quick, slow = values["quick"], values["slow"]
        assert (list(quick.cells), quick.missing) == (list(slow.cells), slow.missing)
        for symbol, cell in quick.cells.items():
            swept += isinstance(cell, Deferred)
            assert cell.gaps == slow.cells[symbol].gaps
            assert cell.value == approx(slow.cells[symbol].value, rel=1e-12)
            assert astuple(cell)[1:] == astuple(slow.cells[symbol])[1:]
    assert len(SYMBOLS) < swept < 5 * len(SYMBOLS)
