"""`coli`: the shared tasks' CSV, a word a row, where a `*` or `.` row usually ends a sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise, takewhile
from math import isnan
from typing import Any

from ..layout import Layout
from ..sentence import WordBatch
from .base import LABELS, SCORES, Source, Writer, refuse_new_columns, refuse_unfit
from .blocks import LONGEST_SENTENCE
from .delimited import Row, read_rows, write_rows
from .evidence import word_header
from .headers import Header, cells_of, column_key, steady_delimiter
from .spreadsheet import as_text, from_text
from .word_table import WordTable, in_sentences, opening_rows, sentence_name

ENDINGS = ("*", ".")
OPENING_ROWS = 2_000  # those that show how the file marks its sentences
# A file whose first rows hold fewer endings than one in this many is a word list: each row stands alone.
WORD_LIST_ROWS = 200
_ENDS_THE_FILE = "blank last row"


class Breaks(Enum):
    """How a file shows where its sentences end."""

    ENDING_ROWS = auto()
    BLANK_ROWS = auto()
    SENTENCE_COLUMN = auto()
    EVERY_ROW = auto()


@dataclass(frozen=True)
class Shape:
    """A file's columns, and which of them cslid fills."""

    names: list[str]
    breaks: Breaks
    delimiter: str = ","
    word: int = 0
    label: int | None = None
    score: int | None = None
    sentence: int | None = None

    @property
    def others(self) -> list[int]:
        return [at for at in range(len(self.names)) if at not in (self.word, self.label, self.score)]


def read(source: Source) -> Iterator[WordBatch]:
    header = _header(source)
    opening, chunks = opening_rows(read_rows(source, header), OPENING_ROWS)
    table = WordTable(source, header, opening)
    breaks = _breaks(table, opening)
    delimiter = "\t" if header.delimiter == "\t" and source.ending != ".csv" else ","
    shape = Shape(table.names, breaks, delimiter, table.word, table.label, table.score, table.sentence)
    if breaks is not Breaks.BLANK_ROWS:
        chunks = ([row for row in chunk if row.cells] for chunk in chunks)
    for groups, is_last in in_sentences(chunks, _starts_a_sentence(table, breaks)):
        sentences = groups
        if breaks is Breaks.BLANK_ROWS:
            sentences = [rows for group in groups if (rows := [row for row in group if row.cells])]
        if sentences:
            yield _batch(table, shape, sentences, ends_in_blank=is_last and not groups[0][-1].cells)
    table.note_doubtful_labels()


def _header(source: Source) -> Header:
    if header := word_header(source):
        return header
    delimiter = steady_delimiter(source.sample) or ","
    first = next((cells for line in source.sample if (cells := cells_of(line, delimiter))), [""])
    if len(first) > 2:
        raise source.error(1, "no column is named Word; add the header Word,Tag, or use --column for comments")
    return Header(["Word", "Tag"][: len(first)], delimiter, 0)


def _breaks(table: WordTable, opening: list[Row]) -> Breaks:
    if table.sentence is not None:
        return Breaks.SENTENCE_COLUMN
    words = [row.cells[table.word].strip() for row in opening if row.cells]
    stars, stops = map(words.count, ENDINGS)
    blanks = sum(bool(row.cells) and not before.cells for before, row in pairwise(opening[1:]))
    if len(words) >= WORD_LIST_ROWS and (stars + stops + blanks) * WORD_LIST_ROWS < len(words):
        return Breaks.EVERY_ROW
    # Among ending rows, one or two blank rows are strays, and one after every row is just double spacing.
    are_strays = stars + stops > 0 and (blanks <= max(2, stars) or blanks == len(words) - 1)
    return Breaks.BLANK_ROWS if blanks and not are_strays else Breaks.ENDING_ROWS


def _starts_a_sentence(table: WordTable, breaks: Breaks) -> Callable[[Row, Row], bool]:
    current = ""

    def has_a_new_name(before: Row, row: Row) -> bool:
        """An empty cell goes on with the sentence above."""
        nonlocal current
        column = table.sentence or 0
        current = sentence_name(before.cells[column]) or current
        return sentence_name(row.cells[column]) not in ("", current)

    return {
        Breaks.ENDING_ROWS: lambda before, _: before.cells[table.word].strip() in ENDINGS,
        Breaks.BLANK_ROWS: lambda before, row: bool(row.cells) and not before.cells,
        Breaks.SENTENCE_COLUMN: has_a_new_name,
        Breaks.EVERY_ROW: lambda before, row: True,
    }[breaks]


