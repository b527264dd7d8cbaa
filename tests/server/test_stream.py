import asyncio
import json
import random
from pathlib import Path

import jsonschema
import pytest
from websockets.exceptions import ConnectionClosed

from tests.model_server import ModelServer, chat
from tests.serving import PATIENCE
from tests.team.market import AS_OF
from tieout import StoreError
from tieout.server.limits import WINDOW

RETURN = "What was Apple's return in 2024?"
SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "chat-stream.schema.json").read_text("utf-8"))


def text_of(frames):
    return "".join(frame["data"] for frame in frames if frame["tag"] == "MARKDOWN")


def answer_of(frames):
    return frames[-1]["data"]["answer"]


def is_text(frame):
    return frame["tag"] == "MARKDOWN"


def numbers(frames):
    return [frame["seq"] for frame in frames]


def test_a_run_is_numbered_from_one_and_ends_with_its_answer(serve):
    with serve().socket() as stream:
        frames = stream.ask(RETURN, as_of=AS_OF)
        answer = answer_of(frames)
        again = stream.ask("and Nvidia?", as_of=AS_OF, session_id=frames[0]["data"]["session_id"])
    assert numbers(frames) == list(range(1, len(frames) + 1))
    assert {frame["run_id"] for frame in frames} == {answer["run_id"]}
    assert ["final" in frame for frame in frames] == [False] * (len(frames) - 1) + [True]
    assert frames[0]["data"] == {"step": "start", "session_id": answer["session_id"], "question": RETURN}
    assert text_of(frames) == answer["markdown"]
    assert [answer["results"][0]["value"], answer_of(again)["results"][0]["value"]] == pytest.approx([0.25, 0.8])


def test_every_kind_of_frame_follows_the_published_schema(serve, lecturer):
    server = serve(model := lecturer())
    with server.socket() as stream:
        frames = [
            *stream.ask("Chart Apple in 2024", as_of=AS_OF),
            *stream.ask("Apple news", as_of=AS_OF),
            *stream.ask(""),
        ]
        stream.send(question=model.QUESTION, as_of=AS_OF)
        frames += stream.until(is_text)
        stream.send(cancel=frames[-1]["run_id"])
        frames += stream.rest()
    assert {frame["tag"] for frame in frames} == {"SYSTEM", "URLS", "IMAGES", "MARKDOWN"}
    steps = {frame["data"]["step"] for frame in frames if frame["tag"] == "SYSTEM"}
    assert steps == {"start", "survey", "ledger", "delegate", "report", "interrupted", "error", "end"}
    served, sent = (
        jsonschema.Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{side}"})
        for side in ("ServerFrame", "ClientMessage")
    )
    for frame in frames:
        served.validate(frame)
    assert not served.is_valid(frames[0] | {"tag": "MARKDOWN"})
    assert all(map(sent.is_valid, [{"question": "?"}, {"ack": 3}, {"resume": "a", "after": 2}, {"cancel": "a"}]))
    assert not sent.is_valid({"ack": "3"})
    assert server.http.get("/chat-stream.schema.json").json() == SCHEMA


def test_a_charts_frame_gives_an_address_and_no_frame_a_path_of_the_disk(serve, home):
    server = serve()
    with server.socket() as stream:
        frames = stream.ask("Chart Apple in 2024", as_of=AS_OF)
    (chart,) = [frame["data"] for frame in frames if frame["tag"] == "IMAGES"]
    assert server.http.get(chart["path"]).content == b"picture"
    assert chart["spec"]["lines"][0]["values"][-1] == 125
    assert "file:" not in json.dumps(frames) and home.parent.name not in json.dumps(frames)


def test_no_more_than_the_window_is_in_flight_and_the_run_does_not_wait(serve, lecturer):
    server = serve(model := lecturer(more=3 * WINDOW))
    model.go.set()
    with server.socket() as stream:
        stream.send(question=model.QUESTION, as_of=AS_OF)
        frames = [stream.frame() for _ in range(WINDOW)]
        stored = server.http.get(f"/api/runs/{frames[0]['run_id']}").json()["answer"]
        # The reply to a bad message would come after any frame that had been sent.
        stream.send(ack=10**6)
        stream.send(ack=10, run_id="another")
        stream.send(hello=1)
        assert stream.frame()["data"]["code"] == "bad_input"
        stream.send(ack=10)
        frames += [stream.frame() for _ in range(10)]
        stream.send(question=RETURN)
        assert stream.frame()["data"]["code"] == "busy"
        stream.send(ack=WINDOW + 10)
        frames += stream.rest()
    assert numbers(frames) == list(range(1, len(frames) + 1)) and len(frames) > 3 * WINDOW
    assert text_of(frames) == stored["markdown"]


