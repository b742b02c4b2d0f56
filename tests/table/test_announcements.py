"""Every change of points, lives, turn or direction is told by name, whichever move causes it."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from server.games import GAMES
from server.games.refusals import Refusal
from server.table.actions import parse_action
from server.table.announcements import COMMON_EVENTS, happenings_of
from server.table.match import Match
from server.table.view import actors_view
from tests.games.playing import FOUR, replay

_COMMON = ["undo", "undo", "redo", "correct", "correct", "finish"]
_NO_SCORES = ("id", "name", "computer")


def any_action(view, chance):
    """Most are refused, as the view is all that it goes by."""
    offered = [action for action in view["actions"] if action not in ("finish", "rename")]
    boxes = view.get("sheet", {}).get("boxes", [{"key": "", "values": [0, 1, 500, 6000]}])
    box, count = chance.choice(boxes), max((view["typing"] or {"counts": [2]})["counts"])
    body = {
        "type": chance.choice([*offered, *offered, *_COMMON]),
        "faces": chance.choice(
            [chance.choices(range(1, 7), k=count), [chance.randint(1, 2)] * count, [2, 1]]
        ),
        "value": chance.choice([21, *view.get("legal_claims", ())[:2]]),
        "box": chance.choice([box["key"], "yahtzee"]),
        "seat": chance.randrange(len(view["players"])),
        "round": chance.randint(1, 2),
        "truthful": chance.random() < 0.5,
        "name": f"Guest {chance.randrange(3)}",
    }
    extras = {
        "points": chance.choice(box["values"]),
        "to": chance.choice(boxes)["key"],
        "chips": chance.randint(1, 6),
    }
    return body | {key: value for key, value in extras.items() if chance.random() < 0.5}


def figures(view):
    """By player, whatever a scoreboard shows of them that is a number or a state."""
    return {
        player["id"]: {
            key: value
            for key, value in player.items()
            if key not in _NO_SCORES and isinstance(value, int | str)
        }
        | player.get("boxes", {})
        for player in view["players"]
    }


def name_at(view, seat):
    return None if seat is None else view["players"][seat]["name"]


@pytest.mark.parametrize("kind", GAMES)
def test_every_change_is_told_by_name(kind):
    changes = 0
    for seed in range(12):
        chance, game = Random(seed), GAMES[kind]
        rules = {
            rule.key: chance.choice(rule.options)[0] for rule in game.house_rules if hasattr(rule, "options")
        }
        before = Match(1, replay(kind, FOUR[:3], game.parse_rules(rules)))
        for _move in range(150):
            with suppress(Refusal):
                move = parse_action(game, any_action(then := actors_view(before), chance))
                after = Match(1, before.history.play(move))
                told = happenings_of(before, move, after)
                assert {each.name for each in told} <= {*COMMON_EVENTS, *game.events}
                changes += check(then, actors_view(after), told)
                before = after
    assert changes > 100


@pytest.mark.parametrize("kind", GAMES)
def test_what_a_game_declares_for_other_programs_exists_and_is_documented(table, kind):
    game, manual = GAMES[kind], (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
    section = manual.partition("\n## Events\n")[2].partition("\n## ")[0]
    assert [name for name in (*COMMON_EVENTS, *game.events) if f"`{name}`" not in section] == []
    assert set(game.verdicts) <= set(game.events)
    table.start(kind)
    assert {type(score) for score in table.each(table.game["score_field"]["key"])} == {int}


def check(then, now, told):
    sentences = [each.message.message % each.message.values for each in told]
    was, changes = figures(then), 0
    for player in now["players"]:
        own = " ".join(sentence for sentence in sentences if player["name"] in sentence)
        old, new = was.get(player["id"], {}), figures(now)[player["id"]]
        changed = {key for key in new if old.get(key) != new[key]}
        if not now["winners"]:
            changed.discard("counted")  # only a result is ranked on whole rounds, and shows that total
        assert own or not changed, (player["name"], changed, sentences)
        for key in changed & {"lives", *player.get("boxes", ())} if old else ():
            assert all(str(number) in own for number in (old[key], new[key]) if number is not None), sentences
        changes += bool(changed)
    by_name = {(each.name, each.player) for each in told}
    if (turn := name_at(now, now["turn"])) not in (None, name_at(then, then["turn"])):
        assert ("turn", turn) in by_name, sentences
    if (winners := {name_at(now, seat) for seat in now["winners"]}) != {
        name_at(then, seat) for seat in then["winners"]
    }:
        assert {player for name, player in by_name if name == "win"} == winners, sentences
    assert (("direction", None) in by_name) == (then.get("direction") != now.get("direction"))
    return changes


def test_a_late_correction_tells_who_is_out_and_that_play_turns(table):
    table.start("kocka-bas", lives=1)
    table.act("throw", faces=[3, 1])
    table.act("claim", value=21)
    table.act("doubt")
    table.act("correct", faces=[2, 1])
    assert table.news == [
        "The dice were 1, 2.",
        "21. Anna told the truth!",
        "Anna goes from 0 to 1 life.",
        "Anna is back in the game.",
        "Béla goes from 1 to 0 lives.",
        "Béla is out.",
        "Play changes direction.",
        "Anna is next.",
    ]


def test_a_correction_that_forces_a_joker_tells_whose_score_it_removes(table):
    table.start("yahtzee", "Anna")
    table.act("score", box="yahtzee", points=50)
    table.act("throw", faces=[4, 4, 4, 4, 5])
    table.act("score", box="chance")
    table.act("correct", faces=[4] * 5)
    assert table.news[1] == "Anna: Chance held 21, and is open again."
    assert table.news[-2:] == [
        "A joker must go into its own box, Fours, while that is open.",
        "It earns 100 more.",
    ]


def test_undo_says_whose_score_it_took_back(table):
    table.start("yacht", "Anna", "Béla")
    table.act("score", box="ones", points=3)
    table.act("undo")
    assert table.news[0] == "The score of Anna was taken back."
    assert table.state["happened"][0] == {
        "id": table.state["last"]["id"],
        "name": "undo",
        "player": "Anna",
        "undone": "score",
    }


def test_sitting_out_and_its_cost_are_told(table):
    table.start("kocka-bas")
    assert table.act("sit_out", seat=3) and table.news == ["Dani sits out."]
    table.act("lose", seat=0)
    table.act("sit_in", seat=3)
    assert table.news == [
        "Dani is back at the table.",
        "Dani goes from 3 to 2 lives.",
        "That is the most that anyone lost while Dani was away.",
    ]
