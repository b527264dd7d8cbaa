"""Questions that the planner cannot read, and a model's replies to them. In 2024 Apple went from 100 to 125."""

from tests.scripted import YEAR, Scripted, ledger, opening, step

KOREAN = "애플의 2024년 뚝심 점수는?"
OPEN = "Is Apple a good investment?"
RETURN = f"gain = total_return(of='AAPL', period={YEAR})"
PRICE = "price = close(of='AAPL')"
COLLECT = step("DataCollector", RETURN, PRICE, "results = [gain, price]")
SEARCH = step("WebSearcher", "news = headlines(of='AAPL')")
ANALYSIS = {
    "findings": [{"text": "Apple returned {f1}.", "evidence": ["f1"]}],
    "against": [{"text": "One year is short.", "evidence": ["f1"]}],
    "unknown": ["Its valuation."],
    "compute": ["Its P/E"],
}


def figure(draft, *plan, **others):
    return Scripted(opening=opening("figure", step("DataCollector", *(plan or [RETURN]))), writer=draft, **others)


def research(draft="Apple returned {f1}.", **others):
    replies = {
        "opening": opening("research", COLLECT, SEARCH, step("Analyst"), step("Visualizer")),
        "analyst": ANALYSIS,
        "visualizer": {"values": ["f1"]},
        "ledger": ledger(),
        "writer": draft,
    }
    return Scripted(**replies | others)


def prose(answer):
    """The answer's first paragraph."""
    return answer.markdown.partition("\n\n")[0]


def roles(answer):
    return [call.role for call in answer.calls]


def steps(events, name):
    return [event.data for event in events if event.tag == "SYSTEM" and event.data["step"] == name]
