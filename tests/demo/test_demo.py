from contextlib import closing

import pytest

from server.demo import simulated_parts
from tests.table.harness import Night


class Demo(Night):
    """Plays through the demo's routes: rendered frames, the real reader, and mock pins."""

    def __init__(self, data_dir, **options):
        self._options = options
        super().__init__(data_dir)

    def parts(self, clock):
        return simulated_parts(1, self.data_dir, clock=clock, **self._options)

    def throw(self, *faces):
        return self.post("sim/throw", faces=faces)

    def press(self, *buttons):
        return [self.post("sim/press", button=button) for button in buttons]

    @property
    def cup(self):
        return self.screen.get("/api/sim/cup").json

    @property
    def camera(self):
        return self.screen.get("/api/sim/camera.jpg").data


@pytest.fixture
def table(tmp_path):
    with closing(Demo(tmp_path)) as demo:
        yield demo


def test_the_worked_example(table):
    table.start("kocka-bas", "Anna", "Béla", "Cili", "Dani")
    table.throw(5, 1)
    table.press("5", "1", "ok")
    table.throw(4, 2)
    table.press("6", "3", "ok")
    table.throw(2, 2)
    table.press("2", "2", "doubt")
    assert (table.each("lives"), table.name("turn")) == ([3, 3, 3, 2], "Dani")
    table.throw(5, 3)
    table.press("5", "3", "ok")
    table.throw(2, 1)
    table.press("2", "1", "doubt")
    assert (table.each("lives"), table.game["direction"]) == ([3, 2, 3, 2], -1)
    assert (table.name("turn"), table.name("claims_to")) == ("Béla", "Anna")


def test_in_farkle_the_demo_sets_dice_aside_before_it_throws_the_rest(table):
    table.start("farkle", "Anna", "Béla")
    table.throw(1, 2, 3, 3, 5, 6)
    assert table.throw(1, 4, 4, 4, 5)["game"]["turn_points"] == 650
    table.post("sim/shake")  # hot dice
    assert (table.cup["aside"], len(table.cup["open"]), table.game["throws"]) == ([], 6, 3)
    table.post("sim/shake")
    assert (table.notice, table.game["question"], table.state["happened"][0]["throw"]) == (None, None, 4)


def test_a_peek_shows_the_thrower_the_dice_and_is_no_throw(table):
    table.start("kocka-bas")
    before = table.post("sim/shake")
    faces = table.post("sim/peek")["faces"]
    assert table.state == before
    table.press("2", "1", "doubt")
    assert (table.game["reveal"]["faces"], table.game["claim"]) == (faces, None)


def test_the_camera_picture_keeps_the_secret_until_the_doubt(table):
    table.start("kocka-bas")
    table.throw(1, 1)
    table.press("3", "1")
    frosted = table.camera
    table.throw(6, 6)
    table.press("doubt")
    assert table.camera == frosted, "the doubt showed the dice before these"
    table.throw(5, 2)
    table.press("4", "1")
    table.start("yacht")
    assert table.camera == frosted, "the game can still be resumed"
    table.post("resume", game=1)
    table.wait(3)
    table.press("doubt")
    assert table.camera != frosted


def test_a_throw_at_the_seat_is_read_when_the_cup_is_set_down(table):
    table.start("kocka-bas")
    table.throw(4, 1)
    assert not table.post("sim/shake", at_seat=True)["game"]["read"]
    faces = table.post("sim/peek")["faces"]
    table.press("6", "3", "doubt")
    assert (table.game["phase"], table.cup["where"]) == ("faces", "seat")
    assert table.post("sim/set_down")["game"]["reveal"]["faces"] == faces


def test_a_scripted_throw_sets_the_cup_down_for_a_waiting_doubt(table):
    table.start("kocka-bas")
    table.press("6", "3", "doubt")
    assert table.throw(6, 3)["game"]["reveal"]["truthful"]


def test_the_cup_survives_a_restart_with_its_secret(tmp_path):
    with closing(Demo(tmp_path)) as table:
        table.start("kocka-bas")
        before, frosted = table.throw(5, 2)["game"], table.camera
    with closing(Demo(tmp_path)) as table:
        assert (table.game, table.camera, table.post("sim/peek")["faces"]) == (before, frosted, [2, 5])
        table.press("5", "2", "doubt")
        assert table.game["reveal"]["truthful"]


