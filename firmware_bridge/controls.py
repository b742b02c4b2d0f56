"""Every button, buzzer and light of a table, whether on the Pi's header or on a Pico."""

from collections.abc import Callable
from typing import Self

from firmware_bridge.header import open_panel
from firmware_bridge.link import PicoLink
from firmware_bridge.panel import Panel
from firmware_bridge.pins import Gpio, Pins
from firmware_bridge.signals import Cue, DeviceError, Health, Key, Press, Status
from firmware_bridge.systemd import power_off


class Controls:
    """No call blocks, and missing hardware shows in `status` instead of raising."""

    def __init__(self, panel: Panel | None, pico: PicoLink | None = None, panel_fault: str = "") -> None:
        self.panel = panel
        self.pico = pico
        self.panel_fault = panel_fault

    @staticmethod
    def open(
        on_press: Callable[[Press], None],
        *,
        pins: Pins,
        gpio: Gpio,
        serial_port: str,
        may_power_off: bool = True,
    ) -> "Controls":
        """Opens the real hardware. `on_press` is called from its threads."""
        try:
            panel, fault = open_panel(pins, gpio, on_press, power_off if may_power_off else None), ""
        except DeviceError as error:
            panel, fault = None, str(error)
        pico = None if serial_port == "none" else PicoLink(serial_port, on_press)
        return Controls(panel, pico, fault)

    @property
    def status(self) -> Status:
        seats = self.pico.health if self.pico else Health.ABSENT
        if self.panel:
            return Status(self.panel.health, seats)
        # Without a header, the panel can only be on the Pico.
        return Status(Health.FAILED if self.panel_fault else seats, seats)

    @property
    def problems(self) -> list[str]:
        """What is missing or broken, for whoever starts the table."""
        problems = [self.panel_fault, self.pico.fault if self.pico else ""]
        if not self.panel and not (self.pico and self.pico.device):
            problems.append("No buttons: there is no GPIO panel and no Pico. Play by phone or on the page.")
        return [problem for problem in problems if problem]

    @property
    def ok_held(self) -> bool:
        return any(Press(Key.OK) in device.held.all - device.held.stuck for device in self.devices)

    def cue(self, cue: Cue) -> None:
        for device in self.devices:
            device.cue(cue)

    def light_seat(self, seat: int | None) -> None:
        if self.pico:
            self.pico.light_seat(seat)

    def close(self) -> None:
        for device in self.devices:
            device.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def devices(self) -> list[Panel | PicoLink]:
        return [device for device in (self.panel, self.pico) if device]
