"""Where the table can be reached, found without contacting anything."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from typing import Any

import ifaddr
import netifaces

# Containers, virtual machines and tunnels have addresses that no guest's phone can reach.
# Linux and macOS give an adapter's short name, and Windows its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge\d|lx[cd]br|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtualbox|vmware|hyper-v virtual|parallels|tailscale|wireguard|wintun|zerotier|vpn"
    r"|tunnel|nordlynx|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the players' network first.

    That is the default route's, unless a VPN has taken the route. Windows also lists unplugged adapters
    with their last address, but those lead to no router.
    """
    is_default = _adapters_with_a_router()
    ranked = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            not is_default.get(adapter.name),
            adapter.name not in is_default,
            address.is_link_local,
            not address.is_private,
            address,
        )
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        # An adapter makes up a link-local address when no network gives it one.
        if not address.is_loopback and not (address.is_link_local and is_default)
    ]
    return [str(address) for *_, address in sorted(ranked)]


def _adapters_with_a_router() -> dict[str, bool]:
    """Their names, each with whether it has the default route."""
    try:
        routes: Any = netifaces.gateways().get(netifaces.AF_INET, [])
    except OSError:  # the addresses are still worth offering
        return {}
    defaults = {adapter for _router, adapter, is_default in routes if is_default}
    return {adapter: adapter in defaults for _router, adapter, _is_default in routes}


def own_names(configured: Iterable[str]) -> frozenset[str]:
    name = socket.gethostname().lower()
    return frozenset({"localhost", name, f"{name.partition('.')[0]}.local", *configured})


def is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
