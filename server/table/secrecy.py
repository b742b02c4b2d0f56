"""The one answer to "are dice hidden now?"."""

from contextlib import suppress
from pathlib import Path
from typing import Literal
from zlib import crc32

from server.store.files import DICE_GONE, write_whole
from server.table.match import Match
from vision.tracker import Cleared, Event, Throw, Watched


def _token(source: str) -> str:
    return str(crc32(source.encode()))  # an address can hold a password


_PHONE = _token("browser")


def _hides_dice(match: Match) -> bool:
    return match.game.secret and not match.game.is_played_openly(match.state) and not match.is_over


class Secrecy:
    """Dice are hidden while their game is on, and afterwards until the camera has seen them go.

    Otherwise a game could be finished or put aside for a moment, to look under the cup. Each camera must
    see that for itself, since another may simply be looking elsewhere. The data folder remembers which have.
    A phone that was not filming is in somebody's hand, and needs its picture to be aimed.
    """

    def __init__(self, data_dir: Path, *, ever_hidden: bool) -> None:
        self._file = data_dir / DICE_GONE
        self._ever_hidden = ever_hidden
        self._in_game = self._phone_has_filmed = False
        self._game_left_at: float | None = None
        self._camera = _token("")
        self._clear = frozenset(() if ever_hidden else [_PHONE])
        with suppress(OSError, ValueError):
            self._clear = frozenset(self._file.read_text("ascii").split())

    @property
    def hidden(self) -> Literal["game", "dice"] | None:
        """Why no picture may be shown: a game, or the dice that it may have left. Any thread may ask."""
        if self._in_game:
            return "game"
        return "dice" if self._ever_hidden and self._camera not in self._clear else None

    def use_camera(self, source: str) -> None:
        self._camera = _token(source)

    def follow(self, match: Match | None, now: float) -> None:
        """Takes note of the game on the table, after each change."""
        in_game = match is not None and _hides_dice(match)
        if in_game and not self._in_game:
            self._ever_hidden = True
            self._remember(frozenset() if self._phone_has_filmed else self._clear & {_PHONE})
        elif self._in_game and not in_game:
            self._game_left_at = now
        self._in_game = in_game

    def see(self, sighting: Event | Watched) -> None:
        self._phone_has_filmed |= self._camera == _PHONE
        if self._in_game and self._camera in self._clear:
            self._remember(frozenset())
        elif isinstance(sighting, Cleared) or (isinstance(sighting, Throw) and not sighting.stayed):
            is_news = self._game_left_at is None or sighting.time >= self._game_left_at
            if is_news and self.hidden == "dice":
                self._remember(self._clear | {self._camera})

    def _remember(self, cameras: frozenset[str]) -> None:
        self._clear = cameras
        with suppress(OSError):  # deleted first, so that a write that fails only hides more
            self._file.unlink(missing_ok=True)
            if cameras:
                write_whole(self._file, " ".join(cameras))
