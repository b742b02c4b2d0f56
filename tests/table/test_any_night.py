"""Whatever a party does to the table, the rules hold, the log tells the truth and there is a way on."""

import json
import logging
from collections import Counter
from contextlib import ExitStack, closing
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from firmware_bridge.signals import Health, Key, Status
from server.games.kocka_bas.values import LADDER, RANK
from server.table.actions import parse_action
from server.table.match import Match
from server.table.view import actors_view
from tests.games.yacht_boxes import BOXES
from tests.table.harness import FOUR, Night

faces = st.lists(st.integers(1, 6), min_size=1, max_size=5)
five_faces = st.lists(st.integers(1, 6), min_size=5, max_size=5)
seats = st.integers(0, 4)
names = st.sampled_from(["Anna", "Emma", "Feri", "Gizi"])
kocka_bas_rules = st.fixed_dictionaries(
    {
        "scoring": st.sampled_from(["lives", "faults"]),
        "lives": st.integers(1, 3),
        "rounds": st.none() | st.integers(1, 4),
        "truth": st.sampled_from(["exact", "at_least"]),
        "after_21": st.sampled_from(["doubter", "roller"]),
        "loss_on_21": st.integers(1, 2),
    }
)
games = st.tuples(st.just("kocka-bas"), st.integers(2, 4), kocka_bas_rules) | st.tuples(
    st.just("yacht"), st.integers(1, 2), st.just({})
)
ACTIONS = ["throw", "correct", "undo", "finish", "rename", "claim", "believe", "doubt", "void"]
ACTIONS += [
    "join",
    "sit_out",
    "sit_in",
    "leave",
    "hold",
    "score",
    "keep",
    "turn",
    "take_up",
    "redo",
    "lose",
    "edit",
]


def next_step(game, dice=(1, 2, 3, 4, 6)):
    """A move that takes the game towards its end, worked out from the view alone."""
    if question := game.get("question"):
        spare = (Counter(question["from"]) - Counter(game["held"])).elements()
        return {"type": "keep", "faces": [*game["held"], *spare][: question["count"]]}
    if game["kind"] == "yacht":
        return (
            {"type": "score", "box": min(game["options"])}
            if game["dice"]
            else {"type": "throw", "faces": dice}
        )
    if "doubt" in game["actions"]:
        return {"type": "doubt"}
    if game["phase"] == "faces" or not game["read"]:
        return {"type": "throw", "faces": dice[:2]}
    return {"type": "claim", "value": game["legal_claims"][-(dice[2] % 2)]}


def logged(game):
    """The part of the view that comes from the log, and not from the dice on the window."""
    actions = [action for action in game["actions"] if action not in ("take_up", "undo", "redo")]
    return {key: value for key, value in game.items() if key not in ("read", "lying", "score_field")} | {
        "actions": actions
    }


