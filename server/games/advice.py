"""What a game declares in order to be solved, to give hints, and to be played by the computer."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from server.games.fields import Faces, Json
from server.games.moves import Move

HINTS = 5
"""How many of the best moves a hint lists."""

Solution: TypeAlias = NDArray[np.float64]
"""A solved game, laid out as its own solver likes."""

NO_SOLUTION: Solution = np.empty(0)
"""What the computer player of a game with no `Advisor` is given."""

Progress: TypeAlias = Callable[[float], None]
"""Is told the share of the work that is done."""


@dataclass(frozen=True)
class Advisor:
    """Its functions take the house rules as a state has them."""

    problem: Callable[[Any], str]
    """Names all that the solution depends on, so that it can be kept."""
    solve: Callable[[Any, Progress], Solution]
    worth: Callable[[Any, Solution], tuple[Json, str]]
    """What a new game is worth with best play: as figures, and in a sentence."""
    hint: Callable[[Any, Solution], Json] | None = None
    """The best moves in a state. Raises a `Refusal`. With hidden dice, it may use only the public view."""


@dataclass(frozen=True)
class Shake:
    """A computer player asks for so many dice to be thrown for it."""

    count: int


Computer: TypeAlias = Callable[[Json, Faces | None, str, Solution, Random], Move | Shake]
"""Chooses from the public view and its own dice, at a level. It is given nothing else of the game."""
