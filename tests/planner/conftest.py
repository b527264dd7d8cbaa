from datetime import date

import pytest

from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.planner import Planner
from tieout.stores.record import Record

AS_OF = date(2026, 6, 30)  # a Tuesday


@pytest.fixture(scope="session")
def planner(tmp_path_factory):
    """It knows the shipped catalog, and no prices."""
    record = Record(tmp_path_factory.mktemp("planner") / "record.db")
    directory = Directory(record.market())
    yield Planner(NameIndex.build(directory), directory)
    record.close()


@pytest.fixture
def propose(planner):
    """The proposal for the last of some turns."""

    def last(*turns):
        earlier = None
        for turn in turns:
            proposal = planner.propose(turn, AS_OF, earlier)
            earlier = proposal.request or earlier
        return proposal

    return last


@pytest.fixture
def read(propose):
    """The request of a question that is understood in full."""

    def understood(*turns):
        proposal = propose(*turns)
        assert (proposal.status, proposal.left_out) == ("planned", ""), proposal.message
        return proposal.request

    return understood
