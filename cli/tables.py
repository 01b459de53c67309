"""Tables of results, for a terminal or for a paper."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from lidcore.formats.inline import visible

from .terminal import console_for, table, write_text

PAPER_STYLES = ("markdown", "latex")
_STYLE_OF_ENDING = {".md": "markdown", ".tex": "latex", ".json": "json"}
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"±": r"$\pm$", "−": "$-$", "–": "--", "·": r"$\cdot$"}
)


class Table(NamedTuple):
    """Text columns come first, and then numbers."""

    names: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str | None = None
    text_columns: int = 1
    narrow: bool = False  # on a terminal, one space between columns


def style_named_by(output: str) -> str | None:
    """`markdown`, `latex` or `json`, if the output's name has that ending."""
    return _STYLE_OF_ENDING.get(PurePath(output).suffix.lower())


def write_tables(output: str, tables: Iterable[Table], style: str | None, footer: str = "") -> None:
    """In one of PAPER_STYLES, or else for a terminal. The footer is one line under them."""
    if style == "markdown":
        write_text(output, "\n".join([*map(_markdown, tables), *([_markdown_text(footer) + "\n"] if footer else [])]))
    elif style == "latex":
        write_text(output, "\n".join([*map(_latex, tables), *([f"% {visible(footer)}\n"] if footer else [])]))
    else:
        with console_for(output) as console:
            for own in tables:
                shown = table(own.names, own.rows, own.title, own.text_columns)
                shown.padding = (0, 0) if own.narrow else shown.padding
                console.print(shown)
            if footer:
                console.print(footer)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", visible(text))


def _markdown(own: Table) -> str:
    rules = ["---" if number < own.text_columns else "---:" for number in range(len(own.names))]
    header, *body = (list(map(_markdown_text, row)) for row in (own.names, *own.rows))
    title = f"**{_markdown_text(own.title)}**\n\n" if own.title else ""
    return title + "".join(f"| {' | '.join(row)} |\n" for row in (header, rules, *body))


def _latex(own: Table) -> str:
    """A bare `tabular`, which needs no package."""
    header, *body = (
        " & ".join(visible(cell).translate(_LATEX_ESCAPES) for cell in row) + r" \\" for row in (own.names, *own.rows)
    )
    columns = "l" * own.text_columns + "r" * (len(own.names) - own.text_columns)
    title = [f"% {visible(own.title)}"] if own.title else []
    lines = [*title, rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])
