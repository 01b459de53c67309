"""Rows of CSV-like files as people save them. Commas and the like follow CSV's quoting; tabs seldom do."""

from __future__ import annotations

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from operator import itemgetter
from typing import Any

from ..streams.files import MAX_LINE
from .base import Source
from .headers import Header

LONGEST_CELL = 200  # lines, for a quote that nothing but its closing shows to be one

_QUOTED = r'"((?:[^"]|"")*+)"'
_TABBED_CELL = re.compile(rf"\t(?:{_QUOTED}(?=\t|\Z)|([^\t]*))")
_OPEN_QUOTE = re.compile(r'(?:^|\t)"(?:[^"]|"")*+\Z')
_MISREAD_AMONG_TABS = re.compile(rf"[\t\n]|^{_QUOTED}$")
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


@dataclass(slots=True)
class Row:
    """A row of a table. An empty row has no cells."""

    cells: list[str]
    line: int  # where it starts
    number: int  # as a spreadsheet counts


def read_rows(source: Source, header: Header) -> Iterator[list[Row]]:
    """The rows below the header, a block at a time."""
    source.note_title(header.line)
    blocks = (block.lines()[max(header.line - block.line + 1, 0) :] for block in source.blocks)
    line = number = header.line + 1  # of the next row
    for lines in filter(None, blocks):
        if plain := _plain_rows(lines, source, header):
            rows, size = list(map(Row, plain, count(line), count(number))), len(lines)
        else:
            rows, size = _any_rows(chain([lines], blocks), source, header, line, number)
        yield rows
        line, number = line + size, number + len(rows)


def _plain_rows(lines: list[str], source: Source, header: Header) -> list[list[str]] | None:
    """The cells, if each line is one whole row. Most blocks are so, and are read three times as fast this way."""
    if len(header.names) == 1 or (header.delimiter == "\t" and '"' in "".join(lines)):
        return None
    try:
        rows = list(_csv_reader(lines, source, header))
    except csv.Error:
        return None
    are_whole = len(rows) == len(lines) and set(map(len, rows)) == {len(header.names)}
    return rows if are_whole and all(first.strip(" ") for first in set(map(itemgetter(0), rows))) else None


def _any_rows(
    blocks: Iterator[list[str]], source: Source, header: Header, line: int, number: int
) -> tuple[list[Row], int]:
    """The rows up to the first that ends a block, since a quoted cell may go on in the next; and their lines' count."""
    lines_read = lines_done = 0

    def lines() -> Iterator[str]:
        nonlocal lines_read
        for block in blocks:
            lines_read += len(block)
            yield from block

    rows: list[Row] = []
    try:
        for cells, size in _records(lines(), source, header):
            rows.append(Row(_fitted(cells, header, source, line + lines_done), line + lines_done, number + len(rows)))
            lines_done += size
            if lines_done == lines_read:
                break
    except csv.Error as error:
        cause = f"a quote or line break is out of place ({str(error).split(' - ')[0]})"
        raise source.error(line + lines_done, f"{cause}; mend the row, or read whole lines with --from text") from None
    return rows, lines_done


def _heading(source: Source, header: Header) -> str:
    return source.sample[header.line - 1] if header.line else ""


def _csv_reader(lines: Iterable[str], source: Source, header: Header) -> Any:
    is_padded = header.delimiter + " " in _heading(source, header) and header.delimiter != "\t"
    return csv.reader(lines, delimiter=header.delimiter, strict=True, skipinitialspace=is_padded)


def _records(lines: Iterator[str], source: Source, header: Header) -> Iterator[tuple[list[str], int]]:
    """Each row's cells, and how many lines it takes."""
    heading = _heading(source, header)
    if len(header.names) == 1 and header.delimiter not in heading:
        return _one_column(lines)
    if header.delimiter == "\t":
        return _tabbed(lines, len(header.names), always_quoted=heading.startswith('"'))
    return _comma_separated(_csv_reader((line + "\n" for line in lines), source, header))


