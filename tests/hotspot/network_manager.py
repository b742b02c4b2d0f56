"""A stand-in for NetworkManager and a Wi-Fi chip, which answers `nmcli` and `iw` in their own words."""

import argparse
from subprocess import CompletedProcess

SSID, MODE, PSK = "802-11-wireless.ssid", "802-11-wireless.mode", "802-11-wireless-security.psk"
CHANNEL = "802-11-wireless.channel"
JOIN_SECONDS = 15

NMCLI = argparse.ArgumentParser(allow_abbrev=False)
NMCLI.add_argument("--terse", action="store_true")
NMCLI.add_argument("--show-secrets", action="store_true")
NMCLI.add_argument("--escape", default="yes")
NMCLI.add_argument("--fields", "--get-values")
NMCLI.add_argument("--wait")
NMCLI.add_argument("words", nargs="+")


class Failure(Exception):
    pass


class NetworkManager:
    """`air` has the password of each network in range. `history` is what the radio has been on."""

    def __init__(self):
        self.now = self._idle_since = 0
        self.profiles = {"Wired connection 1": {"TYPE": "802-3-ethernet"}}
        self.air, self.hidden = {"The Red Lion": "unknown"}, set()
        self.active, self.history, self.added = None, [], []
        self.guests = 0
        self.running = self.radio = self.scans_while_hosting = self.root = True
        self.cable = False
        self.during_scan = lambda: None

    def know(self, name, password):
        self.profiles[f"netplan-wlan0-{name}"] = {SSID: name, MODE: "infrastructure", PSK: password}

    @property
    def hosting(self):
        return self.active is not None and self.profiles[self.active][MODE] == "ap"

    def wait(self, seconds):
        """It joins a known network only while the radio is idle, and never opens a hotspot by itself."""
        self.now += seconds
        joinable = [
            name
            for name, profile in self.profiles.items()
            if self.radio and SSID in profile and self.air.get(profile[SSID]) == profile[PSK]
        ]
        if self.active and not self.hosting and self.active not in joinable:
            self._switch(None)
        if not self.active and joinable and self.now - self._idle_since >= JOIN_SECONDS:
            self._switch(joinable[0])

    def run(self, command, **_options):
        """In place of `subprocess.run`."""
        try:
            lines = {"nmcli": self._nmcli, "iw": self._iw}[command[0]](list(command[1:]))
        except Failure as failure:
            return CompletedProcess(command, failure.args[0], "", failure.args[1] + "\n")
        return CompletedProcess(command, 0, "".join(f"{line}\n" for line in lines), "")

    def _switch(self, profile):
        self.active, self._idle_since, self.guests = profile, self.now, 0
        if profile:
            self.history.append("hotspot" if self.hosting else self.profiles[profile][SSID])

    def _nmcli(self, arguments):
        if not self.running:
            raise Failure(8, "Error: NetworkManager is not running.")
        options = NMCLI.parse_args(arguments)

        def pick(row):
            values = [row.get(field, "") for field in options.fields.split(",")]
            return [value.replace(":", r"\:") for value in values] if options.escape == "yes" else values

        match options.words:
            case ["device", "status"]:
                return [":".join(pick(device)) for device in self._devices()]
            case ["connection", "show"]:
                return [":".join(pick(row)) for row in self._rows()]
            case ["connection", "show", by, key]:
                (row,) = [row for row in self._rows() if row["NAME" if by == "id" else "UUID"] == key]
                return pick(row if options.show_secrets and self.root else row | {PSK: ""})
            case ["connection", "add", "type", "wifi", "con-name", name, *settings]:
                self.added.append(arguments)
                self.profiles[name] = dict(zip(settings[::2], settings[1::2], strict=True))
            case ["connection", "modify", "id", name, setting, value]:
                self.profiles[name][setting] = value
            case ["connection", "up", "id", name] if self.radio:
                self._switch(name)
            case ["connection", "down", "id", self.active]:
                self._switch(None)
            case _:
                raise AssertionError(arguments)
        return []

    def _rows(self):
        return [
            {"NAME": name, "UUID": f"0000-{number}", "TYPE": "802-11-wireless", CHANNEL: "0"}
            | {"AUTOCONNECT": profile.get("connection.autoconnect", "yes")}
            | profile
            for number, (name, profile) in enumerate(self.profiles.items())
        ]

    def _devices(self):
        wifi = "connected" if self.active else "disconnected" if self.radio else "unavailable"
        cable = ("connected", "Wired connection 1") if self.cable else ("unavailable", "")
        devices = [
            ("wlan0", "wifi", wifi, self.active or ""),
            ("lo", "loopback", "connected (externally)", "lo"),
            ("p2p-dev-wlan0", "wifi-p2p", "disconnected", ""),
            ("eth0", "ethernet", *cable),
        ]
        return [dict(zip(("DEVICE", "TYPE", "STATE", "CONNECTION"), row, strict=True)) for row in devices]

    def _iw(self, arguments):
        if arguments == ["dev", "wlan0", "station", "dump"]:
            return [f"Station 02:00:00:00:00:{guest:02x} (on wlan0)" for guest in range(self.guests)]
        assert arguments == ["dev", "wlan0", "scan", "ap-force"]
        if not self.scans_while_hosting:
            raise Failure(161, "command failed: Operation not supported (-95)")
        self.during_scan()
        names = ["" if name in self.hidden else name for name in self.air]
        return [f"BSS 02:00:00:00:01:00(on wlan0)\n\tfreq: 2412\n\tSSID: {escaped(name)}" for name in names]


def escaped(name):
    return "".join(
        chr(byte) if 32 <= byte < 127 and byte != 92 else f"\\x{byte:02x}" for byte in name.encode()
    )
