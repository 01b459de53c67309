"""What every reader receives and every writer offers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ..errors import CslidError, input_error
from ..files import DEFAULT_ENCODING, Block
from ..labels import TagSet
from ..sentence import NO_LABEL, Batch


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # detected if absent
    encoding: str = DEFAULT_ENCODING
    column: str | None = None
    languages: tuple[str, ...] = ()
    label_map: dict[str, str] = field(default_factory=dict)  # the user's own table, applied first
    sentence_labels: bool = False  # whether `text<TAB>label` is welcome


@dataclass
class Source:
    """An open input. Iterating yields its batches, once."""

    name: str
    format: str
    options: ReadOptions
    blocks: Iterator[Block]
    sample: list[str]  # its first lines
    tagset: TagSet | None = None  # set by the first labels read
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

    def translate(self, spellings: list[str], words: Sequence[str], family: str = "cslid") -> list[str]:
        """The file's labels in cslid's spellings. `family` is the likeliest tag set for the format."""
        if table := self.options.label_map:
            spellings = [table.get(spelling.strip(), spelling) for spelling in spellings]
        if self.tagset is None:
            if not any(spelling.strip() not in ("", NO_LABEL) for spelling in spellings):
                return [NO_LABEL] * len(spellings)
            self.tagset = TagSet.detect(spellings, self.options.languages, family)
        return self.tagset.read(spellings, words)


class Writer:
    """Turns batches into text. After `header`, `render` depends on its batch alone, so any process can run it."""

    def __init__(self, tagset: TagSet, colour: bool = False) -> None:
        self.tagset = tagset
        self.colour = colour

    def header(self, first: Batch) -> str:
        return ""

    def render(self, batch: Batch) -> str:
        raise NotImplementedError

    def spelled(self, batch: Batch) -> list[str]:
        return self.tagset.write(batch.labels) if batch.labels else [NO_LABEL] * len(batch.words)


def refuse_unfit(batch: Batch, format_name: str, unfit: Callable[[str], object]) -> None:
    """Raise for the first word or label that a format would mangle."""
    labels = batch.labels or [NO_LABEL] * len(batch.words)
    for index, (word, label) in enumerate(zip(batch.words, labels, strict=True)):
        if unfit(word) or "\t" in label or "\n" in label:
            line = "" if batch.lines is None else f"line {batch.lines[index]}: "
            raise CslidError(f"{line}{format_name} cannot hold {word[:40]!r} with label {label!r}; use --to jsonl")
