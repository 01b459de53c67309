"""What every reader receives and every writer offers."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, TypeVar

from ..annotation.marks import MARKS
from ..errors import CslidError, input_error
from ..labels import Memo, TagSet
from ..layout import Layout
from ..sentence import NO_LABEL, Batch, WordBatch
from ..streams.files import DEFAULT_ENCODING, Block
from ..text.strings import Coded

# What a batch may hold and a format may lack, as messages name it
LABELS, SCORES, LINE_LABELS, FIELDS = "the words' labels", "the scores", "the sentences' labels", "the fields"


@dataclass(frozen=True, eq=False)
class ReadOptions:
    """What the user said about the input."""

    format: str | None = None  # detected if absent
    encoding: str = DEFAULT_ENCODING
    column: str | None = None
    languages: tuple[str, ...] = ()
    label_map: dict[str, str] = field(default_factory=dict)  # the user's own table, with keys in lower case
    sentence_labels: bool = False  # whether `text<TAB>label` is welcome
    label_column: str | None = None  # of a table with a label for each comment
    table_advice: str = ""  # what to do with a table, for a command that lacks --column
    notify: Callable[[str], None] = warnings.warn  # is told what a reader left out or doubted


@dataclass(eq=False, repr=False)
class Source:
    """An open input. Iterating yields its batches, once."""

    name: str
    format: str
    options: ReadOptions
    blocks: Iterator[Block]
    sample: list[str]  # its first lines
    ending: str = ""  # of its name; a workbook counts as .csv, and a file of records as .jsonl
    tagset: TagSet | None = None  # set by the first labels read
    spellings_seen: set[str] = field(default_factory=set)
    batches: Iterator[Batch] = field(default_factory=lambda: iter(()))
    notes: list[str] = field(default_factory=list)  # for `options.notify`, once all is read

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

    def note_title(self, header_line: int) -> None:
        """Say so if there is text above the header."""
        above = (line.strip(" \t,;") for line in self.sample[: max(header_line - 1, 0)])
        if titles := [line for line in above if line and line[:4] != "sep="]:
            self.notes.append(f"left out the title above the header ({listed(titles, 1)})")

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

    holds: frozenset[str] = frozenset({LABELS, SCORES, LINE_LABELS, FIELDS})
    separator = ""  # between the texts of two batches
    forks_well = True  # false if `render` must see every batch
    safe_on_a_terminal = False  # true if it shows control characters as pictures by itself

    def __init__(self, tagset: TagSet, colour: bool = False, format: str = "") -> None:
        self.tagset = tagset
        self.colour = colour
        self.format = format
        self.left_out: dict[str, str] = {}  # each with a format that would hold it

    def header(self, first: B) -> str:
        return ""

    def render(self, batch: B) -> str:
        raise NotImplementedError

    def encoded(self, batch: B) -> bytes:
        return self.render(batch).encode()

    def missing_end(self, text: bytes) -> str:
        """What a batch's text lacks if another is to follow it."""
        return ""

    def footer(self) -> str:
        return ""

    def spelled(self, batch: WordBatch) -> Sequence[str]:
        """The labels as the output spells them."""
        return Coded.of(batch.labels).map(self.tagset.spell) if batch.labels else [NO_LABEL] * len(batch.words)

    def spelled_or_empty(self, batch: WordBatch) -> Sequence[str]:
        """As `spelled`, with an empty cell for a word that has no label."""
        return Coded.of(self.spelled(batch)).map(lambda label: "" if label == NO_LABEL else label)

    def own_layout(self, batch: WordBatch) -> Layout:
        """The batch's layout if it came from this format, and else an empty one."""
        return batch.layout if batch.layout and batch.layout.format == self.format else Layout(self.format)

    def survey(self, batch: Batch) -> None:
        """Take note of what the batch holds and this format cannot."""
        lost = []
        if isinstance(batch, WordBatch):
            lost += [LABELS] if LABELS not in self.holds and set(batch.labels or ()) - {NO_LABEL} else []
            lost += [SCORES] if SCORES not in self.holds and batch.scores else []
            extras = batch.layout.extras if batch.layout else {}
            self.left_out |= {what: holder for what, holder in extras.items() if holder != self.format}
        if LINE_LABELS not in self.holds and batch.sentence_labels:
            lost.append(LINE_LABELS)
        if FIELDS not in self.holds:
            lost += ["the sentences' scores"] if batch.sentence_scores else []
            lost += [f"field {name}" for name in field_names(batch) if name not in MARKS]
        self.left_out |= dict.fromkeys(lost, "jsonl")

    def notice(self) -> str | None:
        """One line on what the surveyed batches have lost, if anything."""
        if not self.left_out:
            return None
        holders = set(self.left_out.values())
        remedy = f"; --to {holders.pop()} keeps that" if len(holders) == 1 else ""
        return f"left out what the output cannot hold: {listed(self.left_out)}{remedy}"


def field_names(batch: Batch) -> list[str]:
    """Every field that any of its sentences has."""
    return list(dict.fromkeys(chain.from_iterable(batch.fields or ())))


def listed(items: Iterable[str], most: int = 12) -> str:
    """The items for a message, which must stay short."""
    items = [item if len(item) < 60 else item[:57] + "..." for item in items]
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def refuse_unfit(batch: WordBatch, format_name: str, words: str | None, labels: str = r"[\t\n]") -> None:
    """Raise for the first word or label that matches a pattern of what the format would mangle."""
    for column, pattern in ((batch.words, words and rf"\0|{words}"), (batch.labels or [], labels)):
        if pattern and (unfit := set(filter(re.compile(pattern).search, set(column)))):
            index = next(index for index, cell in enumerate(column) if cell in unfit)
            line = "" if batch.lines is None else f"line {batch.lines[index]}: "
            raise CslidError(f"{line}{format_name} cannot hold {column[index][:40]!r}; use --to jsonl")


def refuse_new_columns(names: Iterable[str], known: Iterable[str]) -> None:
    """Raise if later rows have a column that the table, whose first rows are written, lacks."""
    if late := set(names).difference(known):
        cause = f"later rows have a column that the first rows lack ({min(late)})"
        raise CslidError(f"{cause}; put the file that has it first, or use --to jsonl")
