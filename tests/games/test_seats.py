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
    game.doubted(31, 51)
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


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b", "x" * 41, "a\x1b[2J", "\ud800", "\u3164", "\u2800", "\ufe0f", 7, None]
)
def test_a_bad_name_is_refused(name):
    with pytest.raises(Malformed, match="name"):
        Play("yacht", name)


@pytest.mark.parametrize(
    "twin", ["An\u200bna", "Anna\u200d", "ANNA\ufe0f", "Anna\u3164", "Ａnna", "\u202eAnna"]
)
def test_an_invisible_character_makes_no_second_person(twin):
    with pytest.raises(Malformed, match="Two players"):
        Play("yacht", "Anna", twin)


def test_a_joined_emoji_is_a_name():
    assert Play("yacht", "👩\u200d🔬").each("name") == ["👩\u200d🔬"]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_latecomer_plays_next_after_someone_in_either_direction(game, reverse):
    game.doubted(21 if reverse else 31, 21)
    game.act("join", name="Emma", after=1)
    assert (game.name("turn"), game.name("claims_to")) == ("Béla", "Emma")


def test_a_player_who_is_out_can_leave():
    game = Play("kocka-bas", *FOUR, lives=1)
    game.doubted(31, 51)
    game.bid(42, 42)
    game.act("leave", seat=0)
    assert (game.each("status")[0], game["claim"]["value"]) == ("left", 42)


@pytest.mark.parametrize("comes_back", [False, True])
@pytest.mark.parametrize("away", ["sit_out", "leave"])
def test_being_away_is_no_advantage_with_faults(away, comes_back):
    game = Play("kocka-bas", *FOUR, scoring="faults")
    game.act(away, seat=3)
    for thrown in (31, 31, 31, 31):
        game.doubted(thrown, 51)
    if comes_back:
        game.act("sit_in", seat=3)
    game.act("finish")
    assert (game.each("faults")[:3], game["winners"]) == ([2, 1, 1], [1, 2])
    assert game.each("faults")[3] == (0 if away == "leave" and not comes_back else 2)


def test_whoever_is_called_back_is_level_with_the_worst():
    game = Play("kocka-bas", *FOUR[:3], scoring="faults")
    game.act("sit_out", seat=2)
    game.doubted(31, 51)
    game.act("leave", seat=1)
    assert (game.each("status")[2], game.each("faults")) == ("playing", [1, 0, 1])


def test_two_can_play():
    game = Play("kocka-bas", *FOUR[:2], lives=1)
    game.bid(31, 31)
    game.doubted(21, 21)
    assert game["winners"] == [1]
