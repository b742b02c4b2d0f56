"""People coming and going during a game."""

from server.games.kocka_bas.state import MAX_PLAYERS, Phase, Player, State
from server.games.moves import Join, Leave, Move, SeatMove, SitIn, SitOut
from server.games.players import Presence
from server.games.refusals import N_, Illegal


def join(state: State, move: Join) -> State:
    """A newcomer starts level with whoever is doing worst, so coming late is no advantage."""
    rivals = [player for player in state.players if player.can_win]
    faults = max(rival.faults for rival in rivals) if state.rules.scoring == "faults" else 0
    newcomer = Player(move.name, min(rival.lives for rival in rivals), faults, computer=move.computer)
    return state.joined(move, newcomer, MAX_PLAYERS, state.direction)


def require_playing(player: Player) -> Player:
    if not player.plays:
        raise Illegal(N_("%(name)s is not playing now."), name=player.name)
    return player


def come_or_go(state: State, move: SeatMove) -> State:
    index = state.mover(move)
    if isinstance(move, SitIn):
        return state.with_player_back(index)
    if isinstance(move, Leave):
        return _step_away(state, index, Presence.LEFT)
    require_playing(state.players[index])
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


def restarts_round(before: State, move: Move, after: State) -> bool:
    """Whether somebody who went away took the round's claims with them."""
    return isinstance(move, SitOut | Leave) and bool(before.bids) and not after.bids and not after.over


def lacks_people(state: State) -> bool:
    """Computers don't play on behind the back of whoever sits out, nor for ever by themselves."""
    people = [player for player in state.players if not player.computer]
    is_endless = state.rules.scoring == "faults" and state.rules.rounds is None
    someone_is_away = any(player.can_win for player in people)
    return not state.over and not any(player.plays for player in people) and (someone_is_away or is_endless)
