"""A game only declares its dice. These two have kinds of keepers that no score sheet has."""

from dataclasses import replace
from functools import reduce

from server.dice.entries import Keep, Throw
from server.dice.position import Position
from server.games import GAMES
from server.games.moves import Hold
from tests.games.playing import Play, replay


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
    game = Play("schocken", "Anna", "Béla")
    game.play(Throw((2, 6, 6)), Throw((1, 4)), Keep((1,)))
    position = game.history.position
    assert (position.dice.faces, position.throws_left, position.hides_throw) == ((1, 1, 4), 1, True)