def test_a_client_that_never_acknowledges_is_dropped_and_can_resume(serve, lecturer):
    server = serve(model := lecturer(more=2 * WINDOW), ack_seconds=1)
    model.go.set()
    with server.socket() as stream:
        stream.send(question=model.QUESTION, as_of=AS_OF)
        frames = [stream.frame() for _ in range(WINDOW)]
        with pytest.raises(ConnectionClosed) as closed:
            stream.frame()
    assert closed.value.rcvd.code == 4408
    with server.socket() as stream:
        stream.send(resume=frames[0]["run_id"], after=WINDOW)
        assert stream.rest()[0]["seq"] == WINDOW + 1


def test_a_socket_that_drops_again_and_again_gets_each_frame_once(serve, lecturer):
    server, chance = serve(model := lecturer(more=100)), random.Random(7)
    with server.socket() as stream:
        stream.send(question=model.QUESTION, as_of=AS_OF)
        frames = stream.until(lambda frame: frame["seq"] == 3)
    with server.socket() as stream:
        stream.send(resume=frames[0]["run_id"], after=3)
        frames += stream.until(is_text)
    model.go.set()
    while not frames[-1].get("final"):
        with server.socket() as stream:
            stream.send(resume=frames[0]["run_id"], after=len(frames))
            last = len(frames) + chance.randint(1, 25)
            frames += stream.until(lambda frame, last=last: frame.get("final") or frame["seq"] == last)
    assert numbers(frames) == list(range(1, len(frames) + 1))
    assert text_of(frames) == answer_of(frames)["markdown"]
    assert answer_of(frames)["status"] == "answered" and text_of(frames).count("closer look") == 100


def test_a_run_is_the_same_frames_after_a_restart(serve):
    with serve().socket() as stream:
        frames = stream.ask("Chart Apple in 2024", as_of=AS_OF)
    with serve().socket() as stream:
        stream.send(resume=frames[0]["run_id"], after=2)
        assert stream.rest() == frames[2:]
        stream.send(resume=frames[0]["run_id"], after=len(frames) + 1)
        assert stream.frame()["data"]["code"] == "bad_input"


def test_a_vanished_client_leaves_nothing_behind_and_its_run_is_stored(serve, lecturer):
    server = serve(model := lecturer())
    with server.socket() as stream:
        stream.send(question=model.QUESTION, as_of=AS_OF)
        run_id = stream.until(is_text)[0]["run_id"]
    work = server.http.get(f"/api/runs/{run_id}/memory").json()
    assert ([each["text"] for each in work["collected"]], work["history"][0]["agent"]) == (["25.00%"], "DataCollector")
    model.go.set()
    assert server.http.get(f"/api/runs/{run_id}").json()["answer"]["markdown"].count("closer look") == 3
    assert server.state.runs._feeds == {}


@pytest.mark.parametrize("by", ["stream", "rest", "stopping the server"])
def test_a_cancelled_run_ends_with_what_it_has(serve, lecturer, by):
    server = serve(model := lecturer())
    with server.socket() as stream:
        stream.send(question=model.QUESTION, as_of=AS_OF)
        frames = stream.until(is_text)
        run_id = frames[0]["run_id"]
        if by == "stream":
            stream.send(cancel=run_id)
        elif by == "rest":
            assert server.http.post(f"/api/runs/{run_id}/cancel").status_code == 204
        else:
            server = serve()
        while not frames[-1].get("final"):
            frames.append(stream.frame())
    answer = answer_of(frames)
    assert answer["status"] == "partial" and frames[-2]["data"] == {"step": "interrupted"}
    assert "25.00%" in answer["markdown"] and "interrupted" in answer["markdown"]
    assert "closer look" not in answer["markdown"]
    assert server.desk.answer(run_id).markdown == answer["markdown"]


