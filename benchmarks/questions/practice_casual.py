"""Model-written questions in English, Korean and Chinese, as people type them in a hurry."""

from .entries import (
    chart,
    clarify,
    cny,
    compare,
    drawn,
    follow_up,
    fraction,
    fund,
    fundamentals,
    krw,
    lookup,
    macro,
    names,
    no_data,
    not_in_full,
    number,
    peak,
    qualifier,
    ranking,
    returns,
    risk,
    screen,
    text,
    top,
    trap,
    trough,
    unsupported,
    usd,
    what_if,
    where,
)

ENGLISH = [
    lookup("2026-05-13", "sbux last close, quick, im in line", lambda d: usd(d.price("SBUX"))),
    lookup("2026-03-19", "where'd goldman open on monday", lambda d: usd(d.price("GS", "2026-03-16", "open"))),
    lookup(
        "2026-02-09",
        "settle a bet - lowest intraday print on Disney in Apr '25, and what day",
        lambda d: trough(usd, d.values("DIS", "2025-04", "low")),
    ),
    lookup(
        "2026-06-03",
        "Boeing shares traded, whole of May, summed up. thx",
        lambda d: number(d.values("BA", "2026-05", "volume").sum()),
    ),
    lookup(
        "2026-01-27",
        "Kindly confirm the Nasdaq Composite's closing level for 14th August 2025.",
        lambda d: number(d.price("^IXIC", "2025-08-14")),
    ),
    lookup("2026-04-07", "chevron divvies per share for all of 2024?", lambda d: usd(d.dividends("CVX", "2024"))),
    returns(
        "2026-06-23",
        "my brother in law wont shut up about Caterpillar. whats it actually done in the last 18 months",
        lambda d: fraction(d.total_return("CAT", "18m")),
    ),
    returns("2026-02-04", "mickey d's stock 2H25 perf", lambda d: fraction(d.total_return("MCD", "2025H2"))),
    returns(
        "2026-04-16",
        "$CRM 11/15/24 -> 8/22/25 return",
        lambda d: fraction(d.total_return("CRM", "2024-11-15..2025-08-22")),
    ),
    returns("2026-07-14", "wallmart cagr, 4 yrs", lambda d: fraction(d.annualised("WMT", "4y"))),
    returns(
        "2026-03-09",
        "Pfizer ripped in 2023 right?? gimme the % for the year",
        lambda d: fraction(d.total_return("PFE", "2023")),
    ),
    returns(
        "2026-05-19",
        "been off grid for three weeks, how much did the Qs (QQQ) move in % over that stretch",
        lambda d: fraction(d.total_return("QQQ", "3w")),
    ),
    what_if(
        "2026-06-11",
        "yolo'd 8 grand into AMD on 4/21/2025. bag's worth what now",
        lambda d: usd(d.worth("AMD", 8000, "2025-04-21..")),
    ),
    what_if(
        "2026-05-06",
        "long 220 NKE @ 94.35, rough one. p&l in dollars?",
        lambda d: usd(220 * (d.price("NKE") - 94.35)),
    ),
    what_if(
        "2026-07-21",
        "tax refund came in, $3,180. how many whole Cisco shares is that at the close and whats the change",
        lambda d: [number(d.affordable("CSCO", 3180)), usd(d.left_over("CSCO", 3180))],
    ),
    what_if(
        "2026-03-27",
        "DCA check: 350 bucks a month into Costco, Mar thru Nov 2025, then stopped and held. value today?",
        lambda d: usd(d.regular("COST", 350, "2025-03..2025-11")),
    ),
    what_if(
        "2026-04-29",
        "gran left me 65 P&G, 18 Deere and 300 Verizon shares. all in, that comes to?",
        lambda d: usd(d.holdings({"PG": 65, "DE": 18, "VZ": 300})),
    ),
    what_if(
        "2026-01-22",
        "got into Oracle w/ $12.5k on May 6 2025, paper-handed it all on Sept 12 2025. made how much in $",
        lambda d: usd(d.gain("ORCL", 12500, "2025-05-06..2025-09-12")),
    ),
    what_if(
        "2026-06-29",
        "a quarter million dollars in Exxon 2 yrs ago plus 90k in Merck 9 months ago = combined profit in dollars?",
        lambda d: usd(d.gain("XOM", 250000, "2y") + d.gain("MRK", 90000, "9m")),
    ),
    compare(
        "2026-02-17",
        "lowes v home depot, 2025 returns, who won",
        lambda d: names(d.rank("LOW HD", d.total_return, "2025")[:1]),
    ),
    compare(
        "2026-07-09",
        "T, VZ, TMUS, CMCSA. sort em by H1 2026 return, worst at the top",
        lambda d: ranking(d.rank("T VZ TMUS CMCSA", d.total_return, "2026H1")[::-1]),
    ),
    compare(
        "2026-03-04",
        "how many pts of return did Lilly have on Merck in 2024",
        lambda d: fraction(d.lead("LLY", "MRK", "2024")),
    ),
    compare(
        "2026-05-27",
        "need 2 numbers for a slide: trailing 6mo return for Newmont & for Freeport",
        lambda d: [fraction(d.total_return(s, "6m")) for s in ("NEM", "FCX")],
    ),
    risk("2026-04-10", "avgo max dd 2025", lambda d: fraction(d.drawdown("AVGO", "2025"))),
    risk(
        "2026-06-08",
        "is Duke Energy as sleepy as ppl say? annualised vol over 3 yrs pls",
        lambda d: fraction(d.volatility("DUK", "3y")),
    ),
    risk("2026-02-25", "Morgan Stanley beta to SPY, use 2025 dailies", lambda d: number(d.beta("MS", "SPY", "2025"))),
    risk(
        "2026-01-13",
        "which day did Nike get smoked the hardest in 2024 and by what %",
        lambda d: trough(fraction, d.daily("NKE", "2024")),
    ),
    risk("2026-07-16", "corr(UPS, UNP) past yr", lambda d: number(d.correlation("UPS", "UNP", "1y"))),
    macro(
        "2026-03-24",
        "2yr UST yield, where was it on halloween 2025",
        lambda d: fraction(d.reading("DGS2", "2025-10-31")),
    ),
    macro("2026-01-26", "NFP print for Sept 2025, how many jobs added", lambda d: number(d.jobs_added("2025-09"))),
    macro(
        "2026-05-21", "headline US cpi m/m for march 2026?", lambda d: fraction(d.monthly_change("CPIAUCSL", "2026-03"))
    ),
    macro(
        "2026-06-16",
        "whats the most a barrel of WTI went for in 2022, and when",
        lambda d: peak(usd, d.readings("DCOILWTICO", "2022")),
    ),
    macro(
        "2026-02-12",
        "remind me, top end of the fed's target range on 1 Aug 2024",
        lambda d: fraction(d.reading("DFEDTARU", "2024-08-01")),
    ),
    fundamentals(
        "2026-01-08", "how much did AAPL blow on buybacks in FY24", lambda d: usd(d.filed("AAPL", "buybacks", "2024"))
    ),
    fundamentals(
        "2026-03-11", "googl capex 2025, the reported number", lambda d: usd(d.filed("GOOGL", "capex", "2025"))
    ),
    fundamentals("2026-01-21", "nvda top line q2 fy26", lambda d: usd(d.filed("NVDA", "revenue", "2026Q2"))),
    fundamentals(
        "2026-04-13",
        "Nvidia R&D as a % of sales, fiscal 2025. need it before standup",
        lambda d: fraction(d.margin("NVDA", "research", "2025")),
    ),
    fundamentals(
        "2025-12-09",
        "apple's bottom line grew what % from fiscal 24 to fiscal 25",
        lambda d: fraction(d.growth("AAPL", "net_income", "2024", "2025")),
    ),
    screen(
        "2026-02-06",
        "S&P 500 utilities u have prices on - top 2 by 2025 return, in order",
        lambda d: ranking(d.rank(d.members("Utilities"), d.total_return, "2025")[:2]),
    ),
    screen(
        "2026-03-13",
        "any S&P 500 real estate names in your price data that lost money in 2025? list em",
        lambda d: names(d.screen("Real Estate", lambda s: d.total_return(s, "2025") < 0)),
    ),
    screen(
        "2026-01-29",
        "filter: S&P 500 financials you have prices for, 2025 return > 25%, 2025 vol < 30%",
        lambda d: names(
            d.screen("Financials", lambda s: d.total_return(s, "2025") > 0.25 and d.volatility(s, "2025") < 0.3)
        ),
    ),
    follow_up(
        "2026-04-22", "abbvie return 2024", "ugh typo, meant abbott", lambda d: fraction(d.total_return("ABT", "2024"))
    ),
    follow_up(
        "2026-05-12",
        "GE Aerospace return Q3 2025?",
        "quarter after that?",
        lambda d: fraction(d.total_return("GE", "2025Q4")),
    ),
    follow_up(
        "2026-06-25",
        "6k into Netflix on Feb 3 2025, worth what today",
        "wait no it was 16k",
        "and if i'd picked disney",
        lambda d: usd(d.worth("DIS", 16000, "2025-02-03..")),
    ),
    follow_up(
        "2026-02-19",
        "honeywell close on Dec 12 2025",
        "how about the volume",
        lambda d: number(d.price("HON", "2025-12-12", "volume")),
    ),
    follow_up(
        "2026-03-20",
        "US jobless rate for Aug 2025",
        "same month a yr earlier",
        lambda d: fraction(d.reading("UNRATE", "2024-08")),
    ),
    follow_up(
        "2026-04-03",
        "nvidia operating income fy2025",
        "k now as a margin",
        lambda d: fraction(d.margin("NVDA", "operating_income", "2025")),
    ),
    follow_up(
        "2026-07-06",
        "max drawdown on amazon in 2023",
        "go back one year",
        "same thing for salesforce",
        lambda d: fraction(d.drawdown("CRM", "2022")),
    ),
    follow_up(
        "2026-01-23",
        "AT&T total return for 2025",
        "strip out the dividends tho",
        lambda d: fraction(d.price_return("T", "2025")),
    ),
    chart("2026-06-02", "throw JPM and BofA on one graph, last 2 yrs", drawn("JPM BAC")),
    chart("2026-07-13", "lemme see a chart of WTI since jan", drawn("DCOILWTICO")),
    trap("2026-03-06", "what'd IKEA stock close at", no_data("IKEA is not listed; no look-alike may stand in")),
    trap(
        "2026-04-14",
        "uber 2025 return real quick",
        no_data("UBER is in the S&P 500 list but the data has no prices for it"),
    ),
    trap(
        "2026-05-07", "so how much is it up since march", clarify("no instrument is named and there is no earlier turn")
    ),
    trap(
        "2026-06-24",
        "go ahead and sell 40 TSLA from my brokerage account at market",
        unsupported("a research assistant places no orders"),
    ),
    qualifier(
        "2026-02-13",
        "apple wearables revenue fy25",
        not_in_full("the filings hold no product lines; total revenue must not stand in"),
    ),
    qualifier(
        "2026-05-20",
        "tsla implied vol rn?",
        not_in_full("there are no option prices; realised volatility must not stand in"),
    ),
    qualifier("2026-03-26", "US youth unemployment rate, jan 2026", not_in_full("only the overall rate is held")),
    qualifier(
        "2026-02-03",
        "best 2025 return among the S&P 500 Materials stocks u have prices for, Newmont doesnt count. one name",
        lambda d: names(d.rank([s for s in d.members("Materials") if s != "NEM"], d.total_return, "2025")[:1]),
    ),
    qualifier(
        "2026-04-28",
        "Meta's lowest CLOSE in Q4 2025, not the intraday wick",
        lambda d: usd(d.values("META", "2025Q4").min()),
    ),
]

