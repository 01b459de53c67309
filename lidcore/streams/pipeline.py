"""Reader to step to writer, as a stream. A large input is spread over processes and comes out in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import IO

from ..formats import FORMATS, Source
from ..formats.base import Writer
from ..labels import TagSet
from ..sentence import Batch, RawBatch
from ..text.strings import Packed

Step = Callable[[Batch], Batch]
# Fewer words than this are done before a process could start.
WORDS_BEFORE_FORKING = 12_000


@dataclass
class Target:
    """What the user asked of the output."""

    format: str | None = None
    tagset: str | None = None
    like: TagSet | None = None

    def format_for(self, source: Source) -> str:
        """Raw text comes out as `tsv`, and a token file in its own format."""
        first = source.peek()
        is_token_file = first is not None and not isinstance(first, RawBatch) and FORMATS[source.format].writer
        return self.format or (source.format if is_token_file else "tsv")

    def tagset_for(self, source: Source, remembered: TagSet | None = None) -> TagSet:
        """The most specific wish wins: --like, --tagset, the file's own spellings, a model's, the format's."""
        name = self.format_for(source)
        family = self.tagset or FORMATS[name].tagset
        own = source.tagset if name == source.format else None
        if self.like:
            return self.like
        if own and not self.tagset:
            return own
        if remembered and family in (None, remembered.family):
            return remembered
        return TagSet(family or "cslid")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _numbered(batches: Iterable[Batch]) -> Iterator[Batch]:
    done = 0
    for batch in batches:
        yield replace(batch, first=done)
        done += len(batch)


def _size(batch: Batch) -> int:
    return len(Packed.of(batch.texts or ()).data) // 8 if isinstance(batch, RawBatch) else len(batch.words)


def run(batches: Iterable[Batch], step: Step, writer: Writer, output: IO[bytes], jobs: int = 1) -> None:
    """Write each batch as soon as it is done, so that a slow pipe is answered line by line."""

    def rendered(batch: Batch) -> bytes:
        return writer.encoded(step(batch))

    remaining = _numbered(batches)
    words = 0
    for number, batch in enumerate(remaining):
        words += _size(batch)
        if number == 0:
            # Done here, so that the writer sees it, and so that the workers inherit a warm cache.
            done = step(batch)
            results: Iterable[bytes] = [writer.header(done).encode() + writer.encoded(done)]
        elif jobs > 1 and words > WORDS_BEFORE_FORKING and hasattr(os, "fork"):
            from .workers import ordered_map

            results = ordered_map(rendered, chain([batch], remaining), jobs)
        else:
            results = [rendered(batch)]
        for data in results:
            output.write(data)
            output.flush()
