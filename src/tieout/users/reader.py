"""The shared market data and one user's uploads, read as one."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TypeVar

from tieout.market.splice import splice, splice_series
from tieout.stores import rows
from tieout.stores.reader import Reader
from tieout.stores.writer import merged_instrument, merged_profile
from tieout.values.data import (
    Action,
    Article,
    Bars,
    Board,
    Extent,
    FiledFact,
    FundProfile,
    FundSnapshot,
    Observations,
    Reading,
    StatementLine,
)
from tieout.values.errors import ClashError
from tieout.values.instruments import Instrument
from tieout.values.transactions import Batch, Transaction

T = TypeVar("T")
REVISIONS = 1 << 32
"""A run keeps one number for the data that it saw: the shared revision, plus this many times that of the uploads."""


class Layered:
    """Implements `Inventory`. Where both layers give the same thing, the user's own stands."""

    def __init__(self, shared: Reader, own: Reader) -> None:
        self.shared, self.own = shared, own
        self._bars: dict[str, Bars] = {}
        self._clashes: dict[str, str] = {}

    @property
    def revision(self) -> int:
        return self.shared.revision + REVISIONS * self.own.revision

    @property
    def names_stamp(self) -> str:
        return f"{self.shared.names_stamp}+{self.own.names_stamp}"

    def instruments(self, symbols: Sequence[str] | None = None) -> dict[str, Instrument]:
        return _merged(self.shared.instruments(symbols), self.own.instruments(symbols), merged_instrument)

    def priced_symbols(self) -> frozenset[str]:
        return self.shared.priced_symbols() | self.own.priced_symbols()

    def series_symbols(self) -> frozenset[str]:
        return self.shared.series_symbols() | self.own.series_symbols()

    def filers(self) -> frozenset[int]:
        return self.shared.filers() | self.own.filers()

    def listed_filers(self) -> frozenset[int]:
        return self.shared.listed_filers() | self.own.listed_filers()

    def bars(self, symbols: Sequence[str], *, keep: bool = True) -> dict[str, Bars]:
        return _merged(self.shared.bars(symbols, keep=keep), self.own.bars(symbols, keep=keep), self._spliced)

    def _spliced(self, shared: Bars, own: Bars) -> Bars:
        """The shared history may have grown since the upload was joined to it."""
        if (symbol := own.symbol) not in self._bars:
            try:
                self._bars[symbol] = splice(own, shared, self.actions(symbol))
            except ClashError as error:
                self._clashes[symbol], self._bars[symbol] = str(error), own
        return self._bars[symbol]

    def clash(self, symbol: str) -> str | None:
        """Why the shared prices of a symbol are left out, if they are."""
        self.bars([symbol])
        return self._clashes.get(symbol)

    def series(self, symbol: str) -> Observations | None:
        shared, own = self.shared.series(symbol), self.own.series(symbol)
        if shared and own and shared.days[-1] > own.days[-1]:  # a later release, whose revisions stand
            with suppress(ClashError):
                return replace(splice_series(own, shared), note=shared.note)
        return own or shared

    # Only live sources bring vintages, boards and statements.

    def vintage(self, symbol: str, day: date) -> Observations | None:
        return self.shared.vintage(symbol, day)

    def board(self, market: str, last: date, fetched_by: date) -> Board | None:
        return self.shared.board(market, last, fetched_by)

    def statements(self, symbol: str) -> list[StatementLine]:
        return self.shared.statements(symbol)

    def actions(self, symbol: str) -> list[Action]:
        return _in_order(self.shared.actions(symbol), self.own.actions(symbol), lambda each: (each.day, each.kind))

    def facts(self, cik: int, tags: Sequence[str]) -> list[FiledFact]:
        return _once(self.shared.facts(cik, tags), self.own.facts(cik, tags), rows.fact_key)

    def all_facts(self, cik: int) -> list[FiledFact]:
        return _once(self.shared.all_facts(cik), self.own.all_facts(cik), rows.fact_key)

    def profiles(self, symbols: Sequence[str] | None = None) -> dict[str, FundProfile]:
        return _merged(self.shared.profiles(symbols), self.own.profiles(symbols), merged_profile)

    def snapshots(self, symbols: Sequence[str] | None = None) -> dict[str, list[FundSnapshot]]:
        def joined(shared: list[FundSnapshot], own: list[FundSnapshot]) -> list[FundSnapshot]:
            return _in_order(shared, own, lambda each: (each.day,))

        return _merged(self.shared.snapshots(symbols), self.own.snapshots(symbols), joined)

    def readings(self, item: str, symbols: Sequence[str] | None = None) -> dict[str, list[Reading]]:
        def joined(shared: list[Reading], own: list[Reading]) -> list[Reading]:
            return _in_order(shared, own, lambda each: (each.day or date.min, each.published or date.min))

        return _merged(self.shared.readings(item, symbols), self.own.readings(item, symbols), joined)

    def articles(
        self, terms: Sequence[Sequence[str]], *, first: date | None, last: date | None, undated: bool, limit: int
    ) -> list[Article]:
        def worth(article: Article) -> tuple[int, date]:
            title = rows.words(article.title)
            patterns = ([rows.like_pattern(phrase) for phrase in group] for group in terms)
            in_title = sum(any(each and each.strip("%") in title for each in group) for group in patterns)
            return in_title, article.day or date.min

        shared, own = (
            layer.articles(terms, first=first, last=last, undated=undated, limit=limit)
            for layer in (self.shared, self.own)
        )
        return sorted(_once(shared, own, rows.article_id), key=worth, reverse=True)[:limit]

    def articles_at(self, urls: Sequence[str]) -> list[Article]:
        return _once(self.shared.articles_at(urls), self.own.articles_at(urls), rows.article_id)

    def transactions(self) -> Sequence[Transaction]:
        return self.own.transactions()

    def batches(self) -> Sequence[Batch]:
        return self.own.batches()

    def all_articles(self) -> list[Article]:
        found = _once(self.shared.all_articles(), self.own.all_articles(), rows.article_id)
        return sorted(found, key=lambda each: each.day or date.max)

    def extents(self) -> list[Extent]:
        shared, own = ({(each.kind, each.key): each for each in layer.extents()} for layer in (self.shared, self.own))
        return [self._extent(shared[key], each) if key in shared else each for key, each in (shared | own).items()]

    def _extent(self, shared: Extent, own: Extent) -> Extent:
        if own is shared:
            return shared
        kind, key = own.kind, own.key
        history = self.bars([key])[key] if kind == "prices" else self.series(key) if kind == "series" else None
        if history:
            return Extent(kind, key, len(history.days), history.days[0].item(), history.days[-1].item())
        days = [day for each in (shared, own) for day in (each.first, each.last) if day]
        # A row that both layers hold is counted twice.
        return Extent(kind, key, shared.rows + own.rows, min(days, default=None), max(days, default=None))


def _merged(shared: Mapping[str, T], own: Mapping[str, T], join: Callable[[T, T], T]) -> dict[str, T]:
    return {**shared, **{key: join(shared[key], each) if key in shared else each for key, each in own.items()}}


def _once(shared: Iterable[T], own: Iterable[T], key: Callable[[T], Hashable]) -> list[T]:
    return list({key(each): each for each in (*shared, *own)}.values())


def _in_order(shared: Iterable[T], own: Iterable[T], key: Callable[[T], tuple[date | str, ...]]) -> list[T]:
    return sorted(_once(shared, own, key), key=key)
