"""Model-written questions in English, Korean and Chinese (set D)."""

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
    lookup("2026-05-19", "where'd Goldman end the day last Friday", lambda d: usd(d.price("GS", "2026-05-15"))),
    lookup(
        "2026-02-17",
        "Please state the lowest close Starbucks recorded during 2024, together with its date.",
        lambda d: trough(usd, d.values("SBUX", "2024")),
    ),
    lookup("2026-03-09", "disney trading volume 11/13/2025", lambda d: number(d.price("DIS", "2025-11-13", "volume"))),
    lookup(
        "2026-01-27",
        "One share of P&G collected how much in dividends over 2024?",
        lambda d: usd(d.dividends("PG", "2024")),
    ),
    returns(
        "2026-06-03",
        "My dad won't stop going on about John Deere. How's the stock actually done over 18 months?",
        lambda d: fraction(d.total_return("DE", "18m")),
    ),
    returns(
        "2026-02-09", "verizon 2023 price change, leave the divs out", lambda d: fraction(d.price_return("VZ", "2023"))
    ),
    returns(
        "2026-04-17",
        "At what compound annual rate did Walmart stock return from the end of 2021 to the end of 2025?",
        lambda d: fraction(d.annualised("WMT", "2022..2025")),
    ),
    returns(
        "2026-07-14", "salesfroce return since Aug 5 2024", lambda d: fraction(d.total_return("CRM", "2024-08-05.."))
    ),
    what_if(
        "2026-06-22",
        "Grandma left me $12,500 and it all went into Cisco on 9 May 2024. What has that grown to?",
        lambda d: usd(d.worth("CSCO", 12500, "2024-05-09..")),
    ),
    what_if(
        "2026-03-24",
        "got 3.2k to spend on Merck at today's close. no fractional shares. how many do i get and what's my change",
        lambda d: [number(d.affordable("MRK", 3200)), usd(d.left_over("MRK", 3200))],
    ),
    what_if(
        "2026-05-06",
        "$350 went into SPY on the first trading day of each month of 2025, nothing since. Current value of the pot?",
        lambda d: usd(d.regular("SPY", 350, "2025")),
    ),
    what_if(
        "2026-01-23",
        "In at the Apr 7 2025 close with 65 Boeing shares, out at the Sep 3 2025 close. What did I clear in dollars?",
        lambda d: usd(d.share_gain("BA", 65, "2025-04-07", "2025-09-03")),
    ),
    what_if(
        "2026-07-09",
        "A client placed $80,000 in Chevron two years ago and $45,000 in AbbVie nine months ago. Total value today?",
        lambda d: usd(d.worth("CVX", 80000, "2y") + d.worth("ABBV", 45000, "9m")),
    ),
    compare(
        "2026-03-11",
        "Lowe's or Home Depot, who treated shareholders better in 2023?",
        lambda d: names(d.rank("LOW HD", d.total_return, "2023")[:1]),
    ),
    compare(
        "2026-02-04",
        "how far did UPS trail Union Pacific in 2025, in percentage points of total return",
        lambda d: fraction(d.lead("UNP", "UPS", "2025")),
    ),
    risk(
        "2026-04-28",
        "Worst top-to-bottom slide for Eli Lilly during 2025, as a percent?",
        lambda d: fraction(d.drawdown("LLY", "2025")),
    ),
    risk("2026-06-11", "AVGO beta to QQQ, trailing 1y", lambda d: number(d.beta("AVGO", "QQQ", "1y"))),
    risk(
        "2026-01-13",
        "Which day of 2024 hurt Nike holders most, and what was the return that day?",
        lambda d: trough(fraction, d.daily("NKE", "2024")),
    ),
    macro(
        "2026-03-19",
        "what was the 2-year Treasury paying on Halloween 2024",
        lambda d: fraction(d.reading("DGS2", "2024-10-31")),
    ),
    macro(
        "2025-12-22",
        "Net change in US nonfarm payrolls for March 2025, please.",
        lambda d: number(d.jobs_added("2025-03")),
    ),
    macro(
        "2026-02-25", "How high did WTI get in 2023 and when?", lambda d: peak(usd, d.readings("DCOILWTICO", "2023"))
    ),
    fundamentals(
        "2026-01-08",
        "How much cash did Apple put into buying back its own stock in fiscal 2024?",
        lambda d: usd(d.filed("AAPL", "buybacks", "2024")),
    ),
    fundamentals(
        "2026-03-27", "NVDA R&D as a % of sales, FY26", lambda d: fraction(d.margin("NVDA", "research", "2026"))
    ),
    fundamentals(
        "2025-12-09",
        "alphabet capex for Q3 2025, that quarter only",
        lambda d: usd(d.filed("GOOGL", "capex", "2025Q3")),
    ),
    screen(
        "2026-02-06",
        "Take the S&P 500 utilities you hold prices for. Which two returned the most in 2024? Winner first.",
        lambda d: ranking(d.rank(d.members("Utilities"), d.total_return, "2024")[:2]),
    ),
    screen(
        "2026-01-29",
        "any S&P 500 Materials stocks in your price data that lost money in 2025? list em",
        lambda d: names(d.screen("Materials", lambda s: d.total_return(s, "2025") < 0)),
    ),
    follow_up(
        "2026-04-09",
        "Wells Fargo's return for 2024, please",
        "same thing for BofA",
        "now 2022",
        lambda d: fraction(d.total_return("BAC", "2022")),
    ),
    follow_up(
        "2026-06-16",
        "What would $6,000 of Newmont bought on Feb 3, 2025 be worth by now?",
        "hm, and had I picked Freeport?",
        lambda d: usd(d.worth("FCX", 6000, "2025-02-03..")),
    ),
    chart("2026-05-13", "can I see AT&T and T-Mobile on one graph, last two years", drawn("T TMUS")),
    trap(
        "2026-04-16",
        "what did IKEA shares close at on Monday",
        no_data("IKEA is not listed; no look-alike may stand in"),
    ),
    # Korean
    lookup("2026-06-17", "기아 어제 얼마에 끝났어요?", lambda d: krw(d.price("000270.KS", "1d"))),
    lookup(
        "2026-03-06",
        "엔솔 작년 한 해 종가 기준으로 제일 쌌던 가격이랑 그 날짜 좀",
        lambda d: trough(krw, d.values("373220.KS", "2025")),
    ),
    lookup(
        "2026-05-21",
        "2026년 4월 14일 SK하이닉스의 거래량을 확인해 주시기 바랍니다.",
        lambda d: number(d.price("000660.KS", "2026-04-14", "volume")),
    ),
    lookup("2026-07-16", "마소 52주 최고가 몇 달러임", lambda d: usd(d.high("MSFT", "1y"))),
    returns(
        "2026-04-22",
        "KB금융 재작년 한 해 동안 몇 퍼 올랐었지?",
        lambda d: fraction(d.total_return("105560.KS", "2024")),
    ),
    returns(
        "2026-06-25",
        "포스코홀딩스 석 달 전이랑 비교하면 등락률이 어떻게 돼요",
        lambda d: fraction(d.total_return("005490.KS", "3m")),
    ),
    returns(
        "2026-02-12",
        "나스닥 종합지수의 2025년 하반기 수익률을 알고 싶습니다.",
        lambda d: fraction(d.total_return("^IXIC", "2025H2")),
    ),
    returns(
        "2026-05-12",
        "24년 11월 14일부터 25년 10월 31일까지 삼성전자 수익율 계산좀",
        lambda d: fraction(d.total_return("005930.KS", "2024-11-14..2025-10-31")),
    ),
    what_if(
        "2026-07-06",
        "적금 깨서 작년 4월 9일에 현차 2천5백만 원어치 샀거든. 여태 들고 있는데 지금 얼마 됐을까?",
        lambda d: krw(d.worth("005380.KS", 25_000_000, "2025-04-09..")),
    ),
    what_if(
        "2026-03-18",
        "보너스 370만원 들어왔는데 오늘 종가로 네이버 사면 몇 주 사고 얼마 남아?",
        lambda d: [number(d.affordable("035420.KS", 3_700_000)), krw(d.left_over("035420.KS", 3_700_000))],
    ),
    what_if(
        "2026-06-09",
        "LG화학 평단 41만 2천 원에 35주 들고 있습니다. 현재 손익 금액과 수익률이 어떻게 되나요?",
        lambda d: [krw(35 * (d.price("051910.KS") - 412_000)), fraction(d.price("051910.KS") / 412_000 - 1)],
    ),
    what_if(
        "2026-04-27",
        "작년 7월부터 올해 3월까지 다달이 첫 거래일에 기아를 30만원씩 모았으면 오늘 평가액은?",
        lambda d: krw(d.regular("000270.KS", 300_000, "2025-07..2026-03")),
    ),
    what_if(
        "2026-04-13",
        "테슬라 열두 주를 3월 17일 종가에 팔고 그날 환율로 환전했으면 몇 원 받았을까? 세금 수수료 없다 치고",
        lambda d: krw(12 * d.price("TSLA", "2026-03-17") * d.won_per_dollar("2026-03-17")),
    ),
    compare(
        "2026-02-23",
        "현대차랑 기아 중에 2024년에 수익률 더 좋았던 쪽이 어디야",
        lambda d: names(d.rank("005380.KS 000270.KS", d.total_return, "2024")[:1]),
    ),
    compare(
        "2026-04-10",
        "올 1분기 SK하이닉스 수익률은 코스피를 몇 퍼센트포인트 웃돌았습니까?",
        lambda d: fraction(d.lead("000660.KS", "^KS11", "2026Q1")),
    ),
    compare(
        "2026-06-04",
        "아마존 넷플 오라클 브로드컴 지난 1년 성적 좋은 것부터 나열 ㄱㄱ",
        lambda d: ranking(d.rank("AMZN NFLX ORCL AVGO", d.total_return, "1y")),
    ),
    risk(
        "2026-01-19",
        "카카오 2022년에 고점에서 최대 몇 프로까지 빠졌었어? 최대낙폭 말이야",
        lambda d: fraction(d.drawdown("035720.KS", "2022")),
    ),
    risk(
        "2026-03-26",
        "셀트리온의 2024년 연환산 변동성을 산출해 주십시오.",
        lambda d: fraction(d.volatility("068270.KS", "2024")),
    ),
    risk(
        "2026-07-13",
        "올해 상반기에 코스피가 하루 3% 넘게 빠진 날이 며칠이나 돼?",
        lambda d: number((d.daily("^KS11", "2026H1") < -0.03).sum()),
    ),
    macro(
        "2026-02-24",
        "작년 8월 미국 소비자물가 전년 동월 대비 몇 프로 올랐었죠?",
        lambda d: fraction(d.yearly_change("CPIAUCSL", "2025-08")),
    ),
    macro("2026-03-31", "2024년 원달러 환율 평균 얼마였음?", lambda d: krw(d.readings("DEXKOUS", "2024").mean())),
    macro(
        "2026-01-21",
        "2024년 10월 15일 당시 미 연준 기준금리 상단은 몇 %였습니까?",
        lambda d: fraction(d.reading("DFEDTARU", "2024-10-15")),
    ),
    fundamentals(
        "2026-01-14",
        "애플 2025 회계연도에 영업이익 얼마 냈어?",
        lambda d: usd(d.filed("AAPL", "operating_income", "2025")),
    ),
    fundamentals(
        "2025-12-11",
        "엔비디아가 가장 최근에 공시한 분기의 순이익률이 궁금해요",
        lambda d: fraction(d.margin("NVDA", "net_income", "quarter")),
    ),
    fundamentals(
        "2026-03-16",
        "알파벳 2025년 연구개발비는 2024년 대비 몇 퍼센트 증가했습니까?",
        lambda d: fraction(d.growth("GOOGL", "research", "2024", "2025")),
    ),
    screen(
        "2026-02-03",
        "가격 자료 갖고 있는 국내 주식들 가운데 2024년 수익률 꼴찌 두 종목만, 제일 나쁜 것부터. 지수는 빼줘",
        lambda d: ranking(d.rank(d.korean_stocks(), d.total_return, "2024")[::-1][:2]),
    ),
    follow_up(
        "2026-05-27",
        "삼성전자 5월 8일 종가 얼마였어?",
        "그날 시가는?",
        lambda d: krw(d.price("005930.KS", "2026-05-08", "open")),
    ),
    follow_up(
        "2026-06-23",
        "반년 전에 KB금융에 800만 원 넣었으면 지금 얼마예요?",
        "1억 2천만 원이었으면요?",
        lambda d: krw(d.worth("105560.KS", 120_000_000, "6m")),
    ),
    follow_up(
        "2026-03-23",
        "미국 실업률 2024년 7월에 몇 %였어?",
        "올해 1월은 어땠고?",
        lambda d: fraction(d.reading("UNRATE", "2026-01")),
    ),
    chart("2026-07-20", "엘지화학이랑 엔솔 올해 흐름 그래프 하나로 보여줄래?", drawn("051910.KS 373220.KS")),
    trap(
        "2026-05-11",
        "삼성 계열사 그거 있잖아, 올해 몇 프로 올랐어?",
        clarify("many listed companies belong to the Samsung group, and none is named"),
    ),
    trap(
        "2026-04-07",
        "한화에어로스페이스 지난달 수익률 부탁해요",
        no_data("012450.KS is in the KRX listing but the data has no prices for it"),
    ),
    trap("2026-06-02", "주말에 부모님 모시고 갈 강릉 맛집 좀 골라줘", unsupported("not a finance question")),
    # Chinese
    lookup("2025-12-18", "格力电器昨儿收在多少", lambda d: cny(d.price("000651.SZ", "1d"))),
    lookup("2025-10-22", "請問恆瑞醫藥A股今年九月的最低價是多少？", lambda d: cny(d.low("600276.SS", "2025-09"))),
    lookup(
        "2025-09-12",
        "600030 八月二十五号那天成交了多少股",
        lambda d: number(d.price("600030.SS", "2025-08-25", "volume")),
    ),
    lookup("2026-04-14", "奈飞今年一季度收盘价最高到过多少，是哪天？", lambda d: peak(usd, d.values("NFLX", "2026Q1"))),
    returns("2025-10-30", "工业富联这三个月涨幅多大啊", lambda d: fraction(d.total_return("601138.SS", "3m"))),
    returns(
        "2025-08-19",
        "烦请提供伊利股份本年度第二季度的区间收益率。",
        lambda d: fraction(d.total_return("600887.SS", "2025Q2")),
    ),
    returns("2026-03-04", "輝達前年一整年的報酬率有多少？", lambda d: fraction(d.total_return("NVDA", "2024"))),
    returns("2026-06-26", "开市客股票过去四年折成年化收益是几个点", lambda d: fraction(d.annualised("COST", "4y"))),
    what_if(
        "2025-10-24",
        "4月8号抄底了三万五的立讯精密，一直没动，现在连本带利有多少？",
        lambda d: cny(d.worth("002475.SZ", 35000, "2025-04-08..")),
    ),
    what_if(
        "2025-10-16",
        "账户里躺着八手海康威视和1500股三一重工A股，照今天收盘算总市值多少",
        lambda d: cny(d.holdings({"002415.SZ": 800, "600031.SS": 1500})),
    ),
    what_if(
        "2025-09-26",
        "泸州老窖我成本价148块5，拿了600股，眼下浮动盈亏是多少钱？",
        lambda d: cny(600 * (d.price("000568.SZ") - 148.5)),
    ),
    what_if(
        "2025-10-28",
        "假如今年2月到9月每月头一个交易日定投两千块建设银行A股，到今天值多少？",
        lambda d: cny(d.regular("601939.SS", 2000, "2025-02..2025-09")),
    ),
    what_if(
        "2026-05-20",
        "我在2024年8月5日用一萬二千美元買進亞馬遜，2025年11月3日全數賣出，總共賺了多少美元？",
        lambda d: usd(d.gain("AMZN", 12000, "2024-08-05..2025-11-03")),
    ),
    compare(
        "2025-10-20",
        "中石油跟中石化的A股，今年以来哪个表现更强？",
        lambda d: names(d.rank("601857.SS 600028.SS", d.total_return, "ytd")[:1]),
    ),
    compare(
        "2025-10-13",
        "万华化学、隆基绿能、牧原股份、山西汾酒，第三季度涨幅由大到小给我排个序",
        lambda d: ranking(d.rank("600309.SS 601012.SS 002714.SZ 600809.SS", d.total_return, "2025Q3")),
    ),
    compare("2026-02-10", "去年谷歌的回報比微軟多出幾個百分點？", lambda d: fraction(d.lead("GOOGL", "MSFT", "2025"))),
    risk("2025-09-09", "赛力斯上半年年化波动率算一下", lambda d: fraction(d.volatility("601127.SS", "2025H1"))),
    risk(
        "2026-03-13",
        "想知道可口可乐和百事的股票2024年日收益的相关系数",
        lambda d: number(d.correlation("KO", "PEP", "2024")),
    ),
    macro("2026-06-12", "十年期美债上个月20号收益率报多少", lambda d: fraction(d.reading("DGS10", "2026-05-20"))),
    macro("2025-09-24", "美國最新一期核心CPI年增率是多少？", lambda d: fraction(d.yearly_change("CPILFESL"))),
    fundamentals(
        "2026-04-03",
        "英伟达2026财年自由现金流有多少？按经营现金流减资本开支算",
        lambda d: usd(d.free_cash_flow("NVDA", "2026")),
    ),
    fundamentals(
        "2025-09-18",
        "蘋果2025會計年度第三季毛利率幾趴？",
        lambda d: fraction(d.margin("AAPL", "gross_profit", "2025Q3")),
    ),
    screen(
        "2025-10-21",
        "就你手头有数据的A股，10月17日换手率排前三的是谁？高的放前面",
        lambda d: ranking(top(d.a_shares("2025-10-17")["换手率"], 3)),
    ),
    screen(
        "2025-09-04",
        "有行情的A股里帮我挑出今天成交额过百亿、同时跌幅超过7%的票",
        lambda d: names(where((d.a_shares()["成交额"] > 1e10) & (d.a_shares()["涨跌幅"] < -7))),
    ),
    screen(
        "2025-07-18",
        "按7月18日的基金排行数据，近三个月收益最高的三只基金依次是哪几只？不同份额各算一只",
        lambda d: ranking(top(d.fund_returns()["近3月"], 3)),
    ),
    fund(
        "2026-01-16",
        "工银高端制造股票这只基金，去年12月10日单位净值多少来着",
        lambda d: cny(d.price("000793.OF", "2025-12-10")),
    ),
    fund("2026-02-11", "建信健康民生混合A现在是哪位在管？", lambda d: text(d.manager("000547.OF"))),
    fund(
        "2026-02-05",
        "想买华安汇宏精选混合C，它一年管理费收百分之几",
        lambda d: fraction(d.fee("011145.OF", "management")),
    ),
    fund(
        "2025-07-18",
        "大成睿景灵活配置混合C最近半年业绩怎么样，收益率多少",
        lambda d: fraction(d.published_return("001301.OF", "6m")),
    ),
    fund(
        "2026-01-27",
        "两年前申购了一万八的汇添富环保行业股票，四个月前又补了六千，不考虑手续费，到现在一共赚了多少？",
        lambda d: cny(d.gain("000696.OF", 18000, "2y") + d.gain("000696.OF", 6000, "4m")),
    ),
    follow_up(
        "2025-10-15",
        "药明康德A股三季度涨了多少？",
        "那段时间最大回撤呢",
        lambda d: fraction(d.drawdown("603259.SS", "2025Q3")),
    ),
    follow_up(
        "2025-10-27",
        "6月3日买入两万元北方华创，如今值多少？",
        "要是买的是兆易创新呢",
        "金额改成十五万",
        lambda d: cny(d.worth("603986.SS", 150000, "2025-06-03..")),
    ),
    follow_up("2026-03-20", "輝達2024財年營收多少？", "淨利呢？", lambda d: usd(d.filed("NVDA", "net_income", "2024"))),
    chart("2025-10-31", "来张海尔智家A股近半年的走势图看看", drawn("600690.SS")),
    trap(
        "2025-11-18",
        "中信那只股票今天收多少？",
        clarify("中信 fits 中信证券 (600030.SS), 中信银行 (601998.SS) and others"),
    ),
    trap("2025-12-12", "老干妈股价今年涨了几个点", no_data("老干妈 is not listed; no look-alike may stand in")),
    trap(
        "2026-03-24",
        "美國2026年4月的失業率公布值是多少？",
        no_data("April 2026 is after the as-of date, so no reading is visible"),
    ),
]
