"""What tag, classify, convert and preprocess share: several inputs in, one output out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from lidcore.formats import ReadOptions, Source, make_writer, open_source, read_tagset
from lidcore.labels import TagSet
from lidcore.languages import main_languages
from lidcore.sentence import NO_LABEL, Batch, WordBatch
from lidcore.streams import pipeline
from lidcore.streams.files import open_output
from lidcore.streams.pipeline import Step, Target

from .terminal import note, wants_colour

WITHOUT_WORD_LABELS = ("text", "labelled")


class Inputs:
    """The files of a command, read one after another. The first decides the output's format."""

    def __init__(self, files: Sequence[str], reading: ReadOptions) -> None:
        self._unopened = (open_source(path, reading) for path in files)
        for self.first in self._unopened:  # noqa: B020
            if self.first.peek() is not None:
                break
        self.opened = [self.first]

    def __iter__(self) -> Iterator[Batch]:
        yield from self.first
        for source in self._unopened:
            self.opened.append(source)
            yield from source


def target_of(given: dict[str, Any], reading: ReadOptions) -> Target:
    """From the values of `options.writing`."""
    like_options = replace(reading, format=None, column=None, label_map={})
    like = read_tagset(given["like"], like_options) if given["like"] else None
    return Target(given["target_format"], given["tagset"], like)


def conversion_tagset(target: Target, source: Source) -> TagSet:
    """The target's labels for a file that is already labelled, whose labels can say what its languages are."""
    tagset, first = target.tagset_for(source), source.peek()
    if tagset is source.tagset:
        return tagset  # which goes on learning the file's spellings
    labels = first.labels if isinstance(first, WordBatch) else None
    tagset = tagset.expecting(source.options.languages or main_languages(Counter(labels or ())))
    if tagset.family == "cslid" and not target.tagset:
        tagset.spellings |= {tagset.meaning(label): label for label in source.options.label_map.values()}
    return tagset


def report_merges(sources: list[Source], format_name: str, tagset: TagSet) -> None:
    """Say in one line which of the input's labels can no longer be told apart."""
    if format_name in WITHOUT_WORD_LABELS:
        return
    merged: dict[str, dict[str, str]] = defaultdict(dict)
    for source in sources:
        for spelling in sorted(source.spellings_seen if source.tagset else ()):
            assert source.tagset
            label = source.tagset.meaning(source.mapped(spelling))
            if label != NO_LABEL:
                merged[tagset.spell(label)].setdefault(spelling.strip().lower(), spelling.strip())
    groups = [f"{' and '.join(old.values())} as {new}" for new, old in merged.items() if len(old) > 1]
    if groups:
        note(f"merged {'; '.join(groups)}")


def write(batches: Iterable[Batch], step: Step, format_name: str, tagset: TagSet, output: str, jobs: int = 1) -> None:
    with open_output(output) as file:
        pipeline.run(batches, step, make_writer(format_name, tagset, wants_colour(output)), file, jobs)
    named = output.lower().removesuffix(".gz").rpartition(".")[2]
    if named in ("jsonl", "conllu", "csv") and named != format_name.replace("coli", "csv"):
        note(f"{output} holds {format_name}: it is --to, not a file's name, that picks the format")
