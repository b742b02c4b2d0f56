"""The computer's Wi-Fi, through NetworkManager's `nmcli` and through `iw`."""

import os
import re
import secrets
import subprocess
from dataclasses import dataclass

PROFILE = "dicetable-hotspot"
ADDRESS = "10.42.0.1"

# No two of these look alike on a label. Twelve of them are 59 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_OPENING_SECONDS = 40
_COMMAND_SECONDS = 60
_NAME, _MODE, _PASSWORD = "802-11-wireless.ssid", "802-11-wireless.mode", "802-11-wireless-security.psk"
_CHANNEL = "802-11-wireless.channel"
# Left to itself, NetworkManager may pick 13, which many devices can't see. 6 is allowed everywhere.
_DEFAULT_CHANNEL = "6"
_SETTINGS = {
    # NetworkManager then prefers a known network at every boot.
    "connection.autoconnect": "no",
    _MODE: "ap",
    # A Zero 2 W has no 5 GHz.
    "802-11-wireless.band": "bg",
    # Plain WPA2, which every phone and every Pi's chip speaks.
    "802-11-wireless-security.key-mgmt": "wpa-psk",
    "802-11-wireless-security.proto": "rsn",
    "802-11-wireless-security.pairwise": "ccmp",
    "802-11-wireless-security.group": "ccmp",
    "802-11-wireless-security.pmf": "disable",
    "ipv4.method": "shared",
    "ipv4.addresses": f"{ADDRESS}/24",
    "ipv6.method": "disabled",
}


class WifiError(Exception):
    """`nmcli` or `iw` failed. The message has its words."""


@dataclass(frozen=True)
class Credentials:
    name: str
    password: str


@dataclass(frozen=True)
class Connections:
    adapter: str | None
    """The Wi-Fi adapter, unless there is none or its radio is off."""
    hosting: bool
    online: bool
    """On some other network, by Wi-Fi or by cable."""


def connections() -> Connections:
    rows = _table("DEVICE,TYPE,STATE,CONNECTION", "device", "status")
    adapters = [
        name for name, kind, state, _ in rows if kind == "wifi" and state not in ("unavailable", "unmanaged")
    ]
    # Containers' cables are "connected (externally)", and lead to no phone.
    joined = {
        profile: name
        for name, kind, state, profile in rows
        if kind in ("wifi", "ethernet") and state == "connected"
    }
    adapter = joined.get(PROFILE) or min(adapters, default=None)
    return Connections(adapter, hosting=PROFILE in joined, online=bool(joined.keys() - {PROFILE}))


def hotspot_credentials() -> Credentials:
    """The hotspot's name and password. The first call makes them up, and NetworkManager keeps them."""
    if [PROFILE] not in _table("NAME", "connection", "show"):
        own = {
            _NAME: f"Dice-{_random_word().upper()}",
            _PASSWORD: "-".join(_random_word() for _ in range(3)),
        }
        settings = [word for setting in (_SETTINGS | own).items() for word in setting]
        _run("nmcli", "connection", "add", "type", "wifi", "con-name", PROFILE, *settings)
    return Credentials(_setting(_NAME, "id", PROFILE), _setting(_PASSWORD, "id", PROFILE))


def known_names() -> set[str]:
    """The Wi-Fi networks that NetworkManager would join by itself."""
    return {
        _setting(_NAME, "uuid", uuid)
        for uuid, kind, autoconnect in _table("UUID,TYPE,AUTOCONNECT", "connection", "show")
        if (kind, autoconnect) == ("802-11-wireless", "yes") and _setting(_MODE, "uuid", uuid) != "ap"
    }


def open_hotspot() -> Credentials:
    credentials = hotspot_credentials()
    if _setting(_CHANNEL, "id", PROFILE) == "0":  # none is chosen
        _run("nmcli", "connection", "modify", "id", PROFILE, _CHANNEL, _DEFAULT_CHANNEL)
    _run("nmcli", "--wait", str(_OPENING_SECONDS), "connection", "up", "id", PROFILE)
    return credentials


def close_hotspot() -> None:
    """NetworkManager then scans, and joins a known network if it can."""
    _run("nmcli", "connection", "down", "id", PROFILE)


def names_in_range(adapter: str) -> set[str]:
    """Scans without closing the hotspot, which NetworkManager can't."""
    found = re.findall(r"(?m)^\tSSID: (.+)$", _run("iw", "dev", adapter, "scan", "ap-force"))
    # iw writes \xNN for a backslash, a space at either end, and each byte that is not printable ASCII.
    return {
        name.encode().decode("unicode_escape").encode("latin-1").decode(errors="replace") for name in found
    }


def has_guests(adapter: str) -> bool:
    return "Station " in _run("iw", "dev", adapter, "station", "dump")


def _random_word() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(4))


def _table(fields: str, *command: str) -> list[list[str]]:
    """Only the last field may hold a colon."""
    lines = _run("nmcli", "--terse", "--escape", "no", "--fields", fields, *command).splitlines()
    return [line.split(":", fields.count(",")) for line in lines]


def _setting(name: str, *profile: str) -> str:
    options = ("--show-secrets", "--escape", "no", "--get-values", name)
    return _run("nmcli", *options, "connection", "show", *profile).removesuffix("\n")


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_COMMAND_SECONDS,
            # nmcli translates its states, and in the plain C locale spoils names with accents.
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
        )
    except OSError as error:
        advice = "The hotspot needs NetworkManager and iw: run hardware/install.sh."
        raise WifiError(f"Can't run {command[0]}: {error.strerror}. {advice}") from error
    except subprocess.TimeoutExpired:
        # Its own message would repeat the command, which may hold the password.
        raise WifiError(f"{command[0]} did not answer in {_COMMAND_SECONDS} s.") from None
    if done.returncode:
        raise WifiError(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout
