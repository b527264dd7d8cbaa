import json
import logging

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.scripted import YEAR, Scripted, ledger, opening, step
from tests.serving import serving
from tests.team.market import AS_OF, fill
from tests.wire_server import WireServer
from tieout import Desk, InputError
from tieout.values.models import Ending
from tieout.work import logs
from tieout.work.traces import tracing

QUESTION = "Is Apple a good business to own, and what could go wrong?"


@pytest.fixture
def desk(home, tmp_path_factory):
    fill(home, tmp_path_factory)
    collecting = step("DataCollector", f"f1 = total_return(of='AAPL', period={YEAR})", "results = [f1]")
    model = Scripted(
        opening=opening("research", collecting, step("Analyst")),
        analyst={"findings": [{"text": "It rose {f1}.", "evidence": ["f1"]}], "compute": ["Its P/E"]},
        ledger=ledger(),
        writer=("Apple returned {f1}.", Ending("stop", 700, 9)),
    )
    with Desk(offline=True, model=model) as desk:
        yield desk


def ask(desk, **options):
    with serving(desk, **options) as server:
        return server.http.post("/api/ask", json={"question": QUESTION, "as_of": AS_OF}).json()


def test_a_collector_gets_a_span_for_the_run_each_step_and_each_model_call(desk, monkeypatch):
    with WireServer() as collector:
        collector.routes["/v1/traces"] = ""
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
        with tracing({"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}) as tracer:
            answer = ask(desk, tracer=tracer)
    sent = [ExportTraceServiceRequest.FromString(request.body) for request in collector.requests]
    spans = [span for each in sent for own in each.resource_spans for scope in own.scope_spans for span in scope.spans]
    names = {span.span_id: span.name for span in spans}
    assert sorted((span.name, names.get(span.parent_span_id, "")) for span in spans) == [
        ("chat scripted", "invoke_agent Analyst"),
        *[("chat scripted", "run")] * 3,
        ("invoke_agent Analyst", "run"),
        ("invoke_agent DataCollector", "run"),
        ("run", ""),
    ]
    said = {(each.key, each.value.string_value or each.value.int_value) for span in spans for each in span.attributes}
    assert {
        ("tieout.run_id", answer["run_id"]),
        ("tieout.status", "answered"),
        ("gen_ai.usage.input_tokens", 700),
    } <= said
    assert all(b"Apple" not in request.body for request in collector.requests)


def test_the_log_is_json_with_the_runs_id_and_not_its_question(desk, monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logs.log, "level", logs.log.level)
    logs.configure({"TIEOUT_LOG": "json"})
    answer = ask(desk)
    text = capsys.readouterr().err
    accepted, ended = (line for line in map(json.loads, text.splitlines()) if line.get("run_id") == answer["run_id"])
    assert (accepted["message"], accepted["session_id"]) == ("run accepted", answer["session_id"])
    assert (ended["message"], ended["severity"], ended["status"], ended["model_calls"]) == (
        "run ended",
        "INFO",
        "answered",
        4,
    )
    assert "Apple" not in text
    with pytest.raises(InputError, match="json or text"):
        logs.configure({"TIEOUT_LOG": "xml"})
