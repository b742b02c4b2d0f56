"""The Makefile and the file to double-click, in a folder with an awkward name."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Játékok (1)").mkdir()
    for name in ("Makefile", "pyproject.toml", "play-macos.command"):
        shutil.copy(ROOT / name, folder)
    return folder


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def old_python(path):
    """Runs what it is given with -c as a Python that says it is 3.9."""
    return script(path, f'''exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 6); $2"''')


@pytest.fixture
def make(program, folder):
    """Makes the environment, and notes the install that would need the internet."""

    def run(*pythons):
        choices = f"PYTHON={' '.join(map(str, pythons))}"
        command = [program("make"), ".venv/.runs", choices, "INSTALL=touch installed"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    return run


def test_make_refuses_an_old_python_before_it_makes_anything(make, folder, tmp_path):
    done = make(old_python(tmp_path / "python3"))
    assert done.returncode and "needs Python 3.11 to 3.14" in done.stderr
    assert not (folder / ".venv").exists()


def test_make_replaces_a_half_made_environment_with_one_of_a_python_that_fits(make, folder, tmp_path):
    old_python(folder / ".venv/bin/python")
    (folder / ".venv/.runs").touch()
    done = make(old_python(tmp_path / "python3"), "no-such-python", sys.executable)
    assert done.returncode == 0, done.stderr
    assert (folder / ".venv/bin/pip").exists() and (folder / "installed").exists()


def double_click(folder, home):
    """From another folder, as the Finder does, on a computer that has no uv outside `home`."""
    launcher = folder / "play-macos.command"
    launcher.write_text(launcher.read_text().replace(":/opt/homebrew/bin:/usr/local/bin", ""))
    (home / "dirname").symlink_to(shutil.which("dirname"))
    return subprocess.run(
        [launcher], cwd=home, env={"HOME": home, "PATH": home}, capture_output=True, text=True
    )


def test_a_double_click_finds_a_freshly_installed_uv_and_plays(folder, tmp_path):
    script(tmp_path / ".local/bin/uv", 'echo "$PWD: $*"')
    assert double_click(folder, tmp_path).stdout.endswith(f"{folder}: run dicetable play\n")


def test_without_uv_it_says_how_to_install_it(folder, tmp_path):
    done = double_click(folder, tmp_path)
    assert (done.returncode, "uv/install.sh | sh" in done.stdout) == (1, True)
