"""Which format a file is in, from its name and first lines. docs/formats.md has these rules as a table.

A format is chosen on clear evidence only. What looks like a table and fits no rule is refused, not guessed.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..errors import CslidError, UsageError
from ..labels import NO_LABEL, is_known
from .base import Source, listed
from .headers import (
    LABEL_COLUMNS,
    TEXT_COLUMNS,
    WORD_COLUMNS,
    Header,
    cells_of,
    find_header,
    mostly,
    steady_delimiter,
)

# A date and a time: `12/03/2024, 9:14 pm - ` on Android, `[12/03/24, 9:14:03 PM] ` on an iPhone
_TIME = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?,?\s(?:\S{1,5}\s)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[^\d\]:-]{1,12}?)?"
WHATSAPP_STAMP = rf"[\u200e\u200f]?(?:\[({_TIME})\]|({_TIME})\s[-–])\s"
MARKED_WORD = re.compile(r"(.+)([/\\])([^/\\]+)")
SPAN_FIELDS = ("label", "labels", "entities", "spans")
_JSON_DOCUMENT = re.compile(r'\s*(?:\[\s*\{|\{[ \t]*\n)\s*"|\[\s*\]\s*$')
_CONLLU_WORD = re.compile(r"1(-\d+)?(\t[^\t]+){9}\t*$")
_BIO_TAG = re.compile(r"[BIESLU]-.+|O", re.IGNORECASE)
_NEED_NO_SAMPLE = ("doccano", "spans", "label-studio", "conllu", "chat", "whatsapp", "inline")


def detect_format(source: Source) -> str:
    """The first rule that applies decides."""
    named, column = source.options.format, source.options.column
    lines = _solid_lines(source)
    if column is not None and named not in (None, "table", "jsonl", "tsv", "csv", "labelled"):
        raise UsageError(f"--column reads a table or JSON, not --from {named}")
    if named in (None, "labelled") and (source.ending == ".jsonl" or (lines and _record(lines[0]))):
        return "jsonl" if column is not None else _kind_of_records(lines)
    if column is not None:
        return named if named in ("jsonl", "labelled") else "table"
    if named or not lines:
        return named or "text"
    for rule in (_by_opening, _by_word_header, _by_tabs, _by_labels_in_the_line, _by_table_header):
        if found := rule(source, lines):
            return found
    return "text"


def is_json_document(source: Source) -> bool:
    """Whether it is a JSON array, or an object over several lines, as opposed to an object a line."""
    if source.options.format not in (None, "jsonl", "doccano", "label-studio", "labelled"):
        return False
    return source.ending == ".json" or bool(_JSON_DOCUMENT.match("\n".join(_solid_lines(source)[:3])))


def is_settled(source: Source) -> bool:
    """Whether the lines that have come from a pipe are enough to go on with. What could open a table waits."""
    lines = _solid_lines(source)
    if source.options.format == "text":
        return True
    if not lines or re.fullmatch(r"[\s\[{]*", "".join(lines[:2])):
        return False
    try:
        found = detect_format(source)
    except CslidError:
        return False
    if found == "text":
        return not all(map(_could_be_a_row, lines)) and not (len(lines) < 3 and _could_be_a_header(lines[0]))
    if found == "table":
        return bool(find_header(lines[:1], lambda row: len(row.names) > 1 and row.has(source.options.column or "")))
    if found == "jsonl":  # doccano's first records may have no spans yet
        return not any((_record(lines[-1]) or {}).get(name) == [] for name in SPAN_FIELDS)
    has_a_sentence = "\t" in lines[-1] and not source.sample[-1].strip()
    return found in _NEED_NO_SAMPLE or (found in ("tsv", "lince", "bio", "sentimix") and has_a_sentence)


def _solid_lines(source: Source) -> list[str]:
    return [line for line in source.sample if line.strip(" \t")]


def _could_be_a_row(line: str) -> bool:
    if "\t" in line or line.startswith(("# ", "sep=")) or _has_a_stamp(line):
        return True
    return any(_labelled_word(line, mark) for mark in " ,;|")


def _could_be_a_header(line: str) -> bool:
    def accept(row: Header) -> bool:
        return row.has(*WORD_COLUMNS) or (len(row.names) > 1 and _has_usual_names(row))

    return bool(find_header([line], accept))


# The rules


def _kind_of_records(lines: list[str]) -> str:
    records = list(filter(None, map(_record, lines)))
    if any(
        isinstance(record.get("data"), dict) and record.keys() & {"annotations", "predictions"} for record in records
    ):
        return "label-studio"
    texts = [record for record in records if "text" in record and "tokens" not in record]
    lists = [(name, text[name]) for text in texts for name in SPAN_FIELDS if isinstance(text.get(name), list)]
    spans = [(name, span) for name, items in lists for span in items]
    if mostly(isinstance(span, dict) and "labels" in span and "start" in span for _, span in spans):
        return "label-studio"
    labels = (span.get("label") if isinstance(span, dict) else span[-1] for _, span in spans if _is_span(span))
    if mostly(is_label(str(label)) or label == "und" for label in labels):
        return "spans" if spans[0][0] == "spans" else "doccano"
    return "jsonl"


def _by_opening(source: Source, lines: list[str]) -> str | None:
    if source.ending == ".cha" or re.fullmatch(r"@(UTF8|Begin)\s*|@(Font|Languages):\t.*", lines[0]):
        return "chat"
    if _has_a_stamp(lines[0]) and any(re.match(WHATSAPP_STAMP + r"[^:]+:\s", line) for line in lines):
        return "whatsapp"
    first_row = next((line for line in lines if line[0] != "#"), "")
    if re.match(r"meta\t\d+(\t|$)", first_row.replace('"', "")):
        return "sentimix"
    if source.ending == ".conllu" or _CONLLU_WORD.match(first_row):
        return "conllu"
    if any(line.lower().startswith("# sent_enum") for line in lines[: lines.index(first_row) if first_row else None]):
        return "lince"
    if source.ending == ".conll":
        return _token_format([line.split()[1:2] for line in lines if line[:2] != "# "], "lince")
    return None


def _by_word_header(source: Source, lines: list[str]) -> str | None:
    header = word_header(source)
    if header is None:
        return None
    if header.has("sen_id"):
        return "denglisch"
    if all(map(header.has, ("sentence", "position", "word"))):
        return "csv"
    if _holds_lists(header, source):
        return "table"
    is_in_order = (header.find(*WORD_COLUMNS), header.find(*LABEL_COLUMNS)) == (0, 1)
    has_blank_lines = bool(re.search(r"\S[ \t]*\n[ \t]*\n\s*\S", "\n".join(source.sample[header.line :])))
    is_tabbed = header.delimiter == "\t" and source.ending != ".csv"
    return "tsv" if header.delimiter == " " or (is_tabbed and is_in_order and has_blank_lines) else "coli"


def _by_tabs(source: Source, lines: list[str]) -> str | None:
    rows = [line.rstrip("\t ").split("\t") for line in lines if "\t" in line or line[:2] != "# "]
    tabbed = [row for row in rows if len(row) > 1 and row[0].strip(" ")]
    if not tabbed or (
        not mostly("\t" in line for line in lines if line[:2] != "# ") and any(" " in row[0].strip() for row in rows)
    ):
        return None
    are_words = mostly(" " not in row[0].strip() for row in tabbed) or _are_known(row[1] for row in tabbed)
    are_comments = sum(row[0].strip().count(" ") > 1 for row in tabbed) > len(tabbed) / 4
    are_ids = len(tabbed) > 2 and all(row[0].strip().isdigit() for row in tabbed[1:])
    # Labels that never repeat could be comments, unless a blank line ends them or the command needs labels.
    must_be_labels = source.options.sentence_labels or source.options.table_advice or not source.sample[-1].strip()
    labels = [row[1] for row in tabbed]
    are_labels = _are_labels(labels) or (must_be_labels and " " not in "".join(map(str.strip, labels)))
    if are_words and are_labels and not (are_comments or are_ids or table_header(lines[:1])):
        return _token_format([row[1:2] for row in tabbed], "tsv")
    if source.options.sentence_labels and (source.options.label_column or mostly(len(row) == 2 for row in tabbed)):
        return "labelled"
    if len(tabbed) > 2 and all(is_label(row[0]) and " " not in row[1] for row in tabbed):
        raise source.error(1, "the labels stand before the words; swap the two columns, or use --column 2")
    raise _table_error(source, "; if they are words and labels, add --from tsv" * (are_words and not are_comments))


def _by_labels_in_the_line(source: Source, lines: list[str]) -> str | None:
    marked = [MARKED_WORD.fullmatch(piece) for line in lines for piece in line.split(maxsplit=50)[:50]]
    if len(marked) > 1 and sum(map(bool, marked)) >= 0.9 * len(marked):
        labels = [word[3] for word in marked if word]
        if _are_known(labels) or (len(marked) > 2 * len(lines) and _are_labels(labels)):
            return "inline"
    separator = label_separator(lines)
    if separator == " ":
        return _token_format([line.split()[1:2] for line in lines if line[:2] != "# "], "tsv")
    if separator:
        cause = f"words and labels are separated by {separator!r}, with no header"
        raise source.error(1, f"{cause}; add --from tsv, or --from text if these are comments")
    return None


def _by_table_header(source: Source, lines: list[str]) -> str | None:
    header = table_header(source.sample)
    if header and source.options.sentence_labels:
        return "labelled"
    if header or source.ending == ".csv":
        raise _table_error(source)
    return None


# The evidence


def is_label(cell: str) -> bool:
    """Whether it is a label that cslid knows, perhaps in BIO's form, or the mark for none."""
    cell = cell.strip(' "')
    return bool(cell) and (cell in (NO_LABEL, "O") or is_known(cell) or (cell[1:2] == "-" and is_known(cell[2:])))


