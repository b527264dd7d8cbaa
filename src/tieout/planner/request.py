"""What a question asks for, in no human language. The compiler turns it into a plan; a follow-up edits it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from tieout.market.stats import Comparison, Stat
from tieout.plans.plan import Quantity
from tieout.values.charts import ChartKind
from tieout.values.periods import Grain, Period

Kind = Literal[
    "figure", "select", "what_if", "afford", "required", "convert", "news", "portfolio", "backtest", "valuation",
    "overview", "snapshots",
]  # fmt: skip
Operation = Literal[
    "difference", "shortfall", "ratio", "share", "growth", "change", "cagr", "sum", "mean", "median", "count"
]
Output = Literal[
    "worth",
    "gain",
    "percent",
    "annualised",
    "average_cost",
    "paid",
    "shares",
    "income",
    "left",
    "break_even",
    "weight",
    "fees",
]

Topic = Literal[
    "figures", "holdings", "count", "ranking", "fields", "drivers", "benchmark", "instead", "rebalance", "news",
    "earnings", "shock", "trade", "correlations",
]  # fmt: skip
Order = Literal["descending", "ascending"]
Side = Literal["before", "after"]
FeeSide = Literal["purchase", "sale", "both", "gain"]
FUND_FEES = ("charged_purchase_fee", "management_fee", "custody_fee", "service_fee", "redemption_fee")


class IncompleteError(Exception):
    """The question lacks something that only the user can give. The message asks for it."""


class When(BaseModel, frozen=True):
    period: Period
    ends: tuple[Period, Period] | None = None
    """For a range, its two ends as they were named: filed figures and totals are compared end to end."""
    filed: Period | None = None
    """What it means for a filed figure, where that differs: "last quarter" is then the last one reported."""
    earnings: bool = False
    """The day meant is that of the earnings report in `period`."""
    back: int = 0
    """With `earnings`: so many reports before that one."""
    side: Side | None = None
    """The day meant is the trading day just before or after."""
    until: Period | None = None
    """With `earnings` or `side`: the period runs from that day to this one's end."""


class Test(BaseModel, frozen=True):
    comparison: Comparison
    value: Quantity | None = None
    against: str | None = None
    """In place of a value: the same figure of this instrument."""


class Ask(BaseModel, frozen=True):
    field: str
    stat: Stat | None = None
    dated: bool = False
    """Its date is asked for too."""
    symbol: str | None = None
    """It is about this instrument alone, not about each subject."""
    when: When | None = None
    """Its own period, in place of the request's."""
    test: Test | None = None
    over: str | None = None
    """It is wanted as a share of this field."""
    against: str | None = None
    """Its own benchmark, in place of the request's."""
    to_now: bool = False
    """For a distance from a high or a low: the period is the extreme's alone, and the close is today's."""


class Universe(BaseModel, frozen=True):
    kind: str = "stock"
    country: str | None = None
    list: str | None = None
    sector: str | None = None
    industry: str | None = None
    fund_type: str | None = None
    named: str | None = None
    house: str | None = None
    manager: str | None = None
    share_class: str | None = None
    without: tuple[str, ...] = ()


class Lot(BaseModel, frozen=True):
    symbol: str
    amount: Quantity | None = None
    """Money, or a number of shares. A plain number is money in the instrument's currency."""
    weight: Quantity | None = None
    """The part of `amount` that goes into this lot."""
    price: Quantity | None = None
    in_all: bool = False
    """`price` is that of all the lot's shares together."""
    bought: When | None = None
    every: Grain | None = None
    day: int | None = None

    @property
    def in_shares(self) -> bool:
        return self.amount is not None and self.amount.unit == "shares"

    @property
    def has_cost(self) -> bool:
        return bool(self.bought or self.price)


class Fee(BaseModel, frozen=True):
    size: Quantity
    on: FeeSide


class Claim(BaseModel, frozen=True):
    """What the question takes for granted about a return."""

    rose: bool
    size: Quantity | None = None


class Own(BaseModel):
    """What is asked of the imported portfolio. The request's subjects are holdings, and `against` its yardstick."""

    topic: Topic = "figures"
    measures: list[str] = []
    by: str | None = None
    """The measures are broken down by holding, sector, currency or account."""
    part: str | None = None
    """The one sector or currency that is asked about."""
    accounts: list[str] = []
    method: str | None = None
    """How shares sold are matched to shares bought: "fifo", "average", or "both" side by side."""
    weights: list[Quantity] = []
    """To rebalance to, one for each subject. With none, and not `equal`, the targets that are kept."""
    equal: bool = False
    trade: Lot | None = None
    """Supposed, now: a number of shares, a sum, or a part of the holding. The request says if it is a sale."""
    days: tuple[int, int] | None = None
    """For coming earnings, the first and the last, counted from the as-of date."""
    picked: list[str] | None = None
    """The holdings that its answer ranked first or kept, which "it" and "those" then mean."""
    among: list[str] = []
    """Only these holdings are ranked, tested or listed."""
    sector: str | None = None
    """Or only those of this sector."""
    without: list[str] = []
    """Holdings to leave out of a sum."""
    total: str | None = None
    """A measure of the holdings that a ranking or a test gives, taken together."""
    yes_if: str = ""
    """What makes the answer a yes: "gain", "loss", "ahead", "behind", or the symbol that comes first."""


