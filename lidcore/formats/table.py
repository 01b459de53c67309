"""`table`: comments in one column of a CSV or TSV file or a workbook. The other columns travel with them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from ..sentence import Batch, RawBatch
from .base import Source
from .delimited import Row, read_rows
from .evidence import column_advice, word_header
from .headers import WORD_COLUMNS, Header, cells_of, find_header, steady_delimiter

_STRING = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
# As Python or JSON prints a list, or as numpy does, without commas
_LIST_OF_STRINGS = re.compile(rf"\[\s*+(?:(?:{_STRING})[\s,]*+)*+\]")


def read(source: Source) -> Iterator[Batch]:
    if not any(line.strip() for line in source.sample):
        return
    if source.options.column is None:
        yield from _sentences_in_cells(source)
        return
    header, column = locate_column(source, source.options.column)
    names = header.distinct_names()
    del names[column]
    for rows in read_rows(source, header):
        # Where there is one column, an empty row is an empty comment.
        kept = [row.cells or [""] for row in rows if row.cells or not names]
        texts = [cells.pop(column) for cells in kept]
        if texts:
            yield RawBatch(texts=texts, fields=[dict(zip(names, cells, strict=True)) for cells in kept])


def locate_column(source: Source, column: str, flag: str = "--column") -> tuple[Header, int]:
    """The table's header, and which of its columns has this name or number."""
    if column.isdecimal():
        header = numbered_header(source)
        if not 1 <= int(column) <= len(header.names):
            raise source.error(None, f"there is no column {column}: {flag} counts from 1 to {len(header.names)}")
        return header, int(column) - 1
    named = _header_with(source.sample, column)
    if named is None:
        raise source.error(None, f"no column is named {column!r}; {column_advice(source.sample, flag)}")
    if named.names.count(column) > 1:
        raise source.error(named.line, f"two columns are named {column!r}; rename one, or use {flag} N")
    return named, named.names.index(column) if column in named.names else named.find(column) or 0


def _header_with(sample: list[str], column: str) -> Header | None:
    """The first row that has this name, unless that is a title of one word right above the real header."""
    first = find_header(sample, lambda row: row.has(column))
    if first is None or len(first.names) > 1:
        return first
    below = find_header(sample, lambda row: len(row.names) > 1 and row.has(column))
    is_right_below = below and not "".join(sample[first.line : below.line - 1]).strip(" \t,;")
    return below if below and is_right_below and steady_delimiter(sample[below.line :]) else first


def numbered_header(source: Source) -> Header:
    """The columns of a table with no header row: as many as most lines have."""
    lines = [line for line in source.sample if line.strip()]
    delimiter = steady_delimiter(lines) or ("," if source.ending == ".csv" else "\t")
    if delimiter == "\t":
        widths = [line.rstrip("\t").count("\t") + 1 for line in lines]
    else:
        widths = [len(cells_of(line, delimiter)) for line in lines if line.count('"') % 2 == 0]
    width = max(sorted(set(widths), reverse=True), key=widths.count, default=1)
    return Header([f"column{number}" for number in range(1, width + 1)], delimiter, 0)


def _sentences_in_cells(source: Source) -> Iterator[Batch]:
    """A sentence a row, with its words and its labels as lists, as pandas and Hugging Face write them."""
    from .jsonl import batches_of

    header = word_header(source)
    if header is None:
        raise source.error(None, column_advice(source.sample))
    names, words = header.distinct_names(), header.find(*WORD_COLUMNS) or 0

    def record(row: Row) -> dict[str, Any]:
        values = list(map(_list_or_text, row.cells))
        if not isinstance(values[words], list):
            raise source.error(row.line, f"{names[words]} is not a list of words; mend it, or use --column")
        return dict(zip(names, values, strict=True))

    for rows in read_rows(source, header):
        yield from batches_of(source, [(row.line, record(row)) for row in rows if row.cells])


def _list_or_text(cell: str) -> list[str] | str:
    if not _LIST_OF_STRINGS.fullmatch(cell.strip()):
        return cell
    try:
        strings = [ast.literal_eval(item) if "\\" in item else item[1:-1] for item in re.findall(_STRING, cell)]
        return [string.encode("utf-16", "surrogatepass").decode("utf-16") for string in strings]  # JSON's pairs
    except (SyntaxError, ValueError):
        return cell
