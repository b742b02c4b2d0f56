"""A table whose camera can be chosen, and a phone that films for it through the application."""

import time
from functools import cache, reduce

from server.assembly import Parts
from server.camera.setup import CameraSetup
from server.settings import Settings
from tests.table.harness import Night, WatchedControls
from tests.vision.reader_fixtures import develop, glint, lay
from tests.vision.reader_fixtures import table as bare
from tests.vision.watching import picture_of
from vision.pictures import to_jpeg
from vision.reading import Mount
from vision.tracker import Tracker

PATIENCE_SECONDS = 60


@cache
def jpeg_of(*tops, **look):
    """From under the plate, so a camera that is taken to be above reads 7 minus each."""
    return to_jpeg(picture_of(*tops, **look))


def photo_of(*faces, **look):
    return jpeg_of(*(7 - face for face in faces), **look)


def with_a_glint_on_the_last(*faces):
    places = [(72, 72), (228, 228), (228, 72), (72, 228)]
    scene = reduce(
        lambda scene, die: lay(scene, die[0], *die[1]), zip(faces[:-1], places, strict=False), bare()
    )
    return to_jpeg(develop(lay(scene, faces[-1]) + glint(2, 16)))


class FilmedNight(Night):
    def __init__(self, data_dir, **settings):
        settings = Settings(**settings)
        setup = CameraSetup.load(settings, data_dir, default_source="none")
        super().__init__(
            data_dir, Parts(None, Tracker(Mount.BELOW), WatchedControls, camera_setup=setup), settings
        )

    def camera_works(self, works):
        """Here the camera says so itself."""

    @property
    def camera(self):
        return self.screen.get("/api/camera/picture").json

    def send(self, jpeg, sender="phone"):
        return self.screen.post(f"/api/camera/frames?sender={sender}", data=jpeg, content_type="image/jpeg")

    def film(self, jpeg, until):
        """Sends this picture over and over. A camera runs on its own thread and the real clock."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            assert jpeg is None or self.send(jpeg).status_code == 200
            time.sleep(0.04)
            if found := until():
                return found
        raise AssertionError(f"It never happened: {self.camera | {'picture': None}}")

    def film_for(self, seconds, jpeg, check=lambda: None):
        end = time.monotonic() + seconds
        self.film(jpeg, lambda: check() or time.monotonic() > end)
