"""Splitting a corpus into train, dev and test files."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from math import inf
from pathlib import Path

from ..errors import CslidError
from ..formats import FORMATS
from ..formats.base import Writer
from ..sentence import WordBatch
from ..text.duplicates import key_of_words
from . import pipeline
from .destinations import check_output, unwritable
from .files import open_output

PARTS = ("train", "dev", "test")


def split(corpus: WordBatch, shares: Sequence[float], seed: int) -> list[WordBatch]:
    """Shuffled parts of these relative sizes. Copies stay together, so that none leaks into a test set."""
    copies: dict[bytes, list[int]] = defaultdict(list)
    for number, words in enumerate(corpus.by_sentence(corpus.words)):
        if words:
            copies[key_of_words(words)].append(number)
    groups = list(copies.values())
    random.Random(seed).shuffle(groups)
    parts: list[list[int]] = [[] for _ in shares]
    for group in groups:
        fullness = [
            (len(part) + len(group) / 2) / share if share else inf for part, share in zip(parts, shares, strict=True)
        ]
        parts[fullness.index(min(fullness))] += group
    return list(map(corpus.take, parts))


def part_paths(folder: Path, format_name: str, count: int, inputs: Sequence[str]) -> list[Path]:
    """Where so many parts will go. Refuses to replace an input, or to leave an older split's test set beside them."""
    paths = [folder / f"{name}{FORMATS[format_name].ending}" for name in PARTS]
    for path in paths[:count]:
        check_output(path, inputs)
    for stale in filter(Path.exists, paths[count:]):
        raise CslidError(f"{stale}: it would stay, and overlap the new parts; move it, or change -o")
    return paths[:count]


def write_parts(parts: Iterable[WordBatch], paths: Sequence[Path], new_writer: Callable[[], Writer]) -> str | None:
    """Write files that take their names together, once all are whole. Returns what their format could not hold."""
    try:
        paths[0].parent.mkdir(exist_ok=True)
    except OSError as error:
        raise unwritable(paths[0].parent, error.strerror) from None
    writers = [new_writer() for _ in paths]
    with ExitStack() as files:
        for part, path, writer in zip(parts, paths, writers, strict=True):
            pipeline.run([part], lambda same: same, writer, files.enter_context(open_output(path)))
    return next(filter(None, (writer.notice() for writer in writers)), None)
