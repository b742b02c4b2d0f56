"""The game that docs/architecture.md shows, taken from that page."""

import re
from pathlib import Path
from runpy import run_path

from server.games import GAMES

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"
(SOURCE,) = re.findall(r'```python\n("""Pig.*?)```', PAGE.read_text("utf-8"), re.DOTALL)


def register_pig(monkeypatch, folder):
    (module := folder / "pig.py").write_text(SOURCE, "utf-8")
    monkeypatch.setitem(GAMES, "pig", run_path(str(module))["GAME"])
