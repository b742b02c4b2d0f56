"""Whole games from recorded frames and mock pins, through the real reader, to what a screen is sent."""

import json

from tests.fixtures.recordings import SCRIPTS, takes
from tests.games.yacht_boxes import BOXES


def on_screen(table):
    with table.screen.get("/api/events") as stream:
        return json.loads(next(stream.response).removeprefix(b"data: "))["game"]


def test_a_game_of_kocka_bas(table):
    table.start("kocka-bas", lives=2)
    plays = ["51", "63", "22 doubt", "53", "21 doubt", "54 doubt", "65 doubt", "44", "55 doubt", "62 doubt"]
    shown = []
    for take, play in zip(takes("kocka-bas"), plays, strict=False):
        table.watch(take)
        assert table.game["throws"] == 1
        claim, *doubt = play.split()
        table.press(*claim, *doubt)
        if doubt:
            shown.append(table.game["reveal"]["value"])
    assert shown == [22, 21, 31, 65, 44, 62]
    game = on_screen(table)
    assert ([player["lives"] for player in game["players"]], game["winners"]) == ([0, 0, 2, 0], [2])
    assert table.screen.get(game["picture"]).data.startswith(b"\xff\xd8")


def test_a_game_of_yacht_with_the_keepers_left_in_view(table):
    table.start("yacht", "Аня")
    buttons = iter([(prefix, number) for prefix in ("ok", "doubt") for number in "123456"])
    ends_turn = [not keep for _faces, keep in SCRIPTS["yacht"][1:]] + [True]
    for take, last in zip(takes("yacht"), ends_turn, strict=True):
        table.watch(take)
        if last:
            table.press(*next(buttons))
    game = on_screen(table)
    scores = [4, 6, 9, 12, 15, 18, 20, 24, 25, 30, 50, 23]
    assert (game["players"][0]["boxes"], game["winners"]) == (dict(zip(BOXES, scores, strict=True)), [0])
