from server.games.dice import Dice
from server.table.trouble import throw_again
from vision.reading import Trouble


def test_each_trouble_that_players_can_cure_has_its_own_words():
    troubles = set(Trouble) - {Trouble.NO_DICE}
    assert len({throw_again(trouble, Dice(5), hidden=False).message for trouble in troubles}) == len(troubles)


def test_hidden_dice_get_the_same_words_whatever_the_trouble():
    assert len({throw_again(trouble, Dice(2), hidden=True).message for trouble in Trouble}) == 1
