"""cslid tag"""

from __future__ import annotations

from functools import partial
from typing import Any

import click

import lidcore
from lidcore.errors import UsageError
from lidcore.streams.pipeline import available_cores

from . import options
from .streaming import WITHOUT_WORD_LABELS, Inputs, target_of, write

WITH_SCORES = ("tsv", "lince", "coli", "jsonl", "csv")


@click.command("tag")
@options.files
@options.reading
@options.column
@options.model
@click.option("--scores", is_flag=True, help="Add each label's probability.")
@options.writing
@options.jobs
def command(files: tuple[str, ...], model: str | None, scores: bool, jobs: int | None, **given: Any) -> None:
    """Label each word with its language.

    Without --lang or --model, each line's languages are found first.

    \b
    Example:
      cslid tag --lang tam examples/comments.txt
    """
    reading = options.read_options(given)
    tagger = lidcore.load(reading.languages, model=model)
    target = target_of(given, reading)
    inputs = Inputs(files, reading)
    format_name = target.format_for(inputs.first)
    if format_name in WITHOUT_WORD_LABELS:
        raise UsageError(f"--to {format_name} has no place for a word's label; use --to inline or --to tsv")
    if scores and format_name not in WITH_SCORES:
        raise UsageError(f"{format_name} has no place for --scores; add --to jsonl")
    tagset = target.tagset_for(inputs.first, tagger.tagset).expecting(reading.languages)
    jobs = (jobs or available_cores()) if tagger.forks_well else 1
    write(inputs, partial(tagger.tag_batch, scores=scores), format_name, tagset, given["output"], jobs)
