"""This computer's addresses on local networks."""

import ipaddress
import socket

import ifaddr

ANY_OUTSIDE_ADDRESS = ("192.0.2.1", 9)  # set aside for examples


def lan_addresses() -> list[str]:
    """The default route's first: VirtualBox, Docker and the like add ones that no phone reaches."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    usable = [
        ip
        for ip in found
        if isinstance(ip, str)
        and not ((address := ipaddress.ip_address(ip)).is_loopback or address.is_link_local)
    ]
    routed = default_route_address() if len(usable) > 1 else ""
    return sorted(usable, key=lambda ip: (ip != routed, not ip.startswith("192.168."), ip))


def default_route_address() -> str:
    """Connecting a UDP socket sends nothing. It only has the system choose a route."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(ANY_OUTSIDE_ADDRESS)
            return str(probe.getsockname()[0])
    except OSError:  # a network with no way out
        return ""