class RoughNight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.resources = ExitStack()
        folder = self.resources.enter_context(TemporaryDirectory())
        self.table = self.resources.enter_context(closing(Night(Path(folder))))
        self.version = 0
        self.log = BufferingHandler(capacity=10_000)
        logging.getLogger().addHandler(self.log)

    def teardown(self):
        logging.getLogger().removeHandler(self.log)
        self.resources.close()

    @initialize(game=games)
    def sit_down(self, game):
        kind, players, rules = game
        self.table.start(kind, *FOUR[:players], **rules)

    @rule(game=games, earlier=st.integers(1, 3))
    def start_another_and_perhaps_go_back(self, game, earlier):
        self.sit_down(game)
        assert self.table.screen.post("/api/resume", json={"game": earlier}).status_code in (200, 409)

    @precondition(lambda self: not self.table.game["finished"])
    @rule(dice=five_faces, moves=st.integers(1, 8))
    def play_on(self, dice, moves):
        for _move in range(moves):
            if not (game := self.table.game)["finished"]:
                self.table.post("actions", **next_step(game, dice))

    @rule(buttons=st.lists(st.sampled_from(Key), min_size=1, max_size=4))
    def press(self, buttons):
        self.table.press(*buttons)
        if self.table.state["chooser"]:
            self.table.wait(20)

    @rule(seat=seats)
    def press_at_a_seat(self, seat):
        self.table.press_at_seat(seat)

    @rule(dice=five_faces, count=st.sampled_from([0, 2, 2, 3, 5, 5]))
    def throw(self, dice, count):
        self.table.throw(*dice[:count]) if count else self.table.throw_badly()

    @rule(
        actions=st.lists(st.sampled_from(ACTIONS), min_size=1, max_size=3),
        body=st.fixed_dictionaries(
            {
                "faces": faces | five_faces | five_faces.map(lambda dice: dice[:2]),
                "value": st.sampled_from(LADDER),
                "box": st.sampled_from(BOXES),
                "seat": seats,
                "points": st.sampled_from([None, None, 0, 1]),
                "name": names,
            }
        ),
    )
    def tap(self, actions, body):
        for action in actions:
            before = self.table.state
            answer = self.table.attempt(action, **body)
            if answer.status_code == 200:
                assert action in before["game"]["actions"]
            else:
                assert (answer.status_code in (400, 409), self.table.state) == (True, before)

    @rule(action=st.sampled_from(["sit_out", "sit_in", "leave", "join"]), seat=seats, name=names)
    def change_seats_and_undo(self, action, seat, name):
        before = self.table.game
        if self.table.attempt(action, seat=seat, name=name).status_code == 200:
            assert logged(self.table.act("undo")["game"]) == logged(before)
            self.table.act(action, seat=seat, name=name)

    @rule()
    def restart(self):
        before = self.table.game
        self.table.restart()
        assert logged(self.table.game) == logged(before)

    @rule(camera=st.booleans(), panel=st.sampled_from(Health), seconds=st.sampled_from([0, 1, 10]))
    def devices_come_and_go(self, camera, panel, seconds):
        self.table.controls.status = Status(panel, panel)
        self.table.camera_works(camera)
        self.table.wait(seconds)

    @rule(buttons=st.lists(st.sampled_from(Key), max_size=3))
    def play_on_a_full_disk(self, buttons):
        before = self.table.game
        with self.table.disk_full():
            self.table.throw(3, 1)
            self.table.press(*buttons)
        assert logged(self.table.game) == logged(before)

    @invariant()
    def nothing_broke_and_versions_rise(self):
        assert [record for record in self.log.buffer if record.exc_info] == []
        before, self.version = self.version, self.table.state["version"]
        assert before <= self.version

    @invariant()
    def the_log_gives_the_live_game_and_it_can_be_played_out(self):
        match = Match.load(self.table.store.current())
        assert logged(json.loads(json.dumps(actors_view(match)))) == logged(self.table.game)
        history = match.history
        for _move in range(60 if match.game.secret else 8):
            game = actors_view(Match(match.id, history))
            if game["turn"] is None:
                return
            history = history.play(parse_action(match.game, json.loads(json.dumps(next_step(game)))))
        # A sheet fills up. Only a game of faults goes on until the players finish it.
        assert not match.game.secret or (game["rules"]["scoring"], game["rules"]["rounds"]) == (
            "faults",
            None,
        )

    @invariant()
    def the_rules_hold(self):
        game = self.table.game
        assert (game["turn"] is None) == game["finished"] == self.table.store.current().finished
        (check_yacht if game["kind"] == "yacht" else check_kocka_bas)(game)


def check_kocka_bas(game):
    players = game["players"]
    assert all(0 <= player["lives"] <= game["rules"]["lives"] for player in players)
    assert all(players[seat]["status"] in ("playing", "sitting_out") for seat in game["winners"])
    ranks = [RANK[claim["value"]] for claim in game["claims"] if claim["value"] != 21]
    assert ranks == sorted(set(ranks))
    if not game["finished"]:
        assert game["turn"] != game["claims_to"]
        assert players[game["turn"]]["status"] == players[game["claims_to"]]["status"] == "playing"
    if game["phase"] in ("answer", "faces"):
        assert game["claim"]["seat"] != game["turn"]
        assert players[game["claim"]["seat"]]["status"] == "playing"


def check_yacht(game):
    assert (len(game["dice"]), game["throws"] <= 3) == (5 if game["throws"] else 0, True)
    assert game["held"] == [game["dice"][position] for position in game["held_positions"]]
    for seat, player in enumerate(game["players"]):
        scored = [points for points in player["boxes"].values() if points is not None]
        assert player["total"] == sum(scored)
        assert seat != game["turn"] or (len(scored), player["status"]) == (game["round"] - 1, "playing")


TestRoughNight = RoughNight.TestCase
TestRoughNight.settings = settings(max_examples=12, stateful_step_count=30)
