"""cslid tag"""

from __future__ import annotations

from functools import partial
from typing import Any

import click

import lidcore
from lidcore.errors import UsageError
from lidcore.formats import make_writer
from lidcore.formats.base import LABELS, SCORES
from lidcore.formats.inputs import Inputs
from lidcore.formats.relabelling import for_new_word_labels
from lidcore.streams.cores import available_cores

from . import options
from .streaming import target_of, write


@click.command("tag")
@options.files
@options.reading
@options.column
@options.model
@click.option("--scores", is_flag=True, help="Add each label's probability.")
@click.option("--languages-only", is_flag=True, help="Give names, places and mixed words their likeliest language.")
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
    holds = make_writer(format_name).holds
    if LABELS not in holds:
        raise UsageError(f"--to {format_name} has no place for a word's label; use --to inline or --to tsv")
    if scores and SCORES not in holds:
        raise UsageError(f"{format_name} has no place for --scores; add --to jsonl")
    tagset = target.tagset_for(inputs.first, tagger.tagset).expecting(reading.languages)
    jobs = (jobs or available_cores()) if tagger.forks_well else 1
    # A span has no other kind of label, and the model places a name better than its neighbour does.
    step = partial(tagger.tag_batch, scores=scores, languages_only=given["languages_only"] or format_name == "spans")
    write(for_new_word_labels(inputs, tagger.labels, scores), step, format_name, tagset, given["output"], jobs)
