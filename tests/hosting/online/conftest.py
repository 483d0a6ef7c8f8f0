import pytest

from tests.campaigns import visitors
from tests.hosting.online.tunnels import Tunnels


@pytest.fixture
def tunnels(tmp_path):
    stand_ins = Tunnels(tmp_path / "programs")
    yield stand_ins
    assert stand_ins.running() == []


@pytest.fixture
def table(transactional_db, table):
    return table


@pytest.fixture
def host(table):
    """The host, in the GM's seat."""
    person = visitors.host(table)
    person.client.post(f"/recover/{table.campaign.key}/")
    return person


@pytest.fixture
def terminal(server, tunnels, monkeypatch):
    with tunnels.offered(server.port, monkeypatch) as said:
        yield said
