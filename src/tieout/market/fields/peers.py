"""A fund's rank among the funds of its type."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace

from tieout.market.directory import title
from tieout.market.fields import performance, returns, risk
from tieout.market.fields.base import Field, Query, words
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact
from tieout.values.units import NUMBER

_KNOWN = {field.name: field for module in (performance, returns, risk) for field in module.FIELDS}
# A rank among a handful of a type's funds would be taken for one among all of them.
_LEAST_COVERAGE = 0.5


def _score(field: Field, figure: Figure) -> float:
    """Lowest for the best."""
    return round(figure.number if field.lower_is_better else -figure.number, 10)


def _figure(field: Field, query: Query) -> Figure:
    figure = field.compute(query)
    assert isinstance(figure, Figure)
    if gaps := [note.text for note in figure.notes if note.gap]:
        raise NoDataError(gaps[0])
    return figure


def _scores(field: Field, query: Query, category: str) -> tuple[list[float], int]:
    """Those of the type's funds that have the figure, in order, and how many funds the type has."""
    view, key = query.view, (field.name, query.period, category)
    if key not in view.ranks:
        peers = [each for each in view.directory.everything if each.kind == "fund" and each.sector == category]
        view.prefetch(peers)
        scores = []
        for peer in peers:
            with suppress(NoDataError):
                scores.append(_score(field, _figure(field, replace(query, instrument=peer))))
        view.ranks[key] = sorted(scores), len(peers)
    return view.ranks[key]


def _rank(name: str, label: str, named: dict[str, str]) -> Field:
    field, label = _KNOWN[name], f"peer rank by {label}"

    def compute(query: Query) -> Figure:
        category = query.instrument.sector
        if query.instrument.kind != "fund" or not category:
            raise NoDataError(f"I have no fund type for {title(query.instrument)}.")
        own = _figure(field, query)
        scores, known = _scores(field, query, category)
        if len(scores) < _LEAST_COVERAGE * known:
            raise NoDataError(f"I have that figure for only {len(scores):,} of the {known:,} funds of type {category}.")
        rank = bisect_left(scores, _score(field, own)) + 1
        formula = f"place of {exact(own.number)} ({own.formula}) among {len(scores):,} funds of type {category}"
        text = (
            f"The rank is among the {len(scores):,} funds of type {category} whose {field.label} is held, best first. "
            "Share classes count apart, and types are undated, so a publisher's rank can differ."
        )
        return Figure(float(rank), NUMBER, formula, own.day, own.rows, (*own.notes, Note(text)), own.when)

    meaning = (
        f"A fund's place by {field.label} in its type, best first. At least half of the type must have the figure."
    )
    return Field(
        f"{name}_rank", label, meaning, NUMBER, "window", compute, named,
        priced=False, lower_is_better=True, common=False,
    )  # fmt: skip


FIELDS = [
    _rank("total_return", "return", words("peer return rank", "동종 수익률 순위", "收益率同类排名")),
    _rank(
        "annualised_return",
        "annualised return",
        words("peer annualised return rank", "동종 연환산 수익률 순위", "年化收益率同类排名"),
    ),
    _rank("max_drawdown", "drawdown", words("peer drawdown rank", "동종 최대낙폭 순위", "最大回撤同类排名")),
    _rank("volatility", "volatility", words("peer volatility rank", "동종 변동성 순위", "波动率同类排名")),
    _rank("sharpe", "Sharpe ratio", words("peer sharpe rank", "동종 샤프 순위", "夏普比率同类排名")),
    _rank("calmar", "Calmar ratio", words("peer calmar rank", "동종 칼마 순위", "卡玛比率同类排名")),
    _rank(
        "information_ratio",
        "information ratio",
        words("peer information ratio rank", "동종 정보 비율 순위", "信息比率同类排名"),
    ),
]
