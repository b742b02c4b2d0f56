"""Checks of the GPIO header and the Pico that need nobody at the table."""

import time
from collections.abc import Iterator

from firmware_bridge.controls import Controls
from firmware_bridge.link import PicoLink
from firmware_bridge.signals import Health, Press
from server.doctor.results import Result, Verdict

# Time enough for a Pico that has said hello to say which buttons are down.
_POLL_SECONDS = 0.2


def label(button: Press) -> str:
    return button.key.value if button.seat is None else f"seat {button.seat + 1}"


def check_controls(controls: Controls) -> Iterator[Result]:
    if controls.panel_fault:
        yield Result("GPIO", Verdict.FAILED, controls.panel_fault)
    elif controls.panel:
        yield Result("GPIO", Verdict.OK, "The header's pins are ready.")
    else:
        yield Result("GPIO", Verdict.NOTE, "This is no Raspberry Pi, or the settings switch its pins off.")
    yield _check_pico(controls.pico)
    if down := sorted(label(button) for device in controls.devices for button in device.held.all):
        advice = "Look for a jammed cap, a short to ground, or a wire on a switch's NC contact."
        yield Result("Buttons", Verdict.FAILED, f"Down without being pressed: {', '.join(down)}. {advice}")


def _check_pico(pico: PicoLink | None) -> Result:
    if pico is None:
        return Result("Pico", Verdict.NOTE, "Switched off in the settings.")
    # The link gives a silent device up by itself, which ends this.
    while pico.device and pico.health is Health.ABSENT:
        time.sleep(_POLL_SECONDS)
    time.sleep(_POLL_SECONDS)
    if pico.fault:
        return Result("Pico", Verdict.FAILED, pico.fault)
    if pico.health is Health.ABSENT:
        return Result(
            "Pico", Verdict.NOTE, "None is on USB. It is optional; a new one needs `dicetable flash`."
        )
    if pico.health in (Health.LOST, Health.NOISY):
        return Result("Pico", Verdict.FAILED, "Its connection comes and goes. Try another USB cable.")
    return Result("Pico", Verdict.OK, f"It answers on {pico.device}.")
