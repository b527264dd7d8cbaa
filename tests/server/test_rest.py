import runpy
from pathlib import Path

import pytest

from tests.desks import closes
from tests.team.market import AS_OF

RETURN = "What was Apple's return in 2024?"


def ask(server, question=RETURN, **more):
    return server.http.post("/api/ask", json={"question": question, "as_of": AS_OF} | more).raise_for_status().json()


def titles(server, **query):
    return [each["title"] for each in server.http.get("/api/sessions", params=query).json()["sessions"]]


def refusal(reply):
    return reply.status_code, reply.json()["code"]


def test_the_published_schemas_are_current(serve):
    server = serve()
    files = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "write_api.py"))["files"](server.desk)
    assert all(path.read_text("utf-8") == text for path, text in files.items()), "run scripts/write_api.py"


def test_the_health_checks(serve):
    server = serve()
    assert server.http.get("/healthz").json() == {"status": "ok"}
    assert server.http.get("/readyz").json()["status"] == "ready"


def test_a_figure_opens_to_its_rows(serve):
    server = serve()
    answer = ask(server)
    opened = server.http.get(f"/api/runs/{answer['run_id']}/figures/{answer['results'][0]['id']}").json()
    (read,) = opened["read"]
    assert (opened["text"], read["rows"][0], read["rows"][-1]) == ("25.00%", ["2023-12-29", 100], [AS_OF, 125])
    assert read["source"] == {"title": "AAPL.csv", "url": "", "date": AS_OF}
    assert server.http.get(f"/api/runs/{answer['run_id']}/replay").json()["differences"] == []
    assert "it has f1" in server.http.get(f"/api/runs/{answer['run_id']}/figures/f9").json()["message"]


def test_a_session_opens_with_its_messages_and_charts_after_a_restart(serve):
    server = serve()
    first = ask(server, chart=True)
    ask(server, "and Nvidia?", session_id=first["session_id"])
    server = serve()
    opened = server.http.get(f"/api/sessions/{first['session_id']}").json()
    assert [turn["question"] for turn in opened["turns"]] == [RETURN, "and Nvidia?"]
    assert opened["turns"][0]["answer"] == first and opened["running"] == []
    assert server.http.get(first["charts"][0]["path"]).content == b"picture"
    assert refusal(server.http.get(f"/api/runs/{first['run_id']}/charts/2.png")) == (404, "not_found")


def test_sessions_are_searched_renamed_paged_and_deleted(serve, home):
    server = serve()
    apple, nvidia = ask(server, chart=True)["session_id"], ask(server, "엔비디아 주가")["session_id"]
    assert titles(server) == ["엔비디아 주가", RETURN]
    assert titles(server, search="APPLE 25.00%") == [RETURN] and titles(server, search="주가") == ["엔비디아 주가"]
    assert titles(server, search="Apple 주가") == titles(server, search="A_ple") == titles(server, search="'; --") == []
    assert server.http.get("/api/sessions", params={"limit": 1}).json()["more"]
    assert titles(server, limit=1, offset=1) == [RETURN]

    assert server.http.patch(f"/api/sessions/{nvidia}", json={"title": " <b>Chips</b>\n"}).status_code == 204
    assert titles(server, search="chips") == ["<b>Chips</b>"]
    for title in ("", "x" * 201):
        assert refusal(server.http.patch(f"/api/sessions/{nvidia}", json={"title": title})) == (400, "bad_input")

    assert server.http.delete(f"/api/sessions/{apple}").status_code == 204
    assert titles(server) == ["<b>Chips</b>"] and list((home / "charts").iterdir()) == []
    assert refusal(server.http.get(f"/api/sessions/{apple}")) == (404, "not_found")


def test_a_session_in_its_first_run_is_listed_and_deleting_it_stops_that(serve, lecturer):
    server = serve(model := lecturer())
    with server.socket() as stream:
        stream.send(question=model.QUESTION, as_of=AS_OF, session_id="mine")
        run_id = stream.until(lambda frame: frame["tag"] == "MARKDOWN")[0]["run_id"]
        assert titles(server) == [model.QUESTION]
        opened = server.http.get("/api/sessions/mine").json()
        assert (opened["turns"], [each["run_id"] for each in opened["running"]]) == ([], [run_id])
        assert refusal(server.http.patch("/api/sessions/mine", json={"title": "a"})) == (429, "busy")
        assert server.http.delete("/api/sessions/mine").status_code == 204
        stream.rest()
    assert titles(server) == []


