from datetime import date

import pytest

from tieout import PlanError
from tieout.values.periods import Period


@pytest.mark.parametrize(
    ("period", "complaint"),
    [
        ('kind="named", start="2024-01-01"', "needs a grain"),
        ('kind="named", start="2024-01-01", end="2024-12-31"', "needs a grain"),
        ('kind="named", start="2024-02-01", grain="year"', "runs from 2024-01-01 to 2024-12-31"),
        ('kind="named", start="2024-01-01", end="2024-12-31", grain="month"', "runs from 2024-01-01 to 2024-01-31"),
        ('kind="named", start="2299-01-01", grain="year"', "no data reaches"),
        ('kind="day", start="2024-01-02", end="2024-12-31"', "has no end"),
    ],
)
def test_a_period_that_contradicts_itself_is_refused(run, period, complaint):
    with pytest.raises(PlanError, match=complaint):
        run(f'f1 = total_return(of="AAPL", period=period({period}))', "results = [f1]")


@pytest.mark.parametrize("grain", ["day", "session", "week", "month", "quarter", "half", "year"])
def test_every_named_period_reads_back(grain):
    period = Period.named(date(2024, 2, 29), grain)
    assert Period.model_validate(period.model_dump(mode="json", exclude_defaults=True)) == period
