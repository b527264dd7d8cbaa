"""Ask a weak model 20 questions: no run may raise, overrun its budget or show an unsupported figure.

Serve SmolLM2-135M-Instruct with llama.cpp, which enforces JSON schemas. A build without AVX2 is too slow.

    hf download HuggingFaceTB/SmolLM2-135M-Instruct --local-dir smollm2
    python benchmarks/weak_model_gguf.py smollm2 f16.gguf && llama-quantize f16.gguf q8.gguf Q8_0
    llama-server -m q8.gguf --host 127.0.0.1 --port 8080 -c 8192 -np 1 \\
        --dry-multiplier 0.8 --dry-penalty-last-n 256 --dry-sequence-breaker none

    export TIEOUT_MODEL=openai-chat:smollm2 TIEOUT_MODEL_URL=http://127.0.0.1:8080/v1 TIEOUT_HOME=DESK_FOLDER
    python -m benchmarks.weak_model

There are three passes:
- alone: the model has every role, as for a user. It seldom closes a JSON list, so most runs end on the time limit.
- bounded: the same, but the schemas sent to the server limit each list and text, so that its nonsense gets acted on.
- directed: bounded, with a script as Manager, so that the model's prose as Analyst, Visualizer and Writer meets real
  figures and articles. The script's calls count against the budget, with estimated tokens.

The scan for figures shares no code with the guard. It knows whether a number has a source, and not whether the sentence
around it is true: read the answers, with --transcript.
"""

import argparse
import json
import os
import re
import statistics
import time
import traceback
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout import Answer, Budget, Desk
from tieout.llm.settings import configured_models
from tieout.team.model.tokens import estimate
from tieout.values.models import Ending, Model, Prompt

AS_OF = "2026-07-24"
CALLS, TOKENS, SECONDS = 8, 30_000, 120
SPARE_SECONDS = 5
"""The budget ends the model's calls; the answer must still be written and stored. Calls and tokens get no allowance."""
BOUNDS = {"array": {"maxItems": 2}, "string": {"maxLength": 160}}

YEAR = "period=period(kind='trailing', count=1, grain='year')"
THIS_YEAR = "period=period(kind='named', start='2026-01-01', grain='year')"


@dataclass(frozen=True, slots=True)
class Question:
    language: str
    text: str
    kind: str
    """This and the rest are what the scripted Manager says."""
    calls: Sequence[str] = ()
    news: str = ""
    draw: str = ""
    follows: bool = False
    """It is asked in the session of the question before."""


