"""Twenty questions, with what a model that makes no mistake would say. Both teams get the same work and words."""

from dataclasses import dataclass

YEAR = "period(kind='named', start='2026-01-01', grain='year')"
LAST_YEAR = "period(kind='named', start='2025-01-01', grain='year')"
TRAILING = "period(kind='trailing', count=1, grain='year')"
MONTH = "period(kind='trailing', count=1, grain='month')"

SURVEY = {
    "given": ["The subject and the period, from the question"],
    "to_look_up": ["Its prices and filings", "What the news says"],
    "to_derive": ["The figures asked for"],
}
FINDINGS = ["The move is large beside its benchmark's.", "The articles tie it to results and to demand."]
AGAINST = ["One period says little, and the articles mix reporting with opinion."]
UNKNOWN = ["Whether the next results will bear it out."]


@dataclass(frozen=True)
class Script:
    question: str
    figures: tuple[str, ...]
    search: str = ""
    """A research question has one. It then goes to the Analyst too."""
    chart: str = ""

    @property
    def plan(self) -> list[str]:
        ids = [f"v{number}" for number in range(len(self.figures))]
        lines = [f"{id} = {call}" for id, call in zip(ids, self.figures, strict=True)]
        drawn = [f"line = {self.chart}", "chart = [line]"] if self.chart else []
        return [*lines, *drawn, f"results = [{', '.join(ids)}]"]

    @property
    def tasks(self) -> dict[str, str]:
        """By agent, in the order of work."""
        tasks = {"DataCollector": "Compute the figures that the question turns on."}
        if self.search:
            tasks |= {"WebSearcher": "Find what the news says.", "Analyst": "Weigh the figures and the articles."}
        return tasks | ({"Visualizer": "Draw the history."} if self.chart else {})

    def answer(self, figure: str, source: str) -> str:
        lead = f"The figure that this turns on is {figure}."
        if not self.search:
            return lead
        points = [f"- {each.removesuffix('.')} {source}." for each in FINDINGS]
        return "\n\n".join([lead, "**For**", "\n".join(points), "**Against**", *AGAINST, "**Not known**", *UNKNOWN])


def gain(symbol: str, period: str = TRAILING, stat: str = "") -> str:
    return f"total_return(of='{symbol}', period={period}{f', stat={stat!r}' if stat else ''})"


def of(field: str, symbol: str, period: str = "") -> str:
    return f"{field}(of='{symbol}'{f', period={period}' if period else ''})"


def research(question: str, symbol: str, words: str, *more: str, period: str = TRAILING, chart: bool = False) -> Script:
    benchmark = "^KS11" if symbol.endswith(".KS") else "SPY"
    figures = (gain(symbol, period), gain(benchmark, period), of("max_drawdown", symbol, period), *more)
    search = f"news = articles(of='{symbol}', words='{words}')"
    return Script(question, figures, search, gain(symbol, period, "history") if chart else "")


FIGURES = [
    Script("How has Nvidia done this year?", (gain("NVDA", YEAR),)),
    Script("What is Apple's P/E?", (of("pe", "AAPL"),)),
    Script("Compare Microsoft and Amazon over the past year", (gain("MSFT"), gain("AMZN"))),
    Script("What was Tesla's maximum drawdown in 2025?", (of("max_drawdown", "TSLA", LAST_YEAR),)),
    Script("How volatile has Meta been over the last 12 months?", (of("volatility", "META", TRAILING),)),
    Script("삼성전자 올해 수익률 얼마야?", (gain("005930.KS", YEAR),)),
    Script("贵州茅台2025年涨了多少?", (gain("600519.SS", LAST_YEAR),)),
    Script("Had I snoozed through all of 2025 clutching Oracle, would I be grinning?", (gain("ORCL", LAST_YEAR),)),
    Script("Netflix's stomach-churn factor for 2025, please", (of("volatility", "NFLX", LAST_YEAR),)),
    Script("엔비디아 작년에 제일 아찔했던 구간은 얼마나 깊었어?", (of("max_drawdown", "NVDA", LAST_YEAR),)),
]
"""The last three are worded so that the planner should need the model."""

RESEARCH = [
    research("Is Nvidia a good investment, and what could go wrong?", "NVDA", "risk", of("pe", "NVDA"), chart=True),
    research("Should I be worried about Apple before earnings?", "AAPL", "earnings", of("pe", "AAPL")),
    research("Is Alphabet a better business than the market thinks?", "GOOGL", "cloud", of("pe", "GOOGL"), chart=True),
    research("Why has Oracle moved so much this month?", "ORCL", "AI", period=MONTH),
    research("Is Tesla's story still intact?", "TSLA", "deliveries", chart=True),
    research("Is Microsoft's AI spending paying off?", "MSFT", "AI spending"),
    research("How exposed is Amazon to tariffs?", "AMZN", "tariffs"),
    research("Is Meta worth holding for the long run?", "META", "AI", chart=True),
    research("SK하이닉스 지금 사도 괜찮을까?", "000660.KS", "HBM", chart=True),
    research("博通的前景怎么样，风险在哪里?", "AVGO", "AI chips"),
]
