"""The sheet that lies under the buttons, and two cards that say what they do.

Buttons, games and boxes are named as on the screens.
"""

from textwrap import wrap

from hardware.drawings.model import sizes
from hardware.drawings.page import MIDDLE, box, circle, moved, page, text
from server.games import GAMES
from server.i18n import LANGUAGES, translate

_WIDTH = 196
_LEFT = MIDDLE - _WIDTH / 2
_SIGNS = {"ok": "✓", "doubt": "✗", "undo": "↶"}
_COLOURS = {"ok": "#1b6e2d", "doubt": "#b3261e"}

# Words that no screen has, in the order of LANGUAGES.
_KEEPERS = ("Keepers", "Behalten", "Félretéve", "Отложено")
_NEW_GAME = (
    "The game's number, how many people, ✗ for each computer, ✓",
    "Nummer des Spiels, Zahl der Personen, ✗ für jeden Computer, ✓",
    "A játék száma, hány ember, gépenként egy ✗, majd ✓",
    "Номер игры, число людей, ✗ за каждый компьютер, ✓",
)
_MID_GAME = (
    "In mid-game, first hold ✓ for 3 s",
    "Mitten im Spiel erst ✓ 3 Sekunden halten",
    "Játék közben előbb tartsd nyomva a ✓ gombot 3 másodpercig",
    "Посреди игры сначала удерживайте ✓ 3 секунды",
)


def labels_page(language: str) -> str:
    return page(
        "",
        moved(_LEFT, 12, *_panel(language)),
        moved(_LEFT, 132, *_presses(language)),
        moved(_LEFT, 205, *_boxes(language)),
    )


def _own(words: tuple[str, ...], language: str) -> str:
    return dict(zip(LANGUAGES, words, strict=True))[language]


def _panel(language: str) -> list[str]:
    """It reaches from the lid's front edge to the fence."""
    size = sizes()
    depth, left = size.length - size.width, (size.width - _WIDTH) / 2
    across, down = size.button_pitch
    names = {"undo": "Undo", "ok": "OK", "doubt": "Doubt"}
    shapes = [box(0, 0, _WIDTH, depth)]
    for key, (x, y) in zip([*"123456", *names], size.buttons, strict=True):
        x, y = x - left, depth - y
        words = f"{_SIGNS[key]} {translate(names[key], language)}" if key in names else key
        shapes += [
            box(x - across / 2, y - 14.5, across, down),
            circle(x, y, size.button_hole, fill="#ddd"),
            text(
                x, y + 20, words, size=4 if key in names else 7, colour=_COLOURS.get(key, "black"), bold=True
            ),
        ]
    for x, y in size.keepers:
        shapes.append(box(x - left - size.keeper / 2, depth - y - size.keeper / 2, size.keeper, size.keeper))
    x, y = size.keepers[-1]
    return shapes + [
        text(at - left, depth - y - 11.5, _own(_KEEPERS, language)) for at in (x, size.width - x)
    ]


def _presses(language: str) -> list[str]:
    def say(message: str) -> str:
        return translate(message, language)

    games = [f"{number} {say(game.title)}" for number, game in enumerate(GAMES.values(), 1)]
    rows = [
        (say("New game"), [_own(_NEW_GAME, language)]),
        ("", games),
        ("", [_own(_MID_GAME, language)]),
        (say("Rematch"), ["✓, ✓"]),
        (
            say("Kocka-Bas"),
            [f"{say('Claim')}: 5, 1 → 51", f"✓ {say('I believe it')}", f"✗ {say('I doubt it')}"],
        ),
        ("", [f"{say('Correct the dice')}: ✗, ✓, 5, 1"]),
        (say("Score sheet"), [f"1–5: {say('Hold or release a die')}"]),
        (say("Farkle"), [f"1–6: {say('Keep so many dice')}", f"✓ {say('Bank')}", f"✗, ✗ {say('Farkle')}"]),
        (say("Schocken"), [f"1–3: {say('Put dice out')}", f"6: {say('Turn sixes')}"]),
        ("", [f"✓ {say('Stand')}", f"✗ {say('Third throw, dark')}"]),
    ]
    shapes = [box(0, 0, _WIDTH, 68)]
    for row, (title, presses) in enumerate(rows):
        y = 6.5 + 6.4 * row
        shapes += [
            text(4, y, title, size=3.6, bold=True, anchor="start"),
            text(40, y, "  •  ".join(presses), size=3.6, anchor="start"),
        ]
    return shapes


def score_rows() -> list[tuple[str, str, list[str]]]:
    """A game's title, a first press, and the boxes that 1 to 6 then score. The first row is any game's."""
    rows: list[tuple[str, str, list[str]]] = []
    for game in GAMES.values():
        boxes = game.describe().get("sheet", {}).get("boxes", [])
        for first in dict.fromkeys(entry["keys"][0] for entry in boxes):
            titles = [entry["title"] for entry in boxes if entry["keys"][0] == first]
            if not rows:
                rows.append(("", first, titles))
            elif titles != rows[0][2]:
                rows.append((game.title, first, titles))
    return rows


def _boxes(language: str) -> list[str]:
    shapes = [box(0, 0, _WIDTH, 70)]
    shapes += [text(50 + 26.5 * column, 8, str(column + 1), size=5, bold=True) for column in range(6)]
    for row, (game, first, titles) in enumerate(score_rows()):
        y, colour = 16 + 10 * row, _COLOURS.get(first, "black")
        shapes += [
            box(0, y - 6, _WIDTH, 10),
            *_wrapped(14, y, game and translate(game, language), "black"),
            text(32, y + 1, _SIGNS.get(first, first), size=5, colour=colour, bold=True),
        ]
        for column, title in enumerate(titles):
            shapes += _wrapped(50 + 26.5 * column, y, translate(title, language), colour)
    return shapes


def _wrapped(x: float, y: float, words: str, colour: str) -> list[str]:
    lines = wrap(words, 12, break_long_words=False)
    top = y - 1.9 * (len(lines) - 1)
    return [text(x, top + 3.8 * row, line, size=3.3, colour=colour) for row, line in enumerate(lines)]
