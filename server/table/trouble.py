"""What the players are told when a part of the table fails them."""

from firmware_bridge.signals import Health, Status
from server.games.dice import Dice
from server.games.refusals import N_, Illegal, Refusal
from server.table.view import Fault
from vision.reading import Trouble

_NO_CAMERA = N_("No camera. Photograph the dice, or type them in.")

_PANEL = {
    Health.LOST: N_("The panel is unplugged. Reconnecting…"),
    Health.NOISY: N_("The panel's connection is poor."),
    Health.STUCK: N_("A button on the panel is stuck."),
    Health.FAILED: N_("The panel is not working. Play on a screen."),
}
_SEATS = {
    Health.LOST: N_("The seat buttons are unplugged. Reconnecting…"),
    Health.NOISY: N_("The seat buttons' connection is poor."),
    Health.STUCK: N_("A seat's button is stuck."),
    Health.FAILED: N_("The seat buttons are not working."),
}

_UNCLEAR = N_("The dice could not be read. Throw again.")
_HIDDEN = N_("The dice could not be read. Slide the cup to the middle of the window, or just claim.")
_DARK = N_("The dice could not be read. Slide the cup to the middle of the window, or throw again.")
_LIFTED = N_("The dice could not be read. Photograph them, or type them in.")
_THROW_AGAIN = {
    Trouble.WRONG_COUNT: N_("The camera sees the wrong number of dice. Throw again."),
    Trouble.NOT_FLAT: N_("A die is not lying flat. Throw again."),
    Trouble.CUT_OFF: N_("A die is at the edge of the window. Throw again."),
    Trouble.GLARE: N_("A glint or a blur hides a die. Shade the dice from the lamp, and throw again."),
    Trouble.TOO_STEEP: N_("The camera sees the dice from the side. Set it over them, and throw again."),
    Trouble.TOO_SMALL: N_("The dice look too small. Move the camera closer, and throw again."),
    Trouble.TOO_MANY: N_("The camera sees too many dice. Take the others away, and throw again."),
}


def faults(
    *, camera_is_missed: bool, controls: Status, storage: Refusal | None, mqtt: Refusal | None
) -> tuple[Fault, ...]:
    """A part that was never there, and never asked for, is no trouble."""
    messages = {
        "camera": _NO_CAMERA if camera_is_missed else None,
        "panel": _PANEL.get(controls.panel),
        "seats": _SEATS.get(controls.seats),
    }
    found = [Fault(part, message, {}) for part, message in messages.items() if message]
    for part, refusal in {"storage": storage, "mqtt": mqtt}.items():
        if refusal:
            values = {name: str(value) for name, value in refusal.values.items()}
            found.append(Fault(part, refusal.message, values))
    return tuple(found)


def throw_again(trouble: Trouble, dice: Dice, *, hidden: bool) -> Illegal:
    """Why the reader refuses can hang on the faces, so hidden dice get no reason.

    Nor do they get a free throw, if their thrower may have peeked.
    """
    if hidden:
        return Illegal(_DARK if dice.hides_last else _HIDDEN)
    return Illegal(_LIFTED if dice.due else _THROW_AGAIN.get(trouble, _UNCLEAR))
