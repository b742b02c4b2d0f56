"""What everyone may know of a game of Kocka-Bas. Faces come from `Reveal` and nowhere else."""

from dataclasses import asdict
from typing import Any

from server.games.kocka_bas.state import MAX_PLAYERS, Phase, Presence, Reveal, State
from server.games.kocka_bas.values import LADDER, chance_to_beat, claims_over, value_of

_PLAY = {
    Phase.OPEN: ("throw", "claim"),
    Phase.ANSWER: ("throw", "claim", "believe", "doubt"),
    Phase.RAISE: ("throw", "claim"),
    Phase.FACES: ("throw",),
    Phase.OVER: (),
}


def view(state: State) -> dict[str, Any]:
    seat = state.seating.index
    actions = _actions(state)
    to_beat = state.bid.value if state.bid else None
    claims = [{"seat": seat(bid.player), "value": bid.value} for bid in state.bids]
    return {
        "rules": asdict(state.rules),
        "players": [_player(state, player) for player in state.seating],
        "turn": None if state.winners else seat(state.turn),
        "winners": sorted(map(seat, state.winners)),
        "actions": actions,
        "phase": state.phase,
        "round": state.round,
        "direction": state.direction,
        "claims_to": None if state.winners else seat(state.next_after(state.turn)),
        "claim": claims[-1] if claims else None,
        "claims": claims,
        "claim_throws": state.bid.throws if state.bid else None,
        "throws": state.throws,
        "read": state.throw is not None,
        "ladder": LADDER,
        "legal_claims": claims_over(to_beat) if "claim" in actions else (),
        "chance": round(chance_to_beat(to_beat), 4),
        "reveal": state.reveal and _reveal(state, state.reveal),
        "shot": state.reveal.bid.throw.shot if state.reveal and state.reveal.bid.throw else None,
    }


def _actions(state: State) -> list[str]:
    going = not state.winners
    others = {
        "correct": state.reveal or state.phase is Phase.FACES,
        "void": state.bids or state.throws,
        "join": going and len(state.players) < MAX_PLAYERS,
        "sit_out": going and sum(player.plays for player in state.players) > 2,
        "sit_in": going and any(player.presence is not Presence.PLAYING for player in state.players),
        "leave": going,
        "finish": going,
        "rename": True,
    }
    return [*_PLAY[state.phase], *(action for action, legal in others.items() if legal)]


def _player(state: State, index: int) -> dict[str, Any]:
    player = state.players[index]
    return {
        "id": index,
        "name": player.name,
        "lives": player.lives,
        "faults": player.faults,
        "status": "out" if player.lives == 0 and player.presence is not Presence.LEFT else player.presence,
    }


def _reveal(state: State, reveal: Reveal) -> dict[str, Any]:
    seat = state.seating.index
    return {
        "round": reveal.round,
        "faces": reveal.faces,
        "value": value_of(reveal.faces),
        "claim": reveal.bid.value,
        "claimant": seat(reveal.bid.player),
        "doubter": seat(reveal.doubter),
        "truthful": reveal.truthful,
        "loser": seat(reveal.loser),
        "points": reveal.points,
        "reversed": reveal.reversed,
        "opener": None if reveal.opener is None else seat(reveal.opener),
    }
