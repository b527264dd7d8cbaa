"""Measures that fund screens use: new highs, time under water, win rates, and figures against an index."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tieout.market.catalog import catalog
from tieout.market.directory import title
from tieout.market.fields import returns, risk
from tieout.market.fields.base import Field, Query, words
from tieout.market.fields.items import ITEMS
from tieout.market.fields.readings import read_item
from tieout.market.fields.risk import TRADING_DAYS, daily_closes
from tieout.values.data import Floats
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact, show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import add_months
from tieout.values.units import FRACTION, NUMBER, POINTS, Unit

_KNOWN = {field.name: field for module in (returns, risk) for field in module.FIELDS}
_MARKET = "000300.SS"
_DAYS = Unit("number", counts="days")

Measure = Callable[[Query], Figure]


def _other(query: Query, name: str) -> Figure:
    found = _KNOWN[name].compute(query)
    assert isinstance(found, Figure)
    return found


def _new_highs(query: Query) -> Figure:
    closes = daily_closes(query, query.instrument)
    count = (closes.values[1:] > np.maximum.accumulate(closes.values)[:-1] * (1 + 1e-12)).sum()
    formula = f"count of the {closes} that are above all before them in the period"
    return Figure(float(count), NUMBER, formula, closes.track.day(closes.end), closes.rows, closes.notes)


def _longest_recovery(query: Query) -> Figure:
    closes = daily_closes(query, query.instrument)
    peaks = np.flatnonzero(closes.values >= np.maximum.accumulate(closes.values) * (1 - 1e-12))
    last = len(closes.values) - 1
    ends = np.append(peaks[1:], last)
    is_spell = np.append(np.diff(peaks) > 1, peaks[-1] < last)
    lengths = np.where(is_spell, (closes.days[ends] - closes.days[peaks]).astype(int), 0)
    longest = int(lengths.argmax())
    start, end = closes.days[peaks[longest]].item(), closes.days[ends[longest]].item()
    formula = f"days from the peak of {show_day(start)} to {show_day(end)}" if lengths[longest] else "it never fell"
    notes = closes.notes
    if lengths[longest] and longest == len(peaks) - 1:
        notes += (Note(f"{query.instrument.symbol} had not regained that peak by the end of the period."),)
    return Figure(float(lengths[longest]), _DAYS, formula, end, closes.rows, notes)


def _win_rate(months: int) -> Measure:
    def compute(query: Query) -> Figure:
        closes = daily_closes(query, query.instrument)
        due = np.array([add_months(day, months) for day in closes.days.tolist()], "datetime64[D]")
        sold = closes.days.searchsorted(due[due <= closes.days[-1]], "right") - 1
        if not len(sold):
            raise NoDataError(f"That period is shorter than a holding of {months} months.")
        wins = int((closes.values[sold] > closes.values[: len(sold)]).sum())
        formula = (
            f"{wins:,} gains ÷ {len(sold):,} holdings of {months} months, one from each day, within {closes.dates}"
        )
        return Figure(wins / len(sold), FRACTION, formula, closes.track.day(closes.end), closes.rows, closes.notes)

    return compute


def _calmar(query: Query) -> Figure:
    fall, gain = _other(query, "max_drawdown"), _other(query, "annualised_return")
    if not fall.number:
        raise NoDataError(f"{query.instrument.symbol} did not fall in that period.")
    formula = f"annualised return {exact(gain.number)} ÷ maximum drawdown {exact(fall.number)}"
    return Figure(gain.number / fall.number, NUMBER, formula, gain.day, gain.rows + fall.rows, gain.notes + fall.notes)


def _tracked(query: Query) -> Instrument:
    name = str(read_item(query, ITEMS["tracked_index"]).value)
    spellings = {name, name.removesuffix("(价格)"), name.removesuffix("(价格)").removesuffix("指数")}
    for each in catalog().values():
        if each.kind == "index" and spellings.intersection(each.aliases):
            return query.view.directory[each.symbol]
    raise NoDataError(f"{title(query.instrument)} tracks {name}, an index that I do not know.")


def _excess(query: Query, index: Instrument) -> Figure:
    own = _other(query, "total_return")
    other = _other(replace(query, instrument=index), "total_return")
    if query.period.kind == "all" or own.day != other.day:
        raise NoDataError(f"The returns of {query.instrument.symbol} and {index.symbol} are not for the same days.")
    formula = f"return {exact(own.number)} − that of {index.name} {exact(other.number)}"
    return Figure(own.number - other.number, POINTS, formula, own.day, own.rows + other.rows, own.notes + other.notes)


def _active(statistic: Callable[[Floats], float], formula: str, unit: Unit) -> Measure:
    """A statistic of the daily returns less those of the tracked index."""

    def compute(query: Query) -> Figure:
        index = _tracked(query)
        own, other = daily_closes(query, query.instrument), daily_closes(query, index)
        days, own_rows, other_rows = np.intersect1d(own.days, other.days, assume_unique=True, return_indices=True)
        a, b = own.values[own_rows], other.values[other_rows]
        active = a[1:] / a[:-1] - b[1:] / b[:-1]
        if len(active) < 3 or active.std() < 1e-12:
            raise NoDataError(f"{query.instrument.symbol} and {index.symbol} have too few differing returns.")
        text = f"{formula} of {len(active):,} daily returns less those of {index.name}, × √{TRADING_DAYS}"
        value = statistic(active) * TRADING_DAYS**0.5
        return Figure(value, unit, text, days[-1].item(), own.rows + other.rows, own.notes + other.notes)

    return compute


def _measure(name: str, label: str, meaning: str, unit: Unit, measure: Measure, named: dict[str, str]) -> Field:
    lower_is_better = name in ("longest_recovery", "tracking_error")
    return Field(name, label, meaning, unit, "window", measure, named, lower_is_better=lower_is_better, common=False)


FIELDS = [
    _measure(
        "new_highs", "number of new highs", "Days whose adjusted close is above all before it in the period.",
        NUMBER, _new_highs, words("new high count", "신고가 경신 횟수", "创新高次数"),
    ),
    _measure(
        "longest_recovery", "longest time under water",
        "The most calendar days from a peak of the adjusted close until it is regained, or the period ends.",
        _DAYS, _longest_recovery, words("longest recovery time", "최장 회복 기간", "最长解套天数, 解套天数"),
    ),
    _measure(
        "win_rate_6m", "win rate of six-month holdings",
        "Of the six-month holdings inside the period, one from each day, the part that gained.",
        FRACTION, _win_rate(6), words("half yearly win rate", "반년 보유 승률", "持有半年盈利概率"),
    ),
    _measure(
        "win_rate_1y", "win rate of one-year holdings",
        "Of the one-year holdings inside the period, one from each day, the part that gained.",
        FRACTION, _win_rate(12), words("yearlong win rate", "일년 보유 승률", "持有一年盈利概率"),
    ),
    _measure(
        "calmar", "Calmar ratio", "The annualised return ÷ the maximum drawdown.",
        NUMBER, _calmar, words("calmar ratio", "칼마 비율", "卡玛比率"),
    ),
    _measure(
        "market_excess_return", "return over the CSI 300", "The total return less that of the CSI 300.",
        POINTS, lambda query: _excess(query, query.view.directory[_MARKET]),
        words("broad market excess return", "시장 초과 수익률", "超大盘收益率"),
    ),
    _measure(
        "index_excess_return", "return over the tracked index", "A fund's total return less that of its tracked index.",
        POINTS, lambda query: _excess(query, _tracked(query)),
        words("index enhancement", "지수 초과 수익률", "指数增强收益率, 增强收益率"),
    ),
    _measure(
        "tracking_error", "tracking error",
        "The sample standard deviation of a fund's daily returns less those of its tracked index, × √252.",
        FRACTION, _active(lambda x: float(x.std(ddof=1)), "sample standard deviation", FRACTION),
        words("index tracking error", "추적 오차, 추적오차", "跟踪误差"),
    ),
    _measure(
        "information_ratio", "information ratio",
        "The mean of a fund's daily returns less those of its tracked index, × 252, ÷ the tracking error.",
        NUMBER, _active(lambda x: float(x.mean() / x.std(ddof=1)), "mean ÷ sample standard deviation", NUMBER),
        words("information ratio", "정보 비율", "信息比率"),
    ),
]  # fmt: skip
