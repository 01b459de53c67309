"""cslid convert"""

from __future__ import annotations

from typing import Any

import click

from lidcore.text.lexicon import tokenized

from . import options
from .streaming import Inputs, conversion_tagset, report_merges, target_of, write


@click.command("convert")
@options.files
@options.reading
@options.column
@options.label_map
@options.writing
def command(files: tuple[str, ...], **given: Any) -> None:
    """Rewrite a file in another format or with other label spellings.

    \b
    Example:
      cslid convert --to lince --lang tam examples/shared-task/train.csv
    """
    reading = options.read_options(given)
    target = target_of(given, reading)
    inputs = Inputs(files, reading)
    format_name, tagset = target.format_for(inputs.first), conversion_tagset(target, inputs.first)
    if format_name in ("lince-submission", "inline") and inputs.first.peek() and not inputs.first.tagset:
        raise inputs.first.error(None, f"it has no labels to write as {format_name}; use cslid tag --to {format_name}")
    write(inputs, tokenized, format_name, tagset, given["output"])
    report_merges(inputs.opened, format_name, tagset)
