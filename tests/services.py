"""FRED, Yahoo and GitHub as routes of a WireServer, over a small made-up market. See also china_services.py."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.wire_server import Answer
from tests.yahoo_server import CHART, SEARCH, failure

SCREENER, QUOTES, CALENDAR = "/v1/finance/screener", "/v7/finance/quote", "/calendar/earnings"
STATEMENTS = "/ws/fundamentals-timeseries/v1/finance/timeseries/"
OBSERVATIONS, GRAPH = "/fred/series/observations", "/graph/fredgraph.csv"
SP500 = "/datasets/s-and-p-500-companies/main/data/constituents.csv"
KRX = "/FinanceData/fdr_krx_data_cache/refs/heads/master/data/listing/krx/"


def serve_yahoo(server, charts=None, quotes=(), page=250):
    """`charts` are by symbol, and `quotes` are what the screener and the quote route give."""

    def history(request):
        return (charts or {}).get(request.path.removeprefix(CHART)) or Answer(failure("Not Found", "No data"), 404)

    def screener(request):
        asked = request.json()
        exchanges = [each["operands"][1] for each in asked["query"]["operands"]]
        found = [row for row in quotes if row["exchange"] in exchanges]
        if (asked["sortField"], asked["sortType"]) == ("intradaymarketcap", "DESC"):
            found.sort(key=lambda row: -row["marketCap"])
        rows = found[asked["offset"] :][: min(page, asked["size"])]
        result = {"start": asked["offset"], "count": len(rows), "total": len(found), "quotes": rows}
        return {"finance": {"result": [result], "error": None}}

    def quote(request):
        return {"quoteResponse": {"result": [row for row in quotes if row["symbol"] == request.params["symbols"]]}}

    server.routes |= {
        "/": "<html></html>",
        "/v1/test/getcrumb": "crumb",
        CHART + "*": history,
        SEARCH: {"quotes": []},
        SCREENER: screener,
        QUOTES: quote,
        STATEMENTS + "*": {"timeseries": {"result": [], "error": None}},
    }


def quote(symbol, price, change, value, *, day="2026-07-24", at=None, **others):
    """`change` is in percent, as Yahoo gives it. With `at`, the market is open."""
    korean = symbol.endswith(".KS")
    zone = "Asia/Seoul" if korean else "America/New_York"
    traded = datetime.fromisoformat(f"{day} {at or ('15:30' if korean else '16:00')}").replace(tzinfo=ZoneInfo(zone))
    return {
        "symbol": symbol,
        "longName": f"{symbol} Corporation",
        "exchange": "KSC" if korean else "NYQ",
        "currency": "KRW" if korean else "USD",
        "exchangeTimezoneName": zone,
        "marketState": "REGULAR" if at else "CLOSED",
        "regularMarketTime": int(traded.timestamp()),
        "regularMarketPrice": price,
        "regularMarketChangePercent": change,
        "regularMarketVolume": 1000,
        "marketCap": value,
    } | others


def statements(currency, **lines):
    """A route. Each of `lines` is a type such as annualTotalRevenue, with values by the period's last day."""

    def result(kind):
        months = "12M" if kind.startswith("annual") else "3M"
        rows = [
            {"asOfDate": day, "periodType": months, "currencyCode": currency, "reportedValue": {"raw": value}}
            for day, value in lines.get(kind, {}).items()
        ]
        return {"meta": {"type": [kind]}} | ({kind: [None, *rows]} if rows else {})

    return lambda request: {"timeseries": {"result": [result(kind) for kind in request.params["type"].split(",")]}}


def calendar(*reports):
    """Yahoo's page of earnings dates. Each report is its time as the page writes it, and the EPS or a dash."""
    headings = ("Symbol", "Company", "Earnings Date", "EPS Estimate", "Reported EPS", "Surprise (%)")
    rows = [("X", "X Corporation", time, "1.0", eps, "-") for time, eps in reports]
    cells = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{''.join(f'<th>{each}</th>' for each in headings)}</tr></thead>{cells}</table>"


def serve_fred(server, vintages, page=100_000):
    """`vintages` gives, by series and then by day of release, all its values by date."""

    def known(symbol, day):
        released = [each for each in vintages[symbol] if each <= day]
        return vintages[symbol][max(released)] if released else None

    def refusal(message):
        return Answer({"error_code": 400, "error_message": f"Bad Request.  {message}"}, 400)

    def observations(request):
        asked, today = request.params, str(server.clock.now().date())
        if asked["api_key"] != "good-key":
            return refusal("The value for variable api_key is not registered.")
        if asked["series_id"] not in vintages:
            return refusal("The series does not exist.")
        if (values := known(asked["series_id"], asked.get("realtime_end", today))) is None:
            return refusal("The series does not exist in ALFRED but may exist in FRED.")
        rows, offset = [{"date": day, "value": str(value)} for day, value in values.items()], int(asked["offset"])
        return {"count": len(rows), "offset": offset, "observations": rows[offset : offset + page]}

    def graph(request):
        if (symbol := request.params["id"]) not in vintages:
            return Answer("<!DOCTYPE html><title>Error</title>", 404)
        values = known(symbol, str(server.clock.now().date()))
        return f"observation_date,{symbol}\n" + "".join(f"{day},{value}\n" for day, value in values.items())

    server.routes |= {OBSERVATIONS: observations, GRAPH: graph}
    server.routes["/fred/series"] = lambda request: {"seriess": [{"title": f"Title of {request.params['series_id']}"}]}
