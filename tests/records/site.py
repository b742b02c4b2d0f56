"""The records' routes over a store, with no table behind them."""

from flask import Flask, g

from server.web.records import records_blueprint


class Site:
    def __init__(self, store):
        self.language = "en"
        self.app = Flask(__name__)
        self.app.register_blueprint(records_blueprint(store))
        self.app.before_request(lambda: setattr(g, "language", self.language))

    def get(self, path):
        return self.app.test_client().get(f"/api/{path}")

    def __call__(self, path):
        answer = self.get(path)
        assert answer.status_code == 200, answer.text
        return answer.json