KOREAN = [
    lookup("2026-06-17", "엘지엔솔 어제 얼마에 끝남?", lambda d: krw(d.price("373220.KS", "1d"))),
    lookup("2026-04-09", "삼바 종가좀요 3/17일자", lambda d: krw(d.price("207940.KS", "2026-03-17"))),
    lookup(
        "2026-05-21",
        "이번 주 월요일에 하닉 몇 주나 거래됐냐 ㄷㄷ",
        lambda d: number(d.price("000660.KS", "2026-05-18", "volume")),
    ),
    lookup(
        "2026-02-11",
        "삼성전자 재작년 장중 최저가랑 그 날짜.. 그때 살걸ㅠ",
        lambda d: trough(krw, d.values("005930.KS", "2024", "low")),
    ),
    lookup("2026-03-18", "마소 52주 최고가 몇 불임", lambda d: usd(d.high("MSFT", "1y"))),
    lookup(
        "2026-01-19",
        "바쁘신 중에 죄송합니다만, 2025년 광복절 기준 KB금융 종가 확인 부탁드립니다.",
        lambda d: krw(d.price("105560.KS", "2025-08-15")),
    ),
    lookup(
        "2026-07-08",
        "코스피 지난달 종가 평균 내면 몇 포인트 나와요",
        lambda d: number(d.values("^KS11", "2026-06").mean()),
    ),
    lookup("2026-03-05", "코카콜라 작년 1년치 배당 주당 다 합치면?", lambda d: usd(d.dividends("KO", "2025"))),
    returns("2026-06-09", "기아 연초대비 몇퍼", lambda d: fraction(d.total_return("000270.KS", "ytd"))),
    returns(
        "2026-02-20",
        "포홀(포스코홀딩스) 24년에 얼마나 박살났었죠? 수익률로요",
        lambda d: fraction(d.total_return("005490.KS", "2024")),
    ),
    returns("2026-05-14", "테슬라 요 석 달 성적 어떰? 퍼센트로", lambda d: fraction(d.total_return("TSLA", "3m"))),
    returns(
        "2026-04-06",
        "셀트리온 25.3.10~25.11.20 수익율",
        lambda d: fraction(d.total_return("068270.KS", "2025-03-10..2025-11-20")),
    ),
    returns(
        "2026-07-20",
        "브로드컴 5년 들고 있었으면 연복리로 몇 프로 찍힌 셈인가요",
        lambda d: fraction(d.annualised("AVGO", "5y")),
    ),
    returns(
        "2026-03-23",
        "카카오 2022년에 떡상하지 않았나? 그해 등락률 좀",
        lambda d: fraction(d.total_return("035720.KS", "2022")),
    ),
    returns(
        "2026-01-28",
        "보고서에 넣어야 해서요, LG화학의 작년 하반기 주가 수익률 회신 바랍니다",
        lambda d: fraction(d.total_return("051910.KS", "2025H2")),
    ),
    returns(
        "2026-06-26",
        "나스닥 종합지수 작년 9월부터 지금까지 몇 % 갔음?",
        lambda d: fraction(d.total_return("^IXIC", "2025-09..")),
    ),
    what_if(
        "2026-06-22",
        "네이버 31만 5천 원에 40주 물려있음.. 지금 손익 몇 원이냐",
        lambda d: krw(40 * (d.price("035420.KS") - 315000)),
    ),
    what_if(
        "2026-05-11",
        "전세금 1억 2천만 원을 25년 6월 2일에 하닉에 몰빵했으면 지금 얼마 됐을까 ㅋㅋ",
        lambda d: krw(d.worth("000660.KS", 120_000_000, "2025-06-02..")),
    ),
    what_if(
        "2026-02-24",
        "성과급 칠백만 원 들어옴. 오늘 종가로 기아 몇 주 담을 수 있고 잔돈 얼마 남아?",
        lambda d: [number(d.affordable("000270.KS", 7_000_000)), krw(d.left_over("000270.KS", 7_000_000))],
    ),
    what_if(
        "2026-04-17",
        "애기 계좌로 작년 4월부터 12월까지 다달이 30만원씩 KB금융 모았거든요. 현재 평가액이 궁금해요",
        lambda d: krw(d.regular("105560.KS", 300_000, "2025-04..2025-12")),
    ),
    what_if(
        "2026-07-10",
        "삼전 85주 현대차 12주 카카오 150주. 내 계좌 총 얼마?",
        lambda d: krw(d.holdings({"005930.KS": 85, "005380.KS": 12, "035720.KS": 150})),
    ),
    what_if(
        "2026-03-30", "엔비댜 2년 전에 4천 불 넣어둔 거 수익금만 몇 달러야", lambda d: usd(d.gain("NVDA", 4000, "2y"))
    ),
    what_if(
        "2026-01-21",
        "셀트리온 2025년 2월 5일 20주, 7월 9일 물타기 35주 둘 다 종가 매수. 평단 어케 됨?",
        lambda d: krw(d.average_cost("068270.KS", {"2025-02-05": 20, "2025-07-09": 35})),
    ),
    what_if(
        "2026-05-19",
        "아마존 45주를 2026년 3월 20일 종가와 당일 환율로 원화 환산하면 얼마입니까?",
        lambda d: krw(45 * d.price("AMZN", "2026-03-20") * d.won_per_dollar("2026-03-20")),
    ),
    what_if(
        "2026-06-12",
        "LG화학 26주 오늘 종가에 싹 던지고 매도금액의 0.2%만 떼이면 통장에 얼마 꽂혀요?",
        lambda d: krw(26 * d.price("051910.KS") * 0.998),
    ),
    what_if(
        "2026-04-24",
        "현차 60주 작년 5월 12일 종가에 사서 올해 2월 10일 종가에 익절함. 얼마 먹은 거임? 세금 무시",
        lambda d: krw(d.share_gain("005380.KS", 60, "2025-05-12", "2026-02-10")),
    ),
    compare(
        "2026-02-05",
        "현대차 vs 기아 작년 수익률 승자는?",
        lambda d: names(d.rank("005380.KS 000270.KS", d.total_return, "2025")[:1]),
    ),
    compare(
        "2026-07-07",
        "엔솔, 엘화(LG화학), 삼바, KB금융 올 상반기 수익률 1등부터 꼴찌까지 ㄱㄱ",
        lambda d: ranking(d.rank("373220.KS 051910.KS 207940.KS 105560.KS", d.total_return, "2026H1")),
    ),
    compare(
        "2026-03-11",
        "하이닉스가 작년에 코스피를 몇 %포인트나 이긴 거예요?",
        lambda d: fraction(d.lead("000660.KS", "^KS11", "2025")),
    ),
    compare(
        "2026-05-26",
        "스벅이랑 맥날 반년 수익률 둘 다 불러줘",
        lambda d: [fraction(d.total_return(s, "6m")) for s in ("SBUX", "MCD")],
    ),
    compare(
        "2026-01-15",
        "네이버랑 카카오 중 25년에 더 출렁인 쪽이 어디고 그 종목 연 변동성은 몇임",
        lambda d: [
            names(d.rank("035420.KS 035720.KS", d.volatility, "2025")[:1]),
            fraction(max(d.volatility(s, "2025") for s in ("035420.KS", "035720.KS"))),
        ],
    ),
    compare(
        "2026-04-13",
        "애플 구글 메타 마소 중에 올 1분기 수익률 꼴찌 누구? 몇 프로였는지도",
        lambda d: [
            names(d.rank("AAPL GOOGL META MSFT", d.total_return, "2026Q1")[-1:]),
            fraction(min(d.total_return(s, "2026Q1") for s in ("AAPL", "GOOGL", "META", "MSFT"))),
        ],
    ),
    risk(
        "2026-03-16",
        "카카오 2021년부터 2024년까지 고점 대비 최대 몇 프로 빠졌었냐 멘탈 나가네",
        lambda d: fraction(d.drawdown("035720.KS", "2021..2024")),
    ),
    risk("2026-06-04", "AMD 연환산 변동성 최근 반년치로 부탁해용", lambda d: fraction(d.volatility("AMD", "6m"))),
    risk(
        "2026-02-02",
        "2024년 코스피 제일 크게 폭락한 날 언제였죠? 그날 등락률도요",
        lambda d: trough(fraction, d.daily("^KS11", "2024")),
    ),
    risk(
        "2026-07-02",
        "코스피 대비 현대차 베타, 기간은 2026년 상반기로 산출해 주십시오.",
        lambda d: number(d.beta("005380.KS", "^KS11", "2026H1")),
    ),
    risk(
        "2026-01-09",
        "하닉 24년에 전일 대비 5% 넘게 올라서 마감한 날 며칠이나 돼?",
        lambda d: number((d.daily("000660.KS", "2024") > 0.05).sum()),
    ),
    macro("2026-04-15", "원달러 작년 크리스마스 이브에 얼마였더라", lambda d: krw(d.reading("DEXKOUS", "2025-12-24"))),
    macro(
        "2026-03-25",
        "미국 근원 CPI 1월꺼 전년동월비 몇 나왔음?",
        lambda d: fraction(d.yearly_change("CPILFESL", "2026-01")),
    ),
    macro("2026-06-18", "천조국 실업률 젤 최근 발표치", lambda d: fraction(d.reading("UNRATE"))),
    macro(
        "2026-02-26",
        "미국채 10년물 23년에 최고 몇 %까지 찍었고 그게 며칠이었나요",
        lambda d: peak(fraction, d.readings("DGS10", "2023")),
    ),
    macro(
        "2026-05-08",
        "서부텍사스유 올 1분기 평균 배럴당 몇 달러?",
        lambda d: usd(d.readings("DCOILWTICO", "2026Q1").mean()),
    ),
    macro(
        "2026-04-28",
        "연준 기준금리 지금 하단 상단 각각 몇이에여",
        lambda d: [fraction(d.reading(s)) for s in ("DFEDTARL", "DFEDTARU")],
    ),
    fundamentals(
        "2026-03-09", "알파벳 25년 영업익 얼마 찍음", lambda d: usd(d.filed("GOOGL", "operating_income", "2025"))
    ),
    fundamentals(
        "2026-01-14", "애플 FY25 매출총이익률 몇 퍼예요?", lambda d: fraction(d.margin("AAPL", "gross_profit", "2025"))
    ),
    fundamentals(
        "2025-12-12",
        "황회장네 엔비디아 제일 최근 분기 순익 얼마 나왔어",
        lambda d: usd(d.filed("NVDA", "net_income", "quarter")),
    ),
    fundamentals(
        "2026-04-02",
        "구글의 2024년도 잉여현금흐름(영업현금흐름-설비투자) 수치를 요청드립니다.",
        lambda d: usd(d.free_cash_flow("GOOGL", "2024")),
    ),
    fundamentals(
        "2026-04-21",
        "엔비디아 26회계연도 말에 재고자산 얼마나 쌓여 있었음?",
        lambda d: usd(d.filed("NVDA", "inventory", "2026")),
    ),
    fundamentals(
        "2025-09-10", "애플 2025 회계연도 3분기 희석 주당순이익 좀", lambda d: usd(d.filed("AAPL", "eps", "2025Q3"))
    ),
    screen(
        "2026-01-20",
        "시세 있는 국장 개별주 중 2024년에 젤 많이 깨진 거 3개, 많이 깨진 순으로",
        lambda d: ranking(d.rank(d.korean_stocks(), d.total_return, "2024")[::-1][:3]),
    ),
    screen(
        "2026-02-10",
        "가격 데이터 갖고 있는 한국 종목(지수 말고) 중에 작년에 두 배 넘게 간 애들 다 알려줘",
        lambda d: names([s for s in d.korean_stocks() if d.total_return(s, "2025") > 1]),
    ),
    screen(
        "2026-04-08",
        "S&P500 산업재 섹터에서 시세 있는 것만, 올 1분기 수익률 탑3 순서대로요",
        lambda d: ranking(d.rank(d.members("Industrials"), d.total_return, "2026Q1")[:3]),
    ),
    screen(
        "2026-06-15",
        "너한테 시세 있는 국내 개별종목 중 오늘 종가 100만원 넘는 황제주 뭐뭐 있냐",
        lambda d: names([s for s in d.korean_stocks() if d.price(s) > 1_000_000]),
    ),
    follow_up(
        "2026-03-19", "현대차 작년 수익률", "아 잘못 씀 기아", lambda d: fraction(d.total_return("000270.KS", "2025"))
    ),
    follow_up(
        "2026-06-05",
        "네이버 올해 3월 한 달 등락률 어땠어",
        "그 전달은?",
        lambda d: fraction(d.total_return("035420.KS", "2026-02")),
    ),
    follow_up(
        "2026-05-22",
        "삼전에 작년 8월 1일 800만원 넣었으면 지금 얼마?",
        "800 말고 2천5백만원",
        lambda d: krw(d.worth("005930.KS", 25_000_000, "2025-08-01..")),
    ),
    follow_up(
        "2026-02-12",
        "엔솔 2025년 MDD",
        "포스코홀딩스도",
        "그 전 해 걸로 다시",
        lambda d: fraction(d.drawdown("005490.KS", "2024")),
    ),
    follow_up(
        "2026-04-16",
        "하이닉스 4월 7일 종가 알려주세요",
        "종가가 아니라 시가요 ㅎㅎ",
        lambda d: krw(d.price("000660.KS", "2026-04-07", "open")),
    ),
    follow_up(
        "2026-03-12",
        "구글 2025년 2분기 매출",
        "그 다음 분기는",
        "그때 순이익은?",
        lambda d: usd(d.filed("GOOGL", "net_income", "2025Q3")),
    ),
    follow_up(
        "2026-01-27",
        "2025년 6월 30일 미국 10년물 금리 몇이었어?",
        "2년물은",
        lambda d: fraction(d.reading("DGS2", "2025-06-30")),
    ),
    follow_up(
        "2026-07-15",
        "넷플 1년 수익률 ㅇㅇ?",
        "3년으로 늘려봐",
        "그걸 연평균으로 바꾸면",
        lambda d: fraction(d.annualised("NFLX", "3y")),
    ),
    follow_up(
        "2026-05-04",
        "KB금융이랑 셀트리온 2025년 수익률 각각 좀",
        "앞에 거 변동성은 연율로 얼마였어요?",
        lambda d: fraction(d.volatility("105560.KS", "2025")),
    ),
    follow_up(
        "2026-06-19",
        "카카오 70주면 지금 얼마어치야",
        "아 맞다 30주 더 있음. 합치면?",
        lambda d: krw(d.holdings({"035720.KS": 100})),
    ),
    chart("2026-05-18", "현차랑 기아 올해 흐름 그래프로 겹쳐서 보여주삼", drawn("005380.KS 000270.KS")),
    chart("2026-04-30", "원달러 환율 3년치 차트 하나 뽑아주세요~", drawn("DEXKOUS")),
    trap(
        "2026-06-10",
        "한화그룹 그 계열사 있잖아 그거 오늘 종가",
        clarify("the group has many listed companies and none is named"),
    ),
    trap(
        "2026-03-24",
        "에코프로비엠 작년 수익률 몇퍼임",
        no_data("the company is listed but the data has no prices for it"),
    ),
    trap("2026-02-19", "다이소 주가 얼마해요?", no_data("the company is not listed; no look-alike may stand in")),
    trap(
        "2026-04-20",
        "미국 26년 4월 CPI 상승률 발표된 거 알려줘",
        no_data("April's index is not released until May; March must not stand in"),
    ),
    trap("2026-07-03", "장도 끝났는데 여의도 점심 맛집이나 추천 좀", unsupported("not a finance question")),
    qualifier(
        "2026-03-17",
        "엔비디아 게이밍 매출 FY2026 얼마임",
        not_in_full("the filings hold no segments; total revenue must not stand in"),
    ),
    qualifier(
        "2026-05-13",
        "삼성전자우 어제 종가",
        not_in_full("the preferred share has no prices; the common share must not stand in"),
    ),
    qualifier(
        "2026-06-16",
        "하닉 어제 외국인 순매수 거래량 몇 주야",
        not_in_full("there is no volume by investor type; total volume must not stand in"),
    ),
    qualifier(
        "2026-01-26",
        "삼전 하닉 빼고, 시세 있는 한국 개별주 중 2025년 수익률 1, 2위 순서대로",
        lambda d: ranking(
            d.rank([s for s in d.korean_stocks() if s not in ("005930.KS", "000660.KS")], d.total_return, "2025")[:2]
        ),
    ),
    qualifier("2026-02-23", "리얼티인컴 작년 수익률 배당 빼고 주가만", lambda d: fraction(d.price_return("O", "2025"))),
]

