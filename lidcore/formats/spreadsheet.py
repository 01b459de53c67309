"""`csv`, for spreadsheets: a row a word, or a row a comment when whole comments are labelled."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

from ..errors import CslidError
from ..labels import Memo
from ..sentence import Batch, RawBatch
from ..streams.files import BYTE_ORDER_MARK
from .base import Writer
from .delimited import write_rows
from .table import unique_name

_FORMULA = re.compile(r"[\t\r]|\s*(?!-\d+(\.\d+)?$)[=+\-@＝＋－＠]")


def as_text(value: object) -> object:
    """A cell that a spreadsheet shows and does not run."""
    if isinstance(value, (dict, list)):
        value = json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def spreadsheet_rows(rows: Iterable[Iterable[object]]) -> str:
    return write_rows((map(as_text, row) for row in rows), newline="\r\n")


class CsvWriter(Writer[Batch]):
    def header(self, first: Batch) -> str:
        self._fields = list(dict.fromkeys(chain.from_iterable(first.fields or ())))
        own = ["sentence", *self._own_columns(first)]
        names = [unique_name(name, own + self._fields) if name in own else name for name in self._fields]
        # Without the mark, Excel does not read UTF-8.
        return BYTE_ORDER_MARK + spreadsheet_rows([[own[0], *names, *own[1:]]])

    def _own_columns(self, batch: Batch) -> dict[str, Any]:
        if isinstance(batch, RawBatch):
            columns = {"text": batch.texts, "label": batch.sentence_labels, "score": batch.sentence_scores}
        else:
            columns = {"word": batch.words, "label": self.spelled(batch), "score": batch.scores}
        return {name: column for name, column in columns.items() if column is not None}

    def render(self, batch: Batch) -> str:
        fields = batch.fields or [{}] * len(batch)
        if late := set(chain.from_iterable(fields)).difference(self._fields):
            raise CslidError(f"the field {min(late)!r} is not in the first rows, so csv lacks it; use --to jsonl")
        shared = [
            [number, *(as_text(row.get(name)) for name in self._fields)]
            for number, row in enumerate(fields, batch.first + 1)
        ]
        columns = [Memo(as_text).map(column) for column in self._own_columns(batch).values()]
        own = list(zip(*columns, strict=True))
        if isinstance(batch, RawBatch):
            return write_rows(map(chain, shared, own), newline="\r\n")
        blank = [("",) * len(columns)]  # an empty comment keeps a row
        rows = (
            map(chain, repeat(row), words or blank) for row, words in zip(shared, batch.by_sentence(own), strict=True)
        )
        return write_rows(chain.from_iterable(rows), newline="\r\n")
