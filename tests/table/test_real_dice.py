"""A model of the real dice beside the table. Whatever hands and cameras do, no verdict differs from it."""

from collections import deque
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from server.games import GAMES
from server.games.dice import among, any_of, together, without
from server.games.farkle.scoring import best_ways, ways
from tests.table.harness import Night
from vision.reading import Trouble
from vision.tracker import Disturbed, Rest, Throw, ThrowAgain

two_faces = st.tuples(st.integers(1, 6), st.integers(1, 6)).map(lambda faces: tuple(sorted(faces)))


class Evening(RuleBasedStateMachine):
    """A table whose camera's reports wait in a queue until it catches up."""

    def __init__(self, kind):
        super().__init__()
        self.kind = kind
        self.resources = ExitStack()
        folder = self.resources.enter_context(TemporaryDirectory())
        self.table = self.resources.enter_context(closing(Night(Path(folder))))
        self.reports = deque()
        self.table.report_late(until=0)

    def teardown(self):
        self.resources.close()

    def deliver(self, most=None):
        due = [self.reports.popleft() for _ in range(min(most or 999, len(self.reports)))]
        self.table.report_late(*due, until=self.reports[0].time if self.reports else self.table.now)


@dataclass
class RealClaim:
    dice: list
    """What the cup held at the claim, and then each time that it was thrown again."""
    surely_read: bool
    seen_to_be_shaken: bool = False


class Bluffing(Evening):
    def __init__(self, kind):
        super().__init__(kind)
        self.cup, self.on_window, self.camera_works, self.freshly_seen = (1, 2), False, True, False
        self.claims = {}
        self.verdict = None

    @initialize(recap=st.booleans(), slow=st.booleans())
    def sit_down(self, recap, slow):
        self.table.start(self.kind, scoring="faults", recap=recap)
        self.slow = slow

    def handle(self, outcome=None):
        """Hands take hold of the cup, and two seconds later the camera sees what came of it."""
        self.table.wait(0.5)
        if self.on_window and self.camera_works:
            self.reports.append(Disturbed(self.table.now))
        self.table.wait(1.5)
        if outcome and self.camera_works:
            self.reports.append(outcome(self.table.now))
        self.on_window = outcome is not None
        self.table.wait(0.5)
        if not self.slow:
            self.deliver()

    def shake(self, faces):
        self.cup = faces
        for claim in self.claims.values():
            claim.dice.append(faces)

    def deliver(self, most=None):
        reveal = self.table.game["reveal"]
        super().deliver(most)
        # Dice that a doubt has just shown serve no later claim.
        self.freshly_seen &= self.table.game["reveal"] == reveal

    def set_down(self, tumbled=False):
        self.freshly_seen = self.camera_works
        self.handle(lambda time: Throw(self.cup, bytes(self.cup), time=time, tumbled=tumbled))

    @rule(faces=two_faces, where=st.sampled_from(["window", "window", "seat", "half on"]))
    def throw(self, faces, where):
        self.shake(faces)
        self.freshly_seen = False
        if where == "window":
            for claim in self.claims.values():
                claim.seen_to_be_shaken |= self.camera_works and len(claim.dice) == 2 and not self.slow
            self.set_down(tumbled=True)
        elif where == "half on":
            self.handle(lambda time: ThrowAgain(Trouble.WRONG_COUNT, "", time=time))
            self.on_window = False
        else:
            self.handle()

    @rule()
    def move_the_cup_on_or_off(self):
        self.freshly_seen = False
        self.handle() if self.on_window else self.set_down()

    @precondition(lambda self: self.on_window)
    @rule()
    def slide(self):
        self.handle(lambda time: Rest(self.cup, bytes(self.cup), time))

    @rule(faces=two_faces, where=st.sampled_from(["window", "seat", "as it lies"]), doubted=st.booleans())
    def play_a_turn(self, faces, where, doubted):
        if where != "as it lies":
            self.throw(faces, where)
        game = self.table.game
        if "claim" in game["actions"]:
            value = game["legal_claims"][0]
            self.table.act("claim", value=value)
            self.claims[game["round"], value] = RealClaim([self.cup], self.freshly_seen and not self.reports)
            self.freshly_seen = False
            self.table.wait(1.2)
            if doubted:
                self.answer("doubt")

    @rule(action=st.sampled_from(["doubt", "doubt", "believe", "undo", "undo", "void"]))
    def answer(self, action):
        self.table.attempt(action)
        if action == "undo":
            self.verdict = self.table.game["reveal"]
            self.freshly_seen = False
            for claim in self.claims.values():
                claim.surely_read = claim.seen_to_be_shaken = False

    @rule(most=st.integers(1, 4))
    def the_camera_catches_up(self, most):
        self.deliver(most)

    @rule(restart=st.booleans())
    def the_camera_goes_or_comes_back(self, restart):
        self.freshly_seen = False
        if self.camera_works:
            if restart:
                self.reports.clear()
                self.table.restart()
                for claim in self.claims.values():
                    claim.surely_read &= not self.slow
            else:
                self.reports.append(Disturbed(self.table.now))
                self.deliver()
                self.no_verdict_differs_from_the_dice()
        self.camera_works = not self.camera_works
        self.table.camera_works(self.camera_works)
        if self.camera_works:
            self.table.report_late(until=self.table.now)
            if self.on_window:
                self.reports.append(Rest(self.cup, bytes(self.cup), self.table.now))

    @precondition(lambda self: self.camera_works and self.table.game["phase"] == "faces")
    @rule()
    def a_doubt_gets_its_dice_when_the_cup_is_set_down(self):
        self.set_down()
        self.deliver()
        assert self.table.game["phase"] != "faces" or self.table.game["claim_lost"]

    @invariant()
    def no_verdict_differs_from_the_dice(self):
        reveal = self.table.game["reveal"]
        if reveal and reveal != self.verdict:
            claim = self.claims[reveal["round"], reveal["claim"]]
            # Dice that were thrown again before anyone saw them are all that lifting the cup would show.
            is_sure = claim.surely_read or claim.seen_to_be_shaken
            assert tuple(reveal["faces"]) in (claim.dice[:1] if is_sure else claim.dice)
        self.verdict = reveal


