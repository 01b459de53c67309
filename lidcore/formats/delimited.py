"""Rows of CSV-like files as people save them: any usual separator, a title above the header, empty rows."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..streams.files import MAX_LINE
from .base import Source

DELIMITERS = ",\t;|"
MAX_TITLE_LINES = 12

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


@dataclass(frozen=True)
class Header:
    names: list[str]
    delimiter: str
    line: int  # 0 for a table with no header row

    def find(self, *wanted: str) -> int | None:
        """The first column with one of these names, in any case."""
        keys = [column_key(name) for name in self.names]
        return next((keys.index(key) for key in map(column_key, wanted) if key in keys), None)


def column_key(name: str) -> str:
    return re.sub(r"[ _-]+", "_", name.strip()).casefold()


def cells_of(line: str, delimiter: str) -> list[str]:
    """One line's cells, without the padding and the empty cells at its end."""
    cells = [
        cell.strip()
        for cell in next(csv.reader([line.replace("\r", " ")], delimiter=delimiter, skipinitialspace=True), [])
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_header(sample: list[str], accept: Callable[[Header], object]) -> Header | None:
    """The first of the first lines that is an acceptable header under some separator."""
    for number, line in enumerate(sample[:MAX_TITLE_LINES], 1):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            header = Header(cells_of(line, delimiter), delimiter, number)
            if header.names and accept(header):
                return header
    return None


def steady_delimiter(sample: list[str]) -> str | None:
    """The separator that gives nearly every row the same number of cells, and more than one."""
    for delimiter in "\t,;|":
        lines = (line.replace("\r", " ") + "\n" for line in sample[:200])
        quoting: Any = csv.QUOTE_NONE if delimiter == "\t" and not _is_quoted(sample) else csv.QUOTE_MINIMAL
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter, quoting=quoting) if any(row)]
        if delimiter == "\t" and sum(width > 1 for width in widths) > len(widths) / 2:
            return delimiter
        if widths and max(widths.count(width) for width in {*widths, 2} - {1}) >= 0.6 * len(widths):
            return delimiter
    return None


def _is_quoted(sample: list[str]) -> bool:
    """Whether a tab-separated file uses CSV's quoting. Most don't, and then a `"` is just text."""
    text = "\n".join(sample)
    quoted = re.findall(r'(?:^|(?<=\t))"((?:[^"]|"")*+)"(?=\t|$)', text, re.MULTILINE)
    opened = len(re.findall(r'(?:^|\t)"', text, re.MULTILINE))
    needed = any(re.search('["\t\n]', cell) for cell in quoted) or text.startswith('"')
    return needed and len(quoted) >= 0.9 * opened - 1 and bool(quoted)


def read_rows(source: Source, header: Header) -> Iterator[tuple[list[list[str]], list[int]]]:
    """The rows below the header with their line numbers, a block at a time. Empty rows are dropped."""
    drained = 0

    def lines() -> Iterator[str]:
        nonlocal drained
        for block in source.blocks:
            drained += block.text.count("\n")
            text = io.StringIO(block.text, newline="\n")
            for _ in range(header.line - block.line + 1):
                text.readline()
            yield from text

    plain = header.delimiter == "\t" and not _is_quoted(source.sample)
    reader = csv.reader(
        lines(),
        delimiter=header.delimiter,
        strict=True,
        skipinitialspace=header.line > 0 and header.delimiter + " " in source.sample[header.line - 1],
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
    )
    width, line = len(header.names), header.line
    rows: list[list[str]] = []
    numbers: list[int] = []
    try:
        for row in reader:
            if (row and row[0].strip(" ")) or "".join(row).strip(" "):
                if len(row) != width:
                    row = _fitted(row, width, source, line + 1)
                rows.append(row)
                numbers.append(line + 1)
            line = header.line + reader.line_num
            if line >= drained and rows:
                yield rows, numbers
                rows, numbers = [], []
    except csv.Error as error:
        cause = f"a quote or line break is out of place ({str(error).split(' - ')[0]})"
        raise source.error(line + 1, f"{cause}; mend the row, or read whole lines with --from text") from None


def _fitted(row: list[str], width: int, source: Source, line: int) -> list[str]:
    if len(row) < width or "".join(row[width:]).strip():
        cause = f"{len(row)} columns where the table has {width}"
        raise source.error(line, f"{cause}; mend the row, or read whole lines with --from text")
    return row[:width]


def write_rows(rows: Iterable[Iterable[object]], delimiter: str = ",", newline: str = "\n") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return text.getvalue()
