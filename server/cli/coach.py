"""`dicetable coach`: the best play in a position of Yacht."""

import json
import re

import click

from server.coach import Option, coach_for
from server.games.yacht.boxes import BOXES, DICE, LONG_STRAIGHT
from server.games.yacht.moves import Score
from server.games.yacht.state import THROWS

_SHOWN = 5


def _read_dice(
    _context: click.Context, _parameter: click.Parameter, words: tuple[str, ...]
) -> tuple[int, ...]:
    digits = re.sub(r"[\s,]", "", "".join(words))
    if words and not re.fullmatch(f"[1-6]{{{DICE}}}", digits):
        raise click.BadParameter("give five faces from 1 to 6, such as 6 6 2 3 1.")
    return tuple(sorted(map(int, digits)))


def _read_boxes(_context: click.Context, _parameter: click.Parameter, lists: tuple[str, ...]) -> set[str]:
    names = {re.sub(r"[\s-]+", "_", name.strip().lower()) for name in ",".join(lists).split(",")} - {""}
    if unknown := sorted(names - set(BOXES)):
        raise click.BadParameter(f"there is no box “{unknown[0]}”. The boxes are {', '.join(BOXES)}.")
    return names


@click.command()
@click.argument("dice", nargs=-1, callback=_read_dice)
@click.option("--throw", type=click.IntRange(1, THROWS), help="Which throw gave DICE.  [default: 1]")
@click.option("--used", multiple=True, metavar="BOX,…", callback=_read_boxes, help="Boxes already filled.")
@click.option(
    "--long-straight",
    type=click.IntRange(0, 100),
    default=LONG_STRAIGHT,
    show_default=True,
    help="Its points.",
)
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def command(
    dice: tuple[int, ...], throw: int | None, used: set[str], long_straight: int, as_json: bool
) -> None:
    """Give exact advice for Yacht.

    Shows the points still to come on average with best play and, given DICE, the best moves.

    \b
    dicetable coach
    dicetable coach 6 6 2 3 1 --throw 2 --used sixes,chance
    """
    open_boxes = [box for box in BOXES if box not in used]
    if not open_boxes:
        raise click.UsageError("Every box is used, so the game is over.")
    if throw and not dice:
        raise click.UsageError("--throw needs the five dice, such as 6 6 2 3 1.")
    coach = coach_for(long_straight)
    options = coach.options(open_boxes, dice, throw or 1) if dice else []
    expected = options[0].expected if options else coach.expected(open_boxes)
    if as_json:
        listed = [{"move": option.action, "expected": option.expected} for option in options]
        click.echo(json.dumps({"expected": expected} | ({"options": listed} if listed else {})))
        return
    click.echo(f"With best play, {expected:.4f} points are still to come on average.")
    for option in options[:_SHOWN]:
        cost = round(expected - option.expected, 2)
        click.echo(f"  {_in_words(option):<24}{f'{cost:.2f} worse' if cost else 'best'}")


def _in_words(option: Option) -> str:
    if isinstance(option.move, Score):
        return f"Score {option.move.box}"
    return f"Hold {' '.join(map(str, option.move.faces))}" if option.move.faces else "Throw all five again"
