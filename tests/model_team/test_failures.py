"""A model that fails, rambles or repeats itself never costs more than the budget, or the answer."""

import json
import math
from itertools import count

import pytest

from tests.desks import add, articles, closes, weekdays
from tests.model_team.scripts import (
    COLLECT,
    OPEN,
    prose,
    research,
    roles,
    steps,
)
from tests.scripted import ledger, opening, step
from tests.team.market import AS_OF
from tieout import Budget, Desk, InputError
from tieout.team.model.meter import Meter
from tieout.values.errors import BudgetError, ModelError
from tieout.values.models import Ending

DONE = json.dumps(ledger())
WHY = "Why did Apple rise in 2024?"


@pytest.mark.parametrize(
    "reply",
    [f"```json\n{DONE}\n```", f'<think>Perhaps {{"goal_met": false}}?</think>{DONE}', f"Here {{it}} is: {DONE} Done."],
)
def test_a_ledger_in_fences_or_after_thinking_is_read(ask, reply):
    answer = ask(OPEN, research(ledger=reply))
    assert (answer.status, roles(answer).count("manager")) == ("answered", 2)


def test_a_ledger_that_is_cut_off_gets_one_repair(ask):
    model = research(ledger=[(DONE[:-9], Ending("length")), DONE])
    assert ask(OPEN, model).status == "answered"
    assert "It was cut off. Be brief." in model.prompts["ledger"][1].text


def test_and_then_the_local_policy(ask):
    model = research(ledger=(DONE[:-9], Ending("length")))
    answer = ask(OPEN, model)
    assert (len(model.prompts["ledger"]), prose(answer)) == (2, "Apple returned 25.00%.")
    assert "cut off at its output limit. So the local policy ended the research" in answer.markdown


@pytest.mark.parametrize(
    ("reply", "calls", "said"),
    [
        (ModelError("It answered 404. Check TIEOUT_MODEL.", lasting=True), 1, "404. Check TIEOUT_MODEL."),
        ((Ending("blocked"),), 1, "blocked"),
        ("I am a teapot.", 2, "could not be read"),
        ({"kind": "poem"}, 2, "could not be read"),
    ],
)
def test_a_failed_opening_leaves_the_local_answer_and_says_so(ask, reply, calls, said):
    answer = ask(WHY, research(opening=reply))
    assert (answer.results[0].value, answer.usage.model_calls) == (0.25, calls)
    assert said in answer.markdown and "made without the model" in answer.markdown


def test_a_lasting_failure_is_not_met_twice(ask):
    model = research(opening=opening("research", COLLECT), ledger=ModelError("The daily quota is spent.", lasting=True))
    answer = ask(OPEN, model)
    assert "writer" not in model.prompts and "Apple (AAPL) returned **25.00%** in 2024" in answer.markdown
    assert "The daily quota is spent." in answer.markdown


def test_without_a_writer_the_analysts_points_are_the_answer(ask):
    answer = ask(OPEN, research(ModelError("It is overloaded.")))
    assert answer.markdown.startswith("**Findings**\n\n- Apple returned 25.00%.\n\n**The case against**")
    assert "It is overloaded. So this answer was worded without the model." in answer.assumptions


def test_a_manager_that_repeats_one_step_stops_at_the_stall_cap(desk_with):
    again = [ledger(COLLECT | {"instruction": words}) for words in ("Do your part.", "do your part", "Do YOUR part!")]
    desk = desk_with(research(opening=opening("research", COLLECT), ledger=again))
    events = list(desk.events(OPEN, as_of=AS_OF))
    answer = desk.answer(events[0].run_id)
    assert steps(events, "stalled") == [{"step": "stalled", "stalls": 3}] and len(steps(events, "delegate")) == 1
    assert (answer.status, prose(answer), answer.usage.model_calls) == ("partial", "Apple returned 25.00%.", 5)


def test_the_same_plan_in_new_words_is_a_stall_too(ask):
    numbers = iter("abcdefgh")
    model = research(
        opening=opening("research", COLLECT),
        ledger=lambda _: ledger(COLLECT | {"instruction": f"Try {next(numbers)}."}),
    )
    assert "stopped before it was finished" in ask(OPEN, model).markdown and len(model.prompts["ledger"]) == 3


