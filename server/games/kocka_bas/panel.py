"""What the panel's buttons mean in Kocka-Bas."""

from server.games.game import Keys
from server.games.kocka_bas.moves import Believe, Claim, Doubt
from server.games.kocka_bas.state import Phase, State
from server.games.kocka_bas.values import value_of
from server.games.moves import Correct, Move


def press(state: State, keys: Keys) -> Move | Keys:
    """Two faces are a claim. Between a reveal and the next claim, `doubt` before them doubts the camera."""
    if keys[-1] == "ok":
        return Believe()
    if keys[-1] == "doubt":
        between_rounds = state.reveal and state.phase in (Phase.OPEN, Phase.OVER)
        return ("doubt",) if between_rounds else Doubt()
    faces = tuple(sorted(int(key) for key in keys if key.isdigit()))
    if len(faces) < 2:
        return keys
    if keys[0] == "doubt" or state.phase is Phase.FACES:
        return Correct(faces)
    return Claim(value_of(faces))