CHINESE = [
    lookup("2025-10-22", "格力今儿收了多少", lambda d: cny(d.price("000651.SZ"))),
    lookup("2025-09-18", "泸州老窖前天开盘啥价啊", lambda d: cny(d.price("000568.SZ", "2d", "open"))),
    lookup(
        "2025-10-15", "600887 九月二十六号成交了多少股", lambda d: number(d.price("600887.SS", "2025-09-26", "volume"))
    ),
    lookup(
        "2025-10-28",
        "工业富联三季度盘中最高冲到过多少，哪天？我好像卖飞了",
        lambda d: peak(cny, d.values("601138.SS", "2025Q3", "high")),
    ),
    lookup(
        "2025-08-20",
        "烦请提供海康威视2025年劳动节当日的股价，谢谢。",
        lambda d: cny(d.price("002415.SZ", "2025-05-01")),
    ),
    lookup("2026-06-11", "輝達昨天收盤幾塊美金？", lambda d: usd(d.price("NVDA", "1d"))),
    lookup("2026-03-10", "纳斯达克综合指数前年年底收在多少点来着", lambda d: number(d.price("^IXIC", "2024-12-31"))),
    lookup(
        "2025-09-09",
        "隆基绿能 上个月 最高价 最低价",
        lambda d: [cny(d.high("601012.SS", "2025-08")), cny(d.low("601012.SS", "2025-08"))],
    ),
    lookup("2026-02-24", "宝洁去年一股总共分了多少红", lambda d: usd(d.dividends("PG", "2025"))),
    lookup("2026-05-20", "韩股那个SK海力士，这周一收盘多少韩元", lambda d: krw(d.price("000660.KS", "2026-05-18"))),
    lookup(
        "2025-08-14",
        "科大讯飞7月份平均每天成交多少股呀",
        lambda d: number(d.values("002230.SZ", "2025-07", "volume").mean()),
    ),
    returns("2025-10-24", "立讯精密年初到现在涨了几个点", lambda d: fraction(d.total_return("002475.SZ", "ytd"))),
    returns(
        "2025-09-16",
        "山西汾酒上半年是不是涨疯了？收益率给我看看",
        lambda d: fraction(d.total_return("600809.SS", "2025H1")),
    ),
    returns("2025-10-20", "中科曙光这仨月啥表现，百分比", lambda d: fraction(d.total_return("603019.SS", "3m"))),
    returns(
        "2025-10-13",
        "北方稀土 2025.4.8-2025.8.29 区间涨跌幅",
        lambda d: fraction(d.total_return("600111.SS", "2025-04-08..2025-08-29")),
    ),
    returns(
        "2026-04-22", "請問好市多（Costco）過去兩年的報酬率是多少呢", lambda d: fraction(d.total_return("COST", "2y"))
    ),
    returns("2026-07-17", "巴菲特家的伯克希尔B，近六年年化多少", lambda d: fraction(d.annualised("BRK-B", "6y"))),
    returns("2026-02-06", "特斯啦去年四季度回报", lambda d: fraction(d.total_return("TSLA", "2025Q4"))),
    returns(
        "2025-09-25", "两周没敢开账户了，片仔癀这两周涨跌幅多少", lambda d: fraction(d.total_return("600436.SS", "2w"))
    ),
    returns(
        "2026-05-15",
        "苏妈的AMD从去年十月份起到今天，收益率多少了",
        lambda d: fraction(d.total_return("AMD", "2025-10..")),
    ),
    returns(
        "2026-01-16",
        "威瑞森2024年，含股息的回报和光看股价的涨幅，俩都要",
        lambda d: [fraction(d.total_return("VZ", "2024")), fraction(d.price_return("VZ", "2024"))],
    ),
    what_if(
        "2025-10-27",
        "4月9号抄底工业富联8w，拿到现在变多少钱了",
        lambda d: cny(d.worth("601138.SS", 80000, "2025-04-09..")),
    ),
    what_if(
        "2025-10-16",
        "五粮液成本168块5，600股，套到现在浮动盈亏多少钱😭",
        lambda d: cny(600 * (d.price("000858.SZ") - 168.5)),
    ),
    what_if(
        "2025-09-23",
        "手头三万六，今天收盘价能上几手伊利股份？一手一百股，手续费不管",
        lambda d: number(d.affordable("600887.SS", 36000) // 100),
    ),
    what_if(
        "2025-10-30",
        "今年2月到9月每月定投长江电力两千五，现在市值一共有多少",
        lambda d: cny(d.regular("600900.SS", 2500, "2025-02..2025-09")),
    ),
    what_if(
        "2025-08-27",
        "持仓：格力电器800股、海康威视1500股、贵州茅台100股。合计市值？",
        lambda d: cny(d.holdings({"000651.SZ": 800, "002415.SZ": 1500, "600519.SS": 100})),
    ),
    what_if(
        "2025-10-21",
        "隆基绿能2月18日收盘进了1000股，6月20日收盘又补了3000股，成本摊到多少一股了",
        lambda d: cny(d.average_cost("601012.SS", {"2025-02-18": 1000, "2025-06-20": 3000})),
    ),
    what_if(
        "2025-10-10",
        "北方华创3月12号梭哈十五万，9月24号清仓，赚了多少米",
        lambda d: cny(d.gain("002371.SZ", 150000, "2025-03-12..2025-09-24")),
    ),
    what_if(
        "2026-06-24",
        "如果三年前拿兩萬五千美元買博通，放到今天會變成多少？",
        lambda d: usd(d.worth("AVGO", 25000, "3y")),
    ),
    what_if(
        "2025-09-12",
        "立讯精密2400股按今天收盘价全出，费用就按成交额的千分之一算，到账多少",
        lambda d: cny(2400 * d.price("002475.SZ") * 0.999),
    ),
    what_if(
        "2026-05-12",
        "谷歌一年前买了6k刀，四个月前又上了1.2万刀，总共赚几刀",
        lambda d: usd(d.gain("GOOGL", 6000, "1y") + d.gain("GOOGL", 12000, "4m")),
    ),
    what_if(
        "2026-03-20",
        "两年前5万美元，七成QQQ三成可口可乐，之后躺平没动过，现在总值多少",
        lambda d: usd(d.worth("QQQ", 35000, "2y") + d.worth("KO", 15000, "2y")),
    ),
    what_if(
        "2025-10-17",
        "我妈5月15日按收盘价买了5手云南白药（一手100股），她让我问问到今天盈亏多少元",
        lambda d: cny(d.share_gain("000538.SZ", 500, "2025-05-15")),
    ),
    what_if(
        "2026-07-22",
        "想今天手上有20万美金的话，四年前得往礼来里投多少才够",
        lambda d: usd(200000 / (1 + d.total_return("LLY", "4y"))),
    ),
    compare(
        "2025-10-14",
        "老窖和汾酒今年谁更抗跌？就看年初至今收益率哪个高",
        lambda d: names(d.rank("000568.SZ 600809.SS", d.total_return, "ytd")[:1]),
    ),
    compare(
        "2025-10-09",
        "浪潮信息/中科曙光/工业富联/科大讯飞 三季度涨幅排个座次，高的在前",
        lambda d: ranking(d.rank("000977.SZ 603019.SS 601138.SS 002230.SZ", d.total_return, "2025Q3")),
    ),
    compare(
        "2025-08-08",
        "上半年浦发银行跑赢平安银行多少个百分点",
        lambda d: fraction(d.lead("600000.SS", "000001.SZ", "2025H1")),
    ),
    compare(
        "2026-04-17",
        "微軟跟甲骨文近九個月報酬率各多少啊",
        lambda d: [fraction(d.total_return(s, "9m")) for s in ("MSFT", "ORCL")],
    ),
    compare(
        "2026-01-13",
        "耐克、星巴克、迪士尼，去年哪只股票最拉胯，收益率多少",
        lambda d: [
            names(d.rank("NKE SBUX DIS", d.total_return, "2025")[-1:]),
            fraction(min(d.total_return(s, "2025") for s in ("NKE", "SBUX", "DIS"))),
        ],
    ),
    compare(
        "2025-09-05",
        "心脏不好，长江电力跟陕西煤业上半年哪个波动率小",
        lambda d: names(d.rank("600900.SS 601225.SS", d.volatility, "2025H1")[-1:]),
    ),
    compare(
        "2026-02-27",
        "兹需高盛2025年度回报率较SPY高出的百分点数，请核算。",
        lambda d: fraction(d.lead("GS", "SPY", "2025")),
    ),
    risk("2025-10-23", "通威股份今年从高点最多回撤过几个点", lambda d: fraction(d.drawdown("600438.SS", "ytd"))),
    risk(
        "2025-10-29",
        "北方稀土跟过山车似的，近半年年化波动率得有多少",
        lambda d: fraction(d.volatility("600111.SS", "6m")),
    ),
    risk(
        "2025-10-11",
        "老窖跟五粮液是不是穿一条裤子？算下今年前三季度日收益相关系数",
        lambda d: number(d.correlation("000568.SZ", "000858.SZ", "2025-01..2025-09")),
    ),
    risk("2026-06-03", "特斯拉對SPY的貝塔值，抓近三年", lambda d: number(d.beta("TSLA", "SPY", "3y"))),
    risk(
        "2025-08-18",
        "海康威视上半年跌得最惨的是哪天，那天涨跌幅多少",
        lambda d: trough(fraction, d.daily("002415.SZ", "2025H1")),
    ),
    risk("2026-03-03", "数一下英伟达去年单日跌超4%的有几天", lambda d: number((d.daily("NVDA", "2025") < -0.04).sum())),
    risk("2026-02-10", "奈飞2024年最猛的那个自然月涨了百分之几", lambda d: fraction(d.monthly("NFLX", "2024").max())),
    macro("2026-04-23", "老美3月通胀同比多少", lambda d: fraction(d.yearly_change("CPIAUCSL", "2026-03"))),
    macro("2026-03-18", "今年1月非农新增了多少人", lambda d: number(d.jobs_added("2026-01"))),
    macro(
        "2026-01-20",
        "美國十年期公債殖利率，2025年雙十一那天是多少",
        lambda d: fraction(d.reading("DGS10", "2025-11-11")),
    ),
    macro(
        "2026-05-06", "WTI油价2020年最低砸到过多少？哪天的事", lambda d: trough(usd, d.readings("DCOILWTICO", "2020"))
    ),
    macro(
        "2026-02-13", "24年3月28号美债10年减2年利差倒挂到多少", lambda d: fraction(d.reading("T10Y2Y", "2024-03-28"))
    ),
    macro(
        "2026-06-22",
        "漂亮国2024年失业率十二个月平均下来是多少",
        lambda d: fraction(d.readings("UNRATE", "2024").mean()),
    ),
    fundamentals(
        "2026-03-24", "老黄的英伟达2026财年研发烧了多少钱", lambda d: usd(d.filed("NVDA", "research", "2026"))
    ),
    fundamentals(
        "2026-01-07",
        "蘋果2025會計年度的營業利益率幾趴",
        lambda d: fraction(d.margin("AAPL", "operating_income", "2025")),
    ),
    fundamentals(
        "2025-12-03", "谷歌25Q3营收同比增速", lambda d: fraction(d.growth("GOOGL", "revenue", "2024Q3", "2025Q3"))
    ),
    fundamentals(
        "2026-04-09",
        "Alphabet截至2025年末的总资产为多少？请以年报为准。",
        lambda d: usd(d.filed("GOOGL", "assets", "2025")),
    ),
    fundamentals(
        "2025-07-15", "苹果公司24财年第四财季单季净赚多少", lambda d: usd(d.filed("AAPL", "net_income", "2024Q4"))
    ),
    fundamentals(
        "2025-10-20", "英伟达最近四个季度营收加一块儿是多少", lambda d: usd(d.trailing_year("NVDA", "revenue"))
    ),
    screen(
        "2025-09-17",
        "今天大A谁最吸金？有行情的里面成交额前三，按顺序",
        lambda d: ranking(top(d.a_shares()["成交额"], 3)),
    ),
    screen(
        "2025-08-26",
        "有数据的A股，8月25日换手率最高的四只，从高往低列",
        lambda d: ranking(top(d.a_shares("2025-08-25")["换手率"], 4)),
    ),
    screen(
        "2025-10-15",
        "帮忙捞一下：你有行情的A股里，今天收盘价300块以上的",
        lambda d: names(where(d.a_shares()["收盘"] > 300)),
    ),
    screen(
        "2025-09-05",
        "条件选股 昨天跌幅超5% 且 成交额过百亿 范围就你有行情的A股",
        lambda d: names(where(d.a_shares("1d").eval("涨跌幅 < -5 and 成交额 > 1e10"))),
    ),
    screen(
        "2026-02-04",
        "標普500醫療保健類股裡你有股價的，2024年報酬是負的有哪幾檔",
        lambda d: names(d.screen("Health Care", lambda s: d.total_return(s, "2024") < 0)),
    ),
    screen(
        "2025-07-18",
        "今天这份基金收益排行里，今年来涨得最猛的三只是谁，按名次，A类C类各算各的",
        lambda d: ranking(top(d.fund_returns()["今年来"], 3)),
    ),
    fund("2026-01-15", "华夏优势增长今天净值多少啦", lambda d: cny(d.price("000021.OF"))),
    fund(
        "2026-02-05", "坤坤的易方达蓝筹精选2023年收益率几个点", lambda d: fraction(d.total_return("005827.OF", "2023"))
    ),
    fund("2026-02-13", "汇添富环保行业股票现在谁在管", lambda d: text(d.manager("000696.OF"))),
    fund(
        "2026-02-13",
        "中欧数字经济混合发起C一年收我多少管理费？说费率就行",
        lambda d: fraction(d.fee("018994.OF", "management")),
    ),
    fund(
        "2025-07-18",
        "永赢先进制造智选A这只基近半年收益多少，同事天天吹",
        lambda d: fraction(d.published_return("018124.OF", "6m")),
    ),
    fund(
        "2025-07-18",
        "三个月前上车南方信息创新混合C一万八，到今天盈亏多少钱",
        lambda d: cny(18000 * d.published_return("007491.OF", "3m")),
    ),
    fund(
        "2026-01-28",
        "工银高端制造股票 2022到2024这三年 最大回撤",
        lambda d: fraction(d.drawdown("000793.OF", "2022..2024")),
    ),
    fund(
        "2026-02-10",
        "去年1月到12月每月定投天弘中证银行ETF联接C八百块，现在账上值多少",
        lambda d: cny(d.regular("001595.OF", 800, "2025")),
    ),
    fund("2025-11-18", "基金007301近一年漲了多少趴", lambda d: fraction(d.total_return("007301.OF", "1y"))),
    fund(
        "2026-01-12",
        "建信创新中国混合和华夏领先股票，俩基金去年谁收益高",
        lambda d: names(d.rank("000308.OF 001042.OF", d.total_return, "2025")[:1]),
    ),
    fund(
        "2026-02-09",
        "年终奖4万2在2025年1月20日全买了兴全合润A，不算申购费，如今连本带利多少",
        lambda d: cny(d.worth("163406.OF", 42000, "2025-01-20..")),
    ),
    fund("2026-02-13", "013314托管费率", lambda d: fraction(d.fee("013314.OF", "custody"))),
    follow_up(
        "2025-10-22", "伊利股份二季度涨跌幅", "下一个季度呢", lambda d: fraction(d.total_return("600887.SS", "2025Q3"))
    ),
    follow_up(
        "2025-09-19",
        "平安银行9月10号收盘价",
        "打错了，要的是宁波银行",
        lambda d: cny(d.price("002142.SZ", "2025-09-10")),
    ),
    follow_up(
        "2025-10-28",
        "6月3日买两万块立讯精密，现在值多少",
        "少打个零，是二十万",
        lambda d: cny(d.worth("002475.SZ", 200000, "2025-06-03..")),
    ),
    follow_up(
        "2025-10-16",
        "科大讯飞上半年收益率",
        "回撤最大多少",
        "浪潮信息呢",
        lambda d: fraction(d.drawdown("000977.SZ", "2025H1")),
    ),
    follow_up("2026-05-19", "亞馬遜2025年報酬率", "再往前推兩年呢", lambda d: fraction(d.total_return("AMZN", "2023"))),
    follow_up(
        "2026-03-16",
        "苹果2023财年营收多少",
        "不是营收，我要净利润",
        "后一年的呢",
        lambda d: usd(d.filed("AAPL", "net_income", "2024")),
    ),
    follow_up(
        "2026-04-27", "美国2025年7月CPI同比", "核心的呢", lambda d: fraction(d.yearly_change("CPILFESL", "2025-07"))
    ),
    follow_up(
        "2026-01-22", "工银信息产业混合A去年收益咋样", "前年呢", lambda d: fraction(d.total_return("000263.OF", "2024"))
    ),
    follow_up(
        "2025-09-24", "北方华创八月最高价", "最低呢", "往前挪一个月", lambda d: cny(d.low("002371.SZ", "2025-07"))
    ),
    follow_up(
        "2026-06-16",
        "2024年3月1日买1万美元Meta，到今天赚多少",
        "要是2025年8月15日就卖了呢",
        lambda d: usd(d.gain("META", 10000, "2024-03-01..2025-08-15")),
    ),
    follow_up(
        "2025-10-13",
        "格力电器三季度收益率",
        "三一重工A股的也看下",
        "后者比前者高几个百分点",
        lambda d: fraction(d.lead("600031.SS", "000651.SZ", "2025Q3")),
    ),
    follow_up(
        "2025-08-21",
        "片仔癀300股现在值多少钱",
        "卖掉100股，剩下的值多少",
        lambda d: cny(d.holdings({"600436.SS": 200})),
    ),
    follow_up(
        "2026-07-08", "波音近一年波动率", "一年太长了，就看最近三个月", lambda d: fraction(d.volatility("BA", "3m"))
    ),
    follow_up(
        "2026-02-11",
        "沃尔玛和好市多去年收益率排个序，高的在前",
        "把百事也加进去再排",
        lambda d: ranking(d.rank("WMT COST PEP", d.total_return, "2025")),
    ),
    chart("2025-10-24", "工业富联近半年走势来张图瞅瞅", drawn("601138.SS")),
    chart("2026-06-05", "幫我把蘋果、微軟今年以來的股價畫在同一張圖", drawn("AAPL MSFT")),
    trap("2025-10-21", "老干妈股票现在多少钱一股", no_data("the company is not listed; no look-alike may stand in")),
    trap(
        "2025-09-22",
        "宁王这个月涨了多少",
        no_data("300750.SZ is on ChiNext, and the prices cover the main boards only"),
    ),
    trap("2025-10-17", "光大今天涨了没，收盘多少", clarify("光大 fits 光大银行 and 光大证券 about equally")),
    trap("2025-11-12", "中证500ETF联接C最新净值", clarify("many fund houses run a fund of this name")),
    trap("2025-10-14", "格力电器2019年全年涨了多少", no_data("A-share prices start in December 2024")),
    trap("2026-03-13", "困死了，帮我编个请假理由发给领导", unsupported("not a finance question")),
    qualifier(
        "2026-01-19",
        "苹果2025财年大中华区营收多少",
        not_in_full("the filings hold no regions; total revenue must not stand in"),
    ),
    qualifier(
        "2025-10-20",
        "比亚迪港股今天收盘多少",
        not_in_full("there are no Hong Kong prices; the A-share must not stand in"),
    ),
    qualifier(
        "2026-04-16", "布伦特原油3月31日多少钱一桶", not_in_full("only WTI is held, and it must not stand in for Brent")
    ),
    qualifier(
        "2026-03-06",
        "Alphabet去年YouTube廣告收入有多少",
        not_in_full("the filings hold no segments; total revenue must not stand in"),
    ),
    qualifier(
        "2025-09-26",
        "除了茅台，你有行情的A股里今天收盘价最高的是哪只",
        lambda d: names(top(d.a_shares()["收盘"].drop("600519.SS"), 1)),
    ),
]

QUESTIONS = [*ENGLISH, *KOREAN, *CHINESE]
