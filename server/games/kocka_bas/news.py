"""What a move did in Kocka-Bas, from the states before and after it. Only a reveal has faces to tell."""

from collections.abc import Iterator

from server.games.happenings import Happening, change, happening
from server.games.kocka_bas.moves import Believe, Claim, Concede, Doubt, Edit, Verdict
from server.games.kocka_bas.seats import restarts_round
from server.games.kocka_bas.state import Phase, Player, Reveal, State
from server.games.kocka_bas.values import value_of
from server.games.moves import Correct, Move, Undo, Void
from server.games.refusals import N_, Nn_

VERDICTS = ("bluff_caught", "truth_doubted")
EVENTS = (
    *("claim", "believe", "doubt", "concede", *VERDICTS, "direction"),
    *("round_changed", "point_lost", "points", "absence", "player_out", "player_in"),
)

_BAS_NAMES = {
    11: N_("Bas of ones"),
    22: N_("Bas of twos"),
    33: N_("Bas of threes"),
    44: N_("Bas of fours"),
    55: N_("Bas of fives"),
    66: N_("Bas of sixes"),
}


def happenings(before: State, move: Move, after: State) -> Iterator[Happening]:
    yield from _said(before, move, after)
    reveal = after.reveal if after.reveal != before.reveal and not isinstance(move, Undo | Edit) else None
    if reveal:
        yield _verdict(after, reveal)
    elif isinstance(move, Verdict) and before.bid:
        sentence = N_("%(name)s told the truth!") if move.truthful else N_("%(name)s was bluffing!")
        name, claimant = "truth_doubted" if move.truthful else "bluff_caught", before.names[before.bid.player]
        yield happening(
            name, claimant, sentence, value=None, claim=before.bid.value, doubter=before.names[before.turn]
        )
    for newcomer in after.players[len(before.players) :]:
        sentence = N_("%(name)s starts level with whoever is doing worst.")
        yield happening("absence", newcomer.name, sentence)
    for index, (then, now) in enumerate(zip(before.players, after.players, strict=False)):
        is_verdict = reveal is not None and reveal.loser == index and not isinstance(move, Correct)
        yield from _standing(after, then, now, "point_lost" if is_verdict else "points")
    if after.direction != before.direction:
        yield happening("direction", None, N_("Play changes direction."), direction=after.direction)
    if isinstance(move, Void) or restarts_round(before, move, after):
        yield happening("void", None, N_("The round starts again."))
    if after.phase is Phase.OPEN and (before.round, before.bids) != (after.round, after.bids):
        yield happening("turn", after.players[after.turn].name, N_("%(name)s opens."))


def cue(before: State, _move: Move, after: State) -> str | None:
    ended_a_round = after.round > before.round or after.reveal != before.reveal
    return "life_lost" if ended_a_round else None


def _said(before: State, move: Move, after: State) -> Iterator[Happening]:
    name = before.players[before.turn].name
    if isinstance(move, Claim):
        yield happening(
            "claim", name, N_("%(name)s claims %(value_term)s."), _named(move.value), value=move.value
        )
    elif isinstance(move, Believe):
        yield happening("believe", name, N_("%(name)s believes."))
    elif isinstance(move, Concede):
        yield happening("concede", name, N_("%(name)s gives up, and the dice stay hidden."))
    elif isinstance(move, Doubt) and before.bid:
        claimant = before.players[before.bid.player].name
        yield happening("doubt", name, N_("%(name)s doubts %(claimant)s."), claimant=claimant)
        if after.phase is Phase.FACES:
            yield happening("question", claimant, N_("What is under the cup?"))


def _verdict(state: State, reveal: Reveal) -> Happening:
    value = value_of(reveal.faces)
    if reveal.truthful:
        name, sentence = "truth_doubted", N_("%(value_term)s. %(name)s told the truth!")
    else:
        name, sentence = "bluff_caught", N_("%(value_term)s. %(name)s was bluffing!")
    claimant, doubter = state.names[reveal.bid.player], state.names[reveal.doubter]
    return happening(
        name, claimant, sentence, _named(value), value=value, claim=reveal.bid.value, doubter=doubter
    )


def _standing(state: State, then: Player, now: Player, name: str) -> Iterator[Happening]:
    if now.lives != then.lives:
        sentence = Nn_(
            "%(name)s goes from %(before)s to %(count)s life.",
            "%(name)s goes from %(before)s to %(count)s lives.",
            now.lives,
        )
        yield change(name, now.name, sentence, then.lives, now.lives)
    elif now.faults != then.faults and state.rules.scoring == "faults":
        sentence = Nn_(
            "%(name)s goes from %(before)s to %(count)s fault.",
            "%(name)s goes from %(before)s to %(count)s faults.",
            now.faults,
        )
        yield change(name, now.name, sentence, then.faults, now.faults)
    if any(then.missed) and not now.missed and now.faults > then.faults:
        yield happening("absence", now.name, N_("That is the most that anyone lost while %(name)s was away."))
    if then.lives and not now.lives:
        yield happening("player_out", now.name, N_("%(name)s is out."))
    elif now.lives and not then.lives:
        yield happening("player_in", now.name, N_("%(name)s is back in the game."))
    if now.never_played and not then.never_played and state.winners:
        yield happening("absence", now.name, N_("%(name)s played no round, and cannot win."))


def _named(value: int) -> dict[str, str]:
    return {"value_term": _BAS_NAMES.get(value, str(value))}
