"""The main flows in Firefox, on a laptop."""

from tests.browser import steps


def test_set_up_claim_doubt_correct_score_undo_and_recap(firefox, venue):
    steps.set_up(firefox, "kocka-bas", "Kovács István", "Kovács Ilona")
    firefox.find(".actor", "opens")
    venue.throw(5, 3)
    firefox.find(".actor", "Dice read")
    firefox.tap(".rung", "54")
    firefox.tap(".moves button", "I doubt it")
    firefox.find(".ruling", "Kovács Is. loses 1 life.")
    firefox.tap(".moves button", "Misread?")
    steps.choose_faces(firefox, 5, 4)
    firefox.find(".ruling", "Kovács Il. loses 1 life.")
    firefox.assert_tidy("reveal")

    venue.start("yatzy", "Anna", "Béla")
    venue.throw(2, 2, 5, 5, 5)
    firefox.open("/play")
    firefox.tap(".holdable")
    firefox.find(".holdable", "Held")
    steps.score(firefox, "full_house", total=19)
    firefox.tap("[data-tool=undo]")
    steps.score(firefox, "two_pairs", total=14)
    firefox.assert_tidy("sheet")
    firefox.tap("[data-tool=menu]")
    firefox.tap(".menu button", "Finish the game")
    steps.open_recap(firefox)
    firefox.find(".sheet tfoot", "14")
