"""Which camera is used, on which mount and with which calibration, and the file that remembers a choice."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Literal, Self, TypeAlias

from pydantic import BaseModel, ValidationError

from server.settings import Settings
from server.store.files import write_whole
from vision import calibration as calibrations
from vision.calibration import Calibration, CalibrationError, load_calibration
from vision.cameras import Camera, open_camera
from vision.cameras.stream import ADDRESS
from vision.reading import Mount

log = logging.getLogger(__name__)

FILE_NAME = "camera.json"

_Kind: TypeAlias = Literal["attached", "stream", "browser"]
# Version 0.1.0 kept one calibration and one mount for all streams, under this name.
_ANY_STREAM = "stream"


class _Choice(BaseModel, frozen=True):
    """What was chosen on the page. It stands until the settings that it replaced are edited."""

    version: Literal[1] = 1
    replaces: tuple[str, Mount | None]
    camera: str | None = None
    mounts: dict[str, Mount] = {}
    """By each camera's `_identity`."""


@dataclass(frozen=True)
class CameraSetup:
    """Each method that changes something saves it, or raises `CalibrationError`, and returns a new setup."""

    settings: Settings
    data_dir: Path
    default_source: str
    _choice: _Choice

    @classmethod
    def load(cls, settings: Settings, data_dir: Path, *, default_source: str = "auto") -> Self:
        """`default_source` is for when neither the settings nor the page name a camera."""
        path, choice = data_dir / FILE_NAME, _Choice(replaces=(settings.camera, settings.mount))
        try:
            saved = _Choice.model_validate_json(path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            saved = choice
        except (OSError, UnicodeError, ValidationError):
            log.warning("%s can't be read, so the settings decide. Choose the camera again on /camera.", path)
            saved = choice
        if "camera" in settings.model_fields_set:
            default_source = settings.camera
        setup = cls(
            settings, data_dir, default_source, saved if saved.replaces == choice.replaces else choice
        )
        return setup._migrated_to(setup.source)

    @property
    def source(self) -> str:
        """The camera, named as in the settings."""
        return self._choice.camera or self.default_source

    @property
    def is_named(self) -> bool:
        """Whether somebody chose this camera, in the settings or on the page."""
        return bool(self._choice.camera) or "camera" in self.settings.model_fields_set

    def calibration(self) -> Calibration | None:
        """Raises `CalibrationError` if there is one that can't be used."""
        name = _calibration_file(_identity(self.source))
        return load_calibration(self.data_dir, name) if name else None

    def known_mount(self, calibration: Calibration | None) -> Mount | None:
        """Where the camera is by the word of the page, else of the settings, else of the calibration."""
        named = self._choice.mounts.get(_identity(self.source), self._mount_in_settings)
        return named or (calibration.mount if calibration else None)

    def mount(self, calibration: Calibration | None) -> Mount:
        """The same, or else the likelier place for its kind of camera."""
        return self.known_mount(calibration) or (
            Mount.BELOW if _kind(self.source) == "attached" else Mount.ABOVE
        )

    def open(self, calibration: Calibration | None = None) -> Camera:
        return open_camera(self.source, calibration.exposure if calibration else None)

    def with_source(self, source: str | None) -> Self:
        """None goes back to the default."""
        setup = self._migrated_to(source or self.default_source)
        return setup._saved(camera=None if source == self.default_source else source)

    def with_mount(self, mount: Mount) -> Self:
        return self._saved(mounts={**self._choice.mounts, _identity(self.source): mount})

    def with_calibration(self, calibration: Calibration) -> Self:
        """The mount that it found replaces the one in use, unless the settings name one."""
        if name := _calibration_file(_identity(self.source)):
            _save(calibration, self.data_dir / name)
        if self._mount_in_settings or self.mount(calibration if name else None) is calibration.mount:
            return self
        return self.with_mount(calibration.mount)

    @property
    def _mount_in_settings(self) -> Mount | None:
        """The box's mount says nothing of a phone that is used for one night."""
        return self.settings.mount if _kind(self.source) == _kind(self.settings.camera) else None

    def _migrated_to(self, source: str) -> Self:
        """Gives what was kept for all streams to the first that is used."""
        if _kind(source) != "stream":
            return self
        own = _identity(source)
        with suppress(OSError):
            (self.data_dir / f"calibration-{_ANY_STREAM}.json").rename(
                self.data_dir / f"calibration-{own}.json"
            )
        mounts = {own if key == _ANY_STREAM else key: mount for key, mount in self._choice.mounts.items()}
        return replace(self, _choice=self._choice.model_copy(update={"mounts": mounts}))

    def _saved(self, **changes: object) -> Self:
        choice = self._choice.model_copy(update=changes)
        if choice != self._choice:
            _save(choice, self.data_dir / FILE_NAME)
        return replace(self, _choice=choice)


def _save(model: BaseModel, path: Path) -> None:
    try:
        write_whole(path, model.model_dump_json(indent=2))
    except OSError as error:
        raise CalibrationError(f"{path} can't be written: {error.strerror}.") from error


def _kind(source: str) -> _Kind:
    return "browser" if source == "browser" else "stream" if ADDRESS.fullmatch(source) else "attached"


def _identity(source: str) -> str:
    """What a camera's mount and calibration are kept under. A new login before the @ keeps a stream's."""
    if (kind := _kind(source)) != "stream":
        return kind
    return f"stream-{sha256(re.sub('://[^/?#]*@', '://', source).encode()).hexdigest()[:8]}"


def _calibration_file(identity: str) -> str | None:
    """A phone lies differently each night, so it has none."""
    return {"attached": calibrations.FILE_NAME, "browser": None}.get(identity, f"calibration-{identity}.json")
