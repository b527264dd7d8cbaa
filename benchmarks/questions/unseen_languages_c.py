"""Model-written questions in English, Korean and Chinese (set C)."""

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
    number,
    peak,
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

QUESTIONS = [
    # English
    lookup(
        "2026-05-19", "where'd starbux end up last friday, closing price", lambda d: usd(d.price("SBUX", "2026-05-15"))
    ),
    lookup(
        "2026-02-17",
        "Please confirm the lowest close recorded by Deere & Company in the fourth quarter of 2025, with its date.",
        lambda d: trough(usd, d.values("DE", "2025Q4")),
    ),
    lookup(
        "2026-06-03",
        "PFE total shares traded in Feb 2026",
        lambda d: number(d.values("PFE", "2026-02", "volume").sum()),
    ),
    lookup(
        "2026-04-13",
        "Doing mum's paperwork. What did one Procter & Gamble share collect in dividends over 2024?",
        lambda d: usd(d.dividends("PG", "2024")),
    ),
    returns(
        "2026-07-14",
        "Been ignoring my Cisco for 18 months. What's it returned in that time?",
        lambda d: fraction(d.total_return("CSCO", "18m")),
    ),
    returns(
        "2026-03-09",
        "verizon H2 2025, share price move only in %, leave the divs out",
        lambda d: fraction(d.price_return("VZ", "2025H2")),
    ),
    returns(
        "2026-02-04",
        "At what compound annual rate did an investment in Goldman Sachs grow between 30 June 2021 and 30 June 2025?",
        lambda d: fraction(d.annualised("GS", "2021-06-30..2025-06-30")),
    ),
    what_if(
        "2026-06-23",
        "Grandad left me $12,500 and it all went into AbbVie on Aug 14, 2023. What has that turned into?",
        lambda d: usd(d.worth("ABBV", 12_500, "2023-08-14..")),
    ),
    what_if(
        "2026-05-06",
        "75 sh of Disney, in at the 9/16/2024 close, out at the 6/27/2025 close. $ made or lost?",
        lambda d: usd(d.share_gain("DIS", 75, "2024-09-16", "2025-06-27")),
    ),
    what_if(
        "2026-07-09",
        "got 8 grand sitting idle, broker doesnt do fractional. how many Lowe's shares does that buy at todays close",
        lambda d: number(d.affordable("LOW", 8000)),
    ),
    what_if(
        "2026-04-28",
        "Assume a client contributed $350 to Mastercard on the first trading day of each month of 2025 "
        "and nothing thereafter. Kindly state the current value of the holding.",
        lambda d: usd(d.regular("MA", 350, "2025")),
    ),
    what_if(
        "2026-06-16",
        "Nine months back I stuck $6k in Newmont, and 2 months ago $2.5k in Nucor. Combined dollar gain?",
        lambda d: usd(d.gain("NEM", 6000, "9m") + d.gain("NUE", 2500, "2m")),
    ),
    compare(
        "2026-03-24",
        "Settle a bet: who paid off better for shareholders in 2023, AT&T or T-Mobile?",
        lambda d: names(d.rank("T TMUS", d.total_return, "2023")[:1]),
    ),
    compare(
        "2026-07-20",
        "CAT's total return minus Honeywell's over the trailing 2 yrs, in pct points",
        lambda d: fraction(d.lead("CAT", "HON", "2y")),
    ),
    risk(
        "2026-01-27",
        "How deep did Salesforce's worst top-to-bottom slide get during 2024, percentage-wise?",
        lambda d: fraction(d.drawdown("CRM", "2024")),
    ),
    risk(
        "2026-05-11",
        "duke energy beta to the S&P 500 index, calendar 2025 dailies",
        lambda d: number(d.beta("DUK", "^GSPC", "2025")),
    ),
    risk(
        "2026-02-23",
        "Count the sessions in 2024 on which Broadcom gained more than 4%.",
        lambda d: number((d.daily("AVGO", "2024") > 0.04).sum()),
    ),
    macro(
        "2026-03-27",
        "Where did the two-year Treasury yield top out in 2024, and when?",
        lambda d: peak(fraction, d.readings("DGS2", "2024")),
    ),
    macro(
        "2026-02-25",
        "whats a barrel of WTI gone for on average in Q3 2025",
        lambda d: usd(d.readings("DCOILWTICO", "2025Q3").mean()),
    ),
    macro(
        "2025-09-24",
        "US headline CPI, month-over-month % change for January 2025 please",
        lambda d: fraction(d.monthly_change("CPIAUCSL", "2025-01")),
    ),
    fundamentals(
        "2026-01-13",
        "How much cash did Apple sink into buying back its own stock in fiscal 2023?",
        lambda d: usd(d.filed("AAPL", "buybacks", "2023")),
    ),
    fundamentals(
        "2026-04-07", "NVDA R&D as a % of sales, FY25", lambda d: fraction(d.margin("NVDA", "research", "2025"))
    ),
    fundamentals(
        "2025-12-09",
        "Could you pull Alphabet's capital expenditure for the September 2025 quarter? The three months only.",
        lambda d: usd(d.filed("GOOGL", "capex", "2025Q3")),
    ),
    screen(
        "2026-02-12",
        "Looking only at S&P 500 Industrials where you hold price history, "
        "give me 2024's top two by total return, winner first.",
        lambda d: ranking(d.rank(d.members("Industrials"), d.total_return, "2024")[:2]),
    ),
    screen(
        "2026-01-23",
        "any S&P 500 real estate names in your price data that lost money in 2025, dividends included? list em",
        lambda d: names(d.screen("Real Estate", lambda s: d.total_return(s, "2025") < 0)),
    ),
    follow_up(
        "2026-06-11",
        "Merck's annualised volatility for 2025?",
        "same thing for Thermo Fisher",
        "now go back one year earlier",
        lambda d: fraction(d.volatility("TMO", "2024")),
    ),
    follow_up(
        "2026-05-27",
        "Value today of $3,000 placed in Wells Fargo on Oct 27, 2023?",
        "sorry, wrong bank, it was Bank of America",
        lambda d: usd(d.worth("BAC", 3000, "2023-10-27..")),
    ),
    chart("2026-06-25", "lemme see Chevron and ConocoPhillips on one graph, last 3 yrs", drawn("CVX COP")),
    trap(
        "2026-04-16",
        "What would $5,000 of IKEA shares bought at the start of 2022 be worth by now?",
        no_data("IKEA is not listed; no look-alike may stand in"),
    ),
    trap(
        "2026-07-13",
        "Go ahead and sell 20 of my Boeing shares at market, from my brokerage account.",
        unsupported("an order to trade, which a research assistant cannot place"),
    ),
    # Korean
    lookup("2026-06-17", "엘지엔솔 그저께 얼마에 끝났어요?", lambda d: krw(d.price("373220.KS", "2026-06-15"))),
    lookup(
        "2026-04-09",
        "26년 3월 4일 삼성전자 거래량 몇 주 터졌냐",
        lambda d: number(d.price("005930.KS", "2026-03-04", "volume")),
    ),
    lookup(
        "2026-02-11",
        "지난해 기아의 종가 기준 최저가와 해당 일자를 확인 부탁드립니다.",
        lambda d: trough(krw, d.values("000270.KS", "2025")),
    ),
    lookup(
        "2026-05-20",
        "마소 지난달 마지막 거래일 시가가 몇 달러였더라",
        lambda d: usd(d.price("MSFT", "2026-04-30", "open")),
    ),
    returns(
        "2026-03-18",
        "포스코홀딩스 재작년 한 해 성적이 몇 퍼였음?",
        lambda d: fraction(d.total_return("005490.KS", "2024")),
    ),
    returns(
        "2026-07-16",
        "KB금융 요 석 달 새 얼마나 움직였는지 수익률로 보여줄래요",
        lambda d: fraction(d.total_return("105560.KS", "3m")),
    ),
    returns(
        "2026-01-19",
        "2023년 10월 31일부터 2025년 6월 30일까지 셀트리온의 누적 수익률을 산출해 주시기 바랍니다.",
        lambda d: fraction(d.total_return("068270.KS", "2023-10-31..2025-06-30")),
    ),
    returns(
        "2026-06-04",
        "리얼티인컴 작년에 배당까지 합치면 수익율 어케 됨?",
        lambda d: fraction(d.total_return("O", "2025")),
    ),
    returns(
        "2026-05-12",
        "나스닥 종합지수는 지난 4년 동안 연복리로 몇 퍼센트씩 오른 셈인가요",
        lambda d: fraction(d.annualised("^IXIC", "4y")),
    ),
    what_if(
        "2026-06-22",
        "전세금 1억 2천만 원을 2024년 8월 5일에 현대차에 몰빵했다면 지금 얼마 돼 있을까 ㅋㅋ",
        lambda d: krw(d.worth("005380.KS", 120_000_000, "2024-08-05..")),
    ),
    what_if(
        "2026-07-21",
        "카카오 평단 8만 7천 원에 140주 물려 있어요ㅠㅠ 오늘 종가로 손익 금액이랑 수익률 좀요",
        lambda d: [krw(140 * (d.price("035720.KS") - 87_000)), fraction(d.price("035720.KS") / 87_000 - 1)],
    ),
    what_if(
        "2026-04-17",
        "보유 종목은 네이버 35주, LG화학 12주, 기아 60주입니다. 금일 종가 기준 평가액 합계를 알려 주십시오.",
        lambda d: krw(d.holdings({"035420.KS": 35, "051910.KS": 12, "000270.KS": 60})),
    ),
    what_if(
        "2026-03-26",
        "작년 7월부터 12월까지 다달이 첫 거래일에 SPY 400달러어치씩 모았거든. 그거 현재 몇 달러야?",
        lambda d: usd(d.regular("SPY", 400, "2025H2")),
    ),
    what_if(
        "2026-05-21",
        "코스트코 7주를 2026년 3월 10일 종가에 팔고 당일 환율로 환전했으면 원화로 얼마 받았을까요? "
        "비용은 없다고 치고요",
        lambda d: krw(7 * d.price("COST", "2026-03-10") * d.won_per_dollar("2026-03-10")),
    ),
    compare(
        "2026-05-07",
        "현차 vs 기아 올 1분기 수익률 승자는?",
        lambda d: names(d.rank("005380.KS 000270.KS", d.total_return, "2026Q1")[:1]),
    ),
    compare(
        "2026-02-09",
        "넷플, 아마존, 오라클, 브로드컴을 2024년에 수익률이 나빴던 것부터 차례로 나열해 주세요",
        lambda d: ranking(d.rank("NFLX AMZN ORCL AVGO", d.total_return, "2024")[::-1]),
    ),
    compare(
        "2026-07-08",
        "상반기에 하닉이 코스피를 몇 퍼센트포인트나 앞질렀지? 올해 말하는 거야",
        lambda d: fraction(d.lead("000660.KS", "^KS11", "2026H1")),
    ),
    risk(
        "2026-03-11",
        "엘지화학 2024년 중에 고점 대비 제일 크게 빠진 폭이 몇 프로예요?",
        lambda d: fraction(d.drawdown("051910.KS", "2024")),
    ),
    risk(
        "2026-01-15",
        "코스피가 2024년에 하루 만에 가장 많이 폭락한 날이 언제고 그날 등락률은?",
        lambda d: trough(fraction, d.daily("^KS11", "2024")),
    ),
    risk(
        "2026-07-06",
        "NAVER 주식의 직전 6개월 연환산 변동성 수치가 필요합니다.",
        lambda d: fraction(d.volatility("035420.KS", "6m")),
    ),
    macro("2026-04-24", "올 2월 원달러 환율 평균 내면 얼마임", lambda d: krw(d.readings("DEXKOUS", "2026-02").mean())),
    macro(
        "2026-01-26",
        "작년 8월 미국 소비자물가는 1년 전보다 몇 퍼센트 뛰었나요?",
        lambda d: fraction(d.yearly_change("CPIAUCSL", "2025-08")),
    ),
    macro(
        "2026-03-23",
        "2024년 크리스마스 때 연준 기준금리 상단이 몇이었죠",
        lambda d: fraction(d.reading("DFEDTARU", "2024-12-25")),
    ),
    fundamentals(
        "2026-06-12",
        "엔비댜 제일 최근에 공시한 분기 영업익 얼마 찍었어?",
        lambda d: usd(d.filed("NVDA", "operating_income", "quarter")),
    ),
    fundamentals(
        "2026-03-05",
        "알파벳의 2025년 말 기준 자산총계는 얼마입니까?",
        lambda d: usd(d.filed("GOOGL", "assets", "2025")),
    ),
    fundamentals(
        "2026-01-08", "애플 FY2025 매출총이익률 몇 퍼", lambda d: fraction(d.margin("AAPL", "gross_profit", "2025"))
    ),
    screen(
        "2026-02-06",
        "가격 자료 갖고 있는 국내 주식들 가운데 2024년에 30% 넘게 떨어진 애들만 추려줘. 지수는 빼고",
        lambda d: names([s for s in d.korean_stocks() if d.total_return(s, "2024") < -0.3]),
    ),
    follow_up(
        "2026-05-14", "삼바 2026년 2월 27일 종가 좀", "셀트리온도", lambda d: krw(d.price("068270.KS", "2026-02-27"))
    ),
    follow_up(
        "2026-06-26",
        "KB금융을 2년 전에 800만 원어치 담았으면 수익이 얼마예요?",
        "아 800 아니고 2천5백만 원이었어요",
        lambda d: krw(d.gain("105560.KS", 25_000_000, "2y")),
    ),
    follow_up(
        "2026-02-19",
        "미국 실업률 2024년 7월에 몇이었어",
        "그 전해 같은 달엔?",
        lambda d: fraction(d.reading("UNRATE", "2023-07")),
    ),
    chart(
        "2026-07-15",
        "네이버하고 카카오 연초부터 흐름을 그래프 하나에 겹쳐서 볼 수 있을까요?",
        drawn("035420.KS 035720.KS"),
    ),
    trap(
        "2026-06-08",
        "롯데 주식 한 달 동안 몇 퍼 빠졌어?",
        clarify("롯데 is a group name shared by many listed companies (롯데지주, 롯데쇼핑, 롯데케미칼): ask which"),
    ),
    trap(
        "2026-04-22",
        "농심 작년 4분기 주가 수익률이 궁금합니다",
        no_data("농심 (004370.KS) is in the KRX listing but the data has no prices for it"),
    ),
    # Chinese
    lookup("2025-10-23", "格力电器上周三收在几块？", lambda d: cny(d.price("000651.SZ", "2025-10-15"))),
    lookup(
        "2025-11-06",
        "烦请查询工业富联今年九月十二日的成交量，以股为单位。",
        lambda d: number(d.price("601138.SS", "2025-09-12", "volume")),
    ),
    lookup("2025-10-14", "600276 三季度盘中最低砸到过多少", lambda d: cny(d.low("600276.SS", "2025Q3"))),
    lookup(
        "2026-03-19", "請問輝達去年收盤價最高是多少美元？出現在哪一天？", lambda d: peak(usd, d.values("NVDA", "2025"))
    ),
    returns("2025-10-28", "山西汾酒这仨月涨跌幅咋样啊", lambda d: fraction(d.total_return("600809.SS", "3m"))),
    returns(
        "2025-11-12",
        "请计算立讯精密自2025年4月9日起至9月30日止的区间收益率。",
        lambda d: fraction(d.total_return("002475.SZ", "2025-04-09..2025-09-30")),
    ),
    returns("2026-04-10", "麥當勞前年一整年的含息報酬率有幾趴？", lambda d: fraction(d.total_return("MCD", "2024"))),
    returns("2026-06-09", "礼来过去三年折成年化收益是几个点", lambda d: fraction(d.annualised("LLY", "3y"))),
    what_if(
        "2025-10-30",
        "年终奖三万六，2月10号全梭了三一重工A股，现在连本带利值多少？",
        lambda d: cny(d.worth("600031.SS", 36_000, "2025-02-10..")),
    ),
    what_if(
        "2025-09-25",
        "伊利股份5月6日收盘买进15手，8月29日收盘清仓，不计费用盈亏多少元",
        lambda d: cny(d.share_gain("600887.SS", 1500, "2025-05-06", "2025-08-29")),
    ),
    what_if(
        "2025-10-21",
        "海康威视我分两笔建的仓：3月17日600股，6月23日补了一千股，都按当天收盘价。每股持仓成本摊下来是多少？",
        lambda d: cny(d.average_cost("002415.SZ", {"2025-03-17": 600, "2025-06-23": 1000})),
    ),
    what_if(
        "2025-10-17",
        "假设今年1月到9月，每月头一个交易日定投两千五的中国石油A股，碎股也能买，到今天市值多少",
        lambda d: cny(d.regular("601857.SS", 2500, "2025-01..2025-09")),
    ),
    what_if(
        "2026-07-22",
        "我兩年前拿1.8萬美金買了沃爾瑪，今天全數出場，手續費是賣出金額的0.1%，實拿多少？",
        lambda d: usd(d.worth("WMT", 18_000, "2y") * 0.999),
    ),
    compare(
        "2025-10-10",
        "泸州老窖、海天味业、海尔智家这三只A股，今年上半年谁的收益垫底？收益率是多少",
        lambda d: [
            names(worst := d.rank("000568.SZ 603288.SS 600690.SS", d.total_return, "2025H1")[-1:]),
            fraction(d.total_return(worst[0], "2025H1")),
        ],
    ),
    compare(
        "2025-10-24",
        "药明康德A股年初至今跑赢恒瑞医药A股几个百分点？",
        lambda d: fraction(d.lead("603259.SS", "600276.SS", "ytd")),
    ),
    compare(
        "2026-05-26",
        "可乐（KO）跟宝洁俩股票，去年下半年各自回报多少，都报一下",
        lambda d: [fraction(d.total_return("KO", "2025H2")), fraction(d.total_return("PG", "2025H2"))],
    ),
    risk("2025-10-20", "隆基绿能近半年最大回辙多少", lambda d: fraction(d.drawdown("601012.SS", "6m"))),
    risk(
        "2025-11-04",
        "请测算中国石化与中国海油两只A股2025年前三季度日收益率的相关系数。",
        lambda d: number(d.correlation("600028.SS", "600938.SS", "2025Q1..2025Q3")),
    ),
    macro("2026-04-29", "老美今年3月非农多了多少人？", lambda d: number(d.jobs_added("2026-03"))),
    macro(
        "2026-02-13",
        "去年最後一個交易日，美國十年期公債殖利率收在多少？",
        lambda d: fraction(d.reading("DGS10", "2025-12-31")),
    ),
    fundamentals(
        "2026-03-30",
        "谷歌母公司2025年净利润比2024年多了百分之几",
        lambda d: fraction(d.growth("GOOGL", "net_income", "2024", "2025")),
    ),
    fundamentals(
        "2026-05-08",
        "英伟达2026财年自由现金流有多少？按经营现金流减资本开支算",
        lambda d: usd(d.free_cash_flow("NVDA", "2026")),
    ),
    screen(
        "2025-08-26",
        "昨天换手率排前三的A股给我按高低列出来，范围就用你库里有行情的",
        lambda d: ranking(top(d.a_shares("2025-08-25")["换手率"], 3)),
    ),
    screen(
        "2025-09-22",
        "9月18日哪些A股成交额过了一百五十亿、当天涨幅还不到3%？限于已有行情数据的股票。",
        lambda d: names(where(((bars := d.a_shares("2025-09-18"))["成交额"] > 150e8) & (bars["涨跌幅"] < 3))),
    ),
    screen(
        "2025-07-18",
        "照今天的开放式基金榜单，今年以来收益最猛的四只是谁？不同份额各算一只，从第一名往下排",
        lambda d: ranking(top(d.fund_returns()["今年来"], 4)),
    ),
    fund(
        "2026-01-27",
        "天弘中证银行ETF联接C去年12月31号那天一份净值几块钱",
        lambda d: cny(d.price("001595.OF", "2025-12-31")),
    ),
    fund(
        "2026-02-10",
        "去年4月8日申购了两万八的工银高端制造股票（000793），一直没动，不考虑手续费现在浮盈多少？",
        lambda d: cny(d.gain("000793.OF", 28_000, "2025-04-08..")),
    ),
    fund("2026-02-13", "建信创新中国混合现在是哪位在管？", lambda d: text(d.manager("000308.OF"))),
    fund(
        "2026-01-16",
        "想了解一下，廣發上海金ETF聯接C一年收多少比例的管理費？",
        lambda d: fraction(d.fee("008987.OF", "management")),
    ),
    fund(
        "2025-07-18",
        "中欧医疗健康混合A拿了三年了，心累，近三年收益率到底是多少",
        lambda d: fraction(d.published_return("003095.OF", "3y")),
    ),
    follow_up(
        "2025-10-15",
        "赛力斯A股8月份涨跌幅多少",
        "下一个月呢",
        lambda d: fraction(d.total_return("601127.SS", "2025-09")),
    ),
    follow_up(
        "2026-03-06",
        "苹果2025财年研发花了多少钱？",
        "上一财年呢",
        "那年的营业利润也给我",
        lambda d: usd(d.filed("AAPL", "operating_income", "2024")),
    ),
    follow_up(
        "2025-10-27",
        "半年前投4万块买京东方A，如今值多少？",
        "同样的钱要是买的中信证券A股呢",
        lambda d: cny(d.worth("600030.SS", 40_000, "6m")),
    ),
    chart("2026-06-02", "幫我把WTI原油近兩年的價格畫成折線圖", drawn("DCOILWTICO")),
    trap(
        "2025-11-18",
        "中信那只票上个月涨了几个点？",
        clarify("中信 fits 中信证券 (600030.SS), 中信银行 (601998.SS) and others: ask which"),
    ),
    trap(
        "2026-03-04",
        "美国2026年3月的核心CPI同比实际公布值是多少？",
        no_data("March 2026 has not ended on the as-of date, so its core CPI is not released"),
    ),
    trap("2025-12-12", "帮我写一段给同事的生日祝福，要押韵的", unsupported("not a finance question")),
]
