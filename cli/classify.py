"""cslid classify"""

from __future__ import annotations

from functools import partial
from typing import Any

import click

import lidcore
from lidcore.errors import UsageError
from lidcore.formats import make_writer
from lidcore.formats.inputs import Inputs
from lidcore.formats.relabelling import for_new_line_labels, keeping_words
from lidcore.formats.spreadsheet import CommentCsvWriter
from lidcore.formats.target import Target, format_named_by
from lidcore.labels import TagSet
from lidcore.streams.cores import available_cores
from lidcore.streams.pipeline import Step

from . import options
from .streaming import write_with


@click.command("classify")
@options.files
@options.reading
@options.column
@options.model
@click.option(
    "--to",
    "target",
    type=options.choice(["tsv", "jsonl", "csv"]),
    help="jsonl and csv add a score.  [default: by -o's ending, else tsv]",
)
@options.output
@options.jobs
def command(
    files: tuple[str, ...], model: str | None, target: str | None, output: str, jobs: int | None, **given: Any
) -> None:
    """Name each line's languages: tam-eng, eng, arb-arz, or und if it has no words.

    With a model from `train --task sentence`, give that model's label.

    \b
    Example:
      cslid classify examples/mixed.txt
    """
    target = target or format_named_by(output) or "tsv"
    if target == "conllu":
        raise UsageError("CoNLL-U has no place for a line's label; change -o, or add --to tsv")
    reading = options.read_options(given, sentence_labels=given["column"] is None and model is not None)
    tagger = lidcore.load(reading.languages, model=model)
    inputs = Inputs(files, reading)
    step: Step = partial(tagger.classify_batch, scores=target != "tsv")
    if target == "jsonl":
        writer, step = (
            make_writer("jsonl", Target("jsonl").conversion_tagset(inputs.first)),
            partial(keeping_words, step),
        )
    else:
        writer = make_writer("labelled") if target == "tsv" else CommentCsvWriter(TagSet())
    jobs = (jobs or available_cores()) if tagger.forks_well else 1
    write_with(writer, for_new_line_labels(inputs), step, output, jobs)
