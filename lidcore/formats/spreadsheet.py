"""`csv`, for spreadsheets: a row a word, or a row a comment when whole comments are labelled."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from math import isnan
from typing import Any

from ..labels import Memo
from ..layout import Layout
from ..sentence import Batch, RawBatch, WordBatch, unique_name
from ..streams.files import BYTE_ORDER_MARK
from .base import FIELDS, LINE_LABELS, Source, Writer, field_names, refuse_new_columns, refuse_unfit
from .delimited import Row, read_rows, write_rows, written_cell
from .evidence import word_header
from .word_table import Chunks, WordTable, in_sentences, opening_rows, sentence_name

OPENING_ROWS = 20_000  # if these are in order, the sheet is not held in memory to be sorted
_OWN_COLUMNS = ("sentence", "word", "label", "score", "position")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*(?!-\d+(\.\d+)?$)[=+\-@＝＋－＠])")


def as_text(value: object) -> object:
    """A cell that a spreadsheet shows and does not run."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    if isinstance(value, (dict, list)):
        return json.dumps(value, ensure_ascii=False)
    return "" if isinstance(value, float) and isnan(value) else value


def _safe_cell(value: object) -> str:
    return written_cell(as_text(value))


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def spreadsheet_rows(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV in which no cell is a formula."""
    return write_rows((map(as_text, row) for row in rows), newline="\r\n")


def read(source: Source) -> Iterator[WordBatch]:
    """A sheet of words, in whatever order its rows have been sorted."""
    header = word_header(source)
    sentence, position = (header.find(name) if header else None for name in ("sentence", "position"))
    if header is None or sentence is None or position is None:
        raise source.error(1, "no columns sentence, position and word; add --from coli, or --column for comments")
    chunks: Chunks = ([row for row in chunk if row.cells] for chunk in read_rows(source, header))
    opening, chunks = opening_rows(chunks, OPENING_ROWS)
    table = WordTable(source, header, opening)

    def starts_a_sentence(before: Row, row: Row) -> bool:
        if row.cells[sentence] == before.cells[sentence]:
            return row.cells[position] == "1"
        above, name = sentence_name(before.cells[sentence]), sentence_name(row.cells[sentence])
        return name not in ("", above or name)

    places = _places(opening, sentence, position)
    # Where places repeat, sheets were joined end to end, and sorting would shuffle their sentences together.
    if places != sorted(places) and len(set(places)) == len(places):
        rows = list(chain.from_iterable(chunks))
        order = sorted(range(len(rows)), key=_places(rows, sentence, position).__getitem__)
        chunks = iter([[rows[at] for at in order]])
    for sentences, _ in in_sentences(chunks, starts_a_sentence):
        yield _batch(table, sentences, sentence, position)
    table.note_doubtful_labels()


def _places(rows: list[Row], sentence: int, position: int) -> list[tuple[float, ...]]:
    """Each row's sentence and position. A row that was typed in without them stays below the row above."""
    places: list[tuple[float, ...]] = []
    above = (0.0, 0.0)
    for row in rows:
        number, place = _number(row.cells[sentence]), _number(row.cells[position])
        if number is None or (place is None and number == above[0]):
            places.append((*above, row.number))
        else:
            above = (number, place or 0)
            places.append((*above, 0))
    return places


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _batch(table: WordTable, sentences: list[list[Row]], sentence: int, position: int) -> WordBatch:
    """The columns to the left of the word are its sentence's fields, unless they change within a sentence."""
    firsts = [rows[0] for rows in sentences]
    numbers = [sentence_name(row.cells[sentence]) for row in firsts]
    for number, row in zip(numbers, firsts, strict=True):
        table.check_order(number, row.line, is_its_start=_number(row.cells[position]) == 1)
    others = [
        at for at in range(len(table.names)) if at not in (sentence, position, table.word, table.label, table.score)
    ]
    shared = [at for at in others if at < table.word and all(_is_constant(rows, at) for rows in sentences)]
    sentences = [[] if table.is_empty_comment(rows) else rows for rows in sentences]
    batch = table.batch(sentences, from_text)
    names = {at: _name_in_the_source(table.names[at]) for at in shared}
    batch.fields = [{name: from_text(row.cells[at]) for at, name in names.items()} for row in firsts] if names else None
    by_word = table.columns(sentences, (at for at in others if at not in shared))
    batch.layout = Layout("csv", None, by_word, {"sentence": numbers}, {f"column {name}": "csv" for name in by_word})
    return batch


def _is_constant(rows: list[Row], column: int) -> bool:
    return all(row.cells[column] in ("", rows[0].cells[column]) for row in rows)


def _name_in_the_source(name: str) -> str:
    return bare if (bare := name.removeprefix("source_")) in _OWN_COLUMNS else name


class CsvWriter(Writer[Batch]):
    """`position` stands last. With `sentence`, it brings a sheet that has been sorted back into order."""

    def header(self, first: Batch) -> str:
        first = self._prepared(first)
        self._fields = field_names(first)
        self._own = list(self._own_columns(first))
        own = ["sentence", *self._own]
        names = [unique_name(name, own + self._fields) if name in own else name for name in self._fields]
        # Without the mark, Excel does not read UTF-8.
        return BYTE_ORDER_MARK + spreadsheet_rows([["sentence", *names, *self._own]])

    def render(self, batch: Batch) -> str:
        batch = self._prepared(batch)
        own = self._own_columns(batch)
        refuse_new_columns([*field_names(batch), *own], [*self._fields, *self._own])
        columns = [Memo(_safe_cell).map(own[name]) if name in own else repeat("") for name in self._own]
        rows = list(map(",".join, zip(*columns, strict=False)))
        if isinstance(batch, RawBatch):
            sentences = [[row] for row in rows]
        else:
            refuse_unfit(batch, "csv", "^$", "")
            blank = ["," * (len(columns) - 1)]  # an empty comment keeps a row
            sentences = [own_rows or blank for own_rows in batch.by_sentence(rows)]
        return "".join(
            shared + f"\r\n{shared}".join(own_rows) + "\r\n"
            for shared, own_rows in zip(self._shared_cells(batch), sentences, strict=True)
        )

    def _prepared(self, batch: Batch) -> Batch:
        return batch if isinstance(batch, RawBatch) else batch.label_as_field()

    def _own_columns(self, batch: Batch) -> dict[str, Any]:
        columns: dict[str, Any]
        if isinstance(batch, RawBatch):
            columns = {"text": batch.texts, "label": batch.sentence_labels, "score": batch.sentence_scores}
        else:
            labels = self.spelled_or_empty(batch)
            positions = list(chain.from_iterable(range(1, length + 1) for length in batch.lengths))
            columns = {"word": batch.words, "label": labels, "score": batch.scores, "position": positions}
            columns |= {name: list(map(from_text, cells)) for name, cells in self.own_layout(batch).by_word.items()}
        return {name: column for name, column in columns.items() if column is not None}

    def _shared_cells(self, batch: Batch) -> Iterator[str]:
        """For each sentence, what opens its rows: its number and its fields."""
        numbers = self.own_layout(batch).by_sentence.get("sentence") if isinstance(batch, WordBatch) else None
        for at, fields in enumerate(batch.fields or [{}] * len(batch)):
            number = (numbers and numbers[at]) or batch.first + at + 1
            yield ",".join(map(_safe_cell, [number, *map(fields.get, self._fields)])) + ","


class CommentCsvWriter(CsvWriter):
    """For a step that turns sentences of words into whole comments."""

    holds = frozenset({LINE_LABELS, FIELDS})
