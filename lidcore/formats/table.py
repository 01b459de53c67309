"""`table`: comments in one column of a CSV or TSV file. The other columns travel with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..sentence import Batch, RawBatch
from .base import Source
from .delimited import Header, cells_of, find_header, read_rows, steady_delimiter
from .detect import column_advice


def unique_name(name: str, taken: Iterable[str]) -> str:
    """A source column's name, changed if it would collide with another."""
    taken = set(taken)
    while name in taken:
        name = f"source_{name}"
    return name


def with_fields(fields: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """The source's fields and then ours, with none lost to a clash of names."""
    if fields.keys() & own.keys():
        fields = {unique_name(key, [*fields, *own]) if key in own else key: fields[key] for key in fields}
    return fields | own


def _locate(source: Source) -> tuple[Header, int]:
    column, sample = source.options.column, source.sample
    if column is None:
        raise source.error(None, column_advice(sample))
    if not column.isdecimal():
        # A title may be the column's name and nothing else, so a row of several names goes first.
        header = find_header(sample, lambda row: len(row.names) > 1 and row.find(column) is not None)
        header = header or find_header(sample, lambda row: row.find(column) is not None)
        if header is None:
            raise source.error(None, f"no column is named {column!r}; {column_advice(sample)}")
        if column in header.names and header.names.count(column) > 1:
            raise source.error(header.line, f"two columns are named {column!r}; rename one, or use --column N")
        return header, header.names.index(column) if column in header.names else header.find(column) or 0
    delimiter = steady_delimiter(sample) or ("," if source.name.lower().endswith(".csv") else "\t")
    width = _width(sample, delimiter)
    if not 1 <= int(column) <= width:
        raise source.error(None, f"there is no column {column}: --column counts from 1 to {width}")
    return Header([f"column{number}" for number in range(1, width + 1)], delimiter, 0), int(column) - 1


def _width(sample: list[str], delimiter: str) -> int:
    """The commonest number of cells in a line."""
    if delimiter == "\t":
        widths = [line.rstrip("\t").count("\t") + 1 for line in sample if line.strip()]
    else:
        widths = [len(cells_of(line, delimiter)) for line in sample if line.strip() and line.count('"') % 2 == 0]
    return max(sorted(set(widths), reverse=True), key=widths.count, default=1)


def read(source: Source) -> Iterator[Batch]:
    if not any(line.strip() for line in source.sample):
        return
    header, column = _locate(source)
    names: list[str] = []
    for number, name in enumerate(header.names, 1):
        names.append(unique_name(name or f"column{number}", names))
    del names[column]
    for rows, _ in read_rows(source, header):
        texts = [row.pop(column) for row in rows]
        yield RawBatch(texts=texts, fields=[dict(zip(names, row, strict=True)) for row in rows])
