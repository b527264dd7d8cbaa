import pytest

from tests.wire_server import WireServer


@pytest.fixture
def wire():
    with WireServer() as server:
        yield server
