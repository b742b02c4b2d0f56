"""What the panel's buttons mean in Kocka-Bas, and what the table says back."""

from server.games.game import Keys
from server.games.kocka_bas.moves import Believe, Claim, Doubt, SitIn, Turn, Void
from server.games.kocka_bas.seats import restarts_round
from server.games.kocka_bas.state import Phase, Presence, State
from server.games.kocka_bas.values import value_of
from server.games.moves import Correct, Move
from server.games.refusals import N_, Message

_CORRECTING = ("doubt", "ok")


def press(state: State, keys: Keys) -> Move | Keys:
    """Two faces are a claim. Between a reveal and the next throw, `doubt` and `ok` make them a correction.

    That takes both buttons, since one is soon brushed, and the claim that follows must stay a claim.
    """
    may_correct = state.reveal is not None and (state.over or (state.reveal_stands and not state.throws))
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


def cue(before: State, _move: Move, after: State) -> str | None:
    return "life_lost" if after.reveal != before.reveal else None


def news(before: State, move: Move, after: State) -> list[Message]:
    told = []
    name = after.players[after.turn].name
    if isinstance(move, Void):
        told.append(Message(N_("The round is void. %(name)s opens again."), {"name": name}))
    elif isinstance(move, Turn):
        told.append(Message(N_("%(name)s is throwing."), {"name": name}))
    elif restarts_round(before, move, after):
        told.append(Message(N_("The round starts again. %(name)s opens."), {"name": name}))
    if not isinstance(move, SitIn):
        told += [
            Message(N_("%(name)s is called back to the table."), {"name": now.name})
            for then, now in zip(before.players, after.players, strict=False)
            if then.presence is Presence.SITTING_OUT and now.presence is Presence.PLAYING
        ]
    return told
