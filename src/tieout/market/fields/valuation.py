"""Where a filing meets a price: the P/E and the market value, each on one share basis."""

from dataclasses import replace

from tieout.market.basis import price_basis, split_factor
from tieout.market.fields.base import Field, Query, currency_of, en
from tieout.market.fields.filed import OVERDUE_DAYS, combined, line
from tieout.market.fields.statements import EPS
from tieout.market.fields.terms import Term, Worked
from tieout.market.filings import Filings, Fiscal, Item, fact_rows
from tieout.market.view import CALENDAR_TAGS
from tieout.values.data import FiledFact
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact, show, show_day
from tieout.values.periods import Period
from tieout.values.units import FRACTION, NUMBER, SHARES

_ON_THE_COVER = "dei:EntityCommonStockSharesOutstanding"
_ON_THE_BALANCE_SHEET = Item("shares outstanding", ("us-gaap:CommonStockSharesOutstanding",), "balance")
COUNT_TAGS = (_ON_THE_COVER, *_ON_THE_BALANCE_SHEET.tags)
_OLDEST_COUNT_DAYS = 400
_FOREIGN_FORMS = ("20-F", "40-F", "6-K")
# By CIK: one of Berkshire Hathaway's A shares is 1,500 of its B shares.
_UNEQUAL_CLASSES = (1067983,)


def refuse_other_shares(filings: Filings) -> None:
    """Where the share that is quoted may not be the share that is filed."""
    name = filings.instrument.name
    if filings.instrument.cik in _UNEQUAL_CLASSES:
        raise NoDataError(
            f"The classes of shares of {name} differ in worth, and its filed facts do not tell them apart."
        )
    if max(filings.facts(CALENDAR_TAGS), key=lambda fact: fact.filed).form.startswith(_FOREIGN_FORMS):
        raise NoDataError(
            f"{name} is a foreign filer, so one quoted share may stand for several of those that it files."
        )


def _valued(query: Query) -> tuple[Filings, Fiscal, Figure]:
    """The filings, the last four quarters and the close that a valuation uses.

    On a day, only what had been filed by then counts. For a fiscal period, the close is that of its last day.
    """
    view, period = query.view, query.period
    if period.kind == "fiscal":
        filings = Filings(view, query.instrument)
        fiscal, _ = filings.find(period)
        year = Fiscal(fiscal.year, fiscal.last - 3, fiscal.last)
        close = replace(query, period=Period.on(filings.end(fiscal.year, fiscal.last))).close()
        close.notes += (Note(f"This is for the last day of {fiscal}."),)
    else:
        filings = Filings(view, query.instrument, period.window(view.as_of).last)
        year, close = filings.latest(4), query.close()
    refuse_other_shares(filings)
    if close.day and (close.day - filings.end(year.year, year.last)).days > OVERDUE_DAYS:
        close.notes += (Note(f"Stale: the last filing held for {query.instrument.symbol} covers {year}.", gap=True),)
    return filings, year, close


def _earnings(query: Query, filings: Filings, year: Fiscal) -> Figure:
    return line(EPS, lambda _: price_basis(query.view, query.instrument), derive=True)(filings, year)


def _pe(query: Query) -> Figure:
    filings, year, close = _valued(query)
    earnings = _earnings(query, filings, year)
    close.formula = f"close {exact(close.number)}"
    ratio = combined(close, earnings, "÷")
    note = Note(f"The P/E is trailing: it uses the diluted EPS of {year}, {exact(earnings.number)}.")
    return replace(ratio, unit=NUMBER, when=close.when, notes=(note, *ratio.notes))


