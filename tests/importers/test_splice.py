from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.market.splice import revised, splice, splice_series
from tieout.values.data import Action, Bars, Observations, Origin, Part
from tieout.values.errors import ClashError

OLD, NEW = Origin("old.csv"), Origin("new.csv")
DAYS = np.busday_offset("2024-06-03", np.arange(40))
SPLIT = Action("ACME", "split", date(2024, 6, 10), 10.0, OLD)


def bars(origin, start, folded=False, **columns):
    columns = {name: np.array(values, float) for name, values in columns.items()}
    days = DAYS[start : start + len(next(iter(columns.values())))]
    return Bars("ACME", days, columns, days[-1].item(), (Part(days[0].item(), days[-1].item(), origin),), folded)


def credits(history):
    return [(part.origin.title, part.first.day, part.last.day) for part in history.parts]


def test_new_days_are_added_and_credited():
    held = bars(OLD, 1, close=[10.123456, 11, 12])
    joined = splice(held, bars(NEW, 0, close=[9, 10.12, 11, 12, 13]), [])
    assert joined.columns["close"].tolist() == [9, 10.123456, 11, 12, 13]
    assert credits(joined) == [("new.csv", 3, 3), ("old.csv", 4, 6), ("new.csv", 7, 7)]
    assert joined.basis == date(2024, 6, 7)
    assert splice(joined, held, []) is joined


@pytest.mark.parametrize(
    ("new", "actions", "words"),
    [
        (
            bars(NEW, 1, close=[1010, 1020]),
            [SPLIT],
            "102 on 2024-06-05 .* 1,020 in new.csv.*10-for-1 split of 2024-06-10",
        ),
        (bars(NEW, 1, close=[202, 204]), [], "2-fold.*before a split"),
        (bars(NEW, 1, close=[100, 101]), [], "adjusted for dividends"),
        (bars(NEW, 1, close=[101, 102], volume=[50, 50]), [], "lots"),
        (bars(NEW, 3, close=[103, 104, 105], volume=[50, 50, 50]), [], "lots"),
        (bars(NEW, 6, close=[103]), [SPLIT], "10-for-1 split .* share no day"),
        (bars(NEW, 6, close=[51]), [], "from 102 on 2024-06-05 to 51 on 2024-06-11"),
        (bars(NEW, 1, folded=True, close=[101, 102, 103]), [], "only prices adjusted for dividends"),
        (bars(NEW, 1, adj_close=[101, 102, 103]), [], "only prices adjusted for dividends"),
    ],
)
def test_histories_that_disagree_clash(new, actions, words):
    with pytest.raises(ClashError, match=words):
        splice(bars(OLD, 0, close=[100, 101, 102], volume=[5000, 5000, 5000]), new, actions)


def test_an_unfinished_last_bar_gives_way_to_the_close():
    early, late = bars(OLD, 0, close=[10, 11, 12, 12.5]), bars(NEW, 0, close=[10, 11, 12, 13, 14])
    assert splice(early, late, []).columns["close"].tolist() == [10, 11, 12, 13, 14]
    assert splice(late, early, []) is late


@given(st.data())
def test_downloads_of_different_dates_give_the_true_total_return_or_none(data):
    close = np.array(data.draw(st.lists(st.floats(90, 110), min_size=12, max_size=12)))
    yields = data.draw(st.lists(st.sampled_from([0, 0, 0.02]), min_size=12, max_size=12))
    dividends = [Action("ACME", "dividend", DAYS[at].item(), 1.0, OLD) for at in range(12) if yields[at]]

    def download(origin):
        start, stop = sorted(data.draw(st.lists(st.integers(0, 12), min_size=2, max_size=2, unique=True)))
        adjusted = [close[at] * np.prod([1 - paid for paid in yields[at + 1 : stop]]) for at in range(start, stop)]
        return bars(
            origin, start, close=close[start:stop], **({"adj_close": adjusted} if data.draw(st.booleans()) else {})
        )

    held, new = download(OLD), download(NEW)
    joined = splice(held, new, dividends)
    at = np.searchsorted(DAYS, joined.days)
    assert joined.columns["close"].tolist() == close[at].tolist()
    if all("adj_close" in side.columns for side in (held, new)) and np.intersect1d(held.days, new.days).size:
        assert "adj_close" in joined.columns
    if "adj_close" in joined.columns:
        shares = 1 / np.cumprod([1 - paid for paid in yields])
        worth = (shares * close)[at]
        assert joined.columns["adj_close"] / joined.columns["adj_close"][0] == pytest.approx(worth / worth[0])


def test_a_day_inside_an_adjusted_history_takes_its_neighbours_factor():
    whole = bars(NEW, 0, close=[10, 20, 30], adj_close=[9, 18, 27])
    holed = Bars("ACME", whole.days[::2], {k: v[::2] for k, v in whole.columns.items()}, whole.basis, whole.parts)
    joined = splice(bars(OLD, 0, close=[10, 20, 30]), holed, [])
    assert joined.columns["adj_close"] == pytest.approx([9, 18, 27])
    assert {title for title, _, _ in credits(joined)} == {"old.csv", "new.csv"}


def test_closes_with_dividends_in_them_are_rescaled_or_give_way_to_plain_ones():
    held = bars(OLD, 0, folded=True, close=[100, 110, 120])
    joined = splice(held, bars(NEW, 1, folded=True, close=[99, 108, 117]), [])
    assert joined.close_has_dividends
    assert joined.columns["close"] == pytest.approx([90, 99, 108, 117])
    plain = bars(NEW, 0, close=[101, 110, 120, 125], adj_close=[100, 110, 120, 125])
    assert splice(held, plain, []) is plain
    assert splice(plain, held, []) is plain


def series(origin, days, values):
    return Observations("X", days, np.array(values, float), (Part(days[0].item(), days[-1].item(), origin),))


def test_the_newer_series_wins_unless_it_is_another_series():
    held, new = series(OLD, DAYS[:3], [1, 2, 3]), series(NEW, DAYS[1:4], [2, 3.5, 4])
    joined = splice_series(held, new)
    assert (joined.values.tolist(), revised(held, new)) == ([1, 2, 3.5, 4], 1)
    assert credits(joined) == [("old.csv", 3, 3), ("new.csv", 4, 6)]
    assert splice_series(joined, new) is joined
    with pytest.raises(ClashError, match="units differ"):
        splice_series(held, series(NEW, DAYS[:3], [1000, 2000, 3000]))
    with pytest.raises(ClashError, match="not the same series"):
        splice_series(held, series(NEW, DAYS[::10], [1, 2, 3, 4]))
