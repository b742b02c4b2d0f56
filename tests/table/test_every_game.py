"""What every registered game must do. It knows no game: each one's own computer player chooses the moves."""

import csv
import io
import json
import logging
from contextlib import closing
from dataclasses import replace
from itertools import islice
from random import Random
from typing import get_type_hints

import pytest

from server.games import GAMES
from server.games.advice import Shake
from server.records.export import as_json
from server.store import Archive
from server.store.backups import restore
from server.table.match import Match
from server.table.view import actors_view
from tests.coach.solved import solution
from tests.table.harness import ROBI, Night

RECORDS = ["history", "history/1", "standings", "regulars", "dice", "export.json", "export.csv"]
RECORDS += ["head-to-head?player=Anna", "unplayable"]
# One with hidden dice and one with open dice, for games that declare no records of their own.
UNRECORDED = {
    f"unrecorded-{game.kind}": replace(game, kind=f"unrecorded-{game.kind}", recorder=None)
    for game in {game.secret: game for game in reversed(GAMES.values())}.values()
}

with_and_without_a_computer = pytest.mark.parametrize("other", [ROBI, "=Béla"], ids=["computer", "people"])


@pytest.fixture(autouse=True)
def seeded_computers(monkeypatch):
    monkeypatch.setattr("server.table.loop.SystemRandom", lambda: Random(0))


@pytest.fixture(params=[*GAMES, *UNRECORDED])
def kind(request, monkeypatch):
    if request.param in UNRECORDED:
        monkeypatch.setitem(GAMES, request.param, UNRECORDED[request.param])
    solution(request.param)
    return request.param


def play(table, chance):
    """Makes people's moves with real dice, as a casual computer would choose them. Yields after each."""
    own = None
    while not (match := table.loop.ask(lambda inside: inside.match)).is_over:
        view = json.loads(json.dumps(actors_view(match)))
        choice = match.game.computer(view, own, "casual", solution(match.game.kind), chance)
        if isinstance(choice, Shake):
            own = tuple(sorted(chance.randint(1, 6) for _ in range(choice.count)))
            dice = match.position.dice
            held = dice.held if len(own) < dice.in_play else ()
            table.throw(*own, aside=(held,), tumbled=bool(dice.turned))
        else:
            own = None
            table.post("actions", **choice.to_log())
        table.let_computers_play()
        yield choice


def start(table, kind, other="=Béla"):
    table.start(kind, "Anna", other)


def get(table, path):
    answer = table.screen.get(f"/api/{path}")
    assert answer.status_code == 200, answer.text
    return answer


@with_and_without_a_computer
def test_a_whole_game_replays_and_reaches_every_record(table, kind, other, caplog, tmp_path_factory):
    start(table, kind, other)
    declared = get_type_hints(get_type_hints(GAMES[kind].view)["return"])
    for move, _choice in enumerate(play(table, Random(1))):
        if move % 60 == 0:
            replayed = Match.load(table.store.current())
            assert set(replayed.game.view(replayed.state)) == set(declared)
            assert actors_view(replayed) == table.loop.ask(lambda inside: actors_view(inside.match))
    game, records = table.game, [get(table, path).data for path in RECORDS]
    table.restart()
    assert (table.game, bool(game["winners"])) == (game, True)
    assert [get(table, path).data for path in RECORDS] == records

    story, names = get(table, "history/1").json, table.each("name")
    assert (story["winners"], story["finished"], story["solving"]) == (game["winners"], True, None)
    assert [seat for seat, player in enumerate(story["players"]) if player["place"] == 1] == game["winners"]
    assert {row["name"]: row["wins"] for row in get(table, "standings").json[kind]} == {
        name: seat in game["winners"] for seat, name in enumerate(names)
    }
    assert len(get(table, "head-to-head?player=Anna").json["opponents"]) == 1
    assert get(table, "regulars").json["names"] == names[: 1 if other is ROBI else 2]
    assert get(table, "export.json").json["games"][0]["players"] == story["players"]
    rows = csv.DictReader(io.StringIO(get(table, "export.csv").data.decode("utf-8-sig")))
    assert [(row["name"], int(row["score"]), row["computer"] or None) for row in rows] == [
        (player["name"].replace("=", "'="), player["score"], player["computer"])
        for player in story["players"]
    ]
    thrown = [event for event in table.store.game(1).events if event["type"] == "throw"]
    real_dice = sum(len(event["faces"]) for event in thrown if "by_computer" not in event)
    counted = get(table, "dice").json["total"]
    assert (counted > 0, counted <= real_dice) == (GAMES[kind].recorder is not None, True)

    elsewhere = tmp_path_factory.mktemp("elsewhere")
    with get(table, "backup") as backup:
        (elsewhere / "download").write_bytes(backup.data)
    restore(elsewhere, elsewhere / "download")
    # Only its recorder can say which of a game's hidden dice may leave the table.
    may_leave = bool(GAMES[kind].recorder or not GAMES[kind].secret)
    restored = json.loads(b"".join(as_json(Archive(elsewhere))))["games"]
    assert restored == get(table, "export.json").json["games"] * may_leave

    assert table.post("rematch")["game"]["players"][-1]["computer"] == ("perfect" if other is ROBI else None)
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []


