from contextlib import ExitStack

import pytest

from campaigns.live import rooms
from tests.wire import Visitor


@pytest.fixture(autouse=True)
def no_sweep(monkeypatch):
    """So that the sweep cannot cover for a wake-up that is broken."""
    monkeypatch.setattr(rooms, "SWEEP_SECONDS", 3600)


@pytest.fixture
def table(transactional_db, table):
    return table


@pytest.fixture
def browser_of(server):
    def browser_of(person):
        visitor = Visitor(server.port)
        visitor.cookies = {name: cookie.value for name, cookie in person.client.cookies.items()}
        visitor.room = person.url("room")
        return visitor

    return browser_of


@pytest.fixture
def listen(browser_of):
    with ExitStack() as sockets:
        yield lambda person, **query: sockets.enter_context(browser_of(person).listen(**query))