def test_it_can_open_on_a_game_against_computers(tmp_path):
    for _start in range(2):
        with closing(Demo(tmp_path, with_computers=True)) as table:
            assert (table.game["id"], table.each("computer")) == (1, [None, "casual", "perfect"])


def test_keepers_go_to_the_lid_by_hand_or_by_a_hold(table):
    table.start("yacht")
    table.throw(1, 3, 5, 5, 6)
    for _keeper in range(2):
        table.post("sim/aside", faces=[5])
    game = table.post("sim/shake")["game"]
    assert (game["throws"], game["kept"], game["question"]) == (2, [5, 5], None)
    table.act("hold", faces=[5, 5])
    assert table.throw(5, 5, 5)["game"]["dice"] == [5] * 5


def test_a_keeper_can_be_taken_back_and_the_lid_survives_a_restart(table):
    table.start("yacht")
    table.throw(1, 3, 5, 5, 6)
    table.post("sim/aside", faces=[5, 5, 6])
    table.post("sim/back", faces=[6])
    lying = {"where": "window", "aside": [5, 5], "open": [1, 3, 6]}
    assert table.cup == lying
    table.restart()
    assert table.cup == lying


@pytest.mark.parametrize("on_the_lid", [[], [5, 5], [1, 3, 5, 5, 6]])
def test_five_keepers_leave_nothing_to_shake(table, on_the_lid):
    table.start("yacht")
    table.throw(1, 3, 5, 5, 6)
    if on_the_lid:
        table.post("sim/aside", faces=on_the_lid)
    table.act("hold", faces=[1, 3, 5, 5, 6])
    assert "All the dice are held" in table.screen.post("/api/sim/shake").json["error"]


@pytest.mark.parametrize("how", [{"at_seat": True}, {"cocked": True}, {}])
def test_the_last_reveal_does_not_lie_open_once_the_cup_is_shaken(table, how):
    table.start("kocka-bas")
    table.throw(3, 1)
    assert table.cup["open"] is None
    table.press("5", "1", "doubt")
    assert table.cup["open"] == [1, 3]
    table.post("sim/shake", **how)
    assert table.cup["open"] is None


def test_a_cocked_die_is_thrown_again(table):
    table.start("kocka-bas")
    state = table.post("sim/shake", cocked=True)
    assert (state["cue"]["name"], state["game"]["read"]) == ("throw_again", False)


def test_a_shake_in_yacht_leaves_the_held_dice(table):
    table.start("yacht")
    table.throw(6, 6, 6, 1, 2)
    table.press("3", "4", "5")
    game = table.post("sim/shake")["game"]
    assert (game["throws"], game["held"], len(game["dice"])) == (2, [6, 6, 6], 5)


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("throw", {"faces": []}, 400),
        ("throw", {"faces": [1] * 7}, 400),
        ("throw", {"faces": [7, 1]}, 400),
        ("press", {"button": "power"}, 400),
        ("press", {"button": ["1"]}, 400),
        ("peek", {}, 409),
        ("set_down", {}, 409),
        ("aside", {"faces": [5]}, 409),
        ("back", {"faces": [5]}, 409),
    ],
)
def test_what_no_hand_could_do_is_refused(table, route, body, status):
    answer = table.screen.post(f"/api/sim/{route}", json=body)
    assert (answer.status_code, list(answer.json)) == (status, ["error"])


def test_in_schocken_the_stage_turns_sixes_and_covers_only_a_dark_throw(table):
    table.start("schocken", "Anna", "Béla")
    table.throw(2, 6, 6)
    table.press("6")
    table.throw(3, 5)
    assert (table.game["dice"], table.cup["aside"], table.cup["open"]) == ([1, 3, 5], [1], [3, 5])
    table.post("sim/shake")
    assert (table.name("turn"), table.cup["open"]) == ("Béla", None)
    table.throw(2, 2, 4)
    table.press("ok")
    assert (table.game["round"], table.game["result"]["hands"][0]["out"]) == (2, [1])
