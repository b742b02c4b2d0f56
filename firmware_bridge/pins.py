"""Which of the Pi's pins goes where."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from firmware_bridge.signals import Key

Gpio: TypeAlias = int | Literal["auto", "none"]
"""Which /dev/gpiochip carries the header."""


@dataclass(frozen=True)
class Pins:
    """BCM numbers. The defaults leave I2C, SPI, I2S and the UART free."""

    one: int = 5
    two: int = 6
    three: int = 16
    four: int = 17
    five: int = 22
    six: int = 23
    ok: int = 24
    doubt: int = 25
    undo: int = 26
    power: int | None = 27
    buzzer: int | None = 12
    light: int | None = 13

    def of(self, key: Key) -> int:
        pin: int = getattr(self, key.name.lower())
        return pin