@with_and_without_a_computer
def test_undo_walks_back_through_every_move_of_a_person(table, kind, other):
    def standing():
        # Undo moves no real dice, and makes nobody forget those that were shown.
        game = table.game
        game["actions"] = [action for action in game["actions"] if action not in ("take_up", "redo")]
        return {
            key: value for key, value in game.items() if key not in ("read", "lying") and "shown" not in key
        }

    start(table, kind, other)
    views = [standing()]
    views += [standing() for _move in islice(play(table, Random(2)), 12)]
    for earlier in reversed(views[:-1]):
        table.press("undo")
        assert (standing(), table.state["happened"][0]["name"]) == (earlier, "undo")
    assert table.attempt("undo").status_code == 409


@with_and_without_a_computer
def test_dice_that_were_shown_can_be_corrected_and_that_undone(table, kind, other):
    start(table, kind, other)
    moves = play(table, Random(3))
    list(islice(moves, 4))
    shown = next(filter(None, (table.game["correcting"] for _move in moves)))
    before, right = table.game, sorted(face % 6 + 1 for face in shown["faces"])
    after = table.act("correct", faces=right)["game"]
    assert after["correcting"] == shown | {"faces": right}
    table.restart()
    assert table.game["players"] == after["players"]
    undone = table.act("undo")["game"]
    assert (undone["players"], undone["correcting"]) == (before["players"], shown)


@with_and_without_a_computer
def test_a_first_throw_is_hidden_only_if_the_game_says_so(tmp_path, kind, other):
    game = GAMES[kind]
    is_hidden = game.dice(game.start(("Anna", "Béla"), game.parse_rules({}))).hidden

    def after_one_throw(face):
        with closing(Night(tmp_path / str(face))) as table:
            start(table, kind, other)
            table.throw(*[face] * max(table.game["typing"]["counts"]))
            picture = table.screen.get("/api/pictures/1/0.jpg")
            assert picture.status_code == (404 if is_hidden else 200)
            assert table.screen.get("/api/backup").status_code == (409 if GAMES[kind].secret else 200)
            uid = table.store.originals()[1].encode()  # which differs between any two nights
            return [get(table, path).data.replace(uid, b"") for path in ["state", *RECORDS]]

    assert (after_one_throw(1) == after_one_throw(6)) == is_hidden


def test_the_actions_on_offer_are_its_own_and_it_refuses_those_of_other_games(table, kind):
    start(table, kind)
    own = {move.type for move in GAMES[kind].moves} | {"throw"}
    assert all(set(table.game["actions"]) <= own | {"take_up"} for _move in islice(play(table, Random(4)), 6))
    foreign = {move.type for game in GAMES.values() for move in game.moves} - own
    assert {table.attempt(action).status_code for action in foreign} == {409}


def test_a_game_finished_unplayed_has_no_result(table, kind):
    start(table, kind)
    game = table.act("finish")["game"]
    assert (game["finished"], game["winners"], game["turn"]) == (True, [], None)
    assert (table.screen.get("/api/standings").json[kind], table.controls.cues[-1]) == ([], "taken")
    assert not table.act("undo")["game"]["finished"]
