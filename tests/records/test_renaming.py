"""Who is who: renames, merges, seats that are given away, and a person's page."""

import pytest

from server.records.periods import local_date
from tests.coach.solved import solution
from tests.records.evenings import finish, games_of, get, play, refusal, scores


def test_a_rename_shows_in_every_record_and_leaves_the_old_name_free(table):
    play(table, Anna=20, Béla=10)
    table.post("people/rename", name="anna", to="Anna K.")
    for path in ("history", "history/1", "standings", "export.json", "head-to-head?player=Béla"):
        assert "'Anna'" not in str(get(table, path)) and "Anna K." in str(get(table, path)), path
    assert get(table, "regulars")["names"] == ["Anna K.", "Béla"]
    assert ",Anna K.," in table.screen.get("/api/export.csv").text

    table.post("rematch")
    assert table.each("name") == ["Anna K.", "Béla"]
    finish(table, 5, 6)
    play(table, Anna=20, Béla=10)
    table.restart()
    assert games_of(table) == {"Anna K.": 2, "Anna": 1, "Béla": 3}


def test_undoing_a_rename_takes_along_the_games_since(table):
    play(table, Anna=20, Béla=10)
    first = table.post("people/rename", name="Anna", to="Ann")["changes"][0]
    play(table, Ann=20, Béla=10)
    table.post("people/rename", name="Ann", to="Annie")
    assert "First undo the later" in refusal(table, "people/undo", id=first["id"])
    table.post("people/undo")
    assert table.post("people/undo", id=first["id"])["changes"] == []
    play(table, Ann=20, Béla=10)
    assert games_of(table) == {"Anna": 2, "Ann": 1, "Béla": 3}
    assert "nothing to undo" in refusal(table, "people/undo", id=first["id"])


def test_two_people_become_one_and_two_again(table):
    play(table, Anna=20, Béla=10)
    play(table, Anna=20, Bela=30)
    before = get(table, "standings")
    everyone = table.post("people/rename", name="Bela", to="BÉLA")
    assert [(row["name"], row["games"], row["wins"]) for row in everyone["people"]] == [
        ("Anna", 2, 1),
        ("Béla", 2, 1),
    ]
    assert get(table, "head-to-head?player=Anna")["opponents"] == [
        {"name": "Béla", "games": 2, "ahead": 1, "behind": 1, "level": 0}
    ]
    table.post("people/undo")
    assert get(table, "standings") == before


def test_two_names_can_be_swapped_and_one_respelt(table):
    play(table, Anna=20, Béla=10, cili=5)
    for name, to in (("Anna", "x"), ("Béla", "Anna"), ("x", "Béla"), ("cili", "Cili")):
        table.post("people/rename", name=name, to=to)
    play(table, Anna=7, Béla=8)
    assert scores(table) == [{"Anna": 7, "Béla": 8}, {"Béla": 20, "Anna": 10, "Cili": 5}]


def test_nobody_gets_two_seats_when_a_discarded_game_comes_back(table):
    play(table, Béla=20, Bela=10)
    play(table, Béla=20)
    play(table, Bela=20)
    assert f"both played Yacht on {local_date(0)}" in refusal(table, "people/rename", name="Bela", to="Béla")
    table.post("history/1/discard")
    table.post("people/rename", name="Bela", to="Béla")
    table.post("history/1/bring-back")
    assert games_of(table) == {"Béla": 3, "Bela": 1}


def test_one_seat_of_one_game_goes_to_somebody_else(table):
    for _ in range(2):
        play(table, **{"Player 1": 20, "Player 2": 10})
    assert table.post("history/1/give-seat", seat=1, to="Cilli")["changes"][0]["game"] == {
        "id": 1,
        "title": "Yacht",
        "date": local_date(0),
    }
    table.post("people/rename", name="Cilli", to="Cili")
    assert games_of(table) == {"Player 1": 2, "Player 2": 1, "Cili": 1}
    assert [column["name"] for column in get(table, "history/1?at_once=1")["columns"]] == ["Player 1", "Cili"]
    for _ in range(2):
        table.post("people/undo")
    assert games_of(table) == {"Player 1": 2, "Player 2": 2}


def test_changes_that_cannot_be_made_name_the_cause(table):
    table.start("yacht", "Anna", "Béla", {"name": "Robi", "computer": "casual"})
    for path, body, cause in [
        ("people/rename", {"name": "Robi", "to": "Bob"}, "Nobody in the records"),
        ("people/rename", {"name": "Anna", "to": " "}, "cannot be empty"),
        ("people/rename", {"name": "Anna", "to": "Anna"}, "their name already"),
        ("history/1/give-seat", {"seat": 0, "to": "béla"}, "béla already has a seat in this game"),
        ("history/1/give-seat", {"seat": 2, "to": "Cili"}, "computer's seat"),
        ("history/1/give-seat", {"seat": 3, "to": "Cili"}, "from 0 to 2"),
        ("history/2/give-seat", {"seat": 0, "to": "Cili"}, "no game 2"),
    ]:
        assert cause in refusal(table, path, **body)
    assert get(table, "people")["changes"] == []


def test_a_person_has_results_best_results_and_the_cost_of_the_choices_that_were_seen(table):
    solution("yacht")
    play(table, Anna=20, Béla=25)
    table.start("yacht", "Béla", "Anna")
    table.act("score", box="chance", points=5)
    table.act("throw", faces=[6] * 5)
    table.act("score", box="sixes")
    table.act("finish")
    record = get(table, "person?player=ANNA")
    assert (record["name"], list(record["kinds"])) == ("Anna", ["yacht"])
    results, best = (record["kinds"]["yacht"][key] for key in ("results", "best"))
    assert [(each["score"], each["place"], each["won"]) for each in results] == [
        (20, 2, False),
        (30, 1, True),
    ]
    assert [each["id"] for each in best] == [2, 1]
    (judged,) = get(table, "person/choices?player=Anna")["games"]
    cost = -get(table, "history/2")["review"]["players"][1]["choices"]
    assert (judged["id"], judged["cost"], cost > 1) == (2, pytest.approx(cost), True)
