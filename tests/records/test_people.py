from unittest import mock

import pytest

from server.games import GAMES
from server.games.kocka_bas.moves import Claim, Doubt
from server.games.moves import Finish, Rename
from server.games.yacht.moves import Score
from tests.games.yacht_boxes import BOXES
from tests.records.plays import Play, typed


def yacht(store, **face_of):
    """A whole game in which each player always throws five of their face."""
    play = Play(store, "yacht", *face_of)
    return play(
        *(move for box in BOXES for face in face_of.values() for move in (typed(*[face] * 5), Score(box)))
    )


@pytest.fixture(autouse=True)
def evening(store):
    yacht(store, anna=6, Béla=1)
    yacht(store, Anna=2, Béla=2, Cili=6)
    yacht(store, Béla=6)
    Play(store, "kocka-bas", "Anna", "Béla", "Cil")(
        typed(3, 1), Claim(66), Doubt(), Finish(), Rename(2, "Cili")
    )
    Play(store, "yacht", "Dani", "Anna", long_straight=35)


def test_standings_count_finished_games_and_no_win_alone(site):
    standings = site("standings")
    assert [(row["name"], row["games"], row["wins"], row["win_rate"]) for row in standings["yacht"]] == [
        ("Cili", 1, 1, 1),
        ("Anna", 2, 1, 0.5),
        ("Béla", 3, 0, 0),
    ]
    assert (standings["yacht"][1]["best"], standings["yacht"][1]["average"]) == (134, 106)
    assert [
        (row["name"], row["wins"], row["bluffs"], row["right_doubts"]) for row in standings["kocka-bas"]
    ] == [
        ("Béla", 1, 0, 1),
        ("Cili", 1, 0, 0),
        ("Anna", 0, 1, 0),
    ]


def test_head_to_head(site):
    assert site("head-to-head?player=ANNA")["opponents"] == [
        {"name": "Béla", "games": 3, "ahead": 1, "behind": 1, "level": 1},
        {"name": "Cili", "games": 2, "ahead": 0, "behind": 2, "level": 0},
    ]
    assert site("head-to-head?player=Anna&kind=yacht")["opponents"][0]["games"] == 2


def test_regulars_and_the_last_line_ups(site):
    regulars = site("regulars")
    assert regulars["names"] == ["Anna", "Béla", "Cili", "Dani"]
    last = regulars["last"]["yacht"]
    assert (last["players"], last["rules"]["long_straight"]) == (["Dani", "Anna"], 35)


@pytest.mark.parametrize(
    ("query", "games", "more"),
    [
        ("", [5, 4, 3, 2, 1], False),
        ("limit=2", [5, 4], True),
        ("limit=2&before=3", [2, 1], False),
        ("kind=kocka-bas", [4], False),
        ("player=cili&kind=", [4, 2], False),
    ],
)
def test_history_is_newest_first_in_pages(site, query, games, more):
    page = site(f"history?{query}")
    assert ([game["id"] for game in page["games"]], page["more"]) == (games, more)


def test_a_game_that_cannot_be_replayed_does_not_spoil_the_others(store, site):
    store.append(2, [{"type": "teleport"}], finished=True)
    assert [game["id"] for game in site("history")["games"]] == [5, 4, 3, 1]
    assert site("unplayable") == {"games": [2]}


def test_a_game_of_an_unknown_kind_is_left_out_with_a_note_until_it_is_known_again(site):
    def records():
        return site("standings"), site("history"), site("regulars"), site("dice"), site.get("export.csv").text

    before = records()
    with mock.patch.dict(GAMES):
        del GAMES["yacht"]
        standings, history, *_ = records()
        assert ("yacht" in standings, len(history["games"])) == (False, 1)
        assert site("unplayable") == {"games": [1, 2, 3, 5]}
    assert (records(), site("unplayable")) == (before, {"games": []})


def test_equals_share_a_rank(site):
    assert [row["rank"] for row in site("standings")["kocka-bas"]] == [1, 1, 3]


def test_a_game_with_no_result_counts_for_nobody(store, site):
    before = site("standings"), site("head-to-head?player=Anna")
    Play(store, "yacht", "Anna", "Béla")(Finish())
    Play(store, "kocka-bas", "Anna", "Béla")(typed(3, 1), Claim(66), Finish())
    assert [(game["finished"], game["winners"]) for game in site("history?limit=2")["games"]] == [
        (True, [])
    ] * 2
    assert (site("standings"), site("head-to-head?player=Anna")) == before


def test_a_name_stored_with_an_invisible_character_is_the_same_person(store, site):
    yacht(store, **{"An\u200bna": 6, "Béla": 1})
    assert [row["games"] for row in site("standings")["yacht"]] == [3, 1, 4]