class Backtest(BaseModel):
    """A way to invest in the request's subjects. What is None has the tool's default."""

    of_holdings: bool = False
    """It holds what the imported portfolio does."""
    weights: list[Quantity] = []
    equal: bool = False
    rebalance: str | None = None
    contribution: Quantity | None = None
    every: str | None = None
    rule: Literal["moving_average", "momentum"] | None = None
    window: int | None = None
    fast: int | None = None
    top: int | None = None
    lookback: int | None = None
    safe: str | None = None
    cost: Quantity | None = None
    fee: Quantity | None = None
    against_holding: bool = False
    """Its benchmark is the same instruments, bought and held."""
    results: list[str] = []
    """Empty for all of them."""


class Valuation(BaseModel):
    """The subjects' multiples side by side or against their own past, or a DCF or its reverse."""

    topic: str = "table"
    """One of table, past, dcf and reverse."""
    assumed: dict[str, Quantity] = {}
    """What the user gave a DCF, by the name of its argument."""

    @property
    def is_a_dcf(self) -> bool:
        return self.topic in ("dcf", "reverse")


class Overview(BaseModel):
    """A whole picture of the request's subjects, or of a market."""

    topic: str
    """One of report, company, peers and market."""
    language: str = "en"
    """That of the articles to prefer."""
    country: str = "US"
    """Of the market, or of the industry that is compared."""
    called: str = ""
    """What to search the news for. Empty for a table of peers, which has none."""
    peers: list[str] = []
    basis: str = ""
    """What the companies share, "industry" or "sector". Empty if the user named them."""
    groups: list[str] = []
    members: int = 0
    """How many there were to choose from."""
    stand_ins: list[str] = []
    """The peers that are only of its sector, added since none in its industry has statements."""
    ends: list[date | None] = [None]
    """Where periods end, the likeliest first: on the as-of date (None), and at the last price if that is stale."""


class Snapshots(BaseModel):
    """What analysts expect of the subjects, or what they hold and charge as funds."""

    tools: list[str]
    lines: list[str] = []
    ahead: list[str] = []
    count: int | None = None


class Request(BaseModel):
    kind: Kind = "figure"
    subjects: list[str] = []
    universe: Universe | None = None
    asks: list[Ask] = []
    periods: list[When] = []
    against: str | None = None
    rate: Quantity | None = None
    operations: list[Operation] = []
    between_fields: bool = False
    """The operation sets two asks against each other, for each subject and period: "assets minus liabilities"."""
    with_parts: bool = False
    """The figures that go into an operation are asked for too."""

    conditions: list[list[Ask]] = []
    """An instrument passes if it meets every condition of any one group."""
    orders: list[Order] = []
    """Rankings by the first ask: both, when the best and the worst are wanted."""
    rank_each: bool = False
    """Each order goes with an ask of its own: the highest return, and the highest volatility."""
    limit: int | None = None

    lots: list[Lot] = []
    apart: bool = False
    """The lots are alternatives, not one portfolio."""
    sold: When | None = None
    sale_price: Quantity | None = None
    shock: Quantity | None = None
    """A supposed move in the price, from the last close."""
    short: bool = False
    cash: Quantity | None = None
    """Held beside the lots."""
    selling: bool = False
    """`amount` is to be raised by selling shares, not spent on them."""
    fees: list[Fee] = []
    listed_fee: bool = False
    """Each fund's own purchase fee is charged."""
    fund_fees: list[str] = []
    """Only these fees of the one lot are asked for, in money, over the length of `periods`."""
    lump_sum: bool = False
    """Regular purchases are set against their total, invested at the start."""
    dividends: bool | None = None
    """Whether dividends count, where the question says."""
    lot_size: int | None = None
    outputs: list[Output] = []
    amount: Quantity | None = None
    """The budget, the target, or the sum to convert."""
    currency: str | None = None
    also_in: str | None = None
    """A second currency to give the same figures in."""

    own: Own | None = None
    backtest: Backtest | None = None
    valuation: Valuation | None = None
    overview: Overview | None = None
    snapshots: Snapshots | None = None

    chart: ChartKind | Literal["any"] | None = None
    claim: Claim | None = None
    dated: bool = False
    """The question itself named a day or a period."""
    explain: bool = False
    """It asks why."""
    assumptions: list[str] = []

    earlier_subjects: list[str] = []
    earlier_periods: list[When] = []
    """What the last follow-up replaced, for "which did better?" and "the change between them"."""

    def change_lots(self, **changes: object) -> None:
        self.lots = [lot.model_copy(update=changes) for lot in self.lots]
