"""How a stock moved on its earnings reports."""

from dataclasses import replace
from functools import partial

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import Field, Query, words
from tieout.market.fields.company import action_rows, actions_in, overdue_report
from tieout.market.histories import growth_track
from tieout.market.stats import Stretch
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import show_day
from tieout.values.periods import ONE_DAY
from tieout.values.units import FRACTION

_TWO_DAYS = Note(
    "A move on earnings runs from the close before the report's day to the close after it, "
    "since a report may come before the open or after the close."
)
_LONGEST_GAP = 7
"""Calendar days between those two closes. Any more, and prices are missing."""
_LABELS = {False: "move on earnings", True: "size of the move on earnings"}


def _move(query: Query, *, unsigned: bool) -> Figure:
    track, reports = growth_track(query.view, query.instrument), actions_in(query, "earnings")
    is_one = query.stat == "last"
    kept, ends, notes = [], [], [*overdue_report(query, reports), _TWO_DAYS, *track.notes]
    for report in reports[-1:] if is_one else reports:
        before, after = track.row_on(report.day - ONE_DAY), track.row_on(report.day) + 1
        if before >= 0 and after < len(track.days) and (track.day(after) - track.day(before)).days <= _LONGEST_GAP:
            kept.append(report)
            ends.append((before, after))
        else:
            notes.append(Note(f"I lack a close on one side of the report of {show_day(report.day)}.", gap=True))
    if not kept:
        raise NoDataError(notes[-1].text)
    moves = np.array([track.values[after] / track.values[before] - 1 for before, after in ends])
    moves = np.abs(moves) if unsigned else moves
    rows = (*(row for pair in ends for row in track.rows(*pair)), *action_rows(kept))
    if is_one:
        (before, after), day = ends[0], kept[0].day
        formula = f"{track.name} {track.cell(after)} ÷ {track.cell(before)} − 1"
        formula, when = f"|{formula}|" if unsigned else formula, f"for the report of {show_day(day)}"
        return Figure(float(moves[0]), FRACTION, formula, track.day(after), rows, tuple(notes), when)
    days = np.array([each.day for each in kept], "datetime64[D]")
    own = replace(track, name=_LABELS[unsigned], days=days, values=moves, unit=FRACTION, quote=None)
    return replace(stats.summarise(Stretch(own, 0, len(days) - 1, tuple(notes)), query.stat, query.test), rows=rows)


FIELDS = [
    Field(
        "earnings_move", _LABELS[False],
        "The total return from the close before the day of the period's last report to the close after that day.",
        FRACTION, "day", partial(_move, unsigned=False),
        words(
            "earnings move, earnings moves, earnings reaction, earnings reactions, move on earnings",
            "실적 발표 전후 등락률", "财报前后涨跌幅",
        ),
        stats=("last", "mean", "median", "max", "min", "count", "share"), common=False,
    ),
    Field(
        "earnings_swing", _LABELS[True], "The move on earnings, whatever its sign.",
        FRACTION, "day", partial(_move, unsigned=True),
        words("earnings swing, earnings swings", "실적 발표 전후 변동폭", "财报前后波动幅度"),
        stats=("last", "mean", "median", "max", "min"), common=False,
    ),
]  # fmt: skip
