"""`dicetable coach`: what a game is worth with best play, and the best moves on a score sheet."""

import json
import re
from typing import Any

import click
from tqdm import tqdm

from server.coach.cache import load_or_solve
from server.games import GAMES
from server.games.advice import HINTS, Solution
from server.games.fields import Faces
from server.games.game import Game
from server.games.refusals import Refusal
from server.games.yacht.advice import Option, SolvedSheet, still_to_come
from server.games.yacht.moves import Score
from server.games.yacht.sheets import DICE, NUMBER_BOXES, THROWS, Filled, Sheet
from server.games.yacht.state import State as SheetState


def _key(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def _read_dice(_context: click.Context, _parameter: click.Parameter, words: tuple[str, ...]) -> Faces:
    digits = re.sub(r"[\s,]", "", "".join(words))
    if words and not re.fullmatch(f"[1-6]{{{DICE}}}", digits):
        raise click.BadParameter("give five faces from 1 to 6, such as 6 6 2 3 1.")
    return tuple(sorted(map(int, digits)))


def _read_pairs(
    _context: click.Context, _parameter: click.Parameter, lists: tuple[str, ...]
) -> dict[str, Any]:
    """Names between commas, each perhaps with `=` and a value."""
    pairs = (each.partition("=") for each in ",".join(lists).split(",") if each.strip())
    return {_key(name): _value(_key(value)) for name, _, value in pairs}


def _value(word: str) -> object:
    return (
        int(word)
        if word.isdecimal()
        else {"yes": True, "true": True, "no": False, "false": False}.get(word, word)
    )


@click.command()
@click.argument("dice", nargs=-1, callback=_read_dice)
@click.option(
    "--game",
    "kind",
    type=click.Choice([kind for kind, game in GAMES.items() if game.advisor], case_sensitive=False),
    default="yacht",
    show_default=True,
)
@click.option("--throw", type=click.IntRange(1, THROWS), help="Which throw gave DICE.  [default: 1]")
@click.option(
    "--used",
    multiple=True,
    metavar="BOX[=POINTS],…",
    callback=_read_pairs,
    help="Boxes already filled. Give the points where a bonus hangs on them.",
)
@click.option(
    "--rule", "rules", multiple=True, metavar="KEY=VALUE,…", callback=_read_pairs, help="House rules."
)
@click.option("--long-straight", type=click.IntRange(0, 100), help="Short for --rule long_straight=N.")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def command(
    dice: Faces,
    kind: str,
    throw: int | None,
    used: dict[str, Any],
    rules: dict[str, Any],
    long_straight: int | None,
    as_json: bool,
) -> None:
    """Give exact advice.

    On a score sheet, shows the points still to come on average with best play and, given DICE, the best
    moves. For Kocka-Bas, shows how often the opener of a round between two loses it. For Farkle,
    shows what a turn brings on average.

    \b
    dicetable coach
    dicetable coach 6 6 2 3 1 --throw 2 --used sixes,chance
    dicetable coach --game yahtzee --used sixes=24 --rule extra_yahtzee=none
    """
    game = GAMES[kind]
    try:
        chosen = game.parse_rules(rules | ({} if long_straight is None else {"long_straight": long_straight}))
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    state = game.start(("",) * game.min_players, chosen)
    if throw and not dice:
        raise click.UsageError("--throw needs the five dice, such as 6 6 2 3 1.")
    assert game.advisor is not None
    options: list[Option] = []
    if not (dice or used):
        figures, sentence = game.advisor.worth(state.rules, _solution(game, state.rules))
    elif isinstance(state, SheetState):
        filled = _filled(state.sheet, used)
        solved = SolvedSheet(state.sheet, _solution(game, state.rules))
        options = solved.options(filled, dice, throw or 1) if dice else []
        figures, sentence = still_to_come(options[0].expected if options else solved.expected(filled))
    else:
        raise click.UsageError(f"{game.title} has no score sheet, so give no dice or boxes.")
    if as_json:
        listed = [{"move": option.action, "expected": option.expected} for option in options]
        click.echo(json.dumps({**figures, **({"options": listed} if listed else {})}))
        return
    click.echo(sentence)
    for option in options[:HINTS]:
        cost = round(options[0].expected - option.expected, 2)
        click.echo(f"  {_in_words(option):<24}{f'{cost:.2f} worse' if cost else 'best'}")


def _solution(game: Game[Any], rules: Any) -> Solution:
    assert game.advisor is not None
    shape = "{desc}: {percentage:3.0f}% {bar} {remaining}"
    with tqdm(desc=f"Solving {game.title}, once", total=1, bar_format=shape, delay=2, mininterval=1) as bar:

        def show(share: float) -> None:
            bar.update(share - bar.n)

        return load_or_solve(game.advisor, rules, show)


def _filled(sheet: Sheet, used: dict[str, Any]) -> Filled:
    """Raises a usage error that names the box at fault."""
    for box, points in used.items():
        if box not in sheet.keys:
            raise click.UsageError(f"There is no box “{box}”. The boxes are {', '.join(sheet.keys)}.")
        matters = (sheet.bonus and box in NUMBER_BOXES) or (sheet.joker and box == sheet.joker.box)
        if matters and not isinstance(points, int):
            raise click.UsageError(f"A bonus hangs on the points in “{box}”. Give them, as in {box}=0.")
        if matters and points not in sheet.values[box].possible:
            raise click.UsageError(f"No dice score {points} in “{box}”.")
    if len(used) == len(sheet.keys):
        raise click.UsageError("Every box is used, so the game is over.")
    return tuple(
        (used[box] if isinstance(used[box], int) else 0) if box in used else None for box in sheet.keys
    )


def _in_words(option: Option) -> str:
    if isinstance(option.move, Score):
        return f"Score {option.move.box}"
    return f"Hold {' '.join(map(str, option.move.faces))}" if option.move.faces else "Throw all five again"
