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
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    create_model,
    field_validator,
)
from pydantic_core import ErrorDetails

from firmware_bridge.pins import Pins
from server.i18n import LANGUAGES, SOURCE_LANGUAGE
from server.mqtt.address import BrokerAddress
from vision.cameras.stream import ADDRESS
from vision.reading import Mount

FILE_NAME = "settings.toml"
MAX_BYTES = 64 * 1024
CAMERA_NAME = re.compile(r"auto|none|ribbon|usb|browser|[0-9]{1,3}")

# GPIO 0 and 1 belong to a HAT's EEPROM.
_USABLE_PINS = range(2, 28)
_HOST_NAME = r"(?i)^[a-z0-9_]([a-z0-9_.-]*[a-z0-9])?$"
_VIDEO_DEVICE = re.compile(r"/dev/(video|v4l/).+")
# An address, however mistyped, or a login. No error repeats such a line.
_MAY_HOLD_PASSWORD = re.compile(
    r"(?i)//|[@?]|=.*=|\d[.:]\d+/|\w:\d+/|(http|rtsp|rtmp)s?\b|mqtt|passw|pwd|token|secret"
)


def _word(value: object) -> object:
    """A word or a whole number, whatever its capitals, spaces and quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else word


def _pin(value: object) -> object:
    word = _word(re.sub(r"(?i)^\s*(gpio|bcm)", "", value) if isinstance(value, str) else value)
    return None if word == "none" else word


def _language(value: str) -> str:
    """The code of a language that is given by its code, a locale such as hu-HU, or its own name."""
    for code, name in LANGUAGES.items():
        if re.fullmatch(rf"{code}([-_][a-z]{{2}})?|{name}", value.strip(), re.IGNORECASE):
            return code
    raise ValueError("no such language")


_AS_TYPED = BeforeValidator(_word)
_Port = Annotated[int, Field(strict=True, ge=1, le=65535), _AS_TYPED]
_HostName = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=_HOST_NAME)]
_Pin = Annotated[int, Field(strict=True, ge=_USABLE_PINS[0], le=_USABLE_PINS[-1])]
_A_PORT = "a number from 1 to 65535"
_A_PIN = "a GPIO (BCM) number from 2 to 27, not a position on the header"
_PIN_FIELDS: dict[str, Any] = {
    pin.name: (
        Annotated[_Pin if pin.type is int else _Pin | None, BeforeValidator(_pin)],
        Field(default=pin.default, description=_A_PIN if pin.type is int else f'{_A_PIN}, or "none"'),
    )
    for pin in dataclasses.fields(Pins)
}
_PinSection = create_model("_PinSection", __config__=ConfigDict(extra="forbid"), **_PIN_FIELDS)


class SettingsError(click.ClickException):
    """The settings file can't be used. The message names the key and the fix."""


class _SharedPin(ValueError):
    pass


