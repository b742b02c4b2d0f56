"""Draws the sheet that lies under the panel's buttons: `python labels/draw.py LANGUAGE`.

Its words are the pages' own, and its holes are the enclosure's.
"""

import re
import sys
from html import escape
from pathlib import Path
from string import Template

from server.i18n import translate

PARAMETERS = Path(__file__).parents[1] / "enclosure" / "parameters.scad"
SIZE = {name: float(mm) for name, mm in re.findall(r"(?m)^(\w+) = ([\d.]+);", PARAMETERS.read_text())}

NUMBER_BOXES = ("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes")
OTHER_BOXES = ("Four of a kind", "Full house", "Short straight", "Long straight", "Poker", "Chance")

_GREEN, _RED = "#1b6e2d", "#b3261e"
_PAGE = Template("""\
<svg xmlns="http://www.w3.org/2000/svg" width="297mm" height="210mm" viewBox="0 0 297 210">
<style>@page { size: A4 landscape; margin: 0 }</style>
<g transform="translate($margin 25)" font-family="sans-serif" text-anchor="middle">
$shapes
</g></svg>
""")


def draw(language: str) -> str:
    """An A4 page, in millimetres."""
    width, depth = SIZE["chamber"], SIZE["bay"]
    shapes = [
        f'<rect width="{width:g}" height="{depth:g}" fill="none" stroke="#999" stroke-width="0.2"/>',
        *_faces(language),
        *_answers(language),
        f'<path d="M0 {depth + 10:g}v2h100v-2" fill="none" stroke="black" stroke-width="0.3"/>',
        _text(50, depth + 17, "100 mm"),
    ]
    return _PAGE.substitute(margin=f"{(297 - width) / 2:g}", shapes="\n".join(shapes))


def _faces(language: str) -> list[str]:
    y = SIZE["bay"] - SIZE["face_row"]
    shapes = []
    for index, (number_box, other_box) in enumerate(zip(NUMBER_BOXES, OTHER_BOXES, strict=True)):
        x = SIZE["chamber"] / 2 + (index - 2.5) * SIZE["button_pitch"]
        shapes += [
            _hole(x, y),
            _text(x, y + 22, str(index + 1), size=9, bold=True),
            _text(x, y + 28, f"✓ {translate(number_box, language)}", _GREEN),
            _text(x, y + 33, f"✗ {translate(other_box, language)}", _RED),
        ]
    claim = f"{translate('Kocka-Bas', language)}: {translate('Claim', language)} 5, 1 → 51"
    hold = f"{translate('Yacht', language)}: 1–5 {translate('Hold or release a die', language)}"
    rematch = f"✓, ✓ {translate('Rematch', language)}"
    return [*shapes, _text(SIZE["chamber"] / 2, y + 44, "  •  ".join([claim, hold, rematch]))]


def _answers(language: str) -> list[str]:
    def say(message: str) -> str:
        return translate(message, language)

    y, kocka_bas, yacht = SIZE["bay"] - SIZE["answer_row"], say("Kocka-Bas"), say("Yacht")
    meanings = [
        ("black", f"↶ {say('Undo')}", []),
        (_GREEN, f"✓ {say('OK')}", [f"{kocka_bas}: {say('I believe it')}", f"{yacht}: ✓, 1–6"]),
        (_RED, f"✗ {say('Doubt')}", [f"{kocka_bas}: {say('I doubt it')}", f"{yacht}: ✗, 1–6"]),
    ]
    shapes = []
    for index, (colour, name, notes) in enumerate(meanings):
        x = SIZE["chamber"] / 2 + (index - 1) * 2 * SIZE["button_pitch"]
        shapes += [_hole(x, y), _text(x, y + 22, name, colour, size=6, bold=True)]
        shapes += [_text(x, y + 29 + 5 * line, note, colour) for line, note in enumerate(notes)]
    return shapes


def _hole(x: float, y: float) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{SIZE["button_hole"] / 2:g}" fill="#ddd"/>'


def _text(
    x: float, y: float, words: str, colour: str = "black", size: float = 3.5, bold: bool = False
) -> str:
    style = f'font-size="{size:g}" fill="{colour}"' + (' font-weight="bold"' if bold else "")
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


if __name__ == "__main__":
    sys.stdout.buffer.write(draw(sys.argv[1]).encode())
