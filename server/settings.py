"""The optional settings file, and the options that say where it and the data are."""

import dataclasses
import difflib
import json
import os
import re
import tomllib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import click
import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from firmware_bridge.pins import Pins
from vision.reading import Mount

FILE_NAME = "settings.toml"
MAX_BYTES = 64 * 1024

_PIN_NAMES = [field.name for field in dataclasses.fields(Pins)]
_OPTIONAL_PINS = ("power", "buzzer", "light")
# GPIO 0 and 1 belong to a HAT's EEPROM.
_USABLE_PINS = range(2, 28)
_LIVE_CAMERA = re.compile(r"auto|none|ribbon|usb|\d+|/dev/(video|v4l/).+")
_HostName = Annotated[str, Field(pattern=r"^[a-z0-9_]([a-z0-9_.-]*[a-z0-9])?$")]


class SettingsError(click.ClickException):
    """The settings file can't be used. The message names the key and the fix."""


class Settings(BaseModel):
    """Each field's description completes the sentence "Use …" in an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = Field(default=1, description="1, or upgrade dicetable to read a newer file")
    port: int = Field(
        default=8080, strict=True, ge=1, le=65535, description="a number from 1 to 65535, without quotes"
    )
    language: Literal["en", "hu", "ru"] = Field(default="en", description='"en", "hu" or "ru"')
    hosts: tuple[_HostName, ...] = Field(
        default=(), description='a list of lower-case names with no port, such as ["dice.lan"]'
    )
    camera: str = Field(
        default="auto",
        min_length=1,
        description='"auto", "ribbon", "usb", "none", a device such as "/dev/video0", or the path of a clip',
    )
    mount: Mount | None = Field(default=None, description='"below" or "above"')
    serial_port: str = Field(
        default="auto",
        pattern=r"^(auto|none|/.+|COM\d+)$",
        description='"auto", "none", or a port such as "/dev/ttyACM0" or "COM3"',
    )
    gpio: Literal["auto", "none"] | Annotated[int, Field(strict=True, ge=0)] = Field(
        default="auto", description='"auto", "none", or the N of /dev/gpiochipN, without quotes'
    )
    pins: Pins = Field(default=Pins(), description="a [pins] section, with lines such as ok = 24")

    @field_validator("camera", mode="before")
    @classmethod
    def _find_recording(cls, value: object, info: ValidationInfo) -> object:
        """What names no camera must be a clip or a folder, and is found from the settings file."""
        camera = str(value) if type(value) is int else value
        if not (info.context and camera and isinstance(camera, str)) or _LIVE_CAMERA.fullmatch(camera):
            return camera
        try:
            return str((info.context["folder"] / Path(camera).expanduser()).resolve(strict=True))
        except (OSError, RuntimeError) as error:
            raise ValueError("no such recording") from error


def load_settings(path: Path) -> Settings:
    table = _read(path)
    faults = [_unknown(key, list(Settings.model_fields)) for key in table if key not in Settings.model_fields]
    if isinstance(pins := table.get("pins"), dict):
        faults += _pin_faults(pins)
        table["pins"] = (
            Pins() if faults else {name: None if pin == "none" else pin for name, pin in pins.items()}
        )
    try:
        settings = Settings.model_validate(table, context={"folder": path.absolute().parent})
    except ValidationError as error:
        keys = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
        faults += [
            _bad_value(key, table[key], str(field.description))
            for key in keys
            if (field := Settings.model_fields.get(key))
        ]
    if faults:
        raise SettingsError("\n".join(f"{path}: {fault}" for fault in faults))
    return settings


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise SettingsError(f"{path} is over {MAX_BYTES // 1024} kB, so it is no settings file.")
        text = content.decode("utf-8-sig")
        return tomllib.loads(text)
    except OSError as error:
        raise SettingsError(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(where[1]) - 1 if where else -1].strip()
        raise SettingsError(
            f"{path}: {error}: {line[:200]}\n"
            'Write each key once, as key = 12 or key = "text", with straight quotes and / in paths.'
        ) from error


def _pin_faults(pins: dict[str, Any]) -> list[str]:
    faults = []
    for name, pin in pins.items():
        optional = name in _OPTIONAL_PINS
        if name not in _PIN_NAMES:
            faults.append(_unknown(name, _PIN_NAMES, section="pins."))
        elif not ((type(pin) is int and pin in _USABLE_PINS) or (optional and pin == "none")):
            wanted = "a GPIO (BCM) number from 2 to 27, not a position on the header"
            faults.append(_bad_value(f"pins.{name}", pin, wanted + (', or "none"' if optional else "")))
    if faults:
        return faults
    wiring = dataclasses.asdict(Pins()) | pins
    free = ", ".join(str(pin) for pin in _USABLE_PINS if pin not in wiring.values())
    for pin in _USABLE_PINS:
        users = [f"pins.{n}" + ("" if n in pins else " (by default)") for n in wiring if wiring[n] == pin]
        if len(users) > 1:
            faults.append(f"{' and '.join(users)} share GPIO {pin}. Move one to a free pin: {free}.")
    return faults


def _unknown(key: str, known: list[str], section: str = "") -> str:
    if section and key in Settings.model_fields:
        fix = "Move it above the [pins] line."
    elif not section and key in _PIN_NAMES:
        fix = "Move it below a [pins] line."
    elif close := difflib.get_close_matches(key.lower(), known, n=1):
        fix = f"Did you mean {close[0]}?"
    else:
        fix = f"Use one of {', '.join(known)}."
    return f"{section}{key} is not a setting. {fix}"


def _bad_value(key: str, value: object, wanted: str) -> str:
    return f"{key} can't be {json.dumps(value, ensure_ascii=False, default=str)}. Use {wanted}."


data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    envvar="DICETABLE_DATA_DIR",
    default=lambda: platformdirs.user_data_path("dicetable", appauthor=False),
    help="Where games, the calibration and settings.toml are kept.  [default: your user's data folder]",
)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command --config and --data-dir, and calls it with `settings` and `data_dir`."""

    @click.option(
        "--config",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help=f"The settings file.  [default: {FILE_NAME} in the data folder, if there is one]",
    )
    @data_dir_option
    @wraps(command)
    def load_and_run(config: Path | None, data_dir: Path, **options: object) -> None:
        path = config or data_dir / FILE_NAME
        # Unlike Path.exists, this doesn't raise in a folder we may not read; the command reports that.
        settings = load_settings(path) if config or os.access(path, os.F_OK) else Settings()
        command(settings=settings, data_dir=data_dir, **options)

    return load_and_run
