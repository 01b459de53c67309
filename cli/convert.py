"""cslid convert"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from lidcore.annotation.corrections import Corrections
from lidcore.formats import open_source
from lidcore.formats.inputs import Inputs
from lidcore.text.lexicon import tokenized

from . import options
from .streaming import report_merges, target_of, write
from .terminal import note


@click.command("convert")
@options.files
@options.reading
@options.column
@options.label_map
@click.option("--corrections", multiple=True, metavar="FILE", help="Put back the labels of these checked sentences.")
@options.writing
def command(files: tuple[str, ...], corrections: tuple[str, ...], **given: Any) -> None:
    """Rewrite a file in another format or with other label spellings.

    \b
    Example:
      cslid convert --to lince --lang tam examples/shared-task/train.csv
    """
    reading = options.read_options(given)
    target = target_of(given, reading)
    inputs = Inputs(files, reading)
    format_name, tagset = target.format_for(inputs.first), target.conversion_tagset(inputs.first)
    if (
        format_name in ("lince-submission", "inline")
        and inputs.first.peek()
        and not (inputs.first.tagset or corrections)
    ):
        raise inputs.first.error(None, f"it has no labels to write as {format_name}; use cslid tag --to {format_name}")
    if corrections:
        checked = Corrections(open_source(path, replace(reading, format=None, column=None)) for path in corrections)
        write(checked.checked_against(inputs), checked.apply, format_name, tagset, given["output"])
        note(checked.summary())
    else:
        write(inputs, tokenized, format_name, tagset, given["output"])
    report_merges(inputs.opened, format_name, tagset)
