"""The label for the box: one QR code joins its Wi-Fi, and the other opens the table."""

from html import escape

import segno
from segno.helpers import make_wifi

from server.games.refusals import N_
from server.hotspot.wifi import Credentials
from server.i18n import translate

_COLUMN_MM, _CODE_MM = 70, 50


def draw_label(credentials: Credentials, address: str, language: str) -> str:
    """An SVG of an A4 page with a label of 140 x 80 mm."""
    join = _column(
        0,
        f"1. {translate(N_('Join the Wi-Fi'), language)}",
        make_wifi(credentials.name, credentials.password, "WPA"),
        [credentials.name, credentials.password],
    )
    play = _column(1, f"2. {translate(N_('Open the table'), language)}", segno.make_qr(address), [address])
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="0 0 210 297">
<style>@page {{ size: A4; margin: 0 }}</style>
<g transform="translate(35 25)" text-anchor="middle">
<rect width="{2 * _COLUMN_MM}" height="80" rx="3" fill="white" stroke="#999" stroke-width="0.2"/>
{join}
{play}
</g></svg>
"""


def _column(index: int, title: str, code: segno.QRCode, lines: list[str]) -> str:
    left = (_COLUMN_MM - _CODE_MM) / 2
    scale = _CODE_MM / code.symbol_size()[0]
    words = "".join(
        f'<text x="{_COLUMN_MM / 2}" y="{67 + 7 * row}" font-family="monospace" font-size="4">'
        f"{escape(line)}</text>"
        for row, line in enumerate(lines)
    )
    return (
        f'<g transform="translate({index * _COLUMN_MM})">'
        f'<text x="{_COLUMN_MM / 2}" y="10" font-family="sans-serif" font-size="4.5">{escape(title)}</text>'
        f'<g transform="translate({left} 12)">{code.svg_inline(scale=scale)}</g>{words}</g>'
    )
