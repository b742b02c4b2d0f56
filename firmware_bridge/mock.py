"""The real panel on gpiozero's mock pins, for the demo and for tests."""

from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_bridge.controls import Controls
from firmware_bridge.panel import Panel
from firmware_bridge.pins import Pins
from firmware_bridge.signals import Cue, Key, Press


class _ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """gpiozero's mock pins record every change for ever, which a long demo can't afford."""

    def _change_state(self, value: float) -> bool:
        self.states.clear()
        return bool(super()._change_state(value))


class MockControls(Controls):
    """`on_press` runs in the thread that presses. There is no power button."""

    def __init__(self, on_press: Callable[[Press], None]) -> None:
        self._factory = MockFactory(pin_class=_ForgetfulPin)
        self._pins = Pins(power=None)
        self.last_cue: Cue | None = None
        super().__init__(Panel(self._factory, self._pins, on_press))

    def push(self, key: Key) -> None:
        self._factory.pin(self._pins.of(key)).drive_low()

    def release(self, key: Key) -> None:
        self._factory.pin(self._pins.of(key)).drive_high()

    def press(self, key: Key) -> None:
        self.push(key)
        self.release(key)

    def cue(self, cue: Cue) -> None:
        self.last_cue = cue
        super().cue(cue)