class Keeping(Evening):
    """The camera is truthful but often unsure. Holds are pressed or not, and minds change."""

    @initialize()
    def sit_down(self):
        self.table.start(self.kind, "Anna", "Béla", "Cili")
        self.dice, self.lid, self.throws, self.unanswered = [], [], 0, deque()

    @precondition(lambda self: self.throws < 3)
    @rule(
        new=st.lists(st.integers(1, 6), min_size=5, max_size=5),
        places=st.lists(st.sampled_from(["cup", "cup", "lid", "window"]), min_size=5, max_size=5),
        camera=st.sampled_from(["knows", "unsure", "blind"]),
        hold=st.sampled_from(["none", "right", "changed mind"]),
    )
    def throw(self, new, places, camera, hold):
        places = ["cup", *places[1:]] if self.dice else []
        lid, stayed = (
            tuple(sorted(die for die, place in zip(self.dice, places, strict=True) if place == wanted))
            for wanted in ("lid", "window")
        )
        kept = sorted(lid + stayed)
        if self.dice and not self.table.game["question"] and not self.reports:
            if hold == "right":
                self.table.act("hold", faces=kept)
            elif hold == "changed mind" and camera == "knows":
                self.table.act("hold", faces=self.dice[:2])
        in_view = tuple(sorted([*stayed, *new[len(kept) :]]))
        others = tuple(sorted(self.dice[: len(lid)]))
        aside = {"knows": (lid,), "unsure": (lid, others), "blind": ()}[camera]
        left = tuple(sorted(die for die, place in zip(self.dice, places, strict=True) if place != "window"))
        self.table.wait(3)
        now = self.table.now
        self.reports += [Disturbed(now - 2), Throw(in_view, time=now, stayed=stayed, left=left, aside=aside)]
        self.unanswered.append(kept)
        self.dice, self.throws = sorted(in_view + lid), self.throws + 1
        self.deliver()
        self.table.wait(2)

    @precondition(lambda self: self.throws)
    @rule()
    def answer_and_score(self):
        while self.table.game["question"]:
            waiting = self.table.loop.ask(lambda table: len(table.match.position.waiting))
            self.table.act("keep", faces=self.unanswered[-waiting])
        assert self.table.game["throws"] == self.throws
        box = min(self.table.game["options"])
        assert self.table.act("score", box=box)["game"]["last_score"]["dice"] == self.dice
        self.dice, self.throws = [], 0

    @invariant()
    def it_knows_the_dice_or_asks(self):
        game = self.table.game
        assert game["question"] or game["dice"] == self.dice


