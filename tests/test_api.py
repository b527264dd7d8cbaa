import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pandas as pd
import pytest
from pytest import approx

import tieout
from tests.team.market import AS_OF, CLOSES, DAYS, fill

RETURN = "What was Apple's return in 2024?"


@pytest.fixture
def desk(home, tmp_path_factory):
    fill(home, tmp_path_factory)
    with tieout.Desk(offline=True) as desk:
        yield desk


def test_the_public_names_load():
    assert all(getattr(tieout, name).__name__ == name and name in dir(tieout) for name in tieout.__all__)


@pytest.mark.parametrize(
    "as_of", ["2024-06-28", date(2024, 6, 28), datetime(2024, 6, 28, 23), pd.Timestamp("2024-06-28")]
)
def test_the_as_of_date_may_be_text_a_date_or_a_time(desk, as_of):
    answer = desk.ask("Apple's price", as_of=as_of)
    assert (answer.as_of, answer.results[0].value) == (date(2024, 6, 28), 90)


@pytest.mark.parametrize(
    "arguments",
    [{"question": None}, {"question": "x" * 4001}, {"as_of": 2024}, {"as_of": pd.NaT}, {"session": 7}],
    ids=lambda each: str(each)[:30],
)
def test_bad_arguments_raise_and_store_nothing(desk, arguments):
    with pytest.raises(tieout.InputError):
        desk.ask(**{"question": RETURN} | arguments)
    assert desk.sessions() == []


def test_a_plan_runs_as_an_object_or_as_data(desk):
    plan = desk.plan(RETURN, as_of=AS_OF)
    assert desk.run(plan).results[0].value == desk.run(plan.model_dump(mode="json")).results[0].value == 0.25
    with pytest.raises(tieout.NotPlannedError) as raised:
        desk.plan("Got a recipe for banana bread?")
    assert raised.value.status == "unsupported"


def test_results_and_charts_are_frames_and_are_stored_whole(desk):
    answer = desk.ask("What were the returns of Apple and Nvidia in 2024?", as_of=AS_OF, chart=True)
    assert answer.to_frame().set_index("symbol")["value"].to_dict() == approx({"AAPL": 0.25, "NVDA": 0.8})
    drawn = answer.charts[0].to_frame()
    assert list(drawn.index) == list(pd.to_datetime(DAYS[1:]))
    assert list(drawn["Nvidia"]) == approx([2 * close for close in CLOSES["NVDA"][1:]])
    assert desk.answer(answer.run_id) == desk.session(answer.session_id)[0].answer == answer


def test_a_frame_can_hold_the_supporting_figures_or_nothing(desk):
    ranking = desk.ask("Rank Apple and Nvidia by return in 2024", as_of=AS_OF)
    assert ranking.to_frame(supporting=True).loc["f1.AAPL", "value"] == 0.25
    empty = desk.ask("Tesla's price").to_frame()
    assert empty.empty and list(empty.columns) == list(ranking.to_frame().columns)


def test_a_notebook_does_not_take_dollars_for_mathematics(desk):
    assert r"**\$125.00**" in desk.ask("Apple's price", as_of=AS_OF)._repr_markdown_()


def test_streams_run_side_by_side_and_end_with_their_answers(desk):
    async def read(question):
        return [event async for event in desk.stream(question, as_of=AS_OF)]

    async def both():
        return await asyncio.gather(read("Apple's price"), read("Nvidia's price"))

    for events, close in zip(asyncio.run(both()), (125, 90), strict=True):
        answer = desk.answer(events[-1].run_id)
        assert events[-1].final and answer.results[0].value == close
        assert "".join(event.data for event in events if event.tag == "MARKDOWN") == answer.markdown


def test_a_stream_raises_for_bad_input(desk):
    async def first():
        return await anext(desk.stream(""))

    with pytest.raises(tieout.InputError, match="empty"):
        asyncio.run(first())


def test_threads_share_a_desk_and_a_session(desk):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: desk.ask(RETURN, as_of=AS_OF, session="ours"), range(8)))
    assert {answer.results[0].value for answer in answers} == {0.25}
    assert len(desk.session("ours")) == 8
