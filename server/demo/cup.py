"""Where the simulated cup is and what it holds, kept on disk so that it survives a restart."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from server.games import fields
from server.games.fields import Faces
from server.games.refusals import Refusal

_FILE = "cup.json"


@dataclass(frozen=True)
class Cup:
    faces: Faces = field(default=(), repr=False)
    at_seat: bool = False
    secret: bool = False
    """It was a hidden throw."""
    picture: str | None = None
    """The address at which a reveal would show these dice."""
    aside: Faces = ()
    """The keepers on the lid."""

    @staticmethod
    def load(data_dir: Path | None) -> "Cup":
        """An empty cup, if none was saved whole."""
        with suppress(OSError, ValueError, LookupError, AttributeError, TypeError, Refusal):
            if data_dir:
                saved = json.loads((data_dir / _FILE).read_bytes())
                aside = fields.faces({"faces": saved.get("aside", [])})
                return Cup(**saved | {"faces": fields.faces(saved), "aside": aside})
        return Cup()

    def save(self, data_dir: Path | None) -> None:
        # The table itself reports a disk that is full.
        with suppress(OSError):
            if data_dir:
                (data_dir / _FILE).write_text(json.dumps(asdict(self)), encoding="utf-8")