class Banking(Evening):
    """Farkle. Keepers go to the lid or stay in view, and the camera is truthful but often unsure."""

    @initialize()
    def sit_down(self):
        self.table.start(self.kind, "Anna", "Béla", "Cili", entry=0, target=100_000)
        self.totals, self.turn, self.in_view = [0, 0, 0], -1, ()
        self.pass_the_cup()

    def pass_the_cup(self):
        self.turn, self.thrown, self.lid, self.stayed, self.points = (self.turn + 1) % 3, (), (), (), 0

    def report(self, thrown, **seen):
        self.table.wait(3)
        now, left = self.table.now, without(self.in_view, self.stayed)
        self.in_view = together(thrown, self.stayed)
        throw = Throw(self.in_view, time=now, stayed=self.stayed, left=left, **seen)
        self.reports += [Disturbed(now - 2), throw]

    @rule(
        new=st.lists(st.integers(1, 6), min_size=6, max_size=6),
        choice=st.integers(0, 20),
        to_lid=st.booleans(),
        camera=st.sampled_from(["knows", "unsure", "blind", "doubts its count"]),
        hold=st.sampled_from(["none", "right", "changed mind"]),
        banks_first=st.booleans(),
    )
    def throw(self, new, choice, to_lid, camera, hold, banks_first):
        if self.thrown:
            choices = ways("classic", self.thrown)
            way = choices[choice % len(choices)]
            # By the rules, whoever keeps less than so many dice could give has to say so.
            is_modest = way not in best_ways("classic", self.thrown)
            if hold == "right" or (is_modest and camera in ("unsure", "blind")):
                self.table.act("hold", faces=way.faces)
            elif hold == "changed mind" and camera == "knows":
                self.table.act("hold", faces=choices[-1].faces)
            self.points += way.points
            if way.faces == self.thrown:
                self.lid = self.stayed = ()
            elif to_lid:
                self.lid = together(self.lid, way.faces)
            else:
                self.stayed = together(self.stayed, way.faces)
        kept = together(self.lid, self.stayed)
        aside = {"knows": (self.lid,), "unsure": tuple(any_of(together(kept, self.thrown)))}.get(camera, ())
        self.thrown = tuple(sorted(new[len(kept) :]))
        self.report(self.thrown, aside=aside, missing=camera == "doubts its count" and bool(self.lid))
        scores = bool(ways("classic", self.thrown))
        if banks_first and scores and camera == "knows" and kept:  # the press overtakes the camera's report
            self.table.report_late(until=self.reports[0].time)
            self.table.wait(2)
            self.bank()
        self.deliver()
        self.table.wait(2)
        if self.table.game["question"]:
            assert camera == "doubts its count"
            self.table.act("keep", faces=kept)
        if not scores:
            self.pass_the_cup()

    @property
    def stake(self):
        return self.points + ways("classic", self.thrown)[0].points if self.thrown else 0

    @precondition(lambda self: self.thrown)
    @rule()
    def bank(self):
        self.table.press("ok")
        self.totals[self.turn] += self.stake
        self.pass_the_cup()

    @invariant()
    def it_knows_the_dice_and_the_points(self):
        game = self.table.game
        assert (game["turn"], self.table.each("total")) == (self.turn, self.totals)
        assert (tuple(game["dice"]), game["turn_points"]) == (self.thrown, self.stake)


