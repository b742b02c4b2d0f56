"""What the buzzer and the screens say of a move. Each game adds what is its own."""

from firmware_bridge.signals import Cue
from server.dice.entries import Found, Lost, Throw
from server.games.moves import Correct, Move, Rename, Undo, Unread
from server.games.refusals import N_, Message
from server.table.match import Match


def cue_for(before: Match, move: Move, after: Match) -> Cue | None:
    if isinstance(move, Unread):
        return None  # the notice that follows has its own
    if isinstance(move, Undo | Rename):
        return Cue.TAKEN
    if after.state.winners:
        return Cue.WIN
    if isinstance(move, Lost) or len(after.position.waiting) > len(before.position.waiting):
        return Cue.REFUSED  # a question must not sound like dice that are known
    if own := after.game.cue(before.state, move, after.state):
        return Cue(own)
    return Cue.READ if isinstance(move, Throw | Found) else Cue.TAKEN


def news_of(before: Match, move: Move, after: Match) -> list[Message]:
    if isinstance(move, Undo):
        return [Message((before.history.latest or move).taken_back)]
    news = after.game.news(before.state, move, after.state)
    is_late = isinstance(move, Throw) and move.late
    if is_late:
        news.append(Message(N_("The last throw was read late. The score follows it.")))
    if isinstance(move, Correct) and after.history.restarted and after.actor:
        news.append(Message(N_("The round starts again. %(name)s opens."), {"name": after.actor.name}))
    if (is_late or isinstance(move, Correct)) and before.state.winners != after.state.winners:
        news.append(_changed_result(after))
    return news


def _changed_result(after: Match) -> Message:
    if not after.is_over:
        return Message(N_("The game is not over after all."))
    names = ", ".join(after.state.names[winner] for winner in after.state.winners)
    return Message(N_("That changes the result. First place: %(names)s."), {"names": names})