def _are_known(cells: Iterable[str]) -> bool:
    return mostly(map(is_label, cells))


def _are_labels(cells: list[str]) -> bool:
    """Labels are known to cslid; or else they are the user's own, which have no spaces and repeat."""
    counts = Counter(cell.strip() for cell in cells)
    return _are_known(cells) or mostly(" " not in cell and counts[cell] > 1 for cell in map(str.strip, cells))


def _labelled_word(line: str, separator: str) -> bool:
    word, _, label = line.rstrip().rpartition(separator)
    return len(word.split()) == 1 and is_label(label)


def label_separator(lines: list[str]) -> str | None:
    """What stands between word and label, if three lines or more lack tabs and are a word and a known label."""
    rows = [line for line in lines if line.strip(" ,;") and (line[:2] != "# " or _labelled_word(line, " "))]
    for separator in ",; |":
        if len(rows) > 2 and sum(_labelled_word(row, separator) for row in rows) >= 0.8 * len(rows):
            return separator
    return None


def _token_format(labels: list[list[str]], otherwise: str) -> str:
    tags = [tag.strip(' "') for cell in labels for tag in cell]
    is_bio = mostly(map(_BIO_TAG.fullmatch, tags)) and any(tag[1:2] == "-" for tag in tags)
    return "bio" if is_bio else otherwise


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
            has_labels = _are_labels([row[label] if label < len(row) else "no label" for row in rows])
            return has_labels or _holds_lists(header, source) or ((is_a_table or is_plain) and header.delimiter != " ")
        are_words = sum(" " in row[word] for row in rows if word < len(row)) <= len(rows) / 10
        if len(header.names) > 1:
            return header.delimiter != " " and (
                _holds_lists(header, source) or (are_words and (is_a_table or header.has("id")))
            )
        return are_words and (" " in titles or not titles) and (is_a_table or (not titles and bool(rows)))

    spaced = find_header(source.sample[:1], lambda row: len(row.names) == 2 and accept(row), " ")
    return find_header(source.sample, accept) or spaced