class ThrowingDark(Evening):
    """Sixes are turned in view or out of it, and a dark throw lands on the window or under its own cup."""

    @initialize(put_out=st.sampled_from(["any", "any", "ones"]))
    def sit_down(self, put_out):
        self.table.start(self.kind, "Anna", "Béla", "Cili", put_out=put_out)
        self.dice, self.in_view, self.throws, self.hands = (), (), 0, {}

    def show(self, faces, stayed=(), **seen):
        self.table.wait(3)
        now, left = self.table.now, without(self.in_view, stayed)
        self.reports += [Disturbed(now - 2), Throw(faces, time=now, stayed=stayed, left=left, **seen)]
        self.in_view = faces
        self.deliver()
        self.table.wait(2)

    @rule(
        data=st.data(),
        new=st.lists(st.sampled_from([1, 2, 3, 4, 5, 6, 6, 6]), min_size=3, max_size=3),
        camera=st.sampled_from(["knows", "unsure", "blind"]),
        flags=st.tuples(*[st.booleans()] * 5),
    )
    def throw(self, data, new, camera, flags):
        turns_in_view, leaves_in_view, presses, tumbles, has_own_cup = flags
        table, game = self.table, self.table.game
        kept = tuple(data.draw(st.sampled_from(game["keeps"] or [[]])))
        ones = without(kept, self.dice)
        as_seen = together(without(kept, ones), (6,) * len(ones))
        if ones and turns_in_view:
            stayed = without(self.in_view, (6,) * len(ones))
            self.show(together(stayed, ones), stayed)
            assert table.game["throws"] == self.throws
            as_seen = kept
        stayed = without(kept, game["hand"]["out"]) if leaves_in_view and kept else ()
        stayed = stayed if among(stayed, self.in_view) else ()
        lid, thrown = without(kept, stayed), tuple(new[len(kept) :])
        if (presses or has_own_cup) and "hold" in game["actions"]:
            table.act("hold", faces=kept)
        self.dice, self.throws = together(kept, thrown), self.throws + 1
        self.hands[game["turn"]] = list(self.dice), self.throws, not kept
        if self.throws == 3 and has_own_cup:
            table.act("dark")
        else:
            others = self.dice[: len(lid)]
            aside = {"knows": (without(as_seen, stayed),), "unsure": (lid, others), "blind": ()}[camera]
            self.show(together(stayed, thrown), stayed, aside=aside, tumbled=tumbles)
            if "take_up" in table.game["actions"] and game["keeps"]:
                table.act("take_up")  # it was not seen to tumble, and passed for a turned six
            if table.game["question"]:
                table.act("keep", faces=kept)
        if self.throws == game["limit"]:
            self.pass_the_cup()

    @precondition(lambda self: self.throws)
    @rule()
    def stand(self):
        self.table.act("stand")
        self.pass_the_cup()

    def pass_the_cup(self):
        table = self.table
        self.dice, self.throws = (), 0
        while (game := table.game)["phase"] in ("lift", "ask"):
            faces, _throws, at_once = self.hands[game["turn"]]
            if game["phase"] == "lift":
                self.show(tuple(faces))
                assert table.game != game
            else:
                table.act("at_once", seat=game["turn"], yes=at_once)
        if game["result_stands"]:
            for hand in game["result"]["hands"]:
                faces, throws, at_once = self.hands.pop(hand["seat"])
                is_pattern = faces[1] > 1 and faces in ([faces[0]] * 3, [faces[0] + up for up in range(3)])
                assert (hand["faces"], hand["throws"]) == (faces, throws)
                assert (hand["value"]["kind"] in ("general", "straight")) == (is_pattern and at_once)
            assert not self.hands
        if game["finished"]:
            table.post("rematch")

    @invariant()
    def it_knows_the_open_dice_and_shows_no_dark_ones(self):
        game = self.table.game
        assert (sorted(game["dice"]), game["throws"]) == (list(self.dice), self.throws)
        for hand in game["hands"]:
            faces, throws, _at_once = self.hands[hand["seat"]]
            assert hand["faces"] == (None if throws == 3 else faces)


MODELS = {
    "kocka-bas": (Bluffing, 40),
    "yacht": (Keeping, 8),
    "farkle": (Banking, 8),
    "schocken": (ThrowingDark, 12),
}


@pytest.mark.parametrize("kind", GAMES)
def test_the_table_knows_the_real_dice_or_asks(kind):
    model, examples = MODELS[GAMES[kind].family or kind]
    run_state_machine_as_test(
        lambda: model(kind), settings=settings(max_examples=examples, stateful_step_count=28)
    )
