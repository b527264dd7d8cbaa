"""What the figures of a portfolio and of a backtest are called."""

from tieout.market.directory import Directory, title
from tieout.plans.plan import Call
from tieout.portfolio.measures import BY_METHOD

TOOLS = ("portfolio", "breakdown", "rebalance", "backtest", "backtest_result", "holdings", "portfolio_news")
_NAMES = {
    "shares": "number of shares",
    "average_cost": "average cost per share",
    "concentration": "largest weight",
    "change": "change in value",
    "net_deposits": "net amount put in",
    "deposits": "amount put in",
    "withdrawals": "amount taken out",
    "dividends": "dividend income",
    "interest": "interest income",
    "fees": "total of fees",
    "taxes": "total of taxes",
    "dividend_tax": "tax on dividends",
    "twr": "time-weighted return",
    "annualised_twr": "annualised time-weighted return",
    "mwr": "yearly money-weighted return",
    "volatility": "annualised volatility",
    "max_drawdown": "maximum drawdown",
    "sharpe": "Sharpe ratio",
    "proceeds": "total of sales",
    "sold_value": "value of the shares sold",
    "long_term_gain": "unrealised long-term gain",
    "short_term_gain": "unrealised short-term gain",
    "paid_in": "amount paid in",
    "trades": "number of trades",
    "costs": "cost of trading",
}
_OF_TOOL = {
    "rebalance": "amount to trade",
    "backtest": "value",
    "holdings": "list of your holdings",
    "portfolio_news": "headlines",
}
_ON = ("gain", "realised_gain", "unrealised_gain", "unrealised_return", "fees", "taxes")
_JOINTS = (
    dict.fromkeys((*_ON, "long_term_gain", "short_term_gain"), "on")
    | dict.fromkeys(("income", "dividends", "interest", "proceeds", "sold_value", "dividend_tax"), "from")
    | dict.fromkeys(("cash", "shares", "concentration"), "in")
    | dict.fromkeys(("net_deposits", "deposits", "withdrawals"), "for")
)


def measure_name(measure: str) -> str:
    return _NAMES.get(measure, measure.replace("_", " "))


def bare_name(call: Call, directory: Directory) -> str:
    """Without whose it is: "realised gain"."""
    name = _OF_TOOL.get(call.tool) or measure_name(str(call.args["measure"]))
    if "method" in call.args and call.args["measure"] in BY_METHOD:
        return f"{name} ({'FIFO' if call.args['method'] == 'fifo' else 'average cost'})"
    if (call.tool, name) == ("breakdown", "value"):
        return "value held"
    if name in ("beta", "correlation"):
        return f"{name} against {title(directory[str(call.args.get('against', 'SPY'))])}"
    return "drawdown" if (name, call.args.get("stat")) == ("maximum drawdown", "history") else name


def owner(call: Call, directory: Directory) -> str:
    """Whose a portfolio's figure is: "your holding in Apple (AAPL)"."""
    args = {name: str(argument) for name, argument in call.args.items()}
    if "instead" in args:
        return f"the same money in {title(directory[args['instead'].upper()])}"
    account = f'your account "{args["account"]}"' if "account" in args else ""
    if call.tool == "portfolio" and "of" in args:
        part = f"your holding in {title(directory[args['of']])}"
    elif "among" in args:
        part = "those holdings"
    elif group := args.get("sector") or args.get("held_in"):
        part = f"your holdings in {group}"
    else:
        return account or "your portfolio"
    return f"{part} in {account}" if account else part


def name(call: Call, directory: Directory) -> str:
    """Of a single figure, with its owner. That of a line or a column comes from its subject or its rows."""
    bare = bare_name(call, directory)
    if call.tool != "portfolio" or "stat" in call.args:
        return bare
    joint = _JOINTS.get(str(call.args["measure"]), "of")
    return f"{bare}{',' if ' against ' in bare else ''} {joint} {owner(call, directory)}".replace(", of", " for")