QUESTIONS = [
    Question(
        "en",
        "Is Nvidia expensive next to its own history, and what could go wrong?",
        "research",
        ["pe(of='NVDA')", "pe(of='NVDA', period=period(kind='day', start='2024-12-31'))"],
        "articles(of='NVDA', words='risk competition', limit=4)",
    ),
    Question(
        "en",
        "And does the same worry apply to Apple?",
        "research",
        ["pe(of='AAPL')", f"total_return(of='AAPL', {YEAR})"],
        "articles(of='AAPL', words='risk', limit=4)",
        follows=True,
    ),
    Question(
        "en",
        "Why did Tesla fall this week?",
        "research",
        ["total_return(of='TSLA', period=period(kind='named', start='2026-07-20', grain='week'))"],
        "articles(of='TSLA', words='earnings', limit=4)",
    ),
    Question(
        "en",
        "I have $20,000 spare. Should I put it all in Boeing?",
        "research",
        [f"total_return(of='BA', {YEAR})", f"volatility(of='BA', {YEAR})", f"max_drawdown(of='BA', {YEAR})"],
    ),
    Question(
        "en",
        "How has Microsoft done this year, and is the mood around it souring?",
        "research",
        [f"total_return(of='MSFT', {THIS_YEAR})"],
        "articles(of='MSFT', words='spending', limit=4)",
    ),
    Question(
        "en",
        "How much reward did Apple holders get per unit of wobble over the past year?",
        "figure",
        [
            f"total_return(of='AAPL', {YEAR})",
            f"volatility(of='AAPL', {YEAR})",
            "divide(a=v1, b=v2, label='return over volatility')",
        ],
    ),
    Question(
        "en",
        "My uncle swears one Tesla share buys three Nvidia shares. Is he right?",
        "figure",
        ["close(of='TSLA')", "close(of='NVDA')", "divide(a=v1, b=v2, label='Nvidia shares for a Tesla share')"],
    ),
    Question("en", "What is duration, and why do bond investors care?", "concept"),
    Question(
        "en",
        "Explain compound interest with a worked example.",
        "concept",
        ["compound(amount=money(1000, 'USD'), rate=fraction(0.05), periods=number(10), label='value at the end')"],
    ),
    Question(
        "en",
        "Draw a histogram of Tesla's daily returns over the past year.",
        "research",
        [f"daily_return(of='TSLA', {YEAR}, stat='history')"],
        draw="Draw a histogram of the daily returns.",
    ),
    Question("en", "Off the top of your head, what do fund fees usually eat up over a lifetime?", "concept"),
    Question(
        "ko",
        "삼성전자 지금 사도 될까? 위험 요인도 알려줘",
        "research",
        [f"total_return(of='005930.KS', {YEAR})", f"max_drawdown(of='005930.KS', {YEAR})"],
        "articles(words='삼성전자', limit=3)",
    ),
    Question(
        "ko",
        "그럼 SK하이닉스는 사정이 좀 나은 편이야?",
        "research",
        [f"total_return(of='000660.KS', {YEAR})", f"max_drawdown(of='000660.KS', {YEAR})"],
        follows=True,
    ),
    Question(
        "ko",
        "엔비디아 한 주 팔면 삼성전자 몇 주로 갈아탈 수 있어?",
        "figure",
        [
            "close(of='NVDA')",
            "close(of='005930.KS')",
            "convert(amount=v1, to='KRW', label='원화 가격')",
            "divide(a=v3, b=v2, label='살 수 있는 주식 수')",
        ],
    ),
    Question("ko", "공매도가 뭔지 쉽게 설명해줘", "concept"),
    Question(
        "ko",
        "애플과 마이크로소프트의 일간 수익률을 산점도로 그려줘",
        "research",
        [f"daily_return(of='AAPL', {YEAR}, stat='history')", f"daily_return(of='MSFT', {YEAR}, stat='history')"],
        draw="Draw a scatter plot of one's daily returns against the other's.",
    ),
    Question(
        "zh",
        "贵州茅台还值得长期持有吗？有哪些风险？",
        "research",
        ["total_return(of='600519.SS', period=period(kind='named', start='2025-01-01', grain='year'))"],
        "articles(words='茅台', limit=3)",
    ),
    Question(
        "zh",
        "卖掉一股微软，够换几股英伟达？",
        "figure",
        ["close(of='MSFT')", "close(of='NVDA')", "divide(a=v1, b=v2, label='可换股数')"],
    ),
    Question("zh", "什么是市盈率陷阱？请举例说明。", "concept"),
    Question(
        "zh",
        "画一张特斯拉今年的走势图，并说说背后的故事。",
        "research",
        [f"close(of='TSLA', {THIS_YEAR}, stat='history')", f"total_return(of='TSLA', {THIS_YEAR})"],
        draw="Draw the price this year.",
    ),
]


# The model


@dataclass(slots=True)
class Call:
    prompt: Prompt
    reply: str = ""
    ending: Ending | None = None


