"""Plays the rules alone, with no table around them."""

from server.games import find_game
from server.table.actions import parse_action
from server.table.history import History
from server.table.match import Match
from server.table.view import actors_view

FOUR = ("Anna", "Béla", "Cili", "Dani")


def replay(kind, *setup, **more):
    return History.replay(find_game(kind), *setup, **more)


class Play:
    def __init__(self, kind, *names, **rules):
        self.game = find_game(kind)
        self.history = replay(kind, self.game.parse_players(list(names)), self.game.parse_rules(rules))

    def act(self, action, **body):
        self.play(parse_action(self.game, {"type": action, **body}))

    def play(self, *moves):
        for move in moves:
            self.history = self.history.play(move)

    def throw(self, *faces):
        self.act("throw", faces=list(faces))

    def score(self, box, *dice):
        """Throws these dice, fills the box, and returns its points."""
        self.throw(*dice)
        self.act("score", box=box)
        return self["last_score"]["points"]

    def bid(self, thrown, claimed):
        self.throw(*divmod(thrown, 10))
        self.act("claim", value=claimed)

    def doubted(self, thrown, claimed):
        self.bid(thrown, claimed)
        self.act("doubt")

    def __getitem__(self, key):
        return self.view[key]

    @property
    def view(self):
        return actors_view(Match(1, self.history))

    def each(self, key):
        return [player[key] for player in self["players"]]

    def name(self, key):
        return self["players"][self[key]]["name"]
