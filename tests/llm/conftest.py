from contextlib import ExitStack

import pytest

from tests.model_server import ModelServer


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *replies: stack.enter_context(ModelServer(*replies))


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, noted and not taken."""
    noted = []

    async def note(seconds):
        noted.append(seconds)

    monkeypatch.setattr("tieout.llm.call.sleep", note)
    return noted
