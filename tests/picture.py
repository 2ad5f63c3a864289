"""Draws coloured terminal lines as SVG."""

import re
from html import escape

CELL, LINE, MARGIN = 8.4, 19, 16
FONT = 'font-family="monospace" font-size="14"'
FILLS = {
    "": "#c9d1d9",
    "1": "#fff",
    "2": "#586069",
    "31": "#f47067",
    "32": "#57ab5a",
    "33": "#daaa3f",
    "36": "#39c5cf",
    "90": "#8b949e",
}


def as_svg(lines):
    width, height = round(80 * CELL + 2 * MARGIN), len(lines) * LINE + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {FONT}>',
        '<rect width="100%" height="100%" rx="8" fill="#1c2128"/>',
    ]
    for row, line in enumerate(lines, 1):
        column = 0
        for code, painted, plain in re.findall(r"\x1b\[(\d+)m(.*?)\x1b\[0m|([^\x1b]+)", line):
            # Each word is placed by its column, so the layout holds in any font.
            for word in re.finditer(r"\S+", painted or plain):
                place = f'x="{MARGIN + (column + word.start()) * CELL:.1f}" y="{MARGIN + row * LINE - 5}"'
                look = f'textLength="{len(word[0]) * CELL:.1f}" fill="{FILLS[code]}"'
                parts.append(f"<text {place} {look}>{escape(word[0])}</text>")
            column += len(painted or plain)
    return "\n".join([*parts, "</svg>\n"])
