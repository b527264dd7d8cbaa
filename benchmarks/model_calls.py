"""Model calls and tokens for each kind of question, on the sample desk.

    python -m benchmarks.model_calls              with scripted replies
    python -m benchmarks.model_calls --configured with the model that the settings name

The scripts do what the prompts ask for. Their tokens are counted as a quarter of the characters sent and received.
"""

import json
import sys
import tempfile

from tests.scripted import Scripted, ledger, opening, step
from tieout import Desk
from tieout.values.models import Ending

YEAR = "period(kind='named', start='2022-01-01', grain='year')"
RETURN = f"gain = total_return(of='NVDA', period={YEAR})"
HISTORY = f"path = total_return(of='NVDA', period={YEAR}, stat='history')"
PEER = f"peer = total_return(of='AAPL', period={YEAR})"
EXAMPLE = "worth = compound(amount=money(1000, 'USD'), rate=fraction(0.05), periods=number(10), label='value')"
SEARCH = step("WebSearcher", "news = articles(of='NVDA', words='risk export ban')")
OPEN = "Is Nvidia a good investment, and what could go wrong?"
KOREAN = "엔비디아의 2022년 뚝심 점수는?"
RESEARCH = {
    "analyst": {"findings": [{"text": "Nvidia returned {f1}.", "evidence": ["f1"]}], "compute": ["A peer's return"]},
    "visualizer": {"values": ["f2"]},
    "writer": "Nvidia returned {f1} in 2022.",
}


def everyone(*plan):
    collect = step("DataCollector", *plan, instruction="Gather what bears on the case.")
    return opening("research", collect, SEARCH, step("Analyst"), step("Visualizer"))


CASES = [
    ("The planner understands it", 0, "How did Nvidia do in 2022?", {}),
    ("It is asked back", 1, "그 회사 뚝심은 어때?", {"opening": opening("clarify", reply="어느 회사인가요?")}),
    ("Another figure question", 2, KOREAN, {"opening": opening("figure", step("DataCollector", RETURN)), **RESEARCH}),
    (
        "The same, with its plan refused once",
        2,
        KOREAN,
        {"opening": opening("figure", step("DataCollector", "x = gain(of='NVDA')")), "collector": {"plan": [RETURN]}},
    ),
    (
        "A concept, with an example",
        2,
        "What is compounding?",
        {"opening": opening("concept", step("DataCollector", EXAMPLE)), "writer": "It grows to {f1}."},
    ),
    ("Research by all four agents", 10, OPEN, {"opening": everyone(RETURN, HISTORY), "ledger": ledger(), **RESEARCH}),
    (
        "The same in two rounds, with the DataCollector writing each plan",
        10,
        OPEN,
        {
            "opening": everyone(),
            "collector": [{"plan": [RETURN, HISTORY]}, {"plan": [PEER]}],
            "ledger": [ledger(step("DataCollector", instruction="Add a peer to judge it by.")), ledger()],
            **RESEARCH,
        },
    ),
]


class Counted(Scripted):
    def stream(self, prompt):
        text = "".join(piece for piece in super().stream(prompt) if isinstance(piece, str))
        sent = prompt.instructions + prompt.text + (json.dumps(prompt.schema) if prompt.schema else "")
        yield from (text, Ending("stop", len(sent) // 4, len(text) // 4 + 1))


def main(configured):
    print("| Kind of question | Calls | At most | Tokens in | Tokens out | By role |\n|---|--:|--:|--:|--:|---|")
    over = False
    with tempfile.TemporaryDirectory() as home:
        for kind, most, question, replies in CASES:
            with Desk(home, sample=True, model=configured or Counted(**replies)) as desk:
                answer = desk.ask(question)
            usage, roles = answer.usage, ", ".join(call.role for call in answer.calls)
            tokens = f"{usage.input_tokens:,} | {usage.output_tokens:,}"
            print(f"| {kind} | {usage.model_calls} | {most} | {tokens} | {roles} |")
            over |= usage.model_calls > most
    return over


if __name__ == "__main__":
    sys.exit(main("--configured" in sys.argv))
