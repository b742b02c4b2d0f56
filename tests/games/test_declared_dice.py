"""A game only declares its dice. These two have kinds of keepers that no score sheet has."""

from dataclasses import replace
from functools import reduce

from server.dice.entries import Keep, Throw
from server.dice.position import Position
from server.games import GAMES
from server.games.dice import Dice, any_of
from server.games.moves import Hold, Roll
from tests.games.playing import replay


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


def two_sixes_make_a_one(rolls):
    """As in Schocken: three dice, a keeper that was never thrown, and a dark third throw."""
    faces = rolls[-1].faces if rolls else ()
    turned = {(1,)} if faces.count(6) >= 2 else set()
    return Dice(3, 3 - len(rolls), faces, any_of(faces) | turned, hidden=len(rolls) == 2)


def farkle(*entries):
    position = replay("farkle", ["Anna", "Béla"], GAMES["farkle"].parse_rules({})).position
    return reduce(Position.play, entries, position)


def test_in_farkle_the_number_of_dice_says_what_was_kept():
    position = farkle(Throw((1, 2, 3, 3, 4, 6)), Throw((2, 2, 4, 5, 6)))
    assert (position.state.aside, position.typed_counts) == ((1,), [4])


def test_of_two_ways_the_better_counts_unless_the_player_or_the_camera_knows_otherwise():
    first, second = Throw((1, 2, 3, 4, 5, 5), 0, landing=0), Throw((2, 2, 3, 4, 5))
    assert farkle(first, second).state.aside == (1,)
    assert farkle(first, Hold((5,)), second).state.aside == (5,)
    seen = Throw(second.faces, 1, landing=1, left=first.faces, aside=((5,), (2,)))
    assert farkle(first, Hold((1,)), seen).state.aside == (5,)
    assert farkle(first, replace(seen, aside=((2,),))).question.choices == ((1,), (5,))


def test_a_die_that_was_turned_is_a_keeper_and_no_throw():
    position = playing(two_sixes_make_a_one, Throw((2, 6, 6)), Throw((1, 4)), Keep((1,)))
    assert (position.state[-1].faces, position.throws_left, position.dice.hidden) == ((1, 1, 4), 1, True)
