"""The pages that AKShare scrapes, as routes of a WireServer, over a small made-up market.

Its real functions run against them. The shapes follow its source, which names most columns by their position.
"""

import io
import json
from datetime import datetime

import openpyxl

from tests.wire_server import Answer

SPOT, KLINES, DATA_CENTRE = "/api/qt/clist/get", "/api/qt/stock/kline/get", "/api/data/v1/get"
NO_ROWS = {"result": None, "success": False, "message": "返回数据为空", "code": 9201}

DAYS = ("2025-12-31", "2026-07-22", "2026-07-23", "2026-07-24")
# By code: the name, the prices traded on DAYS, and the shares outstanding.
STOCKS = {
    "601398": ("工商银行", (7.0, 7.5, 7.6, 7.98), 300e9),
    "603999": ("读者传媒", (20.0, 21.0, 10.2, 11.22), 1e9),
    "002345": ("潮宏基", (10.0, 9.0, 9.1, 8.19), 2e9),
    "920001": ("纬达光电", (5.0, 6.0, 6.0, 6.06), 1e8),
}
# By code: the ex-date, and the new shares and the cash for each ten.
DISTRIBUTIONS = {"603999": ("2026-07-23", 10, 10.0)}
# By code: the name, the type, the NAVs on DAYS, and the published return over a year in percent.
FUNDS = {
    "900001": ("青松成长混合A", "混合型-偏股", (1.0, 1.2, 1.26, 1.197), 31.5),
    "900002": ("白桦稳健债券", "债券型-长债", (1.0, 1.01, 1.01, 1.02), 3.2),
}
# The period's last day, its announcement, the last change to the row, the revenue and the return on equity.
REPORTS = (
    ("2026-03-31", "2026-04-25", "2026-04-25", 2e8, 2.0),
    ("2025-12-31", "2026-03-20", "2026-03-20", 9e8, 8.5),
    ("2024-12-31", "2025-03-20", "2026-03-20", 7e8, 7.0),
)


def serve_china(server, page=100):
    server.routes |= {
        SPOT: lambda request: _spot(request, page),
        KLINES: _klines,
        DATA_CENTRE: _data_centre,
        "/securities/api/data/get": _indicators,
        "/sseQuery/commonQuery.do": _shanghai,
        "/api/report/ShowReport": _shenzhen,
        "/nqxxController/nqxxCnzq.do": _beijing,
        "/js/fundcode_search.js": _script("var r = ", [[code, "", *fund[:2], ""] for code, fund in FUNDS.items()]),
        "/data/rankhandler.aspx": _script("var rankData = ", {"datas": [_ranked(code) for code in FUNDS]}),
    }
    for code in FUNDS:
        server.routes |= {f"/pingzhongdata/{code}.js": _navs(code), f"/jbgk_{code}.html": _overview(code)}


def _text(body):
    return Answer(body, headers={"Content-Type": "text/html; charset=utf-8"})


def _script(start, value):
    return _text(f"{start}{json.dumps(value, ensure_ascii=False)};")


def _row(width, **cells):
    return {f"c{at}": cells.get(f"at{at}", "") for at in range(width)}


def _spot(request, page):
    rows = []
    for code, (name, closes, shares) in STOCKS.items():
        price, before = closes[-1], closes[-2]
        known = {
            "f2": price, "f3": round(100 * (price / before - 1), 2), "f5": 50, "f6": 5000 * price, "f8": 1.5,
            "f9": 2 * price, "f12": code, "f14": name, "f15": price, "f16": price, "f17": price, "f18": before,
            "f20": price * shares, "f21": price * shares / 2, "f25": round(100 * (price / closes[0] - 1), 2),
        }  # fmt: skip
        fields = sorted(request.params["fields"].split(","), key=lambda field: int(field[1:]))
        # Asked for f128, the service adds f140 and f141.
        rows.append({field: known.get(field, "-") for field in (*fields, "f140", "f141")})
    rows.append(dict.fromkeys(rows[0], "-") | {"f12": "600001", "f14": "邯郸钢铁"})
    first = (int(request.params["pn"]) - 1) * page
    return {"data": {"total": len(rows), "diff": rows[first : first + page]}}


def _klines(request):
    if request.params["secid"] == "1.000001":
        return {"data": {"klines": [f"{day},1,{4000 + at},1,1,1,1,0" for at, day in enumerate(DAYS)]}}
    if (code := request.params["secid"][2:]) not in STOCKS:
        return {"data": None}
    closes = STOCKS[code][1]
    moves = [round(close - before, 2) for close, before in zip(closes, (closes[0], *closes), strict=False)]
    rows = zip(DAYS, closes, moves, strict=True)
    return {"data": {"klines": [f"{day},{p},{p},{p},{p},50,{5000 * p},0,0,{move},1.5" for day, p, move in rows]}}