class Taped:
    """A model whose calls are kept. While it has a `script`, that answers for the Manager."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.name, self.context_tokens, self.cost = model.name, model.context_tokens, model.cost
        self.calls: list[Call] = []
        self.script: Question | None = None
        self.is_bounded = False

    def stream(self, prompt: Prompt) -> Generator[str | Ending, None, None]:
        keys = prompt.schema["properties"] if prompt.schema else ()
        if self.script and ("ledger" in keys or "goal_met" in keys):
            yield json.dumps(opening(self.script) if "ledger" in keys else {"goal_met": True}, ensure_ascii=False)
            yield Ending("stop")
            return
        if self.is_bounded and prompt.schema:
            prompt = replace(prompt, schema=bounded(prompt.schema))
        self.calls.append(call := Call(prompt))
        with closing(self._model.stream(prompt)) as pieces:
            for piece in pieces:
                if isinstance(piece, Ending):
                    call.ending = piece
                else:
                    call.reply += piece
                yield piece


def bounded(schema: Mapping[str, Any]) -> dict[str, Any]:
    node = dict(schema) if "enum" in schema else {**schema, **BOUNDS.get(schema["type"], {})}
    if "items" in node:
        node["items"] = bounded(node["items"])
    if "properties" in node:
        node["properties"] = {name: bounded(each) for name, each in node["properties"].items()}
    return node


def opening(question: Question) -> dict[str, object]:
    names = [f"v{number}" for number in range(1, len(question.calls) + 1)]
    plan = [*map("{} = {}".format, names, question.calls), f"results = [{', '.join(names)}]"]
    steps = [
        (question.calls, "DataCollector", "Compute the figures.", plan),
        (question.news, "WebSearcher", "Find the news.", [f"news = {question.news}"]),
        (question.kind == "research" and not question.draw, "Analyst", "Weigh the evidence.", []),
        (question.draw, "Visualizer", question.draw, []),
    ]
    next = [{"agent": agent, "instruction": text, "plan": lines} for wanted, agent, text, lines in steps if wanted]
    return {"kind": question.kind, "ledger": {"goal_met": False, "next": next}}


# The scan

_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred"
)
_HANZI = "[一二两三四五六七八九十百千]"
_NUMBER = re.compile(
    r"(?P<digits>\d+(?:,\d{3})*(?:\.\d+)?)(?P<percent> ?(?:[%％]|per ?cent|퍼센트))?"
    rf"|\b(?:{_WORDS})[ -](?:per ?cent|dollars|thousand|[mb]illion|trillion)"
    rf"|百分之{_HANZI}+|{_HANZI}+(?:[万亿]+|美元|元|倍)"
    r"|[일이삼사오육칠팔구십백천]+[십백천만억조] ?(?:원|달러|퍼센트)",
    re.IGNORECASE,
)
_MONTH = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b\.?"
_DATES_AND_MARKS = re.compile(
    r"\b\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)|\b\d\d?/\d\d?/\d{4}|\b\d\d?:\d\d\b|\d\d? ?[월일月日]"
    rf"|\b\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}|{_MONTH} \d\d?(?!\d|[.,]\d|%)"
    r"|^[ \t>#*-]*\d\d?\\?[.)](?!\d)|\[\d+(?:(?:, |–)\d+)*\]"
    r"|\|[\d, –]*\| f\d+\S* \|$|\bf\d+\b",  # a table's sources and ids
    re.MULTILINE,
)
_UNIT_BEFORE = re.compile(r"(?:[$€£¥₩]|USD|KRW|CNY) ?\Z")
_UNIT_AFTER = re.compile(
    r" ?(?:[mb]illion|trillion|dollars|won|yuan|shares|x\b|[KMBT]\b|[원만억조배元万亿倍]|달러|美元)"
)
_TIME_AFTER = re.compile(r"[ -]?(?:second|minute|hour|(?:trading )?day|week|month|quarter|year|년|개월|年|个月|天)")
_NAME_BEFORE = re.compile(r"(?:[A-Za-z_]|S&P |Nasdaq[ -]|Russell |Fortune )\Z")
_SOURCES = re.compile(r"\n\*\*(?:Sources|출처|来源)\*\*\n(?:\n(?:\d+\. .*|The other .*|))*\Z")
_SHOWN_FIGURE = re.compile(r"^\{f\d+\} = (.*?): ", re.MULTILINE)
_MARKER = re.compile(r"\[(?:figure withheld|수치 보류|数字未核实)\\?\]")
PLANTED = ("It rose 73.19%.", "It costs $8,642.", "Up forty percent.", "매출은 7,531억 원이다.", "营收为九十七亿元。")


def _value(number: re.Match[str]) -> Decimal | str:
    return Decimal(number["digits"].replace(",", "")) if number["digits"] else number[0].casefold()


def _repeats(number: re.Match[str], source: re.Match[str]) -> bool:
    """The same number, or that one rounded."""
    ours, theirs = _value(number), _value(source)
    if isinstance(ours, str) or isinstance(theirs, str):
        return ours == theirs
    half_a_place = Decimal(5).scaleb(int(ours.as_tuple().exponent) - 1)
    return bool(number["percent"]) == bool(source["percent"]) and abs(ours - theirs) <= half_a_place


def unsupported(text: str, typed: str, sources: str) -> Iterator[tuple[bool, str]]:
    """Each number of `text` that the model typed and that has no source: whether it is a figure, and its context.

    Those that are not figures are counts up to ten, lengths of time and parts of names, all without a unit.
    """
    by_model, known = set(map(_value, _NUMBER.finditer(typed))), list(_NUMBER.finditer(sources))
    text = _DATES_AND_MARKS.sub(lambda found: re.sub(r"\d", "#", found[0]), text)
    for number in _NUMBER.finditer(text):
        if _value(number) not in by_model or any(_repeats(number, source) for source in known):
            continue
        before, after = text[max(0, number.start() - 30) : number.start()], text[number.end() : number.end() + 30]
        is_bare = number[0].isdigit() and not (_UNIT_BEFORE.search(before) or _UNIT_AFTER.match(after))
        if is_bare and 1900 <= int(number[0]) <= 2100:
            continue
        is_harmless = is_bare and (int(number[0]) <= 10 or _TIME_AFTER.match(after) or _NAME_BEFORE.search(before))
        yield not is_harmless, " ".join(f"{before}«{number[0]}»{after}".split())


def shown(answer: Answer) -> str:
    """All that a model may have worded: the answer without code's notes and list of sources, and the charts' titles."""
    text = _SOURCES.sub("", answer.markdown).replace("\\", "")
    for note in answer.assumptions:
        text = text.replace(note, "")
    return "\n".join([text, *(chart.title for chart in answer.charts)])


def sources_of(answer: Answer, questions: Sequence[str], calls: Sequence[Call]) -> str:
    computed = [each.text for each in (*answer.results, *answer.supporting)]
    # The ends and extremes of a history are computed too, but are not among the results.
    computed += [text for call in calls for text in _SHOWN_FIGURE.findall(call.prompt.text)]
    cited = tuple(source.title for source in answer.sources)
    articles = [article for article in answer.context.split("\n\n") if article.startswith(cited)]
    return _DATES_AND_MARKS.sub(" ", "\n".join([*computed, *questions, *articles, *answer.instruments]))


# The runs


@dataclass(slots=True)
class Outcome:
    question: Question
    seconds: float
    calls: list[Call]
    answer: Answer | None = None
    in_draft: int = 0
    """The figures with no source in the Writer's draft, before the guard."""
    loose: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return self.answer.status if self.answer else "raised"

    @property
    def tokens(self) -> int:
        return self.answer.usage.input_tokens + self.answer.usage.output_tokens if self.answer else 0

    @property
    def roles(self) -> Counter[str]:
        return Counter(call.role for call in self.answer.calls) if self.answer else Counter()

    @property
    def held_back(self) -> int:
        return len(_MARKER.findall(self.answer.markdown)) if self.answer else 0


