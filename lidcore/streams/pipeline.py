"""Reader to step to writer, as a stream. A large input is spread over processes and comes out in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import IO

from ..formats.base import Writer
from ..sentence import Batch, RawBatch
from ..text.strings import Packed

Step = Callable[[Batch], Batch]
# Fewer words than this are done before a process could start.
WORDS_BEFORE_FORKING = 12_000


def run(batches: Iterable[Batch], step: Step, writer: Writer, output: IO[bytes], jobs: int = 1) -> None:
    """Write each batch as soon as it is done, so that a slow pipe is answered line by line.

    Afterwards `writer.notice()` says what the format could not hold.
    """
    shows_controls = output.isatty() and not writer.safe_on_a_terminal
    for data in _pieces(_numbered(batches, writer), step, writer, jobs):
        output.write(_harmless(data) if shows_controls else data)
        output.flush()


def _numbered(batches: Iterable[Batch], writer: Writer) -> Iterator[Batch]:
    done = 0
    for batch in batches:
        writer.survey(batch)
        yield replace(batch, first=done)
        done += len(batch)


def _pieces(batches: Iterator[Batch], step: Step, writer: Writer, jobs: int) -> Iterator[bytes]:
    first = next(batches, None)
    if first is None:
        return
    # Done here, so that the writer sees it, and so that the workers inherit a warm cache.
    done = step(first)
    header, body = writer.header(done).encode(), writer.encoded(done)
    yield header + body
    before = body
    for body in _rendered(batches, lambda batch: writer.encoded(step(batch)), jobs * writer.forks_well, _size(first)):
        if body:
            yield (writer.missing_end(before) + writer.separator).encode() + body if before else body
            before = body
    yield writer.footer().encode()


def _rendered(batches: Iterator[Batch], render: Callable[[Batch], bytes], jobs: int, words: int) -> Iterator[bytes]:
    for batch in batches:
        words += _size(batch)
        if jobs > 1 and words > WORDS_BEFORE_FORKING and hasattr(os, "fork"):
            from .workers import ordered_map

            yield from ordered_map(render, chain([batch], batches), jobs)
        else:
            yield render(batch)


def _size(batch: Batch) -> int:
    """About how many words it has."""
    return len(Packed.of(batch.texts or ()).data) // 8 if isinstance(batch, RawBatch) else len(batch.words)


def _harmless(data: bytes) -> bytes:
    """The lines with their control characters as pictures, so that they cannot steer a terminal."""
    from ..formats.inline import visible

    return "\n".join(map(visible, data.decode().replace("\r\n", "\n").split("\n"))).encode()
