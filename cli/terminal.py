"""Talking to people: messages, progress bars, and tables in which users' text stays text."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from lidcore.streams.files import STDIO, open_output

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text


def note(message: str) -> None:
    """One line on stderr, whatever the message quotes."""
    line = "".join(c if c.isprintable() or c in "\u200c\u200d" else repr(c)[1:-1] for c in message)
    click.echo(f"cslid: {line}", err=True)


def _is_terminal(output: str) -> bool:
    return output == STDIO and sys.stdout is not None and sys.stdout.isatty()


def wants_colour(output: str) -> bool:
    """Only on a terminal, and not if `NO_COLOR` is set."""
    return _is_terminal(output) and not os.environ.get("NO_COLOR")


def write_text(output: str, text: str, flag: str = "-o") -> None:
    """Write text in which nothing of the user's can steer a terminal."""
    with open_output(output, flag) as file:
        file.write(text.encode(errors="replace"))


def write_json(output: str, content: object) -> None:
    """Indented JSON, with every control character escaped."""
    import json

    text = json.dumps(content, ensure_ascii=False, indent=2)
    write_text(output, text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}) + "\n")


@contextmanager
def console_for(output: str) -> Iterator[Console]:
    """A console that obeys no markup or control character. Off a terminal it is wide, so that no cell is cut."""
    from rich.console import Console

    from lidcore.formats.inline import visible

    class PlainConsole(Console):
        def render_str(self, text: str, **options: Any) -> Text:
            return super().render_str("\n".join(map(visible, text.split("\n"))), **options)

    text = io.StringIO()
    yield PlainConsole(
        file=text,
        force_terminal=wants_colour(output),
        width=Console().width if _is_terminal(output) else 160,
        markup=False,
        emoji=False,
        highlight=False,
    )
    write_text(output, "".join(line.rstrip(" ") + "\n" for line in text.getvalue().split("\n")[:-1]))


def table(
    names: Iterable[str], rows: Iterable[Iterable[Any]], title: str | None = None, text_columns: int = 1
) -> Table:
    """Text columns first, then numbers, which are set to the right."""
    from rich import box
    from rich.table import Table

    from lidcore.formats.inline import visible

    result = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, pad_edge=False)
    result.min_width = len(title or "")
    for number, name in enumerate(names):
        result.add_column(visible(name), justify="left" if number < text_columns else "right", overflow="fold")
    for row in rows:
        result.add_row(*(visible(cell) if isinstance(cell, str) else cell for cell in row))
    return result


def percent(share: float) -> str:
    """A share as a percentage, without the sign."""
    return f"{100 * share:.2f}"
