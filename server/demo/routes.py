"""`/api/sim/`, which only the demo has."""

from base64 import b64encode

from flask import Blueprint, Response, jsonify

from firmware_bridge.signals import Key
from server.demo.stage import Stage
from server.games import fields
from server.games.refusals import N_, Malformed
from server.web.api import request_body, state_response
from vision.simulator.table import MAX_DICE


def simulator_blueprint(stage: Stage) -> Blueprint:
    blueprint = Blueprint("simulator", __name__, url_prefix="/api/sim")

    @blueprint.post("/throw")
    def throw() -> Response:
        faces = fields.faces(request_body())
        if not 1 <= len(faces) <= MAX_DICE:
            raise Malformed(N_("The cup holds one to six dice."))
        return state_response(stage.throw(faces))

    @blueprint.post("/shake")
    def shake() -> Response:
        body = request_body()
        return state_response(
            stage.shake(cocked=body.get("cocked") is True, at_seat=body.get("at_seat") is True)
        )

    @blueprint.post("/set_down")
    def set_down() -> Response:
        return state_response(stage.set_down())

    @blueprint.post("/aside")
    def aside() -> Response:
        return state_response(stage.put_aside(fields.faces(request_body())))

    @blueprint.post("/back")
    def back() -> Response:
        return state_response(stage.put_back(fields.faces(request_body())))

    @blueprint.get("/cup")
    def cup() -> Response:
        return jsonify(stage.cup)

    @blueprint.post("/press")
    def press() -> Response:
        button = request_body().get("button")
        if button not in list(Key):
            raise fields.not_one_of("button", Key)
        return state_response(stage.press(Key(str(button))))

    @blueprint.post("/peek")
    def peek() -> Response:
        faces, jpeg = stage.peek()
        return jsonify(faces=faces, picture=f"data:image/jpeg;base64,{b64encode(jpeg).decode()}")

    @blueprint.get("/camera.jpg")
    def camera() -> Response:
        return Response(stage.camera_picture(), mimetype="image/jpeg")

    return blueprint
