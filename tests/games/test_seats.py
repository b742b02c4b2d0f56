import pytest

from server.games.refusals import Illegal, Malformed
from tests.games.playing import FOUR, Play


@pytest.fixture
def game():
    return Play("kocka-bas", *FOUR)


def test_a_latecomer_sits_between_two_others_level_with_the_worst(game):
    game.doubted(31, 51)
    game.bid(42, 42)
    game.act("join", name="Emma", seat=1)
    assert game.each("name") == ["Anna", "Emma", "Béla", "Cili", "Dani"]
    assert game.each("lives") == [2, 2, 3, 3, 3]
    assert (game["claim"]["seat"], game.name("turn"), game["reveal"]["doubter"]) == (2, "Cili", 2)


def test_a_latecomer_starts_with_the_most_faults():
    game = Play("kocka-bas", *FOUR, scoring="faults")
    game.doubted(31, 51)
    game.act("join", name="Emma")
    assert game.each("faults") == [1, 0, 0, 0, 1]


def test_the_table_seats_24():
    game = Play("kocka-bas", *map(str, range(24)))
    with pytest.raises(Illegal, match="24"):
        game.act("join", name="Emma")


def test_play_passes_over_someone_sitting_out_until_they_are_back(game):
    game.act("sit_out", seat=1)
    assert game.name("claims_to") == "Cili"
    game.act("sit_in", seat=1)
    assert game.name("claims_to") == "Béla"


@pytest.mark.parametrize(
    ("seat", "stands", "turn"), [(0, False, "Béla"), (1, False, "Cili"), (2, True, "Béla")]
)
def test_leaving_voids_the_round_only_if_it_involves_you(game, seat, stands, turn):
    game.bid(31, 51)
    game.act("leave", seat=seat)
    assert (game["claim"] is not None, game.name("turn"), game.each("lives")) == (stands, turn, [3] * 4)


def test_two_must_keep_playing(game):
    game.act("sit_out", seat=0)
    game.act("sit_out", seat=1)
    with pytest.raises(Illegal, match="two"):
        game.act("sit_out", seat=2)


def test_whoever_sits_out_is_called_back_for_the_final():
    game = Play("kocka-bas", *FOUR[:3], lives=1)
    game.act("sit_out", seat=2)
    game.doubted(31, 51)
    assert (game.each("status"), game["winners"]) == (["out", "playing", "playing"], [])


def test_the_last_one_to_stay_wins(game):
    for seat in (0, 1, 3):
        game.act("leave", seat=seat)
    assert game["winners"] == [2]


def test_a_void_round_goes_back_to_its_opener_at_no_cost(game):
    game.doubted(31, 51)
    game.bid(31, 51)
    game.bid(31, 52)
    game.act("void")
    assert (game["claim"], game.name("turn"), game.each("lives")) == (None, "Béla", [2, 3, 3, 3])


@pytest.mark.parametrize("kind", ["kocka-bas", "yacht"])
def test_renaming_tidies_the_name_and_keeps_names_apart(kind):
    game = Play(kind, *FOUR)
    game.act("rename", seat=0, name="  Zoe\u0308\u00a0 K. ")
    assert game.each("name")[0] == "Zoë K."
    with pytest.raises(Malformed, match="Two players"):
        game.act("rename", seat=0, name="BÉLA")
    with pytest.raises(Malformed, match="seat"):
        game.act("rename", seat=-1, name="Emma")


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 41, "a\x1b[2J", "\ud800", 7, None])
def test_a_bad_name_is_refused(name):
    with pytest.raises(Malformed, match="name"):
        Play("yacht", name)
