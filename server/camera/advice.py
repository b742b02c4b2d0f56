"""What to change about a picture, in sentences that can be translated. None names a face."""

from collections.abc import Collection

from server.games.refusals import N_, Illegal
from vision.quality import Finding
from vision.reading import Reading, Trouble

FINDINGS = {
    Finding.DARK: N_("The picture is dark. Check that the light is on and that nothing covers the lens."),
    Finding.GLARE: N_(
        "There is glare where the dice lie. If it stays, move the lights further from the middle, "
        "or diffuse them."
    ),
    Finding.BLURRED: N_(
        "The picture is blurred. Wipe the lens. If it has no autofocus, turn it by hand or move the camera "
        "further from the dice."
    ),
    Finding.DIRTY: N_("The plate is dirty or scratched. Clean both sides, and replace it if the marks stay."),
    Finding.SLOW: N_("The camera gives too few frames. Add light, and plug a webcam in without a hub."),
}

_UNCLEAR = N_("A die is not clear. Move touching dice apart, add light, and hold the camera still.")
_TROUBLES = {
    Trouble.NO_DICE: N_("No dice can be seen. Point the camera straight at them, from about 20 cm."),
    Trouble.NOT_FLAT: N_("A die is not lying flat, or is seen from the side."),
    Trouble.CUT_OFF: N_("A die is at the edge of the picture. Leave some room round the dice."),
    Trouble.GLARE: N_("A die is hidden by a glint or a blur. Turn the flash off, and hold the camera still."),
    Trouble.TOO_STEEP: N_("The dice are seen too much from the side. Hold the camera straight over them."),
    Trouble.TOO_SMALL: N_("The dice are too small in the picture. Move the camera closer."),
    Trouble.TOO_MANY: N_("There are too many dice in the picture. Show only those of this game."),
}
_WRONG_COUNT = N_(
    "Dice seen: %(seen)s. Wanted: %(wanted)s. Show all the dice, keepers included, and no others."
)


def why_unread(reading: Reading, counts: Collection[int] = ()) -> Illegal | None:
    """The refusal of a reading that is unsure. `counts` are the numbers of dice that it was to find."""
    if counts and reading.trouble is Trouble.WRONG_COUNT:
        return Illegal(_WRONG_COUNT, seen=len(reading.dice), wanted=", ".join(map(str, sorted(counts))))
    return Illegal(_TROUBLES.get(reading.trouble, _UNCLEAR)) if reading.trouble else None
