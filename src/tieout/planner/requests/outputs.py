"""What a what-if asks to be told: the value, the gain, the return, the average cost."""

from tieout.planner.request import Output, Request
from tieout.planner.requests.reading import AMOUNTS, Reading, following, use
from tieout.planner.spans.text import Span

_ASKS_FOR = (
    "what's the",
    "what is the",
    "how much is the",
    "how big is the",
    "what",
    "what would the",
    "how much",
    "how much in",
)
Asked = dict[Output, list[Span]]


def read_outputs(reading: Reading, request: Request) -> list[Output]:
    """In the order asked; none if the question does not say."""
    asked = _asked(reading, request)
    if request.fees and any(reading.preceded_by(cue, *_ASKS_FOR) for cue in reading.cues("fee", "tax")):
        return ["fees"]
    weights = reading.take("share_of")
    if weights and len({lot.symbol for lot in request.lots}) == 1:  # "as a percentage of what I paid"
        return ["percent"]
    if reading.cues("break_even") and (reading.cues("up") or _asks_what_is_needed(reading)):
        use(reading.fields("close"))
        return ["break_even"]
    if weights:
        named = [s for s in reading.scan.spans if s.group == "instrument" and s.first > weights[0].first - 4]
        request.subjects = [span.value.symbols[0] for span in named[-1:]]
        totals = [cue for cue in (*asked["worth"], *reading.cues("sum")) if reading.joined(cue, weights[0])]
        return (
            ["worth", "weight"]
            if any(cue.first < weights[0].first for cue in totals) and _asks_twice(reading)
            else ["weight"]
        )
    use(asked["average_cost"] + reading.fields("close"))
    _drop_repeats(reading, asked)
    if reading.fields("price_return"):
        request.dividends = False
    return sorted((name for name, spans in asked.items() if spans), key=lambda name: asked[name][0].first)


def _asks_twice(reading: Reading) -> bool:
    return any(reading.word_after(cue) in ("what", "how") for cue in reading.cues("and"))


def _asks_what_is_needed(reading: Reading) -> bool:
    return bool(reading.cues("percent", "how_much") and reading.cues("gain", "need"))


def _asked(reading: Reading, request: Request) -> Asked:
    """The words that speak for each output."""
    yearly = reading.take("annualised", "every", "grain_year")
    if any(lot.every for lot in request.lots):
        yearly = [cue for cue in yearly if cue.name == "annualised"]  # the others are the schedule's
    yearly = [s for s in yearly if s.name != "grain_year" or reading.said(s).startswith(("annual", "yearly"))]
    gains = reading.take("gain", "up", "down", "change") + use(reading.fields("net_income"))
    if supposed := reading.group("percent", role="shock"):  # "if it fell 10%" asks for nothing
        gains = [span for span in gains if reading.clause(span) != reading.clause(supposed[0])]
    of_a_price = reading.says("price", "cost", "pay", "paid") or any(lot.price for lot in request.lots)
    averages = reading.cues("mean") if of_a_price else []
    stated = reading.group(*AMOUNTS, role="fee") + reading.group(*AMOUNTS, role="price")
    costs = [cue for cue in reading.take("paid") if not following(cue, stated, 2)]  # "it cost me $50" asks for nothing
    worths = reading.take("worth")
    if averages:  # "what does my average become?"
        worths = [cue for cue in worths if not reading.near(cue, "mean", within=2)]
    put_in = [c for c in reading.cues("buy") if reading.said(c) == "put in" and reading.near(c, "how_much", within=5)]
    return {
        "worth": worths + use(reading.fields("market_value")),
        "gain": gains,
        "percent": use(reading.fields("total_return", "price_return")) + reading.take("percent"),
        "annualised": use(reading.fields("annualised_return")) + yearly,
        "average_cost": reading.take("average_cost", "break_even") + averages,
        "paid": costs + put_in,
        "shares": [cue for cue in reading.take("how_many") if reading.near(cue, "shares", within=2)],
        "income": use(reading.fields("dividends")),
    }


def _drop_repeats(reading: Reading, asked: Asked) -> None:
    """Where several words ask for one thing: "the percentage gain", "the return in dollars"."""
    in_money, two_things = reading.cues("currency"), reading.cues("and")
    if asked["annualised"]:
        asked["percent"] = []
    elif asked["percent"] and not reading.cues("percent"):
        asked["gain"] += in_money
        if in_money and not two_things:
            asked["percent"] = []
    elif asked["percent"] and in_money and two_things and not (asked["gain"] or asked["worth"] or asked["paid"]):
        asked["gain"] = in_money  # "in dollars and as a percentage"
    elif asked["percent"] and not (in_money or two_things):
        asked["gain"] = []
    if asked["average_cost"] or asked["income"]:
        asked["paid"] = []
    if asked["income"]:  # "how much did I make in dividends"
        asked["gain"] = [s for s in asked["gain"] if s.name != "gain" or reading.said(s) in ("gain", "profit")]
