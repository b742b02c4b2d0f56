"""What `dicetable calibrate` found out about this table, and the file that keeps it."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal

from pydantic import BaseModel, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError

from vision.cameras import Exposure
from vision.reading import Mount, Picture

FILE_NAME = "calibration.json"
_VERSION: Final = 1


class CalibrationError(Exception):
    """The calibration can't be read, made or saved. The message says what to do."""


@dataclass(frozen=True)
class Window:
    """The part of the picture where dice can lie, in pixels."""

    left: NonNegativeInt
    top: NonNegativeInt
    width: PositiveInt
    height: PositiveInt

    def cut(self, picture: Picture, scale: float = 1) -> Picture:
        """`scale` is for a reduced copy of the picture."""
        rows = slice(int(self.top * scale), math.ceil((self.top + self.height) * scale))
        return picture[rows, int(self.left * scale) : math.ceil((self.left + self.width) * scale)]


class Calibration(BaseModel, frozen=True, allow_inf_nan=False):
    version: Literal[1] = _VERSION
    mount: Mount
    picture_size: tuple[PositiveInt, PositiveInt]
    window: Window
    die_side: PositiveFloat
    exposure: Exposure | None = None

    def fits(self, picture: Picture) -> bool:
        """Pixels measured on another camera's picture say nothing about this one."""
        return picture.shape[1::-1] == self.picture_size and self.window.cut(picture).size > 0


class _AnyVersion(BaseModel):
    version: int


def load_calibration(data_dir: Path, name: str = FILE_NAME) -> Calibration | None:
    """The saved calibration, or none if the table was never calibrated."""
    path = data_dir / name
    try:
        text = path.read_text(encoding="utf-8-sig")
        if _AnyVersion.model_validate_json(text).version > _VERSION:
            raise CalibrationError(
                f"{path} was saved by a newer version. Upgrade, or run `dicetable calibrate` again."
            )
        return Calibration.model_validate_json(text)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CalibrationError(f"{path} can't be read: {error.strerror}.") from error
    except (ValidationError, UnicodeError) as error:
        raise CalibrationError(f"{path} is damaged. Run `dicetable calibrate` again.") from error
