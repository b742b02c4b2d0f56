"""People coming and going during a game."""

from dataclasses import replace

from server.games.fields import require_new_name
from server.games.game import require_seat
from server.games.kocka_bas.moves import Join, Leave, SeatMove, SitIn, SitOut
from server.games.kocka_bas.state import MAX_PLAYERS, Phase, Player, Presence, State
from server.games.moves import Move, Rename
from server.games.refusals import N_, Illegal


def rename(state: State, move: Rename) -> State:
    index = player_at(state, move.seat)
    require_new_name(move.name, state.names[:index] + state.names[index + 1 :])
    return state.with_player(index, name=move.name)


def join(state: State, move: Join) -> State:
    """A newcomer starts level with whoever is doing worst, so coming late is no advantage."""
    count = len(state.players)
    if count == MAX_PLAYERS:
        raise Illegal(N_("All %(most)s seats are taken."), most=MAX_PLAYERS)
    seat = count if move.seat is None else move.seat
    if move.after is not None:
        require_seat(move.after, count)
        seat = move.after + (state.direction > 0)
    require_seat(seat, count + 1)
    require_new_name(move.name, state.names)
    rivals = [player for player in state.players if player.can_win]
    faults = max(rival.faults for rival in rivals) if state.rules.scoring == "faults" else 0
    newcomer = Player(move.name, min(rival.lives for rival in rivals), faults, computer=move.computer)
    seating = (*state.seating[:seat], count, *state.seating[seat:])
    return replace(state, players=(*state.players, newcomer), seating=seating)


def come_or_go(state: State, move: SeatMove) -> State:
    index = player_at(state, move.seat)
    player = state.players[index]
    if isinstance(move, SitIn):
        if player.presence is Presence.PLAYING:
            raise Illegal(N_("%(name)s is already at the table."), name=player.name)
        return state.with_player_back(index)
    if isinstance(move, Leave):
        if player.presence is Presence.LEFT:
            raise Illegal(N_("%(name)s has already left."), name=player.name)
        return _step_away(state, index, Presence.LEFT)
    if not player.plays:
        raise Illegal(N_("%(name)s is not playing now."), name=player.name)
    if sum(other.plays for other in state.players) == 2:
        raise Illegal(N_("At least two must keep playing."))
    return _step_away(state, index, Presence.SITTING_OUT)


def _step_away(state: State, index: int, presence: Presence) -> State:
    """The round starts again if it waits for this player, or if their claim can still cost a point."""
    after = state.with_player(index, presence=presence).with_enough_players()
    at_stake = state.phase in (Phase.ANSWER, Phase.FACES) and state.bids[-1].player == index
    if not after.over and (state.turn == index or at_stake):
        return after.new_round(state.turn)
    return after


def player_at(state: State, seat: int) -> int:
    require_seat(seat, len(state.seating))
    return state.seating[seat]


def restarts_round(before: State, move: Move, after: State) -> bool:
    """Whether somebody who went away took the round's claims with them."""
    return isinstance(move, SitOut | Leave) and bool(before.bids) and not after.bids and not after.over


def lacks_people(state: State) -> bool:
    """Computers don't play on behind the back of whoever sits out, nor for ever by themselves."""
    people = [player for player in state.players if not player.computer]
    is_endless = state.rules.scoring == "faults" and state.rules.rounds is None
    someone_is_away = any(player.can_win for player in people)
    return not state.over and not any(player.plays for player in people) and (someone_is_away or is_endless)