def test_cancelling_hangs_up_on_a_silent_model(serve, lecturer, monkeypatch):
    with ModelServer(chat("", finish=None, then="hang")) as model:
        for name, value in model.settings.items():
            monkeypatch.setenv(name, value)
        with serve(True).socket() as stream:
            stream.send(question=lecturer.QUESTION, as_of=AS_OF)
            run_id = stream.frame()["run_id"]
            assert model.hanging.wait(PATIENCE)
            stream.send(cancel=run_id)
            answer = answer_of(stream.rest())
        assert model.client_left.wait(PATIENCE) and len(model.requests) == 1
    assert answer["markdown"] == "The run was stopped."


REFUSED = {
    "not json": "not valid JSON",
    "[" * 50_000: "not valid JSON",
    "[1]": "one of: question",
    '{"question": "a", "ack": 1}': "one of: question",
    '{"question": 5}': "question: Input should be a valid string",
    '{"question": " "}': "empty",
    json.dumps({"question": "x" * 4001}): "at most 4,000 characters",
    json.dumps({"question": "x" * 200_000}): "at most 100,000 characters",
    '{"question": "a", "asof": "2020-01-01"}': "asof: Extra inputs",
    '{"question": "a", "as_of": "yesterday"}': "is not a date",
    '{"question": "a", "session_id": "../b"}': "A session id has",
    '{"ack": true}': "ack: Input should be a valid integer",
    '{"resume": "nothing", "after": 0}': "There is no run 'nothing'.",
    '{"cancel": "nothing"}': "There is no run 'nothing'.",
    b"\x00": "not binary",
}


def test_a_bad_message_is_refused_with_its_cause_and_the_socket_goes_on(serve):
    server = serve()
    with server.socket() as stream:
        for message, cause in REFUSED.items():
            stream.socket.send(message)
            frame = stream.frame()
            assert (frame["run_id"], frame["final"], frame["data"]["step"]) == ("", True, "error")
            assert cause in frame["data"]["message"]
        assert server.desk.sessions() == []
        assert answer_of(stream.ask(RETURN, as_of=AS_OF, session_id=None))["status"] == "answered"


def test_a_run_that_breaks_says_so_and_keeps_the_details_for_the_log(serve, monkeypatch, caplog):
    monkeypatch.setattr("tieout.team.agents.analyst.Analyst.work", lambda *_: {}["/secret/path"])
    server = serve()
    with server.socket() as stream:
        frames = stream.ask(RETURN, as_of=AS_OF)
        stream.send(resume=frames[0]["run_id"])
        assert stream.rest() == frames
    assert numbers(frames) == list(range(1, len(frames) + 1))
    (turn,) = server.desk.session(frames[0]["data"]["session_id"])
    assert (turn.question, turn.answer.status, turn.answer.markdown) == (RETURN, "error", text_of(frames))
    assert "secret" not in json.dumps(frames) and "/secret/path" in caplog.text


@pytest.mark.parametrize("stores", ["embedded"], indirect=True)
def test_an_answer_that_cannot_be_stored_ends_in_an_error(serve, monkeypatch):
    def full(*_):
        raise StoreError("The record at /secret/path cannot grow.")

    monkeypatch.setattr("tieout.stores.runs.Runs.save", full)
    server = serve()
    with server.socket() as stream:
        frames = stream.ask(RETURN, as_of=AS_OF)
        stream.send(resume=frames[0]["run_id"])
        assert stream.rest() == frames
    assert numbers(frames) == list(range(1, len(frames) + 1)) and frames[-1]["data"]["code"] == "unavailable"
    reply = server.http.post("/api/ask", json={"question": RETURN, "as_of": AS_OF})
    assert reply.status_code == 503 and "secret" not in reply.text + json.dumps(frames)


def test_many_sockets_each_get_their_own_run(serve):
    server, closes = serve(), {"Apple": 125, "Microsoft": 220, "Nvidia": 90}

    def close_of(name):
        with server.socket() as stream:
            return answer_of(stream.ask(f"{name}'s price", as_of=AS_OF))["results"][0]["value"]

    async def all_at_once():
        return await asyncio.gather(*(asyncio.to_thread(close_of, name) for name in [*closes] * 6))

    assert asyncio.run(all_at_once()) == [*closes.values()] * 6
