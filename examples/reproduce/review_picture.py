"""The README's picture of `cslid review`, taken from a pseudo-terminal."""

import io
import sys

from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

from common import ROOT, WORK

sys.path.append(str(ROOT / "tests"))
from pseudo_terminal import PseudoTerminal

COLUMNS, LINES = 80, 12
COMMAND = (
    f"cslid tag --lang tam --scores --column comment --to jsonl '{ROOT / 'examples' / 'phones.csv'}'"
    " | cslid select --unsure 10 | cslid review -o picture.jsonl"
)


def styled(cell):
    colour = cell.fg.replace("brown", "yellow").replace("bright", "bright_")
    return cell.data, Style(color=colour, bold=cell.bold, underline=cell.underscore, reverse=cell.reverse)


(WORK / "picture.jsonl").unlink(missing_ok=True)
console = Console(record=True, width=COLUMNS, file=io.StringIO())
with PseudoTerminal(COMMAND, WORK, COLUMNS, LINES) as terminal:
    screen = terminal.press("Enter n ←").screen
    for line in range(LINES):
        console.print(Text.assemble(*(styled(screen.buffer[line][column]) for column in range(COLUMNS))))
console.save_svg(ROOT / "docs" / "review.svg", title="cslid review", theme=MONOKAI)