class Settings(BaseModel):
    """Each field's description completes the sentence "Use …" in an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Annotated[Literal[1], _AS_TYPED] = Field(
        default=1, description="1, or upgrade dicetable to read a newer file"
    )
    port: _Port = Field(default=8080, description=_A_PORT)
    https_port: _Port = Field(default=8443, description=_A_PORT)
    language: Annotated[str, AfterValidator(_language)] = Field(
        default=SOURCE_LANGUAGE, description="one of " + ", ".join(map(json.dumps, LANGUAGES))
    )
    hosts: tuple[_HostName, ...] = Field(
        default=(), description='a list of names with no port, such as ["dice.lan"]'
    )
    camera: str = Field(
        default="auto",
        min_length=1,
        description='"auto", "ribbon", "usb", "browser", "none", a device such as "/dev/video0", '
        "an http:// or rtsp:// address, or the path of a clip",
    )
    mount: Annotated[Mount | None, _AS_TYPED] = Field(default=None, description='"below" or "above"')
    serial_port: str = Field(
        default="auto",
        pattern=r"^(auto|none|/.+|COM\d+)$",
        description='"auto", "none", or a port such as "/dev/ttyACM0" or "COM3"',
    )
    gpio: Annotated[Literal["auto", "none"] | Annotated[int, Field(strict=True, ge=0)], _AS_TYPED] = Field(
        default="auto", description='"auto", "none", or the N of /dev/gpiochipN'
    )
    mqtt: BrokerAddress | None = Field(
        default=None, description='an address such as "mqtt://user:password@host:1883", or "none"'
    )
    pins: Pins = Field(default=Pins(), description="a [pins] section, with lines such as ok = 24")

    @field_validator("hosts", mode="before")
    @classmethod
    def _list_hosts(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("serial_port", mode="before")
    @classmethod
    def _tidy_serial_port(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return value.strip() if "/" in value else value.strip().lower().replace("com", "COM")

    @field_validator("camera", mode="before")
    @classmethod
    def _find_camera(cls, value: object, info: ValidationInfo) -> object:
        """What names no camera must be a clip or a folder, and is found from the settings file."""
        if type(value) not in (int, str):
            return value
        camera = tidy_camera(str(value))
        is_live = any(form.fullmatch(camera) for form in (CAMERA_NAME, _VIDEO_DEVICE, ADDRESS))
        if is_live or not (info.context and camera):
            return camera
        try:
            return str((info.context["folder"] / Path(camera).expanduser()).resolve(strict=True))
        except (OSError, RuntimeError) as error:
            raise ValueError("no such recording") from error

    @field_validator("mqtt", mode="plain")
    @classmethod
    def _find_broker(cls, value: object) -> BrokerAddress | None:
        return None if _word(value) in ("none", "", None) else BrokerAddress.parse(str(value))

    @field_validator("pins", mode="before")
    @classmethod
    def _wire_pins(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        wiring = _PinSection.model_validate(value).model_dump()
        free = ", ".join(str(pin) for pin in _USABLE_PINS if pin not in wiring.values())
        for pin in _USABLE_PINS:
            users = [
                f"pins.{n}" + ("" if n in value else " (by default)") for n in wiring if wiring[n] == pin
            ]
            if len(users) > 1:
                raise _SharedPin(f"{' and '.join(users)} share GPIO {pin}. Move one to a free pin: {free}.")
        return Pins(**wiring)


def tidy_camera(typed: str) -> str:
    """Capitals count only in a path, or after an address's scheme."""
    camera = re.sub(r"^\w+://", lambda scheme: scheme[0].lower(), typed.strip())
    return camera.lower() if CAMERA_NAME.fullmatch(camera.lower()) else camera


def load_settings(path: Path) -> Settings:
    table = _tidy_keys(_read(path), path)
    try:
        return Settings.model_validate(table, context={"folder": path.absolute().parent})
    except ValidationError as error:
        faults = dict.fromkeys(_explain(fault, table) for fault in error.errors())
        raise SettingsError("\n".join(f"{path}: {fault}" for fault in faults)) from None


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
        shown = "" if _MAY_HOLD_PASSWORD.search(line) else f": {line[:200]}"
        raise SettingsError(
            f"{path}: {error}{shown}\n"
            'Write each key once, as key = 12 or key = "text", with straight quotes and / in paths.'
        ) from error


def _tidy_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed.lower().replace("-", "_")
        if key in tidy:
            raise SettingsError(f"{path}: {key} is set twice. Remove one of the lines.")
        tidy[key] = _tidy_keys(value, path) if isinstance(value, dict) else value
    return tidy


def _explain(fault: ErrorDetails, table: dict[str, Any]) -> str:
    if isinstance(cause := fault.get("ctx", {}).get("error"), _SharedPin):
        return str(cause)
    key, *rest = map(str, fault["loc"])
    section, fields = "", Settings.model_fields
    if key == "pins" and rest:
        section, fields, table, key = "pins.", _PinSection.model_fields, table[key], rest[0]
    if key in fields:
        value = json.dumps(table[key], ensure_ascii=False, default=str)
        if _MAY_HOLD_PASSWORD.search(f"{key} = {value}"):
            value = "used as it is written (not shown here, as it may hold a password)"
        return f"{section}{key} can't be {value}. Use {fields[key].description}."
    if key in Settings.model_fields:
        fix = "Move it above the [pins] line."
    elif key in _PIN_FIELDS:
        fix = "Move it below a [pins] line."
    elif close := difflib.get_close_matches(key, fields, n=1):
        fix = f"Did you mean {close[0]}?"
    else:
        fix = f"Use one of {', '.join(fields)}."
    return f"{section}{key} is not a setting. {fix}"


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
