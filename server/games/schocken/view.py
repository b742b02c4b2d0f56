"""What everyone may know of a game of Schocken. Faces come from open hands and nowhere else."""

from dataclasses import asdict
from typing import TypedDict

from server.games.dice import Shown
from server.games.fields import Faces
from server.games.moves import Source
from server.games.players import Presence
from server.games.schocken.panel import turning
from server.games.schocken.state import FINAL, MAX_PLAYERS, Hand, Phase, Result, State
from server.games.views import GameView, PlayerView, player_view


class SeatView(PlayerView):
    chips: int
    halves: int


class ValueView(TypedDict):
    kind: str
    number: int
    chips: int


class HandView(TypedDict):
    seat: int
    throws: int
    faces: Faces | None
    out: Faces
    value: ValueView | None
    dark: bool
    read: bool
    unsure: bool
    on_screen: bool


class ResultView(TypedDict):
    round: int
    half: int
    hands: list[HandView]
    best: int | None
    worst: int
    chips: int
    from_stock: bool
    schock_out: bool
    lost_half: bool


class SchockenView(GameView):
    players: list[SeatView]
    phase: Phase
    half: int
    final: bool
    stock: int
    opener: int
    limit: int
    throws: int
    hand: HandView | None
    dice: Faces
    held: Faces
    held_positions: tuple[int, ...]
    keeps: list[Faces]
    turning: Faces | None
    hands: list[HandView]
    worst: int | None
    result: ResultView | None
    result_stands: bool
    losers: list[int]


def view(state: State) -> SchockenView:
    seat, ranked = state.seating.index, state.ranked()
    return {
        "rules": asdict(state.rules),
        "players": [_player(state, player) for player in state.seating],
        "turn": None if state.over else seat(state.turn),
        "winners": sorted(map(seat, state.winners)),
        "actions": _actions(state),
        "round": state.round,
        "phase": state.phase,
        "half": state.half,
        "final": state.half == FINAL,
        "stock": state.stock,
        "opener": seat(state.opener),
        "limit": state.limit,
        "throws": state.hand.throws,
        "hand": _hand(state, state.hand) if state.hand.faces else None,
        "dice": state.dice,
        "held": state.held,
        "held_positions": state.held_positions,
        "keeps": sorted(state.keeps),
        "turning": turning(state),
        "hands": [_hand(state, hand) for hand in state.hands],
        "worst": seat(ranked[-1].player) if ranked else None,
        "result": result_view(state, state.result) if state.result else None,
        "result_stands": state.result_stands,
        "losers": sorted(map(seat, state.losers)),
    }


def shown(state: State) -> Shown:
    if state.correctable is None or state.phase is Phase.LIFT:
        return Shown(state.shown, uncovered=state.uncovered)
    player, roll = state.correctable
    return Shown(state.shown, (state.seating.index(player), roll.faces), state.uncovered)


def result_view(state: State, result: Result) -> ResultView:
    seat = state.seating.index
    return {
        "round": result.round,
        "half": result.half,
        "hands": [_hand(state, hand) for hand in result.hands],
        "best": None if result.best is None else seat(result.best),
        "worst": seat(result.worst),
        "chips": result.chips,
        "from_stock": result.from_stock,
        "schock_out": result.is_schock_out,
        "lost_half": result.lost_half,
    }


def _hand(state: State, hand: Hand) -> HandView:
    value = hand.value(state.rules) if hand.is_open else None
    return {
        "seat": state.seating.index(hand.player),
        "throws": hand.throws,
        "faces": hand.faces if value else None,
        "out": hand.out,
        "value": {"kind": value.kind.name.lower(), "number": value.number, "chips": value.chips}
        if value
        else None,
        "dark": hand.is_dark,
        "read": bool(hand.faces),
        "unsure": hand.is_unsure(state.rules),
        "on_screen": any(roll.source is Source.SCREEN for roll in hand.rolls),
    }


def _player(state: State, index: int) -> SeatView:
    player = state.players[index]
    return {
        **player_view(state, index),
        "status": "out" if player.is_safe and player.presence is Presence.PLAYING else player.presence,
        "chips": player.chips,
        "halves": player.halves,
    }


def _actions(state: State) -> list[str]:
    going = not state.over
    actions = {
        "throw": state.phase in (Phase.THROW, Phase.LIFT),
        "hold": any(state.keeps),
        "stand": state.hand.faces,
        "dark": state.ends_dark,
        "at_once": any(hand.is_unsure(state.rules) for hand in state.hands),
        "lose": going,
        "edit": state.has_written_round,
        "void": state.hands or state.hand.throws,
        "correct": state.correctable or state.phase is Phase.LIFT,
        "join": going and len(state.players) < MAX_PLAYERS,
        "leave": going,
        "sit_in": going and any(player.presence is Presence.LEFT for player in state.players),
        "finish": going,
        "rename": True,
    }
    return [action for action, legal in actions.items() if legal]
