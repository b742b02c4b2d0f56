"""The routes of the camera's pages, and of photos. All of them need the key."""

import base64
from collections.abc import Callable
from dataclasses import asdict
from urllib.parse import urlsplit

import cv2
import numpy as np
from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from server.camera.advice import FINDINGS, why_unread
from server.camera.photo import Photos
from server.camera.preview import Still
from server.camera.service import CameraService
from server.camera.setup import CameraSetup
from server.games.fields import Json
from server.games.refusals import N_, Illegal, Malformed
from server.settings import CAMERA_NAME, tidy_camera
from server.web.access import AccessPolicy
from server.web.api import request_body, state_response
from vision.cameras import BrowserCamera
from vision.cameras.browser import MAX_FRAME_SIDE
from vision.cameras.ribbon import ribbon_supported
from vision.cameras.stream import ADDRESS, origin
from vision.cameras.webcam import webcams
from vision.frames import MAX_FRAME_MEGAPIXELS
from vision.pictures import PictureError, to_jpeg
from vision.reading import Mount

PHOTO, PHOTO_KIB = "/api/photo", 16 * 1024
_SHOWN_SIDE = 960
_LEFT_OUT = "…"


def camera_blueprint(
    cameras: CameraService, photos: Photos, access: AccessPolicy, https_port: Callable[[], int]
) -> Blueprint:
    blueprint = Blueprint("camera", __name__)

    @blueprint.before_request
    def require_key() -> None:
        if request.endpoint != "camera.page":
            access.require_key()

    @blueprint.get("/camera", defaults={"template": "camera.html"})
    @blueprint.get("/camera/phone", defaults={"template": "camera_phone.html"})
    def page(template: str) -> tuple[str, int]:
        """Without the key, the page only helps to get it."""
        return render_template(template), 200 if access.request_has_key() else 403

    @blueprint.get("/camera/https")
    def go_secure() -> Redirect:
        """A browser may keep its cookies for HTTPS apart, so it joins again there."""
        host = urlsplit(request.host_url).hostname
        return redirect(f"https://{host}:{https_port()}/join/{access.key}?then=camera")

    @blueprint.post(PHOTO)
    def photo() -> Response:
        version = request.args.get("version")
        if version is not None and not (version.isdecimal() and len(version) < 20):
            raise Malformed(N_("The version must be a whole number."))
        body = {} if version is None else {"version": int(version)}
        with photos.received(request.stream) as file:
            if file.tell() > PHOTO_KIB * 1024:
                abort(413)
            return state_response(photos.throw(file, body))

    @blueprint.get("/api/camera")
    def camera() -> Response:
        return jsonify(_describe(cameras))

    @blueprint.post("/api/camera")
    def choose() -> Response:
        body = request_body()
        mount = _mount(body["mount"]) if "mount" in body else None

        def change(setup: CameraSetup) -> CameraSetup:
            if "camera" in body:
                setup = setup.with_source(_source(body["camera"], setup))
            return setup.with_mount(mount) if mount else setup

        cameras.choose(change)
        return camera()

    @blueprint.get("/api/camera/picture")
    def picture() -> Response:
        still = cameras.still()
        shown = _describe_still(still, with_jpeg="outlines" not in request.args) if still else None
        return jsonify(**_describe(cameras), picture=shown, key_changes=access.key_changes)

    @blueprint.post("/api/camera/phone")
    def become_camera() -> Response:
        if not isinstance(cameras.camera, BrowserCamera):
            cameras.choose(lambda setup: setup.with_source("browser"))
        _phone_camera(cameras).hand_to(request.args.get("sender", ""))
        return camera()

    @blueprint.post("/api/camera/frames")
    def frame() -> Response:
        try:
            taken = _phone_camera(cameras).receive(request.args.get("sender", ""), request.get_data())
        except PictureError as error:
            message = N_(
                "A frame must be a JPEG of at most %(most)s pixels a side and %(megapixels)s megapixels, "
                "and no thin strip. Send 1280 by 720."
            )
            raise Malformed(message, most=MAX_FRAME_SIDE, megapixels=MAX_FRAME_MEGAPIXELS) from error
        if not taken:
            raise Illegal(N_("Another phone is the table's camera now."))
        return jsonify(hidden=cameras.hidden)

    @blueprint.post("/api/camera/calibration")
    def calibration() -> Response:
        match request_body():
            case {"step": "start"}:
                cameras.start_calibrating()
            case {"step": "stop"}:
                cameras.stop_calibrating()
            case {"step": "answer", "faces": list(faces)} if all(face in range(1, 7) for face in faces):
                if cameras.dialogue is None:
                    raise Illegal(N_("The calibration is not asking for that."))
                cameras.dialogue.answer(faces)
            case _:
                raise Malformed(N_("The table cannot make sense of this request."))
        return camera()

    @blueprint.get("/api/camera/report.zip")
    def report() -> Response:
        if cameras.hidden == "game":
            raise Illegal(N_("Nothing is shown while a game with hidden dice is unfinished."))
        about = {key: _describe(cameras)[key] for key in ("camera", "mount", "problem")}
        about["calibration"] = cameras.calibration and cameras.calibration.model_dump(mode="json")
        name = {"Content-Disposition": "attachment; filename=dicetable-report.zip"}
        return Response(cameras.report.to_zip(about), mimetype="application/zip", headers=name)

    return blueprint


