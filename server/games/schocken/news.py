"""What a move did in Schocken, from the states before and after it. Only an open hand has faces to tell."""

from collections.abc import Iterator

from server.games.fields import Json
from server.games.happenings import Happening, change, happening
from server.games.moves import Move, Undo, Void
from server.games.refusals import N_, Nn_
from server.games.schocken.moves import Edit, Stand
from server.games.schocken.state import FINAL, Hand, Phase, Result, State
from server.games.schocken.throws import Kind

EVENTS = (
    *(
        "throw",
        "sixes_turned",
        "stand",
        "reveal",
        "schock_out",
        "round_lost",
        "round_changed",
        "chips",
        "chips_changed",
    ),
    *("stock_empty", "player_out", "player_in", "half_lost", "half_returned", "half", "final", "game_lost"),
)

_CALLS = {
    Kind.HOUSE_NUMBER: N_("%(name)s: %(number)s."),
    Kind.STRAIGHT: N_("%(name)s: a straight."),
    Kind.GENERAL: N_("%(name)s: a General."),
    Kind.SCHOCK: N_("%(name)s: Schock %(number)s."),
    Kind.JULE: N_("%(name)s: Jule."),
    Kind.SCHOCK_OUT: N_("%(name)s: three ones."),
}
_UNSURE_CALLS = {
    Kind.STRAIGHT: N_("%(name)s: perhaps a straight."),
    Kind.GENERAL: N_("%(name)s: perhaps a General."),
}


def happenings(before: State, move: Move, after: State) -> Iterator[Happening]:
    is_play = not isinstance(move, Undo | Edit)
    result = after.result if after.result != before.result and is_play else None
    if is_play:
        yield from _said(before, move, after)
        yield from _hands(before, after, result)
    if result:
        yield from _verdict(after, result)
    if result and after.half > before.half:
        yield from _end_of_half(before, after, result.worst)
    else:
        yield from _lost_halves(before, after)
        yield from _chips(before, after, "chips" if result else "chips_changed")
    yield from _halves(before, after)
    yield from _who_plays(before, after)
    yield from _wanted(before, move, after)


def cue(before: State, _move: Move, after: State) -> str | None:
    return "life_lost" if after.result != before.result else None


def _said(before: State, move: Move, after: State) -> Iterator[Happening]:
    name = before.names[before.turn]
    if isinstance(move, Stand):
        yield happening("stand", name, N_("%(name)s stands."), throws=before.hand.throws)
    elif isinstance(move, Void):
        yield happening("void", None, N_("The round starts again."))
    elif after.hand == before.hand and after.turned > before.turned:
        yield happening(
            "sixes_turned", name, N_("%(name)s turns sixes. That is no throw."), ones=after.turned
        )


def _hands(before: State, after: State, result: Result | None) -> Iterator[Happening]:
    """Each hand that was thrown, shown or changed."""
    is_settled_anew = result and before.result and result.round == before.result.round
    earlier = before.result.hands if before.result and is_settled_anew else (before.hand, *before.hands)
    known = {hand.player: hand for hand in earlier}
    hands = result.hands if result else (*after.hands, after.hand) if after.round == before.round else ()
    for hand in sorted(hands, key=lambda each: each.player != before.turn):
        then, name = known.get(hand.player, Hand(hand.player)), after.names[hand.player]
        is_new = hand.throws > then.throws
        if is_new and hand.is_dark:
            yield happening("throw", name, N_("%(name)s throws dark."), throw=hand.throws, dark=True)
        if hand.is_open and (is_new or not then.is_open or _seen(after, hand) != _seen(after, then)):
            value = hand.value(after.rules)
            what, words = "reveal" if hand.is_dark else "throw", {"number": value.number}
            call = (_UNSURE_CALLS if hand.is_unsure(after.rules) else _CALLS)[value.kind]
            yield happening(what, name, call, words, throw=hand.throws, **_seen(after, hand))
            if value.kind is Kind.SCHOCK_OUT:
                yield happening("schock_out", name, N_("Schock-aus!"))


