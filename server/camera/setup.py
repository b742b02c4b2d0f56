"""Which camera is used, on which mount and with which calibration, and the file that remembers a choice."""

import logging
from dataclasses import dataclass, replace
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
# What was measured in the box says nothing of another camera. A phone lies differently each night.
_CALIBRATION_FILES = {"attached": calibrations.FILE_NAME, "stream": "calibration-stream.json"}


class _Choice(BaseModel, frozen=True):
    """What was chosen on the page. It stands until the settings that it replaced are edited."""

    version: Literal[1] = 1
    replaces: tuple[str, Mount | None]
    camera: str | None = None
    mounts: dict[_Kind, Mount] = {}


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
        return cls(settings, data_dir, default_source, saved if saved.replaces == choice.replaces else choice)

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
        name = _CALIBRATION_FILES.get(_kind(self.source))
        return load_calibration(self.data_dir, name) if name else None

    def mount(self, calibration: Calibration | None) -> Mount:
        kind = _kind(self.source)
        in_settings = self.settings.mount if kind == _kind(self.settings.camera) else None
        named = self._choice.mounts.get(kind, in_settings)
        if kind != "attached" and not (named or calibration):
            return Mount.ABOVE
        return calibrations.mount_in_force(named, calibration)

    def open(self, calibration: Calibration | None = None) -> Camera:
        return open_camera(self.source, calibration.exposure if calibration else None)

    def with_source(self, source: str | None) -> Self:
        """None goes back to the default."""
        return self._saved(camera=None if source == self.default_source else source)

    def with_mount(self, mount: Mount) -> Self:
        return self._saved(mounts={**self._choice.mounts, _kind(self.source): mount})

    def with_calibration(self, calibration: Calibration) -> Self:
        """The mount that it found replaces one that was chosen, but not one in the settings."""
        kind = _kind(self.source)
        if name := _CALIBRATION_FILES.get(kind):
            _save(calibration, self.data_dir / name)
        return self.with_mount(calibration.mount) if kind in self._choice.mounts or not name else self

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
