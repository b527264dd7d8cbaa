"""When a macro observation came out, assumed from its series' usual calendar."""

import numpy as np

from tieout.values.data import Days
from tieout.values.instruments import Frequency, SeriesInfo
from tieout.values.units import NUMBER

MONTHS_PER: dict[Frequency, int] = {"monthly": 1, "quarterly": 3, "annual": 12}

# For a series that the catalog does not know: late enough that few series come out later.
_CAUTIOUS_LAG: dict[Frequency, int] = {"daily": 1, "weekly": 7, "monthly": 45, "quarterly": 60, "annual": 120}
_LONGEST_STEP: dict[Frequency, int] = {"daily": 4, "weekly": 15, "monthly": 45, "quarterly": 135}


def assumed_info(days: Days) -> SeriesInfo:
    step = float(np.median(np.diff(days[:60]).astype(int))) if len(days) > 1 else 30
    frequency = next((name for name, longest in _LONGEST_STEP.items() if step <= longest), None) or "annual"
    return SeriesInfo(frequency, NUMBER, lag_days=_CAUTIOUS_LAG[frequency])


def release_days(days: Days, info: SeriesInfo) -> Days:
    ends = days
    if info.frequency in MONTHS_PER:
        ends = (days.astype("datetime64[M]") + MONTHS_PER[info.frequency]).astype("datetime64[D]") - 1
    released: Days = ends + info.lag_days
    if info.weekday is not None:
        weekdays = (released.astype(int) + 3) % 7  # 1970-01-01 was a Thursday
        released += (info.weekday - weekdays) % 7
    elif info.lag_days:
        released = np.busday_offset(released, 0, roll="forward")
    return released
