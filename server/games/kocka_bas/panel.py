"""What the panel's buttons mean in Kocka-Bas."""

from server.games.game import Keys
from server.games.kocka_bas.moves import Believe, Claim, Concede, Doubt
from server.games.kocka_bas.state import Phase, State
from server.games.kocka_bas.values import value_of
from server.games.moves import Correct, Move

_CORRECTING = ("doubt", "ok")


def press(state: State, keys: Keys) -> Move | Keys:
    """Two faces are a claim. Between a reveal and the next throw, `doubt` and `ok` make them a correction.

    That takes both buttons, since one is soon brushed, and the claim that follows must stay a claim.
    Where 21 may be given up, `ok` does that. To answer it with 21, one just claims.
    """
    may_correct = state.reveal is not None and (state.over or (state.reveal_stands and not state.throws))
    if keys[-1] == "ok" and state.may_concede:
        return Concede()
    if keys[-1] == "ok":
        return _CORRECTING if may_correct and keys == _CORRECTING else Believe()
    if keys[-1] == "doubt":
        return _CORRECTING[:1] if may_correct else Doubt()
    digits = tuple(key for key in keys if key.isdigit())
    is_correcting = may_correct and keys[:2] == _CORRECTING
    if len(digits) < 2:
        return keys if is_correcting else digits
    faces = tuple(sorted(map(int, digits)))
    return Correct(faces) if is_correcting or state.phase is Phase.FACES else Claim(value_of(faces))


def press_at_seat(state: State, seat: int) -> Move | None:
    to_answer = state.phase is Phase.ANSWER and state.seating.index(state.turn) == seat
    return Doubt() if to_answer else None
