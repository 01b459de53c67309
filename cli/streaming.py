"""What the commands that rewrite a corpus share: the options' target, and writing with notes on stderr."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lidcore.formats import ReadOptions, Source, make_writer, read_tagset
from lidcore.formats.base import LABELS, Writer
from lidcore.formats.target import Target, merged_labels, refuse_unwritable_ending
from lidcore.labels import TagSet
from lidcore.sentence import Batch
from lidcore.streams import pipeline
from lidcore.streams.files import open_output
from lidcore.streams.pipeline import Step

from .terminal import note, wants_colour


def target_of(given: dict[str, Any], reading: ReadOptions) -> Target:
    """From the values of `options.writing`."""
    like_options = replace(reading, format=None, column=None, label_map={})
    like = read_tagset(given["like"], like_options) if given["like"] else None
    return Target(given["target_format"], given["tagset"], like, given["output"])


def report_merges(sources: list[Source], format_name: str, tagset: TagSet) -> None:
    """Say in one line which of the input's labels can no longer be told apart."""
    if LABELS in make_writer(format_name).holds and (merged := merged_labels(sources, tagset)):
        note("merged " + "; ".join(f"{' and '.join(old)} as {new}" for new, old in merged.items()))


def write(batches: Iterable[Batch], step: Step, format_name: str, tagset: TagSet, output: str, jobs: int = 1) -> None:
    """Put the batches through the step and write them; then say what the format could not hold."""
    write_with(make_writer(format_name, tagset, wants_colour(output)), batches, step, output, jobs)


def write_with(writer: Writer, batches: Iterable[Batch], step: Step, output: str, jobs: int = 1) -> None:
    """As `write`, with a writer of the command's own."""
    refuse_unwritable_ending(output)
    with open_output(output) as file:
        pipeline.run(batches, step, writer, file, jobs)
    if notice := writer.notice():
        note(notice)