def _data_centre(request):
    report, key = request.params["reportName"], request.params["filter"].partition("=")[2].strip("\"')")
    rows = []
    if report == "RPT_SHAREBONUS_DET" and key in DISTRIBUTIONS:
        day, shares, cash = DISTRIBUTIONS[key]
        rows = [_row(30, at5=shares, at8=cash, at11=f"{day} 00:00:00", at12="2025-12-31"), _row(30, at8=3, at12=day)]
    elif report == "RPT_VALUEANALYSIS_DET" and key in STOCKS:
        _, closes, shares = STOCKS[key]
        unused = "CHANGE_RATE NOTLIMITED_MARKETCAP_A FREE_SHARES_A PE_LAR PB_MRQ PEG_CAR PCF_OCF_TTM PS_TTM"
        rows = [
            {"TRADE_DATE": day, "CLOSE_PRICE": close, "TOTAL_MARKET_CAP": close * shares, "TOTAL_SHARES": shares}
            | {"PE_TTM": 3 * close, **dict.fromkeys(unused.split())}
            for day, close in zip(DAYS, closes, strict=True)
        ]
    elif report == "RPT_LICO_FN_CPD":
        rows = [
            _row(37, at0=code, at1=name, at6=out, at10=revenue * place, at11=revenue / 10, at12=equity * place)
            for end, out, _, revenue, equity in REPORTS
            for place, (code, (name, *_)) in enumerate([*STOCKS.items(), ("874000", ("未上市",))], 1)
            if end == key
        ]
    return {"result": {"pages": 1, "data": rows}, "code": 0} if rows else NO_ROWS


def _indicators(request):
    if "603999.SH" not in request.params["filter"]:
        return NO_ROWS
    names = ("REPORT_DATE", "NOTICE_DATE", "UPDATE_DATE", "TOTALOPERATEREVE", "ROEJQ")
    rows = [[f"{cell} 00:00:00" if isinstance(cell, str) else cell for cell in report] for report in REPORTS]
    return {"result": {"data": [dict(zip(names, row, strict=True)) for row in rows]}, "code": 0}


def _listed(first):
    return [(code, stock[0]) for code, stock in STOCKS.items() if code.startswith(first)]


def _shanghai(request):
    others = dict.fromkeys(("SEC_NAME_FULL", "COMPANY_ABBR", "FULL_NAME", "LIST_DATE"), "")
    listed = _listed("6") if request.params["STOCK_TYPE"] == "1" else [("688999", "星辰芯片")]
    return {"result": [{"A_STOCK_CODE": code, "SEC_NAME_CN": name} | others for code, name in listed]}


def _shenzhen(request):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("A股代码", "A股简称"), *((code, " ".join(name)) for code, name in _listed("0"))]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def _beijing(request):
    rows = [_row(48, at38=code, at40=name) for code, name in _listed("9")]
    return _text(f"null({json.dumps([{'totalPages': 1, 'content': rows}])})")


def _growth(navs):
    return [round(100 * (nav / before - 1), 2) for nav, before in zip(navs, (navs[0], *navs), strict=False)]


def _ranked(code):
    name, _, navs, year = FUNDS[code]
    cells = [code, name, "", DAYS[-1], navs[-1], navs[-1], _growth(navs)[-1], "", "", "", "", year, *[""] * 8]
    return ",".join(map(str, [*cells, "0.15%", *[""] * 4]))


def _navs(code):
    navs = FUNDS[code][2]
    times = [int(datetime.fromisoformat(f"{day}T00:00+08:00").timestamp() * 1000) for day in DAYS]
    rows = zip(times, navs, _growth(navs), strict=True)
    trend = [{"x": time, "y": nav, "equityReturn": growth, "unitMoney": ""} for time, nav, growth in rows]
    cumulative = list(zip(times, navs, strict=True))
    return _text(f"var Data_netWorthTrend = {json.dumps(trend)};var Data_ACWorthTrend = {json.dumps(cumulative)};")


def _overview(code):
    name, kind, *_ = FUNDS[code]
    rows = [
        ("基金全称", f"{name}证券投资基金", "基金简称", name),
        ("基金代码", f"{code}（前端）", "基金类型", kind),
        ("发行日期", "2020年01月02日", "成立日期/规模", "2020年02月03日 / 10.071亿份"),
        ("资产规模", "2.64亿元（截止至：2026年06月30日）", "份额规模", "1.5224亿份（截止至：2026年06月30日）"),
        ("基金管理人", "青松基金", "基金经理人", "张三、李四"),
        ("管理费率", "1.20%（每年）", "销售服务费率", "---（每年）"),
    ]
    cells = "".join(f"<tr><th>{a}</th><td>{b}</td><th>{c}</th><td>{d}</td></tr>" for a, b, c, d in rows)
    return _text(f"<table>{cells}</table>")
