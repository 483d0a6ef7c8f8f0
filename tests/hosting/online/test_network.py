"""`--lan`. The adapters and the routing table here are fakes."""

from dataclasses import replace
from unittest.mock import MagicMock

import ifaddr
import pytest
from django.urls import reverse

from hosting.online import network, terminal
from hosting.online.sharing import sharing

ADDRESSES = ["127.0.0.1", "192.168.56.1", "172.17.0.1", "169.254.3.4", "192.168.86.20", "10.0.0.7"]


@pytest.fixture
def route(monkeypatch):
    """The socket that would ask the system for its default route."""
    adapters = [ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in ADDRESSES]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "socket", MagicMock())
    return network.socket.socket.return_value.__enter__.return_value


@pytest.mark.parametrize("routed", ["192.168.86.20", "10.0.0.7"])
def test_the_default_routes_address_comes_first(route, routed):
    route.getsockname.return_value = (routed, 50_000)
    first, *others = network.lan_addresses()
    assert (first, len(others)) == (routed, 3)


def test_with_no_default_route_a_home_routers_kind_comes_first(route):
    route.connect.side_effect = OSError("Network is unreachable")
    assert network.lan_addresses() == ["192.168.56.1", "192.168.86.20", "10.0.0.7", "172.17.0.1"]


def test_the_host_is_offered_the_others(route, table, host, settings, monkeypatch):
    route.getsockname.return_value = ("192.168.86.20", 50_000)
    monkeypatch.setattr(sharing, "_chosen_lan_address", "")
    settings.OPTIONS = options = replace(settings.OPTIONS, lan=True)
    assert options.url == "http://192.168.86.20:8000"
    assert "192.168.56.1, 10.0.0.7, 172.17.0.1" in " ".join(terminal.reach(options))
    choose = reverse("choose-network")
    with sharing.offered(options, print):
        assert "http://192.168.86.20:8000/join/" in host.page("members").text
        assert "Use 10.0.0.7" in host.sees("members")
        assert host.client.post(choose, {"address": "203.0.113.9"}).status_code == 422
        host.client.post(choose, {"address": "10.0.0.7"})
        assert "http://10.0.0.7:8000/join/" in table.gm.page("members").text