def test_a_plan_is_checked_edited_and_run_with_no_model(serve, lecturer):
    server = serve(model := lecturer())
    answer = ask(server, "What would $1,000 put into Apple on 28 June 2024 be worth?")
    diagram = server.http.get(f"/api/runs/{answer['run_id']}").json()["diagram"]
    assert server.http.post("/api/plans/check", json={"plan": diagram["text"]}).json()["inputs"] == diagram["inputs"]
    inputs = {each["kind"]: each["id"] for each in diagram["inputs"]}
    changes = {inputs["money"]: "2,200", inputs["instrument"]: "NVDA"}
    given = {"plan": diagram["plan"], "changes": changes, "as_of": AS_OF, "session_id": answer["session_id"]}
    report = server.http.post("/api/plans/run", json=given).json()
    assert report["answer"]["results"][0]["value"] == pytest.approx(2200 * 90 / 110)
    assert "Apple" not in report["answer"]["markdown"] and not model.prompts
    assert len(server.desk.session(answer["session_id"])) == 2


def test_a_plan_that_cannot_run_is_refused_with_its_call(serve):
    server = serve()
    for route in ("check", "run"):
        reply = server.http.post(f"/api/plans/{route}", json={"plan": 'f1 = clos(of="AAPL")\nresults = [f1]'})
        assert reply.status_code == 400 and "Call f1 uses the unknown tool 'clos'" in reply.json()["message"]
    assert titles(server) == []


def test_an_upload_is_imported_under_its_own_name(serve, tmp_path):
    server, prices = serve(), closes({"2023-12-29": 200, AS_OF: 300})
    files = [("files", ("..\\../TSLA.csv", prices.encode("utf-16"))), ("files", ("notes.txt", b"Buy milk."))]
    reports = {each["path"]: each["status"] for each in server.http.post("/api/imports", files=files).json()["files"]}
    assert reports == {"TSLA.csv": "read", "notes.txt": "refused"}
    answer = ask(server, "Tesla's return in 2024")
    assert (answer["results"][0]["value"], answer["sources"][0]["title"]) == (0.5, "TSLA.csv")
    assert server.desk.answer(answer["run_id"]).sources[0].url == ""
    (line,) = server.http.get("/api/data", params={"symbol": "tsla"}).json()["held"]
    assert (line["kind"], line["rows"], line["last"]) == ("prices", 2, AS_OF)

    nameless = {"files": ("/" + "가" * 300 + "?.csv", prices.encode())}
    (report,) = server.http.post("/api/imports", files=nameless, data={"symbol": "AMZN"}).json()["files"]
    assert report["status"] == "read" and "AMZN" in report["detail"]
    assert refusal(server.http.post("/api/imports", files=nameless, data={"kind": "poems"})) == (400, "bad_input")


def test_the_first_screen_knows_what_is_held_and_set_up(serve):
    server = serve()
    home = server.http.get("/api/home", params={"language": "ko", "as_of": AS_OF}).json()
    assert {name for name, is_on in home["setup"].items() if is_on} == {"imports"}
    assert (home["held"][0]["kind"], home["held"][0]["symbols"]) == ("prices", 3)
    assert {ask(server, each["question"])["status"] for each in home["suggestions"]} == {"answered"}
    server.http.post("/api/imports", files={"files": ("TSLA.csv", closes({AS_OF: 300}).encode())})
    assert server.http.get("/api/home").json()["held"][0]["symbols"] == 4


@pytest.mark.parametrize(("format", "start"), [("md", b"#"), ("html", b"<!doctype"), ("xlsx", b"pk")])
def test_an_export_is_a_download(serve, format, start):
    server = serve()
    run_id = ask(server)["run_id"]
    reply = server.http.get(f"/api/runs/{run_id}/export", params={"format": format})
    assert reply.headers["content-disposition"] == f'attachment; filename="tieout-{run_id}.{format}"'
    assert reply.content.lower().startswith(start)


def test_bad_requests_get_one_shape_of_refusal(serve):
    http = serve().http
    as_json = {"Content-Type": "application/json"}
    replies = [
        (http.post("/api/ask", json={}), 400, "question: Field required."),
        (http.post("/api/ask", content=b"{", headers=as_json), 400, "That is not valid JSON."),
        (http.post("/api/ask", json={"question": "a", "as_of": "soon"}), 400, "is not a date"),
        (http.get("/api/sessions", params={"limit": 0}), 400, "limit: Input should be greater"),
        (http.get("/api/sessions", params={"search": "a " * 50}), 400, "at most 20 words"),
        (http.get("/api/home", params={"language": "fr"}), 400, "language: Input should be"),
        (http.get("/api/runs/%00"), 404, "There is no run"),
        (http.post("/api/runs/none/cancel"), 404, "There is no run 'none'."),
        (http.get("/api/ask"), 405, "Method Not Allowed."),
        (http.get("/assets/%2e%2e/%2e%2e/desk.py"), 404, "Not Found."),
    ]
    for reply, status, cause in replies:
        assert (reply.status_code, list(reply.json())) == (status, ["code", "message"])
        assert cause in reply.json()["message"]
