"""Model-written questions in English."""

from .entries import (
    chart,
    clarify,
    compare,
    drawn,
    follow_up,
    fraction,
    fundamentals,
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
    trap,
    trough,
    unsupported,
    usd,
    what_if,
)

QUESTIONS = [
    lookup("2026-07-16", "last close on mcdonalds?", lambda d: usd(d.price("MCD"))),
    lookup("2026-02-06", "Remind me what Procter & Gamble stock was priced at on Thanksgiving 2025.",
           lambda d: usd(d.price("PG", "2025-11-27"))),
    lookup("2026-05-07", "trading volume for NVDA on 1/27/2025",
           lambda d: number(d.price("NVDA", "2025-01-27", "volume"))),
    lookup("2026-06-16", "Where did Goldman Sachs stock top out and bottom out during the last 52 weeks?",
           lambda d: [usd(d.high("GS", "1y")), usd(d.low("GS", "1y"))]),
    lookup("2026-03-23", "Lowest close for Boeing in 2024 and the date it happened",
           lambda d: trough(usd, d.values("BA", "2024"))),
    lookup("2026-04-13", "Looking for Salesforce's opening price on the morning of Feb 26th.",
           lambda d: usd(d.price("CRM", "2026-02-26", "open"))),

    returns("2026-06-25", "how much is cisco up so far in 2026, percent wise",
            lambda d: fraction(d.total_return("CSCO", "ytd"))),
    returns("2026-02-17", "What kind of return did Home Depot shareholders get in 2021?",
            lambda d: fraction(d.total_return("HD", "2021"))),
    returns("2026-05-21", "Tesla stock, fourth quarter of 2024 - what was the performance?",
            lambda d: fraction(d.total_return("TSLA", "2024Q4"))),
    returns("2026-01-14", "I'd like to know what Mastercard returned between Oct 12, 2022 and Aug 5, 2024.",
            lambda d: fraction(d.total_return("MA", "2022-10-12..2024-08-05"))),
    returns("2026-07-09", "compound annual return for JPM stock, past three years",
            lambda d: fraction(d.annualised("JPM", "3y"))),
    returns("2026-04-16", "catepillar last 9 months, how'd it do", lambda d: fraction(d.total_return("CAT", "9m"))),

    what_if("2026-07-22", "Two years ago I invested $3,500 in Walmart, then topped it up with $1,500 three months ago. "
            "How much money have I made altogether?",
            lambda d: usd(d.gain("WMT", 3500, "2y") + d.gain("WMT", 1500, "3m"))),
    what_if("2026-05-28", "what would 25k of netflix bought on may 11 2022 have grown to by now",
            lambda d: usd(d.worth("NFLX", 25000, "2022-05-11"))),
    what_if("2026-06-11", "My cost is $187.30 a share on 65 shares of Broadcom. Where do I stand, as a dollar gain and "
            "as a percentage?",
            lambda d: [usd(65 * (d.price("AVGO") - 187.3)), fraction(d.price("AVGO") / 187.3 - 1)]),
    what_if("2026-03-17", "With a budget of $7,500, how many full shares of Eli Lilly could I afford at the current "
            "price?", lambda d: number(d.affordable("LLY", 7500))),
    what_if("2026-04-24", "Imagine I'd bought $150 worth of Amazon once a month, starting March 2024 and ending "
            "February 2025. What would that position be worth now?",
            lambda d: usd(d.regular("AMZN", 150, "2024-03..2025-02"))),
    what_if("2026-06-20", "holding 14 GOOGL, 70 Starbucks and 33 Chevron shares, what does that come to",
            lambda d: usd(d.holdings({"GOOGL": 14, "SBUX": 70, "CVX": 33}))),
    what_if("2026-01-26", "We invested $80,000 in QQQ on October 14, 2022. What's left for us if we liquidate today "
            "and the broker keeps 0.4% of the sale?", lambda d: usd(d.worth("QQQ", 80000, "2022-10-14") * 0.996)),

    compare("2026-06-02", "Over the past two years, has Merck or AbbVie been the better stock to own?",
            lambda d: names(d.rank("MRK ABBV", d.total_return, "2y")[:1])),
    compare("2026-02-12", "What was the gap in percentage points between Meta's 2023 return and QQQ's?",
            lambda d: fraction(d.lead("META", "QQQ", "2023"))),
    compare("2026-03-10", "sort XOM, CVX, COP and SLB by how they did in 2024, winner at the top",
            lambda d: ranking(d.rank("XOM CVX COP SLB", d.total_return, "2024"))),
    compare("2026-07-15", "Between Oracle, Cisco, Salesforce and Apple, who has the best return this year and how "
            "much is it?", lambda d: [names(top := d.rank("ORCL CSCO CRM AAPL", d.total_return, "ytd")[:1]),
                                      fraction(d.total_return(top[0], "ytd"))]),

    risk("2026-04-30", "How big was Nike's maximum drawdown across the last two years?",
         lambda d: fraction(d.drawdown("NKE", "2y"))),
    risk("2026-01-12", "what did volatility look like for Oracle stock in 2025 (annualized)",
         lambda d: fraction(d.volatility("ORCL", "2025"))),
    risk("2026-06-29", "Can you calculate the correlation between Verizon and AT&T using the past year of daily "
         "returns?", lambda d: number(d.correlation("VZ", "T", "1y"))),
    risk("2026-03-31", "beta of Amazon relative to QQQ during 2025", lambda d: number(d.beta("AMZN", "QQQ", "2025"))),
    risk("2026-05-15", "On what date did Meta have its biggest daily gain of 2024, and how large was it?",
         lambda d: peak(fraction, d.daily("META", "2024"))),

    macro("2026-04-29", "Can you tell me the most recent annual inflation number for the US?",
          lambda d: fraction(d.yearly_change("CPIAUCSL"))),
    macro("2026-01-27", "what percent of the US labor force was unemployed in july 2024",
          lambda d: fraction(d.reading("UNRATE", "2024-07"))),
    macro("2026-03-19", "Yield on the two-year Treasury note as of September 18, 2024?",
          lambda d: fraction(d.reading("DGS2", "2024-09-18"))),
    macro("2026-05-12", "WTI oil, percent move between June 8, 2022 and December 9, 2022",
          lambda d: fraction(d.reading("DCOILWTICO", "2022-12-09") / d.reading("DCOILWTICO", "2022-06-08") - 1)),
    macro("2026-02-24", "What was the monthly change in nonfarm payrolls for September 2025?",
          lambda d: number(d.jobs_added("2025-09"))),

    fundamentals("2026-01-06", "Nvidia's total sales for fiscal year 2024?",
                 lambda d: usd(d.filed("NVDA", "revenue", "2024"))),
    fundamentals("2025-12-18", "what net margin did apple have in fiscal 2023",
                 lambda d: fraction(d.margin("AAPL", "net_income", "2023"))),
    fundamentals("2026-03-13", "How much net income did Alphabet book in just the fourth quarter of 2025?",
                 lambda d: usd(d.filed("GOOGL", "net_income", "2025Q4"))),
    fundamentals("2025-09-10", "diluted earnings per share from Apple's last quarterly report",
                 lambda d: usd(d.filed("AAPL", "eps", "quarter"))),
    fundamentals("2025-10-09", "By what percentage was Nvidia's Q2 fiscal 2026 revenue higher than the same quarter "
                 "a year before?", lambda d: fraction(d.growth("NVDA", "revenue", "2025Q2", "2026Q2"))),

    screen("2026-02-04", "Looking only at S&P 500 Materials stocks with price data, give me the top 3 by 2024 return, "
           "highest to lowest.", lambda d: ranking(d.rank(d.members("Materials"), d.total_return, "2024")[:3])),
    screen("2026-06-18", "do any of the S&P 500 Financials you have prices for show a gain of more than 15% over the "
           "past year? which ones", lambda d: names(d.screen("Financials", lambda s: d.total_return(s, "1y") > 0.15))),
    screen("2026-01-28", "Find the S&P 500 Communication Services stocks in your price data with a positive 2025 "
           "return and annualized volatility below 25% for that year.", lambda d: names(d.screen(
               "Communication Services", lambda s: d.total_return(s, "2025") > 0 and d.volatility(s, "2025") < 0.25))),

    follow_up("2026-03-04", "What did Pfizer stock return in 2023?", "ok now do Lilly",
              lambda d: fraction(d.total_return("LLY", "2023"))),
    follow_up("2026-07-17", "UnitedHealth 6 month performance", "Can you stretch that to two years?",
              lambda d: fraction(d.total_return("UNH", "2y"))),
    follow_up("2026-05-22", "How much would $6,000 invested in Visa on April 3, 2023 be worth at this point?",
              "and if it had been $15,000?", lambda d: usd(d.worth("V", 15000, "2023-04-03"))),
    follow_up("2026-02-11", "Tell me how AMD shares performed in 2022.", "How volatile were they?",
              lambda d: fraction(d.volatility("AMD", "2022"))),
    follow_up("2026-04-08", "Apple's operating income in fiscal 2023?", "same for 2024", "what was gross profit then",
              lambda d: usd(d.filed("AAPL", "gross_profit", "2024"))),

    chart("2026-06-24", "can I get a chart comparing Microsoft and Amazon since the beginning of 2025",
          drawn("MSFT AMZN")),

    trap("2026-05-14", "How did Airbnb shares perform over the last six months?", no_data("ABNB has no prices")),
    trap("2026-07-13", "what's the stock price of American right now",
         clarify("American Express, American Tower, American Electric Power and others fit about equally")),
    trap("2026-03-20", "My laptop won't connect to the wifi, any ideas?", unsupported("not a finance question")),
]  # fmt: skip
