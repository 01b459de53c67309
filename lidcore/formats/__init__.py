"""The registry of formats, and opening a file in any of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

from ..errors import UsageError
from ..labels import TagSet
from ..sentence import NO_LABEL, WordBatch
from ..streams.files import Block, display_name, read_blocks
from .base import ReadOptions, Source, Writer
from .detect import detect_format

SAMPLE_CHARACTERS = 60_000
LARGEST_WHOLE = 1 << 19  # characters


class Format(NamedTuple):
    """Where a format's code is. Modules are imported on demand."""

    module: str
    reader: str | None
    writer: str | None
    tagset: str | None = None  # the spellings that writing it implies


FORMATS = {
    "text": Format("text", "read", "TextWriter"),
    "tsv": Format("columns", "read", "TsvWriter"),
    "lince": Format("columns", "read", "LinceWriter", "lince"),
    "lince-submission": Format("columns", None, "SubmissionWriter", "lince"),
    "coli": Format("coli", "read", "ColiWriter", "coli"),
    "conllu": Format("conllu", "read", "ConlluWriter"),
    "jsonl": Format("jsonl", "read", "JsonlWriter"),
    "table": Format("table", "read", None),
    "csv": Format("spreadsheet", None, "CsvWriter"),
    "labelled": Format("labelled", "read", "LabelledWriter"),
    "denglisch": Format("denglisch", "read", None),
    "chat": Format("chat", "read", None),
    "inline": Format("inline", None, "InlineWriter"),
}
READABLE = [name for name, entry in FORMATS.items() if entry.reader]
WRITABLE = [name for name, entry in FORMATS.items() if entry.writer]


def _find(name: str, role: str) -> Any:
    member = getattr(FORMATS[name], role) if name in FORMATS else None
    if member is None:
        raise UsageError(f"there is no {role} for the format {name!r}")
    return getattr(import_module(f".{FORMATS[name].module}", __name__), member)


def _sample(block: Block) -> list[str]:
    lines = block.text[:SAMPLE_CHARACTERS].split("\n")
    return lines[:-1] or lines


def _halved(blocks: Iterable[Block]) -> Iterator[Block]:
    """A reader that makes an object of each cell needs much memory for a full block."""
    for block in blocks:
        yield from block.cut(len(block.text) // 2) if len(block.text) > LARGEST_WHOLE else [block]


def open_source(path: str | os.PathLike[str], options: ReadOptions | None = None) -> Source:
    """Open a file, or stdin for `-`. Waits for the first lines, which decide the format if need be."""
    options = options or ReadOptions()
    blocks = read_blocks(path, options.encoding)
    first = next(blocks, None)
    name = display_name(path)
    if first is None:
        return Source(name, options.format or "text", options, blocks, [])
    if "\r" in first.text and first.text.count("\n") == 1:
        # Old Mac line ends. They count in any format but raw text, where a lone one is just white space.
        mended = Block(first.text.replace("\r\n", "\n").replace("\r", "\n"), 1)
        first = first if detect_format(name, _sample(mended), options) == "text" else mended
    sample = _sample(first)
    found, blocks = detect_format(name, sample, options), chain([first], blocks)
    source = Source(name, found, options, blocks if found == "text" else _halved(blocks), sample)
    source.batches = _find(source.format, "reader")(source)
    return source


def make_writer(name: str, tagset: TagSet | None = None, colour: bool = False) -> Writer:
    return _find(name, "writer")(tagset or TagSet(), colour)


def join_batches(batches: Iterable[WordBatch]) -> WordBatch:
    """A whole input as one batch, without its layout."""
    parts = list(batches)
    whole = WordBatch()
    for column in ("words", "lengths", "texts", "sentence_labels"):
        values = [getattr(part, column) for part in parts]
        if all(value is not None for value in values):
            setattr(whole, column, list(chain.from_iterable(values)))
    if any(part.labels for part in parts):
        whole.labels = list(chain.from_iterable(part.labels or [NO_LABEL] * len(part.words) for part in parts))
    return whole


def read_tagset(path: str | os.PathLike[str], options: ReadOptions) -> TagSet:
    """The label spellings of a whole file, for `--like`."""
    source = open_source(path, options)
    for _ in source:
        pass
    if source.tagset is None:
        raise source.error(None, "it has no labels to take spellings from; give --like a labelled file")
    return source.tagset
