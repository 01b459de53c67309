"""cslid classify"""

from __future__ import annotations

from functools import partial
from typing import Any

import click

import lidcore
from lidcore.labels import TagSet
from lidcore.streams.pipeline import available_cores

from . import options
from .streaming import Inputs, write


@click.command("classify")
@options.files
@options.reading
@options.column
@options.model
@click.option(
    "--to",
    "target",
    type=options.choice(["tsv", "jsonl", "csv"]),
    default="tsv",
    help="jsonl and csv add a score.  [default: tsv]",
)
@options.output
@options.jobs
def command(
    files: tuple[str, ...], model: str | None, target: str, output: str, jobs: int | None, **given: Any
) -> None:
    """Name each line's languages: tam-eng, eng, arb-arz, or und if it has no words.

    With a model from `train --task sentence`, give that model's label.

    \b
    Example:
      cslid classify examples/mixed.txt
    """
    reading = options.read_options(given, sentence_labels=given["column"] is None and model is not None)
    tagger = lidcore.load(reading.languages, model=model)
    step = partial(tagger.classify_batch, scores=target != "tsv")
    jobs = (jobs or available_cores()) if tagger.forks_well else 1
    write(Inputs(files, reading), step, "labelled" if target == "tsv" else target, TagSet(), output, jobs)