def _phone_camera(cameras: CameraService) -> BrowserCamera:
    if not isinstance(camera := cameras.camera, BrowserCamera):
        raise Illegal(N_("The table is using another camera now."))
    return camera


def _describe(cameras: CameraService) -> Json:
    setup, hidden = cameras.setup, cameras.hidden
    labels = _choices(setup) if setup else {}
    return {
        "camera": setup and labels[setup.source],
        "choices": list(labels.values()),
        "mount": cameras.mount,
        "asks_mount": cameras.asks_mount,
        "calibrated": cameras.calibration is not None,
        "connected": cameras.status.connected,
        "problem": cameras.status.problem,
        "hidden": hidden,
        "refused": 0 if hidden == "game" else len(cameras.report),
        "calibration": cameras.dialogue.view() if cameras.dialogue and hidden != "game" else None,
    }


def _choices(setup: CameraSetup) -> dict[str, str]:
    """Each camera on offer, with its label. A shortened one can't be taken for an address that was typed."""
    found = ["auto", *["ribbon"] * ribbon_supported(), *webcams(), "browser"]
    labels: dict[str, str] = {}
    for source in dict.fromkeys([*found, setup.default_source, setup.source, "none"]):
        is_private = ADDRESS.fullmatch(source) and source != origin(source)
        label = f"{origin(source)}/{_LEFT_OUT}" if is_private else source
        labels[source] = f"{label} (2)" if label in labels.values() else label
    return labels


def _source(wish: object, setup: CameraSetup) -> str | None:
    """A page may name no file but the one in the settings, or it could look at any on this computer."""
    if wish is None:
        return None
    source = tidy_camera(str(wish))
    offered = {label: choice for choice, label in _choices(setup).items()}
    is_address = ADDRESS.fullmatch(source) and _LEFT_OUT not in source
    if source not in offered and not (CAMERA_NAME.fullmatch(source) or is_address):
        raise Malformed(N_("Choose a camera from the list, or give an http:// or rtsp:// address."))
    return offered.get(source, source)


def _mount(wish: object) -> Mount:
    if wish not in list(Mount):
        raise Malformed(N_("The mount is “above” or “below”."))
    return Mount(str(wish))


def _describe_still(still: Still, *, with_jpeg: bool) -> Json:
    rows, columns = still.picture.shape[:2]
    corner = still.window.left, still.window.top
    refusal = why_unread(still.reading)
    described = {
        "size": [columns, rows],
        "window": asdict(still.window),
        "dice": [
            {
                "corners": np.add(die.corners, corner).round().tolist(),
                "face": None if die.trouble else still.mount.top_face(die.pips),
            }
            for die in still.reading.dice
        ],
        "faces": still.reading.faces,
        "refusal": refusal and {"message": refusal.message, "values": refusal.values},
        "reason": still.reading.reason,
        "advice": [{"message": FINDINGS[finding], "values": {}} for finding in still.findings],
    }
    if with_jpeg:
        scale = min(1, _SHOWN_SIDE / max(rows, columns))
        small = cv2.resize(still.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        described["jpeg"] = base64.b64encode(to_jpeg(np.asarray(small, np.uint8), 75)).decode()
    return described
