"""Which of the computer's addresses phones are sent to."""

from types import SimpleNamespace

import netifaces
import pytest

from server.web.addresses import network_addresses

WIFI, CABLE = "Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller"


@pytest.fixture
def addresses(monkeypatch):
    """What is offered with these adapters. `routers` are those that have one, the default route's first."""

    def offered(interfaces, routers=()):
        adapters = [
            SimpleNamespace(
                name=f"{{{name}}}",
                nice_name=name,
                ips=[SimpleNamespace(ip=("::1", 0, 0)), SimpleNamespace(ip=ip)],
            )
            for name, ip in {"lo": "127.0.0.1", **interfaces}.items()
        ]
        routes = [("192.168.0.1", f"{{{name}}}", name == routers[0]) for name in routers]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("netifaces.gateways", lambda: {netifaces.AF_INET: routes} if routes else {})
        return network_addresses()

    return offered


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        ("docker0", "wlan0"),
        ("bridge100", "en0"),
        ("VirtualBox Host-Only Ethernet Adapter", WIFI),
        ("VMware Virtual Ethernet Adapter for VMnet8", CABLE),
        ("Hyper-V Virtual Ethernet Adapter", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
    ],
)
def test_with_no_router_a_real_adapter_comes_first(addresses, virtual, real):
    interfaces = {virtual: "172.17.0.1", "eth0": "169.254.3.4", real: "192.168.1.20"}
    assert addresses(interfaces) == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


def test_the_default_route_comes_before_an_unplugged_cable_or_a_second_network(addresses):
    interfaces = {CABLE: "192.168.0.7", "Bluetooth Device": "169.254.3.4", WIFI: "192.168.1.20"}
    assert addresses(interfaces, [WIFI]) == ["192.168.1.20", "192.168.0.7"]
    assert addresses(interfaces, [WIFI, CABLE]) == ["192.168.1.20", "192.168.0.7"]
    assert addresses(interfaces, [CABLE, WIFI]) == ["192.168.0.7", "192.168.1.20"]


@pytest.mark.parametrize(
    "vpn", ["utun4", "NordLynx Tunnel", "TAP-Windows Adapter V9", "PANGP Virtual Adapter"]
)
def test_a_vpn_that_has_taken_the_default_route_comes_last(addresses, vpn):
    interfaces = {vpn: "10.5.0.2", CABLE: "192.168.0.7", WIFI: "192.168.1.20"}
    assert addresses(interfaces, [vpn, WIFI]) == ["192.168.1.20", "192.168.0.7", "10.5.0.2"]
