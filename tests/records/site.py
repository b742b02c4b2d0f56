"""The records' routes over a store, with no table behind them."""

from flask import Flask, g

from server.coach import Solutions
from server.games.refusals import Refusal
from server.records.ledger import Ledger
from server.web.records import records_blueprint


class PatientSolutions(Solutions):
    """Always answers with the solution, however slow the machine."""

    def get(self, game, rules, wait=0, **options):
        return super().get(game, rules, wait=250, **options)


class Site:
    def __init__(self, store, solutions=None):
        self.language = "en"
        self.app = Flask(__name__)
        self.app.register_blueprint(records_blueprint(store, Ledger(), solutions or PatientSolutions()))
        self.app.register_error_handler(Refusal, lambda refusal: ({"error": str(refusal)}, 409))
        self.app.before_request(lambda: setattr(g, "language", self.language))

    def get(self, path):
        return self.app.test_client().get(f"/api/{path}")

    def __call__(self, path):
        answer = self.get(path)
        assert answer.status_code == 200, answer.text
        return answer.json