@pytest.mark.parametrize("ending", [Ending("length"), Ending("cut_off"), Ending("blocked"), ModelError("Timed out.")])
def test_a_stream_that_ends_early_is_marked(ask, ending):
    answer = ask(OPEN, research(("Apple returned {f1}.\n\n```\nAnd it closed at $18", ending)))
    assert answer.status == "partial" and "$18" not in answer.markdown
    assert "```\n\n**Cut off: the model's reply ended early.**" in answer.markdown


def test_twenty_years_of_prices_and_200_articles_fit_an_8k_model(desk_with):
    history = step("DataCollector", "all = close(of='IBM', period=period(kind='all'), stat='history')")
    search = step("WebSearcher", "news = articles(words='mainframe', limit=200)")
    first = opening("research", history, search, step("Analyst"), step("Visualizer"))
    model = research("It ended at {f1002}.", opening=first, context_tokens=8192)
    desk = desk_with(model)
    days = weekdays("2005-01-01", AS_OF)
    stories = (
        {"title": f"Mainframe story {n}", "text": "Sales grew again. " * 200, "date": days[-n]} for n in range(1, 201)
    )
    add(desk, {"IBM.csv": closes(dict.fromkeys(days, 50)), "ibm.jsonl": articles(*stories)})
    answer = desk.ask(OPEN, as_of=AS_OF)

    assert prose(answer) == "It ended at $50.00."
    for prompt in (prompt for prompts in model.prompts.values() for prompt in prompts):
        assert len(prompt.instructions + prompt.text) / 4 + prompt.max_tokens <= 8192
    shown = model.prompts["writer"][0].text.count("<article ")
    assert shown > 5 and f"the writer was not shown {200 - shown} of the 200 articles" in answer.markdown


def test_a_context_that_holds_no_prompt_is_named(ask):
    answer = ask(WHY, research(context_tokens=1024))
    assert answer.usage.model_calls == 0 and "TIEOUT_MODEL_CONTEXT" in answer.markdown


