"""Chips, halves and the final, and what becomes of them when people come and go."""

from dataclasses import replace

from server.games.players import Presence
from server.games.schocken.state import FINAL, Hand, Phase, Result, State


def settle(state: State, worst: int, best: int | None, worth: int, hands: tuple[Hand, ...] = ()) -> State:
    """Ends the round. `best` is needed once the stock is empty, unless the throw is `worth` all the chips."""
    had, takes_all = state.players[worst].chips, worth == state.rules.chips
    if takes_all:
        after, chips = _without_chips(state), worth - had
    elif state.stock or best is None:
        after, chips = state, min(worth, state.stock)
    else:
        chips = min(worth, state.players[best].chips)
        after = state.with_player(best, chips=state.players[best].chips - chips)
    lost_half = had + chips == state.rules.chips
    result = Result(state.round, state.half, hands, best, worst, chips, state.stock > 0, takes_all, lost_half)
    after = replace(after.with_player(worst, chips=had + chips), result=result, result_stands=True)
    after = _after_half(after, worst) if lost_half else after
    return after if after.over else replace(with_safe_players(after).opened_by(worst), round=state.round + 1)


def with_safe_players(state: State) -> State:
    """Sits out those who are not in the final, and those with no chips once the stock is empty."""
    players = tuple(
        replace(player, is_safe=not (player.halves if state.half == FINAL else state.stock or player.chips))
        for player in state.players
    )
    return replace(state, players=players)


def without_player(state: State, leaver: int) -> State:
    """Their chips go back to the stock. Whoever walks out on a final or a last opponent loses."""
    was_finalist = state.half == FINAL and state.players[leaver].halves
    after = state.with_player(leaver, presence=Presence.LEFT, chips=0)
    if was_finalist or sum(player.presence is Presence.PLAYING for player in after.players) < 2:
        return _ended(after, (leaver,) if state.result else ())
    return with_safe_players(
        replace(after, hands=tuple(hand for hand in after.hands if hand.player != leaver))
    )


def finished_early(state: State) -> State:
    """Those lose who have lost the most halves, and among them hold the most chips."""
    burdens = {
        index: (player.halves, player.chips)
        for index, player in enumerate(state.players)
        if player.presence is Presence.PLAYING or player.halves
    }
    return _ended(state, tuple(index for index, burden in burdens.items() if burden == max(burdens.values())))


def _after_half(state: State, loser: int) -> State:
    state = state.with_player(loser, halves=state.players[loser].halves + 1)
    if state.players[loser].halves == state.rules.halves:
        return _ended(state, (loser,))
    for index, player in enumerate(state.players):
        if player.halves and player.presence is Presence.LEFT:
            return _ended(state, (index,))
    return replace(_without_chips(state), half=state.half + 1)


def _without_chips(state: State) -> State:
    return replace(state, players=tuple(replace(player, chips=0) for player in state.players))


def _ended(state: State, losers: tuple[int, ...]) -> State:
    """With no loser, or nobody else, the game has no result. An unfinished round is never shown."""
    present = (index for index, player in enumerate(state.players) if player.presence is Presence.PLAYING)
    winners = tuple(index for index in present if losers and index not in losers)
    cleared = state.turn_of(state.turn, Phase.OVER)
    return replace(cleared, over=True, hands=(), winners=winners, losers=losers if winners else ())