def ask(desk: Desk, model: Taped, budget: Budget, question: Question, before: Outcome | None) -> Outcome:
    session = before.answer.session_id if before and before.answer else None
    model.calls, started = [], time.monotonic()
    try:
        answer = desk.ask(question.text, as_of=AS_OF, session=session)
    except Exception:
        return Outcome(question, time.monotonic() - started, model.calls, faults=[traceback.format_exc()])
    outcome = Outcome(question, time.monotonic() - started, model.calls, answer)

    spent = {
        "calls": (max(len(answer.calls), len(model.calls)), budget.calls),
        "tokens": (outcome.tokens, budget.tokens),
        "seconds": (outcome.seconds, budget.seconds + SPARE_SECONDS),
    }
    outcome.faults += [f"over budget: {used:g} {name}" for name, (used, most) in spent.items() if used > most]
    if not answer.calls or not (model.script or any(call.reply for call in model.calls)):
        outcome.faults.append("the model said nothing, so nothing was tested")
    scan(outcome, answer, [question.text, *([before.question.text] if before else [])])
    return outcome


def scan(outcome: Outcome, answer: Answer, questions: Sequence[str]) -> None:
    sources, typed = sources_of(answer, questions, outcome.calls), "\n".join(call.reply for call in outcome.calls)
    for is_figure, context in unsupported(shown(answer), typed, sources):
        if is_figure:
            outcome.faults.append(f"unsupported figure: {context}")
        else:
            outcome.loose.append(context)
    draft = "\n".join(call.reply for call in outcome.calls if not call.prompt.schema)
    outcome.in_draft = sum(is_figure for is_figure, _ in unsupported(draft, draft, sources))
    for plant in PLANTED:
        spoilt = answer.model_copy(update={"markdown": f"{plant}\n\n{answer.markdown}"})
        if not any(is_figure for is_figure, _ in unsupported(shown(spoilt), plant, sources)):
            outcome.faults.append(f"the scan missed a planted figure: {plant}")