def _batch(table: WordTable, shape: Shape, sentences: list[list[Row]], ends_in_blank: bool) -> WordBatch:
    if shape.sentence is not None:
        for first, *_ in sentences:
            table.check_order(sentence_name(first.cells[shape.sentence]), first.line)
        sentences = [[] if table.is_empty_comment(rows) else rows for rows in sentences]
    batch = table.batch(sentences, None if shape.sentence is None else from_text)
    others = {column_key(name): cells for name, cells in table.columns(sentences, shape.others).items()}
    extras = {f"column {shape.names[at]}": "coli" for at in shape.others if at != shape.sentence}
    batch.layout = Layout("coli", shape, others, {_ENDS_THE_FILE: ["yes"]} if ends_in_blank else {}, extras)
    return batch


class ColiWriter(Writer[WordBatch]):
    """The first batch fixes the columns and their order, so that several inputs make one table."""

    holds = frozenset({LABELS, SCORES})

    def header(self, first: WordBatch) -> str:
        endings = sum(word in ENDINGS for word in first.words)
        is_word_list = set(first.lengths) == {1} and len(first) >= WORD_LIST_ROWS * (endings + 1)
        shape = self.own_layout(first).header or Shape(
            ["Word"], Breaks.EVERY_ROW if is_word_list else Breaks.ENDING_ROWS
        )
        if shape.label is None and first.labels is not None:
            shape = replace(shape, names=[*shape.names, "Tag"], label=len(shape.names))
        if shape.score is None and first.scores is not None:
            shape = replace(shape, names=[*shape.names, "Score"], score=len(shape.names))
        if first.scores is None:
            self.holds -= {SCORES}
        self._shape = shape
        self._written = [at for at in range(len(shape.names)) if at != shape.score or first.scores is not None]
        if shape.breaks is Breaks.BLANK_ROWS:
            self.separator = write_rows([[""] * len(self._written)], shape.delimiter)
        return write_rows([[shape.names[at] for at in self._written]], shape.delimiter)

    def render(self, batch: WordBatch) -> str:
        own, breaks = self.own_layout(batch), self._shape.breaks
        refuse_new_columns(own.by_word, (column_key(self._shape.names[at]) for at in self._shape.others))
        if batch.labels and self._shape.label is None:
            refuse_new_columns(["the labels"], [])
        if own.header is None:
            refuse_unfit(batch, "coli", r"^ *$|\r")
        columns = (self._column(at, batch, own) for at in self._written)
        sentences = batch.by_sentence(list(zip(*columns, strict=True)))
        rows: list[Sequence[object]] = []
        blank = [""] * len(self._written)
        for number, sentence in enumerate(sentences):
            rows += [blank] * (breaks is Breaks.BLANK_ROWS and number > 0)
            rows += sentence
            if breaks is Breaks.ENDING_ROWS and self._lacks_an_ending(sentence, own, number == len(sentences) - 1):
                rows.append(self._ending_row())
        rows += [blank] * any(own.by_sentence.get(_ENDS_THE_FILE, [])[-1:])
        return write_rows(rows, self._shape.delimiter)

    def missing_end(self, text: bytes) -> str:
        """A file's last sentence may have no ending, and must not run into the next file's first."""
        shape, word = self._shape, self._written.index(self._shape.word)
        if shape.breaks is not Breaks.ENDING_ROWS:
            return ""
        last_first = (cells_of(line.decode(), shape.delimiter) for line in reversed(text.splitlines()))
        words = ("".join(cells[word : word + 1]) for cells in last_first)
        unended = sum(1 for _ in takewhile(lambda word: word not in ENDINGS, words))
        return write_rows([self._ending_row()], shape.delimiter) if unended % LONGEST_SENTENCE else ""

    def _column(self, at: int, batch: WordBatch, own: Layout) -> Sequence[Any]:
        shape, absent = self._shape, [""] * len(batch.words)
        if at == shape.word:
            return batch.words if shape.sentence is None else list(map(as_text, batch.words))
        if at == shape.label:
            return self.spelled_or_empty(batch)
        if at == shape.score:
            return ["" if isnan(score) else score for score in batch.scores] if batch.scores else absent
        if at == shape.sentence:
            absent = [str(number) for number, size in enumerate(batch.lengths, batch.first + 1) for _ in range(size)]
        return own.by_word.get(column_key(shape.names[at]), absent)

    def _lacks_an_ending(self, sentence: list[Any], own: Layout, is_last: bool) -> bool:
        """A file of this format gets no row that it did not have, unless two sentences would run together."""
        if own.header and own.header.breaks is Breaks.ENDING_ROWS and (is_last or len(sentence) == LONGEST_SENTENCE):
            return False
        return not sentence or sentence[-1][self._written.index(self._shape.word)].strip() not in ENDINGS

    def _ending_row(self) -> list[object]:
        cells = {self._shape.word: ENDINGS[0], self._shape.label: self.tagset.spell("sym"), self._shape.score: 1.0}
        return [cells.get(at, "") for at in self._written]
