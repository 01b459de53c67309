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


def note(message: str) -> None:
    """One line on stderr, whatever the message quotes."""
    line = "".join(c if c.isprintable() or c in "\u200c\u200d" else repr(c)[1:-1] for c in message)
    click.echo(f"cslid: {line}", err=True)


def wants_colour(output: str) -> bool:
    return output == STDIO and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def write_text(output: str, text: str) -> None:
    with open_output(output) as file:
        file.write(text.encode(errors="replace"))


def write_json(output: str, content: object) -> None:
    import json

    write_text(output, json.dumps(content, ensure_ascii=False, indent=2) + "\n")


@contextmanager
def console_for(output: str) -> Iterator[Console]:
    """A console that reads no markup. Off a terminal it is wide, so that no cell is cut."""
    from rich.console import Console

    on_terminal = output == STDIO and sys.stdout.isatty()
    text = io.StringIO()
    yield Console(
        file=text,
        force_terminal=wants_colour(output),
        width=Console().width if on_terminal else 160,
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
    return f"{100 * share:.2f}"
