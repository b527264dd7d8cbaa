"""Invented articles, and an embedder whose vectors can be worked out by hand."""

import numpy as np

from tests.desks import articles, closes
from tieout.values.errors import ModelError

AS_OF = "2026-07-24"
CAUSE = "Oracle shares fell 10% on Wednesday after the company raised its capital spending plan to $50 billion."
SIDEBAR = "Rhubarb growers in Yorkshire expect a bumper harvest from their candlelit sheds."
RESULTS = "Tesla reported second-quarter revenue of $31.7 billion and earnings of $0.44 per share."
PREVIEW = "Tesla is expected to report second-quarter revenue of $29.9 billion next week."


def article(name, day, title, text):
    return {"title": title, "url": f"https://news.example/{name}", "date": day, "text": text}


ARTICLES = [
    article(
        "oracle-falls",
        "2026-07-22",
        "Oracle falls as it lifts spending",
        f"{CAUSE} The plan is to be paid for with $18 billion of new bonds. "
        f"Oracle said that demand for its cloud exceeds supply. Trading was heavy throughout the afternoon. {SIDEBAR}",
    ),
    article("oracle-copy", "2026-07-22", "Oracle falls as it lifts spending - Daily Wire Service", CAUSE),
    article("oracle-later", "2026-07-28", "Oracle falls on a downgrade", "Oracle fell after a downgrade to BBB."),
    article("oracle-undated", None, "Oracle falls on an outage", "Oracle fell after an outage in Phoenix."),
    article("oracle-old", "2026-03-02", "Oracle falls on a lost bid", "Oracle fell after it lost a bid in Utah."),
    article("tesla-preview", "2026-07-14", "Tesla Q2 earnings preview", PREVIEW),
    article("tesla-results", "2026-07-21", "Tesla Q2 results beat estimates", RESULTS),
    article(
        "nvidia-deal",
        "2026-07-10",
        "Nvidia signs a deal with Quillon",
        "Nvidia signed a five-year deal with Quillon to build optical switches. The deal is worth $740 million.",
    ),
    article(
        "nvidia-wind",
        "2026-07-08",
        "Nvidia buys wind power from Skerry",
        "Nvidia agreed to buy wind power from Skerry Energy for 25 years.",
    ),
    article(
        "apple-suit", "2026-06-03", "Apple sues Brindle", "Apple filed a lawsuit against Brindle over three patents."
    ),
    article(
        "apple-suit-ends",
        "2026-07-15",
        "Judge dismisses Apple lawsuit",
        "A judge in Oakland dismissed Apple's lawsuit against Brindle, and awarded it $2 million in costs.",
    ),
    article(
        "apple-bonds", "2026-07-20", "Apple (NASDAQ:AAPL) sells bonds", "Apple (NASDAQ:AAPL) fell after a bond sale."
    ),
    article(
        "chip-makers",
        "2026-07-06",
        "Intel vs. Nvidia: two chip makers compared",
        "Intel makes processors for laptops. The company's revenue was $12.5 billion in the second quarter of 2026. "
        "Nvidia's revenue was $81.1 billion in the second quarter of 2026.",
    ),
    article(
        "fed",
        "2026-06-17",
        "Federal Reserve issues FOMC statement",
        "The Committee decided to lower the target range for the federal funds rate to 3 to 3-1/4 percent. "
        "Voting against this action was Rowan I. Tull, who preferred no change.",
    ),
    article("uk-prices", "2026-07-15", "UK inflation slows", "UK inflation slowed to 2.8% in June, from 3.1% in May."),
    article("de-prices", "2026-07-16", "德国6月通胀回升", "德国6月通胀率回升至2.6%，高于预期。"),
    article("cocoa", "2026-07-17", "Cocoa harvest fails", "Drought has ruined the cocoa harvest in Ghana this season."),
    article(
        "samsung-dividend",
        "2026-07-20",
        "삼성전자, 특별배당 결정",
        "삼성전자는 주당 1200원의 특별배당을 결정했다고 20일 공시했다.",
    ),
    article(
        "hanbit-contract",
        "2026-07-21",
        "한빛정밀, 310억 규모 계약 체결",
        "한빛정밀이 310억원 규모의 장비 공급 계약을 체결했다고 밝혔다. 계약 기간은 내년 3월까지다.",
    ),
    article(
        "moutai-results",
        "2026-07-23",
        "贵州茅台：上半年净利润同比增长9%",
        "贵州茅台公告，上半年净利润为495亿元，同比增长9%。公司拟回购股份。",
    ),
]
FILES = {
    "news.jsonl": articles(*ARTICLES),
    "ORCL.csv": closes({"2026-07-17": 200, "2026-07-21": 200, "2026-07-22": 180, "2026-07-24": 180}),
    "AAPL.csv": closes({"2026-07-17": 300, "2026-07-23": 305, "2026-07-24": 310}),
}


def names(found):
    """The ends of the addresses of some sources or passages."""
    return [each.url.rpartition("/")[2] for each in found if each.url.startswith("https:")]


class Meanings:
    """Each dimension is one meaning. It fails once it has embedded `lasts` texts."""

    WORDS = (("cocoa", "chocolate"), ("oracle",), ("tesla",), ("nvidia",), ("apple",))

    def __init__(self, name="meanings", lasts=None):
        self.name, self.lasts, self.embedded = name, lasts, []

    def prepare(self, *, download):
        return True

    def embed(self, texts, *, is_query=False):
        if self.lasts is not None and len(self.embedded) >= self.lasts:
            raise ModelError("The embedder stopped.")
        self.embedded += [] if is_query else texts
        rows = np.array([[*(any(word in text.lower() for word in own) for own in self.WORDS), 0.1] for text in texts])
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)