@pytest.mark.parametrize("tokens", [500, 5000, 9000, 12_000, 20_000])
def test_a_wordy_model_stops_before_the_tokens_are_spent(ask, tokens):
    sent = []

    def endless(prompt):
        sent.append(len(prompt.instructions + prompt.text) // 4)
        return (*["word " * 10] * 5000, Ending("stop"))

    answer = ask(WHY, research(endless, analyst=endless, ledger=endless), Budget(tokens=tokens))
    assert sum(sent) <= answer.usage.input_tokens <= answer.usage.input_tokens + answer.usage.output_tokens <= tokens
    assert answer.results[0].value == 0.25
    assert "TIEOUT_BUDGET_TOKENS" in answer.markdown or "cut off" in answer.markdown.lower()


@pytest.mark.parametrize("calls", [0, 1, 2, 3, 10])
def test_endless_research_keeps_to_the_calls_and_saves_one_for_the_writer(ask, calls):
    days = (f"x = close(of='AAPL', period=period(kind='day', start='2024-12-{day:02}'))" for day in count(1))
    model = research(opening=opening("research", COLLECT), ledger=lambda _: ledger(step("DataCollector", next(days))))
    answer = ask(WHY, model, Budget(calls=calls))
    assert answer.usage.model_calls == calls and "TIEOUT_BUDGET_CALLS" in answer.markdown
    assert ("writer" in roles(answer)) == (calls >= 2)


def test_dollars_limit_the_reply_and_then_the_call(ask):
    def spendthrift(prompt):
        return json.dumps(opening("research", COLLECT)), Ending("stop", 4000, prompt.max_tokens)

    answer = ask(WHY, research(opening=spendthrift, price=(1, 10)), Budget(usd=0.02))
    (call,) = answer.calls
    assert answer.usage.cost_usd == pytest.approx((4000 * 1 + call.output_tokens * 10) / 1e6)
    assert answer.usage.cost_usd <= 0.02 and "$0.02 (TIEOUT_BUDGET_USD)" in answer.markdown


def test_a_call_gets_only_the_time_that_is_left():
    now = [0]
    meter = Meter(Budget(seconds=60), clock=lambda: now[0])
    now[0] = 45
    assert meter.allow("writer", research(), 10, 1000).seconds == 15
    now[0] = 60
    with pytest.raises(BudgetError, match="60 seconds"):
        meter.allow("writer", research(), 10, 1000)


def test_calls_side_by_side_cannot_both_spend_what_is_left():
    meter = Meter(Budget(tokens=3000))
    assert meter.allow("analyst", research(), 1000, 5000).max_tokens == 2000
    with pytest.raises(BudgetError):
        meter.allow("visualizer", research(), 100, 5000)


@pytest.mark.parametrize(("name", "text"), [("CALLS", "many"), ("TOKENS", "1.5"), ("USD", "-1"), ("SECONDS", "nan")])
def test_a_bad_budget_is_refused(monkeypatch, name, text):
    monkeypatch.setenv(f"TIEOUT_BUDGET_{name}", text)
    with pytest.raises(InputError, match=f"(?i){name}"):
        Desk(offline=True, model=research())
    with pytest.raises(InputError):
        Budget(usd=math.inf)


@pytest.mark.parametrize(
    ("replies", "kept"),
    [
        ({"ledger": KeyboardInterrupt()}, "**Findings**\n\n- Apple returned 25.00%."),
        ({"writer": ("Apple returned {f1}.\n\nAnd", KeyboardInterrupt())}, "Apple returned 25.00%.\n\n**Cut off"),
    ],
)
def test_ctrl_c_stops_the_run_and_keeps_what_it_had(desk_with, replies, kept):
    desk = desk_with(research(**replies))
    with pytest.raises(KeyboardInterrupt):
        desk.ask(OPEN, as_of=AS_OF, session="s")
    (turn,) = desk.session("s")
    assert turn.answer.markdown.startswith(kept) and "was interrupted" in turn.answer.markdown
    assert (turn.answer.status, turn.answer.results[0].value, len(turn.answer.charts)) == ("partial", 0.25, 1)


def test_nothing_more_is_spent_once_nobody_listens(desk_with):
    desk = desk_with(research())
    events = desk.events(OPEN, as_of=AS_OF)
    run_id = next(events).run_id
    events.close()
    answer = desk.answer(run_id)
    assert roles(answer) == ["manager"] and answer.results[0].value == 0.25


@pytest.mark.parametrize(
    "first",
    [
        opening("other"),
        opening("research", step("Nobody")),
        opening("figure", step("DataCollector", "x = close(of='IBM')")),
    ],
)
def test_a_sloppy_model_leaves_no_less_than_no_model(ask, first):
    answer = ask(WHY, research("It rose.", opening=first))
    assert ([each.value for each in answer.results], answer.status) == ([0.25], "partial")


def test_loose_names_placeholders_and_a_call_for_the_writer_are_understood(ask):
    first = opening("research", COLLECT | {"agent": "data_collector"})
    answer = ask(OPEN, research(opening=first, ledger=ledger(step("Writer"), out_of_reach="None")))
    assert (answer.status, roles(answer)) == ("answered", ["manager", "manager", "writer"])


def test_a_step_that_is_mended_in_a_later_round_is_no_gap(ask):
    first = opening("research", step("DataCollector", "x = nothing()"))
    assert (
        ask(OPEN, research(opening=first, collector={"plan": []}, ledger=[ledger(COLLECT), DONE])).status == "answered"
    )


@pytest.mark.parametrize("junk", ['{"answer": "Fine."}', "<tool_call>x</tool_call>", "...", ""])
def test_a_reply_that_is_no_prose_is_not_shown(ask, junk):
    answer = ask(OPEN, research(junk, opening=opening("research", COLLECT)))
    assert answer.markdown.startswith("Apple (AAPL) returned") and "has not been weighed" in answer.markdown


def test_thinking_is_not_shown(ask):
    assert prose(ask(OPEN, research("<thinking>Let me guess.</thinking>It returned {f1}."))) == "It returned 25.00%."


def test_one_huge_piece_is_cut_at_the_limit(ask):
    model = research(("Words. " * 100_000, Ending("stop")), context_tokens=8192)
    answer = ask(OPEN, model)
    assert len(prose(answer)) <= 4 * model.prompts["writer"][0].max_tokens and "Cut off" in answer.markdown
