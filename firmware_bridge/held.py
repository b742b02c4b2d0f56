"""Which buttons are down, and for how long."""

from collections.abc import Callable

from firmware_bridge.signals import Press

# Nobody holds a button this long on purpose.
STUCK_SECONDS = 30


class HeldButtons:
    """Tells a held button from a stuck one. One thread may write while others read."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._since: dict[Press, float] = {}

    def down(self, button: Press) -> None:
        self._since.setdefault(button, self._clock())

    def up(self, button: Press) -> None:
        self._since.pop(button, None)

    def only(self, buttons: set[Press]) -> None:
        self._since = {button: self._since.get(button, self._clock()) for button in buttons}

    @property
    def all(self) -> set[Press]:
        return set(self._since.copy())

    @property
    def stuck(self) -> set[Press]:
        now = self._clock()
        return {button for button, since in self._since.copy().items() if now - since > STUCK_SECONDS}
