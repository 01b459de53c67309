"""The README's picture: `cslid tag --to inline` as a terminal shows it."""

import io

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import lidcore
from common import ROOT
from lidcore.formats import make_writer
from lidcore.sentence import RawBatch

lines = (ROOT / "examples" / "mixed.txt").read_text(encoding="utf-8").splitlines()[:5]
console = Console(record=True, width=80, file=io.StringIO())
console.print(f"$ head -{len(lines)} examples/mixed.txt | cslid tag --to inline", highlight=False)
console.print(
    Text.from_ansi(make_writer("inline", colour=True).render(lidcore.load().tag_batch(RawBatch(texts=lines))).strip())
)
console.save_svg(ROOT / "docs" / "output.svg", title="", theme=MONOKAI)
