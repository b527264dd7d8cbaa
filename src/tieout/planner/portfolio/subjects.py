"""What the readers of portfolios and backtests share: names and their parts, periods, and the question before."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from tieout.market.directory import Directory, title
from tieout.planner.portfolio.terms import Term, Terms, use
from tieout.planner.request import IncompleteError, Request, When
from tieout.plans.plan import Quantity
from tieout.values.formats import listing
from tieout.values.periods import Period

_COMPARES = ("versus", "beat", "lag")
_ROUNDING = Decimal("0.011")


@dataclass(slots=True)
class Asking:
    terms: Terms
    as_of: date
    directory: Directory
    owned: frozenset[str]
    """The symbols that the portfolio holds, or once held."""
    since: date | None
    """The day of the portfolio's first transaction."""
    earlier: Request | None = None
    """The request that it edits."""
    assumptions: list[str] = field(default_factory=list)

    def quantity(self, term: Term, symbol: str = "") -> Quantity:
        """A plain number of money is in the currency of `symbol`."""
        use(term)
        home = self.directory[symbol].home_currency if symbol else None
        if term.is_a("number") and home:
            return Quantity(value=term.value.number, unit="money", currency=home)
        found: Quantity = term.value.quantity("percent" if term.is_a("fraction") else "number", home)
        return found

    def periods(self) -> list[When]:
        found = [term for term in self.terms.all("period") if not (term.value.when.earnings or term.value.when.side)]
        for term in (each for each in found if each.value.note == "guess"):
            day = term.value.when.period.describe(self.as_of).removeprefix("on ")
            self.assumptions.append(f'"{self.terms.said(term)}" is read as {day}.')
        return [When(period=_by_the_calendar(term.value.when)) for term in use(*found)]

    def benchmark(self) -> str | None:
        """Takes the first yardstick that is named, or the market."""
        terms = self.terms
        if found := yardsticks(terms)[:1]:
            terms.take(*_COMPARES, "market", "more", "less", "order:best", "order:worst", "or")
            if (whole := terms.before(found[0], "fraction")) and whole.value.number == 1:  # "against 100% SPY"
                use(whole)
            return symbols(found)[0]
        if terms.has("market") and terms.has(*_COMPARES, "more", "less", "order:best"):
            terms.take(*_COMPARES, "market", "more", "less", "order:best", "order:worst", "or")
            return self.market()
        return None

    def market(self) -> str:
        self.terms.take("market")
        self.assumptions.append(f"No benchmark was named, so {title(self.directory['SPY'])} stands for the market.")
        return "SPY"

    def rate(self) -> Quantity | None:
        cues = self.terms.all("risk_free")
        found = self.terms.beside(cues[0], "fraction") if cues else None
        return self.quantity(use(found, *cues)[0]) if found else None

    def weights(self, count: int) -> list[Quantity]:
        """One for each name, in their order, or none. "The rest" is what the others leave."""
        parts = [self.quantity(term) for term in self.terms.all("fraction") if not term.value.comparison]
        numbers = [term for term in self.terms.all("number") if term.value.number < 100]
        if not parts and len(numbers) == count and sum(term.value.number for term in numbers) == 100:
            parts = [Quantity(value=term.value.number / 100, unit="fraction") for term in use(*numbers)]
        if parts and len(parts) == count - 1 and self.terms.take("rest"):
            parts.append(Quantity(value=Decimal(1) - sum(each.value for each in parts), unit="fraction"))
        if len(parts) == 1 and abs(parts[0].value * count - 1) < _ROUNDING:  # "25% each"
            parts *= count
        total = sum((each.value for each in parts), Decimal())
        if parts and (len(parts) != count or abs(total - 1) > _ROUNDING or min(each.value for each in parts) <= 0):
            raise IncompleteError("Give each instrument a weight, so that they add up to 100%.")
        return [each.model_copy(update={"value": each.value / total}) for each in parts] if total != 1 else parts


def _by_the_calendar(when: When) -> Period:
    if when.period.kind == "fiscal":
        raise IncompleteError("A fiscal period applies only to a company with filings. Give calendar dates instead.")
    return when.period


def symbols(names: list[Term]) -> list[str]:
    """Takes them."""
    return list(dict.fromkeys(term.value.symbols[0] for term in use(*names)))


def held_among(asking: Asking, named: list[str]) -> list[str]:
    """Of a group, such as the Magnificent Seven, those that are held. All of them if none is."""
    held = [symbol for symbol in named if symbol in asking.owned]
    if held and held != named:
        others = asking.directory.many(symbol for symbol in named if symbol not in held)
        asking.assumptions.append(f"You hold none of {listing([title(each) for each in others])}.")
    return held or named


def yardsticks(terms: Terms) -> list[Term]:
    """The names that something is set against. Korean and Chinese may put the comparing word after the name."""
    names, found = terms.all("name"), []
    is_beside = terms.has("portfolio") and terms.has("and") and terms.has("did", "doing", "return") and len(names) == 1
    if is_beside and any(terms.beside(each, "my", "portfolio") for each in terms.all("and")):
        return names  # "how did the S&P and my portfolio do?"
    for cue in terms.all(*_COMPARES, "measure:beta", "measure:correlation"):
        over = ("hold_on", "own", "buy", "only", "market", "portfolio", "my", "me", "it", "and", "holdings", "period")
        name = terms.after(cue, "name", over=(*over, "return", "doing", "did", "fraction", *_COMPARES))
        if not name and (terms.language != "en" or len(names) == 1) and not terms.has("market", "hold_on"):
            name = terms.before(cue, "name", over=(*over, "return", "order", "more"))
        is_the_subject = len(names) == 1 and terms.has("hold_on", "strategy", "backtest")  # "beat holding SPY"
        found += [name] if name and name not in found and not is_the_subject else []
    return found
