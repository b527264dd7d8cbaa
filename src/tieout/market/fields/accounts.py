"""What a valuation takes from a company's statements: a year's flows, its debt and its cash."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from tieout.market.fields import statements
from tieout.market.fields.filed import combined, line
from tieout.market.fields.statements import item
from tieout.market.fields.terms import Worked
from tieout.market.filings import Filings, Fiscal, Item
from tieout.market.vendor_filings import VendorFilings
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import show, show_day

_DEPRECIATION_AND_AMORTISATION = item(
    "depreciation and amortisation",
    "DepreciationDepletionAndAmortization DepreciationAmortizationAndAccretionNet DepreciationAndAmortization",
)
_DEPRECIATION = item("depreciation", "Depreciation")
_AMORTISATION = item("amortisation", "AmortizationOfIntangibleAssets")
_INVESTMENTS = item(
    "short-term investments",
    "MarketableSecuritiesCurrent ShortTermInvestments AvailableForSaleSecuritiesDebtSecuritiesCurrent "
    "AvailableForSaleSecuritiesCurrent DebtSecuritiesCurrent",
    "balance",
)
_LONG_INVESTMENTS = item("long-term securities", "MarketableSecuritiesNoncurrent", "balance")
_NONCURRENT = item(
    "non-current long-term debt",
    "LongTermDebtNoncurrent LongTermDebtAndCapitalLeaseObligations LongTermNotesPayable LongTermNotesAndLoans",
    "balance",
)
_WITH_ITS_CURRENT_PART = item("long-term debt", "LongTermDebt", "balance")
_ALL_CURRENT = item("current debt", "DebtCurrent", "balance")
_CURRENT_PART = item(
    "current part of long-term debt",
    "LongTermDebtCurrent LongTermDebtAndCapitalLeaseObligationsCurrent NotesPayableCurrent",
    "balance",
)
_BORROWINGS = item("short-term borrowings", "ShortTermBorrowings CommercialPaper OtherShortTermBorrowings", "balance")
_OTHER_DEBT = item(
    "debt",
    "LongTermDebt DebtLongtermAndShorttermCombinedAmount DebtInstrumentCarryingAmount SecuredDebt UnsecuredDebt "
    "SeniorNotes ConvertibleDebtNoncurrent ConvertibleLongTermNotesPayable LongTermLineOfCredit",
    "balance",
)
_MINORITIES = item("minority interests", "MinorityInterest", "balance")
_PREFERRED = item("preferred stock", "PreferredStockValue PreferredStockValueOutstanding", "balance")
_LENDS = re.compile(r"(?i)\bbank|insurance(?! brokers)|consumer finance")
# Face values and carrying values of the same debt differ by less than this.
_SAME_DEBT = 1.2
_A_YEAR_AND_A_QUARTER = 460


def total(*figures: Figure | None) -> Figure:
    return reduce(lambda a, b: combined(a, b, "+"), filter(None, figures))


def noted(figure: Figure, *notes: Note) -> Figure:
    return replace(figure, notes=(*figure.notes, *notes))


@dataclass(frozen=True, slots=True)
class Accounts:
    """The flows of `fiscal`, and the balances at its end."""

    filings: Filings
    fiscal: Fiscal

    @property
    def name(self) -> str:
        return self.filings.instrument.name

    @property
    def ended(self) -> str:
        return show_day(self.filings.end(self.fiscal.year, self.fiscal.last))

    def read(self, wanted: Item) -> Figure:
        """Nearly every trailing figure is derived, and its formula shows how, so no note says it again."""
        figure = line(wanted)(self.filings, self.fiscal)
        return replace(figure, notes=tuple(note for note in figure.notes if note.gap))

    def _if_filed(self, wanted: Item) -> Figure | None:
        with suppress(NoDataError):
            return self.read(wanted)
        return None

    def _largest(self, wanted: Item) -> Figure | None:
        """Of tags of which one may include another."""
        found = (self._if_filed(replace(wanted, tags=(tag,))) for tag in wanted.tags)
        return max(filter(None, found), key=lambda figure: figure.number, default=None)

    def _lacking(self, wanted: Item) -> Note:
        """For a line that is taken as zero. It is a gap if the company had some when it last said."""
        end = self.filings.end(self.fiscal.year, self.fiscal.last)
        recent = [fact for fact in self.filings.facts(wanted.tags) if 0 < (end - fact.end).days < _A_YEAR_AND_A_QUARTER]
        had_some = bool(recent) and max(recent, key=lambda fact: (fact.end, fact.filed)).value > 0
        return Note(f"{self.name} filed no {wanted.label} for {self.ended}, so none is counted.", gap=had_some)

    def as_a_business(self) -> "Accounts":
        """A lender's debt and cash are its stock in trade. Its balance sheet shows no current assets."""
        industry = self.filings.instrument.industry or ""
        if _LENDS.search(industry) or not self._if_filed(statements.CURRENT_ASSETS):
            raise NoDataError(
                f"That is not meaningful for {self.name}: it is a bank or an insurer, or like them files no current "
                "assets. The P/E, the P/B and the return on equity still apply."
            )
        return self

    def free_cash_flow(self) -> Figure:
        return combined(self.as_a_business().read(statements.CASH_FLOW), self.read(statements.CAPEX), "−")

    def ebitda(self) -> Figure:
        income = self.as_a_business().read(statements.OPERATING)
        meaning = Note("EBITDA is operating income plus depreciation and amortisation, with no other adjustment.")
        if both := self._if_filed(_DEPRECIATION_AND_AMORTISATION):
            return noted(total(income, both), meaning)
        if not (depreciation := self._if_filed(_DEPRECIATION)):
            return self.read(_DEPRECIATION_AND_AMORTISATION)  # which says what is missing
        if amortisation := self._if_filed(_AMORTISATION):
            return noted(total(income, depreciation, amortisation), meaning)
        lacking = Note(f"{self.name} filed no {_AMORTISATION.label} for {self.fiscal}, so none is counted.")
        return noted(total(income, depreciation), meaning, lacking)

    def debt(self) -> Figure:
        if isinstance(self.filings, VendorFilings):
            raise NoDataError(f"The statements held for {self.name} do not give all of its debt.")
        self.as_a_business()
        parts: dict[Item, Figure | None] = {_BORROWINGS: self._largest(_BORROWINGS)}
        if long := self._if_filed(_NONCURRENT):
            parts[_CURRENT_PART] = self._if_filed(_CURRENT_PART)
            current = self._if_filed(_ALL_CURRENT)
            # Some filers use the tag of all current debt for one kind of it.
            if current and current.number >= sum(each.number for each in parts.values() if each):
                parts = {_ALL_CURRENT: current}
        elif not (long := self._if_filed(_WITH_ITS_CURRENT_PART)):
            raise NoDataError(
                f"{self.name} filed no long-term debt for {self.ended} under a tag that I know. "
                "I do not take that for zero."
            )
        debt = noted(total(long, *parts.values()), *(self._lacking(each) for each, part in parts.items() if not part))
        if (other := self._largest(_OTHER_DEBT)) and other.number > _SAME_DEBT * debt.number:
            text = f"{self.name} also filed debt of {show(other.value, other.unit)}, so some may be uncounted."
            return noted(debt, Note(text, gap=True))
        return debt

    def net_debt(self) -> Figure:
        return self._net("Net debt is borrowings less cash and short-term investments.", of_cash=False)

    def net_cash(self) -> Figure:
        return self._net("Net cash is cash and short-term investments less borrowings.", of_cash=True)

    def _net(self, meaning: str, *, of_cash: bool) -> Figure:
        debt, investments = self.debt(), self._if_filed(_INVESTMENTS)
        cash = total(self.read(statements.CASH), investments)
        net = combined(cash, debt, "−") if of_cash else combined(debt, cash, "−")
        notes = [Note(f"{meaning} Operating leases are left out.")]
        if not investments:
            notes.append(self._lacking(_INVESTMENTS))
        if (long := self._if_filed(_LONG_INVESTMENTS)) and long.number > abs(net.number) / 10:
            held = show(long.value, long.unit)
            notes.append(Note(f"{self.name} also holds {held} of long-term securities, which are not counted as cash."))
        return noted(net, *notes)

    def liquid(self) -> Figure:
        investments = self._if_filed(_INVESTMENTS)
        cash = total(self.as_a_business().read(statements.CASH), investments)
        return cash if investments else noted(cash, self._lacking(_INVESTMENTS))

    def paid_to_holders(self) -> Figure:
        parts = {each: self._if_filed(each) for each in (statements.BUYBACKS, statements.DIVIDENDS)}
        if not any(parts.values()):
            return self.read(statements.BUYBACKS)  # which says what is missing
        return noted(total(*parts.values()), *(self._lacking(each) for each, part in parts.items() if not part))

    def minorities(self) -> Figure | None:
        return self._if_filed(_MINORITIES)

    def claims(self) -> Figure:
        """All that ranks beside or before the common shares, net of cash."""
        others = (self.minorities(), self._if_filed(_PREFERRED))
        return total(self.net_debt(), *(each for each in others if each and each.number))

    def common_equity(self) -> Figure:
        equity, preferred = self.read(statements.EQUITY), self._if_filed(_PREFERRED)
        return combined(equity, preferred, "−") if preferred and preferred.number else equity

    def a_year_before(self) -> "Accounts":
        return replace(self, fiscal=self.fiscal.back(4))


def mean(first: Figure, last: Figure) -> Figure:
    """Of a balance at a year's two ends. One that is not above zero at both is no base for a return."""
    if (least := min(first, last, key=lambda figure: figure.number)).number <= 0:
        return least
    both = combined(first, last, "+")
    return Worked(
        both.number / 2, both.unit, f"[{both.formula}] ÷ 2", last.day, both.rows, both.notes, term=(both, "÷", 2)
    )
