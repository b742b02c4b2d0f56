"""What the table needs to know about a game, whichever it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from server.games import fields
from server.games.dice import Dice, Shown
from server.games.fields import Faces, Json
from server.games.happenings import Happening
from server.games.house_rules import HouseRule, Preset, defaults, settle
from server.games.moves import COMMON_MOVES, Move
from server.games.players import Actor, Player, Seated
from server.games.refusals import N_, Illegal, Malformed
from server.games.views import ScoreField

if TYPE_CHECKING:
    from server.games.advice import Advisor, Computer
    from server.games.recording import Recorder


State: TypeAlias = Seated[Player]
S = TypeVar("S", bound=State)

Keys: TypeAlias = tuple[str, ...]
"""Panel buttons pressed so far towards one move."""


def _no_buttons(_state: object, _keys: Keys) -> Move | Keys:
    raise Illegal(N_("That button does nothing in this game."))


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """A game, declared once. The fields with defaults may be left out by a simple one."""

    kind: str
    title: str

    start: Callable[[tuple[str, ...], Json], S]
    play: Callable[[S, Move], S]
    """The state after a move. Raises a `Refusal`."""

    dice: Callable[[S], Dice]

    view: Callable[[S], Mapping[str, Any]]
    """All that may be known of the game. `actions` lists the moves that are legal now."""

    summary: str = ""
    """Its rules in a few sentences, if it has no page of its own."""

    min_players: int = 1
    max_players: int = 12
    house_rules: tuple[HouseRule, ...] = ()
    moves: tuple[type[Move], ...] = COMMON_MOVES
    secret: bool = False
    """Whether any of its throws are hidden from the players."""

    is_played_openly: Callable[[S], bool] = field(default=lambda _state: False)
    """Whether the house rules of a `secret` game leave no throw hidden."""

    shown: Callable[[S], Shown] = field(default=lambda _state: Shown())

    press: Callable[[S, Keys], Move | Keys] = _no_buttons
    """What these presses mean: a move, or the presses to remember. Raises a `Refusal`."""

    presets: tuple[Preset, ...] = ()

    family: str = ""
    """The folder of its page, if it shares one with other games."""

    details: Json = field(default_factory=dict)
    """What its pages need before a game has started."""

    actor: Callable[[S], Actor | None] = field(
        default=lambda state: None if state.over else state.as_actor(state.turn, None)
    )
    """Who must make the next personal move."""

    remember: Callable[[S, S], S] = field(default=lambda restored, _abandoned: restored)
    """The state that an undo or a correction restores, with what can't be taken back of the one it leaves."""

    amend: Callable[[S, Move, Faces], Move | None] = field(default=lambda _state, _move, _faces: None)
    """If this move of its own, made in this state, showed hidden dice: the same move with other faces."""

    lacks_people: Callable[[S], bool] = field(default=lambda _state: False)
    """Whether its computer players must wait for a person."""

    press_at_seat: Callable[[S, int], Move | None] = field(default=lambda _state, _seat: None)
    """What the button at a seat means."""

    contested_keys: Keys = ()
    """Buttons, named like their moves, for which several hands reach at once."""

    cue: Callable[[S, Move, S], str | None] = field(default=lambda _before, _move, _after: None)
    """The buzzer's cue for a move, where it is not the usual one."""

    happenings: Callable[[S, Move, S], Iterable[Happening]] = field(default=lambda _before, _move, _after: ())
    """What changed between two states. The table adds who came and went, whose turn it is, and who won."""

    events: tuple[str, ...] = ()
    """The names of all that `happenings` can tell. Other programs are given the list beforehand."""

    verdicts: tuple[str, ...] = ()
    """Those of them that its page keeps back for a beat, and that other programs must not hear sooner."""

    score_field: Callable[[S], ScoreField] = field(default=lambda _state: ScoreField("total", N_("Points")))
    """Which of a player's figures stands for them where there is room for only one."""

    recorder: "Recorder | None" = None
    advisor: "Advisor | None" = None
    computer: "Computer | None" = None

    def seat(
        self, names: tuple[str, ...], rules: Json, computers: Sequence[str | None] = (), first: int = 0
    ) -> S:
        """The state at the start, with computers of these levels in their seats.

        A game that was stored before a house rule existed is played by its default, which must never change.
        """
        state = self.start(names, {**defaults(self.house_rules), **rules})
        for player, level in enumerate(computers):
            state = state.with_player(player, computer=level)
        return state.opened_by(state.player_at(first))

    def parse_players(self, given: object) -> tuple[str, ...]:
        """The names in a list of names and of `{"name", "computer"}` objects."""
        if not isinstance(given, list):
            raise Malformed(N_("“players” must be a list of names."))
        if not self.min_players <= len(given) <= self.max_players:
            raise self.wrong_number_of_players()
        names = tuple(
            fields.player_name(each.get("name") if isinstance(each, dict) else each) for each in given
        )
        for seat, name in enumerate(names):
            fields.require_new_name(name, names[:seat])
        return names

    def wrong_number_of_players(self) -> Malformed:
        return Malformed(
            N_("This game is for %(least)s to %(most)s players."),
            least=self.min_players,
            most=self.max_players,
        )

    def parse_computers(self, players: Sequence[object]) -> tuple[str | None, ...]:
        """The level of each computer in the same list; None for a person."""
        levels = tuple(fields.computer_level(each) if isinstance(each, dict) else None for each in players)
        if any(levels) and self.computer is None:
            raise Malformed(N_("The computer cannot play this game."))
        return levels

    def parse_preset(self, given: object) -> Preset | None:
        found = next((preset for preset in self.presets if preset.key == given), None)
        if given is not None and found is None:
            raise fields.not_one_of("preset", [*(preset.key for preset in self.presets), "null"])
        return found

    def parse_rules(self, given: object, preset: Preset | None = None) -> dict[str, Any]:
        return settle(self.house_rules, {} if given is None else given, preset)

    def describe(self) -> Json:
        return {
            "kind": self.kind,
            "family": self.family or self.kind,
            "title": self.title,
            "summary": self.summary,
            "secret": self.secret,
            "moves": {move.type: move.describe() for move in self.moves},
            "min_players": self.min_players,
            "max_players": self.max_players,
            "max_name_length": fields.MAX_NAME_LENGTH,
            "computers": fields.COMPUTER_LEVELS if self.computer else (),
            "rules": [rule.describe() for rule in self.house_rules],
            "presets": [asdict(preset) for preset in self.presets],
            **self.details,
        }


def game_over() -> Illegal:
    return Illegal(N_("The game is over. Undo, or start a new one."))


def best(scores: dict[int, int]) -> tuple[int, ...]:
    """The players who share the highest score."""
    highest = max(scores.values())
    return tuple(player for player, score in scores.items() if score == highest)
