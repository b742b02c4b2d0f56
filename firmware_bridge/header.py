"""Finds the GPIO chip behind the Pi's 40-pin header."""

import os
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from gpiozero import Factory

from firmware_bridge.signals import DeviceError

DEVICES = Path("/dev")
BOARD_MODEL = Path("/proc/device-tree/model")

# Pi 5, Pi 4, and all earlier ones. The chip's number changes with the kernel; its label does not.
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def is_raspberry_pi() -> bool:
    return BOARD_MODEL.exists() and BOARD_MODEL.read_bytes().startswith(b"Raspberry Pi")


def open_header(chip: int | None = None) -> Factory:
    """Opens /dev/gpiochip<chip>, or the one that carries the header's label."""
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    if chip is None:
        chip = _find_chip(lgpio)
    try:
        return LGPIOFactory(chip=chip)
    except lgpio.error as error:
        raise DeviceError(
            f'Can\'t open /dev/gpiochip{chip} ({error.value}). Set gpio = "auto" in the settings.'
        ) from error


def _import_lgpio() -> ModuleType:
    # On import lgpio makes a pipe in the working directory and opens it, so that must be writable.
    try:
        with TemporaryDirectory() as scratch, chdir(scratch):
            import lgpio
    except ImportError as error:
        raise DeviceError(
            "lgpio is missing. Run hardware/install.sh, or install python3-lgpio with apt "
            "and make the environment with --system-site-packages."
        ) from error
    module: ModuleType = lgpio
    return module


def _find_chip(lgpio: ModuleType) -> int:
    chips = sorted(DEVICES.glob("gpiochip*"))
    usable = [path for path in chips if os.access(path, os.R_OK | os.W_OK)]
    if chips and not usable:
        raise DeviceError("This user may not use the GPIO pins. Add it to the group gpio and log in again.")
    labels = {}
    for path in usable:
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        *_, labels[number] = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if labels[number] in _HEADER_LABELS:
            return number
    found = ", ".join(f"{number} is {label}" for number, label in labels.items()) or "there are none"
    raise DeviceError(
        f"No GPIO chip is labelled as the Pi's header ({found}). Set gpio to its number in the settings."
    )
