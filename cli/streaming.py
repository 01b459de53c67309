"""What tag, classify, convert and preprocess share: several inputs in, one output out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lidcore import pipeline
from lidcore.files import open_output
from lidcore.formats import ReadOptions, Source, make_writer, open_source, read_tagset
from lidcore.labels import TagSet
from lidcore.pipeline import Step, Target
from lidcore.sentence import Batch

from .terminal import wants_colour


class Inputs:
    """The files of a command, read one after another. The first decides the output's format."""

    def __init__(self, files: Sequence[str], reading: ReadOptions) -> None:
        self._reading = reading
        self._files = iter(files)
        for path in self._files:
            self.first = open_source(path, reading)
            if self.first.peek() is not None:
                break

    def sources(self) -> Iterator[Source]:
        yield self.first
        for path in self._files:
            yield open_source(path, self._reading)

    def __iter__(self) -> Iterator[Batch]:
        for source in self.sources():
            yield from source


def target_of(given: dict[str, Any], reading: ReadOptions) -> Target:
    """From the values of `options.writing`."""
    like_options = replace(reading, format=None, column=None, label_map={})
    like = read_tagset(given["like"], like_options) if given["like"] else None
    return Target(given["target_format"], given["tagset"], like)


def write(batches: Any, step: Step, format_name: str, tagset: TagSet, output: str, jobs: int = 1) -> None:
    with open_output(output) as file:
        pipeline.run(batches, step, make_writer(format_name, tagset, wants_colour(output)), file, jobs)
