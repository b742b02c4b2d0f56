"""Puts a table together from its outermost parts: a camera, controls, a clock and a data folder."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from flask import Blueprint, Flask

from firmware_bridge.controls import Controls
from firmware_bridge.signals import Press
from server.camera.photo import Photos
from server.camera.service import CameraService
from server.camera.setup import CameraSetup
from server.clock import WallClock
from server.games.refusals import Refusal
from server.mqtt.sender import MqttSender
from server.records.ledger import Ledger
from server.settings import Settings
from server.store import Store
from server.table.loop import Loop
from server.table.table import Table
from server.web.access import AccessPolicy
from server.web.addresses import own_names
from server.web.app import create_app
from server.web.camera import camera_blueprint
from server.web.https import SecureSite
from server.web.streams import Streams
from vision.cameras import BrowserCamera, Camera
from vision.reading import Mount
from vision.tracker import Tracker


@dataclass(frozen=True)
class Parts:
    camera: Camera | None
    tracker: Tracker
    open_controls: Callable[[Callable[[Press], None]], Controls]
    simulator: Callable[[Loop], Blueprint] | None = None
    mount: Mount = Mount.BELOW
    clock: Callable[[], float] = time.monotonic
    wall_clock: WallClock = field(default_factory=WallClock)
    """Only dates the games: on a Pi it may jump."""
    camera_setup: CameraSetup | None = None
    """Takes the place of `camera`, `tracker` and `mount`, and lets the page /camera change them."""


@dataclass(frozen=True)
class Assembly:
    app: Flask
    loop: Loop
    store: Store
    access: AccessPolicy
    cameras: CameraService


@contextmanager
def assemble(
    parts: Parts,
    settings: Settings,
    data_dir: Path,
    addresses: Callable[[], list[str]],
    *,
    https: tuple[str, int] = ("127.0.0.1", 0),
) -> Iterator[Assembly]:
    """A running table, short of a web server. Raises `StoreError` if its data can't be used.

    It listens at `https` only once a phone is to be the camera.
    """
    with ExitStack() as stack:
        ledger = Ledger()
        store = stack.enter_context(Store(data_dir, wall_clock=parts.wall_clock, after_game=ledger.results))
        store.catch_up()
        loop = stack.enter_context(
            Loop(
                store,
                parts.open_controls,
                parts.tracker,
                parts.mount,
                parts.clock,
                language=settings.language,
            )
        )
        if settings.mqtt:
            stack.enter_context(MqttSender(settings.mqtt, loop.broadcast, parts.clock, loop.report_mqtt))
        cameras = stack.enter_context(CameraService(loop, parts.clock, parts.camera_setup))
        cameras.start(parts.camera, parts.tracker, parts.mount)
        names = own_names(settings.hosts)

        def change_key(table: Table) -> None:
            access.key = store.change_key()
            access.key_changes += 1
            table.screens.show(key_changes=access.key_changes)

        access = AccessPolicy(store.key, names, addresses, loop.ask_for_key, lambda: loop.ask(change_key))
        app = create_app(
            loop,
            store,
            ledger,
            access,
            Streams(loop.broadcast, parts.clock),
            language=settings.language if "language" in settings.model_fields_set else None,
            hear_time=parts.wall_clock.hear,
            simulator=parts.simulator(loop) if parts.simulator else None,
        )
        secure_site = stack.enter_context(closing(SecureSite(app, data_dir, names, *https)))
        app.register_blueprint(
            camera_blueprint(cameras, Photos(loop, cameras.report, data_dir), access, secure_site.port)
        )
        if isinstance(cameras.camera, BrowserCamera):  # a phone may be waiting to go on
            with suppress(Refusal):
                secure_site.port()
        yield Assembly(app, loop, store, access, cameras)