def _seen(state: State, hand: Hand) -> Json:
    kind = hand.value(state.rules).kind.name.lower()
    return {"faces": hand.faces, "kind": kind, "unsure": hand.is_unsure(state.rules)}


def _verdict(state: State, result: Result) -> Iterator[Happening]:
    best = None if result.best is None else state.names[result.best]
    if result.is_schock_out and not result.hands:
        yield happening("schock_out", best, N_("Schock-aus!"))
    sentence = Nn_("%(name)s takes %(count)s chip.", "%(name)s takes %(count)s chips.", result.chips)
    words = {"count": result.chips}
    yield happening("round_lost", state.names[result.worst], sentence, words, chips=result.chips, winner=best)


def _end_of_half(before: State, after: State, loser: int) -> Iterator[Happening]:
    """As on the table: the loser gets the last chips, and only then do they all go back."""
    every_chip = after.rules.chips
    yield from _chips(before, after.with_player(loser, chips=every_chip), "chips")
    yield from _lost_halves(before, after)
    yield change("chips", after.names[loser], N_("All the chips go back to the stock."), every_chip, 0)


def _lost_halves(before: State, after: State) -> Iterator[Happening]:
    for then, now in zip(before.players, after.players, strict=False):
        if now.halves > then.halves and not after.over:
            yield change("half_lost", now.name, N_("%(name)s loses the half."), then.halves, now.halves)
        elif now.halves < then.halves:
            sentence = N_("%(name)s has not lost the half after all.")
            yield change("half_returned", now.name, sentence, then.halves, now.halves)


def _chips(before: State, after: State, name: str) -> Iterator[Happening]:
    for then, now in zip(before.players, after.players, strict=False):
        if now.chips != then.chips:
            sentence = Nn_(
                "%(name)s goes from %(before)s to %(count)s chip.",
                "%(name)s goes from %(before)s to %(count)s chips.",
                now.chips,
            )
            yield change(name, now.name, sentence, then.chips, now.chips)


def _halves(before: State, after: State) -> Iterator[Happening]:
    for then, now in zip(before.players, after.players, strict=False):
        if now.halves > then.halves and after.over:
            yield change("half_lost", now.name, N_("%(name)s holds all the chips."), then.halves, now.halves)
    if after.losers != before.losers:
        for loser in after.losers:
            yield happening("game_lost", after.names[loser], N_("%(name)s loses the game."))
    if after.half > before.half and after.half == FINAL:
        one, other = (player.name for player in after.players if player.halves)
        yield happening("final", one, N_("%(name)s and %(other)s play the final."), other=other)
    elif after.half > before.half:
        yield happening("half", None, N_("The second half begins."))
    elif before.stock and not after.stock and not after.over:
        yield happening("stock_empty", None, N_("The stock is empty."))


def _who_plays(before: State, after: State) -> Iterator[Happening]:
    for then, now in zip(before.players, after.players, strict=False):
        if then.plays and now.is_safe and now.presence is then.presence:
            yield happening("player_out", now.name, N_("%(name)s is safe."))
        elif now.plays and then.is_safe and now.presence is then.presence:
            yield happening("player_in", now.name, N_("%(name)s plays again."))


def _wanted(before: State, move: Move, after: State) -> Iterator[Happening]:
    name = after.names[after.turn]
    if (after.phase, after.turn, after.round) == (before.phase, before.turn, before.round):
        if after.cup_was_shaken and not before.cup_was_shaken:
            yield happening("question", name, N_("Those dice were thrown. Photograph or type the dark ones."))
        if not isinstance(move, Void):
            return
    if after.phase is Phase.LIFT:
        yield happening("turn", name, N_("%(name)s, lift your cup."))
    elif after.phase is Phase.ASK:
        yield happening("turn", name, N_("%(name)s, did you throw all three at once?"))
    elif after.phase is Phase.THROW and not after.hands and not after.hand.throws:
        yield happening("turn", name, N_("%(name)s opens."))
