"""What every reader receives and every writer offers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, TypeVar

from ..errors import CslidError, input_error
from ..labels import Memo, TagSet
from ..sentence import NO_LABEL, Batch, WordBatch
from ..streams.files import DEFAULT_ENCODING, Block
from ..text.strings import Coded


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # detected if absent
    encoding: str = DEFAULT_ENCODING
    column: str | None = None
    languages: tuple[str, ...] = ()
    label_map: dict[str, str] = field(default_factory=dict)  # the user's own table, with keys in lower case
    sentence_labels: bool = False  # whether `text<TAB>label` is welcome
    table_advice: str = ""  # what to do with a table, for a command that lacks --column


@dataclass
class Source:
    """An open input. Iterating yields its batches, once."""

    name: str
    format: str
    options: ReadOptions
    blocks: Iterator[Block]
    sample: list[str]  # its first lines
    tagset: TagSet | None = None  # set by the first labels read
    spellings_seen: set[str] = field(default_factory=set)
    batches: Iterator[Batch] = field(default_factory=lambda: iter(()))

    def __iter__(self) -> Iterator[Batch]:
        return self.batches

    def peek(self) -> Batch | None:
        """The first batch, which stays to be read."""
        batch = next(self.batches, None)
        if batch is not None:
            self.batches = chain([batch], self.batches)
        return batch

    def error(self, line: int | None, cause: str) -> CslidError:
        return input_error(self.name, line, cause)

    def mapped(self, spelling: str) -> str:
        """A label after the user's table, which may name it as the file does or as cslid does."""
        table = self.options.label_map
        return table.get(spelling.strip().lower()) or table.get(TagSet().meaning(spelling), spelling)

    def translate(self, spellings: list[str], words: Sequence[str], family: str = "cslid") -> list[str]:
        """The file's labels in cslid's spellings. `family` is the likeliest tag set for the format."""
        self.spellings_seen.update(spellings)
        if self.options.label_map:
            spellings = Memo(self.mapped).map(spellings)
        if self.tagset is None:
            if not any(spelling.strip() not in ("", NO_LABEL) for spelling in spellings):
                return [NO_LABEL] * len(spellings)
            self.tagset = TagSet.detect(spellings, self.options.languages, family)
        return self.tagset.read(spellings, words)


B = TypeVar("B", bound=Batch)


class Writer(Generic[B]):
    """Turns batches into text. After `header`, `render` depends on its batch alone, so any process can run it."""

    def __init__(self, tagset: TagSet, colour: bool = False) -> None:
        self.tagset = tagset
        self.colour = colour

    def header(self, first: B) -> str:
        return ""

    def render(self, batch: B) -> str:
        raise NotImplementedError

    def encoded(self, batch: B) -> bytes:
        return self.render(batch).encode()

    def spelled(self, batch: WordBatch) -> Sequence[str]:
        return Coded.of(batch.labels).map(self.tagset.spell) if batch.labels else [NO_LABEL] * len(batch.words)


def refuse_unfit(batch: WordBatch, format_name: str, words: str | None, labels: str = r"[\t\n]") -> None:
    """Raise for the first word or label that matches a pattern of what the format would mangle."""
    for column, pattern in ((batch.words, words and rf"\0|{words}"), (batch.labels or [], labels)):
        if pattern and (unfit := set(filter(re.compile(pattern).search, set(column)))):
            index = min(map(column.index, unfit))
            line = "" if batch.lines is None else f"line {batch.lines[index]}: "
            raise CslidError(f"{line}{format_name} cannot hold {column[index][:40]!r}; use --to jsonl")