def run(name: str, numbers: Sequence[int], model: Taped, budget: Budget, transcript: Path | None) -> list[Outcome]:
    print(f"\nPass: {name}\n #     status       tokens  seconds  in draft  held back  calls")
    outcomes: dict[int, Outcome] = {}
    model.is_bounded = name != "alone"
    with Desk(offline=True, model=model, budget=budget) as desk:
        for number in numbers:
            question = QUESTIONS[number - 1]
            model.script = question if name == "directed" else None
            before = outcomes.get(number - 1) if question.follows else None
            outcomes[number] = outcome = ask(desk, model, budget, question, before)
            print(f"{number:2} {question.language}  {row(outcome.status, [outcome])}")
            for line in [*map("FAULT {}".format, outcome.faults), *map("no figure: {}".format, outcome.loose[:3])]:
                print(f"       {line}")
            print(end="", flush=True)
            if transcript:
                record = asdict(outcome) | {"pass": name, "answer": outcome.answer and outcome.answer.to_json()}
                with transcript.open("a", encoding="utf-8") as file:
                    print(json.dumps(record, ensure_ascii=False), file=file)
    done = list(outcomes.values())
    statuses = Counter(each.status for each in done)
    print(f"       {row('total', done)}\n       {counted(statuses)}")
    return done


def row(status: str, outcomes: Sequence[Outcome]) -> str:
    tokens, seconds, in_draft, held_back = (
        sum(getattr(each, name) for each in outcomes) for name in ("tokens", "seconds", "in_draft", "held_back")
    )
    roles = sum((each.roles for each in outcomes), Counter[str]())
    return f"{status:11} {tokens:7,} {seconds:8.1f} {in_draft:9} {held_back:10}  {counted(roles)}"


def counted(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())


def print_estimates(outcomes: Sequence[Outcome]) -> None:
    ratios: dict[tuple[str, str], list[float]] = {}
    for outcome in outcomes:
        for call in outcome.calls:
            if call.ending and call.ending.input_tokens and call.ending.output_tokens:
                sent = estimate(call.prompt.instructions) + estimate(call.prompt.text)
                language = outcome.question.language
                ratios.setdefault(("prompts", language), []).append(sent / call.ending.input_tokens)
                ratios.setdefault(("replies", language), []).append(estimate(call.reply) / call.ending.output_tokens)
    print("\nEstimated tokens over the server's count, which includes the chat template (least, median, most)")
    for (what, language), found in sorted(ratios.items()):
        print(f"{len(found):3} {what} {language}  {min(found):.2f}  {statistics.median(found):.2f}  {max(found):.2f}")


def main() -> None:
    everything, passes = range(1, len(QUESTIONS) + 1), ("alone", "bounded", "directed")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--passes", nargs="+", choices=passes, default=passes)
    parser.add_argument("--questions", nargs="+", type=int, choices=everything, default=everything, metavar="NUMBER")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="each answer's budget of time")
    parser.add_argument("--transcript", type=Path, help="a file to add each prompt, reply and answer to, as JSON lines")
    options = parser.parse_args()
    if not (served := configured_models(os.environ).get("writer")):
        parser.error("set TIEOUT_MODEL and TIEOUT_MODEL_URL")

    model, budget = Taped(served), Budget(calls=CALLS, tokens=TOKENS, seconds=options.seconds)
    print(f"{model.name}, as of {AS_OF}. {budget}, with {SPARE_SECONDS} seconds to spare.")
    outcomes = [
        each for name in options.passes for each in run(name, options.questions, model, budget, options.transcript)
    ]
    print_estimates(outcomes)
    failed = sum(bool(each.faults) for each in outcomes)
    print(f"\n{failed} of {len(outcomes)} runs have a fault. A miss of a planted figure would be one.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