def _comma_separated(reader: Any) -> Iterator[tuple[list[str], int]]:
    done = 0
    for cells in reader:
        yield cells, reader.line_num - done
        done = reader.line_num


def _one_column(lines: Iterator[str]) -> Iterator[tuple[list[str], int]]:
    """With nothing to separate, a line is a cell, unless it is quoted as a whole."""
    for text, size in _joined_at_quotes(lines, width=None):
        quoted = re.fullmatch(_QUOTED, text)
        yield [quoted[1].replace('""', '"') if quoted else text], size


def _tabbed(lines: Iterator[str], width: int, always_quoted: bool) -> Iterator[tuple[list[str], int]]:
    for text, size in _joined_at_quotes(lines, width):
        cells = text.split("\t")
        if '"' in text:
            unquoted = _unquoted(text, always_quoted)
            cells = cells if len(unquoted) < width <= len(cells) and size == 1 else unquoted
        yield cells, size


def _unquoted(text: str, always_quoted: bool) -> list[str]:
    """A `"` is just text, unless its cell needs quotes, or the header or all the row's cells have them."""
    found = [cell.groups() for cell in _TABBED_CELL.finditer("\t" + text)]
    always_quoted = always_quoted or all(bare is None for _, bare in found)

    def cell(quoted: str | None, bare: str) -> str:
        if quoted is None:
            return bare
        return quoted.replace('""', '"') if always_quoted or re.search('["\t\n]', quoted) else f'"{quoted}"'

    return [cell(*parts) for parts in found]


def _joined_at_quotes(lines: Iterator[str], width: int | None) -> Iterator[tuple[str, int]]:
    """The lines, with those that make one quoted cell joined, and how many each text has.

    Lines that are whole rows of a table of this width stay apart, whatever their quotes.
    """
    ahead: deque[str] = deque()

    def is_whole(line: str) -> bool:
        return width is not None and line.count("\t") >= width - 1

    while (text := ahead.popleft() if ahead else next(lines, None)) is not None:
        joined, size = text, 1
        while '"' in text and _OPEN_QUOTE.search(joined) and size < LONGEST_CELL:
            if len(ahead) < size and (line := next(lines, None)) is not None:
                ahead.append(line)
            if len(ahead) < size or (size == 1 and is_whole(text) and is_whole(ahead[0])):
                break
            joined, size = f"{joined}\n{ahead[size - 1]}", size + 1
        if size == 1 or any("\n" in bare for _, bare in _TABBED_CELL.findall("\t" + joined)):
            yield text, 1
        else:
            yield joined, size
            for _ in range(size - 1):
                ahead.popleft()


def _fitted(cells: list[str], header: Header, source: Source, line: int) -> list[str]:
    """As many cells as the header has, or none for an empty row."""
    width = len(header.names)
    if not "".join(cells).strip(" "):
        return []
    if len(cells) < width or "".join(cells[width:]).strip():
        cause = f"{len(cells)} columns where the table has {width}"
        raise source.error(line, f"{cause}; mend the row, or read whole lines with --from text")
    return cells[:width]


def write_rows(rows: Iterable[Iterable[object]], delimiter: str = ",", newline: str = "\n") -> str:
    """The rows as CSV. With tabs, a cell is quoted only if it would be misread otherwise."""
    if delimiter == "\t":
        return "".join("\t".join(map(_tabbed_cell, row)) + newline for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return text.getvalue()


def written_cell(value: object, delimiter: str = ",") -> str:
    """One cell as `write_rows` writes it. Joining such cells is much faster where they repeat, as words do."""
    cell = "" if value is None else str(value)
    if delimiter == "\t":
        return _tabbed_cell(cell)
    return write_rows([[cell]], newline="\r\n")[:-2] if _NEEDS_QUOTES.search(cell) else cell


def _tabbed_cell(value: object) -> str:
    cell = str(value)
    return '"' + cell.replace('"', '""') + '"' if _MISREAD_AMONG_TABS.search(cell) else cell
