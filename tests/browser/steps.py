"""The steps of a game in a WebKit or Firefox `Window`, so that its tests need not know the game pages."""

from tests.browser.looks import MOVES, dice_to_type


def set_up(window, kind, *names):
    window.open(f"/new?kind={kind}")
    window.find("input[enterkeyhint]").send_keys(", ".join(names))
    window.tap(".start")
    window.find(".stage")


def choose_faces(window, *faces):
    for face in faces:
        window.tap(f".face-choices button:nth-child({face})")


def type_dice(window, *faces):
    window.tap("#screen button", "Type")
    choose_faces(window, *faces)


def make_any_move(window):
    before = window.venue.game
    window.caught_up()
    window.until(lambda: not window.shown(".lifting"), "the cup stays down")
    if move := next(filter(window.shown, MOVES), None):
        window.tap(move)
    else:
        type_dice(window, *dice_to_type(before))
    window.until(lambda: window.venue.game != before, "the tap made no move")


def score(window, box, *, total):
    """Fills the box, and waits for the sheet to show this total."""
    window.tap(f'[data-box="{box}"] .option')
    window.find("tfoot", str(total))


def see_winner(window, name):
    window.find(".ending h2", name)


def open_recap(window):
    window.tap(".ending a", "Recap")
    window.find(".round, .account")
