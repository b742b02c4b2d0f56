"""A game of Yacht as its scored turns, and what is known of the dice that were thrown in each."""

from dataclasses import dataclass

from server.games.fields import Faces
from server.games.history import History
from server.games.moves import Throw
from server.games.yacht.boxes import DICE
from server.games.yacht.moves import Hold, Score
from server.games.yacht.state import Entry, State


@dataclass(frozen=True)
class Roll:
    """One throw. Players who leave their keepers in view may have kept more than `held`."""

    held: Faces
    held_is_certain: bool
    dice: Faces
    read: Faces
    """Dice that the camera read and that were surely all thrown."""


@dataclass(frozen=True)
class Turn:
    round: int
    rolls: tuple[Roll, ...]
    entry: Entry


def scored_turns(history: History[State]) -> list[Turn]:
    turns: list[Turn] = []
    rolls: list[Roll] = []
    hold_was_entered = False
    for step in history.steps():
        match step.move:
            case Hold():
                hold_was_entered = True
            case Throw(faces, shot):
                all_thrown = step.before.throws == 0 or len(faces) < DICE
                read = faces if all_thrown and shot is not None else ()
                rolls.append(Roll(step.before.held, all_thrown or hold_was_entered, step.after.dice, read))
                hold_was_entered = False
            case Score() if step.after.entry:
                turns.append(Turn(step.before.round, tuple(rolls), step.after.entry))
                rolls = []
    return turns
