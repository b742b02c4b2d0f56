"""Where the table can be reached, found without contacting anything."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and tunnels have addresses that no guest's phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tailscale", "wg", "zt")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the players' network first."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda entry: (entry[0], entry[1].is_link_local, not entry[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def own_names(configured: Iterable[str]) -> frozenset[str]:
    name = socket.gethostname().lower()
    return frozenset({"localhost", name, f"{name.partition('.')[0]}.local", *configured})


def is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
