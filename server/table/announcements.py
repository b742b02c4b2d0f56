"""What the buzzer, the screens and other programs are told of a move.

Every change of points, lives, turn or direction is told by name, and is worked out from the states before
and after. So a correction or an undo is told as fully as the move that it replaces.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from firmware_bridge.signals import Cue
from server.dice.entries import Found, Lost, Throw
from server.games.game import State
from server.games.happenings import Happening, happening
from server.games.moves import Correct, EditRound, Move, Redo, Rename, Undo, Unread
from server.games.players import Presence
from server.games.refusals import N_, Nn_
from server.table.match import Match

COMMON_EVENTS = (
    *("turn", "win", "finish", "reopen", "result_changed"),
    *("undo", "redo", "correct", "void", "question", "take_up"),
    *("join", "leave", "sit_out", "sit_in", "rename"),
)
"""The names of what the table tells in any game, beside the game's own `events`."""

_PRESENCE = {
    Presence.PLAYING: ("sit_in", N_("%(name)s is back at the table.")),
    Presence.SITTING_OUT: ("sit_out", N_("%(name)s sits out.")),
    Presence.LEFT: ("leave", N_("%(name)s leaves the game.")),
}


def cue_for(before: Match, move: Move, after: Match) -> Cue | None:
    if isinstance(move, Unread):
        return None  # the notice that follows has its own
    if isinstance(move, Undo | Redo | Rename):
        return Cue.TAKEN
    if after.state.winners and after.state.winners != before.state.winners:
        return Cue.WIN
    if isinstance(move, Lost) or len(after.position.waiting) > len(before.position.waiting):
        return Cue.REFUSED  # a question must not sound like dice that are known
    if own := after.game.cue(before.state, move, after.state):
        return Cue(own)
    return Cue.READ if isinstance(move, Throw | Found) else Cue.TAKEN


def happenings_of(before: Match, move: Move, after: Match) -> list[Happening]:
    then, now = before.state, after.state
    made = after.history.latest or move if isinstance(move, Redo) else move
    told = [
        *_about_the_move(before, move, after),
        *_comings_and_goings(then, now),
        *after.game.happenings(then, made, now),
        *_question(before, after),
        *_result(then, now),
    ]
    has_passed = then.over or then.turn != now.turn or move.ends_turn
    if has_passed and not now.over and all(each.name != "turn" for each in told):
        told.append(whose_turn(now))
    preset = after.game.parse_preset(after.preset)
    return [replace(each, message=each.message.with_terms(preset.terms)) for each in told] if preset else told


def whose_turn(state: State) -> Happening:
    return happening("turn", state.names[state.turn], N_("%(name)s is next."))


def _about_the_move(before: Match, move: Move, after: Match) -> Iterator[Happening]:
    if isinstance(move, Undo) and (undone := before.history.latest):
        name = after.actor.name if undone.personal and after.actor else None
        yield happening("undo", name, undone.taken_back, undone=undone.type)
    elif isinstance(move, Redo):
        yield happening("redo", None, N_("The move counts again."))
    elif isinstance(move, Throw) and move.late:
        yield happening("correct", None, N_("The last throw was read late. The score follows it."))
    elif isinstance(move, Correct) and not before.position.dice.due:
        words = {"faces": ", ".join(map(str, move.faces))}
        yield happening("correct", None, N_("The dice were %(faces)s."), words, faces=move.faces)
        if after.history.restarted:
            yield happening("void", None, N_("The moves since then no longer fit, and are taken back."))
    elif isinstance(move, EditRound):
        name = None if move.seat is None else before.state.names[before.state.player_at(move.seat)]
        sentence = N_("%(name)s lost round %(round)s.") if name else N_("Round %(round)s is struck out.")
        yield happening("round_changed", name, sentence, round=move.round)
        if after.history.restarted:
            yield happening("void", None, N_("The game ended sooner, so the rounds after that do not count."))


def _comings_and_goings(before: State, after: State) -> Iterator[Happening]:
    for then, now in zip_longest(before.players, after.players):
        if then is None:
            yield happening("join", now.name, N_("%(name)s joins the game."))
        elif now is None:
            yield happening("leave", then.name, N_("%(name)s leaves the game."))
        elif now.name != then.name:
            yield happening(
                "rename",
                now.name,
                N_("%(before)s is now called %(after)s."),
                before=then.name,
                after=now.name,
            )
        elif now.presence is not then.presence:
            name, sentence = _PRESENCE[now.presence]
            yield happening(name, now.name, sentence)


def _question(before: Match, after: Match) -> Iterator[Happening]:
    if after.position.unclear not in (None, before.position.unclear) and after.actor:
        yield happening("question", after.actor.name, N_("One die is unclear. What is on top of it?"))
    if (question := after.position.question) and question != before.position.question and after.actor:
        sentence = N_("Which dice did you keep?")
        if question.count is not None and question.choices is None:
            sentence = Nn_(
                "Which %(count)s die did you keep? Hold it.",
                "Which %(count)s dice did you keep? Hold them.",
                question.count,
            )
        yield happening("question", after.actor.name, sentence, count=question.count)


def _result(before: State, after: State) -> Iterator[Happening]:
    if before.over and not after.over:
        yield happening("reopen", None, N_("The game is not over after all."))
    elif after.over and not before.over and not after.winners:
        yield happening("finish", None, N_("The game ended with no result."))
    elif after.winners != before.winners:
        if before.over:
            yield happening("result_changed", None, N_("That changes the result."))
        sentence = N_("%(name)s wins!") if len(after.winners) == 1 else N_("%(name)s shares the win!")
        yield from (happening("win", after.names[winner], sentence) for winner in after.winners)
