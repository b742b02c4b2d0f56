"""A game only declares its dice. These two have kinds of keepers that no score sheet has."""

from dataclasses import replace

from server.dice.entries import Keep, Throw
from server.dice.position import Position
from server.games import GAMES
from server.games.dice import Dice, any_of, together, without
from server.games.moves import Roll


def playing(dice, *entries):
    """The position after these entries, in a game whose state is just the rolls that it was given."""
    game = replace(
        GAMES["yacht"],
        dice=dice,
        actor=lambda _rolls: None,
        play=lambda rolls, move: (*rolls, move) if isinstance(move, Roll) else rolls,
    )
    position = Position(game, ())
    for entry in entries:
        position = position.play(entry)
    return position


def ones_and_fives_stay_out(rolls):
    """As in Farkle: six dice, at least one more keeper each time, and none comes back."""
    if not rolls:
        return Dice(6)
    out = rolls[-1].kept or ()
    scoring = tuple(face for face in without(rolls[-1].faces, out) if face in (1, 5))
    return Dice(6, None, rolls[-1].faces, frozenset(together(out, new) for new in any_of(scoring) if new))


def two_sixes_make_a_one(rolls):
    """As in Schocken: three dice, a keeper that was never thrown, and a dark third throw."""
    faces = rolls[-1].faces if rolls else ()
    turned = {(1,)} if faces.count(6) >= 2 else set()
    return Dice(3, 3 - len(rolls), faces, any_of(faces) | turned, hidden=len(rolls) == 2)


def test_the_number_of_dice_says_what_was_kept_where_the_rules_leave_one_way():
    position = playing(ones_and_fives_stay_out, Throw((1, 2, 3, 3, 4, 6)), Throw((2, 2, 4, 5, 6)))
    assert (position.state[-1].kept, position.typed_counts) == ((1,), [4, 6])


def test_it_asks_where_they_leave_two_and_the_camera_decides_if_it_saw():
    first = Throw((1, 2, 3, 4, 5, 5), 0, landing=0)
    assert playing(ones_and_fives_stay_out, first, Throw((2, 2, 3, 4, 6))).question.count == 1
    seen = Throw((2, 2, 3, 4, 6), 1, landing=1, left=first.faces, aside=((5,), (2,)))
    assert playing(ones_and_fives_stay_out, first, seen).state[-1].kept == (5,)


def test_a_die_that_was_turned_is_a_keeper_and_no_throw():
    position = playing(two_sixes_make_a_one, Throw((2, 6, 6)), Throw((1, 4)), Keep((1,)))
    assert (position.state[-1].faces, position.throws_left, position.dice.hidden) == ((1, 1, 4), 1, True)
