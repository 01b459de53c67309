"""Finding a table's header row, under any usual separator and below any title."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..sentence import unique_name

DELIMITERS = ",\t;|"
MAX_TITLE_LINES = 12
LONGEST_HEADER = 20_000  # characters

WORD_COLUMNS = ("word", "words", "token", "tokens", "form")
LABEL_COLUMNS = (
    "lid",
    "language",
    "lang",
    "lang_id",
    "lang_tag",
    "tag",
    "tags",
    "label",
    "labels",
    "category",
    "categ",
)
TEXT_COLUMNS = ("text", "comment", "comments", "tweet", "sentence", "body", "message", "content")


class Header(NamedTuple):
    """A table's column names, its separator, and the line on which they stand."""

    names: list[str]
    delimiter: str
    line: int  # 0 for a table with no header row

    def find(self, *wanted: str) -> int | None:
        """The column with the first of these names that any has, in any letter case."""
        keys = [column_key(name) for name in self.names]
        return next((keys.index(key) for key in map(column_key, wanted) if key in keys), None)

    def has(self, *wanted: str) -> bool:
        return self.find(*wanted) is not None

    def distinct_names(self) -> list[str]:
        """The names, with one made up for a column that has none or repeats another's."""
        names: list[str] = []
        for number, name in enumerate(self.names, 1):
            names.append(unique_name(name or f"column{number}", names))
        return names

    def rows_below(self, sample: list[str]) -> list[list[str]]:
        return [row for line in sample[self.line :] if (row := cells_of(line, self.delimiter))]


def column_key(name: str) -> str:
    """The same for names that differ only in letter case, or in spaces, hyphens and underscores."""
    return re.sub(r"[ _-]+", "_", name.strip()).casefold()


def cells_of(line: str, delimiter: str) -> list[str]:
    """One line's cells, without the padding and the empty cells at its end."""
    row = next(csv.reader([line[:LONGEST_HEADER].replace("\r", " ")], delimiter=delimiter, skipinitialspace=True), [])
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_header(sample: list[str], accept: Callable[[Header], object], delimiters: str = DELIMITERS) -> Header | None:
    """The first of the first lines that is an acceptable header under some separator."""
    for number, line in enumerate(sample[:MAX_TITLE_LINES], 1):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            header = Header(cells_of(line, delimiter), delimiter, number)
            if header.names and accept(header):
                return header
    return None


def steady_delimiter(sample: list[str]) -> str | None:
    """The separator that gives most rows the same number of cells, and more than one."""
    lines = [line[:LONGEST_HEADER].replace("\r", " ") for line in sample if line.strip()]
    if mostly("\t" in line for line in lines):
        return "\t"
    for delimiter in DELIMITERS:
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter) if any(row)]
        if any(mostly(width == usual for width in widths) for usual in set(widths) - {1}):
            return delimiter
    return None


def mostly(tests: Iterable[object]) -> bool:
    """Whether more than half are true."""
    results = list(map(bool, tests))
    return 2 * sum(results) > len(results)
