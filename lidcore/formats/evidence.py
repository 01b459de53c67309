"""What a file's first lines can show: labels, a header, a chat's time stamps. The detector and the readers both ask."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from ..labels import NO_LABEL, is_known
from .base import Source, listed
from .headers import LABEL_COLUMNS, TEXT_COLUMNS, WORD_COLUMNS, Header, cells_of, find_header, mostly, steady_delimiter

# A date and a time: `12/03/2024, 9:14 pm - ` on Android, `[12/03/24, 9:14:03 PM] ` on an iPhone
_TIME = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?,?\s(?:\S{1,5}\s)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[^\d\]:-]{1,12}?)?"
WHATSAPP_STAMP = rf"[\u200e\u200f]?(?:\[({_TIME})\]|({_TIME})\s[-–])\s"
MARKED_WORD = re.compile(r"(.+)([/\\])([^/\\]+)")


def is_label(cell: str) -> bool:
    """Whether it is a label that cslid knows, perhaps in BIO's form, or the mark for none."""
    cell = cell.strip(' "')
    return bool(cell) and (cell in (NO_LABEL, "O") or is_known(cell) or (cell[1:2] == "-" and is_known(cell[2:])))


def are_known(cells: Iterable[str]) -> bool:
    """Whether most are labels that cslid knows."""
    return mostly(map(is_label, cells))


def are_labels(cells: list[str]) -> bool:
    """Labels are known to cslid; or else they are the user's own, which have no spaces and repeat."""
    counts = Counter(cell.strip() for cell in cells)
    return are_known(cells) or mostly(" " not in cell and counts[cell] > 1 for cell in map(str.strip, cells))


def is_labelled_word(line: str, separator: str) -> bool:
    """Whether the line is one word, the separator and a known label."""
    word, _, label = line.rstrip().rpartition(separator)
    return len(word.split()) == 1 and is_label(label)


def label_separator(lines: list[str]) -> str | None:
    """What stands between word and label, if three lines or more lack tabs and are a word and a known label."""
    rows = [line for line in lines if line.strip(" ,;") and (line[:2] != "# " or is_labelled_word(line, " "))]
    for separator in ",; |":
        if len(rows) > 2 and sum(is_labelled_word(row, separator) for row in rows) >= 0.8 * len(rows):
            return separator
    return None


def word_header(source: Source) -> Header | None:
    """The header of a file with a word a row. Unless the file is named a table, its rows must bear the header out."""
    is_a_table = source.ending == ".csv" or source.options.format in ("coli", "csv")

    def accept(header: Header) -> bool:
        word, label = header.find(*WORD_COLUMNS), header.find(*LABEL_COLUMNS)
        if word is None:
            return False
        rows, titles = header.rows_below(source.sample), "".join(source.sample[: header.line - 1]).strip(" ,;\t")
        if label is not None:
            is_plain = not titles and " " not in source.sample[header.line - 1]
            has_labels = are_labels([row[label] if label < len(row) else "no label" for row in rows])
            return has_labels or holds_lists(header, source) or ((is_a_table or is_plain) and header.delimiter != " ")
        are_words = sum(" " in row[word] for row in rows if word < len(row)) <= len(rows) / 10
        if len(header.names) > 1:
            return header.delimiter != " " and (
                holds_lists(header, source) or (are_words and (is_a_table or header.has("id")))
            )
        return are_words and (" " in titles or not titles) and (is_a_table or (not titles and bool(rows)))

    spaced = find_header(source.sample[:1], lambda row: len(row.names) == 2 and accept(row), " ")
    return find_header(source.sample, accept) or spaced


def table_header(sample: list[str]) -> Header | None:
    """A row of short names, one of them usual for a table of comments, above rows that match it."""

    def accept(header: Header) -> bool:
        if len(header.names) < 2 or not has_usual_names(header):
            return False
        typed_as_prose = header.delimiter + " " in sample[header.line - 1] and not header.has("id")
        below = sample[header.line :]
        return not typed_as_prose and (
            steady_delimiter(below) == header.delimiter or (not any(below) and header.line == 1)
        )

    return find_header(sample, accept)


def has_usual_names(header: Header) -> bool:
    """Whether the names are short, and one is usual for a table of comments."""
    return header.has(*TEXT_COLUMNS, "id", "author", "label") and all(len(name.split()) <= 3 for name in header.names)


def holds_lists(header: Header, source: Source) -> bool:
    """Whether the first row has a whole sentence where a word would be, as `['semma', 'movie']`."""
    cells = [cell for row in header.rows_below(source.sample[: header.line + 3])[:1] for cell in row]
    return any(re.match(r"""\[\s*['"].|\[\]$""", cell) for cell in cells[header.find(*WORD_COLUMNS) :][:1])


def has_a_stamp(line: str) -> bool:
    """Whether the line opens with WhatsApp's date and time."""
    return not line[:1].isalpha() and bool(re.match(WHATSAPP_STAMP, line))  # most runs need not compile it


def column_advice(sample: list[str], flag: str = "--column") -> str:
    """How to name the column that holds the comments."""
    if header := table_header(sample):
        choice = f"{flag} NAME (its columns: {listed(header.names, 30)})"
    else:
        first_row = cells_of(next((line for line in sample if line.strip()), ""), steady_delimiter(sample) or ",")
        choice = f"{flag} NAME or N (its first row: {listed(first_row, 30)})"
    return f"pick the column with {choice}, or read whole lines with --from text"
