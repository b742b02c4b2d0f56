"""What a move did: in a sentence for the screens, and by name for other programs."""

from dataclasses import dataclass, field

from server.games.fields import Faces, Json
from server.games.refusals import N_, Message


@dataclass(frozen=True)
class Happening:
    name: str
    player: str | None
    message: Message
    details: Json = field(default_factory=dict)


def happening(
    name: str, player: str | None, sentence: str, words: Json | None = None, /, **details: object
) -> Happening:
    """The sentence is filled in with the player's `name`, the `details`, and any further `words`."""
    values = {"name": player, **details, **(words or {})}
    used = {key: value for key, value in values.items() if f"%({key})s" in sentence}
    return Happening(name, player, Message(sentence, used), details)


def change(name: str, player: str, sentence: str, before: int, after: int, **details: object) -> Happening:
    """A number that went from `before` to `after`. The sentence calls the latter `count`."""
    return happening(name, player, sentence, {"count": after}, before=before, after=after, **details)


def open_throw(player: str, faces: Faces, **details: object) -> Happening:
    words = {"faces": ", ".join(map(str, faces))}
    return happening("throw", player, N_("%(name)s: %(faces)s."), words, faces=faces, **details)


def total_changed(player: str, before: int, after: int) -> Happening:
    return change(
        "total", player, N_("The total of %(name)s goes from %(before)s to %(count)s."), before, after
    )


def cut_to_whole_rounds(player: str, before: int, after: int) -> Happening:
    sentence = N_("Only whole rounds count, so %(name)s goes from %(before)s to %(count)s.")
    return change("whole_rounds", player, sentence, before, after)
