"""The record that traces a model to its training: commit, arguments, versions and hash."""

import hashlib
import json
import platform
import subprocess
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

import click

_LIBRARIES = ("numpy", "onnx", "opencv-python-headless", "torch")


@dataclass(frozen=True)
class Run:
    commit: str
    arguments: dict[str, int | bool | str]
    versions: dict[str, str]


def describe_run(arguments: dict[str, int | bool | str]) -> Run:
    if _git("status", "--porcelain", "--", "*.py"):
        raise click.ClickException("Commit your changes to vision/ first: the model's record names a commit.")
    versions = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}
    return Run(_git("rev-parse", "HEAD"), arguments, versions)


def load_record(model: Path) -> object:
    return json.loads(model.with_suffix(".json").read_text())


def save_record(run: Run, model: Path, earlier: object) -> None:
    """Writes the record beside the model. `earlier` is that of the model which it started from, if any."""
    record = asdict(run) | {"sha256": hashlib.sha256(model.read_bytes()).hexdigest(), "resumed_from": earlier}
    model.with_suffix(".json").write_text(json.dumps(record, indent=2) + "\n")


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=Path(__file__).parents[1], capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"Training needs a clone of the project. Git says: {done.stderr.strip()}")
    return done.stdout.strip()
