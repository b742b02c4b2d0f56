"""What everyone may know of a game of Kocka-Bas. Faces come from `Reveal` and nowhere else."""

from dataclasses import asdict
from typing import TypedDict

from server.games.dice import Shown
from server.games.fields import Faces
from server.games.kocka_bas.state import MAX_PLAYERS, Phase, Reveal, State
from server.games.kocka_bas.values import LADDER, chance_to_beat, claims_over, value_of
from server.games.moves import Source
from server.games.players import Presence
from server.games.refusals import N_
from server.games.views import GameView, PlayerView, ScoreField, player_view

_PLAY = {
    Phase.OPEN: ("throw", "claim", "turn"),
    Phase.ANSWER: ("throw", "claim", "believe", "doubt", "turn"),
    Phase.RAISE: ("throw", "claim", "turn"),
    Phase.FACES: ("throw", "verdict"),
    Phase.OVER: (),
}


class SeatView(PlayerView):
    lives: int
    faults: int


class ClaimView(TypedDict):
    seat: int
    value: int


class RevealView(TypedDict):
    round: int
    faces: Faces
    value: int
    claim: int
    claimant: int
    doubter: int
    truthful: bool
    loser: int
    points: int
    reversed: bool
    opener: int | None
    thrown_again: bool


class KockaBasView(GameView):
    players: list[SeatView]
    phase: Phase
    direction: int
    claims_to: int | None
    claim: ClaimView | None
    claims: list[ClaimView]
    claim_throws: int | None
    claim_shown: bool
    claim_lost: bool
    throws: int
    read: bool
    ladder: tuple[int, ...]
    legal_claims: tuple[int, ...]
    chance: float
    reveal: RevealView | None
    reveal_stands: bool


def view(state: State) -> KockaBasView:
    seat = state.seating.index
    actions = _actions(state)
    bid, reveal = state.bid, state.reveal
    to_beat = bid.value if bid else None
    claims = [ClaimView(seat=seat(each.player), value=each.value) for each in state.bids]
    return {
        "rules": asdict(state.rules),
        "players": [_player(state, player) for player in state.seating],
        "turn": None if state.over else seat(state.turn),
        "winners": sorted(map(seat, state.winners)),
        "actions": actions,
        "phase": state.phase,
        "round": state.round,
        "direction": state.direction,
        "claims_to": None if state.over else seat(state.next_after(state.turn)),
        "claim": claims[-1] if claims else None,
        "claims": claims,
        "claim_throws": bid.throws if bid else None,
        "claim_shown": bid is not None and state.secrets.were_shown(bid.number, bid.roll),
        "claim_lost": bid is not None and bid.is_lost,
        "throws": state.own_throws,
        "read": state.may_show(state.roll),
        "ladder": LADDER,
        "legal_claims": claims_over(to_beat) if "claim" in actions else (),
        "chance": round(chance_to_beat(to_beat), 4),
        "reveal": _reveal(state, reveal) if reveal else None,
        "reveal_stands": state.reveal_stands,
    }


def score_field(state: State) -> ScoreField:
    by_faults = state.rules.scoring == "faults"
    return ScoreField("faults", N_("Faults")) if by_faults else ScoreField("lives", N_("Lives"))


def shown(state: State) -> Shown:
    if (reveal := state.reveal) is None:
        return Shown()
    may_correct = state.phase is not Phase.FACES and not _shown_by_computer(state)
    return Shown(
        reveal.bid.roll, (state.seating.index(reveal.bid.player), reveal.faces) if may_correct else None
    )


def _actions(state: State) -> list[str]:
    going = not state.over
    others = {
        "concede": state.may_concede,
        "correct": (state.reveal and not _shown_by_computer(state)) or state.phase is Phase.FACES,
        "void": state.bids or state.throws,
        "lose": going,
        "edit": state.has_written_round,
        "join": going and len(state.players) < MAX_PLAYERS,
        "sit_out": going and sum(player.plays for player in state.players) > 2,
        "sit_in": going and any(player.presence is not Presence.PLAYING for player in state.players),
        "leave": going,
        "finish": going,
        "rename": True,
    }
    return [*_PLAY[state.phase], *(action for action, legal in others.items() if legal)]


def _shown_by_computer(state: State) -> bool:
    return bool(state.reveal and (roll := state.reveal.bid.roll) and roll.source is Source.COMPUTER)


def _player(state: State, index: int) -> SeatView:
    player = state.players[index]
    return {
        **player_view(state, index),
        "lives": player.lives,
        "faults": player.faults,
        "status": "out" if player.lives == 0 and player.presence is not Presence.LEFT else player.presence,
    }


def _reveal(state: State, reveal: Reveal) -> RevealView:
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
        "thrown_again": reveal.bid.thrown_again,
    }
