"""The options that several commands share, each written once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from lidcore.formats import READABLE, WRITABLE, ReadOptions
from lidcore.labels import TAGSETS
from lidcore.languages import parse_languages
from lidcore.streams.files import DEFAULT_ENCODING, STDIO

from .terminal import note

F = TypeVar("F", bound=Callable[..., Any])


def _together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def choice(names: Any) -> click.Choice[str]:
    return click.Choice(list(names), case_sensitive=False)


files = click.argument("files", nargs=-1, metavar="[FILE]...", callback=lambda _, __, value: value or (STDIO,))
output = click.option("-o", "--output", default=STDIO, metavar="FILE", help="Write here, not to stdout.")
encoding = click.option("--encoding", default=DEFAULT_ENCODING, metavar="NAME", help="Of the input, if not UTF-8.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
model = click.option("--model", metavar="MODEL", help="A bundled model's name, a model folder or a hub name.")
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes for a large input.  [default: one a core]"
)
column = click.option("--column", metavar="NAME|N", help="Read comments from this column of a table or JSONL.")
label_column = click.option(
    "--label-column", metavar="NAME|N", help="Read each comment's label from this column of a table or JSONL."
)
label_map = click.option("--map", "label_map", metavar="FILE", help="Rename labels by your own table: from<TAB>to.")

reading = _together(
    click.option(
        "--lang",
        metavar="LANG[,LANG]",
        multiple=True,
        callback=lambda _, __, values: ",".join(values) if values else None,
        help="The text's languages: tam, ta or Tamil; one means 'with English'.",
    ),
    click.option(
        "--from",
        "source_format",
        type=choice(READABLE),
        metavar="FORMAT",
        help=f"One of {', '.join(READABLE)}.  [default: detected]",
    ),
    encoding,
)

writing = _together(
    click.option(
        "--to",
        "target_format",
        type=choice(WRITABLE),
        metavar="FORMAT",
        help=f"One of {', '.join(WRITABLE)}.  [default: by -o's ending, else a token file's own, else tsv]",
    ),
    click.option("--tagset", type=choice(TAGSETS), help="Spell the labels as this standard does."),
    click.option("--like", metavar="FILE", help="Spell the labels as this file does."),
    output,
)


def read_options(given: dict[str, Any], **more: Any) -> ReadOptions:
    """From the values of `reading`, `column`, `label_column` and `label_map`."""
    if given.get("label_map"):
        from lidcore.formats.label_map import read_label_map

        more["label_map"] = read_label_map(given["label_map"], given["encoding"])
    languages = parse_languages(given["lang"])
    more |= {"label_column": given.get("label_column"), "notify": note}
    return ReadOptions(given["source_format"], given["encoding"], given.get("column"), languages, **more)