def table_header(sample: list[str]) -> Header | None:
    """A row of short names, one of them usual for a table of comments, above rows that match it."""

    def accept(header: Header) -> bool:
        if len(header.names) < 2 or not _has_usual_names(header):
            return False
        typed_as_prose = header.delimiter + " " in sample[header.line - 1] and not header.has("id")
        below = sample[header.line :]
        return not typed_as_prose and (
            steady_delimiter(below) == header.delimiter or (not any(below) and header.line == 1)
        )

    return find_header(sample, accept)


def _has_usual_names(header: Header) -> bool:
    return header.has(*TEXT_COLUMNS, "id", "author", "label") and all(len(name.split()) <= 3 for name in header.names)


def _holds_lists(header: Header, source: Source) -> bool:
    """Whether the first row has a whole sentence where a word would be, as `['semma', 'movie']`."""
    cells = [cell for row in header.rows_below(source.sample[: header.line + 3])[:1] for cell in row]
    return any(re.match(r"""\[\s*['"].|\[\]$""", cell) for cell in cells[header.find(*WORD_COLUMNS) :][:1])


def _has_a_stamp(line: str) -> bool:
    return not line[:1].isalpha() and bool(re.match(WHATSAPP_STAMP, line))  # most runs need not compile it


def _record(line: str) -> dict[str, Any] | None:
    """The JSON object that is the whole line."""
    try:
        return json.loads(line) if line.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        return None


def _is_span(span: object) -> bool:
    return isinstance(span, dict) or (isinstance(span, list) and len(span) == 3)


# Refusals


def _table_error(source: Source, more: str = "") -> CslidError:
    advice = source.options.table_advice or column_advice(source.sample)
    return source.error(None, f"this is a table, not a token file; {advice}{more}")


def column_advice(sample: list[str], flag: str = "--column") -> str:
    """How to name the column that holds the comments."""
    if header := table_header(sample):
        choice = f"{flag} NAME (its columns: {listed(header.names, 30)})"
    else:
        first_row = cells_of(next((line for line in sample if line.strip()), ""), steady_delimiter(sample) or ",")
        choice = f"{flag} NAME or N (its first row: {listed(first_row, 30)})"
    return f"pick the column with {choice}, or read whole lines with --from text"
