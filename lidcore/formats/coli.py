"""`coli`: the shared tasks' CSV, a word a row, where a `*` or `.` row ends a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..sentence import NO_LABEL, WordBatch
from .base import Source, Writer, refuse_unfit
from .delimited import Header, cells_of, read_rows, steady_delimiter, write_rows
from .detect import LABEL_COLUMNS, WORD_COLUMNS, word_header
from .spreadsheet import from_text

ENDINGS = ("*", ".")
# A file whose first rows hold fewer endings than one in this many is a word list: each row stands alone.
WORD_LIST_ROWS = 200


@dataclass
class Layout:
    names: list[str]
    label_column: int | None
    rows: list[list[str]]


def _header(source: Source) -> Header:
    if header := word_header(source.sample, is_csv=True):
        return header
    delimiter = steady_delimiter(source.sample) or ","
    first = next((cells for line in source.sample if (cells := cells_of(line, delimiter))), [""])
    if len(first) > 2:
        raise source.error(1, "no column is named Word; add the header Word,Tag, or use --column for comments")
    return Header(["Word", "Tag"][: len(first)], delimiter, 0)


def read(source: Source) -> Iterator[WordBatch]:
    header = _header(source)
    word_column, label_column = header.find(*WORD_COLUMNS) or 0, header.find(*LABEL_COLUMNS)

    # As in `--to csv`'s output, corrected in a spreadsheet
    sentence_column = header.find("sentence", "sentence_id", "sent_id")

    def batch_of(rows: list[list[str]], lines: list[int], ends: list[int]) -> WordBatch:
        words = [row[word_column] for row in rows]
        if sentence_column is not None:
            words = list(map(from_text, words))
        if "" in words:
            raise source.error(lines[words.index("")], "the word is missing; type it in, or delete the row")
        batch = WordBatch(words=words, lengths=[end - start for start, end in pairwise([0, *ends])], lines=lines)
        batch.layout = Layout(header.names, label_column, rows)
        if label_column is not None:
            batch.labels = source.translate([row[label_column] for row in rows], words, "coli")
        return batch

    def sentence_ends(rows: list[list[str]], start: int) -> list[int]:
        if sentence_column is None:
            return [at + 1 for at in range(start, len(rows)) if rows[at][word_column].strip() in ENDINGS]
        names = [row[sentence_column].strip() for row in rows]
        return [at for at in range(1, len(rows)) if names[at] not in ("", names[at - 1])]

    held: list[list[str]] = []
    held_lines: list[int] = []
    is_word_list = None if sentence_column is None else False
    for rows, lines in read_rows(source, header):
        held += rows
        held_lines += lines
        ends = sentence_ends(held, len(held) - len(rows))
        if is_word_list is None and len(held) >= WORD_LIST_ROWS:
            is_word_list = len(ends) * WORD_LIST_ROWS < len(held)
        if is_word_list:
            ends = list(range(1, len(held) + 1))
        if ends:
            is_word_list = bool(is_word_list)
            yield batch_of(held[: ends[-1]], held_lines[: ends[-1]], ends)
            held, held_lines = held[ends[-1] :], held_lines[ends[-1] :]
    if held:
        yield batch_of(held, held_lines, [len(held)])


class ColiWriter(Writer[WordBatch]):
    def header(self, first: WordBatch) -> str:
        own = first.layout if isinstance(first.layout, Layout) else Layout(["Word"], None, [])
        self._names = own.names
        endings = sum(word in ENDINGS for word in first.words)
        self._is_word_list = set(first.lengths) == {1} and len(first) >= WORD_LIST_ROWS * (endings + 1)
        added = ["Tag"] * (own.label_column is None and first.labels is not None)
        return write_rows([own.names + added + ["Score"] * (first.scores is not None)])

    def render(self, batch: WordBatch) -> str:
        labels = ["" if label == NO_LABEL else label for label in self.spelled(batch)]
        columns: list[list] = [] if batch.labels is None else [labels]
        if batch.scores is not None:
            columns.append(batch.scores)
        if isinstance(batch.layout, Layout) and batch.layout.names == self._names:
            own = [list(column) for column in zip(*batch.layout.rows, strict=True)]
            if batch.layout.label_column is not None and columns:
                own[batch.layout.label_column] = columns.pop(0)
            return write_rows(zip(*own, *columns, strict=True))
        refuse_unfit(batch, "coli", r"^ *$|\r")
        if self._is_word_list and set(batch.lengths) == {1}:
            return write_rows(zip(batch.words, *columns, strict=True))
        ending = (ENDINGS[0], self.tagset.spell("sym"), 1.0)[: 1 + len(columns)]
        rows = []
        for sentence in batch.by_sentence(list(zip(batch.words, *columns, strict=True))):
            rows += sentence
            if not sentence or sentence[-1][0] not in ENDINGS:
                rows.append(ending)
        return write_rows(rows)
