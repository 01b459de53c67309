"""The registry of formats, and opening a file in any of them."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple

from ..errors import UsageError
from ..labels import TagSet
from ..sentence import Batch, WordBatch
from ..streams.files import MAX_LINE, Block, display_name, read_blocks
from .base import ReadOptions, Source, Writer
from .blocks import halved
from .detect import detect_format, is_json_document, is_settled

# The sample, which decides the format, ends with whichever comes first.
SAMPLE_LINES, SAMPLE_CHARACTERS = 200, 60_000
LARGEST_WHOLE = 1 << 19  # characters: a reader that makes an object of each cell needs much memory for a full block
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


class Format(NamedTuple):
    """Where a format's code is, as `module.name`. Modules are imported on demand."""

    reader: str | None
    writer: str | None
    ending: str = ".txt"  # of its files' names
    tagset: str | None = None  # the spellings that writing it implies


FORMATS = {
    "text": Format("text.read", "text.TextWriter"),
    "tsv": Format("columns.read", "column_writers.TsvWriter", ".tsv"),
    "lince": Format("columns.read", "column_writers.LinceWriter", ".conll", "lince"),
    "lince-submission": Format(None, "column_writers.SubmissionWriter", ".txt", "lince"),
    "bio": Format("columns.read", "column_writers.BioWriter", ".conll"),
    "sentimix": Format("columns.read", "column_writers.SentimixWriter"),
    "coli": Format("coli.read", "coli.ColiWriter", ".csv", "coli"),
    "conllu": Format("conllu.read", "conllu.ConlluWriter", ".conllu"),
    "jsonl": Format("jsonl.read", "jsonl.JsonlWriter", ".jsonl"),
    "spans": Format("spans.read", "spans.SpansWriter", ".jsonl"),
    "doccano": Format("spans.read", "spans.DoccanoWriter", ".jsonl"),
    "label-studio": Format("label_studio.read", "label_studio.LabelStudioWriter", ".json"),
    "label-studio-config": Format(None, "label_studio.ConfigWriter", ".xml"),
    "table": Format("table.read", None, ".csv"),
    "csv": Format("spreadsheet.read", "spreadsheet.CsvWriter", ".csv"),
    "labelled": Format("labelled.read", "labelled.LabelledWriter", ".tsv"),
    "denglisch": Format("denglisch.read", None, ".csv"),
    "chat": Format("chat.read", None, ".cha"),
    "whatsapp": Format("whatsapp.read", None),
    "inline": Format("inline.read", "inline.InlineWriter"),
}
READABLE = [name for name, entry in FORMATS.items() if entry.reader]
WRITABLE = [name for name, entry in FORMATS.items() if entry.writer]


def _imported(place: str) -> Any:
    module, name = place.split(".")
    return getattr(import_module(f".{module}", __name__), name)


def _find(name: str, role: str) -> Any:
    place = getattr(FORMATS[name], role) if name in FORMATS else None
    if place is None:
        raise UsageError(f"there is no {role} for the format {name!r}")
    return _imported(place)


def ending_of(path: str | os.PathLike[str]) -> str:
    """The ending of a file's name, in lower case and before any `.gz`."""
    ending = PurePath(os.fspath(path).lower().removesuffix(".gz")).suffix
    return ".jsonl" if ending == ".ndjson" else ending


def open_source(path: str | os.PathLike[str], options: ReadOptions | None = None) -> Source:
    """Open a file, or stdin for `-`. Waits for the first lines, which decide the format if need be."""
    options, ending = options or ReadOptions(), ending_of(path)
    blocks = read_blocks(path, options.encoding, math.inf if ending == ".json" else MAX_LINE)
    source = Source(display_name(path), options.format or "text", options, blocks, [], ending)
    if ending in WORKBOOKS:
        _unpack(source, "workbook", ".csv")
    elif ending == ".parquet":
        _unpack(source, "parquet", ".jsonl")
    else:
        _take_sample(source)
        if is_json_document(source):
            _unpack(source, "json_document", ".jsonl")
    if source.sample:
        source.format = detect_format(source)
        reader = _find(source.format, "reader")
        if source.format != "text":
            source.blocks = halved(source.blocks, LARGEST_WHOLE)
        source.batches = _followed_by_notes(reader(source), source)
    return source


def _unpack(source: Source, container: str, ending: str) -> None:
    source.blocks, source.ending = _imported(f"containers.{container}")(source), ending
    source.sample = []
    _take_sample(source)


def _extend(sample: list[str], block: Block) -> bool:
    """Add the block's first lines, and say whether the sample is full."""
    size = sum(map(len, sample))
    for line in block.text.split("\n", SAMPLE_LINES)[:-1]:
        sample.append(line)
        size += len(line)
        if len(sample) >= SAMPLE_LINES or size >= SAMPLE_CHARACTERS:
            return True
    return False


def _take_sample(source: Source) -> None:
    """Read until the sample is full, or until what has come from a pipe settles the format."""
    taken, rest = [], source.blocks
    for block in rest:
        taken.append(block)
        if _extend(source.sample, block):
            break
        if is_settled(source):
            rest = _confirmed(rest, source)
            break
    source.blocks = chain(taken, rest)


def _confirmed(blocks: Iterator[Block], source: Source) -> Iterator[Block]:
    """The same blocks, unless they show that the same lines in a file would have been read as another format."""
    later = replace(source, sample=list(source.sample))
    for block in blocks:
        is_full = _extend(later.sample, block)
        if source.format == "text" and (found := detect_format(later)) != "text":
            raise source.error(block.line, f"this looks like {found} below a title; add --from {found} or --from text")
        yield block
        if is_full:
            yield from blocks


def _followed_by_notes(batches: Iterator[Batch], source: Source) -> Iterator[Batch]:
    yield from batches
    for note in source.notes:
        source.options.notify(f"{source.name}: {note}")


def make_writer(name: str, tagset: TagSet | None = None, colour: bool = False) -> Writer:
    """A writer of this format, which spells labels as the tag set does."""
    return _find(name, "writer")(tagset or TagSet(), colour, name)


def join_batches(batches: Iterable[WordBatch]) -> WordBatch:
    """A whole input as one batch, without its layout."""
    return WordBatch.joined(replace(batch, layout=None, lines=None, fields=None) for batch in batches)


def read_tagset(path: str | os.PathLike[str], options: ReadOptions) -> TagSet:
    """The label spellings of a whole file, for `--like`."""
    source = open_source(path, options)
    for _ in source:
        pass
    if source.tagset is None:
        raise source.error(None, "it has no labels to take spellings from; give --like a labelled file")
    return source.tagset
