"""From what the camera saw to moves."""

from firmware_bridge.signals import Cue
from server.games import moves
from server.games.refusals import Refusal
from server.store import StoreError
from server.table import trouble
from server.table.table import Table
from vision.tracker import Throw, ThrowAgain


def dice_expected(table: Table) -> frozenset[int]:
    return table.match.game.dice_to_throw(table.match.state) if table.match else frozenset()


def record(table: Table, seen: Throw | ThrowAgain) -> None:
    """People play with the dice between games; that is no throw and no reason to beep."""
    if not dice_expected(table):
        return
    match = table.require_match()
    try:
        if isinstance(seen, Throw):
            table.play(moves.Throw(seen.faces, shot=match.length), seen.evidence)
        elif table.is_legal("throw"):
            if match.game.play(match.state, moves.Unread()) is not match.state:
                table.play(moves.Unread())
            table.announce(trouble.throw_again(seen.trouble, secret=match.game.secret), Cue.THROW_AGAIN)
    except (Refusal, StoreError) as refusal:
        table.announce(refusal)