def peg(query: Query) -> Figure:
    pe, (filings, year, _) = _pe(query), _valued(query)
    ratio = combined(_earnings(query, filings, year), _earnings(query, filings, year.back(4)), "÷")
    if ratio.number <= 1:
        raise NoDataError(f"That is not meaningful for {query.instrument.name}: its EPS did not grow.")
    growth = show(ratio.number - 1, FRACTION)
    note = Note(f"The PEG ratio uses the past year's growth in EPS, {growth}, and no forecast.")
    formula = f"[{pe.formula}] ÷ [[{ratio.formula} − 1] × 100]"
    term: Term = (pe, "÷", ((ratio, "−", 1.0), "×", 100.0))
    value, rows = pe.number / (100 * (ratio.number - 1)), tuple(dict.fromkeys(pe.rows + ratio.rows))
    return Worked(value, NUMBER, formula, pe.day, rows, (note, *pe.notes, *ratio.notes), pe.when, term=term)


def latest_count(filings: Filings) -> tuple[FiledFact, Figure]:
    facts = filings.facts(COUNT_TAGS)
    if not facts:
        raise NoDataError(f"{filings.instrument.name} has filed no share count.")
    fact = max(facts, key=lambda fact: (fact.end, fact.filed))
    formula = f"shares outstanding {exact(fact.value)} ({show_day(fact.end)})"
    rows = (fact_rows(filings.instrument, fact),)
    return fact, Figure(fact.value, SHARES, formula, fact.end, rows, when=f"on {show_day(fact.end)}")


def _shares(query: Query) -> Figure:
    view, instrument = query.view, query.instrument
    if query.period.kind == "fiscal":
        filings = Filings(view, instrument)
        return line(_ON_THE_BALANCE_SHEET)(filings, filings.find(query.period)[0])
    day = query.period.window(view.as_of).last
    fact, figure = latest_count(Filings(view, instrument, day))
    if any(split.day > fact.filed for split in view.actions(instrument.symbol, "split")):
        figure.notes += (Note(f"This is as filed on {show_day(fact.filed)}, and not adjusted for a later split."),)
    if (day - fact.end).days > OVERDUE_DAYS:
        figure.notes += (Note(f"Stale: the last share count held is of {show_day(fact.end)}.", gap=True),)
    return figure


def _market_value(query: Query) -> Figure:
    view, instrument = query.view, query.instrument
    _, _, close = _valued(query)
    assert close.day is not None
    fact, shares = latest_count(Filings(view, instrument, close.day))
    if (close.day - fact.end).days > _OLDEST_COUNT_DAYS:
        raise NoDataError(f"The last share count that {instrument.name} filed is of {show_day(fact.end)}: too old.")
    # Statements are restated for a split that comes before they are filed; the cover's count is of its own day.
    counted = fact.end if fact.tag == _ON_THE_COVER else fact.filed
    factor = split_factor(view, instrument, counted, price_basis(view, instrument))
    formula = f"close {exact(close.number)} × {shares.formula}"
    term: Term = (close, "×", shares)
    if factor != 1:
        term = (term, "×", factor)
        formula += f" × {exact(factor)} for later splits"
    note = Note(f"Every filed share, of any class, is valued at the close of {instrument.symbol}.")
    value = close.number * shares.number * factor
    rows, notes = close.rows + shares.rows, (*close.notes, note)
    return Worked(value, close.unit, formula, close.day, rows, notes, close.when, term=term)


MARKET_VALUE = Field(
    "market_value", "market value", "The close × the latest filed share count, on one share basis.",
    currency_of, "day", _market_value,
    en("market cap, market caps, market capitalization, market capitalisation, market value, mcap, mkt cap"),
)  # fmt: skip

FIELDS = [
    Field(
        "shares_outstanding", "shares outstanding", "The latest count filed by that day.", SHARES, "day", _shares,
        en("shares outstanding, outstanding shares, share count"), priced=False,
    ),
    Field(
        "pe", "P/E", "The close ÷ the diluted EPS of the last four quarters filed by that day, on one share basis.",
        NUMBER, "day", _pe, lower_is_better=True,
        words=en(
            "pe, p / e, pe ratio, p / e ratio, price to earnings, price to earnings ratio, price / earnings, "
            "price earnings ratio, price / earnings ratio, earnings multiple, trailing pe, trailing p / e, "
            "times earnings, times trailing earnings"
        ),
    ),
    MARKET_VALUE,
]  # fmt: skip
