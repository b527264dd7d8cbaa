"""The real Gemini client, against replies that Google sent or published."""

import pytest

from tests.llm.calls import GEMINI, ask, failure, model_at
from tests.model_server import Reply
from tieout.values.models import Ending


@pytest.fixture
def replay(shared, serve):
    def start(pattern, status=200):
        (path,) = (shared / "data" / "wire").glob(f"gemini*/{pattern}.*")
        kind = "application/json" if path.suffix == ".json" else "text/event-stream"
        return serve(Reply(path.read_bytes(), status, {"Content-Type": kind}))

    return start


@pytest.mark.parametrize(
    ("file", "start", "ending"),
    [
        ("model_stream_0", "The capital of France is Paris.\n", Ending("stop", 13, 8)),
        ("model_thinking_part_iter_0", "This is a great question!", Ending("stop", 34, 469 + 787)),
        ("stream_usage_is_live_mid_stream_0", "1\n2\n", Ending("stop", 18, 80 + 35)),
        ("native_output_0", '{\n  "city": "Mexico City"', Ending("stop", 8, 20)),
        ("model_max_tokens_0", "The capital of France is", Ending("length", 15, 5)),
        ("model_max_tokens_thinking_model_empty_response_0", "", Ending("length", 15, 2)),
        ("model_safety_settings_0", "", Ending("blocked", 14)),
        ("streaming-failure-prompt-blocked-safety", "", Ending("blocked")),
        ("streaming-failure-recitation-no-content", "text1text2", Ending("blocked", 9, 261)),
        ("streaming-failure-error-mid-stream", "First Second ", Ending("cut_off")),
        ("unary-failure-finish-reason-safety", "Safety error", Ending("blocked", 7, 20)),
        ("unary-failure-only-prompt-feedback", "", Ending("cut_off")),
        ("unary-failure-with-message-no-content", "", Ending("cut_off")),
    ],
)
def test_replies(replay, file, start, ending):
    server = replay(file)
    text, ended = ask(model_at(server, GEMINI))
    assert (text[: len(start) or None], ended, len(server.requests)) == (start, ending, 1)


@pytest.mark.parametrize(
    ("file", "status", "words", "lasting", "requests"),
    [
        ("error_429_quota", 429, "no quota left", True, 1),
        ("unary-failure-quota-exceeded", 429, "limiting requests", False, 3),
        ("model_name_suggestion_google_0", 404, "TIEOUT_MODEL", True, 1),
        ("unary-failure-unknown-model", 404, "TIEOUT_MODEL", True, 1),
        ("unary-failure-api-key", 400, "GEMINI_API_KEY", True, 1),
        ("unary-failure-generativelanguage-api-not-enabled", 403, "has not been used in project", True, 1),
        ("streaming-failure-image-rejected", 400, "invalid argument", False, 2),
    ],
)
def test_errors(replay, file, status, words, lasting, requests):
    server = replay(file, status)
    error = failure(model_at(server, GEMINI), schema={"type": "object"})
    assert f"HTTP {status}" in str(error) and words in str(error)
    assert (error.lasting, len(server.requests)) == (lasting, requests)
